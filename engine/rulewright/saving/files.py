"""Reads and writes a save so that no crash, full disk or second writer can lose anything."""

import errno
import os
import shutil
import stat
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from rulewright.saving.errors import SaveError, no_save

_PATIENCE_SECONDS = 120
_RETRY_SECONDS = (0.001, 0.01, 0.05, 0.1, 0.2, 0.4, 0.8, 1.6)

T = TypeVar("T")


def _retried(operation: Callable[[], T]) -> T:
    """Windows denies access while a file is being read or replaced, and readers take no lock."""
    for seconds in _RETRY_SECONDS:
        with suppress(PermissionError):
            return operation()
        time.sleep(seconds)
    return operation()


def read_file(path: Path, name: str) -> bytes:
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            raise SaveError("no-file", f"`{name}` is a folder or a device, and no saved game.")
        return _retried(path.read_bytes)
    except FileNotFoundError:
        raise no_save(name) from None
    except (OSError, ValueError) as error:
        raise SaveError("no-file", f"`{name}` cannot be read: {error.args[-1]}.") from None


def cannot_write(name: str, error: OSError | ValueError) -> SaveError:
    is_refused = isinstance(error, PermissionError) or error.args[0] == errno.EROFS
    hint = "Make it and its folder writable, or work on a copy. Then try again."
    message = f"`{name}` was not written: {error.args[-1]}."
    return SaveError("cannot-write", message, None, hint if is_refused else None)


def _companion(path: Path, ending: str) -> Path:
    """Short enough for any file system. Saves that start alike merely wait for each other."""
    return path.with_name(f".{path.name[:60]}.{ending}")


def _remove(path: Path) -> None:
    """Windows deletes no file that is read-only."""
    with suppress(FileNotFoundError):
        mode = path.lstat().st_mode
        if stat.S_ISREG(mode) and not mode & stat.S_IWRITE:
            path.chmod(mode | stat.S_IWRITE)
        path.unlink()


def write_file(path: Path, name: str, data: bytes, fresh: Path | None = None) -> None:
    """The old file stays until the new one is whole. Hold `locked`, or give a unique `fresh`."""
    fresh = fresh or _companion(path, "part")
    try:
        _remove(fresh)  # left by a crash
        with open(fresh, "xb") as file:
            with suppress(FileNotFoundError):
                shutil.copymode(path, fresh)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        _retried(lambda: os.replace(fresh, path))
    except (OSError, ValueError) as error:
        raise cannot_write(name, error) from None
    finally:
        with suppress(OSError, ValueError):
            _remove(fresh)


@contextmanager
def locked(path: Path, name: str) -> Iterator[None]:
    """The lock is a file of its own, since each write puts a new file in the save's place."""
    # Slow to import, and most commands save nothing.
    from filelock import FileLock, Timeout

    with ExitStack() as stack:
        try:
            os.stat(path.parent)  # the lock would make a misspelt folder
            stack.enter_context(FileLock(_companion(path, "lock"), _PATIENCE_SECONDS))
        except Timeout:
            message = f"Another command has been using `{name}` for {_PATIENCE_SECONDS} s."
            raise SaveError("save-in-use", message, None, "Is it waiting for a die?") from None
        except (OSError, ValueError) as error:
            raise cannot_write(name, error) from None
        yield
