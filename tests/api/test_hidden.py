"""`hidden` and notes are for readers, and change nothing in a game or its save."""

import json

import pytest

import rulewright

BASE = """
name: base
show: [grit]
state:
  grit: {type: integer, start: 2}
rules:
  doubled: grit * 2
actions:
  dig: {do: grit += doubled}
"""


def under(change):
    return rulewright.loads(BASE, f"name: house\nextends: base\nchange: {change}")


def played(rules):
    game = rules.start(seed=1)
    game.join("Ash")
    game.do("dig")
    return game


def test_a_house_rule_hides_a_rule_and_state_and_play_is_the_same():
    plain, hiding = rulewright.loads(BASE), under("{grit.hidden: yes, doubled.hidden: yes}")
    for rules, expected in ((plain, [False, False, False]), (hiding, [True, True, False])):
        assert [found["hidden"] for found in rules.describe()["definitions"]] == expected
    assert played(hiding).to_json() == played(plain).to_json()
    saves = [json.loads(played(rules).dumps()) for rules in (plain, hiding)]
    assert saves[0]["definitions"] == saves[1]["definitions"]
    assert hiding.explain("doubled").parts[0].name == "grit"


@pytest.mark.parametrize(
    ("change", "notices"),
    [
        ("{grit.hidden: yes, doubled.text: Twice the grit., show: [doubled]}", 0),
        ("{dig.hidden: yes}", 1),
        ("{doubled: grit * 3}", 1),
    ],
)
def test_a_save_tells_only_of_edits_that_bear_on_play(change, notices):
    saved = played(rulewright.loads(BASE)).dumps()
    assert len(rulewright.resumes(saved, under(change)).notices) == notices


def test_hidden_takes_yes_or_no():
    with pytest.raises(rulewright.RulesError, match="hidden"):
        under("{doubled.hidden: sometimes}")
