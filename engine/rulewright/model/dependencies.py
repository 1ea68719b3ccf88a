"""What a formula or a definition reads, and whether it rolls dice."""

from collections.abc import Iterable, Iterator
from typing import assert_never

from rulewright.model import expressions as ex
from rulewright.model.definitions import ME, Dependency, Rule, Slot
from rulewright.model.expressions import Expr, walk
from rulewright.model.types import Row


def read_by(expr: Expr) -> Dependency | None:
    """The definition that this part of a formula reads directly."""
    match expr:
        case ex.Const() | ex.Op() | ex.Local():
            return None
        case ex.Stored():
            return expr.slot
        case ex.Call():
            return expr.target
        case ex.Cell(row=ex.Const(value=Row(cells=cells))):
            # One cell, so that a row may read the same column of another.
            cell = cells[expr.column.number] if cells else None
            return cell if isinstance(cell, Rule) else None
        case ex.Cell():
            return expr.column if expr.column.computed or expr.column.is_state else None
        case ex.If() | ex.Each() | ex.Roll() | ex.Pick() | ex.Reroll() | ex.Applied() | ex.Of():
            return None
    assert_never(expr)


def reads(
    exprs: Iterable[Expr | None], *, effects: bool = True, others: bool = True
) -> Iterator[Dependency]:
    return filter(None, map(read_by, walk(exprs, effects=effects, others=others)))


def needs(node: Dependency, *, effects: bool = True) -> list[Dependency]:
    """What must be known before it is. Stored state needs only its bounds."""
    if isinstance(node, Slot):
        formulas = [] if node.kind == "input" else node.bounds
    else:
        formulas = node.formulas()
    return list(dict.fromkeys(reads(formulas, effects=effects)))


def slots_read(exprs: Iterable[Expr | None]) -> int:
    """A bit for each slot that these formulas may read."""
    mask = 0
    for node in reads(exprs):
        mask |= node.slots
    return mask


def first_random(exprs: Iterable[Expr | None]) -> Expr | None:
    for expr in walk(exprs):
        if isinstance(expr, ex.Dice) or ((node := read_by(expr)) and node.random):
            return expr
    return None


def others_read(exprs: Iterable[Expr | None]) -> int:
    """A bit for each slot that these formulas may read through a character."""
    mask = 0
    for expr in walk(exprs, others=False):
        if isinstance(expr, ex.Of):
            mask |= slots_read([expr.body]) | ME.slots
        elif node := read_by(expr):
            mask |= node.others
    return mask


def first_own(exprs: Iterable[Expr | None]) -> Expr | None:
    """The first part that reads something of which each character has their own, by its name."""
    bare = walk(exprs, others=False)
    return next((expr for expr in bare if (node := read_by(expr)) and not node.shared), None)


def all_read(exprs: Iterable[Expr | None]) -> dict[Dependency, None]:
    """Every definition that these formulas may read or run, however indirectly."""
    found: dict[Dependency, None] = {}
    pending = list(reads(exprs))
    while pending:
        if (node := pending.pop()) not in found:
            found[node] = None
            pending += reads(node.formulas())
    return found
