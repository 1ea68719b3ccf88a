"""What falls due next for a character, if nothing else changes."""

from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import Any

from rulewright.base.errors import LimitError, MissingInputError, PlayError
from rulewright.compiling.schedule import Remaining
from rulewright.model.definitions import Trigger
from rulewright.playing.character_run import CharacterRun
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


def upcoming(turn: CharacterRun) -> list[Due]:
    """The first thing that will happen, and each clock that will be running then."""
    start = turn.now
    found: dict[Trigger, int] = {}
    # Passing time will report the fault, if it comes to that. The clocks hold until then.
    with suppress(MissingInputError, PlayError, LimitError):
        found = _clocks(turn)
        first = _move_to_first(turn)
        found = _clocks(turn) | ({first: turn.now} if first else {})
    order = {trigger: number for number, trigger in enumerate(turn.evaluator.model.triggers)}
    return [
        Due(turn.name, one.name, "effect" if one.kind == "timer" else "trigger", found[one] - start)
        for one in sorted(found, key=lambda one: (found[one], order[one]))
    ]


def _clocks(turn: CharacterRun) -> dict[Trigger, int]:
    """The game time at which each running clock runs out."""
    evaluator, frame = turn.evaluator, turn.frame
    found: dict[Trigger, int] = {}
    for trigger in () if evaluator.stopped_by(frame) else evaluator.model.triggers:
        # Each by itself, so that one which cannot be read hides no other.
        with suppress(MissingInputError, PlayError):
            left = turn.program.functions[Remaining(trigger)](frame) if trigger.interval else None
            if left is not None:
                found[trigger] = turn.now + max(0, left)
    return found


def _move_to_first(turn: CharacterRun) -> Trigger | None:
    for _ in range(_MOST_STEPS):
        first: Trigger | None = turn.program.due(turn.frame)
        if first or (seconds := turn.wait(_FARTHEST)) == _FARTHEST:
            return first
        turn.move(seconds)
    return None
