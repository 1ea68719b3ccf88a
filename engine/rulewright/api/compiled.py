"""The compiled forms of one set of rules, made on first use and shared by all of its games."""

from collections.abc import Callable
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING

from rulewright.base.errors import Findings
from rulewright.checking.checker import Checked
from rulewright.checking.context import Context
from rulewright.checking.questions import ask
from rulewright.compiling.layout import CURRENT, LISTENER, NAME, Frame, Layout
from rulewright.compiling.program import Program, Writer
from rulewright.compiling.steps import StepWriter
from rulewright.model.definitions import Rule, Slot
from rulewright.model.expressions import Const, Expr
from rulewright.model.types import FLAG, TEXT, Number, Type
from rulewright.playing.evaluator import Evaluator, Question
from rulewright.playing.explanations import Explanation
from rulewright.playing.initializer import Initializer

if TYPE_CHECKING:
    from rulewright.api.effects import Term

_KEPT_QUESTIONS = 4096
_MOST_ON_A_CARD = 12


class Compiled:
    def __init__(self, checked: Checked, writer: Writer = StepWriter) -> None:
        self.model = checked.model
        self.checked = checked
        self.evaluator = Evaluator(Program(self.model, writer=writer))
        self._tracing = cache(self._traced)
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
    def hidden(self) -> set[str]:
        return {named.name for named in self.model.names.values() if named.hidden}

    @cached_property
    def usual_summary(self) -> dict[str, Question]:
        """For rules that have no `show`: state, what effects alter, and then inputs."""
        book = self.checked.book
        if book.joined["show"] or any("show" in one.document.root for one in book.rulesets):
            return {}
        defined = [one for one in self.model.names.values() if isinstance(one, Slot | Rule)]
        figures = (
            one.name
            for kind in ("state", "rule", "input")
            for one in defined
            if one.kind == kind
            and (kind != "rule" or one.final)
            and (isinstance(one.type, Number) or one.type == TEXT)
        )
        names = [name for name in figures if name in self.values and name not in self.hidden]
        return {name: self.values[name] for name in names[:_MOST_ON_A_CARD]}

    @cached_property
    def shown_flags(self) -> list[Slot]:
        """The yes-or-no state in the summary that starts as no, and so is news while it is yes."""
        return [
            slot
            for slot in self.model.slots
            if slot.kind == "state"
            and slot.type == FLAG
            and slot.name in self.summary
            and (slot.start is None or (isinstance(slot.start, Const) and not slot.start.value))
        ]

    @cached_property
    def terms(self) -> "list[Term]":
        from rulewright.api.effects import terms_of

        return terms_of(self.model)

    @cached_property
    def amount(self) -> Callable[[Expr], Question]:
        """Compiles an effect's amount, once."""
        return cache(self.evaluator.for_game().question)

    @cached_property
    def fingerprints(self) -> dict[str, str]:
        from rulewright.saving.fingerprints import fingerprints

        return fingerprints(self.checked.book)

    def _traced(self, layout: Layout) -> Evaluator:
        from rulewright.compiling.tracing import TracingWriter

        return Evaluator(Program(self.model, layout, writer=TracingWriter))

    def explain(
        self, question: Question, frame: Frame, given: dict[str, int], *, in_play: bool = False
    ) -> Explanation:
        """`given` has a bit for each slot that was given, for each character and the GM."""
        from rulewright.compiling.tracing import Tracer
        from rulewright.playing.explainer import Explainer

        tracer, layout = Tracer(), question.evaluator.layout
        evaluator, current, frame = self._tracing(layout), frame[CURRENT], layout.fresh(frame)
        frame[LISTENER], frame[CURRENT] = tracer, current
        holdings = evaluator.program.holdings
        homes = holdings.homes(frame) if holdings else {}
        value = evaluator.answer(evaluator.question(question.expr), frame)
        explainer = Explainer(self.model, given, frame[current + NAME], in_play, homes)
        return explainer.explain(question.expr, value, tracer.root)
