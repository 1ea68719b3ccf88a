"""A folder that loading cannot leave, for hosts that take file names from other people."""

import ntpath
import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from rulewright.base.errors import RulesError
from rulewright.base.filenames import for_system, from_system
from rulewright.base.spans import Span


def visible_files(folder: Path, suffixes: tuple[str, ...]) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(names):
            if name.lower().endswith(suffixes) and not name.startswith("."):
                yield Path(parent, name)


class Folder:
    """`drafts` are texts that stand in for its files, as an editor has them before saving."""

    def __init__(
        self, path: str | os.PathLike[str], drafts: Mapping[str, str] | None = None
    ) -> None:
        self.path = Path(os.path.realpath(for_system(os.fspath(path))))
        self._drafts = {self._inside(name): text for name, text in (drafts or {}).items()}

    def file(self, name: str) -> "FolderFile":
        """What loads a file by its path from the folder. It, and whatever it names, stay inside."""
        return FolderFile(self, self._name(self._inside(name)))

    def files(self, *suffixes: str) -> list[str]:
        """The files with these endings, but for hidden ones and links that lead out."""
        return [
            self._name(path)
            for path in visible_files(self.path, suffixes)
            if Path(os.path.realpath(path)).is_relative_to(self.path)
        ]

    def _inside(self, name: str | Path, span: Span | None = None) -> Path:
        # Merely to resolve `//host/share/x`, Windows would log in to that host.
        drive, own = (ntpath.splitdrive(ntpath.normcase(part))[0] for part in (name, self.path))
        is_remote = drive.startswith("\\") and drive != own
        try:
            path = None if is_remote else Path(os.path.realpath(self.path / for_system(str(name))))
        except ValueError:
            raise RulesError("no-file", "No file can have that name.", span) from None
        if path is None or not path.is_relative_to(self.path):
            raise RulesError("no-file", "This leads out of the folder that is in use.", span)
        return path

    def _name(self, path: Path) -> str:
        return from_system(path.relative_to(self.path).as_posix())


@dataclass(frozen=True)
class FolderFile:
    folder: Folder
    name: str

    @property
    def path(self) -> Path:
        return self.folder._inside(self.name)

    def __str__(self) -> str:
        return self.name
