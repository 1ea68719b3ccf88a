"""`odds` and `compare` on the command line."""

import signal
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

pytestmark = pytest.mark.usefixtures("folder")

HOUR = ["--for", "1 h", "--set", "temperature=0 °C"]


def exact(outcomes):
    return [(one["value"], one["exact"]) for one in outcomes]


def lines(done):
    assert (done.status, done.err) == (0, "")
    return [" ".join(line.strip("█▏▎▍▌▋▊▉ ").split()) for line in done.out.splitlines()]


def test_odds_as_json(cli):
    odds = cli("odds", "moor.yaml", "chill", "endure(12)", "speed", *HOUR, "--json").json("odds")
    found = odds["party"]["character"]
    assert odds["method"] == "exact"
    assert exact(found["chill"]) == [(0, "3/5"), (1, "7/20"), (2, "1/20")]
    assert found["chill"][0]["p"] == 0.6
    # Needing 10 with grit 2, and 11 once chilled.
    assert exact(found["endure(12)"]) == [
        ("failure", "21/50"),
        ("fumble", "1/20"),
        ("success", "53/100"),
    ]
    assert [one["value"]["exact"] for one in found["speed"]] == ["3/2", "3"]


def test_odds_in_the_terminal(cli):
    done = cli("odds", "moor.yaml", "chill", *HOUR)
    assert lines(done)[:6] == ["chill", "0 60.00%", "1 35.00%", "2 5.00%", "mean 0.45", "median 0"]
    assert done.out.splitlines()[1].endswith("█" * 30)


def test_many_outcomes_are_gathered_and_none_is_lost(cli):
    rows = [line for line in lines(cli("odds", "moor.yaml", "5d20!")) if line.endswith("%")]
    assert 10 < len(rows) <= 26
    assert sum(float(row.split()[-1].strip("<%")) for row in rows) == pytest.approx(100, abs=0.1)


def test_sampling_says_so_and_gives_intervals(cli):
    odds = cli("odds", "moor.yaml", "chill", *HOUR, "--trials", 500, "--json").json("odds")
    assert (odds["method"], odds["trials"]) == ("sampled", 500)
    for one in odds["party"]["character"]["chill"]:
        assert one["exact"] is None
        assert one["interval"][0] < one["p"] < one["interval"][1]
    assert "Sampled from 500 games" in cli("odds", "moor.yaml", "chill", *HOUR, "--trials", 500).out


def test_a_fraction_past_a_thousand_digits_is_left_out(cli):
    Path("x.yaml").write_text(
        "name: x\nstate: {a: flag}\ntriggers: {t: {every: 1 s, do: if d1000 == 1 then a = yes}}"
    )
    for seconds, is_given in ((333, True), (334, False)):
        odds = cli("odds", "x.yaml", "a", "--for", f"{seconds} s", "--json").json("odds")
        safe = odds["party"]["character"]["a"][0]
        assert (odds["method"], bool(safe["exact"])) == ("exact", is_given)
        assert safe["p"] == pytest.approx(0.999**seconds)


def test_the_curve_over_time(cli):
    flags = ["--for", "2 h 30 min", "--set", "temperature=0 °C", "--every", "1 h"]
    odds = cli("odds", "moor.yaml", "chill == 0", *flags, "--json").json("odds")
    curve = [
        (one["at"], one["party"]["character"]["chill == 0"][-1]["exact"]) for one in odds["series"]
    ]
    assert curve == [(0, "1"), (3600, "3/5"), (7200, "9/25"), (9000, "9/25")]
    assert "2:00 36.00%" in lines(cli("odds", "moor.yaml", "chill == 0", *flags))


def test_a_sweep_across_an_input(cli):
    flags = ["--for", "1 h", "--vary", "temperature=20C,0C,-5C"]
    points = cli("odds", "moor.yaml", "chill == 0", *flags, "--json").json("odds")["vary"]["points"]
    found = [
        (one["value"]["value"], one["party"]["character"]["chill == 0"][-1]["exact"])
        for one in points
    ]
    assert found == [(20, "1"), (0, "3/5"), (-5, "11/20")]
    assert "23 °F 55.00%" in lines(cli("odds", "moor.yaml", "chill == 0", *flags, "--units", "us"))


def test_who_picks_from_the_party(cli):
    odds = cli("odds", "crossing.yaml", "chill", "--who", "bran", "--json").json("odds")
    assert {name: exact(one["chill"]) for name, one in odds["party"].items()} == {
        "Bran": [(2, "1")]
    }


def test_compare_sets_both_sides_and_their_difference_in_one_table(cli):
    command = ["compare", "moor.yaml", "chill", *HOUR, "--house", "wet-moor.yaml"]
    both = cli(*command, "--json").json("compare")
    assert exact(both["base"]["party"]["character"]["chill"])[2] == (2, "1/20")
    assert exact(both["house"]["party"]["character"]["chill"])[2] == (2, "1/10")
    assert any(line.startswith("2 5.00% 10.00% +5.00%") for line in lines(cli(*command)))


def test_the_base_goes_without_an_input_that_only_the_house_rule_has(cli):
    command = ["compare", "moor.yaml", "felt", "--house", "wet-moor.yaml"]
    assert "5 °C 0% 100% +100%" in lines(cli(*command, "--set", "raining=yes"))
    assert any(
        one.startswith("yes 10 °C 5 °C -5 °C")
        for one in lines(cli(*command, "--vary", "raining=no,yes"))
    )
    assert cli(*command, "--set", "rainign=yes").status == 1


@pytest.mark.parametrize(
    ("flags", "axis"),
    [
        ([], "chill"),
        (["--every", "20 min"], "game time (minutes)"),
        (["--vary", "wind=0,30 mph"], "wind (mph)"),
        (["--vary", "folk=lowlander,hill folk", "--every", "1 h"], "game time (minutes)"),
        (["--vary", "folk=lowlander,hill folk"], "hill folk"),
    ],
)
def test_a_chart_is_labelled(cli, flags, axis):
    command = [
        "compare",
        "moor.yaml",
        "chill",
        "dead",
        "endure(9)",
        *HOUR,
        "--house",
        "wet-moor.yaml",
    ]
    assert cli(*command, *flags, "--chart", "odds.svg").status == 0
    words = " | ".join(
        one.text or "" for one in ElementTree.parse("odds.svg").findall(".//{*}text")
    )
    for label in (axis, "A night on the moor", "base rules", "wet-moor", "Exact odds"):
        assert label in words


def test_a_chart_as_png(cli):
    assert cli("odds", "crossing.yaml", "chill", "--chart", "odds.PNG").status == 0
    assert Path("odds.PNG").read_bytes().startswith(b"\x89PNG")


def test_a_chart_without_its_extra(cli, monkeypatch):
    monkeypatch.delitem(sys.modules, "rulewright.cli.odds.charts", raising=False)
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    status, _, err = cli("odds", "moor.yaml", "d6", "--chart", "odds.svg")
    assert (status, "needs the `chart` extra" in err) == (1, True)


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["compare", "moor.yaml", "chill"], 2),
        (["odds", "moor.yaml", "chill", "--chart", "odds.pdf"], 2),
        (["odds", "moor.yaml", "chill", "--trials", "0"], 2),
        (["odds", "moor.yaml", "chill", "--vary", "wind"], 2),
        (["odds", "moor.yaml", "chill", "--vary", "wind="], 1),
        (["odds", "moor.yaml", "chill", "--vary", "temperature=1,2"], 1),
        (["odds", "moor.yaml", "chill", "--every", "0 s"], 1),
        (["odds", "moor.yaml", "chill", "--who", "Ada"], 1),
        (["odds", "moor.yaml", "chill", "--chart", "nowhere/odds.svg"], 1),
    ],
)
def test_a_bad_call_is_refused(cli, arguments, status):
    assert cli(*arguments)[:2] == (status, "")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGINT to send")
def test_long_work_shows_progress_and_stops_cleanly():
    command = [sys.executable, "-m", "rulewright", "odds", "moor.yaml", "chill", *HOUR]
    with subprocess.Popen(
        [*command, "--trials", "1000000000"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        first = process.stderr.readline()
        process.send_signal(signal.SIGINT)
        out, err = process.communicate()
    assert first.startswith("Working out the odds")
    assert (process.returncode, out, err.splitlines()[-1][:8]) == (130, "", "Stopped.")


TIMELESS = """\
name: timeless
state: {hp: integer, gold: integer, oil: {type: number, start: 9, rate: -1 / 1 h}}
checks: {luck: {roll: d6, outcomes: {good: roll <= hp, bad: otherwise}}}
triggers: {ache: {every: 1 h, do: hp -= 1}}
actions: {buy: {do: gold -= 1}}
"""


@pytest.mark.parametrize(
    ("formulas", "is_hinted"),
    [
        *((["hp"], True), (["oil"], True), (["now"], True), (["luck", "hp"], True)),
        *((["luck"], False), (["d6 + hp"], False), (["gold"], False), (["d6"], False)),
    ],
)
def test_time_is_suggested_only_where_it_would_decide_the_answer(cli, folder, formulas, is_hinted):
    (folder / "timeless.yaml").write_text(TIMELESS)
    done = cli("odds", "timeless.yaml", *formulas)
    assert (done.status, "--for 8h" in done.err) == (0, is_hinted), done.err
