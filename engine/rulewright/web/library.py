"""Turns the `rules` of a request into loaded rules, reaching no file outside the served folder."""

import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import Any

import rulewright
from rulewright import Folder, Limits, Rules, RulesError, RulesText
from rulewright.api.text import suggest
from rulewright.web.bodies import Source

LIMITS = Limits(
    file_bytes=500_000,
    yaml_nodes=50_000,
    work=2_000_000,
    odds_states=200_000,
    history_bytes=16_000_000,
)

_MOST_TEXT = 500_000
_KEPT_RULES = 32
_NAME = re.compile(
    rb"""^(?:\xef\xbb\xbf)?name:[ \t]*+["']?(.{1,200}?)["']?[ \t]*+(?:(?<=\s)#.*)?\r?$""", re.M
)

Stamp = tuple[int, int, int] | None


def stamp(folder: Folder, name: str) -> Stamp:
    """Differs once the file has been written, and is None while there is no such file."""
    with suppress(OSError):
        status = folder.file(name).path.stat()
        return status.st_mtime_ns, status.st_size, status.st_ino
    return None


def stamps(folder: Folder, but: str | None = None) -> tuple[tuple[str, Stamp], ...]:
    """Of each YAML file in the folder, but for one that is being edited."""
    names = folder.files(".yaml", ".yml")
    return tuple((name, stamp(folder, name)) for name in names if name != but)


class Library:
    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.bundled = rulewright.list_bundled()
        self._kept = lru_cache(_KEPT_RULES)(self._load)

    def own(self) -> dict[str, str]:
        """The folder's files, by their paths without the ending."""
        files = self.folder.files(".yaml", ".yml")
        return {str(PurePosixPath(file).with_suffix("")): file for file in files}

    def _file_named(self, name: str) -> str | None:
        own = self.own()
        if name in own:
            return own[name]
        wanted = name.encode("utf-8", "surrogatepass")
        named = [file for file in own.values() if _name_in(self.folder.file(file).path) == wanted]
        if len(named) > 1:
            message = f"`{named[0]}` and `{named[1]}` are both called `{name}`."
            raise RulesError("no-file", message, None, "Name it as `/api/v1/list` does.")
        return named[0] if named else None

    def references(self, sources: list[Source]) -> list[Any]:
        found: list[Any] = []
        if sum(len(source.text) for source in sources if not isinstance(source, str)) > _MOST_TEXT:
            message = f"The texts of one request may have {_MOST_TEXT:,} characters in all."
            raise rulewright.LimitError("limit-request", message)
        for number, source in enumerate(sources, 1):
            if not isinstance(source, str):
                found.append(RulesText(source.text, source.file or f"<text {number}>"))
            elif any(source == item.name for item in self.bundled):
                found.append(source)
            elif file := self._file_named(source):
                found.append(self.folder.file(file))
            else:
                message = f"No ruleset is called `{source[:200]}`."
                close = suggest(
                    source, [*(item.name for item in self.bundled), *self.own()], most=0
                )
                hint = close or "`/api/v1/list` has the names. A request never names a path."
                raise RulesError("no-file", message, None, hint)
        return found

    def rules(self, sources: list[Source]) -> Rules:
        """Kept until a file in the folder changes, since loading costs far more than asking."""
        references = tuple(self.references(sources))
        on_disk = any(not isinstance(ref, str | RulesText) for ref in references)
        return self._kept(references, stamps(self.folder) if on_disk else ())

    def _load(self, references: tuple[Any, ...], _stamps: object) -> Rules:
        return rulewright.load(*references, limits=LIMITS)


def _name_in(path: Path) -> bytes | None:
    """Without loading the file, so that a broken one still answers to its name."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                found = _NAME.search(file.read(LIMITS.file_bytes))
            return found[1] if found else None
    return None
