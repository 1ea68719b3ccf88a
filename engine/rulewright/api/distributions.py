"""How likely each value of a formula is."""

import fractions
import heapq
import math
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import accumulate
from typing import TYPE_CHECKING, Any, TypeAlias, assert_never

from rulewright.api.values import to_json
from rulewright.model.display import to_python
from rulewright.model.types import TEXT, Choice, ListOf, Number, RowOf, Simple, Type, innermost
from rulewright.odds.answer_size import size_of
from rulewright.values.quantity import Quantity, standard
from rulewright.values.unit_table import UnitTable

if TYPE_CHECKING:
    from rulewright.base.json_types import OutcomeJson

Amount: TypeAlias = int | fractions.Fraction | Quantity

Z = 1.959963984540054
"""How many standard errors a 95% interval reaches to each side."""
_TOO_LONG = 10**1000
_VALUES_BETWEEN_TICKS = 256
MOST_LIKELY = 60
# Every ordinary number is a whole multiple of one part in this many.
_PARTS = math.lcm(*range(1, 101)) * 10**20


class Distribution(dict[Any, fractions.Fraction]):
    """A dict from each value that can come up to its probability, in the values' order.

    A list is a tuple here, and an inline row is its name.
    """

    def __init__(
        self,
        weights: dict[Any, int],
        kind: Type,
        units: UnitTable,
        trials: int | None,
        tick: Callable[[], None] = lambda: None,
    ) -> None:
        """`tick` is called now and then, and may raise to stop the work."""
        super().__init__()
        self.trials = trials
        """How many games were sampled. None where the odds are exact."""
        self._kind = kind
        self._size = size_of(weights)
        self._games: list[Any] = []
        """Each game's bare value, where the dice were paired."""
        self._quantiles: dict[float | fractions.Fraction, Amount] = {}
        total, is_number = sum(weights.values()), isinstance(kind, Number)
        values = sorted(weights, key=None if is_number else _ranks(weights, kind, tick))
        by_key: dict[Any, int] = {}
        self._to_show: dict[Any, Any] = {}
        """For each text, the one that knows the amounts within it."""
        parts, is_text = 0, innermost(kind) == TEXT
        for value in _ticking(values, tick):
            key, weight = _as_key(value, kind, units), weights[value]
            by_key[key] = by_key.get(key, 0) + weight
            if is_text:
                self._to_show[key] = to_python(value, kind, units, to_show=True)
            parts += value * _PARTS // 1 * weight if is_number else 0
        chance = cache(lambda weight: fractions.Fraction(weight, total))
        self.update((key, chance(weight)) for key, weight in _ticking(by_key.items(), tick))
        # What a page draws is worked out here, where it can be stopped.
        self._likeliest = heapq.nlargest(MOST_LIKELY, _ticking(by_key, tick), by_key.__getitem__)
        self._shown_mean = fractions.Fraction(parts, total * _PARTS)
        """Right to 60 places. The exact mean of `1 / d1000000` has 400,000 digits."""

    @property
    def mean(self) -> Amount | None:
        """None unless the values are numbers or quantities."""
        if not isinstance(self._kind, Number):
            return None
        return self._amount(sum(getattr(key, "value", key) * p for key, p in self.items()))

    def _amount(self, number: Any) -> Amount:
        first, number = next(iter(self)), standard(number)
        return Quantity(number, first.unit, first._table) if isinstance(first, Quantity) else number

    @property
    def median(self) -> Amount | None:
        return self.quantile(fractions.Fraction(1, 2))

    def quantile(self, share: float | fractions.Fraction) -> Amount | None:
        """The lowest value that at least this share of games reach or stay under."""
        if not isinstance(self._kind, Number):
            return None
        if share not in self._quantiles:
            sums = zip(self, accumulate(self.values()), strict=True)
            reached = (value for value, so_far in sums if so_far >= share)
            self._quantiles[share] = next(reached, next(reversed(self)))
        return self._quantiles[share]

    def interval(self, value: Any) -> tuple[float, float]:
        """Wilson's 95% interval for a sampled probability. An exact one is its own interval."""
        return interval(float(self.get(value, 0)), self.trials)

    def to_json(self) -> "list[OutcomeJson]":
        outcomes: list[OutcomeJson] = []
        for value in sorted(self, key=_by_value):
            p = self[value]
            exact = str(p) if self.trials is None and p.denominator < _TOO_LONG else None
            outcomes.append({"value": to_json(value), "p": float(p), "exact": exact})
            if self.trials:
                outcomes[-1]["interval"] = list(self.interval(value))
        return outcomes


def interval(p: float, trials: int | None) -> tuple[float, float]:
    if trials is None:
        return p, p
    weight = Z**2 / trials
    centre = (p + weight / 2) / (1 + weight)
    half = Z * math.sqrt(p * (1 - p) / trials + weight / (4 * trials)) / (1 + weight)
    return max(0.0, min(p, centre - half)), min(1.0, max(p, centre + half))


def _ticking(items: Iterable[Any], tick: Callable[[], None]) -> Iterator[Any]:
    for number, item in enumerate(items, 1):
        if number % _VALUES_BETWEEN_TICKS == 0:
            tick()
        yield item


def _ranks(values: Iterable[Any], kind: Type, tick: Callable[[], None]) -> Callable[[Any], Any]:
    return {value: _rank(value, kind) for value in _ticking(values, tick)}.__getitem__


def _rank(value: Any, kind: Type | None) -> Any:
    """Choices and rows go in the order that they are defined in."""
    match kind:
        case Choice():
            return list(kind.words).index(value)
        case RowOf():
            return value.number, value.name
        case ListOf():
            return len(value), [_rank(item, kind.item) for item in value]
        case Number() | Simple() | None:
            return value
    assert_never(kind)


def _by_value(key: Any) -> Any:
    return (
        [*map(_by_value, key)]
        if isinstance(key, tuple)
        else getattr(key, "value", "" if key is None else key)
    )


def _as_key(value: Any, kind: Type | None, units: UnitTable) -> Any:
    if isinstance(kind, ListOf):
        return tuple(_as_key(item, kind.item, units) for item in value)
    return value.name if isinstance(kind, RowOf) else to_python(value, kind, units)
