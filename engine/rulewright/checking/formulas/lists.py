"""Formulas that make a list or take from one: `for`, ranges, places, `pick` and counted items."""

from collections import ChainMap
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from rulewright.base.errors import RulesError
from rulewright.base.names import name_key
from rulewright.base.offers import offer
from rulewright.base.spans import Span
from rulewright.checking.context import require_typed
from rulewright.checking.formulas import list_hints, names
from rulewright.checking.formulas.arithmetic import Hint
from rulewright.checking.formulas.coercion import wrong_type
from rulewright.given.counts import counted_item, miscounted
from rulewright.loading.yaml.nodes import Scalar
from rulewright.model import operations as ops
from rulewright.model.definitions import Table
from rulewright.model.expressions import (
    COLLECT,
    Const,
    Each,
    Expr,
    Fold,
    Local,
    Pick,
    Roll,
    Variable,
)
from rulewright.model.types import (
    FLAG,
    INTEGER,
    UNKNOWN,
    Choice,
    ListOf,
    RowOf,
    Type,
    list_depth,
    members,
)
from rulewright.syntax import tree

if TYPE_CHECKING:
    from rulewright.checking.formulas.scope import Scope


def each(
    scope: "Scope", fold: Fold, node: tree.Formula, span: Span, hint: Hint, usual: Type = INTEGER
) -> Each:
    """`value for item in list`, or a list alone. It has the type of its values.

    `usual` is the type of an empty list's items.
    """
    written = node if isinstance(node, tree.Each) else None
    source = scope.check(written.source if written else node, None if written else _of(hint))
    if source.type is not UNKNOWN and not isinstance(source.type, ListOf):
        what = "`for`" if written else f"`{fold.name}`"
        advice = list_hints.for_no_list(source, after_for=bool(written))
        raise wrong_type(f"{what} needs a list", source, advice)
    item = (source.type.item or usual) if isinstance(source.type, ListOf) else UNKNOWN
    label, at = (written.name.text, written.name.span) if written else ("item", span)
    variable = Variable(label, item, at, source=source)
    value: Expr = Local(item, source.span, variable)
    condition = None
    if written:
        scope.context.symbols.names[written.name] = variable
        names.refuse_reserved(written.name.text, written.name.span, local=True)
        inner = scope.with_variables(variable)
        value = inner.check(written.value, hint)
        condition = inner.expect(written.condition, FLAG) if written.condition else None
    require_typed(source, value, condition)
    return Each(value.type, span, fold, variable, source, value, condition)


def _of(item: Hint) -> Hint:
    """Only a row or a choice needs to be told to the items of a list."""
    return ListOf(item) if isinstance(item, Choice | RowOf) and members(item) else None


def collect(scope: "Scope", node: tree.Collect, hint: Hint) -> Expr:
    item = hint.item if isinstance(hint, ListOf) else hint if hint is UNKNOWN else None
    made = each(scope, COLLECT, node.each, node.span, item)
    if list_depth(made.type) >= scope.context.model.limits.nesting:
        raise scope.context.model.limits._passed("nesting", node.span)
    return replace(made, type=ListOf(made.type))


def whole_numbers(scope: "Scope", node: tree.Range) -> Expr:
    ends = [scope.expect(end, INTEGER) for end in (node.first, node.last)]
    return scope.context.op(ops.whole_numbers, ListOf(INTEGER), node.span, ends)


def _item_type(items: Expr, need: str) -> Type:
    require_typed(items)
    if not isinstance(items.type, ListOf):
        raise wrong_type(need, items, list_hints.for_no_list(items, after_for=False))
    if items.type.item is None:
        raise RulesError("empty-list", "This list is empty, so it has no item to give.", items.span)
    return items.type.item


def item_at(scope: "Scope", node: tree.Index, hint: Hint) -> Expr:
    if isinstance(owner := node.owner, tree.Name) and owner.key not in scope.local:
        table = scope.context.model.names.get(owner.key)
        if isinstance(table, Table) and not table.is_named:
            advice = offer("To look a row up, write `{}`.", f"{owner.text}({node.place.span.text})")
            raise RulesError("syntax", "Square brackets are for a list.", node.span, advice)
        if isinstance(table, Table) and name_key(node.place.span.text) in table.named:
            advice = offer("For the row, write `{}`.", f"{owner.text}.{node.place.span.text}")
            raise RulesError("syntax", "Square brackets take a number.", node.span, advice)
    items = scope.check(node.owner, _of(hint))
    if scope.is_only_a_word(word := node.place) and (meant := list_hints.for_member(items, word)):
        raise RulesError("wrong-type", "Square brackets take a number.", node.span, meant)
    place = scope.expect(node.place, INTEGER)
    kind = _item_type(items, "Square brackets take an item from a list")
    if isinstance(place, Const) and place.type is not UNKNOWN and place.value < 1:
        message = f"No list has an item {place.value}: the first is number 1."
        advice = (
            offer("Write `{}`.", "1")
            if place.value == 0
            else offer("For the last, write `{}`.", f"count({node.owner.span.text[:60]})")
        )
        raise RulesError("no-item", message, place.span, advice)
    return scope.context.op(ops.item_at, kind, node.span, [items, place])


def pick(scope: "Scope", node: tree.Formula, span: Span, hint: Hint) -> Expr:
    items = scope.check(node, _of(hint))
    if items.type == INTEGER and not isinstance(items, Roll):
        advice = f"For a number at random, roll a die: `d({items.span.text[:60]})`."
        raise wrong_type("`pick` needs a list", items, advice)
    return Pick(_item_type(items, "`pick` needs a list"), span, items, scope.owner)


def counted(scope: "Scope", node: Scalar, kind: ListOf) -> Expr | None:
    """`20 × arrow` in a list that is written out."""
    defined = ChainMap[str, Any](scope.local, scope.context.model.names)
    if node.key not in defined and (meant := miscounted(node.text, kind.item, defined)):
        raise RulesError("bad-value", f"`{node.text}` is no way to count items.", node.span, meant)
    found = counted_item(node, kind.item)
    if found is None or name_key(found[1].text) in scope.local:
        return None
    (times, name), symbols = found, scope.context.symbols
    written = tree.Name(name.span, name.text, name_key(name.text))
    item = names.member(scope.context, written, kind)
    if item is None and written.key in scope.context.model.names:
        return None  # a multiple of another list
    if item is None:
        raise names.no_member(name.text, name.span, kind.item or UNKNOWN)
    digits = node.part(0, len(node.text) - len(node.text.lstrip().lstrip("0123456789")))
    number, one = tree.Number(digits.span, times), tree.List(name.span, [written])
    formula = symbols.formulas[node] = tree.Product(node.span, [number, one], ["*"])
    symbols.types |= {number: INTEGER, written: item.type, one: kind, formula: kind}
    operands: list[Expr] = [Const(INTEGER, node.span, times), Const(kind, name.span, (item.value,))]
    return scope.context.op(ops.repeat, kind, node.span, operands)
