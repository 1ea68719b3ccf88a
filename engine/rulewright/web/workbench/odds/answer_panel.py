"""Shows an answer: its curves, where they end, and every figure behind them."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from nicegui import ui

from rulewright import RulewrightError
from rulewright.api.summaries import Measure, choices, panels
from rulewright.web.workbench import widgets
from rulewright.web.workbench.context import PageContext
from rulewright.web.workbench.errors import ErrorBox, sentence
from rulewright.web.workbench.games import duration
from rulewright.web.workbench.odds.chart import Curve, chart, figure
from rulewright.web.workbench.odds.solver import Answer
from rulewright.web.workbench.widgets import FIELD, Part, button, card, div, spoken, text

QUICK_TRIALS = 500

_EVERYBODY = ""


class AnswerPanel:
    def __init__(
        self, context: PageContext, stop: Callable[[], object], sample: Callable[[], object]
    ) -> None:
        self._context = context
        self._answer: Answer | None = None
        self._formula = ""
        self._is_drawing = False
        with card("Answer", "rw-answer") as self._card:
            with div("rw-row"):
                self._title = text("h2", "The odds", "rw-name")
                self._measure = ui.select([], label="Show", on_change=self.draw)
                self._who = ui.select([], label="Who", on_change=self.draw)
            for select in (self._measure, self._who):
                select.props(f"{FIELD} options-dense").set_visibility(False)
            with div("rw-note rw-row") as self._waiting:
                self._progress = text("span", "", "rw-name")
                self._sample = button(f"Estimate from {QUICK_TRIALS} games", sample)
                button("Stop", stop)
            self._waiting.set_visibility(False)
            self._errors = ErrorBox()
            self._body = Part("rw-stack rw-curves")
        context.changed.subscribe(self.draw)

    def wait(self) -> None:
        self._card.props("aria-busy=true")

    def show_progress(self, done: float, *, is_sampled: bool) -> None:
        self._progress.set_text(f"Working out the odds: {done:.0%}")
        self._sample.set_visibility(not is_sampled)
        self._waiting.set_visibility(True)

    def show(self, formula: str, answer: Answer) -> None:
        self._set_answer(answer)
        if formula != self._formula:
            self._formula, self._measure.value = formula, None
        self.draw()

    def show_error(self, error: RulewrightError) -> None:
        self.show_words("")
        self._errors.show(error)

    def show_words(self, words: str) -> None:
        """An old curve is taken away, since it would pass for the answer."""
        self._set_answer(None)
        self._title.set_text("The odds")
        for select in (self._measure, self._who):
            select.set_visibility(False)
        self._body.show(words, lambda: text("p", words, "rw-muted rw-optional"))

    def _set_answer(self, answer: Answer | None) -> None:
        self._answer = answer
        self._card.props(remove="aria-busy")
        self._waiting.set_visibility(False)
        self._errors.clear()

    def draw(self) -> None:
        if self._answer is None or self._is_drawing:
            return
        answer, self._is_drawing = self._answer, True
        units = self._context.units
        found = [*panels(answer.sides, units)]
        party = [panel.who for panel in found]
        tables = (now for odds in reversed(answer.sides.values()) for now in odds.series.values())
        everything = [odds for table in tables for row in table.values() for odds in row.values()]
        offered = {
            f"the chance of {measure.label}" if measure.is_chance else "the average": measure
            for measure in choices(everything, units)
        }
        _offer(self._measure, {name: spoken(name) for name in offered})
        _offer(self._who, {_EVERYBODY: "Everybody"} | {who: who for who in party if party[1:]})
        self._is_drawing = False
        measure = offered[self._measure.value]
        drawn = [
            Curve(panel.who, side == "base", {at: measure.of(odds) for at, odds in line.items()})
            for panel in found
            for side, line in panel.lines.items()
            if self._who.value in (_EVERYBODY, panel.who)
        ]
        title = f"{'Chance' if measure.is_chance else 'Average'} of {self._formula}"
        if measure.is_chance and measure.values[0] is not True:
            title += f" being {measure.label}"
        self._title.set_text(title)
        draw = partial(_Drawing(answer, drawn, measure).draw, title)
        self._body.show((title, drawn, measure, answer.note, _method(answer)), draw)


def _offer(select: ui.select, options: dict[str, str]) -> None:
    chosen = select.value if select.value in options else next(iter(options))
    select.set_options(options, value=chosen)
    select.set_visibility(len(options) > 1)


def _method(answer: Answer) -> str:
    trials = max(odds.trials or 0 for odds in answer.sides.values())
    if not trials:
        return "These odds are exact."
    margin = f"{98 / trials**0.5:.1f}"
    return f"Estimated from {trials:,} games. A chance is good to about {margin} points either way."


class _Drawing:
    def __init__(self, answer: Answer, drawn: list[Curve], measure: Measure) -> None:
        self._answer, self._curves, self._measure = answer, drawn, measure
        self._is_party = len(answer.sides["house"].party) > 1 and all(curve.who for curve in drawn)

    def _name(self, curve: Curve) -> str:
        side = ("without" if curve.is_base else "with") if "base" in self._answer.sides else ""
        if self._is_party:
            return ", ".join(filter(None, (curve.who, side)))
        return f"{spoken(side)} the house rule" if side else "Odds"

    def draw(self, title: str) -> None:
        if self._answer.note:
            sentence(self._answer.note).classes("rw-note rw-warning")
        chart(title, self._curves, self._measure, self._name)
        self._ends()
        text("p", _method(self._answer), "rw-muted rw-small")
        with widgets.more("Every figure"):
            times = sorted({at for curve in self._curves for at in curve.points})
            rows = ([duration(at), *self._figures_at(at)] for at in times)
            _table("Every figure", ["Time", *map(self._name, self._curves)], rows)

    def _figures_at(self, at: int) -> list[str]:
        numbers = (curve.points.get(at) for curve in self._curves)
        return ["" if number is None else figure(self._measure, number) for number in numbers]

    def _ends(self) -> None:
        words, rows = partial(figure, self._measure), []
        bases = {curve.who: curve.last for curve in self._curves if curve.is_base}
        for curve in [curve for curve in self._curves if not curve.is_base]:
            figures = [words(curve.last)]
            if (base := bases.get(curve.who)) is not None:
                figures = [words(base), *figures, words(curve.last - base, signed=True)]
            rows.append([curve.who if self._is_party else duration(max(curve.points)), *figures])
        headings = ["Without", "With the house rule", "Difference"] if bases else ["Comes to"]
        _table("At the end", ["At the end", *headings], rows)


def _table(name: str, headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    with widgets.table(name, headings):
        for first, *cells in rows:
            with ui.element("tr"):
                text("th", first).props("scope=row")
                for cell in cells:
                    text("td", cell)
