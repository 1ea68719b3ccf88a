"""Boils odds down to one figure for each character, side and moment."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from rulewright import Distribution, Odds, Quantity, to_text
from rulewright.web.workbench.bench import Units
from rulewright.web.workbench.controls import unit_in
from rulewright.web.workbench.odds.asking import Answer

_MOST_VALUES = 60


@dataclass(frozen=True)
class Measure:
    """The average of a number, or the chance of one value."""

    value: Any
    is_mean: bool = False
    unit: str = ""

    def of(self, odds: Distribution) -> Fraction:
        if not self.is_mean:
            return Fraction(odds.get(self.value, 0))
        mean = odds.mean
        return Fraction(mean.to(self.unit).value if isinstance(mean, Quantity) else mean)

    def words(self, figure: Fraction, *, signed: bool = False) -> str:
        """What is merely unlikely is never shown as impossible, nor the likely as certain."""
        sign = "−" if figure < 0 else "+" if signed and figure else ""
        hundredths = round(abs(figure) * (100 if self.is_mean else 10_000))
        digits = f"{hundredths // 100:,}.{hundredths % 100:02}".rstrip("0").rstrip(".")
        if figure and not hundredths:
            digits = " <0.01" if sign else "<0.01"
        elif not self.is_mean and hundredths == 10_000 and abs(figure) < 1:
            digits = ">99.99"
        return f"{sign}{digits} {self.unit}".strip() if self.is_mean else f"{sign}{digits}%"


class Curve(NamedTuple):
    who: str
    is_base: bool
    points: dict[int, Fraction]
    """By game time in seconds."""

    @property
    def last(self) -> Fraction:
        return self.points[max(self.points)]


def _distributions(odds: Odds) -> list[tuple[int, str, Distribution]]:
    return [
        (at, who, one)
        for at, table in odds.series.items()
        for who, row in table.items()
        for one in row.values()
    ]


def measures(answer: Answer, units: Units) -> dict[str, Measure]:
    """What can be drawn, by name. The first is the usual choice."""
    sides = filter(None, (answer.house, answer.base))
    everything = [one for odds in sides for _, _, one in _distributions(odds)]
    likeliest: dict[Any, Fraction] = {}
    for one in everything:
        for value, chance in one.items():
            likeliest[value] = max(chance, likeliest.get(value, chance))
    if isinstance(next(iter(likeliest)), bool):
        return {f"the chance of {to_text(one)}": Measure(one) for one in (True, False)}
    values = sorted(likeliest, key=likeliest.__getitem__, reverse=True)[:_MOST_VALUES]
    found = {}
    if all(one.mean is not None for one in everything):
        mean = everything[0].mean
        unit = unit_in(mean.unit, units) if isinstance(mean, Quantity) else ""
        found["the average"] = Measure(None, is_mean=True, unit=unit)
        values.sort(key=lambda one: getattr(one, "value", one))
    return found | {f"the chance of {to_text(one, units)}": Measure(one) for one in values}


def curves(answer: Answer, measure: Measure) -> list[Curve]:
    """For each character, the one without the house rules comes first."""
    found: dict[tuple[str, bool], Curve] = {}
    for odds, is_base in ((answer.base, True), (answer.house, False)):
        for at, who, one in _distributions(odds) if odds else ():
            found.setdefault((who, is_base), Curve(who, is_base, {})).points[at] = measure.of(one)
    party = [*answer.house.party]
    return [found[key] for who in party for key in ((who, True), (who, False)) if key in found]
