"""Triggers, and the lasting effects that are reduced to them."""

import math
from collections import defaultdict
from dataclasses import replace

from rulewright.base.errors import AlreadyReportedError, RulesError
from rulewright.base.offers import offer
from rulewright.checking.context import Context, require_typed
from rulewright.checking.formulas.names import defined, look_up, refuse_reserved
from rulewright.checking.formulas.scope import Scope
from rulewright.checking.formulas.steps import body_steps, listed, require_steps
from rulewright.checking.ordering import needed_first
from rulewright.loading.yaml.nodes import Mapping, Node, Scalar, items_of, scalar
from rulewright.model import operations as ops
from rulewright.model.definitions import Column, PerItem, Rule, Slot, Trigger
from rulewright.model.expressions import (
    COLLECT,
    Call,
    Const,
    Each,
    Expr,
    Local,
    Op,
    Stored,
    Variable,
)
from rulewright.model.kinds import SlotKind
from rulewright.model.steps import Store
from rulewright.model.types import FLAG, INTEGER, SECONDS, ListOf, RowOf
from rulewright.syntax import tree
from rulewright.syntax.habits import as_time_of_day

_TIMES = ListOf(SECONDS)
_TIMINGS = ("every", "after", "at", "when")


def give_clock(context: Context, trigger: Trigger, body: Mapping | None = None) -> None:
    def counter(kind: SlotKind) -> Slot:
        slot = Slot(f"{trigger.name}.{kind}", kind, trigger.span, type=INTEGER)
        slot.shared = trigger.shared
        slot.start = Const(INTEGER, trigger.span, 0)
        return context.add_slot(slot)

    if body and "for" in body:
        trigger.each = _per_item(context, trigger, body)
        return
    trigger.clock, trigger.count = counter("clock"), counter("count")
    trigger.alarm = counter("alarm") if body and "at" in body else None


def _per_item(context: Context, trigger: Trigger, body: Mapping) -> PerItem:
    loop = context.parse_loop(scalar(body["for"], "a name and a list, as in `item in pack`"))
    refuse_reserved(loop.name.text, loop.name.span, local=True)
    holder = look_up(context, loop.source) if isinstance(loop.source, tree.Name) else None
    if isinstance(loop.source, tree.Name) and holder is None:
        defined(context, loop.source, "input", "state")
    if isinstance(holder, Slot):
        require_typed(holder)
    kind = (
        holder.type.item if isinstance(holder, Slot) and isinstance(holder.type, ListOf) else None
    )
    if not (isinstance(holder, Slot) and isinstance(kind, RowOf) and kind.table.has_state):
        message = "A trigger's `for` names an input or state that is a list of items with state."
        hint = (
            "To go through another list when it fires, put this under `do`, with a `do` of its own."
        )
        if isinstance(kind, RowOf):
            hint = f"Give a column of `{kind.table.name}` the key `state: yes`."
        raise RulesError("wrong-type", message, loop.source.span, hint)
    if holder.shared > trigger.shared:
        message = f"`{holder.name}` is shared, so each character would run its items' clocks."
        hint = f"Give `{trigger.name}` the key `shared: yes` too."
        raise RulesError("not-shared", message, loop.source.span, hint)
    table, source = kind.table, Stored(holder.type, loop.source.span, holder)
    item = context.symbols.names[loop.name] = Variable(loop.name.text, kind, loop.name.span)
    item.source, context.symbols.types[loop.source] = source, holder.type

    def counter(name: str) -> Column:
        column = Column(f"{trigger.name}.{name}", "column", trigger.span, type=INTEGER)
        column.number, column.is_state = len(table.columns) + len(table.counters), True
        table.counters.append(column)
        return column

    # Rules may read it before the trigger is defined.
    interval = Rule(f"time of {trigger.name}", "condition", trigger.span, type=INTEGER)
    interval.parameters = [item]
    is_timed = "every" in body or "after" in body
    context.rules += [interval] * is_timed
    clock, count, mark = map(counter, ("clock", "count", "mark"))
    return PerItem(holder, item, clock, count, mark, "at" in body, interval if is_timed else None)


def define_trigger(context: Context, trigger: Trigger, body: Mapping) -> None:
    scope, each = Scope(context, trigger.name), trigger.each
    if each:
        scope = scope.with_variables(each.item)
    elif "for" in body:
        raise AlreadyReportedError
    trigger.steps = body_steps(replace(scope, has_fired=True), body)
    trigger.repeats = "every" in body or "at" in body
    trigger.pauses = (body.text("on_break") or "").lower() == "pause"
    keys = [key for key in ("while", "when") if key in body]
    conditions = [scope.condition(body[key], f"a `{key}`") for key in keys]
    if each and (test := context.parse_loop(scalar(body["for"], "a list")).condition):
        each.test = scope.forbid_dice(scope.expect(test, FLAG), "a trigger's `for`")
        conditions.insert(0, each.test)
    timings = [key for key in body.entries if key in _TIMINGS]
    with context.findings.collecting():
        if len(timings) > 1:
            message = f"A trigger has `{timings[0]}` or `{timings[1]}`, but not both."
            hint = "A condition beside `every`, `after` or `at` goes under `while`."
            if "at" in timings and "when" not in timings:
                hint = "Keep one of them. `at` by itself fires every day at that time."
            if body.place(timings[0]).source is not body.place(timings[1]).source:
                hint = (
                    f"To change from one to the other, add `remove: {trigger.name}.{timings[0]}`."
                )
            raise RulesError("conflicting-keys", message, body.place(timings[1]), hint)
        if not timings:
            hint = "Write `every: 1 h` to repeat, `after: 1 h` to wait, or `when` with a condition."
            message = "This trigger needs `every`, `after`, `at` or `when`."
            raise body.lacks(message, trigger.span, hint)
        if timings == ["at"]:
            trigger.times = _times(scope, trigger, body["at"])
        elif timings != ["when"]:
            trigger.interval = _interval(scope, trigger, body[timings[0]])
    require_steps(trigger, body)
    conditions = conditions or [Const(FLAG, trigger.span, True)]
    condition = context.all_of(conditions[-1].span, conditions)
    trigger.condition = condition if each else context.as_rule(trigger.name, condition)


def _interval(scope: Scope, trigger: Trigger, node: Node) -> Expr:
    time = scope.forbid_dice(scope.place(node, SECONDS), "an interval")
    require_typed(time)
    seconds = scope.context.op(ops.interval, INTEGER, time.span, [time], trigger.repeats)
    if trigger.each and (rule := trigger.each.interval):
        rule.body, item = seconds, trigger.each.item
        return Call(INTEGER, time.span, rule, [(item, Local(item.type, item.span, item))])
    return scope.context.as_rule(f"time of {trigger.name}", seconds)


def _time(scope: Scope, node: Node) -> Expr:
    is_free = isinstance(node, Scalar) and node.key not in scope.context.model.names
    if is_free and (meant := as_time_of_day(node.span.text)):
        message = "A time of day is written with a colon, on the 24-hour clock."
        raise RulesError("bad-number", message, node.span, offer("Write `{}`.", meant))
    # It becomes a list only now, so that `previous + 1 h` is an hour later.
    return listed(scope, scope.forbid_dice(scope.place(node), "an `at`"), _TIMES)


def _times(scope: Scope, trigger: Trigger, node: Node) -> Expr:
    lists = [_time(scope, item) for item in items_of(node)] or [Const(_TIMES, node.span, ())]
    times = scope.context.op(ops.join, _TIMES, node.span, lists) if lists[1:] else lists[0]
    kind, span = ListOf(INTEGER), times.span
    if isinstance(times, Const):
        return Const(kind, span, tuple(map(math.ceil, times.value)))
    time = Variable("time", SECONDS, span)
    whole = Op(INTEGER, span, ops.round_whole, [Local(SECONDS, span, time)], math.ceil)
    each = Each(kind, span, COLLECT, time, times, whole)
    return each if trigger.each else scope.context.as_rule(f"time of {trigger.name}", each)


def declare_timer(context: Context, effect: Slot, lasts: Node) -> None:
    if isinstance(lasts, Scalar) and lasts.key == "until_removed":
        return
    timer = effect.timer = Trigger(effect.name, "timer", effect.span, shared=effect.shared)
    give_clock(context, timer)
    timer.condition = Stored(FLAG, effect.span, effect)
    timer.steps = [Store(effect.span, effect, Const(FLAG, effect.span, False))]

    def define() -> None:
        timer.interval = _interval(Scope(context, effect.name), timer, lasts)

    context.typed.append(define)


def in_order(context: Context, triggers: list[tuple[Trigger, Mapping]]) -> list[Trigger]:
    """As they are defined, but with each that says `before` just ahead of the one it names."""
    ahead: dict[Trigger, list[Trigger]] = defaultdict(list)
    moved: dict[Trigger, Scalar] = {}
    for trigger, body in triggers:
        if isinstance(name := body.get("before"), Scalar):
            with context.findings.collecting():
                other = defined(context, name, "trigger")
                assert isinstance(other, Trigger)
                if other.shared > trigger.shared:
                    message = f"`{other.name}` is shared, and shared triggers always go first."
                    hint = "Take `before` away, or have the shared one wait for what this one does."
                    raise RulesError("not-shared", message, name.span, hint)
                ahead[other].append(trigger)
                moved[trigger] = name
    unmoved = (trigger for trigger, _ in triggers if trigger not in moved)
    ordered = dict.fromkeys(needed_first(unmoved, ahead.__getitem__))
    if stuck := [trigger for trigger in moved if trigger not in ordered]:
        message = f"Following `before` from `{stuck[0].name}` leads round in a circle."
        context.findings.error("loop", message, moved[stuck[0]].span)
    return list(ordered)
