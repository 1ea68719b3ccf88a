"""The forms that alter a house rule: some values, a row, or the bands of a table."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from nicegui import ui

from rulewright import GivenError, Quantity, RulewrightError, to_text
from rulewright.api.text import Units
from rulewright.edits import operations
from rulewright.edits.outline import outline
from rulewright.edits.paths import words
from rulewright.edits.places import TEXT, Definition, Place, Row, as_block, band, is_flat
from rulewright.web.workbench.controls import control, unit_in
from rulewright.web.workbench.dialogs import form_dialog
from rulewright.web.workbench.errors import ErrorBox, sentence
from rulewright.web.workbench.house.session import Edit, EditSession
from rulewright.web.workbench.widgets import FIELD, button, div, paged, spoken, text

_SHORT = 24
_FLAGS = {"yes": True, "no": False}


def shown(place: Place, units: Units = None) -> str:
    if (amount := place.amount) and unit_in(amount.unit, units) != unit_in(amount.unit, None):
        return to_text(amount, units)
    return as_block(place.value) or "none"


class _PlaceControl:
    """A control for one place. It gives what the house rule should say there."""

    def __init__(self, session: EditSession, place: Place, proposed: Any = None) -> None:
        self.place, self._label, own = place, spoken(place.name), None
        with suppress(RulewrightError):
            own = operations.written(session.file.text, place.path) if place.is_changed else None
        value = next((given for given in (proposed, own) if given is not None), place.value)
        self._is_proposed = proposed is not None
        self._box: ui.textarea | None = None
        self._is_flat = is_flat(value)
        self._is_yaml = isinstance(value, list | dict) and not self._is_flat
        is_block = self._is_flat or self._is_yaml
        if is_block or (len(value or "") > _SHORT and place.field["kind"] == "text"):
            self._first = as_block(value)
            self._box = ui.textarea(self._label, value=self._first).props(f"{FIELD} autogrow")
            self.element: ui.element = self._box.classes("rw-control-list")
            if self._is_flat:
                text("p", "One on each line.", "rw-hint rw-control-list")
            if not is_block:
                self._box.on(
                    "keydown.enter.prevent", js_handler="e => e.target.form.requestSubmit()"
                )
        else:
            field, first = self._start(replace(place, value=value))
            self._control = control(self._label, field, first, units=session.context.units)
            self.element = self._control.element

    def _start(self, place: Place) -> tuple[Any, Any]:
        """Anything may be a formula, which only a box for text can hold."""
        field, value = place.field, place.value
        if field["kind"] == "flag" and value in _FLAGS:
            return field, _FLAGS[value]
        if field["kind"] == "flag" and value is None:
            return {"kind": "choice", "options": [*_FLAGS]}, None
        if "options" in field:
            return (field if value is None or value in field["options"] else TEXT), value
        return (field, place.amount or value) if "unit" in field else (TEXT, value)

    @property
    def is_altered(self) -> bool:
        changed = self._box.value != self._first if self._box else self._control.changed
        return self._is_proposed or changed

    def read(self) -> Any:
        value = self._box.value if self._box else self._control.value
        if isinstance(value, Quantity):
            return f"{value.value} {value.unit}"
        if self._is_flat:
            return [line.strip() for line in value.split("\n") if line.strip()]
        typed = "" if value is None else to_text(value).strip()
        if not typed:
            raise GivenError("empty-value", f"Give `{self._label}` a value.")
        is_list = self.place.field["kind"] == "list" and typed.startswith("[")
        return outline(typed).data if self._is_yaml or is_list else typed


def alter(
    session: EditSession,
    title: str,
    places: Sequence[Place],
    *,
    about: str | None = None,
    proposed: Sequence[Any] = (),
    row: Row | None = None,
) -> None:
    """A dialog for these places. For a whole `row`, it also offers to remove that."""

    def changed(text: str) -> str:
        for field in controls:
            if field.is_altered:
                text = operations.change(text, field.place.path, field.read())
        return text

    def put_back(text: str) -> str:
        for place in places:
            text = operations.take_back(text, place.path)
        return text

    async def apply(errors: ErrorBox) -> bool:
        is_altered = any(field.is_altered for field in controls)
        return not is_altered or await session.edit(changed, errors)

    def offer(label: str, icon: str, edit: Edit) -> None:
        button(label, partial(submit, partial(session.edit, edit)), icon=icon)

    with form_dialog(session.anchor, title, "Apply", apply) as (_, submit):
        if about:
            sentence(about).classes("rw-muted")
        with div("rw-form" if len(places) > 1 else "rw-stack"):
            values = proposed or [None] * len(places)
            controls = [_PlaceControl(session, *pair) for pair in zip(places, values, strict=True)]
        controls[0].element.props("autofocus")
        for place in places if proposed else ():
            if place.value is not None:
                sentence(f"It is now `{shown(place)}`.").classes("rw-muted rw-small")
        with div("rw-row rw-optional"):
            with suppress(RulewrightError):
                if put_back(session.file.text) != session.file.text:
                    offer("Put it back as it was", "undo", put_back)
            if row:
                offer("Remove this row", "delete", partial(operations.remove, path=row.path))


def add_row(session: EditSession, table: Definition) -> None:
    """A band needs room, so the others can be moved in the same step."""
    keys, rows = table.data["keys"], table.rows()
    is_banded = len(keys) == 1 and keys[0]["field"]["kind"] in ("integer", "number", "quantity")

    def added(text: str) -> str:
        moved = [
            (row, band(box.value, keys[0])) for row, box in bands if box.value.strip() != row.name
        ]
        # An outer key that the table has already keeps the table's spelling.
        outer = {words([name]): name for row in rows for name in row.path[2:-1]}
        typed = [
            (box is not names[-1] and outer.get(words([box.value]))) or band(box.value, key)
            for box, key in zip(names, keys, strict=False)
        ]
        path = (table.name, "rows", *(typed or [names[0].value.strip()]))
        given = [field for field in controls if field.is_altered]
        is_new = any(path[2:]) or bool(given) or not moved
        if is_new and not all(path):
            raise GivenError("empty-value", "Say which row this is.")
        text = operations.move_rows(text, [(row.path, name, row.written) for row, name in moved])
        if not is_new:
            return text
        cells = {field.place.path: field.read() for field in given}
        value = cells[()] if () in cells else {column[0]: cell for column, cell in cells.items()}
        return operations.add_row(text, path, value, [row.path for row in rows])

    def draw_band(row: Row) -> None:
        label = f"{row.name}: {shown(row.cells[0])}"
        bands.append((row, ui.input(label, value=row.name).props(FIELD)))

    bands: list[tuple[Row, ui.input]] = []
    title = f"Add a row to {spoken(table.name)}"
    with form_dialog(session.anchor, title, "Add the row", partial(session.edit, added)):
        with div("rw-form"):
            labels = [key_label(table, key) for key in keys] or ["Name"]
            names = [ui.input(label).props(FIELD) for label in labels]
            controls = [_PlaceControl(session, cell) for cell in table.cells(())]
        names[0].props("autofocus")
        if any("default" in column for column in table.columns.values()):
            text("p", "A cell that you leave empty takes its column's default.", "rw-hint")
        if is_banded:
            text("h3", "Make room", "rw-label")
            hint = "Write bands as `3`, `1-5`, `20+`, `from 10` or `below 10`. They leave no gap "
            sentence(hint + "and do not overlap. Empty one to drop its row.").classes("rw-hint")
            paged(rows, draw_band, div("rw-form"))


def key_label(table: Definition, key: dict[str, Any]) -> str:
    roll, unit = table.data["written"].get("roll"), key["field"].get("unit")
    return f"Roll of {roll}" if roll else spoken(key["name"]) + (f" ({unit})" if unit else "")
