"""What matters most: the effect of one small change at a time."""

from collections.abc import Callable
from functools import partial

from nicegui import ui

from rulewright import Sensitivity
from rulewright.api.text import counted
from rulewright.api.varying.sensitivity import Change, Survey
from rulewright.api.varying.wording import Wording
from rulewright.web.workbench import widgets
from rulewright.web.workbench.context import PageContext
from rulewright.web.workbench.odds.address import Address
from rulewright.web.workbench.odds.figures import (
    SCOPES,
    Subject,
    change_words,
    is_amount,
    place_words,
    steps_in,
)
from rulewright.web.workbench.odds.solver import Progress
from rulewright.web.workbench.odds.study import Study, bar, method
from rulewright.web.workbench.widgets import FIELD, div, icon_button, paged, text

_PAGE = 10


class MattersPanel(Study):
    def __init__(self, context: PageContext, address: Address, tune: Callable[[str], object]):
        self._tune = tune
        self._survey: Survey | None = None
        self._tried = 0
        super().__init__(context, address, "What matters most", "Find out")

    def _purpose(self, subject: Subject) -> str:
        return f"Makes one small change at a time, to see what most alters {subject.words}."

    def _draw_fields(self) -> None:
        scope = self._address.get("change")
        scope = scope if scope in SCOPES else next(iter(SCOPES))
        self._scope = ui.select([*SCOPES], label="What to change", value=scope).props(FIELD)
        self._scope.on_value_change(lambda event: self._address.put({"change": event.value}))

    async def _study(self, subject: Subject) -> None:
        trials, scope = self._trials, self._scope.value
        self._survey, self._tried = None, 0

        def work(progress: Progress) -> Sensitivity:
            asker = subject.asker(trials, progress)
            self._survey = survey = Survey(asker, steps_in(asker, scope))
            return survey.run()

        await self._working.run("Trying each change", work, self._show_so_far)
        self._show_so_far(is_over=True)

    def _stopped(self) -> None:
        super()._stopped()
        self._show_so_far(is_over=True)

    def _show_so_far(self, *, is_over: bool = False) -> None:
        survey, subject = self._survey, self._subject
        found = survey.so_far() if survey else None
        if survey and subject and found and (is_over or len(found.changes) > self._tried):
            self._tried = len(found.changes)
            self._show(partial(self._draw, survey, subject, found))

    def _draw(self, survey: Survey, subject: Subject, found: Sensitivity) -> None:
        assert found.result is not None
        now, units = found.result, self._context.units
        words = Wording(found, units)
        clocks = {step.path for step in survey.steps if step.is_time_of_day}
        effects = [(c, c.result) for c in found.changes if c.result is not None and c.result != now]

        def label(change: Change) -> str:
            return change_words(change, units, is_time_of_day=change.path in clocks)

        def row(number: int) -> None:
            change, result = effects[number]
            with ui.element("tr").classes("rw-muted" * change.within_noise):
                text("th", label(change) + " (may be chance)" * change.within_noise).props(
                    "scope=row"
                )
                text("td", words.figure(result))
                text("td", words.difference(result, now).replace("-", "−"))
                bar((result - now) / abs(effects[0][1] - now), is_signed=True)
                with ui.element("td"):
                    if is_amount(change.before):
                        icon_button(
                            "tune", f"Tune {label(change)}", partial(self._tune, change.path)
                        )

        lines = [f"As things are, {subject.words} is {words.with_interval(found)}."]
        for verb, sign in (("raised", 1), ("lowered", -1)):
            sure = (
                pair for pair in effects if (pair[1] - now) * sign > 0 and not pair[0].within_noise
            )
            if top := next(sure, None):
                lines.append(f"It is {verb} most, to {words.figure(top[1])}, by “{label(top[0])}”.")
        if len(found.changes) < len(survey.steps):
            lines.append(f"That is after {len(found.changes):,} of {len(survey.steps):,} changes.")
        elif not effects:
            lines.append("No small change of this kind alters it. A larger one may.")
        text("p", " ".join(lines), "rw-note")
        if effects:
            with div("rw-changes"):
                body = widgets.table("Changes", ["Change", "Gives", "Difference", "", ""])
            paged(range(len(effects)), row, body, _PAGE)
        self._draw_rest(found, {change.path for change, _ in effects}, label)
        method(found.trials)

    def _draw_rest(
        self, found: Sensitivity, felt: set[str], label: Callable[[Change], str]
    ) -> None:
        idle = {c.path: None for c in found.changes if not c.error and c.path not in felt}
        if idle:
            where = " in these games" * bool(found.trials)
            with widgets.more(f"No effect{where}: {counted(len(idle), 'figure')}"):
                text("p", "; ".join(map(place_words, idle)), "rw-small")
        if broken := [change for change in found.changes if change.error]:
            with widgets.more(f"Not allowed by the rules: {counted(len(broken), 'change')}"):
                text("p", "; ".join(map(label, broken)), "rw-small")
