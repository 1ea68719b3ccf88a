"""Run-time values as a person reads them, as an app receives them, and as JSON."""

from collections.abc import Callable
from typing import Any, assert_never, get_args

from rulewright.base.offers import offering
from rulewright.model.definitions import DAY, Column, Named, Table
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
from rulewright.values.numbers import Exact, exact, json_number
from rulewright.values.quantity import Quantity, show_clock, show_quantity, standard
from rulewright.values.unit_table import SECOND, UnitSystem, UnitTable
from rulewright.values.units import Unit


class TextWithAmounts(str):
    """A text that had amounts filled in. It is that text, and knows its words in other units."""

    in_system: dict[UnitSystem, str]


def in_each_system(words: Callable[[UnitSystem | None], str]) -> str:
    """The words in the rules' own units, which `text_in` can give in the reader's."""
    plain, others = words(None), {system: words(system) for system in get_args(UnitSystem)}
    if set(others.values()) == {plain}:
        return plain
    text = TextWithAmounts(plain)
    text.in_system = others
    return text


def text_in(text: str, system: UnitSystem | None) -> str:
    return text.in_system[system] if system and isinstance(text, TextWithAmounts) else str(text)


def shown(value: Any, kind: Type | None, system: UnitSystem | None = None) -> str:
    match kind:
        case Number():
            return show_quantity(exact(value), kind.unit, system)
        case Choice():
            return kind.words[value]
        case RowOf():
            return str(value.name)
        case ListOf():
            items = [shown(item, kind.item, system) for item in value]
            if isinstance(kind.item, ListOf):
                items = [f"[{item}]" for item in items]
            return ", ".join(items) or "none"
        case Simple() | None:
            if kind == FLAG:
                return "yes" if value else "no"
            return value or "nobody" if kind == CHARACTER else text_in(value, system)
    assert_never(kind)


def with_state(value: Any, kind: Type | None, system: UnitSystem | None = None) -> str:
    """As `shown`, but each item has the state in which it differs from its row."""
    if isinstance(kind, ListOf) and isinstance(kind.item, RowOf):
        return ", ".join(with_state(item, kind.item, system) for item in value) or "none"
    if not (isinstance(kind, RowOf) and type(value) is Item):
        return shown(value, kind, system)
    cells = ((column, value.cells[column.number]) for column in _differing(value, kind.table))
    state = "; ".join(f"{column.name} {shown(cell, column.type, system)}" for column, cell in cells)
    return f"{value.name} ({state})" if state else value.name


def _differing(item: Item, table: Table, *, clocks: bool = False) -> list[Column]:
    columns = (*table.columns.values(), *(table.counters if clocks else ()))
    return [
        column
        for column in columns
        if column.is_state and item.cells[column.number] != item.row.cells[column.number]
    ]


def to_python(value: Any, kind: Type | None, units: UnitTable, *, to_show: bool = False) -> Any:
    """An app gets plain text. `to_show` keeps a text's amounts, for a front end to convert."""

    def number(amount: Exact, unit: Unit) -> Any:
        plain = standard(amount)
        return Quantity(plain, unit.name, units, unit.is_clock) if unit.parts else plain

    return exported(value, kind, number, to_show=to_show)


def to_json(value: Any, kind: Type | None) -> Any:
    def number(amount: Exact, unit: Unit) -> Any:
        if not unit.parts:
            return json_number(amount)
        return {"value": json_number(amount), "unit": unit.name, "exact": str(exact(amount))}

    return exported(value, kind, number)


def exported(
    value: Any,
    kind: Type | None,
    number: Callable[[Exact, Unit], Any],
    *,
    saved: bool = False,
    to_show: bool = False,
) -> Any:
    """Plain data for an app or a save, with each number as `number` writes it."""
    match kind:
        case Number():
            return number(value, kind.unit)
        case Choice():
            return kind.words[value]
        case ListOf():
            return [
                exported(item, kind.item, number, saved=saved, to_show=to_show) for item in value
            ]
        case RowOf() if type(value) is Item:
            state = {
                column.name: exported(value.cells[column.number], column.type, number)
                for column in _differing(value, kind.table, clocks=saved)
            }
            base = exported(value.row, kind, number)
            return {"is": base, **state} if state else base
        case RowOf() if isinstance(value, InlineRow):
            # Its name alone could not be given back, so it leaves as the mapping that it came as.
            row: dict[str, Any] = {"name": value.name} if "name" in value.written else {}
            if value.like:
                row["like"] = value.like.name
            for key, column in kind.table.columns.items():
                if key in value.written:
                    row[column.name] = exported(value.cells[column.number], column.type, number)
            return row
        case RowOf():
            return value.name
        case Simple() | None:
            if type(value) is TextWithAmounts and not to_show:
                return str(value)
            # In a save's patch, null means that a name is absent.
            return value or None if kind == CHARACTER and not saved else value
    assert_never(kind)


def a_kind(definition: Named) -> str:
    kind = definition.kind
    if kind == "built-in":
        return "built in"
    return kind if kind == "state" else f"{'an' if kind[0] in 'aeiou' else 'a'} {kind}"


def with_a_unit(number: str, unit: Unit) -> str:
    """The hint for a bare number. Seconds are the engine's unit of time, and seldom a GM's."""
    amounts = [f"{number} {name}" for name in (("min", "h") if unit == SECOND else (unit.name,))]
    offered = ", ".join(f"`{amount}`" for amount in amounts)
    return offering(f"Write {offered}, or whichever unit you mean.", amounts)


def show_time(elapsed: int, starts: int | None) -> str:
    """The time since the start or, where the game has one, the day and the time of day."""
    if starts is None:
        return show_clock(elapsed)
    days, time = divmod(starts + elapsed, DAY)
    return f"day {days + 1}, {show_clock(time)}"
