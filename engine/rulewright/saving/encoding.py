"""Values as a save holds them: exact, and with their units."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from rulewright.base.errors import GivenError
from rulewright.base.names import name_key
from rulewright.base.spans import Span
from rulewright.given.values import Givens
from rulewright.model.definitions import Column, Table
from rulewright.model.display import exported
from rulewright.model.types import Number, Type
from rulewright.values.numbers import Exact, exact
from rulewright.values.units import Unit

# JavaScript reads a larger number as a float.
_SAFE = 2**53


def encoded(value: Any, kind: Type | None) -> Any:
    return exported(value, kind, _number, saved=True)


def _number(amount: Exact, unit: Unit) -> Any:
    number = exact(amount)
    if unit.parts:
        return {"exact": str(number), "unit": unit.name}
    return whole(number) if type(number) is int else {"exact": str(number)}


def whole(number: int) -> Any:
    return number if abs(number) < _SAFE else {"exact": str(number)}


def integer(saved: Any, name: str) -> int:
    """One of the engine's own numbers, which the limit on the rules' digits does not concern."""
    match saved:
        case int() | float() if not isinstance(saved, bool) and saved == int(saved):
            return int(saved)
        case {"exact": str(digits)}:
            with suppress(ValueError):
                return int(digits)
    raise GivenError("bad-value", f"`{name}` must be a whole number.")


def count(saved: Any, name: str) -> int:
    if (number := integer(saved, name)) < 0:
        raise GivenError("bad-value", f"`{name}` cannot be negative.")
    return number


class Decoder(Givens):
    """A person may leave a unit out, or write `°C` for `Δ°C`. A save means what it says."""

    awaits_party = False
    """Before a game's first command, its values may name those who join in it."""

    def _character(self, given: Any) -> str:
        return given if self.awaits_party and type(given) is str else super()._character(given)

    def state_columns(self, table: Table) -> dict[str, Column]:
        clocks = {name_key(column.name): column for column in table.counters}
        clocks = {key: column for key, column in clocks.items() if not key.endswith(".mark")}
        return super().state_columns(table) | clocks

    def _bounded_cells(
        self, table: Table, cells: list[Any], places: Sequence[Span | None]
    ) -> tuple[Any, ...]:
        for column in table.counters:
            count(cells[column.number], column.name)
        return super()._bounded_cells(table, cells, places)

    def _items(self, written: Iterable[Any], kind: Type, name: str) -> tuple[Any, ...]:
        """A save counts no items, so `2 x rope` is a row's name even once that row has gone."""
        return tuple([self.read(saved, kind, name) for saved in written])

    def read(self, given: Any, kind: Type, name: str) -> Any:
        if not isinstance(kind, Number):
            return super().read(given, kind, name)
        if type(given) is int and not kind.unit.parts and abs(given) < self.numbers.too_large:
            return given  # the bulk of a large save
        if type(given) in (int, float) and kind.unit.parts:
            given = {"exact": str(given)}
        spelling = given.get("unit") if isinstance(given, dict) else None
        if isinstance(spelling, str) and spelling != kind.unit.name:
            unit = self.model.units.parse(spelling)
            if unit and not unit.matches(kind.unit):
                raise GivenError("bad-value", f"`{name}` is no longer in {spelling}.")
        return super().read(given, kind, name)


def same_form(old: Any, new: Any) -> bool:
    """Whether a value can be had back from what it was read as. `5` cannot from `[5]`."""
    if isinstance(old, list) and isinstance(new, list):
        return all(map(same_form, old, new))
    if isinstance(old, dict) and isinstance(new, dict):
        return old.keys() == new.keys() and all(same_form(old[key], new[key]) for key in old)
    return type(old) is type(new)


def in_words(saved: Any) -> str:
    if isinstance(saved, list):
        return ", ".join(map(in_words, saved)) or "none"
    if isinstance(saved, dict) and "is" in saved:
        state = "; ".join(f"{key} {in_words(saved[key])}" for key in saved if key != "is")
        return f"{in_words(saved['is'])} ({state})" if state else in_words(saved["is"])
    if isinstance(saved, dict):
        words = (
            (saved.get("exact"), saved.get("unit")) if "exact" in saved else (saved.get("name"),)
        )
        return " ".join(map(str, filter(None, words))) or "a custom row"
    return ("yes" if saved else "no") if isinstance(saved, bool) else str(saved)
