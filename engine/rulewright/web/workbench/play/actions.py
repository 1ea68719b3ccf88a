"""Takes an action, and first asks for any arguments."""

from collections import Counter
from contextlib import suppress
from typing import Any, cast

from nicegui import run

from rulewright import RulewrightError
from rulewright.api.text import GM
from rulewright.web.workbench.controls import Field, among, control
from rulewright.web.workbench.dialogs import form_dialog
from rulewright.web.workbench.errors import ErrorBox
from rulewright.web.workbench.items import item_words, row_of, state_of, times
from rulewright.web.workbench.play.commands import Command, single
from rulewright.web.workbench.play.controller import Controller
from rulewright.web.workbench.play.outline import Definition
from rulewright.web.workbench.widgets import div, text

_MOST_RANKED = 100


async def act(controller: Controller, action: Definition, who: str | None) -> None:
    """Without `who`, it is taken by whoever can, or once if it is shared."""
    if action["parameters"]:
        await _ActionDialog(controller, action, who).open()
    else:
        await controller.command(_command(controller, action, {}, who))


def _title(controller: Controller, action: Definition, who: str | None) -> str:
    name = controller.wording.label(action["name"])
    return name if action["shared"] else f"{who or 'Everybody'}: {name}"


def _command(
    controller: Controller, action: Definition, arguments: dict[str, Any], who: str | None
) -> Command:
    return single(_title(controller, action, who), "do", action["name"], arguments, who)


class _ActionDialog:
    def __init__(self, controller: Controller, action: Definition, who: str | None) -> None:
        self._controller, self._action, self._who = controller, action, who
        self._now = controller.now
        self._actors = [who] if who else [GM] if action["shared"] else [*self._now.sheets]

    async def open(self) -> None:
        controller, action = self._controller, self._action
        fields = await run.io_bound(self._fields)
        label = controller.wording.label
        title, words = _title(controller, action, self._who), label(action["name"])
        with form_dialog(controller.anchor, title, words, self._do) as (self._errors, _):
            text("p", action["text"] or "", "rw-muted rw-optional")
            with div("rw-form rw-arguments"):
                self._controls = {
                    name: control(label(name), field, units=controller.units, on_change=self._check)
                    for name, field in fields.items()
                }
            next(iter(self._controls.values())).element.props("autofocus")
        await self._check()

    def _fields(self) -> dict[str, Field]:
        return {one["name"]: self._field(one) for one in self._action["parameters"]}

    def _field(self, parameter: Definition) -> Field:
        """The choices that the rules would allow come first."""
        name, party = parameter["name"], [*self._now.sheets]
        field = among(parameter["field"], party)
        if "party" in field:
            return {**field, "party": sorted(party, key=lambda one: not self._allows(name, one))}
        if held := self._held(parameter):
            first = [*held][:_MOST_RANKED]
            allowed = {words: held[words] for words in first if self._allows(name, held[words])}
            return {**field, "options": allowed | held, "default": None}
        return field

    def _held(self, parameter: Definition) -> dict[str, Any]:
        """What a parameter with `from` can be, by its words."""
        items: list[Any] = []
        # The list may depend on another argument, and then the whole table is offered.
        with suppress(RulewrightError):
            for actor in self._actors if parameter["from"] else ():
                items += cast(list[Any], self._now.game[actor][parameter["from"]])
        units = self._controller.units
        if self._actors[1:]:
            return {item_words(row, units): row for row in map(row_of, items)}
        counts = Counter(item_words(item, units) for item in items)
        return {
            times(counts[words := item_words(item, units)], words): _exactly(item, parameter)
            for item in items
        }

    def _allows(self, name: str, value: Any) -> bool:
        return len(self._refusals({name: value})) < len(self._actors)

    def _arguments(self) -> dict[str, Any]:
        return {name: box.value for name, box in self._controls.items() if box.value is not None}

    async def _do(self, errors: ErrorBox) -> bool:
        command = _command(self._controller, self._action, self._arguments(), self._who)
        return await self._controller.command(command, errors)

    async def _check(self) -> None:
        """Say, while it is being filled in, why it would be refused."""
        arguments = self._arguments()
        reasons = await run.io_bound(self._refusals, arguments)
        if arguments == self._arguments() and not self._errors.is_deleted:
            with self._errors.clear():
                for reason in reasons:
                    text("p", reason, "rw-note rw-warning").props("role=status")

    def _refusals(self, arguments: dict[str, Any]) -> list[str]:
        game, action = self._now.game, self._action["name"]
        try:
            reasons = {name: game[name].refusal(action, arguments) for name in self._actors}
        except RulewrightError:
            return []  # half filled in; submitting it says what is wrong
        sentence = self._now.outline.wording.sentence
        return [f"{name} cannot: {sentence(why)}" for name, why in reasons.items() if why]


def _exactly(item: Any, parameter: Definition) -> Any:
    """A bare name asks for any item of its row, so an item as good as new names a column too."""
    columns = parameter["field"].get("state")
    if state_of(item) or not columns or not isinstance(item, str):
        return item
    return {"is": item, columns[0]["name"]: columns[0]["starts"][item]}
