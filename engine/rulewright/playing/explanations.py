"""Turns the trace of a formula into the tree that explains its value."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

from rulewright.base.names import printable
from rulewright.base.spans import Span
from rulewright.compiling.tracing import Traced
from rulewright.model.definitions import Column, Model, Rule, Slot
from rulewright.model.display import shown, to_json, to_python
from rulewright.model.expressions import Applied, Call, Const, Each, Expr, Local, Op, Stored
from rulewright.model.types import Number, Row, Type
from rulewright.values.unit_table import UnitSystem, UnitTable

_UNNAMED = ("condition", "switch", "level", "cell", "roll")
_MOST_FORMERS = 200
_MODES = {"multiply": "× ", "at_least": "at least ", "at_most": "at most ", "set": "set to "}


@dataclass(eq=False)
class Explanation:
    """A value, where it is written, and the parts that it comes from."""

    name: str
    kind: str
    """formula, input, state, track, rule, effect, level, cell, item, bound or previous."""
    _value: Any
    _type: Type
    _units: UnitTable = field(repr=False)
    _span: Span | None = None
    formula: str | None = None
    note: str | None = None
    mode: str | None = None
    """How an effect or a level changes the value: add, multiply, at_least, at_most or set."""
    parts: list["Explanation"] = field(default_factory=list)
    _amount: Span | None = None

    @property
    def _written(self) -> Span | None:
        return self._amount or self._span

    @property
    def value(self) -> Any:
        return to_python(self._value, self._type, self._units)

    @property
    def file(self) -> str | None:
        return self._span.file if self._span else None

    @property
    def line(self) -> int | None:
        return self._span.line if self._span else None

    def heading(self, units: UnitSystem | None = None) -> str:
        """This part alone, in words."""
        amount = shown(self._value, self._type, units)
        if self.mode:
            sign = _MODES.get(self.mode, "" if "-" in amount else "+")
            words = f"{sign}{amount} from {self.name}"
        else:
            words = f"{self.name} = {amount}"
        return words + (f", {self.note}" if self.note else "")

    def text(self, units: UnitSystem | None = None) -> str:
        """The whole tree, a part to a line."""
        lines = []
        pending = [(self, "", "")]
        while pending:
            part, branch, indent = pending.pop()
            formula = f"  ← {part.formula}" if part.formula else ""
            where = f"  [{part.file}:{part.line}]" if part._span else ""
            lines.append(printable(f"{branch}{part.heading(units)}{formula}{where}"))
            for number, inner in enumerate(reversed(part.parts)):
                marks = ("├─ ", "│  ") if number else ("└─ ", "   ")
                pending.append((inner, indent + marks[0], indent + marks[1]))
        return "\n".join(lines)

    def to_json(self, units: UnitSystem | None = None) -> dict[str, Any]:
        top: list[dict[str, Any]] = []
        pending = [(self, top)]
        while pending:
            part, siblings = pending.pop()
            plain = {key: getattr(part, key) for key in ("name", "kind", "formula", "note", "mode")}
            where = {"file": part.file, "line": part.line}
            value = {"value": to_json(part._value, part._type), "text": part.heading(units)}
            siblings.append({**plain, **value, **where, "parts": []})
            pending += ((inner, siblings[-1]["parts"]) for inner in reversed(part.parts))
        return top[0]

    def __str__(self) -> str:
        return self.text()


class Explainer:
    """Works from a list, since Python's own stack is shorter than the longest chain."""

    def __init__(self, model: Model, given: Collection[Slot], in_play: bool) -> None:
        self.model = model
        self.given = given
        self.in_play = in_play
        self._worked: dict[Rule, Traced] = {}
        self._told: set[Rule] = set()

    def explain(self, expr: Expr, value: Any, trace: Traced) -> Explanation:
        self._find_workings(trace)
        root = self._part(expr.span.text, "formula", value, expr.type)
        pending = [(one, root) for one in reversed(trace.parts)]
        listed: set[tuple[Explanation, object]] = set()
        while pending:
            traced, parent = pending.pop()
            key = _identity(traced)
            if key is not None and (parent, key) in listed:
                continue
            listed.add((parent, key))
            part, inner = self._visit(traced)
            if part and (part.name, part.kind) == (parent.name, parent.kind) and not part.mode:
                if parent.mode:  # the effect's own condition
                    parent.note = parent.note or (part.formula and f"since {part.formula}")
                    part = None
                else:
                    part.name = f"base({part.name})"
            if part:
                parent.parts.append(part)
                self._add_formers(part)
            pending += ((one, part or parent) for one in reversed(inner))
        is_name = isinstance(expr, Stored) or (isinstance(expr, Call) and not expr.arguments)
        return root.parts[0] if is_name and len(root.parts) == 1 else root

    def _add_formers(self, part: Explanation) -> None:
        """A constant `previous` leaves no trace, so it is found by its place."""
        pending = [(part, part._written)]
        for outer, span in islice(pending, _MOST_FORMERS):
            if span is None or outer.note == "as above" or "previous" not in span.text.lower():
                continue
            inside = (one for at, one in self.model.former.items() if span.holds(at))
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
            if isinstance(expr, Call) and isinstance(expr.target, Rule) and traced.parts:
                self._worked.setdefault(expr.target, traced)
            pending += traced.parts

    def _part(
        self, name: str, kind: str, value: Any, of: Type, span: Span | None = None
    ) -> Explanation:
        return Explanation(name, kind, value, of, self.model.units, span)

    def _visit(self, traced: Traced) -> tuple[Explanation | None, list[Traced]]:
        """The line that this part of the trace makes, if any, and what comes under it."""
        expr = traced.expr
        match expr:
            case Stored():
                return self._stored(expr.slot, traced.value), []
            case Call(target=Rule() as rule):
                return self._rule(rule, expr, traced)
            case Applied():
                return self._applied(expr, traced)
            case Op(name="column"):
                return self._cell(expr, traced)
            case Each():
                return None, [traced.parts[0], *_items(expr, traced)] if traced.parts else []
            case _Item() if not (traced.parts and _is_cell(traced.parts[-1].expr)):
                part = self._part(shown(expr.item, expr.of), "item", traced.value, expr.type)
                return part, traced.parts
        return None, traced.parts

    def _stored(self, slot: Slot, value: Any) -> Explanation:
        part = self._part(
            slot.name, "state" if slot.is_hidden else slot.kind, value, slot.type, slot.span
        )
        if self.in_play and slot.kind != "input":
            return part
        if slot in self.given:
            part.note = "as given"
        elif usual := slot.default or slot.start:
            part.note, part._span = "by default" if slot.default else "at the start", usual.span
            part.formula = _formula(usual)
        return part

    def _rule(
        self, rule: Rule, call: Call, traced: Traced
    ) -> tuple[Explanation | None, list[Traced]]:
        assert rule.body is not None
        inner = traced.parts if rule.parameters else self._worked.get(rule, traced).parts
        if rule.kind in _UNNAMED:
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
        if not rule.parameters and inner and rule in self._told:
            part.formula, part.note, inner = None, "as above", []
        self._told.add(rule)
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
            if isinstance(expr, Applied):
                if expr.mode != "round" and traced.parts[0].value:
                    found.append(traced)
            elif not isinstance(expr, Op):
                found.append(traced)
            else:
                inner, unaltered = traced.parts, traced.parts[0].value
                is_bound = any(one is bound for one in expr.operands for bound in bounds.values())
                if is_bound and traced.value != unaltered:
                    which = "min" if traced.value > unaltered else "max"
                    part.note = f"held at its `{which}` from {shown(unaltered, rule.type)}"
                    part._span = (bounds[which] or expr).span
                elif is_bound:
                    inner = inner[:1]
                elif expr.name == "round_as" and traced.value != unaltered:
                    part.note = f"rounded from {shown(unaltered, Number(rule.type.unit))}"  # type: ignore[union-attr]
                elif expr.name == "best_and_worst":
                    inner = _outdone(traced)
                elif expr.name == "or_else":
                    inner = inner[::-1]
                pending += inner[::-1]
        return found

    def _applied(self, expr: Applied, traced: Traced) -> tuple[Explanation, list[Traced]]:
        effect = expr.effect
        part = self._part(effect.label, effect.kind, traced.value, expr.type, expr.span)
        part.mode, part.formula, part._amount = expr.mode, _formula(expr.amount), expr.amount.span
        if isinstance(expr, _Outdone):
            part.note = "not counted, since another of its group counts"
        return part, traced.parts

    def _cell(self, expr: Op, traced: Traced) -> tuple[Explanation, list[Traced]]:
        column: Column = expr.detail
        (source,) = expr.operands
        row: Row = source.value if isinstance(source, Const) else traced.parts[0].value
        table = source.type.table  # type: ignore[union-attr]
        name = f"{table.name}[{row.name}]" + ("" if table.single else f".{column.name}")
        part = self._part(name, "cell", traced.value, column.type, row.places[column.number])
        if isinstance(cell := row.cells[column.number], Rule) and cell.body:
            part.formula = _formula(cell.body)
        return part, traced.parts


@dataclass(eq=False, slots=True)
class _Item(Expr):
    item: Any
    of: Type


@dataclass(eq=False, slots=True)
class _Outdone(Applied):
    pass


def _is_cell(expr: Expr | None) -> bool:
    return isinstance(expr, Op) and expr.name == "column" and isinstance(expr.operands[0], Local)


def _items(each: Each, traced: Traced) -> Iterator[Traced]:
    for one in traced.parts[1:]:
        if one.expr is None and not isinstance(each.value, Local):
            value = one.parts[-1].value if one.parts else getattr(each.value, "value", None)
            item = _Item(each.value.type, each.span, one.value, each.variable.type)
            yield Traced(item, value, one.parts)
        else:
            yield one


def _outdone(group: Traced) -> list[Traced]:
    """A group's effects, with those that a better bonus or a worse penalty displaces marked."""
    amounts = [one.value for one in group.parts]
    counted = {amounts.index(max(amounts)) if max(amounts) > 0 else None}
    counted.add(amounts.index(min(amounts)) if min(amounts) < 0 else None)
    marked = []
    for number, one in enumerate(group.parts):
        if isinstance(it := one.expr, Applied) and number not in counted and one.value:
            outdone = _Outdone(it.type, it.span, it.effect, it.mode, it.active, it.amount, it.idle)
            one = replace(one, expr=outdone)
        marked.append(one)
    return marked


def _identity(traced: Traced) -> object:
    """What makes two lines under one heading the same."""
    match traced.expr:
        case Stored(slot=slot):
            return slot
        case Call(target=rule, arguments=[]):
            return rule
        case Op(name="column", detail=column) if traced.parts and not _is_cell(traced.expr):
            return column, traced.parts[0].value
    return None


def _formula(expr: Expr) -> str | None:
    return None if isinstance(expr, Const) else expr.span.text
