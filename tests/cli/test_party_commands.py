"""Shared things, the time of day and the GM, on the command line."""

import io
import json
import shlex
from importlib.resources import files
from pathlib import Path
from xml.etree import ElementTree

import pytest

import rulewright
from tests.support import hearth
from tests.support.schemas import fitting


@pytest.fixture
def run(cli, folder):
    hearth.write(folder)

    def run(line, status=0):
        finished = cli(*shlex.split(line))
        assert finished.status == status, finished
        return finished

    return run


@pytest.fixture
def play(run):
    def play(line, status=0):
        return run(f"play game.json {line}", status)

    play("start hearth.yaml --starts 5:00 --set barrel=3l --set grit=2")
    play("join Ada")
    play("join 'Old Tom' friend=ada")
    return play


def lines(finished):
    found = (line.strip("█▏▎▍▌▋▊▉ ") for line in finished.out.splitlines())
    return [" ".join(line.split()) for line in found if line]


def test_one_character_takes_both_kinds_and_a_time(run):
    flags = "--set season=winter --set grit=4"
    assert lines(run(f"eval hearth.yaml cold grit {flags}")) == ["cold = yes", "grit = 4"]
    assert lines(run(f"eval hearth.yaml cold {flags} --starts 12:00")) == ["cold = no"]
    assert lines(run(f"explain hearth.yaml cold {flags} --starts 12:00"))[0].startswith("cold = no")
    rolled = run("roll hearth.yaml 'if dark then me else friend' --starts 12:00 --json")
    assert rolled.json("roll")["value"] is None
    assert run("eval hearth.yaml leader --json").json("eval") == {"values": {"leader": None}}
    assert "needs a time of day" in run("eval hearth.yaml cold --starts noon", 1).err


def test_a_run_shows_the_time_of_day_and_what_is_shared_once(run):
    shown = lines(run("run dawn.yaml --starts 6:30 --set leader=ada --set barrel=1l --set chill=2"))
    assert shown[1:-1] == [
        "day 1, 6:30 Ada joins",
        "Old Tom joins",
        "After 30 min (day 1, 7:00):",
        "Shared",
        "sky clear · barrel 1 l · leader Ada",
        *("Ada", "chill 2", "Old Tom", "chill 2"),
    ]


def test_the_story_of_a_shared_action_is_told_to_everybody(run):
    steps = "steps: [{do: melt_snow, text: The pot steams., dice: [1]}]"
    Path("pot.yaml").write_text(hearth.SCENARIO.replace("steps: [pass: until 7:00]", steps))
    assert lines(run("run pot.yaml"))[3:5] == ["day 1, 5:00 The pot steams.", "GM does melt_snow"]


def test_any_rules_can_start_at_a_time_of_day(run):
    shown = lines(run("run moor.yaml --starts 23:30 --for 'until 0:15'"))
    assert shown[1:4] == [
        "day 1, 23:30 character joins",
        "After 45 min (day 2, 0:15):",
        "character",
    ]


def test_a_runs_json_has_what_is_shared(run):
    report = run("run dawn.yaml --set barrel=1l --json").json("run")
    assert (report["starts"], report["elapsed"]) == (5 * 3600, 2 * 3600)
    assert report["shared"].keys() == report["party"]["Ada"].keys()
    assert report["shared"]["summary"]["barrel"]["exact"] == "1"
    assert [one["values"]["friend"] for one in report["party"].values()] == ["Old Tom", None]
    assert [report["log"][2][key] for key in ("at", "who", "cause")] == [3600, "GM", "dawn"]


def test_a_failed_test_shows_the_time_of_day(run):
    steps = "steps: [{pass: 1 h, dice: {GM: [6]}}, {set: {friend: nobody}}, expect: {sky: snow}]"
    Path("wrong.yaml").write_text(hearth.SCENARIO.replace("steps: [pass: until 7:00]", steps))
    assert "day 1, 6:00 GM dawn: rolled 6 on d6" in lines(run("test wrong.yaml", 1))
    (result,) = run("test wrong.yaml --json", 1).json("test")["results"]
    assert (result["log"][-1]["before"], result["log"][-1]["after"]) == ("Old Tom", None)


def test_odds_about_the_whole_game_are_shown_once(run):
    shown = lines(run(f"odds dawn.yaml '{hearth.ANYBODY_CHILLED}' 'chill > 0' d2"))
    # Snow comes on 2 in 6. Then Ada is chilled on 4 in 6, and Old Tom on 2 in 6.
    assert shown[:3] == [hearth.ANYBODY_CHILLED, "no 74.07%", "yes 25.93%"]
    assert [line for line in shown if ": " in line] == [
        *("Ada: chill > 0", "Old Tom: chill > 0"),
        *("Ada: d2", "Old Tom: d2"),
    ]
    assert lines(run("odds dawn.yaml sky --who GM --every 1h"))[:4] == [
        "sky",
        "time clear snow",
        "0 s 100% 0%",
        "1 h 66.67% 33.33%",
    ]
    assert "not-shared" in run("odds dawn.yaml chill --who GM", 1).err


def test_their_json_has_the_answer_under_each_character(run):
    odds = run("odds dawn.yaml leader --vary leader=Ada,nobody --json").json("odds")
    for point, leader in zip(odds["vary"]["points"], ["Ada", None], strict=True):
        answer = {"leader": [{"value": leader, "p": 1, "exact": "1"}]}
        assert (point["value"], point["party"]) == (leader, {"Ada": answer, "Old Tom": answer})


def test_their_curve_begins_before_a_latecomer_joins(run):
    steps = "steps: [pass: 1 h, join: {Cy: {}}, pass: 1 h]"
    Path("relay.yaml").write_text(hearth.SCENARIO.replace("steps: [pass: until 7:00]", steps))
    shown = lines(run("odds relay.yaml 'count(party)' --every 1h --who Cy --who Ada"))
    assert shown[2:5] == ["0 s 2 2", "1 h 3 3", "2 h 3 3"]


def test_a_chart_draws_them_once(run):
    def words(formula):
        run(f"odds dawn.yaml '{formula}' --every 1h --chart odds.svg")
        return {text.strip() for text in ElementTree.parse("odds.svg").getroot().itertext()}

    assert {"Ada", "Old Tom"} <= words("chill > 0")
    assert not {"Ada", "Old Tom"} & words(hearth.ANYBODY_CHILLED)


def test_a_comparison_is_shown_once_only_if_both_sides_share(run):
    house = "name: house\nchange: {chill.shared: yes, barrel.start: 9 l}\nremove: [tend]"
    Path("house.yaml").write_text(house)
    call = "compare dawn.yaml barrel chill sky --house house.yaml --starts 6:30"
    titles = [line for line in lines(run(call)) if line.endswith(("barrel", "chill", "sky"))]
    assert titles == ["barrel", "Ada: chill", "Old Tom: chill", "sky"]
    for side in run(f"{call} --json").json("compare").values():
        assert [one["value"] for one in side["party"]["Ada"]["sky"]] == ["clear"]  # after dawn


def test_shared_values_and_actions_are_taken_once(play):
    assert lines(play("set leader=Old Tom barrel -= 1 l")) == [
        "day 1, 5:00 GM leader nobody → Old Tom",
        "barrel 3 l → 2 l",
    ]
    assert lines(play("do melt_snow --dice 1"))[-1] == "barrel 2 l → 3 l"
    for line in ("set barrel=1l --who Ada", "do melt_snow --who Ada", "join Cy barrel=1l"):
        assert "shared-for-one" in play(line, 1).err
    refusal = play("do drink", 1).err
    assert "Old Tom cannot `drink`" in refusal
    assert "with `--who`, or add `--if-able`" in refusal
    assert lines(play("do drink --if-able"))[1:] == [
        "barrel 3 l → 1 l",
        "Old Tom drink is skipped: it requires `barrel >= 2 l`",
    ]
    assert "does not take '--if-able'" in play("set barrel=1l --if-able", 2).err
    assert "does not take '--starts'" in play("pass 1h --starts 6:00", 2).err


def test_a_character_is_an_argument(play):
    shown = lines(play("do tend patient=old tom --who Ada --dice 4"))
    assert shown[-1] == "Old Tom tend: chill 0 → -1"
    assert "Choose from `Ada` or `Old Tom`" in play("do tend patient=Cy --who Ada", 1).err


def test_the_gm_rolls_real_dice(play, monkeypatch):
    assert lines(play("pass until 6:00 --dice GM=2")) == [
        "day 1, 6:00 GM dawn: rolled 2 on d6",
        "sky clear → snow",
        "snowfall begins: The trail is gone.",
        "It is now day 1, 6:00.",
    ]
    assert lines(play("undo"))[-1] == "It is now day 1, 5:00."
    monkeypatch.setattr("sys.stdin", io.StringIO("5\n"))
    asked = play("pass until 6:00 --ask")
    assert asked.err.startswith("GM must roll d6 for dawn")
    assert lines(asked)[0] == "day 1, 6:00 GM dawn: rolled 5 on d6"
    assert lines(play("roll d6 --who gm --dice 3"))[-1] == "d6 = 3"


def test_a_leaving_may_call_for_a_die(play):
    play("set leader=Ada barrel=0l")
    assert lines(play("leave Ada --dice GM=4"))[-1] == "barrel 0 l → 4 l"


def test_a_time_of_day_is_no_condition(play):
    assert "as in `time_of_day == 6:00`" in play("pass 8h --until 6:00", 1).err
    assert lines(play("pass 8h --until 'time_of_day == 6:00'"))[-1] == "It is now day 1, 6:00."


def test_the_game_can_be_looked_at_under_the_name_gm(play):
    assert lines(play("log --who GM")) == []
    play("set sky=snow")
    shared = [
        "Shared",
        "sky snow · barrel 3 l · leader nobody",
        "snowfall grit −1 · The trail is gone.",
    ]
    assert lines(play("show")) == [
        "It is day 1, 5:00.",
        *shared,
        "Ada",
        "chill 0",
        "Old Tom",
        "chill 0",
    ]
    assert lines(play("show GM"))[1:] == shared
    assert lines(play("show Ada"))[1:] == ["Ada", "chill 0"]
    assert lines(play("next")) == ["GM dawn in 1 h", "Ada bite in 1 h", "Old Tom bite in 1 h"]
    assert lines(play("next --who GM")) == ["GM dawn in 1 h"]
    assert lines(play("log --who GM"))[0] == "day 1, 5:00 GM sky clear → snow"
    assert play("explain cold --json").json("explain")["value"] is True
    assert play("explain cold").out == play("explain cold --who GM").out
    assert "not-shared" in play("explain grit --who GM", 1).err


def test_the_schemas_name_every_key_of_a_report_and_a_save(run):
    def keys(schema, *path):
        part = json.loads(files("rulewright.schemas").joinpath(f"{schema}.schema.json").read_text())
        for key in path:
            part = part[key]
        return {*part["properties"]}

    report = run("play game.json start hearth.yaml --starts 5:00 --json").json("play")
    assert {*report} == keys("run") == keys("play") - {"game"}
    game = rulewright.load("hearth.yaml").start(given={"chill": 1}, starts="5:00")
    state = fitting(json.loads(game.dumps()), "save")["state"]
    assert {*state} == keys("save", "definitions", "state")
    assert {*state["world"]} == keys("save", "definitions", "state", "properties", "world")
