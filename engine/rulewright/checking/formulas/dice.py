"""Dice in formulas: their numbers, their limits, and which totals they can give."""

import math
from dataclasses import replace
from typing import TYPE_CHECKING

from rulewright.base.errors import PlayError, RulesError
from rulewright.base.limits import Limits
from rulewright.base.spans import Span
from rulewright.checking.context import sound
from rulewright.checking.formulas.arithmetic import Hint, literal_unit
from rulewright.model.definitions import Rule
from rulewright.model.expressions import Call, Const, Expr, If, Op, Roll
from rulewright.model.types import INTEGER, Number
from rulewright.syntax import tree
from rulewright.values.dice import FATE, KEEPS, Die, Suffix, Term
from rulewright.values.dice_odds import TooManyCasesError, distribution
from rulewright.values.numbers import Exact

if TYPE_CHECKING:
    from rulewright.checking.formulas.scope import Scope

_BUDGET = 50_000
_DEEPEST = 20


def roll(scope: "Scope", node: tree.Dice, hint: Hint) -> Expr:
    def whole(number: tree.Node | None, usual: int) -> Expr:
        return scope.expect(number, INTEGER) if number else Const(INTEGER, node.span, usual)

    count, sides = whole(node.count, 1), whole(node.sides, 0) if node.sides else None
    suffixes = [(one.kind, one.comparison, whole(one.number, 0)) for one in node.suffixes]
    sound(count, sides or count, *(number for _, _, number in suffixes))
    for suffix, following in zip(node.suffixes, node.suffixes[1:], strict=False):
        if suffix.kind == "cs":
            message = "`cs` counts the dice that pass, so nothing can come after it."
            raise RulesError("bad-dice", message, following.span, "Put the `cs` last.")
    result = Roll(INTEGER, node.span, count, sides, suffixes, scope.owner)
    if term := fixed_term(result):
        check_term(term, node.span, scope.context.model.limits)
    return replace(result, type=Number(literal_unit(node, hint))) if node.unit else result


def make_term(roll: Roll, count: int, sides: int | None, *numbers: int) -> Term:
    suffixes = zip(roll.suffixes, numbers, strict=True)
    return Term(
        count,
        FATE if sides is None else Die(1, sides),
        tuple(Suffix(kind, comparison, number) for (kind, comparison, _), number in suffixes),
    )


def fixed_term(roll: Roll) -> Term | None:
    """The term, where all of its numbers are constants."""
    numbers = [roll.count, roll.sides, *(number for _, _, number in roll.suffixes)]
    if any(number and not isinstance(number, Const) for number in numbers):
        return None
    count, sides, *rest = [number.value if isinstance(number, Const) else 0 for number in numbers]
    return make_term(roll, count, sides if roll.sides else None, *rest)


def check_term(term: Term, span: Span, limits: Limits) -> None:
    die = term.die
    if term.number > limits.dice:
        raise limits._passed("dice", span)
    if die.sides > limits.faces:
        raise limits._passed("faces", span)
    if term.number < 0:
        raise PlayError("bad-dice", f"Nobody can roll {term.number} dice.", span)
    if die.sides < 1:
        raise PlayError("bad-dice", f"No die has {die.sides} faces.", span)
    for suffix in term.suffixes:
        if suffix.kind in KEEPS and suffix.number < 0:
            raise PlayError("bad-dice", f"Nobody can keep or drop {suffix.number} dice.", span)
        telling = (die.lowest, die.highest, max(die.lowest, min(die.highest, suffix.number)))
        if suffix.kind == "rr" and all(map(suffix.holds, telling)):
            message = f"`{suffix}` would reroll a {die} for ever."
            raise PlayError("bad-dice", message, span, "Leave a face that is not rerolled.")


def possible(expr: Expr | None, depth: int = 0) -> set[Exact] | None:
    """Every value that a formula of dice and constants can have. None where that is not known."""
    if depth > _DEEPEST:
        return None
    match expr:
        case Const():
            return {expr.value}
        case Roll() if term := fixed_term(expr):
            try:
                return set(distribution(term, _BUDGET))
            except TooManyCasesError:
                return None
        case Call(target=Rule() as rule, arguments=[]):
            return possible(rule.body, depth + 4)
        case If():
            then, otherwise = possible(expr.then, depth + 1), possible(expr.otherwise, depth + 1)
            return then | otherwise if then and otherwise else None
        case Op(name="add" | "multiply" | "min" | "max" | "negate"):
            return _combined(expr, depth)
    return None


def _combined(expr: Op, depth: int) -> set[Exact] | None:
    values = possible(expr.operands[0], depth + 1)
    if values and expr.name == "negate":
        return {-value for value in values}
    for operand in expr.operands[1:]:
        others = values and possible(operand, depth + 1)
        if not values or not others or len(values) * len(others) > _BUDGET:
            return None
        pairs = [(value, other) for value in values for other in others]
        if expr.name in ("min", "max"):
            values = {min(pair) if expr.name == "min" else max(pair) for pair in pairs}
        else:
            values = {sum(pair) if expr.name == "add" else math.prod(pair) for pair in pairs}
    return values
