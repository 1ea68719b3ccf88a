"""Fractional powers, worked out just far enough to round them exactly."""

from rulewright.values.numbers import Exact, Fraction


def power_in_steps(base: Exact, exponent: Exact, step: Exact) -> Fraction:
    """A fraction that every rounding takes to the same whole number as `base ^ exponent / step`."""
    degree = exponent.denominator
    raised = Fraction(base) ** exponent.numerator * Fraction(2, step) ** degree
    halves = _whole_root(raised.numerator // raised.denominator, degree)
    return Fraction(2 * halves + (halves**degree != raised), 4)


def power_work(base: Exact, exponent: Exact, step: Exact) -> int:
    """In the units of `Limits.work`: a large power for each bit of the root."""
    degree = exponent.denominator
    bits = abs(exponent.numerator) * _bits(base) + degree * _bits(step)
    return 20 + (1 + bits // degree) * (1 + bits // 1000) ** 2


def _bits(number: Exact) -> int:
    return 1 + number.numerator.bit_length() + number.denominator.bit_length()


def _whole_root(number: int, degree: int) -> int:
    root = 0
    for bit in range(number.bit_length() // degree, -1, -1):
        if (root | 1 << bit) ** degree <= number:
            root |= 1 << bit
    return root
