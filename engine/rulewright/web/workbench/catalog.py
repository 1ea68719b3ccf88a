"""The rules and scenarios that can be chosen: the folder's own, and the bundled ones."""

from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from ruamel.yaml import YAML, MappingNode, ScalarNode
from ruamel.yaml.error import YAMLError

import rulewright
from rulewright import Folder, Limits, Rules

_KEPT_RULES = 32
_KEPT_FILES = 1024

Stamp = tuple[int, int, int] | None


@dataclass(frozen=True)
class Listed:
    name: str
    """A bundled name, or a file's path from the folder, with its ending."""
    kind: str
    """`ruleset`, `house rule` or `scenario`."""
    title: str
    text: str
    bundled: bool

    @property
    def label(self) -> str:
        return self.title if self.title == self.name else f"{self.title} ({self.name})"


class Catalog:
    """Every page shares it. Its methods read files, so call them through `run.io_bound`."""

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self._bundled = {
            one.name: Listed(one.name, one.kind, one.title, one.text, bundled=True)
            for one in rulewright.list_bundled()
        }
        self._kept_rules = lru_cache(_KEPT_RULES)(self._load)
        self._kept_listed = lru_cache(_KEPT_FILES)(self._listed)

    def available(self, *kinds: str) -> list[Listed]:
        """Those of these kinds, or all. The folder's come first."""
        own = (self._kept_listed(name, stamp) for name, stamp in self.stamps())
        found = (*filter(None, own), *self._bundled.values())
        return [one for one in found if not kinds or one.kind in kinds]

    def reference(self, name: str) -> Any:
        """What `rulewright.load` and its kin take for a name. It cannot lead out of the folder."""
        return name if name in self._bundled else self.folder.file(name)

    def load(self, *names: str) -> Rules:
        """Kept until a YAML file in the folder changes."""
        return self._kept_rules(names, self.stamps())

    def stamp(self, name: str) -> Stamp:
        """Differs once the file has been written, and is None while there is no such file."""
        with suppress(OSError):
            status = self.folder.file(name).path.stat()
            return status.st_mtime_ns, status.st_size, status.st_ino
        return None

    def stamps(self) -> tuple[tuple[str, Stamp], ...]:
        return tuple((name, self.stamp(name)) for name in self.folder.files(".yaml", ".yml"))

    def _load(self, names: tuple[str, ...], _stamps: object) -> Rules:
        return rulewright.load(*map(self.reference, names))

    def _listed(self, name: str, stamp: Stamp) -> Listed | None:
        """None for some other program's YAML. A broken file is listed, so that it can be mended."""
        path = self.folder.file(name).path
        if stamp is None or stamp[1] > Limits().file_bytes or not path.is_file():
            return None
        try:
            root = YAML(typ="base", pure=True).compose(path.read_bytes())
        except (YAMLError, OSError, ValueError, RecursionError):
            return Listed(name, "ruleset", name, "", bundled=False)
        pairs = root.value if isinstance(root, MappingNode) else []
        words = {
            str(key.value).lower(): value.value if isinstance(value, ScalarNode) else ""
            for key, value in pairs
        }
        if "rules" in words and words.keys() & {"party", "steps"}:
            kind = "scenario"
        elif "name" in words:
            kind = "house rule" if words.keys() & {"change", "add", "remove"} else "ruleset"
        else:
            return None
        return Listed(name, kind, words.get("title") or name, words.get("text", ""), bundled=False)
