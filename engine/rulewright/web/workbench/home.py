"""The first screen: go on with a game, try a scenario, or begin under rules of your choice."""

import os
from functools import partial

from nicegui import run, ui

from rulewright.web.workbench import widgets
from rulewright.web.workbench.catalog import Listed
from rulewright.web.workbench.context import PageContext, address
from rulewright.web.workbench.drafts import FormDrafts
from rulewright.web.workbench.errors import ErrorBox, sentence
from rulewright.web.workbench.games import begin
from rulewright.web.workbench.own_files import OwnFiles
from rulewright.web.workbench.rules_choice import RulesChoice
from rulewright.web.workbench.widgets import FIELD, button, card, div, text

_READ_ONLY = (
    "This folder cannot be written to. You can read its games, their odds and the handbook, but "
    "nothing can be played or changed. Make it writable, or start Rulewright on a copy of it."
)


async def home_page(context: PageContext) -> None:
    available = await context.available()
    widgets.heading("Your table", f"Games and house rules are kept in {context.folder.path}")
    if not os.access(context.folder.path, os.W_OK):
        text("p", _READ_ONLY, "rw-note rw-warning").props("role=alert")
    home, own = _Home(context), OwnFiles(context)
    # In the order of a phone's one column.
    with div("rw-home rw-start"):
        with div("rw-stack"):
            own.games()
            home.new_game(available)
            own.rules()
            own.deleted()
        home.scenarios([item for item in available if item.kind == "scenario"])
    await own.refresh()


class _Home:
    def __init__(self, context: PageContext) -> None:
        self._context = context
        self._is_starting = False

    async def _begin(
        self, errors: ErrorBox, rules: list[str], *details: str, typed: FormDrafts | None = None
    ) -> None:
        """Once one game is begun, the page is on its way to it and begins no other."""
        if self._is_starting:
            return
        self._is_starting = True
        with errors.catching():
            file = await run.io_bound(begin, self._context.catalog, rules, *details)
            if typed:
                typed.forget()
            return ui.navigate.to(address("/play", game=file))
        self._is_starting = False

    def scenarios(self, scenarios: list[Listed]) -> None:
        with card("Scenarios", title="Try a scenario"):
            about = "It plays its story with fresh dice, and then the party is yours."
            text("p", about, "rw-muted")
            errors = ErrorBox()
            with div("rw-tiles"):
                for scenario in scenarios:
                    with div("rw-tile"):
                        text("h3", scenario.title)
                        sentence(scenario.text).classes("rw-muted rw-small rw-about")
                        with div("rw-row"):
                            text("span", scenario.name, "rw-muted rw-small rw-grow")
                            start = partial(self._begin, errors, [scenario.name])
                            button("Play", start, icon="play_arrow", name=f"Play {scenario.title}")

    def new_game(self, available: list[Listed]) -> None:
        async def submit() -> None:
            details = name.value.strip(), starts.value.strip()
            await self._begin(errors, choice.names, *details, typed=typed)

        with card("New game"), widgets.form(submit) as form:
            text("h2", "Begin a new game")
            choice = RulesChoice(available, self._context.query.getlist("rules"))
            with div("rw-row no-wrap"):
                name = ui.input("Name of the game", placeholder="Optional").classes("rw-grow")
                starts = ui.input("Begins at", placeholder="0:00").classes("w-28")
            for field in (name, starts):
                field.props(FIELD)
            errors = ErrorBox()
            widgets.submit_button("Begin", "casino")
        typed = FormDrafts(form, "Begin a new game")
        typed.scan()
