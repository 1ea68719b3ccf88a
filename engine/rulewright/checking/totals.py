"""Which values a formula of dice and constants can have."""

from contextlib import suppress
from itertools import product
from typing import Any, assert_never

from rulewright.base.allowance import Allowance
from rulewright.base.errors import LimitError
from rulewright.base.limits import Limits
from rulewright.model import expressions as ex
from rulewright.model import operations as ops
from rulewright.model.constants import evaluate
from rulewright.model.definitions import Rule
from rulewright.model.expressions import Expr
from rulewright.model.types import Number
from rulewright.values.dice import Term
from rulewright.values.dice_odds import TooManyCasesError, distribution
from rulewright.values.numbers import Exact

_MOST_AT_ONCE = 50_000
_DEEPEST = 20


class Totals:
    def __init__(self, limits: Limits, allowance: Allowance) -> None:
        self.limits = limits
        self.allowance = allowance
        self._of_terms: dict[Term, set[Exact] | None] = {}

    def possible(self, expr: Expr | None, depth: int = 0) -> set[Exact] | None:
        """None where that is not known."""
        if expr is None or depth > _DEEPEST or not self.allowance.take(1):
            return None
        match expr:
            case ex.Const():
                return {expr.value}
            case ex.Roll(faces=False) if term := expr.fixed_term:
                return self._rolled(term)
            case ex.Call(target=Rule() as rule, arguments=[]):
                return self.possible(rule.body, depth + 4)
            case ex.Pick(type=Number()):
                return self._of_items(expr.items, depth + 1)
            case ex.If():
                then, other = (self.possible(arm, depth + 1) for arm in (expr.then, expr.otherwise))
                return then | other if then and other else None
            case ex.Op(operation=ops.add | ops.multiply | ops.smallest | ops.largest | ops.negate):
                with suppress(LimitError):
                    return self._combined(expr, depth + 1)
            case ex.Roll() | ex.Call() | ex.Op() | ex.Cell() | ex.Each() | ex.Applied():
                pass
            case ex.Local() | ex.Stored() | ex.Of() | ex.Pick() | ex.Reroll():
                pass
            case _:
                assert_never(expr)
        return None

    def _of_items(self, items: Expr, depth: int) -> set[Exact] | None:
        lists: set[Any] = self.possible(items, depth) or set()
        if not self.allowance.take(sum(map(len, lists))):
            return None
        return set().union(*lists) or None

    def _rolled(self, term: Term) -> set[Exact] | None:
        if term not in self._of_terms:
            self._of_terms[term] = None
            cost = _MOST_AT_ONCE if term.suffixes else term.number**2 * term.die.sides
            with suppress(TooManyCasesError):
                if self.allowance.take(min(cost + term.die.sides, _MOST_AT_ONCE)):
                    self._of_terms[term] = set(distribution(term, _MOST_AT_ONCE))
        values = self._of_terms[term]
        # Whoever asks goes through them all.
        return values if values and self.allowance.take(len(values)) else None

    def _combined(self, op: ex.Op, depth: int) -> set[Exact] | None:
        values = self.possible(op.operands[0], depth)
        if values and len(op.operands) == 1:
            return {evaluate(op, [value], self.limits) for value in values}
        for operand in op.operands[1:]:
            others = values and self.possible(operand, depth)
            if not values or not others:
                return None
            pairs = len(values) * len(others)
            if pairs > _MOST_AT_ONCE or not self.allowance.take(pairs):
                return None
            values = {evaluate(op, pair, self.limits) for pair in product(values, others)}
        return values
