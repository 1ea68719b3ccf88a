"""The bundled games."""

import re
from pathlib import Path

import pytest

import rulewright
from tests.support.whole_loads import whole_loads

BUNDLED = rulewright.list_bundled()
SCENARIOS = [one.name for one in BUNDLED if one.kind == "scenario"]
RULESETS = [one.name for one in BUNDLED if one.kind != "scenario"]


@pytest.mark.parametrize("name", RULESETS)
def test_a_ruleset_passes_its_examples(name):
    with whole_loads():
        report = rulewright.run_examples(name)
    assert [str(one) for result in report.results for one in result.diagnostics] == []
    assert report.passed


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_scenario_gets_to_its_end_under_any_dice(name):
    with whole_loads():
        scenario = rulewright.load_scenario(name)
    assert len({scenario.run(seed).elapsed for seed in range(40)}) == 1


@pytest.mark.parametrize("temperature", ["-5 °C", "23 °F", -5])
def test_five_below_costs_a_pony_ten(exposure, temperature):
    assert exposure.evaluate("cold_modifier", {"temperature": temperature}) == -10


def test_the_engine_knows_no_game():
    words = re.compile("pony|zebra|pegasus|frostbite|barding|mfd|exhaustion|constitution", re.I)
    sources = [*Path(rulewright.__file__).parent.rglob("*.py")]
    assert len(sources) > 50
    assert [file.name for file in sources if words.search(file.read_text("utf-8"))] == []
