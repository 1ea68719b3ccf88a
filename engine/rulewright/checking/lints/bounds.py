"""Finds a fixed value that its own bounds would quietly replace."""

from rulewright.base.errors import GivenError
from rulewright.checking.context import Context
from rulewright.model.definitions import Slot
from rulewright.model.display import shown
from rulewright.model.expressions import Const, Expr, Variable
from rulewright.model.types import Number
from rulewright.model.validation import fixed_bounds, within_fixed_bounds


def warn_if_outside(context: Context, value: Expr, owner: Slot | Variable) -> None:
    if not (isinstance(value, Const) and isinstance(value.type, Number)):
        return
    try:
        within_fixed_bounds(value.value, owner)
    except GivenError as error:
        low, high = fixed_bounds(owner)
        bound = low if low is not None and value.value < low else high
        message = f"{error.message[:-1]}, so this counts as {shown(bound, owner.type)}."
        hint = "Give a value within the bounds, or widen them."
        context.findings.warn("clamped", message, value.span, hint)
