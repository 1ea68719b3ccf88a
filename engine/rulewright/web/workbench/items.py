"""The parts of an item, in any of the forms that the API gives one, and an item in words."""

from typing import Any

from rulewright import to_text
from rulewright.api.text import Units
from rulewright.api.values import WithClocks


def _plain(item: Any) -> Any:
    return item.item if isinstance(item, WithClocks) else item


def row_of(item: Any) -> Any:
    """Anything that has no state is its own row."""
    plain = _plain(item)
    return plain["is"] if isinstance(plain, dict) and "is" in plain else plain


def state_of(item: Any) -> dict[str, Any]:
    """The columns in which it differs from its row."""
    plain = _plain(item)
    has_state = isinstance(plain, dict) and "is" in plain
    return {name: cell for name, cell in plain.items() if name != "is"} if has_state else {}


def item_words(item: Any, units: Units = None) -> str:
    """As in `torch (lit, wear 2)`."""
    cells = []
    for column, cell in state_of(item).items():
        name = column.replace("_", " ")
        is_flag = isinstance(cell, bool)
        cells.append(
            f"{'' if cell else 'not '}{name}" if is_flag else f"{name} {to_text(cell, units)}"
        )
    row = to_text(row_of(item), units)
    return f"{row} ({', '.join(cells)})" if cells else row


def times(count: int, words: str) -> str:
    return words if count == 1 else f"{count} × {words}"
