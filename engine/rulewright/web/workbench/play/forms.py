"""The forms that give values: for a newcomer, for one character or everybody, and for an action."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from nicegui import run, ui

from rulewright import RulewrightError
from rulewright.api.text import GM
from rulewright.web.workbench.controls import Control, control
from rulewright.web.workbench.dialogs import form_dialog
from rulewright.web.workbench.errors import ErrorBox, sentence
from rulewright.web.workbench.play.controller import Controller
from rulewright.web.workbench.play.outline import Definition, only
from rulewright.web.workbench.widgets import FIELD, div, more, spoken, text


@dataclass
class Fields:
    """A control for each of some inputs and state. Only those that are changed are given."""

    controller: Controller
    values: Mapping[str, Any]
    defaults: bool = False
    on_change: Callable[[], object] = lambda: None
    _controls: dict[str, Control] = field(default_factory=dict)

    def draw(self, listed: list[Definition], *, hints: bool = True) -> None:
        # Boxes to tick are lower than other controls, so they keep to their own rows.
        for flags in (False, True):
            if group := [item for item in listed if (item["field"]["kind"] == "flag") == flags]:
                with div("rw-form"):
                    for item in group:
                        self._control(item, item["text"] if hints else None)

    def _control(self, definition: Definition, hint: str | None) -> None:
        name, sheets = definition["name"], self.controller.now.sheets.values()
        shape = definition["field"] if self.defaults else definition["field"] | {"default": None}
        if not self.defaults and name not in self.values:
            hint = "Differs." if any(name in sheet.settings for sheet in sheets) else hint
        value, units = self.values.get(name), self.controller.units
        self._controls[name] = control(
            spoken(name), shape, value, units=units, hint=hint, on_change=self.on_change
        )

    def draw_all(self, state_title: str | None, *, with_shared: bool = False) -> None:
        outline = self.controller.now.outline
        offered, state = (
            items if with_shared else only(items, shared=False)
            for items in (outline.inputs, outline.state)
        )
        groups = [(key, list(group)) for key, group in groupby(offered, lambda d: d["ruleset"])]
        for ruleset, inputs in groups:
            if len(groups) > 1:
                text("h3", outline.titles.get(ruleset, ""), "rw-label")
            self.draw(inputs)
        if state and state_title:
            with more(state_title), div("rw-stack"):
                self.draw(state)

    @property
    def given(self) -> dict[str, Any]:
        # An emptied field goes as empty text, so that the engine says what it should hold.
        changed = ((name, box.value) for name, box in self._controls.items() if box.changed)
        return {name: "" if value is None else value for name, value in changed}


def join_dialog(controller: Controller) -> None:
    async def join(errors: ErrorBox) -> bool:
        who, given = name.value, fields.given
        return await controller.command(lambda game, dice: game.join(who, given, dice=dice), errors)

    with form_dialog(controller.anchor, "Add a character", "Add to the party", join, "rw-wide"):
        name = ui.input("Name").props(f"{FIELD} autofocus")
        fields = Fields(controller, controller.now.shared, defaults=True)
        fields.draw_all("Starting state")


def set_dialog(controller: Controller, who: str | None) -> None:
    """For one character, or for everybody."""

    async def apply(errors: ErrorBox) -> bool:
        given = fields.given
        return not given or await controller.command(
            lambda game, dice: game.set(given, who, dice=dice), errors
        )

    now, title = controller.now, f"Edit {who}" if who else "Set for everybody"
    with form_dialog(controller.anchor, title, "Apply", apply, "rw-wide"):
        if who is None:
            text("p", "Only what you change is set. Newcomers start from it too.", "rw-muted")
        values = now.sheets[who].settings if who else now.common()
        fields = Fields(controller, values, defaults=not now.sheets)
        fields.draw_all("State and tracks" if now.sheets else None, with_shared=who is None)


async def act(controller: Controller, action: Definition, who: str | None) -> None:
    if action["parameters"]:
        await _ActionDialog(controller, action, who).check()
    else:
        await controller.command(lambda game, dice: game.do(action["name"], who=who, dice=dice))


class _ActionDialog:
    def __init__(self, controller: Controller, action: Definition, who: str | None) -> None:
        self._controller, self._name, self._who = controller, action["name"], who
        self._is_shared, words = action["shared"], spoken(self._name)
        title = f"{who or 'Everybody'}: {words}"
        with form_dialog(controller.anchor, title, words, self._do) as (
            self._errors,
            _,
        ):
            text("p", action["text"] or "", "rw-muted rw-optional")
            with div("rw-form"):
                self._controls = {
                    parameter["name"]: control(
                        spoken(parameter["name"]),
                        parameter["field"],
                        units=controller.units,
                        on_change=self.check,
                    )
                    for parameter in action["parameters"]
                }
            next(iter(self._controls.values())).element.props("autofocus")

    def _arguments(self) -> dict[str, Any]:
        return {name: box.value for name, box in self._controls.items() if box.value is not None}

    async def _do(self, errors: ErrorBox) -> bool:
        arguments = self._arguments()
        return await self._controller.command(
            lambda game, dice: game.do(self._name, arguments, who=self._who, dice=dice), errors
        )

    async def check(self) -> None:
        """Say, while it is being filled in, why it would be refused."""
        arguments = self._arguments()
        reasons = await run.io_bound(self._refusals, arguments)
        if arguments == self._arguments() and not self._errors.is_deleted:
            self._errors.clear()
            with self._errors:
                for reason in reasons:
                    sentence(reason).classes("rw-note rw-warning").props("role=status")

    def _refusals(self, arguments: dict[str, Any]) -> list[str]:
        game = self._controller.now.game
        try:
            names = [self._who] if self._who else [GM] if self._is_shared else game.party
            reasons = {name: game[name].refusal(self._name, arguments) for name in names}
        except RulewrightError:
            return []  # half typed; submitting it says what is wrong
        return [f"{name} cannot: {reason}" for name, reason in reasons.items() if reason]
