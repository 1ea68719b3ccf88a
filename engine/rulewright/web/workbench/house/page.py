"""Lays the House rules view out."""

from collections.abc import Callable
from functools import partial

from nicegui import run, ui

import rulewright
from rulewright import Diagnostic, ExampleResult, GivenError, RulewrightError
from rulewright.api.descriptions import Data
from rulewright.edits.files import RulesFile
from rulewright.edits.places import Contents
from rulewright.web.workbench import widgets
from rulewright.web.workbench.catalog import Catalog, Listed, file_stem
from rulewright.web.workbench.context import PageContext, address
from rulewright.web.workbench.errors import ErrorBox, sentence
from rulewright.web.workbench.house.browser import Browser
from rulewright.web.workbench.house.editor import Editor
from rulewright.web.workbench.house.results import Results
from rulewright.web.workbench.house.session import Draft, EditSession
from rulewright.web.workbench.house.task import RestartableTask
from rulewright.web.workbench.own_files import own_rules
from rulewright.web.workbench.rules_choice import RulesChoice
from rulewright.web.workbench.widgets import FIELD, Part, card, div, text


async def rules_page(context: PageContext) -> None:
    widgets.include(__package__, "house.css", "house.js")
    names = context.query.getlist("rules")
    if not names:
        return _choose(context, await context.available("ruleset", "house rule"))
    if context.catalog.is_own(names[-1]):
        file = await run.io_bound(RulesFile, context.folder, names[-1])
        _Layout(EditSession(context, file, names[:-1]))
    else:
        _Layout(EditSession(context, await run.io_bound(_new, context.catalog, names)))


def _new(catalog: Catalog, bases: list[str], name: str = "") -> RulesFile:
    if not bases:
        raise GivenError("empty-value", "Choose the rules to change.")
    catalog.load(*bases)
    return RulesFile.over(catalog.folder, bases, name and file_stem(name, ".yaml"))


def _choose(context: PageContext, available: list[Listed]) -> None:
    async def make() -> None:
        with errors.catching():
            file = await run.io_bound(_new, context.catalog, choice.names, name.value.strip())
            file.save(file.text)
            ui.navigate.to(address("/rules", rules=file.name))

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
            with card("New house rule"), widgets.form(make):
                text("h2", "Make a house rule")
                choice = RulesChoice(available)
                name = ui.input("Name of the house rule", placeholder="Optional").props(FIELD)
                errors = ErrorBox()
                widgets.submit_button("Make it", "edit_note")


class _Layout:
    def __init__(self, session: EditSession) -> None:
        self._session = session
        self._existed = session.file.exists
        with div():
            self._title = text("h1", session.file.name)
            with div("rw-row rw-muted rw-small rw-under"):
                self._bases = text("span", "", "rw-optional")
                self._links = Part()
        with div("rw-house"):
            self._browser = Browser(session)
            with div("rw-stack"):
                self._editor = Editor(session)
                self._results = Results(session)
        self._review = RestartableTask(self._run_review)
        session.on_draw.append(self._draw)
        session.on_edit.append(self._review.start)
        self._draw()
        self._review.start()

    def _draw(self) -> None:
        file = self._session.file
        self._links.show(file.exists, self._draw_links)
        if file.exists and not self._existed:
            self._existed = True
            ui.navigate.history.replace(address("/rules", rules=file.name))

    def _draw_links(self) -> None:
        file = self._session.file
        if not file.exists:
            text("span", f"The base stays as it is. Your first change makes {file.name}.")
            return
        for words, path in {"Odds": "/odds", "Handbook": "/handbook", "New game": "/"}.items():
            ui.link(words, address(path, rules=[*self._session.draft.names]))

    async def _run_review(self) -> None:
        """The quickest findings are shown first."""
        draft, work = self._session.draft, self._review.stoppable_work
        self._results.set_busy(True)
        try:
            contents, warnings = await self._review.work(partial(_contents, draft))
            self._editor.mark(warnings)
            self._show(contents)
            examples = await work(partial(_examples, draft))
            failures = [fault for result in examples for fault in result.diagnostics]
            self._editor.mark(warnings, failures)
            self._results.show_examples(examples)
            has_base = len(contents.rulesets) > 1
            self._results.show_difference(await work(partial(_diff, draft)) if has_base else None)
        except RulewrightError as error:
            self._editor.mark(error.diagnostics)
            self._browser.show(None)
            self._results.show_nothing()

    def _show(self, contents: Contents) -> None:
        own, others = contents.own, [base for base in contents.rulesets if base is not contents.own]
        further = {name for base in others for name in base["extends"]}
        bases = [base["title"] or base["name"] for base in others if base["name"] not in further]
        self._title.set_text(own["title"] or own["name"])
        self._bases.set_text(f"Over {' + '.join(bases)}" if bases else "")
        self._browser.show(contents)


def _contents(draft: Draft) -> tuple[Contents, tuple[Diagnostic, ...]]:
    rules = draft.load()
    return Contents(rules.describe(), draft.names[-1]), rules.warnings


def _examples(draft: Draft, check: Callable[[], None]) -> list[ExampleResult]:
    if "examples" not in draft.text.casefold():
        return []  # which spares a load
    return rulewright.run_examples(draft.references()[-1], after_step=check).results


def _diff(draft: Draft, check: Callable[[], None]) -> Data:
    found = rulewright.diff(*draft.references(), after_step=check)
    own = [change for change in found["changes"] if change["file"] == draft.names[-1]]
    return found | {"changes": own}
