"""Tuning: which value of a figure brings the answer nearest a target."""

from fractions import Fraction
from functools import partial

from nicegui import ui

from rulewright import GivenError, RulewrightError, Tuning
from rulewright.api.summaries import unit_of
from rulewright.api.varying.sensitivity import Step, small_steps
from rulewright.api.varying.tuning import Point, tune
from rulewright.api.varying.wording import Wording, miss
from rulewright.web.workbench import widgets
from rulewright.web.workbench.context import PageContext
from rulewright.web.workbench.odds.address import Address
from rulewright.web.workbench.odds.chooser import searchable
from rulewright.web.workbench.odds.figures import (
    Subject,
    is_amount,
    place_words,
    usual_range,
    value_words,
    with_unit,
)
from rulewright.web.workbench.odds.keeping import Keeper
from rulewright.web.workbench.odds.refusals import of_tuning
from rulewright.web.workbench.odds.solver import Progress
from rulewright.web.workbench.odds.study import Study, bar, method
from rulewright.web.workbench.task import RestartableTask
from rulewright.web.workbench.widgets import FIELD, button, div, paged, text

_PAGE = 25
_BOXES = {"from": "From", "to": "To", "by": "In steps of", "target": "Target"}


class TuningPanel(Study):
    def __init__(self, context: PageContext, address: Address, keeper: Keeper) -> None:
        self._keeper = keeper
        self._steps: dict[str, Step] = {}
        self._is_listing = False
        self._listing = RestartableTask(self._list_figures)
        super().__init__(context, address, "Tune to a target", "Find the value")

    def aim(self, path: str) -> None:
        if path in self._steps:
            self._figure.value = path
            self._boxes["target"].run_method("focus")

    def _purpose(self, subject: Subject) -> str:
        return f"Tries a range of one figure, to bring {subject.words} to what you want."

    def _draw_fields(self) -> None:
        self._figure = searchable("Figure to tune", {}).on_value_change(self._chose_figure)
        with div("rw-form rw-range"):
            self._boxes = {
                key: ui.input(label, value=self._address.get(key) or "").props(FIELD)
                for key, label in _BOXES.items()
            }
        for key, box in self._boxes.items():
            self._address.follow(key, box)

    def _begin(self, subject: Subject) -> None:
        example = "10%" if subject.is_chance else f"2 {subject.unit}".strip()
        self._boxes["target"].props["placeholder"] = f"Such as {example}"
        self._listing.start()

    async def _list_figures(self) -> None:
        if (subject := self._subject) is None:
            return

        def find() -> dict[str, Step]:
            steps = small_steps(subject.asker(None, lambda _: None))
            amounts = [step for step in steps if is_amount(step.before)]
            return {step.path: step for step in sorted(amounts, key=lambda s: "." in s.path)}

        try:
            self._steps = await self._listing.work(find)
        except RulewrightError as error:
            self._steps = {}
            self._errors.show(error)
        options = {
            path: place_words(path)
            + ("" if step.who else f" (now {self._value(step, step.before)})")
            for path, step in self._steps.items()
        }
        path, self._is_listing = self._address.get("figure"), True
        self._figure.set_options(options, value=path if path in options else None)
        self._is_listing = False

    def _value(self, step: Step, value: object) -> str:
        return value_words(value, self._context.units, is_time_of_day=step.is_time_of_day)

    def _chose_figure(self) -> None:
        if not self._is_listing and (step := self._steps.get(self._figure.value)):
            self._address.put({"figure": step.path})
            usual = usual_range(step, self._context.units)
            for box, typed in zip(self._boxes.values(), usual, strict=False):
                box.value = typed

    async def _study(self, subject: Subject) -> None:
        if (step := self._steps.get(self._figure.value)) is None:
            raise GivenError("empty-value", "Choose the figure to tune.")
        for key, box in self._boxes.items():
            if not box.value.strip():
                raise GivenError("empty-value", f"Fill in “{_BOXES[key]}”.")
        *ends, target = (box.value for box in self._boxes.values())
        unit, trials = unit_of(step.before, self._context.units), self._trials
        values = "{} to {} by {}".format(*(with_unit(typed, unit) for typed in ends))

        def work(progress: Progress) -> Tuning:
            asker = subject.asker(trials, progress)
            return tune(asker, with_unit(target, subject.unit), {step.path: [values]})

        tuning = await self._working.run("Trying each value", work)
        self._show(partial(self._draw, subject, step, tuning))

    def _reworded(self, error: RulewrightError) -> RulewrightError:
        return of_tuning(error)

    def _draw(self, subject: Subject, step: Step, tuning: Tuning) -> None:
        words, best = Wording(tuning, self._context.units), tuning.best
        place, value = place_words(step.path), self._value(step, best.value)
        nearest = f"Nearest to {words.target(tuning.target)}: {place} at {value}"
        lines = [f"{nearest} gives {words.with_interval(best)}."]
        if not tuning.near:
            lines.append(miss(tuning, words, "“What matters most” shows what does alter it."))
        if tuning.change is None:
            lines.append(
                "A house rule cannot give it, since the situation sets it. Use “Set a value”."
            )
        with div(f"rw-note rw-row {'rw-good' if tuning.near else 'rw-warning'}"):
            text("p", " ".join(lines), "rw-name").props("role=status")
            if tuning.change is not None:
                keep = partial(self._keeper.ask, subject, tuning, f"{place} {value}")
                button("Keep it as a house rule", keep, icon="save")
        results = [Fraction(0), *(p.result for p in tuning.points if p.result is not None)]
        low, high = min(results), max(results)

        def row(point: Point) -> None:
            with ui.element("tr").classes("rw-best" * (point is best)):
                mark = " (nearest)" * (point is best)
                text("th", self._value(step, point.value) + mark).props("scope=row")
                text("td", words.with_interval(point))
                bar(
                    Fraction(0)
                    if point.result is None
                    else (point.result - low) / (high - low or 1)
                )

        paged(tuning.points, row, widgets.table("Values tried", [place, "Gives", ""]), _PAGE)
        method(best.trials)
