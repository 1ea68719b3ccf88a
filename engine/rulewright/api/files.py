"""Finds the rulesets and scenarios that a name, a file or a folder stands for."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatch
from functools import cache
from glob import glob
from pathlib import Path

from rulewright.api.loading import Loader
from rulewright.base.errors import Findings, RulesError
from rulewright.base.filenames import for_system
from rulewright.base.limits import Limits
from rulewright.base.names import name_key
from rulewright.loading.folders import visible_files
from rulewright.loading.resolver import SUFFIXES, Reference, Resolver, bundled
from rulewright.loading.yaml.nodes import items_of
from rulewright.model.prose import BRACES


@dataclass(frozen=True)
class Bundled:
    """A ruleset or a scenario that comes with Rulewright."""

    name: str
    kind: str
    """`ruleset`, `house rule` or `scenario`."""
    title: str
    text: str


def bundled_names() -> list[str]:
    return [*bundled()]


def list_bundled() -> list[Bundled]:
    return [replace(one, text=_filled_once(one.name, one.text)) for one in bundled_titles()]


def bundled_titles() -> list[Bundled]:
    """With each `text` as it is written, since filling in its figures takes a load of the rules."""
    resolver, found = Resolver(Limits(), Findings()), []
    for name in bundled():
        document = resolver.open(name)
        root = document.root
        joins_games = len(items_of(root.get("extends"))) > 1
        kind = "house rule" if document.alters and not joins_games else "ruleset"
        kind = "scenario" if document.is_scenario else kind
        title = _filled_once(name, root.text("title") or name)
        found.append(Bundled(name, kind, title, root.text("text") or ""))
    return found


def filled(file: Reference, words: str) -> str:
    """The `title` or `text` of a file that is not loaded yet, with its figures filled in.

    The file is loaded only if the words could name any. If that fails, they stay as they are.
    """
    if BRACES.search(words):
        loader = Loader(None, [file])
        with loader.findings.collecting():
            checked, _ = loader.scenario(loader.open_all([file])[0], [])
            if not loader.findings.errors:
                return checked.texts.filled(words)
    return words


@cache
def _filled_once(name: str, words: str) -> str:
    return str(filled(name, words))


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
