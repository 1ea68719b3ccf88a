"""Numbers with units, in the reader's system of units. No rounding goes unsaid."""

from typing import Any

from rulewright.handbook.page import Bit
from rulewright.values.numbers import Exact, from_digits, show_number
from rulewright.values.quantity import show_quantity
from rulewright.values.unit_table import TIME, UnitSystem, UnitTable, in_system
from rulewright.values.units import PLAIN, Unit


def figure(text: str) -> Bit:
    return Bit(text.replace("-", "−").replace("Δ", ""), "figure")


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


def amount(number: Exact, unit: Unit, system: UnitSystem | None, home: Unit | None = None) -> Bit:
    """In `home`, the unit of its place, if it has one. A time reads best as it was written."""
    wanted = in_system(home if home and home.dimension != TIME else unit, system)
    converted = unit.convert(number, wanted) if unit.matches(wanted) else None
    if converted is None or wanted.name == unit.name:
        return figure(_exactly(number, unit))
    text = f"{show_number(converted, fractions=False)} {wanted.name}"
    return figure(f"{text} ({_exactly(number, unit)})" if text.startswith("about") else text)


def fixed_figure(value: bool | tuple[Exact, Unit], system: UnitSystem | None) -> Bit:
    return amount(*value, system) if isinstance(value, tuple) else figure("yes" if value else "no")


def from_json(value: Any, units: UnitTable) -> tuple[Exact, Unit]:
    if isinstance(value, dict):
        return from_digits(value["exact"]), unit_called(value["unit"], units)
    return from_digits(str(value)), PLAIN


def unit_called(name: str, units: UnitTable) -> Unit:
    return units.parse(name) or own_unit(name)


def own_unit(name: str) -> Unit:
    """A ruleset's own unit is never converted here, so it is a kind of thing by itself."""
    return Unit.simple(name, 1, ((name, 1),))
