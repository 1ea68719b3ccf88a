"""The exact odds of a ten-level d100 track after 480 rolls."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

import icepool

import rulewright
from benchmarks.timing import race, report, seconds_of

ROLLS = 480
RULES = """
name: ladder
state: {level: {type: integer, min: 0, max: 10}}
checks:
  endure:
    roll: d100
    target: 90 - 3 * level
    outcomes:
      disaster: roll >= 96
      rally: roll <= 30
      pass: roll <= target
      fail: otherwise
triggers:
  strain:
    every: 1 min
    while: level < 10
    check: endure
    then: {disaster: level += 3, fail: level += 1, rally: level -= 1}
"""

Answer = dict[int, Fraction]


def _next(level: int, roll: int) -> int:
    if level == 10:
        return level
    step = 3 if roll >= 96 else -1 if roll <= 30 else 0 if roll <= 90 - 3 * level else 1
    return max(0, min(10, level + step))


def with_icepool() -> Callable[[], Answer]:
    dice = {level: icepool.d100.map(partial(_next, level)).simplify() for level in range(11)}

    def answer() -> Answer:
        end = icepool.Die([0]).map(dice, repeat=ROLLS)
        return {level: Fraction(weight, end.denominator()) for level, weight in end.items()}

    return answer


def with_ours() -> Callable[[], Answer]:
    """Under freshly loaded rules, so that cutting and compiling them are counted."""
    game = rulewright.loads(RULES).start()
    game.join("A")
    return lambda: game.odds("level", within=f"{ROLLS} min")


def run() -> None:
    assert with_ours()() == with_icepool()()
    took = race(21, ours=lambda: seconds_of(with_ours()), peer=lambda: seconds_of(with_icepool()))
    ratio, times = (
        took.ratio("peer", "ours"),
        [f"{seconds * 1000:.1f} ms" for seconds in took.values()],
    )
    figure = f"× {ratio:.1f} ({' to '.join(times)})"
    report("speed over icepool, with a die built beforehand for each level", figure, ratio >= 3)
