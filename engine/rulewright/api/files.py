"""Finds the rulesets and scenarios that a name, a file or a folder stands for."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fnmatch import fnmatch
from glob import glob
from pathlib import Path

from rulewright.base.errors import Findings, RulesError
from rulewright.base.filenames import for_system
from rulewright.base.limits import Limits
from rulewright.base.names import name_key
from rulewright.loading.folders import visible_files
from rulewright.loading.resolver import SUFFIXES, Reference, Resolver, bundled
from rulewright.loading.yaml.nodes import items_of


@dataclass(frozen=True)
class Bundled:
    """A ruleset or a scenario that comes with Rulewright."""

    name: str
    kind: str
    """`ruleset`, `house rule` or `scenario`."""
    title: str
    text: str


def list_bundled() -> list[Bundled]:
    resolver, found = Resolver(Limits(), Findings()), []
    for name in bundled():
        document = resolver.open(name)
        root = document.root
        joins_games = len(items_of(root.get("extends"))) > 1
        kind = "house rule" if document.alters and not joins_games else "ruleset"
        kind = "scenario" if document.is_scenario else kind
        found.append(Bundled(name, kind, root.text("title") or name, root.text("text") or ""))
    return found


def expand(paths: Iterable[Reference], exclude: Sequence[str] = ()) -> list[Reference]:
    """Each folder as the YAML files under it, but for hidden ones. `foe` is every `foe/…`."""
    found: list[Reference] = []
    for path in (match for given in paths for match in _globbed(given)):
        if isinstance(path, str | os.PathLike) and os.path.isdir(for_system(os.fspath(path))):
            folder = Path(for_system(os.fspath(path)))
            if not (files := list(visible_files(folder, SUFFIXES))):
                raise RulesError("no-file", f"The folder `{path}` holds no `.yaml` file.")
            found += files
        elif isinstance(path, str):
            prefix = name_key(path).rstrip("/") + "/"
            found += [name for name in bundled() if name_key(name).startswith(prefix)] or [path]
        else:
            found.append(path)
    unique = dict.fromkeys(found)
    return [file for file in unique if not any(_matches(file, pattern) for pattern in exclude)]


def _globbed(path: Reference) -> Sequence[Reference]:
    """Windows' shells leave `rules/*.yaml` to the program. Click would expand formulas too."""
    if not isinstance(path, str) or not {"*", "?"} & set(path) or os.path.lexists(for_system(path)):
        return [path]
    return sorted(glob(for_system(path).replace("[", "[[]"), recursive=True)) or [path]


def _matches(file: Reference, pattern: str) -> bool:
    """A pattern can be for the file or for a folder above it, by name or by path."""
    if not isinstance(file, str | os.PathLike):
        return False
    path, pattern = Path(file), Path(pattern).as_posix()
    spellings = (name for part in (path, *path.parents) for name in (part.name, part.as_posix()))
    return any(fnmatch(name, pattern) for name in spellings)
