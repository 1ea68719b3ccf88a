"""How likely each set of faces is, whatever order the dice fell in."""

from collections import defaultdict
from collections.abc import Callable
from typing import TypeAlias

from rulewright.values.dice import MOST_EXPLOSIONS, Term
from rulewright.values.dice_odds import Calculator

Handful: TypeAlias = tuple[tuple[int, int, int], ...]
"""For each group of faces from the highest: its lowest, its highest, and how many dice show it."""


class Handfuls(Calculator):
    """Each group is worth one digit in a large base, so that a total tells how many of each."""

    def __init__(
        self, term: Term, budget: int, tick: Callable[[], None], group: Callable[[int], int]
    ) -> None:
        """Faces that `group` maps to the same number are alike."""
        super().__init__(term, budget, tick)
        explosions = sum(suffix.kind == "!" for suffix in term.suffixes)
        self._bits = (term.number * (1 + MOST_EXPLOSIONS) ** explosions).bit_length()
        self._group = group
        self._shifts: dict[int, int] = {}
        self._members: dict[int, set[int]] = defaultdict(set)

    def _worth(self, value: int) -> int:
        self._spend(1)
        self._members[key := self._group(value)].add(value)
        return 1 << self._shifts.setdefault(key, self._bits * len(self._shifts))

    def _spend(self, steps: int, *weights: int) -> None:
        """Long totals take more memory."""
        super()._spend(steps * (1 + self._bits * len(self._shifts) // 128), *weights)

    def weights(self) -> dict[Handful, int]:
        totals, mask, found = self.totals(), (1 << self._bits) - 1, {}
        groups = [
            (min(faces), max(faces), self._shifts[key])
            for key, faces in sorted(self._members.items(), reverse=True)
        ]
        for total, weight in self._paid(totals.items(), len(groups) // 4):
            counts = ((low, high, total >> shift & mask) for low, high, shift in groups)
            found[tuple([group for group in counts if group[2]])] = weight
        return found
