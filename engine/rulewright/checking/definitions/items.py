"""Items with state: their columns, what may hold them, and which steps can change them."""

from collections import defaultdict

from rulewright.base.errors import GivenError, RulesError
from rulewright.base.names import name_key
from rulewright.checking.context import Context
from rulewright.checking.definitions.declarations import bound_fields, check_bounds, constant
from rulewright.checking.formulas.dots import column_named
from rulewright.checking.formulas.names import in_formula
from rulewright.checking.formulas.scope import Scope
from rulewright.loading.yaml.nodes import Mapping, Node, Scalar, long_form
from rulewright.model.definitions import Action, Column, Table, Trigger
from rulewright.model.dependencies import slots_read
from rulewright.model.expressions import Const, Expr, Local, Variable, variables_in
from rulewright.model.items import holds_items
from rulewright.model.steps import Alter, Run, every_step
from rulewright.model.types import UNKNOWN, RowOf, described, innermost, list_depth
from rulewright.model.validation import bounds_in, refuse_outside
from rulewright.syntax import tree
from rulewright.syntax.lexer import is_name


def define_state_columns(scope: Scope, table: Table, body: Mapping) -> None:
    for name, node in body.within("columns"):
        with scope.context.findings.collecting():
            if column := table.columns.get(name.key):
                _define_column(scope, table, column, long_form(node, "type"))


def _define_column(scope: Scope, table: Table, column: Column, fields: Mapping) -> None:
    if table.has_state and name_key(column.name) == "is":
        message = "An item is written as `{is: its row}`, so no column can be called `is`."
        raise RulesError("reserved-name", message, column.span, "Choose another name.")
    if not column.is_state:
        for key in (key for key in ("min", "max") if key in fields):
            message = f"Only a column of state has a `{key}`, since no other can change."
            hint = f"Add `state: yes`, or take `{key}` away."
            raise RulesError("conflicting-keys", message, fields.place(key), hint)
        return
    if not table.is_named:
        message = "Only a table of named rows has items, which could have state."
        raise RulesError("conflicting-keys", message, fields.place("state"), "Take `state` away.")
    if holds_items(column.type):
        message = "An item's state cannot hold other items with state."
        raise RulesError("wrong-type", message, column.span, "Keep those in a list of their own.")
    bounds = [
        _bound(scope, table, column, at) for at in bound_fields(scope.context, fields, column.type)
    ]
    check_bounds(scope.context, column.type, *bounds)
    column.low, column.high = (b.value if isinstance(b, Const) else b for b in bounds)
    for other in (column, *bounds):
        for cell in other.computed[:1] if isinstance(other, Column) else ():
            what = "starts each item's" if other is column else "bounds"
            message = f"This cell {what} `{column.name}`, so it must be a constant."
            raise RulesError("not-constant", message, cell.span, "Write the value itself.")
    for row in (row for row in table.rows if row.cells and None not in row.cells):
        try:
            value, span = row.cells[column.number], row.places[column.number]
            refuse_outside(column, value, *bounds_in(column, row.cells), span)
        except GivenError as error:
            raise RulesError._of(error.diagnostics) from None


def _bound(scope: Scope, table: Table, column: Column, node: Node | None) -> Column | Const | None:
    if node is None:
        return None
    if not (isinstance(node, Scalar) and (other := table.columns.get(node.key))):
        assert column.declared_in is not None
        _refuse_other_use_of_a_column(scope, table, node)
        what = "A column's bound, unless it names another column,"
        hint = "Write the value itself, or give each row its own in another column."
        return constant(scope, node, column.type, column.declared_in, what, hint)
    scope.context.symbols.names[node] = other
    if other is column or other.type not in (column.type, UNKNOWN):
        message = f"A bound of `{column.name}` must be another column that is "
        hint = "Give both columns the same `type`."
        raise RulesError("wrong-type", f"{message}{described(column.type)}.", node.span, hint)
    return other


def _refuse_other_use_of_a_column(scope: Scope, table: Table, node: Node) -> None:
    """A bound is a column's name alone."""
    if not isinstance(node, Scalar) or not node.text[:1].isalpha() or node.before:
        return
    word = node.text.split()[0]
    if name_key(word) in table.columns:
        message = "A bound is a constant, or the name of another column by itself."
        raise RulesError("not-constant", message, node.span, "Add a column that holds the bound.")
    if is_name(node.text) and node.key not in scope.context.model.names:
        column_named(scope.context, table, tree.Name(node.span, node.text, node.key))


def check_items(context: Context) -> None:
    model = context.model
    for slot in (slot for slot in model.holders if list_depth(slot.type) > 1):
        message = "Items with state can be held alone or in a list, but not in a list of lists."
        context.findings.error(
            "wrong-type", message, slot.span, "Give each list a name of its own."
        )
    if context.findings.errors:
        return  # a faulty `from` would leave its parameter held by nobody
    actions = [node for node in model.order if isinstance(node, Action)]
    doers: list[Trigger | Action] = [*model.triggers, *actions]
    steps = [*every_step(step for doer in doers for step in doer.steps)]
    origins = _Origins(context, actions, [step for step in steps if isinstance(step, Run)])
    for step in (step for step in steps if isinstance(step, Alter)):
        held = (slot for slot in model.holders if innermost(slot.type) == RowOf(step.table))
        names = {slot.slots: in_formula(slot.name) for slot in held}
        step.holders = origins.of(step.item) & sum(names)
        if not step.holders:
            context.findings.add(_not_held(step, next(iter(names.values()), None), origins))


class _Origins:
    """Which slots a formula's value may have come from, through local names and arguments."""

    def __init__(self, context: Context, actions: list[Action], runs: list[Run]) -> None:
        self.context = context
        self.parameters = {name: action for action in actions for name in action.parameters}
        self._arguments: dict[Variable, list[Expr]] = defaultdict(list)
        for parameter, value in (pair for run in runs for pair in run.call.arguments):
            self._arguments[parameter].append(value)

    def of(self, expr: Expr) -> int:
        pending, seen, slots = [expr], set[Variable](), 0
        while pending:
            if not self.context.analysis.take(10):
                return -1
            slots |= slots_read([expr := pending.pop()])
            for variable in set(variables_in([expr])) - seen:
                seen.add(variable)
                if not variable.source and variable not in self.parameters:
                    return -1
                pending += [variable.source] if variable.source else self._arguments[variable]
        return slots


def _not_held(step: Alter, holder: str | None, origins: _Origins) -> RulesError:
    item = step.item
    while isinstance(item, Local) and isinstance(item.variable.source, Local):
        item = item.variable.source
    message = f"Nobody holds `{item.span.text}`, so it has no `{step.column.name}` to change."
    if holder is None:
        hint = f"Keep items in an input or state, such as `pack: list of {step.table.name}`."
    elif isinstance(item, Local) and item.variable in origins.parameters:
        hint = f"Give the parameter `from: {holder}`, so that it takes an item from there."
    else:
        hint = f"A table's own rows never change. Take an item from `{holder}`, with `for`."
    return RulesError("not-held", message, item.span, hint)
