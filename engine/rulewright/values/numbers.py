"""Exact numbers: an `int` wherever it can be, else a fraction."""

import math
import sys
from collections.abc import Callable
from fractions import Fraction as StandardFraction
from typing import TYPE_CHECKING, Any, TypeAlias

# quicktions is faster, but has no build for Pyodide.
if TYPE_CHECKING or sys.platform == "emscripten":
    from fractions import Fraction as Fraction
else:
    from quicktions import Fraction

Exact: TypeAlias = int | Fraction


def exact(number: Exact) -> Exact:
    return number.numerator if number.denominator == 1 else number


def ratio(top: Exact, bottom: Exact) -> Exact:
    return exact(Fraction(top, bottom))


def from_digits(digits: str) -> Exact:
    # Never quicktions: on a text of one digit, 1.24 overwrites the interpreter's own b"\0".
    return ratio(*StandardFraction(digits).as_integer_ratio())


def nearest_whole(number: Exact) -> int:
    """Halves go away from zero, as people round."""
    half = Fraction(1, 2)
    return math.floor(number + half) if number >= 0 else math.ceil(number - half)


ROUNDINGS: dict[str, Callable[[Any], int]] = {
    "floor": math.floor,
    "ceil": math.ceil,
    "round": nearest_whole,
    "trunc": math.trunc,
}


def decimal(number: Exact, places: int) -> str:
    """The number rounded to at most so many decimal places."""
    whole, part = divmod(abs(nearest_whole(number * 10**places)), 10**places)
    digits = f"{whole}.{part:0{places}}".rstrip("0").rstrip(".") if part else str(whole)
    return f"-{digits}" if number < 0 and digits != "0" else digits


def show_number(number: Exact, *, fractions: bool = True) -> str:
    """A number as a person reads it. Whatever is not exact says `about`."""
    if 10_000 % number.denominator == 0:
        return decimal(number, 4)
    if fractions and number.denominator <= 12 and -1 < number < 1:
        return str(number)
    places = 2
    while -10 < number * 10**places < 10:
        places += 1
    return f"about {decimal(number, places)}"


def json_number(number: Exact) -> int | float:
    # Past 2**53 a float has no fraction to give, and far past it no value at all.
    if number.denominator == 1 or not -(2**53) <= number <= 2**53:
        return nearest_whole(number)
    return float(number)
