"""Runs a trigger with `for`, whose clock and count are kept in each item."""

import math
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, NamedTuple

from rulewright.base.sequences import common_ends
from rulewright.compiling.layout import CURRENT, ITEMS_SEEN, WORK, Frame, place, position
from rulewright.compiling.runtime import seconds_until
from rulewright.model.definitions import TIME, Trigger
from rulewright.model.dependencies import others_read, slots_read
from rulewright.model.expressions import Expr, present
from rulewright.model.items import Item, with_cells

if TYPE_CHECKING:
    from rulewright.compiling.program import Program

# What is to be done with an item. `MISSED` is one whose alarm has rung while its condition fails.
_QUIET, _DUE, _BROKEN, _MISSED = range(4)
_ITEM_WORK = 3
_ITEMS_A_STEP = 16


class Seen(NamedTuple):
    """The last search of a list, so that the next looks only at the items that have changed."""

    read: Any
    items: tuple[Item, ...]
    statuses: bytes


class Ticking(NamedTuple):
    """The items of one list whose clocks run, or whose alarms may ring."""

    clocks: "ItemClocks"
    block: int
    waits: list[tuple[int, Any]]
    """Each one's place, and the seconds until it is due."""

    def move(self, frame: Frame, seconds: Any) -> None:
        """The game's clock has moved already."""
        each, frame[CURRENT] = self.clocks.each, self.block
        items, now = [*frame[position(frame, each.holder)]], frame[place(TIME)]
        for at, wait in self.waits:
            if each.alarm:
                change = each.alarm.number, now if wait == seconds else 0
            else:
                change = each.clock.number, items[at].cells[each.clock.number] + seconds
            items[at] = with_cells(items[at], [change])
        self.clocks.layout.write(frame, each.holder, tuple(items))


class ItemClocks:
    """Its methods are for the frame's current block."""

    def __init__(self, program: "Program", trigger: Trigger) -> None:
        assert trigger.each is not None
        self.program, self.layout = program, program.layout
        self.trigger, self.each = trigger, trigger.each
        self._counters = [column.number for column in (self.each.clock, self.each.count) if column]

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
        slots = slots_read(timing) | (TIME.slots if self.each.alarm else 0)
        return self.layout.reader(slots, others_read(timing))

    def _items(self, frame: Frame) -> tuple[Item, ...]:
        items: tuple[Item, ...] | None = frame[position(frame, self.each.holder)]
        if items is None:  # an input without a value, which reading it reports
            self.program.formulas[self.trigger.timing[0]](frame)
        return items or ()

    def _is_spent(self, item: Item) -> bool:
        """One that does not repeat waits, once it has fired, to restart."""
        count = self.each.count
        return not self.trigger.repeats and count is not None and bool(item.cells[count.number])

    def _status(self, frame: Frame, item: Item) -> int:
        trigger, cells, alarm = self.trigger, item.cells, self.each.alarm
        has_rung = alarm is not None and cells[alarm.number] == frame[place(TIME)] != 0
        if not self._holds(frame, item):
            if not trigger.pauses and any(cells[number] for number in self._counters):
                return _BROKEN
            return _MISSED if has_rung else _QUIET
        if self._is_spent(item) or (alarm and not has_rung):
            return _QUIET
        is_early = trigger.interval and cells[self.each.clock.number] < self._time(frame, item)
        return _QUIET if is_early else _DUE

    def _statuses(self, frame: Frame) -> bytes:
        items, read, key = self._items(frame), self._reads(frame), (self, frame[CURRENT])
        memory = frame[ITEMS_SEEN] = frame[ITEMS_SEEN] or {}
        seen: Seen | None = memory.get(key)
        _, before, known = seen if seen and seen.read == read else Seen(read, (), b"")
        if before is items:
            return known
        head, tail = common_ends(before, items)
        changed = items[head : len(items) - tail]
        frame[WORK] -= len(items) // _ITEMS_A_STEP
        found = bytes(map(partial(self._status, frame), changed))
        memory[key] = seen = Seen(read, items, known[:head] + found + known[len(known) - tail :])
        return seen.statuses

    def _clear(self, frame: Frame, statuses: bytes, status: int, numbers: list[int]) -> bool:
        if status not in statuses:
            return False
        items, zeros = [*self._items(frame)], [(number, 0) for number in numbers]
        frame[WORK] -= _ITEM_WORK * len(items)
        for at in (at for at, found in enumerate(statuses) if found == status):
            items[at] = with_cells(items[at], zeros)
        self.layout.write(frame, self.each.holder, tuple(items))
        return True

    def restart(self, frame: Frame) -> bool:
        """Whether any clock was restarted, which other conditions may see."""
        return self._clear(frame, self._statuses(frame), _BROKEN, self._counters)

    def is_due(self, frame: Frame) -> bool:
        statuses = self._statuses(frame)
        first = statuses.find(_DUE)
        if alarm := self.each.alarm:
            self._clear(frame, statuses if first < 0 else statuses[:first], _MISSED, [alarm.number])
        return first >= 0

    def drop_alarms(self, frame: Frame) -> None:
        if (alarm := self.each.alarm) and (items := frame[position(frame, self.each.holder)]):
            rung = bytes(_MISSED if item.cells[alarm.number] else _QUIET for item in items)
            self._clear(frame, rung, _MISSED, [alarm.number])

    def first_due(self, frame: Frame) -> int:
        return self._statuses(frame).index(_DUE)

    def fire(self, frame: Frame) -> Item:
        """Counts a firing for the first item that is due, and gives that item."""
        each, items, at = self.each, self._items(frame), self.first_due(frame)
        changes = [(column.number, 0) for column in (each.clock, each.alarm) if column]
        if each.count:
            changes.append((each.count.number, items[at].cells[each.count.number] + 1))
        item = with_cells(items[at], changes)
        frame[WORK] -= _ITEM_WORK + len(items) // _ITEMS_A_STEP
        self.layout.write(frame, each.holder, (*items[:at], item, *items[at + 1 :]))
        return item

    def waits(self, frame: Frame, *, all_alarms: bool = False) -> Iterator[tuple[int, Any]]:
        """The place of each item whose clock runs, and the seconds that it has left."""
        if not (self.trigger.interval or self.trigger.times):
            return
        for at, item in enumerate(self._items(frame)):
            frame[WORK] -= _ITEM_WORK
            if all_alarms or (not self._is_spent(item) and self._holds(frame, item)):
                time = self._time(frame, item)
                if self.each.alarm:
                    yield at, seconds_until(frame[place(TIME)], time)
                else:
                    yield at, time - item.cells[self.each.clock.number]

    def running(self, frame: Frame, ticking: list[Ticking]) -> float:
        """Adds what moves, and gives the seconds until an item is due.

        Whether an alarm counts is decided only when it rings.
        """
        if waits := [*self.waits(frame, all_alarms=bool(self.each.alarm))]:
            ticking.append(Ticking(self, frame[CURRENT], waits))
        return min((wait for _, wait in waits), default=math.inf)
