"""Tables whose rows start with a roll or a weight, one below another."""

import re
from dataclasses import replace

from rulewright.base.errors import RulesError
from rulewright.sheets.grid import Grid, Part, Row, filled, unreadable
from rulewright.sheets.keys import find_die
from rulewright.sheets.layout.blocks import (
    Block,
    is_date,
    is_die,
    is_same,
    key_of,
    says_its_kind,
    starts_again,
)
from rulewright.sheets.layout.halves import half_starts
from rulewright.sheets.options import Job


def keyed_blocks(grid: Grid, rows: list[Row], job: Job) -> list[Block]:
    """A new table starts where the keys start again under a heading."""
    blocks: list[Block] = []
    pending: list[Row] = []
    for number, row in enumerate(rows):
        block = blocks[-1] if blocks else None
        header = block.header if block else pending[-1] if pending else None
        if (number == 0 and job.options.header) or not _is_row(row, header, job):
            pending.append(row)
            continue
        heading = _heading(pending, job)
        if block is None or (pending and starts_again(row, pending[heading or 0][0], block)):
            blocks.append(_headed(grid, pending, heading, job))
        else:
            _place_strays(pending, block, job, is_last=False)
        blocks[-1].rows.append(row)
        pending = []
    if not blocks:
        raise unreadable("No row of this table starts with a number.", rows[0][0].span)
    _place_strays(pending, blocks[-1], job, is_last=True)
    for block in blocks:
        _refuse_dates(block, job)
        if blocks[1:] and block.above and not grid.is_lines:
            block.title = block.above[-1].text
    return blocks


def _is_row(row: Row, header: Row | None, job: Job) -> bool:
    if header and any(header[1:]) and says_its_kind(header[0]):
        return not is_same(row, header)
    is_weight = job.options.weights and re.match(r"\d", row[0].text) and any(row[1:])
    return bool(key_of(row[0]) or is_date(row[0]) or is_weight)


def _refuse_dates(block: Block, job: Job) -> None:
    for cell in (row[0] for row in block.rows if is_date(row[0]) and not key_of(row[0])):
        message = f"`{cell.text}` is a date, which a spreadsheet makes of a range such as 1-3."
        hint = "Type the range again as `1 to 3`, or format the column as text first."
        job.findings.add(unreadable(message, cell.span, hint))


def _heading(rows: list[Row], job: Job) -> int | None:
    """Which of the rows before the first key is the header: at best a full one, under a die."""

    def fitness(number: int) -> tuple[bool, bool, int]:
        head = rows[number][0]
        return any(rows[number][1:]), is_die(head) or head.text.lower() == "roll", number

    best = max(range(len(rows)), key=fitness, default=None)
    return best if best is not None and (any(fitness(best)[:2]) or job.options.header) else None


def _headed(grid: Grid, rows: list[Row], heading: int | None, job: Job) -> Block:
    header = None if heading is None else rows[heading]
    if header and job.options.header is False:
        raise _no_key(header)
    above, title = [filled(row)[0] for row in rows[:heading]], grid.title
    for row in rows[:heading]:
        if len(filled(row)) > 1:
            job.findings.warn(
                "left-out", "This stands above the header, and was left out.", filled(row)[0].span
            )
    if grid.is_lines:
        die = find_die(header[0].text) if header else None
        title = die[1] if die and die[1] else above[-1].text if above else ""
    for row in [] if heading is None else rows[heading + 1 :]:
        _refuse_or_drop(row, job)
    return Block(grid, title, header, [], True, above)


def _no_key(row: Row) -> RulesError:
    message = f"`{row[0].text}` is not a roll." if row[0] else "This row has no roll."
    hint = "Write `3`, `1-5`, `1, 6` or `20+`. If this column holds no rolls, use `--kind`."
    return RulesError("bad-band", message, (row[0] or filled(row)[0]).span, hint)


def _refuse_or_drop(row: Row, job: Job) -> None:
    if any(row[1:]):
        job.findings.add(_no_key(row))
    else:
        message = "This has no roll and no result, so it was left out."
        job.findings.warn("left-out", message, row[0].span)


def _place_strays(rows: list[Row], block: Block, job: Job, *, is_last: bool) -> None:
    """Rows without a key: the header again, the rest of a line, or a note under the table."""
    last, more = block.rows[-1], list[Part]()
    for row in (row for row in rows if not is_same(row, block.header)):
        if block.grid.is_lines and (row[0].text[:1].islower() or not is_last):
            more += (" ", *row[0].parts)
            message = "This line has no number, so it was read as more of the row above."
            job.findings.warn("guessed", message, row[0].span, "Give it one if it is a row.")
        elif (
            not row[0]
            and any(map(key_of, row[2:]))
            and block.header
            and half_starts(replace(block, rows=[row]))[1:]
        ):
            block.rows.append(row)  # the first half is the shorter
        else:
            _refuse_or_drop(row, job)
    last[1] = replace(last[1], parts=(*last[1].parts, *more))
