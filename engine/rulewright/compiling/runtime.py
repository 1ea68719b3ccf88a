"""What compiled rules call where an operation must count its work or raise an error."""

import math
from collections.abc import Callable
from typing import Any, NoReturn

from rulewright.base.errors import MissingInputError, PlayError
from rulewright.base.limits import Limits
from rulewright.base.names import listing
from rulewright.base.spans import Span
from rulewright.compiling.layout import CURRENT, NAME, WORK, Frame, position
from rulewright.model.definitions import DAY, Slot
from rulewright.model.expressions import Pick, Roll, Stored
from rulewright.model.operation_parts import Operation, Site, too_large
from rulewright.model.operations import (
    CHARACTERS_A_STEP,
    Items,
    empty_list,
)
from rulewright.model.validation import check_term
from rulewright.values.dice import Term
from rulewright.values.numbers import Fraction

_BITS_A_STEP = 16


class Runtime:
    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.small = min(2**30, too_large(limits.digits)) - 1
        """A whole number within this needs no `charge_digits`."""

    def spend(self, frame: Frame, span: Span, work: int) -> None:
        frame[WORK] -= work
        if frame[WORK] < 0:
            raise self.limits._passed("work", span, "Do less at once, or pass less time.")

    def charge_digits(self, frame: Frame, at: Site, number: Any) -> Any:
        """A fraction or a large number, within the limit on digits and paid for by its size."""
        number = at.fit(number)
        if type(number) is Fraction or type(number) is int:
            bits = number.numerator.bit_length() + number.denominator.bit_length()
            self.spend(frame, at.span, 1 + bits // _BITS_A_STEP)
        return number

    def charge_items(self, frame: Frame, span: Span, value: Any) -> Any:
        """A list or a text, paid for by its length."""
        if isinstance(value, str):
            self.spend(frame, span, len(value) // CHARACTERS_A_STEP)
            return value
        if not value:
            return value
        first = type(value[0])
        characters = sum(map(len, value)) if issubclass(first, str) else 0
        self.spend(frame, span, len(value) + characters // CHARACTERS_A_STEP)
        if first is tuple:
            for item in value:
                self.charge_items(frame, span, item)
        return value

    def weighed(self, frame: Frame, operation: Operation, at: Site, *operands: Any) -> Any:
        assert operation.work is not None
        self.spend(frame, at.span, operation.work(at, *operands))
        return operation.apply(at, *operands)

    def term(self, roll: Roll, *numbers: Any) -> Term:
        term = roll.term(*numbers)
        check_term(term, roll.span, self.limits)
        return term


def unset(read: Stored) -> NoReturn:
    message = f"The input `{read.slot.name}` has no default, and no value was given for it."
    error = MissingInputError("missing-input", message, read.span, "Give it a value.")
    error.inputs = (read.slot.name,)
    raise error


def with_other_inputs(
    error: MissingInputError, frame: Frame, slots: list[Slot], read: int
) -> MissingInputError:
    """The error, naming also the other unset inputs among those that may be `read`."""
    others = [
        slot.name
        for slot in slots
        if slot.kind == "input" and slot.slots & read and frame[position(frame, slot)] is None
        if slot.name not in error.inputs
    ]
    if not others:
        return error
    hint = f"Give it a value. The rules may also read {listing(others)}, which you have not given."
    fuller = MissingInputError(error.code, error.message, error.diagnostics[0]._span, hint)
    fuller.inputs = (*error.inputs, *others)
    return fuller


def no_character(span: Span) -> NoReturn:
    message = f"`{span.text}` is nobody, so there is nothing to read or change."
    raise PlayError("nobody", message, span, f"Test `{span.text} is not nobody` first.")


def not_empty(pick: Pick, items: Items) -> Items:
    if not items:
        raise empty_list("Nothing can be picked from an empty list.", pick.span)
    return items


def as_character(frame: Frame, start: int, function: Callable[..., Any], *arguments: Any) -> Any:
    current, frame[CURRENT] = frame[CURRENT], start
    try:
        return function(frame, *arguments)
    except (MissingInputError, PlayError) as error:
        if start != current:
            error._add_context(f"Reading from {frame[start + NAME]}: ")
        raise
    finally:
        frame[CURRENT] = current


def seconds_until(time: int, times: tuple[int, ...]) -> float:
    """Until the clock next shows one of these times of day."""
    return min([(at - time - 1) % DAY + 1 for at in times], default=math.inf)
