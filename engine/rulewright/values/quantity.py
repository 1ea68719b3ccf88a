"""A number with its unit, as an app receives it and as a person reads it."""

import math
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import TypeAlias

from rulewright.base.errors import GivenError
from rulewright.base.names import tidy
from rulewright.values.numbers import Exact, exact, show_number
from rulewright.values.unit_table import SECOND, UnitSystem, UnitTable, in_system
from rulewright.values.units import Unit


@dataclass(frozen=True)
class Quantity:
    """An exact amount, such as `Quantity(-5, "°C")`. It is accepted back as a given value."""

    value: int | Fraction
    unit: str
    _table: UnitTable | None = field(default=None, compare=False, repr=False)
    _is_clock: bool = field(default=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        value: object = self.value
        if isinstance(value, float) and math.isfinite(value):
            object.__setattr__(self, "value", standard(Fraction(str(value))))

    def to(self, unit: str) -> "Quantity":
        """The same amount in another unit."""
        table = self._table or UnitTable()
        source, target = table.parse(tidy(self.unit)), table.parse(tidy(unit))
        if source and target and not source.is_reading:
            target = target.difference()
        if not (source and target and source.matches(target)):
            raise GivenError("wrong-unit", f"{self} cannot be converted to `{unit}`.")
        converted = source.convert(Fraction(self.value), target)
        return Quantity(standard(converted), target.name, table)

    def __str__(self) -> str:
        return self._shown(None)

    def _in(self, system: UnitSystem | None) -> "Quantity":
        unit = self._parsed_unit()
        if unit is None or system is None or self._is_clock:
            return self
        shown = in_system(unit, system)
        converted = unit.convert(Fraction(self.value), shown)
        return Quantity(standard(converted), shown.name, self._table)

    def _parsed_unit(self) -> Unit | None:
        return (self._table or UnitTable()).parse(tidy(self.unit))

    def _shown(self, system: UnitSystem | None) -> str:
        unit, number = self._parsed_unit(), exact(Fraction(self.value))
        if unit is None:
            return f"{show_number(number)} {self.unit}"
        return show_quantity(number, replace(unit, is_clock=self._is_clock), system)


Value: TypeAlias = (
    bool | int | Fraction | str | Quantity | list["Value"] | dict[str, "Value"] | None
)
"""What an app receives. A dict is an item with state or an inline row, and None is `nobody`."""


def standard(number: Exact) -> int | Fraction:
    """The number in the standard library's types, which are what an app expects."""
    if number.denominator == 1:
        return number.numerator
    return Fraction(number.numerator, number.denominator)


def show_quantity(number: Exact, unit: Unit, system: UnitSystem | None = None) -> str:
    if not unit.parts:
        return show_number(number)
    if unit.is_clock and 0 <= number < 24 and isinstance(time := unit.convert(number, SECOND), int):
        return show_clock(time)
    shown = in_system(unit, system)
    number = unit.convert(number, shown)
    if shown.name in ("min", "h", "day") and number.denominator != 1:
        seconds = shown.convert(number, SECOND)
        if seconds > 0 and isinstance(seconds, int):
            return show_duration(seconds)
    name = shown.plural if shown.plural and abs(number) != 1 else shown.name
    return f"{show_number(number, fractions=False)} {name}"


def show_duration(seconds: int) -> str:
    """`1 h 30 min`, in words that can be typed back."""
    words = []
    for name, size in (("days", 86400), ("h", 3600), ("min", 60), ("s", 1)):
        if seconds >= (2 * size if name == "days" else size):
            count, seconds = divmod(seconds, size)
            words.append(f"{count} {name}")
    return " ".join(words) or "0 s"


def show_clock(seconds: int) -> str:
    """Game time as `1:30`, with seconds and days only where there are any."""
    days, rest = divmod(seconds, 86400)
    clock = f"{rest // 3600}:{rest // 60 % 60:02}" + (f":{rest % 60:02}" if rest % 60 else "")
    return f"day {days + 1}, {clock}" if days else clock
