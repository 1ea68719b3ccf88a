"""Saves of a party that shares things, and edits that begin or end the sharing."""

import json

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


def camp(shared, *, barrel="barrel", aliases=(), unit="l", friend=True):
    data = {
        "name": "camp",
        "inputs": {"pace": {"type": "integer", "default": 1, "shared": shared}},
        "state": {barrel: {"type": unit, "start": "5 l", "shared": shared}, "leaks": "integer"},
        "tracks": {"gloom": {"shared": shared, "levels": {1: {"do": 'say "Dusk."'}}}},
        "effects": {"lit": {"shared": shared, "lasts": "1 h"}},
    }
    if aliases:
        data["state"][barrel]["aliases"] = aliases
    if friend:
        data["state"]["friend"] = {"type": "character", "shared": shared}
        data["state"]["watch"] = {"type": "list of character", "shared": shared}
    return rulewright.loads(json.dumps(data))


def party(shared):
    game = camp(shared).start(seed=1)
    for name in ("Ada", "Bo", "Cy"):
        game.join(name)
    return game


def under(game, rules):
    """It is saved once more, since that must lose nothing."""
    edited = rulewright.resumes(game.dumps(), rules)
    again = rulewright.resumes(edited.dumps(), rules)
    again.notices = edited.notices
    return again


def litres(game, name="barrel"):
    return [game[who][f"{name} / 1 l"] for who in game]


def test_a_value_that_becomes_shared_is_the_first_characters():
    game = party(shared=False)
    game.set({"barrel": "2 l"}, ["Ada", "Cy"])
    game.set({"pace": 3}, "Cy")
    game = under(game, camp(shared=True))
    assert (litres(game), game.shared["pace"]) == ([2, 2, 2], 1)
    assert {
        "`barrel` is now shared, and the game takes what Ada had: 2 l. Bo had 5 l.",
        "`pace` is now shared, and the game takes what Ada had: the default. Cy had 3.",
    } < {*game.notices}


def test_ending_the_sharing_gives_everybody_a_copy():
    game = party(shared=True)
    game.set({"barrel": "2 l", "pace": 3, "friend": "Bo"})
    game = under(game, camp(shared=False))
    assert "`barrel` is no longer shared, so everybody has 2 l." in game.notices
    game.set({"barrel -=": "1 l"}, "Bo")
    game.join("Dai")
    assert litres(game) == [2, 1, 2, 5]
    assert [(game[who]["pace"], game[who]["friend"]) for who in ("Cy", "Dai")] == [
        (3, "Bo"),
        (3, None),
    ]


def test_ending_the_sharing_in_an_empty_party_keeps_the_value_for_whoever_joins():
    game = party(shared=True)
    game.set({"barrel": "2 l", "gloom": 1})
    game.leave(game.party)
    game = under(game, camp(shared=False))
    assert "`barrel` is no longer shared, so whoever joins starts with 2 l." in game.notices
    assert under(game, camp(shared=True)).shared["barrel / 1 l"] == 2
    game.join("Dai")
    assert (litres(game), game["Dai"]["gloom"]) == ([2], 1)


def test_state_that_newcomers_were_given_comes_back_with_its_name():
    game = camp(shared=False).start(given={"barrel": "2 l"})
    game = under(under(game, camp(shared=False, barrel="cask")), camp(shared=False))
    game.join("Ada")
    assert litres(game) == [2]


@pytest.mark.parametrize("shared", [False, True])
def test_a_clock_runs_on_and_no_level_is_climbed_again(shared):
    game = party(shared)
    game.set({"lit": True, "gloom": 1})
    game.advance("40 min")
    game = under(game, camp(not shared))
    ended = [(entry.who, entry.clock, entry.kind) for entry in game.advance("1 h")]
    assert ended == [(who, "1:00", "change") for who in (game.party if shared else ["GM"])]


@pytest.mark.parametrize("shared", [False, True])
def test_undo_goes_back_across_the_edit(shared):
    game = party(shared)
    game.set({"barrel": "2 l"})
    game.set({"barrel": "3 l"})
    game = under(game, camp(not shared))
    game.set({"barrel": "4 l"})
    for expected in (3, 2, 5):
        game.undo()
        assert litres(game) == [expected] * 3
        game = under(game, game.rules)
    while game.can_undo:
        game.undo()
    game.join("Dai")
    assert litres(game) == [5]


def test_undo_gives_each_their_own_again_once_the_sharing_has_ended():
    game = party(shared=False)
    game.set({"barrel": "2 l"}, "Bo")
    game.advance("1 min")
    game = under(under(game, camp(shared=True)), camp(shared=False))
    assert litres(game) == [5, 5, 5]
    game.undo()
    assert litres(game) == [5, 2, 5]


@pytest.mark.parametrize("shared", [False, True])
def test_one_edit_may_change_the_name_the_unit_and_the_sharing(shared):
    game = party(shared)
    game.set({"barrel": "2 l"})
    game = under(game, camp(not shared, barrel="cask", aliases=["barrel"], unit="ml"))
    assert litres(game, "cask") == [2, 2, 2]


@pytest.mark.parametrize("shared", [False, True])
def test_undo_follows_a_rename_whose_alias_has_gone_into_the_new_sharing(shared):
    game = party(shared)
    game.set({"barrel": "2 l"})
    game.advance("1 min")
    game = under(game, camp(shared, barrel="cask", aliases=["barrel"]))
    game = under(game, camp(not shared, barrel="cask"))
    game.undo()
    assert litres(game, "cask") == [2, 2, 2]


@pytest.mark.parametrize("shared", [False, True])
def test_a_leaving_is_saved_and_undone_with_the_values_that_named_the_character(shared):
    game = party(shared)
    game.set({"friend": "Bo", "watch": ["Cy", "Bo"]})
    game.leave("Bo")
    game = under(game, game.rules)
    assert (game["Ada"]["friend"], game["Ada"]["watch"]) == (None, ["Cy"])
    game.undo()
    assert (game["Ada"]["friend"], game["Ada"]["watch"]) == ("Bo", ["Cy", "Bo"])


@pytest.mark.parametrize("shared", [False, True])
def test_a_character_who_left_while_the_rules_lacked_the_value_is_nobody(shared):
    game = party(shared)
    game.set({"friend": "Bo", "watch": ["Cy", "Bo"]})
    game = under(game, camp(shared, friend=False))
    game.leave("Bo")
    game = under(game, camp(shared))
    assert (game["Ada"]["friend"], game["Ada"]["watch"]) == (None, ["Cy"])
    assert any("`friend` was Bo" in notice for notice in game.notices)


def test_a_character_called_gm_keeps_the_rules_from_sharing():
    game = camp(shared=False).start()
    game.join("gm")
    with pytest.raises(rulewright.SaveError, match="reserved-name"):
        under(game, camp(shared=True))


DAMAGE = {
    "no shared part": (lambda state: state.pop("world"), "GM: `barrel` is missing"),
    "a wrong type": (lambda state: state["world"]["values"].update(lit=7), "GM: `lit` was 7"),
    "a stranger": (lambda state: state["world"]["values"].update(friend="Zed"), "was Zed"),
    "out of bounds": (lambda state: state["world"]["values"].update(gloom=2), "`gloom` was 2"),
    "a late start": (lambda state: state["world"].update(starts=86400), "starts"),
    "a list": (lambda state: state["world"].update(values=[]), "values"),
}


@pytest.mark.parametrize("case", DAMAGE)
def test_damage_to_the_shared_part_is_named(case):
    (damage, reason), game = DAMAGE[case], party(shared=True)
    save = json.loads(game.dumps())
    damage(save["state"])
    with pytest.raises(rulewright.SaveError, match=f"{reason}.*damaged-save"):
        rulewright.resumes(json.dumps(save), game.rules)
