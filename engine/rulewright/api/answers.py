"""The odds of a scenario: at its end, over time, or at each point of what is varied."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from rulewright.api.distributions import Distribution
from rulewright.api.values import to_json
from rulewright.base.errors import RulewrightError
from rulewright.model.expressions import Expr
from rulewright.odds.answer_size import MOST_CHANCES, too_large
from rulewright.odds.solver import Answers
from rulewright.playing.evaluator import Question
from rulewright.values.quantity import Value
from rulewright.values.unit_table import UnitTable

if TYPE_CHECKING:
    from rulewright.base.json_types import OddsJson, OddsPointJson, OutcomeJson

Table = dict[str, dict[str, Distribution]]
"""By character, and then by formula."""


@dataclass(frozen=True)
class Odds:
    party: Table
    """At the end. With `vary`, these and `series` are those of its first value that works."""
    trials: int | None = None
    """With `vary`, the most that any point was sampled with."""
    series: dict[int, Table] = field(default_factory=dict)
    """With `every`, by game time in seconds."""
    varied: str | None = None
    points: list[tuple[Value, "Odds"]] = field(default_factory=list)
    """With `vary`, each value and the odds under it. In a grid, those have points of their own."""
    shared: tuple[str, ...] = ()
    """The formulas that are about the whole game, and so have one answer for everybody."""
    error: RulewrightError | None = None
    """For a point that breaks the rules, whose `party` is then empty."""

    @property
    def method(self) -> Literal["exact", "sampled"]:
        return "sampled" if self.trials else "exact"

    def to_json(self) -> "OddsJson":
        check_listed(self, MOST_CHANCES)
        data: OddsJson = {"method": self.method, "trials": self.trials, "party": _json(self.party)}
        if self.series:
            data["series"] = [{"at": at, "party": _json(now)} for at, now in self.series.items()]
        if self.error:
            data["error"] = self.error.diagnostics[0].to_json()
        if self.varied:
            points: list[OddsPointJson] = [
                {"value": to_json(value), **odds.to_json()} for value, odds in self.points
            ]
            data["vary"] = {"name": self.varied, "points": points}
        return data


def _listed(odds: Odds) -> Iterator[Table]:
    yield from (odds.party, *odds.series.values())
    for _, case in odds.points:
        yield from _listed(case)


def check_listed(odds: Odds, most: int) -> None:
    """JSON lists a distribution wherever it stands, so it can be far larger than the odds are."""
    rows = (row for table in _listed(odds) for row in table.values())
    if sum(one._size for row in rows for one in row.values()) > most:
        raise too_large(most)


def _json(table: Table) -> "dict[str, dict[str, list[OutcomeJson]]]":
    return {who: {key: odds.to_json() for key, odds in row.items()} for who, row in table.items()}


def tabulated(
    answers: Answers,
    asked: dict[str, Question],
    units: UnitTable,
    tick: Callable[[], None],
    *,
    over_time: bool,
) -> Odds:
    series: dict[int, Table] = {}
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
        for formula, question in asked.items():
            games = answers.games.get((arrival, question.expr), [])
            series[max(observations)][arrival.name][formula]._games = games
    last = series[max(series)] if series else {}
    shared = tuple(formula for formula, question in asked.items() if question.is_shared)
    series = dict(sorted(series.items())) if over_time else {}
    return Odds(last, answers.trials, series, shared=shared)
