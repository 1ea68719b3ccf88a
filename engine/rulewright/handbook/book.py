"""Puts the entries into chapters, in the order that a player needs them."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from rulewright.api.layers import layers
from rulewright.base.limits import Limits
from rulewright.handbook.changes import compare
from rulewright.handbook.entries import entries
from rulewright.handbook.glossary import Data, Glossary
from rulewright.handbook.page import Change, Entry
from rulewright.loading.resolver import Reference
from rulewright.values.unit_table import UnitSystem


class Chapter(NamedTuple):
    key: str
    title: str
    lead: str
    is_brief: bool = False
    """Its entries are a line or two each, and stay out of the contents."""


CHAPTERS = (
    Chapter(
        "inputs",
        "What the rules need to know",
        "The GM and the players supply these, for each character.",
        True,
    ),
    Chapter(
        "state",
        "What to keep track of",
        "Play changes these. A change that would pass a limit stops at it. To mark one is to make "
        "it yes, and to clear it is to make it no.",
        True,
    ),
    Chapter(
        "tracks",
        "Tracks",
        "A track runs from 0 to its last level. Each level applies along with all lower ones.",
    ),
    Chapter("effects", "Effects", "An effect alters values for as long as it is active."),
    Chapter(
        "triggers",
        "As time passes",
        "These happen by themselves, and in this order if they fall due together. A break is any "
        "moment when the condition does not hold. What happens “as soon as” or “after” something "
        "happens once, and again only after a break.",
    ),
    Chapter("actions", "Actions", "A character can choose to do these."),
    Chapter(
        "routines",
        "Shared steps",
        "These happen only when another rule says so. One that is not possible is skipped.",
    ),
    Chapter(
        "checks", "Checks", "The rolls that other rules call for. Each of those says what follows."
    ),
    Chapter("tables", "Tables", ""),
    Chapter("formulas", "Formulas", "Work these out when another rule asks for them.", True),
    Chapter(
        "figures",
        "Fixed figures",
        "These never vary, so they are filled in wherever they are used.",
        True,
    ),
    Chapter("units", "Units", "", True),
)


class HouseRule(NamedTuple):
    title: str
    rulesets: list[Data]
    changes: list[Change] | None
    """None if the rules do not load without it, so that there is nothing to compare."""


@dataclass
class Handbook:
    title: str
    rulesets: list[Data]
    entries: dict[str, Entry]
    house: list[HouseRule] = field(default_factory=list)
    capitals: set[str] = field(default_factory=set)

    def spelt(self, name: str) -> str:
        """`ap left` is `AP left` for an author who writes `AP`."""
        return re.sub(
            r"\w+", lambda w: w[0].upper() if w[0].upper() in self.capitals else w[0], name
        )

    @property
    def bases(self) -> list[Data]:
        """Those that no other base builds on come first."""
        house = [one for rule in self.house for one in rule.rulesets]
        bases = [one for one in self.rulesets if one not in house]
        return sorted(bases, key=lambda one: one not in _tops(bases))

    @property
    def chapters(self) -> list[tuple[Chapter, list[Entry]]]:
        found = []
        for chapter in CHAPTERS:
            some = [one for one in self.entries.values() if one.chapter == chapter.key]
            if chapter.key in ("formulas", "figures"):
                some.sort(key=lambda one: one.title.casefold())
            found += [(chapter, some)] if some else []
        return found

    @property
    def ruled(self) -> list[Entry]:
        return [one for _, some in self.chapters for one in some if one.rulings]

    @property
    def credits(self) -> dict[str, list[str]]:
        """Each notice once, with the titles that it is for."""
        found: dict[str, list[str]] = {}
        for one in self.rulesets:
            if one["credit"]:
                found.setdefault(one["credit"], []).append(title_of(one))
        return found


def _tops(rulesets: list[Data]) -> list[Data]:
    built_on = {name for one in rulesets for name in one["extends"]}
    return [one for one in rulesets if one["name"] not in built_on]


def title_of(ruleset: Data) -> str:
    return str(ruleset["title"] or ruleset["name"])


def handbook(
    rules: Reference,
    *house: Reference,
    units: UnitSystem | None = None,
    limits: Limits | None = None,
) -> Handbook:
    """The rules as they stand under the house rules."""
    book = Handbook("", [], {})
    for number, layer in enumerate(layers(rules, *house, limits=limits)):
        glossary = Glossary(layer.rules, units)
        before, book.entries = book.entries, entries(glossary)
        book.rulesets = glossary.described["rulesets"]
        if laid := [one for one in book.rulesets if one["file"] in layer.laid]:
            title = " and ".join(map(title_of, laid))
            changes = compare(before, book.entries, title) if number else None
            book.house.append(HouseRule(title, laid, changes))
    tops = _tops(book.bases)
    # Where a house rule joins several games, none of them can name the whole.
    joining = (one for one in book.rulesets if {top["name"] for top in tops} <= {*one["extends"]})
    book.title = title_of(next(joining, tops[0]) if tops[1:] else (tops or book.rulesets)[0])
    book.capitals = glossary.capitals
    return book
