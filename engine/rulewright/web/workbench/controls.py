"""Form controls, made from the `field` that `Rules.describe` gives for a value."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from itertools import groupby
from typing import Any

from nicegui import ui

from rulewright import Quantity, to_text
from rulewright.api.text import Units
from rulewright.api.values import WithClocks
from rulewright.web.workbench.items import item_words, row_of, state_of
from rulewright.web.workbench.spelling import spoken
from rulewright.web.workbench.widgets import (
    FIELD,
    div,
    icon_button,
    label_as,
    more,
    paged,
    text,
)

Field = Mapping[str, Any]
OnChange = Callable[[], object]

NOBODY = "nobody"

_COUNT = re.compile(r"[0-9]{1,5}")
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
    def given(self) -> Any:
        """An emptied field goes as empty text, so that the engine says what it should hold."""
        return "" if self.value is None else self.value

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
        self._input.props["data-unit"] = self._unit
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
        self._options = self._offered()
        chosen = self._chosen = None if self._initial is None else item_words(self._initial)
        if chosen is not None and chosen not in self._options:
            self._options[chosen] = self._initial  # a row of the character's own
        self._select = ui.select([*self._options], label=label, value=chosen)
        return self._select.on_value_change(self._notify).props(FIELD)

    def _offered(self) -> dict[str, Any]:
        """By their words. `options` may be such a mapping already."""
        options = self._field["options"]
        return {**options} if isinstance(options, Mapping) else {name: name for name in options}

    def clear(self) -> None:
        self._select.value = None

    @property
    def value(self) -> Any:
        return self._options.get(self._select.value) if self.changed else self._initial

    @property
    def changed(self) -> bool:
        return bool(self._select.value != self._chosen)


class _Character(_Select):
    def _offered(self) -> dict[str, Any]:
        return {name: name for name in [*self._field["party"], NOBODY]}


class _Run:
    """Equal items that stand together in a list: how many, and the state of each."""

    def __init__(self, item: Any, count: int, field: Field, units: Units) -> None:
        self.item, self._field, self._units = item, field, units
        self._first_count = count
        self._count: ui.input | None = None
        self._state: dict[str, Control] = {}

    def draw(self, on_change: OnChange) -> None:
        words, is_counted = item_words(self.item, self._units), "options" in self._field
        with div("rw-item") as line:
            count = self._count = ui.input(value=str(self._first_count))
            count.props(f"{FIELD} inputmode=numeric").set_visibility(is_counted)
            label_as(count, f"How many: {words}")
            if self._field.get("state") and isinstance(row_of(self.item), str):
                with more(words), div("rw-form"):
                    self._draw_state(on_change)
            else:
                text("span", words)
            icon_button("close", f"Remove {words}", lambda: count.set_value("0"))

        def counted() -> object:
            is_gone = count.value.strip() == "0"
            line.classes("rw-gone" if is_gone else "", remove="rw-gone")
            line.set_visibility(is_counted or not is_gone)
            return on_change()

        count.on_value_change(counted)

    def _draw_state(self, on_change: OnChange) -> None:
        for column in self._field["state"]:
            name, start = column["name"], column["starts"].get(row_of(self.item))
            start = start == "yes" if column["field"]["kind"] == "flag" else start
            value = state_of(self.item).get(name, start)
            self._state[name] = control(
                spoken(name), column["field"], value, units=self._units, on_change=on_change
            )

    @property
    def items(self) -> list[Any]:
        item, typed = self.item, self._count.value.strip() if self._count else self._first_count
        if altered := {name: box.given for name, box in self._state.items() if box.changed}:
            plain = {"is": row_of(item), **state_of(item), **altered}
            item = WithClocks(plain, item.counters) if isinstance(item, WithClocks) else plain
        if not _COUNT.fullmatch(str(typed)):
            return [f"{typed} × {row_of(item)}"]  # for the engine to refuse
        return [item] * int(typed)


class _List(Control):
    """A line for each item, and a control that adds one more."""

    def draw(self, label: str) -> ui.element:
        self._initial = self._initial or []
        item = self._field["item"]
        self._runs = [
            _Run(one, len([*run]), item, self._units)
            for one, run in groupby(self._initial)
            if "options" in item
        ] or [_Run(one, 1, item, self._units) for one in self._initial]
        self._own = len(self._runs)
        is_picked = "options" in item or "party" in item
        with div("rw-several") as group:
            label_as(group, label, "group")
            # A form keeps what its fields hold, so what has been added stands in one.
            self._added = ui.input(value="[]", on_change=self._draw_added)
            self._added.props["aria-label"] = f"Added to {label}"
            self._added.set_visibility(False)
            with div("rw-adder"):
                adder = f"{label}: {self._field.get('verb', 'add')}"
                on_change = self._add if is_picked else self._notify
                self._next = control(adder, item, units=self._units, on_change=on_change)
                if not is_picked:
                    self._next.element.on("keydown.enter.prevent", self._add)
                    icon_button("add", f"Add to {label}", self._add)
            self._lines = div("rw-items")
            paged(self._runs[:], lambda run: run.draw(self._notify), self._lines)
        return group

    def clear(self) -> None:
        self._runs, self._own = [], 0
        self._lines.clear()
        self._next.clear()
        self._added.value = "[]"

    def _add(self) -> None:
        if self._next.changed:
            added = json.dumps([*json.loads(self._added.value), self._next.value])
            self._next.clear()
            self._added.value = added

    def _draw_added(self) -> object:
        with self._lines:
            for item in json.loads(self._added.value)[len(self._runs) - self._own :]:
                self._runs.append(_Run(item, 1, self._field["item"], self._units))
                self._runs[-1].draw(self._notify)
        return self._notify()

    @property
    def value(self) -> Any:
        items = [item for run in self._runs for item in run.items]
        # What was typed and not yet added is meant too.
        return [*items, self._next.value] if self._next.changed else items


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
    kind = _Character if "party" in field else kinds.get(field["kind"], _Text)
    made: Control = kind(field, value, units, on_change)
    with div(f"rw-control rw-control-{field['kind']}"):
        made.element = made.draw(label)
        if notes := " ".join(filter(None, (hint, _bounds(field, units)))):
            text("p", notes, "rw-hint")
    return made


def among(field: Field, party: Sequence[str]) -> Field:
    """The field, with any character in it chosen from these and not typed."""
    if field["kind"] == "list":
        return {**field, "item": among(field["item"], party)}
    return {**field, "party": party} if field["kind"] == "character" else field


def _bounds(field: Field, units: Units) -> str:
    low, high = (
        None if field.get(key) is None else to_text(_unpacked(field[key]), units)
        for key in ("min", "max")
    )
    return f"From {low} to {high}." if low and high else f"At most {high}." if high else ""
