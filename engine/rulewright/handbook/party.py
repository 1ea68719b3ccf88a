"""Characters and the clock, in words."""

import re
from typing import TYPE_CHECKING

from rulewright.handbook.amounts import figure
from rulewright.handbook.phrases import Phrase
from rulewright.handbook.words import Fragment
from rulewright.model.definitions import DAY, Named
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

_CLOCK = re.compile(r"\d:\d\d")


def is_built_in(wording: "Wording", node: tree.Formula, word: str) -> bool:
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
    found = wording.phrase(node)
    if not isinstance(node, tree.Number):
        return found
    time = time_of_day(node.value, wording.trees.unit(node))
    return Phrase([time._replace(link=found.words[0].link)]) if time else found
