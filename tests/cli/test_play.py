"""An evening at the terminal, one `rulewright play` at a time."""

import io
import shlex
from pathlib import Path

import pytest

import rulewright


@pytest.fixture
def play(cli, folder):
    def run(line, status=0):
        finished = cli("play", "camp.json", *shlex.split(line))
        assert finished.status == status, finished
        return finished

    return run


@pytest.fixture
def camp(play):
    """Ada rolls d20 each hour against 8, and Bran against 9."""
    play("start moor.yaml --seed 7 --set temperature=0C")
    play("join Ada grit=3")
    play("join Bran")
    return play


def saved(formula):
    game = rulewright.resume("camp.json")
    return [game[name][formula] for name in game]


def lines(finished):
    return [" ".join(line.split()) for line in finished.out.splitlines() if line]


def test_an_evening_is_the_game_that_python_plays(camp, moor):
    for line in (
        "pass 2 h",
        "set chill=1 --who Bran",
        "do sip --who bran",
        "join Cat folk=hill folk",
        "roll 2d6 + grit",
        "undo",
        "leave Ada",
        "pass 1h30m",
    ):
        camp(line)
    game = moor.start(7)
    game.set({"temperature": 0})
    game.join("Ada", {"grit": 3})
    game.join("Bran")
    game.advance("2 h")
    game.set({"chill": 1}, "Bran")
    game.do("sip", who="Bran")
    game.join("Cat", {"folk": "hill folk"})
    game.leave("Ada")
    game.advance("90 min")
    assert camp("log --json").json("play") == game.to_json()


def test_start_plays_a_scenario_and_never_replaces_a_game(play):
    assert play("start crossing.yaml --seed 3").out.endswith("on the moor, with seed 3.\n")
    assert saved("chill") == [1, 2]
    assert "already-exists" in play("start moor.yaml", 1).err
    assert saved("chill") == [1, 2]


def test_house_rules_stay_with_the_game_until_others_are_named(play):
    play("start moor.yaml --house wet-moor.yaml")
    play("join Ada raining=yes")
    assert saved("soaked") == [True]
    changed = play("rules moor.yaml")
    assert "no longer have `raining`" in changed.err
    assert changed.out == "camp.json is now played under moor.yaml.\n"
    play("rules wet-moor.yaml")
    assert saved("soaked") == [True]


def test_an_edit_is_reported_until_a_command_saves_it(camp):
    rules = Path("moor.yaml")
    rules.write_bytes(rules.read_bytes().replace(b"every: 1 h", b"every: 2 h"))
    notice = "Since this game was saved, the rules have changed `cold_roll`.\n"
    assert [camp(line).err for line in ("show", "pass 1 h", "show")] == [notice, notice, ""]


@pytest.mark.parametrize(
    "words", ["food -= 1", "food-=1", "'food -= 1'", "food -=1", "food-= 1", "food += -1"]
)
def test_a_relative_change_starts_from_where_each_stands(play, words):
    Path("larder.yaml").write_text("name: larder\nstate: {food: {type: integer, min: 0}}")
    play("start larder.yaml")
    play("join Clover food=3")
    play("join Zuri --set food=1")
    assert lines(play(f"set {words}")) == ["0:00 Clover food 3 → 2", "Zuri food 1 → 0"]
    assert "Zuri, at 0:00: `food` must be at least 0" in play(f"set {words}", 1).err
    assert saved("food") == [2, 0]


def test_values_need_no_quotes(camp):
    camp("set temperature = -4 F wearing += fur coat brandy -= 1 fl oz folk=hill folk")
    camp("set wearing+=[wool cloak, wool cloak] --who Ada")
    assert saved("temperature == -20 °C and brandy == 3 fl oz and folk.hardy") == [True, True]
    assert saved("wearing") == [["fur coat", "wool cloak", "wool cloak"], ["fur coat"]]


def test_an_action_takes_arguments(play):
    text = "name: well\nstate: {drunk: ml}\nactions:\n  drink: {given: {of: l}, do: drunk += of}"
    Path("well.yaml").write_text(text)
    play("start well.yaml")
    play("join Ada")
    play("do drink of=1/2 l")
    assert saved("drunk as ml") == [500]


def test_pass_stops_at_a_pause_unless_told_not_to(play):
    Path("wary.yaml").write_text("name: wary\nextends: ./moor.yaml\npause_when: chill >= 1")
    play("start wary.yaml")
    play("join Ada temperature=0C")
    assert lines(play("pass 3 h --dice 20,2"))[-2:] == [
        "time stops, since chill >= 1",
        "It is now 2:00.",
    ]
    play("undo")
    assert lines(play("pass 3 h --no-pause --dice 20,2,20"))[-1] == "It is now 3:00."


def test_until_says_when_it_holds_already(camp):
    line = "pass 9 h --until 'chill > 0'"
    assert (
        lines(camp(f"{line} --dice Ada=20 --dice Bran=9,2 --dice Ada=2"))[-1] == "It is now 2:00."
    )
    assert camp(line).out == "No time has passed, since `chill > 0` holds already.\n"


def test_ask_prompts_for_each_die_until_it_gets_a_face(camp, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("21\nseven\n 7 \n\n"))
    asked = camp("pass 1 h --ask --json")
    assert asked.err.count("Ada must roll d20 for cold_roll, needing 8 or more") == 3
    assert asked.err.count("A d20 shows 1 to 20.") == 2
    assert asked.err.count("Bran must roll d20 for cold_roll, needing 9 or more") == 1
    camp("undo")
    assert camp("pass 1 h --dice Ada=7 --json").json("play") == asked.json("play")
    assert saved("chill")[0] == 1


def test_ask_takes_00_for_a_hundred(camp, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("00\n"))
    assert lines(camp("roll d% --who Ada --ask"))[-1] == "d% = 100"


def test_ask_that_is_broken_off_changes_nothing(camp, monkeypatch):
    before = Path("camp.json").read_bytes()
    monkeypatch.setattr("sys.stdin", io.StringIO("1\n"))
    assert "nothing has changed" in camp("pass 1 h --ask", 1).err
    assert Path("camp.json").read_bytes() == before


def test_show_next_explain_and_log_only_read(camp):
    camp("pass 80 min --dice Ada=2 --dice Bran=20")
    before = Path("camp.json").read_bytes()
    assert lines(camp("show ada")) == [
        "It is 1:20.",
        "Ada",
        "chill 1 · hp 9 · speed 3 mph",
        "Shivering (chill 1) grit −1",
    ]
    assert list(camp("show --who Bran --json").json("play")["party"]) == ["Bran"]
    assert lines(camp("next")) == ["Ada cold_roll in 40 min", "Bran cold_roll in 40 min"]
    assert [one["seconds"] for one in camp("next Ada --json").json("play")["upcoming"]] == [2400]
    assert "-1 from Shivering" in camp("explain grit --who Ada").out
    assert "Bran: temperature = 32 °F" in camp("explain temperature --units us").out
    assert camp("explain grit + 1 --who Ada --json").json("explain")["value"] == 3
    assert lines(camp("log"))[:2] == ["0:00 Ada joins", "Bran joins"]
    assert Path("camp.json").read_bytes() == before


def test_the_end_of_the_log_knows_who_was_there_at_the_time(camp):
    for line in ("set wind=1mph", "join Cat", "set wind=2mph --who Ada --who Bran", "leave Cat"):
        camp(line)
    camp("set wind=3mph")
    expected = [
        "everybody wind 0 mph → 1 mph",
        "Cat joins",
        "Ada wind 1 mph → 2 mph",
        "Bran wind 1 mph → 2 mph",
        "Cat leaves",
        "everybody wind 2 mph → 3 mph",
    ]

    def log(flags):
        return [line.removeprefix("0:00 ") for line in lines(camp(f"log {flags}"))]

    assert log("")[2:] == log("--last 99")[2:] == log("--last 8") == expected
    assert log("--last 7") == ["Bran wind 0 mph → 1 mph", *expected[1:]]
    assert log("--last 5") == expected[2:]
    assert log("--last 1") == ["Bran wind 2 mph → 3 mph"]
    assert log("--who cat") == ["Cat joins", "leaves"]
    assert log("--who Ada --last 2") == ["Ada wind 1 mph → 2 mph", "wind 2 mph → 3 mph"]


def test_undo_says_what_it_took_back(camp):
    assert lines(camp("undo")) == [
        "Took back the last command:",
        "0:00 Bran joins",
        "It is now 0:00.",
    ]
    camp("undo"), camp("undo")
    assert "nothing-to-undo" in camp("undo", 1).err


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("dance", 2, "Choose from start, join"),
        ("pass", 2, "play FILE pass DURATION"),
        ("pass 1 h --who Ada", 2, "does not take '--who'"),
        ("pass 1 h --askk", 2, "does not take '--askk'"),
        ("pass 1 h --ask --dice 3", 2, "not both"),
        ("pass 1 h --dice 3 --dice Ada=3", 2, "a name, or none"),
        ("undo 3", 2, "play FILE undo"),
        ("join Old Tom grit=1", 2, "goes in quotes"),
        ("set hp", 2, "NAME=VALUE"),
        ("set hp -=", 1, "needs a value"),
        ("set hpp=1", 1, "Did you mean `hp`?"),
        ("pass -1h", 1, "only forwards"),
        ("pass 1", 1, "[missing-unit]"),
        ("pass 1 h --dice Ada=3 --dice ada=4", 1, "same character twice"),
        ("pass 2 h --dice Ada=20", 1, "Ada must roll d20"),
        ("do sip", 1, "Ada cannot `sip`"),
        ("leave Adda", 1, "Did you mean `Ada`?"),
        ("log --who Cat", 1, "Nobody called `Cat`"),
        ("explain hp --json", 1, "--who"),
        ("rules nowhere.yaml", 1, "nowhere.yaml"),
    ],
)
def test_a_slip_is_named_and_changes_nothing(camp, line, status, words):
    before = Path("camp.json").read_bytes()
    finished = camp(line, status)
    assert words in finished.err and finished.out == ""
    assert Path("camp.json").read_bytes() == before


@pytest.mark.parametrize("line", ["show", "join Ada", "undo"])
def test_without_a_game_it_says_how_to_begin(play, folder, line):
    assert "play camp.json start" in play(line, 1).err
    assert not [*folder.glob("*camp*")]
