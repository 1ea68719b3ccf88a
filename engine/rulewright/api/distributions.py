"""How likely each value of a formula is."""

import fractions
import math
from typing import Any, assert_never

from rulewright.api.values import to_json
from rulewright.model.display import to_python
from rulewright.model.types import Choice, ListOf, Number, RowOf, Simple, Type
from rulewright.values.quantity import Quantity, standard
from rulewright.values.unit_table import UnitTable

_Z = 1.959963984540054
_TOO_LONG = 10**1000


class Distribution(dict[Any, fractions.Fraction]):
    """A dict from each value that can come up to its probability, in the values' order.

    A list is a tuple here, and an inline row is its name.
    """

    def __init__(
        self, weights: dict[Any, int], kind: Type, units: UnitTable, trials: int | None
    ) -> None:
        super().__init__()
        self.trials = trials
        """How many games were sampled. None where the odds are exact."""
        self._kind = kind
        total = sum(weights.values())
        for value in sorted(weights, key=lambda value: _rank(value, kind)):
            key = _as_key(value, kind, units)
            self[key] = self.get(key, 0) + fractions.Fraction(weights[value], total)

    @property
    def mean(self) -> Any:
        """None unless the values are numbers or quantities."""
        if not isinstance(self._kind, Number):
            return None
        first = next(iter(self))
        mean = standard(sum(getattr(key, "value", key) * p for key, p in self.items()))
        return Quantity(mean, first.unit, first._table) if isinstance(first, Quantity) else mean

    @property
    def median(self) -> Any:
        return self.quantile(fractions.Fraction(1, 2))

    def quantile(self, share: float | fractions.Fraction) -> Any:
        """The lowest value that at least this share of games reach or stay under."""
        if not isinstance(self._kind, Number):
            return None
        so_far = fractions.Fraction(0)
        for value, p in self.items():
            if (so_far := so_far + p) >= share:
                return value
        return [*self][-1]

    def interval(self, value: Any) -> tuple[float, float]:
        """Wilson's 95% interval for a sampled probability. An exact one is its own interval."""
        return interval(float(self.get(value, 0)), self.trials)

    def to_json(self) -> list[dict[str, Any]]:
        outcomes = []
        for value in sorted(self, key=_by_value):
            p = self[value]
            exact = str(p) if self.trials is None and p.denominator < _TOO_LONG else None
            margin = {"interval": list(self.interval(value))} if self.trials else {}
            outcomes.append({"value": to_json(value), "p": float(p), "exact": exact, **margin})
        return outcomes


def interval(p: float, trials: int | None) -> tuple[float, float]:
    if trials is None:
        return p, p
    weight = _Z**2 / trials
    centre = (p + weight / 2) / (1 + weight)
    half = _Z * math.sqrt(p * (1 - p) / trials + weight / (4 * trials)) / (1 + weight)
    return max(0.0, min(p, centre - half)), min(1.0, max(p, centre + half))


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
