"""What falls due next for a character or a party, if nothing else changes."""

from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import Any, TypeAlias

from rulewright.base.errors import LimitError, MissingInputError, PlayError
from rulewright.compiling.layout import CURRENT, NAME
from rulewright.compiling.schedule import NEVER, Remaining
from rulewright.model.definitions import Trigger
from rulewright.playing.frame_run import FrameRun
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


Clocks: TypeAlias = dict[tuple[int, Trigger], int]
"""The game time at which each trigger falls due, by the block that it belongs to."""


def upcoming(run: FrameRun) -> list[Due]:
    """The first thing that will happen in the frame, and each clock that will be running then."""
    start, found = run.now, Clocks()
    # Passing time will report the fault, if it comes to that. The clocks hold until then.
    with suppress(MissingInputError, PlayError, LimitError):
        found = _clocks(run)
        first = _move_to_first(run)
        found = (
            _clocks(run)
            | first
            | {key: at for key, at in found.items() if at == run.now and key[1].times}
        )
    order = {trigger: number for number, trigger in enumerate(run.evaluator.model.triggers)}
    dues = []
    for block, trigger in sorted(found, key=lambda key: (found[key], key[0], order[key[1]])):
        kind = "effect" if trigger.kind == "timer" else "trigger"
        dues.append(Due(run.frame[block + NAME], trigger.name, kind, found[block, trigger] - start))
    return dues


def _clocks(run: FrameRun) -> Clocks:
    evaluator, frame, found = run.evaluator, run.frame, Clocks()
    for block in [0] * run.layout.joint + [*run.layout.characters(frame)]:
        frame[CURRENT], shared = block, run.layout.joint and not block
        for trigger in () if evaluator.stopped_by(frame) else evaluator.model.triggers:
            # Each by itself, so that one which cannot be read hides no other.
            with suppress(MissingInputError, PlayError):
                if trigger.shared == shared and (trigger.interval or trigger.times):
                    left = run.program.functions[Remaining(trigger)](frame)
                    if left not in (None, NEVER):
                        found[block, trigger] = run.now + max(0, left)
    return found


def _move_to_first(run: FrameRun) -> Clocks:
    for _ in range(_MOST_STEPS):
        if first := run.program.due(run.frame):
            return {(run.frame[CURRENT], first): run.now}
        if (seconds := run.wait(_FARTHEST)) == _FARTHEST:
            break
        run.move(seconds)
    return {}
