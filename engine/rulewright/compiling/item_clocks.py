"""Runs a trigger with `for`, whose clock and count are kept in each item.

A clock that runs notes when it began, so time passes without a change to any item.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import compress, count, repeat
from operator import le
from typing import TYPE_CHECKING, Any

from rulewright.base.sequences import common_ends
from rulewright.compiling.layout import CURRENT, ITEMS_SEEN, WORK, Frame, place, position
from rulewright.compiling.runtime import seconds_until
from rulewright.model.definitions import TIME, Trigger
from rulewright.model.dependencies import others_read, slots_read
from rulewright.model.expressions import Expr, present
from rulewright.model.items import Item, with_cells

if TYPE_CHECKING:
    from rulewright.compiling.program import Program

# What is to be done with an item: nothing, a restart, a start or a stop of its clock, or dropping
# its alarm if that rings.
_NOTHING, _RESTART, _START, _STOP, _DROP = range(5)
_ITEM_WORK, _SEARCH_WORK = 3, 20
_ITEMS_A_STEP = 16
_TIME = place(TIME)


@dataclass(slots=True)
class Seen:
    """What is known of a list, so that a search looks only at what has changed."""

    read: Any
    items: tuple[Item, ...] = ()
    tasks: bytearray = field(default_factory=bytearray)
    deadlines: list[float] = field(default_factory=list)
    """The time from which each is due."""
    time: int = 0
    not_due: int = 0
    """How many at the start are not due at that time."""


class ItemClocks:
    """Its methods are for the frame's current block."""

    def __init__(self, program: "Program", trigger: Trigger) -> None:
        assert trigger.each is not None
        self.program, self.layout = program, program.layout
        self.trigger, self.each = trigger, trigger.each
        self._clock, self._mark = self.each.clock.number, self.each.mark.number
        self._count = self.each.count.number if self.each.count else None

    def _compiled(self, expr: Expr | None) -> Callable[[Frame, Item], Any]:
        assert expr is not None
        return self.program.compile(lambda writer: writer.of_variable(self.each.item, expr))

    @cached_property
    def _holds(self) -> Callable[[Frame, Item], Any]:
        return self._compiled(self.trigger.condition)

    @cached_property
    def _time(self) -> Callable[[Frame, Item], Any]:
        return self._compiled(self.trigger.interval or self.trigger.times)

    @cached_property
    def _reads(self) -> Callable[[Frame], Any]:
        timing = present(self.trigger.condition, self.trigger.interval)
        return self.layout.reader(slots_read(timing), others_read(timing))

    def _items(self, frame: Frame) -> tuple[Item, ...]:
        items: tuple[Item, ...] | None = frame[position(frame, self.each.holder)]
        if items is None:  # an input without a value, which reading it reports
            self.program.formulas[self.trigger.timing[0]](frame)
        return items or ()

    def _is_spent(self, item: Item) -> bool:
        """One that does not repeat waits, once it has fired, to restart."""
        return not self.trigger.repeats and self._count is not None and item.cells[self._count] > 0

    def _look_at(self, frame: Frame, item: Item) -> tuple[int, float]:
        """Its task and its deadline."""
        trigger, clock, mark = self.trigger, item.cells[self._clock], item.cells[self._mark]
        fired = self._count is not None and item.cells[self._count]
        holds, runs = self._holds(frame, item), mark and not self.each.rings
        if not (holds or trigger.pauses) and (clock or fired or runs):
            return _RESTART, math.inf
        if self.each.rings:
            return _NOTHING if holds else _DROP, mark or math.inf
        if not holds or self._is_spent(item):
            return _STOP if mark else _NOTHING, math.inf
        left = self._time(frame, item) - clock if trigger.interval else 0
        if mark:
            return _NOTHING, mark - 1 + left
        return _START, math.inf if left > 0 else -math.inf

    def _seen(self, frame: Frame) -> Seen:
        items, read, key = self._items(frame), self._reads(frame), (self, frame[CURRENT])
        memory = frame[ITEMS_SEEN] = frame[ITEMS_SEEN] or {}
        if key not in memory or memory[key].read != read:
            memory[key] = Seen(read)
        seen: Seen = memory[key]
        if seen.items is not items:
            head, tail = common_ends(seen.items, items)
            frame[WORK] -= len(items) // _ITEMS_A_STEP
            found = [*map(partial(self._look_at, frame), items[head : len(items) - tail])]
            old = slice(head, len(seen.items) - tail)
            seen.tasks[old], seen.deadlines[old] = zip(*found, strict=True) if found else ((), ())
            seen.items, seen.not_due = items, min(seen.not_due, head)
        return seen

    def _change(self, frame: Frame, changed: dict[int, Item]) -> None:
        if changed:
            items = [*self._items(frame)]
            frame[WORK] -= _ITEM_WORK * len(changed) + len(items) // _ITEMS_A_STEP
            for at, item in changed.items():
                items[at] = item
            self.layout.write(frame, self.each.holder, tuple(items))

    def restart(self, frame: Frame) -> bool:
        """Whether any clock was restarted, which other conditions may see."""
        seen = self._seen(frame)
        if _RESTART not in seen.tasks:
            return False
        numbers = self._clock, self._count, None if self.each.rings else self._mark
        zeros = [(number, 0) for number in numbers if number is not None]
        self._change(frame, {at: with_cells(item, zeros) for at, item in _with(_RESTART, seen)})
        return True

    def first_due(self, frame: Frame) -> int | None:
        """The place of an item. An alarm that the search passes over is dropped."""
        seen, dropped, first = self._seen(frame), {}, None
        if seen.time != frame[_TIME]:
            seen.time, seen.not_due = frame[_TIME], 0
        rest = map(seen.deadlines.__getitem__, range(seen.not_due, len(seen.items)))
        frame[WORK] -= (len(seen.items) - seen.not_due) // _ITEMS_A_STEP
        for at in compress(count(seen.not_due), map(le, rest, repeat(seen.time))):
            if seen.tasks[at] != _DROP:
                first = at
                break
            dropped[at] = with_cells(seen.items[at], [(self._mark, 0)])
        seen.not_due = min([len(seen.items) if first is None else first, *dropped])
        self._change(frame, dropped)
        return first

    def is_due(self, frame: Frame) -> bool:
        return self.first_due(frame) is not None

    def halt(self, frame: Frame) -> None:
        """For a character who is stopped."""
        items = frame[position(frame, self.each.holder)] or ()
        frame[WORK] -= len(items)
        marked = ((at, item) for at, item in enumerate(items) if item.cells[self._mark])
        self._change(frame, {at: self.each.stopped(item, frame[_TIME]) for at, item in marked})

    def fire(self, frame: Frame) -> Item:
        """Counts a firing for the first item that is due, and gives that item."""
        at = self.first_due(frame)
        assert at is not None
        item, changes = self._items(frame)[at], [(self._clock, 0), (self._mark, 0)]
        if self._count is not None:
            changes.append((self._count, item.cells[self._count] + 1))
        self._change(frame, {at: (item := with_cells(item, changes))})
        return item

    def running(self, frame: Frame) -> float:
        """Starts and stops clocks, or sets alarms. Gives the seconds until an item is due.

        Whether an alarm counts is decided only when it rings.
        """
        now: int = frame[_TIME]
        seen, changed = self._seen(frame), {}
        looked_at = len(seen.items) if self.each.rings else len(seen.items) // _ITEMS_A_STEP
        frame[WORK] -= _SEARCH_WORK + looked_at
        for at, item in enumerate(seen.items) if self.each.rings else ():
            wait = seconds_until(now, self._time(frame, item))
            if (alarm := now + wait if wait < math.inf else 0) != item.cells[self._mark]:
                changed[at] = with_cells(item, [(self._mark, alarm)])
        changed |= {
            at: with_cells(item, [(self._mark, now + 1)]) for at, item in _with(_START, seen)
        }
        changed |= {at: self.each.stopped(item, now) for at, item in _with(_STOP, seen)}
        self._change(frame, changed)
        return min(self._seen(frame).deadlines, default=math.inf) - now

    def waits(self, frame: Frame) -> Iterator[tuple[int, float]]:
        """The place of each item whose clock runs, and the seconds that it has left."""
        is_timed = self.trigger.interval or self.each.rings
        for at, item in enumerate(self._items(frame) if is_timed else ()):
            if not self._is_spent(item) and self._holds(frame, item):
                time = self._time(frame, item)
                clock = self.each.stopped(item, frame[_TIME]).cells[self._clock]
                yield at, seconds_until(frame[_TIME], time) if self.each.rings else time - clock


def _with(task: int, seen: Seen) -> Iterator[tuple[int, Item]]:
    at = -1
    while (at := seen.tasks.find(task, at + 1)) >= 0:
        yield at, seen.items[at]
