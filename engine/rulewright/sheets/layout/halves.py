"""Tables that are printed in halves, or that stand beside each other."""

from dataclasses import replace
from itertools import pairwise

from rulewright.base.names import name_key
from rulewright.sheets.grid import Cell
from rulewright.sheets.keys import find_die
from rulewright.sheets.layout.blocks import (
    Block,
    key_of,
    starts_again,
)
from rulewright.sheets.options import Job


def _says_something(cell: Cell) -> bool:
    return bool(cell.text.strip("-–— "))


def half_starts(block: Block) -> list[int]:
    """The columns at which a half begins."""
    width, found = len(block.rows[0]) if block.rows else 0, [0]
    if not block.has_keys:
        heads = [name_key(cell.text) for cell in block.header or ()]
        steps = (n for n in range(2, width - 1) if heads and heads == heads[:n] * (width // n))
        return [*range(0, width, step)] if (step := next(steps, None)) else found
    for column in range(2, width - 1):
        found += (
            [column] if column - found[-1] > 1 and _starts_half(block, found[-1], column) else []
        )
    return found


def _starts_half(block: Block, before: int, column: int) -> bool:
    """It has keys, under a die or the first header again, or else they go on from the last."""
    keys = [key_of(row[column]) for row in block.rows if _says_something(row[column])]
    if keys.count(None) * 2 > len(keys):  # fewer are mistakes, to be reported at their cells
        return False
    if block.header and any(block.header[1:]):
        first, head = block.header[0].text, block.header[column].text
        die = find_die(head)
        return bool((first and name_key(head) == name_key(first)) or (die and not die[1]))
    last = key_of(block.rows[-1][before])
    start = keys[0] if keys and all(keys) else None
    return bool(start and last and last.ranges and start.low == last.ranges[-1][1] + 1)


def warn_of_doubtful_half(block: Block, job: Job) -> None:
    """Without a header, a half that follows a gap looks like a column of results."""
    last = key_of(block.rows[-1][0]) if block.has_keys and block.rows else None
    if block.header or not (last and last.ranges):
        return
    for column in range(2, len(block.rows[0]) - 1):
        keys = [key_of(row[column]) for row in block.rows if _says_something(row[column])]
        ranges = [key.ranges[0] for key in keys if key and key.ranges]
        runs_on = all(low == high + 1 for (_, high), (low, _) in pairwise(ranges))
        if 1 < len(ranges) == len(keys) and runs_on and ranges[0][0] > last.ranges[-1][1]:
            cell = block.rows[0][column]
            message = f"The column of `{cell.text}` was read as results, and not as more rolls."
            hint = "If it has the rolls of a second half, a row is missing. A header settles it."
            job.findings.warn("guessed", message, cell.span, hint)


def side_by_side(block: Block) -> list[Block]:
    """Halves are one table. Those whose keys start again are tables of their own."""
    if not (starts := half_starts(block))[1:]:
        return [block]
    found: list[Block] = []
    for start, end in pairwise([*starts, len(block.rows[0])]):
        rows = [row[start:end] for row in block.rows if any(map(_says_something, row[start:end]))]
        half = replace(block, header=block.header and block.header[start:end], rows=rows)
        if rows and found and _goes_on(half, found[-1]):
            found[-1].rows += rows
        elif rows:
            found.append(half)
    for half in found if found[1:] else ():
        half.title = f"{block.title} {half.header[1].text if half.header else ''}"
    return found


def _goes_on(half: Block, block: Block) -> bool:
    row = half.rows[0]
    is_another = block.has_keys and starts_again(row, (half.header or row)[0], block)
    return len(row) == len(block.rows[0]) and not is_another
