"""Takes a book through every pass of checking, in the order in which they need each other."""

from collections import defaultdict
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple, TypeVar

from rulewright.base.errors import AlreadyReportedError, Findings, RulesError
from rulewright.base.limits import Limits
from rulewright.checking import graph
from rulewright.checking.context import Context, require_typed
from rulewright.checking.definitions import triggers, values
from rulewright.checking.definitions.checks import define_check
from rulewright.checking.definitions.declarations import declare_parameters, yes_or_no
from rulewright.checking.definitions.effects import Changes, note_changes
from rulewright.checking.definitions.items import check_items
from rulewright.checking.definitions.tables import TableBuilder
from rulewright.checking.definitions.tracks import TrackBuilder
from rulewright.checking.definitions.units import define_units
from rulewright.checking.formulas.names import refuse_reserved
from rulewright.checking.formulas.scope import Scope
from rulewright.checking.formulas.steps import body_steps, require_steps
from rulewright.checking.lints.meters import check_meters
from rulewright.checking.lints.usage import lint
from rulewright.checking.sharing import check_sharing
from rulewright.checking.symbols import Symbols
from rulewright.checking.texts import Texts
from rulewright.checking.work import TooMuchWorkError
from rulewright.loading.book import Book, Definition
from rulewright.loading.shapes import SHAPES
from rulewright.loading.yaml import nodes
from rulewright.loading.yaml.nodes import Broken, Items, Mapping, Node, Scalar, listed, long_form
from rulewright.model import definitions as defs
from rulewright.model import operations as ops
from rulewright.model.definitions import Action, Check, Named, Rule, Slot, Table, Trigger
from rulewright.model.expressions import Const, Local, Stored
from rulewright.model.kinds import Kind
from rulewright.model.model import Model
from rulewright.model.types import FLAG, INTEGER, ListOf, Number
from rulewright.values.unit_table import UnitTable

_Kind = TypeVar("_Kind", bound=Named)


class Checked(NamedTuple):
    """The model, the text that it was checked from, and what each part of that text means."""

    model: Model
    book: Book
    symbols: Symbols

    @property
    def texts(self) -> Texts:
        return self.symbols.texts


class UnfinishedCheckError(AlreadyReportedError):
    """Nothing more should be checked against this model. Its symbols are still of use."""

    def __init__(self, checked: Checked) -> None:
        self.checked = checked


def check_book(book: Book, limits: Limits, findings: Findings, *, lints: bool = True) -> Checked:
    """The model is of use only if `findings` then holds no error. The symbols always are."""
    context = Context(Model(limits, UnitTable()), findings, book)
    checked = Checked(context.model, book, context.symbols)
    context.symbols.texts = Texts(*checked)
    context.model.filled = checked.texts.filled
    before = findings.count
    try:
        define_units(context)
        if findings.count > before:
            context.findings = Findings()  # every use of a faulty unit would be one more error
        finished = context.findings is findings
        _Checker(context).run()
        if lints and not context.findings.errors:
            lint(context)
    except TooMuchWorkError as stop:
        findings.add(stop.args[0])
        raise UnfinishedCheckError(checked) from None
    if findings.errors and not findings.past_limit:
        _record_skipped(context)
    if not finished:
        raise UnfinishedCheckError(checked)
    return checked


def _record_skipped(context: Context) -> None:
    """Errors found here may only follow from those that were reported, so they are dropped."""
    context.findings = Findings()
    with suppress(TooMuchWorkError):
        for job in context.skipped:  # a job may add more
            with context.findings.collecting():
                job()


def _unshared(node: Node, seen: set[Scalar], texts: Texts) -> Node:
    """A YAML alias puts one node in several places, and in each it may mean something else."""
    if isinstance(node, Scalar):
        node = replace(node) if node in seen else node
        seen.add(node)
    elif isinstance(node, Items):
        return Items([_unshared(item, seen, texts) for item in node.items], node.span)
    elif isinstance(node, Mapping):
        pairs = [nodes.Pair(name, _unshared(value, seen, texts)) for name, value in node]
        entries = dict(zip(node.entries, pairs, strict=True))
        return Mapping(node.span, entries, node.damaged, texts)
    return node


def _with_requirements(definition: Definition) -> Node:
    """With those that `previous` stands for in their place, so that their texts are worded too."""
    body = definition.body
    if isinstance(body, Mapping) and isinstance(value := body.get("requires"), Items):
        body, name = body.copy(), body.entries["requires"].name
        body.entries["requires"] = nodes.Pair(name, Items(listed(value), value.span))
    return body


class _Checker:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.model = context.model
        self.bodies = context.symbols.bodies
        self.seen: set[Scalar] = set()
        self.changes: Changes = defaultdict(list)
        self.tracks: list[TrackBuilder] = []

    def each(self, kinds: Collection[Kind], job: Callable[..., None]) -> None:
        for named, body in self.bodies.items():
            if named.kind in kinds:
                with self.context.findings.collecting():
                    job(self.context, named, body)

    def run(self) -> None:
        context = self.context
        for definition in context.book.definitions.values():
            self._name(definition)
        tables = [TableBuilder(context, table, body) for table, body in self._written(Table)]
        for table in tables:
            table.declare()
        self.each(["input", "state", "rule"], values.declare_type)
        self.each(["input", "state", "track"], values.declare_aliases)
        self.each(["rule", "check", "action"], declare_parameters)
        self.each(["input"], values.define_default)
        self.each(["trigger"], triggers.give_clock)
        self.each(["effect", "track"], self._declare_effects)
        self.each(["input", "rule"], partial(values.plan, all_changes=self.changes))
        context.infer_all()
        self._do([*context.typed, *(table.fill for table in tables)])
        self.each(["state"], values.define_state)
        self.each(["check"], define_check)
        self._do([track.define for track in self.tracks])
        self.each(["trigger"], triggers.define_trigger)
        self.each(["action"], _define_action)
        self.model.triggers = [
            *(slot.timer for slot in self.model.slots if slot.timer),
            *(track.climb for track in self.tracks),
            *triggers.in_order(context, self._written(Trigger)),
        ]
        self._define_joined()
        self._do(context.later)
        graph.order_definitions(context)
        graph.refuse_dice(context)
        graph.refuse_state_in_starts(context)
        if not any(found.code in ("loop", "limit-chain") for found in context.findings.all()):
            check_items(context)
            check_meters(context)
            check_sharing(context)

    def _written(self, kind: type[_Kind]) -> list[tuple[_Kind, Mapping]]:
        return [(named, body) for named, body in self.bodies.items() if isinstance(named, kind)]

    def _do(self, jobs: list[Callable[[], None]]) -> None:
        for job in jobs:
            with self.context.findings.collecting():
                job()

    def _name(self, definition: Definition) -> None:
        model, name, kind = self.model, definition.name, definition.kind
        with self.context.findings.collecting():
            refuse_reserved(name.text, name.span)
            if kind == "table" and (unit := model.units.get(name.text)):
                message = f"`{name.text}` is a unit ({unit.name}), so no table can be called that."
                raise RulesError("reserved-name", message, name.span, "Choose another name.")
        if isinstance(definition.body, Broken):
            broken = Named(name.text, "broken", name.span)
            model.names[name.key] = self.context.symbols.names[name] = broken
            return
        written = _unshared(_with_requirements(definition), self.seen, self.context.symbols.texts)
        body = long_form(written, SHAPES[kind].short or "")
        named = model.names[name.key] = _declared(kind, name, body)
        named.notes = body
        named.shared = yes_or_no(self.context, body, "shared")
        named.hidden = yes_or_no(self.context, body, "hidden")
        self.bodies[named], self.context.symbols.names[name] = body, named
        if isinstance(named, Slot):
            self.context.add_slot(named)
        elif isinstance(named, Rule):
            self.context.rules.append(named)

    def _declare_effects(self, context: Context, named: Named, body: Mapping) -> None:
        if isinstance(named, Slot) and named.kind == "track":
            self.tracks.append(TrackBuilder(context, named, body))
            written = self.tracks[-1].declare()
        else:
            active = _activity(context, named, body)
            effect = defs.Effect(named.name, "effect", named.span, body, active=active)
            effect.shared, written = named.shared, [([effect], body)]
        for effects, fields in written:
            self.model.effects += effects
            note_changes(context, effects, fields, self.changes)

    def _define_joined(self) -> None:
        context, model, joined = self.context, self.model, self.context.book.joined
        shown = {node.key: node for node in joined["show"] if isinstance(node, Scalar)}
        for key, node in shown.items():
            scope = Scope(context, "show")
            named = model.names.get(key)
            written = Scalar(key, node.span) if named and key != node.text else node
            expr = scope.forbid_dice(scope.place(written), "`show`")
            model.show.append((named.name if named else node.text, expr))
        for key, conditions in (("stop_when", model.stop_when), ("pause_when", model.pause_when)):
            scope = Scope(context, key)
            for test in joined[key]:
                conditions.append(context.as_rule(key, scope.condition(test, f"`{key}`", False)))


def _declared(kind: str, label: Scalar, body: Mapping) -> Named:
    name, span = label.text.strip(), label.span
    match kind:
        case "input" | "state":
            return Slot(name, kind, span)
        case "track":
            return Slot(name, kind, span, type=INTEGER)
        case "effect":
            return (Slot if "lasts" in body else Rule)(name, kind, span, type=FLAG)
        case "rule":
            return Rule(name, kind, span)
        case "table":
            return Table(name, kind, span)
        case "check":
            return Check(name, kind, span)
        case "trigger":
            return Trigger(name, kind, span)
        case "action":
            return Action(name, kind, span)
    raise AssertionError(f"The schema has a kind of definition, {kind}, that nothing checks.")


def _activity(context: Context, effect: Named, body: Mapping) -> Rule:
    """The rule that says whether an effect is active."""
    if isinstance(effect, Rule):
        context.typed.append(partial(_define_when, context, effect, body))
        return effect
    assert isinstance(effect, Slot)
    if "when" in body:
        message = "An effect has `when` or `lasts`, but not both."
        hint = "To switch it on by itself, add a trigger with that `when`."
        context.findings.error("conflicting-keys", message, body.place("when"), hint)
    effect.start = Const(FLAG, effect.span, False)
    triggers.declare_timer(context, effect, body["lasts"])
    return context.part(effect.name, "switch", Stored(FLAG, effect.span, effect))


def _define_when(context: Context, effect: Rule, body: Mapping) -> None:
    effect.body = Const(FLAG, effect.span, True)
    if "when" in body:
        effect.body = Scope(context, effect.name).condition(body["when"], "an effect's `when`")


def _define_action(context: Context, action: Action, body: Mapping) -> None:
    scope = Scope(context, action.name).with_variables(*action.parameters)
    for number, (_, node) in enumerate(body.within("given")):
        if source := long_form(node, "type").get("from"):
            _take_from(context, action, number, source)
    for requirement in listed(body.get("requires")):
        fields = long_form(requirement, "is")
        condition = scope.condition(fields["is"], "`requires`")
        action.requires.append((condition, partial(_reason, fields)))
    action.steps = body_steps(scope, body)
    require_steps(action, body)


def _reason(requirement: Mapping) -> str:
    written = " ".join((requirement.text("is") or "").split())
    return requirement.text("text") or f"it requires `{written}`"


def _take_from(context: Context, action: Action, number: int, node: Node) -> None:
    parameter = action.parameters[number]
    scope = Scope(context, action.name).with_variables(*action.parameters[:number])
    with context.findings.collecting():
        require_typed(parameter)
        source = scope.forbid_dice(scope.place(node, ListOf(parameter.type)), "a `from`")
        require_typed(source)
        written = context.symbols.formulas.get(node) if isinstance(node, Scalar) else None
        if written and isinstance(context.symbols.types[written], Number):
            message = "`from` names a list to take an item from."
            raise RulesError("wrong-type", message, node.span, "For the lowest value, use `min`.")
        operands = [Local(parameter.type, parameter.span, parameter), source]
        is_held, parameter.source = context.op(ops.is_held, FLAG, node.span, operands), source
        action.requires.append(
            (is_held, lambda: f"{source.span.text} holds no such {parameter.name}")
        )
