"""Every number can be traced to its lines."""

from pathlib import Path

import rulewright
from tests.support.paths import MOOR


def everything(part):
    return [part, *(one for inner in part.parts for one in everything(inner))]


def line_of(part):
    return Path(part.file).read_text("utf-8").splitlines()[part.line - 1]


def test_each_effect_and_level_points_at_its_line(moor):
    speed = moor.explain("speed", {"chill": 2, "wearing": ["fur coat", "wool cloak"]})
    assert [part.heading() for part in speed.parts] == [
        "base(speed) = 3 mph",
        "-0.5 mph from laden, since load > 15 lb",
        "× 0.5 from Stumbling (chill 2)",
    ]
    for word, part in zip(("3 mph", "-1/2 mph", "Stumbling"), speed.parts, strict=True):
        assert word in line_of(part)
    cells = [part for part in everything(speed) if part.name.endswith(".weight")]
    assert [line_of(cell).split(":")[0].strip() for cell in cells] == ["fur coat", "wool cloak"]
    assert {part.file for part in everything(speed)} == {str(MOOR / "moor.yaml")}


def test_a_band_is_named(moor):
    headings = [part.heading() for part in everything(moor.explain("felt", {"wind": 30}))]
    assert "wind_chill[from 25] = -8 Δ°C" in headings


def test_agility_is_two_because_of_three_levels(exposure):
    agility = exposure.explain("agility", {"cold": 5})
    assert agility.value == 2
    assert [part.value for part in agility.parts] == [5, -1, -1, -1]
    assert [part.name[-8:] for part in agility.parts[1:]] == ["(cold 1)", "(cold 2)", "(cold 5)"]


RULES = """
name: why
inputs: {might: {type: integer, default: 3, min: 0}}
rules: {twice: might * 2, both: twice + (twice + might), plain: 4, nested: twice + both}
effects:
  small: {group: charm, add: {plain: 1}}
  large: {group: charm, add: {plain: 3}}
  cursed: {lasts: until removed, add: {might: -5}}
  halved: {lasts: until removed, multiply: {might: 1/2}, round: up}
"""


def test_a_bound_or_a_rounding_that_told_is_noted():
    rules = rulewright.loads(RULES)
    assert rules.explain("might", {"cursed": True}).note == "held at its `min` from -2"
    assert rules.explain("might", {"halved": True}).note == "rounded from 1.5"
    assert rules.explain("might").heading() == "might = 3, by default"


def test_an_effect_that_its_group_displaces_says_so():
    parts = rulewright.loads(RULES).explain("plain").parts
    assert [(part.value, "not counted" in (part.note or "")) for part in parts] == [
        (4, False),
        (1, True),
        (3, False),
    ]


def test_a_rule_is_worked_through_once():
    twices = [p for p in everything(rulewright.loads(RULES).explain("nested")) if p.name == "twice"]
    assert [(len(part.parts), part.note) for part in twices] == [(1, None), (0, "as above")]
