"""What an active effect says that it changes is what applies."""

import copy
import dataclasses
import json
import pickle
from fractions import Fraction

import pytest

import rulewright
from rulewright import ActiveEffect, EffectChange, Quantity
from rulewright.api.character import effect_lines

RULES = """
name: charms
inputs:
  might: {type: integer, default: 10}
  pace: {type: ft, default: 30}
  air: {type: °C, default: 0}
  mood: {type: text, default: calm}
  unset: integer
  storm: {type: flag, default: no, shared: yes}
  wind: {type: mph, default: 0, shared: yes}
effects:
  blessed: {lasts: until removed, group: luck, add: {might: 2}}
  lucky: {lasts: until removed, group: luck, add: {might: 1, pace: 5}}
  cursed: {lasts: until removed, group: luck, add: {might: -3}}
  sad: {lasts: until removed, set: {mood: sad}}
  angry: {lasts: until removed, set: {mood: angry}, at_least: {might: 12}, add: {air: 5}}
  vague: {lasts: until removed, add: {might: unset}, at_most: {pace: 10}}
  gale: {shared: yes, when: storm, add: {wind: 40}}
tracks:
  mire:
    levels:
      1-3: {name: Mired, multiply: {pace: 1/2}, add: {might: -mire}}
"""


def joined(rules, **given):
    game = rules.start(seed=1)
    game.join("Ash", given)
    return game["Ash"]


@pytest.fixture(scope="module")
def charms():
    return rulewright.loads(RULES)


def test_levels_that_are_alike_are_summed_on_the_highest():
    ash = joined(rulewright.load("srd/hazards"), exhaustion=4)
    assert [effect.changes for effect in ash.effects] == [
        *[()] * 3,
        (
            EffectChange("d20_modifier", "add", -8),
            EffectChange("speed", "add", Quantity(-20, "ft")),
        ),
    ]
    assert ash.to_json()["effects"][-1]["changes"][1] == {
        "target": "speed",
        "mode": "add",
        "value": {"value": -20, "unit": "ft", "exact": "-20"},
    }
    (line,) = effect_lines(ash, "metric")
    assert line.label == "Exhausted (exhaustion 1–4)"
    assert line.changes == "d20 modifier −8, speed −6.096 m"
    assert line.text == "Everything is harder."


@pytest.mark.parametrize(
    ("text", "beside"),
    [
        ("Wet. Pace {add.pace}.", "Wet."),
        ("Pace {add.pace}, and sleep beckons!", "Sleep beckons!"),
        ("Sinks every {wait}, and is {-add.pace} slower. Ugh", "Sinks every 5 min. Ugh"),
        ("Pace {add.pace} for {wait}.", "Pace −2 for 5 min."),
        ("Pace {add.pace} for 3 rounds.", "Pace −2 for 3 rounds."),
        ("{-add.pace} slower", ""),
        ("Well... wet, and cold.", "Well... wet, and cold."),
    ],
)
def test_a_line_does_not_say_its_figures_twice(text, beside):
    mired = {"text": text, "when": True, "add": {"pace": -2}}
    rules = {"name": "bog", "rules": {"pace": 6, "wait": "5 min"}, "effects": {"mired": mired}}
    ash = joined(rulewright.loads(json.dumps(rules)))
    (line,) = effect_lines(ash, None)
    assert (line.changes, line.text) == ("pace −2", beside)
    assert "2" in ash.effects[0].text or "{" not in text


def test_a_house_rule_gives_its_own_figure():
    house = "{name: house, extends: foe/exposure, change: {cold.levels.1.add.agility: -3}}"
    first, second = joined(rulewright.loads(house), cold=2).effects
    assert first.changes == (EffectChange("agility", "add", -3),)
    assert second.changes == (EffectChange("agility", "add", -1),)


def test_factors_multiply_and_a_formula_has_its_present_value(charms):
    changes = joined(charms, mire=3).effects[-1].changes
    assert changes == (
        EffectChange("pace", "multiply", Fraction(1, 8)),
        EffectChange("might", "add", -9),
    )


@pytest.mark.parametrize(
    ("active", "expected"),
    [
        ("lucky", ["might +1, pace +5 ft"]),
        ("blessed lucky cursed", ["might +2", "pace +5 ft", "might −3"]),
        ("sad", ["mood: sad"]),
        ("sad angry", ["", "mood: angry, might at least 12, air +9 °F"]),
        ("vague", ["pace at most 10 ft"]),
    ],
)
def test_only_what_counts_is_listed(charms, active, expected):
    ash = joined(charms, **dict.fromkeys(active.split(), True))
    assert [line.changes for line in effect_lines(ash, "us")] == expected


def test_a_shared_effect_has_its_changes_once(charms):
    game = charms.start(seed=1, given={"storm": True})
    game.join("Ash")
    assert game["Ash"].effects == []
    assert game.shared.effects[0].changes == (EffectChange("wind", "add", Quantity(40, "mph")),)


def test_an_effect_compares_and_hashes_as_it_did_without_changes(charms):
    assert {*joined(charms, sad=True).effects} == {ActiveEffect("sad", "")}


def test_an_effect_is_still_plain_data_and_a_copy_keeps_its_changes():
    game = rulewright.load("srd/hazards").start(seed=1)
    game.join("Ann", {"exhaustion": 1})
    [effect] = game["Ann"].effects
    plain = {"name": "Exhausted", "text": effect.text, "track": "exhaustion", "level": 1}
    assert json.loads(json.dumps(dataclasses.asdict(effect))) == vars(effect) == plain
    for again in (pickle.loads(pickle.dumps(effect)), copy.deepcopy(effect)):
        assert again == effect
        assert [change.text_in() for change in again.changes] == ["d20 modifier −2", "speed −5 ft"]
