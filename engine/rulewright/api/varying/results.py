"""One figure for each point, a chance or a mean, and whether two such figures really differ."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any, cast

from rulewright.api.answers import Odds, Table
from rulewright.api.distributions import Distribution, Z
from rulewright.api.values import to_json
from rulewright.api.varying.asking import Asker
from rulewright.api.varying.axes import Change
from rulewright.base.errors import GivenError, RulewrightError
from rulewright.base.names import listing
from rulewright.model.types import FLAG, Number, Type, described
from rulewright.odds.answer_size import MOST_CHANCES, too_large
from rulewright.odds.compiled_slice import Progress
from rulewright.values.numbers import Exact
from rulewright.values.quantity import Quantity, standard
from rulewright.values.unit_table import UnitSystem, UnitTable

if TYPE_CHECKING:
    from rulewright.base.json_types import AskedJson, MeasuredJson

_Z = Fraction(Z)
_FULL_SAMPLES, _FEWEST_TRIALS = 20, 100
_ROOT_PARTS = 10**12


@dataclass(frozen=True, kw_only=True)
class Result:
    result: Fraction | None
    """The chance of a yes-or-no formula, or the mean of a number. None with an `error`."""
    trials: int | None = None
    interval: tuple[Fraction, Fraction] | None = None
    """The 95% interval of a sampled result."""
    series: dict[int, Fraction] = field(default_factory=dict)
    """With `every`, by game time in seconds."""
    error: RulewrightError | None = None
    _games: Sequence[Any] = field(default=(), repr=False, compare=False)

    def to_json(self) -> "MeasuredJson":
        data: dict[str, Any] = {"result": _number(self.result), "trials": self.trials}
        if self.interval:
            data["interval"] = [*map(_number, self.interval)]
        if self.series:
            data["series"] = [{"at": at, "result": _number(n)} for at, n in self.series.items()]
        if self.error:
            data["error"] = self.error.diagnostics[0].to_json()
        return cast("MeasuredJson", data)

    def _fields(self) -> dict[str, Any]:
        """For an answer, which need keep its games no longer."""
        return {**vars(self), "_games": ()}

    def _beside(self, other: "Result") -> dict[str, Any]:
        """The fields of a `Compared`."""
        return {**self._fields(), "within_noise": within_noise(self, other)}


@dataclass(frozen=True, kw_only=True)
class Compared(Result):
    within_noise: bool
    """Whether sampling cannot tell it from the result that it is compared with."""


def _number(number: Fraction | None) -> Any:
    return to_json(number)


@dataclass(frozen=True, kw_only=True)
class Answer:
    """What was asked."""

    formula: str
    who: str | None
    """None where the answer is the same for everybody who was asked about."""
    is_chance: bool
    unit: str
    """That of a mean. A plain number has none."""
    _units: UnitTable = field(repr=False, compare=False)

    def _about(self, results: Sequence[Result]) -> "AskedJson":
        is_sampled = any(result.trials for result in results)
        return {
            "formula": self.formula,
            "who": self.who,
            "measure": "chance" if self.is_chance else "mean",
            "unit": self.unit or None,
            "method": "sampled" if is_sampled else "exact",
        }


def shown_amount(answer: Answer, result: Fraction, system: UnitSystem | None) -> Quantity:
    amount = Quantity(result, answer.unit, answer._units)
    return amount._in(system) if answer.unit else amount


def within_noise(first: Result, second: Result) -> bool:
    """Whether chance alone would give such a difference more than one time in twenty."""
    if first is second or first.result is None or second.result is None:
        return False
    if first.trials and first.trials == second.trials:
        # McNemar's test, which carries over to amounts. Only the games that differ say anything.
        gaps = [a - b for a, b in zip(first._games, second._games, strict=True) if a != b]
        excess = abs(sum(gaps)) - min(map(abs, gaps), default=0)
        return bool(
            excess <= 0
            or Fraction(standard(excess)) ** 2 <= _Z**2 * standard(sum(g * g for g in gaps))
        )
    low, high = first.interval or (first.result, first.result)
    other_low, other_high = second.interval or (second.result, second.result)
    return bool(first.trials or second.trials) and low <= other_high and other_low <= high


class Measurer:
    """Sampled points all meet the same dice."""

    def __init__(self, asker: Asker) -> None:
        self.asker = asker
        (self.formula,), (self._question,) = asker.query.formulas, asker.questions
        self.kind = self._question.expr.type
        if not (self.kind == FLAG or isinstance(self.kind, Number)):
            raise _no_figure(self.formula, self.kind)
        if not asker.party:
            raise GivenError("unknown-character", "Nobody is in the party at the end.")
        self._trials = asker.query.trials
        self._has_measured = False
        self._listed = 0

    @property
    def about(self) -> dict[str, Any]:
        """The fields of an `Answer`."""
        who, kind = self.asker.who or [], self.kind
        return {
            "formula": self.formula,
            "who": who[0] if len(who) == 1 else None,
            "is_chance": kind == FLAG,
            "unit": kind.unit.name if isinstance(kind, Number) else "",
            "_units": self.asker.base.compiled.model.units,
        }

    def measure(self, changes: Sequence[Change], share: Progress, count: int) -> Result:
        """`count` is how many points there are in all.

        If the first must be sampled, so are the rest, and with fewer games where they are many.
        """
        odds = self._odds(changes, share)
        if odds.trials and not (self._trials or self._has_measured):
            affordable = max(_FEWEST_TRIALS, odds.trials * _FULL_SAMPLES // count)
            self._trials = min(odds.trials, affordable)
            if self._trials < odds.trials:
                odds = self._odds(changes, lambda _: share(1))
        if odds.error:
            return Result(result=None, error=odds.error)
        found = next(iter(odds.party.values()))[self.formula]
        if not self._fits(found._kind):
            message = f"This makes `{self.formula}` {described(found._kind)}."
            return Result(result=None, error=GivenError("wrong-type", message))
        self._has_measured = True
        self._require_one_answer(odds.party)
        self._listed += len(odds.series)
        if self._listed > MOST_CHANCES:
            raise too_large(MOST_CHANCES)
        name = next(iter(odds.party))
        rows = {at: self._row(party, name) for at, party in odds.series.items()}
        series = {at: self._figure(row[self.formula]) for at, row in rows.items() if row}
        result = Result(result=self._figure(found), trials=odds.trials, series=series)
        if not odds.trials:
            return result
        games = [self._converted(value, found._kind) for value in found._games]
        return replace(result, interval=self._interval(found, games), _games=games)

    def _odds(self, changes: Sequence[Change], share: Progress) -> Odds:
        self.asker.room = MOST_CHANCES  # only one figure of each answer is kept
        return self.asker.attempt(changes, share, self._trials, paired=True)

    def _fits(self, kind: Type) -> bool:
        if isinstance(kind, Number) and isinstance(self.kind, Number):
            return kind.unit.matches(self.kind.unit)
        return kind == self.kind

    def _row(self, party: Table, name: str) -> dict[str, Distribution]:
        """Anybody who is there has the whole game's answer."""
        return party.get(name, {}) if self._question.is_own else next(iter(party.values()))

    def _require_one_answer(self, party: Table) -> None:
        figures = {self._figure(row[self.formula]) for row in party.values()}
        if len(figures) > 1 and self._question.is_own:
            message = f"The answer differs between {listing(party)}."
            example = (
                "any(one.{} for one in party)"
                if self.kind == FLAG
                else "sum(one.{} for one in party)"
            )
            name = self.formula if self.formula.isidentifier() else "…"
            hint = f"Name one with `--who`, or ask about the party, as in `{example.format(name)}`."
            raise GivenError("several-answers", message, None, hint)

    def _converted(self, value: Any, kind: Type) -> Exact:
        """A house rule may give the formula another unit."""
        if isinstance(kind, Number) and isinstance(self.kind, Number):
            return kind.unit.convert(value, self.kind.unit)
        return int(value)

    def _figure(self, found: Distribution) -> Fraction:
        if self.kind == FLAG:
            return Fraction(found.get(True, 0))
        return Fraction(standard(self._converted(found._shown_mean, found._kind)))

    def _interval(self, found: Distribution, games: list[Exact]) -> tuple[Fraction, Fraction]:
        if self.kind == FLAG:
            low, high = found.interval(True)
            return Fraction(low), Fraction(high)
        mean, count = self._figure(found), len(games)
        squares = Fraction(sum(value * value * _ROOT_PARTS**2 // 1 for value in games))
        spread = max(Fraction(0), squares - count * (mean * _ROOT_PARTS) ** 2) / max(1, count - 1)
        half = _Z * Fraction(math.isqrt(int(spread / count)), _ROOT_PARTS)
        return mean - half, mean + half


def _no_figure(formula: str, kind: Type) -> GivenError:
    message = f"`{formula}` is {described(kind)}, so it has neither one chance nor a mean."
    hint = "Compare it with `is`, or count it. For a check, ask about what follows from it."
    return GivenError("wrong-type", message, None, hint)
