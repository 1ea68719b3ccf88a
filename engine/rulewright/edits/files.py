"""A house rule's file, and the text that an editor holds for it."""

import os
import re
import threading
from contextlib import suppress
from importlib.resources import files
from pathlib import Path, PurePosixPath, PureWindowsPath

from ruamel.yaml.reader import Reader, ReaderError

from rulewright.api.loading import load
from rulewright.base.errors import Findings, GivenError, RulewrightError
from rulewright.base.limits import Limits
from rulewright.base.spans import LINE_END
from rulewright.edits.journal import checksum_of, free_stem, replace_file
from rulewright.edits.splicing import line_end_of
from rulewright.loading.folders import Folder
from rulewright.loading.resolver import is_yaml
from rulewright.loading.yaml.emitter import as_yaml
from rulewright.loading.yaml.nodes import Mapping
from rulewright.loading.yaml.reader import read_file
from rulewright.saving.errors import SaveError
from rulewright.saving.files import cannot_write

_BOM = "\ufeff"
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
# Two tabs must not both find the file unchanged, and both write it.
_WRITING = threading.Lock()


def is_bundled(path: Path) -> bool:
    """The folder in use may hold Rulewright itself."""
    return path.is_relative_to(os.path.realpath(str(files("rulewright.rulesets"))))


def top_level(path: Path) -> dict[str, str] | None:
    """A file's outermost keys, each with its text if it has one. None if it cannot be read."""
    try:
        if path.stat().st_size > Limits().file_bytes:
            return None
        root, _ = read_file(path.read_bytes(), path.name, Limits(), Findings())
    except OSError:
        return None
    except RulewrightError as error:
        return {} if error.code == "empty-value" else None
    return {key: root.text(key) or "" for key in root.entries} if isinstance(root, Mapping) else {}


def with_plain_line_ends(text: str) -> str:
    return LINE_END.sub("\n", text)


def decoded(data: bytes | None) -> tuple[str, str | None]:
    """A file's encoding, and its text if it has one that is not too long."""
    encoding, text = "utf-8", None
    if data is not None and len(data) <= Limits().file_bytes:
        with suppress(ReaderError):
            encoding = str(Reader(data).encoding)
        with suppress(UnicodeDecodeError):
            text = data.decode(encoding)
    return encoding, text


class RulesFile:
    """Nothing is written until `save`, which never replaces what this has not read."""

    def __init__(self, folder: Folder, name: str, start: str | None = None) -> None:
        """`start` is the text of a file that is yet to be made."""
        self._file = folder.file(name)
        self.name = self._file.name
        self.text = self.saved = start or ""
        self.is_outdated = False
        """Whether the file has changed in a way that `follow` could not take in."""
        self.version: str | None = None
        """Stands for the contents of the file that the text was typed over. None for no file."""
        self._encoding, self._bom = "utf-8", ""
        if not is_yaml(self.name):
            raise GivenError("no-file", f"`{name}` is neither bundled nor a `.yaml` file.")
        if start is None:
            self.reload()

    @classmethod
    def over(cls, folder: Folder, bases: list[str], name: str = "", title: str = "") -> "RulesFile":
        """A new house rule. Unless it is named, it takes a name that is free."""
        name = name or free_stem(folder, f"our-{PurePosixPath(bases[0]).stem}", ".yaml")
        if PureWindowsPath(name).name != name:
            folder.file(f"{name}.yaml")  # refuses a path that leads out, before it is looked for
        if os.path.lexists(folder.path / f"{name}.yaml"):
            hint = "Choose another name."
            raise GivenError("already-exists", f"`{name}.yaml` exists already.", None, hint)
        extends = as_yaml(bases[0] if len(bases) == 1 else bases)
        heading = f"name: {as_yaml(name)}\n" + (title and f"title: {as_yaml(title)}\n")
        return cls(folder, f"{name}.yaml", f"{heading}extends: {extends}\n")

    @property
    def exists(self) -> bool:
        return self.version is not None

    @property
    def is_dirty(self) -> bool:
        return self.text != self.saved

    def retype(self, typed: str) -> None:
        """Take an editor's text, whose lines all end alike. Untouched lines keep their own ends."""
        if typed == with_plain_line_ends(self.saved):
            self.text = self.saved
            return
        old, new, end = _LINE.findall(self.text), _LINE.findall(typed), line_end_of(self.text)
        plain = [*map(with_plain_line_ends, old)]
        head = _common_start(plain, new)
        tail = _common_start(plain[head:][::-1], new[head:][::-1])
        middle = "".join(new[head : len(new) - tail]).replace("\n", end)
        self.text = "".join([*old[:head], middle, *old[len(old) - tail :]])

    def restore(self, typed: str, version: str | None) -> None:
        """Go on with a text that was left unsaved, over what may be an older version."""
        self.retype(typed)
        if self.is_dirty and version != self.version:
            self.version, self.is_outdated = version or "", True

    def follow(self) -> None:
        """Take in what somebody else has written, unless that would lose something."""
        found = self._read()
        self.is_outdated = checksum_of(found) != self.version
        if self.is_outdated and self.exists and found is not None and not self.is_dirty:
            self._take(found)

    def reload(self) -> None:
        self._take(self._read())

    def save(self, text: str, *, anyway: bool = False) -> None:
        path = self._file.path
        if is_bundled(path):
            message = f"`{self.name}` would be among the rules that come with Rulewright."
            raise SaveError("cannot-write", message, None, "Serve a folder of your own.")
        with _WRITING:
            if not anyway and checksum_of(self._read()) != self.version:
                self.is_outdated = True
                message = f"`{self.name}` has changed on disk, so it was not written."
                raise SaveError("changed-on-disk", message, None, "Choose which version to keep.")
            try:
                data = (self._bom + text).encode(self._encoding)
                if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
                    raise PermissionError("it is read-only")
            except (OSError, ValueError) as error:
                raise cannot_write(self.name, error) from None
            replace_file(path, self.name, data)
        self.version, self.is_outdated = checksum_of(data), False
        self.text = self.saved = text

    def _read(self) -> bytes | None:
        with suppress(OSError):
            if self._file.path.is_file():
                with self._file.path.open("rb") as opened:
                    return opened.read(Limits().file_bytes + 1)
        return None

    def _take(self, data: bytes | None) -> None:
        encoding, text = decoded(data)
        if text is None:
            load(self._file)  # which says why it cannot be read
            raise GivenError("no-file", f"`{self.name}` was being written. Try again.")
        self.version, self._encoding, self.is_outdated = checksum_of(data), encoding, False
        self._bom = _BOM if text.startswith(_BOM) else ""
        self.text = self.saved = text.removeprefix(_BOM)


def _common_start(first: list[str], second: list[str]) -> int:
    pairs = enumerate(zip(first, second, strict=False))
    return next((n for n, (a, b) in pairs if a != b), min(len(first), len(second)))
