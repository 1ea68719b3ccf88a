"""Sums, products and powers: their units, and temperature readings against differences."""

from dataclasses import replace
from enum import Enum
from typing import TYPE_CHECKING, TypeAlias

from rulewright.base.errors import RulesError
from rulewright.base.offers import offer
from rulewright.base.spans import Span
from rulewright.checking.context import Context, require_typed
from rulewright.checking.formulas import coercion
from rulewright.checking.formulas.coercion import alike, fit, in_unit, is_zero, number_of, wholeness
from rulewright.model import operations as ops
from rulewright.model import types
from rulewright.model.expressions import Const, Expr, Op
from rulewright.model.types import INTEGER, NUMBER, UNKNOWN, ListOf, Number, Type
from rulewright.model.words import is_party
from rulewright.syntax import tree
from rulewright.values.unit_table import TEMPERATURE
from rulewright.values.units import PLAIN, Unit

if TYPE_CHECKING:
    from rulewright.checking.formulas.scope import Scope

_HIGHEST_POWER_OF_A_UNIT = 9
_HIGHEST_ROOT = 1_000
_MOST_BITS_OF_A_UNIT = 8_000
"""Each power multiplies them, so a few rules could make a unit of any size."""


class Degrees(Enum):
    """What a place says about `5 °C`, where it says nothing else about the type."""

    DIFFERENCE = "difference"
    EITHER = "either"


Hint: TypeAlias = Type | Degrees | None


def for_items(hint: Hint) -> Hint:
    return types.innermost(hint) if isinstance(hint, ListOf) else hint


def _wants_difference(hint: Hint) -> bool:
    if isinstance(kind := for_items(hint), Number):
        return kind.unit.dimension == TEMPERATURE and not kind.unit.is_reading
    return hint is Degrees.DIFFERENCE


def literal_unit(node: tree.Number | tree.Dice, hint: Hint) -> Unit:
    unit = node.unit or PLAIN
    if unit.is_reading and hint is Degrees.EITHER:
        amount = node.value if isinstance(node, tree.Number) else node.span.text.split()[0]
        raise RulesError(
            "reading-or-difference",
            f"Taking `{node.span.text}` from a temperature could mean two things.",
            node.span,
            f"For so much colder, write `… - {amount} Δ{unit.name}`. "
            f"For how far above it, write `(… as {unit.name}) - {amount}`.",
        )
    return unit.difference() if _wants_difference(hint) else unit


def literal(node: tree.Number, hint: Hint) -> Expr:
    unit = literal_unit(node, hint)
    kind = Number(unit, node.unit is None and isinstance(node.value, int))
    return Const(kind, node.span, node.value, bare=node.unit is None)


def signed(scope: "Scope", node: tree.Unary, hint: Hint) -> Expr:
    operand = scope.check(node.operand, hint)
    kind = amount_of(operand, f"`{node.operator}`")
    if node.operator == "+":
        return operand
    return scope.context.op(ops.negate, kind, node.span, [operand])


def amount_of(expr: Expr, purpose: str) -> Number:
    """The type of a number that can be multiplied or summed, as a temperature reading cannot."""
    kind = number_of(expr, purpose)
    if kind.unit.is_reading:
        message = f"{purpose[0].upper()}{purpose[1:]} makes no sense for a temperature such as "
        message += f"{coercion.quoted(expr)}."
        hint = "Use the difference between two temperatures, "
        hint += f"or `… as {kind.unit.name}` for the plain number."
        raise RulesError("reading-or-difference", message, expr.span, hint)
    return kind


def sum_of(scope: "Scope", node: tree.Sum, hint: Hint) -> Expr:
    context, first = scope.context, node.operands[0]
    only_plus = "-" not in node.operators
    if only_plus and (isinstance(first, tree.List) or isinstance(hint, ListOf)):
        parts = scope.peers(node.operands, hint)
        if not isinstance(parts[0].type, ListOf):
            return summed(context, [("+", part) for part in parts], node.span)
        return context.op(ops.join, parts[0].type, node.span, parts)
    total = scope.check(first, hint if only_plus and _wants_difference(hint) else None)
    if isinstance(total.type, ListOf):
        if not only_plus:
            message = "A formula can join lists, but cannot take anything from one."
            advice = "Leave items out with `for … in … if …`, or change state with `-=`."
            if is_party(total):
                advice = f"`others` is the party without `me`. {advice}"
            raise RulesError("wrong-type", message, node.span, advice)
        others = [scope.check(operand, total.type) for operand in node.operands[1:]]
        lists = alike(context, [total, *others])
        return context.op(ops.join, lists[0].type, node.span, lists)
    terms, reading = [("+", total)], _is_reading(total)
    for operator, operand in zip(node.operators, node.operands[1:], strict=True):
        doubtful = reading and operator == "-"
        term = scope.check(operand, Degrees.EITHER if doubtful else Degrees.DIFFERENCE)
        terms.append((operator, term))
        reading = (reading != _is_reading(term)) and term.type is not UNKNOWN
        if isinstance(operand, tree.Number) and operand.percent and not _is_share(first):
            sign = f"{operator} {operand.span.text}"
            message = f"`{sign}` is the number {term.span.text[:-1]}/100, not a share of the rest."
            advice = f"For a share, multiply: `… * (1 {sign})`."
            if isinstance(kind := terms[0][1].type, Number) and kind.unit.parts:
                raise RulesError("wrong-unit", message, operand.span, advice)
            context.findings.warn("percent-added", message, operand.span, advice)
    return summed(context, terms, node.span)


def _is_share(node: tree.Formula) -> bool:
    return isinstance(node, tree.Number) and (node.percent or (node.value, node.unit) == (1, None))


def _is_reading(expr: Expr) -> bool:
    return isinstance(expr.type, Number) and expr.type.unit.is_reading


def summed(context: Context, terms: list[tuple[str, Expr]], span: Span) -> Expr:
    require_typed(*(term for _, term in terms))
    kinds = [number_of(term, "adding or subtracting") for _, term in terms]
    readings = [(sign, term) for sign, term in terms if _is_reading(term)]
    balance = 0
    for sign, term in readings:
        balance += 1 if sign == "+" else -1
        if balance not in (0, 1):
            what = "added to another" if balance > 1 else "taken from anything but another"
            hint = "A change in temperature is a difference: give it the type `Δ°C` or `Δ°F`."
            message = f"A temperature such as {coercion.quoted(term)} cannot be {what}."
            raise RulesError("reading-or-difference", message, term.span, hint)
    if readings:
        scale = number_of(readings[0][1], "").unit
        step = Number(scale.difference())
        operands = [
            in_unit(context, term, scale) if _is_reading(term) else fit(context, term, step)
            for _, term in terms
        ]
        kind = Number(scale) if balance else step
    else:
        operands = alike(context, [term for _, term in terms])
        kind = Number(number_of(operands[0], "").unit, wholeness(kinds))
    with_signs = [
        operand if sign == "+" else context.op(ops.negate, operand.type, operand.span, [operand])
        for (sign, _), operand in zip(terms, operands, strict=True)
    ]
    return context.op(ops.add, kind, span, with_signs)


def _may_name_items(node: tree.Formula) -> bool:
    inner = node.inner if isinstance(node, tree.Brackets) else node
    has_list = isinstance(inner, tree.Sum) and isinstance(inner.operands[0], tree.List)
    return has_list or isinstance(inner, tree.List | tree.Collect)


def _refuse_counted_word(scope: "Scope", node: tree.Product) -> None:
    for word in node.operands if set(node.operators) == {"*"} else ():
        if scope.is_only_a_word(word):
            message = f"`{word.text}` is one item, and only a list can be repeated."
            raise RulesError(
                "wrong-type", message, word.span, offer("Write `{}`.", f"[{word.text}]")
            )


def product(scope: "Scope", node: tree.Product, hint: Hint) -> Expr:
    context, of_list = scope.context, hint if isinstance(hint, ListOf) or hint is UNKNOWN else None
    if not isinstance(hint, Number | Degrees):
        _refuse_counted_word(scope, node)
    result, *factors = [
        scope.check(operand, of_list if _may_name_items(operand) else Degrees.DIFFERENCE)
        for operand in node.operands
    ]
    require_typed(result, *factors)
    for operator, factor in zip(node.operators, factors, strict=True):
        span = node.span.through(factor.span)
        if operator == "*" and ListOf in (type(result.type), type(factor.type)):
            items, times = (result, factor) if isinstance(result.type, ListOf) else (factor, result)
            operands = [fit(context, times, INTEGER), items]
            result = context.op(ops.repeat, items.type, span, operands)
            continue
        left, right = amount_of(result, f"`{operator}`"), amount_of(factor, f"`{operator}`")
        if operator != "*" and isinstance(factor, Const) and factor.value == 0:
            raise RulesError("division-by-zero", "This divides by zero.", span)
        if operator == "mod":
            pair = alike(context, [result, factor])
            result = context.op(ops.mod, pair[0].type, span, pair)
            continue
        refuse_large_unit(left.unit.bits + right.unit.bits, span)
        unit, scale = left.unit.times(right.unit, 1 if operator == "*" else -1)
        whole = wholeness([left, right]) if operator == "*" else False
        operation = ops.multiply if operator == "*" else ops.divide
        result = context.op(operation, Number(unit, whole), span, [result, factor])
        result = _scaled(context, result, scale)
    return result


def refuse_large_unit(bits: int, span: Span) -> None:
    if bits > _MOST_BITS_OF_A_UNIT:
        message = "The unit of this has too many parts, or too high a power."
        raise RulesError("wrong-unit", message, span, "Work with plain numbers, as in `x as ft`.")


def _scaled(context: Context, expr: Expr, scale: object) -> Expr:
    if scale != 1:
        expr = context.op(ops.convert, expr.type, expr.span, [expr], (scale, 0))
    if isinstance(expr, Const) and expr.type == NUMBER and isinstance(expr.value, int):
        return replace(expr, type=INTEGER)
    return expr


def power(scope: "Scope", node: tree.Power) -> Expr:
    context = scope.context
    base = scope.check(node.base, Degrees.DIFFERENCE)
    exponent = scope.check(node.exponent, INTEGER)
    require_typed(base, exponent)
    if isinstance(exponent, Const) and exponent.type == NUMBER and exponent.value.denominator > 1:
        return _fractional_power(scope, node, base, exponent)
    if node is scope.rounded and exponent.type == NUMBER and not isinstance(exponent, Const):
        message = "A fractional power must be a number that is written here, such as `0.16`."
        raise RulesError("not-whole", message, exponent.span, "Write the number, or round it.")
    exponent = fit(context, exponent, INTEGER)
    kind = amount_of(base, "`^`")
    known = exponent.value if isinstance(exponent, Const) else None
    if not kind.unit.parts:
        whole = kind.whole and (None if known is None else known >= 0)
        return context.op(ops.power, Number(PLAIN, whole), node.span, [base, exponent])
    if known is None or abs(known) > _HIGHEST_POWER_OF_A_UNIT:
        message = "An amount with a unit can be raised only to a fixed power of 9 or less."
        hint = f"`… as {kind.unit.name}` gives the plain number."
        raise RulesError("wrong-unit", message, node.span, hint)
    refuse_large_unit(kind.unit.bits * abs(known), node.span)
    unit, scale = PLAIN.times(kind.unit, known)
    return _scaled(context, context.op(ops.power, Number(unit), node.span, [base, exponent]), scale)


def _fractional_power(scope: "Scope", node: tree.Power, base: Expr, exponent: Const) -> Expr:
    """Only a part of an operation, which the rounding around it completes."""
    if unit := number_of(base, "`^`").unit.name:
        message = "A fractional power needs a plain number, since it would depend on the unit."
        hint = offer(
            "Write `{}`, or whichever unit the formula is for.", f"({base.span.text} as {unit})"
        )
        raise RulesError("wrong-unit", message, base.span, hint)
    if exponent.value.denominator > _HIGHEST_ROOT:
        message = f"As a fraction, this power has a denominator above {_HIGHEST_ROOT:,}."
        raise RulesError("bad-power", message, exponent.span, "Use three decimals at most.")
    if node is not scope.rounded:
        message = "A power that is not a whole number must be rounded straight away, to be exact."
        rounded = f"round({node.span.text}, 0.001)"
        hint = offer("Write `{}`, or with whichever step you need.", rounded, span=node.span)
        raise RulesError("not-whole", message, exponent.span, hint)
    return Op(NUMBER, node.span, ops.round_power, [base], exponent.value)


def conversion(scope: "Scope", node: tree.As) -> Expr:
    operand = scope.check(node.operand, Number(node.unit))
    found = number_of(operand, "`as`").unit
    unit = node.unit if found.is_reading or is_zero(operand) else node.unit.difference()
    if not (found.matches(unit) or (is_zero(operand) and not unit.is_reading)):
        message = f"`as {node.unit.name}` cannot convert {types.described(operand.type)}."
        hint = None if found.parts else f"To give a number a unit, write `… * 1 {unit.name}`."
        raise RulesError("wrong-unit", message, node.span, hint)
    converted = in_unit(scope.context, operand, unit)
    return _scaled(scope.context, replace(converted, type=NUMBER, span=node.span), 1)
