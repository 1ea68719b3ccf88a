"""Orders the definitions by what they read, and refuses loops, long chains and misplaced dice."""

from functools import cache
from typing import assert_never

from rulewright.checking.context import Context, loop_error
from rulewright.checking.ordering import needed_first
from rulewright.model.definitions import Action, Check, Dependency, Kind, Slot, Table
from rulewright.model.dependencies import first_random, needs, read_by
from rulewright.model.display import a_kind
from rulewright.model.expressions import Roll, walk


def order_definitions(context: Context) -> None:
    model = context.model
    roots: list[Dependency] = [*model.slots, *context.rules]
    for named in model.names.values():
        if isinstance(named, Check | Action):
            roots.append(named)
        elif isinstance(named, Table):
            roots += named.columns.values()
    chain: dict[Dependency, int] = {}
    direct = cache(needs)
    for node in needed_first(roots, direct, lambda loop: context.findings.add(loop_error(loop))):
        below = max((chain.get(needed, 0) for needed in direct(node)), default=0)
        chain[node] = below + _lengthens_chain(node.kind)
        if below == model.limits.chain < chain[node]:
            context.findings.add(model.limits._passed("chain", node.span))
        if not isinstance(node, Slot):
            for needed in direct(node):
                node.slots |= needed.slots
            dice = any(isinstance(expr, Roll) for expr in walk(node.formulas()))
            node.random = dice or any(needed.random for needed in direct(node))
    model.order = list(chain)


def _lengthens_chain(kind: Kind) -> bool:
    """Only what a GM has written counts toward the limit."""
    match kind:
        case "input" | "state" | "rule" | "effect" | "cell" | "check" | "action" | "previous":
            return True
        case "track" | "clock" | "count" | "mark" | "final" | "roll" | "condition" | "switch":
            return False
        case "level" | "trigger" | "timer" | "climb" | "table" | "column" | "outcome" | "broken":
            return False
    assert_never(kind)


def refuse_dice(context: Context) -> None:
    for expr, what in context.dice_free:
        if random := first_random([expr]):
            message = f"`{random.span.text}` rolls dice, and {what} cannot."
            hint = "Roll in a step, and keep the result with `let` or in state."
            if what == "an interval":
                hint = "Name a state here, and have a step roll it first, as in `delay = 1d4 h`."
            context.findings.error("random-here", message, random.span, hint)


def refuse_state_in_starts(context: Context) -> None:
    """A start sees inputs as they are before any effect, and nothing else exists yet."""
    culprit: dict[Dependency, Dependency | None] = {}
    for node in context.model.order:
        if node.kind != "input" and (isinstance(node, Slot) or node.kind == "effect"):
            culprit[node] = node
        else:
            culprit[node] = next(filter(None, map(culprit.get, needs(node, effects=False))), None)
    for slot in context.model.slots:
        for expr in walk([slot.start]):
            if (node_read := read_by(expr)) and (found := culprit.get(node_read)):
                what = "state" if found.kind in ("count", "track") else a_kind(found)
                through = "" if found is node_read else f"`{node_read.name}` reads `{found.name}`; "
                message = f"A `start` can read only inputs. {through}`{found.name}` is {what}."
                context.findings.error("bad-start", message, expr.span)
