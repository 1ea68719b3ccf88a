"""A save of format 1, which every release must open. The figures follow from vigil.yaml.

0:00  Ada, Bran and Cat join, Ada is given a hoard, and thirty single minutes pass.
0:30  Cat leaves. It turns 0 °F, and an hour passes.
1:15  The cold bites: Ada rolls 6 and Bran 1, on real dice.
1:30  Ada splits her share, Bran turns brave, and ten minutes pass.
1:40  Ada rolls 2d6 from her stream.
"""

from fractions import Fraction

import pytest

import rulewright
from rulewright import Quantity
from tests.support.paths import FORMAT_1_SAVE


@pytest.fixture
def game():
    return rulewright.resume(FORMAT_1_SAVE)


def test_it_opens_with_every_kind_of_value(game):
    assert (game.seed, game.clock, game.party, game.notices) == (11, "1:40", ["Ada", "Bran"], [])
    assert game["Ada"].values == {
        "temperature": Quantity(Fraction(-32 * 5, 9), "°C"),
        "grit": 2 - 1,
        "kit": ["rope", {"name": "lamp", "weight": Quantity(1 / Fraction("0.45359237"), "lb")}],
        "post": "tower",
        "oil": Quantity(10 - Fraction(100, 60), "fl oz"),
        "share": Fraction(1, 3),
        "hoard": 2**64 + 1,
        "shivers": 1,
        "motto": "Ne cède pas",
        "brave": False,
        "chill": 1,
    }
    assert (game["Bran"]["grit"], game["Bran"]["post"]) == (2 + 1, "gate")


def test_its_clocks_and_marks_go_on(game):
    due = [(one.who, one.name, one.seconds // 60) for one in game.upcoming]
    assert due[:3] == [("Ada", "bite", 20), ("Bran", "bite", 20), ("Bran", "brave", 50)]
    assert due[3:] == [("Ada", "oil", 10 * 60 - 100), ("Bran", "oil", 10 * 60 - 100)]
    game.advance("50 min", dice={"Ada": [2], "Bran": [3]})
    assert [game["Ada"][name] for name in ("chill", "shivers", "bite.count")] == [2, 2, 2]
    assert [game["Bran"][name] for name in ("chill", "brave")] == [0, False]


def test_its_dice_go_on_where_they_were(game):
    fresh = game.rules.start(seed=11)
    fresh.join("Ada")
    faces = fresh.roll("12d6")[0].details["dice"][0]["faces"]
    assert game.log[-2].details["dice"][0]["faces"] == faces[:2]
    assert game.roll("10d6", "Ada")[0].details["dice"][0]["faces"] == faces[2:]


def test_a_newcomer_finds_the_weather(game):
    game.join("Dai")
    assert game["Dai"]["temperature as °F"] == 0


def test_its_log_is_read_from_the_start(game):
    assert [str(entry) for entry in game.log[:3]] == [
        f"0:00 {name}: joins" for name in ("Ada", "Bran", "Cat")
    ]
    rolls = [
        (one.clock, one.who, one.details["dice"][0]["total"])
        for one in game.log
        if one.kind == "roll"
    ]
    assert rolls[:2] == [("1:15", "Ada", 6), ("1:15", "Bran", 1)]
    assert "temperature 50 °F → 0 °F" in [entry.text_in("us") for entry in game.log]


def test_all_of_its_commands_can_be_taken_back(game):
    for _ in range(7):
        game.undo()
    assert (game.clock, game.party) == ("0:30", ["Ada", "Bran", "Cat"])
    assert (game["Cat"]["oil as fl oz"], game["Ada"]["chill"]) == (Fraction(19, 2), 0)
    for _ in range(30 + 1):
        game.undo()
    assert (game.elapsed, game["Ada"]["hoard"], game["Ada"]["oil"].value) == (0, 0, 10)
    for _ in range(3):
        game.undo()
    assert (game.party, game.log, game.can_undo) == ([], [], False)
