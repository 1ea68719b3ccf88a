"""Arranges the odds of one or two sets of rules into what is shown together."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from rulewright import Distribution, Odds, to_text
from rulewright.api.text import Units

Sides = dict[str, Odds]
"""By `base` and `house`, or by the empty name where nothing is compared."""


class Panel(NamedTuple):
    """One formula for one character, at the end or along an axis."""

    formula: str
    who: str
    case: str
    """The value of a varied input, where the axis is time."""
    axis: str | None
    points: list[Any]
    sides: dict[str, list[Distribution]]

    @property
    def distributions(self) -> list[Distribution]:
        return [one for side in self.sides.values() for one in side]


TIME = "time"


def panels(sides: Sides, units: Units) -> Iterator[Panel]:
    first = next(iter(sides.values()))
    for formula in next(iter(first.party.values()), {}):
        for who in first.party:
            if first.series and first.points:
                for number, (value, _) in enumerate(first.points):
                    some = {side: odds.points[number][1] for side, odds in sides.items()}
                    yield _over_time(some, formula, who, f"{first.varied} {to_text(value, units)}")
            elif first.series:
                yield _over_time(sides, formula, who, "")
            else:
                lines = {
                    side: [one.party[who][formula] for _, one in odds.points or [(None, odds)]]
                    for side, odds in sides.items()
                }
                yield Panel(formula, who, "", first.varied, [one for one, _ in first.points], lines)


def _over_time(sides: Sides, formula: str, who: str, case: str) -> Panel:
    times = [at for at, party in next(iter(sides.values())).series.items() if who in party]
    lines = {side: [one.series[at][who][formula] for at in times] for side, one in sides.items()}
    return Panel(formula, who, case, TIME, times, lines)
