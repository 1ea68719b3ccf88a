"""Finds where a condition comes down to one value against a figure for each row of a table."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rulewright.handbook.simplifying import conditions
from rulewright.handbook.simplifying.simplifier import Simplifier
from rulewright.handbook.simplifying.trees import truth, walk
from rulewright.model.definitions import Column, Rule, Slot
from rulewright.model.types import FLAG, Row, RowOf
from rulewright.syntax import tree

_MOST_ROWS, _MOST_RULES, _MOST_PARTS = 40, 20, 200


class Figures(NamedTuple):
    """The condition holds when all of `rest` do, and `subject sign figure` does for the row."""

    slot: Slot
    subject: tree.Formula
    sign: str
    bound: tree.Formula
    """What gives the figure, for any row."""
    rows: dict[Row, tree.Number | tree.Flag]
    """A yes or a no stands for a row that needs no figure."""
    rest: list[tree.Formula]


class _ForRow(Simplifier):
    """For a character who is known to have one row."""

    def __init__(self, general: Simplifier, slot: Slot, row: Row) -> None:
        vars(self).update(vars(general))
        self.slot, self.row = slot, row

    def read(self, node: tree.Name) -> tree.Formula:
        named = self.trees.referent(node)
        if named is self.slot:
            return self.trees.name(node.span, self.row.name, self.row, self.slot.type)
        if isinstance(named, Rule) and named in self.bodies and named.slots & self.slot.slots:
            found = self.simple(self.bodies[named], {})
            if named.type == FLAG or isinstance(found, tree.Number):
                return found
        return node

    def part(self, node: tree.Dot) -> tree.Formula:
        row, column = self.trees.referent(node.owner), self.trees.referent(node)
        if isinstance(row, Row) and isinstance(column, Column):
            cell = row.cells[column.number]
            if not isinstance(cell, Rule):
                return self.trees.literal(node.span, cell, column.type) or node
        return node


def figures_of(
    simplifier: Simplifier, test: tree.Formula, known: Sequence[tree.Formula] = ()
) -> Figures | None:
    """Rows that the `known` conditions rule out are left out."""
    trees, formulas = simplifier.trees, [test]
    nodes: list[tree.Node] = []
    for formula in formulas:  # it grows, by the formula of each rule that is read
        if len(formulas) > _MOST_RULES or trees.size(formula) > _MOST_PARTS:
            return None
        nodes += (inner := [*walk(formula)])
        rules = (trees.referent(node) for node in inner if isinstance(node, tree.Name))
        formulas += (
            simplifier.bodies[r] for r in rules if isinstance(r, Rule) and r in simplifier.bodies
        )
    if trees.is_random(test):
        return None
    for slot in dict.fromkeys(trees.referent(n) for n in nodes if isinstance(n, tree.Name)):
        if isinstance(slot, Slot) and (found := _by(simplifier, slot, test, nodes)):
            return _without_ruled_out(simplifier, found, known[-_MOST_RULES:])
    return None


def _without_ruled_out(
    simplifier: Simplifier, figures: Figures, known: Sequence[tree.Formula]
) -> Figures:
    tests = [test for test in known if _reads(simplifier, test, figures.slot)]
    rows = {
        row: figure
        for row, figure in figures.rows.items()
        if all(
            truth(_ForRow(simplifier, figures.slot, row).simple(test, {})) is not False
            for test in tests
        )
    }
    return figures._replace(rows=rows or figures.rows)


def _by(
    simplifier: Simplifier, slot: Slot, test: tree.Formula, nodes: list[tree.Node]
) -> Figures | None:
    trees, table = simplifier.trees, slot.type.table if isinstance(slot.type, RowOf) else None
    if not (table and table.is_named) or table.has_state or len(table.rows) > _MOST_ROWS:
        return None
    trees.count((table, "figures"), test.span, len(table.rows) * len(nodes) // 10)
    tests = [*_all_of(simplifier, slot, test)]
    own = [part for part in tests if _reads(simplifier, part, slot)]
    whole, rows = conditions.logic(trees, test.span, "and", own), {}
    first: tree.Comparison | None = None
    for row in table.rows:
        match found := _ForRow(simplifier, slot, row).simple(whole, {}):
            case tree.Flag():
                rows[row] = found
            case tree.Comparison(operands=[subject, tree.Number() as figure]):
                first = first or found
                is_alike = found.operators == first.operators
                if not (is_alike and trees.same(subject, first.operands[0])):
                    return None
                rows[row] = figure  # type: ignore[assignment]
            case _:
                return None
    if first is None:
        return None
    subject = first.operands[0]
    bounds = [
        node.operands[1 - side]
        for node in nodes
        if isinstance(node, tree.Comparison) and len(node.operands) == 2
        for side in (0, 1)
        if trees.same(node.operands[side], subject)
        and _reads(simplifier, node.operands[1 - side], slot)
    ]
    if len(bounds) != 1:
        return None
    rest = [part for part in tests if part not in own]
    return Figures(
        slot, _opened(simplifier, subject), first.operators[0], bounds[0], {**rows}, rest
    )


def _all_of(simplifier: Simplifier, slot: Slot, test: tree.Formula) -> Iterator[tree.Formula]:
    """The parts that must all hold, looking into each rule that reads the slot."""
    rule = simplifier.trees.referent(test) if isinstance(test, tree.Name) else None
    if isinstance(rule, Rule) and rule in simplifier.bodies and rule.slots & slot.slots:
        yield from _all_of(simplifier, slot, simplifier.bodies[rule])
    elif isinstance(test, tree.Logic) and test.operators[0] == "and":
        for part in test.operands:
            yield from _all_of(simplifier, slot, part)
    else:
        yield test


def _reads(simplifier: Simplifier, node: tree.Formula, slot: Slot) -> bool:
    named = (simplifier.trees.referent(part) for part in walk(node))
    return any(isinstance(one, Slot | Rule) and one.slots & slot.slots for one in named)


def _opened(simplifier: Simplifier, subject: tree.Formula) -> tree.Formula:
    """A sum of two names is plainer than a third name for it."""
    rule = simplifier.trees.referent(subject) if isinstance(subject, tree.Name) else None
    body = simplifier.bodies.get(rule) if isinstance(rule, Rule) else None
    return body if isinstance(body, tree.Sum) and simplifier.trees.size(body) <= 3 else subject
