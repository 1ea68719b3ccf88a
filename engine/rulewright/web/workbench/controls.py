"""Form controls, made from the `field` that `Rules.describe` gives for a value."""

import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import partial
from typing import Any

from nicegui import ui

from rulewright import Quantity, to_text
from rulewright.api.text import Units
from rulewright.web.workbench.widgets import FIELD, div, icon_button, label_as, paged, text

Field = Mapping[str, Any]
OnChange = Callable[[], object]

_BARE_NUMBER = re.compile(r"[-−+]?[\d.,/ ]*[\d¼½¾⅓⅔⅛]")


def unit_in(unit: str, units: Units) -> str:
    """The unit that amounts of this one are shown in."""
    return to_text(Quantity(1, unit), units).removeprefix("about ").partition(" ")[2]


def _unpacked(value: Any) -> Any:
    """`describe` and a save give amounts as JSON."""
    if isinstance(value, dict) and {"exact"} <= value.keys() <= {"value", "unit", "exact"}:
        number = Fraction(value["exact"])
        return Quantity(number, value["unit"]) if "unit" in value else number
    if isinstance(value, dict) and "is" in value:
        return {column: _unpacked(cell) for column, cell in value.items()}
    return [_unpacked(item) for item in value] if isinstance(value, list) else value


class Control:
    """`value` is what `Game.set` and `Game.join` take, or None while the control is empty.

    The engine judges the value, so that a form refuses just what a file would, in the same words.
    """

    element: ui.element

    def __init__(self, field: Field, value: Any, units: Units, on_change: OnChange) -> None:
        self._field = field
        self._units = units
        self._notify = on_change
        self._initial = _unpacked(field.get("default") if value is None else value)

    @property
    def value(self) -> Any:
        raise NotImplementedError

    @property
    def changed(self) -> bool:
        """Whether it now holds something other than it was made with."""
        return bool(self.value != self._initial)

    def draw(self, label: str) -> ui.element:
        raise NotImplementedError

    def clear(self) -> None:
        raise NotImplementedError


class _Flag(Control):
    def draw(self, label: str) -> ui.element:
        self._box = ui.checkbox(label, value=self._initial, on_change=self._notify).props("dense")
        return self._box

    def clear(self) -> None:
        self._box.value = None

    @property
    def value(self) -> Any:
        return self._box.value


class _Text(Control):
    """Text, so that `1/3` stays exact and an amount can come with any unit."""

    def draw(self, label: str) -> ui.element:
        unit = self._field.get("unit")
        self._unit = unit_in(unit, self._units) if unit else ""
        shown = "" if self._initial is None else to_text(self._initial, self._units)
        bare = shown.removesuffix(f" {self._unit}")
        self._shown = bare if self._unit and _BARE_NUMBER.fullmatch(bare) else shown
        self._input = ui.input(label, value=self._shown, on_change=self._typed).props(FIELD)
        self._show_unit()
        return self._input

    def clear(self) -> None:
        self._input.value = ""

    def _lacks_unit(self) -> bool:
        typed = self._input.value.strip()
        return bool(self._unit and (not typed or _BARE_NUMBER.fullmatch(typed)))

    def _show_unit(self) -> None:
        suffix = self._unit if self._lacks_unit() else None
        if suffix != self._input.props.get("suffix"):
            self._input.props["suffix"] = suffix

    def _typed(self) -> object:
        self._show_unit()
        return self._notify()

    @property
    def value(self) -> Any:
        typed = self._input.value
        if typed == self._shown:
            return self._initial  # what is shown may have been rounded
        if self._field["kind"] == "text":
            return typed
        if not typed.strip():
            return None
        return f"{typed.strip()} {self._unit}" if self._lacks_unit() else typed.strip()


class _Select(Control):
    def draw(self, label: str) -> ui.element:
        self._options: dict[str, Any] = {name: name for name in self._field["options"]}
        chosen = self._chosen = None if self._initial is None else to_text(self._initial)
        if chosen is not None and chosen not in self._options:
            self._options[chosen] = self._initial  # a row of the character's own
        self._select = ui.select([*self._options], label=label, value=chosen)
        return self._select.on_value_change(self._notify).props(f"{FIELD} options-dense")

    def clear(self) -> None:
        self._select.value = None

    @property
    def value(self) -> Any:
        return self._options.get(self._select.value) if self.changed else self._initial

    @property
    def changed(self) -> bool:
        return bool(self._select.value != self._chosen)


class _List(Control):
    """Chips, and a control that adds one more. An item may be there twice."""

    def draw(self, label: str) -> ui.element:
        self._initial = self._initial or []
        self._items = list(self._initial)
        item, adder = self._field["item"], f"{label}: add"
        picked = "options" in item
        with div("rw-several") as group:
            label_as(group, label, "group")
            with div("rw-adder"):
                on_change = self._add if picked else self._notify
                self._next = control(adder, item, units=self._units, on_change=on_change)
                if not picked:
                    self._next.element.on("keydown.enter.prevent", self._add)
                    icon_button("add", f"Add to {label}", self._add)
            self._chips = div("rw-chips")
        self._show_items()
        return group

    def clear(self) -> None:
        self._items = []
        self._next.clear()
        self._show_items()

    def _show_items(self) -> None:
        with self._chips.clear():
            paged(range(len(self._items)), self._chip, self._chips)

    def _chip(self, number: int) -> None:
        words = to_text(self._items[number], self._units)
        with ui.element("span").classes("rw-chip"):
            text("span", words)
            icon_button("close", f"Remove {words}", partial(self._remove, number))

    def _remove(self, number: int) -> object:
        del self._items[number]
        with self.element:
            self._show_items()
            return self._notify()

    def _add(self) -> object:
        if not self._next.changed:
            return None
        self._items = self.value
        self._next.clear()
        self._show_items()
        return self._notify()

    @property
    def value(self) -> Any:
        # What was typed and not yet added is meant too.
        return [*self._items, self._next.value] if self._next.changed else list(self._items)


def control(
    label: str,
    field: Field,
    value: Any = None,
    *,
    units: Units = None,
    hint: str | None = None,
    on_change: OnChange = lambda: None,
) -> Control:
    """Draw a labelled control that holds `value`, or else the field's default."""
    kinds = {"flag": _Flag, "choice": _Select, "row": _Select, "list": _List}
    made: Control = kinds.get(field["kind"], _Text)(field, value, units, on_change)
    with div(f"rw-control rw-control-{field['kind']}"):
        made.element = made.draw(label)
        if notes := " ".join(filter(None, (hint, _bounds(field, units)))):
            text("p", notes, "rw-hint")
    return made


def _bounds(field: Field, units: Units) -> str:
    low, high = (
        None if field.get(key) is None else to_text(_unpacked(field[key]), units)
        for key in ("min", "max")
    )
    return f"From {low} to {high}." if low and high else f"At most {high}." if high else ""
