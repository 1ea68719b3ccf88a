"""A game that is saved and resumed goes on as if it had never stopped."""

import json
import random
from fractions import Fraction

import pytest
from benchmarks.campaign import campaign
from hypothesis import given, settings
from hypothesis import strategies as st

import rulewright
from tests.support import random_rulesets
from tests.support.random_commands import attempt, commands, night, played
from tests.support.schemas import fitting


@pytest.fixture(scope="module")
def rules():
    return night()


def standing(game):
    characters = {name: (game[name].values, str(game[name].explain("felt"))) for name in game}
    return game.elapsed, game.party, characters, game.upcoming, game.can_undo, game.notices


def through_text(game, _path):
    return rulewright.resumes(game.dumps(), game.rules)


def through_a_file(game, path):
    game.save(path)
    return rulewright.resume(path, game.rules)


def through_javascript(game, _path):
    """Which reads every number as a float, and may put keys in another order."""
    data = json.loads(game.dumps(), parse_int=lambda digits: int(float(digits)))
    return rulewright.resumes(json.dumps(data, sort_keys=True), game.rules)


@pytest.mark.parametrize("way", [through_text, through_a_file, through_javascript])
@pytest.mark.parametrize(("seed", "often"), [(1, 1), (2, 0.3), (3, 0.3), (4, 0.1), (5, 0.02)])
def test_stopping_anywhere_makes_no_difference(rules, tmp_path, way, seed, often):
    seed += 10 * len(way.__name__)
    steady, stopping, chance = rules.start(seed), rules.start(seed), random.Random(seed)
    for command in commands(seed, 90):
        assert attempt(stopping, command) == attempt(steady, command), command
        if chance.random() < often:
            stopping = way(stopping, tmp_path / "game.json")
            assert standing(stopping) == standing(steady), command
    stopping = way(stopping, tmp_path / "game.json")
    for units in (None, "metric", "us"):
        assert [one.to_json(units) for one in stopping.log] == [
            one.to_json(units) for one in steady.log
        ]
    assert stopping.recent(70) == steady.log[-70:]
    while steady.can_undo:
        assert stopping.roll("d1000") == steady.roll("d1000")
        assert [stopping.undo(), stopping.undo()] == [steady.undo(), steady.undo()]
        assert standing(stopping) == standing(steady)


@settings(max_examples=40)
@given(random_rulesets.rulesets(), random_rulesets.arguments(), st.integers(1, 20))
def test_stopping_makes_no_difference_under_random_rules(text, arguments, seconds):
    rules = rulewright.loads(text, limits=rulewright.Limits(settle_events=200))
    steady, stopping = rules.start(1), rules.start(1)
    turn = [("advance", [seconds], {}), ("do", ["act", arguments], {})]
    undo = ("undo", [], {})
    for command in [("join", ["A", {"lit": True, "n": 2}], {}), *turn * 2, undo, undo, *turn]:
        assert attempt(stopping, command) == attempt(steady, command), command
        stopping = through_text(stopping, None)
        assert stopping.to_json() == steady.to_json(), command


def test_the_save_names_its_own_rules(rules, tmp_path):
    game = played(rules, 1, 30)
    game.save(tmp_path / "game.json")
    for again in (rulewright.resume(tmp_path / "game.json"), rulewright.resumes(game.dumps())):
        assert standing(again) == standing(game)


@pytest.mark.parametrize(
    "name", [one.name for one in rulewright.list_bundled() if one.kind == "scenario"]
)
def test_each_bundled_scenario_can_be_saved_and_played_on(name):
    game = rulewright.load_scenario(name).run(seed=3)
    again = rulewright.resumes(game.dumps(), game.rules)
    assert again.advance("5 h") == game.advance("5 h")
    assert again.to_json() == game.to_json()


def test_a_save_fits_its_schema_and_its_state_holds_no_float(rules):
    text = played(rules, 2, 120).dumps()
    save = fitting(json.loads(text), "save")
    assert save["history"]["packed"] and save["history"]["recent"]
    json.loads(json.dumps(save["state"]), parse_float=pytest.fail)


@pytest.mark.parametrize(
    "number",
    [Fraction(1, 3), Fraction(1, 10), 2**53, -(2**53) - 1, 10**999, Fraction(-(3**2000), 7**1100)],
    ids=lambda number: str(number)[:20],
)
def test_every_number_is_exact(number):
    rules = rulewright.loads("name: x\ninputs: {heat: °C}\nstate: {n: number, ns: list of ft}")
    game = rules.start(seed=2**64 - 1)
    game.join("Ada", {"n": number, "heat": number, "ns": [number]})
    game.set({"n": 0})
    game.advance(2**60 + 1)
    again = through_javascript(game, None)
    assert (again.seed, again.elapsed) == (2**64 - 1, 2**60 + 1)
    assert again.log == game.log
    again.undo(), again.undo()
    ada = again["Ada"]
    assert (ada["n"], ada["heat"].value, ada["ns"][0].value) == (number, number, number)


def test_a_campaign_of_ten_thousand_commands_stays_under_20_mb():
    game = campaign(10_000)
    text = game.dumps()
    assert len(game.party) == 6 and len(text.encode()) < 20_000_000
    again = rulewright.resumes(text, game.rules)
    assert again.undo() == game.undo()
    assert again.advance("1 h") == game.advance("1 h")


def test_a_command_on_a_long_game_unpacks_none_of_its_history(rules):
    text = played(rules, 3, 120).dumps()
    game = rulewright.resumes(text, limits=rulewright.Limits(history_bytes=1))
    game.join("Newcomer")
    assert [entry.kind for entry in game.recent(1)] == ["join"]
    assert (
        json.loads(game.dumps())["history"]["packed"][0] == json.loads(text)["history"]["packed"][0]
    )
    with pytest.raises(rulewright.LimitError, match="limit-history-bytes"):
        game.recent(10**30)
