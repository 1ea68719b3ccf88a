"""Reduces effects to arithmetic: the final form of each value that they change."""

from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import combinations, product
from typing import Literal, NamedTuple, get_args

from rulewright.base.errors import RulesError
from rulewright.base.names import name_key
from rulewright.base.spans import Span
from rulewright.checking import work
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
from rulewright.model.types import NUMBER, TEXT, Number, Type, described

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


def note_changes(context: Context, effects: list[Effect], body: Mapping, changes: Changes) -> None:
    """A repeated level is several effects with one body."""
    group, how = (written := body.text("group")) and name_key(written), rounding(body)
    found = []
    for mode in get_args(Mode):
        for name, amount in body.within(mode):
            Scope(context, effects[0].name).revisit(amount)
            cost = work.LEVEL + amount.span.end - amount.span.start
            context.work.spend(cost * (len(effects) - 1), effects[0].span, work.MANY_LEVELS)
            with context.findings.collecting():
                found.append((_target(context, name), mode, name, amount))
    for effect, (value, mode, name, amount) in product(effects, found):
        changes[value].append(Change(effect, mode, name, amount, group, how))


def _target(context: Context, name: Scalar) -> Value:
    value = look_up(context, name)
    if isinstance(value, Slot) and value.kind != "input":
        message = f"`{value.name}` is {a_kind(value)}, and effects change only inputs and rules."
        hint = "Change it with a step under `triggers` or `actions`, or move it to `inputs`."
        raise RulesError("wrong-section", message, name.span, hint)
    if "." in name.text and name_key(name.text.rpartition(".")[2]) in context.model.names:
        message = "An effect cannot alter another character's value."
        hint = "Give them an effect whose `when` reads this character, through `others`."
        raise RulesError("wrong-kind", message, name.span, hint)
    value = defined(context, name, "input", "rule")
    if isinstance(value, Rule) and value.parameters:
        message = f"`{value.name}` has parameters, so no effect can change it."
        hint = "Have it read a rule without parameters, and change that one."
        raise RulesError("wrong-kind", message, name.span, hint)
    assert isinstance(value, Value)
    return value


@dataclass
class FinalForm:
    """Base, plus adds, times factors, raised, lowered, replaced, rounded and clamped."""

    context: Context
    value: Value
    changes: list[Change]
    declared: bool

    def body(self) -> Expr:
        context, value, span = self.context, self.value, self.value.span
        result = context.read(value, span, base=True)
        require_typed(result)
        amounts: dict[tuple[Node, str], Expr] = {}
        applied: dict[str, list[tuple[Change, Applied]]] = defaultdict(list)
        unrounded = [result.type]
        for change in self.changes:
            key = (change.amount, change.mode)
            if key not in amounts:  # a repeated level has one amount for all its numbers
                amounts[key] = self._amount(change, result.type)
            applied[change.mode].append((change, self._applied(change, amounts[key], change.mode)))
            if not change.rounding:
                unrounded.append(amounts[key].type)
        require_typed(*amounts.values())
        kind = result.type
        if isinstance(kind, Number):
            kind = Number(kind.unit, wholeness(unrounded))
        if adds := self._grouped(applied["add"], kind):
            result = context.op(ops.add, kind, span, [result, *adds])
        for mode, operation in _OPERATIONS.items():
            if terms := [term for _, term in applied[mode]]:
                result = context.op(operation, kind, span, [result, *terms])
        if sets := [term for _, term in applied["set"]]:
            self._warn_of_rivals(sets)
            latest = context.op(ops.latest, kind, span, [*sets])
            result = context.op(ops.or_else, kind, span, [latest, result])
        if isinstance(kind, Number):
            result = self._rounded(result, kind, span)
        if self.declared:
            result = fit(context, result, value.type)
        return bounded(context, result, value.low, value.high)

    def _applied(self, change: Change, amount: Expr, mode: Mode | Literal["round"]) -> Applied:
        effect, span = change.effect, change.target.span
        active = self.context.read(effect.active, span)
        return Applied(amount.type, span, effect, mode, active, amount, _IDLE.get(mode))

    def _amount(self, change: Change, kind: Type) -> Expr:
        context, mode, node = self.context, change.mode, change.amount
        scope, name = Scope(context, self.value.name), self.value.name
        home = self.value.declared_in if self.declared else None
        if self.declared and context.book.declares_type(node.span.source, self.value.span):
            home = node.span.source
        if not isinstance(kind, Number):
            if mode == "set":
                amount: Expr = text_or_formula(scope, node, kind, home)
                return scope.forbid_dice(amount, "an effect")
            message = f"`{name}` is {described(kind)}, so an effect can only `set` it."
            return self._refused("wrong-type", message, change.target.span)
        if mode == "multiply" and kind.unit.is_reading:
            message = f"`{name}` is a temperature, which cannot be multiplied."
            return self._refused("reading-or-difference", message, change.target.span, "Use `add`.")
        unit = kind.unit.difference() if mode == "add" else kind.unit
        wanted = NUMBER if mode == "multiply" else Number(unit)
        idle = Const(replace(wanted, whole=True), node.span, _IDLE[mode]) if mode in _IDLE else None
        amount = scope.forbid_dice(scope.place(node, wanted, home, idle), "an effect")
        is_fraction = isinstance(amount.type, Number) and amount.type.whole is False
        if self.declared and kind.whole and is_fraction and not change.rounding:
            message = f"{quoted(amount).capitalize()} could leave `{name}` with a fraction."
            hint = "Add `round: down`, `up` or `nearest` to the effect."
            return self._refused("not-whole", message, amount.span, hint)
        return amount

    def _refused(self, code: str, message: str, span: Span, hint: str | None = None) -> Expr:
        self.context.findings.error(code, message, span, hint)
        return unknown(span)

    def _grouped(self, adds: list[tuple[Change, Applied]], kind: Type) -> list[Expr]:
        groups: dict[str | None, list[Expr]] = defaultdict(list)
        for change, amount in adds:
            groups[change.group].append(amount)
        terms = groups.pop(None, [])
        for group, amounts in groups.items():
            terms.append(self.context.op(ops.best_and_worst, kind, self.value.span, amounts, group))
        return terms

    def _rounded(self, result: Expr, kind: Number, span: Span) -> Expr:
        """Once, at the end, as the latest active effect that says `round` has it."""
        hows: list[Expr] = [
            self._applied(change, Const(TEXT, span, change.rounding), "round")
            for change in self.changes
            if change.rounding
        ]
        if not hows:
            return result
        how = self.context.op(ops.latest, TEXT, span, hows)
        return self.context.op(ops.round_as, kind, span, [result, how])

    def _warn_of_rivals(self, sets: list[Applied]) -> None:
        book, findings = self.context.book, self.context.findings
        latest = {applied.span.source: applied for applied in sets}
        homes = [(book.ruleset_of(source), applied) for source, applied in latest.items()]
        for (theirs, rival), (mine, applied) in combinations(homes, 2):
            if not self.context.analysis.take(work.OUTCOME):
                return
            related = mine and theirs and (mine.builds_on(theirs) or theirs.builds_on(mine))
            if not related and _written(applied.amount) != _written(rival.amount):
                message = f"Two rulesets `set` `{self.value.name}` differently. This one wins."
                hint = "Have one of them extend the other, to say which comes last."
                places = [("the other one", rival.span)]
                findings.warn("rival-sets", message, applied.span, hint, places)


def _written(amount: Expr) -> object:
    return amount.value if isinstance(amount, Const) else amount.span.text
