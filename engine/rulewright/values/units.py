"""A unit, and the algebra of converting and combining them. All of it is exact."""

import math
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rulewright.values.numbers import Exact, Fraction, exact, ratio

Dimension = tuple[tuple[str, int], ...]


class Part(NamedTuple):
    """A unit as a factor of another: `mi` and `h` in `mph`."""

    name: str
    size: Exact
    dimension: Dimension


@dataclass(frozen=True)
class Unit:
    name: str
    size: Exact
    dimension: Dimension
    parts: tuple[tuple[Part, int], ...]
    zero: Exact | None = None
    """For a temperature reading, where its zero lies on the Celsius scale."""
    plural: str | None = field(default=None, compare=False)
    is_clock: bool = field(default=False, compare=False)
    """For the hours of a time of day, which are shown as in `18:30`."""

    @staticmethod
    def simple(name: str, size: Exact, dimension: Dimension) -> "Unit":
        return Unit(name, size, dimension, ((Part(name, size, dimension), 1),))

    @property
    def is_reading(self) -> bool:
        return self.zero is not None

    def difference(self) -> "Unit":
        """`Δ°C` for `°C`. Any other unit is its own difference."""
        return replace(self, name="Δ" + self.name, zero=None) if self.is_reading else self

    def matches(self, other: "Unit") -> bool:
        return self.dimension == other.dimension and self.is_reading == other.is_reading

    def conversion(self, target: "Unit") -> tuple[Exact, Exact]:
        """The factor and the offset that take a number in this unit to `target`."""
        offset = (self.zero or 0) - (target.zero or 0)
        return ratio(self.size, target.size), ratio(offset, target.size)

    def convert(self, number: Exact, target: "Unit") -> Exact:
        if target is self:
            return number
        factor, offset = self.conversion(target)
        return exact(number * factor + offset)

    @property
    def bits(self) -> int:
        """About how large the numbers are that it takes to work out its size, and how many."""
        sizes = ((part.size.numerator * part.size.denominator, n) for part, n in self.parts)
        bits = sum(size.bit_length() * abs(n) for size, n in sizes)
        return bits + 100 * (len(self.parts) + len(self.dimension))

    def times(self, other: "Unit", power: int = 1) -> tuple["Unit", Exact]:
        """The unit of `self * other ^ power`, and the factor that the numbers then need."""
        if not other.parts or (not self.parts and power == 1):
            return (self if not other.parts else other), 1
        merged: dict[Dimension, tuple[Part, int]] = {}
        for part, exponent in (*self.parts, *((part, n * power) for part, n in other.parts)):
            first, so_far = merged.get(part.dimension, (part, 0))
            merged[part.dimension] = first, so_far + exponent
        unit = from_parts(tuple(pair for pair in merged.values() if pair[1]))
        return unit, ratio(self.size * Fraction(other.size) ** power, unit.size)

    def over(self, other: "Unit") -> "Unit":
        """The unit that is written `self/other`."""
        unit, factor = self.difference().times(other.difference(), -1)
        if factor == 1:
            return unit
        name = f"{self.name}/{other.name}"
        return replace(unit, name=name, size=exact(unit.size * factor), plural=None)


PLAIN = Unit("", 1, (), ())


def from_parts(parts: tuple[tuple[Part, int], ...]) -> Unit:
    powers: dict[str, int] = {}
    for part, exponent in parts:
        for base, power in part.dimension:
            powers[base] = powers.get(base, 0) + power * exponent
    dimension = tuple(sorted(pair for pair in powers.items() if pair[1]))
    if not dimension:
        return PLAIN
    size = exact(math.prod(Fraction(part.size) ** exponent for part, exponent in parts))
    above = "·".join(_raised(part, exponent) for part, exponent in parts if exponent > 0)
    name = "/".join([above, *(_raised(part, -n) for part, n in parts if n < 0)])
    return Unit("mph" if name == "mi/h" else name, size, dimension, parts)


def _raised(part: Part, exponent: int) -> str:
    return part.name if exponent == 1 else f"{part.name}^{exponent}"
