"""Calls of rules, tables and functions, in words."""

from collections.abc import Sequence
from dataclasses import replace
from string import Formatter
from typing import TYPE_CHECKING

from rulewright.handbook import lists
from rulewright.handbook.amounts import unit_of
from rulewright.handbook.party import THAT, each_item, predicate, relative
from rulewright.handbook.phrases import Phrase, Precedence, noun
from rulewright.handbook.words import Fragment, Words, joined, linked, spaced, term, words
from rulewright.model.definitions import Action, Check, Rule, Table
from rulewright.model.expressions import Variable
from rulewright.model.functions import Function
from rulewright.model.types import CHARACTER, FLAG, ListOf
from rulewright.syntax import tree

if TYPE_CHECKING:
    from rulewright.handbook.formulas import Wording


def call(wording: "Wording", node: tree.Call) -> Phrase:
    callee = wording.symbols.names[node.name]
    if isinstance(callee, Function):
        return _function(wording, callee, node)
    if isinstance(callee, Table) and callee.roll:
        for total in node.arguments:
            return noun(
                "the row of ", linked(callee), " for ", wording.phrase(total.value).operand()
            )
        return Phrase(words("a roll on ", linked(callee)), Precedence.SUM)
    if inline := inlined(wording, node):
        wording, body = inline
        return wording.phrase(body)
    return Phrase(with_arguments(wording, node))


def _given(wording: "Wording", node: tree.Call) -> dict[Variable, tree.Formula]:
    """Each parameter's argument, in the order written, which is that of their dice."""
    names, found = wording.symbols.names, {}
    for number, argument in enumerate(node.arguments):
        callee = names[node.name]
        assert isinstance(callee, Rule | Table | Check | Action)
        parameters = callee.keys if isinstance(callee, Table) else callee.parameters
        parameter = names[argument.name] if argument.name else parameters[number]
        assert isinstance(parameter, Variable)
        found[parameter] = argument.value
    return found


def with_arguments(wording: "Wording", node: tree.Call | tree.Name) -> Words:
    """The name, and in brackets each argument by its own."""
    if isinstance(node, tree.Name):
        return [wording.name(node)]
    is_lookup, found = isinstance(wording.symbols.names[node.name], Table), []
    for parameter, value in _given(wording, node).items():
        is_only_key = is_lookup and parameter.name == "key" and len(node.arguments) == 1
        lead = "for " if is_only_key else words(Fragment(spaced(parameter.name), "label"), ": ")
        found.append(words(lead, wording.phrase(value).words))
    return words(wording.name(node.name), words(" (", joined(found, "; "), ")") if found else "")


def inlined(wording: "Wording", node: tree.Call) -> "tuple[Wording, tree.Formula] | None":
    """A rule that only hands an argument back, or compares it, is shorter than its own call."""
    symbols, rule = wording.symbols, wording.symbols.names[node.name]
    if not (isinstance(rule, Rule) and rule.parameters):
        return None
    written, given = symbols.bodies[rule], _given(wording, node)
    if "min" in written or "max" in written or written["is"] not in symbols.formulas:
        return None
    body = wording.formula(written["is"])
    if isinstance(body, tree.Comparison):
        wording.count(rule, body.span, len(body.operands))
    read = {}
    for part in body.operands if isinstance(body, tree.Comparison) else [body]:
        if isinstance(part, tree.Number):
            continue
        used = symbols.names[part] if isinstance(part, tree.Name) else None
        # Bounds alter an argument, and to say one twice would be to roll it twice.
        if not isinstance(used, Variable) or used not in given:
            return None
        if used.low or used.high or used in read:
            return None
        read[used] = given[used]
    arguments = {parameter: wording.phrase(value) for parameter, value in read.items()}
    return (replace(wording, arguments=arguments), body) if arguments else None


def _function(wording: "Wording", function: Function, node: tree.Call) -> Phrase:
    values = [argument.value for argument in node.arguments]
    form = function.form(len(values))
    assert form is not None
    if isinstance(each := values[0], tree.Each):
        variable = wording.symbols.names[each.name]
        assert isinstance(variable, Variable)
        if function.name == "count" and variable.type != CHARACTER:
            return lists.how_many(wording, each)
        is_first = function.name == "first" and lists.is_itself(each)
        pattern = "the first {items}" if is_first else form.each_words
        return Phrase(_each(wording, each, pattern, form.character_words), Precedence.LOOSE)
    readers, unit = [wording] * len(values), unit_of(wording.symbols.types[node])
    if form.signature == "base":
        readers = [replace(wording, fixed={})]  # a fixed rule's value includes its effects
    elif form.signature == "rounding" and unit and unit.is_reading:
        readers[1] = replace(wording, system=None)  # the step's scale says where whole degrees lie
    said = [reader.phrase(value).operand() for reader, value in zip(readers, values, strict=True)]
    parts = {str(number): part for number, part in enumerate(said)}
    pattern = form.more_words if len(values) > form.arity else form.words
    if wording.symbols.types[values[0]] == ListOf(CHARACTER):
        pattern = pattern.replace("items", "characters")
    found = _filled(pattern, parts | {"all": joined(said, last=" and ")})
    if form.signature == "faces":
        return Phrase(found)
    return Phrase(found, Precedence.SUM if form.is_noun else Precedence.LOOSE)


def _each(wording: "Wording", node: tree.Each, pattern: str, shorter: Sequence[str] = ()) -> Words:
    items, inner = each_item(wording, node)
    is_that = inner is not wording
    if wording.symbols.types[node.value] == FLAG:
        test = inner.test(node.value)
        value = test.operand(Precedence.TEST)
        if not node.condition:
            said = {"predicate": lists.predicate(test, term(node.name.text))}
            if is_that:
                said = {"predicate": predicate(test), "relative": relative(inner, node.value)}
            for short in shorter:
                if any(part and f"{{{key}}}" in short for key, part in said.items()):
                    return _filled(short, {"items": items, **said})
    else:
        found = inner.phrase(node.value)
        value = found.operand()
        if is_that and found.words[:-1] == words(THAT, "’s "):
            value = found.words[-1:]  # the words after it say whose
    return _filled(pattern, {"items": items, "value": value})


def collected(wording: "Wording", node: tree.Each) -> Phrase:
    pattern = "each {items}" if lists.is_itself(node) else "{value}, taken for each {items}"
    return Phrase(_each(wording, node, pattern), Precedence.LOOSE)


def _filled(pattern: str, parts: dict[str, Words]) -> Words:
    pieces = Formatter().parse(pattern)
    return words(*(words(text, parts[name] if name else "") for text, name, _, _ in pieces))
