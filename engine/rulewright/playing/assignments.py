"""Gives a character values from outside, within their bounds."""

from contextlib import suppress
from typing import Any

from rulewright.base.errors import GivenError
from rulewright.compiling.layout import Frame
from rulewright.compiling.runtime import unset
from rulewright.model import operations as ops
from rulewright.model.commands import Set, Values
from rulewright.model.definitions import Slot
from rulewright.model.expressions import Stored
from rulewright.model.operations import Site
from rulewright.model.validation import refuse_outside, within_fixed_bounds
from rulewright.playing.evaluator import Evaluator


def current_bounds(evaluator: Evaluator, slot: Slot, frame: Frame) -> list[Any]:
    return [bound and evaluator.value(bound, frame) for bound in (slot.low, slot.high)]


def refuse_out_of_bounds(evaluator: Evaluator, frame: Frame, given: Values) -> None:
    """Bounds that are constants were held when the values were read."""
    for slot, (value, span) in given.items():
        if slot.has_moving_bounds:
            low, high = current_bounds(evaluator, slot, frame)
            refuse_outside(slot, value, low, high, span)


def shifted(evaluator: Evaluator, command: Set, now: dict[Slot, Any]) -> Values:
    values = Values()
    for slot, value in now.items():
        shift = command.shifts[slot]
        if value is None:
            unset(Stored(slot.type, slot.span, slot))
        at = Site(evaluator.model.limits, shift.span or slot.span)
        if isinstance(value, tuple):
            value = (ops.join if shift.adds else ops.without).apply(at, value, shift.amount)
        else:
            value = at.fit(value + shift.amount if shift.adds else value - shift.amount)
        values[slot] = within_fixed_bounds(value, slot, shift.span), shift.span
    return values


def defaults_after(
    evaluator: Evaluator, command: Set, defaults: dict[Slot, Any]
) -> dict[Slot, Any]:
    """The inputs that a newcomer starts from move with everybody's, as far as they can."""
    values = dict(command.values)
    for slot in command.shifts:
        with suppress(GivenError):
            usual = defaults.get(slot, slot.default.value if slot.default else None)
            values |= shifted(evaluator, command, {slot: usual})
    return defaults | {slot: value for slot, (value, _) in values.items() if slot.kind == "input"}


def set_slot(evaluator: Evaluator, frame: Frame, slot: Slot, value: Any) -> None:
    """Switching a lasting effect starts its time afresh."""
    evaluator.layout.write(frame, slot, value)
    for counter in slot.timer.counters if slot.timer else ():
        evaluator.layout.write(frame, counter, 0)
