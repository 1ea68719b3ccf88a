"""Makes the most of a saved item whose state no longer fits its table."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from rulewright.base.errors import GivenError, PlayError
from rulewright.base.names import name_key
from rulewright.base.spans import Span
from rulewright.model.definitions import Table
from rulewright.model.items import Item, row_of
from rulewright.model.operation_parts import Site
from rulewright.model.types import RowOf, Type
from rulewright.model.validation import clamp_cells
from rulewright.saving.encoding import Decoder, count, in_words

_MOST_NAMED = 5


class NearestDecoder(Decoder):
    """State takes the nearest bound, or else its row's cell. Only a lost row is refused."""

    def read(self, given: Any, kind: Type, name: str) -> Any:
        if not (isinstance(kind, RowOf) and isinstance(given, dict) and "is" in given):
            return super().read(given, kind, name)
        table, row = kind.table, row_of(super().read(given["is"], kind, name))
        self.spend(len(row.cells), None, "Make the edit while fewer items are held.")
        cells, columns, counters = [*row.cells], self.state_columns(table), {*table.counters}
        for key, saved in given.items():
            if column := columns.get(name_key(key)):
                with suppress(GivenError):
                    is_count = column in counters
                    cells[column.number] = (
                        count(saved, key) if is_count else self._cell(saved, column)
                    )
        with suppress(GivenError):
            if (found := self._bounded_cells(table, cells, row.places)) != row.cells:
                return Item(row, found)
        return row

    def _bounded_cells(
        self, table: Table, cells: list[Any], places: Sequence[Span | None]
    ) -> tuple[Any, ...]:
        columns = [column for column in table.columns.values() if column.is_state]
        hint = "Make the edit while fewer items are held."
        with suppress(PlayError):  # crossed bounds, which are refused below
            site = Site(self.model.limits, table.span)
            clamp_cells(cells, columns, site, lambda work: self.spend(work, None, hint))
        return super()._bounded_cells(table, cells, places)


def changes_of_state(old: Any, new: Any) -> tuple[str, str] | None:
    """The items that differ, as they were and as they are, if every one is still there."""
    old, new = (value if isinstance(value, list) else [value] for value in (old, new))
    pairs = [pair for pair in zip(old, new, strict=False) if pair[0] != pair[1]]
    has_state = all(isinstance(before, dict) and "is" in before for before, _ in pairs)
    if len(old) != len(new) or not (pairs and has_state):
        return None
    worded = [*dict.fromkeys((in_words(before), in_words(after)) for before, after in pairs)]
    more = " and others" if worded[_MOST_NAMED:] else ""
    before, after = (", ".join(side) + more for side in zip(*worded[:_MOST_NAMED], strict=True))
    return before, after
