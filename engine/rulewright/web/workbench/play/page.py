"""Lays the Play view out."""

from functools import partial

from nicegui import run, ui

from rulewright.web.workbench.bench import Bench, address
from rulewright.web.workbench.choosing import RulesChoice
from rulewright.web.workbench.dialogs import closing, dialog, footer
from rulewright.web.workbench.faults import sentence, show_error
from rulewright.web.workbench.games import name_of, saved_games
from rulewright.web.workbench.home import home_page
from rulewright.web.workbench.parts import Part
from rulewright.web.workbench.play.cards import Card
from rulewright.web.workbench.play.forms import join_dialog
from rulewright.web.workbench.play.panels import EverybodyPanel, LogPanel, TimePanel
from rulewright.web.workbench.play.table import Table
from rulewright.web.workbench.widgets import button, form, icon_button, include, text

_FOLLOW_SECONDS = 1.5
_DICE = {"engine": "Engine rolls", "real": "Real dice"}


async def play_page(bench: Bench) -> None:
    file = bench.query.get("game")
    if file is None:
        games = await run.io_bound(saved_games, bench.folder)
        if not games:
            return await home_page(bench)
        file = games[0].file
        ui.navigate.history.replace(address("/play", game=file))
    include(__package__, "play.css")
    table = Table(bench, file)
    with table.root:
        table.on_draw(_Layout(table).draw)
    await table.follow()
    bench.on_change(table.draw)
    ui.timer(_FOLLOW_SECONDS, table.follow)


class _Layout:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._cards: dict[str, Part] = {}
        with ui.element("div").classes("rw-row rw-title"):
            with ui.element("div").classes("rw-name"):
                text("h1", name_of(table.session.file.name))
                self._rules = Part("rw-row rw-muted rw-small rw-under")
            dice = ui.toggle(_DICE, value="real" if table.real_dice else "engine")
            dice.on_value_change(lambda event: table.bench.remember("dice", event.value))
            dice.props('no-caps unelevated dense role=group aria-label="Dice"').classes("rw-toggle")
            self._undo = button("Undo", table.undo, icon="undo")
            self._add = button("Add a character", partial(join_dialog, table), icon="person_add")
        self._notes = Part()
        with ui.element("div").classes("rw-board") as self._board:
            with ui.element("div").classes("rw-stack"):
                with ui.element("div").classes("rw-top"):
                    time, everybody = TimePanel(table), EverybodyPanel(table)
                self._party = Part("rw-party")
            self._panels = time, everybody, LogPanel(table)
        # The page reaches the browser while the game is still being read.
        self.draw()

    def draw(self) -> None:
        table = self._table
        playable = table.is_open and table.broken is None
        self._notes.show((str(table.broken), table.notices), self._draw_notes)
        self._rules.show(table.now.outline if table.is_open else None, self._draw_rules)
        self._board.set_visibility(playable)
        self._add.set_enabled(playable)
        self._undo.set_enabled(playable and table.now.game.can_undo)
        if playable:
            for panel in self._panels:
                panel.draw()
            now = table.now
            self._party.show([*now.sheets], self._draw_places)
            for name, sheet in now.sheets.items():
                shown = sheet, now.outline, table.bench.units
                self._cards[name].show(shown, Card(table, sheet).draw)

    def _draw_places(self) -> None:
        self._cards = {name: Part() for name in self._table.now.sheets}
        if not self._cards:
            with ui.element("div").classes("rw-nobody"):
                text("h2", "Nobody has joined yet")
                join = partial(join_dialog, self._table)
                button("Add the first character", join, icon="person_add", primary=True)

    def _draw_rules(self) -> None:
        table = self._table
        if table.is_open:
            rules = table.now.game.rules
            text("span", " + ".join(rules.sources) if len(rules.sources) > 1 else rules.title)
            ui.link("Handbook", address("/handbook", rules=rules.sources))
            ui.link("House rules", address("/rules", rules=rules.sources))
            ui.link("Odds", address("/odds", game=table.session.file.name, rules=rules.sources))
        text("button", "Change rules", "rw-link").on("click", self._change_rules, [])

    def _draw_notes(self) -> None:
        table = self._table
        if table.broken:
            show_error(table.broken)
            text("p", "Nothing has been lost. This page goes on once that is mended.", "rw-muted")
        if table.notices:
            with ui.element("div").classes("rw-note rw-row").props("role=status"):
                with ui.element("div").classes("rw-grow"):
                    for notice in table.notices:
                        sentence(notice)
                icon_button("close", "Dismiss", table.dismiss_notices)

    async def _change_rules(self) -> None:
        table, available = self._table, await self._table.bench.available()
        with (
            dialog(table.anchor, "Change rules") as opened,
            form(closing(opened, lambda: table.change_rules(choice.names, faults))),
        ):
            text("p", "The game goes on from where it stands, with its party and log.", "rw-muted")
            choice = RulesChoice(available, table.now.game.rules.sources if table.is_open else [])
            faults = footer(opened, "Play under these")
