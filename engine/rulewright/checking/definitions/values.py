"""Inputs, state and rules: their types, defaults, starts, bounds and meters."""

from dataclasses import replace
from typing import Any, assert_never

from rulewright.base.errors import RulesError
from rulewright.checking.context import Context, require_typed
from rulewright.checking.definitions import declarations
from rulewright.checking.definitions.declarations import constant, read_type, text_or_formula
from rulewright.checking.definitions.effects import Change, Changes, FinalForm
from rulewright.checking.formulas.calls import bounded
from rulewright.checking.formulas.coercion import is_zero, wholeness
from rulewright.checking.formulas.scope import Scope
from rulewright.checking.lints.bounds import warn_if_outside
from rulewright.loading.yaml.nodes import Mapping, Scalar, listed
from rulewright.model import operations as ops
from rulewright.model.definitions import Rule, Slot, Value
from rulewright.model.display import a_kind
from rulewright.model.expressions import Const, Expr
from rulewright.model.types import (
    CHARACTER,
    NOBODY,
    UNKNOWN,
    Choice,
    ListOf,
    Number,
    RowOf,
    Simple,
    Type,
    members,
)
from rulewright.values.numbers import ratio
from rulewright.values.unit_table import HOUR


def declare_type(context: Context, value: Value, body: Mapping) -> None:
    if "type" in body:
        value.type = read_type(context, body["type"])
    value.declared_in = body["type" if "type" in body else "is"].span.source


def declare_aliases(context: Context, slot: Slot, body: Mapping) -> None:
    model = context.model
    own = []
    for alias in listed(body.get("aliases")):
        if isinstance(alias, Scalar):
            other = model.aliases.get(alias.key) or model.names.get(alias.key)
            if other and other is not slot:
                message = f"`{alias.text}` stands for `{other.name}` already, "
                message += f"which is {a_kind(other)}."
                hint = "Choose another alias."
                context.findings.error("defined-twice", message, alias.span, hint)
            else:
                model.aliases[alias.key] = context.symbols.names[alias] = slot
                own.append(alias.text)
    slot.aliases = tuple(own)


def plan(context: Context, value: Value, body: Mapping, all_changes: Changes) -> None:
    """Arrange for a rule's formula, and for the final form of an input or a rule."""
    declared, changes = "type" in body, all_changes[value]
    jobs = []
    bounds = [body[key] for key in ("min", "max") if key in body]
    for bound in bounds:
        given = value.parameters if isinstance(value, Rule) else []
        Scope(context, value.name).with_variables(*given).revisit(bound)
    if isinstance(value, Rule):
        jobs.append((value, lambda: _formula(context, value, body)))
    if changes or (bounds and not (isinstance(value, Rule) and value.parameters)):
        final = value.final = Rule(value.name, "final", value.span, type=value.type, base=value)
        context.rules.append(final)
        jobs.append((final, lambda: _final(context, value, body, changes)))
    for rule, job in jobs:
        if declared:
            context.typed.append(job)
        else:
            context.infer(rule, job)


def _formula(context: Context, rule: Rule, body: Mapping) -> None:
    scope = Scope(context, rule.name).with_variables(*rule.parameters)
    declared = "type" in body
    expr = scope.place(body["is"], rule.type if declared else None, rule.declared_in)
    require_typed(expr)
    if rule.parameters:
        low, high = _bounds(scope, rule, body, rule.type if declared else expr.type)
        expr = _widened(bounded(context, expr, low, high), low, high)
    rule.body = expr
    if not declared:
        rule.type = expr.type


def _final(context: Context, value: Value, body: Mapping, changes: list[Change]) -> None:
    assert value.final is not None
    declared = "type" in body
    base = context.read(value, value.span, base=True)
    require_typed(base)
    if isinstance(value, Rule) and not declared and value.body and is_zero(value.body):
        _refuse_untyped_zero(context, value, changes)
    scope = Scope(context, value.name)
    value.low, value.high = _bounds(scope, value, body, base.type)
    expr = FinalForm(context, value, changes, declared).body()
    value.final.body = expr = _widened(expr, value.low, value.high)
    if not declared:
        value.final.type = expr.type


def _refuse_untyped_zero(context: Context, rule: Rule, changes: list[Change]) -> None:
    """`modifier: 0` with an effect that adds feet needs to be told that it is in feet."""
    for change in changes:
        if isinstance(change.amount, Scalar) and change.mode != "multiply":
            parsed = context.parse(change.amount)
            if unit := getattr(parsed, "unit", None):
                message = f"`{rule.name}` is a plain 0, and an effect gives it {unit.name}."
                hint = f"Write it as `0 {unit.difference().name}`."
                related = [("the effect", change.amount.span)]
                raise RulesError("missing-unit", message, rule.span, hint, related)


def _widened(expr: Expr, low: Expr | None, high: Expr | None) -> Expr:
    """A whole number that is clamped to a fraction is whole no longer."""
    if not isinstance(expr.type, Number):
        return expr
    whole = wholeness([part.type for part in (expr, low, high) if part])
    return replace(expr, type=Number(expr.type.unit, whole))


def _bounds(scope: Scope, value: Value, body: Mapping, kind: Type) -> list[Expr | None]:
    wanted = Number(kind.unit) if isinstance(kind, Number) and "type" not in body else kind
    low, high = (
        scope.forbid_dice(scope.place(node, wanted, value.declared_in), "a bound") if node else None
        for node in declarations.bound_fields(scope.context, body, kind)
    )
    require_typed(low, high)
    default = value.default if isinstance(value, Slot) else None
    declarations.check_bounds(scope.context, kind, low, high, default)
    return [low, high]


def define_default(context: Context, slot: Slot, body: Mapping) -> None:
    if "default" in body and slot.declared_in:
        scope = Scope(context, slot.name)
        slot.default = constant(scope, body["default"], slot.type, slot.declared_in, "A default")
    elif slot.type == CHARACTER:
        slot.default = usual_start(slot)


def usual_start(slot: Slot) -> Const | None:
    value: Any
    match kind := slot.type:
        case Number():
            value = 0
        case ListOf():
            value = ()
        case Simple():
            value = {"flag": False, "text": "", "character": NOBODY, "unknown": None}[kind.name]
        case Choice() | RowOf():
            value = next(iter((members(kind) or {}).values()), None)
        case _:
            assert_never(kind)
    return None if value is None else Const(kind, slot.span, value)


def define_start(context: Context, slot: Slot, body: Mapping) -> None:
    scope = Scope(context, slot.name)
    slot.start = usual_start(slot)
    if "start" in body:
        start = text_or_formula(scope, body["start"], slot.type, slot.declared_in, slot.start)
        slot.start = scope.forbid_dice(start, "a `start`")
    elif slot.start is None and slot.type is not UNKNOWN:
        raise body.lacks(f"`{slot.name}` has nothing to start as.", slot.span, "Give it a `start`.")


def define_state(context: Context, slot: Slot, body: Mapping) -> None:
    scope = Scope(context, slot.name)
    with context.findings.collecting():
        define_start(context, slot, body)
    with context.findings.collecting():
        slot.low, slot.high = _bounds(scope, slot, body, slot.type)
        if "start" in body and slot.start:
            warn_if_outside(context, slot.start, slot)
    if "rate" not in body:
        if "while" in body:
            raise body.lacks("`while` needs a `rate` to move at.", body.place("while"))
        return
    require_typed(slot)
    if not isinstance(slot.type, Number) or slot.type.whole:
        message = "A meter moves by fractions, so its type must be `number` or a unit."
        raise RulesError("bad-meter", message, body["type"].span)
    # Per hour, so that a message about the rate's unit names one that people use.
    per_hour, scale = slot.type.unit.difference().times(HOUR, -1)
    rate = scope.forbid_dice(scope.place(body["rate"], Number(per_hour)), "a rate")
    if "while" in body:
        moves = scope.condition(body["while"], "a `while`")
        slot.moves = context.as_rule(f"{slot.name} moves", moves)
    each_second = context.op(ops.convert, slot.type, rate.span, [rate], (ratio(1, 3600 * scale), 0))
    slot.rate = context.as_rule(f"rate of {slot.name}", each_second)
