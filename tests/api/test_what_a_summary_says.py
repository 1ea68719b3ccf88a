"""A summary and a card say what matters now, and leave out what is hidden."""

import json

import pytest

import rulewright
from rulewright.api.character import card_values, effect_lines, to_show

INN = """
name: inn
inputs:
  wits: {type: integer, default: 3}
  thirsty: {type: flag, default: yes}
state:
  ales: integer
  tally: {type: integer, hidden: yes}
  barred: {type: flag, text: "Keeps {ban} from the door."}
  welcome: {type: flag, start: yes, text: The landlord smiles.}
  singing: {type: flag, text: Loudly.}
  closed: {type: flag, shared: yes, text: The shutters are up.}
rules: {ban: 10 ft, aim: 2}
effects:
  tipsy: {when: ales > 2, add: {aim: -1}}
"""


def game_of(more):
    game = rulewright.loads(INN + more).start(seed=1)
    game.join("Ash")
    return game


def test_shown_state_that_has_turned_to_yes_says_its_text():
    game = game_of("show: [Barred, welcome, closed]")
    assert game["Ash"].notes == {}
    game.set({"barred": True, "singing": True, "closed": True})
    assert game["Ash"].to_json()["notes"] == {"barred": "Keeps 10 ft from the door."}
    assert game.shared.notes == {"closed": "The shutters are up."}
    (line,) = effect_lines(game["Ash"], "metric")
    assert (line.label, line.text) == ("barred", "Keeps 3.048 m from the door.")


def test_what_is_hidden_is_left_out_for_readers_only():
    ash = game_of("show: [ales, tally]")["Ash"]
    assert [*to_show(ash).summary] == [*card_values(ash)] == ["ales"]
    assert [*ash.summary] == ["ales", "tally"]


@pytest.mark.parametrize(
    ("more", "card"), [("", [("ales", 0), ("aim", 2), ("wits", 3)]), ("show: []", [])]
)
def test_a_card_has_the_figures_of_rules_without_show(more, card):
    ash = game_of(more)["Ash"]
    assert ([*card_values(ash).items()], ash.summary) == (card, {})


def test_a_broken_night_says_what_it_costs(cli, tmp_path):
    night = tmp_path / "night.yaml"
    night.write_text(
        "rules: tao/sleep\nparty: {Ash: {}, Birch: {}}\nsteps:\n- do: sleep\n- pass: 4 h\n"
        "- {do: wake, who: Ash}\n- {do: stand, who: Ash}\n"
    )
    awake, asleep = " ".join(cli("run", night)[1].split()).rpartition(" Birch asleep ")[::2]
    for words in ("can_heal no", "can_regain_spells no", "ap_left 3 AP"):
        assert words in awake
    note = json.loads(cli("run", night, "--json")[1])["party"]["Birch"]["notes"]["asleep"]
    assert note in asleep
    for words in ("6 h of restful sleep", "no hit points", "no spells", "the GM's to decide"):
        assert words in note
