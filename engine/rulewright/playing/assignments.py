"""Changes that come from outside the rules: values that are set, and characters who leave."""

from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Any, TypeAlias

from rulewright.base.errors import GivenError
from rulewright.compiling.layout import BLOCKS, CURRENT, FIRST_SLOT, Frame, place, position
from rulewright.compiling.runtime import unset
from rulewright.model import operations as ops
from rulewright.model.commands import Set, Values
from rulewright.model.definitions import Slot
from rulewright.model.expressions import Stored
from rulewright.model.items import at_rest, without_clocks
from rulewright.model.model import Model
from rulewright.model.operation_parts import Site
from rulewright.model.types import CHARACTER, NOBODY, ListOf, Type, innermost
from rulewright.model.validation import no_such_character, refuse_outside, within_fixed_bounds
from rulewright.playing.evaluator import Evaluator
from rulewright.playing.party import Member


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
            operation = ops.join if shift.adds else ops.taking_from(slot.type)
            value = at_rest(operation.apply(at, value, shift.amount))
        else:
            value = at.fit(value + shift.amount if shift.adds else value - shift.amount)
        values[slot] = within_fixed_bounds(value, slot, shift.span), shift.span
    return values


def defaults_after(
    evaluator: Evaluator, command: Set, defaults: dict[Slot, Any]
) -> dict[Slot, Any]:
    """The values that a newcomer starts from move with everybody's, as far as they can."""
    values = dict(command.values)
    for slot in command.shifts:
        with suppress(GivenError):
            usual = defaults.get(slot, slot.default.value if slot.default else None)
            values |= shifted(evaluator, command, {slot: usual})
    kept = (slot for slot in values if slot in defaults or slot.kind == "input")
    return defaults | {slot: without_clocks(values[slot][0]) for slot in kept if not slot.shared}


def set_slot(evaluator: Evaluator, frame: Frame, slot: Slot, value: Any) -> None:
    """Switching a lasting effect starts its time afresh."""
    evaluator.layout.write(frame, slot, value)
    for counter in slot.timer.counters if slot.timer else ():
        evaluator.layout.write(frame, counter, 0)


Changed: TypeAlias = Callable[[Slot, Any, Any], None]


def without_characters(value: Any, kind: Type | None, gone: Collection[str]) -> Any:
    """The value once these have left: they drop out of lists, and are otherwise nobody."""
    if isinstance(kind, ListOf):
        kept = (item for item in value if kind.item != CHARACTER or item not in gone)
        return tuple(without_characters(item, kind.item, gone) for item in kept)
    return NOBODY if kind == CHARACTER and value in gone else value


def leave(evaluator: Evaluator, frame: Frame, names: Collection[str], changed: Changed) -> None:
    """For a joint frame."""
    layout = evaluator.layout
    for name in names:
        if start := frame[BLOCKS].get(name):
            frame[start + FIRST_SLOT : start + layout.end] = [None] * len(layout.model.slots)
    layout.find_blocks(frame)
    holders = [slot for slot in layout.model.slots if innermost(slot.type) == CHARACTER]
    for start in (0, *layout.characters(frame)):
        frame[CURRENT] = start
        for slot in (slot for slot in holders if slot.shared != bool(start)):
            before = frame[position(frame, slot)]
            if before and (after := without_characters(before, slot.type, names)) != before:
                layout.write(frame, slot, after)
                if not slot.is_hidden:
                    changed(slot, before, after)


def values_to_set(evaluator: Evaluator, command: Set, frame: Frame) -> Values:
    """The current block's part of the command: shared values for the GM's, and else own ones."""
    shared = evaluator.layout.joint and not frame[CURRENT]
    slots = {slot for slot in command.slots if slot.shared == shared}
    now = {slot: frame[position(frame, slot)] for slot in command.shifts if slot in slots}
    values = {slot: value for slot, value in command.values.items() if slot in slots}
    return values | shifted(evaluator, command, now)


def given_values(model: Model, world: Member, frame: Frame) -> Values:
    return {slot: (frame[place(slot)], None) for slot in model.slots if slot.slots & world.given}


def defaults_without(defaults: dict[Slot, Any], gone: Collection[str]) -> dict[Slot, Any]:
    return {slot: without_characters(value, slot.type, gone) for slot, value in defaults.items()}


def refuse_strangers(given: Values, party: list[str]) -> None:
    """Values that were read before the game got here may name somebody who is not in it."""
    for slot, (value, span) in given.items():
        names = [value] if innermost(slot.type) == CHARACTER else []
        while names and isinstance(names[0], tuple):
            names = [item for items in names for item in items]
        for name in (name for name in names if name and name not in party):
            raise no_such_character(name, party, span)
