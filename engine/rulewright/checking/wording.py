"""Puts one note into the words that are shown. `texts.py` says when."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import get_args

from rulewright.base.errors import AlreadyReportedError, Findings, RulewrightError
from rulewright.checking import rulings
from rulewright.checking.fixed_figures import Figure, FixedFigures
from rulewright.checking.outdated import Outdated
from rulewright.checking.rulings import Ruling
from rulewright.checking.symbols import Symbols
from rulewright.loading.book import Book, Path
from rulewright.loading.linker import link
from rulewright.loading.yaml.nodes import Mapping, Scalar, scalar
from rulewright.model.display import in_each_system
from rulewright.model.expressions import Mode
from rulewright.model.model import Model
from rulewright.model.prose import BESIDE_CHANGES, BRACES, ORIGINAL, has_figures
from rulewright.values.unit_table import UnitSystem

_MODES = set(get_args(Mode))
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")
_CLAUSE_START = re.compile(r"(, (?:and|but|or|so) |; )")


class Wording:
    def __init__(self, model: Model, book: Book, symbols: Symbols) -> None:
        self.model, self.book = model, book
        self.figures = FixedFigures(model, book, symbols)
        self._earlier: dict[int, FixedFigures | None] = {}

    @cached_property
    def outdated(self) -> Outdated:
        return Outdated(self.book)

    def shown(self, fields: Mapping, key: str, path: Path) -> str:
        if key == "ruling":
            return self.ruling(fields, path).shown
        node = scalar(fields["text" if key == BESIDE_CHANGES else key])
        words = node.text.strip()
        if key == BESIDE_CHANGES:
            words = _without_changes(words, fields)
        is_outdated = key != "title" and self._is_outdated(words, node, fields, path)
        return self.filled(words, path, self.outdated.rank(node), is_outdated)

    def ruling(self, fields: Mapping, path: Path) -> Ruling:
        node = scalar(fields["ruling"])
        rank = self.outdated.rank(node)

        def fill(words: str, claims: str) -> str:
            return self.filled(words, path, rank, self._is_outdated(claims, node, fields, path))

        choices = rulings.Choices(self.figures, self.outdated, rank, path)
        return rulings.read(node.text.strip(), choices, fill)

    def _is_outdated(self, words: str, node: Scalar, fields: Mapping, path: Path) -> bool:
        is_altered = self.book.alterations and self.outdated.is_altered(node, fields, path)
        return bool(is_altered) and has_figures(BRACES.sub("", words))

    def filled(
        self, words: str, path: Path = (), rank: int | None = None, is_outdated: bool = False
    ) -> str:
        """`rank` is the place among the rulesets of the one that holds these words."""
        found: dict[str, Figure] = {}
        for braces, figure, is_former in self.named_in(words, path, rank):
            if figure:
                found[braces[0]] = figure
                is_outdated |= is_former
        named = {one.path for one in found.values() if one.is_amount and one.path[:-2] == path}
        if named and path and rank is not None:
            # As in "Strength and Agility {add.agility}", one amount may stand for several.
            changes = (
                change.path for change in self.outdated.touching(path, rank) if change.before
            )
            is_outdated |= any(
                at not in named and _MODES & {*at[len(path) :][:1]} for at in changes
            )

        def in_system(system: UnitSystem | None) -> str:
            room = self.model.limits.text_length

            def figure(braces: re.Match[str]) -> str:
                nonlocal room
                known = found.get(braces[0]) if room > 0 else None
                amount = known.words(system) if known else braces[0]
                room -= len(amount)
                return amount

            return BRACES.sub(figure, words) + f" {ORIGINAL}" * is_outdated

        return in_each_system(in_system)

    def named_in(
        self, words: str, path: Path, rank: int | None
    ) -> Iterator[tuple[re.Match[str], Figure | None, bool]]:
        """Each pair of braces, its figure, and whether that was fixed only before a house rule."""
        for braces in {found[0]: found for found in BRACES.finditer(words)}.values():
            figure, former = self.figures.named(braces[1], path), None
            if figure is None and rank is not None and (earlier := self._as_first_written(rank)):
                former = earlier.named(braces[1], path)
            yield braces, figure or former, former is not None

    def _as_first_written(self, rank: int) -> FixedFigures | None:
        """The figures of the rules before anything was laid over the ruleset of this rank."""
        from rulewright.checking.checker import check_book

        if rank not in self._earlier and self.book.rulesets[rank + 1 :]:
            findings, limits, figures = Findings(), self.model.limits, None
            with suppress(RulewrightError, AlreadyReportedError):
                book = link(self.book.rulesets[: rank + 1], limits, findings)
                figures = FixedFigures(*check_book(book, limits, findings, lints=False))
            self._earlier[rank] = None if findings.errors else figures
        return self._earlier.get(rank)


def _without_changes(words: str, fields: Mapping) -> str:
    """Leaves out each clause whose only figures are the effect's own, such as `{add.speed}`."""
    modes = {mode for mode in _MODES if mode in fields}
    # The `d20` of a target called `d20_modifier` is no figure.
    named = {
        word for mode in modes for key in fields.within(mode).entries for word in key.split("_")
    }

    def repeats(clause: str) -> bool:
        firsts = {name.strip(" -").partition(".")[0] for name in BRACES.findall(clause)}
        others = (word for word in BRACES.sub("", clause).split() if word.lower() not in named)
        return bool(firsts) and firsts <= modes and not has_figures(" ".join(others))

    def shortened(sentence: str) -> str:
        body = sentence.rstrip(".!?")
        parts = ["", *_CLAUSE_START.split(body)]
        kept = [pair for pair in zip(parts[::2], parts[1::2], strict=True) if not repeats(pair[1])]
        if not kept:
            return ""
        (link, first), *others = kept
        first = first[:1].upper() + first[1:] if link else first
        return first + "".join(map("".join, others)) + sentence[len(body) :]

    sentences = _SENTENCE_END.split(words)
    left = [*map(shortened, sentences)]
    return words if left == sentences else " ".join(filter(None, left))
