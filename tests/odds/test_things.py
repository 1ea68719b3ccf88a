"""Odds keep faces together and drop state that seems unread. Neither may alter an answer."""

from fractions import Fraction

import pytest

import rulewright
from rulewright import RulesText
from tests.support.every_way import all_games, answers, as_dicts
from tests.support.random_parties import begun

RULES = """
name: things
inputs:
  worn: {type: list of gear, default: [cloak]}
state:
  pool: list of integer
  other: list of integer
  best: integer
  n: integer
  pack: {type: list of gear, start: [cloak, cloak]}
  stash: {type: list of gear, start: [cloak], shared: yes}
  depth: {type: number, rate: 1 / 1 s}
tables:
  gear:
    columns:
      wear: {type: integer, default: 0, state: yes}
      most: {type: integer, default: 3, state: yes}
      dents: {type: integer, default: 2, state: yes, max: most}
      marks: {type: list of integer, default: [], state: yes}
    rows: {cloak: {}, torch: {}}
  news: {type: text, key: integer, rows: {1: 'It is {best}.'}}
  jobs:
    columns: {needs: gear}
    rows: {tailor: {needs: NEEDS}}
actions:
  go: {do: STEPS}
  sell:
    given: {item: {type: gear, from: pack}}
    do: [n += 1]
"""
WEAR = "let it = pack[1], it.wear = d3"
WORN = "{is: cloak, wear: 2}"
# The steps of `go`, what follows it, and the question.
CASES = {
    "a face is taken out from outside": ("pool = faces(2d3)", "set: {pool -=: [2]}", "count(pool)"),
    "a face is taken out": ("pool = faces(2d3), pool -= faces(d3)", "", "count(pool)"),
    "two pools": ("pool = faces(2d3), other = faces(2d3)", "", "pool == other"),
    "a chain of pools": ("pool = faces(d3), other = faces(d3)", "", "pool == other != []"),
    "a face in a pool": ("pool = faces(2d3), best = faces(d3)[1]", "", "best in pool"),
    "a face in a fixed list": ("pool = faces(2d3)", "", "pool[1] in [1, 3]"),
    "a fixed pool": ("pool = faces(2d3)", "", "pool == [3, 2]"),
    "a face as a count": ("best = faces(d2)[1]", "do: go", "count(best * [0])"),
    "a face in a term": ("n = count(faces((faces(d2)[1])d2min(faces(d2)[1])))", "", "n"),
    "a face in a text": ("best = faces(d3)[1]", "", "news(1)"),
    "a face against a meter": ("best = faces(d3)[1]", "pass: 3 s, until: depth >= best", "depth"),
    "a face in an item": (
        "let it = pack[1], it.wear = faces(d3)[1]",
        f"set: {{pack -=: [{WORN}]}}",
        "count(pack) + 0 * sum(x.most for x in pack)",
    ),
    "a face in an item that is read": (
        "let it = pack[1], it.wear = faces(d3)[1]",
        f"set: {{pack -=: [{WORN}]}}",
        "count(x for x in pack if x.wear > 0)",
    ),
    "a pool in an item": ("let it = worn[1], it.marks = faces(2d2)", "", "worn[1].marks"),
    "state that only a set reads": (WEAR, f"set: {{pack -=: [{WORN}]}}", "count(pack)"),
    "state that only an argument reads": (WEAR, f"do: sell, with: {{item: {WORN}}}", "n"),
    "state that only a cell reads": (
        "let it = pack[1], it.wear = d3, pack -= jobs.tailor.needs",
        "",
        "count(pack)",
    ),
    "state that only a bound reads": ("let it = pack[1], it.most = d3", "", "pack[1].dents"),
    "a shared item": ("let it = stash[1], it.wear += d2, n = it.wear", "", "n"),
    "the party's pools": ("pool = faces(d3)", "", "any(x.pool == pool for x in others)"),
    "the party's best": ("best = faces(d3)[1]", "", "max(x.best for x in party) > 1"),
}


@pytest.mark.parametrize("case", CASES)
def test_exact_odds_agree_with_every_sequence_of_dice(case):
    steps, then, question = CASES[case]
    rules = RULES.replace("STEPS", str(steps.split(", ")))
    # Such a cell keeps all state from being dropped, which would hide a fault in the other cases.
    rules = rules.replace("NEEDS", WORN if "jobs" in steps else "cloak")
    party = "{A: {}, B: {}}" if "party" in case or "shared" in case else "{A: {}}"
    story = f"rules: things\nparty: {party}\nsteps: [{{do: go}}, {{{then or 'pass: 0 s'}}}]"
    scenario = rulewright.load_scenario(RulesText(story, "story"), RulesText(rules, "things"))
    *_, games = all_games(*begun(scenario))
    expected = answers(games, [question])
    assert len(expected["A"][question]) > 1
    odds = scenario.odds(question)
    assert (odds.method, as_dicts(odds.party)) == ("exact", expected)
    sampled = scenario.odds(question, trials=200).party
    assert sampled["A"][question].keys() == expected["A"][question].keys()


def test_each_varied_value_splits_the_faces_for_itself():
    rules = RulesText("name: x\ninputs: {target: {type: integer, default: 1}}", "x")
    scenario = rulewright.load_scenario(RulesText("rules: x\nsteps: [pass: 1 s]"), rules)
    formula = "any(f >= target for f in faces(2d6))"
    odds = scenario.odds(formula, vary={"target": [6, 2, 4]})
    chances = [row[formula][True] for _, point in odds.points for row in point.party.values()]
    assert chances == [1 - Fraction(target - 1, 6) ** 2 for target in (6, 2, 4)]
