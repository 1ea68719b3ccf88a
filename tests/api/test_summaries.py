"""The figures that the terminal and the workbench show of some odds."""

from fractions import Fraction

import rulewright
from rulewright import RulesText
from rulewright.api import summaries
from rulewright.api.comparison import compare

WALK = """
name: walk
units: {league: 3 mi, watch: WATCH}
state: {far: UNIT}
triggers: {step: {every: 1 h, do: far += d2 * 1 league}}
"""


def walk(unit="league", watch="2 h"):
    text = WALK.replace("UNIT", unit).replace("WATCH", watch)
    return rulewright.load_scenario(RulesText(text), duration="1 watch")


def panel_of(base, house, **options):
    sides = compare(base, house, "far", given={}, vary=None, progress=lambda _: None, **options)
    (panel,) = summaries.panels(sides, None)
    return panel


def test_both_sides_are_measured_in_the_same_unit():
    sides = panel_of(walk("league"), walk("mi")).distributions
    mean, _ = summaries.headlines(sides, None)
    assert (mean.unit, [*map(mean.of, sides)]) == ("league", [3, 3])


def test_an_average_is_converted_to_the_readers_units():
    far = walk("mi").odds("far").party["character"]["far"]
    mean = summaries.choices([far], "metric")[0]
    assert (mean.unit, mean.of(far)) == ("km", 9 * Fraction("1.609344"))


def test_sides_of_unequal_length_are_compared_where_both_have_odds():
    panel = panel_of(walk(watch="3 h"), walk(watch="2 h"), every="1 h")
    assert [*panel.points] == [0, 3600, 7200]
    assert [len(line) for line in panel.lines.values()] == [4, 3]
