"""When each command of a script comes, and who is in the party then. No die can change that."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from rulewright.base.names import name_key
from rulewright.model import commands as cmd
from rulewright.model.commands import Command, Values
from rulewright.model.definitions import DAY
from rulewright.model.validation import no_such_character
from rulewright.playing.assignments import defaults_after, defaults_without
from rulewright.playing.initializer import Initializer
from rulewright.playing.party import Party


@dataclass(eq=False)
class Arrival:
    """One stay of a character in the party."""

    name: str
    at: int
    first: int
    """The number of the event that brings them."""
    last: int | None = None
    """That of their leaving."""


@dataclass(eq=False)
class Event:
    command: Command
    at: int
    party: list[Arrival]
    """After the command."""
    seconds: int = 0
    """The most that a `pass` takes."""
    is_late: bool = False
    """Whether an earlier `until` may have held the game's clock back."""

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(arrival.name for arrival in self.party)

    @property
    def waiting(self) -> cmd.Pass:
        """The `pass`, with a time of day only where its length differs between games."""
        assert isinstance(self.command, cmd.Pass)
        return self.command if self.is_late else replace(self.command, to_time=False)


class Timeline:
    """A game's own time counts from 0 here, so that a curve starts at the present."""

    def __init__(
        self,
        initializer: Initializer,
        script: Sequence[Command],
        party: Party,
        every: int | None,
        tick: Callable[[], None],
    ) -> None:
        self.initializer, self.every, self.tick = initializer, every, tick
        """`every` is the seconds between observations, and `tick` lets the caller stop the work."""
        self.party = party
        present = {key: Arrival(member.name, 0, 0) for key, member in party.members.items()}
        self.arrivals = list(present.values())
        self.events = [Event(cmd.Narrate(), 0, self.arrivals[:])] if present else []
        self.end, defaults, is_late = 0, party.defaults, False
        for number, command in enumerate(script, len(self.events)):
            seconds = 0
            if isinstance(command, cmd.Join):
                usual: Values = {slot: (value, None) for slot, value in defaults.items()}
                members = {name: usual | values for name, values in command.members.items()}
                command = replace(command, members=members)
                for name in members:
                    self.arrivals.append(Arrival(name, self.end, number))
                    present[name_key(name)] = self.arrivals[-1]
            elif isinstance(command, cmd.Leave):
                for name in command.who or []:
                    present.pop(name_key(name)).last = number
                defaults = defaults_without(defaults, command.who or [])
            elif isinstance(command, cmd.Set) and command.who is None and command.when is None:
                defaults = defaults_after(initializer.evaluator, command, defaults)
            elif isinstance(command, cmd.Pass):
                seconds = command.length((party.starts or 0) + party.now + self.end)
                seconds = DAY if is_late and command.to_time else seconds
            self.events.append(Event(command, self.end, [*present.values()], seconds, is_late))
            self.end += seconds
            is_late |= isinstance(command, cmd.Pass) and command.until is not None
        self._final = present

    @property
    def commands(self) -> list[Command]:
        return [event.command for event in self.events]

    def wanted(self, who: list[str] | None) -> list[Arrival]:
        """Those of `who`, or else everybody who is in the party at the end."""
        for name in who or ():
            if name_key(name) not in self._final:
                raise no_such_character(name, [arrival.name for arrival in self._final.values()])
        return [self._final[key] for key in dict.fromkeys(map(name_key, who or self._final))]

    def pieces(self, event: Event, done: int = 0) -> Iterator[tuple[int, int, bool]]:
        """The start and length of each part of a `pass`, and whether it follows an observation.

        That comes just before time moves on, so that it sees every step taken at that moment.
        """
        at, end, every = event.at + done, event.at + event.seconds, self.every
        while at < end:
            seconds = min(end - at, every - at % every) if every else end - at
            yield at, seconds, bool(every and at % every == 0)
            at += seconds
