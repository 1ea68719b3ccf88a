"""Tells whether a house rule has altered what a note was written about, and left the note."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from rulewright.checking.lints.usage import words_in
from rulewright.loading.book import Alteration, Book, Path
from rulewright.loading.shapes import PROSE, SECTIONS
from rulewright.loading.yaml.nodes import Mapping, Scalar, is_previous

_NOT_PLAY = PROSE | {"hidden", "aliases"}
_READ = ("rule", "table", "check", "action", "unit")
"""The kinds whose figures count for whatever reads them."""
_SELF_CONTAINED = ("levels", "rows", "outcomes")


class Outdated:
    def __init__(self, book: Book) -> None:
        self.book = book
        self._ranks = {one.document.source: rank for rank, one in enumerate(book.rulesets)}
        self._changes: dict[Path, list[Alteration]] = defaultdict(list)
        for change in book.alterations:
            is_note = len(change.path) > 1 and change.path[-1] in _NOT_PLAY
            if not (is_note or (change.after and is_previous(change.after))):
                self._changes[_definition(change.path)].append(change)

    def rank(self, note: Scalar) -> int:
        """The place among the rulesets of the one that it is written in."""
        return self._ranks.get(note.span.source, len(self._ranks))

    def rank_of(self, change: Alteration) -> int:
        return self._ranks[change.by.document.source]

    def touching(self, path: Path, rank: int) -> Iterator[Alteration]:
        """What rulesets after that rank do to this place, to a part of it, or to its holder."""
        for change in self._changes.get(_definition(path), ()):
            shared = min(len(path), len(change.path))
            if change.path[:shared] == path[:shared] and self.rank_of(change) > rank:
                yield change

    def is_altered(self, note: Scalar, fields: Mapping, path: Path) -> bool:
        """Whether its holder, or a figure that this reads, was altered after it was written."""
        rank = self.rank(note)
        if not path:
            return self._is_ruleset_altered(rank)
        is_part = len(path) > 2 and path[1] in _SELF_CONTAINED
        if any(self.touching(path if is_part else _definition(path), rank)):
            return True
        own = path[0] if is_part else None  # another row or level is no concern of this one
        read = (word for word in words_in(fields, keys=False) if word != own)
        return any(self._last_altered.get(word, -1) > rank for word in read)

    def _is_ruleset_altered(self, rank: int) -> bool:
        ruleset = self.book.rulesets[rank]
        root = ruleset.document.root
        own = {key for section in SECTIONS for key in root.within(section).entries}
        own |= {_definition(one.path)[-1] for one in self.book.alterations if one.by is ruleset}
        changes = (one for path, some in self._changes.items() if path[-1] in own for one in some)
        return any(self.rank_of(change) > rank for change in changes)

    @cached_property
    def _last_altered(self) -> dict[str, int]:
        """For each name, the rank of the last ruleset to alter it or something that it reads."""
        defined = (*self.book.units.items(), *self.book.definitions.items())
        readable = {key: one.body for key, one in defined if one.kind in _READ}
        readers = defaultdict(list)
        for key, body in readable.items():
            for word in {*words_in(body, keys=False)}:
                readers[word].append(key)
        altered = ((self.rank_of(some[-1]), path[-1]) for path, some in self._changes.items())
        found: dict[str, int] = {}
        for rank, key in sorted(altered, reverse=True):
            pending = [key] if key in readable else []
            while pending:
                if (name := pending.pop()) not in found:
                    found[name] = rank
                    pending += readers[name]
        return found


def _definition(path: Path) -> Path:
    return path[: 2 if path[0] == "units" else 1]
