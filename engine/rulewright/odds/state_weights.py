"""How likely each state is, and how moves between states change that."""

import math
from collections.abc import Callable
from typing import NamedTuple

# A weight of this length takes twice as long to carry as a short one.
_BITS_A_CARRY = 4000


class Move(NamedTuple):
    """Where a state goes next, by the numbers of the states that it may become."""

    seconds: float
    branches: tuple[tuple[int, int], ...]
    total: int


class StateWeights:
    """The weight of each state, over one denominator."""

    __slots__ = ("total", "weights")

    def __init__(self, weights: dict[int, int] | None = None) -> None:
        self.weights = weights or {}
        self.total = 1

    def add_moves(self, moved: list[tuple[int, Move]], total: int) -> int:
        """Adds each weight, which stands over `total`, along its move. Gives the work done."""
        common = math.lcm(*{move.total for _, move in moved})
        weights, total, scale = self.weights, total * common, 1
        if weights and total != self.total:
            shared = math.gcd(total, self.total)
            scale, widen = self.total // shared, total // shared
            for state in weights:
                weights[state] *= widen
        self.total, work = total * scale, len(weights)
        for weight, (_, branches, whole) in moved:
            if whole != common or scale != 1:
                weight *= common // whole * scale
            for state, share in branches:
                weights[state] = weights.get(state, 0) + weight * share
            work += len(branches)
        return work * (1 + self.total.bit_length() // _BITS_A_CARRY)

    def repeat_moves(
        self, moves: dict[int, Move], times: int, spend: Callable[[int], None]
    ) -> None:
        """Make moves that lead only to these same states, over and over. Other states stay."""
        common = math.lcm(*{move.total for move in moves.values()})
        places = {state: place for place, state in enumerate(self.weights)}
        edges = [(place, place, common) for state, place in places.items() if state not in moves]
        for state, (_, branches, whole) in moves.items():
            edges += [(places[state], places[to], n * (common // whole)) for to, n in branches]
        weights = [*self.weights.values()]
        for _ in range(times):
            before, weights = weights, [0] * len(weights)
            for source, target, share in edges:
                weights[target] += before[source] * share
            self.total *= common
            spend(len(edges) * (1 + self.total.bit_length() // _BITS_A_CARRY))
        self.weights = dict(zip(places, weights, strict=True))
