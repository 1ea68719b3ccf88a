"""The compiled forms of one set of rules, made on first use and shared by all of its games."""

import json
import zlib
from functools import cache, cached_property, lru_cache

from rulewright.base.errors import Findings
from rulewright.checking.checker import Checked
from rulewright.checking.context import Context
from rulewright.checking.questions import ask
from rulewright.compiling.layout import CURRENT, LISTENER, NAME, Frame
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
        self.checked = checked
        self.evaluator = Evaluator(Program(self.model, writer=writer))
        self._tracing = cache(
            lambda layout: Evaluator(Program(self.model, layout, writer=TracingWriter))
        )
        self._kept = lru_cache(_KEPT_QUESTIONS)(self._compile)

    def question(
        self, formula: str, wanted: Type | None = None, *, dice: bool = False, in_game: bool = False
    ) -> Question:
        """Outside a game there is one character, whose frame also holds whatever is shared."""
        make = self._kept if isinstance(formula, str) else self._compile
        return make(formula, wanted, dice, in_game)

    def _compile(self, formula: str, wanted: Type | None, dice: bool, in_game: bool) -> Question:
        expr = ask(self.model, formula, wanted, dice=dice)
        return (self.evaluator.for_game([expr]) if in_game else self.evaluator).question(expr)

    @cached_property
    def initializer(self) -> Initializer:
        return Initializer(self.evaluator)

    @cached_property
    def values(self) -> dict[str, Question]:
        """Everything that has a value without a parameter or a die."""
        context = Context(self.model, Findings())
        return {
            named.name: self.evaluator.for_game().question(context.read(named, named.span))
            for named in self.model.names.values()
            if isinstance(named, Slot)
            or (type(named) is Rule and not (named.parameters or named.random))
        }

    @cached_property
    def summary(self) -> dict[str, Question]:
        evaluator = self.evaluator.for_game()
        return {name: evaluator.question(expr) for name, expr in self.model.show}

    @cached_property
    def fingerprints(self) -> dict[str, str]:
        """A checksum of each definition, by which a save can tell what has been edited."""
        book = self.checked.book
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

    def explain(
        self, question: Question, frame: Frame, given: dict[str, int], *, in_play: bool = False
    ) -> Explanation:
        """`given` has a bit for each slot that was given, for each character and the GM."""
        tracer, layout = Tracer(), question.evaluator.layout
        evaluator, current, frame = self._tracing(layout), frame[CURRENT], layout.fresh(frame)
        frame[LISTENER], frame[CURRENT] = tracer, current
        holdings = evaluator.program.holdings
        homes = holdings.homes(frame) if holdings else {}
        value = evaluator.answer(evaluator.question(question.expr), frame)
        explainer = Explainer(self.model, given, frame[current + NAME], in_play, homes)
        return explainer.explain(question.expr, value, tracer.root)
