"""Calls: of the built-in functions, of rules, of tables, and the arguments of anything."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from rulewright.base.errors import AlreadyReportedError, RulesError
from rulewright.base.names import counted, listing, name_key, nearest, suggest
from rulewright.base.spans import Span
from rulewright.checking.context import Context, sound
from rulewright.checking.formulas import names
from rulewright.checking.formulas.arithmetic import Degrees, Hint, amount_of
from rulewright.checking.formulas.coercion import fit, in_unit, number_of, quoted
from rulewright.model.definitions import Named, Rule, Table, Value
from rulewright.model.expressions import Call, Const, Each, Expr, Local, Variable
from rulewright.model.types import FLAG, INTEGER, UNKNOWN, ListOf, Number, RowOf, described, members
from rulewright.syntax import tree
from rulewright.values.numbers import ROUNDINGS

if TYPE_CHECKING:
    from rulewright.checking.formulas.scope import Scope

_USAGE = {
    "abs": (1, 1, "abs(x)"),
    "clamp": (3, 3, "clamp(x, low, high)"),
    "base": (1, 1, "base(name)"),
    "shift": (2, 2, "shift(x, places)"),
    **{name: (1, 2, f"{name}(x)` or `{name}(x, step)") for name in ROUNDINGS},
    **{name: (1, 1, f"{name}(a_list)") for name in ("sum", "count", "any", "all")},
    **{name: (1, 10**9, f"{name}(a, b)` or `{name}(a_list)") for name in ("min", "max")},
}
_OTHER_NAMES = {
    "len": "count",
    "length": "count",
    "int": "floor",
    "ceiling": "ceil",
    "total": "sum",
    **dict.fromkeys(("rounddown", "round_down"), "floor"),
    **dict.fromkeys(("roundup", "round_up"), "ceil"),
}


def call(scope: "Scope", node: tree.Call, hint: Hint) -> Expr:
    context, name = scope.context, node.name
    if name.key in _USAGE:
        return _function(scope, node, hint)
    definition = context.model.names.get(name.key)
    if definition is None:
        options = [
            one.name for one in context.model.names.values() if isinstance(one, Rule | Table)
        ]
        close = _OTHER_NAMES.get(name.key) or nearest(name.text, [*options, *names.FUNCTIONS])
        message = f"There is no function, rule or table called `{name.text}`."
        raise RulesError("unknown-name", message, name.span, close and f"Did you mean `{close}`?")
    if definition.kind == "broken":
        raise AlreadyReportedError
    if isinstance(definition, Table):
        return _lookup(scope, node, definition)
    if not isinstance(definition, Value):
        raise names.not_a_value(definition, name)
    if isinstance(definition, Rule) and definition.parameters:
        given = arguments(scope, node, definition, definition.parameters)
        return Call(context.type_of(definition, node.span), node.span, definition, given)
    if node.arguments:
        message = f"`{definition.name}` takes no arguments."
        raise RulesError("bad-arguments", message, node.span, "To multiply, write `*`.")
    return context.read(definition, node.span)


def arguments(
    scope: "Scope", node: tree.Call, callee: Named, parameters: Sequence[Variable]
) -> list[tuple[Variable, Expr]]:
    by_key = {name_key(parameter.name): parameter for parameter in parameters}
    usage = f"`{node.name.text}({', '.join(names.in_formula(one.name) for one in parameters)})`"
    given: dict[Variable, Expr] = {}
    for place, argument in enumerate(node.arguments):
        if argument.name is None and place >= len(parameters):
            message = f"`{callee.name}` takes {counted(len(parameters), 'argument')}."
            raise RulesError("bad-arguments", message, argument.span, f"Write {usage}.")
        parameter = by_key.get(argument.name.key) if argument.name else parameters[place]
        if parameter is None:
            assert argument.name is not None
            message = f"`{callee.name}` has no parameter called `{argument.name.text}`."
            hint = suggest(argument.name.text, (one.name for one in parameters))
            raise RulesError("bad-arguments", message, argument.name.span, hint)
        if parameter in given:
            raise RulesError("bad-arguments", f"`{parameter.name}` is given twice.", argument.span)
        given[parameter] = scope.expect(argument.value, parameter.type)
    if missing := [one.name for one in parameters if one not in given and one.default is None]:
        message = f"`{callee.name}` needs a value for {listing(missing)}."
        raise RulesError("bad-arguments", message, node.span, f"Write {usage}.")
    sound(*given.values())
    defaults = [(one, one.default) for one in parameters if one not in given and one.default]
    written = [
        (one, bounded(scope.context, value, one.low, one.high)) for one, value in given.items()
    ]
    return [*written, *defaults]


def bounded(context: Context, value: Expr, low: Expr | None, high: Expr | None) -> Expr:
    if low and high:
        return context.op("clamp", value.type, low.span, [value, low, high])
    if bound := low or high:
        return context.op("max" if low else "min", value.type, value.span, [value, bound])
    return value


def _lookup(scope: "Scope", node: tree.Call, table: Table) -> Expr:
    context = scope.context
    if table.damaged:
        raise AlreadyReportedError
    if table.is_named:
        message = f"The table `{table.name}` has no `key` or `roll`, so it cannot be looked up."
        example = names.in_formula(table.rows[0].name) if table.rows else "a_row"
        hint = f"Name a row: `{node.name.text}.{example}`."
        raise RulesError("wrong-kind", message, node.span, hint)
    if table.roll:
        arguments(scope, node, table, [])
        keys = [context.read(table.roll, node.span)]
    else:
        given = dict(arguments(scope, node, table, table.keys))
        keys = [given[key] for key in table.keys]
    row = context.op("lookup", RowOf(table), node.span, keys, table)
    if not table.single:
        return row
    (column,) = table.columns.values()
    return context.op("column", column.type, node.span, [row], column)


def _function(scope: "Scope", node: tree.Call, hint: Hint) -> Expr:
    context, name, span = scope.context, node.name.key, node.span
    least, most, usage = _USAGE[name]
    if not least <= len(node.arguments) <= most or any(one.name for one in node.arguments):
        message = f"These are not the arguments that `{name}` takes."
        raise RulesError("bad-arguments", message, span, f"Write `{usage}`.")
    values = [argument.value for argument in node.arguments]
    if name in ROUNDINGS:
        return _rounded(scope, name, values, span)
    if name == "base":
        return _base(scope, values[0], span)
    if name == "shift":
        value, places = scope.check(values[0], hint), scope.expect(values[1], INTEGER)
        sound(value)
        if members(value.type) is None:
            message = f"`shift` moves along a table's rows or a choice, and {quoted(value)} is "
            raise RulesError("wrong-type", f"{message}{described(value.type)}.", value.span)
        return context.op("shift", value.type, span, [value, places], value.type)
    if name == "abs":
        value = scope.check(values[0], Degrees.DIFFERENCE)
        return context.op("abs", amount_of(value, "`abs`"), span, [value])
    if len(values) == 1:
        return _fold(scope, name, values[0], span, hint)
    operands = scope.peers(values, hint)
    return context.op(name, number_of(operands[0], f"`{name}`"), span, operands)


def _base(scope: "Scope", node: tree.Node, span: Span) -> Expr:
    if not isinstance(node, tree.Name) or node.key in scope.local:
        message = "`base` takes the name of an input or a rule."
        raise RulesError("bad-arguments", message, node.span, "Write `base(name)`.")
    kinds = ("input", "rule", "state", "track")
    value = names.defined(scope.context.model, node, kinds, "input or rule")
    if isinstance(value, Rule) and value.parameters:
        raise RulesError("bad-arguments", f"`{value.name}` has parameters, so no effects.", span)
    assert isinstance(value, Value)
    return scope.context.read(value, span, base=True)


def _rounded(scope: "Scope", how: str, nodes: list[tree.Node], span: Span) -> Expr:
    context = scope.context
    value = scope.check(nodes[0])
    step = scope.check(nodes[1], Degrees.DIFFERENCE) if len(nodes) > 1 else None
    kind = number_of(value, f"`{how}`")
    if step is None:
        if kind.unit.parts:
            message = f"Rounding {described(kind)} needs a step to round to."
            inside = value.span.text if len(value.span.text) < 40 else "…"
            hint = f"Write `{how}({inside}, 1 {kind.unit.name})`."
            raise RulesError("missing-unit", message, span, hint)
        return context.op("round", INTEGER, span, [value], how)
    stride = amount_of(step, "a step to round to")
    if not stride.unit.matches(kind.unit.difference()):
        fit(context, step, Number(kind.unit.difference()))
    if isinstance(step, Const) and step.value <= 0:
        raise RulesError("bad-step", "The step to round to must be more than zero.", step.span)
    unit = stride.unit
    if kind.unit.is_reading:
        # Whole degrees lie at different places on each scale, so the step says which is meant.
        unit = context.model.units.get(unit.name.removeprefix("Δ")) or kind.unit
        unit = unit if unit.is_reading else kind.unit
    operands = [in_unit(context, value, unit), in_unit(context, step, unit.difference())]
    return context.op("round_to", Number(unit, stride.whole), span, operands, how)


def _fold(scope: "Scope", fold: str, node: tree.Node, span: Span, hint: Hint) -> Expr:
    each = node if isinstance(node, tree.Each) else None
    wanted = Degrees.DIFFERENCE if fold == "sum" else hint if fold in ("min", "max") else None
    source = scope.check(each.source if each else node)
    if source.type is not UNKNOWN and not isinstance(source.type, ListOf):
        message = f"`{fold}` needs a list, and {quoted(source)} is {described(source.type)}."
        raise RulesError("wrong-type", message, source.span)
    item = source.type.item if isinstance(source.type, ListOf) else UNKNOWN
    item = item or (FLAG if fold in ("any", "all") else INTEGER)
    variable = Variable(each.name.text if each else "item", item, source.span)
    value: Expr = Local(item, source.span, variable)
    condition = None
    if each:
        names.refuse_reserved(each.name.text, each.name.span, local=True)
        inner = scope.knowing(variable)
        value = inner.check(each.value, wanted)
        condition = inner.expect(each.condition, FLAG) if each.condition else None
    sound(source, value, condition or value)
    result = Each(INTEGER, span, fold, variable, source, value, condition)
    if fold in ("any", "all"):
        return replace(result, type=FLAG, value=fit(scope.context, value, FLAG))
    if fold == "count":
        if each and value.type == FLAG and not isinstance(value, Local):
            message = "This counts every item, whether the test holds for it or not."
            advice = (
                f"Write `count({variable.name} for {variable.name} in … if {value.span.text})`."
            )
            scope.context.findings.warn("counts-all", message, span, advice)
        return result
    if not each and not isinstance(item, Number):
        message = f"`{fold}` needs numbers, and {quoted(source)} is {described(source.type)}."
        advice = f"Name a column: `{fold}(item.… for item in {source.span.text})`."
        raise RulesError(
            "wrong-type", message, source.span, advice if isinstance(item, RowOf) else None
        )
    return replace(result, type=(amount_of if fold == "sum" else number_of)(value, f"`{fold}`"))
