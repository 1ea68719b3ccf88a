"""Values from outside, and what a character holds on joining: defaults, starts and marks."""

from contextlib import suppress
from functools import cached_property
from typing import Any

from rulewright.base.errors import GivenError, MissingInputError
from rulewright.checking.graph import slots_read
from rulewright.compiling.layout import FIRST_SLOT, WORK, Frame, place
from rulewright.compiling.runtime import unset, with_other_inputs
from rulewright.given.values import Givens, refuse_outside
from rulewright.model.commands import Set, Values
from rulewright.model.definitions import Slot
from rulewright.model.expressions import Const, Stored
from rulewright.playing.evaluator import Evaluator

EVERYTHING = -1


def has_moving_bounds(slot: Slot) -> bool:
    return any(bound and not isinstance(bound, Const) for bound in (slot.low, slot.high))


def _bounds(evaluator: Evaluator, slot: Slot, frame: Frame) -> list[Any]:
    return [one and evaluator.value(one, frame) for one in (slot.low, slot.high)]


def refuse_out_of_bounds(evaluator: Evaluator, frame: Frame, given: Values) -> None:
    """Bounds that are constants were held when the values were read."""
    for slot, (value, span) in given.items():
        if has_moving_bounds(slot):
            low, high = _bounds(evaluator, slot, frame)
            refuse_outside(slot, value, low, high, span)


def shifted(evaluator: Evaluator, command: Set, now: dict[Slot, Any]) -> Values:
    operations, values = evaluator.program.runtime.operations, Values()
    for slot, value in now.items():
        shift = command.shifts[slot]
        if value is None:
            unset(Stored(slot.type, slot.span, slot))
        span = shift.span or slot.span
        if isinstance(value, tuple):
            value = (operations.join if shift.adds else operations.without)(
                span, None, value, shift.amount
            )
        else:
            value = operations.fit(
                span, value + shift.amount if shift.adds else value - shift.amount
            )
        values[slot] = Givens(evaluator.model).within_bounds(value, slot, shift.span), shift.span
    return values


def shared_after(evaluator: Evaluator, command: Set, shared: dict[Slot, Any]) -> dict[Slot, Any]:
    """The inputs that a newcomer starts from move with everybody's, as far as they can."""
    values = dict(command.values)
    for slot in command.shifts:
        with suppress(GivenError):
            usual = shared.get(slot, slot.default.value if slot.default else None)
            values |= shifted(evaluator, command, {slot: usual})
    return shared | {slot: value for slot, (value, _) in values.items() if slot.kind == "input"}


def set_slot(evaluator: Evaluator, frame: Frame, slot: Slot, value: Any) -> None:
    """Switching a lasting effect starts its time afresh."""
    evaluator.layout.write(frame, slot, value)
    for kept in (slot.timer.clock, slot.timer.count) if slot.timer else ():
        assert kept is not None
        evaluator.layout.write(frame, kept, 0)


class Initializer:
    """Makes new characters. Only the `wanted` slots are worked out, so no other needs an input."""

    def __init__(self, evaluator: Evaluator, wanted: int = EVERYTHING) -> None:
        self.evaluator = evaluator
        self.wanted = wanted
        ordered = [slot for slot in evaluator.model.order if isinstance(slot, Slot)]
        for slot in reversed(ordered):
            if slot.slots & self.wanted and slot.kind != "input":
                self.wanted |= slots_read([slot.start, slot.low, slot.high])
        stored = [slot for slot in ordered if slot.slots & self.wanted and slot.kind != "input"]
        self.computed = [one for one in stored if one.start and not isinstance(one.start, Const)]
        self.bounded = [one for one in stored if one.kind != "mark" and (one.low or one.high)]
        self.marks = [one for one in stored if one.kind == "mark"]

    @cached_property
    def blank(self) -> Frame:
        usual = (slot.default or slot.start for slot in self.evaluator.model.slots)
        values = tuple(one.value if isinstance(one, Const) else None for one in usual)
        return self.evaluator.layout.frame(values)

    def frame(self, given: Values) -> Frame:
        moving = [one for slot in given if has_moving_bounds(slot) for one in (slot.low, slot.high)]
        if moving and (more := slots_read(moving)) & ~self.wanted:
            return Initializer(self.evaluator, self.wanted | more).frame(given)
        frame = self.blank.copy()
        for slot, (value, _) in given.items():
            frame[FIRST_SLOT + slot.index] = value
        try:
            self._start(frame, given)
        except MissingInputError as error:
            read = self.wanted & slots_read(slot.start for slot in self.computed)
            read = read if self.wanted == EVERYTHING else self.wanted
            raise with_other_inputs(error, frame, self.evaluator.model.slots, read) from None
        return frame

    def resumed(self, saved: Values) -> Frame:
        """Whatever was not saved starts as on joining, and whatever is out of bounds is clamped."""
        frame = self.blank.copy()
        for slot, (value, _) in saved.items():
            fixed = slot.kind == "input" and not has_moving_bounds(slot)
            frame[place(slot)] = value
            if fixed and (slot.low or slot.high):
                frame[place(slot)] = self._clamped(slot, frame)
        self._compute_starts(frame, saved)
        self._clamp(frame, self.bounded)
        for mark in self.marks:
            assert isinstance(mark.high, Stored)
            track = frame[place(mark.high.slot)]
            frame[place(mark)] = min(track, saved[mark][0]) if mark in saved else track
        return frame

    def _start(self, frame: Frame, given: Values) -> None:
        self._compute_starts(frame, given)
        self._clamp(frame, [slot for slot in self.bounded if slot not in given])
        for mark in self.marks:
            assert isinstance(mark.high, Stored)
            frame[place(mark)] = frame[place(mark.high.slot)]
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
        low, high = _bounds(self.evaluator, slot, frame)
        if slot.low and slot.high:
            clamp = self.evaluator.program.runtime.operations.clamp
            return clamp(slot.low.span, None, value, low, high)
        return max(value, low) if slot.low else min(value, high)
