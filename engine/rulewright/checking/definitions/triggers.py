"""Triggers, and the lasting effects that are reduced to them."""

from collections import defaultdict

from rulewright.base.errors import RulesError
from rulewright.checking.context import Context, require_typed
from rulewright.checking.formulas.names import defined
from rulewright.checking.formulas.scope import Scope
from rulewright.checking.formulas.steps import body_steps, require_steps
from rulewright.checking.ordering import needed_first
from rulewright.loading.yaml.nodes import Mapping, Node, Scalar
from rulewright.model import operations as ops
from rulewright.model.definitions import Slot, SlotKind, Trigger
from rulewright.model.expressions import Const, Expr, Stored
from rulewright.model.steps import Store
from rulewright.model.types import FLAG, INTEGER, SECONDS

_TIMINGS = ("every", "after", "when")


def give_clock(context: Context, trigger: Trigger) -> None:
    def counter(kind: SlotKind) -> Slot:
        slot = Slot(f"{trigger.name}.{kind}", kind, trigger.span, type=INTEGER)
        slot.start = Const(INTEGER, trigger.span, 0)
        return context.model.add_slot(slot)

    trigger.clock, trigger.count = counter("clock"), counter("count")


def define_trigger(context: Context, trigger: Trigger, body: Mapping) -> None:
    scope = Scope(context, trigger.name)
    trigger.steps = body_steps(scope, body)
    trigger.repeats = "every" in body
    trigger.pauses = (body.text("on_break") or "").lower() == "pause"
    keys = [key for key in ("while", "when") if key in body]
    conditions = [scope.condition(body[key], f"a `{key}`") for key in keys]
    timings = [key for key in body.entries if key in _TIMINGS]
    with context.findings.collecting():
        if len(timings) > 1:
            message = f"A trigger has `{timings[0]}` or `{timings[1]}`, but not both."
            hint = "A condition beside `every` or `after` goes under `while`."
            raise RulesError("conflicting-keys", message, body.place(timings[1]), hint)
        if not timings:
            hint = "Write `every: 1 h` to repeat, `after: 1 h` to wait, or `when` with a condition."
            raise body.lacks("This trigger needs `every`, `after` or `when`.", trigger.span, hint)
        if timings != ["when"]:
            trigger.interval = _interval(scope, trigger, body[timings[0]])
    require_steps(trigger, body)
    conditions = conditions or [Const(FLAG, trigger.span, True)]
    condition = context.all_of(conditions[-1].span, conditions)
    trigger.condition = context.as_rule(trigger.name, condition)


def _interval(scope: Scope, trigger: Trigger, node: Node) -> Expr:
    time = scope.forbid_dice(scope.place(node, SECONDS), "an interval")
    require_typed(time)
    seconds = scope.context.op(ops.interval, INTEGER, time.span, [time], trigger.repeats)
    return scope.context.as_rule(f"time of {trigger.name}", seconds)


def declare_timer(context: Context, effect: Slot, lasts: Node) -> None:
    if isinstance(lasts, Scalar) and lasts.key == "until_removed":
        return
    timer = effect.timer = Trigger(effect.name, "timer", effect.span)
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
                ahead[other].append(trigger)
                moved[trigger] = name
    unmoved = (trigger for trigger, _ in triggers if trigger not in moved)
    ordered = dict.fromkeys(needed_first(unmoved, ahead.__getitem__))
    if stuck := [trigger for trigger in moved if trigger not in ordered]:
        message = f"Following `before` from `{stuck[0].name}` leads round in a circle."
        context.findings.error("loop", message, moved[stuck[0]].span)
    return list(ordered)
