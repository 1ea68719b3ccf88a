"""A party in one world, as an app plays it."""

import json
from datetime import time, timedelta
from fractions import Fraction

import pytest

import rulewright
from rulewright import DiceNeededError, GivenError, Quantity, RefusedError, SaveError
from tests.support import hearth
from tests.support.schemas import fitting


@pytest.fixture(scope="module")
def rules():
    return rulewright.loads(hearth.RULES)


@pytest.fixture
def game(rules):
    game = rules.start(1, starts="5:00")
    game.join("Ada")
    game.join("Bo", {"grit": 5})
    return game


def litres(number):
    return Quantity(number, "l")


def refusal(call, *arguments, **keywords):
    with pytest.raises(GivenError) as caught:
        call(*arguments, **keywords)
    return caught.value


def test_what_is_given_at_the_start_is_the_games_or_each_newcomers(rules):
    game = rules.start(given={"barrel": "2 l", "grit": 1, "chill": 2})
    assert (game.shared["barrel"], game.log, game.can_undo) == (litres(2), [], False)
    game = rulewright.resumes(game.dumps(), rules)
    game.join("Ada")
    game.join("Bo", {"grit": 4})
    assert [game[name]["[grit, chill]"] for name in game] == [[1, 2], [4, 2]]
    assert refusal(game.join, "Cy", {"barrel": 1}).code == "shared-for-one"
    assert refusal(game.join, "gm").code == "reserved-name"
    assert refusal(rules.start, given={"leader": "Ada"}).hint == "Have them join first."


@pytest.mark.parametrize(
    "starts",
    ["18:30", "18.5 h", 66_600, time(18, 30), timedelta(hours=18.5), Quantity(1110, "min")],
)
def test_a_time_of_day_comes_in_any_form(rules, starts):
    game = rules.start(starts=starts)
    game.advance("until 6:00")
    assert (game.starts, game.clock, game.time) == (66_600, "11:30", "day 2, 6:00")


@pytest.mark.parametrize("written", ["6", "6 am", "dawn", "25:00", "-1 h", "0.5 s"])
def test_anything_else_is_no_time_of_day(rules, game, written):
    for error in refusal(rules.start, starts=written), refusal(game.advance, f"until {written}"):
        assert error.message.endswith(f"a time of day from 0:00 to 24:00, not `{written}`.")


def test_until_the_present_time_is_a_whole_day(game):
    game.advance("until 5:00")
    assert game.elapsed == 24 * 3600


def test_a_game_has_a_time_of_day_if_its_rules_or_its_start_do(rules, moor):
    assert [game.time for game in (moor.start(), moor.start(starts="7:00"), rules.start())] == [
        "0:00",
        "day 1, 7:00",
        "day 1, 0:00",
    ]
    report = moor.start().to_json()
    assert "starts" not in report
    assert report["shared"] == {
        "values": {},
        "summary": {},
        "notes": {},
        "stopped": False,
        "effects": [],
    }


def test_one_character_outside_a_game_takes_both_kinds_and_a_time(rules):
    given = {"season": "winter", "grit": 4}
    assert rules.evaluate("[cold, grit == 4]", given) == [True, True]
    assert rules.evaluate("cold", given, starts="12:00") is False
    assert rules.evaluate("cold", given, starts="21:00") is True
    noon = rules.query("cold", "time_of_day", "now", "grit", starts="12:00")
    assert noon(given) == (False, Quantity(12, "h"), Quantity(0, "h"), 4)
    assert noon({"sky": "snow"}) == (True, Quantity(12, "h"), Quantity(0, "h"), 2)
    assert rules.explain("dark", starts="12:00").value is False
    rolled = rules.roll("d1 + (if cold then 10 else grit)", given, starts="12:00")
    assert (rolled.value, rolled.log[0].at, rolled.log[0].time) == (5, 0, "day 1, 12:00")


def test_shared_things_are_read_like_a_character_and_summarised_once(game):
    game.set({"sky": "snow", "chill": 1})
    shared, ada = game.shared, game["Ada"]
    assert shared.summary == {"sky": "snow", "barrel": litres(5), "leader": None}
    assert [effect.name for effect in shared.effects] == ["snowfall"]
    assert (ada.summary, ada.effects, ada["grit"]) == ({"chill": 1}, [], 2)
    assert {*ada.values} - {*shared.values} == {"grit", "friend", "chill"}
    assert shared["sum(one.chill for one in party)"] == game["GM"]["count(party)"] == 2
    assert shared.explain("cold").value is True
    assert refusal(shared.__getitem__, "chill").code == "not-shared"
    assert refusal(shared.refusal, "drink").code == "not-shared"
    assert shared.refusal("melt_snow") is None
    assert (game.party, "GM" in game) == (["Ada", "Bo"], False)


def test_shared_things_take_no_who(game):
    assert refusal(game.set, {"barrel": 1}, "Ada").code == "shared-for-one"
    assert refusal(game.do, "melt_snow", who="Ada").code == "shared-for-one"
    game.set({"barrel -=": "1 l"})
    game.do("melt_snow", dice=[3])
    assert game.shared["barrel"] == litres(5 - 1 + 3)


def test_if_able_skips_those_for_whom_nothing_is_left(game):
    game.join("Cy")
    with pytest.raises(RefusedError, match="Cy cannot `drink`"):
        game.do("drink")
    assert game.shared["barrel"] == litres(5)
    entries = game.do("drink", if_able=True)
    assert [entry.who for entry in entries if entry.kind == "skip"] == ["Cy"]
    assert game.shared["barrel"] == litres(1)


def test_a_character_is_given_by_name_and_nobody_is_none(game):
    game.set({"leader": "bo", "friend": "Bo"})
    entries = game.do("tend", {"patient": "BO"}, who="Ada", dice=[4])
    assert entries[0].details["arguments"] == {"patient": "Bo"}
    assert (entries[-1].who, game["Bo"]["chill"], game.shared["leader"]) == ("Bo", -1, "Bo")
    assert refusal(game.set, {"leader": "Cy"}).code == "unknown-character"
    game.set({"friend": None}, "Bo")
    assert [game[name]["friend"] for name in game] == ["Bo", None]
    game.leave("Bo")
    assert (game["Ada"]["friend"], game.shared["leader"]) == (None, None)
    fitting(game.to_json(), "play")
    game.undo()
    assert (game["Ada"]["friend"], game.shared["leader"]) == ("Bo", "Bo")


def test_the_gm_is_asked_for_the_shared_dice(game):
    dice, asked = {"GM": [], "Ada": []}, []
    for face in (2, 3):  # snow, and then more than Ada's grit in the snow
        with pytest.raises(DiceNeededError) as caught:
            game.advance("2 h", dice=dice)
        request = caught.value.request
        asked.append((request.who, request.reason, request.at))
        dice[request.who].append(face)
    game.advance("2 h", dice=dice)
    assert asked == [("GM", "dawn", 3600), ("Ada", "bite", 7200)]
    assert (game.shared["sky"], game["Ada"]["chill"]) == ("snow", 1)
    assert str(game.roll("d6 + count(party)", "GM", dice=[4])[-1]).endswith("count(party) = 6")
    assert refusal(game.roll, "d6 + grit", "GM").code == "not-shared"


def test_a_plain_list_covers_the_gm_only_in_a_game_of_one(game):
    assert refusal(game.advance, "2 h", dice=[2, 3]).code == "whose-dice"
    game.leave("Bo")
    rolls = [entry for entry in game.advance("2 h", dice=[2, 3]) if entry.kind == "roll"]
    assert [str(entry) for entry in rolls] == [
        "day 1, 6:00 GM: dawn: rolled 2 on d6",
        "day 1, 7:00 Ada: bite: rolled 3 on d6",
    ]


def test_undo_takes_back_the_gms_dice_even_after_a_save(rules, game):
    before = game.to_json()
    days = game.advance("5 days")
    game = rulewright.resumes(game.dumps(), rules)
    assert [*map(str, game.undo())] == [*map(str, days)]
    assert game.to_json() == before
    assert game.advance("5 days") == days


def test_what_is_upcoming_has_the_games_own_once(game):
    game.set({"sky": "snow"})
    game.advance("30 min")
    assert [(due.who, due.name, due.seconds) for due in game.upcoming] == [
        ("GM", "dawn", 1800),
        ("Ada", "bite", 1800),
        ("Bo", "bite", 1800),
    ]
    assert [due.name for due in game.shared.upcoming + game["Bo"].upcoming] == ["dawn", "bite"]
    report = game.to_json(who=["Bo", "GM"])
    assert ([*report["party"]], [due["who"] for due in report["upcoming"]]) == (
        ["Bo"],
        ["GM", "Bo"],
    )


def test_odds_about_the_party_need_no_who(game):
    # Snow comes on 2 in 6. Then Ada holds on 2 in 6, and Bo on 4 in 6.
    chance = Fraction(1, 3) * (1 - Fraction(2, 6) * Fraction(4, 6))
    for who in (None, "GM", "Bo"):
        assert game.odds(hearth.ANYBODY_CHILLED, who, "until 7:00")[True] == chance
    assert refusal(game.odds, "chill").code == "unknown-character"
    assert refusal(game.odds, "chill", "GM").code == "not-shared"
    ahead = game.ahead("2 h")
    assert ahead.odds("sky", "chill", "d6").shared == ("sky",)
    assert [*ahead.odds("sky", who="GM").party] == ["Ada", "Bo"]
    assert refusal(ahead.odds, "sky", who=["GM", "Cy"]).code == "unknown-character"


def test_rules_that_share_nothing_may_have_a_character_called_gm(moor):
    game = moor.start()
    game.join("Ada")
    game.join("GM", {"grit": 6})
    assert game["GM"]["grit"] == 6
    assert game.odds("grit", "GM") == {6: 1}
    assert [*game.to_json()["party"]] == ["Ada", "GM"]


@pytest.mark.parametrize(
    "world",
    [
        [],
        {"starts": "6:00"},
        {"starts": 86_400},
        {"values": []},
        {"newcomers": 1},
        {"unsettled": [1]},
    ],
    ids=str,
)
def test_a_save_with_a_damaged_world_is_refused(rules, game, world):
    saved = fitting(json.loads(game.dumps()), "save")
    saved["state"]["world"] = world
    with pytest.raises(SaveError, match=r"`state\.world.*` is not as it should be"):
        rulewright.resumes(json.dumps(saved), rules)
