"""Saves of a party that shares things, and edits that begin or end the sharing."""

import pytest

import rulewright
from rulewright import RulesText

LED = """
name: led
inputs: {friend: character}
state:
  leader: {type: character, shared: SHARED}
"""


@pytest.mark.parametrize("shared", ["yes", "no"])
def test_values_that_await_the_first_party_outlast_a_save(shared):
    story = RulesText(
        "{rules: led, party: {Ada: {}}, given: {leader: Ada, friend: Ada}, steps: []}"
    )
    game = rulewright.load_scenario(story, RulesText(LED.replace("SHARED", shared), "led")).run()
    game.undo()
    game = rulewright.resumes(game.dumps(), game.rules)
    with pytest.raises(rulewright.GivenError, match="Nobody called `Ada`"):
        game.join("Bo", {"friend": None})
    game.join("Ada")
    assert (game["Ada"]["leader"], game["Ada"]["friend"]) == ("Ada", "Ada")
