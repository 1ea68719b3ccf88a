"""The forms that give values: for a newcomer, for one character or everybody, and for an action."""

from collections.abc import Callable, Iterable, Mapping
from itertools import groupby
from typing import Any

from nicegui import run, ui

from rulewright import RulewrightError
from rulewright.web.workbench.controls import Control, control
from rulewright.web.workbench.dialogs import closing, dialog, footer
from rulewright.web.workbench.faults import sentence
from rulewright.web.workbench.play.outline import Definition
from rulewright.web.workbench.play.table import Table
from rulewright.web.workbench.widgets import FIELD, form, spoken, text


class Fields:
    """A control for each of some inputs and state. Only those that are changed are given."""

    def __init__(self, table: Table, values: Mapping[str, Any], *, defaults: bool = False) -> None:
        self._table = table
        self._values = values
        self._defaults = defaults
        self._controls: dict[str, Control] = {}
        self.on_change: Callable[[], object] | None = None

    def draw(self, definitions: Iterable[Definition], *, hints: bool = True) -> None:
        listed = list(definitions)
        # Boxes to tick are lower than other controls, so they keep to their own rows.
        for flags in (False, True):
            if some := [one for one in listed if (one["field"]["kind"] == "flag") == flags]:
                with ui.element("div").classes("rw-form"):
                    for one in some:
                        self._control(one, one["text"] if hints else None)

    def _control(self, one: Definition, hint: str | None) -> None:
        name, sheets = one["name"], self._table.now.sheets.values()
        field = one["field"] if self._defaults else one["field"] | {"default": None}
        if not self._defaults and name not in self._values:
            hint = "Differs." if any(name in sheet.settings for sheet in sheets) else hint
        value, units = self._values.get(name), self._table.bench.units
        self._controls[name] = control(
            spoken(name), field, value, units=units, hint=hint, on_change=self.on_change
        )

    def draw_all(self, state_title: str | None) -> None:
        outline = self._table.now.outline
        groups = [
            (key, list(some)) for key, some in groupby(outline.inputs, lambda d: d["ruleset"])
        ]
        for ruleset, inputs in groups:
            if len(groups) > 1:
                text("h3", outline.titles.get(ruleset, ""), "rw-label")
            self.draw(inputs)
        if outline.state and state_title:
            with ui.element("details").classes("rw-more"):
                text("summary", state_title)
                with ui.element("div").classes("rw-stack"):
                    self.draw(outline.state)

    @property
    def given(self) -> dict[str, Any]:
        # An emptied field goes as empty text, so that the engine says what it should hold.
        changed = ((name, one.value) for name, one in self._controls.items() if one.changed)
        return {name: "" if value is None else value for name, value in changed}


def join_dialog(table: Table) -> None:
    async def join() -> bool:
        who, given = name.value, fields.given
        return await table.command(lambda game, dice: game.join(who, given, dice=dice), faults)

    with dialog(table.anchor, "Add a character", "rw-wide") as opened, form(closing(opened, join)):
        name = ui.input("Name").props(f"{FIELD} autofocus")
        fields = Fields(table, table.now.shared, defaults=True)
        fields.draw_all("Starting state")
        faults = footer(opened, "Add to the party")


def set_dialog(table: Table, who: str | None) -> None:
    """For one character, or for everybody."""

    async def apply() -> bool:
        given = fields.given
        return not given or await table.command(
            lambda game, dice: game.set(given, who, dice=dice), faults
        )

    now, title = table.now, f"Edit {who}" if who else "Set for everybody"
    with dialog(table.anchor, title, "rw-wide") as opened, form(closing(opened, apply)):
        if who is None:
            text("p", "Only what you change is set. Newcomers start from it too.", "rw-muted")
        values = now.sheets[who].settings if who else now.common()
        fields = Fields(table, values, defaults=not now.sheets)
        fields.draw_all("State and tracks" if now.sheets else None)
        faults = footer(opened, "Apply")


async def act(table: Table, action: Definition, who: str | None) -> None:
    if action["parameters"]:
        await _ActionDialog(table, action, who).check()
    else:
        await table.command(lambda game, dice: game.do(action["name"], who=who, dice=dice))


class _ActionDialog:
    def __init__(self, table: Table, action: Definition, who: str | None) -> None:
        self._table, self._name, self._who = table, action["name"], who
        title = f"{who or 'Everybody'}: {spoken(self._name)}"
        with dialog(table.anchor, title) as opened, form(closing(opened, self._do)):
            text("p", action["text"] or "", "rw-muted rw-optional")
            with ui.element("div").classes("rw-form"):
                self._controls = {
                    one["name"]: control(
                        spoken(one["name"]),
                        one["field"],
                        units=table.bench.units,
                        on_change=self.check,
                    )
                    for one in action["parameters"]
                }
            next(iter(self._controls.values())).element.props("autofocus")
            self._faults = footer(opened, spoken(self._name))

    def _arguments(self) -> dict[str, Any]:
        return {name: one.value for name, one in self._controls.items() if one.value is not None}

    async def _do(self) -> bool:
        arguments = self._arguments()
        return await self._table.command(
            lambda game, dice: game.do(self._name, arguments, who=self._who, dice=dice),
            self._faults,
        )

    async def check(self) -> None:
        """Say, while it is being filled in, why it would be refused."""
        arguments = self._arguments()
        reasons = await run.io_bound(self._refusals, arguments)
        if arguments == self._arguments() and not self._faults.is_deleted:
            self._faults.clear()
            with self._faults:
                for reason in reasons:
                    sentence(reason).classes("rw-note rw-warning").props("role=status")

    def _refusals(self, arguments: dict[str, Any]) -> list[str]:
        game = self._table.now.game
        try:
            names = [self._who] if self._who else game.party
            reasons = {name: game[name].refusal(self._name, arguments) for name in names}
        except RulewrightError:
            return []  # half typed; submitting it says what is wrong
        return [f"{name} cannot: {reason}" for name, reason in reasons.items() if reason]
