"""The odds of pools and rolled tables, against icepool and against every way that dice can fall."""

from collections import Counter
from fractions import Fraction
from itertools import permutations

import icepool
import pytest
from icepool import Die, d

import rulewright

RULES = """
name: pools
tables:
  boost:
    columns: {hits: integer, luck: integer}
    key: integer
    rows:
      1-2: {hits: 0, luck: 0}
      3: {hits: 1, luck: 0}
      4: {hits: 1, luck: 1}
      5-6: {hits: 0, luck: 2}
  sky: {type: integer, weights: {1: 5, 2: 0, 3: 2}}
  woe: {type: integer, roll: d4, rows: {1: 1, 2-3: 2, 4: woe() + woe()}}
  hurt: {type: integer, roll: d66, rows: {11-25: 0, 26-63: 1, 64-66: 2}}
rules:
  again:
    given: {dice: integer, kept: list of integer}
    is: kept + faces((dice - count(kept))d6)
  pushed:
    given: {dice: integer}
    is: again(dice, [f for f in faces((dice)d6) if f == 1 or f == 6])
  score:
    given: {pool: list of integer}
    is: count(f for f in pool if f == 6) * 100 + count(f for f in pool if f == 1)
"""


@pytest.fixture(scope="module")
def game():
    game = rulewright.loads(RULES).start(seed=1)
    game.join("A")
    return game


def exactly(game, formula):
    odds = game.odds(formula)
    assert odds.trials is None
    return dict(odds)


def as_fractions(die):
    return {value: Fraction(weight, die.denominator()) for value, weight in die.items()}


def descending(pool):
    return pool.expand().map(lambda faces: tuple(sorted(faces, reverse=True)), star=False)


def exploding(sides, faces, worth=lambda face: face):
    die = d(sides).map(worth)
    for _ in range(20):
        die = Die([worth(face) + (die if face in faces else 0) for face in range(1, sides + 1)])
    return die


_SCORE = d(6).map({6: 100, 1: 1, **dict.fromkeys([2, 3, 4, 5], 0)})
POOLS = {
    "faces(0d6)": lambda: Die([()]),
    "faces(4d6)": lambda: descending(d(6).pool(4)),
    "faces(3dF)": lambda: descending(Die([-1, 0, 1]).pool(3)),
    "faces(6d6dl2dh1)": lambda: descending(d(6).pool(6)[2:-1]),
    "faces(4d6ro<3kl2)": lambda: descending(d(6).reroll([1, 2], depth=1).pool(4).lowest(2)),
    "faces(3d6rr>=5)": lambda: descending(d(4).pool(3)),
    "faces(2d3!!)": lambda: descending(exploding(3, [3]).pool(2)),
    "faces(7d6)[1]": lambda: d(6).highest(7),
    "faces(7d10)[3]": lambda: d(10).pool(7)[-3],
    "max(faces(2d6) + faces(3d8))": lambda: icepool.highest(*[d(6)] * 2, *[d(8)] * 3),
    "count(f for f in faces(5d20) if f <= 12)": lambda: 5 @ (d(20) <= 12),
    "count(f for f in faces(5d20) if f in [1, 20])": lambda: 5 @ Die({0: 9, 1: 1}),
    "count(f for f in faces(3d12) if f / 2 > 2)": lambda: 3 @ (d(12) > 4),
    "count(f for f in faces(3d10) if f >= 7/2)": lambda: 3 @ (d(10) >= 4),
    "count(f for f in faces(3d10e>=9) if f >= 8)": lambda: (
        3 @ exploding(10, [9, 10], lambda face: int(face >= 8))
    ),
    "score(pushed(8))": lambda: 8 @ _SCORE.reroll([0], depth=1),
    "sum(boost(f).hits * 100 + boost(f).luck for f in faces(5d6))": lambda: (
        5 @ Die([0, 0, 100, 101, 2, 2])
    ),
    "2d6e>4": lambda: 2 @ exploding(6, [5, 6]),
    "2d6e>=6": lambda: 2 @ exploding(6, [6]),
    "2d4e<2": lambda: 2 @ exploding(4, [1]),
    "d4e<=2": lambda: exploding(4, [1, 2]),
    "d4e==3": lambda: exploding(4, [3]),
    "d3e!=2": lambda: exploding(3, [1, 3]),
    "sum(faces(d3e>=2))": lambda: exploding(3, [2, 3]),
    "sky()": lambda: Die({1: 5, 3: 2}),
    "woe()": lambda: Die([1, 2, 2, 2 @ Die([1, 2, 2])]),
    "woe(d6 - 1)": lambda: Die([1, 1, 2, 2, *[2 @ Die([1, 2, 2])] * 2]),
    "hurt()": lambda: Die({0: 11, 1: 22, 2: 3}),
}


@pytest.mark.parametrize("formula", POOLS)
def test_pools_agree_with_icepool(game, formula):
    assert exactly(game, formula) == as_fractions(POOLS[formula]())


def by_play(game, formula):
    found, pending = Counter(), [((), Fraction(1))]
    while pending:
        faces, chance = pending.pop()
        try:
            value = game.roll(formula, dice=[*faces])[-1].to_json()["value"]
        except rulewright.DiceNeededError as error:
            more = range(error.request.lowest, error.request.highest + 1)
            pending += (((*faces, face), chance / len(more)) for face in more)
        else:
            found[tuple(value)] += chance
    return dict(found)


ORDERS = [
    *(f"2d3{a}{b}" for a, b in permutations(["kh1", "dh1", "ro<2", "min2", "max2"], 2)),
    *(f"d2{a}{b}" for a in ["!", "e<2", "!!"] for b in ["kh2", "dl1", "max1"]),
    *(f"2d2{a}{b}" for a in ["kl1", "dl1"] for b in ["!", "e<2", "!!", "e==1kl1"]),
]


@pytest.mark.parametrize("term", ORDERS)
def test_each_order_of_suffixes_agrees_with_play(game, term):
    expected, counts = by_play(game, f"faces({term})"), Counter()
    assert exactly(game, f"faces({term})") == expected
    for pool, chance in expected.items():
        counts[len(pool) * 100 + pool.count(1)] += chance
    assert exactly(game, f"sum(if f == 1 then 101 else 100 for f in faces({term}))") == counts


def test_samples_of_a_pool_fall_as_its_exact_odds_do(game):
    formula = "score(pushed(2)) + woe() * 1000 + pick([0, 0, 10])"
    sampled = game.odds(formula, trials=3000)
    for value, chance in exactly(game, formula).items():
        # Four standard deviations, and one trial for the rarest.
        assert abs(sampled.get(value, 0) - chance) < 4 * (chance / 3000) ** 0.5 + 1 / 3000
