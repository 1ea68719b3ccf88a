"""Items keep their state and clocks in a save, as far as edited rules have a place for them."""

import json
from fractions import Fraction

import pytest

import rulewright
from rulewright import Quantity

RULES = """
name: camp
inputs:
  worn: {type: list of gear, default: [cloak]}
state:
  pack: list of gear
  hand: {type: gear, start: cloak}
tables:
  gear:
    columns:
      size: {type: integer, default: 1}
      lit: {type: flag, default: no, state: yes}
      wear: {type: integer, default: 0, state: yes, max: 3}
      oil: {type: l, default: 1, state: yes}
    rows: {torch: {}, cloak: {}}
triggers:
  burn: {for: it in pack, after: 1 h, while: it.lit, do: pack -= it}
actions:
  tear: {do: [{for: x in pack + worn if x is cloak, do: x.wear += 1}]}
"""
TORCH = {"is": "torch", "lit": True, "wear": 1}
CLOAK = {"is": "cloak", "wear": 3}
PACK = [TORCH, "cloak", CLOAK]
STURDY = ("max: 3", "max: 2")
NO_BURN = ("triggers:\n  burn: {for: it in pack, after: 1 h, while: it.lit, do: pack -= it}\n", "")
NO_TEAR = ("x.wear += 1", 'say "Rip."')
NO_WEAR = ("      wear: {type: integer, default: 0, state: yes, max: 3}\n", "")
UNWORN = [{"is": "torch", "lit": True}, "cloak", "cloak"]


def edited(game, *edits):
    text = RULES
    for old, new in edits:
        assert old in text
        text = text.replace(old, new)
    return rulewright.resumes(game.dumps(), rulewright.loads(text))


def minutes_left(game, trigger="burn"):
    return game["Ada"][f"{trigger}.left(pack[1]) / 1 min"]


@pytest.fixture
def game():
    game = rulewright.loads(RULES).start(seed=1)
    game.join("Ada", {"pack": PACK, "hand": CLOAK})
    game.advance("40 min")
    return game


@pytest.mark.parametrize(
    ("edits", "pack"),
    [
        ([STURDY], [TORCH, "cloak", CLOAK | {"wear": 2}]),
        ([("max: 3", "max: size")], [TORCH, "cloak", CLOAK | {"wear": 1}]),
        ([NO_TEAR, NO_WEAR], UNWORN),
        ([NO_TEAR, (", state: yes, max: 3", "")], UNWORN),
        ([("wear", "damage")], UNWORN),
        (
            [NO_TEAR, ("integer, default: 0, state: yes, max: 3", "flag, default: no, state: yes")],
            UNWORN,
        ),
        ([NO_TEAR, NO_BURN, (", max: 3", ""), (", state: yes", "")], ["torch", "cloak", "cloak"]),
        (
            [
                (", cloak: {}", ", cape: {}"),
                ("[cloak]", "[]"),
                ("t: cloak", "t: cape"),
                ("is cloak", "is cape"),
            ],
            [TORCH],
        ),
        ([NO_BURN], PACK),
        ([("burn:", "gutter:")], PACK),
    ],
)
def test_an_item_keeps_what_fits_and_the_rest_comes_back(game, edits, pack):
    again = edited(game, *edits)
    assert again["Ada"]["pack"] == pack
    assert any("`pack`" in notice and "keeps the old" in notice for notice in again.notices)
    again = edited(again, *edits)
    assert (again.notices, again["Ada"]["pack"]) == ([], pack)
    back = edited(again)
    assert (back["Ada"].values, minutes_left(back)) == (game["Ada"].values, 20)


def test_a_notice_names_only_the_items_that_change(game):
    again = edited(game, STURDY)
    assert minutes_left(again) == 20
    assert again.notices[1:] == [
        f"Ada: `{name}` held cloak (wear 3), which does not fit the rules. "
        "It now holds cloak (wear 2), and the save keeps the old value."
        for name in ("pack", "hand")
    ]


def test_play_since_an_edit_stands(game):
    again = edited(game, STURDY)
    again.do("tear")
    assert edited(again)["Ada"]["pack"] == [TORCH, CLOAK | {"wear": 1}, CLOAK | {"wear": 2}]
    again.undo()
    assert edited(again)["Ada"]["pack"] == PACK


def test_undo_carries_the_earlier_items_through_an_edit(game):
    game.advance("1 h")
    again = edited(game, STURDY)
    again.undo()
    assert again["Ada"]["pack"] == [TORCH, "cloak", CLOAK | {"wear": 2}]
    assert (minutes_left(again), edited(again)["Ada"]["pack"]) == (20, PACK)


def test_a_new_trigger_starts_each_clock_and_new_state_starts_as_the_cell(game):
    smoke = (
        "triggers:\n",
        "triggers:\n  smoke: {for: it in pack, every: 7 min, do: it.size += 1}\n",
    )
    again = edited(game, smoke, ("default: 1}", "default: 1, state: yes}"))
    assert (minutes_left(again), minutes_left(again, "smoke")) == (20, 7)
    assert not [notice for notice in again.notices if notice.startswith("Ada")]
    again.advance("7 min")
    assert again["Ada"]["[x.size for x in pack]"] == [2, 2, 2]


def test_an_edited_start_moves_only_the_items_that_stand_at_it(game):
    game.set({"worn": [TORCH]})
    again = edited(game, ("default: 0", "default: 1"))
    assert again["Ada"]["[x.wear for x in pack]"] == [1, 1, 3]
    assert not again.notices[1:]
    assert edited(again)["Ada"]["[x.wear for x in pack]"] == [1, 0, 3]


def test_state_is_converted_to_its_new_unit(game):
    game.set({"hand": {"is": "torch", "oil": "1/4 l"}})
    again = edited(game, ("type: l, default: 1", "type: ml, default: 1000"))
    assert again["Ada"]["hand"] == {"is": "torch", "oil": Quantity(Fraction(250), "ml")}


def test_an_input_follows_its_default_until_play_changes_an_item(game):
    default = ("default: [cloak]", "default: [torch]")
    assert edited(game, default)["Ada"]["worn"] == ["torch"]
    game.do("tear")
    again = edited(game, default)
    assert again["Ada"]["worn"] == [CLOAK | {"wear": 1}]
    again.undo()
    assert again["Ada"]["worn"] == ["torch"]


def test_a_row_of_ones_own_takes_the_nearest_bound(game):
    game.set({"pack": [{"like": "cloak", "wear": 3}]})
    assert edited(game, STURDY)["Ada"]["[x.wear for x in pack]"] == [2]
    with pytest.raises(rulewright.GivenError, match="`wear` must be at most 3, not 4"):
        game.set({"pack": [{"like": "cloak", "wear": 4}]})


def test_a_bound_that_moves_is_followed_down_a_chain():
    rules = rulewright.loads(
        """
        name: chain
        state: {ring: {type: gear, start: gold}}
        tables:
          gear:
            columns:
              a: {type: integer, state: yes, max: b}
              b: {type: integer, state: yes, max: c}
              c: {type: integer, state: yes}
            rows: {gold: {a: 3, b: 3, c: 3}}
        actions: {dull: {do: ring.c = 1}}
        """
    )
    game = rules.start()
    game.join("Ada")
    game.do("dull")
    again = rulewright.resumes(game.dumps(), rules)
    assert again["Ada"]["ring"] == {"is": "gold", "a": 1, "b": 1, "c": 1}


@pytest.mark.parametrize(
    "item",
    [
        *(TORCH | {"burn.clock": clock} for clock in (-1, 0.5, "soon", None, [1])),
        *(TORCH | {"burn.count": -1}, TORCH | {"wear": 4}, TORCH | {"size": 2}),
        *({"is": "pole"}, {"is": None}, {"is": [TORCH]}, "9999 x torch"),
    ],
    ids=str,
)
def test_a_damaged_item_is_refused(game, item):
    save = json.loads(game.dumps())
    save["state"]["characters"]["Ada"]["pack"][0] = item
    with pytest.raises(rulewright.SaveError, match="damaged-save"):
        rulewright.resumes(json.dumps(save), game.rules)
