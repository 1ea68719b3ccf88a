"""Finds times of day that the clock never shows."""

from collections.abc import Iterator

from rulewright.checking.context import Context
from rulewright.model import operations as ops
from rulewright.model.definitions import DAY, Rule, Trigger
from rulewright.model.expressions import Call, Const, Each, Expr, Op
from rulewright.model.words import WORDS
from rulewright.values.numbers import Exact
from rulewright.values.quantity import show_clock

_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}


def warn_of_times(context: Context) -> None:
    model = context.model
    if not model.uses_time_of_day:
        return
    for trigger in model.triggers:
        _check_alarm(context, trigger)
    for test in model.nodes:
        if isinstance(test, Op) and test.operation in (ops.compare, ops.every):
            parts = test.operands if test.operation is ops.every else []
            if _is_never_true(test) and not any(map(_is_never_true, parts)):
                _warn_of_test(context, test)


def _check_alarm(context: Context, trigger: Trigger) -> None:
    match trigger.times:
        case Const(value=times, span=span):
            for time in (time for time in times if not 0 <= time <= DAY):
                message = f"This is no time of day, so `{trigger.name}` fires "
                message += f"at {show_clock(time % DAY)} each day."
                hint = "A time of day runs from 0:00 to 24:00. Several go in a list, as in "
                hint += "`[6:00, 18:00]`, and a delay goes under `after`."
                return context.findings.warn("impossible-time", message, span, hint)
        case Call(target=Rule(body=Each(source=written))) if _follows_clock(written):
            message = "This time moves on with the clock, which never catches it up."
            hint = "For a delay, use `after` in place of `at`. Or keep the time in state."
            context.findings.warn("impossible-time", message, written.span, hint)


def _follows_clock(time: Expr) -> bool:
    if isinstance(time, Op) and time.operation in (ops.list_of, ops.convert, ops.add):
        return sum(map(_follows_clock, time.operands)) == 1 and not any(
            isinstance(term, Op) and term.operation is ops.negate for term in time.operands
        )
    return isinstance(time, Call) and time.target in (WORDS["now"], WORDS["time_of_day"])


def _limits(test: Expr) -> Iterator[tuple[str, Exact]]:
    """Each fixed time, in hours, that the test needs the time of day to be compared with."""
    if isinstance(test, Op) and test.operation is ops.every:
        for part in test.operands:
            yield from _limits(part)
    elif isinstance(test, Op) and test.operation is ops.compare:
        for sign, left, right in zip(test.detail, test.operands, test.operands[1:], strict=False):
            for clock, way, time in ((left, sign, right), (right, _MIRRORED[sign], left)):
                is_clock = isinstance(clock, Call) and clock.target is WORDS["time_of_day"]
                if is_clock and isinstance(time, Const):
                    yield way, time.value


def _is_never_true(test: Expr) -> bool:
    # Each end is a number of hours, and 0 or 1 for just before it or just after.
    first: tuple[Exact, bool] = (0, False)
    last: tuple[Exact, bool] = (24, False)
    for sign, hours in _limits(test):
        if sign in (">", ">=", "=="):
            first = max(first, (hours, sign == ">"))
        if sign in ("<", "<=", "=="):
            last = min(last, (hours, sign != "<"))
    return first >= last


def _warn_of_test(context: Context, test: Op) -> None:
    hint = "`time_of_day` goes back to 0:00 at midnight, and never shows 24:00."
    if len(limits := list(_limits(test))) == 2 and all(0 < hours < 24 for _, hours in limits):
        either = (f"time_of_day {sign} {show_clock(int(hours * 3600))}" for sign, hours in limits)
        hint = f"To take in midnight, test `({' or '.join(either)})`."
    context.findings.warn("impossible-time", "No time of day passes this test.", test.span, hint)
