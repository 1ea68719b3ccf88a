"""Finds the outcomes of a check that no roll can give. Where it cannot tell, it says nothing."""

import math
from collections.abc import Iterator
from itertools import product
from typing import Any

from rulewright.checking.context import Context
from rulewright.checking.definitions.bands import Edge
from rulewright.model import operations as ops
from rulewright.model.constants import Simplifier
from rulewright.model.definitions import Check, Outcome
from rulewright.model.expressions import Call, Const, Expr, Local, Op, Stored, Variable
from rulewright.model.types import Number
from rulewright.values.numbers import Exact, ratio

_MOST_STEPS, _A_VISIT = 20_000, 4
_FLIPPED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "=="}

Sum = dict[object, Exact]
"""How many of each unknown, and under None the constant."""


def warn_of_outcomes(context: Context, check: Check) -> None:
    simplifier = Simplifier(context.model.limits)
    try:
        reached, held = _try_every_roll(context, simplifier, check)
    except RecursionError:
        context.analysis.take(_A_VISIT * simplifier.visits)
        reached = held = set(check.outcomes.values())
    shadowed = set(_shadowed(check))
    for outcome in check.outcomes.values():
        if outcome not in reached or outcome in shadowed:
            why = "those above it take every roll that it would"
            if outcome not in held:
                why = "no roll of the dice meets its condition"
            message = f"The outcome `{outcome.name}` cannot happen: {why}."
            hint = "Outcomes are tried from the top, and the first that holds is the result."
            context.findings.warn("impossible-outcome", message, outcome.span, hint)


def _try_every_roll(
    context: Context, simplifier: Simplifier, check: Check
) -> tuple[set[Outcome], set[Outcome]]:
    """The outcomes that may be the result, and those whose condition may hold."""
    everything = set(check.outcomes.values())
    known = {name: faces for name, roll in check.rolls if (faces := context.totals.possible(roll))}
    if math.prod(map(len, known.values())) > _MOST_STEPS or not context.analysis.take(0):
        return everything, everything
    reached: set[Outcome] = set()
    held: set[Outcome] = set()
    for values in product(*known.values()):
        visits = simplifier.visits
        rolled: dict[Variable, Expr] = {
            name: Const(name.type, name.span, value)
            for name, value in zip(known, values, strict=True)
        }
        target = check.target and simplifier.simplify(check.target[1], rolled)
        if check.target and isinstance(target, Const):
            rolled[check.target[0]] = target
        taken = False
        for outcome in check.outcomes.values():
            assert outcome.condition is not None
            test = simplifier.simplify(outcome.condition, rolled)
            if not isinstance(test, Const) or test.value:
                held.add(outcome)
                reached |= set() if taken else {outcome}
                taken = taken or isinstance(test, Const)
        paid = context.analysis.take(len(known) + _A_VISIT * (simplifier.visits - visits))
        if reached == everything or simplifier.visits > _MOST_STEPS or not paid:
            return everything, everything
    return reached, held


def _shadowed(check: Check) -> Iterator[Outcome]:
    """Such as `roll >= target + 10` below `roll >= target`, whatever the target is."""
    left: dict[frozenset[Any], tuple[Edge, Edge]] = {}
    exhausted = False
    for outcome in check.outcomes.values():
        found = _range_of(outcome.condition)
        if exhausted:
            yield outcome
        elif found:
            unknowns, start, end = found
            low, high = left.get(unknowns, ((-math.inf, 0), (math.inf, 0)))
            if max(low, start) >= min(high, end):
                yield outcome
            if start <= low:
                low = max(low, end)
            elif end >= high:
                high = min(high, start)
            left[unknowns] = low, high
            exhausted = low >= high


def _range_of(test: Expr | None) -> tuple[frozenset[Any], Edge, Edge] | None:
    """A comparison as a sum of unknowns, and the stretch of it for which it holds."""
    if not (isinstance(test, Op) and test.operation is ops.compare and len(test.operands) == 2):
        return None
    sign = test.detail[0]
    if sign == "!=" or not isinstance(test.operands[0].type, Number):
        return None
    total: Sum = {None: 0}
    if not (_gather(test.operands[0], 1, total) and _gather(test.operands[1], -1, total)):
        return None
    constant = total.pop(None)
    unknowns = {key: count for key, count in total.items() if count}
    if not unknowns:
        return None
    scale = unknowns[min(unknowns, key=id)]
    edge, sign = ratio(-constant, scale), sign if scale > 0 else _FLIPPED[sign]
    start = (edge, int(sign == ">")) if "<" not in sign else (-math.inf, 0)
    end = (edge, int(sign != "<")) if ">" not in sign else (math.inf, 0)
    return frozenset((key, ratio(count, scale)) for key, count in unknowns.items()), start, end


def _gather(expr: Expr, times: int, total: Sum) -> bool:
    match expr:
        case Const():
            total[None] += times * expr.value
            return True
        case Op(operation=ops.add):
            return all(_gather(term, times, total) for term in expr.operands)
        case Op(operation=ops.negate):
            return _gather(expr.operands[0], -times, total)
        case Local(variable=key) | Stored(slot=key) | Call(target=key, arguments=[]):
            total[key] = total.get(key, 0) + times
            return True
    return False
