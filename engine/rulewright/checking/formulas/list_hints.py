"""What to write instead, where a formula treats a list, an item or a pool as something else."""

import re
from typing import TYPE_CHECKING

from rulewright.base.names import name_key, tidy
from rulewright.base.offers import offer
from rulewright.checking.context import Context
from rulewright.model.definitions import Table, Trigger
from rulewright.model.expressions import Expr, Roll
from rulewright.model.types import CHARACTER, INTEGER, ListOf, Number, RowOf, members
from rulewright.syntax import tree

if TYPE_CHECKING:
    from rulewright.checking.formulas.scope import Scope

_BAND = re.compile(r"(\d+) ?- ?(\w+)")
_MISSING_FUNCTIONS = {
    "sqrt": offer("Write `{}`, or with whichever step you need.", "round({0} ^ 0.5, 0.001)"),
    "pow": offer("Write `{}`.", "{0} ^ {1}"),
    "range": "After `for n in`, whole numbers are written as `1 to 6`, with both ends included.",
    "last": offer("Write `{}`.", "{0}[count({0})]"),
    **dict.fromkeys(("sort", "sorted"), "`faces` gives its dice in order, the highest first."),
    "shuffle": "A deck needs no shuffling. Draw from it with `pick`, and then `-=`.",
}


def _short(expr: Expr | tree.Node) -> str:
    return expr.span.text if len(expr.span.text) <= 60 else "…"


def band_ends(expr: Expr) -> tuple[str, str] | None:
    """Of a subtraction such as `1-6`, which a table would read as a range."""
    found = _BAND.fullmatch(tidy(expr.span.text))
    return (found[1], found[2]) if found else None


def for_no_list(source: Expr, *, after_for: bool) -> str | None:
    if isinstance(source, Roll):
        return offer("For what each die shows, write `{}`.", f"faces({source.span.text})")
    if after_for and (ends := band_ends(source)):
        return offer("In a formula, a dash subtracts. Write `{}`.", f"{ends[0]} to {ends[1]}")
    if after_for and source.type == INTEGER and len(source.span.text) < 60:
        return offer("To go through the numbers, write `{}`.", f"1 to {source.span.text}")
    return None


def for_part(context: Context, items: Expr, part: tree.Name) -> str | None:
    """After a list and a dot."""
    item, written = items.type.item if isinstance(items.type, ListOf) else None, _short(items)
    if item is None:
        return None
    parts = item.table.columns if isinstance(item, RowOf) else ()
    if part.key not in (context.model.names if item == CHARACTER else parts):
        if part.key in ("size", "count", "length", "first"):
            return offer("Write `{}`.", f"{'first' if part.key == 'first' else 'count'}({written})")
        if found := for_member(items, part):
            return found
    if not (isinstance(item, RowOf) or item == CHARACTER):
        return None
    each = "one" if item == CHARACTER else "item"
    return f"Go through its items: `sum({each}.{part.text} for {each} in {written})`."


def for_member(items: Expr, word: tree.Name) -> str | None:
    """Where a row's name is meant to find its item in a list."""
    if not (isinstance(items.type, ListOf) and word.key in (members(items.type.item) or ())):
        return None
    return offer(
        "Write `{}`.", f"first(item for item in {_short(items)} if item is {word.span.text})"
    )


def for_method(items: Expr, call: tree.Call) -> str | None:
    """For a step such as `pack.remove(torch)`."""
    sign = {"add": "+", "append": "+", "push": "+", "remove": "-"}.get(call.name.key)
    if sign and isinstance(items.type, ListOf) and len(call.arguments) == 1:
        return offer("Write `{}`.", f"{_short(items)} {sign}= {_short(call.arguments[0])}")
    return None


def for_list_as_number(items: Expr) -> str | None:
    if isinstance(items.type, ListOf) and isinstance(items.type.item, Number):
        return "`sum(…)` adds a list up, `max(…)` gives its highest, and `count(…)` its length."
    return None


def for_missing_function(context: Context, node: tree.Call) -> str | None:
    if node.name.key == "left":
        return for_time_left(context, _short(node.arguments[0]) if node.arguments else "item")
    arguments = [
        f"({_short(value)})" if isinstance(value, tree.Sum | tree.Product) else _short(value)
        for value in (argument.value for argument in node.arguments)
    ]
    hint = _MISSING_FUNCTIONS.get(node.name.key)
    return hint and hint.format(*arguments, "…", "…")


def for_time_left(context: Context, item: str, table: Table | None = None) -> str | None:
    names = context.model.names
    for named in names.values() if context.analysis.take(len(names)) else ():
        each = named.each if isinstance(named, Trigger) else None
        if each and each.interval and (table is None or each.item.type == RowOf(table)):
            return offer("Ask the trigger: write `{}`.", f"{name_key(named.name)}.left({item})")
    return None


def for_bare_column(scope: "Scope", name: tree.Name) -> str | None:
    """Where a name in reach is an item with a column of that name."""
    for variable in reversed(scope.local.values()):
        if isinstance(variable.type, RowOf) and name.key in variable.type.table.columns:
            return offer("Say whose it is: write `{}`.", f"{name_key(variable.name)}.{name.text}")
    return None
