"""Turns the `rules` of a request into loaded rules, reaching no file outside the served folder."""

import re
from functools import lru_cache
from pathlib import PurePosixPath
from typing import Any

import rulewright
from rulewright import Folder, Limits, Rules, RulesError, RulesText
from rulewright.web.bodies import Source

LIMITS = Limits(file_bytes=500_000, yaml_nodes=50_000, work=2_000_000, odds_states=200_000)

_MOST_TEXT = 500_000
_KEPT_RULES = 32
_NAME = re.compile(rb"""^(?:\xef\xbb\xbf)?name:[ \t]*["']?(.+?)["']?[ \t]*(?:\s#.*)?\r?$""", re.M)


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
        for file in own.values():
            if self.folder.file(file).path.is_file():
                with self.folder.file(file).path.open("rb") as opened:
                    found = _NAME.search(opened.read(LIMITS.file_bytes))
                if found and found[1] == name.encode("utf-8", "surrogatepass"):
                    return file
        return None

    def references(self, sources: list[Source]) -> list[Any]:
        found: list[Any] = []
        if sum(len(one.text) for one in sources if not isinstance(one, str)) > _MOST_TEXT:
            message = f"The texts of one request may have {_MOST_TEXT:,} characters in all."
            raise rulewright.LimitError("limit-request", message)
        for number, source in enumerate(sources, 1):
            if not isinstance(source, str):
                found.append(RulesText(source.text, source.file or f"<text {number}>"))
            elif any(source == one.name for one in self.bundled):
                found.append(source)
            elif file := self._file_named(source):
                found.append(self.folder.file(file))
            else:
                message = f"No ruleset is called `{source[:200]}`."
                hint = "`/api/v1/list` has the names. A request never names a path."
                raise RulesError("no-file", message, None, hint)
        return found

    def rules(self, sources: list[Source]) -> Rules:
        """Kept until a file in the folder changes, since loading costs far more than asking."""
        references = tuple(self.references(sources))
        on_disk = any(not isinstance(one, str | RulesText) for one in references)
        paths = [self.folder.file(file).path for file in self.own().values()] if on_disk else []
        stats = ((path, path.stat()) for path in paths if path.exists())
        return self._kept(references, tuple((p, s.st_mtime_ns, s.st_size) for p, s in stats))

    def _load(self, references: tuple[Any, ...], _stamp: object) -> Rules:
        return rulewright.load(*references, limits=LIMITS)
