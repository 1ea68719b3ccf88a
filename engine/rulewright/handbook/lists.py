"""The items of a list, in words. Characters have words of their own, in `party`."""

from typing import TYPE_CHECKING

from rulewright.handbook.phrases import Phrase, Precedence, loose, noun
from rulewright.handbook.words import Fragment, Words, joined, plain, term, words
from rulewright.model.types import ListOf, Number
from rulewright.syntax import tree

if TYPE_CHECKING:
    from rulewright.handbook.formulas import Wording

Loop = tree.Each | tree.Loop


def is_itself(node: tree.Each) -> bool:
    """As in `x for x in pack`."""
    return isinstance(node.value, tree.Name) and node.value.key == node.name.key


def _source(wording: "Wording", node: Loop) -> Words:
    found = wording.phrase(node.source)
    if isinstance(node.source, tree.Range):
        return words(" from ", found.words)
    return words(" in ", found.operand())


def each_of(wording: "Wording", node: Loop) -> Words:
    """What follows `each`, as in `item in pack whose wear is 3`."""
    item = term(node.name.text)
    which = _which(wording, node.condition, item, "is") if node.condition else []
    return words(item, _source(wording, node), which)


def how_many(wording: "Wording", node: tree.Each) -> Phrase:
    item = term(node.name.text)
    which = _which(wording, node.condition, item, "are") if node.condition else []
    called = words(" (each called ", item, ")") if item in which else []
    what = "whole numbers" if isinstance(node.source, tree.Range) else "items"
    found = words("the number of ", what, _source(wording, node), called, which)
    return loose(found) if which else noun(found)


def _which(wording: "Wording", node: tree.Formula, item: Fragment, verb: str) -> Words:
    """`that is 1 or that is 6`, if every part of the test opens with the item."""
    node, between, parts = wording.unwrapped(node), "", [node]
    if isinstance(node, tree.Logic):
        between, parts = f" {node.operators[0]} ", node.operands
    tests = [*map(wording.test, parts)]
    clauses = [_relative(test, item, verb) for test in tests]
    if all(clauses):
        return words(" ", joined(clauses, last=between))
    whole = wording.test(node) if tests[1:] else tests[0]
    return words(" for which ", whole.operand(Precedence.TEST))


def predicate(test: Phrase, item: Fragment, verb: str = "is") -> Words:
    """`is marked lit`, of a test that says `item is marked lit`. Nothing for any other."""
    first, *rest = test.words
    if test.precedence != Precedence.TEST or first != item or not plain(rest).startswith(" is "):
        return []
    return words(rest[0]._replace(text=verb + rest[0].text.removeprefix(" is")), rest[1:])


def _relative(test: Phrase, item: Fragment, verb: str) -> Words:
    if said := predicate(test, item, verb):
        return words("that ", said)
    is_its = test.precedence == Precedence.TEST and test.words[:2] == words(item, "’s ")
    return words("whose ", test.words[2:]) if is_its else []


def repeated(wording: "Wording", node: tree.Product) -> Phrase | None:
    """`20 × arrow`, or a longer list so many times over."""
    if len(node.operands) > 2 or not isinstance(wording.symbols.types[node], ListOf):
        return None
    times, items = sorted(node.operands, key=lambda n: isinstance(wording.symbols.types[n], ListOf))
    count = wording.phrase(times).operand()
    if isinstance(items, tree.List) and len(items.items) == 1:
        (item,) = items.items
        if not isinstance(wording.symbols.types[item], Number | ListOf):  # `3 × 2` would be 6
            return noun(count, " × ", wording.phrase(item).operand())
    return noun(wording.phrase(items).operand(), " repeated ", count, " times")
