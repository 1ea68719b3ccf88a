"""The compiled forms of one set of rules, made on first use and shared by all of its games."""

import json
import zlib
from collections.abc import Collection
from functools import cached_property, lru_cache
from typing import Any

from rulewright.base.errors import Findings
from rulewright.checking.checker import Checked
from rulewright.checking.context import Context
from rulewright.checking.questions import ask
from rulewright.compiling.program import Program, Writer
from rulewright.compiling.steps import StepWriter
from rulewright.compiling.tracing import Tracer, TracingWriter
from rulewright.loading.house.previous import as_data
from rulewright.loading.yaml.nodes import Items, Node
from rulewright.model.definitions import Rule, Slot
from rulewright.model.types import Type
from rulewright.playing.evaluator import Evaluator, Question
from rulewright.playing.explainer import Explainer
from rulewright.playing.explanations import Explanation
from rulewright.playing.initializer import Initializer

_KEPT_QUESTIONS = 4096


class Compiled:
    def __init__(self, checked: Checked, writer: Writer = StepWriter) -> None:
        self.model = checked.model
        self._book = checked.book
        self.evaluator = Evaluator(Program(self.model, writer=writer))
        self._kept = lru_cache(_KEPT_QUESTIONS)(self._compile)

    def question(self, formula: str, wanted: Type | None = None, *, dice: bool = False) -> Question:
        make = self._kept if isinstance(formula, str) else self._compile
        return make(formula, wanted, dice)

    def _compile(self, formula: str, wanted: Type | None, dice: bool) -> Question:
        return self.evaluator.question(ask(self.model, formula, wanted, dice=dice))

    @cached_property
    def initializer(self) -> Initializer:
        return Initializer(self.evaluator)

    @cached_property
    def values(self) -> dict[str, Question]:
        """Everything that has a value without a parameter or a die."""
        context = Context(self.model, Findings())
        return {
            named.name: self.evaluator.question(context.read(named, named.span))
            for named in self.model.names.values()
            if isinstance(named, Slot)
            or (type(named) is Rule and not (named.parameters or named.random))
        }

    @cached_property
    def summary(self) -> dict[str, Question]:
        return {name: self.evaluator.question(expr) for name, expr in self.model.show}

    @cached_property
    def fingerprints(self) -> dict[str, str]:
        """A checksum of each definition, by which a save can tell what has been edited."""
        book = self._book
        written: dict[str, Node] = {
            f"units.{definition.name.text}": definition.body for definition in book.units.values()
        }
        written |= {
            definition.name.text: definition.body for definition in book.definitions.values()
        }
        written |= {key: Items(nodes, nodes[0].span) for key, nodes in book.joined.items() if nodes}
        kinds = {definition.name.text: definition.kind for definition in book.definitions.values()}
        return {
            name: f"{zlib.crc32(json.dumps([kinds.get(name), as_data(body, {})]).encode()):08x}"
            for name, body in written.items()
        }

    @cached_property
    def _tracing(self) -> Evaluator:
        return Evaluator(Program(self.model, self.evaluator.layout, writer=TracingWriter))

    def explain(
        self,
        question: Question,
        values: tuple[Any, ...],
        given: Collection[Slot],
        *,
        in_play: bool = False,
    ) -> Explanation:
        tracer, evaluator = Tracer(), self._tracing
        value = evaluator.answer(
            evaluator.question(question.expr), evaluator.layout.frame(values, tracer)
        )
        return Explainer(self.model, given, in_play).explain(question.expr, value, tracer.root)
