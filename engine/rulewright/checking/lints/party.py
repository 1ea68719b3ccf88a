"""Finds a `for` over characters that forgets to say whose value it means."""

from rulewright.base.offers import offer
from rulewright.base.spans import Span
from rulewright.checking.context import Context
from rulewright.checking.formulas.names import in_formula
from rulewright.model.definitions import Action
from rulewright.model.dependencies import first_own
from rulewright.model.expressions import Each, Expr, Variable, present, variables_in
from rulewright.model.steps import For, Step, Store, every_step, formulas_in
from rulewright.model.types import CHARACTER


def warn_of_unread_characters(context: Context) -> None:
    model = context.model
    if not model.is_joint:
        return
    actions = (node for node in model.order if isinstance(node, Action))
    bodies = [*(trigger.steps for trigger in model.triggers), *(one.steps for one in actions)]
    for step in every_step(step for body in bodies for step in body):
        if isinstance(step, For) and step.variable.type == CHARACTER:
            tests = present(step.items.condition) if isinstance(step.items, Each) else []
            _check(context, step.variable, [*tests, *formulas_in(step.steps)], step.steps)
    for each in model.nodes:
        if isinstance(each, Each) and each.variable.type == CHARACTER:
            _check(context, each.variable, [each.value], [])
            _check(context, each.variable, present(each.condition), [])


def _check(context: Context, item: Variable, formulas: list[Expr], steps: list[Step]) -> None:
    if not context.analysis.take(10 * len(formulas)) or item in variables_in(formulas):
        return
    stores = (step for step in every_step(steps) if isinstance(step, Store))
    own = next((step for step in stores if not step.slot.shared), None) or first_own(formulas)
    if own:
        _warn(context, in_formula(item.name), own.span)


def _warn(context: Context, item: str, span: Span) -> None:
    message = f"This never reads `{item}`, so it is about the same character every time."
    hint = (
        offer("Write `{}`.", f"{item}.{span.text}")
        if len(span.text) <= 60
        else f"Put `{item}.` before it."
    )
    context.findings.warn("same-character", message, span, hint)
