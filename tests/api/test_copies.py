"""Apps pickle results, to store them or to send them between processes, and copy games."""

import copy
import pickle

import rulewright

RULES = """
name: marsh
state:
  sunk: {type: flag, text: "Needs {reach} of rope."}
rules:
  reach: 10 ft
tracks:
  chill: {levels: {1: {text: "Sees {reach}."}}}
actions:
  wade: {requires: {is: yes, text: "Within {reach}."}, do: [sunk = yes, chill += 1]}
"""


def waded():
    game = rulewright.loads(RULES).start()
    game.join("Ada")
    game.do("wade")
    return game


def test_a_log_is_pickled_with_its_figures():
    log = waded().log
    again = pickle.loads(pickle.dumps(log))
    assert again == log
    assert [*map(str, again)] == [*map(str, log)]
    assert "reaches chill 1: Sees 10 ft." in [entry.text for entry in again]
    assert [one.text_in("metric") for one in again] == [one.text_in("metric") for one in log]


def test_a_copy_of_a_game_fills_in_its_figures():
    game = copy.deepcopy(waded())
    assert [effect.text for effect in game["Ada"].effects] == ["Sees 10 ft."]
    assert game.rules.describe("sunk")["definitions"][0]["text"] == "Needs 10 ft of rope."


def test_an_explanation_that_reads_a_table_is_pickled():
    given = {"temperature": "-15 °C", "wearing": ["robe"]}
    why = rulewright.load("foe/exposure").explain("cold_modifier", given)
    again = pickle.loads(pickle.dumps(why))
    # The robe adds 5 degrees, and each of the other ten below zero costs 2.
    assert (again.value, str(again)) == (-20, str(why))
