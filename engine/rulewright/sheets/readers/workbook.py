"""Each sheet of an `.xlsx` workbook, with the values that its formulas last had."""

import datetime
import io
import re
import warnings
import zipfile
from decimal import Decimal
from typing import Any

import openpyxl
from openpyxl.utils import range_boundaries

from rulewright.base.errors import Findings, LimitError, RulewrightError
from rulewright.base.spans import Span
from rulewright.sheets.grid import Cell, Grid, SheetSource, unreadable
from rulewright.sheets.markup import read_text
from rulewright.sheets.options import Job

UNPACKED_PER_BYTE = 10
"""How many times `file_bytes` a workbook may unpack to."""
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})"')
_USUAL_NAME = re.compile(r"(?:sheet|tabelle|feuille?|hoja|foglio|blad|planilha) ?\d*", re.I)


def read_workbook(data: bytes, top: Span, job: Job) -> list[Grid]:
    most = UNPACKED_PER_BYTE * job.limits.file_bytes
    try:
        # No member gives more than the size that it declares.
        if sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist()) > most:
            message = f"This workbook unpacks to more than the limit of {most:,} bytes."
            raise LimitError("limit-file-bytes", message, top, "Save just the table as CSV.")
        with warnings.catch_warnings(action="ignore"):  # about styles and charts that go unread
            values, formulas = (
                openpyxl.load_workbook(
                    io.BytesIO(data), read_only=True, data_only=only, keep_links=False
                ).worksheets
                for only in (True, False)
            )
            sheets = [
                (sheet, _rows(sheet, top, job), written)
                for sheet, written in zip(values, formulas, strict=True)
            ]
            sheets = [found for found in sheets if _is_wanted(found[0], found[1], top, job)]
            return [_grid(*found, top, job, is_alone=not sheets[1:]) for found in sheets]
    except RulewrightError:
        raise
    except Exception:  # openpyxl passes on whatever zipfile, the XML parser or a bad index raises
        hint = "Open it in your spreadsheet, and save it as `.xlsx` or CSV."
        raise unreadable("This is no `.xlsx` workbook, or it is damaged.", top, hint) from None


def _rows(sheet: Any, top: Span, job: Job) -> list[tuple[Any, ...]]:
    sheet.reset_dimensions()  # the declared size may be wrong, or vast
    rows = []
    for row in sheet.iter_rows():
        job.count(
            len(row) or 1, sum(len(cell.value) for cell in row if isinstance(cell.value, str)), top
        )
        rows.append(row)
    return rows


def _is_wanted(sheet: Any, rows: list[tuple[Any, ...]], top: Span, job: Job) -> bool:
    has_cells = any(cell.value is not None for row in rows for cell in row)
    if has_cells and sheet.sheet_state != "visible":
        job.findings.warn(
            "left-out", f"The sheet `{sheet.title}` is hidden, and was left out.", top
        )
        return False
    return has_cells


def _grid(
    sheet: Any, rows: list[tuple[Any, ...]], formulas: Any, top: Span, job: Job, *, is_alone: bool
) -> Grid:
    """Messages show the sheet as text, with a line for each row."""
    source = SheetSource(top.file if is_alone else f"{top.file}[{sheet.title}]", "")
    formulas.reset_dimensions()
    lines, at, cells, findings = [], 0, list[list[Cell]](), Findings()
    for number, (row, written) in enumerate(zip(rows, formulas.iter_rows(), strict=True)):
        texts = [*map(_text, row)]
        lines.append(" | ".join(re.sub(r"[\r\n]", " ", text) for text in texts))
        cells.append([])
        start, at = at, at + len(lines[-1]) + 1
        for column, (cell, text) in enumerate(zip(row, texts, strict=True)):
            span, start = Span(source, start, start + len(text)), start + len(text) + 3
            source.places[span.start] = number, column
            cells[-1].append(Cell(read_text(text, "plain"), span, cell.data_type == "n"))
            if fault := _fault(cell, written[column]):
                findings.add(unreadable(fault[0], span, fault[1]))
    source.text = "\n".join(lines)
    _fill_merged(sheet, cells, top, job)
    title = "" if _USUAL_NAME.fullmatch(sheet.title) and is_alone else sheet.title
    return Grid(cells, top, title, findings=findings)


def _fault(cell: Any, written: Any) -> tuple[str, str] | None:
    if cell.data_type == "e":
        return f"This cell holds the error `{cell.value}`.", "Mend it in the spreadsheet."
    if written.data_type == "f" and cell.value is None and cell.data_type == "n":
        hint = "Open the workbook in a spreadsheet, and save it again."
        return "This formula was saved without its value.", hint
    return None


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        number, shape = Decimal(f"{value:.15g}"), str(cell.number_format)[:100]
        if "%" in re.sub(r'"[^"]*"|\\.', "", shape):
            return f"{(number * 100).normalize():f}%"
        after = re.sub(r'[\\"]', "", re.sub(r"^[0#,.?/ ]+", "", shape.partition(";")[0])).strip()
        unit = after if '"' in shape and after.isalpha() else ""
        return f"{number:f} {unit}".strip()
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    if isinstance(value, datetime.time) and not value.second:
        return f"{value.hour}:{value.minute:02}"
    return "" if value is None else str(value)


def _fill_merged(sheet: Any, rows: list[list[Cell]], top: Span, job: Job) -> None:
    """A cell that is merged down over several rows stands for each of them."""
    with sheet._get_source() as file:  # openpyxl lists these only where it builds every cell
        areas = _MERGED.findall(file.read())
    for area in areas:
        column, first, _, last = (int(end or 1) - 1 for end in range_boundaries(area.decode()))
        below = rows[first + 1 : last + 1]
        if below and column < len(rows[first]):
            cell = rows[first][column]
            job.count(len(below), len(below) * len(cell.text), top)
            for row in (row for row in below if any(row)):
                row += [cell.saying("")] * (column + 1 - len(row))
                row[column] = cell
