"""The forms that alter a house rule: some values, a row, or the bands of a table."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from nicegui import ui

from rulewright import GivenError, Quantity, RulewrightError, to_text
from rulewright.api.text import Units
from rulewright.edits import operations, paths
from rulewright.edits.outline import outline
from rulewright.edits.places import TEXT, Definition, Place, Row, as_block, band, is_flat
from rulewright.web.workbench.controls import control, unit_in
from rulewright.web.workbench.dialogs import form_dialog
from rulewright.web.workbench.errors import ErrorBox, sentence
from rulewright.web.workbench.formulas import Layout, at_path, formula_field
from rulewright.web.workbench.house import labels
from rulewright.web.workbench.house.draft import Edit
from rulewright.web.workbench.house.session import EditSession
from rulewright.web.workbench.house.values import NUMBERS
from rulewright.web.workbench.spelling import Spelling
from rulewright.web.workbench.widgets import FIELD, button, div, paged, text

_SHORT, _TOLD = 24, 48
_FLAGS = {"yes": True, "no": False}


def shown(place: Place, units: Units = None) -> str:
    if (amount := place.amount) and unit_in(amount.unit, units) != unit_in(amount.unit, None):
        return to_text(amount, units)
    return (place.shown or as_block(place.value)).replace("`", "") or "none"


class _PlaceControl:
    """A control for one place. It gives what the house rule should say there."""

    def __init__(
        self, session: EditSession, place: Place, proposed: Any = None, like: paths.Path = ()
    ) -> None:
        """A new row's cell has no place yet, so it suggests what fits in the row it is `like`."""
        self.place, self._label, own = place, labels.field_label(place, session.spelling), None
        with suppress(RulewrightError):
            own = operations.written(session.file.text, place.path) if place.is_changed else None
        value = next((given for given in (proposed, own) if given is not None), place.value)
        self._is_proposed = proposed is not None
        self._box: ui.input | None = None
        self._is_flat = is_flat(value)
        self._is_yaml = isinstance(value, list | dict) and not self._is_flat
        is_block = self._is_flat or self._is_yaml
        field, first = (TEXT, value) if is_block else self._start(replace(place, value=value))
        if field is TEXT:
            self._first = as_block("" if value is None else value)
            layout: Layout = "list" if self._is_flat else "yaml" if is_block else "wrapped"
            complete = at_path(session, (*like, *place.path), layout)
            self._box = formula_field(self._label, complete, self._first, layout=layout)
            self.element: ui.element = self._box
            if place.name and not is_block and len(self._first) <= _SHORT:
                self._box.classes(remove="rw-control-list")
            if self._is_flat:
                text("p", "One on each line.", "rw-hint rw-control-list")
        else:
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
            raise GivenError("empty-value", f"{self._label} is empty.", None, "Give it a value.")
        is_list = self.place.field["kind"] == "list" and typed.startswith("[")
        if not (self._is_yaml or is_list):
            return typed
        try:
            return outline(typed).data
        except RulewrightError:
            hint = "Keep its dashes, colons, brackets and indents as they were laid out."
            raise GivenError("bad-value", f"{self._label} cannot be read.", None, hint) from None


def alter(
    session: EditSession,
    title: str,
    places: Sequence[Place],
    *,
    about: str | None = None,
    proposed: Sequence[Any] = (),
    row: tuple[Definition, Row] | None = None,
) -> None:
    """A dialog for these places. For a table's whole `row`, it also offers to remove that."""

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
        return not is_altered or await session.edit(changed, errors, words=words)

    def words() -> str:
        if places[1:]:
            return f"Changed {title}"
        name = labels.title(places[0].path, session.spelling)
        value = labels.summary(controls[0].read())
        return f"Changed {name}" + f" to {value}" * (len(value) <= _TOLD)

    async def share_out(table: Definition, dropped: Row, _: ErrorBox) -> bool:
        add_row(session, table, dropped)
        return True

    def offer(label: str, icon: str, edit: Edit, done: str) -> None:
        button(label, partial(submit, partial(session.edit, edit, words=done)), icon=icon)

    with form_dialog(session.anchor, title, "Apply", apply) as (_, submit):
        if about:
            sentence(about).classes("rw-muted")
        with div("rw-form" if len(places) > 1 else "rw-stack"):
            values = proposed or [None] * len(places)
            controls = [_PlaceControl(session, *pair) for pair in zip(places, values, strict=True)]
        controls[0].element.props("autofocus")
        for place in places if proposed else ():
            if place.value is not None:
                name = labels.title(place.path, session.spelling)
                now = f"{name} is `{shown(place)}` until you press Apply."
                sentence(now).classes("rw-muted rw-small")
        with div("rw-row rw-optional"):
            with suppress(RulewrightError):
                if put_back(session.file.text) != session.file.text:
                    offer("Put it back as it was", "undo", put_back, f"Put {title} back as it was")
            if row and _is_banded(row[0]):
                button("Remove this row", partial(submit, partial(share_out, *row)), icon="delete")
            elif row:
                removed = partial(operations.remove, path=row[1].path)
                offer("Remove this row", "delete", removed, f"Removed {title}")


def _is_banded(table: Definition) -> bool:
    keys = table.data["keys"]
    return len(keys) == 1 and keys[0]["field"]["kind"] in NUMBERS


def add_row(session: EditSession, table: Definition, dropped: Row | None = None) -> None:
    """A band needs room, so the others can be moved in the same step.

    With a `dropped` band it adds none, and the others are moved to fill the gap.
    """
    keys, rows = table.data["keys"], table.rows()

    def added(text: str) -> str:
        moved = [
            (row, band(box.value, keys[0])) for row, box in bands if box.value.strip() != row.name
        ]
        if dropped:
            return operations.move_rows(
                text, [(row.path, name, row.written) for row, name in moved]
            )
        # An outer key that the table has already keeps the table's spelling.
        outer = {paths.words([name]): name for row in rows for name in row.path[2:-1]}
        typed = [
            (box is not names[-1] and outer.get(paths.words([box.value]))) or band(box.value, key)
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
        bands.append((row, ui.input(label, value="" if row == dropped else row.name).props(FIELD)))

    bands: list[tuple[Row, ui.input]] = []
    name = session.spelling.label(table.name)
    title, press, done = f"Add a row to {name}", "Add the row", f"Added a row to {name}"
    if dropped:
        row = f"{dropped.name} from {name}"
        title, press, done = f"Remove {row}", "Remove the row", f"Removed {row}"
    with form_dialog(session.anchor, title, press, partial(session.edit, added, words=done)):
        if not dropped:
            with div("rw-form"):
                headings = [key_label(table, key, session.spelling) for key in keys] or ["Name"]
                names = [ui.input(heading).props(FIELD) for heading in headings]
                like = rows[0].path if rows else table.path
                controls = [_PlaceControl(session, cell, like=like) for cell in table.cells(())]
            names[0].props("autofocus")
            if any("default" in column for column in table.columns.values()):
                text("p", "A cell that you leave empty takes its column's default.", "rw-hint")
        if _is_banded(table):
            text("h3", "Widen the others to fill its place" if dropped else "Make room", "rw-label")
            hint = "Write bands as `3`, `1-5`, `20+`, `from 10` or `below 10`. They leave no gap "
            sentence(hint + "and do not overlap. Empty one to drop its row.").classes("rw-hint")
            paged(rows, draw_band, div("rw-form"))


def key_label(table: Definition, key: dict[str, Any], spelling: Spelling) -> str:
    roll, unit = table.data["written"].get("roll"), key["field"].get("unit")
    return (
        f"Roll of {roll}" if roll else spelling.label(key["name"]) + (f" ({unit})" if unit else "")
    )
