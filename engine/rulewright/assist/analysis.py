"""One file, checked with all that it builds on."""

import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property

from rulewright.api.checking import check_file
from rulewright.assist.files import Bases, DraftLoader, Files
from rulewright.assist.lines import without_definition, without_entry
from rulewright.assist.results import Location
from rulewright.base.errors import RulewrightError
from rulewright.base.spans import Span
from rulewright.checking.checker import Checked
from rulewright.checking.symbols import Symbols
from rulewright.loading.book import Book
from rulewright.loading.resolver import Document
from rulewright.model.model import Model
from rulewright.values.unit_table import UnitTable

_MOST_REPAIRS = 8


class Analysis:
    """`instead` has texts to take in place of some files."""

    def __init__(self, files: Files, file: str, instead: Mapping[str, str] | None = None) -> None:
        self.files, self.file, self._instead = files, file, dict(instead or {})
        self.text = self._instead.get(file, files.text(file))
        self.loader = loader = DraftLoader(files, self._instead)
        check_file(loader, files.reference(file), files.over, ())
        self.diagnostics = loader.findings.all()
        self.errors = [found for found in self.diagnostics if found.severity == "error"]
        self.checked = loader.checked or Checked(
            Model(files.limits, UnitTable()), Book(), Symbols()
        )
        self.document: Document | None = None
        with suppress(RulewrightError):
            self.document = loader.resolver.open(files.reference(file))
        self._sources = {
            address.name: (files.name_of(address), files.is_bundled(address))
            for address in loader.resolver.read
        }
        self.loaded = {name for name, _ in self._sources.values()}

    def is_current(self, but: str | None = None) -> bool:
        return self.loader.resolver.is_current(but)

    def locate(self, span: Span) -> Location:
        file, is_bundled = self._sources.get(span.file, (span.file, False))
        text = span.source.text  # a fault at its very end is underlined past it
        return Location(
            file, min(span.start, len(text)), min(span.end, len(text)), text, is_bundled
        )

    def place(self, span: Span) -> str:
        """For a message: its file, from the folder of this one, with its line and column."""
        file = self.locate(span).file
        with suppress(ValueError):  # on another drive
            file = (
                os.path.relpath(file, os.path.dirname(self.file)) if os.path.isabs(file) else file
            )
        return f"{file}:{span.line}:{span.column}"

    @cached_property
    def repaired(self) -> "Analysis":
        """With blanks for the entries that kept the checker from running. Offsets stay the same."""
        return self._blanked(without_entry, lambda attempt: attempt.loader.checked is not None)

    @cached_property
    def playable(self) -> "Analysis | None":
        """With blanks for the definitions and changes that have errors, and for what uses them."""
        attempt = self._blanked(without_definition, lambda attempt: attempt.loader.is_sound)
        return attempt if attempt.loader.is_sound else None

    def _blanked(
        self, blank: Callable[[str, int], str], is_enough: "Callable[[Analysis], bool]"
    ) -> "Analysis":
        attempt = self
        for _ in range(_MOST_REPAIRS):
            if is_enough(attempt):
                break
            texts: dict[str, str] = {}
            for error in attempt.errors:
                # A key that is missing at the top would take the file's first entry with it.
                is_of_file = error.code == "missing-key" and error.column == 1
                if error._span and error._span.source.text and not is_of_file:
                    at = attempt.locate(error._span)
                    texts[at.file] = blank(texts.get(at.file, at.text), at.start)
            if (instead := attempt._instead | texts) == attempt._instead:
                break
            attempt = Analysis(self.files, self.file, instead)
        return attempt

    @property
    def base(self) -> Checked | None:
        """The rules before this file is laid over them."""
        rulesets = self.checked.book.rulesets
        if len(rulesets) < 2 or rulesets[-1].document is not self.document:
            return None
        return self.files.alone(Bases(rulesets[:-1]))[0]
