"""The small core that every formula and step is reduced to. Units are settled by now."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from rulewright.base.spans import Span
from rulewright.model.types import Type

if TYPE_CHECKING:
    from rulewright.model.definitions import Action, Check, Effect, Level, Rule, Slot, Trigger


@dataclass(eq=False, slots=True)
class Variable:
    """A parameter, a roll, or a name from `let` or `for`."""

    name: str
    type: Type
    span: Span
    default: "Const | None" = None
    low: "Expr | None" = None
    high: "Expr | None" = None


@dataclass(eq=False, slots=True)
class Expr:
    type: Type
    span: Span


@dataclass(eq=False, slots=True)
class Const(Expr):
    value: Any
    bare: bool = False
    """Written as a number without a unit."""


@dataclass(eq=False, slots=True)
class Local(Expr):
    variable: Variable


@dataclass(eq=False, slots=True)
class Stored(Expr):
    slot: "Slot"


@dataclass(eq=False, slots=True)
class Call(Expr):
    """Arguments stand as they were written, which is the order that their dice are rolled in."""

    target: "Rule | Check | Action"
    arguments: list[tuple[Variable, Expr]]


@dataclass(eq=False, slots=True)
class Op(Expr):
    """An operation on its operands. `operations.py` says what each one does."""

    name: str
    operands: list[Expr]
    detail: Any = None


@dataclass(eq=False, slots=True)
class If(Expr):
    condition: Expr
    then: Expr
    otherwise: Expr


@dataclass(eq=False, slots=True)
class Each(Expr):
    fold: str
    """One of sum, count, any, all, min, max and list."""
    variable: Variable
    source: Expr
    value: Expr
    condition: Expr | None = None


@dataclass(eq=False, slots=True)
class Roll(Expr):
    count: Expr
    sides: Expr | None
    """None for Fate dice."""
    suffixes: list[tuple[str, str, Expr]]
    purpose: str


@dataclass(eq=False, slots=True)
class Applied(Expr):
    """An effect's amount while the effect is active, and `idle` while it is not."""

    effect: "Effect"
    mode: str
    active: Expr
    amount: Expr
    idle: Any


@dataclass(eq=False, slots=True)
class Step:
    span: Span


@dataclass(eq=False, slots=True)
class Store(Step):
    slot: "Slot"
    value: Expr


@dataclass(eq=False, slots=True)
class Let(Step):
    variable: Variable
    value: Expr


@dataclass(eq=False, slots=True)
class Run(Step):
    call: Call


@dataclass(eq=False, slots=True)
class Reset(Step):
    trigger: "Trigger"


@dataclass(eq=False, slots=True)
class Say(Step):
    pieces: list[Expr]


@dataclass(eq=False, slots=True)
class Reach(Step):
    """The log's line for a level that has been reached."""

    level: "Level"
    number: Expr


@dataclass(eq=False, slots=True)
class Branch(Step):
    condition: Expr
    then: list[Step]
    otherwise: list[Step]
    written: bool = True
    """False where it stands for a level, so that coverage does not ask for an `else`."""


@dataclass(eq=False, slots=True)
class Attempt(Step):
    """A check, and for each of its outcomes the steps that follow."""

    call: Call
    check: "Check"
    results: list[Variable]
    """The target, then the rolls, as those steps know them."""
    outcomes: list[list[Step]]


def parts(node: Expr | Step) -> list[Expr]:
    """The formulas directly inside a formula or a step."""
    match node:
        case Op():
            return node.operands
        case Call():
            return [value for _, value in node.arguments]
        case If():
            return [node.condition, node.then, node.otherwise]
        case Applied():
            return [node.active, node.amount]
        case Each():
            return [part for part in (node.source, node.condition, node.value) if part]
        case Roll():
            numbers = (number for _, _, number in node.suffixes)
            return [part for part in (node.count, node.sides, *numbers) if part]
        case Store() | Let():
            return [node.value]
        case Run() | Attempt():
            return [node.call]
        case Say():
            return node.pieces
        case Reach():
            return [node.number]
        case Branch():
            return [node.condition]
    return []


def blocks(step: Step) -> list[list[Step]]:
    """The lists of steps directly inside a step. Outcomes that are alike share one."""
    if isinstance(step, Branch):
        return [step.then, step.otherwise]
    if isinstance(step, Attempt):
        return list({id(block): block for block in step.outcomes}.values())
    return []


def every_step(steps: Iterable[Step]) -> Iterator[Step]:
    pending = list(steps)[::-1]
    while pending:
        step = pending.pop()
        yield step
        pending += (inner for block in blocks(step)[::-1] for inner in block[::-1])


def walk(exprs: Iterable[Expr | None], *, effects: bool = True) -> Iterator[Expr]:
    """Each formula and everything inside it, from left to right."""
    pending = [expr for expr in exprs if expr][::-1]
    while pending:
        expr = pending.pop()
        if effects or not isinstance(expr, Applied):
            yield expr
            pending += parts(expr)[::-1]


def formulas_in(steps: Iterable[Step]) -> list[Expr]:
    return [expr for step in every_step(steps) for expr in parts(step)]
