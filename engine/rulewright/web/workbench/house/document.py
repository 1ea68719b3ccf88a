"""A house rule's file, and the text that an editor holds for it."""

import os
import re
import secrets
import shutil
import threading
from contextlib import suppress
from itertools import count
from pathlib import Path, PurePosixPath

from ruamel.yaml.reader import Reader, ReaderError

import rulewright
from rulewright import Folder, GivenError, Limits, SaveError
from rulewright.web.workbench.catalog import is_bundled
from rulewright.web.workbench.house.outline import on_one_line
from rulewright.web.workbench.house.splicing import LINE_END, line_end_of

_MARK = "\ufeff"
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
# Two tabs must not both find the file unchanged, and both write it.
_WRITING = threading.Lock()


def with_plain_line_ends(text: str) -> str:
    return LINE_END.sub("\n", text)


class Document:
    """Nothing is written until `save`, which never replaces what this has not read."""

    def __init__(self, folder: Folder, name: str, start: str | None = None) -> None:
        """`start` is the text of a file that is yet to be made."""
        self.file = folder.file(name)
        self.name = self.file.name
        self.text = self._clean = start or ""
        self.is_overtaken = False
        """Whether the file has changed in a way that `follow` could not take in."""
        self._bytes: bytes | None = None
        self._encoding, self._mark = "utf-8", ""
        if not self.name.lower().endswith((".yaml", ".yml")):
            raise GivenError("no-file", f"`{name}` is neither bundled nor a `.yaml` file.")
        if start is None:
            self.reload()

    @classmethod
    def over(cls, folder: Folder, bases: list[str], name: str = "") -> "Document":
        """A new house rule. Unless it is named, it takes a name that is free."""
        stem = f"our-{PurePosixPath(bases[0]).stem}"
        names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
        name = name or next(n for n in names if not os.path.lexists(folder.path / f"{n}.yaml"))
        if os.path.lexists(folder.path / f"{name}.yaml"):
            hint = "Choose another name."
            raise GivenError("already-exists", f"`{name}.yaml` exists already.", None, hint)
        extends = on_one_line(bases[0] if len(bases) == 1 else bases)
        return cls(folder, f"{name}.yaml", f"name: {on_one_line(name)}\nextends: {extends}\n")

    @property
    def exists(self) -> bool:
        return self._bytes is not None

    @property
    def is_dirty(self) -> bool:
        return self.text != self._clean

    def retype(self, typed: str) -> None:
        """Take an editor's text, whose lines all end alike. Untouched lines keep their own ends."""
        if typed == with_plain_line_ends(self._clean):
            self.text = self._clean
            return
        old, new, end = _LINE.findall(self.text), _LINE.findall(typed), line_end_of(self.text)
        plain = [*map(with_plain_line_ends, old)]
        head = _alike(plain, new)
        tail = _alike(plain[head:][::-1], new[head:][::-1])
        middle = "".join(new[head : len(new) - tail]).replace("\n", end)
        self.text = "".join([*old[:head], middle, *old[len(old) - tail :]])

    def follow(self) -> None:
        """Take in what somebody else has written, unless that would lose something."""
        found = self._read()
        self.is_overtaken = found != self._bytes
        if self.is_overtaken and self.exists and found is not None and not self.is_dirty:
            self._take(found)

    def reload(self) -> None:
        self._take(self._read())

    def save(self, text: str, *, anyway: bool = False) -> None:
        path = self.file.path
        if is_bundled(path):
            message = f"`{self.name}` would be among the rules that come with Rulewright."
            raise SaveError("cannot-write", message, None, "Serve a folder of your own.")
        with _WRITING:
            if not anyway and self._read() != self._bytes:
                self.is_overtaken = True
                message = f"`{self.name}` has changed on disk, so it was not written."
                raise SaveError("changed-on-disk", message, None, "Choose which version to keep.")
            try:
                data = (self._mark + text).encode(self._encoding)
                _replace(path, data)
            except (OSError, ValueError) as error:
                message = f"`{self.name}` was not written: {error.args[-1]}."
                raise SaveError("cannot-write", message) from None
        self._bytes, self.is_overtaken = data, False
        self.text = self._clean = text

    def _read(self) -> bytes | None:
        with suppress(OSError):
            if self.file.path.is_file():
                with self.file.path.open("rb") as opened:
                    return opened.read(Limits().file_bytes + 1)
        return None

    def _take(self, data: bytes | None) -> None:
        encoding, text = "utf-8", None
        if data is not None and len(data) <= Limits().file_bytes:
            with suppress(ReaderError):
                encoding = str(Reader(data).encoding)
            with suppress(UnicodeDecodeError):
                text = data.decode(encoding)
        if text is None:
            rulewright.load(self.file)  # which says why it cannot be read
            raise GivenError("no-file", f"`{self.name}` was being written. Try again.")
        self._bytes, self._encoding, self.is_overtaken = data, encoding, False
        self._mark = _MARK if text.startswith(_MARK) else ""
        self.text = self._clean = text.removeprefix(_MARK)


def _alike(one: list[str], other: list[str]) -> int:
    differing = (n for n, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1])
    return next(differing, min(len(one), len(other)))


def _replace(path: Path, data: bytes) -> None:
    """The old file stays until the new one is whole."""
    if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
        raise PermissionError("it is read-only")
    fresh = path.with_name(f".{secrets.token_hex(8)}.part")
    try:
        with fresh.open("xb") as opened:
            with suppress(FileNotFoundError):
                shutil.copymode(path, fresh)
            opened.write(data)
            opened.flush()
            os.fsync(opened.fileno())
        fresh.replace(path)
    finally:
        fresh.unlink(missing_ok=True)
