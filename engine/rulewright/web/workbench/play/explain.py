"""The dialog that explains any value of a character, or of the world."""

from collections.abc import Callable, Mapping
from functools import partial

from nicegui import run, ui

from rulewright import Explanation, RulewrightError, to_text
from rulewright.api.character import to_show
from rulewright.web.workbench import drafts, widgets
from rulewright.web.workbench.dialogs import dialog
from rulewright.web.workbench.errors import ErrorBox
from rulewright.web.workbench.formulas import formula_field, under
from rulewright.web.workbench.play.controller import Controller
from rulewright.web.workbench.play.forms import value_dialog
from rulewright.web.workbench.play.outline import as_formula
from rulewright.web.workbench.play.refusals import reworded
from rulewright.web.workbench.play.snapshot import Sheet
from rulewright.web.workbench.widgets import button, div, text

_OPEN_LEVELS = 1
_LONG_VALUE = 24


async def explain(controller: Controller, sheet: Sheet, formula: str = "") -> None:
    """Without a formula, it begins with every value to choose from."""
    await _ExplainDialog(controller, sheet).explain(formula)


def value_button(
    label: str, shown: str, on_click: Callable[[], object], *, quiet: bool = False
) -> None:
    with ui.element("button").classes("rw-value rw-quiet" if quiet else "rw-value") as made:
        made.classes("rw-long" if len(shown) > _LONG_VALUE else "")
        text("span", label)
        text("b", shown)
    widgets.label_as(made, f"{label}: {shown}")
    made.props('type=button title="Why?"').on("click", on_click, [])


class _ExplainDialog:
    def __init__(self, controller: Controller, sheet: Sheet) -> None:
        self._controller = controller
        self._sheet = sheet
        self._draft = f"Look into {sheet.called}"
        with dialog(controller.anchor, self._draft, "rw-wide") as opened:
            self._dialog = opened.props(remove="no-backdrop-dismiss")
            with widgets.form(lambda: self.explain(self._formula.value), "rw-row"):
                complete, example = under(controller.rules), "A value, or any formula"
                self._formula = formula_field("Look up", complete, example=example)
                drafts.keep(self._formula.classes("rw-formula"), self._draft)
                widgets.submit_button("Explain")
                button("All values", lambda: self.explain(""))
            self._errors = ErrorBox(places=False)
            self._answer = div("rw-stack rw-answer-of")
            ui.checkbox("Show the formulas as they are written").classes("rw-as-written")

    async def explain(self, formula: str) -> None:
        self._errors.clear()
        try:
            game = self._controller.now.game
            character = game.shared if self._sheet.is_shared else game[self._sheet.name]
            if formula.strip():
                self._tree(await run.io_bound(character.explain, formula))
                if formula == self._formula.value:
                    with self._dialog.client:
                        drafts.forget(self._draft)
            else:
                self._values(await run.io_bound(lambda: to_show(character).values))
        except RulewrightError as error:
            self._answer.clear()
            self._errors.show(reworded(error, self._controller.wording))

    def _tree(self, explanation: Explanation) -> None:
        name = explanation.name
        with self._answer.clear():
            text("p", self._controller.now.outline.notes.get(name, ""), "rw-optional")
            with div("rw-tree"):
                self._part(explanation, _OPEN_LEVELS)
            if name in self._sheet.settings:
                words = f"Change {self._controller.wording.words(name)}…"
                button(words, partial(self._change, name), icon="edit").classes("self-start")

    def _change(self, name: str) -> None:
        self._dialog.close()
        value_dialog(self._controller, self._sheet, name)

    def _part(self, part: Explanation, open_levels: int) -> None:
        with ui.element("details" if part.parts else "div") as branch:
            with ui.element("summary" if part.parts else "div").classes("rw-part") as heading:
                wording = self._controller.wording
                text("span", wording.heading(part, self._controller.units))
                if part.formula:
                    text("em", wording.formula(part.formula))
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

    def _values(self, values: Mapping[str, object]) -> None:
        def draw(name: str) -> None:
            shown = to_text(values[name], self._controller.units)
            label = self._controller.wording.label(name)
            value_button(label, shown, partial(self.explain, as_formula(name)))

        names = values.keys() - self._controller.now.outline.hidden
        with self._answer.clear():
            widgets.paged(sorted(names, key=str.casefold), draw, div("rw-values"))
