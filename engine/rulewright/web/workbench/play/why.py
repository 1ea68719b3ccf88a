"""Opens any value of a character to the parts that it comes from, and rolls any formula."""

from collections.abc import Callable
from functools import partial
from typing import Any

from nicegui import run, ui

from rulewright import Entry, Explanation, Game, RulewrightError, to_text
from rulewright.web.workbench.dialogs import dialog
from rulewright.web.workbench.faults import Faults
from rulewright.web.workbench.play.log import draw_entries
from rulewright.web.workbench.play.table import Table
from rulewright.web.workbench.widgets import FIELD, button, form, spoken, submit_button, text

_OPEN_LEVELS = 1


async def explain(table: Table, who: str, formula: str = "") -> None:
    """Without a formula, it begins with every value to choose from."""
    await _Why(table, who).explain(formula)


def value_button(
    name: str, shown: str, on_click: Callable[[], object], *, quiet: bool = False
) -> None:
    with ui.element("button").classes("rw-value rw-quiet" if quiet else "rw-value") as made:
        text("span", spoken(name))
        text("b", shown)
    made.props["aria-label"] = f"{spoken(name)}: {shown}"
    made.props('type=button title="Why?"').on("click", on_click, [])


class _Why:
    def __init__(self, table: Table, who: str) -> None:
        self._table = table
        self._who = who
        with dialog(table.anchor, f"Look into {who}", "rw-wide") as opened:
            opened.props(remove="no-backdrop-dismiss")
            with form(lambda: self.explain(self._formula.value), "rw-row"):
                self._formula = ui.input("Formula", placeholder="A value, a check or dice")
                self._formula.props(FIELD).classes("rw-formula")
                submit_button("Explain")
                button("Roll", self._roll, icon="casino")
                button("All values", lambda: self.explain(""))
            self._faults = Faults()
            self._answer = ui.element("div").classes("rw-stack")

    async def explain(self, formula: str) -> None:
        self._formula.value = formula
        self._faults.clear()
        try:
            character = self._table.now.game[self._who]
            if formula.strip():
                self._tree(await run.io_bound(character.explain, formula))
            else:
                self._values(await run.io_bound(lambda: character.values))
        except RulewrightError as error:
            self._answer.clear()
            self._faults.show(error)

    def _tree(self, explanation: Explanation) -> None:
        with self._answer.clear():
            text("p", self._table.now.outline.notes.get(explanation.name, ""), "rw-optional")
            with ui.element("div").classes("rw-tree"):
                self._part(explanation, _OPEN_LEVELS)

    def _part(self, part: Explanation, open_levels: int) -> None:
        with ui.element("details" if part.parts else "div") as branch:
            with ui.element("summary" if part.parts else "div").classes("rw-part") as heading:
                text("span", part.heading(self._table.bench.units))
                if part.formula:
                    text("code", part.formula)
                if part.file and not part.file.startswith("<"):
                    text("small", f"{part.file}:{part.line}")
            inner = ui.element("div").classes("rw-branch")

        # A whole tree can have thousands of parts, so each is drawn when it is opened.
        def fill() -> None:
            if not inner.default_slot.children:
                with inner:
                    for one in part.parts:
                        self._part(one, open_levels - 1)

        if open_levels > 0 and part.parts:
            branch.props("open")
            fill()
        elif part.parts:
            heading.on("click", fill, [])

    def _values(self, values: dict[str, object]) -> None:
        with self._answer.clear():
            with ui.element("div").classes("rw-values"):
                for name, value in sorted(values.items(), key=lambda pair: pair[0].casefold()):
                    shown = to_text(value, self._table.bench.units)
                    value_button(name, shown, partial(self.explain, name))
            if rollable := self._table.now.outline.rollable:
                text("p", f"Can be rolled: {', '.join(rollable)}.", "rw-muted rw-small")

    async def _roll(self) -> None:
        formula, entries = self._formula.value, list[Entry]()

        def roll(game: Game, dice: Any) -> list[Entry]:
            entries[:] = game.roll(formula, self._who, dice=dice)
            return entries

        if await self._table.command(roll, self._faults) and not self._answer.is_deleted:
            with self._answer.clear():
                draw_entries(entries, self._table.bench.units)
