"""Worked figures for a formula that mixes units, or that is a column of a short table."""

from collections.abc import Callable
from typing import Any, TypeAlias

from rulewright.base.names import name_key
from rulewright.handbook.amounts import figure, is_figure
from rulewright.handbook.formulas import Wording
from rulewright.handbook.page import Article, Line, sentence
from rulewright.handbook.simplifying.trees import walk
from rulewright.handbook.words import Words, joined, linked, spaced, value_name, words
from rulewright.model.definitions import Column, Rule, Slot
from rulewright.model.dependencies import slots_read
from rulewright.model.expressions import Call, Expr, Stored
from rulewright.model.types import Number, Row, RowOf
from rulewright.syntax import tree
from rulewright.values.numbers import Exact
from rulewright.values.quantity import show_quantity
from rulewright.values.unit_table import in_system

Usual: TypeAlias = Callable[[Expr, tuple[Slot, Row] | None], Any]
"""The value for a new character who is given nothing, or one row. None if there is none."""

_MOST_ROWS, _MOST_ASSUMED, _HOUR = 6, 4, 3600


def add_examples(wording: Wording, articles: dict[str, Article], usual: Usual) -> None:
    for named, body in wording.symbols.bodies.items():
        article = articles[name_key(named.name)]
        if not isinstance(named, Rule | Slot) or article.chapter not in ("formulas", "state"):
            continue
        written = body.get("rate" if isinstance(named, Slot) else "is")
        if written not in wording.symbols.formulas:
            continue
        if wording.trees.is_random(formula := wording.formula(written)):
            continue
        if _is_a_column(wording, formula) and not named.final:
            article.example = _example(wording, named, usual, is_mixed=False)
        elif _mixes_units(wording, formula):
            article.example = _example(wording, named, usual, is_mixed=True)


def _is_a_column(wording: Wording, formula: tree.Formula) -> bool:
    if not isinstance(formula, tree.Dot):
        return False
    slot, column = wording.trees.referent(formula.owner), wording.trees.referent(formula)
    return isinstance(slot, Slot) and isinstance(column, Column) and not column.computed


def _mixes_units(wording: Wording, formula: tree.Formula) -> bool:
    products = (node for node in walk(formula) if isinstance(node, tree.Product))
    units = ({wording.trees.unit(part).name for part in node.operands} - {""} for node in products)
    return any(len(some) > 1 for some in units)


def _example(wording: Wording, named: Rule | Slot, usual: Usual, *, is_mixed: bool) -> list[Line]:
    kind = named.type
    if not isinstance(kind, Number) or (isinstance(named, Rule) and named.parameters):
        return []
    expr: Expr
    if isinstance(named, Rule):
        final = named.final or named
        expr, moves, times, per = Call(kind, named.span, final, []), None, 1, ""
    else:
        assert named.rate
        expr, moves, times, per = named.rate, named.moves, _HOUR, " an hour"

    def said(given: tuple[Slot, Row] | None) -> Words:
        value: Exact | None = usual(expr, given)
        if value is None or (moves and not usual(moves, given)):
            return []
        unit = kind.unit.difference() if per else kind.unit
        wanted = in_system(unit, wording.system)
        return words(figure(show_quantity(unit.convert(value * times, wanted), wanted)), per)

    bits = slots_read([expr])
    read = [slot for slot in wording.simplifier.model.slots if slot.slots & bits]
    for slot in read:
        table = slot.type.table if isinstance(slot.type, RowOf) else None
        if table and table.is_named and len(table.rows) <= _MOST_ROWS and not table.has_state:
            rows = ((spaced(row.name), said((slot, row))) for row in table.rows)
            figures = joined((words(name, " ", value) for name, value in rows if value), "; ")
            lead = _assumed(wording, [one for one in read if one is not slot], usual)
            if not figures or lead is None:
                return []
            return [sentence(lead, "by ", linked(slot), ": ", figures)]
    lead = _assumed(wording, read, usual)
    return (
        [sentence(lead, "that is ", value)] if is_mixed and lead and (value := said(None)) else []
    )


def _assumed(wording: Wording, slots: list[Slot], usual: Usual) -> Words | None:
    """The values that a worked figure rests on. None if they are too many to name."""
    found = []
    for slot in slots:
        value = usual(Stored(slot.type, slot.span, slot), None)
        if value is None or slot.is_hidden or len(slots) > _MOST_ASSUMED:
            return None
        written = wording.symbols.bodies[slot].get("default")
        said = wording.place(written, slot.type) if written else wording.value(value, slot.type)
        found.append(
            words(value_name(slot), " at " if is_figure(said.words) else " ", said.operand())
        )
    return words("with ", joined(found, last=" and "), ", ") if found else []
