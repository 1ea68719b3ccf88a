"""The party and the clock, which every ruleset can name. A definition hides any of these."""

import math
from dataclasses import replace
from typing import Any

from rulewright.model import expressions as ex
from rulewright.model import operations as ops
from rulewright.model.definitions import BUILT_IN, DAY, ME, PARTY, TIME, Rule, Value
from rulewright.model.expressions import Expr, walk
from rulewright.model.operation_parts import Operation
from rulewright.model.types import INTEGER, NUMBER, SECONDS, Number, Type
from rulewright.values.numbers import Fraction
from rulewright.values.unit_table import HOUR

_NOWHERE = TIME.span


def _op(operation: Operation, kind: Type, *operands: Expr, detail: Any = None) -> Expr:
    return ex.Op(kind, _NOWHERE, operation, [*operands], detail)


def _rule(name: str, body: Expr) -> Rule:
    read = [expr.slot for expr in walk([body]) if isinstance(expr, ex.Stored)]
    shared, slots = all(slot.shared for slot in read), sum(slot.slots for slot in read)
    return Rule(name, "built-in", _NOWHERE, shared=shared, slots=slots, type=body.type, body=body)


def _in_hours(seconds: Expr, *, is_clock: bool = False) -> Expr:
    hours = Number(replace(HOUR, is_clock=is_clock))
    return _op(ops.convert, hours, seconds, detail=(Fraction(1, 3600), 0))


_time, _starts, _party, _me = (ex.Stored(slot.type, _NOWHERE, slot) for slot in BUILT_IN)
_day, _one = (ex.Const(INTEGER, _NOWHERE, number) for number in (DAY, 1))
_days = _op(ops.round_whole, INTEGER, _op(ops.divide, NUMBER, _time, _day), detail=math.floor)

OTHERS = _rule("others", _op(ops.without, PARTY.type, _party, _op(ops.list_of, PARTY.type, _me)))
RULES = (
    OTHERS,
    _rule("now", _in_hours(_op(ops.add, SECONDS, _time, _op(ops.negate, SECONDS, _starts)))),
    _rule("time_of_day", _in_hours(_op(ops.mod, SECONDS, _time, _day), is_clock=True)),
    _rule("today", _op(ops.add, INTEGER, _days, _one)),
)
WORDS: dict[str, Value] = {value.name: value for value in (PARTY, ME, *RULES)}


def is_party(expr: Expr) -> bool:
    return isinstance(expr, ex.Stored) and expr.slot is PARTY


def is_others(expr: Expr) -> bool:
    return isinstance(expr, ex.Call) and expr.target is OTHERS
