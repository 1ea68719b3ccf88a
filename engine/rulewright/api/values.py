"""The values that the API gives, as JSON and as a person reads them."""

import fractions
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING, Any, overload

from rulewright.model.display import TextWithAmounts, text_in
from rulewright.model.items import WithClocks
from rulewright.model.types import Choice, ListOf, RowOf, Type
from rulewright.values.numbers import json_number, show_number
from rulewright.values.quantity import Quantity
from rulewright.values.unit_table import UnitSystem

if TYPE_CHECKING:
    from rulewright.base.json_types import ValueJson

__all__ = ["Run", "WithClocks", "in_runs", "to_json", "to_text"]

_SHORTEST_RUN = 3


@dataclass(frozen=True)
class Run:
    """Equal items that stand together in a list."""

    count: int
    item: Any


def in_runs(value: Any, kind: Type | None) -> Any:
    """For `to_text` to word as a summary does, with `20 × arrow` in a list of rows or choices."""
    if not isinstance(kind, ListOf):
        return value
    if not isinstance(kind.item, RowOf | Choice):
        return [in_runs(item, kind.item) for item in value]
    found: list[Any] = []
    for item, run in groupby(value):
        count = len([*run])
        found += [Run(count, item)] if count >= _SHORTEST_RUN else [item] * count
    return found


@overload
def to_json(value: Mapping[str, object]) -> "dict[str, ValueJson]": ...
@overload
def to_json(value: object) -> "ValueJson": ...
def to_json(value: Any) -> Any:
    """A value, or a list or dict of values, in a form that is accepted back as a given value."""
    match value:
        case Quantity():
            return {
                "value": json_number(value.value),
                "unit": value.unit,
                "exact": str(value.value),
            }
        case fractions.Fraction():
            return json_number(value)
        case TextWithAmounts():
            return str(value)
        case list() | tuple():
            return [to_json(item) for item in value]
        case dict():
            return {key: to_json(item) for key, item in value.items()}
    return value


def to_text(value: Any, units: UnitSystem | None = None) -> str:
    """A value in words, with any amount in `"metric"` or `"us"` units."""
    match value:
        case None:
            return "nobody"
        case bool():
            return "yes" if value else "no"
        case Quantity():
            return value._shown(units)
        case int() | fractions.Fraction():
            return show_number(value)
        case list() | tuple():
            items = ((to_text(item, units), isinstance(item, list | tuple)) for item in value)
            return ", ".join(f"[{text}]" if nested else text for text, nested in items) or "none"
        case Run():
            return f"{value.count} × {to_text(value.item, units)}"
        case WithClocks():
            return to_text(value.item, units)
        case {"is": row, **state} if state and not state.keys() & {"name", "like"}:
            cells = (f"{column} {to_text(cell, units)}" for column, cell in state.items())
            return f"{to_text(row, units)} ({'; '.join(cells)})"
        case dict():
            return str(value.get("name") or f"custom {value.get('like', 'row')}")
    return text_in(value, units)
