"""A long list, written as its difference from another, so that its history does not repeat it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from rulewright.base.sequences import common_ends

LONG_LIST = 32


class Splice(NamedTuple):
    """Keeps so many items at each end of a list, and puts `items` between them."""

    head: int
    tail: int
    items: list[Any]

    def applied(self, old: list[Any]) -> list[Any]:
        return old[: self.head] + self.items + old[len(old) - self.tail :]

    def removed(self, old: list[Any]) -> list[Any]:
        return old[self.head : len(old) - self.tail]


def splice_between(old: Sequence[Any], new: Sequence[Any]) -> Splice:
    head, tail = common_ends(old, new)
    return Splice(head, tail, list(new[head : len(new) - tail]))


def read_splice(saved: Any, old: Any) -> Splice:
    """Raises `ValueError` unless it is a splice of the list `old`."""
    match saved, old:
        case [int(head), int(tail), list(items)], list() if 0 <= head <= head + tail <= len(old):
            return Splice(head, tail, items)
    raise ValueError("not a splice of this list")
