"""Evaluates compiled formulas on a character's frame. Every game under the rules shares one."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from rulewright.base.errors import LimitError, MissingInputError, RulewrightError
from rulewright.compiling.layout import WORK, Frame, place
from rulewright.compiling.program import Function, Program
from rulewright.compiling.runtime import with_other_inputs
from rulewright.model import operations as ops
from rulewright.model.definitions import Effect, Slot
from rulewright.model.dependencies import slots_read
from rulewright.model.expressions import Call, Const, Expr, If, Op, Stored, present
from rulewright.model.types import FLAG, INTEGER
from rulewright.playing.linear import Horizon, Linear, NonlinearError

_PROBE_WORK = 25


class Question(NamedTuple):
    """A formula, compiled."""

    expr: Expr
    function: Function
    slots: int


class Evaluator:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.model = program.model
        self.layout = program.layout

    @cached_property
    def conditional(self) -> list[Effect]:
        """The effects whose coming and going no other line of the log shows, causes first."""
        found = (effect for effect in self.model.effects if effect.active.kind == "effect")
        changing = [effect for effect in found if not isinstance(effect.active.body, Const)]
        return sorted(changing, key=lambda effect: self.layout.kept[effect.active])

    def question(self, expr: Expr) -> Question:
        return Question(expr, self.program.formula(expr), slots_read([expr]))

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
    def _probes(self) -> list[Question]:
        """Whatever could bring an event about, or alter a rate, and reads a meter."""
        model = self.model
        found = [*model.stop_when]
        for trigger in model.triggers:
            found += _guarded(trigger.timing)
        for slot in model.slots:
            if slot.rate:
                found += _guarded(present(slot.moves, slot.rate))
            elif slot.kind == "state":
                stored = Stored(slot.type, slot.span, slot)
                for bound, sign in ((slot.low, "<"), (slot.high, ">")):
                    if bound:
                        found.append(Op(FLAG, bound.span, ops.compare, [stored, bound], [sign]))
                if slot.low and slot.high:
                    found.append(Op(FLAG, slot.span, ops.compare, [slot.low, slot.high], [">"]))
        if self.program.logs:
            found += (Call(FLAG, effect.span, effect.active, []) for effect in self.conditional)
        meters = sum(slot.slots for slot in model.slots if slot.rate)
        return [self.question(expr) for expr in found if slots_read([expr]) & meters]

    def horizon(
        self, frame: Frame, meters: list[tuple[Slot, Any]], most: int, also: Sequence[Question]
    ) -> int:
        """For how many seconds, up to `most`, the moving meters change nothing else."""
        moving = sum(meter.slots for meter, _ in meters)
        probes = [probe for probe in (*self._probes, *also) if probe.slots & moving]
        if not probes:
            return most
        horizon, ahead = Horizon(most), frame.copy()
        for meter, rate in meters:
            line = Linear(frame[place(meter)], rate, horizon)
            bound = meter.high if rate > 0 else meter.low
            limit = self.value(bound, frame) if bound else None
            if limit is None or (line < limit if rate > 0 else line > limit):
                self.layout.write(ahead, meter, line)
        for probe in probes:
            try:
                if type(probe.function(ahead)) is Linear:
                    horizon.turns_at(1)
            except NonlinearError:
                horizon.turns_at(1)
            except RulewrightError:
                pass  # play will meet it, if it does read this formula
        frame[WORK] = ahead[WORK] - _PROBE_WORK * len(probes)
        return horizon.seconds


def _guarded(timing: list[Expr]) -> list[Expr]:
    """An amount that follows a condition is read only while that holds."""
    return [
        If(amount.type, amount.span, timing[0], amount, Const(INTEGER, amount.span, 0))
        for amount in timing[1:]
    ] or timing
