"""The examples in this folder, one case each, and what an example has no way to say."""

from fractions import Fraction
from functools import cache
from pathlib import Path

import pytest
from ruamel.yaml import YAML

import rulewright
from tests.support.whole_loads import whole_loads

FOLDER = Path(__file__).parent
FILES = sorted(FOLDER.glob("*.yaml"))
SCENARIOS = ("party", "solo")


def example_names(path):
    """From the YAML itself, so that a file that fails to load fails each of its cases."""
    written = YAML(typ="base").load(path)
    return [written["title"]] if path.stem in SCENARIOS else list(written["examples"])


@cache
def results(name):
    return {one.name: one for one in rulewright.run_examples(FOLDER / f"{name}.yaml").results}


@cache
def rules(name):
    with whole_loads():
        return rulewright.load(FOLDER / f"{name}.yaml")


def game(name, given=None, seed=1):
    started = rules(name).start(seed)
    started.join("Ida", given)
    return started


@pytest.mark.parametrize(
    ("name", "example"), [(path.stem, one) for path in FILES for one in example_names(path)]
)
def test_example(name, example):
    result = results(name).get(example) or results(name)["loading"]
    assert result.passed, "\n".join(map(str, (*result.diagnostics, *result.log)))


@pytest.mark.parametrize("name", [path.stem for path in FILES if path.stem not in SCENARIOS])
def test_no_ruleset_draws_a_warning(name):
    assert not rules(name).warnings


def test_examples_are_not_inherited():
    assert list(results("extends")) == example_names(FOLDER / "extends.yaml")


@pytest.mark.parametrize(
    ("name", "formula", "shown"),
    [
        ("units", "3 mph * 2 h", "6 mi"),
        ("units", "load + 1 oz", "7.0625 lb"),
        ("units", "1 h / 20 min", "3"),
        ("units", "3 ft * 2 ft", "6 ft^2"),
        ("units", "2 hexes", "2 hexes"),
        ("units", "floor(2 m, 1 ft)", "6 ft"),
        ("temperatures", "bonus", "5 Δ°C"),
        ("temperatures", "oven - air", "162 Δ°F"),
        ("named-tables", "beasts.ox.carries", "about 220.46 lb"),
        ("names", "HOME_TOWN", "Old Ford"),
    ],
)
def test_a_value_is_shown_in_its_declared_unit_or_in_that_of_its_operands(name, formula, shown):
    assert rulewright.to_text(rules(name).evaluate(formula)) == shown


def test_a_python_number_is_taken_exactly_and_in_the_declared_unit():
    assert rules("temperatures").evaluate("oven as °C", {"oven": 32}) == 0
    assert rules("numbers").evaluate("share", {"share": 0.1}) == Fraction(1, 10)


def test_an_inline_row_is_output_as_it_was_given():
    row = {"like": "axe", "sharp": False}
    assert rules("inputs").evaluate("held", {"held": row}) == row


def test_show_is_joined_with_that_of_the_bases():
    assert list(game("extends")["Ida"].summary.items()) == [("hunger", 0), ("faint", False)]


def test_each_pause_when_stops_the_clock_as_it_turns_true():
    played, hours = game("camp"), []
    for _ in range(3):
        played.advance("10 h", pause=True)
        hours.append(played.elapsed / 3600)
    assert hours == [3, 5, 15]


def test_say_fills_in_braces():
    played = rulewright.loads(
        "name: x\nactions:\n  talk:\n    do:\n      - let n = 2\n"
        '      - say "{n + 1} of {n * 1 lb}, {n > 1} {{n}}"'
    ).start()
    played.join("Ida")
    assert played.do("talk")[-1].text.endswith("3 of 2 lb, yes {n}")


def test_the_log_says_that_an_action_was_skipped_and_why():
    texts = [entry.text for entry in game("actions").do("gulp")]
    assert sum("there is not that much left" in text for text in texts) == 1


def test_the_log_shows_the_target_of_a_check():
    entries = game("checks").do("spelt out", {"skill": -7}, dice=[3])
    assert any("17" in entry.text and "failure" in entry.text for entry in entries)


def test_a_story_is_logged():
    result = results("camp")["a step may carry a story, or be only one"]
    stories = [entry.text for entry in result.log if entry.kind == "story"]
    assert stories == ["Night falls.", "An owl calls."]


def throws(seed, names, who):
    played = rules("camp").start(seed)
    for name in names:
        played.join(name)
    played.roll("d1000000")
    return played.roll("d1000000", who)[-1].details["value"]


def test_a_stream_of_dice_depends_only_on_the_seed_and_the_name():
    alone = throws(1, ["Ida"], "Ida")
    assert throws(1, ["Tom", "Ida"], "Ida") == alone
    assert throws(2, ["Ida"], "Ida") != alone
    assert throws(1, ["Tom"], "Tom") != alone


def test_free_dice_in_a_tested_scenario_always_fall_the_same_way():
    logs = [rulewright.run_examples(FOLDER / "party.yaml").results[0].log for _ in range(4)]
    assert logs[0]
    assert all(log == logs[0] for log in logs)


def test_a_command_that_fails_changes_nothing_not_even_the_dice():
    risky = rulewright.loads(
        "name: x\nstate: {n: number, age: {type: s, rate: 1}}\n"
        "triggers: {fail: {after: 1 min, do: [n = d1000000, n = 1 / (n - n)]}}"
    )
    spared, tried = risky.start(1), risky.start(1)
    for played in (spared, tried):
        played.join("Ida")
    with pytest.raises(rulewright.PlayError):
        tried.advance("1 h")
    for played in (spared, tried):
        played.roll("d1000000")
    assert tried.to_json() == spared.to_json()


@pytest.mark.parametrize(
    ("name", "given"),
    [
        ("meters", {"walking": True, "burning": True, "pace": "50 mph", "oil": "0.2 fl oz"}),
        ("order-of-time", {"case": "kinds", "glowing": True}),
        ("triggers", {"on": ["every", "after", "paused"], "gap": "70.5 s"}),
    ],
)
def test_skipping_gives_the_same_game_as_passing_each_second(name, given):
    skipped, stepped = game(name, given), game(name, given)
    skipped.advance(600)
    for _ in range(600):
        stepped.advance(1)
    assert skipped.to_json() == stepped.to_json()


def test_a_meter_that_is_read_along_a_curve_still_turns_at_the_right_second():
    played = rulewright.loads(
        "name: x\nstate: {age: {type: s, rate: 1}, seen: s}\n"
        "triggers: {square: {when: age * age >= 200 s^2, do: seen = age}}"
    ).start()
    played.join("Ida")
    played.advance("1 min")
    assert played["Ida"]["seen as s"] == 15


def test_state_follows_a_bound_that_reads_a_meter():
    played = rulewright.loads(
        "name: x\nstate: {age: {type: s, rate: 1}, spare: {type: s, start: 100, max: 130 s - age}}"
    ).start()
    played.join("Ida")
    played.advance("90 s")
    assert played["Ida"]["spare as s"] == 40
