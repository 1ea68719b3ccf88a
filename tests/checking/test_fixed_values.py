"""Warnings about fixed values that play would replace, refuse or never reach."""

import math
import re

import pytest

import rulewright
from tests.support.refusals import assert_one, assert_refused, cases, unmarked

POOL = "rules:\n  pool: {given: {size: {type: integer, min: 1, max: 5}}, is: size}\n"
TICK = "state: {k: integer}\ntriggers:\n  t: {do: k += 1, "


def rolled(roll, rows):
    return f"tables: {{t: {{roll: '{roll}', type: integer, rows: {{{rows}}}}}}}"


def warnings_of(*texts):
    return rulewright.loads(*(f"name: r{n}\n{text}" for n, text in enumerate(texts))).warnings


@cases(
    (POOL + "  a: pool(»10)", "clamped", "counts as 5"),
    (POOL + "  a: 'pool(size = »2 - 3)'", "clamped", "counts as 1"),
    ("state: {hp: {type: integer, max: 8, start: »9}}", "clamped", "counts as 8"),
    ("tracks: {t: {start: »3, levels: {1-2: {}}}}", "clamped", "counts as 2"),
    ("rules: {a: »4d6l}", "dice-with-unit", "`4d6dl1`"),
    ("rules: {a: »10d5s}", "dice-with-unit", "`10d5cs>=5`"),
    ("rules: {a: 2 * »2d20h}", "dice-with-unit", "`2d20kh1`"),
    (rolled("d6", "1-6: 1, »7-12: 2"), "impossible-row", "rolls 1 to 6"),
    (rolled("2d6", "»1: 1, 2-12: 2, 13+: 3"), "impossible-row", "rows `1` and `13+`"),
    (rolled("2 * d2", "1-2: 1, »3: 2, 4: 3"), "impossible-row", "rolls 2, 4"),
    ("rules: {gap: »0 s}\n" + TICK + "every: gap}", "impossible-time", "less than a second"),
    ("rules: {gap: »-1 s}\n" + TICK + "after: gap}", "impossible-time", "less than zero"),
)
def test_a_warning(marked, code, words):
    assert_one(warnings_of(unmarked(marked)), f"\n{marked}", code, words)


@pytest.mark.parametrize(
    "text",
    [
        POOL + "  a: pool(5) + pool(1) + pool(d10)",
        "rules: {a: 4d6 l, b: {type: s, is: 2d6s}, c: 1d4h, e: 2d6ft}",
        "state: {left: h}\nactions: {a: {do: left += 2d4h}}",
        rolled("d6", "1-5: 1, 6-12: 2, otherwise: 3"),
        rolled("d6!", "1-6: 1, 7+: 2"),
        "inputs: {n: integer}\n" + rolled("d6 + n", "1-6: 1, 7-12: 2"),
        "rules: {gap: 1 s}\n" + TICK + "every: gap}",
        "rules: {gap: 0 s}\n" + TICK + "after: gap}",
        "rules: {gap: 0 s}\n" + TICK + "every: gap, while: gap > 0}",
        "state: {m: {type: number, rate: 'if m < 5 then 1 / 1 h else 0'}}",
    ],
)
def test_no_warning(text):
    assert not warnings_of(text)


@pytest.mark.parametrize("time", ["0 s", "-5 min", "1/3 s"])
def test_a_house_rules_interval_is_reported_at_its_own_line(time):
    (warning,) = warnings_of(f"extends: foe/exposure\nchange:\n  cold_interval: {time}")
    assert (warning.code, warning.file, warning.line) == ("impossible-time", "<text>", 4)


def test_a_house_rule_that_shrinks_the_dice_is_told_of_the_rows_that_it_loses():
    (warning,) = warnings_of(rolled("d8", "1-6: 1, 7-8: 2"), "extends: r0\nchange: {t.roll: d6}")
    assert (warning.code, warning.file, warning.line) == ("impossible-row", "<text 2>", 3)


@pytest.mark.parametrize("command", ["eval", "explain", "roll", "odds"])
def test_a_typed_formula_is_answered_and_warned_of(command, cli, tmp_path):
    (file := tmp_path / "pool.yaml").write_text(f"name: pool\n{POOL}", "utf-8")
    status, out, err = cli(command, str(file), "pool(10)")
    assert (status, "5" in out) == (0, True)
    assert "so this counts as 5. [clamped]" in err


def test_an_examples_formula_is_warned_of():
    text = f"name: a\n{POOL}examples:\n  many: {{expect: {{pool(»10): 5}}}}"
    found = rulewright.check(rulewright.RulesText(unmarked(text))).diagnostics
    assert_one(found, text, "clamped", "counts as 5")


@pytest.mark.parametrize(
    ("roll", "rows"),
    [
        ("d100 - 1", "00-49: 1, 50-99: 2"),
        ("d100 - 1", "00: 1, 01-99: 2"),
        ("d100", "01-99: 1, 00: 2"),
        ("d100", "01-50: 1, 51-00: 2"),
    ],
)
def test_double_zero_is_what_the_dice_can_show(roll, rows):
    game = rulewright.loads(f"name: a\n{rolled(roll, rows)}").start(seed=1)
    game.join("Ann")
    found = [game.roll("t()", dice=[face])[-1].details["value"] for face in (1, 100)]
    assert found == [1, 2]


@pytest.mark.parametrize(
    ("roll", "rows", "last"),
    [
        ("d100 - 1", "0: 1, 1-99: 2, 00: 3", 100),
        ("d100 - 1", "up to 0: 1, 1-99: 2, 00+: 3", 100),
        ("d100 - 1", "00: 3, 1-99: 2, otherwise: 1", 100),
        ("d1000", "000-499: 1, 500-1000: 2", 1000),
        ("d1000", "000: 3, 1-499: 1, otherwise: 2", 1000),
        ("d1000", "001-999: 1, 000: 2", 1000),
        ("d1000 - 1", "000: 1, 001-999: 2", 1000),
    ],
)
def test_zeros_move_to_the_other_end_only_where_that_has_no_row(roll, rows, last):
    game = rulewright.loads(f"name: a\n{rolled(roll, rows)}").start(seed=1)
    game.join("Ann")
    assert [game.roll("t()", dice=[face])[-1].details["value"] for face in (1, last)] == [1, 2]


@cases(
    ("rules: {a: torch is »d6}", "wrong-type", '`"d6"`'),
    ("rules: {a: 'torch in [»d6, d4]'}", "wrong-type", '`"d6"`'),
    ("actions: {a: {do: torch = »d4}}", "wrong-type", '`"d4"`'),
)
def test_a_word_that_reads_as_dice_is_offered_its_quotes(marked, code, words):
    assert_refused(f"name: a\nstate: {{torch: [d6, d4]}}\n{marked}", code, words)


@pytest.mark.parametrize(
    ("written", "message", "hint"),
    [
        ("", "is empty", "`90 min`"),
        ("six hours", "a length of time", "`6 hours`"),
        ("six feet", "a length of time", "`90 min`"),
    ],
)
def test_a_duration_that_is_no_number(written, message, hint):
    with pytest.raises(rulewright.GivenError) as caught:
        rulewright.loads("name: a").start(seed=1).advance(written)
    assert message in caught.value.message
    assert hint in caught.value.hint


@pytest.mark.parametrize(
    ("rate", "more", "time"),
    [
        ("(air - body) / 4 h", "", "4 h"),
        ("(air - body) / 5 min", "", "5 min"),
        ("gap / 4 h", "rules: {gap: air - body}\n", "4 h"),
    ],
)
def test_the_rewrite_of_a_meter_that_follows_itself_cools_as_it_should(rate, more, time):
    start = f"inputs: {{air: {{type: °C, default: 5}}}}\n{more}state:\n  body:\n"
    start += "    type: °C\n    start: 37\n"
    (warning,) = warnings_of(f"{start}    rate: {rate}")
    trigger = re.findall("`([^`]*)`", warning.hint)[-1]
    rules = rulewright.loads(f"name: a\n{start}triggers:\n  cooling: {trigger}")
    game = rules.start(seed=1)
    game.join("Ann")
    game.advance(time)
    assert not rules.warnings
    assert float(game["Ann"]["body"].value) == pytest.approx(5 + 32 / math.e, abs=0.05)


def test_two_meters_that_follow_each_other():
    text = "state: {a: {type: number, rate: b / 1 h}, b: {type: number, start: 1, rate: a / 1 h}}"
    assert [warning.code for warning in warnings_of(text)] == ["growing-meter"] * 2
