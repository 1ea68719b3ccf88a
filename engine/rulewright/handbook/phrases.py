"""The words for a formula or a value, with the precedence that decides on brackets."""

import re
from enum import IntEnum
from typing import Any, NamedTuple, assert_never

from rulewright.base.names import name_key
from rulewright.handbook.amounts import amount, figure
from rulewright.handbook.words import Fragment, Part, Words, joined, term, words
from rulewright.model.definitions import Table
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


def as_noun(column: Fragment) -> Words:
    """A column such as `to stand` or `eats` is quoted, lest it read as part of the sentence."""
    return quoted(column) if _NO_NOUN.fullmatch(column.text) else [column]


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
