"""Calls of rules and tables, and the arguments of anything."""

from collections.abc import Sequence
from itertools import chain
from typing import TYPE_CHECKING

from rulewright.base.errors import AlreadyReportedError, RulesError
from rulewright.base.names import counted, listing, name_key, nearest, suggest
from rulewright.base.offers import did_you_mean, offer
from rulewright.checking import work
from rulewright.checking.context import Context, require_typed
from rulewright.checking.formulas import list_hints, names
from rulewright.checking.formulas.arithmetic import Hint
from rulewright.checking.formulas.coercion import by_row
from rulewright.checking.formulas.functions import call_function
from rulewright.checking.lints.bounds import warn_if_outside
from rulewright.model import operations as ops
from rulewright.model.definitions import Named, Rule, Table, Value
from rulewright.model.expressions import Call, Cell, Expr, Variable
from rulewright.model.functions import FUNCTIONS, RESERVED
from rulewright.model.types import ListOf, RowOf
from rulewright.syntax import tree

if TYPE_CHECKING:
    from rulewright.checking.formulas.scope import Scope


def call(scope: "Scope", node: tree.Call, hint: Hint) -> Expr:
    context, name = scope.context, node.name
    definition = names.look_up(context, name)
    if name.key in RESERVED or (definition is None and name.key in FUNCTIONS):
        context.symbols.names[name] = FUNCTIONS[name.key]
        return call_function(scope, FUNCTIONS[name.key], node, hint)
    if definition is None:
        defined = context.model.names.values()
        options = (named.name for named in defined if isinstance(named, Rule | Table))
        meant = (key for key, function in FUNCTIONS.items() if name.key in function.other_names)
        close = next(meant, None) or nearest(name.text, chain(options, FUNCTIONS))
        message = f"There is no function, rule or table called `{name.text}`."
        if advice := list_hints.for_missing_function(context, node):
            raise RulesError("unknown-name", message, node.span, advice)
        raise RulesError("unknown-name", message, name.span, close and did_you_mean(close))
    if isinstance(definition, Table):
        return _lookup(scope, node, definition)
    if not isinstance(definition, Value):
        raise names.not_a_value(definition, name)
    if isinstance(definition, Rule) and definition.parameters:
        given = arguments(scope, node, definition, definition.parameters)
        return Call(context.type_of(definition, node.span), node.span, definition, given)
    if node.arguments:
        message = f"`{definition.name}` takes no arguments."
        advice = "To multiply, write `*`."
        if isinstance(definition.type, ListOf):
            advice = offer(
                "For one of its items, write `{}`.", f"{name.text}[{node.arguments[0].span.text}]"
            )
        raise RulesError("bad-arguments", message, node.span, advice)
    return context.read(definition, node.span)


def arguments(
    scope: "Scope", node: tree.Call, callee: Named, parameters: Sequence[Variable]
) -> list[tuple[Variable, Expr]]:
    too_many = f"`{callee.name}` has very many parameters, and each call must fill them all in."
    scope.context.work.spend(work.PARAMETER * len(parameters), node.span, too_many)
    for declared in parameters:
        scope.context.work.spend_on_name(declared.name, declared.span)
    by_key = {name_key(parameter.name): parameter for parameter in parameters}
    usage = f"`{node.name.text}({names.parameter_list(parameters)})`"
    given: dict[Variable, Expr] = {}
    for place, argument in enumerate(node.arguments):
        if argument.name is None and place >= len(parameters):
            message = f"`{callee.name}` takes {counted(len(parameters), 'argument')}."
            raise RulesError("bad-arguments", message, argument.span, f"Write {usage}.")
        parameter = by_key.get(argument.name.key) if argument.name else parameters[place]
        if parameter is None:
            assert argument.name is not None
            message = f"`{callee.name}` has no parameter called `{argument.name.text}`."
            hint = suggest(argument.name.text, (parameter.name for parameter in parameters))
            raise RulesError("bad-arguments", message, argument.name.span, hint)
        if argument.name:
            scope.context.symbols.names[argument.name] = parameter
        if parameter in given:
            raise RulesError("bad-arguments", f"`{parameter.name}` is given twice.", argument.span)
        given[parameter] = scope.expect(argument.value, parameter.type)
        warn_if_outside(scope.context, given[parameter], parameter)
    left_out = [parameter for parameter in parameters if parameter not in given]
    if missing := [parameter.name for parameter in left_out if parameter.default is None]:
        message = f"`{callee.name}` needs a value for {listing(missing)}."
        raise RulesError("bad-arguments", message, node.span, f"Write {usage}.")
    require_typed(*given.values())
    written = [
        (parameter, bounded(scope.context, value, parameter.low, parameter.high))
        for parameter, value in given.items()
    ]
    return written + [(parameter, parameter.default) for parameter in left_out if parameter.default]


def bounded(context: Context, value: Expr, low: Expr | None, high: Expr | None) -> Expr:
    if low and high:
        return context.op(ops.clamp, value.type, low.span, [value, low, high])
    if bound := low or high:
        operation = ops.largest if low else ops.smallest
        return context.op(operation, value.type, value.span, [value, bound])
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
    operation = ops.lookup
    if table.roll and node.arguments:
        total = Variable("total", context.type_of(table.roll, node.span), table.roll.span)
        keys, operation = [arguments(scope, node, table, [total])[0][1]], ops.lookup_total
        context.given_totals.add(table)
    elif table.roll:
        keys = [context.read(table.roll, node.span)]
    else:
        given = dict(arguments(scope, node, table, table.keys))
        keys = [by_row(context, given[key]) for key in table.keys]
    row = context.op(operation, RowOf(table), node.span, keys, table)
    if not table.single:
        return row
    (column,) = table.columns.values()
    return Cell(column.type, node.span, table, column, row)
