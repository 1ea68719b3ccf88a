"""Works out whatever depends on no character, so that play and odds need not."""

from contextlib import suppress
from dataclasses import replace

from rulewright.base.errors import RulewrightError
from rulewright.checking.graph import formulas_of, read_by
from rulewright.model.definitions import Action, Column, Dependency, Model, Rule, Slot
from rulewright.model.expressions import Applied, Call, Const, Each, Expr, If, Op, walk
from rulewright.model.operations import Operations


class ConstantFolder:
    """Explanations and coverage go without it, since they must show every part as it is written."""

    def __init__(self, model: Model) -> None:
        self.operations = Operations(model.limits)
        self.bodies: dict[Rule, Expr] = {}
        self._switches = {effect.active for effect in model.effects}
        self._slots: dict[Dependency, int] = {}
        for node in model.order:
            if isinstance(node, Rule) and node.body:
                self.bodies[node] = self.folded(node.body)
                self._slots[node] = self._read([self.bodies[node]])
            elif isinstance(node, Column):
                self._slots[node] = self._read([self.bodies[cell] for cell in node.formulas])
            elif isinstance(node, Slot | Action):
                self._slots[node] = node.slots if isinstance(node, Slot) else 0
            else:
                self._slots[node] = self.slots_read(*formulas_of(node))

    def slots_read(self, *exprs: Expr | None) -> int:
        """A bit for each slot that these can really read, leaving out an action's steps."""
        return self._read([self.folded(expr) for expr in exprs if expr])

    def _read(self, exprs: list[Expr]) -> int:
        mask = 0
        for node in filter(None, map(read_by, walk(exprs))):
            mask |= self._slots.get(node, 0)
        return mask

    def folded(self, expr: Expr) -> Expr:
        match expr:
            case Call():
                return self._call(expr)
            case Op():
                return self._operation(expr)
            case If():
                test = self.folded(expr.condition)
                if isinstance(test, Const):
                    return self.folded(expr.then if test.value else expr.otherwise)
                then, otherwise = self.folded(expr.then), self.folded(expr.otherwise)
                return If(expr.type, expr.span, test, then, otherwise)
            case Applied():
                return replace(expr, amount=self.folded(expr.amount))
            case Each():
                condition = self.folded(expr.condition) if expr.condition else None
                source, value = self.folded(expr.source), self.folded(expr.value)
                return replace(expr, source=source, value=value, condition=condition)
        return expr

    def _call(self, call: Call) -> Expr:
        rule = call.target
        # An effect that is always on is still off for a start.
        if isinstance(rule, Rule) and not rule.parameters and rule not in self._switches:
            body = self.bodies.get(rule)
            return Const(call.type, call.span, body.value) if isinstance(body, Const) else call
        if not call.arguments:
            return call
        return replace(call, arguments=[(one, self.folded(value)) for one, value in call.arguments])

    def _operation(self, expr: Op) -> Expr:
        operands = [self.folded(operand) for operand in expr.operands]
        if expr.name in ("every", "some"):
            operands = _short_circuited(operands, decisive=expr.name == "some")
            if len(operands) == 1:
                return operands[0]
        values = [operand.value for operand in operands if isinstance(operand, Const)]
        if len(values) == len(operands):
            if expr.name == "column":
                cell = values[0].cells[expr.detail.number]
                if isinstance(cell, Rule):
                    return self._call(Call(expr.type, expr.span, cell, []))
                return Const(expr.type, expr.span, cell)
            # A fault is left for play, which may never come to it.
            with suppress(RulewrightError):
                if expr.name not in ("or_else", "text", "join", "items"):
                    operation = getattr(self.operations, expr.name)
                    return Const(expr.type, expr.span, operation(expr.span, expr.detail, *values))
        return Op(expr.type, expr.span, expr.name, operands, expr.detail)


def _short_circuited(tests: list[Expr], *, decisive: bool) -> list[Expr]:
    kept: list[Expr] = []
    for test in tests:
        if not isinstance(test, Const):
            kept.append(test)
        elif test.value == decisive:
            return [*kept, test]
    return kept or tests[:1]
