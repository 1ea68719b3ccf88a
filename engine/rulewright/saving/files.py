"""Reads and writes a save so that no crash, full disk or second writer can lose anything."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from rulewright.saving.errors import SaveError, no_save

_PATIENCE_SECONDS = 120


def read_file(path: Path, name: str) -> bytes:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        raise no_save(name) from None
    except (OSError, ValueError) as error:
        raise SaveError("no-file", f"`{name}` cannot be read: {error.args[-1]}.") from None


def _cannot_write(name: str, error: OSError | ValueError) -> SaveError:
    return SaveError("cannot-write", f"`{name}` was not written: {error.args[-1]}.")


def write_file(path: Path, name: str, data: bytes) -> None:
    """The old file stays until the new one is whole and on the disk."""
    fresh = path.with_name(f".{path.name[:100]}.{secrets.token_hex(4)}.part")
    try:
        with open(fresh, "xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            shutil.copymode(path, fresh)
        os.replace(fresh, path)
    except (OSError, ValueError) as error:
        raise _cannot_write(name, error) from None
    finally:
        with suppress(OSError, ValueError):
            fresh.unlink()


@contextmanager
def locked(path: Path, name: str) -> Iterator[None]:
    """The lock is a file of its own, since each write puts a new file in the save's place."""
    # Slow to import, and most commands save nothing.
    from filelock import FileLock, Timeout

    with ExitStack() as stack:
        try:
            os.stat(path.parent)  # the lock would make a misspelt folder
            lock = FileLock(path.with_name(f".{path.name[:100]}.lock"), _PATIENCE_SECONDS)
            stack.enter_context(lock)
        except Timeout:
            message = f"Another command has been using `{name}` for {_PATIENCE_SECONDS} s."
            raise SaveError("save-in-use", message, None, "Is it waiting for a die?") from None
        except (OSError, ValueError) as error:
            raise _cannot_write(name, error) from None
        yield
