"""The dialog that rolls dice, a table or a check, for the GM or for characters."""

from functools import partial

from nicegui import ui

from rulewright.api.text import GM
from rulewright.web.workbench import drafts, widgets
from rulewright.web.workbench.dialogs import dialog
from rulewright.web.workbench.errors import ErrorBox
from rulewright.web.workbench.play.commands import single
from rulewright.web.workbench.play.controller import Controller
from rulewright.web.workbench.play.log import draw_entries
from rulewright.web.workbench.play.outline import Definition, as_formula
from rulewright.web.workbench.widgets import FIELD, button, div, spoken

_DICE = ("d4", "d6", "d8", "d10", "d12", "d20", "d100")
_EVERYBODY = ""


def roll_dialog(controller: Controller) -> None:
    now = controller.now

    async def roll(formula: str) -> None:
        roller = who.value or None
        words = f"Roll {controller.wording.formula(formula)} for {roller or 'everybody'}"
        is_done = await controller.command(single(words, "roll", formula, roller), errors)
        if is_done and not result.is_deleted:
            with result.clear():
                draw_entries(controller.entries, controller.now.outline, controller.units)

    async def pick(item: Definition) -> None:
        needed = [p["name"] for p in item.get("parameters", ()) if p["field"]["default"] is None]
        typed.value = f"{as_formula(item['name'])}({', '.join(needed)})"
        if not needed:
            return await roll(typed.value)
        typed.props["hint"] = f"Put a value in place of {spoken(', '.join(needed)).lower()}."
        typed.run_method("focus")

    with dialog(controller.anchor, "Roll"):
        names = {GM: "The GM"} | {name: name for name in now.sheets}
        names |= {_EVERYBODY: "Everybody"} if now.sheets else {}
        who = ui.select(names, label="Who rolls", value=GM).props(FIELD)
        with div("rw-row"):
            for die in _DICE:
                button(die, partial(roll, die))
        with div("rw-row rw-optional"):
            for item in now.outline.rollable:
                button(spoken(item["name"]), partial(pick, item))
        with widgets.form(lambda: roll(typed.value), "rw-conditions"):
            typed = ui.input("Other dice", placeholder="2d6 + 1").props(FIELD).classes("rw-grow")
            drafts.keep(typed, "Other dice")
            widgets.submit_button("Roll")
        errors = ErrorBox(places=False)
        result = div().props("role=status")
