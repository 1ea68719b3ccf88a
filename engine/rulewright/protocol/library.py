"""Turns the `rules` of a request into loaded rules, reaching no file outside the served folder."""

import re
from contextlib import suppress
from functools import cached_property, lru_cache
from pathlib import Path, PurePosixPath
from typing import Any

import rulewright
from rulewright import Bundled, Folder, Rules, RulesError, RulesText
from rulewright.api.files import bundled_names
from rulewright.api.text import suggest
from rulewright.protocol.quota import Quota

Source = str | dict[str, Any]
"""A name, or a `text` with perhaps its `file`."""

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
    def __init__(self, folder: Folder | None, quota: Quota) -> None:
        self.folder = folder
        self.quota = quota
        self._kept = lru_cache(_KEPT_RULES)(self._load)

    @cached_property
    def bundled(self) -> list[Bundled]:
        """Only when asked, since it reads every one."""
        return rulewright.list_bundled()

    def own(self) -> dict[str, str]:
        """The folder's files, by their paths without the ending."""
        files = self.folder.files(".yaml", ".yml") if self.folder else []
        return {str(PurePosixPath(file).with_suffix("")): file for file in files}

    def _file_named(self, folder: Folder, name: str) -> str | None:
        own = self.own()
        if name in own:
            return own[name]
        wanted = name.encode("utf-8", "surrogatepass")
        most = self.quota.limits.file_bytes
        named = [file for file in own.values() if _name_in(folder.file(file).path, most) == wanted]
        if len(named) > 1:
            message = f"`{named[0]}` and `{named[1]}` are both called `{name}`."
            raise RulesError("no-file", message, None, "Name it as the route `list` does.")
        return named[0] if named else None

    def references(self, sources: list[Source]) -> list[Any]:
        found: list[Any] = []
        most = self.quota.text_length
        if most and sum(len(one["text"]) for one in sources if not isinstance(one, str)) > most:
            message = f"The texts of one request may have {most:,} characters in all."
            raise rulewright.LimitError("limit-request", message)
        for number, source in enumerate(sources, 1):
            if not isinstance(source, str):
                found.append(RulesText(source["text"], source.get("file") or f"<text {number}>"))
            elif source in bundled_names():
                found.append(source)
            elif self.folder and (file := self._file_named(self.folder, source)):
                found.append(self.folder.file(file))
            else:
                message = f"No ruleset is called `{source[:200]}`."
                close = suggest(source, [*bundled_names(), *self.own()], most=0)
                hint = close or "The route `list` has the names. A request never names a path."
                raise RulesError("no-file", message, None, hint)
        return found

    def rules(self, sources: list[Source]) -> Rules:
        """Kept until a file in the folder changes, since loading costs far more than asking."""
        references = tuple(self.references(sources))
        on_disk = any(not isinstance(ref, str | RulesText) for ref in references)
        return self._kept(references, stamps(self.folder) if self.folder and on_disk else ())

    def _load(self, references: tuple[Any, ...], _stamps: object) -> Rules:
        return rulewright.load(*references, limits=self.quota.limits)


def _name_in(path: Path, most_bytes: int) -> bytes | None:
    """Without loading the file, so that a broken one still answers to its name."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                found = _NAME.search(file.read(most_bytes))
            return found[1] if found else None
    return None
