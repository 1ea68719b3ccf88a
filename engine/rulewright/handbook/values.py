"""Inputs, state, rules and units."""

from typing import assert_never

from rulewright.base.names import name_key
from rulewright.handbook.amounts import is_difference, is_figure, unit_name, unit_of
from rulewright.handbook.formulas import Wording
from rulewright.handbook.page import Contents, Line, run_on, sentence
from rulewright.handbook.phrases import Phrase, Precedence
from rulewright.handbook.rates import step_of
from rulewright.handbook.simplifying.figures import figures_of
from rulewright.handbook.simplifying.trees import walk
from rulewright.handbook.steps import value_lines
from rulewright.handbook.words import Words, joined, linked, plain, term, words
from rulewright.loading.yaml.nodes import Mapping, Node, Scalar, listed, long_form
from rulewright.model.definitions import Column, Rule, Slot
from rulewright.model.expressions import Const, Variable
from rulewright.model.types import CHARACTER, FLAG, Choice, ListOf, Number, RowOf, Simple, Type
from rulewright.syntax import tree
from rulewright.values.unit_table import TIME, in_system


def _type(wording: Wording, kind: Type | None, *, many: bool = False) -> Words:
    match kind:
        case Number() if kind.unit.parts:
            return words(
                ("differences " if many else "a difference ")
                if is_difference(kind)
                else "amounts " * many,
                "in ",
                unit_name(in_system(kind.unit, wording.system)),
            )
        case Number():
            noun = "whole number" if kind.whole else "number"
            return words(f"{noun}s" if many else f"a {noun}")
        case ListOf():
            items = _type(wording, kind.item, many=True)
            return words("lists of " if many else "a list of ", items)
        case RowOf():
            return words("items from " if many else "one of ", linked(kind.table))
        case Choice():
            return words("any of " * many, joined(map(term, kind.words.values()), last=" or "))
        case Simple() if kind == CHARACTER:
            return words("characters" if many else "a character")
        case Simple() | None:
            return words("answers of " * many + "yes or no" if kind == FLAG else "words")
    assert_never(kind)


def _bound(wording: Wording, body: Mapping, key: str, kind: Type) -> Words:
    return wording.place(body[key], kind).operand(Precedence.SUM) if key in body else []


def _bounds(wording: Wording, body: Mapping, kind: Type) -> tuple[Words, Words]:
    return _bound(wording, body, "min", kind), _bound(wording, body, "max", kind)


def _ends(low: Words, high: Words) -> list[Words]:
    return [words(lead, end) for lead, end in (("at least ", low), ("at most ", high)) if end]


def _span(low: Words, high: Words) -> list[Words]:
    return [words("from ", low, " to ", high)] if low and high else _ends(low, high)


def _field(wording: Wording, body: Mapping, kind: Type) -> Words:
    """Its type, its bounds and its default."""
    found = joined([_type(wording, kind), *_span(*_bounds(wording, body, kind))])
    if "default" in body:
        found += words("; ", wording.place(body["default"], kind).words, " unless given")
    return found


def state_lines(wording: Wording, column: Column, body: Mapping) -> list[Line]:
    """For a column in which each item has a value of its own."""
    low, high = (
        words("its ", term(bound.name))
        if isinstance(bound, Column)
        else _bound(wording, body, key, column.type)
        for key, bound in (("min", column.low), ("max", column.high))
    )
    field = joined([_type(wording, column.type), *_span(low, high)])
    return [
        sentence(
            "each item has its own ", term(column.name), ", which starts as in its row: ", field
        )
    ]


def aliases_lines(body: Mapping) -> list[Line]:
    names = [alias.text for alias in listed(body.get("aliases")) if isinstance(alias, Scalar)]
    return [sentence("also written ", joined(names, last=" or "))] if names else []


def start_lines(wording: Wording, slot: Slot, body: Mapping) -> list[Line]:
    if "start" not in body:
        assert isinstance(slot.start, Const)
        return [sentence("starts as ", wording.value(slot.start.value, slot.type).words)]
    # A start sees no effects, and the value of a fixed rule may hold some.
    start = wording.before_effects().place(body["start"], slot.type).words
    own = name_key(slot.type.table.name) if isinstance(slot.type, RowOf) else ""
    reads = any(fragment.link not in ("", own) for fragment in start)
    reads = reads and not isinstance(slot.type, ListOf)
    return [sentence("starts as ", start, ", before any effects" * reads)]


def slot_contents(wording: Wording, slot: Slot, body: Mapping) -> Contents:
    usual = "; nobody unless given" if slot.default and "default" not in body else ""
    field = sentence(_field(wording, body, slot.type), usual)
    if slot.kind == "input":
        return {"holds": run_on([field, *aliases_lines(body)])}
    holds = run_on([field, *start_lines(wording, slot, body), *aliases_lines(body)])
    return {"holds": holds, "rate": _rate_lines(wording, slot, body)}


def _rate_lines(wording: Wording, slot: Slot, body: Mapping) -> list[Line]:
    holds, test = wording.when(body.get("while"))
    if "rate" not in body or holds is False:
        return []
    rate, unit = wording.formula(body["rate"]), unit_of(slot.type)
    verb, said = "rises by ", wording.place(body["rate"])
    if isinstance(rate, tree.Unary):
        verb, said = "falls by ", wording.phrase(rate.operand)
    elif isinstance(rate, tree.Number) and rate.value < 0 and is_figure(said.words):
        verb = "falls by "
        said = Phrase([said.words[0]._replace(text=said.words[0].text.replace("−", ""))])
    how = words(verb, said.operand(Precedence.SUM))
    if unit and unit.dimension == TIME and not wording.trees.unit(rate).parts:
        how = words("counts the time" if verb == "rises by " else "runs down with the time")
        if plain(said.words) != "1":
            how += words(", multiplied by ", said.operand(), "," * (not holds))
    return [sentence(how, "" if holds else words(" while ", test))]


def given_lines(
    wording: Wording, parameters: list[Variable], body: Mapping, lead: str = "it is given"
) -> list[Line]:
    lines = []
    for parameter, (_, node) in zip(parameters, body.within("given"), strict=True):
        fields = long_form(node, "type")
        held = []
        if parameter.source:
            held = words("; this must be in ", wording.place(fields["from"]).operand())
        line = sentence(term(parameter.name), ": ", _field(wording, fields, parameter.type), held)
        lines.append(line._replace(below=tuple(wording.note(fields, is_short=True))))
    return [sentence(lead, below=lines)] if lines else []


def rule_contents(wording: Wording, rule: Rule, body: Mapping) -> Contents:
    bounds = _ends(*_bounds(wording, body, rule.type))
    lines = value_lines(wording, body["is"], rule.type)
    simplifier = wording.simplifier
    if fixed := simplifier.constant(wording.trees.name(rule.span, rule.name, rule, rule.type)):
        value = words(wording.phrase(fixed).words[0]._replace(link=""))
        if scaled := simplifier.rates.get(rule):
            value += words(" for each ", step_of(wording, scaled))
        lines, bounds = [Line(words("a difference of " * is_difference(rule.type), value))], []
    elif rule.final and not lines[1:] and is_figure(lines[0].words):
        lines = [sentence(lines[0].words, ", unless a rule alters it")]
    elif rule.type == FLAG and not rule.parameters and rule in simplifier.bodies:
        figures = figures_of(simplifier, simplifier.bodies[rule])
        if figures and not figures.rest:
            lines = [sentence("holds when ", wording.with_figures(simplifier.bodies[rule]))]
    return {
        "given": given_lines(wording, rule.parameters, body),
        "is": lines,
        "bounds": [sentence("always ", joined(bounds, " and "))] if bounds else [],
        "halves": [sentence("a half rounds away from zero")] * _rounds(wording, body["is"]),
    }


def _rounds(wording: Wording, node: Node) -> bool:
    inside = walk(wording.formula(node)) if node in wording.symbols.formulas else ()
    return any(wording.trees.arguments_of(part, "round") for part in inside)


def unit_contents(wording: Wording, name: str, body: Mapping) -> Contents:
    size = words("it converts to no other unit")
    if body["is"] in wording.symbols.formulas:
        size = words(f"1 {name} is ", wording.place(body["is"]).words)
    return {"is": run_on([sentence(size), *aliases_lines(body)])}
