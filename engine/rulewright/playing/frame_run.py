"""One frame during one command: settling, passing time, and logging what the rules do."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from rulewright.base.errors import LimitError
from rulewright.base.names import listing
from rulewright.base.spans import Span
from rulewright.compiling.layout import (
    BLANKS,
    CURRENT,
    EFFECTS_SEEN,
    LISTENER,
    NAME,
    SETTLED,
    WORK,
    Frame,
    place,
    position,
)
from rulewright.compiling.schedule import LAST_FIRINGS, NEVER
from rulewright.compiling.steps import Refusal
from rulewright.model.definitions import STARTS, TIME, Action, Check, Effect, Level, Slot, Trigger
from rulewright.model.expressions import Call, Dice, Expr, Pick, Roll
from rulewright.model.items import Item
from rulewright.model.operation_parts import Site
from rulewright.model.steps import Say
from rulewright.playing import events
from rulewright.playing.dice import DieRequest, FaceSource, Listed
from rulewright.playing.evaluator import Evaluator, Question
from rulewright.playing.horizon import Lookahead, Meter
from rulewright.playing.log import Entry
from rulewright.values.dice import Die, Term

# In the units of `Limits.work`, so that the limit stands for a few seconds whatever is done.
_ENTRY_WORK, DIE_WORK, _SECOND_WORK = 6, 3, 3


_TIME = place(TIME)


class FrameRun:
    """A frame holds one character, or the whole party with what it shares."""

    # A run is made for each character in each command, so what it starts with stands here.
    cause: str | None = None
    actor: int | None = None
    """The block of whoever's steps are running, who may be working on another."""
    on_round: Callable[["FrameRun"], None] | None = None
    _check: Any = None
    _target: Any = None
    _roll: Dice | None = None
    _terms: list[events.RolledTerm]
    _faces: list[int]
    _soonest: Any
    _clocks: list[int]
    _meters: list[Meter]
    _alarms: Sequence[tuple[int, int]]

    def __init__(
        self,
        evaluator: Evaluator,
        frame: Frame,
        log: list[Entry],
        dice: Callable[[str], FaceSource] = lambda _: Listed([]),
        starts: int | None = None,
    ) -> None:
        self.evaluator = evaluator
        self.program = evaluator.program
        self.layout = evaluator.layout
        self.frame = frame
        self.now: int = frame[_TIME] - frame[place(STARTS)]
        self.log = log
        self.dice = dice
        self.starts = starts
        """The time of day that the log counts from, if it shows days."""
        self.unchanged: dict[tuple[int, Slot], Any] = {}
        """What is still so of each block's `Member.unchanged`, with its value."""
        self._effects: dict[int, list[Effect]] = {}
        frame[LISTENER] = self

    @property
    def name(self) -> str:
        start = self.frame[CURRENT] if self.actor is None else self.actor
        return self.frame[start + NAME]  # type: ignore[no-any-return]

    def settle(self, has_moved: bool = False) -> None:
        """`has_moved` says that only time has passed since the last, so items still have tags."""
        frame, program = self.frame, self.program
        if not has_moved:
            self.cause = self.actor = None
            if program.holdings:
                program.holdings.tidy(frame)
        due, fired = self._reported_due if self.on_round else program.due, 0
        while trigger := due(frame):
            fired += 1
            if fired > program.few_firings:
                self._count_firing(trigger, fired)
            if program.logs:
                self.cause, self.actor = trigger.name, frame[CURRENT]
                program.functions[trigger](frame)
                self.cause = self.actor = None
            else:
                program.functions[trigger](frame)
        if not program.logs:
            return
        if frame[EFFECTS_SEEN] is None and not self.layout.joint:
            self.note_effects()
        if self.unchanged:  # a meter moves without an entry
            frame[WORK] -= len(self.unchanged) // 8
            self.unchanged = {
                (start, slot): value
                for (start, slot), value in self.unchanged.items()
                if not slot.rate or frame[start + place(slot)] == value
            }

    def _count_firing(self, trigger: Trigger, fired: int) -> None:
        """Keeps the last few, to name them if there are too many."""
        if fired == self.program.few_firings + 1:
            self._last = deque[Trigger](maxlen=LAST_FIRINGS + 1)
        self._last.append(trigger)
        if fired > self.program.model.limits.settle_events * (
            len(self.frame) // self.layout.stride
        ):
            raise endless_settling([*self._last], self.evaluator)

    def _reported_due(self, frame: Frame) -> Any:
        assert self.on_round is not None
        self.on_round(self)
        return self.program.due(frame)

    def look_at_effects(self) -> list[Effect]:
        """Remembers which of the current block's effects are active."""
        frame, start = self.frame, self.frame[CURRENT]
        effects = self.evaluator.conditional[self.layout.joint and not start]
        frame[start + EFFECTS_SEEN] = True
        frame[WORK] -= len(effects)
        active = self._effects[start] = self.evaluator.active(effects, frame)
        return active

    def note_effects(self) -> None:
        before, after = self._effects.get(self.frame[CURRENT], []), self.look_at_effects()
        if after != before:
            for effects, others, active in ((before, {*after}, False), (after, {*before}, True)):
                for effect in (effect for effect in effects if effect not in others):
                    self.note(events.EffectChanged(effect, active))

    def wait(self, most: int, watched: Sequence[Question] = ()) -> int:
        """How many seconds can pass in one go. `move` then passes them, or fewer."""
        self._soonest, self._clocks, self._meters, self._alarms = self.program.running(self.frame)
        seconds: int = most if self._soonest > most else self._soonest
        if (self._meters or watched or self.layout.has_clock) and seconds > 1:
            return self._lookahead.horizon(self.frame, self._meters, seconds, watched)
        return seconds

    @cached_property
    def _lookahead(self) -> Lookahead:
        return Lookahead(self.evaluator.probes)

    @property
    def is_still(self) -> bool:
        """Whether the last `wait` found that nothing moves, the game's clock aside."""
        return self._soonest == NEVER and not self._meters

    def move(self, seconds: int) -> None:
        frame = self.frame
        frame[WORK] -= _SECOND_WORK
        frame[_TIME] += seconds
        self.now += seconds
        for clock in self._clocks:
            frame[clock] += seconds
        if self._meters:
            self._move_meters(seconds)
        if self.layout.has_clock:
            for alarm, wait in self._alarms:
                frame[alarm] = int(wait == seconds)
            self.layout.write(frame, TIME, frame[_TIME])
            if self.layout.joint:
                frame[SETTLED :: self.layout.stride] = frame[BLANKS]

    def _move_meters(self, seconds: int) -> None:
        frame, runtime = self.frame, self.program.runtime
        for meter, rate, frame[CURRENT] in self._meters:
            moved, site = (
                frame[position(frame, meter)] + rate * seconds,
                Site(runtime.limits, meter.span),
            )
            self.layout.write(frame, meter, runtime.charge_digits(frame, site, moved))

    def touch(self, slot: Slot) -> None:
        self.unchanged.pop((0 if slot.shared else self.frame[CURRENT], slot), None)

    def note(self, event: events.Event, who: str | None = None) -> None:
        self.frame[WORK] -= _ENTRY_WORK
        self.log.append(Entry(self.now, who or self.name, self.cause, event, self.starts))

    # The compiled rules call these.

    def act(self, actor: int | None) -> int | None:
        """Gives whoever acted before."""
        before, self.actor = self.actor, actor
        return before

    def roll(self, roll: Roll, term: Term) -> int:
        return sum(self.dice_of(roll, term))

    def faces(self, roll: Roll, term: Term) -> tuple[int, ...]:
        return tuple(sorted(self.dice_of(roll, term), reverse=True))

    def pick(self, pick: Pick, items: tuple[Any, ...]) -> Any:
        return items[self.dice_of(pick, Term(1, Die(1, len(items))))[0] - 1 if items[1:2] else 0]

    def dice_of(self, roll: Dice, term: Term) -> list[int]:
        self._roll, self._faces = roll, []
        dice = term.roll(self._face)
        if self.program.logs:
            rolled = events.RolledTerm(roll, term, self._faces, sum(dice))
            if self._check:
                self._terms.append(rolled)
            else:
                self.note(events.Rolled(rolled, self.cause))
        return dice

    def _face(self, die: Die) -> int:
        assert self._roll is not None
        self.program.runtime.spend(self.frame, self._roll.span, DIE_WORK)
        face = self.dice(self.name).face(die, self._request)
        self._faces.append(face)
        return face

    def _request(self, die: Die) -> DieRequest:
        check: Check | None = self._check
        purpose = check.name if check else self._roll.purpose if self._roll else ""
        reason = self.cause or purpose or "the roll"
        if not check and purpose and purpose != reason:
            reason = f"{purpose} ({reason})"
        target = events.needing(check, self._target) if check and self._target is not None else None
        target = events.picking(self._roll) or target
        return DieRequest(self.name, str(die), die.lowest, die.highest, reason, target, self.now)

    def rerolling(self) -> None:
        last = self.log[-1]._event if self.log and not self._check else None
        if isinstance(last, events.Rolled):
            last.is_repeated = True

    def checking(self, call: Call) -> None:
        self._check, self._target, self._terms = call.target, None, []

    def aiming(self, target: Any) -> None:
        self._target = target

    def checked(self, call: Call, arguments: tuple[Any, ...], result: tuple[Any, ...]) -> None:
        self._check = None
        self.note(events.Checked(call, arguments, result, self._terms))

    def changed(self, slot: Slot, before: Any, after: Any) -> None:
        self.touch(slot)
        owner = None if slot.shared else self.frame[self.frame[CURRENT] + NAME]
        self.note(events.Changed(slot, before, after), owner)

    def altered(self, holder: Slot, place: int, before: Item, after: Item) -> None:
        self.touch(holder)
        owner = None if holder.shared else self.frame[self.frame[CURRENT] + NAME]
        for column in events.table_of(holder).columns.values():
            if column.is_state and before.cells[column.number] != after.cells[column.number]:
                self.note(events.ItemChanged(holder, place, column, before, after), owner)

    def reached(self, level: Level, number: int) -> None:
        self.cause = level.name or f"{level.track.name} {number}"
        self.note(events.Reached(level, number))

    def said(self, step: Say, values: tuple[Any, ...]) -> None:
        self.note(events.Said(step, values))

    def skipped(self, action: Action, cause: int | Expr) -> None:
        """The cause is the number of a requirement, or a `stop_when`."""
        self.note(events.Skipped(action, reason_for(action, cause)[0]))


def endless_settling(last: list[Trigger], evaluator: Evaluator) -> LimitError:
    triggers = list(dict.fromkeys(last))
    names = listing(dict.fromkeys(trigger.name for trigger in triggers))
    verb = "keeps setting itself off" if len(triggers) == 1 else "keep setting each other off"
    most = evaluator.model.limits.settle_events
    message = f"{names} {verb}: more than the limit of {most:,} things happen in the same second."
    hint = "Have a step end the condition that sets it off, or give it `after`."
    related = [(f"`{trigger.name}`", trigger.span) for trigger in triggers[1:5]]
    return LimitError("limit-settle-events", message, triggers[0].span, hint, related)


def reason_for(action: Action, cause: int | Expr) -> tuple[str, Span]:
    if isinstance(cause, int):
        condition, reason = action.requires[cause]
        return reason(), condition.span
    return f"everything stops while `{cause.span.text}` holds", cause.span


def refusal(
    evaluator: Evaluator, action: Action, arguments: tuple[Any, ...], frame: Frame
) -> tuple[str, Span] | None:
    """Why the action is refused, and the place in the rules that says so."""
    if holdings := evaluator.program.holdings:
        holdings.tidy(frame)
    stop = None if action.shared else evaluator.stopped_by(frame)
    cause = stop or evaluator.program.functions[Refusal(action)](frame, *arguments)
    return None if cause is None else reason_for(action, cause)
