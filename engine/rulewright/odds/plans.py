"""What one character goes through in a scenario. Characters are independent, so each has a plan."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeAlias

from rulewright.base.errors import DiceError, RefusedError, RulesError, RulewrightError
from rulewright.base.names import name_key
from rulewright.base.spans import Span
from rulewright.model.commands import Command, Do, Faces, Join, Leave, Pass, RollDice, Set, Values
from rulewright.model.definitions import Slot
from rulewright.model.expressions import Expr
from rulewright.model.validation import no_such_character
from rulewright.playing.assignments import shared_after
from rulewright.playing.command_run import CommandRun
from rulewright.playing.dice import DiceNeededError, DieRequest, Listed
from rulewright.playing.errors import located
from rulewright.playing.evaluator import Evaluator
from rulewright.playing.initializer import Initializer
from rulewright.playing.party import Party
from rulewright.values.dice import Die


class Begin(NamedTuple):
    """The character stands so for certain, and may not have settled."""

    values: tuple[Any, ...]
    at: int


class Look(NamedTuple):
    at: int


class Stretch(NamedTuple):
    """A `pass`, or the part of one up to the next look."""

    seconds: int
    until: Expr | None
    is_last: bool
    span: Span | None


Leg: TypeAlias = Begin | Look | Stretch | Set | Do


@dataclass
class Plan:
    name: str
    legs: list[Leg]


class Planning(NamedTuple):
    initializer: Initializer
    every: int | None
    """The seconds between looks."""
    pulse: Callable[[], None]

    def plans(
        self, script: Sequence[Command], party: Party | None, who: list[str] | None
    ) -> list[Plan]:
        """One for each character who is in the party at the end, or for those of `who`."""
        arrivals = _arrivals(self.initializer.evaluator, script, party)
        for name in who or ():
            if name_key(name) not in arrivals:
                raise no_such_character(name, [one.name for one in arrivals.values()])
        plans = []
        for name, start, at, after in (arrivals[key] for key in map(name_key, who or arrivals)):
            mine = [one for one in script[after:] if _concerns(one, name)]
            plans.append(_Planner(self, name, at).plan(start, mine))
        return plans


class _Arrival(NamedTuple):
    name: str
    start: Join | Begin
    at: int
    after: int
    """How many commands came before."""


def _arrivals(
    evaluator: Evaluator, script: Sequence[Command], party: Party | None
) -> dict[str, _Arrival]:
    """A game's own time counts from 0 here, so that a curve starts at the present."""
    members = party.members if party else {}
    present = {key: _Arrival(one.name, Begin(one.values, 0), 0, 0) for key, one in members.items()}
    shared: dict[Slot, Any] = {}
    now = 0
    for number, command in enumerate(script, 1):
        if isinstance(command, Join):
            for name, values in command.members.items():
                usual: Values = {slot: (one, None) for slot, one in shared.items()}
                join = replace(command, members={name: usual | values})
                present[name_key(name)] = _Arrival(name, join, now, number)
        elif isinstance(command, Leave):
            for name in command.who or []:
                del present[name_key(name)]
        elif isinstance(command, Set) and command.who is None and command.when is None:
            shared = shared_after(evaluator, command, shared)
        elif isinstance(command, Pass):
            now += command.seconds
            if command.until and len(present) > 1:
                message = "Odds take `until` only with one character, since it ties their fates."
                raise RulesError("until-in-odds", message, command.until.span, "Pass a fixed time.")
    return present


def _concerns(command: Command, name: str) -> bool:
    if isinstance(command, Set | Do | RollDice):
        return command.who is None or name in command.who
    return isinstance(command, Pass)


class _Planner:
    def __init__(self, planning: Planning, name: str, now: int) -> None:
        self.initializer, self.every, self.pulse = planning
        self.name = name
        self.now = now
        self.party = Party(0, now)

    def _faces(self, command: Command) -> Faces | None:
        return command.dice.get(self.name) if isinstance(command.dice, dict) else command.dice

    def plan(self, start: Join | Begin, commands: list[Command]) -> Plan:
        self.pulse()
        legs, free = (
            ([start], commands) if isinstance(start, Begin) else self._certain(start, commands)
        )
        later = [leg for command in free for leg in self.legs_of(command)]
        return Plan(self.name, [*legs, *later, Look(self.now)])

    def _certain(self, join: Join, commands: list[Command]) -> tuple[list[Leg], list[Command]]:
        """Plays up to the last step that has given dice, and gives the steps that are left."""
        steps = [join, *commands]
        given = [n for n, one in enumerate(steps) if self._faces(one) is not None]
        certain = given[-1] + 1 if given else 0
        legs: list[Leg] = []
        for number, command in enumerate(steps[:certain]):
            legs += self._play(command, steps[next(n for n in given if n >= number)])
        legs.append(self._begin() if certain else self._unsettled(join))
        return legs, steps[max(1, certain) :]

    def _begin(self) -> Begin:
        return Begin(self.party.member(self.name).values, self.now)

    def _unsettled(self, join: Join) -> Begin:
        evaluator = self.initializer.evaluator
        try:
            frame = self.initializer.frame(join.members[self.name])
        except RulewrightError as error:
            raise located(error, evaluator, None, self.name, self.now) from None
        return Begin(evaluator.layout.values(frame), self.now)

    def legs_of(self, command: Command) -> Iterator[Leg]:
        if isinstance(command, Set | Do):
            yield command
        left = command.seconds if isinstance(command, Pass) else 0
        while left and isinstance(command, Pass):
            # Just before time moves on, so that a look sees every step taken at that moment.
            if self.every and self.now % self.every == 0:
                yield Look(self.now)
            seconds = min(left, self.every - self.now % self.every) if self.every else left
            left -= seconds
            self.now += seconds
            yield Stretch(seconds, command.until, not left, command.span)

    def _play(self, command: Command, next_given: Command) -> Iterator[Leg]:
        faces = self._faces(command)
        listed = Listed(faces or [])

        def ask(request: DieRequest) -> int:
            return listed.face(Die(request.lowest, request.highest), lambda _: request)

        def play(one: Command) -> None:
            self.pulse()
            one = replace(one, who=None, dice=None)
            self.party = CommandRun(self.initializer, self.party, ask).play(one)

        try:
            if isinstance(command, Pass):
                for leg in self.legs_of(command):
                    if isinstance(leg, Stretch):
                        play(replace(command, seconds=leg.seconds))
                    else:
                        yield from (self._begin(), leg)
            elif isinstance(command, Do):
                play(replace(command, refused=False))
            else:
                play(replace(command, gives=None) if isinstance(command, RollDice) else command)
            listed.finish(self.name)
        except RefusedError:
            pass
        except DiceNeededError:
            if faces is not None:
                raise
            message = f"{self.name} has rolled freely by now, so odds cannot take given dice here."
            hint = "Give the earlier steps their dice too, or take these away."
            related = [("this step rolls freely", command.span)] if command.span else []
            raise DiceError("dice-in-odds", message, next_given.span, hint, related) from None
