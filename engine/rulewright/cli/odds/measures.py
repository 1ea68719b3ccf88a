"""Boils distributions down to the few numbers that a table or a chart has room for."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from rulewright import Distribution, Quantity, to_text
from rulewright.api.text import Units
from rulewright.values.numbers import decimal

_MOST_ROWS = 24
_MOST_MEASURES = 4
_NEGLIGIBLE = Fraction(1, 2000)


class Group(NamedTuple):
    label: str
    values: list[Any]

    def share(self, distribution: Distribution) -> Fraction:
        return Fraction(sum(distribution.get(one, 0) for one in self.values))


class Measure(NamedTuple):
    label: str
    numbers: list[Fraction]
    """One for each distribution."""
    unit: str | None
    """None for a probability."""

    def words(self, number: Fraction, *, signed: bool = False) -> str:
        sign = ("+" if number > 0 else "-" if number < 0 else "") if signed else ""
        size = abs(number) if signed else number
        if self.unit is None:
            return sign + percent(size)
        return f"{sign}{decimal(size, 2)} {self.unit}".strip()


def percent(p: Fraction | float) -> str:
    """What is merely unlikely is never shown as impossible, nor the likely as certain."""
    if p in (0, 1):
        return f"{p * 100:.0f}%" if isinstance(p, float) else f"{p * 100}%"
    shown = f"{float(p) * 100:.2f}%"
    return {"0.00%": "<0.01%", "100.00%": ">99.99%"}.get(shown, shown)


def amount(value: Any, units: Units) -> tuple[Fraction, str]:
    if isinstance(value, Quantity):
        value = value._in(units)
        return Fraction(value.value), value.unit
    return Fraction(value), ""


def is_numeric(distributions: Sequence[Distribution]) -> bool:
    return distributions[0].median is not None


def groups(distributions: Sequence[Distribution], units: Units) -> list[Group]:
    """The values that come up in any of them, gathered into ranges where they are many."""
    values = list(dict.fromkeys(value for one in distributions for value in one))
    likeliest = {value: max(one.get(value, 0) for one in distributions) for value in values}
    if is_numeric(distributions) or isinstance(values[0], bool):
        values.sort(key=lambda value: getattr(value, "value", value))
    if len(values) <= _MOST_ROWS:
        return [Group(to_text(value, units), [value]) for value in values]
    if not is_numeric(distributions):
        values.sort(key=likeliest.__getitem__, reverse=True)
        rest = values[_MOST_ROWS - 1 :]
        shown = [Group(to_text(value, units), [value]) for value in values[: _MOST_ROWS - 1]]
        return [*shown, Group(f"{len(rest):,} others", rest)]
    low = min(values.index(one.quantile(_NEGLIGIBLE)) for one in distributions)
    high = max(values.index(one.quantile(1 - _NEGLIGIBLE)) for one in distributions)
    size = math.ceil((high + 1 - low) / _MOST_ROWS)
    runs = [values[at : min(at + size, high + 1)] for at in range(low, high + 1, size)]
    labels = [" to ".join(dict.fromkeys(to_text(run[n], units) for n in (0, -1))) for run in runs]
    return [
        *([Group(f"under {to_text(values[low], units)}", values[:low])] if low else []),
        *map(Group, labels, runs),
        *(
            [Group(f"over {to_text(values[high], units)}", rest)]
            if (rest := values[high + 1 :])
            else []
        ),
    ]


def measures(distributions: Sequence[Distribution], units: Units) -> list[Measure]:
    """The chance of a flag, the mean and median of a number, or the likeliest of other values."""
    if is_numeric(distributions):
        unit = amount(distributions[0].median, units)[1]
        return [
            Measure(name, [amount(getattr(one, name), units)[0] for one in distributions], unit)
            for name in ("mean", "median")
        ]
    if isinstance(next(iter(distributions[0])), bool):
        return [Measure("yes", [Fraction(one.get(True, 0)) for one in distributions], None)]
    found = [
        Measure(group.label, [group.share(one) for one in distributions], None)
        for group in groups(distributions, units)
    ]
    kept = sorted(found, key=lambda one: max(one.numbers), reverse=True)[:_MOST_MEASURES]
    return [one for one in found if one in kept]
