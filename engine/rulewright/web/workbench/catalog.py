"""The rules and scenarios that can be chosen: the folder's own, and the bundled ones."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from functools import lru_cache
from typing import Any

import rulewright
from rulewright import Bundled, Folder, Limits, Rules
from rulewright.api.files import filled
from rulewright.api.relations import Relations, relations
from rulewright.edits.files import is_bundled, top_level
from rulewright.edits.journal import Journal
from rulewright.protocol.library import Stamp, stamps
from rulewright.web.workbench.names import name_of

_CACHED_RULES = 32
_CACHED_FILES = 1024

Draft = tuple[str, str]
"""The file that is being edited, and its text."""


@dataclass(frozen=True)
class Listed(Bundled):
    """The `name` of a file is its path from the folder, with its ending."""

    bundled: bool
    relations: Relations = field(default_factory=Relations)

    @property
    def label(self) -> str:
        is_plain = self.title in (self.name, name_of(self.name))
        return self.title if is_plain else f"{self.title} ({self.name})"


def with_bases(names: Iterable[str], available: Iterable[Listed]) -> set[str]:
    """These files, and all that they build on."""
    bases = {listed.name: listed.relations.bases for listed in available}
    found, waiting = set[str](), list(names)
    while waiting:
        if (name := waiting.pop()) not in found:
            found.add(name)
            waiting += bases.get(name, ())
    return found


class Catalog:
    """Every page shares it. Its methods read files, so call them through `run.io_bound`."""

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.journal = Journal(folder)
        bundled = rulewright.list_bundled()
        self._bundled = {
            item.name: Listed(**asdict(item), bundled=True, relations=relations(item.name))
            for item in bundled
        }
        self._cached_rules = lru_cache(_CACHED_RULES)(self._load)
        self._cached_listed = lru_cache(_CACHED_FILES)(self._listed)

    def available(self, *kinds: str) -> list[Listed]:
        """Those of these kinds, or all. The folder's come first."""
        own = (self._cached_listed(name, stamp) for name, stamp in stamps(self.folder))
        found = (*filter(None, own), *self._bundled.values())
        return [listed for listed in found if not kinds or listed.kind in kinds]

    def is_own(self, name: str) -> bool:
        """Whether it names a file that may be edited."""
        return name not in self._bundled and not is_bundled(self.folder.file(name).path)

    def name_of(self, ruleset: dict[str, Any]) -> str:
        """What loads one of the `rulesets` of `Rules.describe`."""
        name, file = str(ruleset["name"]), str(ruleset["file"])
        return name if name in self._bundled and file == f"rulesets/{name}.yaml" else file

    def references(self, *names: str, draft: Draft | None = None) -> list[Any]:
        """What `rulewright.load` and the like take. They cannot lead out of the folder."""
        folder = Folder(self.folder.path, dict([draft])) if draft else self.folder
        return [name if name in self._bundled else folder.file(name) for name in names]

    def load(self, *names: str, draft: Draft | None = None) -> Rules:
        """Kept until a YAML file in the folder changes."""
        return self._cached_rules(names, draft, stamps(self.folder, draft and draft[0]))

    def _load(self, names: tuple[str, ...], draft: Draft | None, _stamps: object) -> Rules:
        return rulewright.load(*self.references(*names, draft=draft))

    def _listed(self, name: str, stamp: Stamp) -> Listed | None:
        """None for some other program's YAML. A broken file is listed, so that it can be mended."""
        path = self.folder.file(name).path
        if not stamp or stamp[1] > Limits().file_bytes or not path.is_file() or is_bundled(path):
            return None
        if (keys := top_level(path)) is None:
            return Listed(name, "ruleset", name, "", bundled=False)
        if "rules" in keys and keys.keys() & {"party", "steps"}:
            kind = "scenario"
        elif "name" in keys:
            alters = keys.keys() & {"extends", "change", "add", "remove"}
            kind = "house rule" if alters else "ruleset"
        else:
            return None
        file = self.folder.file(name)
        title, text = (filled(file, keys.get(key, "")) for key in ("title", "text"))
        return Listed(name, kind, title or name, text, False, relations(file))
