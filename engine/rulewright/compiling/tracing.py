"""The variant of the compiled rules that records the value of every part of a formula."""

import ast
from dataclasses import dataclass, field
from typing import Any

from rulewright.compiling.steps import StepWriter
from rulewright.model.definitions import Slot
from rulewright.model.expressions import Const, Each, Expr

# Recording a value costs about as much as computing this many.
_WEIGHT = 30


@dataclass(eq=False, slots=True)
class Traced:
    expr: Expr | None
    """None for the root."""
    item: Any = None
    """For one item's turn in the `Each` that is `expr`."""
    value: Any = None
    parts: list["Traced"] = field(default_factory=list)
    """Only those that were computed. A rule that had been computed before has none."""
    whose: str | None = None
    """The character that it is read through, if any."""
    is_outdone: bool = False
    """For an effect's amount: another of its group counts instead."""


class Tracer:
    def __init__(self) -> None:
        self.root = Traced(None)
        self._open = [self.root]

    def enter(self, expr: Expr, item: Any = None) -> Traced:
        traced = Traced(expr, item)
        self._open[-1].parts.append(traced)
        self._open.append(traced)
        return traced

    def leave(self, traced: Traced, value: Any) -> Any:
        self._open.pop()
        traced.value = value
        return value


class TracingWriter(StepWriter):
    """Wraps each value in `leave(enter(…), value)`, which deepens no call."""

    def _traced(self, value: ast.expr, *about: ast.expr) -> ast.expr:
        self.size += _WEIGHT
        return self.tell("leave", self.tell("enter", *about), value)

    def value(self, expr: Expr) -> ast.expr:
        value = super().value(expr)
        return value if isinstance(expr, Const) else self._traced(value, self.constant(expr))

    def reads_in_place(self, slot: Slot) -> bool:
        return False

    def item(self, expr: Each) -> ast.expr:
        return self._traced(super().item(expr), self.constant(expr), self.local(expr.variable))
