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


def upcoming(run: CharacterRun) -> list[Due]:
    """The first thing that will happen, and each clock that will be running then."""
    start = run.now
    found: dict[Trigger, int] = {}
    # Passing time will report the fault, if it comes to that. The clocks hold until then.
    with suppress(MissingInputError, PlayError, LimitError):
        found = _clocks(run)
        first = _move_to_first(run)
        found = _clocks(run) | ({first: run.now} if first else {})
    order = {trigger: number for number, trigger in enumerate(run.evaluator.model.triggers)}
    return [
        Due(
            run.name,
            trigger.name,
            "effect" if trigger.kind == "timer" else "trigger",
            found[trigger] - start,
        )
        for trigger in sorted(found, key=lambda trigger: (found[trigger], order[trigger]))
    ]


def _clocks(run: CharacterRun) -> dict[Trigger, int]:
    """The game time at which each running clock runs out."""
    evaluator, frame = run.evaluator, run.frame
    found: dict[Trigger, int] = {}
    for trigger in () if evaluator.stopped_by(frame) else evaluator.model.triggers:
        # Each by itself, so that one which cannot be read hides no other.
        with suppress(MissingInputError, PlayError):
            left = run.program.functions[Remaining(trigger)](frame) if trigger.interval else None
            if left is not None:
                found[trigger] = run.now + max(0, left)
    return found


def _move_to_first(run: CharacterRun) -> Trigger | None:
    for _ in range(_MOST_STEPS):
        first: Trigger | None = run.program.due(run.frame)
        if first or (seconds := run.wait(_FARTHEST)) == _FARTHEST:
            return first
        run.move(seconds)
    return None
