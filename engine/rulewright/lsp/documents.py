"""The documents that the client has open, and their places in the protocol's terms."""

import os
import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from lsprotocol import types
from pygls.uris import to_fs_path

from rulewright.api.text import for_system
from rulewright.assist import Location, Workspace, is_rules
from rulewright.lsp.positions import Positions


@dataclass
class Document:
    uri: str
    file: str
    text: str = ""
    version: int = 0
    is_ours: bool = False


class Documents:
    def __init__(self) -> None:
        self.workspace = Workspace()
        self.encoding = "utf-16"
        self.folder = ""
        """Where a text that was never saved is taken to be."""
        self.open: dict[str, Document] = {}
        self._positions = lru_cache(16)(Positions)

    def update(self, uri: str, text: str, version: int) -> Document | None:
        """None for what is no file and will not become one, such as an old version."""
        is_unsaved = uri.startswith("untitled:") or uri == "file://"
        name = "unsaved " + re.sub(r"\W", "_", uri.partition(":")[2])
        path = os.path.join(self.folder, name) if is_unsaved else to_fs_path(uri)
        if not path or "\0" in path:
            return None
        document = self.open.setdefault(uri, Document(uri, self.workspace.name(path)))
        document.text, document.version = text, version
        document.is_ours = is_rules(text, document.is_ours)
        self.workspace.open(document.file, text)
        return document

    def close(self, uri: str) -> Document | None:
        if document := self.open.pop(uri, None):
            self.workspace.close(document.file)
            # A link is a second address for one file.
            if other := self.of_file(document.file):
                self.workspace.open(other.file, other.text)
        return document

    def ours(self, uri: str) -> Document | None:
        document = self.open.get(uri)
        return document if document and document.is_ours else None

    def of_file(self, file: str) -> Document | None:
        return next((one for one in self.open.values() if one.file == file), None)

    def positions(self, document: Document) -> Positions:
        return self._positions(document.text, self.encoding)

    def uri(self, file: str) -> str:
        document = self.of_file(file)
        return document.uri if document else Path(for_system(file)).absolute().as_uri()

    def range(self, at: Location) -> types.Range:
        document = self.of_file(at.file)
        return self._positions(document.text if document else at.text, self.encoding).range(
            at.start, at.end
        )

    def location(self, at: Location) -> types.Location:
        return types.Location(self.uri(at.file), self.range(at))
