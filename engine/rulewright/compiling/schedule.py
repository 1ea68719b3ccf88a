"""Writes the functions that pass time: what is due now, and what moves until then.

They only count their work. The trigger or meter that keeps them busy is what meets the limit.
"""

import ast
import math
from typing import NamedTuple

from rulewright.compiling import templates as py
from rulewright.compiling.layout import place
from rulewright.compiling.steps import Body, Definition, StepWriter
from rulewright.model.definitions import Slot, Trigger
from rulewright.model.dependencies import slots_read
from rulewright.model.expressions import Const, Expr

NEVER = math.inf


class Remaining(NamedTuple):
    """Names the function that `remaining` writes."""

    trigger: Trigger


def _stored(slot: Slot) -> ast.expr:
    return py.formula("s[PLACE]", PLACE=place(slot))


def _holds(writer: StepWriter, condition: Expr | None) -> list[ast.expr]:
    always = condition is None or (isinstance(condition, Const) and condition.value)
    return [writer.value(condition)] if condition and not always else []


def _runs(writer: StepWriter, trigger: Trigger) -> list[ast.expr]:
    """Whether its clock runs. One that does not repeat waits, once it has fired, to restart."""
    fired = None if trigger.repeats else trigger.count
    ready = [py.formula("not COUNT", COUNT=_stored(fired))] if fired else []
    return ready + _holds(writer, trigger.condition)


def _stopped(writer: StepWriter) -> ast.expr:
    return py.some([writer.value(condition) for condition in writer.program.model.stop_when])


def due(writer: StepWriter) -> Definition:
    """Clamps state and restarts triggers, then gives the first trigger that is due, or None."""
    body = _clamps(writer) + py.block("if STOPPED: return None", STOPPED=_stopped(writer))
    body += _restarts(writer)
    for trigger in writer.program.model.triggers:
        tests = _runs(writer, trigger)
        if trigger.interval and trigger.clock:
            reached = py.comparison(
                [">="], [_stored(trigger.clock), writer.value(trigger.interval)]
            )
            # An interval that is computed may make sense only while the condition holds.
            tests.insert(0 if isinstance(trigger.interval, Const) else len(tests), reached)
        body += py.block("if DUE: return IT", DUE=py.every(tests), IT=writer.constant(trigger))
    loop = py.block("while True:\n PAY\n BODY\n return None", PAY=writer.charge(), BODY=body)
    return [], loop


def _clamps(writer: StepWriter) -> Body:
    """In the order of dependence, so that each bound is itself within bounds."""
    body: Body = []
    in_play = set(writer.program.model.slots)
    for slot in writer.program.model.order:
        if not isinstance(slot, Slot) or slot.kind == "input" or slot not in in_play:
            continue
        bounds = slot.bounds
        if slot.kind == "mark":
            track = writer.value(bounds[0])
            body += py.when(py.comparison([">"], [_stored(slot), track]), writer.write(slot, track))
        elif slot.rate and bounds:
            within = writer.within_bounds(slot, _stored(slot))
            outside = py.formula("(v := WITHIN) is not OLD", WITHIN=within, OLD=_stored(slot))
            body += py.when(outside, writer.write(slot, py.name("v")))
        elif slot.has_moving_bounds:
            body += writer.store(slot, _stored(slot))
    return body


def _restarts(writer: StepWriter) -> Body:
    """A restart that a condition can see waits until all have been tested, and starts over."""
    model = writer.program.model
    seen = slots_read(model.timing)
    body: Body = []
    late: list[tuple[ast.Name, Trigger]] = []
    for trigger in model.triggers:
        holds = _holds(writer, trigger.condition)
        if trigger.pauses or not holds or not trigger.counters:
            continue
        started = py.some([_stored(slot) for slot in trigger.counters])
        broken = py.formula("STARTED and not HOLDS", STARTED=started, HOLDS=holds[0])
        if trigger.count and trigger.count.slots & seen:
            late.append((writer.batch.fresh("b"), trigger))
            body += py.block("FLAG = BROKEN", FLAG=late[-1][0], BROKEN=broken)
        else:
            body += py.when(broken, writer.restart(trigger))
    for flag, trigger in late:
        body += py.when(flag, writer.restart(trigger))
    if late:
        body += py.block("if ANY: continue", ANY=py.some([flag for flag, _ in late]))
    return body


def running(writer: StepWriter) -> Definition:
    """Gives the seconds until a clock runs out, the clocks that run, and the meters with rates."""
    model = writer.program.model
    body: Body = []
    for trigger in model.triggers:
        if trigger.interval and trigger.clock:
            body += py.block(
                "if RUNS:\n clocks.append(N)\n if (t := TIME - s[N]) < soonest: soonest = t",
                RUNS=py.every(_runs(writer, trigger)),
                N=place(trigger.clock),
                TIME=writer.value(trigger.interval),
            )
    for slot in model.slots:
        if slot.rate:
            body += py.block(
                "if MOVES and (t := RATE): meters.append((METER, t))",
                MOVES=py.every(_holds(writer, slot.moves)),
                RATE=writer.value(slot.rate),
                METER=writer.constant(slot),
            )
    return [], py.block(
        "PAY\nsoonest = NEVER\nclocks = []\nmeters = []\n"
        "if STOPPED: return soonest, clocks, meters\nBODY\nreturn soonest, clocks, meters",
        STOPPED=_stopped(writer),
        PAY=writer.charge(),
        NEVER=writer.constant(NEVER),
        BODY=body,
    )


def remaining(writer: StepWriter, trigger: Trigger) -> Definition:
    """Gives the seconds left on one trigger's clock, or None if that is not running."""
    assert trigger.interval and trigger.clock
    return [], py.block(
        "if RUNS: return TIME - CLOCK",
        RUNS=py.every(_runs(writer, trigger)),
        TIME=writer.value(trigger.interval),
        CLOCK=_stored(trigger.clock),
    )
