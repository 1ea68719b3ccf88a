"""Plays the start of a scenario for real, as far as its dice are given."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from rulewright.base.errors import DiceError
from rulewright.compiling.layout import Frame
from rulewright.model import commands as cmd
from rulewright.model.commands import Command
from rulewright.model.definitions import GM
from rulewright.odds.ties import needs_everybody
from rulewright.odds.timeline import Arrival, Event, Timeline
from rulewright.playing.command_run import CommandRun
from rulewright.playing.dice import DieRequest, Listed
from rulewright.playing.frame_run import FrameRun
from rulewright.playing.log import Entry
from rulewright.values.dice import Die


class _FreeRollError(Exception):
    """Somebody who was given no faces must roll."""


class KnownPlay:
    """For the characters who are followed, and everybody whom the rules tie to them."""

    def __init__(self, timeline: Timeline, followed: Sequence[Arrival], *, joint: bool) -> None:
        self.timeline = timeline
        model = timeline.initializer.evaluator.model
        is_tied = joint and needs_everybody(model, timeline.commands)
        self.players = set(timeline.arrivals if is_tied else followed)
        self.has_gm = joint
        names = {arrival.name for arrival in self.players if not arrival.first}
        members = {key: m for key, m in timeline.party.members.items() if m.name in names}
        self.party = replace(timeline.party, members=members)
        self.event = timeline.events[0]
        self.at = 0
        """The state of `party` is that after `event`, or within it, at this time."""

    def play(
        self, events: list[Event], observe: Callable[[Event, int], None]
    ) -> list[tuple[Event, int]]:
        """Gives the events that are left, each with the seconds of it that have been played."""
        self.event, self.at = events[0], events[0].at
        self.party = replace(self.party, now=self.party.now + self.at)
        given = [number for number, event in enumerate(events) if self._faces(event)]
        if not given and isinstance(join := self._for_players(events[0]), cmd.Join):
            self.timeline.tick()
            self.party = CommandRun(self.timeline.initializer, self.party).join_unsettled(join)
        for number, event in enumerate(events[: given[-1] + 1] if given else ()):
            next_given = events[next(later for later in given if later >= number)]
            try:
                self._play(event, observe, is_last=number == given[-1])
            except _FreeRollError as free:
                if not free.args[1:]:
                    raise _too_late(free.args[0], event, next_given) from None
                self.party, self.at = free.args[1:]
                return [(event, self.at - event.at), *((e, 0) for e in events[number + 1 :])]
        return [(event, 0) for event in events[given[-1] + 1 if given else 1 :]]

    def _names(self, event: Event) -> list[str]:
        return [arrival.name for arrival in event.party if arrival in self.players]

    def _faces(self, event: Event) -> dict[str, Listed]:
        """The lists of those who are played here. A plain list is one, whoever rolls."""
        command, rollers = event.command, self._names(event) + [GM] * self.has_gm
        if isinstance(command.dice, dict):
            return {name: Listed(faces) for name, faces in command.dice.items() if name in rollers}
        if command.dice is None:
            return {}
        owners = command.who or (command.members if isinstance(command, cmd.Join) else event.names)
        if isinstance(command, cmd.Do) and command.action.shared:
            owners = [GM]
        if len(event.party) < 2:
            owners = [*event.names, GM]
        return dict.fromkeys((name for name in owners if name in rollers), Listed(command.dice))

    def _for_players(self, event: Event) -> Command | None:
        """Without what odds ignore, and without anybody who is not played here."""
        command, here = replace(event.command, dice=None), {*self.party.names, GM}
        if isinstance(command, cmd.Join):
            names = self._names(event)
            joining = {name: values for name, values in command.members.items() if name in names}
            return replace(command, members=joining)
        if command.who:
            command.who = [
                name
                for name in command.who
                if name in here and (self.has_gm or name in self.party.names)
            ]
        if command.who == [] or isinstance(command, cmd.Expect | cmd.Narrate):
            return None
        if isinstance(command, cmd.Do):
            return replace(command, refused=False, if_able=True)
        return replace(command, gives=None) if isinstance(command, cmd.RollDice) else command

    def _play(self, event: Event, observe: Callable[[Event, int], None], *, is_last: bool) -> None:
        self.event, self.at = event, event.at
        lists, command = self._faces(event), self._for_players(event)
        if isinstance(command, cmd.Pass):
            end = self.party.now + command.length((self.party.starts or 0) + self.party.now)
            for at, seconds, is_observed in self.timeline.pieces(event):
                self.at = at
                if is_observed:
                    observe(event, self.at)
                part = replace(command, seconds=min(seconds, end - self.party.now), to_time=False)
                may_go_free = is_last and not (command.until or event.waiting.to_time)
                if any(entry.kind == "pause" for entry in self._run(part, lists, may_go_free)):
                    end = self.party.now
            self.at = event.at + event.seconds
        elif command:
            self._run(command, lists, may_go_free=False)
        for name, listed in lists.items():
            listed.finish(name)

    def _run(self, command: Command, lists: dict[str, Listed], may_go_free: bool) -> list[Entry]:
        """With `may_go_free`, a free roll after the last given face ends the known play there."""
        self.timeline.tick()
        last_round: list[tuple[FrameRun, Frame]] = []

        def remember(run: FrameRun) -> None:
            if all(listed.used == len(listed.faces) for listed in lists.values()):
                last_round[:] = [(run, run.frame.copy())]

        def ask(request: DieRequest) -> int:
            if listed := lists.get(request.who):
                return listed.face(Die(request.lowest, request.highest), lambda _: request)
            for run, frame in last_round:
                run.frame[:] = frame
                party = replace(played.next_party(), now=run.now)
                raise _FreeRollError(request.who, party, self.at + run.now - self.party.now)
            raise _FreeRollError(request.who)

        can_stop = may_go_free and self.timeline.initializer.evaluator.model.is_joint
        on_round = remember if can_stop else None
        played = CommandRun(self.timeline.initializer, self.party, ask, on_round=on_round)
        self.party = played.play(command)
        return played.log


def _too_late(who: str, event: Event, next_given: Event) -> DiceError:
    message = f"{who} has rolled freely by now, so odds cannot take given dice here."
    hint = "Give the earlier steps their dice too, or take these away."
    if event is next_given:
        hint = f"Give {who} their dice too, or take these away."
    span = event.command.span
    related = [("this step rolls freely", span)] if span and event is not next_given else []
    return DiceError("dice-in-odds", message, next_given.command.span, hint, related)
