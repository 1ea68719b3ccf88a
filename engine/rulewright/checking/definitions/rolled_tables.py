"""What only rolled tables have: listed and weighted rows, `d66`, and rows that roll again."""

from collections.abc import Iterator
from dataclasses import replace

from rulewright.base.errors import AlreadyReportedError, PlayError, RulesError
from rulewright.base.offers import offer
from rulewright.base.spans import Span
from rulewright.checking.context import Context, require_typed
from rulewright.checking.definitions.declarations import constant
from rulewright.checking.formulas.scope import Scope
from rulewright.loading.yaml.nodes import Broken, Items, Mapping, Node, Scalar, items_of
from rulewright.model import operations as ops
from rulewright.model.definitions import Column, Rule, Table
from rulewright.model.dependencies import read_by
from rulewright.model.expressions import Cell, Const, Expr, Op, Reroll, Roll, walk
from rulewright.model.operation_parts import Site
from rulewright.model.types import INTEGER, NUMBER, Row
from rulewright.model.validation import check_term
from rulewright.syntax import tree
from rulewright.values.dice import Die, Term

_PLACES = ("ones", "tens", "hundreds")
_OWN_DIE = ("roll", "key", "columns", "round")
"""The keys that a table with a die of its own making cannot have."""


def check_rows_keys(table: Table, body: Mapping) -> None:
    if any(isinstance(body.get(key), Broken) for key in ("rows", "weights")) and not (
        "key" in body or "roll" in body or "columns" in body
    ):
        raise AlreadyReportedError
    if "weights" in body:
        way, others = "`weights`", ["rows", *_OWN_DIE]
    elif isinstance(body.get("rows"), Items):
        way, others = "a list of rows", [*_OWN_DIE]
    elif "rows" in body:
        return
    else:
        hint = "Add `rows: …`, by name or by band. A rolled table may have `weights` instead."
        raise body.lacks("This table needs `rows`.", table.span, hint)
    for key in (key for key in others if key in body):
        message = f"A table with {way} makes its own die and gives one value, so it has no `{key}`."
        hint = f"Take `{key}` away, or put each row under its name or band, as in `1-3: …`."
        raise RulesError("conflicting-keys", message, body.place(key), hint)
    if "type" not in body:
        hint = "Add `type: text` to roll on it. For named rows, write each as `name: {…}`."
        raise body.lacks(f"A table with {way} needs a `type` for its values.", table.span, hint)


def weighted_rows(scope: Scope, body: Mapping) -> list[tuple[Node, int]]:
    """Each row's value, and how many faces it has. One of weight 0 is left out."""
    if "weights" not in body:
        rows = [(node, 1) for node in items_of(body["rows"])]
    else:
        _refuse_swapped(body.within("weights"))
        weights = [(label, _weight(scope, node)) for label, node in body.within("weights")]
        require_typed(*(weight for _, weight in weights))
        for weight in (w for _, w in weights if w.value < 0 or w.value.denominator > 1):
            message = "A weight is a number of faces on a die, so it is whole, and 0 or more."
            hint = offer("Write `{}` to leave the row out.", "0")
            if weight.value > 0:
                hint = "Multiply every weight until all are whole: `30%` and `70%` are 30 and 70."
            raise RulesError("bad-value", message, weight.span, hint)
        rows = [(label, int(weight.value)) for label, weight in weights if weight.value]
    if not rows and body.within("weights").damaged:
        raise AlreadyReportedError
    if not rows:
        span = body.place("weights" if "weights" in body else "rows")
        hint = "Give a row a weight above 0." if body.within("weights").entries else "Add a row."
        raise RulesError("empty-value", "This table has no row that can be rolled.", span, hint)
    return rows


def _weight(scope: Scope, node: Node) -> Const:
    hint = "To tilt the odds in play, give the table a total, as in `sky(d8 + 2)`."
    return constant(scope, node, NUMBER, node.span.source, "A weight", hint)


def _refuse_swapped(weights: Mapping) -> None:
    pairs = [(label, node) for label, node in weights if isinstance(node, Scalar)]
    if pairs and all(
        label.key.isdigit() and node.key.isidentifier() and not node.before for label, node in pairs
    ):
        (label, node), *_ = pairs
        message = "Under `weights`, each value comes first, and then its weight."
        hint = offer("Write `{}`, and likewise the others.", f"{node.text}: {label.text}")
        raise RulesError("bad-value", message, label.span.through(node.span), hint)


def die(scope: Scope, sides: int, span: Span) -> Expr:
    check_term(Term(1, Die(1, sides)), span, scope.context.model.limits)
    return Roll(
        INTEGER, span, Const(INTEGER, span, 1), Const(INTEGER, span, sides), [], scope.owner
    )


def is_one_die(dice: tree.Dice) -> bool:
    is_one = dice.count is None or (isinstance(dice.count, tree.Number) and dice.count.value == 1)
    return is_one and not (dice.suffixes or dice.unit)


def digits(scope: Scope, count: int, span: Span) -> Expr:
    """A d6 for each digit, from the first."""
    terms: list[Expr] = []
    for power in reversed(range(count)):
        digit = die(replace(scope, owner=f"the {_PLACES[power]} of {scope.owner}"), 6, span)
        terms.append(Op(INTEGER, span, ops.multiply, [Const(INTEGER, span, 10**power), digit]))
    return Op(INTEGER, span, ops.add, terms)


def allow_inner_rolls(context: Context, table: Table) -> None:
    """A cell that rolls on its own column is made to miss every row that does so.

    It then reads a column without those cells, so that nothing depends on itself.
    """
    for column in table.columns.values():
        context.rolled_columns[column] = table
        inner = {cell: [*_inner_rolls(cell, column, set())] for cell in column.computed}
        again = frozenset(row for row in table.rows if row.cells and _rolls(row, column, inner))
        if not again:
            continue
        if _can_only_give(context, table, again):
            message = f"Every row that `{table.name}` can give rolls on it again, without end."
            span = min(again, key=lambda row: row.number).span
            context.findings.error("loop", message, span, "Give it a row that rolls no more.")
        rest = replace(column, computed=[cell for cell in inner if not inner[cell]])
        for read in {read for reads in inner.values() for read in reads}:
            read.column, read.row = rest, Reroll(read.row.type, read.span, read.row, again)


def _rolls(row: Row, column: Column, inner: dict[Rule, list[Cell]]) -> bool:
    return isinstance(cell := row.cells[column.number], Rule) and bool(inner[cell])


def _inner_rolls(rule: Rule, column: Column, seen: set[Rule]) -> Iterator[Cell]:
    """Also in what a house rule's `previous` stands for."""
    for expr in walk(rule.formulas()):
        match expr:
            case Cell(row=Op(operation=ops.lookup)) if expr.column is column:
                yield expr
        part = read_by(expr)
        if isinstance(part, Rule) and part.kind in ("previous", "cell") and part not in seen:
            seen.add(part)
            yield from _inner_rolls(part, column, seen)


def _can_only_give(context: Context, table: Table, rows: frozenset[Row]) -> bool:
    assert table.roll is not None
    site = Site(context.model.limits, table.span, table)
    totals = context.totals.possible(table.roll.body)
    try:
        reached = [ops.lookup.apply(site, total) for total in totals] if totals else table.rows
    except PlayError:  # a gap, which has its own error
        return False
    return rows.issuperset(reached)
