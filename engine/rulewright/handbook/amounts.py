"""Numbers with units, in the reader's system of units. No rounding goes unsaid."""

from rulewright.handbook.words import Fragment, Words
from rulewright.model import prose
from rulewright.model.types import Number, Type
from rulewright.values.numbers import Exact, show_number
from rulewright.values.quantity import show_quantity
from rulewright.values.unit_table import TEMPERATURE, TIME, UnitSystem, in_system
from rulewright.values.units import Unit

_TIMES = {"s": "second", "min": "minute", "h": "hour", "day": "day"}


def figure(text: str) -> Fragment:
    return Fragment(text.replace("-", "−").replace("Δ", ""), "figure")


def is_figure(some: Words) -> bool:
    return [fragment.style for fragment in some] == ["figure"]


def unit_name(unit: Unit) -> str:
    """A rulebook writes a difference of temperature as it does a reading."""
    return unit.name.replace("Δ", "")


def is_difference(kind: Type | None) -> bool:
    """Whether it is a difference of temperatures, which its unit alone would not tell."""
    return (
        isinstance(kind, Number) and kind.unit.dimension == TEMPERATURE and not kind.unit.is_reading
    )


def _exactly(number: Exact, unit: Unit) -> str:
    text = show_quantity(number, unit)
    if not text.startswith("about"):
        return text
    # It was most likely written in the other system, and converted as the rules were checked.
    for other in (in_system(unit, "metric"), in_system(unit, "us")):
        if not (text := show_quantity(unit.convert(number, other), other)).startswith("about"):
            return text
    return f"{number} {unit.name}".strip()


def amount(
    number: Exact, unit: Unit, system: UnitSystem | None, home: Unit | None = None
) -> Fragment:
    """In `home`, the unit of its place, if it has one. A time reads best as it was written."""
    wanted = in_system(home if home and home.dimension != TIME else unit, system)
    converted = unit.convert(number, wanted) if unit.matches(wanted) else None
    if converted is None or wanted.name == unit.name:
        return figure(_exactly(number, unit))
    text = f"{show_number(converted, fractions=False)} {wanted.name}"
    return figure(f"{text} ({_exactly(number, unit)})" if text.startswith("about") else text)


def spelt_out(time: Words, *, drops_one: bool = False) -> Words:
    """`20 min` as `20 minutes`. With `drops_one`, `1 h` is `hour`, as it is after `every`."""
    number, _, unit = time[0].text.partition(" ")
    if not (is_figure(time) and unit.isalpha()):
        return time
    if unit in _TIMES:
        unit = _TIMES[unit] + "s" * (number != "1")
    return [time[0]._replace(text=unit if drops_one and number == "1" else f"{number} {unit}")]


def signed(number: Fragment) -> Fragment:
    return number._replace(text=prose.amount_in_prose(number.text, with_sign=True))


def unit_of(kind: Type | None) -> Unit | None:
    return kind.unit if isinstance(kind, Number) and kind.unit.parts else None
