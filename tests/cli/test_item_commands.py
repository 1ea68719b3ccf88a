"""Items and pools on the command line."""

import shlex
from pathlib import Path

import jsonschema
import pytest

from tests.cli.test_party_commands import lines
from tests.support import pack
from tests.support.pack import WORN_CLOAK
from tests.support.schemas import fitting

GIVEN = "--set 'pack=[{is: cloak, wear: 2}, 2 x torch, 20 x arrow]'"


@pytest.fixture
def run(cli, folder):
    pack.write(folder)

    def run(line):
        finished = cli(*shlex.split(line))
        assert finished.status == 0, finished
        return finished

    return run


def test_a_summary_counts_only_runs_of_rows_and_choices(run):
    given = "--set 'pack=[3 x arrow, 2 x cloak, {is: cloak, wear: 2}, 4 x arrow]'"
    assert (
        "pack 3 × arrow, cloak, cloak, cloak (wear 2), 4 × arrow · deck 3 × ace, king · "
        "moods 4 × calm · calls ho, ho, ho · pips 6, 6, 6"
    ) in " ".join(lines(run(f"run more.yaml --for 1min {given}")))
    assert lines(run("eval more.yaml deck")) == ["deck = ace, ace, ace, king"]


def test_an_evening(run):
    run("play g.json start more.yaml")
    run("play g.json join Ada pack=3 x torch")
    for _ in range(3):
        report = run("play g.json do light item=torch --json").json("play")
        run("play g.json pass 10 min")
    run("play g.json set 'pack+={is: cloak, wear: 2}'")
    assert "pack 3 × torch (lit yes), cloak (wear 2)" in run("play g.json show").out
    assert lines(run("play g.json next")) == [
        f"Ada burn_out for torch (pack[{n}]) in {20 + 10 * n} min" for n in (1, 2, 3)
    ]
    assert "pack loses cloak (wear 2)" in run("play g.json set pack-=cloak").out
    del report["log"][-1]["column"]
    with pytest.raises(jsonschema.ValidationError, match="column"):
        fitting(report, "play")


def test_json_has_whole_lists_and_fits_its_schemas(run):
    whole = [WORN_CLOAK, "torch", "torch", *["arrow"] * 20]
    assert run(f"eval more.yaml pack {GIVEN} --json").json("eval")["values"]["pack"] == whole
    assert run(f"explain more.yaml pack {GIVEN} --json").json("explain")["value"] == whole
    assert run(f"roll more.yaml 'pick([pack[1]])' {GIVEN} --json").json("roll")["value"] == whole[0]
    Path("walk.yaml").write_text(
        "rules: more.yaml\ngiven: {pack: [{is: cloak, wear: 2}, 3 x arrow]}\n"
        "steps: [{do: crawl_through_thorns}, {expect: {'pack[1].wear': 3}}]"
    )
    assert run("run walk.yaml --json").json("run")["log"][-1]["kind"] == "item"
    assert run("test pack.yaml --json").json("test")["passed"] == 5
    (outcome,) = run("odds walk.yaml pack --json").json("odds")["party"]["character"]["pack"]
    assert outcome["value"] == ["cloak", "arrow", "arrow", "arrow"]


def test_odds_of_lists(run):
    assert lines(run("odds more.yaml 'faces(2d2)'"))[1:4] == [
        "1, 1 25.00%",
        "2, 1 50.00%",
        "2, 2 25.00%",
    ]
    assert lines(run("odds more.yaml '[[d2], [1, 1]]'"))[1] == "[1], [1, 1] 50.00%"
    found = run("odds more.yaml '(18 + d2) * [gear.arrow]' --chart arrows.svg")
    assert lines(found)[1:3] == ["19 × arrow 50.00%", "20 × arrow 50.00%"]
    assert "20 × arrow" in Path("arrows.svg").read_text("utf-8")
    run("odds more.yaml '[d2] + 99 * [1]' --chart long.svg")
    assert f">2, {'1, ' * 14}1,…<" in Path("long.svg").read_text("utf-8")


@pytest.mark.parametrize("command", ["roll more.yaml", "odds more.yaml", "play g.json roll"])
def test_a_typed_d66_draws_a_warning(run, command):
    run("play g.json start more.yaml")
    assert "`10 * d6 + d6`" in run(f"{command} d66").err
    assert "digit-dice" not in run(f"{command} 'd(66) > 1 and injury() != \"\"'").err


def test_describe(run):
    assert {
        "gear (each item has its own lit and wear): torch, cloak, arrow",
        "sky (rolled by d8): 1-5 clear, 6-7 rain, 8 snow",
        "woe: 1, 5; 2-4; 6",
        "injury (rolled by d66, a d6 for each digit): 11-36, 41-66",
        "light(item from pack): requires [item.burns_for > 0, not item.lit]",
        "worsen: for ill in ills if ill.stage > 0, every 1 day",
    } <= {*lines(run("describe more.yaml"))}
