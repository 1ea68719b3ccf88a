"""Types a call of a built-in function, by the signature in its row of `model/functions.py`."""

from dataclasses import replace
from typing import TYPE_CHECKING, assert_never

from rulewright.base.errors import RulesError
from rulewright.base.offers import offer
from rulewright.base.spans import Span
from rulewright.checking import work
from rulewright.checking.context import Context, require_typed
from rulewright.checking.formulas import dice, lists, names
from rulewright.checking.formulas.arithmetic import Degrees, Hint, amount_of
from rulewright.checking.formulas.coercion import by_row, fit, in_unit, number_of, wrong_type
from rulewright.model import operations as ops
from rulewright.model.definitions import Rule, Value
from rulewright.model.expressions import Const, Each, Expr, Local, Of, Op, free_variables
from rulewright.model.functions import Function, OfList, OfNumbers
from rulewright.model.kinds import Kind
from rulewright.model.types import (
    CHARACTER,
    FLAG,
    INTEGER,
    NUMBER,
    UNKNOWN,
    Choice,
    Number,
    RowOf,
    described,
    members,
)
from rulewright.model.words import is_party
from rulewright.syntax import tree
from rulewright.values.numbers import ROUNDINGS

if TYPE_CHECKING:
    from rulewright.checking.formulas.scope import Scope


def call_function(scope: "Scope", function: Function, node: tree.Call, hint: Hint) -> Expr:
    name, span = function.name, node.span
    form = function.form(len(node.arguments))
    if form is None or any(argument.name for argument in node.arguments):
        usage = " or ".join(f"`{name}({form.usage})`" for form in function.forms)
        message = f"These are not the arguments that `{name}` takes."
        advice = f"Write {usage}."
        if name == "pick" and node.arguments[2:]:
            items = node.arguments[0].span.through(node.arguments[-1].span).text
            advice = offer("Write `{}`.", f"pick([{items}])")
        raise RulesError("bad-arguments", message, span, advice)
    values = [argument.value for argument in node.arguments]
    match signature := form.signature:
        case OfNumbers():
            operands = scope.peers(values, hint if signature.readings else Degrees.DIFFERENCE)
            kind = (number_of if signature.readings else amount_of)(operands[0], f"`{name}`")
            kind = kind if signature.whole else Number(kind.unit)
            return scope.context.op(signature.operation, kind, span, operands)
        case OfList():
            result = _of_list(scope, name, signature, values[0], span, hint)
            # As a rule, it is worked out once for the party and not once for each who reads it.
            is_common = scope.owner and is_party(result.source) and not free_variables(result)
            return scope.context.as_rule(scope.owner, result) if is_common else result
        case "rounding":
            return _rounded(scope, name, values, span)
        case "shift":
            return _shifted(scope, values, span, hint)
        case "faces":
            return dice.faces(scope, values[0], span, hint)
        case "pick":
            return lists.pick(scope, values[0], span, hint)
        case "base":
            return _base(scope, values[0], span)
        case _:
            assert_never(signature)


def _shifted(scope: "Scope", nodes: list[tree.Formula], span: Span, hint: Hint) -> Expr:
    value, places = scope.check(nodes[0], hint), scope.expect(nodes[1], INTEGER)
    require_typed(value)
    if members(value.type) is None:
        raise wrong_type("`shift` moves along a table's rows or a choice", value)
    if isinstance(value.type, Choice):
        scope.context.work.spend(len(value.type.words) // 10, span, work.LONG_LISTS)
    return scope.context.op(
        ops.shift, value.type, span, [by_row(scope.context, value), places], value.type
    )


def _base(scope: "Scope", node: tree.Formula, span: Span) -> Expr:
    if isinstance(node, tree.Dot) and (who := scope.check(node.owner)).type in (CHARACTER, UNKNOWN):
        require_typed(who)
        theirs = _base(replace(scope, local={}), node.name, span)
        scope.context.symbols.types[node] = theirs.type
        return Of(theirs.type, span, who, [], theirs)
    if not isinstance(node, tree.Name) or node.key in scope.local:
        message = "`base` takes the name of an input or a rule."
        raise RulesError("bad-arguments", message, node.span, "Write `base(name)`.")
    kinds: list[Kind] = ["input", "rule", "state", "track"]
    value = names.defined(scope.context, node, *kinds, what="input or rule")
    if isinstance(value, Rule) and value.parameters:
        raise RulesError("bad-arguments", f"`{value.name}` has parameters, so no effects.", span)
    assert isinstance(value, Value)
    scope.context.symbols.types[node] = value.type
    return scope.context.read(value, span, base=True)


def _rounded(scope: "Scope", how: str, nodes: list[tree.Formula], span: Span) -> Expr:
    context = scope.context
    inside = nodes[0]
    while isinstance(inside, tree.Brackets):
        inside = inside.inner
    value = replace(scope, rounded=inside).check(nodes[0])
    step = scope.check(nodes[1], Degrees.DIFFERENCE) if len(nodes) > 1 else None
    if (
        isinstance(inside, tree.Power)
        and isinstance(value, Op)
        and value.operation is ops.round_power
    ):
        return _rounded_power(context, how, value, step, span)
    kind = number_of(value, f"`{how}`")
    if step is None:
        if kind.unit.parts:
            message = f"Rounding {described(kind)} needs a step to round to."
            written = value.span.text if len(value.span.text) < 40 else "…"
            hint = offer("Write `{}`.", f"{how}({written}, 1 {kind.unit.name})")
            raise RulesError("missing-unit", message, span, hint)
        return context.op(ops.round_whole, INTEGER, span, [value], ROUNDINGS[how])
    stride = amount_of(step, "a step to round to")
    if not stride.unit.matches(kind.unit.difference()):
        fit(context, step, Number(kind.unit.difference()))
    _refuse_bad_step(step)
    unit = stride.unit
    if kind.unit.is_reading:
        # Whole degrees lie at different places on each scale, so the step says which is meant.
        unit = context.model.units.get(unit.name.removeprefix("Δ")) or kind.unit
        unit = unit if unit.is_reading else kind.unit
    operands = [in_unit(context, value, unit), in_unit(context, step, unit.difference())]
    return context.op(ops.round_to_step, Number(unit, stride.whole), span, operands, ROUNDINGS[how])


def _refuse_bad_step(step: Expr) -> None:
    if isinstance(step, Const) and step.value <= 0:
        raise RulesError("bad-step", "The step to round to must be more than zero.", step.span)


def _rounded_power(context: Context, how: str, power: Op, step: Expr | None, span: Span) -> Expr:
    step = step or Const(INTEGER, span, 1)
    kind = Number(whole=number_of(step, "a step to round to").whole)
    _refuse_bad_step(step := fit(context, step, NUMBER))
    detail = ROUNDINGS[how], power.detail
    return context.op(ops.round_power, kind, span, [*power.operands, step], detail)


def _of_list(
    scope: "Scope", name: str, signature: OfList, node: tree.Formula, span: Span, hint: Hint
) -> Each:
    each, takes = isinstance(node, tree.Each), signature.values
    keeps_type = takes in ("numbers", "items")
    wanted = Degrees.DIFFERENCE if takes == "amounts" else hint if keeps_type else None
    fold, usual = signature.fold._replace(name=name), FLAG if takes == "flags" else INTEGER
    result = lists.each(scope, fold, node, span, wanted, usual)
    source, value, item, label = (
        result.source,
        result.value,
        result.variable.type,
        result.variable.name,
    )
    if takes == "items":
        return result
    if takes == "flags":
        return replace(result, type=FLAG, value=fit(scope.context, value, FLAG))
    if takes == "anything":
        if each and value.type == FLAG and not isinstance(value, Local):
            message = "This counts every item, whether the test holds for it or not."
            advice = f"Write `count({label} for {label} in … if {value.span.text})`."
            scope.context.findings.warn("counts-all", message, span, advice)
        return replace(result, type=INTEGER)
    if not each and not isinstance(item, Number):
        advice = f"Name a column: `{name}(item.… for item in {source.span.text})`."
        is_row = isinstance(item, RowOf) or item == CHARACTER
        if item == CHARACTER:
            advice = f"Name a value: `{name}(one.… for one in {source.span.text})`."
        raise wrong_type(f"`{name}` needs numbers", source, advice if is_row else None)
    number = amount_of if takes == "amounts" else number_of
    return replace(result, type=number(value, f"`{name}`"))
