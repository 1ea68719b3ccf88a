"""Finds a rule or a cell with dice that is read twice as if it had one value."""

from rulewright.base.names import name_key
from rulewright.checking.context import Context
from rulewright.model import expressions as ex
from rulewright.model.definitions import Action, Check, Rule
from rulewright.model.dependencies import read_by
from rulewright.model.expressions import Expr
from rulewright.model.steps import Step

Reads = dict[object, Expr]


def warn_of_second_rolls(context: Context) -> None:
    for node in context.model.order:
        if isinstance(node, Action):
            _Reader(context, in_steps=True).steps(node.steps, {})
        elif isinstance(node, Rule | Check) and node.random:
            reader, seen = _Reader(context, in_steps=False), Reads()
            for formula in node.formulas():
                reader.formula(formula, seen)
    for trigger in context.model.triggers:
        _Reader(context, in_steps=True).steps(trigger.steps, {})


class _Reader:
    """Only one of several branches runs, so they are not held against each other."""

    def __init__(self, context: Context, *, in_steps: bool) -> None:
        self.context = context
        self.in_steps = in_steps

    def _copy(self, seen: Reads) -> Reads:
        return dict(seen) if self.context.analysis.take(len(seen) // 10) else {}

    def steps(self, steps: list[Step], seen: Reads) -> Reads:
        for step in steps:
            formulas, _, blocks = step.parts()
            for expr in formulas:
                self.formula(expr, seen)
            for after in [self.steps(block, self._copy(seen)) for block in blocks if block]:
                seen |= after
        return seen

    def formula(self, expr: Expr, seen: Reads) -> None:
        if isinstance(expr, ex.If):
            self.formula(expr.condition, seen)
            otherwise = self._copy(seen)
            self.formula(expr.then, seen)
            self.formula(expr.otherwise, otherwise)
            seen |= otherwise
            return
        for part in ex.parts(expr):
            self.formula(part, seen)
        if self._looks_like_a_value(expr):
            # A second `let` of one name is another row.
            key = name_key(_written(expr)), *ex.variables_in([expr])
            if (first := seen.setdefault(key, expr)).span != expr.span:
                self._warn(expr, first)

    def _looks_like_a_value(self, expr: Expr) -> bool:
        """A second roll is no surprise after brackets, nor in a formula such as `max(hit, hit)`."""
        if isinstance(expr, ex.Call) and isinstance(rule := expr.target, Rule):
            is_plain = rule.kind in ("rule", "final") and not rule.parameters
            return self.in_steps and rule.random and is_plain
        column = read_by(expr) if isinstance(expr, ex.Cell) else None
        return column is not None and column.random and "(" not in _written(expr)

    def _warn(self, expr: Expr, first: Expr) -> None:
        written = _written(expr)
        message = f"`{written}` is rolled afresh each time it is read, and this is the second time."
        hint = f"To use one roll twice, put `let rolled = {written}` above both, and read `rolled`."
        if not self.in_steps:
            hint = "To use one roll twice, give it to a rule as an argument, which is rolled once."
        related = [("the first time", first.span)]
        self.context.findings.warn("rolled-twice", message, expr.span, hint, related)


def _written(expr: Expr) -> str:
    text = expr.span.text
    return text.strip("() ") if text.startswith("(") or isinstance(expr, ex.Call) else text
