"""The dialog that asks for real dice, one at a time."""

import asyncio
from dataclasses import astuple

from nicegui import ui

from rulewright import DiceError, DieRequest
from rulewright.api.parsing import read_face
from rulewright.api.text import Units
from rulewright.web.workbench import drafts
from rulewright.web.workbench.dialogs import dialog
from rulewright.web.workbench.play.dice import NextDieError, RealDice
from rulewright.web.workbench.play.log import draw_entries
from rulewright.web.workbench.play.outline import Outline
from rulewright.web.workbench.spelling import capital
from rulewright.web.workbench.widgets import FIELD, button, div, form, submit_button, text

_ENTRIES_SHOWN = 40
_FACE, _DIE = "Face rolled", "Die asked for"


class DiceDialog:
    """It stays open from one die to the next, so that the keyboard stays in its field."""

    def __init__(self, anchor: ui.element, dice: RealDice, outline: Outline, units: Units) -> None:
        self._dice = dice
        self._outline = outline
        self._units = units
        self._request: DieRequest | None = None
        self._answered = asyncio.Event()
        self._is_kept = False
        with dialog(anchor, "Roll the dice") as self._dialog:
            self._so_far = div("rw-log rw-so-far")
            with form(self._enter):
                with div("rw-note").props("role=status"):
                    with div("rw-row"):
                        self._who = text("h3", "", "rw-grow")
                        self._count = text("span", "", "rw-muted rw-small")
                    self._why = text("p", "")
                with div("rw-row"):
                    self._face = ui.input(_FACE).props(f"{FIELD} autofocus")
                    self._face.classes("rw-grow")
                    submit_button("Enter")
                self._complaint = text("p", "", "rw-complaint rw-optional").props("role=alert")
            with div("rw-row"):
                button("Roll this one for me", lambda: self._answer(None), icon="casino")
                button("Roll the rest for me", self._roll_the_rest)
                self._back = button("Take back a die", self._take_back, icon="undo")
        self._dialog.on_value_change(self._answered.set)
        anchor.client.on_delete(self._answered.set)

    async def ask(self, needed: NextDieError) -> bool:
        """Wait until `dice` has changed. False if the command is left instead."""
        if not self._is_open():
            return False
        request = self._request = needed.request
        self._keep_the_face(request)
        self._who.text = f"{request.who}, roll {request.die}"
        self._count.text = f"Die {len(self._dice.faces) + 1}"
        reason = request.reason + (f", {request.target}" if request.target else "")
        self._why.text = capital(self._outline.wording.names(reason))
        self._face.props["inputmode"] = "numeric" if request.lowest >= 0 else "text"
        self._back.set_enabled(bool(self._dice.faces))
        with self._so_far.clear():
            if needed.so_far:
                draw_entries(needed.so_far[-_ENTRIES_SHOWN:], self._outline, self._units)
        self._answered.clear()
        await self._answered.wait()
        return self._is_open()

    def _keep_the_face(self, request: DieRequest) -> None:
        """One that was typed and not entered comes back, but only for the same die."""
        die = [len(self._dice.faces), *astuple(request)]
        with self._dialog:
            if not self._is_kept:
                if drafts.recall(_DIE) != die:
                    drafts.forget(_FACE)
                drafts.keep(self._face, _FACE)
                self._is_kept = True
            drafts.remember(_DIE, die)

    def close(self) -> None:
        if self._is_open():
            self._dialog.close()

    def _is_open(self) -> bool:
        return bool(self._dialog.value) and not self._dialog.client.is_deleted

    def _enter(self) -> None:
        if self._request:
            try:
                self._answer(read_face(self._face.value, self._request))
            except DiceError as error:
                self._complaint.text = error.message
                self._clear_the_field()

    def _answer(self, face: int | None) -> None:
        if self._request:
            self._dice.faces.append((self._request, face))
            self._go_on()

    def _roll_the_rest(self) -> None:
        self._dice.is_real = lambda _who: False
        self._go_on()

    def _take_back(self) -> None:
        if self._request and self._dice.faces:
            self._dice.faces.pop()
            self._go_on()

    def _go_on(self) -> None:
        self._request = None
        self._complaint.text = ""
        self._clear_the_field()
        self._answered.set()

    def _clear_the_field(self) -> None:
        self._face.value = ""
        self._face.run_method("focus")
