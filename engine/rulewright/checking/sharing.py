"""Refuses a shared definition that uses, by its bare name, what each character has their own of."""

from collections.abc import Iterator

from rulewright.base.offers import offer
from rulewright.checking.context import Context
from rulewright.checking.formulas.names import in_formula
from rulewright.model.definitions import Action, Check, Named, Rule, Slot
from rulewright.model.dependencies import first_own, read_by
from rulewright.model.expressions import Applied, Each, Expr, Variable, walk
from rulewright.model.model import Model
from rulewright.model.steps import For, On, Reset, Step, Store
from rulewright.model.types import CHARACTER
from rulewright.model.validation import whose_hint


def check_sharing(context: Context) -> None:
    model = context.model
    if not model.shares:
        return
    for owner, formulas, steps in _shared_parts(model):
        someone = _last_character(owner.parameters if isinstance(owner, Action) else [])
        for formula in formulas:
            _refuse_reading(context, owner, formula, someone)
        _check_steps(context, owner, steps, someone)
    for applied in (expr for expr in model.nodes if isinstance(expr, Applied)):
        if applied.effect.shared:
            _refuse_reading(context, applied.effect.track or applied.effect, applied.amount, None)
    for slot in model.slots:
        for applied in _own_effects(slot.final) if slot.shared else ():
            source = applied.effect.track or applied.effect
            message = f"`{slot.name}` is shared, so a character's own `{source.name}` "
            message += "cannot alter it."
            hint = f"Give `{source.name}` the key `shared: yes` too. Or have it alter a value of "
            hint += "the character's own, and add those up with `sum(… for one in party)`."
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


def _last_character(variables: list[Variable]) -> str | None:
    names = (variable.name for variable in variables[::-1] if variable.type == CHARACTER)
    return next(map(in_formula, names), None)


def _check_steps(context: Context, owner: Named, steps: list[Step], someone: str | None) -> None:
    """`someone` is a name for a character that these steps could use."""
    for step in steps:
        if isinstance(step, Store) and not step.slot.shared:
            name = in_formula(step.slot.name)
            _refuse(context, owner, step.slot, step, _in_a_step(step.span.text, name, someone))
        elif isinstance(step, Reset) and step.trigger.kind == "trigger" and not step.trigger.shared:
            hint = "Reset it in an action, and run that for each character with `for`."
            _refuse(context, owner, step.trigger, step, hint)
        else:
            for formula in step.parts().formulas:
                _refuse_reading(context, owner, formula, someone)
        inner = _last_character([step.variable]) if isinstance(step, For) else None
        for block in () if isinstance(step, On) else step.parts().blocks:
            _check_steps(context, owner, block, inner or someone)


def _in_a_step(written: str, name: str, someone: str | None) -> str:
    step = written if len(written) <= 60 else f"{name} …"
    if someone:
        return offer("Whose? Write `{}`.", f"{someone}.{step}")
    return f"Whose? For everybody's, write `for: one in party`, and beside it `do: one.{step}`."


def _own_effects(final: Rule | None) -> Iterator[Applied]:
    parts = walk([final.body]) if final else ()
    return (part for part in parts if isinstance(part, Applied) and not part.effect.shared)


def _refuse_reading(context: Context, owner: Named, formula: Expr, someone: str | None) -> None:
    expr = first_own([formula])
    node = expr and read_by(expr)
    if not (expr and node):
        return
    if isinstance(node, Rule):
        size = sum(1 for _ in walk(node.formulas()))
        context.work.spend(size, expr.span, "Many shared definitions read this. Mend that first.")
    if isinstance(node, Rule) and node.kind in ("condition", "previous") and node.body:
        return _refuse_reading(context, owner, node.body, someone)  # a part of the same text
    if node.kind == "built-in":
        message = f"`{owner.name}` is shared, so it is nobody's and has no `{node.name}`."
        hint = "Read `party`, or take `shared` away: a character's own can use shared things too."
        return context.findings.error("not-shared", message, expr.span, hint)
    around = (each for each in walk([formula]) if isinstance(each, Each))
    items = [each.variable for each in around if first_own([each.value, each.condition]) is expr]
    someone = _last_character(items) or someone
    hint = (
        offer("Whose? Write `{}`.", f"{someone}.{expr.span.text}") if someone else whose_hint(expr)
    )
    if isinstance(owner, Slot) and formula is owner.start:
        hint = "A `start` cannot read the party, so what it reads needs `shared: yes` too."
    elif isinstance(node, Action):
        hint = _in_a_step(expr.span.text, in_formula(node.name), someone)
    elif isinstance(node, Check):
        hint = "Roll it in an action, and run that for each character with `for`."
    elif isinstance(node, Rule) and (applied := next(_own_effects(node), None)):
        hint = f"`{applied.effect.label}` is each character's own, and alters it. {hint}"
    elif isinstance(node, Rule) and node.kind == "rule" and (read := first_own(node.formulas())):
        hint = f"It reads `{read.span.text}`. {hint}"
    _refuse(context, owner, node, expr, hint)


def _refuse(context: Context, owner: Named, own: Named, part: Expr | Step, hint: str) -> None:
    message = f"`{owner.name}` is shared, and each character has their own `{own.name}`."
    context.findings.error("not-shared", message, part.span, hint)
