"""How conditions read the meters: whether time can be skipped, and what they could step over."""

from collections.abc import Iterator
from contextlib import suppress
from typing import assert_never

from rulewright.base.spans import Span
from rulewright.checking.context import Context
from rulewright.checking.lints.feedback import warn_of_feedback
from rulewright.model import expressions as ex
from rulewright.model import operations as ops
from rulewright.model.definitions import TIME, Column, Dependency, Rule, Slot, Trigger
from rulewright.model.dependencies import read_by, slots_read
from rulewright.model.expressions import Expr, Variable, parts, walk
from rulewright.values.numbers import ratio

Moving = dict[Variable, Slot]


class _NoAllowanceError(Exception):
    """Each trigger, and each set of moving arguments, has the rules gone through again."""


def check_meters(context: Context) -> None:
    model = context.model
    meters = [slot for slot in model.slots if slot.rate]
    reading = _MeterReads(context, [*meters, TIME])
    refused = set()
    for meter in meters:
        for bound in (meter.low, meter.high):
            if bound and slots_read([bound]) & reading.mask:
                what = "the clock" if slots_read([bound]) & TIME.slots else "a meter"
                message = f"A meter's bounds cannot read {what}."
                context.findings.error("bad-meter", message, bound.span)
                refused.add(bound)
    # Past either there is only a message to lose: play finds out for itself what moves.
    with suppress(RecursionError, _NoAllowanceError):
        effects = (effect.active.body for effect in model.effects)
        for expr in (*model.timing, *model.pause_when, *filter(None, effects)):
            may_move = expr not in refused and slots_read([expr]) & reading.mask
            if may_move and (meter_read := reading.moves(expr, {})):
                reading.slow(expr.span, meter_read)
        for trigger in model.triggers:
            if slots_read([trigger.condition]) & reading.mask and trigger.condition:
                reading.check_tests(trigger, trigger.condition)


class _MeterReads:
    def __init__(self, context: Context, meters: list[Slot]) -> None:
        self.findings = context.findings
        self.allowance = context.analysis
        self.mask = sum(meter.slots for meter in meters)
        self._known: dict[object, Slot | None] = {}
        self._wrapping: set[Dependency] = set()
        for node in context.model.order:
            if (
                not isinstance(node, Slot)
                and node.slots & self.mask
                and any(map(self._wraps, node.formulas()))
            ):
                self._wrapping.add(node)
        self._growing = warn_of_feedback(context, meters)

    def _pay(self, amount: int) -> None:
        if not self.allowance.take(amount):
            raise _NoAllowanceError

    def slow(self, span: Span, meter: Slot) -> None:
        if meter in self._growing:
            return  # the cure for that makes it no meter
        message = (
            f"While {_called(meter)} moves, this makes time pass second by second, which is slow."
        )
        hint = "Compare the meter itself with a fixed amount, as in `>= 6 h`."
        self.findings.warn("slow-meter", message, span, hint)

    def moves(self, expr: Expr | None, local: Moving) -> Slot | None:
        """The meter that this value moves with, along a straight line."""
        self._pay(2 + len(local) // 10)
        match expr:
            case None | ex.Const():
                return None
            case ex.Local():
                return local.get(expr.variable)
            case ex.Stored():
                return expr.slot if expr.slot.slots & self.mask else None
            case ex.Each():
                item = self.moves(expr.source, local)
                local = local | {expr.variable: item} if item else local
                self.moves(expr.condition, local)
                return self.moves(expr.value, local) if expr.fold.method != "count" else None
            case ex.Of():
                moving = ((name, self.moves(value, local)) for name, value in expr.arguments)
                return self.moves(expr.body, {name: meter for name, meter in moving if meter})
        inner = [self.moves(part, local) for part in parts(expr)]
        match expr:
            case ex.Call(target=Rule() as rule):
                pairs = zip(expr.arguments, inner, strict=True)
                return self._rule(rule, {name: meter for (name, _), meter in pairs if meter})
            case ex.If() | ex.Applied():
                return next(filter(None, inner), None)
            case ex.Cell():
                node = read_by(expr)
                cells = node.computed if isinstance(node, Column) else [node]
                self._pay(len(cells))
                meters = [self._rule(cell, {}) for cell in cells if isinstance(cell, Rule)]
                return next(filter(None, meters), None)
            case ex.Op():
                return self._operation(expr, inner)
            case ex.Call() | ex.Roll() | ex.Pick() | ex.Reroll():
                return None
        assert_never(expr)

    def _operation(self, op: ex.Op, inner: list[Slot | None]) -> Slot | None:
        meters = [meter for meter in inner if meter]
        if not meters:
            return None
        match op.operation.linearity:
            case "test":
                return None
            case "stepped" if op.operation is not ops.round_to_step or inner[1] is None:
                return None
            case "linear":
                return meters[0]
            case "factor" if len(meters) == 1:
                return meters[0]
            case "numerator" if inner[1] is None:
                return meters[0]
            case "stepped" | "factor" | "numerator" | "nonlinear":
                self.slow(op.span, meters[0])
                return None
        assert_never(op.operation.linearity)

    def _rule(self, rule: Rule, given: Moving) -> Slot | None:
        if not given and not rule.slots & self.mask:
            return None
        key = (rule, *given)
        if key not in self._known:
            self._known[key] = self.moves(rule.body, given)
        return self._known[key]

    def check_tests(self, trigger: Trigger, condition: Expr) -> None:
        for test, holds in self._comparisons(condition, True, set()):
            pairs = zip(test.detail, test.operands, test.operands[1:], strict=False)
            for operator, left, right in pairs:
                for side, other, rising in ((left, right, ">"), (right, left, "<")):
                    meter = self.moves(side, {})
                    if meter is TIME or self._wraps(side):
                        continue
                    if meter and operator == ("==" if holds else "!="):
                        self._refuse_equality(test, meter, side, other)
                    elif meter and holds and trigger.interval and isinstance(side, ex.Stored):
                        falls = isinstance(meter.rate, ex.Const) and meter.rate.value < 0
                        crosses = operator in ("<", ">") and (operator == rising) != falls
                        self._pay(_size(condition, meter.moves, meter.start, *meter.bounds))
                        if crosses and _could_start_sooner(condition, meter, other):
                            self._warn_of_delay(test, trigger, operator)

    def _wraps(self, expr: Expr) -> bool:
        """Whether it takes a remainder of a meter. Rules could always test that with `==`."""
        return any(
            slots_read([part]) & self.mask
            if isinstance(part, ex.Op) and part.operation is ops.mod
            else read_by(part) in self._wrapping
            for part in walk([expr])
        )

    def _comparisons(
        self, expr: Expr, holds: bool, seen: set[object]
    ) -> Iterator[tuple[ex.Op, bool]]:
        """Each comparison in a condition, and whether the condition wants it to hold."""
        self._pay(2)
        if isinstance(expr, ex.Op) and expr.operation is ops.compare:
            yield expr, holds
        rule = (
            expr.target if isinstance(expr, ex.Call) and (expr.target, holds) not in seen else None
        )
        if isinstance(rule, Rule) and rule.body and rule.slots & self.mask:
            seen.add((rule, holds))
            yield from self._comparisons(rule.body, holds, seen)
        flipped = isinstance(expr, ex.Op) and expr.operation is ops.opposite
        for part in parts(expr):
            yield from self._comparisons(part, holds != flipped, seen)

    def _refuse_equality(self, test: ex.Op, meter: Slot, side: Expr, other: Expr) -> None:
        while (
            isinstance(side, ex.Op)
            and side.operation is ops.convert
            and isinstance(other, ex.Const)
        ):
            factor, offset = side.detail
            side, other = (
                side.operands[0],
                ex.Const(other.type, other.span, ratio(other.value - offset, factor)),
            )
        if isinstance(side, ex.Of):
            side = side.body
        if isinstance(side, ex.Stored) and any(
            _same(other, bound) for bound in (meter.low, meter.high)
        ):
            return
        base = side.target.base if isinstance(side, ex.Call) and type(side.target) is Rule else None
        if base and any(_same(other, bound) for bound in (base.low, base.high)):
            return
        message = f"`{meter.name}` moves a second at a time, so it could step over this value."
        self.findings.error("meter-equality", message, test.span, "Compare with `>=` or `<=`.")

    def _warn_of_delay(self, test: ex.Op, trigger: Trigger, operator: str) -> None:
        message = (
            f"`{operator}` turns true a second later than `{operator}=`, "
            f"so the clock of `{trigger.name}` starts a second late."
        )
        self.findings.warn("late-clock", message, test.span, f"Write `{operator}=`.")


def _size(*exprs: Expr | None) -> int:
    return sum(expr.span.end - expr.span.start for expr in exprs if expr)


def _could_start_sooner(condition: Expr, meter: Slot, threshold: Expr) -> bool:
    """Whether `>=` would do what `>` was meant to do, and a second earlier."""
    if any(_same(threshold, rest) for rest in (meter.start, meter.low, meter.high)):
        return False  # `>=` would hold before the meter had moved at all
    moving = set(_demands(meter.moves, True))
    return not any((test, not holds) in moving for test, holds in _demands(condition, True))


def _demands(expr: Expr | None, holds: bool) -> Iterator[tuple[object, bool]]:
    """Each flag or test that a condition needs, and whether it needs it to hold."""
    if (
        isinstance(expr, ex.Call)
        and isinstance(rule := expr.target, Rule)
        and rule.kind == "condition"
    ):
        yield from _demands(rule.body, holds)
    elif isinstance(expr, ex.Op) and expr.operation is ops.opposite:
        yield from _demands(expr.operands[0], not holds)
    elif isinstance(expr, ex.Op) and expr.operation is (ops.every if holds else ops.some):
        for operand in expr.operands:
            yield from _demands(operand, holds)
    elif expr:
        yield expr.span.text.lower().strip("()"), holds


def _same(expr: Expr, bound: Expr | None) -> bool:
    if isinstance(expr, ex.Const) and isinstance(bound, ex.Const):
        return bool(expr.value == bound.value)
    return bound is not None and expr.span.text.lower() == bound.span.text.lower()


def _called(meter: Slot) -> str:
    return meter.name if meter is TIME else f"`{meter.name}`"
