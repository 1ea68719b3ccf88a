"""The variant of the compiled rules for exact odds.

Each part that rolls dice becomes a function of its own. The listener works out that function's
distribution once, merging equal results, and then branches on those results and not on faces.
"""

import ast
from collections.abc import Iterable
from dataclasses import replace
from typing import TypeGuard

from rulewright.compiling import templates as py
from rulewright.compiling.formulas import FRAME
from rulewright.compiling.steps import Body, StepWriter
from rulewright.model.dependencies import first_random, others_read, slots_read
from rulewright.model.expressions import (
    Const,
    Each,
    Expr,
    If,
    Op,
    Reroll,
    Roll,
    Variable,
    parts,
    variables_in,
)
from rulewright.model.steps import Alter, Attempt, For, Step, formulas_in
from rulewright.model.types import INTEGER
from rulewright.odds.faces import known


def _in_halves(expr: Expr) -> Expr:
    """A long sum of dice as two shorter ones, so that each merges before they meet."""
    if not (isinstance(expr, Op) and expr.operation.associative):
        return expr
    random = [number for number, operand in enumerate(expr.operands) if first_random([operand])]
    if len(random) < 3:
        return expr
    middle = random[len(random) // 2]
    halves = expr.operands[:middle], expr.operands[middle:]
    return replace(expr, operands=[replace(expr, operands=half) for half in halves])


def _sums_dice(expr: Expr) -> TypeGuard[Each]:
    is_total = isinstance(expr, Each) and expr.fold.method in ("sum", "count")
    return is_total and first_random(parts(expr)[1:]) is not None


class BranchingWriter(StepWriter):
    wanted_later: Iterable[Variable] = ()
    """The names from `let` that this function must hand back."""

    def _reader(self, exprs: list[Expr]) -> ast.expr:
        return self.constant(self.layout.reader(slots_read(exprs), others_read(exprs)))

    def step(self, step: Step) -> Body:
        if isinstance(step, Alter):
            step = replace(step, value=Op(step.value.type, step.value.span, known, [step.value]))
        return super().step(step)

    def loop(self, step: For) -> Body:
        if not first_random(formulas_in(step.steps)):
            return super().loop(step)
        items = self.value(step.items)
        function, names = self.loop_body(step)
        return py.block("_ = IT", IT=self.tell("repeat", function, FRAME, items, *names))

    def value(self, expr: Expr) -> ast.expr:
        if isinstance(expr, Roll | Reroll) or not first_random([expr]):
            return super().value(expr)
        inner, names = self.nested([expr])
        if _sums_dice(expr):
            value = inner._total(expr)
        else:
            value = StepWriter.value(inner, _in_halves(expr))
        body = inner.charge_and_test(expr.span) + py.returning(value)
        reads = self._reader([expr])
        return self.tell("draw", self.batch.define(names, body), reads, FRAME, *names)

    def reroll(self, expr: Reroll) -> ast.expr:
        inner, _ = self.nested([])
        function = self.batch.define([], py.returning(inner.value(expr.row)))
        reads = self._reader([expr])
        return self.tell("draw_except", self.constant(expr), function, reads, FRAME)

    def _total(self, expr: Each) -> ast.expr:
        each = expr.value if expr.fold.method == "sum" else Const(INTEGER, expr.span, 1)
        if expr.condition:
            each = If(each.type, expr.span, expr.condition, each, Const(each.type, expr.span, 0))
        inner, names = self.nested([each])
        item = inner.local(expr.variable)
        body = py.returning(inner.value(each))
        function = self.batch.define([item, *names], body)
        reads = self._reader([each])
        return self.tell("total", function, reads, FRAME, self.value(expr.source), *names)

    def checked(self, step: Attempt, arguments: list[ast.expr]) -> ast.expr:
        """Outcomes with the same steps are one, and a roll counts only if those steps read it."""
        read = variables_in(formulas_in(inner for block in step.outcomes for inner in block))
        first = {id(block): number for number, block in reversed([*enumerate(step.outcomes)])}
        same = self.constant(tuple(first[id(block)] for block in step.outcomes))
        results = [
            py.formula("r[N]", N=number) if variable in read else py.literal(None)
            for number, variable in enumerate(step.results, 1)
        ]
        names = [self.batch.fresh("a") for _ in arguments]
        body = py.block(
            "r = CHECK\nreturn (SAME[r[0]], RESULTS)",
            CHECK=super().checked(step, [*names]),
            SAME=same,
            RESULTS=results,
        )
        reads = self._reader(step.check.formulas())
        return self.tell("draw", self.batch.define(names, body), reads, FRAME, *arguments)

    def steps(self, steps: list[Step]) -> Body:
        """Where several steps roll, each half of them merges before it meets the other."""
        random = [n for n, step in enumerate(steps) if first_random(formulas_in([step]))]
        if len(random) < 2:
            return super().steps(steps)
        middle = random[len(random) // 2]
        first, rest = steps[:middle], steps[middle:]
        return self._merged(first, rest) + (
            self._merged(rest, []) if random[2:] else self.steps(rest)
        )

    def _merged(self, first: list[Step], rest: list[Step]) -> Body:
        inner, names = self.nested(formulas_in(first))
        later = {*variables_in(formulas_in(rest)), *self.wanted_later}
        written = (target for step in first for target in step.parts().writes)
        carried = [name for name in written if isinstance(name, Variable) and name in later]
        inner.wanted_later = carried
        body = inner.steps(first)
        result = py.items([inner.local(variable) for variable in carried])
        body = inner.charge_and_test(first[0].span) + body + py.returning(result)
        drawn = self.tell("draw_steps", self.batch.define(names, body), FRAME, *names)
        statements = py.block("t = DRAWN", DRAWN=drawn)
        for number, variable in enumerate(carried):
            statements += py.block("NAME = t[N]", NAME=self.local(variable), N=number)
        return statements
