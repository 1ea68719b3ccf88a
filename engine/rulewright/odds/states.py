"""The distinct states that exact odds have met, each a tuple of the places that can differ."""

from collections.abc import Callable
from operator import itemgetter
from typing import Any

from rulewright.compiling.layout import HISTORY, ITEMS_MOVED, LISTENER, MEMO, Frame, place
from rulewright.model import commands as cmd
from rulewright.model.definitions import TIME
from rulewright.model.items import holds_items
from rulewright.odds.compiled_slice import CompiledSlice
from rulewright.odds.plans import Change, Plan
from rulewright.values.dice_odds import TooManyCasesError

_PLACES_A_STATE = 10
_PRECOMPUTED_FRAMES = 4


class States:
    def __init__(self, sliced: CompiledSlice, plan: Plan) -> None:
        self.layout = layout = sliced.layout
        # An input is the same in every branch, unless a step sets it only where a condition holds.
        # One that is moved by an amount is carried along in the same way.
        commands = (segment.command for segment in plan.segments if isinstance(segment, Change))
        sets = [command for command in commands if isinstance(command, cmd.Set)]
        doubtful = {slot for step in sets for slot in (step.slots if step.when else step.shifts)}
        varying = [
            slot
            for slot in sliced.part.model.slots
            if slot.kind not in ("input", "built-in")
            or slot in doubtful
            or slot is TIME
            or holds_items(slot.type)
        ]
        blocks = range(0, layout.stride * (1 + plan.size * layout.joint), layout.stride)
        self._places = [HISTORY, *(start + MEMO for start in blocks)]
        self._places += [ITEMS_MOVED] if sliced.part.model.holders else []
        for slot in varying:
            starts = blocks[:1] if slot.shared or not layout.joint else blocks[1:]
            self._places += (start + place(slot) for start in starts)
        self.freeze: Callable[[Frame], Any] = itemgetter(*self._places)
        self.shared = layout.reader(sum(slot.slots for slot in varying if slot.shared))
        mask = sum(slot.slots for slot in varying)
        fixed = [at for rule, at in layout.kept.items() if not rule.slots & mask]
        self._unvarying = [start + at for start in blocks for at in fixed]
        self._most = layout.model.limits.odds_states
        if layout.joint:  # where states are wider, fewer fit the same memory
            self._most = self._most * _PLACES_A_STATE // max(_PLACES_A_STATE, len(self._places))
        self.base: Frame = []
        """What all branches have in common."""
        self._states: list[Any] = []
        self._numbers: dict[Any, int] = {}
        self._precomputed = 0

    def rebase(self, frame: Frame, listener: object) -> None:
        self.base, self._precomputed = self.layout.fresh(frame), 0
        self.base[LISTENER] = listener

    def number(self, frame: Frame) -> int:
        state = self.freeze(frame)
        number = self._numbers.setdefault(state, len(self._states))
        if number == len(self._states):
            self._states.append(state)
            if number >= self._most:
                raise TooManyCasesError
        return number

    def frame(self, number: int, base: Frame | None = None) -> Frame:
        frame = (base or self.base).copy()
        for at, value in zip(self._places, self._states[number], strict=False):
            frame[at] = value
        return frame

    def restore(self, frame: Frame, state: Any) -> None:
        frame[HISTORY:] = self.base[HISTORY:]
        for at, value in zip(self._places, state, strict=False):
            frame[at] = value

    def precompute(self, frame: Frame) -> None:
        """What depends only on the inputs need not be computed again in each branch."""
        if self._precomputed < _PRECOMPUTED_FRAMES:
            self._precomputed += 1
            for at in self._unvarying:
                if frame[at] is not None:
                    self.base[at] = frame[at]
