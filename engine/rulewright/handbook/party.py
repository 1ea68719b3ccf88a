"""Characters and the clock, in words."""

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from rulewright.handbook import lists
from rulewright.handbook.amounts import figure
from rulewright.handbook.phrases import Phrase, Precedence
from rulewright.handbook.words import Fragment, Words, joined, plain, term, words
from rulewright.model.definitions import DAY, Named
from rulewright.model.expressions import Variable
from rulewright.model.types import CHARACTER, Number
from rulewright.model.words import WORDS
from rulewright.syntax import tree
from rulewright.values.numbers import Exact
from rulewright.values.quantity import show_clock
from rulewright.values.unit_table import SECOND, TIME
from rulewright.values.units import Unit

if TYPE_CHECKING:
    from rulewright.handbook.formulas import Wording

BUILT_IN: dict[Named, str] = {
    WORDS["party"]: "the party",
    WORDS["me"]: "this character",
    WORDS["others"]: "the rest of the party",
    WORDS["now"]: "the time since the game began",
    WORDS["time_of_day"]: "the time of day",
    WORDS["today"]: "the number of the day",
}
TIME_TESTS = {
    "<": "is before",
    "<=": "is no later than",
    ">": "is after",
    ">=": "is no earlier than",
}
THAT = Fragment("that character")
"""The item of the outermost `for` over characters, whatever the author calls it."""

_EACH = {"party": "character in the party", "others": "other character"}
_CLOCK = re.compile(r"\d:\d\d")


def is_built_in(wording: "Wording", node: tree.Formula, word: str) -> bool:
    node = wording.unwrapped(node)
    return isinstance(node, tree.Name) and wording.symbols.names.get(node) is WORDS[word]


def is_on_the_clock(written: str) -> bool:
    return bool(_CLOCK.search(written))


def time_of_day(number: Exact, unit: Unit) -> Fragment | None:
    """The amount as a clock shows it, if one can."""
    seconds = unit.convert(number, SECOND) if unit.dimension == TIME else None
    if not (isinstance(seconds, int) and 0 <= seconds <= DAY):
        return None
    return figure(show_clock(seconds) if seconds < DAY else "24:00")


def as_time(wording: "Wording", node: tree.Formula) -> Phrase:
    """A formula in a place that is known to take a time of day."""
    found, fixed = wording.phrase(node), wording.constant(wording.unwrapped(node))
    if not (fixed and isinstance(fixed.type, Number)):
        return found
    time = time_of_day(fixed.value, fixed.type.unit)
    return Phrase([time._replace(link=found.words[0].link)]) if time else found


def each_item(wording: "Wording", node: tree.Each | tree.Loop) -> "tuple[Words, Wording]":
    """What follows `each`, and how to word whatever is said of the item."""
    variable = wording.symbols.names[node.name]
    assert isinstance(variable, Variable)
    if variable.type != CHARACTER:
        return lists.each_of(wording, node), wording
    source = wording.phrase(node.source).operand()
    short = (text for word, text in _EACH.items() if is_built_in(wording, node.source, word))
    items = words(next(short, None) or words("character in ", source))
    if Phrase([THAT]) in wording.arguments.values():
        items += words(" (here called ", term(node.name.text), ")")
    else:
        wording = replace(wording, arguments=wording.arguments | {variable: Phrase([THAT])})
    if node.condition is None:
        return items, wording
    if variable in wording.arguments and (clauses := relative(wording, node.condition)):
        return words(items, " ", clauses), wording
    return words(
        items, " for whom ", wording.test(node.condition).operand(Precedence.TEST)
    ), wording


def relative(wording: "Wording", node: tree.Formula) -> Words:
    """`who is dead and whose cold is 3`, if every part of the test opens with `that character`."""
    node = wording.unwrapped(node)
    parts = node.operands if isinstance(node, tree.Logic) and node.operators[0] == "and" else [node]
    clauses = [_relative(wording.test(part)) for part in parts]
    return joined(clauses, last=" and ") if all(clauses) else []


def predicate(test: Phrase) -> Words:
    """`is dead`, of a test that says `that character is dead`. Nothing for any other."""
    is_theirs = test.precedence == Precedence.TEST and test.words[0] == THAT
    if not (is_theirs and plain(test.words[1:]).startswith(" ")):
        return []
    first, *rest = test.words[1:]
    return words(first._replace(text=first.text[1:]), rest)


def _relative(test: Phrase) -> Words:
    if said := predicate(test):
        return words("who ", said)
    is_theirs = test.precedence == Precedence.TEST and test.words[:2] == words(THAT, "’s ")
    return words("whose ", test.words[2:]) if is_theirs else []
