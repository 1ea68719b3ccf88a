"""What one character goes through in a scenario. Characters are independent, so each has a plan."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeAlias, assert_never

from rulewright.base.errors import DiceError, RefusedError, RulesError, RulewrightError
from rulewright.base.names import name_key
from rulewright.base.spans import Span
from rulewright.model import commands as cmd
from rulewright.model.commands import Command, Faces, Values
from rulewright.model.definitions import Slot
from rulewright.model.expressions import Expr
from rulewright.model.validation import no_such_character
from rulewright.playing.assignments import defaults_after
from rulewright.playing.command_run import CommandRun
from rulewright.playing.dice import DiceNeededError, DieRequest, Listed
from rulewright.playing.errors import with_context
from rulewright.playing.evaluator import Evaluator
from rulewright.playing.initializer import Initializer
from rulewright.playing.party import Party
from rulewright.values.dice import Die


class Start(NamedTuple):
    """The character's known state, before any due trigger has run."""

    values: tuple[Any, ...]
    at: int


class Observe(NamedTuple):
    at: int


class Wait(NamedTuple):
    """A `pass`, or the part of one up to the next observation."""

    seconds: int
    until: Expr | None
    is_last: bool
    span: Span | None


Segment: TypeAlias = Start | Observe | Wait | cmd.Set | cmd.Do


@dataclass
class Plan:
    name: str
    segments: list[Segment]


class Planning(NamedTuple):
    initializer: Initializer
    every: int | None
    """The seconds between observations."""
    tick: Callable[[], None]

    def plans(
        self, script: Sequence[Command], party: Party | None, who: list[str] | None
    ) -> list[Plan]:
        """One for each character who is in the party at the end, or for those of `who`."""
        arrivals = _arrivals(self.initializer.evaluator, script, party)
        for name in who or ():
            if name_key(name) not in arrivals:
                raise no_such_character(name, [arrival.name for arrival in arrivals.values()])
        plans = []
        for name, start, at, after in (arrivals[key] for key in map(name_key, who or arrivals)):
            mine = [command for command in script[after:] if _concerns(command, name)]
            plans.append(_Planner(self, name, at).plan(start, mine))
        return plans


class _Arrival(NamedTuple):
    name: str
    start: cmd.Join | Start
    at: int
    after: int
    """How many commands came before."""


def _arrivals(
    evaluator: Evaluator, script: Sequence[Command], party: Party | None
) -> dict[str, _Arrival]:
    """A game's own time counts from 0 here, so that a curve starts at the present."""
    members = party.members if party else {}
    present = {
        key: _Arrival(member.name, Start(member.values, 0), 0, 0) for key, member in members.items()
    }
    defaults: dict[Slot, Any] = {}
    now = 0
    for number, command in enumerate(script, 1):
        if isinstance(command, cmd.Join):
            for name, values in command.members.items():
                usual: Values = {slot: (value, None) for slot, value in defaults.items()}
                join = replace(command, members={name: usual | values})
                present[name_key(name)] = _Arrival(name, join, now, number)
        elif isinstance(command, cmd.Leave):
            for name in command.who or []:
                del present[name_key(name)]
        elif isinstance(command, cmd.Set) and command.who is None and command.when is None:
            defaults = defaults_after(evaluator, command, defaults)
        elif isinstance(command, cmd.Pass):
            now += command.seconds
            if command.until and len(present) > 1:
                message = "Odds take `until` only with one character, since it ties their fates."
                raise RulesError("until-in-odds", message, command.until.span, "Pass a fixed time.")
    return present


def _concerns(command: Command, name: str) -> bool:
    match command:
        case cmd.Set() | cmd.Do() | cmd.RollDice():
            return command.who is None or name in command.who
        case cmd.Pass():
            return True
        case cmd.Narrate() | cmd.Join() | cmd.Leave() | cmd.Expect():
            return False
    assert_never(command)


class _Planner:
    def __init__(self, planning: Planning, name: str, now: int) -> None:
        self.initializer, self.every, self.tick = planning
        self.name = name
        self.now = now
        self.party = Party(0, now)

    def _faces(self, command: Command) -> Faces | None:
        return command.dice.get(self.name) if isinstance(command.dice, dict) else command.dice

    def plan(self, start: cmd.Join | Start, commands: list[Command]) -> Plan:
        self.tick()
        segments, free = (
            ([start], commands) if isinstance(start, Start) else self._certain(start, commands)
        )
        later = [segment for command in free for segment in self.segments_of(command)]
        return Plan(self.name, [*segments, *later, Observe(self.now)])

    def _certain(
        self, join: cmd.Join, commands: list[Command]
    ) -> tuple[list[Segment], list[Command]]:
        """Plays up to the last step that has given dice, and gives the steps that are left."""
        steps = [join, *commands]
        given = [n for n, command in enumerate(steps) if self._faces(command) is not None]
        certain = given[-1] + 1 if given else 0
        segments: list[Segment] = []
        for number, command in enumerate(steps[:certain]):
            segments += self._play(command, steps[next(n for n in given if n >= number)])
        segments.append(self._known_state() if certain else self._unsettled(join))
        return segments, steps[max(1, certain) :]

    def _known_state(self) -> Start:
        return Start(self.party.member(self.name).values, self.now)

    def _unsettled(self, join: cmd.Join) -> Start:
        evaluator = self.initializer.evaluator
        try:
            frame = self.initializer.frame(join.members[self.name])
        except RulewrightError as error:
            raise with_context(error, evaluator, None, self.name, self.now) from None
        return Start(evaluator.layout.values(frame), self.now)

    def segments_of(self, command: Command) -> Iterator[Segment]:
        if isinstance(command, cmd.Set | cmd.Do):
            yield command
        left = command.seconds if isinstance(command, cmd.Pass) else 0
        while left and isinstance(command, cmd.Pass):
            # Just before time moves on, so that it sees every step taken at that moment.
            if self.every and self.now % self.every == 0:
                yield Observe(self.now)
            seconds = min(left, self.every - self.now % self.every) if self.every else left
            left -= seconds
            self.now += seconds
            yield Wait(seconds, command.until, not left, command.span)

    def _play(self, command: Command, next_given: Command) -> Iterator[Segment]:
        faces = self._faces(command)
        listed = Listed(faces or [])

        def ask(request: DieRequest) -> int:
            return listed.face(Die(request.lowest, request.highest), lambda _: request)

        def play(step: Command) -> None:
            self.tick()
            step = replace(step, who=None, dice=None)
            self.party = CommandRun(self.initializer, self.party, ask).play(step)

        try:
            if isinstance(command, cmd.Pass):
                for segment in self.segments_of(command):
                    if isinstance(segment, Wait):
                        play(replace(command, seconds=segment.seconds))
                    else:
                        yield from (self._known_state(), segment)
            elif isinstance(command, cmd.Do):
                play(replace(command, refused=False))
            else:
                play(replace(command, gives=None) if isinstance(command, cmd.RollDice) else command)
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
