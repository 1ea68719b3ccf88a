"""The command line: what it prints, its JSON and its exit status."""

import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.usefixtures("folder")


def test_list_names_the_bundled_files(cli):
    kinds = {one["name"]: one["kind"] for one in cli("list", "--json").json("list")["bundled"]}
    assert (kinds["foe/exposure"], kinds["foe/blizzard"]) == ("ruleset", "scenario")
    assert "foe/desert" in cli("list").out


def test_run_tells_who_rolled_what_against_what_and_why(cli):
    status, out, err = cli("run", "crossing.yaml", "--seed", 5)
    assert (status, err) == (0, "")
    told = [" ".join(line.split()) for line in out.splitlines()]
    assert "1:00 Ada cold_roll: rolled 7 on d20, needing 8 or more (difficulty 11): failure" in told
    assert "1:40 everybody milestone: brandy 4 fl oz → 12 fl oz" in told
    assert "chill 1 · hp 9 · speed 3 mph" in told
    assert told[-1].startswith("Seed 5.")


def test_run_as_json(cli):
    report = cli("run", "crossing.yaml", "--seed", 5, "--json").json("run")
    assert (report["seed"], report["elapsed"]) == (5, 7200)
    ada = report["party"]["Ada"]
    assert ada["values"]["walked"] == {"value": 6, "unit": "mi", "exact": "6"}
    assert (ada["values"]["grit"], ada["values"]["laden"]) == (2, False)
    assert [effect["name"] for effect in ada["effects"]] == ["Shivering"]
    outcomes = [entry["outcome"] for entry in report["log"] if entry["kind"] == "check"]
    assert outcomes == ["failure", "success", "failure", "fumble"]


def test_the_same_seed_gives_the_same_game(cli):
    first, again, other = (cli("run", "foe/blizzard", "--seed", seed) for seed in (1, 1, 2))
    assert first == again
    assert first.out.splitlines()[:-1] != other.out.splitlines()[:-1]


def test_rules_play_one_character_for_a_time(cli):
    ran = cli("run", "moor.yaml", "--for", "1h30m", "--set", "marching=yes", "--json")
    assert ran.json("run")["party"]["character"]["values"]["walked"]["exact"] == "9/2"


def test_an_input_that_is_set_is_pinned(cli, folder):
    (folder / "s.yaml").write_text(
        "rules: ./moor.yaml\nparty: {A: {grit: 1}}\n"
        "steps: [{set: {wind: 9 mph, brandy: 1 fl oz}}, {join: {B: {}}}]"
    )
    flags = ["--set", "grit=4", "--set", "wind=2 mph", "--set", "brandy=7 fl oz", "--json"]
    party = cli("run", "s.yaml", *flags).json("run")["party"]
    a, b = party["A"]["values"], party["B"]["values"]
    assert (a["grit"], a["wind"]["value"], a["brandy"]["value"]) == (4, 2, 1)
    assert (b["grit"], b["wind"]["value"], b["brandy"]["value"]) == (4, 2, 7)


def test_eval_sees_a_character_who_has_not_settled(cli):
    asked = cli("eval", "moor.yaml", "brandy", "1/3", "--set", "walked=9 mi", "--json")
    brandy = {"value": 4, "unit": "fl oz", "exact": "4"}
    assert asked.json("eval") == {"values": {"brandy": brandy, "1/3": 1 / 3}}


def test_units_convert_only_what_is_displayed(cli):
    assert cli("eval", "moor.yaml", "felt", "--units", "us").out == "felt = 50 °F\n"
    as_json = cli("eval", "moor.yaml", "felt", "--units", "us", "--json").json("eval")
    assert as_json["values"]["felt"]["unit"] == "°C"
    assert "50 °F → 17.6 °F" in cli("run", "crossing.yaml", "--units", "us").out


def test_explain_as_text_and_as_json(cli):
    assert "-1 from Shivering (chill 1)  [moor.yaml:66]" in (
        cli("explain", "moor.yaml", "grit", "--set", "chill=1").out
    )
    tree = cli("explain", "moor.yaml", "grit", "--set", "chill=1", "--json").json("explain")
    assert (tree["value"], [part["value"] for part in tree["parts"]]) == (1, [2, -1])


def test_roll_shows_the_faces(cli):
    rolled = cli("roll", "moor.yaml", "4d6kh3 + 1", "--seed", 3, "--json").json("roll")
    (term,) = rolled["dice"]
    assert rolled["value"] == sum(sorted(term["faces"])[1:]) + 1
    assert ", ".join(map(str, term["faces"])) in cli("roll", "moor.yaml", "4d6kh3", "--seed", 3).out


def test_roll_takes_a_check_or_a_table(cli):
    check = cli("roll", "moor.yaml", "endure(12)", "--seed", 3, "--json").json("roll")
    face = check["dice"][0]["faces"][0]
    assert check["value"] == ("fumble" if face == 1 else "success" if face >= 10 else "failure")
    table = cli("roll", "moor.yaml", "extremities()", "--seed", 3, "--json").json("roll")
    assert table["value"] == ["ear", "ear", "nose", *["toe"] * 3][table["dice"][0]["total"] - 1]


def test_a_failed_example_shows_its_line_and_what_led_there(cli, folder):
    text = (folder / "moor.yaml").read_text("utf-8")
    (folder / "moor.yaml").write_text(text.replace("bitten: [nose]", "bitten: [ear]"), "utf-8")
    status, out, _ = cli("test", "moor.yaml")
    assert status == 1
    assert "Expected `bitten` to be ear, and it is nose." in out
    assert "rolled 3 on d6 for extremities" in out
    report = cli("test", "moor.yaml", "--json").json("test")
    assert (report["passed"], report["failed"]) == (7, 1)


def test_a_failed_expectation_fails_the_run(cli):
    status, out, err = cli("run", "crossing.yaml", "--set", "grit=6")
    assert status == 1
    assert "rolled 7 on d20" in out
    assert "crossing.yaml:9:14: error: Expected `chill` for Ada to be 2, and it is 0." in err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["run", "foe/blizard"], "Did you mean `foe/blizzard`?"),
        (["eval", "moor.yaml", "gritt + 1"], "<formula>:1:1: error: Nothing is called `gritt`."),
        (["eval", "moor.yaml", "d6"], "Use `roll`"),
        (["eval", "moor.yaml", "felt", "--set", "temperature=20"], "needs a unit"),
        (["eval", "moor.yaml", "felt", "--set", "temprature=20 C"], "Did you mean `temperature`?"),
        (["eval", "moor.yaml", "felt", "--set", "wearing=[a"], "--set wearing:1:"),
        (["eval", "moor.yaml", "felt", "--set", "grit="], "needs a value"),
        (["eval", "moor.yaml", "felt", "--set", "grit=1", "--set", "Grit=2"], "given twice"),
        (["eval", "crossing.yaml", "felt"], "is a scenario"),
        (["run", "moor.yaml", "--for", "5"], "needs a unit"),
        (["run", "crossing.yaml", "--for", "5 h"], "says itself how much time passes"),
    ],
)
def test_bad_input_gets_a_message_and_status_1(cli, arguments, message):
    status, out, err = cli(*arguments)
    assert (status, out) == (1, "")
    assert message in err


@pytest.mark.parametrize(
    "arguments",
    [["walk"], ["eval", "moor.yaml"], ["run", "moor.yaml", "--set", "grit"], ["list", "--nope"]],
)
def test_a_wrong_call_gets_status_2(cli, arguments):
    status, out, err = cli(*arguments)
    assert (status, out) == (2, "")
    assert "Usage" in err


def test_it_runs_as_a_process_in_an_ascii_locale(folder):
    (folder / "moor.yaml").rename(folder / "болото.yaml")
    (folder / "règle.yaml").write_text("name: x\nextends: ./болото.yaml", "utf-8")
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-m", "rulewright", "eval", "règle.yaml", "felt + 2 °C"]
    done = subprocess.run(
        [*command, "--set", "temperature=−5 °C"], env=os.environ | plain, capture_output=True
    )
    assert (done.stdout.decode(), done.stderr) == ("felt + 2 °C = -3 °C\n", b"")


def test_an_old_lark_is_named_at_import(tmp_path):
    (tmp_path / "lark.py").write_text("__version__ = '0.9.0'")
    done = subprocess.run(
        [sys.executable, "-c", "import rulewright"], capture_output=True, text=True
    )
    assert "the old `lark-parser` 0.9.0 has been installed over it" in done.stderr


def test_a_command_imports_no_other_command():
    program = (
        "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr));"
        "from rulewright.cli.main import main; main()"
    )
    command = [sys.executable, "-c", program, "eval", "foe/exposure", "1 + 1"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    ours = {name for name in done.stderr.split() if name.startswith("rulewright.cli.")}
    assert done.stdout == "1 + 1 = 2\n"
    assert ours == {f"rulewright.cli.{name}" for name in ("main", "eval", "options", "output")}
    assert not {"rulewright.sheets", "openpyxl", "markdown_it"} & {*done.stderr.split()}
    late = ("api.descriptions", "checking.wording", "compiling.tracing", "playing.explainer")
    assert not {f"rulewright.{name}" for name in late} & {*done.stderr.split()}


def test_a_module_that_is_no_command_cannot_be_run(cli):
    status, _, err = cli("options")
    assert (status, "No such command 'options'" in err) == (2, True)
