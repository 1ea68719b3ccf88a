"""Tables whose rows start with words: lists of one column, and named rows."""

import re

from rulewright.base.errors import RulesError
from rulewright.sheets.grid import Cell, Grid, Row, filled
from rulewright.sheets.keys import find_die, numbering
from rulewright.sheets.layout.blocks import (
    NAME_HEADERS,
    Block,
    is_same,
    key_of,
)
from rulewright.sheets.names import slug
from rulewright.sheets.numbers import is_amount, unit_of
from rulewright.sheets.options import Job

_USUAL_HEADER = re.compile(
    r"(?:(?:row )?name|(?:result|value|item|entry|outcome)s?|text|description)(?: \(.*\))?",
    re.I | re.S,
)


def lists(grid: Grid, rows: list[Row], job: Job) -> list[Block]:
    """One column, which headings may part into several lists."""
    if (
        rows[2:]
        and not grid.has_header
        and _is_plain_header(rows[1][0])
        and not _is_plain_header(rows[0][0])
    ):
        rows = rows[1:]  # a title
    blocks = [Block(grid, grid.title, None, [], False, [])]
    for number, row in enumerate(rows):
        text, die, block = row[0].text, find_die(row[0].text), blocks[-1]
        if grid.is_lines and re.match("#+ ", text):
            blocks.append(Block(grid, die[1] if die else text, row if die else None, [], False, []))
        elif not (block.rows or block.header) and _heads(row[0], grid, len(rows) - number - 1, job):
            block.header = row
            is_title = grid.is_lines and not _USUAL_HEADER.fullmatch(text)
            block.title = block.title or (die[1] if die else text if is_title else "")
        else:
            block.rows.append(row)
    first = blocks[0]
    is_sheet = not grid.is_lines or grid.span.file.lower().endswith((".csv", ".tsv"))
    if is_sheet and first.rows and first.header is None and job.options.header is None:
        cell = first.rows[0][0]
        hint = "Use `--header` if it is a heading, or `--no-header` if it is a row."
        job.findings.warn("guessed", f"`{cell.text}` was read as the first row.", cell.span, hint)
    return [block for block in blocks if block.rows]


def _is_plain_header(cell: Cell) -> bool:
    die = find_die(cell.text)
    return bool(_USUAL_HEADER.fullmatch(cell.text) or (die and not die[1]))


def _heads(cell: Cell, grid: Grid, rows: int, job: Job) -> bool:
    """Over six rows, "d6 Weather" is a header. Over five, "d6 wolves" is a row."""
    if job.options.header is not None:
        return job.options.header
    own, given = find_die(cell.text), find_die(job.options.roll or "")
    if grid.has_header or _is_plain_header(cell) or cell.text.endswith((":", ")") if own else ":"):
        return True
    if own and rows != _totals(own[0]) and not given:
        message = f"`{cell.text}` was read as a row, since {rows} rows follow it."
        job.findings.warn("guessed", message, cell.span, "Use `--header` if it is a heading.")
    return any(die and rows == _totals(die[0]) for die in (own, given))


def _totals(die: str) -> int | None:
    found = re.fullmatch(r"(\d*)d(\d+)", die)
    if die in ("d66", "d666"):
        return int(6 ** (len(die) - 1))
    return int(found[1] or 1) * (int(found[2]) - 1) + 1 if found else None


def plain_block(grid: Grid, rows: list[Row], job: Job) -> Block:
    if job.options.header is False:
        return Block(grid, grid.title, None, rows, False, [])
    at = 0 if grid.has_header else _header_at(rows)
    header = rows[at]
    body = [row for row in rows[at + 1 :] if not is_same(row, header)]
    for row in (row for row in rows[:at] if len(filled(row)) > 1):
        message = "This stands above the header, and was left out."
        job.findings.warn("left-out", message, filled(row)[0].span)
    is_sure = job.options.header or grid.has_header or slug(header[0].text) in NAME_HEADERS
    pairs = zip(header, body[0] if body else header, strict=True)
    numbers = (head for head, below in pairs if key_of(head) or _are_like_amounts(head, below))
    if not is_sure and (number := next(numbers, None)):
        message = f"`{number.text}` is a number, so this row looks like no header."
        hint = "Add a row that names the columns. If this is that row, use `--header`."
        raise RulesError("ambiguous-cell", message, number.span, hint)
    block = Block(grid, grid.title, header, body, False, [filled(row)[0] for row in rows[:at]])
    if (die := find_die(header[0].text)) and not any(row[0] for row in body):
        for row, key in zip(body, numbering(die[0], len(body)), strict=True):
            row[0] = row[0].saying(key.label)
        block.has_keys = True
    return block


def _are_like_amounts(head: Cell, below: Cell) -> bool:
    """`10 ft` may head bare numbers, but over `20 ft` it is one of them."""
    return is_amount(head) and is_amount(below) and bool(unit_of(head)) == bool(unit_of(below))


def _header_at(rows: list[Row]) -> int:
    """The first row that is as full as most. The corner over the names may be empty."""
    sizes = sorted(len(filled(row)) for row in rows)
    usual = max(sizes[len(sizes) // 2], 2)
    return next((n for n, row in enumerate(rows) if 1 + len(filled(row[1:])) >= usual), 0)
