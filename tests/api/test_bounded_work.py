"""Work of the API that grows with a file, beyond any one command's limit."""

import pytest

import rulewright
from rulewright import RulesText

BASE = RulesText("name: base\nexamples: {long: {steps: [pass: 1 s, pass: 1 s, pass: 1 s]}}", "a")
HOUSE = RulesText("name: house\nrules: {one: 1}", "b")


@pytest.mark.parametrize("run", [rulewright.run_examples, rulewright.diff])
def test_examples_can_be_stopped_after_any_step(run):
    allowed = [None]
    with pytest.raises(IndexError, match="pop from empty list"):
        run(BASE, HOUSE, after_step=allowed.pop)


def test_a_description_holds_a_tables_options_once():
    table = "tables: {kin: {columns: {pace: integer}, rows: {elf: {pace: 2}, orc: {pace: 1}}}}"
    rules = rulewright.loads(f"name: x\n{table}\ninputs: {{a: kin, b: list of kin}}")
    a, b = (one["field"] for one in rules.describe()["definitions"] if "field" in one)
    assert a["options"] == ["elf", "orc"] and a["options"] is b["item"]["options"]
