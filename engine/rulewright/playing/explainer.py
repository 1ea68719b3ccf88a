"""Turns the trace of a formula into the tree that explains its value."""

from dataclasses import replace
from itertools import islice
from typing import Any, assert_never

from rulewright.base.errors import PlayError
from rulewright.base.spans import Span
from rulewright.compiling.holdings import Home
from rulewright.compiling.tracing import Traced
from rulewright.model import expressions as ex
from rulewright.model import operations as ops
from rulewright.model.definitions import GM, ME, Named, Rule, Slot, Trigger
from rulewright.model.dependencies import read_by
from rulewright.model.display import shown, with_state
from rulewright.model.expressions import Expr
from rulewright.model.items import Tag, tag_of
from rulewright.model.kinds import RuleKind
from rulewright.model.model import Model
from rulewright.model.operation_parts import Site
from rulewright.model.types import Number, Row, RowOf, Type
from rulewright.playing.explanations import Explanation
from rulewright.values.numbers import ratio
from rulewright.values.unit_table import MINUTE

_MOST_FORMERS = 200


class Explainer:
    """Works from a list, since Python's own stack is shorter than the longest chain."""

    def __init__(
        self,
        model: Model,
        given: dict[str, int],
        me: str,
        in_play: bool,
        homes: dict[Tag | None, Home],
    ) -> None:
        """`given` has a bit for each slot that was given, for each character and the GM."""
        self.model = model
        self.given = given
        self.me = me
        self.in_play = in_play
        self.homes = homes
        self._timed: dict[Named, Trigger] = {
            part: trigger
            for trigger in model.triggers
            if trigger.each and trigger.each.interval
            for part in (trigger.each.clock, trigger.each.interval)
        }
        """The trigger of each item's clock and interval."""
        self._worked: dict[tuple[Rule, str], Traced] = {}
        self._of_items: set[Explanation] = set()
        self._told: set[tuple[Rule, str]] = set()

    def _holder(self, named: Named, traced: Traced) -> str:
        return GM if named.shared else traced.whose or self.me

    def explain(self, expr: Expr, value: Any, trace: Traced) -> Explanation:
        self._find_workings(trace)
        root = self._part(expr.span.text, "formula", value, expr.type)
        pending = [(child, root) for child in reversed(trace.parts)]
        listed: set[tuple[Explanation, object, str | None]] = set()
        while pending:
            traced, parent = pending.pop()
            key = _identity(traced)
            if key is not None and (parent, key, traced.whose) in listed:
                continue
            listed.add((parent, key, traced.whose))
            part, inner = self._visit(traced)
            if part and part not in self._of_items:
                _attribute(part, traced)
            if part and (part.name, part.kind) == (parent.name, parent.kind) and not part.mode:
                if parent.mode:  # the effect's own condition
                    parent.note = parent.note or (part.formula and f"since {part.formula}")
                    part = None
                else:
                    part.name = f"base({part.name})"
            if part:
                parent.parts.append(part)
                self._add_formers(part)
            pending += ((child, part or parent) for child in reversed(inner))
        is_name = isinstance(expr, ex.Stored) or (isinstance(expr, ex.Call) and not expr.arguments)
        is_name |= any(part.name == root.name for part in self._of_items.intersection(root.parts))
        return root.parts[0] if is_name and len(root.parts) == 1 else root

    def _add_formers(self, part: Explanation) -> None:
        """A constant `previous` leaves no trace, so it is found by its place."""
        pending = [(part, part._written)]
        for outer, span in islice(pending, _MOST_FORMERS):
            if span is None or outer.note == "as above" or "previous" not in span.text.lower():
                continue
            inside = (constant for at, constant in self.model.former.items() if span.holds(at))
            if former := next(inside, None):
                outer.formula = outer.formula or span.text
                inner = self._part("previous", "previous", former.value, former.type, former.span)
                outer.parts.append(inner)
                pending.append((inner, former.span))

    def _find_workings(self, trace: Traced) -> None:
        """A rule is computed once, perhaps in a place that the explanation leaves out."""
        pending = [trace]
        while pending:
            traced = pending.pop()
            expr = traced.expr
            if isinstance(expr, ex.Call) and isinstance(expr.target, Rule) and traced.parts:
                self._worked.setdefault((expr.target, self._holder(expr.target, traced)), traced)
            for part in traced.parts:
                is_body = isinstance(expr, ex.Of) and part.expr is expr.body
                part.whose = traced.parts[0].value if is_body else traced.whose
            pending += traced.parts

    def _part(
        self, name: str, kind: str, value: Any, of: Type, span: Span | None = None
    ) -> Explanation:
        return Explanation(name, kind, value, of, self.model.units, span)

    def _visit(self, traced: Traced) -> tuple[Explanation | None, list[Traced]]:
        """The line that this part of the trace makes, if any, and what comes under it."""
        match expr := traced.expr:
            case ex.Stored() if expr.slot is ME and traced.whose:
                return None, []  # the line for whoever it is read through has that name already
            case ex.Stored():
                return self._stored(expr.slot, traced), []
            case ex.Call(target=Rule() as rule) if rule in self._timed:
                return self._interval(rule, traced), traced.parts
            case ex.Call(target=Rule() as rule):
                return self._rule(rule, expr, traced)
            case ex.Applied():
                return self._applied(expr, traced)
            case ex.Cell():
                return self._cell(expr, traced)
            case ex.Op(operation=ops.item_clock):
                return self._clock(traced), []
            case ex.Each() if traced.item is not None:
                return self._item(expr, traced), traced.parts
            case (
                None
                | ex.Const()
                | ex.Local()
                | ex.Call()
                | ex.Op()
                | ex.If()
                | ex.Each()
                | ex.Roll()
                | ex.Pick()
                | ex.Reroll()
                | ex.Of()
            ):
                return None, traced.parts
            case _:
                assert_never(expr)

    def _item(self, each: ex.Each, traced: Traced) -> Explanation | None:
        """An item has no line where its value is itself, or has a line that names the item."""
        if isinstance(each.value, ex.Local) or _is_cell(each.value) or _is_theirs(each):
            return None
        name, home = (
            with_state(traced.item, each.variable.type),
            self.homes.get(tag_of(traced.item)),
        )
        part = self._part(home.formula if home else name, "item", traced.value, each.value.type)
        if trigger := self._time_left(each):
            part.name, part._span = f"{trigger.name}.left({part.name})", trigger.span
        elif home or isinstance(each.variable.type, Number):  # `2 = 4` would be no truth
            part.name, part.note = (
                each.value.span.text,
                f"where {each.variable.name} is {part.name}",
            )
        return self._held(part, home) if trigger else part

    def _time_left(self, each: ex.Each) -> Trigger | None:
        """The checker writes `left` as a `for` over one item, which reads that item's clock."""
        for expr in ex.walk([each.value]) if self._timed else ():
            match expr:
                case ex.Cell(row=ex.Local(variable=each.variable)) if expr.column in self._timed:
                    return self._timed[expr.column]
        return None

    def _clock(self, traced: Traced) -> Explanation:
        cell = traced.parts[0]
        assert isinstance(cell.expr, ex.Cell)
        trigger, item = self._timed[cell.expr.column], cell.parts[0].value
        home = self.homes.get(tag_of(item))
        name = f"clock of {trigger.name} for {home.formula if home else item.name}"
        return self._held(self._time(name, "state", traced.value, trigger.span), home)

    def _time(self, name: str, kind: str, seconds: int, span: Span) -> Explanation:
        return self._part(name, kind, ratio(seconds, 60), Number(MINUTE), span)

    def _interval(self, rule: Rule, traced: Traced) -> Explanation:
        assert rule.body is not None
        trigger = self._timed[rule]
        name = f"{trigger.name}.{'every' if trigger.repeats else 'after'}"
        part = self._time(name, "rule", traced.value, rule.body.span)
        part.formula = _formula(rule.body)
        return part

    def _held(self, part: Explanation, home: Home | None) -> Explanation:
        """An item's state is its holder's, whoever reads it."""
        self._of_items.add(part)
        if home and home.slot.shared:
            part.who, part._is_shared = GM, True
        elif home and home.who != self.me:
            part.who = home.who
        return part

    def _stored(self, slot: Slot, traced: Traced) -> Explanation:
        kind = "state" if slot.is_hidden else slot.kind
        if slot.kind == "built-in":
            return self._part(slot.name, kind, traced.value, slot.type)
        part = self._part(slot.name, kind, traced.value, slot.type, slot.span)
        if self.in_play and slot.kind != "input":
            return part
        if slot.slots & self.given.get(self._holder(slot, traced), 0):
            part.note = "as given"
        elif usual := slot.default or slot.start:
            part.note, part._span = "by default" if slot.default else "at the start", usual.span
            part.formula = _formula(usual)
        return part

    def _rule(
        self, rule: Rule, call: ex.Call, traced: Traced
    ) -> tuple[Explanation | None, list[Traced]]:
        assert rule.body is not None
        if rule.kind == "built-in":
            return self._part(rule.name, "state", traced.value, rule.type), []
        key = rule, self._holder(rule, traced)
        inner = traced.parts if rule.parameters else self._worked.get(key, traced).parts
        if not _has_own_line(rule.kind):
            return None, inner
        name = call.span.text if rule.kind == "previous" or rule.parameters else rule.name
        part = self._part(name, rule.kind, traced.value, rule.type, rule.body.span)
        if rule.base:
            part.kind, part._span = rule.base.kind, rule.span
            inner = self._final(rule, part, inner)
            if len(inner) == 1 and inner[0].value == traced.value:
                return None, inner
        else:
            part.formula = _formula(rule.body)
        if not rule.parameters and inner and key in self._told:
            part.formula, part.note, inner = None, "as above", []
        self._told.add(key)
        return part, inner

    def _final(self, rule: Rule, part: Explanation, traces: list[Traced]) -> list[Traced]:
        """The base and the active effects, with a note where a bound or a rounding has told."""
        assert rule.base is not None
        found: list[Traced] = []
        bounds = {"min": rule.base.low, "max": rule.base.high}
        pending = traces[::-1]
        while pending:
            traced = pending.pop()
            expr = traced.expr
            if isinstance(expr, ex.Applied):
                if expr.mode != "round" and traced.parts[0].value:
                    found.append(traced)
            elif not isinstance(expr, ex.Op):
                found.append(traced)
            else:
                inner, unaltered = traced.parts, traced.parts[0].value
                is_bound = any(
                    operand is bound for operand in expr.operands for bound in bounds.values()
                )
                if is_bound and traced.value != unaltered:
                    which = "min" if traced.value > unaltered else "max"
                    part.note = f"held at its `{which}` from {shown(unaltered, rule.type)}"
                    part._span = (bounds[which] or expr).span
                elif is_bound:
                    inner = inner[:1]
                elif expr.operation is ops.round_as and traced.value != unaltered:
                    part.note = f"rounded from {shown(unaltered, rule.type)}"
                elif expr.operation is ops.best_and_worst:
                    inner = _outdone(traced)
                elif expr.operation is ops.or_else:
                    inner = inner[::-1]
                pending += inner[::-1]
        return found

    def _applied(self, expr: ex.Applied, traced: Traced) -> tuple[Explanation, list[Traced]]:
        effect = expr.effect
        part = self._part(effect.label, effect.kind, traced.value, expr.type, expr.span)
        part.mode, part.formula, part._amount = expr.mode, _formula(expr.amount), expr.amount.span
        if traced.is_outdone:
            part.note = "not counted, since another of its group counts"
        return part, traced.parts

    def _cell(self, expr: ex.Cell, traced: Traced) -> tuple[Explanation, list[Traced]]:
        table, column = expr.table, expr.column
        row: Row = expr.row.value if isinstance(expr.row, ex.Const) else traced.parts[0].value
        home = self.homes.get(tag_of(row))
        item = home.formula if home else with_state(row, RowOf(table))
        if column.is_state and (home or item != row.name):
            name = f"{item}.{column.name}"
            part = self._part(name, "state", traced.value, column.type, column.span)
            return self._held(part, home), traced.parts
        name = f"{table.name}[{row.name}]" + ("" if table.single else f".{column.name}")
        part = self._part(name, "cell", traced.value, column.type, row.places[column.number])
        part.note = self._total(expr.row, traced)
        if isinstance(cell := row.cells[column.number], Rule) and cell.body:
            part.formula = _formula(cell.body)
        return part, traced.parts

    def _total(self, row: Expr, traced: Traced) -> str | None:
        """For a rolled table that is given a total, which its row may not cover."""
        if not (isinstance(row, ex.Op) and row.operation is ops.lookup_total):
            return None
        (given,) = row.operands
        total = given.value if isinstance(given, ex.Const) else traced.parts[0].parts[0].value
        try:
            ops.lookup.apply(Site(self.model.limits, row.span, row.detail), total)
        except PlayError:
            return f"the nearest row to a total of {shown(total, given.type)}"
        return f"for a total of {shown(total, given.type)}"


def _attribute(part: Explanation, traced: Traced) -> None:
    """Says whose value a line is, unless it is the asker's or could be anybody's."""
    expr = traced.expr
    named = expr.effect.active if isinstance(expr, ex.Applied) else expr and read_by(expr)
    if isinstance(named, Rule) and isinstance(named.base, Slot) and named.shared:
        named = named.base
    if named and not named.shared:
        part.who = traced.whose
    elif named and named.kind in ("input", "state", "track", "effect", "switch", "level", "count"):
        part.who, part._is_shared = GM, True


def _has_own_line(kind: RuleKind) -> bool:
    match kind:
        case "rule" | "effect" | "final" | "previous" | "built-in":
            return True
        case "condition" | "switch" | "level" | "cell" | "roll":
            return False
    assert_never(kind)


def _is_cell(expr: Expr | None) -> bool:
    return isinstance(expr, ex.Cell) and isinstance(expr.row, ex.Local)


def _is_theirs(each: ex.Each) -> bool:
    """Whether it takes one value of each character, as in `one.cold for one in party`."""
    match each.value:
        case ex.Of(who=ex.Local(variable=variable), body=ex.Stored() | ex.Call() as body):
            named = read_by(body)
            return variable is each.variable and bool(named and not named.shared)
    return False


def _outdone(group: Traced) -> list[Traced]:
    """A group's effects, with those that a better bonus or a worse penalty displaces marked."""
    amounts = [child.value for child in group.parts]
    counted = {amounts.index(max(amounts)) if max(amounts) > 0 else None}
    counted.add(amounts.index(min(amounts)) if min(amounts) < 0 else None)
    return [
        replace(traced, is_outdone=number not in counted and bool(traced.value))
        for number, traced in enumerate(group.parts)
    ]


def _identity(traced: Traced) -> object:
    """What makes two lines under one heading the same."""
    match traced.expr:
        case ex.Stored(slot=slot):
            return slot
        case ex.Call(target=rule, arguments=[]):
            return rule
        case ex.Cell(column=column) if traced.parts and not _is_cell(traced.expr):
            return column, traced.parts[0].value
    return None


def _formula(expr: Expr) -> str | None:
    return None if isinstance(expr, ex.Const) else expr.span.text
