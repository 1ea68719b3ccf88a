"""`due` and `running` for a joint frame, from those of the shared things and of one character.

A block is looked at again only when something that it reads has changed, so a round costs about
the same however large the party is.
"""

from functools import partial
from typing import TYPE_CHECKING, Any, Literal

from rulewright.compiling import schedule
from rulewright.compiling.layout import (
    BLANKS,
    BLOCKS,
    BLOCKS_A_STEP,
    BOUNDED,
    CURRENT,
    EFFECTS_SEEN,
    LISTENER,
    NAME,
    SETTLED,
    WORK,
    Frame,
)
from rulewright.model.definitions import Slot, Trigger
from rulewright.model.dependencies import others_read

if TYPE_CHECKING:
    from rulewright.compiling.program import Program


class Rounds:
    def __init__(self, program: "Program") -> None:
        self._logs, self._stride = program.logs, program.layout.stride
        parts = [schedule.Part.of(program.model, shared=shared) for shared in (True, False)]
        self._due = [program.compile(partial(schedule.due, part=part)) for part in parts]
        self._running = [program.compile(partial(schedule.running, part=part)) for part in parts]
        self._clamps = [
            (stage[0].shared, len(stage), program.compile(partial(schedule.clamps, slots=stage)))
            for stage in _stages(schedule.clamped(program.model))
        ]

    def due(self, frame: Frame) -> Trigger | None:
        """Leaves the owner of the trigger that it gives as the current block."""
        while True:
            frame[WORK] -= len(frame[BLANKS]) // BLOCKS_A_STEP
            if self._clamps and None in frame[BOUNDED :: self._stride]:
                self._clamp(frame)
            if (trigger := self._first_due(frame)) is not False:
                return trigger

    def _first_due(self, frame: Frame) -> Trigger | Literal[False] | None:
        """False where a restart calls for a new round."""
        stride, last = self._stride, frame[CURRENT]
        first = last if all(frame[SETTLED:last:stride]) else 0
        for start in range(first, len(frame), stride):
            if frame[start + SETTLED]:
                continue
            frame[CURRENT] = start
            is_present = frame[start + NAME]
            if is_present and (trigger := self._due[start > 0](frame)) is not None:
                return trigger  # type: ignore[no-any-return]
            frame[start + SETTLED] = True
            if self._logs and is_present and frame[start + EFFECTS_SEEN] is None:
                frame[LISTENER].note_effects()
        return None

    def _clamp(self, frame: Frame) -> None:
        starts = range(0, len(frame), self._stride)
        for shared, work, clamp in self._clamps:
            for start in starts[:1] if shared else starts[1:]:
                if frame[start + BOUNDED] is None and frame[start + NAME]:
                    frame[CURRENT] = start
                    frame[WORK] -= work
                    clamp(frame)
            frame[WORK] -= len(starts) // 8
        frame[BOUNDED :: self._stride] = [True] * len(starts)

    def running(self, frame: Frame) -> tuple[Any, ...]:
        frame[CURRENT] = 0
        soonest, clocks, meters, alarms = self._running[0](frame)
        alarms = [*alarms]
        for start in frame[BLOCKS].values():
            frame[CURRENT] = start
            seconds, own_clocks, own_meters, own_alarms = self._running[1](frame)
            soonest = min(soonest, seconds)
            clocks += own_clocks
            meters += own_meters
            alarms += own_alarms
        return soonest, clocks, meters, alarms


def _stages(slots: list[Slot]) -> list[list[Slot]]:
    """Runs of slots that one block can clamp without waiting for the others."""
    stages: list[list[Slot]] = []
    for slot in slots:
        if not stages or slot.shared != stages[-1][0].shared or others_read(slot.bounds):
            stages.append([])
        stages[-1].append(slot)
    return stages
