"""Finds a trigger's time that never varies and that play cannot use, through any rules it reads."""

from contextlib import suppress

from rulewright.base.spans import Span
from rulewright.checking.context import Context
from rulewright.model import operations as ops
from rulewright.model.constants import Simplifier
from rulewright.model.definitions import Rule, Trigger
from rulewright.model.dependencies import read_by
from rulewright.model.expressions import Call, Const, Expr, Op


def warn_of_intervals(context: Context) -> None:
    simplifier = Simplifier(context.model.limits)
    # Past Python's depth there is only a warning to lose.
    with suppress(RecursionError):
        for trigger in context.model.triggers:
            _check(context, simplifier, trigger)


def _check(context: Context, simplifier: Simplifier, trigger: Trigger) -> None:
    match trigger.interval:
        case Call(target=Rule(body=Op(operation=ops.interval, operands=[written]))):
            time = simplifier.simplify(written, {})
        case Const() as written:
            time = written
        case _:
            return
    if not isinstance(time, Const) or time.value >= int(trigger.repeats):
        return
    holds = trigger.condition and simplifier.simplify(trigger.condition, {})
    if isinstance(holds, Const) and not holds.value:
        return  # the same figure may be what switches the trigger off
    message = f"This makes the time of `{trigger.name}` less than zero, so it is up at once."
    hint = "Give it a time above zero."
    if trigger.repeats:
        message = f"This makes `{trigger.name}` repeat in less than a second, so play will stop."
        hint = "Give it `1 s` or more. To switch a trigger off, give it `while: no`."
    here = _latest_part(context, written)
    related = [] if here == written.span else [("the time is read here", written.span)]
    context.findings.warn("impossible-time", message, here, hint, related)


def _latest_part(context: Context, time: Expr) -> Span:
    """Of the formulas that make up the time, the innermost one in the last file that has any."""
    rules = filter(None, map(read_by, context.parts_behind(time)))
    spans = [rule.body.span for rule in rules if isinstance(rule, Rule) and rule.body]
    return max([*spans[::-1], time.span], key=context.rank)
