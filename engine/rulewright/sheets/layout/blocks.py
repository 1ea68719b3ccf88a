"""One table of a grid, and what its first cells say about it."""

import re
from dataclasses import dataclass

from rulewright.base.names import name_key
from rulewright.sheets.grid import Cell, Grid, Row
from rulewright.sheets.keys import Key, find_die, read_key

DECLARED = re.compile(r"(?:key|roll): ", re.I)
"""A first header that is written as the table's own keys are."""
NAME_HEADERS = ("name", "row_name")
ROLL_HEADER = re.compile(r"|(?:die_|dice_)?(?:roll|result)s?|dice|die|range|no|nr|number|n|d")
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


def key_of(cell: Cell) -> Key | None:
    return read_key(cell.text)


def is_die(cell: Cell) -> bool:
    return bool(find_die(cell.text) or DECLARED.match(cell.text))


def is_date(cell: Cell) -> bool:
    return bool(_DATE.fullmatch(cell.text) and _MONTH.search(cell.text))


def is_same(row: Row, header: Row | None) -> bool:
    """A long table repeats its header on each page."""
    return [name_key(cell.text) for cell in row] == [name_key(cell.text) for cell in header or ()]


def says_its_kind(head: Cell) -> bool:
    """Under such a header, which `export` writes, every row is one of the table's."""
    return bool(DECLARED.match(head.text)) or name_key(head.text) == "weights"


def starts_again(row: Row, head: Cell, block: Block) -> bool:
    """Whether a row under this head begins another table."""
    if is_die(head) and block.header and head.text.lower() != block.header[0].text.lower():
        return True
    key, first = key_of(row[0]), key_of(block.rows[0][0])
    return bool(key and first and key.low <= first.low)
