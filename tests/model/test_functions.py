"""One row is all that a new function needs."""

from fractions import Fraction

import pytest

import rulewright
from rulewright.model import operations
from rulewright.model.functions import FUNCTIONS, Form, Function, OfNumbers
from rulewright.model.operation_parts import Operation

RULES = """
name: averages
state:
  score: number
  climbed: {type: ft, rate: 1 ft/s}
rules:
  mild: average(10 °C, 59 °F)
triggers:
  throw: {when: 'average(climbed, 0) >= 50 ft', do: 'score = average(d4, 2)'}
"""


@pytest.fixture(autouse=True)
def average(monkeypatch):
    def apply(at, *numbers):
        return operations.divide.apply(at, sum(numbers), len(numbers))

    signature = OfNumbers(Operation(apply, "linear", "digits"), readings=True, whole=False)
    row = Function("average", [Form("a, b", signature, "the average of {all}")])
    monkeypatch.setitem(FUNCTIONS, "average", row)


def test_it_is_typed_played_and_in_the_odds():
    rules = rulewright.loads(RULES)
    assert rules.warnings == ()
    assert rules.query("mild")() == (rulewright.Quantity(Fraction(25, 2), "°C"),)
    game = rules.start(1)
    game.join("Ada")
    halves = {Fraction(face + 2, 2): Fraction(1, 4) for face in range(1, 5)}
    assert game.odds("score", within="1 h") == halves
    assert game.advance("1 h", dice=[4])[0].at == 100


def test_the_handbook_uses_its_words(cli, folder):
    (folder / "averages.yaml").write_text(RULES, encoding="utf-8")
    assert cli("handbook", "averages.yaml", "--out", "book.md").status == 0
    assert "the average of d4 and 2" in (folder / "book.md").read_text("utf-8")


def test_a_ruleset_keeps_its_own_definition_of_the_name():
    rules = rulewright.loads("name: own\nrules: {average: {given: {a: integer}, is: a * 2}}")
    assert rules.evaluate("average(4)") == 8
