"""The Python API, used as a bot or a character sheet uses it."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from importlib.resources import files
from threading import Barrier

import pytest

import rulewright
from rulewright import Due, GivenError, LimitError, Limits, RulesError, RulesText
from tests.support.paths import MOOR
from tests.support.random_commands import attempt, commands, night, played
from tests.support.schemas import fitting

MOOR_TEXT = (MOOR / "moor.yaml").read_text("utf-8")


@pytest.fixture
def game(moor):
    """At 0 °C a lowlander rolls d20 each hour against 11, less grit."""
    game = moor.start(seed=7)
    game.join("Ada", {"grit": 3})
    game.join("Bran")
    game.set({"temperature": "0 °C"})
    return game


def python(program, folder):
    finished = subprocess.run(
        [sys.executable, "-W", "error", "-c", program], cwd=folder, capture_output=True, text=True
    )
    assert (finished.returncode, finished.stderr) == (0, "")
    return finished.stdout


def test_a_whole_evening_prints_nothing_and_imports_no_front_end(tmp_path):
    program = """
import logging, random, sys
before = random.getstate(), sys.getrecursionlimit(), sys.get_int_max_str_digits()
import rulewright

assert rulewright.loads("name: warned\\nrules: {a: 5 + 10%}").warnings
game = rulewright.load_scenario("foe/blizzard").run()
game.odds("cold", game.party[0], "1 h"), game.to_json(), game.rules.describe()
game.save("camp.json")
rulewright.resume("camp.json").undo()
assert rulewright.check("nowhere.yaml").errors

assert before == (random.getstate(), sys.getrecursionlimit(), sys.get_int_max_str_digits())
assert not logging.root.handlers
front_ends = {"click", "matplotlib", "numpy", "jinja2", "fastapi", "starlette",
    "pydantic", "uvicorn", "nicegui", "rulewright.cli", "rulewright.web"}
assert not front_ends & set(sys.modules), front_ends & set(sys.modules)
"""
    assert python(program, tmp_path) == ""


def test_rules_and_games_from_text_touch_no_file_of_the_users(folder):
    program = f"""
import os, sys
import rulewright

here, touched = os.getcwd(), []
def watch(event, arguments):
    if event in ("open", "os.scandir") and isinstance(arguments[0], (str, os.PathLike)):
        touched.append(os.path.abspath(arguments[0]))
sys.addaudithook(watch)

game = rulewright.loads({MOOR_TEXT!a}, "name: mine\\nextends: moor").start()
game.join("Ada")
assert rulewright.resumes(game.dumps())["Ada"]["hp"] == 8
for base in ("moor", "moor.yaml", "./moor.yaml", here + "/moor.yaml"):
    try:
        rulewright.loads("name: mine\\nextends: " + base)
    except rulewright.RulesError as error:
        print(error.code)
assert not [path for path in touched if path.startswith(here + os.sep)], touched
"""
    assert python(program, folder).split() == ["no-file"] * 4


def test_a_text_extends_bundled_rules_and_is_named_in_its_faults():
    text = "name: mine\nextends: foe/exposure\nchange: {penalty_per_degree: -3}"
    assert rulewright.loads(text).evaluate("cold_modifier", {"temperature": -5}) == -15
    with pytest.raises(RulesError) as caught:
        rulewright.load(RulesText("name: x\nrules:\n  a: 1 + b\n", "upload.yaml"))
    (fault,) = caught.value.diagnostics
    place = fault.file, fault.line, fault.column
    assert (fault.code, place) == ("unknown-name", ("upload.yaml", 3, 10))


def test_a_form_can_be_built_from_the_definitions(moor):
    data = fitting(json.loads(json.dumps(moor.describe())), "describe")
    form = {one["name"]: one["field"] for one in data["definitions"] if one["kind"] == "input"}
    assert list(form) == ["temperature", "wind", "folk", "grit", "wearing", "marching"]
    assert form["folk"]["options"] == ["lowlander", "hill folk"]
    assert (form["grit"]["min"], form["grit"]["max"], form["wind"]["unit"]) == (0, 6, "mph")
    assert [one["name"] for one in data["definitions"] if one["kind"] == "action"] == ["sip"]
    game = moor.start()
    game.join("Filled in", {name: field["default"] for name, field in form.items()})
    game.join("Left blank")
    assert game["Filled in"].values == game["Left blank"].values


def emptied(data):
    for part in [*data.values()] if isinstance(data, dict) else [*data]:
        if isinstance(part, dict | list):
            emptied(part)
    data.clear()


@pytest.mark.parametrize("resumed", [False, True])
def test_what_an_app_is_handed_is_its_own_to_alter(game, resumed):
    game.set({"wearing": [{"name": "Rag", "warmth": "0 °C", "weight": 1}], "bitten": ["ear"]})
    entries = game.advance("1 h")
    game = rulewright.resumes(game.dumps(), game.rules) if resumed else game
    views = (game.rules.describe, game.to_json, lambda: game["Ada"].values, lambda: game.party)
    before = [repr(view()) for view in views]
    for handed in (entries, game.log, *(view() for view in views)):
        emptied(handed)
    assert [repr(view()) for view in views] == before


def test_entries_are_data_as_well_as_words(game):
    game.leave("Bran")
    check, change, level = game.advance("1 h", dice=[7])
    assert [(one.at, one.clock, one.who, one.cause) for one in (check, change)] == [
        (3600, "1:00", "Ada", "cold_roll")
    ] * 2
    assert check.details == {
        "check": "endure",
        "arguments": {"dc": 11},
        "dice": [{"term": "d20", "sides": 20, "faces": [7], "total": 7}],
        "rolls": {"roll": 7},
        "target": 8,
        "outcome": "failure",
    }
    assert (change.kind, change.details) == ("change", {"name": "chill", "before": 0, "after": 1})
    assert (level.kind, level.details) == ("level", {"name": "chill", "level": 1})
    assert str(change) == "1:00 Ada: cold_roll: chill 0 → 1"
    assert game.log[-3:] == game.recent(3) == [check, change, level]
    fitting(game.to_json(), "play")


def test_an_entry_is_worded_in_either_system_of_units(game):
    (entry,) = game.set({"temperature": "10 °C"}, who="Ada")
    assert entry.text_in("us") == "temperature 32 °F → 50 °F"
    assert entry.to_json("us")["after"] == {"value": 10, "unit": "°C", "exact": "10"}


def test_a_sheet_follows_the_game(game):
    ada = game["ada"]
    assert ada.refusal("sip") and ada.effects == []
    game.set({"chill": 2}, who="Ada")
    assert ada.summary == {"chill": 2, "hp": 9, "speed": rulewright.Quantity(Fraction(3, 2), "mph")}
    assert [(one.name, one.level) for one in ada.effects] == [("Shivering", 1), ("Stumbling", 2)]
    assert (ada.refusal("sip"), ada.stopped, ada["grit + 1"]) == (None, False, 3)
    game.set({"hp": 0}, who="Ada")
    assert ada.stopped and "dead" in ada.refusal("sip") and ada.upcoming == []


def test_what_falls_due_next_comes_soonest_first(game):
    game.advance("20 min")
    game.set({"temperature": "20 °C", "chill": 1}, who="Bran")
    game.join("Cat")
    before = game.dumps()
    assert game.upcoming == [
        Due("Bran", "thaw", "trigger", 30 * 60),
        Due("Ada", "cold_roll", "trigger", 40 * 60),
        Due("Cat", "cold_roll", "trigger", 60 * 60),
    ]
    assert game.upcoming[0].text == "thaw in 30 min" and game.dumps() == before


def test_a_meter_and_a_lasting_effect_fall_due_too():
    game = night().start()
    game.join("Ada", {"marching": True, "walked": "2 mi"})
    game.set({"cheered": True})
    assert [due.text for due in game.upcoming] == ["milestone in 1 h", "cheered ends in 1 h 40 min"]


@pytest.mark.parametrize("seed", range(3))
def test_nothing_is_rolled_or_changed_before_it_falls_due(seed):
    game, seen = night().start(seed), 0
    game.set({"temperature": 0, "marching": True})
    for command in commands(seed, 60):
        attempt(game, command)
        if due := game.upcoming:
            seen += 1
            early = game.advance(due[0].seconds - 1)
            assert [one for one in early if one.kind != "effect"] == []
            assert [one.seconds for one in game.upcoming[:1]] == [1]
            game.undo()
    assert seen > 10


def test_until_stops_when_it_turns_true_for_anybody(game):
    game.advance("9 h", until="chill >= 1", dice={"Ada": [20, 20], "Bran": [20, 2]})
    assert (game.clock, game["Ada"]["chill"], game["Bran"]["chill"]) == ("2:00", 0, 1)
    game.advance("9 h", until="chill >= 1", dice={"Ada": [2], "Bran": [20]})
    assert game.clock == "3:00"
    assert (game.advance("9 h", until="chill >= 1"), game.clock) == ([], "3:00")


@pytest.mark.parametrize(
    ("pause", "faces", "clock"), [(True, [2, 2], "2:00"), (False, [2, 2, 20], "3:00")]
)
def test_pause_when_stops_only_an_app_that_asks_for_it(pause, faces, clock):
    game = night().start()
    game.join("Ada", {"temperature": 0})
    entries = game.advance("3 h", pause=pause, dice=faces)
    assert game.clock == clock
    stops = [one.text for one in entries if one.kind == "pause"]
    assert stops == ["time stops, since chill >= 2"] * pause
    game.advance("59 min", pause=True)
    assert game.clock.endswith(":59")  # it held already, and so has not turned true


def test_until_stops_time_for_everybody_as_in_play(game):
    fumble, failure, success = Fraction(1, 20), Fraction(6, 20), Fraction(13, 20)
    goes_on = success * Fraction(12, 20)  # Bran too passes his first roll
    assert game.odds("chill", "Ada", "2 h", until="chill >= 1") == {
        0: success - goes_on * (1 - success),
        1: failure * (1 + goes_on),
        2: fumble * (1 + goes_on),
    }
    game.leave("Bran")
    assert game.odds("chill", within="2 h", until="chill >= 1") == {
        0: success**2,
        1: failure * (1 + success),
        2: fumble * (1 + success),
    }


def test_odds_are_for_the_character_who_is_named(game):
    assert game.odds("chill == 0", "bran", "1 h")[True] == Fraction(12, 20)
    assert game.odds("chill == 0", "Ada", "1 h")[True] == Fraction(13, 20)
    for who in (None, "Cat"):
        with pytest.raises(GivenError, match="unknown-character"):
            game.odds("chill", who)


def test_whoever_leaves_rolls_no_more_and_comes_back_afresh(game):
    bran = game["Bran"]
    game.set({"chill": 1})
    assert [(one.who, one.kind) for one in game.leave("bran")] == [("Bran", "leave")]
    assert game.party == ["Ada"] and "Bran" not in game
    assert {one.who for one in game.advance("1 h")} == {"Ada"}
    with pytest.raises(GivenError, match="unknown-character"):
        bran["hp"]
    game.join("Bran")
    assert bran["chill"] == 0


@pytest.mark.parametrize("who", [None, [], "", ["Ada", "Cat"]])
def test_nobody_leaves_by_a_slip(game, who):
    with pytest.raises(GivenError):
        game.leave(who)
    assert game.party == ["Ada", "Bran"]


def test_undo_takes_back_every_command_with_its_dice():
    game, trail = night().start(5), []
    for command in commands(5, 80):
        before = game.to_json()
        if command[0] != "undo" and not isinstance(entries := attempt(game, command), str):
            trail.append((before, command, entries))
    for before, command, entries in reversed(trail):
        assert game.undo() == entries
        assert attempt(game, command) == entries
        game.undo()
        assert game.to_json() == before
    assert len(trail) > 30 and not game.can_undo
    with pytest.raises(rulewright.RefusedError, match="nothing-to-undo"):
        game.undo()


def test_a_lowered_limit_holds_for_those_rules_and_their_games_alone(moor):
    strict = rulewright.loads(MOOR_TEXT, limits=Limits(dice=5, work=2000))
    game = strict.start()
    game.join("Ada", {"temperature": 0})
    before = game.dumps()
    for one in (game, rulewright.resumes(before, limits=strict.limits)):
        with pytest.raises(LimitError, match="limit-dice"):
            one.roll("6d6")
        with pytest.raises(LimitError, match="limit-work"):
            one.advance("1000 h", dice=lambda die: die.highest)
        assert one.dumps() == before
    assert moor.roll("6d1").value == 6
    with pytest.raises(LimitError, match="limit-file-bytes"):
        rulewright.loads(MOOR_TEXT, limits=Limits(file_bytes=100))


@pytest.mark.parametrize("work", [Limits().work + 1, 0, "5", None])
def test_a_limit_cannot_be_raised_or_taken_off(work):
    with pytest.raises(GivenError, match="bad-limit"):
        Limits(work=work)


def test_threads_share_rules_from_their_very_first_use():
    def evening(rules, seed):
        game = played(rules, seed, 40)
        game.join("Last", {"temperature": -seed})
        answers = [rules.evaluate(f"difficulty + {n}", {"wind": seed * n}) for n in range(10)]
        why = str(game["Last"].explain("speed")), rules.describe("cold_roll")
        return game.dumps(), game.to_json(), game.odds("chill", "Last", "2 h"), answers, why

    seeds, alone, shared = range(6), night(), night()
    together = Barrier(len(seeds))
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(len(seeds), initializer=together.wait) as pool:
            found = list(pool.map(evening, [shared] * len(seeds), seeds))
    finally:
        sys.setswitchinterval(usual)
    assert found == [evening(alone, seed) for seed in seeds]


def test_every_export_is_typed_and_documented():
    page = (MOOR.parent.parent / "docs" / "python.md").read_text("utf-8")
    assert files("rulewright").joinpath("py.typed").is_file()
    assert [name for name in rulewright.__all__ if f"`{name}" not in page] == []
    for name in rulewright.__all__:
        if name.endswith("Error"):
            assert issubclass(getattr(rulewright, name), rulewright.RulewrightError)


TICKS = (
    "name: base\nstate: {hp: {type: integer, start: 5}}\n"
    "triggers: {tick: {every: 1 min, do: hp += d6}}"
)


def test_a_lowered_limit_on_work_makes_sampling_play_fewer_games():
    game = rulewright.loads(TICKS, limits=Limits(work=5_000, odds_states=50)).start()
    game.join("Ada")
    odds = game.odds("hp", within="2 h")
    assert 100 <= odds.trials < 1_000
    assert abs(odds.mean - (5 + 120 * 3.5)) < 8


def test_an_input_without_a_value_is_noticed_and_hides_no_other_clock():
    game = rulewright.loads(TICKS).start()
    game.join("Ada")
    rain = "name: rain\ninputs: {wet: flag}\ntriggers: {w: {every: 1 h, while: wet, do: hp -= 1}}"
    game = rulewright.resumes(game.dumps(), rulewright.loads(TICKS, rain))
    assert "Ada: `wet` has no default, and no value yet." in game.notices
    assert game.upcoming == [Due("Ada", "tick", "trigger", 60)]


def test_a_face_can_be_left_to_the_engine():
    games = [rulewright.loads(TICKS).start(seed=3) for _ in range(2)]
    for game in games:
        game.join("Ada")
    games[0].advance("1 min")
    games[1].advance("3 min", dice=[6, None, "2"])
    assert games[1]["Ada"]["hp"] == games[0]["Ada"]["hp"] + 8


def test_a_list_can_be_given_as_a_player_types_it(exposure):
    typed = {"wearing": "[heavy robes, Duster]"}
    assert exposure.evaluate("wearing", typed) == ["heavy robes", "duster"]
    with pytest.raises(GivenError) as refused:
        exposure.evaluate("wearing", {"wearing": "[dustr]"})
    assert refused.value.hint == "Did you mean `duster`?"


def test_bundled_bases_load_under_limits_that_are_meant_for_uploads():
    limits = Limits(file_bytes=100, yaml_nodes=20)
    assert rulewright.loads("name: x\nextends: foe/exposure", limits=limits).name == "x"


def test_a_quantity_takes_a_float_as_it_is_written():
    amount = rulewright.Quantity(0.1, "kg")
    assert rulewright.to_json(amount) == {"value": 0.1, "unit": "kg", "exact": "1/10"}
    with pytest.raises(GivenError):
        rulewright.to_text(amount, "imperial")


def test_a_number_of_one_digit_leaves_the_interpreter_whole(tmp_path):
    program = """
from decimal import Decimal
import rulewright
from rulewright.api.handbook import handbook
rules = rulewright.loads("name: x\\ninputs: {luck: {type: number}}")
print(rules.evaluate("luck * 2", {"luck": Decimal(6)}))
handbook("foe/altitude")
print(bytes(2)[:1])
"""
    assert python(program, tmp_path) == "12\nb'\\x00'\n"
