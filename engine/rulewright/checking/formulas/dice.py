"""Dice in formulas, and which totals they can give."""

from contextlib import suppress
from dataclasses import replace
from itertools import product
from typing import TYPE_CHECKING, assert_never

from rulewright.base.errors import LimitError, RulesError
from rulewright.base.limits import Limits
from rulewright.checking.context import require_typed
from rulewright.checking.formulas.arithmetic import Hint, literal_unit
from rulewright.model import expressions as ex
from rulewright.model import operations as ops
from rulewright.model.constants import evaluate
from rulewright.model.definitions import Rule
from rulewright.model.expressions import Expr
from rulewright.model.types import INTEGER, Number
from rulewright.model.validation import check_term
from rulewright.syntax import tree
from rulewright.values.dice_odds import TooManyCasesError, distribution
from rulewright.values.numbers import Exact

if TYPE_CHECKING:
    from rulewright.checking.formulas.scope import Scope

_BUDGET = 50_000
_DEEPEST = 20


def roll(scope: "Scope", node: tree.Dice, hint: Hint) -> Expr:
    def whole(number: tree.Formula | None, usual: int) -> Expr:
        return scope.expect(number, INTEGER) if number else ex.Const(INTEGER, node.span, usual)

    count, sides = whole(node.count, 1), whole(node.sides, 0) if node.sides else None
    suffixes = [
        (suffix.kind, suffix.comparison, whole(suffix.number, 0)) for suffix in node.suffixes
    ]
    require_typed(count, sides, *(number for _, _, number in suffixes))
    for suffix, following in zip(node.suffixes, node.suffixes[1:], strict=False):
        if suffix.kind == "cs":
            message = "`cs` counts the dice that pass, so nothing can come after it."
            raise RulesError("bad-dice", message, following.span, "Put the `cs` last.")
    result = ex.Roll(INTEGER, node.span, count, sides, suffixes, scope.owner)
    if term := result.fixed_term:
        check_term(term, node.span, scope.context.model.limits)
    return replace(result, type=Number(literal_unit(node, hint))) if node.unit else result


def possible(expr: Expr | None, limits: Limits, depth: int = 0) -> set[Exact] | None:
    """Every value that a formula of dice and constants can have. None where that is not known."""
    if expr is None or depth > _DEEPEST:
        return None
    match expr:
        case ex.Local() | ex.Stored():
            return None
        case ex.Const():
            return {expr.value}
        case ex.Roll() if term := expr.fixed_term:
            with suppress(TooManyCasesError):
                return set(distribution(term, _BUDGET))
        case ex.Call(target=Rule() as rule, arguments=[]):
            return possible(rule.body, limits, depth + 4)
        case ex.If():
            then, other = (possible(arm, limits, depth + 1) for arm in (expr.then, expr.otherwise))
            return then | other if then and other else None
        case ex.Op(operation=ops.add | ops.multiply | ops.smallest | ops.largest | ops.negate):
            with suppress(LimitError):
                return _combined(expr, limits, depth + 1)
        case ex.Roll() | ex.Call() | ex.Op() | ex.Cell() | ex.Each() | ex.Applied() | ex.Of():
            pass
        case _:
            assert_never(expr)
    return None


def _combined(op: ex.Op, limits: Limits, depth: int) -> set[Exact] | None:
    values = possible(op.operands[0], limits, depth)
    if values and len(op.operands) == 1:
        return {evaluate(op, [value], limits) for value in values}
    for operand in op.operands[1:]:
        others = values and possible(operand, limits, depth)
        if not values or not others or len(values) * len(others) > _BUDGET:
            return None
        values = {evaluate(op, pair, limits) for pair in product(values, others)}
    return values
