"""Finds how long time can be skipped while meters and the clock move.

The ordinary compiled rules are run with each of them replaced by a straight line.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from rulewright.base.errors import RulewrightError
from rulewright.compiling.layout import CURRENT, WORK, Frame, place, position
from rulewright.model import expressions as ex
from rulewright.model import operations as ops
from rulewright.model.definitions import TIME, Slot
from rulewright.model.dependencies import slots_read
from rulewright.model.expressions import Expr, present
from rulewright.model.types import FLAG, INTEGER
from rulewright.playing.linear import Horizon, Linear, NonlinearError

if TYPE_CHECKING:
    from rulewright.playing.evaluator import Evaluator, Question

_PROBE_WORK = 25

Meter: TypeAlias = tuple[Slot, Any, int]
"""A moving meter, what each second adds to it, and where its block starts."""


class Probes:
    """Whatever could bring an event about, or alter a rate, and reads a meter or the clock."""

    def __init__(self, evaluator: Evaluator) -> None:
        self.evaluator = evaluator
        model = evaluator.model
        found = [*model.stop_when]
        for trigger in model.triggers:
            found += _guarded(trigger.condition, trigger.interval, trigger.times)
        for slot in model.slots:
            if slot.rate:
                found += _guarded(slot.moves, slot.rate, None)
            elif slot.kind == "state":
                found += _bound_tests(slot)
        if evaluator.program.logs:
            effects = (effect for some in evaluator.conditional.values() for effect in some)
            found += (ex.Call(FLAG, effect.span, effect.active, []) for effect in effects)
        moving = TIME.slots + sum(slot.slots for slot in model.slots if slot.rate)
        self._probes = [evaluator.question(expr) for expr in found if slots_read([expr]) & moving]
        self.read_clock = any(probe.slots & TIME.slots for probe in self._probes)

    def horizon(
        self, frame: Frame, meters: list[Meter], most: int, also: Sequence[Question]
    ) -> int:
        """For how many seconds, up to `most`, what moves changes nothing else."""
        moving, layout = TIME.slots, self.evaluator.layout
        for meter, _, _ in meters:
            moving |= meter.slots
        probes = [probe for probe in (*self._probes, *also) if probe.slots & moving]
        if not probes:
            return most
        horizon, ahead = Horizon(most), frame.copy()
        for meter, rate, ahead[CURRENT] in meters:
            frame[CURRENT] = ahead[CURRENT]
            line = Linear(frame[position(frame, meter)], rate, horizon)
            bound = meter.high if rate > 0 else meter.low
            limit = self.evaluator.value(bound, frame) if bound else None
            if limit is None or (line < limit if rate > 0 else line > limit):
                layout.write(ahead, meter, line)
        layout.write(ahead, TIME, Linear(frame[place(TIME)], 1, horizon))
        for probe in probes:
            for ahead[CURRENT] in probe.blocks(frame):
                ahead[WORK] -= _PROBE_WORK
                try:
                    if type(probe.function(ahead)) is Linear:
                        horizon.turns_at(1)
                except NonlinearError:
                    horizon.turns_at(1)
                except RulewrightError:
                    pass  # play will meet it, if it does read this formula
        frame[WORK] = ahead[WORK]
        return horizon.seconds


def _guarded(condition: Expr | None, amount: Expr | None, times: Expr | None) -> list[Expr]:
    """An interval or a rate is read only while its condition holds. Times are always read."""
    if condition and amount:
        zero = ex.Const(INTEGER, amount.span, 0)
        return [ex.If(amount.type, amount.span, condition, amount, zero)]
    return present(condition, amount, times)


def _bound_tests(slot: Slot) -> list[Expr]:
    stored = ex.Stored(slot.type, slot.span, slot)
    pairs = ((slot.low, stored), (stored, slot.high), (slot.low, slot.high))
    return [ex.Op(FLAG, slot.span, ops.compare, [a, b], [">"]) for a, b in pairs if a and b]
