"""Checking takes work in proportion to the text, or ends in one located error."""

import cProfile
import re

import pytest

import rulewright
from rulewright import Limits, RulesText
from rulewright.api.handbook import handbook
from rulewright.base import names
from rulewright.checking import context, scenarios, work
from tests.support.oversized_rulesets import ruleset

READING = re.compile(r"ruamel|lark|rulewright[/\\](loading|syntax)")
SMALL = Limits(work=3_000)
TICK = "every: 1 h, do: k += 1"
HEAD = "name: a\ninputs: {n: integer, x: ft}\n"
METER = "state: {k: integer, m: {type: s, rate: 1}}\n"


@pytest.fixture
def small_allowances(monkeypatch):
    """So that files of a hundred lines reach them."""
    monkeypatch.setattr(work, "_FREE", 0)
    monkeypatch.setattr(context, "_ANALYSIS", 3_000)
    for module in (names, scenarios):
        monkeypatch.setattr(module, "ALL_SEARCHES", 200_000)


def each(pattern, count, between=", "):
    return between.join(pattern.replace("#", str(n)) for n in range(count))


def section(name, pattern, count, *first):
    return ruleset(name, [*first, *each(pattern, count, "\n").split("\n")])


def wide(n):
    columns = each("c#: {type: integer, default: 1}", n)
    return f"tables:\n  t:\n    columns: {{{columns}}}\n"


def many_parameters(n):
    return f"given: {{{each('p#: {type: integer, default: 1}', n)}}}"


def rotating(n):
    """Rules that pass a meter on in ever other sets of parameters."""
    size = n // 8
    given = f"given: {{{each('p#: s', 9)}}}"
    turned = "p1, p2, p3, p4, p5, p6, p7, p8"
    lines = [
        f"f{k + 1}: {{{given}, is: 'f{k}({turned}, m) + f{k}({turned}, 0)'}}" for k in range(size)
    ]
    rules = ruleset("rules", [f"f0: {{{given}, is: p0}}", *lines])
    return f"{METER}{rules}stop_when: f{size}({each('0', 9)}) > 1 h\n"


# Each gives a text whose size is in proportion to n.
LOADED = {
    "misspelt names": lambda n: section("rules", "rule_#: rule_#x + 1", n),
    "misspelt columns": lambda n: (
        wide(n) + "    rows: {one: {}}\n" + section("rules", "r#: t.one.missing_#", n)
    ),
    "misspelt words": lambda n: (
        f"state: {{w: [{each('word_#', n)}]}}\n" + section("rules", "r#: w is wrd_#", n)
    ),
    "a wide table": lambda n: wide(n) + f"    rows: {{{each('r#: {}', n)}}}\n",
    "calls with many defaults": lambda n: section(
        "rules", "r#: f()", n, f"f: {{{many_parameters(n)}, is: 1}}"
    ),
    "triggers on one long condition": lambda n: (
        METER
        + f"rules:\n  late: {each('m >= # h', n, ' or ')}\n"
        + section("triggers", "t#: {when: late, do: k += 1}", n)
    ),
    "meters in every set of arguments": rotating,
    "one bad interval": lambda n: (
        METER
        + section("rules", "z#: 0 s", n, f"none: {each('z#', n, ' + ')}")
        + section("triggers", "t#: {every: none, do: k += 1}", n)
    ),
    "meters that follow themselves": lambda n: (
        f"rules:\n  slow: {each('n * 1 h', n, ' + ')}\n"
        + section("state", "m#: {type: number, rate: m# / slow}", n)
    ),
    "shared readers of an own rule": lambda n: (
        f"rules:\n  own: {each('n', n, ' + ')}\n"
        + section("state", "s#: {type: integer, shared: yes, max: own}", n)
    ),
    "columns called as a trigger is": lambda n: (
        "state: {k: integer, p: rows}\n"
        "tables: {rows: {columns: {t: rows}, rows: {one: {t: one}}}}\n"
        f"triggers: {{t: {{{TICK}}}}}\nrules: {{a: p{'.t' * (n // 6)}, b: 'q{'.t' * (n // 6)}'}}\n"
    ),
    "large dice for many tables": lambda n: section(
        "tables", f"t#: {{roll: d{n} + d{n}, type: integer, rows: {{otherwise: 1}}}}", n
    ),
    "examples with misspelt names": lambda n: (
        section("rules", "rule_#: 1", n) + section("examples", "e#: {expect: {rule_#x: 1}}", n)
    ),
    "examples that fill in arguments": lambda n: (
        f"state: {{k: integer}}\nactions:\n  act: {{{many_parameters(n)}, do: k += 1}}\n"
        + section("examples", "e#: {steps: [{do: act}]}", n)
    ),
    "examples that call with defaults": lambda n: (
        f"rules:\n  f: {{{many_parameters(n)}, is: 1}}\n"
        + section("examples", "e#: {expect: {f(): 1}}", n)
    ),
}

WORDED = {
    "default cells": lambda n: (
        f"tables:\n  t:\n    columns: {{c: {{type: integer, default: {each('n', n, ' + ')}}}}}\n"
        f"    rows: {{{each('r#: {}', n)}}}\n"
    ),
    "levels that add up": lambda n: (
        section("rules", "r#: 0", n)
        + "tracks:\n  t:\n    levels:\n"
        + "".join(f"      {k + 1}: {{add: {{r{k}: 1}}}}\n" for k in range(n))
    ),
    "a term that many effects alter": lambda n: (
        "state: {k: integer}\nrules: {a: n}\n"
        + section("effects", "e#: {when: n > #, add: {a: 1}}", n)
        + section("actions", "act#: {do: k += a}", n)
    ),
}


def calls_made(job):
    """Those that read the text are left out, since they would drown the others."""
    with cProfile.Profile() as profile:
        job()
    written = (entry for entry in profile.getstats() if not isinstance(entry.code, str))
    return sum(entry.callcount for entry in written if not READING.search(entry.code.co_filename))


def checked(text, limits=None):
    return rulewright.check(RulesText(HEAD + text), limits=limits).diagnostics


@pytest.mark.parametrize("name", LOADED)
def test_four_times_the_text_takes_no_more_than_five_times_the_work(name, small_allowances):
    checked(LOADED[name](8), SMALL)  # the first check also imports
    small, large = (calls_made(lambda n=n: checked(LOADED[name](n), SMALL)) for n in (30, 120))
    assert large < 5 * small


@pytest.mark.parametrize("name", WORDED)
def test_a_handbook_that_would_repeat_too_much_is_refused(name, small_allowances):
    limits = Limits(work=9_000)
    assert handbook(RulesText(HEAD + WORDED[name](5)), limits=limits).articles
    with pytest.raises(rulewright.LimitError, match="handbook would repeat"):
        handbook(RulesText(HEAD + WORDED[name](80)), limits=limits)


def test_the_first_mistakes_of_very_many_have_their_hints():
    found = checked(LOADED["misspelt names"](250))
    assert [one.code for one in found] == ["unknown-name"] * 250
    assert [one.hint for one in found[:10]] == [f"Did you mean `rule_{n}`?" for n in range(10)]


def tracks(count, levels):
    return section("tracks", f"t#: {{levels: {{1-{levels}: {{add: {{n: 1}}}}}}}}", count)


def test_levels_are_limited_for_each_track_and_not_for_all_together():
    rules = rulewright.loads(HEAD + tracks(3, 100), limits=Limits(list_items=100))
    assert rules.evaluate("n", {"n": 0, "t0": 100, "t1": 20, "t2": 3}) == 123


LONG = "? " + "a" * 2_000 + "\n  :"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (tracks(3, 20), "All the tracks together"),
        (section("state", "s#: flag", 900), "too many inputs"),
        (f"tracks:\n  {LONG} {{levels: {{1-20: {{}}}}}}\n", "long name"),
        (LOADED["examples that fill in arguments"](60), "very many parameters"),
    ],
    ids=["levels", "slots", "names", "examples"],
)
def test_too_much_work_draws_one_message(text, words, small_allowances):
    (error,) = checked(text, SMALL)
    assert (error.code, error.file) == ("limit-work", "<text>")
    assert words in error.hint


@pytest.mark.parametrize(
    "text",
    [
        ruleset("rules", ["r0: x", *(f"r{n + 1}: r{n} ^ 9" for n in range(12))]),
        ruleset("rules", ["r0: x", *(f"r{n + 1}: r{n} * r{n}" for n in range(40))]),
        ruleset("units", [*(f"{'u' * (n + 1)}: 1 {'u' * n or 'm/s'}^3" for n in range(40))]),
    ],
    ids=["powers", "products", "units"],
)
def test_a_unit_cannot_grow_without_end(text):
    (error,) = checked(text)
    assert "too high a power" in error.message


def test_the_rows_that_an_app_gives_are_paid_for_by_their_columns():
    text = f"name: a\ninputs: {{bag: list of t}}\n{wide(50)}    rows: {{one: {{}}}}\n"
    query = rulewright.loads(text, limits=Limits(work=1_000)).query("count(bag)")
    for _ in range(3):
        assert query({"bag": [{}] * 20}) == (20,)
    with pytest.raises(rulewright.LimitError, match="Give fewer rows"):
        query({"bag": [{}] * 21})


def test_a_message_quotes_only_so_much_of_a_long_name():
    (error,) = checked(f"tables:\n  {LONG} {{columns: {{c: flag}}, rows: {{one: {{}}}}}}\n")
    assert len(error.message) == 2_001


def test_a_unit_may_be_a_power_of_one_that_is_defined_later():
    rules = rulewright.loads("name: a\nunits: {plot: 1 pace^2, pace: 5 ft}")
    assert rules.evaluate("1 plot / (1 ft * 1 ft)") == 25
