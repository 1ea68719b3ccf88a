"""Writes the functions that pass time: what is due now, and what moves until then.

They only count their work. The trigger or meter that keeps them busy is what meets the limit.
"""

import ast
import math
from typing import NamedTuple

from rulewright.compiling import templates as py
from rulewright.compiling.formulas import FRAME
from rulewright.compiling.item_clocks import ItemClocks
from rulewright.compiling.layout import place
from rulewright.compiling.runtime import seconds_until
from rulewright.compiling.steps import Body, Definition, StepWriter
from rulewright.model.definitions import TIME, Slot, Trigger
from rulewright.model.dependencies import others_read, slots_read
from rulewright.model.expressions import Const, Expr
from rulewright.model.model import Model

NEVER = math.inf
LAST_FIRINGS = 100
"""How many firings an error looks back on, where a second has too many."""


class Remaining(NamedTuple):
    """Names the function that `remaining` writes."""

    trigger: Trigger


def _holds(writer: StepWriter, condition: Expr | None) -> list[ast.expr]:
    always = condition is None or (isinstance(condition, Const) and condition.value)
    return [writer.value(condition)] if condition and not always else []


def _runs(writer: StepWriter, trigger: Trigger) -> list[ast.expr]:
    """Whether its clock runs. One that does not repeat waits, once it has fired, to restart."""
    fired = None if trigger.repeats else trigger.count
    ready = [py.formula("not COUNT", COUNT=writer.slot(fired))] if fired else []
    return ready + _holds(writer, trigger.condition)


class Part(NamedTuple):
    """What one function looks after: the shared things, or a character's own."""

    triggers: list[Trigger]
    slots: list[Slot]
    stop_when: list[Expr]

    @staticmethod
    def of(model: Model, *, shared: bool) -> "Part":
        triggers = [trigger for trigger in model.triggers if trigger.shared == shared]
        slots = [slot for slot in model.slots if slot.shared == shared]
        return Part(triggers, slots, [] if shared else model.stop_when)


def _stopped(writer: StepWriter, part: Part) -> ast.expr:
    return py.some([writer.value(condition) for condition in part.stop_when])


def _item_clocks(writer: StepWriter, part: Part) -> list[ItemClocks]:
    return [writer.program.item_clocks[trigger] for trigger in part.triggers if trigger.each]


def due(writer: StepWriter, part: Part) -> Definition:
    """Restarts triggers, then gives the first that is due, or None.

    For a character alone it clamps state first. In a joint frame `rounds` has done that, and
    False tells it to start a new round.
    """
    joint, zero = writer.layout.joint, py.literal(0)
    body = [] if joint else clamps(writer, clamped(writer.program.model))[1]
    alarms = [trigger.alarm for trigger in part.triggers if trigger.alarm]
    dropped = [line for alarm in alarms for line in writer.set(alarm, zero)]
    for clocks in _item_clocks(writer, part):
        dropped += py.block("_ = DROP", DROP=writer.invoke(clocks.halt, FRAME))
    body += py.when(_stopped(writer, part), dropped + py.block("return None"))
    body += _restarts(writer, part, py.block("return False" if joint else "continue"))
    for trigger in part.triggers:
        clocks_of_items = writer.program.item_clocks.get(trigger)
        tests = (
            [writer.invoke(clocks_of_items.is_due, FRAME)]
            if clocks_of_items
            else _runs(writer, trigger)
        )
        if trigger.interval and trigger.clock:
            clock, interval = writer.slot(trigger.clock), writer.value(trigger.interval)
            # An interval that is computed may make sense only while the condition holds.
            at = 0 if isinstance(trigger.interval, Const) else len(tests)
            tests.insert(at, py.comparison([">="], [clock, interval]))
        found = py.when(py.every(tests), py.returning(writer.constant(trigger)))
        if trigger.alarm:
            found = py.when(writer.slot(trigger.alarm), found + writer.set(trigger.alarm, zero))
        body += found
    return [], py.block("while True:\n PAY\n BODY\n return None", PAY=writer.charge(), BODY=body)


def clamped(model: Model) -> list[Slot]:
    """The state that can leave its bounds with no step storing it, each after what bounds it."""
    in_play = set(model.slots)
    state = (slot for slot in model.order if isinstance(slot, Slot) and slot in in_play)
    bounded = (slot for slot in state if slot.kind != "input" and slot.bounds)
    return [slot for slot in bounded if slot.rate or slot.has_moving_bounds]


def clamps(writer: StepWriter, slots: list[Slot]) -> Definition:
    body: Body = []
    for slot in slots:
        old = writer.slot(slot)
        if slot.kind == "mark":
            track = writer.value(slot.bounds[0])
            body += py.when(py.comparison([">"], [old, track]), writer.write(slot, track))
        elif slot.rate:
            within = writer.within_bounds(slot, old)
            outside = py.formula("(v := WITHIN) is not OLD", WITHIN=within, OLD=old)
            body += py.when(outside, writer.write(slot, py.name("v")))
        else:
            body += writer.store(slot, old)
    return [], body


def _restarts(writer: StepWriter, part: Part, start_over: Body) -> Body:
    """A restart that a condition can see waits until all have been tested, and starts over."""
    model = writer.program.model
    switches = (expr for effect in model.effects for expr in effect.active.formulas())
    seen = slots_read(model.timing) | others_read(switches)
    body: Body = []
    late: list[tuple[ast.Name, Trigger]] = []
    for trigger in part.triggers:
        holds = [] if trigger.pauses or not trigger.counters else _holds(writer, trigger.condition)
        if not holds:
            continue
        started = py.some([writer.slot(slot) for slot in trigger.counters])
        broken = py.formula("STARTED and not HOLDS", STARTED=started, HOLDS=holds[0])
        if trigger.count and trigger.count.slots & seen:
            late.append((writer.batch.fresh("b"), trigger))
            body += py.block("FLAG = BROKEN", FLAG=late[-1][0], BROKEN=broken)
        else:
            body += py.when(broken, writer.restart(trigger))
    for flag, trigger in late:
        body += py.when(flag, writer.restart(trigger))
    if late:
        body += py.when(py.some([flag for flag, _ in late]), start_over)
    for clocks in _item_clocks(writer, part):
        body += py.when(writer.invoke(clocks.restart, FRAME), start_over)
    return body


def running(writer: StepWriter, part: Part) -> Definition:
    """Gives the seconds until a clock runs out or an alarm rings, and what moves until then.

    That is the place of each running clock, each meter with its rate and block, and the place of
    each alarm with its seconds. Whether an alarm counts is decided only when it rings.
    """
    alarms: Body = []
    body: Body = []
    for trigger in part.triggers:
        if trigger.interval and trigger.clock:
            body += py.block(
                "if RUNS:\n clocks.append(N)\n if (t := TIME - s[N]) < soonest: soonest = t",
                RUNS=py.every(_runs(writer, trigger)),
                N=writer.index(trigger, place(trigger.clock)),
                TIME=writer.value(trigger.interval),
            )
        if trigger.times and trigger.alarm:
            alarms += py.block(
                "if (t := WAIT) < soonest: soonest = t\nalarms += ((N, t),)",
                WAIT=_until_alarm(writer, trigger.times),
                N=writer.index(trigger, place(trigger.alarm)),
            )
    for clocks in _item_clocks(writer, part):
        wait = writer.invoke(clocks.running, FRAME)
        (alarms if clocks.each.rings else body).extend(
            py.block("if (t := WAIT) < soonest: soonest = t", WAIT=wait)
        )
    for slot in part.slots:
        if slot.rate:
            body += py.block(
                "if MOVES and (t := RATE) and HAS_ROOM: meters.append((METER, t, BLOCK))",
                MOVES=py.every(_holds(writer, slot.moves)),
                HAS_ROOM=_has_room(writer, slot),
                RATE=writer.value(slot.rate),
                METER=writer.constant(slot),
                BLOCK=writer.index(slot, 0),
            )
    return [], py.block(
        "PAY\nsoonest = NEVER\nclocks = []\nmeters = []\nalarms = ()\nALARMS\n"
        "if not STOPPED: BODY\nreturn soonest, clocks, meters, alarms",
        STOPPED=_stopped(writer, part),
        PAY=writer.charge(),
        NEVER=writer.constant(NEVER),
        ALARMS=alarms,
        BODY=body or py.block("pass"),
    )


def _has_room(writer: StepWriter, meter: Slot) -> ast.expr:
    """A meter that the rate `t` holds against a fixed bound stands still."""
    tests = [
        py.formula(f"t {sign} 0 or NOW != BOUND", NOW=writer.slot(meter), BOUND=writer.value(bound))
        for bound, sign in ((meter.low, ">"), (meter.high, "<"))
        if isinstance(bound, Const)
    ]
    return py.every(tests)


def _until_alarm(writer: StepWriter, times: Expr) -> ast.expr:
    listed = writer.charged_by_items(times, writer.value(times))
    return writer.invoke(seconds_until, writer.slot(TIME), listed)


def remaining(writer: StepWriter, trigger: Trigger) -> Definition:
    """Gives the seconds left on one trigger's clock, or None if that is not running."""
    if trigger.times:
        left = _until_alarm(writer, trigger.times)
    elif trigger.interval and trigger.clock:
        left = py.formula("A - B", A=writer.value(trigger.interval), B=writer.slot(trigger.clock))
    else:
        return [], []
    return [], py.when(py.every(_runs(writer, trigger)), py.returning(left))
