"""The weather and the camp, together with the other bundled rules."""

import pytest

import rulewright

from .test_samples import SAMPLES, outcome


@pytest.mark.parametrize("game", ["mixed/trek", "srd/supplies"])
def test_the_weather_combines_with_every_game(game):
    """`mixed/trek` holds all of `foe/exposure` and of `tao`, and `srd/supplies` all of `srd`."""
    assert outcome(game, "world/weather") == []


def test_the_camp_combines_with_every_house_rule_for_its_game():
    assert outcome("foe/camp", "mixed/trek", *SAMPLES) == []


def test_the_climb_cools_the_rolled_weather():
    """A cloudy spring midnight is 7 °C, and each kilometre takes 6."""
    rules = rulewright.load("foe/camp", "foe/altitude")
    assert rules.evaluate("temperature", {"altitude": "2 km"}) == rules.evaluate("-5 °C")
