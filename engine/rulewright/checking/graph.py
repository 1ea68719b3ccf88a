"""Orders the definitions by what they read, and refuses loops, long chains and misplaced dice."""

from functools import cache
from typing import assert_never

from rulewright.checking.context import Context
from rulewright.checking.ordering import needed_first
from rulewright.model import words
from rulewright.model.definitions import (
    PARTY,
    Action,
    Check,
    Column,
    Dependency,
    Rule,
    Slot,
    Table,
)
from rulewright.model.dependencies import first_own, first_random, needs, others_read, read_by
from rulewright.model.display import a_kind
from rulewright.model.expressions import Of, Pick, Roll, walk
from rulewright.model.kinds import Kind


def order_definitions(context: Context) -> None:
    model = context.model
    roots: list[Dependency] = [*model.slots, *words.RULES, *context.rules]
    for named in model.names.values():
        if isinstance(named, Check | Action):
            roots.append(named)
        elif isinstance(named, Table):
            roots += (*named.columns.values(), *named.counters)
    state = (root for root in roots if isinstance(root, Column) and root.is_state)
    for number, column in enumerate(state, len(model.slots)):
        column.slots = column.bit = 1 << number
    chain: dict[Dependency, int] = {}
    direct = cache(needs)
    for node in needed_first(roots, direct, context.refuse_loop):
        below = max((chain.get(needed, 0) for needed in direct(node)), default=0)
        chain[node] = below + _lengthens_chain(node.kind)
        if below == model.limits.chain < chain[node]:
            context.findings.add(model.limits._passed("chain", node.span))
        if not isinstance(node, Slot) and node.kind != "built-in":
            _note_reads(node, direct(node))
            context.count_mask(node)
    model.order = list(chain)
    for table in (named for named in model.names.values() if isinstance(named, Table)):
        table.shared = all(part.shared for part in (table.roll, *table.columns.values()) if part)


def _note_reads(node: Rule | Column | Check | Action, direct: list[Dependency]) -> None:
    formulas = node.formulas()
    kinds = set(map(type, walk(formulas)))
    for needed in direct:
        node.slots |= needed.slots
        node.others |= needed.others
    node.random = Roll in kinds or Pick in kinds or any(needed.random for needed in direct)
    shared = all(needed.shared for needed in direct)
    if Of in kinds:
        node.others, shared = others_read(formulas), first_own(formulas) is None
    if node.kind not in ("effect", "action"):  # which say it themselves
        node.shared = shared


def _lengthens_chain(kind: Kind) -> bool:
    """Only what a GM has written counts toward the limit."""
    match kind:
        case "input" | "state" | "rule" | "effect" | "cell" | "check" | "action" | "previous":
            return True
        case "track" | "clock" | "count" | "mark" | "final" | "roll" | "condition" | "switch":
            return False
        case "level" | "trigger" | "timer" | "climb" | "table" | "column" | "outcome" | "broken":
            return False
        case "alarm" | "built-in":
            return False
    assert_never(kind)


def refuse_dice(context: Context) -> None:
    for expr, what in context.dice_free:
        if random := first_random([expr]):
            message = f"`{random.span.text}` rolls dice, and {what} cannot."
            hint = "Roll in a step, and keep the result with `let` or in state."
            if what == "`say`":
                hint = f"Put the step `let rolled = {random.span.text}` above this one, "
                hint += "and say `rolled` in its place."
            elif what == "an interval":
                hint = "Name a state here, and have a step roll it first, as in `delay = 1d4 h`."
            context.findings.error("random-here", message, random.span, hint)


def refuse_state_in_starts(context: Context) -> None:
    """A start sees inputs as they are before any effect, and nothing else exists yet."""
    culprit: dict[Dependency, Dependency | None] = {}
    for node in context.model.order:
        if node.kind != "input" and (isinstance(node, Slot) or node.kind in ("effect", "built-in")):
            culprit[node] = node
        elif node.others and any(type(part) is Of for part in walk(node.formulas(), effects=False)):
            culprit[node] = PARTY
        else:
            culprit[node] = next(filter(None, map(culprit.get, needs(node, effects=False))), None)
    for slot in context.model.slots:
        for expr in walk([slot.start]):
            node_read = PARTY if isinstance(expr, Of) else read_by(expr)
            found = node_read and culprit.get(node_read)
            if found and found.kind == "built-in":
                message = (
                    f"A `start` cannot read the party or the clock, and `{expr.span.text}` does."
                )
                hint = "Set it in a trigger with `when: yes`, which fires as the game settles."
                context.findings.error("bad-start", message, expr.span, hint)
                break
            if node_read and found:
                what = "state" if found.kind in ("count", "track") else a_kind(found)
                through = "" if found is node_read else f"`{node_read.name}` reads `{found.name}`; "
                message = f"A `start` can read only inputs. {through}`{found.name}` is {what}."
                context.findings.error("bad-start", message, expr.span)
