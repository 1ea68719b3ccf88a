"""Loads files as `check` does, but from an editor's texts, and keeps what has not changed."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from rulewright.api.loading import Loader
from rulewright.base.diagnostics import Diagnostic
from rulewright.base.errors import Findings, RulewrightError
from rulewright.base.filenames import for_system, from_system
from rulewright.base.limits import Limits
from rulewright.base.spans import Span
from rulewright.checking.checker import Checked, UnfinishedCheckError, check_book
from rulewright.checking.symbols import Symbols
from rulewright.loading.book import Ruleset
from rulewright.loading.folders import Folder
from rulewright.loading.linker import link
from rulewright.loading.resolver import Address, Document, Reference, Resolver, bundled, read_bytes

_KEPT_BASES = 8


@cache
def _bundled_paths() -> frozenset[object]:
    return frozenset(address.identity for address in bundled().values())


class Files:
    """The texts that an editor has open, over the disk or a folder."""

    def __init__(self, folder: Folder | None, limits: Limits, over: Sequence[Reference]) -> None:
        self.folder = folder
        self.limits = limits
        self.over = tuple(over)
        self.drafts: dict[Path, str] = {}
        self.kept: dict[Address, tuple[bytes, Document]] = {}
        self.alone = lru_cache(_KEPT_BASES)(self._alone)

    def path(self, file: str) -> Path:
        if self.folder:
            return self.folder._inside(file)
        return Path(os.path.realpath(for_system(file)))

    def name(self, path: Path) -> str:
        return self.folder._name(path) if self.folder else from_system(str(path))

    def name_of(self, address: Address) -> str:
        if address.path is None or (self.folder and not address.folder):
            return address.name
        return self.name(address.path.resolve())

    def is_bundled(self, address: Address) -> bool:
        return address.identity in _bundled_paths()

    def reference(self, file: str) -> Reference:
        return self.folder.file(file) if self.folder else Path(for_system(file))

    def data(self, address: Address, span: Span | None = None) -> bytes:
        draft = self.drafts.get(address.path.resolve()) if address.path else None
        if draft is None:
            return read_bytes(address, span, Limits() if address.bundled else self.limits)
        return draft.encode("utf-8", "surrogatepass")

    def text(self, file: str) -> str:
        """Empty for one that cannot be read, which loading then reports."""
        path = self.path(file)
        if path in self.drafts:
            return self.drafts[path]
        with suppress(RulewrightError):
            data = self.data(Address(file, path, folder=self.folder))
            is_wide = data.startswith((b"\xff\xfe", b"\xfe\xff"))
            return data.decode("utf-16" if is_wide else "utf-8-sig", "replace")
        return ""

    def exists(self, path: Path) -> bool:
        return os.path.isfile(path) or any(
            path.name == draft.name and path.resolve() == draft for draft in self.drafts
        )

    def _alone(self, bases: "Bases") -> tuple[Checked | None, list[Diagnostic]]:
        findings, checked = Findings(), None
        with findings.collecting():
            checked = check_book(link(bases.rulesets, self.limits, findings), self.limits, findings)
            checked.texts.are_worded = not findings.errors
        return checked, findings.all()


@dataclass(eq=False)
class Bases:
    """Rulesets as a key: those of two loads are equal if they have the very same documents."""

    rulesets: list[Ruleset]

    def _documents(self) -> tuple[Document, ...]:
        return tuple(ruleset.document for ruleset in self.rulesets)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Bases) and self._documents() == other._documents()

    def __hash__(self) -> int:
        return hash(self._documents())


class DraftResolver(Resolver):
    """Notes all that it reads, so that the result can be known to be out of date."""

    def __init__(self, files: Files, findings: Findings, instead: Mapping[str, str]) -> None:
        super().__init__(files.limits, findings, files.over)
        self.files = files
        self.instead = instead
        self.read: dict[Address, bytes | None] = {}
        self.sought: dict[Path, bool] = {}

    def is_current(self, but: str | None = None) -> bool:
        """`but` is a file whose changes do not count."""
        files = self.files
        for address, data in self.read.items():
            now = None
            with suppress(RulewrightError):
                now = files.data(address)
            if now != data and files.name_of(address) != but:
                return False
        return all(files.exists(path) == found for path, found in self.sought.items())

    def _is_file(self, path: Path) -> bool:
        return self.sought.setdefault(path, self.files.exists(path))

    def _read(self, address: Address, span: Span | None, limits: Limits) -> Document:
        self.read[address] = None
        data = self.read[address] = self.files.data(address, span)
        if (text := self.instead.get(self.files.name_of(address))) is not None:
            return self._parsed(address, text.encode("utf-8", "surrogatepass"), limits)
        kept = self.files.kept.get(address)
        if not (kept and kept[0] == data and kept[1].is_clean):
            kept = self.files.kept[address] = data, self._parsed(address, data, limits)
        return kept[1]


class DraftLoader(Loader):
    """Holds on to the checked rules, whatever is wrong with them."""

    resolver: DraftResolver
    symbols: Symbols

    def __init__(self, files: Files, instead: Mapping[str, str]) -> None:
        super().__init__(files.limits)
        self.resolver = DraftResolver(files, self.findings, instead)
        self.symbols = Symbols()
        self.checked: Checked | None = None
        self.is_sound = False
        """Whether the rules can be played. Their examples may still have errors."""

    def check_rulesets(self, rulesets: list[Ruleset]) -> Checked:
        try:
            self.checked = super().check_rulesets(rulesets)
        except UnfinishedCheckError as stop:
            self.checked = stop.checked
            self.checked.texts.are_worded = False
            raise
        self.is_sound = self.checked.texts.are_worded = not self.findings.errors
        return self.checked

    def _errors_of(self, rulesets: list[Ruleset]) -> list[Diagnostic]:
        return [*self.resolver.files.alone(Bases(rulesets))[1], *self._reading_diagnostics]
