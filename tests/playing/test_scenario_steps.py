"""Steps that repeat, and steps that move a value by an amount, in play and in odds."""

from fractions import Fraction

import pytest

import rulewright
from rulewright import RulesText

CAMP = RulesText(
    """
name: camp
units:
  ration: {is: 1 lb, aliases: [rations]}
inputs:
  chill: {type: integer, default: 1}
state:
  food: {type: rations, start: 2, min: 0}
  harm: integer
tables:
  finds:
    roll: d2
    columns: {what: text, meals: rations}
    rows: {1-2: {what: nuts, meals: 1d4 rations}}
triggers:
  night: {every: 1 day, do: if d6 <= chill then harm += 1}
""",
    "camp.yaml",
)
WEEK = RulesText("""
rules: camp.yaml
party: {Ada: {}}
steps:
  - repeat: 3
    steps:
      - set: {chill +=: 1, food +=: 2 rations}
      - repeat: 2
        steps: {pass: 12 h}
  - join: {Bran: {}}
  - {set: {harm -=: 1}, when: harm == 3}
""")


def test_in_play():
    game = rulewright.load_scenario(WEEK, CAMP).run(seed=1)
    assert game.elapsed == 3 * 86400
    assert [(game[name]["chill"], game[name]["food"].value) for name in game] == [(4, 8), (4, 2)]


def test_a_pinned_input_is_not_moved():
    game = rulewright.load_scenario(WEEK, CAMP).run(seed=1, given={"chill": 6})
    assert (game["Ada"]["chill"], game["Ada"]["harm"]) == (6, 2)


def test_in_odds():
    # The nights do harm on 2, 3 and 4 faces of 6, and three harms go back to two.
    none, one = Fraction(4 * 3 * 2, 216), Fraction(2 * 3 * 2 + 4 * 3 * 2 + 4 * 3 * 4, 216)
    week = rulewright.load_scenario(WEEK, CAMP)
    party = week.odds("harm", "chill").party
    assert party["Ada"] == {"harm": {0: none, 1: one, 2: 1 - none - one}, "chill": {4: 1}}
    assert party["Bran"] == {"harm": {0: 1}, "chill": {4: 1}}
    assert abs(week.odds("harm", trials=4000).party["Ada"]["harm"][1] - one) < 0.03


@pytest.mark.parametrize("amount", ["1 ration", "2 rations", "0 rations", "1.5 cups", "2 lb"])
def test_a_unit_that_is_a_word_has_its_plural(amount):
    assert rulewright.to_text(rulewright.load(CAMP).evaluate(amount)) == amount


def test_a_rolled_row_shows_its_columns():
    rolled = rulewright.load(CAMP).roll("finds()", seed=1)
    assert rolled.log[-1].text == "finds() = 1-2 (what nuts, meals 1d4 rations)"
