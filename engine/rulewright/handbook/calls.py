"""Calls of rules, tables and functions, in words."""

from dataclasses import replace
from string import Formatter
from typing import TYPE_CHECKING

from rulewright.handbook import lists
from rulewright.handbook.amounts import unit_of
from rulewright.handbook.phrases import Phrase, Precedence, loose, noun
from rulewright.handbook.simplifying.simplifier import written_arguments
from rulewright.handbook.words import Fragment, Words, joined, linked, plain, spaced, words
from rulewright.model.definitions import Action, Check, Rule, Table
from rulewright.model.functions import Form, Function, OfList
from rulewright.model.types import CHARACTER, FLAG, ListOf
from rulewright.syntax import tree

if TYPE_CHECKING:
    from rulewright.handbook.formulas import Wording


def call(wording: "Wording", node: tree.Call) -> Phrase:
    callee = wording.symbols.names[node.name]
    if isinstance(callee, Function):
        return _function(wording, callee, node)
    if isinstance(callee, Table) and callee.single:
        wording.found.columns.update(callee.columns.values())
    if isinstance(callee, Table) and callee.roll:
        wording.found.rolls = True
        for total in node.arguments:
            return noun(
                "the row of ", linked(callee), " for ", wording.phrase(total.value).operand()
            )
        return Phrase(words("a roll on ", linked(callee)), Precedence.SUM)
    if isinstance(callee, Table) and [key.name for key in callee.keys] == ["key"]:
        key = wording.phrase(node.arguments[0].value).operand(Precedence.SUM)
        return loose("what the ", linked(callee), " table gives for ", key)
    if not node.arguments:
        return Phrase([wording.name(node.name)])
    return noun(with_arguments(wording, node))


def with_arguments(wording: "Wording", node: tree.Call | tree.Name) -> Words:
    """As in `reach for torch`. An argument is labelled only if it could be taken for another."""
    if isinstance(node, tree.Name) or not node.arguments:
        return [wording.name(node if isinstance(node, tree.Name) else node.name)]
    callee, said = wording.symbols.names[node.name], _arguments(wording, node)
    assert isinstance(callee, Rule | Table | Check | Action)
    parameters = callee.keys if isinstance(callee, Table) else callee.parameters
    unnamed = [label for label, value in said.items() if label.text not in plain(value).split()]
    is_clear = len(said) == len(parameters) and not unnamed[1:]
    found = (
        value if is_clear or label not in unnamed else words(value, " as ", label)
        for label, value in said.items()
    )
    return words(wording.name(node.name), " for ", joined(found, last=" and "))


def given_to(wording: "Wording", node: tree.Call | tree.Name) -> Words:
    """To follow the name of an action, as in `, with 2 as the amount`."""
    said = _arguments(wording, node) if isinstance(node, tree.Call) else {}
    found = [words(value, " as the ", label) for label, value in said.items()]
    return words(", with ", joined(found, last=" and ")) if found else []


def _arguments(wording: "Wording", node: tree.Call) -> dict[Fragment, Words]:
    return {
        Fragment(spaced(parameter.name), "label"): wording.phrase(value).operand()
        for parameter, value in written_arguments(wording.trees, node).items()
    }


def _function(wording: "Wording", function: Function, node: tree.Call) -> Phrase:
    values = [argument.value for argument in node.arguments]
    form = function.form(len(values))
    assert form is not None
    if isinstance(each := values[0], tree.Each):
        if function.name == "count":
            return lists.how_many(wording, each)
        return _each(wording, each, form, function.name)
    is_of_list = isinstance(form.signature, OfList) and function.name != "count"
    if is_of_list and (members := lists.members(wording, values[0])):
        return loose(_filled(form.words, {"0": members}))
    readers, unit = [wording] * len(values), unit_of(wording.symbols.types[node])
    if form.signature == "rounding" and unit and unit.is_reading:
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


def _each(wording: "Wording", node: tree.Each, form: Form, function: str) -> Phrase:
    items = lists.items_in(wording, node)
    if function == "first" and lists.is_itself(node):
        return loose("the first ", items.chosen())
    if wording.symbols.types[node.value] == FLAG:
        shorter = {"predicate": items.predicate(node.value)}
        shorter |= {"relative": [] if node.condition else items.relative(node.value)}
    else:
        shorter = {"column": items.column(node.value)}
    for pattern in form.shorter_words:
        for key, part in shorter.items():
            if part and f"{{{key}}}" in pattern:
                chosen = items.chosen(many=key == "column", named=items.item in part)
                found = _filled(pattern, {"items": chosen, key: part})
                is_closed = key != "relative" and not node.condition
                return Phrase(found, Precedence.TEST if is_closed else Precedence.LOOSE)
    is_test = wording.symbols.types[node.value] == FLAG
    said = items.wording.test(node.value) if is_test else items.wording.phrase(node.value)
    value = said.operand(Precedence.TEST if is_test else Precedence.TERM)
    return loose(_filled(form.each_words, {"items": items.chosen(named=True), "value": value}))


def _filled(pattern: str, parts: dict[str, Words]) -> Words:
    pieces = Formatter().parse(pattern)
    return words(*(words(text, parts[name] if name else "") for text, name, _, _ in pieces))
