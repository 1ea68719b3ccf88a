"""The compiled forms of one set of rules, made on first use and shared by all of its games."""

from collections.abc import Collection
from functools import cached_property, lru_cache
from typing import Any

from rulewright.checking.context import Context
from rulewright.checking.model import Model, Rule, Slot
from rulewright.checking.questions import ask
from rulewright.checking.types import Type
from rulewright.compiling.program import Program, Writer
from rulewright.compiling.steps import StepWriter
from rulewright.compiling.tracing import Tracer, TracingWriter
from rulewright.playing.explaining import Explainer, Explanation
from rulewright.playing.joining import Opening
from rulewright.playing.referee import Question, Referee
from rulewright.values.errors import Findings

_KEPT_QUESTIONS = 4096


class Workshop:
    def __init__(self, model: Model, writer: Writer = StepWriter) -> None:
        self.model = model
        self.referee = Referee(Program(model, writer=writer))
        self._kept = lru_cache(_KEPT_QUESTIONS)(self._compile)

    def question(self, formula: str, wanted: Type | None = None, *, dice: bool = False) -> Question:
        make = self._kept if isinstance(formula, str) else self._compile
        return make(formula, wanted, dice)

    def _compile(self, formula: str, wanted: Type | None, dice: bool) -> Question:
        return self.referee.question(ask(self.model, formula, wanted, dice=dice))

    @cached_property
    def opening(self) -> Opening:
        return Opening(self.referee)

    @cached_property
    def values(self) -> dict[str, Question]:
        """Everything that has a value without a parameter or a die."""
        context = Context(self.model, Findings())
        return {
            one.name: self.referee.question(context.read(one, one.span))
            for one in self.model.names.values()
            if isinstance(one, Slot) or (type(one) is Rule and not (one.parameters or one.random))
        }

    @cached_property
    def summary(self) -> dict[str, Question]:
        return {name: self.referee.question(expr) for name, expr in self.model.show}

    @cached_property
    def _tracing(self) -> Referee:
        return Referee(Program(self.model, self.referee.layout, writer=TracingWriter))

    def explain(
        self, question: Question, values: tuple[Any, ...], given: Collection[Slot] | None
    ) -> Explanation:
        tracer, referee = Tracer(), self._tracing
        value = referee.answer(
            referee.question(question.expr), referee.layout.frame(values, tracer)
        )
        return Explainer(self.model, given).explain(question.expr, value, tracer.root)
