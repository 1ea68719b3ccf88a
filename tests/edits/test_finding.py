"""Finding a definition by a GM's words for it."""

import pytest

import rulewright
from rulewright.api.rules import description_to_edit
from rulewright.edits.finding import Uses, find
from rulewright.edits.places import Contents


@pytest.fixture(scope="module")
def contents():
    described = description_to_edit(rulewright.load("foe/exposure"))
    return Contents(described, described["rulesets"][-1]["file"])


def names(definitions):
    return [definition.name for definition in definitions]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("cold checks", "cold_roll"),
        ("COLD_ROLL", "cold_roll"),
        ("time between cold rolls", "cold_interval"),
        ("cold interv", "cold_interval"),
        ("10 degrees colder", "felt_in_cold"),
        ("zebra helmet", "gear"),
    ],
)
def test_what_is_meant_comes_first(contents, typed, meant):
    assert names(find(contents.definitions, typed))[0] == meant


def test_lesser_matches_follow_only_if_they_are_asked_for(contents):
    assert "temperature" not in names(find(contents.definitions, "degrees colder"))
    assert "temperature" in names(find(contents.definitions, "degrees colder", loosely=True))
    assert find(contents.definitions, "xylophone", loosely=True) == []


def test_working_values_are_listed_only_when_they_are_sought(contents):
    assert "past_limit" not in names(find(contents.definitions, " "))
    assert "past_limit" in names(find(contents.definitions, "past limit"))


def test_what_is_worked_out_from_a_value(contents):
    fed = names(Uses(contents.definitions).fed_by(contents.named("worn warmth")))
    assert fed[0] == "felt_in_cold"
    assert {"cold_roll", "warm_up"} <= {*fed}
    assert not {"felt_in_heat", "temperature"} & {*fed}
