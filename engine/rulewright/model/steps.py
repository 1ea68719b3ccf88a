"""The nodes that every step is reduced to. Each says what it reads, writes and contains."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from rulewright.base.spans import Span
from rulewright.model.expressions import Call, Expr, Variable

if TYPE_CHECKING:
    from rulewright.model.definitions import Action, Check, Column, Level, Slot, Table, Trigger


class Parts(NamedTuple):
    formulas: list[Expr]
    writes: list[Slot | Column | Variable]
    """What the step itself gives a value, leaving out its blocks and any action that it runs."""
    blocks: list[list[Step]]


@dataclass(eq=False, slots=True)
class Store:
    span: Span
    slot: Slot
    value: Expr

    def parts(self) -> Parts:
        return Parts([self.value], writes=[self.slot], blocks=[])


@dataclass(eq=False, slots=True)
class Alter:
    """Changes the state of one item, wherever it is held."""

    span: Span
    item: Expr
    table: Table
    column: Column
    value: Expr
    holders: int = -1
    """A bit for each slot that the item may be in."""

    def parts(self) -> Parts:
        return Parts([self.item, self.value], writes=[self.column], blocks=[])


@dataclass(eq=False, slots=True)
class Let:
    span: Span
    variable: Variable
    value: Expr

    def parts(self) -> Parts:
        return Parts([self.value], writes=[self.variable], blocks=[])


@dataclass(eq=False, slots=True)
class Run:
    span: Span
    call: Call

    def parts(self) -> Parts:
        return Parts([self.call], writes=[], blocks=[])


@dataclass(eq=False, slots=True)
class Reset:
    span: Span
    trigger: Trigger

    def parts(self) -> Parts:
        return Parts([], writes=[*self.trigger.counters], blocks=[])


@dataclass(eq=False, slots=True)
class Say:
    span: Span
    pieces: list[Expr]

    def parts(self) -> Parts:
        return Parts(self.pieces, writes=[], blocks=[])


@dataclass(eq=False, slots=True)
class Reach:
    """The log's line for a level that has been reached."""

    span: Span
    level: Level
    number: Expr

    def parts(self) -> Parts:
        return Parts([self.number], writes=[], blocks=[])


@dataclass(eq=False, slots=True)
class Branch:
    span: Span
    condition: Expr
    then: list[Step]
    otherwise: list[Step]
    written: bool = True
    """False where it stands for a level, so that coverage does not ask for an `else`."""

    def parts(self) -> Parts:
        return Parts([self.condition], writes=[], blocks=[self.then, self.otherwise])


@dataclass(eq=False, slots=True)
class Attempt:
    """A check, and for each of its outcomes the steps that follow."""

    span: Span
    call: Call
    check: Check
    results: list[Variable]
    """The target, then the rolls, as those steps know them."""
    outcomes: list[list[Step]]
    """Outcomes that are alike share one list."""

    def parts(self) -> Parts:
        distinct = {id(block): block for block in self.outcomes}
        return Parts([self.call], writes=[], blocks=[*distinct.values()])


@dataclass(eq=False, slots=True)
class For:
    span: Span
    variable: Variable
    items: Expr
    steps: list[Step]

    def parts(self) -> Parts:
        return Parts([self.items], writes=[], blocks=[self.steps])


@dataclass(eq=False, slots=True)
class On:
    """Steps that work on another character's state. They read only names from `let`."""

    span: Span
    who: Expr
    steps: list[Step]
    action: Action | None = None
    """If they run an action, which that character then takes in their own name."""

    def parts(self) -> Parts:
        return Parts([self.who], writes=[], blocks=[self.steps])


Step: TypeAlias = Store | Alter | Let | Run | Reset | Say | Reach | Branch | Attempt | For | On


def every_step(steps: Iterable[Step]) -> Iterator[Step]:
    pending = list(steps)[::-1]
    while pending:
        step = pending.pop()
        yield step
        pending += (inner for block in step.parts().blocks[::-1] for inner in block[::-1])


def formulas_in(steps: Iterable[Step]) -> list[Expr]:
    return [expr for step in every_step(steps) for expr in step.parts().formulas]
