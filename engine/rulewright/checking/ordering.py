"""Puts things in an order in which each comes after those that it needs."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import takewhile
from operator import ne
from typing import TypeVar

_Item = TypeVar("_Item")


def needed_first(
    items: Iterable[_Item],
    needs: Callable[[_Item], Iterable[_Item | None]],
    on_loop: Callable[[list[_Item]], object] = list,
) -> Iterator[_Item]:
    """`on_loop` is handed each loop, in which each needs the next, and the last the first.

    It works from a list, since Python's own stack is shorter than the longest chain.
    """
    done: set[_Item] = set()
    for first in items:
        trail = {} if first in done else {first: iter(needs(first))}
        while trail:
            item = next(reversed(trail))
            needed = next((other for other in trail[item] if other and other not in done), None)
            if needed is None:
                del trail[item]
                done.add(item)
                yield item
            elif needed in trail:
                on_loop([needed, *[*takewhile(partial(ne, needed), reversed(trail))][::-1]])
            else:
                trail[needed] = iter(needs(needed))
