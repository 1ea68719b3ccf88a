"""The values that everybody is given: a list to pick from, and a control for each one picked."""

import json
from collections.abc import Callable
from functools import partial
from typing import Any

from nicegui import ui

from rulewright import GivenError, Quantity, to_text
from rulewright.web.workbench.context import PageContext
from rulewright.web.workbench.controls import Control, control
from rulewright.web.workbench.odds.solver import Data
from rulewright.web.workbench.widgets import FIELD, div, icon_button, spoken


def _plain(value: Any) -> Any:
    """Exact text, which an address can hold."""
    if isinstance(value, list):
        return [*map(_plain, value)]
    if isinstance(value, Quantity):
        return f"{value.value} {value.unit}"
    if isinstance(value, dict) and "is" in value:
        return {column: _plain(cell) for column, cell in value.items()}
    if isinstance(value, bool | dict):
        return value if isinstance(value, bool) else to_text(value)
    return "" if value is None else str(value)


def _read(written: str) -> dict[str, Any]:
    try:
        return {name: _plain(value) for name, value in json.loads(written).items()}
    except (ValueError, AttributeError, RecursionError):
        raise GivenError("bad-value", "The values in this page's address are damaged.") from None


class Givens:
    def __init__(self, context: PageContext, on_change: Callable[[], object]) -> None:
        self._context, self._on_change = context, on_change
        self._values = _read(context.query.get("given", "{}"))
        self._settable: dict[str, Data] = {}
        self._controls: dict[str, Control] = {}
        self._list = div("rw-stack rw-optional")
        self._next = ui.select([], label="Set a value", with_input=True, on_change=self._add)
        self._next.props(f'{FIELD} options-dense placeholder="For everybody, throughout"')
        context.changed.subscribe(self._draw)

    @property
    def values(self) -> dict[str, Any]:
        return self._values | {name: _plain(box.value) for name, box in self._controls.items()}

    def offer(self, settable: dict[str, Data]) -> None:
        """Values that these rules do not have are dropped."""
        shown = {
            name: {key: slot[key] for key in ("field", "text")} for name, slot in settable.items()
        }
        if shown != self._settable:
            self._settable = shown
            self._draw()

    def _add(self) -> None:
        if name := self._next.value:
            self._values[name] = None
            self._next.value = None
            self._draw()
            self._on_change()

    def _remove(self, name: str) -> None:
        del self._values[name], self._controls[name]
        self._draw()
        self._on_change()

    def _draw(self) -> None:
        values = self._values | {name: box.value for name, box in self._controls.items()}
        self._values = {name: value for name, value in values.items() if name in self._settable}
        self._next.set_options({n: spoken(n) for n in self._settable if n not in self._values})
        self._list.clear()
        self._controls = {}
        for name, value in self._values.items():
            field, units = self._settable[name]["field"], self._context.units
            value = value if isinstance(value, list) == (field["kind"] == "list") else None
            with self._list, div("rw-adder rw-given"):
                self._controls[name] = control(
                    spoken(name), field, value, units=units, on_change=self._on_change
                )
                icon_button("close", f"Leave {spoken(name)} alone", partial(self._remove, name))
