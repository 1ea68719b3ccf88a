"""Numbers with units, in the reader's system of units. No rounding goes unsaid."""

from rulewright.handbook.words import Fragment, Words
from rulewright.model.types import Number, Type
from rulewright.values.numbers import Exact, show_number
from rulewright.values.quantity import show_quantity
from rulewright.values.unit_table import TIME, UnitSystem, in_system
from rulewright.values.units import Unit


def figure(text: str) -> Fragment:
    return Fragment(text.replace("-", "−").replace("Δ", ""), "figure")


def is_figure(some: Words) -> bool:
    return [fragment.style for fragment in some] == ["figure"]


def unit_name(unit: Unit) -> str:
    """A rulebook writes a difference of temperature as it does a reading."""
    return unit.name.replace("Δ", "")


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


def signed(number: Fragment) -> Fragment:
    return number if number.text.startswith(("−", "+")) else number._replace(text=f"+{number.text}")


def unit_of(kind: Type | None) -> Unit | None:
    return kind.unit if isinstance(kind, Number) and kind.unit.parts else None
