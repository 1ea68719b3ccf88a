"""The form that brings a pasted or uploaded table into a house rule, with a preview."""

from functools import partial
from typing import Any

from nicegui import ui

from rulewright import ImportOptions, RulewrightError
from rulewright.edits.places import Definition
from rulewright.web.workbench import widgets
from rulewright.web.workbench.dialogs import form_dialog
from rulewright.web.workbench.errors import ErrorBox, sentence
from rulewright.web.workbench.house import imports
from rulewright.web.workbench.house.draft import Survey
from rulewright.web.workbench.house.imports import Fault, Imported, Request
from rulewright.web.workbench.house.session import EditSession
from rulewright.web.workbench.house.uploads import upload_button
from rulewright.web.workbench.house.values import missing, select
from rulewright.web.workbench.spelling import spoken
from rulewright.web.workbench.task import RestartableTask
from rulewright.web.workbench.widgets import FIELD, Part, div, icon_button, text

_TYPING_SECONDS = 0.4
_MOST_ROWS, _MOST_TABLES, _MOST_FAULTS = 12, 5, 10
_NEW, _GUESS = "", "guess"
_FIRST_COLUMN = {
    _GUESS: "Work it out",
    "rolled": "Rolls",
    "weights": "Weights",
    "named": "Names",
    "list": "Results",
}
_FIRST_ROW = {_GUESS: "Work it out", "yes": "A heading", "no": "A row"}
_DECIMALS = {_GUESS: "Work it out", "point": "A point", "comma": "A comma"}
_SEPARATORS = {
    _GUESS: "Work it out",
    ",": "Commas",
    ";": "Semicolons",
    "tab": "Tabs",
    "none": "Nothing",
}


class ImportForm:
    def __init__(self, session: EditSession, table: str, survey: Survey) -> None:
        """`table` is the one whose rows it brings, if that is known already."""
        self._session = session
        self._file: tuple[str, bytes] | None = None
        title = f"Import rows into {survey.spelling.label(table)}" if table else "Import a table"
        tables = [one.name for one in survey.contents.definitions if one.kind == "table"]
        into = {_NEW: "A new table", **{name: survey.spelling.label(name) for name in tables}}
        with form_dialog(session.anchor, title, "Import", self._apply, "rw-wide") as (errors, _):
            self._task = RestartableTask(self._look)
            about = "From a spreadsheet, a book, Markdown or Foundry: one row on each line."
            self._pasted = ui.textarea("Paste the table", placeholder=about)
            self._pasted.props(f"{FIELD} rows=6 autofocus spellcheck=false").classes("rw-formula")
            with div("rw-row"):
                upload_button("Or upload a file", errors, self._take)
                self._chip = Part()
            with div("rw-form") as first:
                self._into = select("Into", "Into", into, table)
                self._name = ui.input("Name of the table").props(FIELD)
            with widgets.more("How to read it") as self._more, div("rw-form") as rest:
                self._kind = select("First column", "First column", _FIRST_COLUMN, _GUESS)
                self._header = select("First row", "First row", _FIRST_ROW, _GUESS)
                self._roll = ui.input("Die", placeholder="d20").props(FIELD)
                self._decimal = select("Decimal sign", "Decimal sign", _DECIMALS, _GUESS)
                self._separator = select("Between cells", "Between cells", _SEPARATORS, _GUESS)
                self._only = ui.input("Only this table").props(FIELD)
                self._dice = ui.checkbox("Roll the dice in results, as in 2d6 wolves", value=False)
                self._dice.props("dense").classes("rw-control-list rw-checkbox")
            self._preview = Part("rw-stack rw-optional")
            widgets.label_as(self._preview, "Preview", "region")
            self._name.bind_visibility_from(self._into, "value", value=_NEW)
            fields: list[Any] = [self._pasted, *first, *rest]
            for field in fields:
                field.on_value_change(partial(self._task.start, _TYPING_SECONDS))

    async def _take(self, name: str, data: bytes) -> None:
        self._hold((name, data))

    def _hold(self, file: tuple[str, bytes] | None) -> None:
        def draw() -> None:
            if file:
                with ui.element("span").classes("rw-chip"):
                    text("span", file[0])
                    icon_button("close", f"Remove {file[0]}", partial(self._hold, None))

        self._file = file
        self._pasted.set_visibility(file is None)
        self._chip.show(file, draw)
        self._task.start()

    def _request(self) -> Request:
        name, data = self._file or ("<pasted>", self._pasted.value.encode("utf-8", "replace"))
        if not data.strip():
            raise missing("Paste a table, or upload a file.")
        kind, header, decimal, separator = (
            None if field.value == _GUESS else field.value
            for field in (self._kind, self._header, self._decimal, self._separator)
        )
        options = ImportOptions(
            name=None if self._into.value else self._name.value.strip() or None,
            roll=self._roll.value.strip() or None,
            weights=kind == "weights",
            kind=None if kind == "weights" else kind,
            header=header and header == "yes",
            decimal=decimal,
            separator=separator,
            roll_dice=bool(self._dice.value),
            only=[*filter(None, [self._only.value.strip()])],
        )
        return Request(name, data, self._into.value, options)

    async def _look(self) -> Imported | None:
        found, faults = None, list[Fault]()
        try:
            if self._file or self._pasted.value.strip():
                work = partial(imports.bring, self._session.draft, self._request())
                found = await self._task.work(work)
                faults = found.faults
        except RulewrightError as error:
            faults = imports.located(error.diagnostics)
        if not self._preview.is_deleted:
            self._preview.show(object(), partial(self._draw, found, faults))
        return found

    def _draw(self, found: Imported | None, faults: list[Fault]) -> None:
        for fault in faults[:_MOST_FAULTS]:
            with div(f"rw-note rw-{fault.severity}").props("role=alert"):
                sentence(fault.message)
                if fault.row:
                    with ui.element("p").classes("rw-formula rw-small"):
                        for part, style in zip(fault.row, ("", "rw-underlined", ""), strict=True):
                            text("span", part, f"{style} rw-is-{fault.severity}")
                sentence(fault.hint).classes("rw-muted")
            if imports.OPTIONS in fault.hint:
                self._more.props("open")
        if faults[_MOST_FAULTS:]:
            text("p", f"And {len(faults) - _MOST_FAULTS} more.", "rw-muted")
        if found:
            text("p", found.summary, "rw-note rw-good")
            for table in found.tables[:_MOST_TABLES]:
                _draw_table(table, found.rows)

    async def _apply(self, errors: ErrorBox) -> bool:
        def edit(_: str) -> str:
            found.append(imports.bring(self._session.draft, request))
            return found[0].text

        found: list[Imported] = []
        with errors.catching():
            request = self._request()
            self._task.stop()
            if not await self._look():
                self._preview.client.run_javascript(
                    f"getHtmlElement({self._preview.id}).scrollIntoView()"
                )
                raise missing("Nothing was imported. The preview shows what to mend.")
            return await self._session.edit(edit, errors, words=lambda: found[0].words)
        return False


def _draw_table(table: Definition, only: tuple[str, ...]) -> None:
    rows = [row for row in table.data["rows"] if row["name"] in only] or table.data["rows"]
    die = table.data["die"] or table.data["written"].get("roll")
    columns = [spoken(cell.name) for cell in table.cells(())]
    text("h3", spoken(table.name))
    with widgets.table(spoken(table.name), [f"Roll of {die}" if die else "Row", *columns]):
        for row in rows[:_MOST_ROWS]:
            with ui.element("tr"):
                text("th", row["name"]).props("scope=row")
                for cell in row["cells"].values():
                    text("td", cell)
    if rows[_MOST_ROWS:]:
        text("p", f"And {len(rows) - _MOST_ROWS:,} more rows.", "rw-muted rw-small")
