"""What a handbook holds, before it is HTML or Markdown. All of its text is plain."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from rulewright.handbook.words import Fragment, Part, Words, capital, joined, plain, words


class Line(NamedTuple):
    words: Words
    below: tuple["Line", ...] = ()
    is_note: bool = False
    """The author's description, as against what the engine does."""


Contents: TypeAlias = dict[str, list[Line]]
"""An article's passages, each under a key by which its earlier wording is found."""


def sentence(*parts: Part, below: Iterable[Line] = ()) -> Line:
    """It ends in a colon where something stands below it, and else in a full stop."""
    (first, *rest), below = words(*parts), tuple(below)
    if first.style in ("", "name"):
        first = first._replace(text=capital(first.text))
    is_closed = plain([first, *rest]).endswith((".”", "!”", "?”"))
    return Line(words(first, rest, ":" if below else "" if is_closed else "."), below)


def fragments(lines: Iterable[Line]) -> Iterator[Fragment]:
    for line in lines:
        yield from line.words
        yield from fragments(line.below)


def run_on(lines: list[Line]) -> list[Line]:
    """Short sentences, as one paragraph."""
    return [Line(joined((line.words for line in lines), " "))] if lines else []


def prose(text: str) -> Words:
    """An author's words. What stands between backticks is code, as in our own messages."""
    parts = re.split(r"(?<!`)`([^`\n]+)`(?!`)", text.strip())
    return words(*(Fragment(part, "code" * (number % 2)) for number, part in enumerate(parts)))


def note(text: str | None) -> list[Line]:
    return [Line(prose(text), is_note=True)] if text else []


@dataclass
class Change:
    """What one house rule did to an article, a row or a cell."""

    by: str
    verb: str
    """`added`, `changed` or `removed`."""
    where: Words
    was: list[Line]
    now: list[Line]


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


@dataclass
class Article:
    """One definition."""

    key: str
    title: str
    chapter: str
    passages: dict[str, Passage]
    grid: Grid | None = None
    rulings: dict[str, Passage] = field(default_factory=dict)
    """By the part that each is about, which is empty for the whole."""
    see: list[Line] = field(default_factory=list)
    terms: list["Article"] = field(default_factory=list)
    """The formulas that it names, repeated below it since paper has no links."""
    changes: list[Change] = field(default_factory=list)

    @property
    def is_added(self) -> bool:
        """Whether the whole of it comes from a house rule."""
        return any(change.verb == "added" and not change.where[1:] for change in self.changes)

    @property
    def has_old_rulings(self) -> bool:
        """Whether a house rule has changed the article, and left its rulings as they were."""
        rows = self.grid.rows.values() if self.grid else ()
        parts = (*self.passages.values(), *(cell for row in rows for cell in row.cells.values()))
        is_changed = any(part.changes for part in parts)
        return is_changed and not any(ruling.changes for ruling in self.rulings.values())


def passages(**lines: list[Line]) -> dict[str, Passage]:
    return {key: Passage(some) for key, some in lines.items()}
