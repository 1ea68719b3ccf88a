"""Answers formulas for given values, without a game."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Any, Protocol, TypeAlias

from rulewright.base.errors import RulewrightError
from rulewright.compiling.inlining import FallbackError
from rulewright.compiling.layout import place
from rulewright.compiling.queries import Fallbacks, compile_query
from rulewright.given.values import Givens
from rulewright.model.commands import Values
from rulewright.model.display import to_python
from rulewright.playing.evaluator import Evaluator, Question
from rulewright.playing.initializer import Initializer
from rulewright.values.quantity import Value

Given: TypeAlias = Mapping[str, Any]


class Answering(Protocol):
    def __call__(self, given: Given | None = None) -> tuple[Value, ...]: ...


class Query:
    def __init__(self, evaluator: Evaluator, questions: list[Question], clock: Values) -> None:
        self.evaluator = evaluator
        self.clock = clock
        self.questions = questions
        wanted = 0
        for question in questions:
            wanted |= question.slots
        self.initializer = Initializer(evaluator, wanted)

    @property
    def givens(self) -> Givens:
        """A new one each time, since it counts its work."""
        return Givens(self.evaluator.model)

    def answer(self, given: Given | None = None, *, to_show: bool = False) -> tuple[Value, ...]:
        evaluator, units = self.evaluator, self.evaluator.model.units
        frame = self.initializer.frame(
            self.clock | self.givens.values({} if given is None else given)
        )
        return tuple(
            to_python(evaluator.answer(question, frame), question.expr.type, units, to_show=to_show)
            for question in self.questions
        )

    def quickest(self) -> Answering:
        """As `answer`, by a shortcut where the rules allow one."""
        with suppress(FallbackError, RulewrightError, RecursionError):
            return self._shortcut()
        return self.answer

    def _shortcut(self) -> Answering:
        initializer, program = self.initializer, self.evaluator.program
        slots = [slot for slot in program.model.slots if slot.slots & initializer.wanted]
        if (
            initializer.computed
            or initializer.marks
            or any(slot.has_moving_bounds for slot in slots)
        ):
            raise FallbackError
        frame = initializer.frame(self.clock)
        read = {slot.name for slot in slots if not slot.is_hidden}
        return compile_query(
            program,
            {slot: frame[place(slot)] for slot in slots},
            [question.expr for question in self.questions],
            Fallbacks(
                lambda given, slot: self.givens.bounded(given, slot),
                partial(self._check_others, read),
                self.answer,
            ),
        )

    def _check_others(self, read: set[str], given: Given) -> None:
        """What the formulas do not read must still be right."""
        others = self.givens.values(
            {name: value for name, value in given.items() if name not in read}
        )
        if any(slot.slots & self.initializer.wanted or slot.has_moving_bounds for slot in others):
            raise FallbackError
