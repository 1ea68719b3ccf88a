"""Keeps track of which item is which, while steps move and change them."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from rulewright.base.errors import PlayError
from rulewright.base.sequences import common_ends
from rulewright.base.spans import Span
from rulewright.compiling.layout import (
    CURRENT,
    FIRST_SLOT,
    ITEMS_MOVED,
    LISTENER,
    NAME,
    WORK,
    Frame,
    position,
)
from rulewright.model.definitions import TIME, Slot
from rulewright.model.items import Item, Tag, meant_by, place_of, tag_of, tagged, with_cells
from rulewright.model.operation_parts import Site
from rulewright.model.steps import Alter
from rulewright.model.types import ListOf, innermost
from rulewright.model.validation import clamp_cells

if TYPE_CHECKING:
    from rulewright.compiling.program import Program

_ITEMS_A_STEP = 16
_CHANGE_WORK = 10


class Moved(NamedTuple):
    copies: int = 0
    """How many copies have been put in, each with a tag of its own."""
    gone: tuple[Item, ...] = ()
    """What the running steps have taken out, as it last was."""


class Home(NamedTuple):
    """Where an item is held."""

    who: str
    slot: Slot
    formula: str
    """As in `pack[2]`."""


def _listed(value: Any) -> tuple[Any, ...]:
    return value if type(value) is tuple else () if value is None else (value,)


class Holdings:
    def __init__(self, program: "Program") -> None:
        self.layout = program.layout
        self.runtime = program.runtime
        self.logs = program.logs
        self.holders = program.model.holders
        self._clocks = {
            slot: [
                trigger.each
                for trigger in program.model.triggers
                if trigger.each and trigger.each.holder.type == ListOf(innermost(slot.type))
            ]
            for slot in self.holders
        }

    def _paused(self, frame: Frame, slot: Slot, item: Any) -> Any:
        """With its clocks up to date, and no alarm but one that is ringing."""
        now = frame[position(frame, TIME)]
        for each in self._clocks[slot]:
            if (mark := item.cells[each.mark.number]) and not (each.rings and mark == now):
                item = each.stopped(item, now)
        return item

    def tidy(self, frame: Frame) -> None:
        """Tags each item by its place, and updates its clocks. No steps may be running."""
        current, frame[ITEMS_MOVED] = frame[CURRENT], None
        for slot in self.holders:
            for start in (0,) if slot.shared else self.layout.characters(frame):
                frame[CURRENT] = start
                home = position(frame, slot)
                frame[WORK] -= len(items := _listed(frame[home]))
                found = [
                    item if tag_of(item) == (home, number) else tagged(item, (home, number))
                    for number, item in enumerate(self._paused(frame, slot, item) for item in items)
                ]
                if tuple(found) != items:
                    self._write(frame, slot, found)
        frame[CURRENT] = current

    def homes(self, frame: Frame) -> dict[Tag | None, Home]:
        """Tags each item, and gives the place of each tag."""
        self.tidy(frame)
        current, found = frame[CURRENT], dict[Tag | None, Home]()
        for slot in self.holders:
            for start in (0,) if slot.shared else self.layout.characters(frame):
                frame[CURRENT] = start
                value = frame[position(frame, slot)]
                for place, item in enumerate(_listed(value), 1):
                    formula = f"{slot.name}[{place}]" if type(value) is tuple else slot.name
                    found[item.tag] = Home(frame[start + NAME], slot, formula)
        frame[CURRENT] = current
        return found

    def _write(self, frame: Frame, slot: Slot, items: Sequence[Any]) -> None:
        is_list = type(frame[position(frame, slot)]) is tuple
        self.layout.write(frame, slot, tuple(items) if is_list else items[0])

    def adopted(self, frame: Frame, slot: Slot, value: Any) -> Any:
        """A new value for the slot, in which whatever it does not hold already is a copy."""
        home = position(frame, slot)
        old, new = _listed(frame[home]), _listed(value)
        head, tail = common_ends(old, new)
        left = {item.tag: item for item in old[head : len(old) - tail]}
        (copies, gone), middle = frame[ITEMS_MOVED] or Moved(), []
        for item in new[head : len(new) - tail]:
            if left.pop(tag_of(item), None) is None:
                copies += 1
                item = tagged(self._paused(frame, slot, item), (home, -copies))
            middle.append(item)
        frame[ITEMS_MOVED] = Moved(copies, (*gone, *left.values()))
        frame[WORK] -= len(middle) + len(gone) // _ITEMS_A_STEP
        items = (*new[:head], *middle, *new[len(new) - tail :])
        return items if type(value) is tuple else items[0]

    def forget_gone(self, frame: Frame) -> None:
        """Between two triggers, when no name stands for any item."""
        if (moved := frame[ITEMS_MOVED]) and moved.gone:
            frame[ITEMS_MOVED] = Moved(moved.copies)

    def latest(self, frame: Frame, span: Span, value: Any) -> Any:
        """What a local name's items are by now."""
        if type(value) is tuple:
            return tuple([self.latest(frame, span, item) for item in value])
        if (tag := tag_of(value)) is None:
            return value
        items = _listed(frame[tag[0]])
        place = place_of(tag, items)
        searched = 0 if place == tag[1] else len(items) if place is None else place
        if place is None:
            items = frame[ITEMS_MOVED].gone
            place, searched = place_of(tag, items), searched + len(items)
        assert place is not None
        self.runtime.spend(frame, span, 1 + searched // _ITEMS_A_STEP)
        return items[place]

    def alter(self, frame: Frame, step: Alter, item: Any, value: Any) -> None:
        tag = tag_of(item)
        items = _listed(frame[tag[0]]) if tag else ()
        if tag is None or (place := place_of(tag, items)) is None:
            message = f"Nobody holds this {item.name}, so it has no `{step.column.name}` to change."
            hint = (
                "Change it before it is taken out." if tag else "Take it from a list, with `from`."
            )
            raise PlayError("not-held", message, step.item.span, hint)
        if (after := self._bounded(frame, step, item, value)).cells == item.cells:
            return
        self.runtime.spend(frame, step.span, _CHANGE_WORK + len(items) // _ITEMS_A_STEP)
        current, (block, at) = frame[CURRENT], divmod(tag[0], self.layout.stride)
        frame[CURRENT], slot = block * self.layout.stride, self.layout.model.slots[at - FIRST_SLOT]
        self._write(frame, slot, (*items[:place], after, *items[place + 1 :]))
        if self.logs:
            frame[LISTENER].altered(slot, place, item, after)
        frame[CURRENT] = current

    def _bounded(self, frame: Frame, step: Alter, item: Item, value: Any) -> Item:
        cells, site = [*item.cells], Site(self.runtime.limits, step.span)
        cells[step.column.number] = value
        columns = [step.column, *step.table.columns.values()]
        clamp_cells(cells, columns, site, partial(self.runtime.spend, frame, step.span))
        return with_cells(item, enumerate(cells))


def chosen(
    frame: Frame,
    sources: Sequence[tuple[int, Callable[..., Any]]],
    refusal: Callable[..., Any],
    arguments: tuple[Any, ...],
) -> tuple[Any, ...]:
    """An action's arguments, with the first items that meet its requirements, or else the first.

    `sources` has the place of each parameter with `from`, and what gives its list.
    """

    def ways(given: tuple[Any, ...], done: int) -> Iterator[tuple[Any, ...]]:
        if done == len(sources):
            yield given
            return
        place, source = sources[done]
        taken = [tag for other, _ in sources[:done] if (tag := tag_of(given[other]))]
        items = [*meant_by(given[place], source(frame, *given))]
        # Two parameters that name one row mean two items, where there are two.
        for item in sorted(items, key=lambda item: tag_of(item) in taken):
            yield from ways((*given[:place], item, *given[place + 1 :]), done + 1)

    first = None
    for way in ways(arguments, 0):
        if refusal(frame, *way) is None:
            return way
        first = first or way
    return first or arguments
