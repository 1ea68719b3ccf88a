"""How likely each total of a dice term is, in whole weights, without listing every roll."""

import math
import operator
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import accumulate, product
from typing import TypeVar

from rulewright.values.dice import KEEPS, MOST_EXPLOSIONS, Suffix, Term

T = TypeVar("T")
Weights = dict[int, int]
Pools = dict[tuple[int, ...], int]

_STEPS_BETWEEN_TICKS = 20_000
# Faces and handfuls that are followed one by one take far more memory than a step does.
_MOST_HELD = 250_000


class TooManyCasesError(Exception):
    """Working this out exactly would cost more than was allowed."""


def distribution(term: Term, budget: int, tick: Callable[[], None] = lambda: None) -> Weights:
    """The weight of each total that can come up, in lowest terms.

    `budget` bounds the steps of work. `tick` is called now and then, and may raise to stop it.
    """
    weights = Calculator(term, budget, tick).totals()
    divisor = math.gcd(*weights.values())
    return {total: weights[total] // divisor for total in sorted(weights)}


def _cost(steps: int, weights: Iterable[int]) -> int:
    """A step costs more where it multiplies `weights` that run to hundreds of digits."""
    return steps * math.prod(1 + weight.bit_length() // 1_500 for weight in weights)


def _hold(count: int) -> None:
    if count > _MOST_HELD:
        raise TooManyCasesError


class Calculator:
    def __init__(self, term: Term, budget: int, tick: Callable[[], None]) -> None:
        self.term = term
        self.die = term.die
        self.budget = self._last_tick = budget
        self.tick = tick
        self._scores: dict[tuple[int | None, tuple[Suffix, ...]], Weights] = {}

    def _spend(self, steps: int, *weights: int) -> None:
        self.budget -= _cost(steps, weights) if weights else steps
        if self.budget < 0:
            raise TooManyCasesError
        if self._last_tick - self.budget > _STEPS_BETWEEN_TICKS:
            self._last_tick = self.budget
            self.tick()

    def _paid(self, items: Collection[T], steps: int, *weights: int) -> Iterator[T]:
        """Each item for so many steps. It gives up at once if not all can be paid for."""
        steps = _cost(steps, weights)
        if len(items) * steps > self.budget:
            raise TooManyCasesError
        for item in items:
            self._spend(steps)
            yield item

    def totals(self) -> Weights:
        count, suffixes = self.term.number, self.term.suffixes
        self._spend(self.die.sides)
        if suffixes:
            explodes = any("!" in suffix.kind for suffix in suffixes)
            _hold(self.die.sides * (MOST_EXPLOSIONS if explodes else 1))
        keeps = [place for place, suffix in enumerate(suffixes) if suffix.kind in KEEPS]
        if not keeps:
            return self._repeated(self._one_die(suffixes), count)
        before, after = suffixes[: keeps[0]], suffixes[keeps[-1] + 1 :]
        together = len(before) + len(keeps) + len(after) == len(suffixes)
        if not together or any(suffix.kind == "!" for suffix in before):
            return self._by_pools(keeps[0], keeps[-1])
        ranks = range(count)
        for place in keeps:
            kept = suffixes[place].kept_ranks(len(ranks))
            ranks = ranks[kept.start : kept.stop]
        return self._by_ranks(self._unscored(before), count, ranks, after)

    def _mix(self, cases: Iterable[tuple[int, dict[T, int]]]) -> dict[T, int]:
        """One distribution from several, each chosen with a weight."""
        sized = [(weight, case, sum(case.values())) for weight, case in cases]
        common = math.lcm(*{size for _, _, size in sized})
        mixed: dict[T, int] = defaultdict(int)
        for weight, case, size in sized:
            self._spend(len(case), weight, common)
            for value, inner in case.items():
                mixed[value] += weight * inner * (common // size)
        return mixed

    def _added(self, first: Weights, second: Weights) -> Weights:
        sums: Weights = defaultdict(int)
        largest = max(first.values()), max(second.values())
        for total, weight in self._paid(first.items(), len(second), *largest):
            for other, inner in second.items():
                sums[total + other] += weight * inner
        return sums

    def _repeated(self, die: Weights, count: int) -> Weights:
        if len(set(die.values())) == 1 and max(die) - min(die) + 1 == len(die):
            return self._repeated_fair(min(die), len(die), count)
        sums = {0: 1}
        for _ in range(count):
            sums = self._added(sums, die)
        return sums

    def _repeated_fair(self, lowest: int, sides: int, count: int) -> Weights:
        """Each further die makes every weight the sum of a window of those before."""
        weights = [1]
        for _ in self._paid(range(count), count * sides // 2):
            running = [*accumulate(weights + [0] * (sides - 1))]
            weights = [*map(operator.sub, running, [0] * sides + running)]
        return dict(enumerate(weights, count * lowest))

    def _one_die(self, suffixes: tuple[Suffix, ...]) -> Weights:
        if not suffixes:
            return Counter(map(self._worth, self.die.faces))
        return self._mix((1, self._score(face, suffixes)) for face in self.die.faces)

    def _worth(self, value: int) -> int:
        """What a die adds to the total once no suffix is left."""
        return value

    def _unscored(self, suffixes: tuple[Suffix, ...]) -> Weights:
        """What one die shows after suffixes that leave it one die."""
        pools: Pools = {(face,): 1 for face in self.die.faces}
        for suffix in suffixes:
            pools = self._mix((w, self._becomes(face, suffix)) for (face,), w in pools.items())
        return {face: weight for (face,), weight in pools.items()}

    def _score(self, value: int, suffixes: tuple[Suffix, ...]) -> Weights:
        """What a die that shows this value adds to the total, after suffixes that keep all."""
        if not suffixes:
            return {self._worth(value): 1}
        if suffixes[0].kind == "!" and suffixes[0].comparison and suffixes[0].holds(value):
            return self._added(self._score(value, suffixes[1:]), self._extra_dice(suffixes))
        if (value, suffixes) not in self._scores:
            self._scores[value, suffixes] = self._mix(
                (weight, self._pool_score(dice, suffixes[1:]))
                for dice, weight in self._becomes(value, suffixes[0]).items()
            )
        return self._scores[value, suffixes]

    def _extra_dice(self, suffixes: tuple[Suffix, ...]) -> Weights:
        """What the dice add that follow one which explodes. Several faces make too many chains."""
        if (None, suffixes) not in self._scores:
            scores = {face: self._score(face, suffixes[1:]) for face in self.die.faces}
            extra = {0: 1}
            for _ in range(MOST_EXPLOSIONS):
                extra = self._mix(
                    (1, self._added(score, extra) if suffixes[0].holds(face) else score)
                    for face, score in scores.items()
                )
            self._scores[None, suffixes] = extra
        return self._scores[None, suffixes]

    def _pool_score(self, dice: tuple[int, ...], suffixes: tuple[Suffix, ...]) -> Weights:
        sums = {0: 1}
        for value in dice:
            sums = self._added(sums, self._score(value, suffixes))
        return sums

    def _becomes(self, value: int, suffix: Suffix) -> Pools:
        """The dice that one die may become under a suffix."""
        die = self.die
        if suffix.kind in ("ro", "rr") and suffix.holds(value):
            self._spend(die.sides)
            return {
                (face,): 1 for face in die.faces if suffix.kind == "ro" or not suffix.holds(face)
            }
        if "!" in suffix.kind and suffix.explodes(value, die):
            chains = self._chains(value, suffix)
            if suffix.kind == "!":
                return chains
            return self._mix((weight, {(sum(dice),): 1}) for dice, weight in chains.items())
        if suffix.kind == "cs":
            return {(int(suffix.holds(value)),): 1}
        if suffix.kind in ("min", "max"):
            return {((max if suffix.kind == "min" else min)(value, suffix.number),): 1}
        return {(value,): 1}

    def _chains(self, value: int, suffix: Suffix) -> Pools:
        """A die that explodes, with those that follow it."""
        die, ended = self.die, defaultdict[tuple[int, ...], int](int)
        going: Pools = {(value,): die.sides**MOST_EXPLOSIONS}
        for left in reversed(range(MOST_EXPLOSIONS)):
            self._spend(len(going) * die.sides)
            _hold(len(ended) + len(going) * die.sides)
            before, going = going, defaultdict(int)
            for (dice, weight), face in product(before.items(), die.faces):
                into = going if left and suffix.explodes(face, die) else ended
                into[tuple(sorted((*dice, face)))] += weight // die.sides
        return ended

    def _by_ranks(
        self, die: Weights, count: int, ranks: range, after: tuple[Suffix, ...]
    ) -> Weights:
        """Deal the dice out value by value, from whichever end is nearer the kept ones."""
        values = sorted(die)
        if count - ranks.start < ranks.stop:
            values, ranks = values[::-1], range(count - ranks.stop, count - ranks.start)
        scores = {value: self._score(value, after) for value in values}
        common = math.lcm(*(sum(score.values()) for score in scores.values()))
        totals: Weights = defaultdict(int)
        dealt: dict[int, Weights] = {0: {0: 1}}
        left = sum(die.values())
        for value in values:
            left -= die[value]
            scale = common // sum(scores[value].values())
            powers = [{0: 1}]
            for _ in ranks:
                powers.append(
                    self._added(powers[-1], {v: w * scale for v, w in scores[value].items()})
                )
            following: dict[int, Weights] = defaultdict(lambda: defaultdict(int))
            for placed, sums in dealt.items():
                # Every way to reach the last kept rank scores alike, so those are taken together.
                free, needed = count - placed, ranks.stop - placed
                remaining = (die[value] + left) ** free
                self._spend(needed + 1, remaining, remaining)
                for more in range(needed + 1):
                    kept, done = max(0, placed + more - max(placed, ranks.start)), more == needed
                    weight = remaining if done else math.comb(free, more) * die[value] ** more
                    remaining -= weight * left ** (free - more)
                    if weight:
                        into = totals if done else following[placed + more]
                        for total, inner in self._added(sums, powers[kept]).items():
                            into[total] += weight * inner
            dealt = following
        return totals

    def _by_pools(self, first_keep: int, last_keep: int) -> Weights:
        """Follow each distinct handful of dice, for orders of suffixes that have no shortcut."""
        suffixes = self.term.suffixes
        single: Pools = {(face,): 1 for face in self.die.faces}
        for suffix in suffixes[:first_keep]:
            single = self._applied(single, suffix)
        # What a keep will not keep can go as soon as it is beaten.
        early = suffixes[first_keep] if suffixes[first_keep].kind in ("kh", "kl") else None
        if early:
            single = self._applied(single, early)
        pools: Pools = {(): 1}
        for _ in range(self.term.number):
            pools = self._joined(pools, single)
            if early:
                pools = self._applied(pools, early)
        for suffix in suffixes[first_keep : last_keep + 1]:
            pools = self._applied(pools, suffix)
        after = suffixes[last_keep + 1 :]
        return self._mix((weight, self._pool_score(dice, after)) for dice, weight in pools.items())

    def _joined(self, first: Pools, second: Pools) -> Pools:
        steps = (3 + max(map(len, first)) // 16) * len(second)
        largest = max(first.values()), max(second.values())
        joined: Pools = defaultdict(int)
        for dice, weight in self._paid(first.items(), steps, *largest):
            _hold(len(joined))
            for more, inner in second.items():
                joined[tuple(sorted(dice + more))] += weight * inner
        return joined

    def _applied(self, pools: Pools, suffix: Suffix) -> Pools:
        return self._mix((weight, self._altered(dice, suffix)) for dice, weight in pools.items())

    def _altered(self, dice: tuple[int, ...], suffix: Suffix) -> Pools:
        if suffix.kind in KEEPS:
            kept = suffix.kept_ranks(len(dice))
            return {dice[kept.start : kept.stop]: 1}
        pools: Pools = {(): 1}
        for value in dice:
            pools = self._joined(pools, self._becomes(value, suffix))
        return pools
