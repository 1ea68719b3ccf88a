"""What can be done to a party, as checked data. Scenarios and apps both give these."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeAlias

from rulewright.base.spans import Span
from rulewright.model.definitions import Action, Slot
from rulewright.model.expressions import Expr
from rulewright.values.numbers import Exact
from rulewright.values.units import Unit

Values: TypeAlias = dict[Slot, tuple[Any, Span | None]]


Faces: TypeAlias = list[tuple[int | None, Span | None]]


@dataclass(kw_only=True)
class _Command:
    span: Span | None = None
    who: list[str] | None = None
    """None for everybody."""
    when: Expr | None = None
    text: str | None = None
    dice: dict[str, Faces] | Faces | None = None


@dataclass
class Narrate(_Command):
    """Only its text."""


@dataclass
class Join(_Command):
    members: dict[str, Values]


@dataclass
class Leave(_Command):
    pass


@dataclass
class Shift:
    """`+=` or `-=` from outside."""

    adds: bool
    amount: Any
    span: Span | None


@dataclass
class Set(_Command):
    values: Values
    shifts: dict[Slot, Shift] = field(default_factory=dict)

    @property
    def slots(self) -> list[Slot]:
        return [*self.values, *self.shifts]


@dataclass
class Pass(_Command):
    seconds: int
    until: Expr | None = None
    pauses: bool = False
    """Whether the rules' `pause_when` stops the clock."""


@dataclass
class Do(_Command):
    action: Action
    arguments: tuple[Any, ...]
    refused: bool = False


class Approximation(NamedTuple):
    """The number after `about`, as it is written."""

    value: Exact
    unit: Unit | None
    precision: Exact
    """What its last digit is worth."""
    text: str


@dataclass
class Expectation:
    formula: Expr
    written: str
    span: Span
    value: Any
    about: Approximation | None = None


@dataclass
class RollDice(_Command):
    formula: Expr
    gives: Expectation | None = None


@dataclass
class Expect(_Command):
    expectations: list[Expectation] = field(default_factory=list)


Command: TypeAlias = Narrate | Join | Leave | Set | Pass | Do | RollDice | Expect


def expects_something(command: Command) -> bool:
    if isinstance(command, RollDice):
        return command.gives is not None
    return isinstance(command, Expect) or (isinstance(command, Do) and command.refused)


SOLO = "character"


def with_given(script: list[Command], given: Values) -> list[Command]:
    """Everybody joins with these values, and no step then sets the inputs among them."""
    pinned = {slot for slot in given if slot.kind == "input"}
    altered: list[Command] = []
    for command in script:
        if isinstance(command, Join):
            members = {name: values | given for name, values in command.members.items()}
            command = replace(command, members=members)
        elif isinstance(command, Set):
            free = {slot: value for slot, value in command.values.items() if slot not in pinned}
            shifts = {slot: shift for slot, shift in command.shifts.items() if slot not in pinned}
            command = replace(command, values=free, shifts=shifts)
        altered.append(command)
    return altered
