"""A slice of the rules, compiled for exact odds or for sampling."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, TypeAlias

from rulewright.compiling.layout import Frame, place
from rulewright.compiling.program import Function, Program
from rulewright.compiling.steps import StepWriter
from rulewright.model.commands import Do, Set
from rulewright.model.dependencies import first_random
from rulewright.model.expressions import Expr
from rulewright.model.steps import formulas_in
from rulewright.odds.branching import BranchingWriter
from rulewright.odds.slicing import Slice
from rulewright.playing.assignments import refuse_out_of_bounds, set_slot, shifted
from rulewright.playing.command_run import refusal
from rulewright.playing.evaluator import Evaluator, Question

Weights: TypeAlias = dict[Any, int]
Observations: TypeAlias = dict[int, list[Weights]]
"""For each time that is looked at, the weight of each value of each formula."""
Progress: TypeAlias = Callable[[float], None]


class CompiledSlice:
    """A slice of the rules and the formulas that are asked of it, compiled for one method."""

    def __init__(
        self, whole: Evaluator, part: Slice, formulas: Sequence[Expr], *, exact: bool
    ) -> None:
        self.part = part
        self.formulas = formulas
        writer = BranchingWriter if exact else StepWriter
        program = Program(part.model, whole.layout, logs=False, writer=writer, base=whole.program)
        self.evaluator = Evaluator(program)
        triggers = part.model.triggers
        self.random = {trigger for trigger in triggers if first_random(formulas_in(trigger.steps))}
        self._conditions: dict[Expr, Question] = {}

    @cached_property
    def questions(self) -> list[Question]:
        return [self.evaluator.question(formula) for formula in self.formulas]

    def condition(self, expr: Expr) -> Question:
        if expr not in self._conditions:
            self._conditions[expr] = self.evaluator.question(expr)
        return self._conditions[expr]

    def doing(self, command: Set | Do) -> Function:
        """What carries the command out on a frame, short of settling."""
        when = self.condition(command.when).function if command.when else None
        act = self._setting(command) if isinstance(command, Set) else self._acting(command)
        return act if when is None else lambda frame: act(frame) if when(frame) else None

    def _setting(self, command: Set) -> Function:
        values = {slot: value for slot, value in command.values.items() if self.part.has(slot)}
        moved = [slot for slot in command.shifts if self.part.has(slot)]

        def act(frame: Frame) -> None:
            now = {slot: frame[place(slot)] for slot in moved}
            given = values | shifted(self.evaluator, command, now) if now else values
            for slot, (value, _) in given.items():
                set_slot(self.evaluator, frame, slot, value)
            refuse_out_of_bounds(self.evaluator, frame, given)

        return act

    def _acting(self, command: Do) -> Function:
        action = self.part.action(command.action)
        perform = self.evaluator.program.functions[action]

        def act(frame: Frame) -> None:
            if not refusal(self.evaluator, action, command.arguments, frame):
                perform(frame, *command.arguments)

        return act
