"""The first screen: go on with a game, try a scenario, or begin under rules of your choice."""

from functools import partial

from nicegui import run, ui

from rulewright.web.workbench import widgets
from rulewright.web.workbench.catalog import Listed
from rulewright.web.workbench.context import PageContext, address
from rulewright.web.workbench.errors import ErrorBox
from rulewright.web.workbench.games import SavedGame, begin, saved_games
from rulewright.web.workbench.names import name_of
from rulewright.web.workbench.rules_choice import RulesChoice
from rulewright.web.workbench.widgets import FIELD, button, card, div, text


async def home_page(context: PageContext) -> None:
    available = await context.available()
    games = await run.io_bound(saved_games, context.folder)
    widgets.heading("Your table", f"Games and house rules are kept in {context.folder.path}")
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
    with card("Saved games", title="Go on with a game"):
        for game in games:
            target = address("/play", game=game.file)
            with ui.link(target=target).classes("rw-tile rw-opens rw-saved"):
                with div("rw-grow"):
                    text("h3", name_of(game.file))
                    text("p", game.about, "rw-muted rw-small")
                text("span", f"{game.written:%Y-%m-%d %H:%M}", "rw-muted rw-small")


def own_rules(own: list[Listed]) -> None:
    with card("Your rules", title="Your rules"):
        for rules in own:
            with div("rw-tile"):
                text("h3", rules.label)
                with div("rw-row"):
                    views = {"Edit": "/rules", "Odds": "/odds", "Handbook": "/handbook"}
                    for words, path in views.items():
                        link = ui.link(words, address(path, rules=rules.name))
                        widgets.label_as(link, f"{words}: {rules.title}")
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
            with errors.catching():
                file = await run.io_bound(begin, self._context.catalog, rules, name)
                ui.navigate.to(address("/play", game=file))
        finally:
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
                        text("p", scenario.text, "rw-muted rw-small rw-about")
                        with div("rw-row"):
                            text("span", scenario.name, "rw-muted rw-small rw-grow")
                            start = partial(self._begin, errors, [scenario.name])
                            button("Play", start, icon="play_arrow", name=f"Play {scenario.title}")

    def new_game(self, available: list[Listed]) -> None:
        with (
            card("New game"),
            widgets.form(lambda: self._begin(errors, choice.names, name.value.strip())),
        ):
            text("h2", "Begin a new game")
            choice = RulesChoice(available, self._context.query.getlist("rules"))
            name = ui.input("Name of the game", placeholder="Optional").props(FIELD)
            errors = ErrorBox()
            widgets.submit_button("Begin", "casino")
