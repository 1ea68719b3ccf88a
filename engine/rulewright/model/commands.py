"""What can be done to a party, as checked data. Scenarios and apps both give these."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeAlias, assert_never

from rulewright.base.spans import Span
from rulewright.model.definitions import DAY, Action, Slot
from rulewright.model.expressions import Expr, present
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
    to_time: bool = False
    """Whether `seconds` is a time of day to go on to."""

    def length(self, time: int) -> int:
        """The seconds that it asks for when the clock shows `time`."""
        return (self.seconds - time - 1) % DAY + 1 if self.to_time else self.seconds


@dataclass
class Do(_Command):
    action: Action
    arguments: tuple[Any, ...]
    refused: bool = False
    if_able: bool = False
    """Whether those whom the rules refuse are skipped."""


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


class Start(NamedTuple):
    """How a game is set up."""

    given: Values
    """Shared values for the game, and own values for everybody as they join."""
    starts: int | None = None


class Script(NamedTuple):
    start: Start
    commands: list[Command]


def with_given(script: Script, given: Values) -> Script:
    """The game starts and everybody joins with these values. No step then sets those inputs."""
    pinned = {slot for slot in given if slot.kind == "input"}
    shared = {slot: value for slot, value in given.items() if slot.shared}
    own = {slot: value for slot, value in given.items() if not slot.shared}
    altered: list[Command] = []
    for command in script.commands:
        if isinstance(command, Join):
            members = {name: values | own for name, values in command.members.items()}
            command = replace(command, members=members)
        elif isinstance(command, Set):
            free = {slot: value for slot, value in command.values.items() if slot not in pinned}
            shifts = {slot: shift for slot, shift in command.shifts.items() if slot not in pinned}
            command = replace(command, values=free, shifts=shifts)
        altered.append(command)
    return Script(script.start._replace(given=script.start.given | shared), altered)


def formulas_of(command: Command) -> list[Expr]:
    match command:
        case Pass():
            return present(command.until)
        case RollDice():
            return present(command.when, command.formula)
        case Expect():
            return present(command.when, *(test.formula for test in command.expectations))
        case Narrate() | Join() | Leave() | Set() | Do():
            return present(command.when)
    assert_never(command)
