"""Shows an answer: its curves, where they end, and every figure behind them."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from nicegui import ui

from rulewright import RulewrightError, to_text
from rulewright.web.workbench.bench import Bench
from rulewright.web.workbench.faults import Faults, sentence
from rulewright.web.workbench.games import duration
from rulewright.web.workbench.odds.asking import Answer
from rulewright.web.workbench.odds.chart import chart
from rulewright.web.workbench.odds.curves import Curve, Measure, curves, measures
from rulewright.web.workbench.parts import Part
from rulewright.web.workbench.widgets import FIELD, button, card, label_as, spoken, text

QUICK_TRIALS = 500

_EVERYBODY = ""


class Answers:
    def __init__(
        self, bench: Bench, stop: Callable[[], object], sample: Callable[[], object]
    ) -> None:
        self._bench = bench
        self._answer: Answer | None = None
        self._formula = ""
        self._is_drawing = False
        with card("Answer", "rw-answer") as self._card:
            with ui.element("div").classes("rw-row"):
                self._title = text("h2", "The odds", "rw-name")
                self._measure = ui.select([], label="Show", on_change=self.draw)
                self._who = ui.select([], label="Who", on_change=self.draw)
            for select in (self._measure, self._who):
                select.props(f"{FIELD} options-dense").set_visibility(False)
            with ui.element("div").classes("rw-note rw-row") as self._waiting:
                self._progress = text("span", "", "rw-name")
                self._sample = button(f"Estimate from {QUICK_TRIALS} games", sample)
                button("Stop", stop)
            self._waiting.set_visibility(False)
            self._faults = Faults()
            self._body = Part("rw-stack rw-curves")
        bench.on_change(self.draw)

    def wait(self) -> None:
        self._card.props("aria-busy=true")

    def show_progress(self, done: float, *, is_sampled: bool) -> None:
        self._progress.set_text(f"Working out the odds: {done:.0%}")
        self._sample.set_visibility(not is_sampled)
        self._waiting.set_visibility(True)

    def show(self, formula: str, answer: Answer) -> None:
        self._settle(answer)
        if formula != self._formula:
            self._formula, self._measure.value = formula, None
        self.draw()

    def show_error(self, error: RulewrightError) -> None:
        self.show_words("")
        self._faults.show(error)

    def show_words(self, words: str) -> None:
        """An old curve is taken away, since it would pass for the answer."""
        self._settle(None)
        self._title.set_text("The odds")
        for select in (self._measure, self._who):
            select.set_visibility(False)
        self._body.show(words, lambda: text("p", words, "rw-muted rw-optional"))

    def _settle(self, answer: Answer | None) -> None:
        self._answer = answer
        self._card.props(remove="aria-busy")
        self._waiting.set_visibility(False)
        self._faults.clear()

    def draw(self) -> None:
        if self._answer is None or self._is_drawing:
            return
        answer, self._is_drawing = self._answer, True
        offered, party = measures(answer, self._bench.units), [*answer.house.party]
        _offer(self._measure, {name: spoken(name) for name in offered})
        _offer(self._who, {_EVERYBODY: "Everybody"} | {who: who for who in party if party[1:]})
        self._is_drawing = False
        measure, who = offered[self._measure.value], self._who.value
        drawn = [one for one in curves(answer, measure) if who in (_EVERYBODY, one.who)]
        title = f"Average of {self._formula}"
        if not measure.is_mean:
            value = to_text(measure.value, self._bench.units)
            is_yes = measure.value is True
            title = f"Chance of {self._formula}" + ("" if is_yes else f" being {value}")
        self._title.set_text(title)
        draw = partial(_Drawing(answer, drawn, measure).draw, title)
        self._body.show((title, drawn, measure, answer.note, _method(answer)), draw)


def _offer(select: ui.select, options: dict[str, str]) -> None:
    select.set_options(
        options, value=select.value if select.value in options else next(iter(options))
    )
    select.set_visibility(len(options) > 1)


def _method(answer: Answer) -> str:
    trials = answer.house.trials or (answer.base and answer.base.trials)
    if not trials:
        return "These odds are exact."
    margin = f"{98 / trials**0.5:.1f}"
    return f"Estimated from {trials:,} games. A chance is good to about {margin} points either way."


class _Drawing:
    def __init__(self, answer: Answer, drawn: list[Curve], measure: Measure) -> None:
        self._answer, self._curves, self._measure = answer, drawn, measure
        self._is_party = len(answer.house.party) > 1

    def _name(self, curve: Curve) -> str:
        side = ("without" if curve.is_base else "with") if self._answer.base else ""
        if self._is_party:
            return ", ".join(filter(None, (curve.who, side)))
        return f"{spoken(side)} the house rule" if side else "Odds"

    def draw(self, title: str) -> None:
        if self._answer.note:
            sentence(self._answer.note).classes("rw-note rw-warning")
        chart(title, self._curves, self._measure, self._name)
        self._ends()
        text("p", _method(self._answer), "rw-muted rw-small")
        with ui.element("details").classes("rw-more"):
            text("summary", "Every figure")
            times = sorted({at for one in self._curves for at in one.points})
            rows = ([duration(at), *(self._at(one, at) for one in self._curves)] for at in times)
            _table("Every figure", ["Time", *map(self._name, self._curves)], rows)

    def _at(self, curve: Curve, at: int) -> str:
        return self._measure.words(curve.points[at]) if at in curve.points else ""

    def _ends(self) -> None:
        words, rows = self._measure.words, []
        bases = {one.who: one.last for one in self._curves if one.is_base}
        for one in (one for one in self._curves if not one.is_base):
            figures = [words(one.last)]
            if (base := bases.get(one.who)) is not None:
                figures = [words(base), *figures, words(one.last - base, signed=True)]
            rows.append([one.who if self._is_party else duration(max(one.points)), *figures])
        headings = ["Without", "With the house rule", "Difference"] if bases else ["Comes to"]
        _table("At the end", ["At the end", *headings], rows)


def _table(name: str, headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    with ui.element("div").classes("rw-scroll"), ui.element("table").classes("rw-table") as table:
        label_as(table, name)
        with ui.element("thead"), ui.element("tr"):
            for heading in headings:
                text("th", heading).props("scope=col")
        with ui.element("tbody"):
            for first, *cells in rows:
                with ui.element("tr"):
                    text("th", first).props("scope=row")
                    for cell in cells:
                        text("td", cell)
