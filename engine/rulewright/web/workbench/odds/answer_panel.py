"""Shows an answer: its curves, where they end, and every figure behind them."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from functools import partial

from nicegui import ui

from rulewright import RulewrightError
from rulewright.api.summaries import panels
from rulewright.web.workbench import widgets
from rulewright.web.workbench.context import PageContext
from rulewright.web.workbench.errors import ErrorBox, sentence
from rulewright.web.workbench.games import duration
from rulewright.web.workbench.odds.address import Address
from rulewright.web.workbench.odds.chart import Curve, chart
from rulewright.web.workbench.odds.figures import Subject
from rulewright.web.workbench.odds.measures import Measure
from rulewright.web.workbench.odds.question import ANY_ONE
from rulewright.web.workbench.odds.refusals import reworded
from rulewright.web.workbench.odds.solver import Answer, Question, Side
from rulewright.web.workbench.odds.working import Working
from rulewright.web.workbench.spelling import spoken
from rulewright.web.workbench.widgets import FIELD, Part, button, card, div, text

_MORE_TRIALS = 2_000
_EACH = ""
_NO_ANSWER = "This needs an answer above."


class AnswerPanel:
    def __init__(
        self,
        context: PageContext,
        address: Address,
        job: Callable[[], Awaitable[None]],
        refine: Callable[[int | None], object],
        on_shown: Callable[[], object],
    ) -> None:
        """`refine` asks again with so many games, or for the exact odds."""
        self._context, self._address = context, address
        self._refine, self._on_shown = refine, on_shown
        self._shown: tuple[Side, Question, Answer] | None = None
        self._formula: str | None = None
        self._is_drawing = self._is_stale = False
        self.subject: Subject | str = _NO_ANSWER
        """What is shown, if it can be tuned, or else why it cannot."""
        with card("Answer", "rw-answer") as self._card:
            with div("rw-row"):
                self._title = text("h2", "The odds", "rw-name")
                self._measure = ui.select([], label="Show", on_change=partial(self._chose, "show"))
                self._who = ui.select([], label="Who", on_change=partial(self._chose, "who"))
            for select in (self._measure, self._who):
                select.props(f"{FIELD} options-dense").set_visibility(False)
            self.working = Working(job, self._stopped)
            self._errors = ErrorBox()
            self._body = Part("rw-stack rw-curves")
        context.changed.subscribe(self.draw)

    def wait(self) -> None:
        self._is_stale = True
        self._card.props("aria-busy=true")
        self._errors.clear()

    def show(self, side: Side, question: Question, answer: Answer) -> None:
        if self._formula not in (None, question.formula):
            self._address.put({"show": None})
        self._formula = question.formula
        self._settle((side, question, answer))
        self.draw()

    def show_error(self, error: RulewrightError) -> None:
        self.show_words("")
        self._errors.show(reworded(error))

    def show_words(self, words: str) -> None:
        """An old curve is taken away, since it would pass for the answer."""
        self._settle(None)
        self._title.set_text("The odds")
        for select in (self._measure, self._who):
            select.set_visibility(False)
        self._body.show(words, lambda: text("p", words, "rw-muted rw-optional"))
        self.subject = _NO_ANSWER
        self._on_shown()

    def _stopped(self) -> None:
        """An estimate of the same question stays."""
        if self._is_stale:
            self.show_words("Stopped. Ask about a shorter time, or about one thing at once.")

    def _settle(self, shown: tuple[Side, Question, Answer] | None) -> None:
        self._shown, self._is_stale = shown, False
        self._card.props(remove="aria-busy")
        self._errors.clear()

    def _chose(self, key: str) -> None:
        if not self._is_drawing:
            self._address.put({key: {"show": self._measure, "who": self._who}[key].value or None})
            self.draw()

    def draw(self) -> None:
        if self._shown is None:
            return
        (side, question, answer), units = self._shown, self._context.units
        found = [*panels(answer.sides, units)]
        party = [panel.who for panel in found]
        offered = {measure.label: measure for measure in answer.measures.offered(units)}
        self._is_drawing = True
        _offer(self._measure, {label: label for label in offered}, self._address.get("show"))
        everybody = {_EACH: "Each character"} | {who: who for who in party if party[1:]}
        _offer(self._who, everybody, self._address.get("who"))
        self._is_drawing = False
        measure, who = offered[self._measure.value], self._who.value
        drawn = [
            Curve(panel.who, name == "base", {at: measure.of(odds) for at, odds in line.items()})
            for panel in found
            for name, line in panel.lines.items()
            if who in (_EACH, panel.who)
        ]
        title = _title(measure, question, answer)
        self._title.set_text(title)
        draw = partial(_Drawing(answer, drawn, measure, self._refine).draw, title)
        self._body.show((title, drawn, measure.unit, answer.note, _trials(answer)), draw)
        main = next(iter(offered.values()))
        if main.is_chance and not answer.measures.is_flag:
            self.subject = "This needs a chance or an average, so choose a Comparison above."
        elif party[1:] and not who:
            self.subject = "Choose one character under Who, or ask about Anybody under Whose."
        else:
            words = _title(main, question, answer)
            if who:
                named = words.replace(ANY_ONE, who, 1)
                words = named if named != words else f"{words} for {who}"
            asked = question._replace(who=who or question.who)
            words = f"the {words[0].lower()}{words[1:]}"
            is_estimated = bool(_trials(answer))
            self.subject = Subject(side, asked, words, main.is_chance, main.unit, is_estimated)
        self._on_shown()


def _title(measure: Measure, question: Question, answer: Answer) -> str:
    if answer.measures.is_flag and question.words:
        return f"Chance that {question.words}"
    return measure.title.replace("{}", question.words or question.formula, 1)


def _offer(select: ui.select, options: dict[str, str], chosen: str | None) -> None:
    select.set_options(options, value=chosen if chosen in options else next(iter(options)))
    select.set_visibility(len(options) > 1)


def _trials(answer: Answer) -> int:
    return max(odds.trials or 0 for odds in answer.sides.values())


class _Drawing:
    def __init__(
        self,
        answer: Answer,
        drawn: list[Curve],
        measure: Measure,
        refine: Callable[[int | None], object],
    ) -> None:
        self._refine = refine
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
        self._method(_trials(self._answer))
        with widgets.more("Every figure"):
            times = sorted({at for curve in self._curves for at in curve.points})
            rows = ([duration(at), *self._figures_at(at)] for at in times)
            _table("Every figure", ["Time", *map(self._name, self._curves)], rows)

    def _method(self, trials: int) -> None:
        if not trials:
            text("p", "These odds are exact.", "rw-muted rw-small")
            return
        margin = f"A chance is good to about {98 / trials**0.5:.1f} points either way."
        with div("rw-row"):
            text("p", f"Estimated from {trials:,} games. {margin}", "rw-muted rw-small rw-name")
            if trials < _MORE_TRIALS:
                button(f"Play {_MORE_TRIALS:,} games", partial(self._refine, _MORE_TRIALS))
            if trials <= _MORE_TRIALS:
                button("Try for exact odds", partial(self._refine, None))

    def _figures_at(self, at: int) -> list[str]:
        numbers = (curve.points.get(at) for curve in self._curves)
        return ["" if number is None else self._measure.figure(number) for number in numbers]

    def _ends(self) -> None:
        words, rows = self._measure.figure, []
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
