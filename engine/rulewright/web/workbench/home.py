"""The first screen: go on with a game, try a scenario, or begin under rules of your choice."""

from functools import partial

from nicegui import run, ui

from rulewright import GivenError, RulewrightError
from rulewright.web.workbench.bench import Bench, address
from rulewright.web.workbench.catalog import Listed
from rulewright.web.workbench.choosing import RulesChoice
from rulewright.web.workbench.faults import Faults
from rulewright.web.workbench.games import Saved, begin, saved_games
from rulewright.web.workbench.widgets import (
    FIELD,
    button,
    card,
    form,
    label_as,
    submit_button,
    text,
)


async def home_page(bench: Bench) -> None:
    available = await bench.available()
    games = await run.io_bound(saved_games, bench.folder)
    with ui.element("div"):
        text("h1", "Your table")
        text("p", f"Games and house rules are kept in {bench.folder.path}", "rw-muted")
    home = _Home(bench)
    with ui.element("div").classes("rw-home"):
        with ui.element("div").classes("rw-stack"):
            if games:
                _saved(games)
            home.scenarios([one for one in available if one.kind == "scenario"])
        with ui.element("div").classes("rw-stack"):
            home.new_game(available)
            own_rules([one for one in available if not one.bundled and one.kind != "scenario"])


def _saved(games: list[Saved]) -> None:
    with card("Saved games"):
        text("h2", "Go on with a game")
        for game in games:
            with ui.link(target=address("/play", game=game.file)).classes(
                "rw-tile rw-opens rw-saved"
            ):
                with ui.element("div").classes("rw-grow"):
                    text("h3", game.name)
                    text("p", game.about, "rw-muted rw-small")
                text("span", f"{game.written:%Y-%m-%d %H:%M}", "rw-muted rw-small")


def own_rules(own: list[Listed]) -> None:
    with card("Your rules"):
        text("h2", "Your rules")
        for one in own:
            with ui.element("div").classes("rw-tile"):
                text("h3", one.label)
                with ui.element("div").classes("rw-row"):
                    views = {"Edit": "/rules", "Odds": "/odds", "Handbook": "/handbook"}
                    for words, path in views.items():
                        link = ui.link(words, address(path, rules=one.name))
                        label_as(link, f"{words}: {one.title}")
        if not own:
            text("p", "Change any number in the rules, and see what it does to the odds.")
            ui.link("Make a house rule", "/rules")


class _Home:
    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self._is_starting = False

    async def _begin(self, faults: Faults, rules: list[str], name: str = "") -> None:
        if self._is_starting:  # a double click makes one game
            return
        self._is_starting = True
        try:
            if not rules:
                raise GivenError("empty-value", "Choose the rules to play under.")
            file = await run.io_bound(begin, self._bench.catalog, rules, name)
            ui.navigate.to(address("/play", game=file))
        except RulewrightError as error:
            faults.show(error)
        finally:
            self._is_starting = False

    def scenarios(self, scenarios: list[Listed]) -> None:
        with card("Scenarios"):
            text("h2", "Try a scenario")
            text(
                "p", "It plays its story with fresh dice, and then the party is yours.", "rw-muted"
            )
            faults = Faults()
            with ui.element("div").classes("rw-tiles"):
                for one in scenarios:
                    with ui.element("div").classes("rw-tile"):
                        text("h3", one.title)
                        text("p", one.text, "rw-muted rw-small rw-about")
                        with ui.element("div").classes("rw-row"):
                            text("span", one.name, "rw-muted rw-small rw-grow")
                            start = partial(self._begin, faults, [one.name])
                            label_as(button("Play", start, icon="play_arrow"), f"Play {one.title}")

    def new_game(self, available: list[Listed]) -> None:
        with card("New game"), form(lambda: self._begin(faults, choice.names, name.value.strip())):
            text("h2", "Begin a new game")
            choice = RulesChoice(available, self._bench.query.getlist("rules"))
            name = ui.input("Name of the game", placeholder="Optional").props(FIELD)
            faults = Faults()
            submit_button("Begin", "casino")
