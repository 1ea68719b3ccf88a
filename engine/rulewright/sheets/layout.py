"""Finds the tables in a grid: their titles, headers and rows, and halves side by side."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from rulewright.base.errors import RulesError
from rulewright.base.names import name_key
from rulewright.sheets.grid import Cell, Grid, Row, filled, unreadable
from rulewright.sheets.keys import Key, find_die, numbering, read_key
from rulewright.sheets.names import slug
from rulewright.sheets.options import Job

DECLARED = re.compile(r"(?:key|roll): ", re.I)
"""A first header that is written as the table's own keys are."""
_USUAL_HEADER = re.compile(
    r"(?:row )?name|(?:result|value|item|entry|outcome)s?|text|description", re.I
)
_NAMES = ("name", "row_name")
_DATE = re.compile(
    r"\d{4}-\d\d-\d\d.*|\d\d?[./-]\d\d?[./-]\d{2,4}|\d\d?[-. ]+[^\W\d]{3}\.?|[^\W\d]{3}[-. ]+\d\d?"
)
_MONTH = re.compile(r"jan|feb|m[aä]r|apr|ma[yi]|ju[nl]|aug|sep|o[ck]t|nov|de[cz]|^[^a-z]*$", re.I)


@dataclass
class Block:
    """One table. Its header and its rows are equally long."""

    grid: Grid
    title: str
    header: Row | None
    rows: list[Row]
    has_keys: bool
    """Whether the first column holds rolls or weights."""
    above: Row
    """The lines over the header."""


def find_blocks(grid: Grid, job: Job) -> list[Block]:
    rows = _tidied(grid.rows, job)
    if not rows:
        return []
    rows = _with_keys_first(_turned(rows))
    if _has_keys(rows, job):
        blocks = _keyed_blocks(grid, rows, job)
    elif len(rows[0]) == 1:
        blocks = _lists(grid, rows, job)
    else:
        blocks = [_plain_block(grid, rows, job)]
    return [_trimmed(half) for block in blocks for half in _side_by_side(block)]


def _tidied(rows: list[Row], job: Job) -> list[Row]:
    """All of one length, and without empty rows and columns."""
    rows = [row for row in rows if any(row)]
    used = sorted({column for row in rows for column, cell in enumerate(row) if cell})
    for row in rows:
        job.count(max(0, len(used) - len(row)), 0, row[0].span)
    return [[row[n] if n < len(row) else row[-1].saying("") for n in used] for row in rows]


def _key(cell: Cell) -> Key | None:
    return read_key(cell.text)


def _is_die(cell: Cell) -> bool:
    return bool(find_die(cell.text) or DECLARED.match(cell.text))


def _is_date(cell: Cell) -> bool:
    return bool(_DATE.fullmatch(cell.text) and _MONTH.search(cell.text))


def _turned(rows: list[Row]) -> list[Row]:
    """A table that has its rolls along the top."""
    die, *across = rows[0]
    is_turned = across[1:] and _is_die(die) and all(map(_key, across))
    if is_turned and rows[1:] and not any(_key(row[0]) for row in rows):
        return [[*column] for column in zip(*rows, strict=True)]
    return rows


def _with_keys_first(rows: list[Row]) -> list[Row]:
    header = next((row for row in rows if len(filled(row)) > 1), rows[0])
    for column, cell in enumerate(header):
        die, below = find_die(cell.text), [row[column] for row in rows if row[column]]
        if die and not die[1] and sum(bool(_key(one)) for one in below) * 2 >= len(below):
            return [[row[column], *row[:column], *row[column + 1 :]] for row in rows]
        if column == 0 and (DECLARED.match(cell.text) or any(map(_key, below))):
            break
    return rows


def _has_keys(rows: list[Row], job: Job) -> bool:
    if job.options.kind in ("named", "list") or len(rows[0]) == 1:
        return False
    firsts = [row[0] for row in rows if row[0] and any(row[1:])]
    if not firsts or (
        slug(firsts[0].text) in _NAMES and job.options.kind is None and not job.options.weights
    ):
        return False
    if (
        job.options.weights
        or DECLARED.match(firsts[0].text)
        or name_key(firsts[0].text) == "weights"
    ):
        return True
    return sum(bool(_key(cell) or _is_date(cell)) for cell in firsts) * 2 >= len(firsts)


def _keyed_blocks(grid: Grid, rows: list[Row], job: Job) -> list[Block]:
    """A new table starts where the keys start again under a heading."""
    blocks: list[Block] = []
    pending: list[Row] = []
    for row in rows:
        block = blocks[-1] if blocks else None
        is_first = block is None and not any(any(one[1:]) for one in pending)
        under = block.header if block else pending[-1] if pending else None
        is_free = (
            under
            and any(under[1:])
            and (DECLARED.match(under[0].text) or name_key(under[0].text) == "weights")
        )
        if is_free:
            is_row = [cell.text for cell in row] != [cell.text for cell in under or ()]
        else:
            is_row = bool(_key(row[0]) or _is_date(row[0])) or bool(
                job.options.weights and re.match(r"\d", row[0].text) and any(row[1:])
            )
        if not is_row or (is_first and job.options.header and not pending):
            pending.append(row)
            continue
        if block is None or (pending and _starts_again(row, block, pending)):
            blocks.append(_headed(grid, pending, job))
        else:
            _place_strays(pending, block, job, is_last=False)
        blocks[-1].rows.append(row)
        pending = []
    if not blocks:
        raise unreadable("No row of this table starts with a number.", rows[0][0].span)
    _place_strays(pending, blocks[-1], job, is_last=True)
    for block in blocks:
        for cell in (row[0] for row in block.rows if _is_date(row[0]) and not _key(row[0])):
            message = f"`{cell.text}` is a date, which a spreadsheet makes of a range such as 1-3."
            hint = "Type the range again as `1 to 3`, or format the column as text first."
            job.findings.add(unreadable(message, cell.span, hint))
        if blocks[1:] and block.above:
            block.title = block.above[-1].text
    return blocks


def _starts_again(row: Row, block: Block, heading: list[Row]) -> bool:
    key, first = _key(row[0]), _key(block.rows[0][0])
    is_another_die = (
        _is_die(heading[-1][0]) and block.header and heading[-1][0].text != block.header[0].text
    )
    return bool(is_another_die or (key and first and key.low <= first.low))


def _headed(grid: Grid, rows: list[Row], job: Job) -> Block:
    has_header = rows and (any(rows[-1][1:]) or _is_die(rows[-1][0]) or job.options.header)
    header = rows[-1] if has_header else None
    above = [filled(row)[0] for row in (rows[:-1] if has_header else rows)]
    if header and job.options.header is False:
        raise _no_key(header)
    title = grid.title
    if grid.is_lines:
        die = find_die(header[0].text) if header else None
        title = die[1] if die and die[1] else above[-1].text if above else ""
        above = [] if die and die[1] else above
    return Block(grid, title, header, [], True, above)


def _no_key(row: Row) -> RulesError:
    message = f"`{row[0].text}` is not a roll." if row[0] else "This row has no roll."
    hint = "Write `3`, `1-5`, `1, 6` or `20+`. If this column holds no rolls, use `--kind`."
    return RulesError("bad-band", message, (row[0] or filled(row)[0]).span, hint)


def _place_strays(rows: list[Row], block: Block, job: Job, *, is_last: bool) -> None:
    """Rows without a key: the header again, the rest of a line, or a note under the table."""
    for row in rows:
        texts = [name_key(cell.text) for cell in row]
        if block.header and texts == [name_key(cell.text) for cell in block.header]:
            continue
        if block.grid.is_lines and (row[0].text[:1].islower() or not is_last):
            last = block.rows[-1]
            last[1] = replace(last[1], parts=(*last[1].parts, " ", *row[0].parts))
            message = "This line has no number, so it was read as more of the row above."
            job.findings.warn("guessed", message, row[0].span, "Give it one if it is a row.")
        elif not any(row[1:]):
            message = "This has no roll and no result, so it was left out."
            job.findings.warn("left-out", message, row[0].span)
        elif not row[0] and _is_other_half(row, block):
            block.rows.append(row)
        else:
            job.findings.add(_no_key(row))


def _is_other_half(row: Row, block: Block) -> bool:
    return any(start and _key(row[start]) for start in _starts(block))


def _lists(grid: Grid, rows: list[Row], job: Job) -> list[Block]:
    """One column, which headings may part into several lists."""
    blocks = [Block(grid, grid.title, None, [], False, [])]
    for number, row in enumerate(rows):
        text, die = row[0].text, find_die(row[0].text)
        is_first = not (blocks[-1].rows or blocks[-1].header)
        # "d6 Weather" heads a list, and "d6 wolves" further down is a row.
        follow = len(rows) - number - 1
        fits = die and (not die[1] or follow == _faces(die[0]) or text.endswith((")", ":")))
        if grid.is_lines and re.match("#+ ", text):
            if blocks[-1].rows:
                blocks.append(Block(grid, "", None, [], False, []))
            blocks[-1].title, blocks[-1].header = die[1] if die else text, row if die else None
        elif (
            is_first
            and job.options.header is not False
            and (fits or _heads(row[0], blocks[-1], follow, job))
        ):
            blocks[-1].header = row
            is_title = grid.is_lines and not _USUAL_HEADER.match(text)
            blocks[-1].title = blocks[-1].title or (die[1] if die else text if is_title else "")
        else:
            blocks[-1].rows.append(row)
    first = blocks[0]
    is_sheet = not grid.is_lines or grid.span.file.lower().endswith((".csv", ".tsv"))
    if is_sheet and first.rows and first.header is None and job.options.header is None:
        cell = first.rows[0][0]
        hint = "Use `--header` if it is a heading, or `--no-header` if it is a row."
        job.findings.warn("guessed", f"`{cell.text}` was read as the first row.", cell.span, hint)
    return [block for block in blocks if block.rows]


def _faces(die: str) -> int | None:
    found = re.fullmatch(r"(\d*)d(\d+)", die)
    if die in ("d66", "d666"):
        return int(6 ** (len(die) - 1))
    return int(found[1] or 1) * (int(found[2]) - 1) + 1 if found else None


def _heads(cell: Cell, block: Block, follow: int, job: Job) -> bool:
    if job.options.header or block.grid.has_header:
        return True
    die = find_die(job.options.roll or "")
    is_usual = _USUAL_HEADER.fullmatch(cell.text.partition(" (")[0]) or cell.text.endswith(":")
    return bool(is_usual or (die and follow == _faces(die[0])))


def _plain_block(grid: Grid, rows: list[Row], job: Job) -> Block:
    """The header is the first row that reaches across the table."""
    if job.options.header is False:
        return Block(grid, grid.title, None, rows, False, [])
    sizes = sorted(len(filled(row)) for row in rows)
    usual = max(sizes[len(sizes) // 2], 2)
    wide = (
        n
        for n, row in enumerate(rows)
        if len(filled(row)) + (not row[0]) >= usual
        and (usual > 2 or all(row) or len(filled(row)) > 1)
    )
    at = 0 if grid.has_header or (not rows[0][0] and all(rows[0][1:])) else next(wide, 0)
    header, texts = rows[at], [cell.text for cell in rows[at]]
    body = [row for row in rows[at + 1 :] if [cell.text for cell in row] != texts]
    for row in (row for row in rows[:at] if len(filled(row)) > 1):
        message = "This stands above the header, and was left out."
        job.findings.warn("left-out", message, filled(row)[0].span)
    is_sure = job.options.header or grid.has_header or slug(header[0].text) in _NAMES
    if not is_sure and (number := next((one for one in header if _key(one)), None)):
        message = f"`{number.text}` is a number, so this row looks like no header."
        hint = "Add a row that names the columns. If this is that row, use `--header`."
        raise RulesError("ambiguous-cell", message, number.span, hint)
    block = Block(grid, grid.title, header, body, False, [filled(row)[0] for row in rows[:at]])
    if (die := find_die(header[0].text)) and not any(row[0] for row in body):
        for row, key in zip(body, numbering(die[0], len(body)), strict=True):
            row[0] = row[0].saying(key.label)
        block.has_keys = True
    return block


def _starts(block: Block) -> list[int]:
    """The columns at which a half begins."""
    width = len(block.rows[0]) if block.rows else 0
    heads = [name_key(cell.text) for cell in block.header or ()]

    def is_start(column: int) -> bool:
        below = [row[column] for row in block.rows if row[column].text.strip("-–— ")]
        keys = [*map(_key, below)]
        if not block.has_keys:
            return bool(heads) and heads == heads[:column] * (width // column)
        if block.header and any(heads[1:]):
            die = find_die(block.header[column].text)
            return all(keys) and bool(
                (heads[0] and heads[column] == heads[0]) or (die and not die[1])
            )
        before = (
            [key for row in block.rows if (key := _key(row[column - 2]))] if width % 2 == 0 else []
        )
        goes_on = (
            before
            and keys
            and keys[0]
            and before[-1].ranges
            and keys[0].low == before[-1].ranges[-1][1] + 1
        )
        return bool(goes_on) and all(keys)

    found = [0]
    for column in range(2, width - 1):
        if not block.has_keys and found[1:]:
            return [*range(0, width, found[1])]
        found += [column] if column - found[-1] > 1 and is_start(column) else []
    return found


def _side_by_side(block: Block) -> list[Block]:
    """Halves are one table. Those whose keys start again are tables of their own."""
    if not (starts := _starts(block))[1:]:
        return [block]
    found: list[Block] = []
    for start, end in pairwise([*starts, len(block.rows[0])]):
        rows = [row[start:end] for row in block.rows]
        rows = [row for row in rows if any(cell.text.strip("-–— ") for cell in row)]
        half = replace(block, header=block.header and block.header[start:end], rows=rows)
        if not rows:
            continue
        is_more = found and len(rows[0]) == len(found[-1].rows[0])
        if is_more and not (
            block.has_keys and _starts_again(rows[0], found[-1], [half.header or rows[0]])
        ):
            found[-1].rows += rows
        else:
            found.append(half)
    for half in found if found[1:] and block.header else ():
        half.title = f"{block.title} {(half.header or half.rows[0])[1].text}"
    return found


def _trimmed(block: Block) -> Block:
    """Without the columns that only a title or another table has used."""
    every = [*([block.header] if block.header else []), *block.rows]
    used = [n for n in range(len(every[0])) if n <= block.has_keys or any(row[n] for row in every)]
    header = block.header and [block.header[n] for n in used]
    return replace(block, header=header, rows=[[row[n] for n in used] for row in block.rows])
