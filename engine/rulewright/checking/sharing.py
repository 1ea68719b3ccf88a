"""Refuses a shared definition that uses, by its bare name, what each character has their own of."""

from collections.abc import Iterator

from rulewright.base.spans import Span
from rulewright.checking.context import Context
from rulewright.model.definitions import Action, Check, Model, Named, Rule, Slot
from rulewright.model.dependencies import first_own, read_by
from rulewright.model.expressions import Applied, Expr, walk
from rulewright.model.steps import On, Step
from rulewright.model.validation import whose_hint


def check_sharing(context: Context) -> None:
    model = context.model
    if not model.shares:
        return
    for owner, formulas, steps in _shared_parts(model):
        for step in _direct_steps(steps):
            formulas += step.parts().formulas
            written = (slot for slot in step.parts().writes if isinstance(slot, Slot))
            if own := next((slot for slot in written if not slot.shared), None):
                name = own.name.removesuffix(".clock")
                hint = f"Whose? Write `one.{name}`, in a step with `for: one in party`."
                if own.is_hidden:
                    hint = "Reset it in an action, and run that for each character with `for`."
                _refuse(context, owner, name, step.span, hint)
        for formula in formulas:
            _refuse_reading(context, owner, formula)
    for applied in (expr for expr in model.nodes if isinstance(expr, Applied)):
        if applied.effect.shared:
            _refuse_reading(context, applied.effect.track or applied.effect, applied.amount)
    for slot in model.slots:
        for applied in _own_effects(slot.final) if slot.shared else ():
            message = f"`{slot.name}` is shared, and each character has their own "
            message += f"`{applied.effect.label}`, so that cannot alter it."
            hint = (
                "Make the effect shared, or add up everybody's part with `sum(… for one in party)`."
            )
            context.findings.error("not-shared", message, applied.span, hint)


def _shared_parts(model: Model) -> Iterator[tuple[Named, list[Expr], list[Step]]]:
    for slot in (slot for slot in model.slots if slot.shared):
        yield slot, [*slot.formulas(), *slot.bounds], []
    for effect in (effect for effect in model.effects if effect.shared):
        yield effect.track or effect, effect.active.formulas(), []
    for trigger in (trigger for trigger in model.triggers if trigger.shared):
        yield trigger, trigger.timing, trigger.steps
    for action in model.names.values():
        if isinstance(action, Action) and action.shared:
            yield action, [condition for condition, _ in action.requires], action.steps


def _direct_steps(steps: list[Step]) -> Iterator[Step]:
    """Without those that run as a character."""
    for step in steps:
        yield step
        for block in () if isinstance(step, On) else step.parts().blocks:
            yield from _direct_steps(block)


def _own_effects(final: Rule | None) -> Iterator[Applied]:
    parts = walk([final.body]) if final else ()
    return (part for part in parts if isinstance(part, Applied) and not part.effect.shared)


def _refuse_reading(context: Context, owner: Named, formula: Expr) -> None:
    expr = first_own([formula])
    node = expr and read_by(expr)
    if not (expr and node):
        return
    if isinstance(node, Rule):
        size = sum(1 for _ in walk(node.formulas()))
        context.work.spend(size, expr.span, "Many shared definitions read this. Mend that first.")
    if isinstance(node, Rule) and node.kind in ("condition", "previous") and node.body:
        return _refuse_reading(context, owner, node.body)  # a part of the same text
    name, hint = node.name, whose_hint(expr.span.text)
    if isinstance(node, Action):
        hint = f"Whose? Write `one.{name}()`, in a step with `for: one in party`."
    elif isinstance(node, Check):
        hint = "Roll it in an action, and run that for each character with `for`."
    elif node.kind == "built-in":
        hint = "Nobody is `me` here. Read `party`, or take a `character` as a parameter."
    elif isinstance(node, Rule) and (applied := next(_own_effects(node), None)):
        hint = f"`{applied.effect.label}` is each character's own, and alters it. {hint}"
    elif isinstance(node, Rule) and node.kind == "rule" and (read := first_own(node.formulas())):
        hint = f"It reads `{read.span.text}`. {hint}"
    _refuse(context, owner, name, expr.span, hint)


def _refuse(context: Context, owner: Named, name: str, span: Span, hint: str) -> None:
    message = f"`{owner.name}` is shared, and each character has their own `{name}`."
    context.findings.error("not-shared", message, span, hint)
