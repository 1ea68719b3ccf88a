"""Formulas that are asked of finished rules: by `eval`, an `expect`, an `until` or an app."""

from rulewright.base.errors import Findings, GivenError, RulesError
from rulewright.base.names import name_key
from rulewright.base.text import Text
from rulewright.checking.context import Context, require_typed
from rulewright.checking.formulas.coercion import fit
from rulewright.checking.formulas.scope import Scope
from rulewright.checking.formulas.steps import call_of
from rulewright.checking.work import reporting_work
from rulewright.model.definitions import Check, Value
from rulewright.model.dependencies import first_random
from rulewright.model.expressions import Expr
from rulewright.model.model import Model
from rulewright.model.types import Type
from rulewright.syntax import tree


def ask(
    model: Model,
    formula: str | Text,
    wanted: Type | None = None,
    *,
    dice: bool = False,
    findings: Findings | None = None,
) -> Expr:
    """With `dice`, the formula may roll, and may be a check as a whole.

    `findings` gets the warnings.
    """
    if not isinstance(formula, str | Text):
        raise GivenError("bad-value", f"A formula is text, and {type(formula).__name__} is not.")
    text = Text.typed(formula, "<formula>") if isinstance(formula, str) else formula
    context = Context(model, findings or Findings())
    with context.findings.collecting(), reporting_work():
        expr = question(context, text, wanted, dice=dice)
    context.findings.raise_errors()
    return expr


def question(
    context: Context, text: Text, wanted: Type | None = None, *, dice: bool = False
) -> Expr:
    model, scope, key = context.model, Scope(context, ""), name_key(text.text)
    if len(text.text) > model.limits.text_length:
        raise model.limits._passed("text_length", text.span)
    # A name alone may be spelt as a YAML key would be.
    parsed = (
        tree.Name(text.span, text.text, key)
        if isinstance(model.names.get(key), Value | Check)
        else context.parse(text)
    )
    name = parsed.name if isinstance(parsed, tree.Call) else parsed
    if isinstance(name, tree.Name) and isinstance(model.names.get(name.key), Check):
        expr: Expr = call_of(scope, parsed, "check")
        random: Expr | None = expr
    else:
        expr = scope.check(parsed, wanted)
        require_typed(expr)
        random = first_random([expr])
    if random and not dice:
        message = f"`{random.span.text}` rolls dice, so it has no fixed value."
        raise RulesError("random-here", message, random.span, "Use `roll` to roll it.")
    return fit(context, expr, wanted) if wanted else expr
