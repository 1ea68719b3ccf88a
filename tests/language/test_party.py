"""What the examples of a party cannot say: the log, the streams of dice, and errors in play."""

import pytest

import rulewright
from tests.language.test_language import rules


def party(name, members, *, seed=1, given=None, starts=None):
    game = rules(name).start(seed, given=given, starts=starts)
    for member, values in members.items():
        game.join(member, values)
    return game


def lines(entries):
    return [(entry.who, entry.kind) for entry in entries]


def test_a_change_to_another_is_logged_under_their_name():
    game = party("characters", {"Ada": {}, "Bo": {"cold": 2}})
    entries = game.do("warm", {"patient": "Bo"}, who="Ada")
    assert lines(entries) == [("Ada", "action"), ("Bo", "change")]


def test_an_action_that_is_run_on_another_is_logged_in_their_name():
    game = party("characters", {"Ada": {}, "Bo": {"cold": 2}})
    entries = game.do("nurse", {"patient": "Bo"}, who="Ada")
    assert lines(entries)[1:] == [
        ("Bo", "roll"),
        ("Bo", "change"),
        ("Ada", "roll"),
        ("Ada", "change"),
    ]


@pytest.mark.parametrize(("values", "reason"), [({}, "cold > 0"), ({"dead": True}, "dead")])
def test_the_log_says_why_an_action_was_skipped_for_another(values, reason):
    game = party("characters", {"Ada": {}, "Bo": values})
    skip = game.do("nurse", {"patient": "Bo"}, who="Ada")[1]
    assert (skip.who, skip.kind) == ("Bo", "skip")
    assert reason in skip.text


def test_shared_steps_are_the_gms_and_a_change_to_shared_state_is_its_makers():
    entries = party("gm", {"Ada": {}, "Bo": {}}).do("tempt fate", who="Bo")
    assert lines(entries) == [
        ("Bo", "action"),
        *(("Bo", "roll"), ("Bo", "change")),
        *(("GM", "roll"), ("GM", "change")),
        *(("Bo", "roll"), ("Bo", "change")),
        ("Bo", "change"),
        *(("GM", "level"), ("GM", "roll"), ("GM", "change")),
    ]


def test_a_shared_effect_is_logged_once():
    entries = party("sharing", {"Ada": {}, "Bo": {"sheltered": True}}).set({"storm": True})
    assert lines(entries) == [("GM", "change"), ("GM", "effect"), ("Bo", "effect")]


def test_if_able_logs_whom_it_skips():
    game = party("order-of-a-party", {"Ada": {}, "Bo": {}, "Cy": {}})
    entries = game.do("eat", if_able=True)
    assert [line for line in lines(entries) if line[1] != "change"] == [
        ("Ada", "action"),
        ("Bo", "action"),
        ("Cy", "skip"),
    ]


def test_a_refusal_at_somebodys_turn_undoes_the_dice_too():
    spared, tried = (party("order-of-a-party", {"Ada": {}, "Bo": {}, "Cy": {}}) for _ in range(2))
    with pytest.raises(rulewright.RefusedError, match="Cy cannot"):
        tried.do("gamble")
    assert tried.to_json() == spared.to_json()


def test_the_gm_rolls_from_the_stream_of_that_name_whoever_is_in_the_party():
    plain = rulewright.loads("name: plain").start(5)
    plain.join("GM")
    face = plain.roll("d100")[-1].details["value"]
    for members in ({"Ada": {}}, {"Bo": {}, "Cy": {}}):
        game = party("gm", members, seed=5)
        game.roll("d100")
        game.do("rumble")
        assert list(game.shared["faces"]) == [face]


def test_the_gm_is_asked_for_the_dice_of_shared_things():
    asked = []
    game = party("gm", {"Ada": {}, "Bo": {}}, given={"rolling": True})
    game.advance("1 h", dice=lambda request: asked.append((request.who, request.die)) or 1)
    assert asked == [("GM", "d20"), ("Ada", "d4"), ("Bo", "d4")]


@pytest.mark.parametrize("action", ["borrow a blow", "warm at second hand"])
def test_reading_from_nobody_is_an_error_in_play(action):
    with pytest.raises(rulewright.PlayError) as caught:
        party("characters", {"Ada": {}}).do(action)
    assert caught.value.code == "nobody"


@pytest.mark.parametrize(
    ("formula", "error"), [("need", "MissingInputError"), ("1 / n", "PlayError")]
)
def test_an_error_says_whose_value_was_being_read(formula, error):
    game = rulewright.loads(
        f"name: x\ninputs: {{need: integer, n: {{type: integer, default: 0}}}}\n"
        f"rules: {{own: {formula}}}"
    ).start()
    game.join("Ada", {"need": 1, "n": 1})
    game.join("Bo")
    with pytest.raises(getattr(rulewright, error), match="Ada, at 0:00: Reading from Bo: "):
        game["Ada"]["sum(one.own for one in party)"]


def test_nobody_is_null_in_json():
    game = party("characters", {"Ada": {}})
    change = game.do("carry", {"whom": "Ada"})[1].to_json()
    assert (change["before"], change["after"]) == (None, "Ada")


def test_an_entry_counts_from_the_start_and_is_printed_with_the_day():
    game = party("clock", {"Ada": {}}, given={"case": "dawn"}, starts="22:00")
    (entry,) = game.advance("until 6:00")
    assert (entry.at, entry.clock, game.elapsed, game.clock) == (28800, "8:00", 28800, "8:00")
    assert str(entry).startswith("day 2, 6:00 Ada")


@pytest.mark.parametrize(
    ("name", "starts", "shown"),
    [("gm", None, "0:00 "), ("gm", "0:00", "day 1, 0:00 "), ("clock", None, "day 1, 0:00 ")],
)
def test_the_day_is_printed_if_a_start_is_given_or_the_rules_use_the_clock(name, starts, shown):
    assert str(party(name, {"Ada": {}}, starts=starts).log[0]).startswith(shown)


def test_a_given_shared_value_is_refused_once_the_party_is_known():
    game = rules("order-of-a-party").start(1, given={"room": 2, "tents": 3})
    with pytest.raises(rulewright.GivenError, match="at most 2"):
        game.join("Ada")


@pytest.mark.parametrize("case", ["bells", "noon", "hourly", "nightly"])
def test_a_year_of_days_and_nights_is_within_the_limit_of_work(case):
    game = party("clock", {"Ada": {}}, given={"case": case, "rung": []})
    game.advance("1 year" if case in ("bells", "noon") else "60 days")
    assert game["Ada"]["sunned as s"] == (12 * 3600 + 30 * 60 + 15) * (game.elapsed // 86400)


def test_a_single_character_outside_a_game_is_given_both_kinds_of_value():
    assert rules("sharing").evaluate("load + wind", {"bulk": 5, "storm": True}) == 11
