"""Fractional powers, held against decimal arithmetic and against roots that are known exactly."""

import math
import random
from decimal import Decimal, localcontext
from fractions import Fraction

import pytest

import rulewright

# For numbers of 0 or more. A half rounds up.
ROUNDINGS = {
    "floor": math.floor,
    "ceil": math.ceil,
    "trunc": math.trunc,
    "round": lambda x: math.floor(x + Fraction(1, 2)),
}
RULES = rulewright.loads("name: x\ninputs: {x: number, step: number}")


def rounded(how, base, exponent, step):
    formula = f"{how}(x ^ ({exponent}), step)"
    return RULES.evaluate(formula, {"x": base, "step": step})


def decimal(fraction):
    return Decimal(fraction.numerator) / Decimal(fraction.denominator)


@pytest.mark.parametrize("how", ROUNDINGS)
@pytest.mark.parametrize("exponent", ["0.16", "1/2", "-1/3", "2.5", "0.999", "-7/4"])
def test_a_power_rounds_as_eighty_digits_of_it_do(how, exponent):
    chance = random.Random(1)
    for step in map(Fraction, ("1", "0.001", "1/3", "5", "1e-20")):
        # With the prime 1009 in it once, no root of it is a fraction, and so there is no tie.
        base = Fraction(1009 * chance.randrange(1, 1000), chance.randrange(1, 1000))
        with localcontext(prec=80):
            power = Fraction(decimal(base) ** decimal(Fraction(exponent)))
        assert rounded(how, base, exponent, step) == ROUNDINGS[how](power / step) * step


@pytest.mark.parametrize("how", ROUNDINGS)
@pytest.mark.parametrize("exponent", [*map(Fraction, ["1/2", "2/3", "-1/2", "4/25"])])
@pytest.mark.parametrize("root", [*map(Fraction, ["1", "3", "5/2", "2/7"])])
def test_an_exact_power_rounds_as_that_number_does_and_its_neighbours_do_not(how, exponent, root):
    base, power = root**exponent.denominator, root**exponent.numerator
    for steps in (Fraction(4), Fraction(5, 2), Fraction(1, 2)):
        step = power / steps
        for nudge in (0, 1, -1):
            near = base * (1 + Fraction(nudge, 10**30))
            side = Fraction(nudge if exponent > 0 else -nudge, 1000)
            assert rounded(how, near, exponent, step) == ROUNDINGS[how](steps + side) * step


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("round(0 ^ 0.5)", 0),
        ("ceil(0 ^ 0.5, 0.1)", 0),
        ("round(6.25 ^ 0.5)", 3),
        ("round((((2) ^ 0.5)), 0.01)", Fraction("1.41")),
        ("floor((20 m/s as kph) ^ 0.5)", 8),
        ("round(8 ^ (1/3)) + round(8 ^ -0.5, 0.1)", Fraction("2.4")),
    ],
)
def test_a_power_of_constants(formula, value):
    assert RULES.evaluate(formula) == value


@pytest.mark.parametrize(
    ("base", "exponent", "code"), [(-8, "1/3", "negative-base"), (0, "-1/2", "division-by-zero")]
)
def test_a_base_that_has_no_such_power_is_an_error_in_play(base, exponent, code):
    with pytest.raises(rulewright.PlayError) as caught:
        rounded("round", base, exponent, 1)
    assert caught.value.code == code
