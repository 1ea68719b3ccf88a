"""The words for a formula or a value, with the precedence that decides on brackets."""

import re
from enum import IntEnum
from typing import Any, NamedTuple, assert_never

from rulewright.base.names import name_key
from rulewright.handbook.amounts import amount, figure
from rulewright.handbook.words import Fragment, Part, Words, joined, term, words
from rulewright.model.definitions import Named, Table, Value
from rulewright.model.items import Item
from rulewright.model.types import (
    CHARACTER,
    FLAG,
    Choice,
    InlineRow,
    ListOf,
    Number,
    RowOf,
    Simple,
    Type,
)
from rulewright.values.unit_table import UnitSystem

_VERBS = {
    "is": ("it is", "it is not"),
    "was": ("it was", "it was not"),
    "has": ("it has", "it does not have"),
    "had": ("it had", "it did not have"),
    "can": ("it can", "it cannot"),
} | {
    f"{verb}s": (f"it {verb}s", f"it does not {verb}")
    for verb in "count feel give hold know lack need resist risk take use wear".split()  # noqa: SIM905
}

_STATES = r"in|on|at|by|under|being|dead|alive|asleep|awake|\w*conscious|\w{2,}[^e]ed"
_DESCRIBES = re.compile(rf"{_STATES}|lit|worn|broken|open|\w{{3,}}ing", re.I)
# `raining` alone may be the weather, and `piling on clothes` is somebody.
_DESCRIBES_SOMEBODY = re.compile(rf"(?:{_STATES})(?: .*)?|\w{{3,}}ing .*", re.I)
_OF_THINGS = ("lit", "open", "closed", "locked", "broken")
"""As in `fire lit`."""
_NO_NOUN = re.compile(r"(?:to|per|for) .*|.* (?:to|per|for)|\w*[^su]s", re.I)


class Precedence(IntEnum):
    CHOICE = -1
    LOOSE = 0
    TEST = 1
    SUM = 2
    TERM = 3


class Phrase(NamedTuple):
    words: Words
    precedence: Precedence = Precedence.TERM

    def operand(self, precedence: Precedence = Precedence.TERM) -> Words:
        """In brackets, unless it binds at least this tightly."""
        return self.words if self.precedence >= precedence else words("(", self.words, ")")


def loose(*parts: Part) -> Phrase:
    return Phrase(words(*parts), Precedence.LOOSE)


def clause(*parts: Part) -> Phrase:
    return Phrase(words(*parts), Precedence.TEST)


def noun(*parts: Part) -> Phrase:
    return Phrase(words(*parts), Precedence.SUM)


def quoted(*parts: Part) -> Words:
    return words("“", *parts, "”")


def is_own(named: Named) -> bool:
    """Whether each character has their own, once effects have altered it."""
    return not ((named.final if isinstance(named, Value) else None) or named).shared


def flag_words(name: Fragment, holds: bool, *, yours: bool) -> Words:
    """A name that opens with a verb, such as `can act`, makes a clause."""
    verb, _, rest = name.text.partition(" ")
    if rest in _OF_THINGS and verb not in _VERBS and not verb.endswith("ly"):
        return words("the ", name._replace(text=verb), " is " if holds else " is not ", rest)
    if not (rest and verb in _VERBS):
        return words("" if holds else "not ", name)
    lead = _VERBS[verb][not holds]
    # As in `it is cold`, these are as often about the weather as about the character.
    is_open = verb in ("is", "was", "counts", "holds") and not describes_somebody(rest)
    if yours and not is_open:
        _, first, *more = lead.split()
        lead = " ".join(["you", plural(first), *more])
    return words(lead, " ", name._replace(text=rest))


def describes_somebody(name: str) -> bool:
    """Whether it can follow `you are`."""
    return bool(_DESCRIBES_SOMEBODY.fullmatch(name))


def as_noun(column: Fragment) -> Words:
    """A column such as `to stand` or `eats` is quoted, lest it read as part of the sentence."""
    return quoted(column) if _NO_NOUN.fullmatch(column.text) else [column]


def plural(verb: str) -> str:
    return {"is": "are", "was": "were", "has": "have", "does": "do"}.get(
        verb, verb.removesuffix("s")
    )


def said_of(name: Fragment, holds: bool) -> Words:
    """What follows a character or a row, for one of its flags."""
    verb, _, rest = name.text.partition(" ")
    if rest and verb in _VERBS:
        return words(_VERBS[verb][not holds].removeprefix("it"), " ", name._replace(text=rest))
    describes = _DESCRIBES.fullmatch(verb)
    return words(" is " if holds else " is not ", "" if describes else "marked ", name)


EMPTY = Phrase(words("nothing"))


def yes_or_no(holds: bool) -> Phrase:
    return Phrase([figure("yes" if holds else "no")])


def quotation(text: str) -> Phrase:
    return Phrase(quoted(Fragment(re.sub(r"\s+", " ", text), "quote")))


def listing(items: list[Phrase]) -> Phrase:
    return loose(joined(item.operand(Precedence.SUM) for item in items)) if items else EMPTY


def constant(value: Any, kind: Type | None, system: UnitSystem | None) -> Phrase:
    match kind:
        case Number():
            return Phrase([amount(value, kind.unit, system)])
        case Choice():
            return Phrase([term(kind.words[value])])
        case RowOf() if isinstance(value, Item):
            return _item(value, kind, system)
        case RowOf() if isinstance(value, InlineRow):
            return _inline_row(value, kind.table, system)
        case RowOf():
            return Phrase([term(value.name, name_key(kind.table.name))])
        case ListOf():
            return listing([constant(item, kind.item, system) for item in value])
        case Simple() | None:
            if kind == CHARACTER:  # rules know no character by name
                return Phrase(words("nobody"))
            return yes_or_no(value) if kind == FLAG else quotation(value)
    assert_never(kind)


def _item(item: Item, kind: RowOf, system: UnitSystem | None) -> Phrase:
    state = [
        words(term(column.name), ": ", constant(cell, column.type, system).operand(Precedence.SUM))
        for column, cell, usual in zip(
            kind.table.columns.values(), item.cells, item.row.cells, strict=False
        )
        if column.is_state and cell != usual
    ]
    row = constant(item.row, kind, system)
    return noun(row.operand(), " (", joined(state, "; "), ")") if state else row


def _inline_row(row: InlineRow, table: Table, system: UnitSystem | None) -> Phrase:
    cells = []
    for key in row.written:
        if column := table.columns.get(key):
            name, cell = column.name, constant(row.cells[column.number], column.type, system)
        else:
            name, cell = key, quotation(row.like.name if key == "like" and row.like else row.name)
        cells.append(words(term(name), ": ", cell.operand(Precedence.SUM)))
    return loose(joined(cells, "; "))
