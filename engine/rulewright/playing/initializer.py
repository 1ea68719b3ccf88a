"""What a game holds at its start, and a character on joining: defaults, starts and marks."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from rulewright.base.errors import MissingInputError
from rulewright.compiling.layout import (
    CURRENT,
    FIRST_SLOT,
    NAME,
    WORK,
    Block,
    Frame,
    place,
    position,
)
from rulewright.compiling.runtime import with_other_inputs
from rulewright.model import operations as ops
from rulewright.model.commands import Values
from rulewright.model.definitions import ME, PARTY, Slot
from rulewright.model.dependencies import others_read, slots_read
from rulewright.model.expressions import Const
from rulewright.model.operation_parts import Site
from rulewright.playing.assignments import current_bounds, refuse_out_of_bounds
from rulewright.playing.evaluator import Evaluator

EVERYTHING = -1


class Initializer:
    """Makes new characters. Only the `wanted` slots are worked out, so no other needs an input."""

    def __init__(self, evaluator: Evaluator, wanted: int = EVERYTHING) -> None:
        self.evaluator = evaluator
        self.wanted = wanted
        ordered = [slot for slot in evaluator.model.order if isinstance(slot, Slot)]
        for slot in reversed(ordered):
            if slot.slots & self.wanted and slot.kind != "input":
                self.wanted |= slots_read([slot.start, *slot.bounds])
        stored = [slot for slot in ordered if slot.slots & self.wanted and slot.kind != "input"]
        self.computed = [
            slot for slot in stored if slot.start and not isinstance(slot.start, Const)
        ]
        self.bounded = [slot for slot in stored if slot.bounds]
        self.marks = [slot for slot in stored if slot.kind == "mark"]

    @cached_property
    def blank(self) -> Frame:
        usual = (slot.default or slot.start for slot in self.evaluator.model.slots)
        values = tuple(expr.value if isinstance(expr, Const) else None for expr in usual)
        return self.evaluator.layout.frame(values)

    def frame(self, given: Values) -> Frame:
        """A character alone, who has just been given these values, own or shared."""
        moving = [bound for slot in given if slot.has_moving_bounds for bound in slot.bounds]
        if moving and (more := slots_read(moving)) & ~self.wanted:
            return Initializer(self.evaluator, self.wanted | more).frame(given)
        frame = self.placed(given)
        if self.computed or self.bounded or moving:
            with self._naming_inputs(frame):
                self._compute_starts(frame, given, self.computed)
                self.bound(self.evaluator, frame, given, self.bounded)
        return frame

    def world(self, given: Values) -> Block:
        """The shared values of a new game. Bounds that move wait for its first command."""
        fixed = [slot for slot in self.bounded if slot.shared and not _waits(slot)]
        frame = self.placed(given)
        with self._naming_inputs(frame):
            self._compute_starts(frame, given, [slot for slot in self.computed if slot.shared])
        self.bound(self.evaluator, frame, {}, fixed)
        return self.evaluator.layout.block(frame)

    def settle_world(self, evaluator: Evaluator, frame: Frame, given: Values) -> None:
        frame[CURRENT] = 0
        self.bound(evaluator, frame, given, [s for s in self.bounded if s.shared and _waits(s)])

    def join(self, evaluator: Evaluator, frame: Frame, joining: dict[int, Values]) -> None:
        """Fills the blocks that start at these places. Each one's values include `me`."""
        layout = evaluator.layout
        shared = [slot for slot in layout.model.slots if slot.shared]
        world: Values = {slot: (frame[place(slot)], None) for slot in shared}
        for start, given in joining.items():
            frame[CURRENT], frame[start + NAME] = start, given[ME][0]
            alone = self.placed(world | given)
            with self._naming_inputs(alone):
                self._compute_starts(alone, world | given, self.computed)
            frame[start + FIRST_SLOT : start + layout.stride] = alone[FIRST_SLOT:]
        if layout.joint:
            layout.find_blocks(frame)
        in_play = set(evaluator.model.slots)
        own = [slot for slot in self.bounded if not slot.shared and slot in in_play]
        for frame[CURRENT], given in joining.items():
            with self._naming_inputs(frame):
                self.bound(evaluator, frame, {s: given[s] for s in given if s in in_play}, own)

    def resumed(self, saved: Values, *, shared: bool, has_settled: bool = True) -> Frame:
        """Whatever was not saved starts as on joining, and whatever is out of bounds is clamped.

        A character's values come with the shared ones. Bounds that read the party wait for play.
        """
        evaluator, frame = self.evaluator, self.placed(saved)
        self._compute_starts(frame, saved, [s for s in self.computed if s.shared == shared])
        for slot in (slot for slot in self.bounded if slot.shared == shared):
            if slot.kind == "mark" and slot not in saved:
                frame[place(slot)] = evaluator.value(slot.bounds[0], frame)
            elif has_settled and not (
                others_read(slot.bounds) or slots_read(slot.bounds) & PARTY.slots
            ):
                _clamp(evaluator, slot, frame)
        return frame

    def bound(self, evaluator: Evaluator, frame: Frame, given: Values, slots: list[Slot]) -> None:
        """Clamps what was not given, and refuses what was. No level that is held runs its steps."""
        for slot in slots:
            if slot.kind == "mark":
                frame[position(frame, slot)] = evaluator.value(slot.bounds[0], frame)
            elif slot not in given:
                _clamp(evaluator, slot, frame)
        refuse_out_of_bounds(evaluator, frame, given)

    def placed(self, given: Values) -> Frame:
        """The values as they are, with no formula worked out."""
        frame = self.blank.copy()
        for slot, (value, _) in given.items():
            frame[FIRST_SLOT + slot.index] = value
        return frame

    @contextmanager
    def _naming_inputs(self, frame: Frame) -> Iterator[None]:
        try:
            yield
        except MissingInputError as error:
            read = self.wanted & slots_read(slot.start for slot in self.computed)
            read = read if self.wanted == EVERYTHING else self.wanted
            raise with_other_inputs(error, frame, self.evaluator.model.slots, read) from None

    def _compute_starts(self, frame: Frame, given: Values, slots: list[Slot]) -> None:
        evaluator, layout = self.evaluator, self.evaluator.layout
        if computed := [slot for slot in slots if slot not in given]:
            before_effects = frame.copy()
            for switch in layout.switches:
                before_effects[layout.kept[switch]] = False
            for slot in computed:
                assert slot.start is not None
                frame[place(slot)] = evaluator.value(slot.start, before_effects)
            frame[WORK] = before_effects[WORK]


def _waits(slot: Slot) -> bool:
    """Whether a shared slot's bounds may read the party. A mark's reads only its track."""
    return slot.has_moving_bounds and slot.kind != "mark"


def _clamp(evaluator: Evaluator, slot: Slot, frame: Frame) -> None:
    value = frame[position(frame, slot)]
    low, high = current_bounds(evaluator, slot, frame)
    if slot.low and slot.high:
        within = ops.clamp.apply(Site(evaluator.model.limits, slot.low.span), value, low, high)
    else:
        within = max(value, low) if slot.low else min(value, high)
    if within is not value:
        evaluator.layout.write(frame, slot, within)
