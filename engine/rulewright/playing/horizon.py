"""Finds how long time can be skipped while meters and the clock move.

The ordinary compiled rules are run with each of them replaced by a straight line.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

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

_PROBE_WORK, _PLACES_A_STEP = 25, 256
_MOST_GROUPS = 256
_FOREVER = 2**62

Meter: TypeAlias = tuple[Slot, Any, int]
"""A moving meter, what each second adds to it, and where its block starts."""


class Group(NamedTuple):
    by_meters: list[Question]
    by_clock: list[Question]
    """Those that read no meter that moves."""
    reads: Callable[[Frame], Any]
    """Takes from a frame whatever those read beside the clock."""


class Probes:
    """Whatever could bring an event about, or alter a rate, and reads a meter or the clock."""

    def __init__(self, evaluator: Evaluator) -> None:
        self.evaluator = evaluator
        model = evaluator.model
        found = [*model.stop_when]
        for trigger in model.triggers:
            found += map(
                trigger.whole, _guarded(trigger.condition, trigger.interval, trigger.times)
            )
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
        self._groups: dict[int, Group] = {}

    def group(self, moving: int) -> Group:
        """`moving` has the meters that move."""
        if moving not in self._groups:
            if len(self._groups) > _MOST_GROUPS:
                self._groups = {}
            by_meters = [probe for probe in self._probes if probe.slots & moving]
            still = (probe for probe in self._probes if not probe.slots & moving)
            by_clock = [probe for probe in still if probe.slots & TIME.slots]
            read = reduce(or_, (probe.slots for probe in by_clock), 0) & ~TIME.slots
            layout = self.evaluator.layout
            group = Group(by_meters, by_clock, layout.reader(0 if layout.joint else read, read))
            return self._groups.setdefault(moving, group)
        return self._groups[moving]

    def steady(self, frame: Frame, meters: list[Meter], probes: list[Question], most: int) -> int:
        """For how many seconds, up to `most`, what moves alters none of these."""
        layout = self.evaluator.layout
        frame[WORK] -= len(frame) // _PLACES_A_STEP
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


class Lookahead:
    """The probes in one run. What the clock alone will do is found once, not at each event."""

    def __init__(self, probes: Probes) -> None:
        self.probes = probes
        self._read: object = None
        self._since = self._until = 0

    def horizon(
        self, frame: Frame, meters: list[Meter], most: int, also: Sequence[Question]
    ) -> int:
        """For how many seconds, up to `most`, what moves changes nothing else."""
        moving, probes = 0, self.probes
        for meter, _, _ in meters:
            moving |= meter.slots
        by_meters, by_clock, reads = probes.group(moving)
        if by_clock:
            read, time = (moving, reads(frame)), frame[place(TIME)]
            if not (self._since <= time < self._until and read == self._read):
                until = time + probes.steady(frame, [], by_clock, _FOREVER)
                self._read, self._since, self._until = read, time, until
            most = min(most, self._until - time)
        if also:
            by_meters = by_meters + [probe for probe in also if probe.slots & (moving | TIME.slots)]
        return probes.steady(frame, meters, by_meters, most) if by_meters and most > 1 else most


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
