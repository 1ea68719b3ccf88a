"""What falls due next for a character, if nothing else changes."""

from dataclasses import asdict, dataclass
from typing import Any

from rulewright.checking.model import Trigger
from rulewright.compiling.layout import place
from rulewright.playing.turn import Turn
from rulewright.values.quantity import show_duration

# A meter that is read second by second is followed only so far.
_MOST_STEPS = 2000
_FARTHEST = 100 * 365 * 86400


@dataclass(frozen=True)
class Due:
    who: str
    name: str
    kind: str
    """`trigger`, or `effect` for one that runs out."""
    seconds: int
    """From now."""

    @property
    def text(self) -> str:
        verb = " ends" if self.kind == "effect" else ""
        return f"{self.name}{verb} in {show_duration(self.seconds)}"

    def to_json(self) -> dict[str, Any]:
        return {**asdict(self), "text": self.text}


def upcoming(turn: Turn) -> list[Due]:
    """Each clock that is running, and whatever a meter sets off before the first of them."""
    referee, frame, start = turn.referee, turn.frame, turn.now
    running = set(turn.program.running(frame)[1])
    found: dict[Trigger, int] = {
        trigger: max(0, referee.value(trigger.interval, frame) - frame[place(trigger.clock)])
        for trigger in referee.model.triggers
        if trigger.clock and trigger.interval and place(trigger.clock) in running
    }
    for _ in range(_MOST_STEPS):
        if trigger := turn.program.due(frame):
            passed = turn.now - start
            # A clock that would have run out by now has been stopped on the way.
            found = {one: left for one, left in found.items() if left >= passed} | {trigger: passed}
            break
        seconds = turn.wait(_FARTHEST)
        if seconds == _FARTHEST:
            break
        turn.move(seconds)
    order = {trigger: number for number, trigger in enumerate(referee.model.triggers)}
    return [
        Due(turn.name, one.name, "effect" if one.kind == "timer" else "trigger", found[one])
        for one in sorted(found, key=lambda one: (found[one], order[one]))
    ]
