"""What every reader gives: rows of cells that know where they were written."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeAlias

from rulewright.base.diagnostics import Diagnostic
from rulewright.base.errors import Findings, RulesError
from rulewright.base.spans import Source, Span


class Formula(NamedTuple):
    """Dice that are marked as a roll, or a formula that `export` wrote."""

    text: str


class Link(NamedTuple):
    text: str
    target: str
    """A file, an id or a name, with any `#heading` or `#^block` after it."""
    column: str = ""


Part: TypeAlias = str | Formula | Link


@dataclass(frozen=True)
class Cell:
    parts: tuple[Part, ...]
    span: Span
    is_number: bool = False
    """A workbook holds it as a number, so its point is a decimal point."""

    @property
    def text(self) -> str:
        return "".join(part if isinstance(part, str) else part.text for part in self.parts)

    def __bool__(self) -> bool:
        return bool(self.parts)

    def saying(self, text: str) -> "Cell":
        return Cell((text,) if text else (), self.span)


Row: TypeAlias = list[Cell]


@dataclass
class Grid:
    rows: list[Row]
    span: Span
    title: str = ""
    has_header: bool | None = None
    """None where the format does not say."""
    is_lines: bool = False
    """Plain text, in which a line without a number may be the rest of the one above."""
    has_semicolons: bool = False
    """As spreadsheets save CSV where the comma is the decimal sign."""
    roll: Cell | None = None
    description: str = ""
    anchors: list[str] = field(default_factory=list)
    """What a link can call it, beside its file."""
    findings: Findings = field(default_factory=Findings)
    """What reading it has found, which matters only if the table is wanted."""


@dataclass(eq=False)
class SheetSource(Source):
    """A spreadsheet's text, in which a place also has a name such as `B3`."""

    places: dict[int, tuple[int, int]] = field(default_factory=dict)
    """The row and column, from 0, of the cell that starts at each offset."""


def with_cell_name(found: Diagnostic) -> Diagnostic:
    span = found._span
    if not (span and isinstance(span.source, SheetSource) and span.start in span.source.places):
        return found
    row, column = span.source.places[span.start]
    letters, column = "", column + 1
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return replace(found, message=f"Cell {letters}{row + 1}: {found.message}")


def locate(source: Source, texts: Sequence[str], start: int, end: int) -> list[Span]:
    """Where a row's cells stand, for a library that tells only the row's lines."""
    spans = []
    for text in texts:
        # Quotes, backslashes and line ends are written otherwise than they are read.
        sought = text.strip().split('"')[0].split("|")[0].split("\n")[0]
        found = source.text.find(sought, start, end)
        at = start if found < 0 else found
        spans.append(Span(source, at, min(at + len(text.strip()), end)))
        start = min(at + len(sought) + 1, end)
    return spans


def filled(row: Row) -> Row:
    return [cell for cell in row if cell]


def unreadable(message: str, span: Span, hint: str | None = None) -> RulesError:
    return RulesError("bad-table", message, span, hint)
