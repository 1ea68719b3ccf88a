"""As much of a table as the opening pages use."""

from collections.abc import Collection
from dataclasses import replace

from rulewright.base.names import name_key
from rulewright.handbook.amounts import is_figure
from rulewright.handbook.page import Article, Grid, GridRow, Line, Passage, sentence
from rulewright.handbook.paragraphs import paragraph
from rulewright.handbook.words import Words, joined, plain, term, words
from rulewright.model.definitions import Column, Table
from rulewright.model.types import FLAG

_FEW_ROWS, _FEW_COLUMNS = 7, 2


def excerpt(
    table: Table, article: Article, used: Collection[Column]
) -> tuple[list[Line], Article | None]:
    """A line for each column or, for many columns of a few rows, the article with just those."""
    grid = article.grid
    assert grid
    # Whether an item is lit starts alike for all, so that its column says nothing.
    columns = {
        name_key(column.name): column
        for column in table.columns.values()
        if column in used and not (column.is_state and column.type == FLAG)
    }
    use = article.passages["use"].lines
    if len(columns) > _FEW_COLUMNS and len(grid.rows) <= _FEW_ROWS:
        rows = {
            label: GridRow(row.label, {key: Passage(row.cells[key].lines) for key in columns})
            for label, row in grid.rows.items()
        }
        part = Grid(grid.corner, {key: grid.columns[key] for key in columns}, rows)
        return use, replace(article, grid=part)
    if not table.is_named:
        found = (_by_key(grid, key, is_alone=len(table.columns) == 1) for key in columns)
    else:
        found = (_by_value(grid, key, is_flag=one.type == FLAG) for key, one in columns.items())
    return [*use, *found] if columns else [], None


def _by_key(grid: Grid, key: str, *, is_alone: bool) -> Line:
    cells = (words(row.label, ": ", paragraph(row.cells[key].lines)) for row in grid.rows.values())
    return Line(words("" if is_alone else f"{grid.columns[key]}. ", joined(cells, "; "), "."))


def _by_value(grid: Grid, key: str, *, is_flag: bool) -> Line:
    """Rows with the same cell share it, and the largest such group need not be named."""
    groups: dict[str, tuple[list[Words], Words]] = {}
    for row in grid.rows.values():
        cell = paragraph(row.cells[key].lines)
        groups.setdefault(plain(cell), ([], cell))[0].append(row.label)
    if is_flag and groups.keys() <= {"yes", "no"}:
        names = groups["yes"][0] if "yes" in groups else [words("none")]
        return sentence(term(grid.columns[key]), ": ", joined(names))
    most = max(groups, key=lambda cell: len(groups[cell][0]))
    rest = [groups.pop(most)[1]] if len(groups[most][0]) > _FEW_COLUMNS and len(groups) > 1 else []
    pairs = [(joined(names), cell) for names, cell in groups.values()]
    pairs += ((words("any other"), cell) for cell in rest)
    # A word straight after a row's name would seem to be part of that name.
    said = [
        words(names, " ", cell) if is_figure(cell) else words(cell, " for ", names)
        for names, cell in pairs
    ]
    return sentence(term(grid.columns[key]), ": ", joined(said, "; "))
