"""What a dot reads: a table's row, a row's column, a trigger's count, or a character's value."""

from dataclasses import replace
from itertools import chain
from typing import TYPE_CHECKING

from rulewright.base.errors import AlreadyReportedError, RulesError
from rulewright.base.names import suggest
from rulewright.base.spans import Span
from rulewright.checking.context import Context, require_typed
from rulewright.checking.formulas import calls, list_hints, names
from rulewright.checking.formulas.coercion import in_unit, wrong_type
from rulewright.checking.symbols import Keyword
from rulewright.model import operations as ops
from rulewright.model.definitions import ME, TIME, Column, Named, Table, Trigger, Value
from rulewright.model.expressions import (
    Call,
    Cell,
    Const,
    Each,
    Expr,
    Fold,
    Local,
    Of,
    Op,
    Stored,
    Variable,
)
from rulewright.model.functions import FUNCTIONS, RESERVED
from rulewright.model.items import holds_items
from rulewright.model.types import CHARACTER, INTEGER, SECONDS, TEXT, UNKNOWN, ListOf, RowOf
from rulewright.syntax import tree
from rulewright.values.unit_table import MINUTE

if TYPE_CHECKING:
    from rulewright.checking.formulas.scope import Scope


class Passed(list[tuple[Variable, Expr]]):
    """Values that one character works out, for a formula or a step that runs as another."""

    def named(self, value: Expr) -> Expr:
        if isinstance(value, Const):
            return value
        self.append((Variable(value.span.text, value.type, value.span), value))
        return Local(value.type, value.span, self[-1][0])

    def arguments_of(self, call: Call) -> Call:
        named = [(parameter, self.named(value)) for parameter, value in call.arguments]
        return replace(call, arguments=named)

    def inside(self, expr: Expr) -> Expr:
        """The call of a rule or a table, with its arguments named."""
        if isinstance(expr, Call):
            return self.arguments_of(expr)
        if isinstance(expr, Cell):
            return replace(expr, row=self.inside(expr.row))
        if isinstance(expr, Op) and not (expr.operation is ops.lookup and expr.detail.roll):
            return replace(expr, operands=[*map(self.named, expr.operands)])
        return expr


def dot(scope: "Scope", node: tree.Dot) -> Expr:
    context = scope.context
    if isinstance(node.owner, tree.Name) and node.owner.key not in scope.local:
        owner = names.look_up(context, node.owner)
        if owner and _has_parts(owner):
            return _part(scope, owner, node)
        _refuse_stranger(scope, node)
    if isinstance(path := node.owner, tree.Dot):
        theirs = context.model.names.get(path.name.key)
        # A column may be called as a definition is, and each such dot must not double the work.
        may_be_character = context.symbols.types.get(path.owner, UNKNOWN) in (UNKNOWN, CHARACTER)
        if theirs and _has_parts(theirs) and may_be_character:
            require_typed(who := scope.check(path.owner))
            if who.type == CHARACTER:
                context.symbols.names[path.name] = theirs
                value = _part(replace(scope, owner=""), theirs, node)
                return Of(value.type, node.span, who, [], value)
    source = scope.check(node.owner)
    require_typed(source)
    if source.type == CHARACTER:
        return _value_of(scope, source, node)
    if isinstance(source, Of) and isinstance(source.type, RowOf):
        # A cell may be a formula, which is then worked out for that character too.
        cell = _cell(context, source.body, node)
        return replace(source, type=cell.type, span=node.span, body=cell)
    return _cell(context, source, node)


def _has_parts(named: Named) -> bool:
    return isinstance(named, Trigger) or (isinstance(named, Table) and named.is_named)


def _part(scope: "Scope", owner: Named, node: tree.Dot) -> Expr:
    """A trigger's count, or a table's row."""
    if isinstance(owner, Trigger):
        return _count(scope, owner, node)
    assert isinstance(owner, Table)
    if row := names.member(scope.context, node.name, RowOf(owner)):
        return replace(row, span=node.span)
    raise names.no_member(node.name.text, node.name.span, RowOf(owner))


def _refuse_stranger(scope: "Scope", node: tree.Dot | tree.DotCall) -> None:
    """For an unknown word before a dot and a definition."""
    owner, model = node.owner, scope.context.model
    part = node.name if isinstance(node, tree.Dot) else node.call.name
    if not isinstance(owner, tree.Name) or owner.key in scope.local or part.key not in model.names:
        return
    if names.look_up(scope.context, owner) or owner.key in model.words or owner.key == "nobody":
        return
    error = names.unknown_name(scope, owner, None)
    if not isinstance(error, RulesError) or error.diagnostics[0].hint:
        raise error
    hint = f"Say whom it stands for, with `for {owner.text} in party` or a parameter of the "
    hint += "type `character`."
    if owner.text[0].isupper():
        hint = "A formula knows no character by name. Go through `party`, or keep one in an "
        hint += "input of the type `character`. In a scenario, use `who`."
    raise RulesError("unknown-name", error.diagnostics[0].message, owner.span, hint)


def _count(scope: "Scope", trigger: Trigger, node: tree.Dot) -> Expr:
    context = scope.context
    if node.name.key != "count":
        message, hint = f"A trigger has no `{node.name.text}`.", "It has only `count`."
        if trigger.each and node.name.key == "left":
            message, hint = "Each item has its own time left.", f"Write `{node.span.text}(item)`."
        raise RulesError("unknown-name", message, node.name.span, hint)
    if trigger.each:
        return _count_of_item(scope, trigger, node)
    if trigger.count is None and not context.constant:
        raise AlreadyReportedError
    if trigger.count is None:  # a constant is checked before triggers have their clocks
        raise names.not_a_value(trigger, node.name)
    context.symbols.names[node.name] = trigger.count
    return Stored(INTEGER, node.span, trigger.count)


def own_item(scope: "Scope", trigger: Trigger, what: str, span: Span) -> tuple[Table, Expr]:
    """The item that a trigger with `for` is running for, which only that trigger knows."""
    assert trigger.each is not None
    kind = trigger.each.item.type
    assert isinstance(kind, RowOf)
    if scope.owner != trigger.name or scope.context.constant:
        message = f"Each item has its own clock for `{trigger.name}`, so only that can use {what}."
        hint = "Keep what other rules need in a column of state, and have the trigger change that."
        raise RulesError("wrong-kind", message, span, hint)
    return kind.table, Local(kind, span, trigger.each.item)


def _count_of_item(scope: "Scope", trigger: Trigger, node: tree.Dot) -> Expr:
    table, item = own_item(scope, trigger, "its `count`", node.span)
    assert trigger.each is not None and trigger.each.count is not None
    scope.context.symbols.names[node.name] = trigger.each.count
    count: Expr = Cell(INTEGER, node.span, table, trigger.each.count, item)
    if scope.has_fired:  # this firing is counted already, unless a `reset` has followed
        less, zero = (Const(INTEGER, node.span, number) for number in (-1, 0))
        count = Op(INTEGER, node.span, ops.add, [count, less])
        count = Op(INTEGER, node.span, ops.largest, [count, zero])
    return count


def _time_left(scope: "Scope", trigger: Trigger, node: tree.DotCall) -> Each:
    context, call, each = scope.context, node.call, trigger.each
    if call.name.key != "left":
        message = f"A trigger has no `{call.name.text}(…)`."
        raise RulesError("unknown-name", message, call.name.span, "One with `for` has `left`.")
    if each is None and trigger.count is None and not context.constant:
        raise AlreadyReportedError
    if each is None or each.interval is None:
        message = "Only a trigger with `for`, and with `every` or `after`, has time `left`."
        raise RulesError("wrong-kind", message, node.span)
    context.symbols.names[call.name] = Keyword("left")
    ((_, given),) = calls.arguments(scope, call, trigger, [each.item])
    assert isinstance(each.item.type, RowOf)
    # Through a list of one, so that the item is worked out only once.
    variable, span = Variable(each.item.name, each.item.type, given.span), node.span
    item = Local(variable.type, span, variable)
    cells = (Cell(INTEGER, span, each.item.type.table, c, item) for c in (each.clock, each.mark))
    clock = Op(INTEGER, span, ops.item_clock, [*cells, Stored(SECONDS, span, TIME)])
    terms: list[Expr] = [
        Call(INTEGER, span, each.interval, [(each.item, item)]),
        Op(INTEGER, span, ops.negate, [clock]),
    ]
    left = in_unit(context, Op(SECONDS, span, ops.add, terms), MINUTE)
    items = Op(ListOf(given.type), given.span, ops.list_of, [given])
    return Each(left.type, span, Fold("first", ops.only), variable, items, left)


def _cell(context: Context, source: Expr, node: tree.Dot) -> Expr:
    part = node.name
    if not isinstance(source.type, RowOf):
        hint = list_hints.for_part(context, source, part)
        item = source.type.item if isinstance(source.type, ListOf) else None
        need = "Only one character has values" if item == CHARACTER else "Only a row has columns"
        is_defined = isinstance(context.model.names.get(part.key), Value)
        if is_defined and not item:
            need = f"Only a character has a `{part.text}`"
            hint = "Before the dot goes something of the type `character`, or an item of `party`."
        raise wrong_type(need, source, hint, node.span)
    table = source.type.table
    if part.key == "name":
        context.symbols.names[part] = Keyword("name")
        return context.op(ops.row_name, TEXT, node.span, [source])
    is_time = part.key == "left" and part.key not in table.columns
    if is_time and (hint := list_hints.for_time_left(context, source.span.text, table)):
        raise RulesError("unknown-column", "An item has no `left`.", node.span, hint)
    column = column_named(context, table, part)
    return Cell(column.type, node.span, table, column, source)


def column_named(context: Context, table: Table, part: tree.Name) -> Column:
    if column := table.columns.get(part.key):
        context.symbols.names[part] = column
        return column
    if table.damaged:
        raise AlreadyReportedError
    options = (names.in_formula(column.name) for column in table.columns.values())
    message = f"The table `{table.name}` has no column called `{part.text}`."
    raise RulesError(
        "unknown-column", message, part.span, suggest(part.text, chain(options, ["name"]))
    )


def _value_of(scope: "Scope", who: Expr, node: tree.Dot) -> Expr:
    context, part = scope.context, node.name
    found = context.model.names.get(part.key)
    if part.key == "name" and not (found and context.book.hides_word(found.span, part.span)):
        context.symbols.names[part] = Keyword("name")
        return Of(TEXT, node.span, who, [], Stored(TEXT, node.span, ME))
    context.read_through.add(part.key)
    value = names.name(replace(scope, local={}), part, None)
    return Of(value.type, node.span, who, [], value)


def owner_of(scope: "Scope", node: tree.Dot | tree.DotCall) -> Expr:
    _refuse_stranger(scope, node)
    require_typed(owner := scope.check(node.owner))
    return owner


def character(who: Expr, need: str) -> Expr:
    """What stands before a dot, where only a character can."""
    if who.type != CHARACTER:
        hint = None
        if who.type == ListOf(CHARACTER):
            hint = f"Go through them one at a time, with `for: one in {who.span.text}`."
        elif holds_items(who.type) and isinstance(who.type, ListOf):
            hint = f"Go through them one at a time, with `for: item in {who.span.text}`."
        raise wrong_type(need, who, hint)
    return who


def dot_call(scope: "Scope", node: tree.DotCall) -> Expr:
    context, path = scope.context, node.owner
    last = path.name if isinstance(path, tree.Dot) else path
    is_local = isinstance(path, tree.Name) and path.key in scope.local
    trigger = context.model.names.get(last.key) if isinstance(last, tree.Name) else None
    if isinstance(trigger, Trigger) and isinstance(last, tree.Name) and not is_local:
        context.symbols.names[last] = trigger
        left = _time_left(scope, trigger, node)
        if not isinstance(path, tree.Dot):
            return left
        who, passed = character(owner_of(scope, path), "Only a character has triggers"), Passed()
        return Of(
            left.type, node.span, who, passed, replace(left, source=passed.named(left.source))
        )
    who = character(owner_of(scope, node), "Only a character has rules to work out")
    name = node.call.name
    scope.context.read_through.add(name.key)
    if name.key in FUNCTIONS and (name.key in RESERVED or not names.look_up(scope.context, name)):
        message = f"`{name.text}` is a function, and belongs to nobody."
        hint = f"Put the character inside it, as in `{name.text}({who.span.text}.…)`."
        raise RulesError("wrong-kind", message, name.span, hint)
    passed = Passed()
    value = scope.check(node.call)
    require_typed(value)
    return Of(value.type, node.span, who, passed, passed.inside(value))
