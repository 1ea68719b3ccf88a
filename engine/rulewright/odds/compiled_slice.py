"""A slice of the rules, compiled for exact odds or for sampling."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias, assert_never

from rulewright.compiling.layout import BLANKS, CURRENT, MEMO, SETTLED, Frame, position
from rulewright.compiling.program import Function, Program
from rulewright.compiling.steps import StepWriter
from rulewright.model import commands as cmd
from rulewright.model.commands import Command
from rulewright.model.definitions import ME, PARTY
from rulewright.model.dependencies import first_random
from rulewright.model.expressions import Expr, walk
from rulewright.model.steps import formulas_in
from rulewright.odds.branching import BranchingWriter
from rulewright.odds.faces import FaceGroups
from rulewright.odds.plans import Blocks, Change, Choose
from rulewright.odds.slicing import Slice
from rulewright.odds.timeline import Arrival
from rulewright.playing.assignments import leave, refuse_out_of_bounds, set_slot, values_to_set
from rulewright.playing.evaluator import Evaluator, Question
from rulewright.playing.frame_run import refusal
from rulewright.playing.initializer import Initializer

Weights: TypeAlias = dict[Any, int]
Observations: TypeAlias = dict[Arrival, dict[int, dict[Expr, Any]]]
"""For each character and each time that is looked at, the weight of each formula's values."""
Progress: TypeAlias = Callable[[float], None]


class CompiledSlice:
    """A slice of the rules and the formulas that are asked of it, compiled for one method."""

    def __init__(
        self, whole: Evaluator, initializer: Initializer, part: Slice, *, exact: bool
    ) -> None:
        self.part = part
        self.initializer = initializer
        writer = BranchingWriter if exact else StepWriter
        program = Program(part.model, whole.layout, logs=False, writer=writer, base=whole.program)
        self.evaluator = Evaluator(program)
        self.layout = whole.layout
        triggers = part.model.triggers
        self.random = {trigger for trigger in triggers if first_random(formulas_in(trigger.steps))}
        self.groups = FaceGroups(lambda: [*whole.model.nodes, *walk(part.formulas)])
        self._questions: dict[Expr, Question] = {}

    def question(self, expr: Expr) -> Question:
        if expr not in self._questions:
            self._questions[expr] = self.evaluator.question(expr)
        return self._questions[expr]

    def doing(self, segment: Choose | Change) -> Function:
        """What carries the segment out on a frame, short of settling."""
        command, blocks = segment.command, segment.blocks
        if isinstance(segment, Choose):
            return partial(self._choose, command, blocks)
        match command:
            case cmd.Set():
                return partial(self._set, command, blocks)
            case cmd.Do():
                return partial(self._do, command, blocks, segment.if_chosen)
            case cmd.Join():
                return partial(self._join, command, blocks, segment.party)
            case cmd.Leave():
                return partial(self._leave, command, segment.party)
        assert_never(command)

    def _chosen(self, command: Command, blocks: Blocks, frame: Frame) -> list[int]:
        chosen = []
        for start in blocks.values():
            frame[CURRENT] = start
            if command.when is None or self.question(command.when).function(frame):
                chosen.append(start)
        return chosen

    def _choose(self, command: Command, blocks: Blocks, frame: Frame) -> None:
        for start in self._chosen(command, blocks, frame):
            frame[start + MEMO] = True

    def _set(self, command: cmd.Set, blocks: Blocks, frame: Frame) -> None:
        values = {slot: given for slot, given in command.values.items() if self.part.has(slot)}
        shifts = {slot: shift for slot, shift in command.shifts.items() if self.part.has(slot)}
        given = {}
        for start in [0] * self.layout.joint + self._chosen(command, blocks, frame):
            frame[CURRENT] = start
            for slot in (slot for slot, shift in shifts.items() if not shift.adds):
                self.groups.require_known(frame[position(frame, slot)])
            given[start] = values_to_set(self.evaluator, cmd.Set(values, shifts), frame)
            for slot, (value, _) in given[start].items():
                set_slot(self.evaluator, frame, slot, value)
        for start in given:
            frame[CURRENT] = start
            refuse_out_of_bounds(self.evaluator, frame, given[start])

    def _do(self, command: cmd.Do, blocks: Blocks, if_chosen: bool, frame: Frame) -> None:
        (start,), action = blocks.values(), self.part.action(command.action)
        if if_chosen:
            frame[CURRENT], is_chosen, frame[start + MEMO] = start, frame[start + MEMO], None
        else:
            is_chosen = self._chosen(command, blocks, frame)
        if is_chosen and not refusal(self.evaluator, action, command.arguments, frame):
            self.evaluator.program.functions[action](frame, *command.arguments)

    def _join(
        self, command: cmd.Join, blocks: Blocks, party: tuple[str, ...], frame: Frame
    ) -> None:
        self.layout.write(frame, PARTY, party)
        joining = {at: command.members[name] | {ME: (name, None)} for name, at in blocks.items()}
        self.initializer.join(self.evaluator, frame, joining)
        frame[SETTLED :: self.layout.stride] = frame[BLANKS]

    def _leave(self, command: cmd.Leave, party: tuple[str, ...], frame: Frame) -> None:
        leave(self.evaluator, frame, command.who or (), lambda *_: None)
        self.layout.write(frame, PARTY, party)
