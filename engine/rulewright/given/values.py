"""Values that are given from outside: by a scenario, a command line or an app. Never formulas."""

import collections.abc
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from datetime import time
from itertools import chain, filterfalse
from typing import Any

from rulewright.base.errors import AlreadyReportedError, GivenError
from rulewright.base.names import listing, may_suggest, name_key, suggest, tidy
from rulewright.base.offers import offer
from rulewright.base.spans import Span
from rulewright.base.text import Text
from rulewright.given.counts import counted_item, miscounted
from rulewright.given.numbers import GivenNumbers
from rulewright.given.written import as_given, entries, misfit, place_of, short_text, text_of
from rulewright.loading.yaml.nodes import Broken, Items, Mapping, Scalar
from rulewright.loading.yaml.reader import yaml_value
from rulewright.model import types
from rulewright.model.definitions import DAY, SOLO, Column, Slot, Table
from rulewright.model.expressions import Variable
from rulewright.model.items import Item, WithClocks, at_rest, holds_items, row_of, with_cells
from rulewright.model.model import Model
from rulewright.model.types import (
    CHARACTER,
    FLAG,
    NOBODY,
    SECONDS,
    TEXT,
    UNKNOWN,
    Type,
    spellings,
)
from rulewright.model.validation import (
    bounds_in,
    no_such_character,
    refuse_outside,
    within_fixed_bounds,
)
from rulewright.syntax.habits import as_time_of_day
from rulewright.syntax.literals import FLAGS

Spend = Callable[[int, Span | None, str], None]
Note = Callable[[Text, Any], None]
"""Takes a name and what it stands for. A choice's word comes as the choice and its key."""


def is_row_key(entry: tuple[Any, Any]) -> bool:
    return name_key(text_of(entry[0])) == "is"


def suggest_member(word: str, kind: Type, spelt: Callable[[str], str] = str) -> str | None:
    return suggest(word, map(spelt, spellings(kind))) if may_suggest() else None


class Givens:
    """Reads a YAML node or a Python value as a value of a type."""

    def __init__(
        self,
        model: Model,
        party: Iterable[str] = (SOLO,),
        *,
        bare: bool = False,
        spend: Spend | None = None,
        note: Note | None = None,
    ) -> None:
        self.model = model
        self.party = party
        """Whom a value may name."""
        self.bare = bare
        """Whether a cell may go without its unit, in the file that declares that unit."""
        self.spend = spend or self._spend
        """For what is filled in or searched, and so is not paid for by the size of the value."""
        self._work = model.limits.work
        self.numbers = GivenNumbers(model)
        self._note = note

    def note(self, name: Any, meaning: Any) -> None:
        if self._note and isinstance(name, Text):
            self._note(name, meaning)

    def _spend(self, amount: int, span: Span | None, hint: str) -> None:
        self._work -= amount
        if self._work < 0:
            raise self.model.limits._passed("work", span, hint)

    def slot(self, name: Any) -> Slot:
        text, model = text_of(name), self.model
        found = model.names.get(name_key(text)) or model.aliases.get(name_key(text))
        if isinstance(found, Slot):
            self.note(name, found)
            return found
        if found and found.kind == "broken":
            raise AlreadyReportedError
        if found is None and name_key(text) in ("now", "today", "time_of_day"):
            message = f"`{text}` is the game's clock, so it cannot be given a value."
            hint = "Begin the game at a time with `starts`, or pass time `until 6:00`."
            raise GivenError("wrong-kind", message, place_of(name), hint)
        if found is None:
            slots = (slot for slot in model.slots if not slot.is_hidden)
            options = (word for slot in slots for word in (slot.name, *slot.aliases))
            message = f"There is no input or state called `{text}`."
            whose, _, part = text.rpartition(".")
            is_theirs = name_key(whose) in map(name_key, self.party)
            apart = f"Give `{part}` alone, and name {whose} under `who`."
            advice = apart if is_theirs else suggest(text, options)
            raise GivenError("unknown-name", message, place_of(name), advice)
        message = f"`{found.name}` is no input or state, so it cannot be given a value."
        hint = "The rules work it out. Give what it depends on, or alter it with a house rule."
        raise GivenError("wrong-kind", message, place_of(name), hint)

    def values(self, given: Any) -> dict[Slot, tuple[Any, Span | None]]:
        """Inputs and state, each with the place that its value was written at."""
        values: dict[Slot, tuple[Any, Span | None]] = {}
        for name, value in entries(given, "The given values"):
            self.enter(values, name, value)
        return values

    def enter(self, values: dict[Slot, tuple[Any, Span | None]], name: Any, value: Any) -> None:
        slot = self.slot(name)
        if slot in values:
            raise GivenError("repeated-key", f"`{slot.name}` is given twice.", place_of(name))
        found = self.bounded(value, slot)
        values[slot] = at_rest(found) if holds_items(slot.type) else found, place_of(value)

    def bounded(self, given: Any, owner: Slot | Variable) -> Any:
        """A value within its owner's bounds, as far as those are constant."""
        return within_fixed_bounds(self.read(given, owner.type, owner.name), owner, place_of(given))

    def seconds(self, given: Any, name: str) -> int:
        seconds = self.read(given, SECONDS, name)
        if seconds < 0 or seconds.denominator != 1:
            message = "Time passes only forwards, and in whole seconds."
            raise GivenError("bad-value", message, place_of(given))
        return int(seconds)

    def read(self, given: Any, kind: Type, name: str) -> Any:
        if isinstance(given, Broken) or kind is UNKNOWN:
            raise AlreadyReportedError
        if isinstance(kind, types.Number):
            return self.numbers.read(given, kind, name)
        if isinstance(kind, types.ListOf):
            if isinstance(given, str) and given.lstrip().startswith("["):
                given = yaml_value(given, f"<{name}>", self.model.limits)
            items = given.items if isinstance(given, Items) else given
            items = items if isinstance(items, list | tuple) else [given]
            if len(items) > self.model.limits.list_items:
                raise self.model.limits._passed("list_items", place_of(given))
            return self._items(items, kind.item or TEXT, name)
        if isinstance(kind, types.RowOf) and isinstance(given, WithClocks):
            counters = ((c.number, given.counters.get(c.name, 0)) for c in kind.table.counters)
            return with_cells(self.read(given.item, kind, name), counters)
        if isinstance(kind, types.RowOf) and isinstance(given, Mapping | collections.abc.Mapping):
            if kind.table.has_state and any(map(is_row_key, entries(given, "A row"))):
                item = Item(types.Row("", kind.table.span), ())
                self.fill_item(item, given, kind.table)
                return item
            row = types.InlineRow("", place_of(given) or kind.table.span)
            self.fill(row, given, kind.table)
            return row
        if kind == CHARACTER and isinstance(given, str | Text | None):
            return self._character(given)
        if kind == FLAG and isinstance(given, bool):
            return given
        if (
            isinstance(kind, types.Choice)
            and type(given) is int
            and abs(given) < self.numbers.too_large
        ):
            given = str(given)
        if not isinstance(given, str | Text):
            raise misfit(given, kind, name)
        text = short_text(given, self.model.limits)
        if kind == TEXT:
            return text
        for key in (name_key(text), name_key(tidy(text).strip().strip("\"'"))):
            if isinstance(kind, types.Choice) and key in kind.words:
                self.note(given, (kind, key))
                return key
            if isinstance(kind, types.RowOf) and key in kind.table.named:
                self.note(given, kind.table.named[key])
                return kind.table.named[key]
            if kind == FLAG and key in FLAGS:
                return FLAGS[key]
        hint = (
            offer("Write `{}` or `{}`.", "yes", "no")
            if kind == FLAG
            else suggest_member(text, kind)
        )
        hint = miscounted(text, kind) or hint
        if "," in text:
            hint = "A list goes in square brackets, as in `[first, second]`."
        raise misfit(given, kind, name, hint)

    def _items(self, written: Iterable[Any], kind: Type, name: str) -> tuple[Any, ...]:
        items: list[Any] = []
        for given in written:
            is_typed = type(given) is str and given[:1].isdigit()
            text = (
                Text.typed(short_text(given, self.model.limits), f"<{name}>") if is_typed else given
            )
            if not (isinstance(text, Text) and (found := counted_item(text, kind))):
                items.append(self.read(given, kind, name))
                continue
            if len(items) + found[0] > self.model.limits.list_items:
                raise self.model.limits._passed("list_items", text.span)
            self.spend(found[0], text.span, "Give fewer items at once.")
            items += [self.read(found[1], kind, name)] * found[0]
        if len(items) > self.model.limits.list_items:
            raise self.model.limits._passed("list_items", place_of(given))
        return tuple(items)

    def _character(self, given: str | Text | None) -> str:
        text = "" if given is None else short_text(given, self.model.limits).strip()
        key = name_key(text)
        for name in self.party:
            self.spend(1, place_of(given), "Name fewer characters at once.")
            if name == text or name_key(name) == key:
                return name
        if key in ("", "nobody"):
            return NOBODY
        raise no_such_character(text, self.party, place_of(given))

    def time_of_day(self, given: Any, name: str) -> int:
        with suppress(GivenError):
            written = given.isoformat() if isinstance(given, time) else given
            if (seconds := self.seconds(written, name)) <= DAY:
                return seconds % DAY
        message = f"`{name}` needs a time of day from 0:00 to 24:00, not {as_given(given)}."
        hint = "Write it on the 24-hour clock, as in `6:00` or `18:30`."
        if isinstance(given, str | Text) and (meant := as_time_of_day(text_of(given))):
            hint = f"Write it on the 24-hour clock, as in `{meant}`."
        elif name == "until" and isinstance(given, Text) and set(given.text) & set("<=>"):
            hint = (
                "To wait for a condition, pass a length of time, with `until` as a key beside it."
            )
        raise GivenError("bad-value", message, place_of(given), hint)

    def fill(self, row: types.InlineRow, given: Any, table: Table) -> None:
        self.spend(
            len(table.columns), place_of(given), "Give fewer rows, or name those of the table."
        )
        cells: dict[str, Any] = {}
        written = []
        for name, value in entries(given, "A row"):
            key = name_key(text_of(name))
            if key == "like":
                if isinstance(value, Mapping | collections.abc.Mapping):
                    raise GivenError("bad-value", "`like` takes a row's name.", place_of(value))
                row.like = self.read(value, types.RowOf(table), "like")
            elif key == "name":
                row.name = self.read(value, TEXT, "name")
            elif column := table.columns.get(key):
                self.note(name, column)
                cells[key] = self._cell(value, column)
            else:
                columns = (column.name for column in table.columns.values())
                message = f"The table `{table.name}` has no column called `{text_of(name)}`."
                hint = suggest(text_of(name), chain(columns, ["name", "like"]))
                if key == "is":
                    hint = "Its rows have no state. For a row of your own, write `like`."
                elif key in table.named and table.has_state and isinstance(value, Mapping | dict):
                    hint = f"An item with state is written as `{{is: {text_of(name)}, …}}`."
                elif key in table.named:
                    meant = miscounted(f"{text_of(name)}: {text_of(value)}", types.RowOf(table))
                    # It would replace more than the name that is underlined.
                    hint = str(meant) if meant else hint
                raise GivenError("unknown-column", message, place_of(name), hint)
            written.append(key)
        row.written = tuple(written)
        if "name" not in row.written:
            row.name = f"custom {row.like.name if row.like else table.name}"
        found, row.places = completed(table, cells, row.like, place_of(given))
        row.cells = self._bounded_cells(table, [*found], row.places)

    def state_columns(self, table: Table) -> dict[str, Column]:
        return {key: column for key, column in table.columns.items() if column.is_state}

    def fill_item(self, item: Item, given: Any, table: Table) -> None:
        """From `{is: cloak, wear: 2}`."""
        self.spend(len(table.columns), place_of(given), "Give fewer items with state.")
        fields, columns = entries(given, "An item"), self.state_columns(table)
        row = row_of(self.read(next(filter(is_row_key, fields))[1], types.RowOf(table), "is"))
        if not row.cells:
            raise AlreadyReportedError
        cells, written = [*row.cells], dict[Column, Span | None]()
        for name, value in filterfalse(is_row_key, fields):
            if (column := columns.get(name_key(text_of(name)))) is None:
                raise _no_state(table, name)
            self.note(name, column)
            cells[column.number], written[column] = self._cell(value, column), place_of(value)
        places = [written.get(column, place_of(given)) for column in table.columns.values()]
        numbers = [column.number for column in written]
        item.fill(row, self._bounded_cells(table, cells, places), numbers)

    def _bounded_cells(
        self, table: Table, cells: list[Any], places: Sequence[Span | None]
    ) -> tuple[Any, ...]:
        for column in (column for column in table.columns.values() if column.is_state):
            value, place = cells[column.number], places[column.number]
            refuse_outside(column, value, *bounds_in(column, cells), place)
        return tuple(cells)

    def _cell(self, given: Any, column: Column) -> Any:
        if self.bare and isinstance(given, Scalar) and given.span.source is column.declared_in:
            given = self.numbers.without_unit(given, column.type)
        return self.read(given, column.type, column.name)


def _no_state(table: Table, name: Any) -> GivenError:
    state = (column.name for column in table.columns.values() if column.is_state)
    message = f"An item of `{table.name}` has no state called `{text_of(name)}`."
    hint = suggest(text_of(name), state)
    if name_key(text_of(name)) in table.columns:
        hint = "That column is the same for the whole row. For a row of your own, write `like`."
    return GivenError("unknown-column", message, place_of(name), hint)


def completed(
    table: Table,
    cells: dict[str, Any],
    like: types.Row | None,
    at: Span | None,
    *,
    is_own: bool = False,
) -> tuple[tuple[Any, ...], tuple[Span, ...]]:
    """A row's cells and their places: its own, else those of `like`, else the defaults.

    `is_own` is for a row that the table itself lists.
    """
    found: list[tuple[Any, Span]] = []
    missing = []
    for key, column in table.columns.items():
        if key in cells:
            found.append((cells[key], at or table.span))
        elif like:
            if not like.cells:
                raise AlreadyReportedError
            found.append((like.cells[column.number], like.places[column.number]))
        elif column.default:
            found.append(column.default)
        else:
            missing.append(column.name)
    if missing:
        message = f"This row of `{table.name}` needs {listing(missing)}."
        hint = "Fill it in, start from another row with `like`, or give the column a `default`."
        if (
            table.has_state
            and cells
            and all(table.columns[key].is_state for key in cells)
            and not is_own
        ):
            hint = "For an item with this state, name its row under `is`."
        raise GivenError("missing-cell", message, at, hint)
    clocks = (0,) * len(table.counters)
    return (*(cell for cell, _ in found), *clocks), tuple(place for _, place in found)
