"""The view before any rules are chosen: browse a game, or make or upload a house rule."""

from nicegui import run, ui

from rulewright.web.workbench import drafts, widgets
from rulewright.web.workbench.catalog import Listed
from rulewright.web.workbench.context import PageContext, address
from rulewright.web.workbench.errors import ErrorBox, sentence
from rulewright.web.workbench.house import files
from rulewright.web.workbench.house.uploads import upload_button
from rulewright.web.workbench.own_files import own_rules
from rulewright.web.workbench.rules_choice import RulesChoice
from rulewright.web.workbench.widgets import FIELD, card, div, text


def start_page(context: PageContext, available: list[Listed]) -> None:
    about = "A house rule is a short file that says how your table differs from the game."
    widgets.heading("House rules", about)
    with div("rw-home"):
        invitation = "Browse a game, and change what you like"
        with card("Bundled rules", title=invitation), div("rw-tiles"):
            for listed in sorted(available, key=lambda listed: listed.kind != "ruleset"):
                if listed.bundled:
                    with ui.link(target=address("/rules", rules=listed.name)) as link:
                        link.classes("rw-tile rw-opens")
                        text("h3", listed.title)
                        sentence(listed.text).classes("rw-muted rw-small rw-brief")
                        text("span", listed.name, "rw-muted rw-small")
        with div("rw-stack rw-first"):
            if not all(listed.bundled for listed in available):
                own_rules(context)
            _make(context, available)
            _upload(context)


def _make(context: PageContext, available: list[Listed]) -> None:
    is_making = False

    async def make() -> None:
        nonlocal is_making
        if is_making:
            return
        is_making = True
        with errors.catching():
            file = await run.io_bound(files.new, context.catalog, choice.names, name.value.strip())
            file.save(file.text)
            kept.forget()
            return ui.navigate.to(address("/rules", rules=file.name))
        is_making = False

    with card("New house rule"), widgets.form(make) as form:
        text("h2", "Make a house rule")
        choice = RulesChoice(available)
        name = ui.input("Name of the house rule", placeholder="Optional").props(FIELD)
        errors = ErrorBox(places=False)
        widgets.submit_button("Make it", "edit_note")
    kept = drafts.FormDrafts(form, "Make a house rule")
    kept.scan()


def _upload(context: PageContext) -> None:
    async def take(name: str, data: bytes) -> None:
        file, arrival = await run.io_bound(files.receive, context.folder, name, data)
        ui.navigate.to(address("/rules", rules=file, uploaded=arrival))

    with card("Upload", title="From another GM"):
        text("p", "It is added beside your own, and replaces none of them.", "rw-muted rw-small")
        errors = ErrorBox(places=False)
        upload_button("Upload a house rule", errors, take)
