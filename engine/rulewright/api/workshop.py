"""The compiled forms of one set of rules, made on first use and shared by all of its games."""

import json
import zlib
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
from rulewright.loading.nodes import Items, Node
from rulewright.loading.previous import as_data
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
    def fingerprints(self) -> dict[str, str]:
        """A checksum of each definition, by which a save can tell what has been edited."""
        book = self.model.book
        written: dict[str, Node] = {
            f"units.{one.name.text}": one.body for one in book.units.values()
        }
        written |= {one.name.text: one.body for one in book.definitions.values()}
        written |= {key: Items(nodes, nodes[0].span) for key, nodes in book.joined.items() if nodes}
        kinds = {one.name.text: one.kind for one in book.definitions.values()}
        return {
            name: f"{zlib.crc32(json.dumps([kinds.get(name), as_data(body, {})]).encode()):08x}"
            for name, body in written.items()
        }

    @cached_property
    def _tracing(self) -> Referee:
        return Referee(Program(self.model, self.referee.layout, writer=TracingWriter))

    def explain(
        self,
        question: Question,
        values: tuple[Any, ...],
        given: Collection[Slot],
        *,
        in_play: bool = False,
    ) -> Explanation:
        tracer, referee = Tracer(), self._tracing
        value = referee.answer(
            referee.question(question.expr), referee.layout.frame(values, tracer)
        )
        return Explainer(self.model, given, in_play).explain(question.expr, value, tracer.root)
