"""Keeps the results of slow work as text: in memory, and for the command line on disk too."""

import os
import sys
import tempfile
import threading
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path

MAX_BYTES = 32_000_000
"""In memory, and again on disk."""
MIN_ENTRY_BYTES = 16_000
"""What a small entry counts as, which also bounds the number of entries."""

_SUFFIX = ".rulewright-cache"
# Everything whose code decides what an entry holds.
_PACKAGES = ("rulewright", "rulewright.schemas")
_LIBRARIES = ("jsonschema", "lark", "ruamel.yaml")


class Cache:
    """Threads may share it. Any entry may be missing at any time."""

    def __init__(self) -> None:
        self._entries: OrderedDict[bytes, str] = OrderedDict()
        self._size = 0
        self._lock = threading.Lock()
        self._disk: _Disk | None = None

    def get(self, key: bytes) -> str | None:
        key = sha256(key).digest()
        with self._lock:
            if key in self._entries:
                self._entries.move_to_end(key)
                return self._entries[key]
        if self._disk and (value := self._disk.read(key)):
            self._remember(key, value)
            return value
        return None

    def put(self, key: bytes, value: str) -> None:
        """`value` is ASCII, as JSON is."""
        key = sha256(key).digest()
        self._remember(key, value)
        if self._disk:
            self._disk.write(key, value)

    def snapshot(self) -> dict[str, str]:
        """What is in memory, for a build that ships it beside this very code."""
        with self._lock:
            return {key.hex(): value for key, value in self._entries.items()}

    def restore(self, snapshot: dict[str, str]) -> None:
        for key, value in snapshot.items():
            self._remember(bytes.fromhex(key), value)

    def _remember(self, key: bytes, value: str) -> None:
        with self._lock:
            if key not in self._entries:
                self._entries[key] = value
                self._size += max(len(value), MIN_ENTRY_BYTES)
            while self._size > MAX_BYTES:
                self._size -= max(len(self._entries.popitem(last=False)[1]), MIN_ENTRY_BYTES)

    @contextmanager
    def on_disk(self) -> Iterator[None]:
        """Use the user's cache folder during the block, unless they have switched that off."""
        from platformdirs import user_cache_dir

        if not os.environ.get("RULEWRIGHT_NO_CACHE"):
            with suppress(OSError, RuntimeError):  # the latter for a user with no home
                folder = os.environ.get("RULEWRIGHT_CACHE_DIR")
                self._disk = _Disk(Path(folder or user_cache_dir("rulewright", appauthor=False)))
        try:
            yield
        finally:
            disk, self._disk = self._disk, None
            if disk and disk.has_grown:
                disk.prune()


class _Disk:
    """A file for each entry: a checksum, then the value."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.version = _installed_version()
        self.has_grown = False

    def _path(self, key: bytes) -> Path:
        return self.folder / (sha256(self.version + key).hexdigest() + _SUFFIX)

    def _checksum(self, key: bytes, data: bytes) -> bytes:
        return sha256(self.version + key + data).hexdigest().encode()

    def read(self, key: bytes) -> str | None:
        with suppress(OSError):
            checksum, _, data = self._path(key).read_bytes().partition(b"\n")
            if checksum == self._checksum(key, data):
                return data.decode()
        return None

    def write(self, key: bytes, value: str) -> None:
        self.has_grown, data = True, value.encode()
        with suppress(OSError):
            self.folder.mkdir(0o700, parents=True, exist_ok=True)
            # With the suffix, so that `prune` finds one that a failure leaves behind.
            handle, temporary = tempfile.mkstemp(_SUFFIX, dir=self.folder)
            with open(handle, "wb") as file:
                file.write(self._checksum(key, data) + b"\n" + data)
            os.replace(temporary, self._path(key))

    def prune(self) -> None:
        """Delete the oldest entries that do not fit."""
        with suppress(OSError):
            stats = {path: path.lstat() for path in self.folder.glob("*" + _SUFFIX)}
            size = 0
            for path in sorted(stats, key=lambda path: -stats[path].st_mtime_ns):
                size += max(stats[path].st_size, MIN_ENTRY_BYTES)
                if size > MAX_BYTES:
                    path.unlink(missing_ok=True)


def _installed_version() -> bytes:
    """Changes with any edit or upgrade. Like Python's bytecode, it goes by sizes and times."""
    origins = {name: spec.origin for name in (*_PACKAGES, *_LIBRARIES) if (spec := find_spec(name))}
    paths = [str(origin) for origin in origins.values()]
    for package in _PACKAGES:
        for folder, subfolders, names in os.walk(os.path.dirname(str(origins[package]))):
            subfolders[:] = [name for name in subfolders if name != "__pycache__"]
            paths += (os.path.join(folder, name) for name in names)
    stats = [(path, (stat := os.stat(path)).st_size, stat.st_mtime_ns) for path in sorted(paths)]
    return sha256(ascii([sys.version, stats]).encode()).digest()


CACHE = Cache()
