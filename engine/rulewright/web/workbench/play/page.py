"""Lays the Play view out."""

from functools import partial

from nicegui import run, ui

from rulewright.web.workbench import drafts, widgets
from rulewright.web.workbench.context import PageContext, address
from rulewright.web.workbench.dialogs import form_dialog
from rulewright.web.workbench.errors import ErrorBox, show_diagnostics
from rulewright.web.workbench.games import saved_games
from rulewright.web.workbench.home import home_page
from rulewright.web.workbench.names import name_of
from rulewright.web.workbench.play.cards import Card
from rulewright.web.workbench.play.controller import Controller
from rulewright.web.workbench.play.forms import join_dialog
from rulewright.web.workbench.play.outcome_panel import OutcomePanel
from rulewright.web.workbench.play.panels import EverybodyPanel, LogPanel
from rulewright.web.workbench.play.time_panel import TimePanel
from rulewright.web.workbench.rules_choice import RulesChoice
from rulewright.web.workbench.widgets import Part, button, div, text

_FOLLOW_SECONDS = 1.5
_DICE = {"engine": "Engine rolls", "players": "Players roll", "real": "Real dice"}


async def play_page(context: PageContext) -> None:
    file = context.query.get("game")
    if file is None:
        games = await run.io_bound(saved_games, context.folder)
        if not games:
            return await home_page(context)
        file = games[0].file
        drafts.move_to(address("/play", game=file))
    widgets.include(__package__, "play.css")
    controller = Controller(context, file)
    with controller.root:
        controller.on_draw = _Layout(controller).draw
    await controller.follow()
    context.changed.subscribe(controller.refresh)
    ui.timer(_FOLLOW_SECONDS, controller.follow)


class _Layout:
    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._cards: dict[str, Part] = {}
        with div("rw-row rw-title"):
            with div("rw-name"):
                text("h1", name_of(controller.session.file.name))
                self._rules = Part("rw-row rw-muted rw-small rw-under")
            self._dice = Part()
            self._undo = button("Undo", controller.undo, icon="undo")
            self._redo = button("Redo", controller.redo, icon="redo")
            self._join = partial(join_dialog, controller)
            self._add = button("Add a character", self._join, icon="person_add")
        self._notes = Part()
        with div("rw-board") as self._board:
            with div("rw-stack"):
                with div("rw-top"):
                    time, everybody = TimePanel(controller), EverybodyPanel(controller)
                self._world = Part()
                self._party = Part("rw-party")
            with div("rw-side"):
                self._panels = time, everybody, OutcomePanel(controller), LogPanel(controller)
        # The page reaches the browser while the game is still being read.
        self.draw()

    def draw(self) -> None:
        controller = self._controller
        playable = controller.is_open and controller.broken is None
        self._notes.show((str(controller.broken), controller.notices), self._draw_notes)
        self._rules.show(controller.now.outline if controller.is_open else None, self._draw_rules)
        self._board.set_visibility(playable)
        self._add.set_enabled(playable)
        undo, redo = controller.session.next
        self._undo.set_enabled(playable and bool(undo or controller.now.game.can_undo))
        self._redo.set_enabled(playable and bool(redo))
        self._undo.props["title"], self._redo.props["title"] = undo, redo
        if playable:
            for panel in self._panels:
                panel.draw()
            now = controller.now
            self._dice.show(now.outline.shares, self._draw_dice)
            world = Card(controller, now.world).draw if now.outline.shares else lambda: None
            self._world.show((now.world, now.outline, controller.units), world)
            self._party.show([*now.sheets], self._draw_places)
            for name, sheet in now.sheets.items():
                shown = sheet, now.outline, controller.units
                self._cards[name].show(shown, Card(controller, sheet).draw)

    def _draw_dice(self) -> None:
        """Only rules that share something have dice of the GM's."""
        context, shares = self._controller.context, self._controller.now.outline.shares
        modes = {mode: words for mode, words in _DICE.items() if shares or mode != "players"}
        mode = context.recall("dice") or "engine"
        dice = widgets.toggle("Dice", modes, mode if mode in modes else "real")
        dice.on_value_change(lambda event: context.remember("dice", event.value))

    def _draw_places(self) -> None:
        self._cards = {name: Part() for name in self._controller.now.sheets}
        if not self._cards:
            with div("rw-nobody"):
                text("h2", "Nobody has joined yet")
                button("Add the first character", self._join, icon="person_add", primary=True)

    def _draw_rules(self) -> None:
        controller = self._controller
        if controller.is_open:
            rules, file = controller.now.game.rules, controller.session.file.name
            text("span", controller.now.outline.title)
            ui.link("Handbook", address("/handbook", rules=rules.sources))
            ui.link("House rules", address("/rules", rules=rules.sources, game=file))
            ui.link("Odds", address("/odds", game=file, rules=rules.sources))
        text("button", "Change rules", "rw-link").on("click", self._change_rules, [])

    def _draw_notes(self) -> None:
        controller = self._controller
        if controller.broken:
            show_diagnostics(controller.broken.diagnostics)
            text("p", "Nothing has been lost. This page goes on once that is mended.", "rw-muted")
        if controller.notices:
            with div("rw-note rw-row").props("role=status"):
                with div("rw-grow"):
                    for notice in controller.notices:
                        text("p", controller.wording.sentence(notice))
                widgets.icon_button("close", "Dismiss", controller.dismiss_notices)

    async def _change_rules(self) -> None:
        controller, available = self._controller, await self._controller.context.available()

        async def change(errors: ErrorBox) -> bool:
            return await controller.change_rules(choice.names, errors)

        with form_dialog(controller.anchor, "Change rules", "Play under these", change):
            text("p", "The game goes on from where it stands, with its party and log.", "rw-muted")
            chosen = controller.now.game.rules.sources if controller.is_open else []
            choice = RulesChoice(available, chosen)
