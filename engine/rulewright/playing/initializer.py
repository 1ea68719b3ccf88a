"""What a character holds on joining: defaults, starts and marks."""

from functools import cached_property
from typing import Any

from rulewright.base.errors import MissingInputError
from rulewright.compiling.layout import WORK, Frame, place
from rulewright.compiling.runtime import with_other_inputs
from rulewright.model import operations as ops
from rulewright.model.commands import Values
from rulewright.model.definitions import Slot
from rulewright.model.dependencies import slots_read
from rulewright.model.expressions import Const, Stored
from rulewright.model.operations import Site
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
        self.bounded = [slot for slot in stored if slot.kind != "mark" and slot.bounds]
        self.marks = [slot for slot in stored if slot.kind == "mark"]

    @cached_property
    def blank(self) -> Frame:
        usual = (slot.default or slot.start for slot in self.evaluator.model.slots)
        values = tuple(expr.value if isinstance(expr, Const) else None for expr in usual)
        return self.evaluator.layout.frame(values)

    def frame(self, given: Values) -> Frame:
        moving = [bound for slot in given if slot.has_moving_bounds for bound in slot.bounds]
        if moving and (more := slots_read(moving)) & ~self.wanted:
            return Initializer(self.evaluator, self.wanted | more).frame(given)
        frame = self.placed(given)
        try:
            self._start(frame, given)
        except MissingInputError as error:
            read = self.wanted & slots_read(slot.start for slot in self.computed)
            read = read if self.wanted == EVERYTHING else self.wanted
            raise with_other_inputs(error, frame, self.evaluator.model.slots, read) from None
        return frame

    def resumed(self, saved: Values) -> Frame:
        """Whatever was not saved starts as on joining, and whatever is out of bounds is clamped."""
        frame = self.placed(saved)
        self._compute_starts(frame, saved)
        self._clamp(frame, self.bounded)
        self._place_marks(frame, saved)
        return frame

    def placed(self, values: Values) -> Frame:
        """The values as they are, with no formula worked out."""
        frame = self.blank.copy()
        for slot, (value, _) in values.items():
            frame[place(slot)] = value
        return frame

    def _place_marks(self, frame: Frame, saved: Values) -> None:
        for mark in self.marks:
            assert isinstance(mark.high, Stored)
            track = frame[place(mark.high.slot)]
            frame[place(mark)] = min(track, saved[mark][0]) if mark in saved else track

    def _start(self, frame: Frame, given: Values) -> None:
        self._compute_starts(frame, given)
        self._clamp(frame, [slot for slot in self.bounded if slot not in given])
        self._place_marks(frame, {})
        refuse_out_of_bounds(self.evaluator, frame, given)

    def _compute_starts(self, frame: Frame, given: Values) -> None:
        evaluator, layout = self.evaluator, self.evaluator.layout
        if computed := [slot for slot in self.computed if slot not in given]:
            before_effects = frame.copy()
            for switch in layout.switches:
                before_effects[layout.kept[switch]] = False
            for slot in computed:
                assert slot.start is not None
                frame[place(slot)] = evaluator.value(slot.start, before_effects)
            frame[WORK] = before_effects[WORK]

    def _clamp(self, frame: Frame, slots: list[Slot]) -> None:
        for slot in slots:
            within = self._clamped(slot, frame)
            if within is not frame[place(slot)]:
                self.evaluator.layout.write(frame, slot, within)

    def _clamped(self, slot: Slot, frame: Frame) -> Any:
        value = frame[place(slot)]
        low, high = current_bounds(self.evaluator, slot, frame)
        if slot.low and slot.high:
            return ops.clamp.apply(
                Site(self.evaluator.model.limits, slot.low.span), value, low, high
            )
        return max(value, low) if slot.low else min(value, high)
