"""Where everything stands in a frame: the list that compiled rules work on.

A block has a header, the slots, and then the value of each rule that has been computed since what
it reads last changed. A character who is played alone has a frame of one block. A joint frame has
a block for whatever is shared, followed by one for each character.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property
from operator import itemgetter
from typing import Any, NamedTuple, TypeAlias

from rulewright.model.definitions import BUILT_IN, ME, TIME, Column, Dependency, Rule, Slot
from rulewright.model.dependencies import others_read, reads, slots_read
from rulewright.model.expressions import Const, Of, walk
from rulewright.model.items import at_rest
from rulewright.model.model import Model

Frame: TypeAlias = list[Any]
Block: TypeAlias = tuple[Any, ...]
"""The value of each slot."""

# These count only in the first block. `CURRENT` is where the block of `me` starts, `BLOCKS` has
# that for each name in the party, `BLANKS` is a None for each block, and odds use `HISTORY`.
# `ITEMS_SEEN` is what items' triggers remember, and `ITEMS_MOVED` what steps have done to lists.
LISTENER, WORK, CURRENT, BLOCKS, BLANKS, ITEMS_SEEN, HISTORY, ITEMS_MOVED = range(8)
# Each block has its own. The first three turn None whenever an effect may have begun or ended, a
# value may be out of bounds, or something may be due. Odds keep a command's progress in `MEMO`.
EFFECTS_SEEN, BOUNDED, SETTLED, MEMO, FIRST_SLOT = range(8, 13)

BLOCKS_A_STEP = 64
"""Reading or writing one place in so many blocks is one step of `Limits.work`."""
_NO_BUILT_INS = (None,) * len(BUILT_IN)


def place(slot: Slot) -> int:
    """Within a block."""
    return FIRST_SLOT + slot.index


def position(frame: Frame, slot: Slot) -> int:
    """Within the frame, for the current character."""
    return FIRST_SLOT + slot.index + (0 if slot.shared else frame[CURRENT])


NAME = place(ME)
"""Empty in a block that is kept for somebody who is not in the party."""


class Stale(NamedTuple):
    """The places that a change of a slot puts out of date."""

    own: tuple[int, ...]
    """In the slot's own block."""
    everywhere: tuple[int, ...] = ()
    """In every block."""


class Layout:
    def __init__(self, model: Model, *, joint: bool = False) -> None:
        self.model = model
        self.joint = joint
        self.end = FIRST_SLOT + len(model.slots)
        self.switches = {effect.active for effect in model.effects}
        kept = [node for node in model.order if isinstance(node, Rule) and self._is_kept(node)]
        self.kept = {rule: self.end + number for number, rule in enumerate(kept)}
        self.stride = self.end + len(kept)
        self._header: Frame = [None] * FIRST_SLOT
        self._header[WORK : CURRENT + 1] = model.limits.work, 0
        self._unknown: Frame = [None] * len(kept)
        self._stale: dict[Slot, Stale] = {}

    @cached_property
    def has_clock(self) -> bool:
        """Whether the passing of time does more than move triggers' clocks and meters."""
        has_alarm = any(trigger.alarm for trigger in self.model.triggers)
        is_read = bool(self.stale(TIME).own or slots_read(self.model.timing) & TIME.slots)
        return self.joint or has_alarm or is_read

    def _is_kept(self, rule: Rule) -> bool:
        # Even an effect that is always on has a place, since a start sees it switched off.
        computed = rule in self.switches or not isinstance(rule.body, Const)
        return computed and not rule.parameters and not rule.random and rule.kind != "built-in"

    def frame(self, first: Block, *characters: Block) -> Frame:
        frame = [*self._header, *first, *self._unknown]
        if self.joint:
            for block in characters:
                frame += (*self._header, *block, *self._unknown)
            frame[BLANKS] = [None] * (1 + len(characters))
            self.find_blocks(frame)
        return frame

    def find_blocks(self, frame: Frame) -> None:
        starts = range(self.stride, len(frame), self.stride)
        frame[BLOCKS] = {frame[start + NAME]: start for start in starts if frame[start + NAME]}

    def characters(self, frame: Frame) -> Sequence[int]:
        """Where each character's block starts, in the order of joining."""
        return [*frame[BLOCKS].values()] if self.joint else (0,)

    def block(self, frame: Frame, start: int = 0) -> Block:
        return tuple(frame[start + FIRST_SLOT : start + self.end])

    def stored(self, frame: Frame, start: int) -> Block:
        """Without the built-in values, which a party holds once."""
        values = [*_NO_BUILT_INS, *frame[start + FIRST_SLOT + len(BUILT_IN) : start + self.end]]
        for slot in self.model.holders:
            values[slot.index] = at_rest(values[slot.index])
        return tuple(values)

    def fresh(self, frame: Frame) -> Frame:
        """A copy with the values alone."""
        return self.frame(*(self.block(frame, at) for at in range(0, len(frame), self.stride)))

    def write(self, frame: Frame, slot: Slot, value: Any) -> None:
        start = 0 if slot.shared else frame[CURRENT]
        frame[start + FIRST_SLOT + slot.index] = value
        own, everywhere = self.stale(slot)
        for stale in own:
            frame[start + stale] = None
        for stale in everywhere:
            frame[stale :: self.stride] = frame[BLANKS]
        if everywhere:
            frame[WORK] -= len(frame[BLANKS]) * len(everywhere) // BLOCKS_A_STEP

    def reader(self, slots: int, others: int = 0) -> Callable[[Frame], Any]:
        """What takes these slots' values from a frame, and everybody's values of `others`."""
        read = [slot for slot in self.model.slots if slot.slots & slots]
        if not self.joint:
            return itemgetter(*map(place, read)) if read else lambda _: None
        everybody = [place(slot) for slot in self.model.slots if slot.slots & others]
        return lambda frame: (
            *[frame[position(frame, slot)] for slot in read],
            *[tuple(frame[at :: self.stride]) for at in everybody],
        )

    def stale(self, slot: Slot) -> Stale:
        if slot not in self._stale:
            self._stale[slot] = self._find_stale(slot)
        return self._stale[slot]

    def _find_stale(self, slot: Slot) -> Stale:
        # For each reader, whether every character's copy of it is out of date.
        found: dict[Rule | Column, bool] = {}
        pending: list[tuple[Dependency, bool]] = [(slot, slot.shared)]
        while pending:
            node, for_all = pending.pop()
            for reader, through in self._readers.get(node, ()):
                wide = self.joint and (for_all or through or reader.shared)
                if reader not in found or wide > found[reader]:
                    found[reader] = wide
                    pending.append((reader, wide))
        places: list[set[int]] = [{BOUNDED, SETTLED} if self.joint else set(), set()]
        for reader, wide in found.items():
            if isinstance(reader, Rule) and reader in self.kept:
                places[wide].add(self.kept[reader])
            if reader.kind == "effect":
                places[wide] |= {EFFECTS_SEEN, SETTLED} if self.joint else {EFFECTS_SEEN}
        if self.joint and slot.slots & self._watched_by_all:
            places[True] |= {BOUNDED, SETTLED}
        return Stale(tuple(sorted(places[False] - places[True])), tuple(sorted(places[True])))

    @cached_property
    def _watched_by_all(self) -> int:
        """The slots whose change could make something due in another block."""
        timing = self.model.timing
        shared = sum(slot.slots for slot in self.model.slots if slot.shared)
        return others_read(timing) | slots_read(timing) & shared

    @cached_property
    def _readers(self) -> dict[Dependency, list[tuple[Rule | Column, bool]]]:
        """With each reader, whether it reads through a character."""
        readers: dict[Dependency, list[tuple[Rule | Column, bool]]] = defaultdict(list)
        for node in self.model.order:
            if isinstance(node, Rule | Column):
                parts = walk(node.formulas()) if node.others else ()
                through = set(reads(part.body for part in parts if isinstance(part, Of)))
                for read in dict.fromkeys(reads(node.formulas())):
                    readers[read].append((node, read in through))
        return dict(readers)
