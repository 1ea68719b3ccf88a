"""The nodes that every formula is reduced to. Names and units are settled by now."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias, assert_never

from rulewright.base.spans import Span
from rulewright.model.types import Row, Type
from rulewright.values.dice import FATE, Die, Suffix, Term

if TYPE_CHECKING:
    from rulewright.model.definitions import Action, Check, Column, Effect, Rule, Slot, Table
    from rulewright.model.operation_parts import Operation

Mode: TypeAlias = Literal["add", "multiply", "at_least", "at_most", "set"]
"""How an effect changes a value."""


@dataclass(eq=False, slots=True)
class Variable:
    """A parameter, a roll, or a name from `let` or `for`."""

    name: str
    type: Type
    span: Span
    default: Const | None = None
    low: Expr | None = None
    high: Expr | None = None
    source: Expr | None = None
    """What gives it its value: the formula of a `let`, or the list of a `for` or a `from`."""


@dataclass(eq=False, slots=True)
class _Node:
    type: Type
    span: Span


@dataclass(eq=False, slots=True)
class Const(_Node):
    value: Any
    bare: bool = False
    """Written as a number without a unit."""


@dataclass(eq=False, slots=True)
class Local(_Node):
    variable: Variable


@dataclass(eq=False, slots=True)
class Stored(_Node):
    slot: Slot


@dataclass(eq=False, slots=True)
class Call(_Node):
    """Arguments stand as they were written, which is the order that their dice are rolled in."""

    target: Rule | Check | Action
    arguments: list[tuple[Variable, Expr]]


@dataclass(eq=False, slots=True)
class Op(_Node):
    operation: Operation
    operands: list[Expr]
    detail: Any = None
    """Whatever else the operation needs, such as the table of a lookup."""


@dataclass(eq=False, slots=True)
class Cell(_Node):
    """One column of a row."""

    table: Table
    column: Column
    row: Expr


@dataclass(eq=False, slots=True)
class If(_Node):
    condition: Expr
    then: Expr
    otherwise: Expr


class Fold(NamedTuple):
    """How an `Each` combines its items' values."""

    method: Literal["sum", "count", "any", "all", "collect", "first"]
    finish: Operation | None = None
    """Takes the gathered values as its operands. Without it, they are the resulting list."""
    name: str = ""

    @property
    def gathers(self) -> bool:
        return self.method in ("collect", "first")


COLLECT = Fold("collect")


@dataclass(eq=False, slots=True)
class Each(_Node):
    fold: Fold
    variable: Variable
    source: Expr
    value: Expr
    condition: Expr | None = None


@dataclass(eq=False, slots=True)
class Roll(_Node):
    count: Expr
    sides: Expr | None
    """None for Fate dice."""
    suffixes: list[tuple[str, str, Expr]]
    purpose: str
    faces: bool = False
    """Whether it gives the list of the faces, highest first, in place of their total."""

    def term(self, count: int, *numbers: int) -> Term:
        """The term for these values of the node's parts."""
        die = Die(1, numbers[0]) if self.sides else FATE
        pairs = zip(self.suffixes, numbers[bool(self.sides) :], strict=True)
        return Term(count, die, tuple(Suffix(kind, sign, n) for (kind, sign, _), n in pairs))

    @property
    def fixed_term(self) -> Term | None:
        """The term, where all of its numbers are constants."""
        values = constant_values(parts(self))
        return None if values is None else self.term(*values)


@dataclass(eq=False, slots=True)
class Pick(_Node):
    """An item of a list, by a die with a face for each."""

    items: Expr
    purpose: str


@dataclass(eq=False, slots=True)
class Reroll(_Node):
    """A roll on a table, repeated until it gives none of these rows."""

    row: Expr
    unwanted: frozenset[Row]


@dataclass(eq=False, slots=True)
class Applied(_Node):
    """An effect's amount while the effect is active, and `idle` while it is not."""

    effect: Effect
    mode: Mode | Literal["round"]
    active: Expr
    amount: Expr
    idle: Any


@dataclass(eq=False, slots=True)
class Of(_Node):
    """`body` as another character has it. Its arguments are worked out by whoever asks."""

    who: Expr
    arguments: list[tuple[Variable, Expr]]
    body: Expr


Dice: TypeAlias = Roll | Pick
"""The nodes that roll dice themselves."""
Expr: TypeAlias = (
    Const | Local | Stored | Call | Op | Cell | If | Each | Dice | Reroll | Applied | Of
)


def parts(expr: Expr) -> list[Expr]:
    """The formulas directly inside a formula, in the order that they are computed."""
    match expr:
        case Const() | Local() | Stored():
            return []
        case Op():
            return expr.operands
        case Call():
            return [value for _, value in expr.arguments]
        case Cell() | Reroll():
            return [expr.row]
        case Pick():
            return [expr.items]
        case If():
            return [expr.condition, expr.then, expr.otherwise]
        case Applied():
            return [expr.active, expr.amount]
        case Each():
            return present(expr.source, expr.condition, expr.value)
        case Roll():
            return present(expr.count, expr.sides, *(number for _, _, number in expr.suffixes))
        case Of():
            return [expr.who, *(value for _, value in expr.arguments), expr.body]
    assert_never(expr)


def present(*exprs: Expr | None) -> list[Expr]:
    return [expr for expr in exprs if expr]


def constant_values(exprs: list[Expr]) -> list[Any] | None:
    """None unless all of them are constants."""
    values = [expr.value for expr in exprs if isinstance(expr, Const)]
    return values if len(values) == len(exprs) else None


def walk(
    exprs: Iterable[Expr | None], *, effects: bool = True, others: bool = True
) -> Iterator[Expr]:
    """Each formula and everything inside it, from left to right.

    It can leave out what effects add, and what is read as other characters have it.
    """
    pending = present(*exprs)[::-1]
    while pending:
        expr = pending.pop()
        if effects or not isinstance(expr, Applied):
            yield expr
            pending += parts(expr)[-2 if not others and isinstance(expr, Of) else -1 :: -1]


def variables_in(exprs: Iterable[Expr | None]) -> list[Variable]:
    return list(dict.fromkeys(expr.variable for expr in walk(exprs) if isinstance(expr, Local)))


def free_variables(expr: Expr) -> set[Variable]:
    """The names that it reads, and does not itself define."""
    free = set(variables_in([expr]))
    for part in walk([expr]):
        free -= {part.variable} if isinstance(part, Each) else set()
        free -= {name for name, _ in part.arguments} if isinstance(part, Of) else set()
    return free
