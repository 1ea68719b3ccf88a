"""Marks what house rules have changed, by comparing the handbook's words before and after each.

A changed figure is thus marked in every sentence that it reaches, and not only where it is defined.
"""

from collections.abc import Iterable
from itertools import chain, takewhile
from operator import eq

from rulewright.handbook.page import (
    Article,
    Change,
    Grid,
    GridRow,
    Line,
    Passage,
    fragments,
    with_figures,
)
from rulewright.handbook.words import Words, joined, plain, term, words

_Grids = tuple[Grid | None, Grid | None]
_MANY = 10
_LONG_ENDING = 40
"""Characters that two sentences end with alike, and that are not worth printing twice."""


def compare(before: dict[str, Article], after: dict[str, Article], by: str) -> list[Change]:
    """What `by` changed. `after` gets these marks, and takes over those of `before`."""
    comparison, added = _Comparison(by), []
    for key, new in after.items():
        where = [term(new.title, key)]
        if old := before.get(key):
            comparison.article(old, new, where)
        else:
            gist = (new.passages[part].lines for part in ("text", "is") if part in new.passages)
            added.append(comparison.note("added", where, [], [*chain(*gist)]))
            new.changes.append(added[-1])
    for change in added:
        change.is_one_of_many = len(added) > _MANY
    for key, old in before.items():
        if key not in after:
            comparison.note("removed", [term(old.title)], _whole(old), [])
    comparison.order(before, after)
    # A working value that is filled in wherever it is used has had its change shown there.
    named = {link for article in after.values() for link in article.links}
    unseen = {key for key, one in after.items() if one.is_hidden and key not in named}
    return [change for change in comparison.found if change.where[0].link not in unseen]


def _text(lines: Iterable[Line]) -> list[object]:
    return [(line.written or plain(line.words), _text(line.below)) for line in lines]


def _alike(was: list[Line], now: list[Line]) -> int:
    """How many lines they open with that are the same."""
    return sum(takewhile(bool, map(eq, _text(was), _text(now))))


def _narrowed(was: list[Line], now: list[Line]) -> tuple[list[Line], list[Line]]:
    """The lines that differ, under those that lead to them. Dots stand for the rest."""
    start = _alike(was, now)
    end = _alike(was[start:][::-1], now[start:][::-1])
    old, new = (lines[start : len(lines) - end] for lines in (was, now))
    if not (old and new):
        return was, now
    if len(old) == len(new) == 1 and plain(old[0].words) == plain(new[0].words):
        below = _narrowed([*old[0].below], [*new[0].below])
        old, new = [old[0]._replace(below=(*below[0],))], [new[0]._replace(below=(*below[1],))]
    elif len(old) == len(new) == 1 and _text(old[0].below) == _text(new[0].below):
        old = [_shortened(old[0], new[0])]
    before, after = ([Line(words("…"))] * bool(count) for count in (start, end))
    return before + old + after, before + new + after


def _shortened(old: Line, new: Line) -> Line:
    """Dots stand for a long ending that is as it was."""
    alike = sum(takewhile(bool, map(eq, old.words[::-1], new.words[::-1])))
    if not 0 < alike < len(old.words) or len(plain(old.words[-alike:])) < _LONG_ENDING:
        return old
    return old._replace(words=words(old.words[:-alike], " …"), below=())


def _closed(lines: list[Line]) -> list[Line]:
    """A trigger's timing is quoted without the steps that its colon leads to."""
    return [
        line._replace(words=words(line.words[:-1], "."))
        if line.words[-1:] == words(":") and not line.below
        else line
        for line in lines
    ]


def _row_lines(grid: Grid, row: GridRow) -> list[Line]:
    cells = (
        (grid.columns[key], cell.lines)
        for key, cell in row.cells.items()
        if key not in grid.derived
    )
    return [
        Line(words(f"{name}:"), tuple(lines))
        if lines[1:] or lines[0].below
        else Line(words(f"{name}: ", lines[0].words))
        for name, lines in cells
        if lines
    ]


def _whole(article: Article) -> list[Line]:
    lines = [line for passage in article.passages.values() for line in passage.lines]
    if grid := article.grid:
        lines += (Line(row.label, tuple(_row_lines(grid, row))) for row in grid.rows.values())
    return lines


def _figures(grid: Grid | None) -> list[Line]:
    if not (grid and grid.are_figures):
        return []
    return [Line(words(grid.columns["figure"], ": ", grid.in_line))]


class _Comparison:
    def __init__(self, by: str) -> None:
        self.by = by
        self.found: list[Change] = []

    def note(self, verb: str, where: Words, was: list[Line], now: list[Line]) -> Change:
        self.found.append(Change(self.by, verb, where, _closed(was), _closed(now)))
        return self.found[-1]

    def passage(
        self, old: Passage, new: Passage, where: Words, grids: _Grids = (None, None)
    ) -> None:
        new.changes = [*old.changes]
        if _text(old.lines) != _text(new.lines):
            verb = "changed" if old.lines and new.lines else "added" if new.lines else "removed"
            # The figures go in first, or dots could stand for some that differ.
            was, now = map(with_figures, (old.lines, new.lines), grids)
            new.changes.append(self.note(verb, where, *_narrowed(was, now)))

    def passages(
        self,
        old: dict[str, Passage],
        new: dict[str, Passage],
        where: Words,
        grids: _Grids = (None, None),
    ) -> None:
        for key in {**new, **old}:
            self.passage(old.get(key, Passage([])), new.setdefault(key, Passage([])), where, grids)

    def article(self, old: Article, new: Article, where: Words) -> None:
        new.changes = [*old.changes]
        start = len(self.found)
        self.passages(old.passages, new.passages, where, (old.grid, new.grid))
        if any(grid and grid.are_figures for grid in (old.grid, new.grid)):
            was, now = (_figures(grid) for grid in (old.grid, new.grid))
            told = plain([*fragments(line for one in self.found[start:] for line in one.now)])
            if (
                was
                and now
                and new.grid
                and _text(was) != _text(now)
                and plain(new.grid.in_line) not in told
            ):
                new.changes.append(self.note("changed", where, was, now))
        elif old.grid and new.grid:
            self.grid(old.grid, new.grid, new, where)
        elif old.grid or new.grid:
            new.changes.append(self.note("changed", where, _whole(old), _whole(new)))
        self.passages(old.rulings, new.rulings, words(where, ", ruling"))

    def grid(self, old: Grid, new: Grid, article: Article, where: Words) -> None:
        def place(row: GridRow) -> Words:
            return words(where, ", ", "level " * (new.corner == "Level"), row.label)

        new.added_columns = {*old.added_columns}
        for key, name in old.columns.items():
            if key not in new.columns and key not in old.derived:
                rows = old.rows.values()
                was = [Line(words(row.label, ":"), tuple(row.cells[key].lines)) for row in rows]
                removed = self.note("removed", words(where, f", the column {name}"), was, [])
                article.changes.append(removed)
        for key, name in new.columns.items():
            if key not in old.columns and key not in new.derived:
                cells = ((row.label, row.cells[key].lines) for row in new.rows.values())
                now = joined((words(label, " ", one[0].words) for label, one in cells if one), "; ")
                added = self.note("added", words(where, f", the column {name}"), [], [Line(now)])
                article.changes.append(added)
                new.added_columns.add(key)
        for key, row in new.rows.items():
            if (former := old.rows.get(key)) is None:
                row.changes.append(self.note("added", place(row), [], _row_lines(new, row)))
                continue
            row.changes = [*former.changes]
            if plain(former.label) != plain(row.label):
                labels = [Line(former.label)], [Line(row.label)]
                row.changes.append(self.note("changed", place(row), *labels))
            for column, cell in row.cells.items():
                if column in former.cells and column not in new.derived:
                    heading = f", {new.columns[column].lower()}" if len(row.cells) > 1 else ""
                    self.passage(former.cells[column], cell, words(place(row), heading))
        for key, row in old.rows.items():
            if key not in new.rows:
                article.changes.append(self.note("removed", place(row), _row_lines(old, row), []))

    def order(self, before: dict[str, Article], after: dict[str, Article]) -> None:
        """Which of two triggers goes first is a rule too."""
        was, now = (
            [key for key, article in own.items() if article.chapter == "triggers" and key in other]
            for own, other in ((before, after), (after, before))
        )
        if was != now and sorted(was) == sorted(now):
            moved = [number for number, key in enumerate(was) if key != now[number]]
            names = ([term(after[key].title, key) for key in keys] for keys in (was, now))
            old, new = ([Line(joined(some[moved[0] : moved[-1] + 1]))] for some in names)
            self.note("changed", words("The order of things that fall due together"), old, new)
