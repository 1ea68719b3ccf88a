"""Finds a meter whose rate follows its own value, so that its fraction grows with each second."""

from typing import assert_never

from rulewright.checking.context import Context
from rulewright.checking.ordering import needed_first
from rulewright.model import expressions as ex
from rulewright.model import operations as ops
from rulewright.model.definitions import Column, Dependency, Rule, Slot
from rulewright.model.dependencies import read_by, slots_read
from rulewright.model.expressions import Expr, Variable
from rulewright.model.types import Number
from rulewright.values.unit_table import SECOND, TIME

Sources = dict[Slot | Variable, None]
"""The meters and parameters whose digits reach a value."""

_ROUNDING = (ops.round_whole, ops.round_to_step, ops.round_power, ops.whole)
_SLOW_ENOUGH = 30 * 60
"""A change that takes this many seconds is followed closely by a step each minute."""


def warn_of_feedback(context: Context, meters: list[Slot]) -> set[Slot]:
    """Gives the meters that it has warned of."""
    mask = sum(meter.slots for meter in meters)
    if context.findings.errors or not slots_read(meter.rate for meter in meters) & mask:
        return set()
    flow, found = _Flow(context), dict[Slot, None]()

    def followed(meter: Slot) -> list[Slot]:
        return [source for source in flow.sources(meter.rate) if isinstance(source, Slot)]

    def note(loop: list[Slot]) -> None:
        context.work.spend(len(loop), loop[0].span, "Too many meters follow each other.")
        found.update(dict.fromkeys(loop))

    list(needed_first(meters, followed, note))
    for meter in found:
        _warn(context, meter)
    return set(found)


class _Flow:
    def __init__(self, context: Context) -> None:
        self.allowance = context.analysis
        self.known: dict[Dependency | None, Sources] = {}
        for node in context.model.order:
            if isinstance(node, Rule | Column):
                self.known[node] = self.sources(*node.formulas())

    def sources(self, *exprs: Expr | None) -> Sources:
        found: Sources = {}
        for more in map(self._of, filter(None, exprs)):
            if self.allowance.take(len(more)):
                found |= more
        return found

    def _of(self, expr: Expr) -> Sources:
        match expr:
            case ex.Const() | ex.Roll() | ex.Pick() | ex.Reroll():
                return {}
            case ex.Stored():
                return {expr.slot: None} if expr.slot.rate else {}
            case ex.Local():
                return {expr.variable: None}
            case ex.Call() | ex.Of():
                inner = (
                    self.known.get(expr.target, {})
                    if isinstance(expr, ex.Call)
                    else self._of(expr.body)
                )
                return inner | self.sources(*(arg for name, arg in expr.arguments if name in inner))
            case ex.Cell():
                return self.known.get(read_by(expr), {})
            case ex.If():
                return self.sources(expr.then, expr.otherwise)
            case ex.Applied():
                return self.sources(expr.amount)
            case ex.Each():
                inner = self.sources(expr.value) if expr.fold.method != "count" else {}
                return inner | self.sources(expr.source if expr.variable in inner else None)
            case ex.Op():
                stops = expr.operation.linearity in ("test", "lookup")
                return {} if stops or expr.operation in _ROUNDING else self.sources(*expr.operands)
        assert_never(expr)


def _warn(context: Context, meter: Slot) -> None:
    assert isinstance(meter.type, Number)
    body = context.symbols.bodies[meter]
    rate, moves = (_quotable(body.text(key) or "") for key in ("rate", "while"))
    every = "1 s" if _is_quick(context, meter) else "1 min"
    step = f"0.000001 {meter.type.unit.difference().name}".strip()
    name = "_".join(meter.name.replace("-", " ").split())
    trigger = f"every: {every}" + (f", while: '{moves}'" if moves else "")
    trigger += f", do: '{name} += round(({rate}) * {every}, {step})'"
    message = f"The rate of `{meter.name}` follows its own value, so its exact fraction grows "
    message += "each second, and soon passes the limit on digits."
    keys = "`rate` and `while`" if moves else "`rate`"
    hint = f"Take away its {keys}, and add a trigger that rounds each change: `{{{trigger}}}`."
    context.findings.warn("growing-meter", message, body["rate"].span, hint)


def _quotable(formula: str) -> str:
    fits = len(formula) <= 200 and "previous" not in formula.lower()
    return " ".join(formula.split()).replace("'", "''") if fits else "…"


def _is_quick(context: Context, meter: Slot) -> bool:
    """Whether its rate names a short time, over which a step each minute could overshoot."""
    for part in context.parts_behind(meter.rate):
        if isinstance(part, ex.Const) and isinstance(part.type, Number):
            unit = part.type.unit
            if unit.dimension == TIME and 0 < unit.convert(part.value, SECOND) < _SLOW_ENOUGH:
                return True
    return not context.analysis.take(0)
