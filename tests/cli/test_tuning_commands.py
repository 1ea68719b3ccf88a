"""`tune`, `sensitivity`, grids and `--do` on the command line."""

import shlex
from pathlib import Path
from xml.etree import ElementTree

import pytest

import rulewright
from tests.varying.bridge import CROSSING, FELL, RULES, chance, fall

HOUR = 'bridge.yaml "falls > 0" --for 1h'


@pytest.fixture
def run(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("bridge.yaml").write_text(RULES, "utf-8")
    Path("crossing.yaml").write_text(CROSSING, "utf-8")
    return lambda line: cli(*shlex.split(line))


def lines(done):
    assert (done.status, done.err) == (0, "")
    bare = done.out.translate(dict.fromkeys(map(ord, "█▏▎▍▌▋▊▉▐│")))
    return [" ".join(line.split()) for line in bare.splitlines() if line]


def test_a_grid_is_a_table(run):
    assert lines(run(f'odds {HOUR} --vary "gap=30 min,1 h" --vary "nerve=3 to 5"')) == [
        "falls > 0, chance of yes by gap and nerve",
        "gap 3 4",
        "30 min 57.75% 51.00%",
        "1 h 35.00% 30.00%",
        "These break the rules:",
        "gap 30 min, nerve 5 (and 1 more): `nerve` must be at most 4, not 5. [out-of-bounds]",
        "These odds are exact.",
    ]
    assert run(f"odds {HOUR} --vary ease=1 --vary ease=2").status == 2


def test_compare_takes_a_grid_and_a_curve(run):
    Path("h.yaml").write_text("name: h\nchange: {ease: 8}")
    flags = f"{HOUR} --house h.yaml --vary carrying+=rope,anvil --vary gap=1h,0s"
    data = run(f"compare {flags} --json").json("compare")
    found = [data[side]["vary"]["points"][1]["party"]["character"][FELL][1] for side in data]
    assert [outcome["exact"] for outcome in found] == ["11/20", "13/20"]
    assert "falls > 0, with carrying+= anvil, gap 1 h" in lines(run(f"compare {flags} --every 1h"))


def test_an_action_needs_no_scenario(run):
    for flags in ("--do leap --with metres=4", "--do 'leap(4)'"):
        assert "yes 50.00%" in lines(run(f'odds bridge.yaml "falls > 0" {flags}'))


def test_tune_shows_both_sides(run):
    assert lines(run(f'tune {HOUR} --target 50% --vary "ease=11 to 13"')) == [
        "falls > 0, tuned for a chance of 50%",
        "ease chance",
        "11 57.75%",
        "12 51.00% ← nearest",
        "13 43.75%",
        "Nearest: ease 12 gives 51.00%.",
        "Next to it: 11 gives 57.75%; 13 gives 43.75%.",
        "These odds are exact.",
    ]


@pytest.mark.parametrize(
    ("vary", "reason"),
    [
        ("gap=1h,2h", "the results jump from 0% to 40.00%."),
        ("ease=1,2", "every result is higher."),
        ("cheer=1,2", "every value gives the same."),
    ],
)
def test_tune_says_why_nothing_is_near(run, vary, reason):
    assert (
        f"Nothing in this range comes near 15%: {reason}"
        in run(f"tune {HOUR} --target 15% --vary {vary}").out
    )


def test_a_small_sample_does_not_claim_that_nothing_is_near(run):
    assert "Too few games" in run(f"tune {HOUR} --target 50% --vary ease=10 --trials 1").out


def test_the_written_house_rule_gives_the_result(run):
    Path("h.yaml").write_text("name: h\nchange: {ease: 4}")
    Path("out").mkdir()
    flags = "--house h.yaml --target 70% --vary ease+=1,5 --vary 'carrying+=long pole' --json"
    done = run(f'tune bridge.yaml "falls\n> 0" --for 1h {flags} --out out/mine.yaml')
    assert done.json("tune")["best"]["result"] == float(fall(12, 12))
    text = Path("out/mine.yaml").read_text("utf-8")
    assert text.startswith("# Tuned so that the chance of `falls") and "70%" in text
    written = rulewright.load_scenario("out/mine.yaml", duration="1 h")
    assert chance(written.odds(FELL)) == fall(12, 12)
    again = run(f"tune {HOUR} --target 1% --vary ease=1 --out out/mine.yaml")
    assert (again.status, again.out) == (1, "")
    assert Path("out/mine.yaml").read_text("utf-8") == text


def test_no_house_rule_is_written_that_would_do_nothing(run):
    done = run("tune crossing.yaml 'falls > 0' --who Bo --target 0 --vary nerve=1,2 --out a.yaml")
    assert (done.status, "cannot-write" in done.err, Path("a.yaml").exists()) == (1, True, False)


def test_sensitivity_ranks_and_says_what_is_noise(run):
    found = lines(run(f"sensitivity {HOUR}"))
    assert found[:4] == [
        "falls > 0: a chance of 64.00% as things are",
        "change chance difference",
        "gap 30 min → 33 min 40.00% -24.00%",
        "carrying + anvil 79.75% +15.75%",
    ]
    assert any(line.startswith("No effect: air, margin") for line in found)
    sampled = lines(run(f"sensitivity {HOUR} --vary ease=0,11 --trials 40 --every 1h"))
    assert [line.endswith("within the noise") for line in sampled[2:4]] == [False, True]
    assert run(f"sensitivity {HOUR} --vary ease=1 --json").json("sensitivity")["result"] == 0.64


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (f"odds {HOUR} --vary gap=30min,1h --vary nerve=1,2", {"gap (min)", "nerve 2"}),
        (f"odds {HOUR} --vary gap=0s,1h --vary 'ease=3 to 8'", {"ease", "1 h", "75%"}),
        (f"odds {HOUR} --vary 'ease=3,previous + 1'", {"previous + 1"}),
        (f"tune {HOUR} --target 50% --vary gap=30min,0s,1h --trials 20", {"gap (min)"}),
        (f"tune {HOUR} --target 50% --vary folk=goat --vary 'ease=3 to 8'", {"goat", "64%"}),
        (
            f"sensitivity {HOUR} --vary ease=9,11 --vary folk=goat",
            {"ease (10)", "folk human → goat"},
        ),
        ("sensitivity bridge.yaml 1", {"mean 1"}),
    ],
)
def test_charts(run, command, words):
    assert run(f"{command} --chart c.svg").status == 0
    assert words <= {text.strip() for text in ElementTree.parse("c.svg").getroot().itertext()}
