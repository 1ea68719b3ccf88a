"""Chooses what goes into the opening pages: whatever a player needs most, while there is room."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from rulewright.handbook.excerpts import excerpt
from rulewright.handbook.page import Article, Line, has_figures, links
from rulewright.handbook.words import plain
from rulewright.model.definitions import Column, Table

IN_PLAY = ("triggers", "actions", "tracks", "effects")
_ORDER = ("rolls", "cures", "tracks", "events", "actions", "effects")
_MAIN = _ORDER[:3]
_NUMBER = 21
"""The characters that a name's number and bold type take up."""
_LINE = 25
"""The characters that a line's ragged end wastes."""
_ROW = 75
"""The characters that a line of a table would hold."""
_SHORT = 170
"""An entry of a line or two says much for its room, and so is taken early."""
_LONG, _VERY_LONG = 330, 720
"""An entry that is longer gives way to its description, until there proves to be room."""


@dataclass
class Entry:
    article: Article
    section: str
    lines: list[Line]
    short: list[Line] = field(default_factory=list)
    """The author's description in place of the rule or, for a value, the rule alone."""
    rows: list[tuple[str, list[Line]]] = field(default_factory=list)
    """A track's levels."""
    table: Article | None = None
    columns: set[Column] = field(default_factory=set)
    """Those that its rule has the reader look up."""
    can_wait: bool = False
    """Whether it is of less use than the others of its section."""
    is_own: bool = False
    """Whether it is new in this game, and not from one that it builds on."""

    @property
    def all_lines(self) -> list[Line]:
        return [*self.lines, *(line for _, lines in self.rows for line in lines)]

    @property
    def is_told(self) -> bool:
        return bool(self.all_lines or self.table)

    @property
    def size(self) -> int:
        grid = self.table and self.table.grid
        rows = _LINE * len(self.rows) + (_ROW * (len(grid.rows) + 2) if grid else 0)
        return len(self.article.title) + _NUMBER + _size(self.all_lines) + rows

    @property
    def shortened(self) -> "Entry":
        columns = set() if any(line.is_note for line in self.short) else self.columns
        return replace(self, lines=self.short, columns=columns) if self.short else self

    @property
    def least(self) -> int:
        return min(self.size, self.shortened.size)


def _size(lines: list[Line]) -> int:
    return sum(len(plain(line.words)) + _LINE + _size([*line.below]) for line in lines)


def _plainest(entry: Entry) -> Entry:
    """An action with no figure and no die in it is mostly told by its description."""
    return entry if has_figures(entry.lines) or entry.section != "actions" else entry.shortened


class Pages:
    def __init__(self, entries: dict[str, Entry], tables: dict[Table, Article], room: int) -> None:
        self.entries, self.tables, self.room = entries, tables, room
        self.taken: dict[str, Entry] = {}

    def filled(self, results: list[Entry]) -> dict[str, Entry]:
        """`results` are the values that the rules are for."""
        in_play = [entry for entry in self.entries.values() if entry.article.chapter in IN_PLAY]
        for entry in in_play:
            self.put(replace(entry, lines=[], rows=[], columns=set()), at_any_cost=True)
        in_play.sort(key=lambda entry: (entry.can_wait, _ORDER.index(entry.section)))
        first = [one for one in in_play if one.is_own and not one.can_wait]
        first += (one for one in in_play if one.section in _MAIN and not one.can_wait)
        told = self.put_all(map(_plainest, first), _VERY_LONG)
        told.sort(key=lambda entry: _ORDER.index(entry.section))
        self.put_tables(_LONG)
        asked = [one for one in told if one.is_own or one.section == "rolls"]
        self.put_named(asked, _SHORT, is_urgent=True)
        self.put_tables(_LONG)
        brief = (one for one in in_play if one.least <= _LONG)
        self.put_all(map(_plainest, (one for one in brief if not one.can_wait)), _SHORT)
        self.put_named(told, _LONG, is_urgent=True)
        self.put_tables(_VERY_LONG)
        self.put_named(told, _LONG)
        self.put_all(map(_plainest, in_play), _LONG)
        self.put_all(results, _LONG)
        self.put_tables(2 * _VERY_LONG)
        self.put_named([*self.taken.values()], _VERY_LONG)
        for entry in sorted([*in_play, *results], key=lambda entry: entry.size):
            self.put(entry)
        self.put_named([*self.taken.values()], _VERY_LONG)
        self.put_tables(2 * _VERY_LONG)
        return self.taken

    def put(self, entry: Entry, *, at_any_cost: bool = False) -> bool:
        earlier = self.taken.get(entry.article.key)
        cost = entry.size - (earlier.size if earlier else 0)
        if cost > self.room and not at_any_cost:
            return False
        self.room -= cost
        self.taken[entry.article.key] = entry
        return True

    def put_all(self, entries: Iterable[Entry], longest: int) -> list[Entry]:
        found = []
        for entry in entries:
            if (earlier := self.taken.get(entry.article.key)) and earlier.is_told:
                continue
            forms = [entry, entry.shortened]
            if entry.size > longest:
                forms.sort(key=lambda form: form.size)
            if form := next(filter(self.put, forms), None):
                found.append(form)
        return found

    def put_named(self, entries: list[Entry], longest: int, *, is_urgent: bool = False) -> None:
        """The values and rolls that these name, then those that they name, and so on."""
        seen = {entry.article.key for entry in entries}
        while entries:
            keys = links(line for entry in entries for line in entry.all_lines)
            named = [self.entries[key] for key in keys if key in self.entries and key not in seen]
            seen.update(keys)
            values = [one for one in named if one.article.chapter not in IN_PLAY]
            values = [one for one in values if not (is_urgent and one.can_wait)]
            self.put_all((one for one in values if one.section in _MAIN), _VERY_LONG)
            self.put_all((one for one in values if one.least <= longest), longest)
            entries = [
                self.taken[one.article.key] for one in named if one.article.key in self.taken
            ]

    def put_tables(self, longest: int) -> None:
        used = {column for entry in self.taken.values() for column in entry.columns}
        found = []
        for table, article in self.tables.items():
            lines, part = excerpt(table, article, used)
            found.append(Entry(article, "tables", lines, table=part))
        for entry in sorted(found, key=lambda entry: entry.size):
            if entry.is_told and entry.size <= longest:
                self.put(entry)
