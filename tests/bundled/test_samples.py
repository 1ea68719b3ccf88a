"""The sample house rules for foe/exposure, alone and in pairs."""

from itertools import permutations

import pytest

import rulewright

SAMPLES = [
    "foe/altitude",
    "foe/harsh-winter",
    "foe/magical-warmth",
    "foe/mild-winter",
    "foe/other-readings",
]

# The pairs that alter the same place without `previous`. The samples are written to have none.
CLASHES: list[set[str]] = []


def outcome(*rules):
    """The code of the error that loading gives, or else the codes of its warnings."""
    try:
        return [warning.code for warning in rulewright.load(*rules).warnings]
    except rulewright.RulesError as error:
        return error.code


def test_every_sample_is_listed():
    bundled = {one.name for one in rulewright.list_bundled() if one.kind != "scenario"}
    foe = {name for name in bundled if name.startswith("foe/")}
    assert foe == {"foe/core", "foe/exposure", "foe/camp", *SAMPLES}


@pytest.mark.parametrize(("first", "second"), list(permutations(SAMPLES, 2)))
def test_a_pair_loads_unless_it_clashes(first, second):
    assert outcome(first, second) == ("conflict" if {first, second} in CLASHES else [])


@pytest.mark.parametrize("order", [SAMPLES, SAMPLES[::-1]])
def test_all_of_them_stack_to_the_same_figures(order):
    rules = rulewright.load(*order)
    assert rules.evaluate("cold_interval as min") == 40
    assert rules.evaluate("cold_modifier", {"temperature": "-4.5 °C"}) == -20


def test_a_rival_that_ignores_previous_is_a_conflict():
    rival = rulewright.RulesText(
        "{name: rival, extends: foe/exposure, change: {cold_interval: 10 min}}", "rival"
    )
    assert outcome("foe/harsh-winter", rival) == "conflict"
    assert outcome(rival, "foe/harsh-winter") == []


@pytest.mark.parametrize("sample", SAMPLES)
@pytest.mark.parametrize("name", ["foe/blizzard", "foe/desert"])
def test_a_scenario_gets_to_its_end_under_a_sample(name, sample):
    scenario = rulewright.load_scenario(name, sample)
    elapsed = rulewright.load_scenario(name).run(0).elapsed
    assert {scenario.run(seed).elapsed for seed in range(20)} == {elapsed}
