"""What the characters who are followed together go through in a scenario."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias, assert_never

from rulewright.base.errors import RulewrightError
from rulewright.compiling.layout import Frame, Layout, place
from rulewright.model import commands as cmd
from rulewright.model.definitions import GM, PARTY
from rulewright.odds.known_play import KnownPlay
from rulewright.odds.timeline import Arrival, Event, Timeline
from rulewright.playing.errors import with_context
from rulewright.playing.evaluator import Evaluator
from rulewright.playing.party import Party
from rulewright.values.quantity import show_clock

Blocks: TypeAlias = dict[str, int]
"""Where each character's block starts in the plan's frame."""


class Start(NamedTuple):
    """The known state, before any due trigger has run."""

    frame: Frame
    at: int


class Observe(NamedTuple):
    at: int
    blocks: dict[Arrival, int]
    party: tuple[str, ...]


class Wait(NamedTuple):
    """A `pass`, or the part of one up to the next observation."""

    command: cmd.Pass
    seconds: int
    is_first: bool
    is_last: bool


class Choose(NamedTuple):
    """Reads an action's `when` for everybody, before the first of them takes it."""

    command: cmd.Do
    blocks: Blocks


class Change(NamedTuple):
    """A command, for those of the plan whom it concerns. An action is for one at a time."""

    command: cmd.Set | cmd.Do | cmd.Join | cmd.Leave
    blocks: Blocks
    party: tuple[str, ...]
    if_chosen: bool = False


Segment: TypeAlias = Start | Observe | Wait | Choose | Change


@dataclass
class Plan:
    name: str
    """For messages and for seeding samples."""
    segments: list[Segment]
    size: int
    """How many characters are followed together."""


class Planner:
    """Plans for some of a timeline's arrivals, in a frame of that layout."""

    def __init__(self, timeline: Timeline, layout: Layout, followed: Sequence[Arrival]) -> None:
        self.timeline = timeline
        self.layout = layout
        self.followed = followed
        stride = layout.stride if layout.joint else 0
        self.starts = {arrival: stride * number for number, arrival in enumerate(followed, 1)}

    def plan(self) -> Plan:
        timeline, joint = self.timeline, self.layout.joint
        # A character who has a frame to themselves is followed only while in the party.
        first = 0 if joint else self.followed[0].first
        events = timeline.events[first : None if joint else self.followed[0].last]
        segments: list[Segment] = []
        known = KnownPlay(timeline, self.followed, joint=joint)
        rest = known.play(events, lambda event, at: segments.extend(self._known(known, event, at)))
        segments.append(self._start(known.party, known.event, known.at))
        for event, done in rest:
            segments += self._segments(event, done)
        if events[-1] is timeline.events[-1]:
            segments.append(self._observe(events[-1], timeline.end))
        name = self.followed[0].name if len(self.followed) == 1 else GM
        return Plan(name, segments, len(self.followed))

    def _known(self, known: KnownPlay, event: Event, at: int) -> list[Segment]:
        return [self._start(known.party, event, at), self._observe(event, at)]

    def _present(self, event: Event) -> dict[Arrival, int]:
        return {arrival: at for arrival, at in self.starts.items() if arrival in event.party}

    def _observe(self, event: Event, at: int) -> Observe:
        return Observe(at, self._present(event), event.names)

    def _start(self, party: Party, event: Event, at: int) -> Start:
        blocks = [
            party.block(party.member(arrival.name))
            if arrival in event.party
            else (None,) * len(party.world.values)
            for arrival in self.followed
        ]
        frame = self.layout.frame(*[party.block(party.world)] * self.layout.joint, *blocks)
        frame[place(PARTY)] = event.names
        return Start(frame, at)

    def _segments(self, event: Event, done: int) -> Iterator[Segment]:
        """`done` is how many seconds of a `pass` have been played already."""
        present = {arrival.name: start for arrival, start in self._present(event).items()}
        command = event.command
        blocks = {name: present[name] for name in command.who or present if name in present}
        match command:
            case cmd.Pass():
                for at, seconds, is_observed in self.timeline.pieces(event, done):
                    if is_observed:
                        yield self._observe(event, at)
                    is_last = at + seconds == event.at + event.seconds
                    yield Wait(event.waiting, seconds, at == event.at, is_last)
            case cmd.Do() if command.action.shared:
                yield Change(command, {GM: 0}, event.names)
            case cmd.Do():
                choose = command.when is not None and len(blocks) > 1
                if choose:
                    yield Choose(command, blocks)
                for name, start in blocks.items():
                    yield Change(command, {name: start}, event.names, choose)
            case cmd.Set():
                if blocks or any(slot.shared for slot in command.slots):
                    yield Change(command, blocks, event.names)
            case cmd.Join() | cmd.Leave():
                joining = {name: present[name] for name in _joining(command) if name in present}
                if self.layout.joint:
                    yield Change(command, joining, event.names)
            case cmd.Narrate() | cmd.RollDice() | cmd.Expect():
                pass
            case _:
                assert_never(command)


def _joining(command: cmd.Join | cmd.Leave) -> list[str]:
    return list(command.members) if isinstance(command, cmd.Join) else []


def in_segment(
    error: RulewrightError | RecursionError,
    evaluator: Evaluator,
    frame: Frame | None,
    plan: Plan,
    segment: Segment,
    at: int,
) -> RulewrightError:
    fault = with_context(error, evaluator, frame, plan.name, show_clock(at))
    fault._add_context(span=None if isinstance(segment, Start | Observe) else segment.command.span)
    return fault
