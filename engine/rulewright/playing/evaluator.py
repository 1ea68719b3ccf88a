"""Evaluates compiled formulas on a frame. Every game under the rules shares one."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from rulewright.base.errors import LimitError, MissingInputError, RulewrightError
from rulewright.compiling.layout import CURRENT, Frame, Layout
from rulewright.compiling.program import Function, Program
from rulewright.compiling.runtime import with_other_inputs
from rulewright.model.definitions import Effect
from rulewright.model.dependencies import first_own, others_read, slots_read
from rulewright.model.expressions import Const, Expr
from rulewright.playing.horizon import Probes


class Question(NamedTuple):
    """A formula, compiled."""

    expr: Expr
    function: Function
    slots: int
    others: int
    is_own: bool
    """Whether it depends on who asks."""
    evaluator: "Evaluator"

    @property
    def is_shared(self) -> bool:
        """Whether it is about the game as a whole. Plain dice and constants are about nobody."""
        return bool(self.slots) and not self.is_own

    def blocks(self, frame: Frame) -> Sequence[int]:
        """A formula about the game is asked once, and any other of each character."""
        return self.evaluator.layout.characters(frame) if self.is_own else (0,)


class Evaluator:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.model = program.model
        self.layout = program.layout

    @cached_property
    def joint(self) -> "Evaluator":
        """The same rules, compiled for a frame that holds the whole party."""
        if self.layout.joint:
            return self
        layout = Layout(self.model, joint=True)
        return Evaluator(Program(self.model, layout, writer=self.program.writer))

    def for_game(self, formulas: Sequence[Expr] = ()) -> "Evaluator":
        """Characters are played apart, unless the rules or these formulas tie them."""
        return self.joint if self.model.is_joint or others_read(formulas) else self

    @cached_property
    def conditional(self) -> dict[bool, list[Effect]]:
        """The own and the shared effects whose coming and going no other line of the log shows."""
        found = (effect for effect in self.model.effects if effect.active.kind == "effect")
        changing = [effect for effect in found if not isinstance(effect.active.body, Const)]
        changing.sort(key=lambda effect: self.layout.kept[effect.active])  # causes first
        return {
            shared: [effect for effect in changing if effect.active.shared == shared]
            for shared in (False, True)
        }

    def question(self, expr: Expr) -> Question:
        read = slots_read([expr]), others_read([expr]), first_own([expr]) is not None
        return Question(expr, self.program.formula(expr), *read, self)

    def answer(self, question: Question, frame: Frame) -> Any:
        try:
            return question.function(frame)
        except MissingInputError as error:
            raise with_other_inputs(error, frame, self.model.slots, question.slots) from None
        except RecursionError:
            raise self.model.limits._passed("chain", question.expr.span) from None

    def value(self, expr: Expr, frame: Frame) -> Any:
        """The value of one of the rules' own formulas."""
        return expr.value if isinstance(expr, Const) else self.program.formulas[expr](frame)

    def stopped_by(self, frame: Frame) -> Expr | None:
        if self.layout.joint and not frame[CURRENT]:
            return None  # shared things never stop
        return next(
            (condition for condition in self.model.stop_when if self.value(condition, frame)), None
        )

    def active(self, effects: Iterable[Effect], frame: Frame) -> list[Effect]:
        """Only the rules themselves can make an input necessary, so a fault here is no error."""
        found = []
        for effect in effects:
            try:
                if self.program.readers[effect.active](frame):
                    found.append(effect)
            except LimitError:
                raise
            except RulewrightError:
                pass
        return found

    @cached_property
    def pauses(self) -> list[Question]:
        return [self.question(expr) for expr in self.model.pause_when]

    @cached_property
    def read_in_play(self) -> int:
        formulas = (expr for trigger in self.model.triggers for expr in trigger.formulas())
        return slots_read([*self.model.timing, *formulas])

    @cached_property
    def probes(self) -> Probes:
        return Probes(self)
