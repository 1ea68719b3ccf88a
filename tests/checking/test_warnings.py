"""Warnings come for what is probably a slip, and not for what only looks like one."""

import pytest

import rulewright


def warned(text):
    rules = rulewright.loads(f"name: x\n{text}")
    return [(one.code, one.message.split("`")[1]) for one in rules.warnings]


@pytest.mark.parametrize(
    ("roll", "outcomes", "impossible"),
    [
        ("d20", "a: roll == 21", "a"),
        ("2d6", "a: roll < 2", "a"),
        ("d20", "a: roll <= 5, b: roll == 1", "b"),
        ("d20", "a: roll >= 1", "z"),
        ("d20", "a: roll >= top, b: roll == 20", "b"),
        ("d20", "a: roll >= target, b: roll >= target + 10", "b"),
        ("d20", "a: roll + n >= target, b: target - n < roll", "b"),
        ("d20", "a: roll >= target, b: roll < target", "z"),
        ("d20", "a: roll == 0 and n > 1", "a"),
        ("{p: d6, q: d6}", "a: p + q == 13", "a"),
        ("d20", "a: roll >= target + 10, b: roll >= target", None),
        ("d20", "a: roll >= target, b: roll == 20", None),
        ("d20 + n", "a: roll == 21", None),
        ("d6!", "a: roll == 13", None),
        ("d20", "a: roll == 0 or n > 1", None),
        ("d20", "a: roll > target, b: roll < target", None),
    ],
)
def test_an_outcome_that_cannot_happen(roll, outcomes, impossible):
    check = f"{{roll: {roll}, target: n, outcomes: {{{outcomes}, z: otherwise}}}}"
    text = f"inputs: {{n: integer}}\nrules: {{top: 19}}\nchecks: {{c: {check}}}"
    assert warned(text) == ([("impossible-outcome", impossible)] if impossible else [])


@pytest.mark.parametrize(
    ("steps", "twice"),
    [
        ("[hp -= blow, lost += blow]", "blow"),
        ("if blow > 3 then hp -= blow", "blow"),
        ("[hp -= arm.harm, lost += arm.harm]", "arm.harm"),
        ("if hp > 3 then hp -= blow else lost += blow", None),
        ("hp -= if hp > 3 then blow else 2 * blow", None),
        ("[let one = blow, hp -= one, lost += one]", None),
        ("[hp -= d6, lost += d6]", None),
    ],
)
def test_a_random_rule_that_is_read_twice(steps, twice):
    text = f"""
state: {{hp: integer, lost: integer, arm: arms}}
tables: {{arms: {{columns: {{harm: integer}}, rows: {{axe: {{harm: d8}}}}}}}}
rules: {{blow: d6}}
actions: {{hit: {{do: {steps}}}}}"""
    assert warned(text) == ([("rolled-twice", twice)] if twice else [])


@pytest.mark.parametrize(
    ("more", "unread"),
    [
        ("", True),
        ("show: cold_modifer", False),
        ("change: {cold_modifier: cold_modifer}", False),
        ("examples: {one: {expect: {cold_modifer: -20}}}", False),
        ("text: cold_modifer is only talked about", True),
    ],
)
def test_a_new_rule_that_nothing_reads(more, unread):
    text = f"extends: foe/exposure\nrules: {{cold_modifer: -20}}\n{more}"
    assert warned(text) == ([("unread", "cold_modifer")] if unread else [])


def test_the_warning_offers_the_change_that_was_meant():
    (warning,) = rulewright.loads("name: x\nextends: foe/exposure\nrules: {is_colds: no}").warnings
    assert warning.hint == "To alter `is_cold`, spell it so and put it under `change`."


@pytest.mark.parametrize("bound", ["now", "other", "other * other / 1 h"])
def test_a_meters_refused_bound_draws_no_warning_as_well(bound):
    state = f"other: {{type: h, rate: 1}}, lit: {{type: h, rate: 1, max: {bound}}}"
    found = rulewright.check(rulewright.RulesText(f"name: a\nstate: {{{state}}}")).diagnostics
    assert [one.code for one in found] == ["bad-meter"]
