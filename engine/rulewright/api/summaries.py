"""Reduces odds to the figures that a table or a chart has room for, and arranges them."""

import math
from collections import ChainMap
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from rulewright.api.answers import Odds, Table
from rulewright.api.comparison import Sides
from rulewright.api.distributions import MOST_LIKELY, Distribution
from rulewright.api.text import Units
from rulewright.api.values import in_runs, to_text
from rulewright.api.varying.tuning import magnitudes
from rulewright.model.definitions import SOLO
from rulewright.model.types import Number
from rulewright.values.quantity import Quantity

TIME = "time"

_MOST_GROUPS = 24
_MOST_HEADLINES = 4
_NEGLIGIBLE = Fraction(1, 2000)


class Measure(NamedTuple):
    """A figure to read off any distribution: the chance of some values, or a statistic."""

    label: str
    values: Sequence[Any] = ()
    """Empty for a statistic, whose label is `mean` or `median`."""
    unit: str = ""

    @property
    def is_chance(self) -> bool:
        return bool(self.values)

    def of(self, distribution: Distribution) -> Fraction:
        if self.is_chance:
            return Fraction(sum(distribution.get(value, 0) for value in self.values))
        if self.label == "median":
            return number_in(distribution.median, self.unit)
        return number_in(distribution._amount(distribution._shown_mean), self.unit)


def unit_of(value: Any, units: Units) -> str:
    """The unit that it is shown in. A plain number has none."""
    return value._in(units).unit if isinstance(value, Quantity) else ""


def number_in(value: Any, unit: str) -> Fraction:
    return Fraction(value.to(unit).value if isinstance(value, Quantity) else value)


def is_numeric(distributions: Sequence[Distribution]) -> bool:
    return all(isinstance(distribution._kind, Number) for distribution in distributions)


def _is_flag(distributions: Sequence[Distribution]) -> bool:
    return isinstance(next(iter(distributions[0])), bool)


def _ascending(values: list[Any]) -> list[Any]:
    return sorted(values, key=lambda value: getattr(value, "value", value))


def _chances(
    values: Sequence[Any], distributions: Sequence[Distribution], units: Units
) -> list[Measure]:
    texts = ChainMap(*(distribution._to_show for distribution in distributions))

    def label(value: Any) -> str:
        # A house rule may have changed the formula's type.
        kind = next((odds._kind for odds in distributions if value in odds), None)
        return to_text(in_runs(texts.get(value, value), kind), units)

    return [Measure(label(value), [value]) for value in values]


def _statistic(name: str, distributions: Sequence[Distribution], units: Units) -> Measure:
    return Measure(name, unit=unit_of(next(iter(distributions[0])), units))


def _by_likelihood(distributions: Sequence[Distribution]) -> list[Any]:
    """The values that are among the likeliest of any, the likeliest first."""
    peaks: dict[Any, float] = {}  # since long fractions are slow to compare
    for distribution in distributions:
        for value in distribution._likeliest:
            peaks[value] = max(float(distribution[value]), peaks.get(value, 0))
    return sorted(peaks, key=peaks.__getitem__, reverse=True)


def groups(distributions: Sequence[Distribution], units: Units) -> list[Measure]:
    """The chance of every value that comes up, gathered into ranges where they are many."""
    values = [*dict.fromkeys(value for distribution in distributions for value in distribution)]
    if is_numeric(distributions) or _is_flag(distributions):
        values = _ascending(values)
    if len(values) <= _MOST_GROUPS:
        return _chances(values, distributions, units)
    if not is_numeric(distributions):
        shown = _by_likelihood(distributions)[: _MOST_GROUPS - 1]
        rest = [*{*values} - {*shown}]
        return [*_chances(shown, distributions, units), Measure(f"{len(rest):,} others", rest)]
    low = min(values.index(odds.quantile(_NEGLIGIBLE)) for odds in distributions)
    high = max(values.index(odds.quantile(1 - _NEGLIGIBLE)) for odds in distributions)
    size = math.ceil((high + 1 - low) / _MOST_GROUPS)
    runs = [values[at : min(at + size, high + 1)] for at in range(low, high + 1, size)]
    labels = [" to ".join(dict.fromkeys(to_text(run[n], units) for n in (0, -1))) for run in runs]
    under = Measure(f"under {to_text(values[low], units)}", values[:low])
    over = Measure(f"over {to_text(values[high], units)}", values[high + 1 :])
    return [group for group in (under, *map(Measure, labels, runs), over) if group.values]


def headlines(distributions: Sequence[Distribution], units: Units) -> list[Measure]:
    """The mean and median of a number, the chance of a flag, or the likeliest of other values."""
    if is_numeric(distributions):
        return [_statistic(name, distributions, units) for name in ("mean", "median")]
    if _is_flag(distributions):
        return _chances([True], distributions, units)
    found = groups(distributions, units)
    ranked = sorted(found, key=lambda group: max(map(group.of, distributions)), reverse=True)
    return [group for group in found if group in ranked[:_MOST_HEADLINES]]


def choices(distributions: Sequence[Distribution], units: Units) -> list[Measure]:
    """What a reader may choose to see. The first is the default."""
    if _is_flag(distributions):
        return _chances([True, False], distributions, units)
    values = _by_likelihood(distributions)[:MOST_LIKELY]
    if is_numeric(distributions):
        return [
            _statistic("mean", distributions, units),
            *_chances(_ascending(values), distributions, units),
        ]
    return _chances(values, distributions, units)


class Panel(NamedTuple):
    """One formula for one character or for the whole game, at the end or along an axis."""

    formula: str
    who: str
    """Empty where the answer is the whole game's."""
    case: str
    """The varied values that are not along the axis."""
    axis: str | None
    """`TIME`, or the name of what is varied."""
    points: dict[int, Any]
    """The places on the axis that every side has, by their keys in `lines`."""
    lines: dict[str, dict[int, Distribution]]
    """By side, and then by game time in seconds or by the number of the varied value."""
    across: tuple[str, Any] | None = None
    """In a grid, the name of the second thing that is varied, and its value here."""

    @property
    def name(self) -> str:
        """Empty also for the one character of plain rules."""
        return "" if self.who == SOLO else self.who

    @property
    def distributions(self) -> list[Distribution]:
        return [distribution for line in self.lines.values() for distribution in line.values()]


def _by_place(odds: Odds) -> dict[tuple[int, ...], Odds]:
    """The odds at each point, by the numbers of its values."""
    cases = (_by_place(case) for _, case in odds.points)
    found = {(n, *place): end for n, ends in enumerate(cases) for place, end in ends.items()}
    return found or {(): odds}


def _axes(odds: Odds) -> list[tuple[str, list[Any]]]:
    if not odds.varied:
        return []
    return [(odds.varied, [value for value, _ in odds.points]), *_axes(odds.points[0][1])]


def point_label(names: Iterable[str], values: Iterable[Any], units: Units) -> str:
    pairs = zip(names, values, strict=True)
    return ", ".join(f"{name} {to_text(value, units)}" for name, value in pairs)


def _label(axes: list[tuple[str, list[Any]]], place: tuple[int, ...], units: Units) -> str:
    values = (values[number] for (_, values), number in zip(axes, place, strict=True))
    return point_label((name for name, _ in axes), values, units)


def every_point(sides: Sides, units: Units) -> Iterator[tuple[str, Odds]]:
    """The odds of each side at each point, with words for where that is."""
    for side, odds in sides.items():
        axes = _axes(odds)
        for place, case in _by_place(odds).items():
            yield ", ".join(filter(None, (side, _label(axes, place, units)))), case


def panels(sides: Sides, units: Units) -> Iterator[Panel]:
    """A point that breaks the rules of either side is left out."""
    first = next(iter(sides.values()))
    axes, ends = _axes(first), {side: _by_place(odds) for side, odds in sides.items()}
    everywhere = ((at, {side: ends[side][at] for side in sides}) for at in _by_place(first))
    cases = {at: case for at, case in everywhere if not any(o.error for o in case.values())}
    columns: dict[tuple[int, ...], dict[int, Sides]] = {}
    for place in sorted(cases, key=lambda place: place[1:]):
        columns.setdefault(place[1:], {})[place[0] if place else 0] = cases[place]
    for formula in next(iter(first.party.values()), {}):
        is_shared = all(formula in o.shared for case in cases.values() for o in case.values())
        for who in [""] if is_shared else first.party:
            if first.series:
                for place, case in cases.items():
                    yield _over_time(case, formula, who, _label(axes, place, units))
                continue
            for across, column in columns.items():
                lines = {
                    side: {n: _row(case[side].party, who)[formula] for n, case in column.items()}
                    for side in sides
                }
                points = {n: axes[0][1][n] for n in column} if axes else {}
                second = (axes[1][0], axes[1][1][across[0]]) if across else None
                label = _label(axes[1:], across, units)
                yield Panel(formula, who, label, first.varied, points, lines, second)


def _row(party: Table, who: str) -> dict[str, Distribution]:
    """Anybody who is there has the whole game's answer."""
    return party.get(who, {}) if who else next(iter(party.values()), {})


def _over_time(sides: Sides, formula: str, who: str, case: str) -> Panel:
    lines = {
        side: {at: row[formula] for at, party in odds.series.items() if (row := _row(party, who))}
        for side, odds in sides.items()
    }
    first, *others = lines.values()
    times = {at: at for at in first if all(at in line for line in others)}
    return Panel(formula, who, case, TIME, times, lines)


def points_of(columns: Sequence[Panel]) -> dict[int, Any]:
    """Every place on the axis that any of these has, in order."""
    points = {number: value for panel in columns for number, value in panel.points.items()}
    return {number: points[number] for number in sorted(points)}


def positions(values: list[Any], units: Units) -> tuple[list[float] | None, str]:
    """Where amounts lie along a chart's axis, and in what unit. None for any other values."""
    unit = unit_of(values[0], units)
    numbers = magnitudes(values, unit)
    return ([*map(float, numbers)], unit) if numbers else (None, "")
