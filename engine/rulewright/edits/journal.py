"""Undo and redo for the files of a folder, whatever they hold.

The way back is kept in a hidden file beside each, so it outlasts the program. It holds only while
the file is as the last change left it: what another program has written is never taken back.
"""

import fnmatch
import hashlib
import json
import os
import secrets
import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import asdict, dataclass, field
from difflib import SequenceMatcher
from itertools import count
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from rulewright.base.errors import GivenError, RefusedError, RulewrightError
from rulewright.loading.folders import Folder
from rulewright.loading.resolver import is_yaml
from rulewright.saving.errors import SaveError
from rulewright.saving.files import cannot_write, locked, read_file, write_file

MOST_STEPS = 100

_Splices = list[tuple[int, int, str]]
"""Ranges of lines, each with the text that takes its place."""
_Step = tuple[str, _Splices | None]
"""Its words, and the way to the other version. None where that version is no file at all."""


@dataclass
class Change:
    words: str
    """What was done. It can be set inside the block, once that is known."""


class Next(NamedTuple):
    """The words of what `undo` and `redo` would do, or None where there is nothing."""

    undo: str | None
    redo: str | None


@dataclass
class _Steps:
    checksum: str | None
    done: list[_Step] = field(default_factory=list)
    undone: list[_Step] = field(default_factory=list)
    name: str = ""
    """The file's own name, by which it is found again once it is deleted."""


class Journal:
    """Every method reads files or waits for a lock, so it belongs in a thread."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._locks = defaultdict[Path, threading.RLock](threading.RLock)

    @contextmanager
    def change(self, file: str, words: str = "", *, backward: bool = False) -> Iterator[Change]:
        """Record what the block does to a file, if it ends well. Never `await` inside it.

        With `backward`, the block takes something back by other means, and `redo` restores it.
        """
        with self._locks[self._path(file)]:
            before, change = self._read(file), Change(words)
            yield change
            if (after := self._read(file)) != before:
                steps, step = self._steps(file, before), (change.words, _splices(after, before))
                if backward:
                    steps.done, steps.undone = [], [*steps.undone, step]
                else:
                    steps.done, steps.undone = [*steps.done, step][-MOST_STEPS:], []
                self._keep(file, steps, after)

    def next(self, file: str) -> Next:
        with self._locks[self._path(file)]:
            steps = self._steps(file, self._read(file))
        return Next(*(stack[-1][0] if stack else None for stack in (steps.done, steps.undone)))

    def undo(self, file: str) -> str:
        """Put the file back as it was before the last change. Gives that change's words."""
        return self._turn(file, "undo")

    def redo(self, file: str) -> str:
        return self._turn(file, "redo")

    def delete(self, file: str, words: str) -> None:
        with self.change(file, words), self._exclusive(file):
            self._write(file, None)

    def deleted(self) -> list[str]:
        """The files that `undo` would bring back."""
        found = []
        for parent, folders, names in os.walk(self._folder.path):
            folders[:] = [name for name in folders if not name.startswith(".")]
            place = Path(parent).relative_to(self._folder.path)
            for name in fnmatch.filter(names, ".*.undo"):
                with suppress(RulewrightError):
                    steps = _record(self._path(str(place / name)))
                    if steps.name and steps.checksum is None and steps.done:
                        file = (place / steps.name).as_posix()
                        found += [] if os.path.lexists(self._path(file)) else [file]
        return sorted(found)

    def forget(self, file: str) -> None:
        """After this, nothing that was done to it can be undone."""
        try:
            self._steps_path(file).unlink(missing_ok=True)
        except OSError as error:
            raise cannot_write(file, error) from None

    def rename(self, file: str, new: str) -> None:
        """The way back goes with it. No other file is replaced."""
        path, target = self._path(file), self._path(new)
        with self._locks[path], self._exclusive(file):
            # Where the system ignores case, a new spelling finds the file itself.
            if os.path.lexists(target) and not (path.exists() and target.samefile(path)):
                hint = "Choose another name."
                raise GivenError("already-exists", "That name is taken.", None, hint)
            require_not_deleted(self._folder, new)
            try:
                path.rename(target)
            except OSError as error:
                raise cannot_write(new, error) from None
            with suppress(OSError):
                self._steps_path(file).replace(self._steps_path(new))

    def _turn(self, file: str, way: str) -> str:
        with self._locks[self._path(file)], self._exclusive(file):
            now = self._read(file)
            steps = self._steps(file, now)
            source, target = (steps.done, steps.undone)[:: 1 if way == "undo" else -1]
            if not source:
                raise RefusedError("nothing-to-undo", f"There is nothing to {way}.")
            words, splices = source.pop()
            then = _spliced(now, splices)
            self._write(file, then)
            target.append((words, _splices(then, now)))
            self._keep(file, steps, then)
        return words

    def _exclusive(self, file: str) -> AbstractContextManager[None]:
        """A terminal may be playing the same save. Rule files have no lock."""
        return nullcontext() if is_yaml(file) else locked(self._path(file), file)

    def _path(self, file: str) -> Path:
        return self._folder.file(file).path

    def _steps_path(self, file: str) -> Path:
        path = PurePosixPath(self._folder.file(file).name)
        # A checksum, since the file's own name may be as long as a name can be.
        digest = hashlib.sha256(path.name.encode("utf-8", "surrogatepass")).hexdigest()[:16]
        return self._path(str(path.with_name(f".{digest}.undo")))

    def _read(self, file: str) -> bytes | None:
        path = self._path(file)
        return read_file(path, file) if path.is_file() else None

    def _write(self, file: str, data: bytes | None) -> None:
        path = self._path(file)
        if path.exists() and not os.access(path, os.W_OK):
            raise cannot_write(file, PermissionError("it is read-only"))
        if data is not None:
            return replace_file(path, file, data)
        try:
            path.unlink()
        except OSError as error:
            raise cannot_write(file, error) from None

    def _steps(self, file: str, now: bytes | None) -> _Steps:
        """None are left once another program has written the file, or damaged the record."""
        steps = _record(self._steps_path(file))
        return steps if steps.checksum == checksum_of(now) else _Steps(None)

    def _keep(self, file: str, steps: _Steps, now: bytes | None) -> None:
        steps.checksum, steps.name = checksum_of(now), PurePosixPath(file).name
        record = json.dumps(asdict(steps)).encode()
        # The change itself has been made, and must not be reported as a failure.
        with suppress(SaveError):
            replace_file(self._steps_path(file), file, f"{checksum_of(record)}\n".encode() + record)


def is_free(folder: Folder, file: str) -> bool:
    """A deleted file keeps its name, since a new one would take the place of its way back."""
    return not (os.path.lexists(folder.path / file) or _is_deleted(folder, file))


def free_stem(folder: Folder, stem: str, ending: str) -> str:
    """The first of `stem`, `stem-2` and so on that `is_free` with this ending."""
    stems = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(one for one in stems if is_free(folder, one + ending))


def require_not_deleted(folder: Folder, file: str) -> None:
    if _is_deleted(folder, file):
        message = "Something of that name waits under Deleted."
        hint = "Choose another name, or first delete that one for good."
        raise GivenError("already-exists", message, None, hint)


def _is_deleted(folder: Folder, file: str) -> bool:
    return not os.path.lexists(folder.path / file) and Journal(folder).next(file).undo is not None


def _record(path: Path) -> _Steps:
    with suppress(OSError, ValueError):
        checksum, _, record = path.read_bytes().partition(b"\n")
        if checksum.decode() == checksum_of(record):
            return _Steps(**json.loads(record))
    return _Steps(None)


def replace_file(path: Path, name: str, data: bytes) -> None:
    write_file(path, name, data, path.with_name(f".{secrets.token_hex(8)}.part"))


def checksum_of(data: bytes | None) -> str | None:
    return None if data is None else hashlib.sha256(data).hexdigest()


def _splices(source: bytes | None, target: bytes | None) -> _Splices | None:
    if target is None:
        return None
    old, new = (source or b"").splitlines(True), target.splitlines(True)
    return [
        (start, end, b"".join(new[first:last]).decode("latin-1"))  # which keeps any bytes
        for kind, start, end, first, last in SequenceMatcher(None, old, new).get_opcodes()
        if kind != "equal"
    ]


def _spliced(source: bytes | None, splices: _Splices | None) -> bytes | None:
    if splices is None:
        return None
    lines = (source or b"").splitlines(True)
    for start, end, text in reversed(splices):
        lines[start:end] = [text.encode("latin-1")]
    return b"".join(lines)
