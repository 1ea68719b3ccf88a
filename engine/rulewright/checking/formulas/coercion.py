"""Makes a formula fit the type that its place expects, converting units on the way."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rulewright.base.errors import AlreadyReportedError, RulesError
from rulewright.base.names import listing, name_key
from rulewright.base.offers import offer, offering
from rulewright.base.spans import Span
from rulewright.checking.context import Context, require_typed
from rulewright.checking.formulas.list_hints import for_list_as_number
from rulewright.model import operations as ops
from rulewright.model import types
from rulewright.model.display import with_a_unit
from rulewright.model.expressions import COLLECT, Const, Each, Expr, If, Local, Op, Variable
from rulewright.model.items import holds_items
from rulewright.model.types import (
    CHARACTER,
    FLAG,
    SECONDS,
    TEXT,
    UNKNOWN,
    ListOf,
    Number,
    Type,
    described,
)
from rulewright.values.unit_table import TEMPERATURE, TIME
from rulewright.values.units import Unit

_QUOTE = '"'


def is_zero(expr: Expr) -> bool:
    """A bare 0, which fits any unit but a temperature reading."""
    return isinstance(expr, Const) and expr.bare and expr.value == 0


def quoted(expr: Expr) -> str:
    text = expr.span.text
    return f"`{text}`" if 0 < len(text) <= 60 else "this"


def subject(expr: Expr) -> str:
    """The formula, to open a sentence with."""
    return quoted(expr) if quoted(expr) != "this" else "This"


def wrong_type(
    need: str, expr: Expr, hint: str | None = None, at: Span | None = None
) -> RulesError:
    message = f"{need}, and {quoted(expr)} is {described(expr.type)}."
    return RulesError("wrong-type", message, at or expr.span, hint)


def number_of(expr: Expr, purpose: str) -> Number:
    require_typed(expr)
    if not isinstance(expr.type, Number):
        message = f"{subject(expr)} is {described(expr.type)}, and {purpose} needs a number."
        hint, number = _as_one_number(expr), f"if {expr.span.text} then 1 else 0"
        if expr.type == FLAG:
            hint = offering(f"Write `{number}`.", [f"({number})"])
        raise RulesError("wrong-type", message, expr.span, hint)
    return expr.type


def _as_one_number(expr: Expr) -> str | None:
    if expr.type == ListOf(CHARACTER):
        return offer("For how many they are, write `{}`.", f"count({expr.span.text})")
    return for_list_as_number(expr)


def in_unit(context: Context, expr: Expr, unit: Unit) -> Expr:
    """The number in another unit of the same kind."""
    assert isinstance(expr.type, Number)
    if expr.type.unit == unit:
        return expr
    by = expr.type.unit.conversion(unit)
    if by == (1, 0) or is_zero(expr):
        return replace(expr, type=Number(unit))
    return context.op(ops.convert, Number(unit), expr.span, [expr], by)


def fit(context: Context, expr: Expr, wanted: Type) -> Expr:
    require_typed(expr)
    found = expr.type
    if wanted is UNKNOWN:
        raise AlreadyReportedError
    if isinstance(found, Number) and isinstance(wanted, Number):
        return _fit_number(context, expr, found, wanted)
    if isinstance(found, ListOf) and isinstance(wanted, ListOf):
        return _fit_list(context, expr, found, wanted)
    if found == wanted:
        return replace(expr, type=wanted) if found is not wanted else expr
    raise mismatch(expr, wanted)


def _fit_number(context: Context, expr: Expr, found: Number, wanted: Number) -> Expr:
    if not (found.unit.matches(wanted.unit) or (is_zero(expr) and not wanted.unit.is_reading)):
        raise mismatch(expr, wanted)
    if not wanted.whole or found.whole:
        return in_unit(context, expr, wanted.unit)
    if isinstance(expr, Const) and expr.value.denominator == 1:
        return Const(wanted, expr.span, int(expr.value))
    if found.whole is None and not isinstance(expr, Const):
        return context.op(ops.whole, wanted, expr.span, [expr])
    verb = "is not" if isinstance(expr, Const) else "may not be"
    inside = expr.span.text if len(expr.span.text) <= 60 else "…"
    message = f"{subject(expr)} {verb} a whole number, and one is needed here."
    hint = f"Say how it rounds: `floor({inside})`, or `ceil` or `round`."
    raise RulesError("not-whole", message, expr.span, hint)


def _fit_list(context: Context, expr: Expr, found: ListOf, wanted: ListOf) -> Expr:
    if found.item is None or wanted.item is None or found == wanted:
        return replace(expr, type=wanted if wanted.item else found)
    variable = Variable("item", found.item, expr.span)
    item = Local(found.item, expr.span, variable)
    try:
        if isinstance(expr, Const):
            items = [Const(found.item, expr.span, value, expr.bare) for value in expr.value]
            fitted = [fit(context, element, wanted.item) for element in items]
            return context.op(ops.list_of, wanted, expr.span, fitted)
        value = fit(context, item, wanted.item)
    except RulesError:
        raise mismatch(expr, wanted) from None
    if isinstance(value, Local):
        return replace(expr, type=wanted)
    return Each(wanted, expr.span, COLLECT, variable, expr, value)


def alike(context: Context, exprs: Sequence[Expr]) -> list[Expr]:
    """The formulas in one type: that of the first, where there is a choice."""
    require_typed(*exprs)
    # A bare number takes the blame, since the cure is to give it the others' unit.
    ranked = sorted(exprs, key=lambda expr: (is_zero(expr), isinstance(expr, Const) and expr.bare))
    kind = _common([expr.type for expr in ranked])
    # So does a word that reads as dice, which is no more than missing its quotes.
    other = next((expr.type for expr in ranked if types.members(expr.type)), kind)
    if not types.members(kind) and _misread_words(ranked[0], other):
        kind = other
    return [replace(fit(context, expr, kind), type=kind) for expr in exprs]


def by_row(context: Context, expr: Expr) -> Expr:
    """For whatever tells items apart by their row alone."""
    is_row = isinstance(expr, Const) and type(expr.value) is types.Row
    if is_row or not holds_items(expr.type):
        return expr
    return Op(expr.type, expr.span, ops.rows_of, [expr])


def _common(kinds: Sequence[Type]) -> Type:
    first = kinds[0]
    if isinstance(first, Number):
        return Number(first.unit, wholeness(kinds))
    if isinstance(first, ListOf):
        items = [kind.item for kind in kinds if isinstance(kind, ListOf) and kind.item]
        return ListOf(_common(items) if items else None)
    return first


def wholeness(kinds: Sequence[Type]) -> bool | None:
    """Whether sums and products of these are whole."""
    answers = {kind.whole if isinstance(kind, Number) else False for kind in kinds}
    return False if False in answers else None if None in answers else True


def _misread_words(expr: Expr, wanted: Type) -> list[str]:
    """The choices or rows, such as `d6` or `yes`, that a formula has read as something else."""
    if isinstance(expr, If):
        return [*_misread_words(expr.then, wanted), *_misread_words(expr.otherwise, wanted)]
    if isinstance(expr, Op) and expr.operation is ops.list_of:
        return [word for item in expr.operands for word in _misread_words(item, wanted)]
    words = types.members(types.innermost(wanted))
    return [expr.span.text] if words and name_key(expr.span.text) in words else []


def mismatch(expr: Expr, wanted: Type) -> RulesError:
    found, written = expr.type, expr.span.text
    # Seconds are the engine's unit of time, and any other will do as well.
    needed = "a list of times" if wanted == ListOf(SECONDS) else described(wanted)
    needed = "a time" if wanted == SECONDS else needed
    message = f"{subject(expr)} is {described(found)}, and {needed} is needed."
    code, hint = "wrong-type", None
    if misread := list(dict.fromkeys(_misread_words(expr, wanted))):
        hint = f"Write {listing(f'{_QUOTE}{word}{_QUOTE}' for word in misread)}, with the quotes."
        hint = offering(hint, [f'"{misread[0]}"'] if misread == [expr.span.text] else [])
        source, start, _ = expr.span
        if source.text[max(0, start - 80) : start].rstrip().endswith((":", "-")):
            hint += " If the value then starts with one, put single quotes around all of it."
    elif isinstance(found, Number) and isinstance(wanted, Number):
        code, unit = "wrong-unit", wanted.unit.name
        unit_of_time = wanted.unit.dimension == TIME
        if not found.unit.parts and isinstance(expr, Const):
            code, message = "missing-unit", f"{subject(expr)} needs a unit here."
            hint = with_a_unit(written, wanted.unit)
        elif not found.unit.parts:
            hint = f"Give it a unit by multiplying: `… * 1 {unit}`."
            if wanted.unit.is_reading:
                hint = f"Write `0 {unit} + … * 1 {unit}`."
        elif not wanted.unit.parts:
            hint = f"`… as {found.unit.name}` gives the plain number."
        elif found.unit.dimension == wanted.unit.dimension == TEMPERATURE:
            code = "reading-or-difference"
            hint = "A temperature less another is a difference. Add a difference to get one back."
        elif unit_of_time and found.unit.name == "m":
            hint = "`m` is metres. Write `min`."
        else:
            hint = f"Use a unit such as {'`min` or `h`' if unit_of_time else f'`{unit}`'}."
    elif {found, wanted} == {CHARACTER, TEXT}:
        hint = 'A character\'s name is a text, as in `one.name is "Ada"`.'
    elif wanted == FLAG and re.fullmatch(r"\d+(:\d\d){1,2}", written):
        hint = f"Compare it with the clock, as in `time_of_day == {written}`."
    elif (found, wanted) == (CHARACTER, FLAG):
        hint = offer("Write `{}`.", f"{written} is not nobody")
    elif isinstance(found, Number) and wanted == ListOf(CHARACTER):
        hint = "`count(…)` gives how many characters a list has."
    elif isinstance(wanted, Number) and isinstance(found, ListOf):
        hint = _as_one_number(expr)
    elif isinstance(found, Number) and wanted == FLAG:
        hint = f"Compare it with something, as in `{written if len(written) < 40 else '…'} > 0`."
    elif isinstance(wanted, ListOf) and not isinstance(found, ListOf):
        hint = "Put it in square brackets to make a list of one."
        if isinstance(found, Number) and isinstance(wanted.item, Number):
            hint += " Or go through the list, as in `count(f for f in … if f >= 5)` or `sum(…)`."
    elif found == ListOf(wanted):
        hint = f"Take one of its items, as in `first({written})`."
    elif isinstance(found, ListOf) and wanted == FLAG:
        hint = "Join conditions with `and` or `or`, or test a list with `count(…) > 0`."
    elif 0 < len(types.members(wanted) or ()) <= 12 and "one of" not in message:
        hint = f"Choose from {listing(types.spellings(wanted), 'or')}."
    return RulesError(code, message, expr.span, hint)
