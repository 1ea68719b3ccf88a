"""The odds of dice pools beside icepool, and what more items with clocks cost."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

import icepool

import rulewright
from benchmarks.timing import race, report, seconds_of

Odds = dict[int, Fraction]

POOLS = """
name: pools
state: {hits: integer, ones: integer}
inputs: {target: {type: integer, default: 12}, focus: {type: integer, default: 3}}
rules:
  successes: sum(if f <= focus then 2 else 1 for f in faces(5d20) if f <= target)
actions:
  push:
    do:
      - let kept = [f for f in faces(12d6) if f == 1 or f == 6]
      - let pool = kept + faces((12 - count(kept))d6)
      - hits = count(f for f in pool if f == 6)
      - ones = count(f for f in pool if f == 1)
triggers:
  go: {after: 1 s, do: push()}
"""

CANDLES = """
name: candles
state: {pack: list of gear}
tables:
  gear:
    columns: {stubs: {type: integer, state: yes}, lasts: {type: s, state: yes}}
    rows: {candle: {stubs: 10, lasts: 3600}}
triggers:
  burn:
    for: item in pack
    every: item.lasts
    do: [item.stubs -= 1, if item.stubs == 0 then pack -= item]
"""


def _ours(formula: str, within: str) -> Callable[[], Odds]:
    """Under freshly loaded rules, so that cutting and compiling them are counted."""
    game = rulewright.loads(POOLS).start()
    game.join("A")
    return partial(game.odds, formula, within=within)


def _chances(die: icepool.Die) -> Odds:
    return {value: Fraction(weight, die.denominator()) for value, weight in die.items()}


def _counted(count: int) -> icepool.Die:
    """The sixes and the ones of a pool. Its dice are new, so that icepool has nothing cached."""

    @icepool.multiset_function
    def sixes_and_ones(pool: icepool.MultisetExpression) -> object:
        return pool.keep_outcomes([6]).size(), pool.keep_outcomes([1]).size()

    return sixes_and_ones(icepool.Die(range(1, 7)).pool(count))


def _pushed_as_pools() -> Odds:
    def pushed(sixes: int, ones: int) -> icepool.Die | int:
        left = 12 - sixes - ones
        return sixes - ones + (more[left] if left else 0)

    more = {n: _counted(n).map(lambda sixes, ones: sixes - ones) for n in range(1, 13)}
    return _chances(_counted(12).map(pushed))


def _pushed_die_by_die() -> Odds:
    die = icepool.Die(range(1, 7)).reroll([2, 3, 4, 5], depth=1)
    return _chances(12 @ die.map(lambda face: (face == 6) - (face == 1)))


def _successes_as_a_pool() -> Odds:
    @icepool.multiset_function
    def counts(pool: icepool.MultisetExpression) -> object:
        return pool.keep_outcomes(range(1, 13)).size(), pool.keep_outcomes(range(1, 4)).size()

    return _chances(counts(icepool.Die(range(1, 21)).pool(5)).map(lambda a, b: a + b))


def _successes_die_by_die() -> Odds:
    return _chances(5 @ icepool.Die(range(1, 21)).map(lambda face: (face <= 12) + (face <= 3)))


def _beside_icepool(
    what: str, ask: Callable[[], Callable[[], Odds]], *peers: Callable[[], Odds]
) -> None:
    """icepool follows the rule on whole pools, and then as a person would reduce it to one die."""
    as_pools, by_die = peers
    assert ask()() == as_pools() == by_die()
    took = race(
        11,
        ours=lambda: seconds_of(ask()),
        pools=partial(seconds_of, as_pools),
        die=partial(seconds_of, by_die),
    )
    ours, pools, die = (f"{took[name] * 1000:.1f} ms" for name in ("ours", "pools", "die"))
    ratio = took.ratio("pools", "ours")
    report(f"{what}, speed over icepool's pools", f"× {ratio:.1f} ({ours} to {pools})", ratio >= 1)
    report("  over icepool, reduced to one die", f"× {took.ratio('die', 'ours'):.2f} ({die})")


def _burn(rules: rulewright.Rules, count: int, apart: int) -> float:
    game = rules.start()
    candles = [{"is": "candle", "lasts": f"{3600 + apart * n} s"} for n in range(count)]
    game.join("A", {"pack": candles})
    seconds = seconds_of(partial(game.advance, "12 h"))
    assert game["A"]["count(pack)"] == 0
    return seconds


def _ten_times_the_items() -> None:
    rules = rulewright.loads(CANDLES)
    cases = ("together", 0, 20), ("together", 0, 100), ("each in its own second", 1, 10)
    for what, apart, size in cases:
        small, large = (partial(_burn, rules, count, apart) for count in (size, 10 * size))
        took = race(7, small=small, large=large)
        ratio = took.ratio("large", "small")
        figure = f"× {ratio:.1f} ({took['large'] * 1000:.0f} ms)"
        report(f"from {size} to {10 * size} items that fall due {what}", figure, ratio <= 12)


def run() -> None:
    pushed, successes = partial(_ours, "hits - ones", "1 s"), partial(_ours, "successes", "0 s")
    _beside_icepool("12d6 pushed", pushed, _pushed_as_pools, _pushed_die_by_die)
    _beside_icepool("successes on 5d20", successes, _successes_as_a_pool, _successes_die_by_die)
    _ten_times_the_items()
