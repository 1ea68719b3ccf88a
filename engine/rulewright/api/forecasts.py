"""The odds of a scenario: at its end, over time, or across the values of an input."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from rulewright.api.distributions import Distribution
from rulewright.api.values import to_json
from rulewright.api.workshop import Workshop
from rulewright.checking.commands import Command, Pass, Values, no_such_character, one_or_many
from rulewright.checking.core import Expr
from rulewright.checking.givens import Givens, entries
from rulewright.checking.scenarios import with_given
from rulewright.checking.shown import to_python
from rulewright.odds.oracle import Answers, Oracle, share_of
from rulewright.odds.plans import Plan, plans
from rulewright.values.errors import GivenError
from rulewright.values.names import name_key

Table = dict[str, dict[str, Distribution]]
"""By character, and then by formula."""
Progress = Callable[[float], None]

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

    @property
    def method(self) -> str:
        return "sampled" if self.trials else "exact"

    def to_json(self) -> dict[str, Any]:
        data: dict[str, Any] = {
            "method": self.method,
            "trials": self.trials,
            "party": _json(self.party),
        }
        if self.series:
            data["series"] = [{"at": at, "party": _json(one)} for at, one in self.series.items()]
        if self.varied:
            points = [{"value": to_json(value), **odds.to_json()} for value, odds in self.points]
            data["vary"] = {"name": self.varied, "points": points}
        return data


def _json(table: Table) -> dict[str, Any]:
    return {name: {key: one.to_json() for key, one in row.items()} for name, row in table.items()}


class Forecaster:
    """One request for odds."""

    def __init__(
        self,
        workshop: Workshop,
        formulas: Sequence[str],
        trials: int | None,
        seed: int,
        progress: Progress | None,
    ) -> None:
        if not formulas:
            raise GivenError("empty-value", "Name at least one formula to give the odds of.")
        if trials is not None and (type(trials) is not int or not 1 <= trials <= _MOST_TRIALS):
            raise GivenError("bad-value", f"`trials` is a whole number from 1 to {_MOST_TRIALS:,}.")
        self.workshop = workshop
        self.model = workshop.model
        exprs = [workshop.question(one, dice=True).expr for one in formulas]
        self.formulas: dict[str, Expr] = dict(zip(formulas, exprs, strict=True))
        self.trials = trials
        self.seed = seed
        self.progress: Progress = progress or (lambda _: None)

    def oracle(self, script: Sequence[Command]) -> Oracle:
        return Oracle(self.workshop.referee, list(self.formulas.values()), script)

    def of_plan(self, plan: Plan, wait: Pass) -> Odds:
        return self._odds(
            self.oracle([wait]).answer([plan], self.trials, self.seed, self.progress), False
        )

    def of_script(
        self, script: list[Command], given: Values, who: Any, every: Any, vary: Any
    ) -> Odds:
        interval = self._interval(every, script)
        name, sweep = self._sweep(vary)
        oracle = self.oracle(with_given(script, given | sweep[0]))
        points = []
        for number, values in enumerate(sweep):
            everybody = plans(self.workshop.opening, with_given(script, given | values), interval)
            progress = share_of(self.progress, number, len(sweep))
            answers = oracle.answer(_chosen(list(everybody), who), self.trials, self.seed, progress)
            shown = [
                to_python(one, slot.type, self.model.units) for slot, (one, _) in values.items()
            ]
            points.append((shown[0] if shown else None, self._odds(answers, interval is not None)))
        return replace(points[0][1], varied=name, points=points) if name else points[0][1]

    def _interval(self, every: Any, script: list[Command]) -> int | None:
        if every is None:
            return None
        seconds = Givens(self.model).seconds(every, "every")
        total = sum(command.seconds for command in script if isinstance(command, Pass))
        if total > seconds * _MOST_POINTS or not seconds:
            message = f"`every` must be 1 s or more, and give at most {_MOST_POINTS:,} points."
            raise GivenError("bad-value", message)
        return seconds

    def _sweep(self, vary: Any) -> tuple[str | None, list[Values]]:
        if vary is None:
            return None, [{}]
        found = entries(vary, "`vary`")
        values = one_or_many(found[0][1]) if len(found) == 1 else []
        if not 0 < len(values) <= _MOST_POINTS:
            raise GivenError(
                "bad-value", f"`vary` takes one name, with 1 to {_MOST_POINTS:,} values."
            )
        givens = Givens(self.model)
        return givens.slot(found[0][0]).name, [givens.values({found[0][0]: one}) for one in values]

    def _odds(self, answers: Answers, over_time: bool) -> Odds:
        series: dict[int, Table] = {}
        for name, looks in answers.looks.items():
            for at, found in looks.items():
                series.setdefault(at, {})[name] = {
                    formula: Distribution(weights, expr.type, self.model.units, answers.trials)
                    for (formula, expr), weights in zip(self.formulas.items(), found, strict=True)
                }
        last = series[max(series)] if series else {}
        return Odds(last, answers.trials, dict(sorted(series.items())) if over_time else {})


def _chosen(everybody: list[Plan], who: Any) -> list[Plan]:
    by_key = {name_key(plan.name): plan for plan in everybody}
    for name in one_or_many(who) if who else ():
        if name_key(str(name)) not in by_key:
            raise no_such_character(name, [plan.name for plan in everybody])
    return [by_key[name_key(str(name))] for name in one_or_many(who)] if who else everybody
