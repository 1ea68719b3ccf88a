"""Rows with state of their own, and what lists of them do.

While steps run, each item that is held has a tag, by which a name finds that very item again. At
rest it has none, and one that is just as its row says is that row.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from operator import attrgetter, indexOf
from typing import Any, TypeAlias

from rulewright.model.types import Row, RowOf, Type, innermost

Tag: TypeAlias = tuple[int, int]
"""Where its holder is in the frame, and where in that it was last seen or else a fresh number."""

_TAG = attrgetter("tag")


class Item(Row):
    """Nothing alters one: a change makes another. Its clocks are among its cells."""

    __slots__ = ("_hash", "row", "tag", "written")

    def __init__(self, row: Row, cells: tuple[Any, ...], tag: Tag | None = None) -> None:
        self.name, self.span, self.number, self.places = row.name, row.span, row.number, row.places
        self.row, self.cells, self.tag = row, cells, tag
        self.written: Sequence[int] = ()
        """The numbers of the columns that it was given with."""
        self._hash: int | None = None

    def fill(self, row: Row, cells: tuple[Any, ...], written: Sequence[int]) -> None:
        """For one that a ruleset names before its table's cells are known."""
        Item.__init__(self, row, cells)
        self.written = written

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Item) and (
            self.tag == other.tag and self.row == other.row and self.cells == other.cells
        )

    def __hash__(self) -> int:
        if self._hash is None:
            self._hash = hash((self.row, self.cells, self.tag))
        return self._hash


@dataclass(frozen=True)
class WithClocks:
    """An item as an app gets it, with its clocks and counts, for a form to give back unchanged."""

    item: Any
    counters: dict[str, int]


def holds_items(kind: Type | None) -> bool:
    return isinstance(item := innermost(kind), RowOf) and item.table.has_state


def row_of(item: Any) -> Any:
    """Also for a list, of any depth."""
    if type(item) is tuple:
        return tuple(map(row_of, item))
    return item.row if type(item) is Item else item


def tag_of(item: Any) -> Tag | None:
    return item.tag if type(item) is Item else None


def tagged(item: Row, tag: Tag) -> Item:
    return Item(row_of(item), item.cells, tag)


def with_cells(item: Row, changes: Iterable[tuple[int, Any]]) -> Item:
    cells = [*item.cells]
    for number, value in changes:
        cells[number] = value
    return Item(row_of(item), tuple(cells), tag_of(item))


def without_clocks(value: Any) -> Any:
    if type(value) is tuple:
        return tuple(map(without_clocks, value))
    if type(value) is not Item:
        return value
    columns = len(value.places)
    return at_rest(Item(value.row, value.cells[:columns] + value.row.cells[columns:]))


def at_rest(value: Any) -> Any:
    """Any value, as a party keeps it between commands."""
    if type(value) is tuple:
        return tuple(map(at_rest, value))
    if type(value) is not Item:
        return value
    if value.cells == value.row.cells:
        return value.row
    return Item(value.row, value.cells)


def place_of(tag: Tag, items: Sequence[Any]) -> int | None:
    """Among items that all have tags."""
    if 0 <= tag[1] < len(items) and items[tag[1]].tag == tag:
        return tag[1]
    try:
        return indexOf(map(_TAG, items), tag)
    except ValueError:
        return None


def _came_from(item: Any, items: Sequence[Any]) -> Tag | None:
    """Its tag, if it is or was an item of this very list."""
    tag, first = tag_of(item), tag_of(items[0]) if items else None
    return tag if tag and first and tag[0] == first[0] else None


def _kind(item: Any) -> Any:
    """What an item from elsewhere asks for: its row, and its state if that was written out."""
    return _state(item) if type(item) is Item and item.written else row_of(item)


def _state(item: Any) -> Any:
    return row_of(item), item.cells[: len(item.places)]


def meant_by(item: Any, items: Sequence[Any]) -> Iterator[Any]:
    """That very item if it came from this list, and otherwise each one of its row."""
    if tag := tag_of(item):
        very = [other for other in items if tag_of(other) == tag]
        if very or _came_from(item, items):
            return iter(very)
    kind = _kind(item)
    return (other for other in items if kind == (_state if type(kind) is tuple else row_of)(other))


def without(items: tuple[Any, ...], unwanted: tuple[Any, ...]) -> tuple[Any, ...]:
    """Each takes out the very item if it came from this list, or else the first of its row."""
    if len(unwanted) == 1 and (tag := _came_from(unwanted[0], items)):
        place = place_of(tag, items)
        return items if place is None else items[:place] + items[place + 1 :]
    wanted = Counter(_came_from(item, items) or _kind(item) for item in unwanted)
    kept = list(items)
    for key in (tag_of, _state, row_of):
        before, kept = kept, []
        for item in before:
            if wanted[kind := key(item)]:
                wanted[kind] -= 1
            else:
                kept.append(item)
    return tuple(kept)


def is_as_expected(found: Any, expected: Any) -> bool:
    """An item is held only against its row and the columns that were written."""
    if type(found) is tuple:
        return len(found) == len(expected) and all(map(is_as_expected, found, expected))
    written = expected.written if type(expected) is Item else ()
    is_alike = all(found.cells[number] == expected.cells[number] for number in written)
    return is_alike and bool(row_of(found) == row_of(expected))
