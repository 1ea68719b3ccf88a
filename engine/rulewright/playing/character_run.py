"""One character during one command: settling, passing time, and logging what the rules do."""

from collections.abc import Sequence
from typing import Any

from rulewright.base.errors import LimitError
from rulewright.base.names import listing
from rulewright.compiling.layout import EFFECTS_SEEN, FIRST_SLOT, LISTENER, WORK, Frame, place
from rulewright.model.definitions import Action, Check, Level, Slot, Trigger
from rulewright.model.expressions import Call, Roll
from rulewright.model.operations import Site
from rulewright.model.steps import Say
from rulewright.playing import events
from rulewright.playing.dice import DieRequest, FaceSource
from rulewright.playing.evaluator import Evaluator, Question
from rulewright.playing.log import Entry
from rulewright.values.dice import Die, Term

# In the units of `Limits.work`, so that the limit stands for a few seconds whatever is done.
_ENTRY_WORK, DIE_WORK, _SECOND_WORK = 6, 3, 3
LAST_FIRINGS = 100


class CharacterRun:
    def __init__(
        self,
        evaluator: Evaluator,
        name: str,
        frame: Frame,
        now: int,
        dice: FaceSource,
        log: list[Entry],
    ) -> None:
        self.evaluator = evaluator
        self.program = evaluator.program
        self.name = name
        self.frame = frame
        self.now = now
        self.dice = dice
        self.log = log
        self.cause: str | None = None
        self.effects: list[Any] = []
        self.unchanged: dict[Slot, Any] = {}
        """The slots of `Member.unchanged` that still are so, with their values."""
        self._check: Any = None
        self._target: Any = None
        self._terms: list[events.RolledTerm] = []
        self._roll: Roll | None = None
        self._faces: list[int] = []
        self._clocks: list[int] = []
        self._meters: list[tuple[Slot, Any]] = []
        frame[LISTENER] = self

    def settle(self) -> None:
        frame, due, functions = self.frame, self.program.due, self.program.functions
        left = self.program.model.limits.settle_events
        last: list[Trigger] = []
        self.cause = None
        while trigger := due(frame):
            left -= 1
            if left < LAST_FIRINGS:
                last.append(trigger)
                if left < 0:
                    raise endless_settling(last, self.evaluator)
            self.cause = trigger.name
            functions[trigger](frame)
            self.cause = None
        if frame[EFFECTS_SEEN] is None and self.program.logs:
            self._note_effects()
        if self.unchanged:  # a meter moves without an entry
            frame[WORK] -= len(self.unchanged) // 8
            held = self.unchanged.items()
            self.unchanged = {
                slot: value for slot, value in held if not slot.rate or frame[place(slot)] == value
            }

    def look_at_effects(self) -> None:
        self.effects = self.evaluator.active(self.evaluator.conditional, self.frame)
        self.frame[EFFECTS_SEEN] = True
        self.frame[WORK] -= len(self.evaluator.conditional)

    def _note_effects(self) -> None:
        before = self.effects
        self.look_at_effects()
        if self.effects != before:
            for effects, others, active in (
                (before, self.effects, False),
                (self.effects, before, True),
            ):
                for effect in [changed for changed in effects if changed not in {*others}]:
                    self.note(events.EffectChanged(effect, active))

    def wait(self, most: int, watched: Sequence[Question] = ()) -> int:
        """How many seconds can pass in one go. `move` then passes them, or fewer."""
        soonest, self._clocks, self._meters = self.program.running(self.frame)
        seconds: int = most if soonest > most else soonest
        if self._meters and seconds > 1:
            return self.evaluator.horizon(self.frame, self._meters, seconds, watched)
        return seconds

    @property
    def is_still(self) -> bool:
        """Whether the last `wait` found that nothing moves."""
        return not (self._clocks or self._meters)

    def move(self, seconds: int) -> None:
        frame, runtime = self.frame, self.program.runtime
        frame[WORK] -= _SECOND_WORK
        for clock in self._clocks:
            frame[clock] += seconds
        for meter, rate in self._meters:
            moved = frame[FIRST_SLOT + meter.index] + rate * seconds
            moved = runtime.charge_digits(frame, Site(runtime.limits, meter.span), moved)
            self.program.layout.write(frame, meter, moved)
        self.now += seconds

    def note(self, event: events.Event) -> None:
        self.frame[WORK] -= _ENTRY_WORK
        self.log.append(Entry(self.now, self.name, self.cause, event))

    # The compiled rules call these.

    def roll(self, roll: Roll, term: Term) -> int:
        self._roll, self._faces = roll, []
        total = term.roll(self._face)
        if self.program.logs:
            rolled = events.RolledTerm(roll, term, self._faces, total)
            if self._check:
                self._terms.append(rolled)
            else:
                self.note(events.Rolled(rolled, self.cause))
        return total

    def _face(self, die: Die) -> int:
        assert self._roll is not None
        self.program.runtime.spend(self.frame, self._roll.span, DIE_WORK)
        face = self.dice.face(die, self._request)
        self._faces.append(face)
        return face

    def _request(self, die: Die) -> DieRequest:
        check: Check | None = self._check
        purpose = check.name if check else self._roll.purpose if self._roll else ""
        reason = self.cause or purpose or "the roll"
        if not check and purpose and purpose != reason:
            reason = f"{purpose} ({reason})"
        target = events.needing(check, self._target) if check and self._target is not None else None
        return DieRequest(self.name, str(die), die.lowest, die.highest, reason, target, self.now)

    def checking(self, call: Call) -> None:
        self._check, self._target, self._terms = call.target, None, []

    def aiming(self, target: Any) -> None:
        self._target = target

    def checked(self, call: Call, arguments: tuple[Any, ...], result: tuple[Any, ...]) -> None:
        self._check = None
        self.note(events.Checked(call, arguments, result, self._terms))

    def changed(self, slot: Slot, before: Any, after: Any) -> None:
        self.unchanged.pop(slot, None)
        self.note(events.Changed(slot, before, after))

    def reached(self, level: Level, number: int) -> None:
        self.cause = level.name or f"{level.track.name} {number}"
        self.note(events.Reached(level, number))

    def said(self, step: Say, values: tuple[Any, ...]) -> None:
        self.note(events.Said(step, values))

    def skipped(self, action: Action, requirement: int) -> None:
        self.note(events.Skipped(action, requirement))


def endless_settling(last: list[Trigger], evaluator: Evaluator) -> LimitError:
    triggers = list(dict.fromkeys(last))
    names = listing(dict.fromkeys(trigger.name for trigger in triggers))
    verb = "keeps setting itself off" if len(triggers) == 1 else "keep setting each other off"
    most = evaluator.model.limits.settle_events
    message = f"{names} {verb}: more than the limit of {most:,} things happen in the same second."
    hint = "Have a step end the condition that sets it off, or give it `after`."
    related = [(f"`{trigger.name}`", trigger.span) for trigger in triggers[1:5]]
    return LimitError("limit-settle-events", message, triggers[0].span, hint, related)
