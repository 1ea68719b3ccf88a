"""The checked definitions. The checker fills these in, and nothing alters them afterwards."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeAlias, assert_never

from rulewright.base.spans import Source, Span
from rulewright.model.expressions import (
    COLLECT,
    Call,
    Const,
    Each,
    Expr,
    Stored,
    Variable,
    constant_values,
    present,
)
from rulewright.model.items import Item, with_cells
from rulewright.model.kinds import Kind, RuleKind, SlotKind, TriggerKind
from rulewright.model.prose import Noted, Notes
from rulewright.model.steps import Step, formulas_in
from rulewright.model.types import (
    CHARACTER,
    SECONDS,
    UNKNOWN,
    Choice,
    ListOf,
    Row,
    Type,
    choice,
)


@dataclass(eq=False, repr=False)
class Named(Noted):
    name: str
    kind: Kind
    span: Span
    notes: Notes | None = None
    shared: bool = False
    """Whether there is one for the whole game. For a rule, column or check, the graph finds out."""
    hidden: bool = False
    """A rule or state that lists leave out, or an action that only the rules' steps may run."""

    def __repr__(self) -> str:
        return f"<{self.kind} {self.name}>"


@dataclass(eq=False, repr=False)
class Reads:
    """What the dependency graph has found out about a definition."""

    random: bool = False
    slots: int = 0
    """A bit for each slot that it may read, however indirectly."""
    others: int = 0
    """Those of them that it may read through a character."""


@dataclass(eq=False, repr=False)
class Value(Reads, Named):
    type: Type = UNKNOWN
    declared_in: Source | None = None
    """The file that gives its unit. Bare numbers fit it there."""
    low: Expr | None = None
    high: Expr | None = None
    final: Rule | None = None
    """What reading it gives, where effects or bounds make that differ from its base."""


@dataclass(eq=False, repr=False)
class Slot(Value):
    """Something that a character, or the game, stores."""

    kind: SlotKind
    index: int = -1
    default: Const | None = None
    start: Expr | None = None
    aliases: tuple[str, ...] = ()
    rate: Expr | None = None
    """For a meter, what each second adds."""
    moves: Expr | None = None
    timer: Trigger | None = None
    """For an effect that lasts a while, what switches it off."""

    @property
    def is_hidden(self) -> bool:
        match self.kind:
            case "clock" | "count" | "mark" | "alarm" | "built-in":
                return True
            case "input" | "state" | "track" | "effect":
                return False
        assert_never(self.kind)

    @property
    def bounds(self) -> list[Expr]:
        return present(self.low, self.high)

    @cached_property
    def has_moving_bounds(self) -> bool:
        return constant_values(self.bounds) is None

    @property
    def timing(self) -> list[Expr]:
        """The formulas that are read as time passes. An input's bounds are in its final form."""
        return [] if self.kind == "input" else present(self.moves, self.rate, *self.bounds)

    def formulas(self) -> list[Expr]:
        return present(self.start, *self.timing)


@dataclass(eq=False, repr=False)
class Rule(Value):
    """Something computed: a rule, an effect's flag, or a part that the checker has named."""

    kind: RuleKind
    parameters: list[Variable] = field(default_factory=list)
    body: Expr | None = None
    base: Value | None = None
    """For the kind `final`, the value that it is the final form of."""

    def formulas(self) -> list[Expr]:
        return present(self.body)


@dataclass(eq=False, repr=False)
class Column(Reads, Named):
    number: int = 0
    type: Type = UNKNOWN
    declared_in: Source | None = None
    default: tuple[Any, Span] | None = None
    computed: list[Rule] = field(default_factory=list)
    """The cells that are not constant."""
    is_state: bool = False
    """Whether each item has a value of its own here."""
    low: Any = None
    high: Any = None
    """For state: a value, or the column that gives it."""
    bit: int = 0
    """For state: what stands for it among the slots that something reads."""

    def formulas(self) -> list[Expr]:
        return [Call(self.type, cell.span, cell, []) for cell in self.computed]


@dataclass(eq=False)
class Bands:
    """Where each band starts, and what it leads to: a row, the next key's lookup, or nothing.

    A start is a number and 0 or 1, for just before it or just after. The first band has none.
    """

    starts: list[tuple[Any, int]]
    targets: list[Target | None]


@dataclass(eq=False)
class Words:
    """What each flag, choice or row leads to."""

    targets: dict[Any, Target]
    otherwise: Target | None


Target: TypeAlias = Row | Bands | Words


@dataclass(eq=False, repr=False)
class Table(Named):
    columns: dict[str, Column] = field(default_factory=dict)
    counters: list[Column] = field(default_factory=list)
    """Each item's clocks and counts. Their cells follow those of `columns`."""
    has_state: bool = False
    rows: list[Row] = field(default_factory=list)
    named: dict[str, Row] = field(default_factory=dict)
    is_named: bool = False
    single: bool = False
    """Each row is one value, and looking it up gives that value."""
    keys: list[Variable] = field(default_factory=list)
    rounding: str | None = None
    roll: Rule | None = None
    lookup: Target | None = None
    digit_dice: int = 0
    """For `d66` and `d666` as books mean them: how many d6 give a digit each."""
    damaged: bool = False
    """It has a fault, so a row or a column that seems missing is no news."""


@dataclass(eq=False, repr=False)
class Effect(Named):
    """An effect, or one level of a track."""

    active: Rule = field(kw_only=True)
    track: Slot | None = None
    level: int | None = None

    @property
    def label(self) -> str:
        if self.track is None:
            return self.name
        place = f"{self.track.name} {self.level}"
        return place if self.name == place else f"{self.name} ({place})"


@dataclass(eq=False, repr=False)
class Level(Named):
    """A level as it is written, which may stand for several."""

    track: Slot = field(kw_only=True)
    numbers: range = range(0)


@dataclass(eq=False, repr=False)
class Outcome(Named):
    condition: Expr | None = None
    like: Outcome | None = None


@dataclass(eq=False, repr=False)
class Check(Reads, Named):
    parameters: list[Variable] = field(default_factory=list)
    rolls: list[tuple[Variable, Expr]] = field(default_factory=list)
    target: tuple[Variable, Expr] | None = None
    outcomes: dict[str, Outcome] = field(default_factory=dict)
    aim: str = ""
    """`or under` or `or more`, where an outcome compares the roll with the target."""
    damaged: bool = False

    @property
    def type(self) -> Choice:
        return choice({key: outcome.name for key, outcome in self.outcomes.items()})

    def formulas(self) -> list[Expr]:
        conditions = (outcome.condition for outcome in self.outcomes.values())
        return present(
            *(roll for _, roll in self.rolls), self.target and self.target[1], *conditions
        )


@dataclass(eq=False, repr=False)
class PerItem:
    """What a trigger with `for` has, in place of slots of its own."""

    holder: Slot
    item: Variable
    clock: Column
    count: Column | None
    """It is raised before the trigger's steps run, so that a copy of the item takes it along."""
    mark: Column
    """0 at rest. Else the first second that the clock has yet to count, or that of the alarm."""
    rings: bool
    """Whether it has `at`."""
    interval: Rule | None
    """Takes the item."""
    test: Expr | None = None
    """The `if` of the `for`, which is also part of the trigger's condition."""

    def stopped(self, item: Item, now: int) -> Item:
        """With its clock brought up to date, and no alarm."""
        mark, clock = item.cells[self.mark.number], item.cells[self.clock.number]
        clock += now + 1 - mark if mark and not self.rings else 0
        return with_cells(item, [(self.mark.number, 0), (self.clock.number, clock)])

    def for_each(self, expr: Expr) -> Expr:
        items = Stored(self.holder.type, self.item.span, self.holder)
        return Each(ListOf(expr.type), expr.span, COLLECT, self.item, items, expr)


@dataclass(eq=False, repr=False)
class Trigger(Named):
    kind: TriggerKind
    condition: Expr | None = None
    interval: Expr | None = None
    """In whole seconds."""
    times: Expr | None = None
    """For `at`: a list of whole seconds since midnight."""
    alarm: Slot | None = None
    """For `at`: set from when the clock comes to a time until the trigger fires or is dropped."""
    repeats: bool = False
    pauses: bool = False
    clock: Slot | None = None
    count: Slot | None = None
    each: PerItem | None = None
    steps: list[Step] = field(default_factory=list)

    @property
    def counters(self) -> list[Slot]:
        return [slot for slot in (self.clock, self.count) if slot]

    @property
    def timing(self) -> list[Expr]:
        """The formulas that decide when it fires."""
        return [*map(self.whole, present(self.condition, self.interval, self.times))]

    def whole(self, expr: Expr) -> Expr:
        """One of its formulas, for all of its items if it has `for`."""
        return self.each.for_each(expr) if self.each else expr

    def formulas(self) -> list[Expr]:
        return [*self.timing, *formulas_in(self.steps)]


@dataclass(eq=False, repr=False)
class Action(Reads, Named):
    parameters: list[Variable] = field(default_factory=list)
    requires: list[tuple[Expr, Callable[[], str]]] = field(default_factory=list)
    """Each condition, and what to say when it fails."""
    steps: list[Step] = field(default_factory=list)

    def formulas(self) -> list[Expr]:
        return [*(condition for condition, _ in self.requires), *formulas_in(self.steps)]


Dependency: TypeAlias = Slot | Rule | Column | Check | Action
"""Whatever a formula can read or run."""


GM = "GM"
SOLO = "character"
"""The name of a character who is given none."""


def _built_in(index: int, name: str, kind: Type, start: Any, *, shared: bool = True) -> Slot:
    nowhere = Source("", "").whole()
    slot = Slot(name, "built-in", nowhere, shared=shared, slots=1 << index, type=kind, index=index)
    slot.start = Const(kind, nowhere, start)
    return slot


# Every model starts with these slots. Play fills them in, and no save holds them.
TIME = _built_in(0, "the clock", SECONDS, 0)
"""Seconds since the midnight before the game began."""
STARTS = _built_in(1, "the starting time", SECONDS, 0)
PARTY = _built_in(2, "party", ListOf(CHARACTER), (SOLO,))
ME = _built_in(3, "me", CHARACTER, SOLO, shared=False)
BUILT_IN = (TIME, STARTS, PARTY, ME)
DAY = 86400
