"""The odds of a scenario: at its end, over time, or across the values of an input."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta
from functools import partial
from typing import Any, TypeAlias

from rulewright.api.compiled import Compiled
from rulewright.api.distributions import Distribution
from rulewright.api.values import to_json
from rulewright.base.errors import GivenError
from rulewright.base.names import name_key
from rulewright.given.commands import character_names, one_or_many
from rulewright.given.values import Givens
from rulewright.given.written import entries
from rulewright.model.commands import Join, Script, Set, Values, with_given
from rulewright.model.definitions import GM
from rulewright.model.display import to_python
from rulewright.model.expressions import Expr
from rulewright.model.validation import refuse_own
from rulewright.odds.answer_size import MOST_CHANCES, too_large
from rulewright.odds.solver import Answers, Solver, share_of
from rulewright.odds.timeline import Timeline
from rulewright.playing.command_run import started
from rulewright.playing.evaluator import Question
from rulewright.playing.party import Party
from rulewright.values.quantity import Quantity

Table = dict[str, dict[str, Distribution]]
"""By character, and then by formula."""
Who: TypeAlias = str | Iterable[str] | None
Duration: TypeAlias = str | int | timedelta | Quantity | Mapping[str, Any]

_MOST_POINTS = 10_000
_MOST_TRIALS = 10**9


@dataclass(frozen=True)
class Odds:
    party: Table
    """At the end. With `vary`, these and `series` are those of its first value."""
    trials: int | None = None
    series: dict[int, Table] = field(default_factory=dict)
    """With `every`, by game time in seconds."""
    varied: str | None = None
    points: list[tuple[Any, "Odds"]] = field(default_factory=list)
    """With `vary`, each value and the odds under it."""
    shared: tuple[str, ...] = ()
    """The formulas that are about the whole game, and so have one answer for everybody."""

    @property
    def method(self) -> str:
        return "sampled" if self.trials else "exact"

    def to_json(self) -> dict[str, Any]:
        check_listed(self, MOST_CHANCES)
        data: dict[str, Any] = {"method": self.method, "trials": self.trials}
        data["party"] = _json(self.party)
        if self.series:
            data["series"] = [{"at": at, "party": _json(now)} for at, now in self.series.items()]
        if self.varied:
            points = [{"value": to_json(value), **odds.to_json()} for value, odds in self.points]
            data["vary"] = {"name": self.varied, "points": points}
        return data


def check_listed(odds: Odds, most: int) -> None:
    """JSON lists a distribution wherever it stands, so it can be far larger than the odds are."""
    cases = (odds, *(case for _, case in odds.points))
    tables = (table for case in cases for table in (case.party, *case.series.values()))
    if sum(one._size for table in tables for row in table.values() for one in row.values()) > most:
        raise too_large(most)


def _json(table: Table) -> dict[str, Any]:
    return {who: {key: odds.to_json() for key, odds in row.items()} for who, row in table.items()}


class Outlook:
    """What is to come: the steps of a scenario, or more time for the party of a game."""

    def __init__(self, compiled: Compiled, script: Script, party: Party | None = None) -> None:
        self._compiled = compiled
        self._script = script
        self._party = party

    def odds(
        self,
        *formulas: str,
        given: Mapping[str, Any] | None = None,
        who: Who = None,
        every: Duration | None = None,
        vary: Mapping[str, Sequence[Any]] | None = None,
        trials: int | None = None,
        seed: int = 0,
        progress: Callable[[float], None] | None = None,
    ) -> Odds:
        """The odds of each formula for each character. A formula may be a check or dice.

        They are exact, unless there are too many states or `trials` asks for sampling. `progress`
        is called now and then with the share that is done, and may raise to stop the work.
        """
        if not formulas:
            raise GivenError("empty-value", "Name at least one formula to give the odds of.")
        if trials is not None and (type(trials) is not int or not 1 <= trials <= _MOST_TRIALS):
            raise GivenError("bad-value", f"`trials` is a whole number from 1 to {_MOST_TRIALS:,}.")
        model, progress = self._compiled.model, progress or (lambda _: None)
        asked = {formula: self._compiled.question(formula, dice=True) for formula in formulas}
        exprs = [question.expr for question in asked.values()]
        values = self._givens.values(given or {})
        interval = None if every is None else Givens(model).seconds(every, "every")
        name, sweep = self._sweep(vary)
        solver: Solver | None = None
        points, chosen = [], character_names(who) if who else None
        for number, varied in enumerate(sweep):
            share = share_of(progress, number, len(sweep))
            timeline = self._timeline(values | varied, interval, partial(share, 0))
            if interval is not None and (not interval or timeline.end > interval * _MOST_POINTS):
                message = f"`every` must be 1 s or more, and give at most {_MOST_POINTS:,} points."
                raise GivenError("bad-value", message)
            solver = solver or Solver(self._compiled.initializer, exprs, timeline)
            answers = solver.answer(timeline, _whom(chosen, exprs, timeline), trials, seed, share)
            odds = self._odds(answers, asked, interval is not None, partial(share, 1))
            shown = [to_python(raw, slot.type, model.units) for slot, (raw, _) in varied.items()]
            points.append((shown[0] if shown else None, odds))
        return replace(points[0][1], varied=name, points=points) if name else points[0][1]

    @property
    def _givens(self) -> Givens:
        """A value may name those who are in the party from the start."""
        first = self._script.commands[0]
        names = (
            first.members if isinstance(first, Join) else self._party.names if self._party else ()
        )
        return Givens(self._compiled.model, names)

    def _timeline(self, given: Values, every: int | None, tick: Callable[[], None]) -> Timeline:
        """Everybody joins with the given values or, in a game, is set to them first."""
        initializer = self._compiled.initializer
        if self._party:
            return Timeline(
                initializer, [Set(given), *self._script.commands], self._party, every, tick
            )
        start, commands = with_given(self._script, given)
        return Timeline(initializer, commands, started(initializer, 0, start), every, tick)

    def _sweep(self, vary: Any) -> tuple[str | None, list[Values]]:
        if vary is None:
            return None, [{}]
        found = entries(vary, "`vary`")
        values = one_or_many(found[0][1]) if len(found) == 1 else []
        if not 0 < len(values) <= _MOST_POINTS:
            raise GivenError(
                "bad-value", f"`vary` takes one name, with 1 to {_MOST_POINTS:,} values."
            )
        givens, name = self._givens, found[0][0]
        return givens.slot(name).name, [givens.values({name: value}) for value in values]

    def _odds(
        self,
        answers: Answers,
        asked: dict[str, Question],
        over_time: bool,
        tick: Callable[[], None],
    ) -> Odds:
        series: dict[int, Table] = {}
        units = self._compiled.model.units
        made: dict[tuple[int, Expr], Distribution] = {}

        def distribution(weights: dict[Any, int], expr: Expr) -> Distribution:
            """An answer that stays the same, as that of plain dice does, is made once."""
            if (key := (id(weights), expr)) not in made:
                tick()
                made[key] = Distribution(weights, expr.type, units, answers.trials, tick)
            return made[key]

        for arrival, observations in answers.observations.items():
            for at, found in observations.items():
                series.setdefault(at, {})[arrival.name] = {
                    formula: distribution(found[q.expr], q.expr) for formula, q in asked.items()
                }
        last = series[max(series)] if series else {}
        shared = tuple(formula for formula, question in asked.items() if question.is_shared)
        series = dict(sorted(series.items())) if over_time else {}
        return Odds(last, answers.trials, series, shared=shared)


def _whom(who: list[str] | None, formulas: list[Expr], timeline: Timeline) -> list[str] | None:
    """The game's answer stands under every character. Old rules may have a character called GM."""
    gm = name_key(GM)
    if gm in map(name_key, who or ()) and gm not in (name_key(a.name) for a in timeline.arrivals):
        refuse_own(formulas)
        timeline.wanted([name for name in who or () if name_key(name) != gm])
        return None
    return who
