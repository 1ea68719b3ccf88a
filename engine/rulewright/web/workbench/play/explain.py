"""The dialog that explains any value of a character, and rolls any formula."""

from collections.abc import Callable
from functools import partial
from typing import Any

from nicegui import run, ui

from rulewright import Entry, Explanation, Game, RulewrightError, to_text
from rulewright.api.character import to_show
from rulewright.web.workbench import widgets
from rulewright.web.workbench.dialogs import dialog
from rulewright.web.workbench.errors import ErrorBox
from rulewright.web.workbench.play.controller import Controller
from rulewright.web.workbench.play.log import draw_entries
from rulewright.web.workbench.widgets import FIELD, button, div, spoken, text

_OPEN_LEVELS = 1


async def explain(controller: Controller, who: str, formula: str = "") -> None:
    """Without a formula, it begins with every value to choose from."""
    await _ExplainDialog(controller, who).explain(formula)


def value_button(
    name: str, shown: str, on_click: Callable[[], object], *, quiet: bool = False
) -> None:
    with ui.element("button").classes("rw-value rw-quiet" if quiet else "rw-value") as made:
        text("span", spoken(name))
        text("b", shown)
    widgets.label_as(made, f"{spoken(name)}: {shown}")
    made.props('type=button title="Why?"').on("click", on_click, [])


class _ExplainDialog:
    def __init__(self, controller: Controller, who: str) -> None:
        self._controller = controller
        self._who = who
        with dialog(controller.anchor, f"Look into {who}", "rw-wide") as opened:
            opened.props(remove="no-backdrop-dismiss")
            with widgets.form(lambda: self.explain(self._formula.value), "rw-row"):
                self._formula = ui.input("Formula", placeholder="A value, a check or dice")
                self._formula.props(FIELD).classes("rw-formula")
                widgets.submit_button("Explain")
                button("Roll", self._roll, icon="casino")
                button("All values", lambda: self.explain(""))
            self._errors = ErrorBox()
            self._answer = div("rw-stack")

    async def explain(self, formula: str) -> None:
        self._formula.value = formula
        self._errors.clear()
        try:
            character = self._controller.now.game[self._who]
            if formula.strip():
                self._tree(await run.io_bound(character.explain, formula))
            else:
                self._values(await run.io_bound(lambda: to_show(character).values))
        except RulewrightError as error:
            self._answer.clear()
            self._errors.show(error)

    def _tree(self, explanation: Explanation) -> None:
        with self._answer.clear():
            text("p", self._controller.now.outline.notes.get(explanation.name, ""), "rw-optional")
            with div("rw-tree"):
                self._part(explanation, _OPEN_LEVELS)

    def _part(self, part: Explanation, open_levels: int) -> None:
        with ui.element("details" if part.parts else "div") as branch:
            with ui.element("summary" if part.parts else "div").classes("rw-part") as heading:
                text("span", part.heading(self._controller.units))
                if part.formula:
                    text("code", part.formula)
                if part.file and not part.file.startswith("<"):
                    text("small", f"{part.file}:{part.line}")
            inner = div("rw-branch")

        # A whole tree can have thousands of parts, so each is drawn when it is opened.
        def fill() -> None:
            if not inner.default_slot.children:
                with inner:
                    draw = partial(self._part, open_levels=open_levels - 1)
                    widgets.paged(part.parts, draw, div("rw-contents"))

        if open_levels > 0 and part.parts:
            branch.props("open")
            fill()
        elif part.parts:
            heading.on("click", fill, [])

    def _values(self, values: dict[str, object]) -> None:
        def draw(name: str) -> None:
            shown = to_text(values[name], self._controller.units)
            value_button(name, shown, partial(self.explain, name))

        with self._answer.clear():
            widgets.paged(sorted(values, key=str.casefold), draw, div("rw-values"))
            if rollable := self._controller.now.outline.rollable:
                text("p", f"Can be rolled: {', '.join(rollable)}.", "rw-muted rw-small")

    async def _roll(self) -> None:
        formula, entries = self._formula.value, list[Entry]()

        def roll(game: Game, dice: Any) -> list[Entry]:
            entries[:] = game.roll(formula, self._who, dice=dice)
            return entries

        if await self._controller.command(roll, self._errors) and not self._answer.is_deleted:
            with self._answer.clear():
                draw_entries(entries, self._controller.units)
