"""What the dice notation means, given the faces one at a time."""

import operator
from collections.abc import Callable
from typing import Any, NamedTuple

MOST_EXPLOSIONS = 20

COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}
KEEPS = ("kh", "kl", "dh", "dl")


class Die(NamedTuple):
    lowest: int
    highest: int

    @property
    def sides(self) -> int:
        return self.highest - self.lowest + 1

    @property
    def faces(self) -> range:
        return range(self.lowest, self.highest + 1)

    def __str__(self) -> str:
        return "dF" if self == FATE else f"d{self.highest}"


FATE = Die(-1, 1)


class Suffix(NamedTuple):
    kind: str
    """One of kh, kl, dh, dl, ro, rr, !, !!, min, max and cs. A `!` may have a comparison."""
    comparison: str = ""
    number: int = 0

    def holds(self, value: int) -> bool:
        return COMPARISONS[self.comparison](value, self.number)

    def explodes(self, value: int, die: Die) -> bool:
        return self.holds(value) if self.comparison else value == die.highest

    def kept_ranks(self, count: int) -> range:
        """Which of so many dice a keep or a drop leaves, counting from the lowest."""
        number = min(self.number, count)
        if self.kind in ("kl", "dl"):
            return range(number) if self.kind == "kl" else range(number, count)
        return range(count - number, count) if self.kind == "kh" else range(count - number)

    def __str__(self) -> str:
        if "!" in self.kind and not self.comparison:
            return self.kind
        return f"{self.kind.replace('!', 'e')}{self.comparison}{self.number}"


class Term(NamedTuple):
    """One term of dice, such as `4d6kh3`, with every number in it known."""

    number: int
    die: Die
    suffixes: tuple[Suffix, ...] = ()

    def __str__(self) -> str:
        count = "" if self.number == 1 else self.number
        return f"{count}{self.die}{''.join(map(str, self.suffixes))}"

    def roll(self, face: Callable[[Die], int]) -> list[int]:
        """All the dice first, then each suffix from left to right, one die at a time."""
        die = self.die
        pool = [face(die) for _ in range(self.number)]
        for suffix in self.suffixes:
            if suffix.kind in KEEPS:
                ranked = sorted(range(len(pool)), key=pool.__getitem__)
                kept = sorted(ranked[rank] for rank in suffix.kept_ranks(len(pool)))
                pool = [pool[place] for place in kept]
            else:
                pool = [new for value in pool for new in _altered(value, suffix, die, face)]
        return pool


def _altered(value: int, suffix: Suffix, die: Die, face: Callable[[Die], int]) -> list[int]:
    """The dice that one die becomes under a suffix."""
    match suffix.kind:
        case "ro":
            return [face(die) if suffix.holds(value) else value]
        case "rr":
            while suffix.holds(value):
                value = face(die)
            return [value]
        case "min":
            return [max(value, suffix.number)]
        case "max":
            return [min(value, suffix.number)]
        case "cs":
            return [int(suffix.holds(value))]
    chain = [value]
    while suffix.explodes(chain[-1], die) and len(chain) <= MOST_EXPLOSIONS:
        chain.append(face(die))
    return chain if suffix.kind == "!" else [sum(chain)]
