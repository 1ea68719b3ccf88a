"""Ranges, repeats, pools, powers, rerolls and items all pay for their work."""

import pytest

import rulewright
from rulewright import LimitError, Limits

RULES = """
name: a
inputs: {k: {type: integer, default: 300}}
state: {pack: {type: list of gear, start: [300 x arrow]}, n: integer}
tables:
  gear: {columns: {wear: {type: integer, default: 0, state: yes}}, rows: {arrow: {}, bow: {}}}
  never: {type: integer, roll: d2 + k, rows: {1: 1, 2 or more: never() + 1}}
rules: {ones: 'k * [1]'}
"""
LIMITS = Limits(work=20_000)


def joined(more=""):
    game = rulewright.loads(RULES + more, limits=LIMITS).start(seed=1)
    game.join("A")
    return game


@pytest.fixture(scope="module")
def game():
    return joined()


def test_each_is_allowed_once(game):
    game.roll("count(ones) + count(k * [yes]) + count(faces(1000d1000))")
    assert game["A"]["round(k ^ 0.5) + sum(1 for a in 1 to k)"] == 317


@pytest.mark.parametrize("ask", ["roll", "odds"])
@pytest.mark.parametrize(
    "formula",
    [
        "sum(count([a for a in 1 to k]) for b in 1 to k)",
        "sum(count(k * [1]) for b in 1 to k)",
        "count(k * [ones])",
        "count([ones for b in 1 to k])",
        f'count(k * ["{"a" * 1000}"])',
        "round(k ^ 99999.5)",
        "never()",
    ],
    ids=lambda formula: formula[:40],
)
def test_a_formula_is_stopped(game, formula, ask):
    with pytest.raises(LimitError, match="limit-work"):
        getattr(game, ask)(formula)


def test_a_constant_pays_for_the_copies_that_it_stands_for():
    with pytest.raises(LimitError, match="limit-work"):
        joined("show: ['count(2000 * [2000 * [1]])']")


def test_many_counted_items_are_refused_on_loading():
    state = ", ".join(f"s{n}: {{type: list of gear, start: [9999 x bow]}}" for n in range(200))
    with pytest.raises(LimitError, match="limit-work"):
        rulewright.loads(RULES.replace("state: {pack", f"state: {{{state}, pack"), limits=LIMITS)


_HELD = "{type: gear, from: pack, default: arrow}"


@pytest.mark.parametrize(
    "action",
    [
        f"given: {{a: {_HELD}, b: {_HELD}}}, requires: a.wear + b.wear > 0, do: n = 1",
        "do: [{for: a in 1 to k, do: [{for: x in pack, do: x.wear += 1}]}]",
        "do: [{for: a in 1 to k, do: ['pack = k * [bow]']}]",
        "do: [{for: a in 1 to k, do: n = count(faces(1000d1000))}]",
    ],
)
def test_an_action_is_stopped(action):
    game = joined(f"actions: {{go: {{{action}}}}}")
    with pytest.raises(LimitError, match="limit-work"):
        game.do("go")
    assert game["A"]["pack"] == ["arrow"] * 300


def test_the_clocks_of_many_items_are_stopped():
    game = joined("triggers: {fray: {for: it in pack, every: 1 s, do: it.wear += 1}}")
    with pytest.raises(LimitError, match="limit-work"):
        game.advance("1 min")
