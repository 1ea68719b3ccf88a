"""Runs a compiled function under every way that its dice can fall."""

import math
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from rulewright.base.limits import Limits
from rulewright.compiling.layout import CURRENT, LISTENER, WORK, Frame
from rulewright.compiling.program import Function
from rulewright.model.expressions import Pick, Reroll, Roll
from rulewright.odds.faces import FaceGroups
from rulewright.odds.states import States
from rulewright.playing.evaluator import Question
from rulewright.values.dice import Term
from rulewright.values.dice_odds import TooManyCasesError, distribution

# How much of each other kind of work is allowed for each state that is.
_RUNS_A_STATE, _DICE_STEPS_A_STATE = 3, 10
# A run may be quick, or take all the work of a command.
_RUNS_BETWEEN_TICKS, _SECONDS_BETWEEN_TICKS = 4096, 0.05


class Weighted(NamedTuple):
    """Values with whole weights over one denominator."""

    values: tuple[Any, ...]
    weights: tuple[int, ...]
    total: int

    @staticmethod
    def of(weights: dict[Any, int]) -> "Weighted":
        reduced = tuple(weights.values())
        if (divisor := math.gcd(*reduced)) != 1:
            reduced = tuple([weight // divisor for weight in reduced])
        return Weighted(tuple(weights), reduced, sum(reduced))

    @staticmethod
    def mixed(by_total: dict[int, dict[Any, int]]) -> "Weighted":
        """From weights that stand over different denominators."""
        if len(by_total) == 1:
            return Weighted.of(*by_total.values())
        common, weights = math.lcm(*by_total), defaultdict[Any, int](int)
        for total, some in by_total.items():
            scale = common // total
            for value, weight in some.items():
                weights[value] += weight * scale
        return Weighted.of(weights)


class Enumerator:
    """The listener of the branching rules. A function is run again for each path of choices."""

    def __init__(
        self,
        limits: Limits,
        groups: FaceGroups,
        states: States | None,
        tick: Callable[[], None],
        size: int = 1,
    ) -> None:
        """`states` is needed only for steps, and a run costs more by the party's `size`."""
        self.limits = limits
        self.groups = groups
        self.states = states
        self.tick = tick
        self.runs = self.runs_left = max(1, _RUNS_A_STATE * limits.odds_states // size)
        self._next_tick = time.monotonic() + _SECONDS_BETWEEN_TICKS
        self._answers: dict[int, dict[Any, int]] = {}
        """By the `id` of a value of `_known`."""
        self._terms: dict[Term, Weighted] = {}
        self._pools: dict[Term, Weighted] = {}
        self._known: dict[object, Weighted] = {}
        self._known_steps: dict[object, Weighted] = {}
        self._path: list[list[Any]] = []
        """For each choice so far, the number of the value taken, and all that there are."""
        self._at = 0

    def forget_steps(self) -> None:
        self._known_steps.clear()

    def spend(self, runs: int) -> None:
        before, self.runs_left = self.runs_left, self.runs_left - runs
        if self.runs_left < 0:
            raise TooManyCasesError
        is_due = before // _RUNS_BETWEEN_TICKS != self.runs_left // _RUNS_BETWEEN_TICKS
        if is_due or time.monotonic() > self._next_tick:
            self.tick()
            self._next_tick = time.monotonic() + _SECONDS_BETWEEN_TICKS

    def outcomes(self, function: Function, frame: Frame, *arguments: Any) -> Weighted:
        outer = self._path, self._at
        path: list[list[Any]] = []
        found: dict[int, dict[Any, int]] = defaultdict(lambda: defaultdict(int))
        work = frame[WORK]
        while True:
            self.spend(1)
            self._path, self._at, frame[WORK] = path, 0, work
            value = function(frame, *arguments)
            if not path:
                self._path, self._at = outer
                return Weighted((value,), (1,), 1)
            weight = total = 1
            for taken, weighted in path:
                weight *= weighted.weights[taken]
                total *= weighted.total
            found[total][value] += weight
            while path and path[-1][0] + 1 == len(path[-1][1].values):
                path.pop()
            if not path:
                self._path, self._at = outer
                return Weighted.mixed(found)
            path[-1][0] += 1

    def _choose(self, make: Callable[..., Weighted], *arguments: Any) -> Any:
        if self._at == len(self._path):
            weighted = make(*arguments)
            self._path.append([0, weighted])
        taken, weighted = self._path[self._at]
        self._at += 1
        return weighted.values[taken]

    def known(self, function: Function, reads: Function, frame: Frame, *arguments: Any) -> Weighted:
        key = function, reads(frame), arguments
        if key not in self._known:
            self._known[key] = self.outcomes(function, frame, *arguments)
        return self._known[key]

    def answer(self, question: Question, cases: Iterable[tuple[int, int, Frame]]) -> dict[Any, int]:
        """The weights of its values, over frames that each have a weight and its denominator.

        With one frame, the very same dict is given whenever the question reads the same values.
        """
        reads = question.evaluator.layout.reader(question.slots, question.others)
        parts = []
        for weight, whole, frame in cases:
            frame[LISTENER] = self
            parts.append((weight, whole, self.known(question.function, reads, frame)))
            self.groups.require_known(parts[-1][2].values)
        if len(parts) == 1:
            if id(only := parts[0][2]) not in self._answers:
                self._answers[id(only)] = dict(zip(only.values, only.weights, strict=True))
            return self._answers[id(only)]
        found: dict[int, dict[Any, int]] = defaultdict(lambda: defaultdict(int))
        for weight, whole, (values, shares, total) in parts:
            self.spend(len(values) // 10)
            for value, share in zip(values, shares, strict=True):
                found[total * whole][value] += weight * share
        weighted = Weighted.mixed(found)
        return dict(zip(weighted.values, weighted.weights, strict=True))

    # The compiled rules call these.

    def roll(self, roll: Roll, term: Term) -> Any:
        return self._choose(self._term, term)

    def _term(self, term: Term) -> Weighted:
        if term not in self._terms:
            budget = _DICE_STEPS_A_STATE * self.limits.odds_states
            self._terms[term] = Weighted.of(distribution(term, budget, self.tick))
            self.spend(term.number * len(self._terms[term].values) // 100)
        return self._terms[term]

    def faces(self, roll: Roll, term: Term) -> Any:
        return self._choose(self._pool, term)

    def _pool(self, term: Term) -> Weighted:
        if term not in self._pools:
            self._pools[term] = Weighted.of(
                self.groups.pools(term, self.limits.odds_states, self.tick)
            )
            self.spend(sum(map(len, self._pools[term].values)) // 20)
        return self._pools[term]

    def pick(self, pick: Pick, items: tuple[Any, ...]) -> Any:
        return self._choose(self._any_of, items)

    def _any_of(self, items: tuple[Any, ...]) -> Weighted:
        self.spend(len(items) // 20)
        return Weighted.of(Counter(items))

    def draw_except(self, reroll: Reroll, function: Function, reads: Function, frame: Frame) -> Any:
        def wanted() -> Weighted:
            rows, weights, _ = self.known(function, reads, frame)
            pairs = zip(rows, weights, strict=True)
            if left := {row: weight for row, weight in pairs if row not in reroll.unwanted}:
                return Weighted.of(left)
            raise self.limits._passed("work", reroll.span)  # as play would, which never ends

        return self._choose(wanted)

    def draw(self, function: Function, reads: Function, frame: Frame, *arguments: Any) -> Any:
        return self._choose(self.known, function, reads, frame, *arguments)

    def total(
        self, function: Function, reads: Function, frame: Frame, items: Any, *more: Any
    ) -> Any:
        """The sum of a random value for each item."""

        def summed() -> Weighted:
            sums = {0: 1}
            for item in items:
                weighted, so_far, sums = self.known(function, reads, frame, item, *more), sums, {}
                self.spend(1 + len(so_far) * len(weighted.values) // 10)
                for total, weight in so_far.items():
                    for value, inner in zip(weighted.values, weighted.weights, strict=True):
                        sums[total + value] = sums.get(total + value, 0) + weight * inner
            return Weighted.of(sums)

        return self._choose(summed)

    def draw_steps(self, function: Function, frame: Frame, *arguments: Any) -> Any:
        """As `draw`, for a function that also changes the character."""
        return self._restored(frame, self._choose(self._after, function, frame, arguments))

    def repeat(self, function: Function, frame: Frame, items: Any, *more: Any) -> None:
        """Runs steps for each item, merging after each."""

        def repeated() -> Weighted:
            assert self.states is not None
            so_far = Weighted(((self.states.freeze(frame), None),), (1,), 1)
            for item in items:
                found: dict[int, dict[Any, int]] = defaultdict(lambda: defaultdict(int))
                for before, weight in zip(so_far.values, so_far.weights, strict=True):
                    self._restored(copy := frame.copy(), before)
                    values, shares, total = self._after(function, copy, (item, *more))
                    self.spend(1 + len(values) // 10)
                    for value, share in zip(values, shares, strict=True):
                        found[total][value] += weight * share
                so_far = Weighted.mixed(found)
            return so_far

        self._restored(frame, self._choose(repeated))

    def _restored(self, frame: Frame, outcome: tuple[Any, Any]) -> Any:
        assert self.states is not None
        self.states.restore(frame, outcome[0])
        return outcome[1]

    def _after(self, function: Function, frame: Frame, arguments: tuple[Any, ...]) -> Weighted:
        assert self.states is not None
        freeze = self.states.freeze

        def run(start: Frame) -> tuple[Any, Any]:
            copy = start.copy()
            result = function(copy, *arguments)
            return freeze(copy), result

        key = function, freeze(frame), frame[CURRENT], arguments
        if key not in self._known_steps:
            self._known_steps[key] = self.outcomes(run, frame)
        return self._known_steps[key]
