"""The values that everybody is given: a list to pick from, and a control for each one picked."""

from collections.abc import Callable
from functools import partial
from typing import Any

from rulewright import Quantity, to_text
from rulewright.api.odds import starting_values
from rulewright.web.workbench.context import PageContext
from rulewright.web.workbench.controls import Control, among, control
from rulewright.web.workbench.odds.address import Address
from rulewright.web.workbench.odds.chooser import searchable
from rulewright.web.workbench.odds.solver import Side
from rulewright.web.workbench.odds.topics import Data
from rulewright.web.workbench.spelling import PLAIN
from rulewright.web.workbench.widgets import div, icon_button, text

_MOST_NAMED = 6


def _plain(value: Any) -> Any:
    """Exact text, which an address can hold."""
    if isinstance(value, list):
        return [*map(_plain, value)]
    if isinstance(value, Quantity):
        return f"{value.value} {value.unit}"
    if isinstance(value, dict):
        return {column: _plain(cell) for column, cell in value.items()}
    if isinstance(value, bool):
        return value
    return "" if value is None else to_text(value) if hasattr(value, "item") else str(value)


def _reach(slot: Data) -> str:
    if slot["kind"] == "input":
        return "Throughout." if slot["shared"] else "For everybody, throughout."
    return f"{'At' if slot['shared'] else 'For everybody, at'} the start. It may then change."


class Givens:
    def __init__(self, context: PageContext, address: Address, on_change: Callable[[], object]):
        self._context, self._address, self._on_change = context, address, on_change
        self._values: dict[str, Any] = address.data("given", dict) or {}
        self._side: Side | None = None
        self._settable: dict[str, Data] = {}
        self._controls: dict[str, Control] = {}
        self._drawn: object = None
        self._spelling = PLAIN
        self._list = div("rw-stack rw-optional")
        self._next = searchable("Set a value", {}).on_value_change(self._add)
        context.changed.subscribe(self._draw)

    @property
    def values(self) -> dict[str, Any]:
        """Those that these rules have."""
        return {name: _plain(box.value) for name, box in self._controls.items()}

    def offer(self, side: Side) -> None:
        """A value that these rules lack stays listed, and counts again under rules that have it."""
        self._side, self._spelling = side, side.topics.spelling
        items = side.topics.described["definitions"]
        self._settable = {item["name"]: item for item in items if "field" in item}
        self._draw()

    def _own(self, name: str) -> dict[str, Any]:
        return starting_values(self._side.outlook, name) if self._side else {}

    def _add(self) -> None:
        if name := self._next.value:
            self._values[name] = next(iter(self._own(name).values()), None)
            self._next.value = None
            self._draw()
            self._changed()

    def _remove(self, name: str) -> None:
        del self._values[name]
        self._controls.pop(name, None)
        self._draw()
        self._changed()

    def _changed(self) -> None:
        kept = {name: _plain(value) for name, value in self._values.items()}
        self._address.put_data("given", kept | self.values)
        self._on_change()

    def _hint(self, name: str) -> str:
        own = {who: to_text(value, self._context.units) for who, value in self._own(name).items()}
        each = [f"{who} {words}" for who, words in own.items()]
        listed = "; ".join(each[:_MOST_NAMED]) + "; …" * bool(each[_MOST_NAMED:])
        differing = f" Otherwise: {listed}." if len(set(own.values())) > 1 else ""
        return _reach(self._settable[name]) + differing

    def _draw(self) -> None:
        offered = (name for name, slot in self._settable.items() if not slot.get("hidden"))
        options = {name: self._spelling.label(name) for name in offered if name not in self._values}
        if options != self._next.options:
            self._next.set_options(options)
        known = [name for name in self._values if name in self._settable]
        party = self._side.party if self._side else []
        fields = {
            name: (among(self._settable[name]["field"], party), self._hint(name)) for name in known
        }
        if (drawn := ([*self._values], fields, self._context.units)) == self._drawn:
            return  # which keeps the focus
        self._values |= {name: box.value for name, box in self._controls.items()}
        self._drawn, self._controls = drawn, {}
        with self._list.clear():
            for name, value in self._values.items():
                with div("rw-adder rw-given"):
                    self._draw_value(name, value, *fields.get(name, (None, "")))
                    icon_button(
                        "close",
                        f"Leave {self._spelling.label(name)} alone",
                        partial(self._remove, name),
                    )

    def _draw_value(self, name: str, value: Any, field: Data | None, hint: str) -> None:
        label, units = self._spelling.label(name), self._context.units
        if field is None:
            words = f"{label}: {to_text(value, units)}. Not used, since these rules cannot set it."
            text("p", words, "rw-note rw-warning rw-small rw-grow")
            return
        value = value if isinstance(value, list) == (field["kind"] == "list") else None
        self._controls[name] = control(
            label, field, value, units=units, hint=hint, on_change=self._changed
        )
