"""Puts a grid in order, and hands it on by whether its rows start with numbers."""

from dataclasses import replace

from rulewright.base.errors import LimitError
from rulewright.sheets.grid import Cell, Grid, Row, filled
from rulewright.sheets.keys import find_die
from rulewright.sheets.layout.blocks import (
    NAME_HEADERS,
    ROLL_HEADER,
    Block,
    is_date,
    is_die,
    key_of,
    says_its_kind,
)
from rulewright.sheets.layout.halves import side_by_side, warn_of_doubtful_half
from rulewright.sheets.layout.keyed import keyed_blocks
from rulewright.sheets.layout.unkeyed import lists, plain_block
from rulewright.sheets.names import slug
from rulewright.sheets.options import Job
from rulewright.values.unit_table import UnitTable

MOST_COLUMNS = 1_000


def find_blocks(grid: Grid, job: Job) -> list[Block]:
    rows = _tidied(grid.rows, job)
    if not rows:
        return []
    rows = _with_labels_first(_with_units_in_header(_turned(rows)), job)
    if _has_keys(rows, job):
        blocks = keyed_blocks(grid, rows, job)
    elif len(rows[0]) == 1:
        blocks = lists(grid, rows, job)
    else:
        blocks = [plain_block(grid, rows, job)]
    halves = [_trimmed(half) for block in blocks for half in side_by_side(block)]
    for half in halves:
        warn_of_doubtful_half(half, job)
    return halves


def _tidied(rows: list[Row], job: Job) -> list[Row]:
    """All of one length, and without empty rows and columns."""
    rows = [row for row in rows if any(row)]
    used = sorted({column for row in rows for column, cell in enumerate(row) if cell})
    if len(used) > MOST_COLUMNS:
        message = f"This table has more than the limit of {MOST_COLUMNS:,} columns."
        raise LimitError("limit-yaml-nodes", message, rows[0][0].span)
    for row in rows:
        job.count(max(0, len(used) - len(row)), 0, row[0].span)
    return [[row[n] if n < len(row) else row[-1].saying("") for n in used] for row in rows]


def _turned(rows: list[Row]) -> list[Row]:
    """A table that has its rolls along the top."""
    die, *across = rows[0]
    is_turned = across[1:] and is_die(die) and all(map(key_of, across))
    if is_turned and rows[1:] and not any(key_of(row[0]) for row in rows):
        return [[*column] for column in zip(*rows, strict=True)]
    return rows


def _first_wide(rows: list[Row]) -> int:
    return next((number for number, row in enumerate(rows) if len(filled(row)) > 1), 0)


def _with_units_in_header(rows: list[Row]) -> list[Row]:
    """Some sheets give the units a row of their own."""
    at, known = _first_wide(rows), UnitTable()
    if not rows[at + 2 :] or rows[at + 1][0] or key_of(rows[at][0]):
        return rows
    units = [cell.text.strip("()[]") for cell in rows[at + 1]]
    if not all(cell.text[0] in "([" or known.parse(cell.text) for cell in filled(rows[at + 1])):
        return rows
    pairs = zip(rows[at], units, strict=True)
    header = [head.saying(f"{head.text} ({unit})") if unit else head for head, unit in pairs]
    return [*rows[:at], header, *rows[at + 2 :]]


def _with_labels_first(rows: list[Row], job: Job) -> list[Row]:
    """The column under a die, or else under `Name`, wherever it stands."""
    header, options = rows[_first_wide(rows)], job.options
    if is_die(header[0]) or says_its_kind(header[0]) or key_of(header[0]) or options.weights:
        return rows
    found = [column for column, head in enumerate(header) if _holds_rolls(head, column, rows)]
    may_roll = options.roll or options.kind or ROLL_HEADER.fullmatch(slug(header[0].text))
    if options.kind == "named" or not (found or may_roll):
        found = [column for column, head in enumerate(header) if slug(head.text) in NAME_HEADERS]
    at = found[0] if found else 0
    return [[row[at], *row[:at], *row[at + 1 :]] for row in rows]


def _holds_rolls(head: Cell, column: int, rows: list[Row]) -> bool:
    die = find_die(head.text)
    below = [row[column] for row in rows if row[column]] if die and not die[1] else []
    return bool(below) and sum(bool(key_of(cell)) for cell in below) * 2 >= len(below)


def _has_keys(rows: list[Row], job: Job) -> bool:
    firsts = [row[0] for row in rows if row[0] and any(row[1:])]
    if job.options.kind in ("named", "list") or not firsts:
        return False
    if job.options.weights or says_its_kind(firsts[0]):
        return True
    if slug(firsts[0].text) in NAME_HEADERS and job.options.kind is None:
        return False
    return sum(bool(key_of(cell) or is_date(cell)) for cell in firsts) * 2 >= len(firsts)


def _trimmed(block: Block) -> Block:
    """Without the columns that only a title or another table has used."""
    every = [*([block.header] if block.header else []), *block.rows]
    used = [n for n in range(len(every[0])) if n <= block.has_keys or any(row[n] for row in every)]
    header = block.header and [block.header[n] for n in used]
    return replace(block, header=header, rows=[[row[n] for n in used] for row in block.rows])
