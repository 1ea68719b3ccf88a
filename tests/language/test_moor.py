"""A small invented game that uses much of the language."""

import rulewright
from tests.support.paths import MOOR


def test_its_examples_and_its_scenario_pass():
    report = rulewright.run_examples(MOOR / "moor.yaml", MOOR / "crossing.yaml")
    assert [result.diagnostics for result in report.results if not result.passed] == []
    assert report.passed == 9


def test_it_loads_without_warnings(moor):
    assert moor.warnings == ()
