"""The dialog that rolls dice, a table or a check, for the GM or for characters."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from nicegui import ui

from rulewright import GivenError, to_text
from rulewright.api.text import GM
from rulewright.web.workbench import drafts, widgets
from rulewright.web.workbench.controls import control
from rulewright.web.workbench.dialogs import dialog
from rulewright.web.workbench.errors import ErrorBox
from rulewright.web.workbench.formulas import formula_field, under
from rulewright.web.workbench.play.commands import single
from rulewright.web.workbench.play.controller import Controller
from rulewright.web.workbench.play.log import draw_entries
from rulewright.web.workbench.play.outline import Definition, as_formula
from rulewright.web.workbench.widgets import FIELD, button, div, text

_DICE = ("d4", "d6", "d8", "d10", "d12", "d20", "d100")
_EVERYBODY = ""


def call(name: str, arguments: Mapping[str, Any]) -> str:
    """The formula that rolls it. What was typed may itself be one, such as `endurance`."""
    if missing := [parameter for parameter, value in arguments.items() if value is None]:
        raise GivenError("empty-value", f"Give a value for {', '.join(missing)}.")
    return f"{as_formula(name)}({', '.join(map(to_text, arguments.values()))})"


class RollDialog:
    def __init__(self, controller: Controller) -> None:
        self._controller, now = controller, controller.now
        with dialog(controller.anchor, "Roll"):
            names = {GM: "The GM"} | {name: name for name in now.sheets}
            names |= {_EVERYBODY: "Everybody"} if now.sheets else {}
            self._who = ui.select(names, label="Who rolls", value=GM).props(FIELD)
            with div("rw-row"):
                for die in _DICE:
                    button(die, partial(self._roll, die))
            with div("rw-row rw-optional"):
                for item in now.outline.rollable:
                    words = controller.wording.label(item["name"]) + (
                        "…" if item.get("parameters") else ""
                    )
                    button(words, partial(self._pick, item))
            self._arguments = div("rw-note rw-optional")
            with widgets.form(lambda: self._roll(typed.value), "rw-conditions"):
                typed = formula_field("Other dice", under(controller.rules), example="2d6 + 1")
                drafts.keep(typed.classes("rw-grow"), "Other dice")
                widgets.submit_button("Roll")
            self._errors = ErrorBox(places=False)
            self._result = div().props("role=status")

    async def _pick(self, item: Definition) -> None:
        self._arguments.clear()
        if not item.get("parameters"):
            return await self._roll(call(item["name"], {}))

        async def roll() -> None:
            with self._controller.catching(self._errors):
                await self._roll(call(item["name"], {key: box.value for key, box in boxes.items()}))

        units, wording = self._controller.units, self._controller.wording
        with self._arguments, widgets.form(roll) as form:
            text("p", item["text"] or "", "rw-small rw-optional")
            with div("rw-form"):
                boxes = {
                    one["name"]: control(wording.label(one["name"]), one["field"], units=units)
                    for one in item["parameters"]
                }
            widgets.submit_button(f"Roll {wording.words(item['name'])}")
        drafts.FormDrafts(form, f"Roll {item['name']}").scan()

    async def _roll(self, formula: str) -> None:
        controller, who = self._controller, self._who.value or None
        words = f"Roll {controller.wording.formula(formula)} for {who or 'everybody'}"
        is_done = await controller.command(single(words, "roll", formula, who), self._errors)
        if not self._result.is_deleted:
            with self._result.clear():
                if is_done:
                    draw_entries(controller.entries, controller.now.outline, controller.units)
