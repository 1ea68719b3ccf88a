"""What ends a `pass` early in odds: its `until`, or its time of day."""

from rulewright.compiling.layout import CURRENT, MEMO, Frame, place
from rulewright.model import commands as cmd
from rulewright.model.definitions import TIME
from rulewright.odds.compiled_slice import CompiledSlice


class Stop:
    """It keeps its notes in each block's `MEMO`, so that they are part of a branch's state."""

    def __init__(self, sliced: CompiledSlice, command: cmd.Pass) -> None:
        self.command = command
        self.layout = sliced.layout
        self.probes = [sliced.question(command.until)] if command.until else []
        # For several characters, it matters for whom the condition held a moment ago.
        self._is_each = any(self.layout.joint and probe.is_own for probe in self.probes)
        self.keeps_notes = self._is_each or command.to_time

    def _answers(self, frame: Frame) -> dict[int, bool]:
        answers = {}
        for probe in self.probes:
            for start in probe.blocks(frame):
                frame[CURRENT] = start
                answers[start] = probe.function(frame)
        return answers

    def begin(self, frame: Frame) -> None:
        if self.command.to_time:
            frame[MEMO] = frame[place(TIME)] + self.command.length(frame[place(TIME)])
        if self._is_each and not all((answers := self._answers(frame)).values()):
            for start, holds in answers.items():
                frame[start + MEMO] = holds or None

    def left(self, frame: Frame, most: int) -> int:
        """The seconds that may still pass, which is 0 once it has stopped."""
        answers = self._answers(frame)
        if any(holds and not (self._is_each and frame[at + MEMO]) for at, holds in answers.items()):
            return 0
        for start, holds in answers.items() if self._is_each else ():
            frame[start + MEMO] = holds or None
        return min(most, frame[MEMO] - frame[place(TIME)]) if self.command.to_time else most

    def end(self, frame: Frame) -> None:
        frame[MEMO :: self.layout.stride] = [None] * (len(frame) // self.layout.stride)
