"""The first screen: go on with a game, try a scenario, or begin under rules of your choice."""

from functools import partial

from nicegui import run, ui

from rulewright import GivenError, RulewrightError
from rulewright.web.workbench.catalog import Listed
from rulewright.web.workbench.context import PageContext, address
from rulewright.web.workbench.errors import ErrorBox
from rulewright.web.workbench.games import SavedGame, begin, saved_games
from rulewright.web.workbench.rules_choice import RulesChoice
from rulewright.web.workbench.widgets import (
    FIELD,
    button,
    card,
    div,
    form,
    label_as,
    submit_button,
    text,
)


async def home_page(context: PageContext) -> None:
    available = await context.available()
    games = await run.io_bound(saved_games, context.folder)
    with div():
        text("h1", "Your table")
        text("p", f"Games and house rules are kept in {context.folder.path}", "rw-muted")
    home = _Home(context)
    with div("rw-home"):
        with div("rw-stack"):
            if games:
                _saved(games)
            home.scenarios([item for item in available if item.kind == "scenario"])
        with div("rw-stack"):
            home.new_game(available)
            own_rules([item for item in available if not item.bundled and item.kind != "scenario"])


def _saved(games: list[SavedGame]) -> None:
    with card("Saved games"):
        text("h2", "Go on with a game")
        for game in games:
            target = address("/play", game=game.file)
            with ui.link(target=target).classes("rw-tile rw-opens rw-saved"):
                with div("rw-grow"):
                    text("h3", game.name)
                    text("p", game.about, "rw-muted rw-small")
                text("span", f"{game.written:%Y-%m-%d %H:%M}", "rw-muted rw-small")


def own_rules(own: list[Listed]) -> None:
    with card("Your rules"):
        text("h2", "Your rules")
        for rules in own:
            with div("rw-tile"):
                text("h3", rules.label)
                with div("rw-row"):
                    views = {"Edit": "/rules", "Odds": "/odds", "Handbook": "/handbook"}
                    for words, path in views.items():
                        link = ui.link(words, address(path, rules=rules.name))
                        label_as(link, f"{words}: {rules.title}")
        if not own:
            text("p", "Change any number in the rules, and see what it does to the odds.")
            ui.link("Make a house rule", "/rules")


class _Home:
    def __init__(self, context: PageContext) -> None:
        self._context = context
        self._is_starting = False

    async def _begin(self, errors: ErrorBox, rules: list[str], name: str = "") -> None:
        if self._is_starting:  # a double click makes one game
            return
        self._is_starting = True
        try:
            if not rules:
                raise GivenError("empty-value", "Choose the rules to play under.")
            file = await run.io_bound(begin, self._context.catalog, rules, name)
            ui.navigate.to(address("/play", game=file))
        except RulewrightError as error:
            errors.show(error)
        finally:
            self._is_starting = False

    def scenarios(self, scenarios: list[Listed]) -> None:
        with card("Scenarios"):
            text("h2", "Try a scenario")
            text(
                "p", "It plays its story with fresh dice, and then the party is yours.", "rw-muted"
            )
            errors = ErrorBox()
            with div("rw-tiles"):
                for scenario in scenarios:
                    with div("rw-tile"):
                        text("h3", scenario.title)
                        text("p", scenario.text, "rw-muted rw-small rw-about")
                        with div("rw-row"):
                            text("span", scenario.name, "rw-muted rw-small rw-grow")
                            start = partial(self._begin, errors, [scenario.name])
                            label_as(
                                button("Play", start, icon="play_arrow"), f"Play {scenario.title}"
                            )

    def new_game(self, available: list[Listed]) -> None:
        with card("New game"), form(lambda: self._begin(errors, choice.names, name.value.strip())):
            text("h2", "Begin a new game")
            choice = RulesChoice(available, self._context.query.getlist("rules"))
            name = ui.input("Name of the game", placeholder="Optional").props(FIELD)
            errors = ErrorBox()
            submit_button("Begin", "casino")
