"""The types of values, and the tables whose rows are values too.

At run time a flag is a bool, a number is bare and in its type's unit, a choice is the key of its
word, a character is their name, a row is a `Row` and a list is a tuple.
"""

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, assert_never

from rulewright.base.names import listing
from rulewright.base.spans import Span
from rulewright.model.prose import Noted, Notes
from rulewright.values import unit_table
from rulewright.values.units import PLAIN, Unit

if TYPE_CHECKING:
    from rulewright.model.definitions import Table


@dataclass(frozen=True)
class Simple:
    name: Literal["flag", "text", "character", "unknown"]


@dataclass(frozen=True)
class Number:
    unit: Unit = PLAIN
    whole: bool | None = False
    """None where only play can tell, as for `2 ^ level`."""


@dataclass(frozen=True)
class Choice:
    words: dict[str, str] = field(compare=False)
    """Each word's spelling, by its key."""
    keys: str
    """All of them in order, as one text, which is quick to compare."""

    @cached_property
    def members(self) -> dict[str, str]:
        return {key: key for key in self.words}


@dataclass(frozen=True)
class RowOf:
    table: "Table"


@dataclass(frozen=True)
class ListOf:
    item: "Type | None"
    """None for `[]`, which fits any list."""


Type: TypeAlias = Simple | Number | Choice | RowOf | ListOf

FLAG = Simple("flag")
TEXT = Simple("text")
CHARACTER = Simple("character")
UNKNOWN = Simple("unknown")
"""The type of whatever has a fault. It causes no further errors."""
INTEGER = Number(PLAIN, True)
NUMBER = Number()
SECONDS = Number(unit_table.SECOND)


NOBODY = ""


def choice(words: dict[str, str]) -> Choice:
    return Choice(words, "\n".join(sorted(words)))


@dataclass(eq=False, slots=True, repr=False)
class Row(Noted):
    """Its cells go by column number. A cell that is not constant holds the rule that gives it."""

    name: str
    span: Span
    number: int = -1
    cells: tuple[Any, ...] = ()
    places: tuple[Span, ...] = ()
    notes: Notes | None = None

    def __repr__(self) -> str:
        return f"<row {self.name}>"


@dataclass(eq=False, slots=True, repr=False)
class InlineRow(Row):
    """A row that was given as a mapping. It equals only an inline row with the same contents."""

    like: Row | None = None
    written: tuple[str, ...] = ()
    """The keys that it was given with."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, InlineRow) and (self.name, self.cells) == (other.name, other.cells)

    def __hash__(self) -> int:
        return hash((self.name, self.cells))


def members(kind: object) -> dict[str, Any] | None:
    """The values that a bare word may stand for where this type is expected, by key."""
    if isinstance(kind, Choice):
        return kind.members
    if isinstance(kind, RowOf) and kind.table.is_named:
        return kind.table.named
    return None


def spellings(kind: object) -> list[str]:
    if isinstance(kind, Choice):
        return list(kind.words.values())
    return [row.name for row in (members(kind) or {}).values()]


def innermost(kind: Type | None) -> Type | None:
    while isinstance(kind, ListOf):
        kind = kind.item
    return kind


def list_depth(kind: Type | None) -> int:
    return 1 + list_depth(kind.item) if isinstance(kind, ListOf) else 0


def type_name(kind: Type | None) -> str:
    """The type as a ruleset would declare it."""
    match kind:
        case Number(unit=unit, whole=whole):
            return unit.name or ("integer" if whole else "number")
        case Choice(words=words):
            return f"[{', '.join(words.values())}]"
        case RowOf(table=table):
            return table.name
        case ListOf(item=item):
            return f"list of {type_name(item)}"
        case Simple(name=name):
            return name
        case None:
            return "anything"
    assert_never(kind)


_DIMENSIONS = {
    unit_table.TIME: "a time",
    unit_table.LENGTH: "a length",
    unit_table.MASS: "a weight",
    unit_table.VOLUME: "a volume",
    unit_table.SPEED: "a speed",
    unit_table.TEMPERATURE: "a temperature difference",
}


def described(kind: Type | None) -> str:
    """The type as a message names it."""
    match kind:
        case Number(unit=unit, whole=whole):
            if not unit.parts:
                return "a whole number" if whole else "a plain number"
            what = "a temperature" if unit.is_reading else _DIMENSIONS.get(unit.dimension)
            return f"{what or 'an amount'} in {unit.name}"
        case Choice(words=words):
            return f"one of {listing(words.values(), 'or')}"
        case RowOf(table=table):
            return f"a row of `{table.name}`"
        case ListOf() if isinstance(choice := innermost(kind), Choice) and len(choice.words) > 20:
            return f"a list of words such as `{next(iter(choice.words.values()))}`"
        case ListOf(item=item):
            return f"a list of {type_name(item)}" if item else "a list"
        case Simple() | None:
            return {FLAG: "yes or no", CHARACTER: "a character"}.get(kind or TEXT, "a text")
    assert_never(kind)
