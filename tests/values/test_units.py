"""The table of units, held against Pint."""

from fractions import Fraction

import pint
import pytest

from rulewright import GivenError, Quantity

# Ours, Pint's name for it, and the unit to compare them in.
SAME = {
    "s": {"min": "minute", "h": "hour", "day": "day", "week": "week", "year": "common_year"},
    "m": {
        "mm": "mm",
        "cm": "cm",
        "km": "km",
        "inch": "inch",
        "ft": "foot",
        "yd": "yard",
        "mi": "mile",
    },
    "g": {
        "mg": "mg",
        "kg": "kg",
        "tonne": "tonne",
        "oz": "ounce",
        "lb": "pound",
        "ton": "short_ton",
    },
    "l": {
        **{"ml": "ml", "tsp": "teaspoon", "tbsp": "tablespoon", "fl oz": "fluid_ounce"},
        **{"cup": "cup", "pint": "pint", "quart": "quart", "gal": "gallon", "ft^3": "foot**3"},
    },
    "m/s": {"mph": "mile/hour", "kph": "km/hour", "ft/min": "foot/minute"},
    "degC": {"°F": "degF"},
    "delta_degC": {"Δ°F": "delta_degF"},
}


@pytest.fixture(scope="module")
def registry():
    return pint.UnitRegistry(non_int_type=Fraction)


@pytest.mark.parametrize(
    ("ours", "theirs", "base"),
    [(ours, theirs, base) for base, units in SAME.items() for ours, theirs in units.items()],
)
def test_a_conversion_is_exact(registry, ours, theirs, base):
    amount = Fraction(23, 7)
    expected = registry.Quantity(amount, theirs).to(base).magnitude
    assert Quantity(amount, ours).to(base).value == expected


def test_dimensions_do_not_mix():
    with pytest.raises(GivenError, match="cannot be converted"):
        Quantity(1, "lb").to("ft")
