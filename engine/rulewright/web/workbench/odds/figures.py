"""The figures that a question depends on: their names in words, and a range to try for each."""

import re
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import count
from typing import Any, NamedTuple

from rulewright import Quantity, to_text
from rulewright.api.odds import asker_for
from rulewright.api.summaries import number_in, unit_of
from rulewright.api.text import Units, decimal, show_clock
from rulewright.api.varying.asking import Asker, Query
from rulewright.api.varying.axes import Edit
from rulewright.api.varying.sensitivity import Change, Step, small_steps
from rulewright.web.workbench.odds.solver import Progress, Question, Side

_STEPS_EACH_WAY = 4
_BARE_NUMBER = re.compile(r"[-−+]?[\d./]*\d")
_PLAIN_WORDS = {"min": "lowest", "max": "highest", "start": "at the start"}

SCOPES: dict[str, Callable[[Step], bool]] = {
    "Everything": lambda step: True,
    "The rules’ main figures": lambda step: _is_rule(step) and "." not in step.path,
    "The party and its surroundings": lambda step: not _is_rule(step),
    "Tables, levels and effects": lambda step: _is_rule(step) and "." in step.path,
}


class Subject(NamedTuple):
    """A question with one figure for its answer, which can be tuned."""

    side: Side
    question: Question
    words: str
    """Such as `the chance that anybody is dead`."""
    is_chance: bool
    unit: str
    """That in which an average is shown."""
    is_estimated: bool

    def asker(self, trials: int | None, progress: Progress) -> Asker:
        asked = self.question
        query = Query([asked.formula], asked.given, asked.who, trials=trials, progress=progress)
        return asker_for(self.side.outlook, query)


def _is_rule(step: Step) -> bool:
    return isinstance(step.alteration, Edit)


def steps_in(asker: Asker, scope: str) -> list[Step]:
    """Those that are likeliest to matter come first, for a GM who will not wait for them all."""

    def order(step: Step) -> tuple[bool, bool, bool]:
        return isinstance(step.before, list), "." in step.path, not _is_rule(step)

    return sorted(filter(SCOPES[scope], small_steps(asker)), key=order)


def place_words(path: str) -> str:
    """`races.rows.elf.coldest` is `Races, elf, coldest`."""
    first, *rest = re.sub(r"\.levels\.", ".level ", path, count=1).replace("_", " ").split(".")
    rest = rest[1:] if rest[:1] == ["rows"] else [_PLAIN_WORDS.get(part, part) for part in rest]
    return ", ".join([first[:1].upper() + first[1:], *rest])


def value_words(value: Any, units: Units, *, is_time_of_day: bool) -> str:
    if is_time_of_day and isinstance(value, Quantity) and 0 <= value.to("h").value < 24:
        return show_clock(round(value.to("s").value))
    return to_text(value, units)


def change_words(change: Change, units: Units, *, is_time_of_day: bool) -> str:
    place = place_words(change.path) + (f" ({change.who})" if change.who else "")
    if isinstance(change.before, list) and isinstance(change.after, list):
        return f"{place}: add {to_text(change.after[len(change.before) :], units)}"
    before, after = (
        value_words(value, units, is_time_of_day=is_time_of_day)
        for value in (change.before, change.after)
    )
    return f"{place}: {after} in place of {before}"


def is_amount(value: Any) -> bool:
    return isinstance(value, Quantity | int | Fraction) and not isinstance(value, bool)


def with_unit(typed: str, unit: str) -> str:
    """A bare number is in the unit that the page shows."""
    typed = typed.strip()
    return f"{typed} {unit}".strip() if _BARE_NUMBER.fullmatch(typed) else typed


def usual_range(step: Step, units: Units) -> tuple[str, str, str]:
    """The ends and the step: round figures to each side of what it is now."""
    unit = unit_of(step.before, units)
    now = number_in(step.before, unit)
    if step.is_time_of_day:
        hour = min(max(round(number_in(step.before, "h")), 2), 21)
        return f"{hour - 2}:00", f"{hour + 2}:00", "30 min"
    is_reading = unit.startswith("°")
    least = 2 if is_reading else max(abs(number_in(step.after, unit) - now), abs(now) / 10)
    size = next(size for size in _round_sizes() if size >= least)
    middle = now if (now * 100).denominator == 1 else round(now / size) * size
    low = middle - _STEPS_EACH_WAY * size
    if now > 0 and not is_reading:
        low = max(low, middle % size)
    high = middle + _STEPS_EACH_WAY * size
    return tuple(f"{decimal(n, 6)} {unit}".strip() for n in (low, high, size))  # type: ignore[return-value]


def _round_sizes() -> Iterator[Fraction]:
    return (size * Fraction(10) ** power for power in count(-6) for size in (1, 2, 5))
