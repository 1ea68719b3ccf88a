"""The one evaluator of constants: it works out whatever part of a formula is already known."""

from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, assert_never

from rulewright.base.errors import RulewrightError
from rulewright.base.limits import Limits
from rulewright.model import expressions as ex
from rulewright.model.definitions import Rule
from rulewright.model.expressions import Expr, Variable, constant_values
from rulewright.model.operation_parts import Site
from rulewright.model.types import TEXT, ListOf


def evaluate(op: ex.Op, values: Iterable[Any], limits: Limits) -> Any:
    """The operation's result for these values of its operands. It raises as play would."""
    return op.operation.apply(Site(limits, op.span, op.detail), *values)


def folded(op: ex.Op, limits: Limits) -> Expr:
    """The operation, or its result where every operand is a constant."""
    values = constant_values(op.operands)
    return op if values is None else ex.Const(op.type, op.span, evaluate(op, values, limits))


class Simplifier:
    """Folds whole formulas, through the rules that they read. An error is left for play.

    `opaque` rules are not looked into. With `keep_reads`, `x and no` stays, since play reads `x`.
    """

    def __init__(
        self, limits: Limits, opaque: Collection[Rule] = (), *, keep_reads: bool = False
    ) -> None:
        self.limits = limits
        self.opaque = opaque
        self.keep_reads = keep_reads
        self.visits = 0
        self._bodies: dict[Rule, Expr] = {}

    def body(self, rule: Rule) -> Expr:
        if rule not in self._bodies:
            assert rule.body is not None
            self._bodies[rule] = self.simplify(rule.body, {})
        return self._bodies[rule]

    def simplify(self, expr: Expr, known: Mapping[Variable, Expr]) -> Expr:
        self.visits += 1
        match expr:
            case ex.Const() | ex.Stored() | ex.Roll() | ex.Pick() | ex.Reroll():
                return expr
            case ex.Local():
                return known.get(expr.variable, expr)
            case ex.Call():
                return self._call(expr, known)
            case ex.Op():
                return self._operation(expr, [self.simplify(part, known) for part in expr.operands])
            case ex.Cell():
                row = self.simplify(expr.row, known)
                if not isinstance(row, ex.Const):
                    return replace(expr, row=row)
                if isinstance(cell := row.value.cells[expr.column.number], Rule):
                    return self._call(ex.Call(expr.type, expr.span, cell, []), known)
                return ex.Const(expr.type, expr.span, cell)
            case ex.If():
                test = self.simplify(expr.condition, known)
                if isinstance(test, ex.Const):
                    return self.simplify(expr.then if test.value else expr.otherwise, known)
                then, otherwise = (self.simplify(arm, known) for arm in (expr.then, expr.otherwise))
                return ex.If(expr.type, expr.span, test, then, otherwise)
            case ex.Applied():
                return replace(expr, amount=self.simplify(expr.amount, known))
            case ex.Each():
                condition = expr.condition and self.simplify(expr.condition, known)
                source, value = self.simplify(expr.source, known), self.simplify(expr.value, known)
                return replace(expr, source=source, value=value, condition=condition)
            case ex.Of():
                return replace(expr, body=self.simplify(expr.body, known))
        assert_never(expr)

    def _call(self, call: ex.Call, known: Mapping[Variable, Expr]) -> Expr:
        rule = call.target
        if isinstance(rule, Rule) and not rule.parameters and rule not in self.opaque:
            body = self.body(rule)
            return (
                ex.Const(call.type, call.span, body.value) if isinstance(body, ex.Const) else call
            )
        arguments = [(name, self.simplify(value, known)) for name, value in call.arguments]
        return replace(call, arguments=arguments)

    def _operation(self, op: ex.Op, operands: list[Expr]) -> Expr:
        if (decisive := op.operation.decisive) is not None:
            operands = self._short_circuited(operands, decisive)
            if len(operands) == 1:
                return operands[0]
        op = replace(op, operands=operands)
        # Lists and texts can be long, and no limit counts the work that is done here.
        is_long = op.operation.cost == "items" and (op.type == TEXT or isinstance(op.type, ListOf))
        if not (is_long or op.operation.work):
            with suppress(RulewrightError):
                return folded(op, self.limits)
        return op

    def _short_circuited(self, tests: list[Expr], decisive: bool) -> list[Expr]:
        unknown: list[Expr] = []
        for test in tests:
            if not isinstance(test, ex.Const):
                unknown.append(test)
            elif test.value == decisive:
                return [*unknown, test] if self.keep_reads else [test]
        return unknown or tests[:1]
