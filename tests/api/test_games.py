"""Games, through the Python API."""

import hashlib
from collections import Counter
from datetime import timedelta
from fractions import Fraction

import pytest

import rulewright
from rulewright import Quantity


@pytest.fixture
def game(moor):
    game = moor.start(seed=7)
    game.join("Ada", {"grit": 3})
    game.join("Bran")
    game.set({"temperature": "0 °C"})
    return game


def faces(entries, who):
    mine = (entry for entry in entries if entry.who == who)
    return [face for one in mine for term in one.details.get("dice", ()) for face in term["faces"]]


def test_values_come_as_python_types(moor):
    values = moor.query("grit", "grit / 4", "is_cold", "folk", "wearing", "speed")
    assert values({"wearing": ["Wool-Cloak"]}) == (
        *(2, Fraction(1, 2), False, "lowlander", ["wool cloak"]),
        Quantity(3, "mph"),
    )


def test_every_value_is_accepted_back(moor):
    first = {"temperature": "0 °F", "wearing": ["fur coat", {"like": "fur coat", "weight": "1 kg"}]}
    values = dict(zip(first, moor.query(*first)(first), strict=True))
    for given in (values, rulewright.to_json(values)):
        assert moor.evaluate("temperature as °F", given) == 0
        assert moor.evaluate("load as kg", given) == 6


def test_a_float_means_its_digits(moor):
    assert moor.evaluate("wind", {"wind": 0.1}).value == Fraction(1, 10)


@pytest.mark.parametrize(
    "duration", ["1 h 30 min", 5400, timedelta(hours=1.5), Quantity(90, "min")]
)
def test_a_duration_may_be_given_in_several_ways(game, duration):
    game.advance(duration)
    assert game.elapsed == 5400


def test_a_check_is_logged_with_its_dice_target_and_outcome(game):
    check, change, level = (e for e in game.advance("1 h", dice={"Ada": [7]}) if e.who == "Ada")
    assert (check.at, check.kind, check.cause) == (3600, "check", "cold_roll")
    assert check.details["dice"] == [{"term": "d20", "sides": 20, "faces": [7], "total": 7}]
    assert (check.details["target"], check.details["outcome"]) == (11 - 3, "failure")
    assert change.details == {"name": "chill", "before": 0, "after": 1}
    assert level.text == "reaches chill 1, Shivering"


def test_the_stream_is_splitmix64_from_the_seed_and_the_name(game):
    state, expected = int.from_bytes(hashlib.sha256(b"7:ada").digest()[:8], "big"), []
    for _ in range(5):
        state = word = (state + 0x9E3779B97F4A7C15) % 2**64
        for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1)):
            word = (word ^ (word >> shift)) * factor % 2**64
        expected.append(1 + word % 100)
    assert faces(game.roll("2d100", "Ada") + game.roll("3d100", "Ada"), "Ada") == expected


def test_the_stream_is_fair(game):
    counts = Counter(face for _ in range(6) for face in faces(game.roll("1000d6", "Ada"), "Ada"))
    chi_squared = sum((counts[face] - 1000) ** 2 / 1000 for face in range(1, 7))
    assert chi_squared < 20.5  # the 99.9th percentile for five degrees of freedom


def test_one_character_does_not_disturb_another(moor, game):
    alone = moor.start(seed=7)
    alone.join("Bran", {"temperature": "0 °C"})
    assert faces(alone.advance("5 h"), "Bran") == faces(game.advance("5 h"), "Bran") != []


@pytest.mark.parametrize(
    ("command", "error"),
    [
        (lambda game: game.advance("2 h", dice={"Bran": [20]}), rulewright.DiceNeededError),
        (lambda game: game.advance("1 h", dice={"Bran": [20, 20]}), rulewright.DiceError),
        (lambda game: game.advance("1 h", dice={"Bran": [21]}), rulewright.DiceError),
        (lambda game: game.advance("1 h", dice=[3, 4]), rulewright.GivenError),
        (
            lambda game: game.advance("2 h", until="1 / (2 - cold_roll.count) > 9"),
            rulewright.PlayError,
        ),
        (lambda game: game.advance("-1 h"), rulewright.GivenError),
        (lambda game: game.set({"wind": 5, "grit": 9}), rulewright.GivenError),
        (lambda game: game.set({"wind": 5}, who=["Ada", "Cat"]), rulewright.GivenError),
        (lambda game: game.join("ada"), rulewright.GivenError),
        (lambda game: game.do("sip"), rulewright.RefusedError),
    ],
)
def test_a_failed_command_changes_nothing_not_even_the_dice(moor, game, command, error):
    game.set({"chill": 1}, who="Ada")
    before = game.to_json()
    with pytest.raises(error):
        command(game)
    assert game.to_json() == before
    fresh = moor.start(seed=7)
    fresh.join("Ada")
    assert faces(game.roll("9d20", "Ada"), "Ada") == faces(fresh.roll("9d20"), "Ada")


def test_a_fault_in_play_names_the_place_the_character_and_the_time():
    rules = rulewright.loads(
        "name: x\nstate: {n: number}\ntriggers:\n  t: {every: 90 min, do: n = 1 / n}"
    )
    game = rules.start()
    game.join("Ada")
    with pytest.raises(rulewright.PlayError, match="Ada, at 1:30: This divides by zero") as caught:
        game.advance("2 h")
    assert (caught.value.diagnostics[0].line, caught.value.diagnostics[0].column) == (4, 30)


def test_a_newcomer_starts_from_what_was_set_for_everybody(game):
    game.set({"wind": "30 mph"}, who="Ada")
    game.set({"brandy": "1 fl oz"})
    game.join("Cat")
    cat = game["cat"]
    assert (cat["temperature"].value, cat["wind"].value, cat["brandy"].value) == (0, 0, 4)


def test_until_stops_everybody_at_the_same_second(game):
    game.set({"marching": True})
    game.advance("30 min")
    game.set({"walked": 0}, who="Bran")
    entries = game.advance("9 h", until="walked >= 2 mi")
    assert game.elapsed == 40 * 60
    assert game["Bran"]["walked"] == Quantity(Fraction(1, 2), "mi")
    assert [(entry.who, entry.kind) for entry in entries] == [("Ada", "pause")]


def test_a_missing_input_lists_the_others_that_may_be_read():
    rules = rulewright.loads(
        "name: x\ninputs: {a: integer, b: integer, c: flag}\nrules: {r: a + b}"
    )
    assert rules.evaluate("if c then r else 1", {"c": False}) == 1
    with pytest.raises(rulewright.MissingInputError) as caught:
        rules.evaluate("r")
    assert caught.value.inputs == ("a", "b")
