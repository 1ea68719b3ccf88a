"""What a handbook holds, before it is HTML or Markdown. All of its text is plain."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from rulewright.handbook.words import Fragment, Part, Words, capital, joined, plain, words

SEE_FIGURES = Fragment("see the table", "figures")


class Line(NamedTuple):
    words: Words
    below: tuple["Line", ...] = ()
    written: str = ""
    """For an author's description: the text before any figure was filled in."""

    @property
    def is_note(self) -> bool:
        return bool(self.written)


Contents: TypeAlias = dict[str, list[Line]]
"""An article's passages, each under a key by which its earlier wording is found."""


def sentence(*parts: Part, below: Iterable[Line] = ()) -> Line:
    """It ends in a colon where something stands below it, and else in a full stop."""
    (first, *rest), below = words(*parts), tuple(below)
    if first.style in ("", "name"):
        first = first._replace(text=capital(first.text))
    is_closed = plain([first, *rest]).endswith((".”", "!”", "?”"))
    return Line(words(first, rest, ":" if below else "" if is_closed else "."), below)


def continued(line: Line) -> Words:
    """A sentence that is to follow a colon or a comma."""
    first, *rest = line.words
    is_sentence = bool(line.below) or plain(line.words).endswith((".", "”"))
    if is_sentence and first.style in ("", "name") and first.text.split()[0].istitle():
        first = first._replace(text=first.text[0].lower() + first.text[1:])
    return words(first, rest)


def fragments(lines: Iterable[Line]) -> Iterator[Fragment]:
    for line in lines:
        yield from line.words
        yield from fragments(line.below)


def has_figures(lines: Iterable[Line]) -> bool:
    """Any die, or any number but 0."""
    return any(one.style == "figure" and one.text.split()[0] != "0" for one in fragments(lines))


def links(lines: Iterable[Line]) -> list[str]:
    return [*dict.fromkeys(fragment.link for fragment in fragments(lines) if fragment.link)]


def run_on(lines: list[Line]) -> list[Line]:
    """Short sentences, as one paragraph."""
    return [Line(joined((line.words for line in lines), " "))] if lines else []


def prose(text: str) -> Words:
    """An author's words. What stands between backticks is code, as in our own messages."""
    parts = re.split(r"(?<!`)`([^`\n]+)`(?!`)", text.strip())
    return words(*(Fragment(part, "code" * (number % 2)) for number, part in enumerate(parts)))


@dataclass
class Change:
    """What one house rule did to an article, a row or a cell."""

    by: str
    verb: str
    """`added`, `changed` or `removed`."""
    where: Words
    was: list[Line]
    now: list[Line]
    is_one_of_many: bool = False
    """A new article from a house rule that brings so many that each gets only a ◆."""


@dataclass
class Passage:
    lines: list[Line]
    changes: list[Change] = field(default_factory=list)


@dataclass
class GridRow:
    label: Words
    cells: dict[str, Passage]
    changes: list[Change] = field(default_factory=list)


@dataclass
class Grid:
    corner: str
    columns: dict[str, str]
    rows: dict[str, GridRow]
    derived: tuple[str, ...] = ()
    """Columns that only sum up the others, so that a change in them is no news."""
    added_columns: set[str] = field(default_factory=set)
    are_figures: bool = False
    """It is worked out from a condition and a table, and says what each row's figure is."""

    @property
    def in_line(self) -> Words:
        """A table of figures, as in `human, elf 5 °C; golem never`."""
        rows = self.rows.values()
        return joined(
            (words(row.label, " ", row.cells["figure"].lines[0].words) for row in rows), "; "
        )


@dataclass
class Article:
    """One definition."""

    key: str
    title: str
    chapter: str
    passages: dict[str, Passage]
    grid: Grid | None = None
    rulings: dict[str, Passage] = field(default_factory=dict)
    """The readings in force, by the part that each is about, which is empty for the whole."""
    readings: dict[str, list[Line]] = field(default_factory=dict)
    """The same in full, with the other readings and their YAML."""
    settled: list[Line] = field(default_factory=list)
    """The readings in force that a player needs with this rule."""
    example: list[Line] = field(default_factory=list)
    see: list[Line] = field(default_factory=list)
    terms: list["Article"] = field(default_factory=list)
    """The formulas that it names, repeated below it since paper has no links."""
    changes: list[Change] = field(default_factory=list)
    number: str = ""
    is_hidden: bool = False
    """Players meet it only where a rule that uses it has to name it."""

    @property
    def is_added(self) -> bool:
        """Whether the whole of it comes from a house rule."""
        return any(change.verb == "added" and not change.where[1:] for change in self.changes)

    @property
    def all_changes(self) -> list[Change]:
        rows = [*self.grid.rows.values()] if self.grid else []
        cells = (cell for row in rows for cell in row.cells.values())
        parts: list[Passage | GridRow] = [*self.passages.values(), *rows, *cells]
        return [*self.changes, *(change for part in parts for change in part.changes)]

    @property
    def links(self) -> list[str]:
        """The keys of whatever its rules name."""
        rows = self.grid.rows.values() if self.grid else ()
        parts = (*self.passages.values(), *(cell for row in rows for cell in row.cells.values()))
        return links(line for part in parts for line in part.lines)

    @property
    def gist(self) -> list[Line]:
        """What to repeat of it below a rule that names it."""
        parts = (part for key, part in self.passages.items() if key != "text" or self.is_stored)
        lines = [line for part in parts for line in part.lines]
        return [*with_figures(lines, self.grid), *self.see]

    @property
    def marks(self) -> list[str]:
        """Who has changed it, once each."""
        changes = (change for change in self.all_changes if not change.is_one_of_many)
        return [*dict.fromkeys(f"{capital(one.verb)} by {one.by}" for one in changes)]

    @property
    def is_stored(self) -> bool:
        return "holds" in self.passages


def with_figures(lines: list[Line], grid: Grid | None) -> list[Line]:
    """A sentence that is quoted away from its table takes the figures along."""
    if not (grid and grid.are_figures):
        return lines
    return [
        line._replace(
            words=words(*(grid.in_line if part == SEE_FIGURES else part for part in line.words)),
            below=(*with_figures([*line.below], grid),),
        )
        for line in lines
    ]


def passages(**lines: list[Line]) -> dict[str, Passage]:
    return {key: Passage(some) for key, some in lines.items()}
