"""Reduces effects to arithmetic: the final form of each value that they change."""

from collections import defaultdict
from dataclasses import replace
from typing import Any, Literal, NamedTuple, get_args

from rulewright.base.errors import RulesError
from rulewright.base.names import name_key
from rulewright.base.spans import Span
from rulewright.checking.context import Context, require_typed, unknown
from rulewright.checking.definitions.declarations import rounding, text_or_formula
from rulewright.checking.formulas.calls import bounded
from rulewright.checking.formulas.coercion import fit, quoted, wholeness
from rulewright.checking.formulas.names import defined, look_up
from rulewright.checking.formulas.scope import Scope
from rulewright.loading.yaml.nodes import Mapping, Node, Scalar
from rulewright.model import operations as ops
from rulewright.model.definitions import Effect, Rule, Slot, Value
from rulewright.model.display import a_kind
from rulewright.model.expressions import Applied, Const, Expr, Mode
from rulewright.model.types import NUMBER, TEXT, UNKNOWN, Number, Type, described

_IDLE = {"add": 0, "multiply": 1}
_OPERATIONS = {"multiply": ops.multiply, "at_least": ops.largest, "at_most": ops.smallest}


class Change(NamedTuple):
    effect: Effect
    mode: Mode
    target: Scalar
    amount: Node
    group: str | None
    rounding: str | None


Changes = dict[Value, list[Change]]


def changes_of(context: Context, effect: Effect, body: Mapping) -> list[tuple[Value, Change]]:
    found = []
    group = body.text("group")
    for mode in get_args(Mode):
        for name, amount in body.within(mode):
            Scope(context, effect.name).revisit(amount)
            with context.findings.collecting():
                change = Change(
                    effect, mode, name, amount, group and name_key(group), rounding(body)
                )
                found.append((_target(context, name), change))
    return found


def _target(context: Context, name: Scalar) -> Value:
    value = look_up(context, name)
    if isinstance(value, Slot) and value.kind != "input":
        message = f"`{value.name}` is {a_kind(value)}, and effects change only inputs and rules."
        hint = "Change it with a step under `triggers` or `actions`, or move it to `inputs`."
        raise RulesError("wrong-section", message, name.span, hint)
    value = defined(context, name, ("input", "rule"), "input or rule")
    if isinstance(value, Rule) and value.parameters:
        message = f"`{value.name}` has parameters, so no effect can change it."
        hint = "Have it read a rule without parameters, and change that one."
        raise RulesError("wrong-kind", message, name.span, hint)
    assert isinstance(value, Value)
    return value


class FinalForm:
    """Base, plus adds, times factors, raised, lowered, replaced, rounded and clamped."""

    def __init__(
        self, context: Context, value: Value, changes: list[Change], declared: bool
    ) -> None:
        self.context = context
        self.value = value
        self.changes = changes
        self.declared = declared
        self.scope = Scope(context, value.name)

    def body(self) -> Expr:
        context, value, span = self.context, self.value, self.value.span
        result = context.read(value, span, base=True)
        require_typed(result)
        amounts: dict[tuple[Node, str], Expr] = {}
        applied: dict[str, list[tuple[Change, Expr]]] = defaultdict(list)
        for change in self.changes:
            key = (change.amount, change.mode)
            if key not in amounts:  # a repeated level has one amount for all its numbers
                amounts[key] = self._amount(change, result.type)
            idle = _IDLE.get(change.mode)
            applied[change.mode].append((change, self._applied(change, amounts[key], idle)))
        require_typed(*amounts.values())
        kind = result.type
        if isinstance(kind, Number):
            unrounded = [
                term.type for mode in applied.values() for c, term in mode if not c.rounding
            ]
            kind = Number(kind.unit, wholeness([kind, *unrounded]))
        if adds := self._grouped(applied["add"], kind):
            result = context.op(ops.add, kind, span, [result, *adds])
        for mode, operation in _OPERATIONS.items():
            if applied[mode]:
                result = context.op(
                    operation, kind, span, [result, *(term for _, term in applied[mode])]
                )
        if applied["set"]:
            self._warn_of_rivals(applied["set"])
            latest = context.op(ops.latest, kind, span, [term for _, term in applied["set"]])
            result = context.op(ops.or_else, kind, span, [latest, result])
        if isinstance(kind, Number):
            result = self._rounded(result, kind, span)
        if self.declared:
            result = fit(context, result, value.type)
        return bounded(context, result, value.low, value.high)

    def _applied(
        self, change: Change, amount: Expr, idle: Any, mode: Literal["round"] | None = None
    ) -> Expr:
        effect = change.effect
        active = self.context.read(effect.active, change.target.span)
        return Applied(
            amount.type, change.target.span, effect, mode or change.mode, active, amount, idle
        )

    def _amount(self, change: Change, kind: Type) -> Expr:
        context, mode, node = self.context, change.mode, change.amount
        home = self.value.declared_in if self.declared else None
        if not isinstance(kind, Number):
            if mode == "set":
                amount: Expr = text_or_formula(self.scope, node, kind, home)
                return self.scope.forbid_dice(amount, "an effect")
            message = f"`{self.value.name}` is {described(kind)}, so an effect can only `set` it."
            context.findings.error("wrong-type", message, change.target.span)
            return unknown(node.span)
        if mode == "multiply" and kind.unit.is_reading:
            message = f"`{self.value.name}` is a temperature, which cannot be multiplied."
            context.findings.error(
                "reading-or-difference", message, change.target.span, "Use `add`."
            )
            return unknown(node.span)
        unit = kind.unit.difference() if mode == "add" else kind.unit
        wanted = NUMBER if mode == "multiply" else Number(unit)
        idle = Const(replace(wanted, whole=True), node.span, _IDLE[mode]) if mode in _IDLE else None
        amount = self.scope.forbid_dice(self.scope.place(node, wanted, home, idle), "an effect")
        is_whole = isinstance(amount.type, Number) and amount.type.whole is not False
        if (
            self.declared
            and kind.whole
            and not (is_whole or change.rounding or amount.type is UNKNOWN)
        ):
            message = (
                f"{quoted(amount).capitalize()} could leave `{self.value.name}` with a fraction."
            )
            hint = "Add `round: down`, `up` or `nearest` to the effect."
            context.findings.error("not-whole", message, amount.span, hint)
            return unknown(node.span)
        return amount

    def _grouped(self, adds: list[tuple[Change, Expr]], kind: Type) -> list[Expr]:
        groups: dict[str | None, list[Expr]] = defaultdict(list)
        for change, amount in adds:
            groups[change.group].append(amount)
        terms = groups.pop(None, [])
        for group, amounts in groups.items():
            terms.append(self.context.op(ops.best_and_worst, kind, self.value.span, amounts, group))
        return terms

    def _rounded(self, result: Expr, kind: Number, span: Span) -> Expr:
        """Once, at the end, as the latest active effect that says `round` has it."""
        hows = [
            self._applied(change, Const(TEXT, span, change.rounding), None, "round")
            for change in self.changes
            if change.rounding
        ]
        if not hows:
            return result
        return self.context.op(
            ops.round_as, kind, span, [result, self.context.op(ops.latest, TEXT, span, hows)]
        )

    def _warn_of_rivals(self, sets: list[tuple[Change, Expr]]) -> None:
        book = self.context.book
        latest = {change.target.span.source: (change, applied) for change, applied in sets}
        for place, (source, (change, applied)) in enumerate(latest.items()):
            for other_source, (other, rival) in list(latest.items())[:place]:
                mine, theirs = book.ruleset_of(source), book.ruleset_of(other_source)
                related = mine and theirs and (mine.builds_on(theirs) or theirs.builds_on(mine))
                if not related and _written(applied) != _written(rival):
                    message = f"Two rulesets `set` `{self.value.name}` differently. This one wins."
                    hint = "Have one of them extend the other, to say which comes last."
                    places = [("the other one", other.target.span)]
                    self.context.findings.warn(
                        "rival-sets", message, change.target.span, hint, places
                    )


def _written(applied: Expr) -> object:
    assert isinstance(applied, Applied)
    return applied.amount.value if isinstance(applied.amount, Const) else applied.amount.span.text
