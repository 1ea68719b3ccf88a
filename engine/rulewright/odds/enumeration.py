"""Runs a compiled function under every way that its dice can fall."""

import math
from collections import defaultdict
from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

from rulewright.base.limits import Limits
from rulewright.compiling.layout import WORK, Frame
from rulewright.compiling.program import Function
from rulewright.model.expressions import Roll
from rulewright.values.dice import Term
from rulewright.values.dice_odds import TooManyCasesError, distribution

# How much of each other kind of work is allowed for each state that is.
_RUNS_A_STATE, _DICE_STEPS_A_STATE = 3, 10
_RUNS_BETWEEN_TICKS = 4096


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


class States(Protocol):
    def freeze(self, frame: Frame) -> Any: ...
    def restore(self, frame: Frame, state: Any) -> None: ...


class Enumerator:
    """The listener of the branching rules. A function is run again for each path of choices."""

    def __init__(self, limits: Limits, states: States, tick: Callable[[], None]) -> None:
        self.limits = limits
        self.states = states
        self.tick = tick
        self.runs_left = _RUNS_A_STATE * limits.odds_states
        self._terms: dict[Term, Weighted] = {}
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
        if before // _RUNS_BETWEEN_TICKS != self.runs_left // _RUNS_BETWEEN_TICKS:
            self.tick()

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

    # The compiled rules call these.

    def roll(self, roll: Roll, term: Term) -> Any:
        return self._choose(self._term, term)

    def _term(self, term: Term) -> Weighted:
        if term not in self._terms:
            budget = _DICE_STEPS_A_STATE * self.limits.odds_states
            self._terms[term] = Weighted.of(distribution(term, budget))
            self.spend(term.number * len(self._terms[term].values) // 100)
        return self._terms[term]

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
        state, result = self._choose(self._after, function, frame, arguments)
        self.states.restore(frame, state)
        return result

    def _after(self, function: Function, frame: Frame, arguments: tuple[Any, ...]) -> Weighted:
        def run(start: Frame) -> tuple[Any, Any]:
            copy = start.copy()
            result = function(copy, *arguments)
            return self.states.freeze(copy), result

        key = function, self.states.freeze(frame), arguments
        if key not in self._known_steps:
            self._known_steps[key] = self.outcomes(run, frame)
        return self._known_steps[key]
