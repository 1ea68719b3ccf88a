"""Finds rulesets and scenarios: bundled, on the disk, or handed over as text."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple, TypeAlias

from rulewright.base.cache import CACHE
from rulewright.base.errors import Findings, RulesError, RulewrightError
from rulewright.base.filenames import for_system, from_system
from rulewright.base.limits import Limits
from rulewright.base.names import name_key, nearest, suggest
from rulewright.base.offers import did_you_mean, offer
from rulewright.base.spans import Source, Span
from rulewright.loading.folders import Folder, FolderFile
from rulewright.loading.schema import validate
from rulewright.loading.shapes import RULESET
from rulewright.loading.yaml.nodes import Items, Mapping, Node, Scalar, items_of, wrong_shape
from rulewright.loading.yaml.reader import read_file

FORMAT = 1
SUFFIXES = (".yaml", ".yml")
_KNOWN_KEYS = {*RULESET.keys_holding("collection", "open", "file", "path"), "party", "steps"}


@dataclass(frozen=True)
class RulesText:
    """A ruleset or a scenario given as text. It can reach no file.

    It may extend bundled rulesets, and other texts loaded with it, by their `name` or `file`.
    """

    text: str
    file: str = "<text>"
    """What messages call it."""


Reference: TypeAlias = str | os.PathLike[str] | RulesText | FolderFile


class Address(NamedTuple):
    """Where a file is. Exactly one of `path` and `text` is set."""

    name: str
    path: Path | None = None
    text: RulesText | None = None
    bundled: str | None = None
    folder: Folder | None = None
    """What it, and the files that it names, must stay inside."""

    @property
    def identity(self) -> object:
        return self.path.resolve() if self.path else self.text


@dataclass(eq=False)
class Document:
    address: Address
    root: Mapping
    is_clean: bool
    """Nothing has been reported about it or patched in it, so its nodes follow from its text."""

    @property
    def source(self) -> Source:
        return self.root.span.source

    @cached_property
    def name_key(self) -> str:
        return name_key(self.root.text("name") or "")

    @property
    def alters(self) -> bool:
        return any(key in self.root for key in ("change", "add", "remove"))

    @property
    def is_scenario(self) -> bool:
        root = self.root
        if "name" in root:
            return "steps" in root and isinstance(root.get("rules"), Scalar)
        return "steps" in root or "party" in root

    def validate(self, schema: str, findings: Findings) -> None:
        """Hold it against a schema, unless the same text is known to fit."""
        key = f"valid {schema} {self.source.text}".encode()
        if self.is_clean and CACHE.get(key):
            return
        found = Findings()
        validate(self.root, schema, found)
        findings.merge(found)
        self.is_clean &= not found.count
        if self.is_clean:
            CACHE.put(key, "valid")


@cache
def bundled() -> dict[str, Address]:
    """Every bundled ruleset and scenario, by name."""
    folder = Path(str(files("rulewright.rulesets")))
    names = {path.relative_to(folder).with_suffix("").as_posix() for path in folder.rglob("*.yaml")}
    return {
        name: Address(f"rulesets/{name}.yaml", folder / f"{name}.yaml", bundled=name)
        for name in sorted(names)
    }


def is_yaml(path: str | Path) -> bool:
    return str(path).lower().endswith(SUFFIXES)


class Resolver:
    """The files of one load, each read once."""

    def __init__(self, limits: Limits, findings: Findings, given: Iterable[Reference] = ()) -> None:
        self.limits = limits
        self.findings = findings
        self._texts = [text for text in given if isinstance(text, RulesText)]
        self._bundled = {name_key(name): address for name, address in bundled().items()}
        self._documents: dict[object, Document | RulewrightError] = {}
        """Failures too, so that a file that is named many times is still read once."""

    def open(self, reference: Reference) -> Document:
        if isinstance(reference, RulesText):
            return self._document(Address(reference.file, text=reference), None)
        if isinstance(reference, FolderFile):
            return self._in_folder(reference.folder, reference.name, reference.folder.path, None)
        if isinstance(reference, str) and (address := self._bundled.get(name_key(reference))):
            return self._document(address, None)
        if not isinstance(reference, str | os.PathLike):
            raise RulesError("no-file", f"{reference!r} is neither a name nor a path.")
        return self._on_disk(os.fspath(reference), Path(), None)

    def open_from(self, written: Scalar, within: Document) -> Document:
        """The file that another one names."""
        name = written.text.strip().replace("\\", "/")
        if within.address.text and (text := self._text_named(name, within)):
            return text
        if address := self._bundled.get(name_key(name)):
            return self._document(address, written.span)
        if within.address.path is None:
            texts = [text.file for text in self._texts if text is not within.address.text]
            close = suggest(name, [*texts, *bundled()], most=0)
            others = "a bundled ruleset nor one of the texts given with this one"
            hint = close or "Rules given as text cannot reach a file."
            raise RulesError("no-file", f"`{name}` is neither {others}.", written.span, hint)
        folder = within.address.path.parent
        if within.address.folder:
            return self._in_folder(within.address.folder, name, folder, written.span)
        if not is_yaml(name):
            raise self._missing(name, folder, written.span)
        return self._on_disk(name, folder, written.span, os.path.dirname(within.address.name))

    def _text_named(self, name: str, within: Document) -> Document | None:
        others = [text for text in self._texts if text is not within.address.text]
        path, key = os.path.normpath(name), name_key(name)
        for text in others:
            if os.path.normpath(text.file) == path:
                return self.open(text)
        for document in map(self.open, others):
            if document.name_key == key:
                return document
        return None

    def _on_disk(self, name: str, folder: Path, span: Span | None, shown_in: str = "") -> Document:
        path = folder / for_system(name)
        if not self._is_file(path):
            raise self._missing(name, folder, span)
        shown = from_system(os.path.normpath(os.path.join(shown_in, name)))
        return self._document(Address(shown, Path(os.path.realpath(path.parent), path.name)), span)

    def _in_folder(self, folder: Folder, name: str, start: Path, span: Span | None) -> Document:
        path = folder._inside(start / for_system(name), span)
        if not (is_yaml(name) and (path in folder._drafts or self._is_file(path))):
            # By its resolved path, so that the hint looks at nothing outside the folder.
            raise self._missing(Path(os.path.relpath(path, start)).as_posix(), start, span)
        return self._document(Address(folder._name(path), path, folder=folder), span)

    def _missing(self, name: str, folder: Path, span: Span | None) -> RulesError:
        path = folder / name
        if name and os.path.isdir(path):
            return RulesError("no-file", f"`{name}` is a folder.", span, "Name a file in it.")
        prefix = name[: len(name) - len(path.name)]
        try:
            beside = [prefix + other for other in os.listdir(path.parent) if is_yaml(other)]
        except (OSError, ValueError):
            beside = []
        close = nearest(name, [*bundled(), *beside])
        what = "file" if is_yaml(name) else "bundled ruleset, scenario or `.yaml` file"
        hint = did_you_mean(close) if close else "`rulewright list` shows what is bundled."
        if span and is_yaml(name) and not close and span.file and not os.path.isabs(name):
            hint = "A path starts from the folder of this file, as in `../base/rules.yaml`."
        elif span and not close:
            hint += " Name a file by its path from this one, with `.yaml`."
        return RulesError("no-file", f"There is no {what} called `{name}`.", span, hint)

    def _document(self, address: Address, span: Span | None) -> Document:
        identity = address.identity
        if identity not in self._documents:
            if len(self._documents) >= self.limits.files:
                raise self.limits._passed("files", span)
            # An app lowers its limits for untrusted files, and bundled ones are trusted.
            limits = Limits() if address.bundled else self.limits
            try:
                self._documents[identity] = self._read(address, span, limits)
            except RulewrightError as error:
                self._documents[identity] = error
        found = self._documents[identity]
        if isinstance(found, RulewrightError):
            raise found.with_traceback(None)
        return found

    def _is_file(self, path: Path) -> bool:
        return os.path.isfile(path)

    def _read(self, address: Address, span: Span | None, limits: Limits) -> Document:
        return self._parsed(address, read_bytes(address, span, limits), limits)

    def _parsed(self, address: Address, data: bytes, limits: Limits) -> Document:
        if len(data) > limits.file_bytes:
            raise limits._passed("file_bytes", Span(Source(address.name, ""), 0, 0))
        root, is_clean = read_file(data, address.name, limits, self.findings)
        return Document(address, _as_rules(root), is_clean)


def read_bytes(address: Address, span: Span | None, limits: Limits) -> bytes:
    top = Span(Source(address.name, ""), 0, 0)
    if address.text:
        data = address.text.text.encode("utf-8", "surrogatepass")
    elif address.folder and address.path in address.folder._drafts:
        data = address.folder._drafts[address.path].encode("utf-8", "surrogatepass")
    else:
        try:
            with open(address.path or "", "rb") as file:
                data = file.read(limits.file_bytes + 1)
        except OSError as error:
            message = f"`{address.name}` cannot be read: {error.strerror}."
            raise RulesError("no-file", message, span or top) from None
    return data


def _as_rules(root: Node) -> Mapping:
    keys = {key for part in items_of(root) if isinstance(part, Mapping) for key in part.entries}
    is_list = isinstance(root, Items)
    # Some other program's YAML has not one key of ours.
    if (is_list or len(keys) > 1) and not keys & (_KNOWN_KEYS | (set() if is_list else {"name"})):
        message = "This looks like neither a ruleset nor a scenario."
        hint = "Rules start with `name: …`. To have a file left alone, use `--exclude`."
        raise RulesError("not-rules", message, root.span._replace(end=root.span.start + 1), hint)
    if not isinstance(root, Mapping):
        raise wrong_shape(root, "a ruleset or a scenario, with keys such as `name:`")
    _check_format(root)
    return root


def _check_format(root: Mapping) -> None:
    written = root.text("format")
    if written is None or written == str(FORMAT):
        return
    span = root["format"].span
    if written.isascii() and written.isdigit() and written.strip("0"):
        message = f"This file is in format {written}, which needs a newer release of Rulewright."
        raise RulesError("newer-format", message, span, f"This release reads format {FORMAT}.")
    raise RulesError(
        "bad-value", f"`{written}` is not a format.", span, offer("Write `{}`.", str(FORMAT))
    )
