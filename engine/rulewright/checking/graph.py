"""What depends on what: loops, the length of chains, which slots are read, and what rolls dice."""

from collections.abc import Iterable, Iterator

from rulewright.checking.context import Context, loop_error
from rulewright.model.definitions import Action, Check, Column, Dependency, Rule, Slot, Table
from rulewright.model.display import a_kind
from rulewright.model.expressions import Call, Const, Expr, Op, Roll, Stored, formulas_in, walk
from rulewright.model.types import Row

_COUNTED = ("input", "state", "rule", "effect", "cell", "check", "action", "previous")


def formulas_of(node: Dependency) -> list[Expr | None]:
    match node:
        case Rule():
            return [node.body]
        case Slot():
            return [] if node.kind == "input" else [node.low, node.high]
        case Check():
            outcomes = (outcome.condition for outcome in node.outcomes.values())
            return [*(roll for _, roll in node.rolls), node.target and node.target[1], *outcomes]
        case Action():
            return [*(condition for condition, _ in node.requires), *formulas_in(node.steps)]
    return []


def read_by(expr: Expr) -> Dependency | None:
    """The definition that this part of a formula reads directly."""
    if isinstance(expr, Stored):
        return expr.slot
    if isinstance(expr, Call):
        return expr.target
    if isinstance(expr, Op) and expr.name == "column":
        (row,), column = expr.operands, expr.detail
        if isinstance(row, Const) and isinstance(row.value, Row):
            # One cell, so that a row may read the same column of another.
            cell = row.value.cells[column.number] if row.value.cells else None
            return cell if isinstance(cell, Rule) else None
        return column if column.formulas else None
    return None


def reads(exprs: Iterable[Expr | None], *, effects: bool = True) -> Iterator[Dependency]:
    return filter(None, map(read_by, walk(exprs, effects=effects)))


def needs(node: Dependency, *, effects: bool = True) -> list[Dependency]:
    if isinstance(node, Column):
        return [*node.formulas]
    return list(dict.fromkeys(reads(formulas_of(node), effects=effects)))


def slots_read(exprs: Iterable[Expr | None]) -> int:
    """A bit for each slot that these formulas may read."""
    mask = 0
    for node in reads(exprs):
        mask |= node.slots
    return mask


def first_random(exprs: Iterable[Expr | None]) -> Expr | None:
    for expr in walk(exprs):
        if isinstance(expr, Roll) or ((node := read_by(expr)) and node.random):
            return expr
    return None


def order_definitions(context: Context) -> None:
    model = context.model
    roots: list[Dependency] = [*model.slots, *context.rules]
    for named in model.names.values():
        if isinstance(named, Check | Action):
            roots.append(named)
        elif isinstance(named, Table):
            roots += named.columns.values()
    chain: dict[Dependency, int] = {}
    for root in roots:
        trail: dict[Dependency, tuple[list[Dependency], Iterator[Dependency]]] = {}
        entering: Dependency | None = root if root not in chain else None
        while entering or trail:
            if entering:
                direct = needs(entering)
                trail[entering] = direct, iter(direct)
            node = next(reversed(trail))
            direct, left = trail[node]
            entering = next((one for one in left if one not in chain), None)
            if entering in trail:
                loop = list(trail)
                context.findings.add(loop_error(loop[loop.index(entering) :]))
                entering = None
            elif entering is None:
                del trail[node]
                _finish(context, node, direct, chain)
    model.order = list(chain)


def _finish(
    context: Context, node: Dependency, direct: list[Dependency], chain: dict[Dependency, int]
) -> None:
    limits = context.model.limits
    below = max((chain.get(one, 0) for one in direct), default=0)
    chain[node] = below + (node.kind in _COUNTED)
    if below == limits.chain < chain[node]:
        context.findings.add(limits._passed("chain", node.span))
    if not isinstance(node, Slot):
        for one in direct:
            node.slots |= one.slots
        dice = any(isinstance(expr, Roll) for expr in walk(formulas_of(node)))
        node.random = dice or any(one.random for one in direct)


def refuse_dice(context: Context) -> None:
    for expr, what in context.steady:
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
