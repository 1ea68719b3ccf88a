"""The built-in units under their usual spellings, and those that a ruleset adds."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from rulewright.base.errors import GivenError
from rulewright.base.names import name_key
from rulewright.values.numbers import Fraction, exact
from rulewright.values.units import PLAIN, Dimension, Unit, from_parts

UnitSystem = Literal["metric", "us"]

TIME: Dimension = (("time", 1),)
LENGTH: Dimension = (("length", 1),)
MASS: Dimension = (("mass", 1),)
VOLUME: Dimension = (("length", 3),)
SPEED: Dimension = (("length", 1), ("time", -1))
TEMPERATURE: Dimension = (("temperature", 1),)

_INCH, _POUND = Fraction(254, 10**4), Fraction(45_359_237, 10**8)
_FLUID_OUNCE = 231 * _INCH**3 / 128
_LITRE = Fraction(1, 1000)

# The first spelling is the one that is shown. A trailing `+` allows a plural `s`.
_SIZES: dict[Dimension, dict[str, Fraction | int]] = {
    TIME: {
        "s, sec+, second+": 1,
        "min+, minute+": 60,
        "h, hr+, hour+": 3600,
        "day+": 86400,
        "week+, wk+": 7 * 86400,
        "year+, yr+": 365 * 86400,
    },
    LENGTH: {
        "mm, millimetre+, millimeter+": Fraction(1, 1000),
        "cm, centimetre+, centimeter+": Fraction(1, 100),
        "m, metre+, meter+": 1,
        "km, kilometre+, kilometer+": 1000,
        "inch, inches": _INCH,
        "ft, foot, feet": 12 * _INCH,
        "yd+, yard+": 36 * _INCH,
        "mi, mile+": 63360 * _INCH,
    },
    MASS: {
        "mg, milligram+": Fraction(1, 10**6),
        "g, gram+": Fraction(1, 1000),
        "kg+, kilo+, kilogram+": 1,
        "tonne+": 1000,
        "oz, ounce+": _POUND / 16,
        "lb+, pound+": _POUND,
        "ton+": 2000 * _POUND,
    },
    VOLUME: {
        "ml, millilitre+, milliliter+": _LITRE / 1000,
        "l, litre+, liter+": _LITRE,
        "tsp, teaspoon+": _FLUID_OUNCE / 6,
        "tbsp, tablespoon+": _FLUID_OUNCE / 2,
        "fl oz, floz, fluid ounce+": _FLUID_OUNCE,
        "cup+": 8 * _FLUID_OUNCE,
        "pint+": 16 * _FLUID_OUNCE,
        "quart+, qt": 32 * _FLUID_OUNCE,
        "gal, gallon+": 128 * _FLUID_OUNCE,
    },
}
_PLURALS = {"inch": "inches"} | {
    word: f"{word}s" for word in ("day", "week", "year", "tonne", "ton", "cup", "pint", "quart")
}
_TO_SYSTEM: dict[UnitSystem, dict[str, str]] = {
    "us": {
        **{"mm": "inch", "cm": "inch", "m": "ft", "km": "mi", "°C": "°F", "Δ°C": "Δ°F"},
        **{"g": "oz", "kg": "lb", "tonne": "ton", "ml": "fl oz", "l": "quart"},
    },
    "metric": {
        **{"inch": "cm", "ft": "m", "yd": "m", "mi": "km", "°F": "°C", "Δ°F": "Δ°C"},
        **{"oz": "g", "lb": "kg", "ton": "tonne", "pint": "l", "quart": "l", "gal": "l"},
        **dict.fromkeys(("tsp", "tbsp", "fl oz", "cup"), "ml"),
    },
}


def _built_in() -> dict[str, Unit]:
    units: dict[str, Unit] = {}
    for dimension, sizes in _SIZES.items():
        for spellings, size in sizes.items():
            words = spellings.split(", ")
            unit = Unit.simple(words[0].rstrip("+"), exact(size), dimension)
            unit = replace(unit, plural=_PLURALS.get(unit.name))
            for word in words:
                units[word.rstrip("+")] = units[word.replace("+", "s")] = unit
    for letter, word, sign, size, zero in (
        ("C", "Celsius", "℃", 1, 0),
        ("F", "Fahrenheit", "℉", Fraction(5, 9), Fraction(-160, 9)),
    ):
        difference = Unit.simple(f"Δ°{letter}", size, TEMPERATURE)
        reading = replace(difference, name=f"°{letter}", zero=zero)
        for spelling in (letter, word, sign):
            for prefix in ("", "°", "° ", "deg", "deg ", "degree ", "degrees "):
                units[prefix + spelling] = reading
            for prefix in ("Δ", "Δ°", "Δ °", "delta ", "delta °", "delta deg"):
                units[prefix + spelling] = difference
    units["mph"] = units["miles per hour"] = units["mi"].over(units["h"])
    units["kph"] = units["kmh"] = units["km"].over(units["h"])
    return {name_key(spelling): unit for spelling, unit in units.items()}


_BUILT_IN = _built_in()
SECOND = _BUILT_IN["s"]
MINUTE = _BUILT_IN["min"]
HOUR = _BUILT_IN["h"]

_LETTERS = r"[^\x00-@\[-^`{-\x7f\s·≤≥≠¼-¾⅐-⅞]+"
_WORD = re.compile(rf"{_LETTERS}(?:[0-9]+(?:{_LETTERS})?)*")
_BEFORE_DIGITS = re.compile(rf"{_LETTERS}(?=[0-9])")
_NEXT_WORD = re.compile(rf"[ -]{_LETTERS}")
_POWER = re.compile(r"\^([2-9])(?![0-9])")
_MOST_PARTS = 64
"""Of the words in a unit's name, and of the units that are written as one."""


class UnitTable:
    """Every unit that one set of rules knows, by spelling."""

    def __init__(self) -> None:
        self._units = dict(_BUILT_IN)
        self._most_words = 3

    def add(self, spelling: str, unit: Unit) -> None:
        key = name_key(spelling)
        self._units[key] = unit
        self._most_words = min(max(self._most_words, key.count("_") + 1), _MOST_PARTS)

    def get(self, spelling: str) -> Unit | None:
        return self._units.get(name_key(spelling))

    def spellings(self) -> Iterator[str]:
        yield from filter(str.isalpha, self._units)
        yield from sorted({unit.name for unit in self._units.values()})

    def scan(self, text: str, start: int) -> tuple[Unit, int] | None:
        """The unit written at `start`, through any `/`, and where it ends."""
        found = self._scan_one(text, start)
        for _ in range(_MOST_PARTS):
            if not (found and text.startswith(("/", "·"), found[1])) or _is_vast(found[0]):
                break
            unit, end = found
            following = self._scan_one(text, end + 1)
            if following is None:
                break
            other = following[0] if text[end] == "/" else PLAIN.over(following[0])
            combined = unit.over(other)
            if not combined.dimension:
                return None
            found = combined, following[1]
        return found

    def parse(self, text: str) -> Unit | None:
        """The unit that the whole text spells."""
        if text.startswith("/"):
            first, *rest = [self._whole(word) for word in text[1:].split("/", _MOST_PARTS)]
            unit = first and PLAIN.over(first)
            for other in rest:
                unit = unit.over(other) if unit and other and not _is_vast(unit) else None
            return unit
        return self._whole(text)

    def _whole(self, text: str) -> Unit | None:
        found = self.scan(text, 0)
        return found[0] if found and found[1] == len(text) else None

    def _scan_one(self, text: str, start: int) -> tuple[Unit, int] | None:
        word = _WORD.match(text, start)
        if word is None:
            return None
        ends = [word.end()]
        while len(ends) < self._most_words and (more := _NEXT_WORD.match(text, ends[-1])):
            ends.append(more.end())
        if letters := _BEFORE_DIGITS.match(text, start):
            ends.insert(0, letters.end())  # the `h` of `1h30min`
        for end in reversed(ends):
            if unit := self.get(text[start:end]):
                if power := _POWER.match(text, end):
                    raised = tuple((part, n * int(power[1])) for part, n in unit.parts)
                    size = unit.size ** int(power[1])
                    squared = from_parts(raised)
                    if squared.size != size:
                        squared = replace(squared, name=unit.name + power[0], size=size)
                    return squared, power.end()
                return unit, end
        return None


def _is_vast(unit: Unit) -> bool:
    """Its size is far past the limit on digits, and each further factor would cost more."""
    return max(unit.size.numerator, unit.size.denominator).bit_length() > 10_000


def in_system(unit: Unit, system: UnitSystem | None) -> Unit:
    """The unit that a reader of that system expects. A ruleset's own units stay."""
    if system is None:
        return unit
    if system not in _TO_SYSTEM:
        raise GivenError("bad-value", "`units` is `metric`, `us` or None.")
    swaps = _TO_SYSTEM[system]
    if unit.name in swaps:
        return _BUILT_IN[name_key(swaps[unit.name])]
    if unit != from_parts(unit.parts) or not any(part.name in swaps for part, _ in unit.parts):
        return unit
    return from_parts(
        tuple(
            (_BUILT_IN[name_key(swaps[part.name])].parts[0][0] if part.name in swaps else part, n)
            for part, n in unit.parts
        )
    )
