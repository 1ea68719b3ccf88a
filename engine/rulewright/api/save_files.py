"""Where a save lies, and how it names its rules."""

import os
from pathlib import Path
from typing import NamedTuple, TypeAlias

from rulewright.base.filenames import for_system, from_system
from rulewright.base.limits import Limits
from rulewright.loading.folders import Folder, FolderFile
from rulewright.loading.resolver import Address
from rulewright.saving import documents
from rulewright.saving.errors import SaveError
from rulewright.saving.files import read_file, write_file
from rulewright.saving.history import History

SavePath: TypeAlias = str | os.PathLike[str] | FolderFile


class Location(NamedTuple):
    path: Path
    name: str
    folder: Folder | None = None


def locate(path: SavePath) -> Location:
    if isinstance(path, FolderFile):
        return Location(path.path, path.name, path.folder)
    if not isinstance(path, str | os.PathLike) or "\0" in os.fspath(path):
        raise SaveError("no-file", f"{path!r} is not a path.")
    return Location(Path(os.path.realpath(for_system(os.fspath(path)))), os.fspath(path))


def reference(address: Address, folder: Path) -> dict[str, str]:
    """A file goes by its path from the save, so that the two can be moved together."""
    if address.text:
        return {"text": address.text.text, "file": address.text.file}
    if address.bundled:
        return {"bundled": address.bundled}
    assert address.path is not None
    same_drive = address.path.drive == folder.drive
    path = os.path.relpath(address.path, folder) if same_drive else address.path
    return {"path": from_system(Path(path).as_posix())}


def store(location: Location, text: str, *, replace: bool) -> None:
    """Nothing but a whole save that this release can read is ever written over."""
    path, name, _ = location
    if os.path.exists(path) and (old := read_file(path, name)):
        if not replace:
            hint = "Choose another name, or delete it first."
            raise SaveError("already-exists", f"`{name}` exists already.", None, hint)
        History.of(documents.read(old, name, Limits()), Limits(), name)
    write_file(path, name, text.encode())
