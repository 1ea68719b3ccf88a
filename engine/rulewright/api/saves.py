"""Resumes saved games."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from rulewright.api.game import Game
from rulewright.api.loading import load
from rulewright.api.rules import Rules
from rulewright.api.save_files import Location, SavePath, locate
from rulewright.base.errors import GivenError
from rulewright.base.filenames import for_system, from_system
from rulewright.base.limits import Limits
from rulewright.base.names import name_key
from rulewright.loading.resolver import Reference, RulesText, bundled
from rulewright.saving import documents
from rulewright.saving.errors import SaveError, damaged, no_save
from rulewright.saving.files import locked, read_file, write_file
from rulewright.saving.fingerprints import edits_since
from rulewright.saving.history import History
from rulewright.saving.holdings import aliases_of
from rulewright.saving.migration import Migrator
from rulewright.saving.states import Recorder


def resume(path: SavePath, rules: Rules | None = None, *, limits: Limits | None = None) -> Game:
    """Go on with a saved game, under its rules as they now stand, or under `rules`.

    If the rules have been edited since, the game's `notices` say what that did to it.
    """
    location = locate(path)
    limits = _limits(rules, limits)
    data = documents.read(read_file(location.path, location.name), location.name, limits)
    return _resumed(data, location.name, rules or _rules_of(data, location, limits))


def resumes(text: str | bytes, rules: Rules | None = None, *, limits: Limits | None = None) -> Game:
    """As `resume`, from what `Game.dumps` gave. It reads no file, so house rules need `rules`."""
    if not isinstance(text, str | bytes):
        raise damaged("<game>", f"it should be text, not {type(text).__name__}")
    limits = _limits(rules, limits)
    data = documents.read(text, "<game>", limits)
    return _resumed(data, "<game>", rules or _rules_of(data, None, limits))


@contextmanager
def editing(
    path: SavePath, rules: Rules | None = None, *, limits: Limits | None = None
) -> Iterator[Game]:
    """Resume a game, and save it if the block ends well. Any other writer waits its turn."""
    location = locate(path)
    if not os.path.lexists(location.path):
        raise no_save(location.name)
    with locked(location.path, location.name):
        game = resume(path, rules, limits=limits)
        game._held = location.path
        try:
            yield game
        finally:
            game._held = None
        write_file(location.path, location.name, game.dumps(location.path.parent).encode())


def _limits(rules: Rules | None, limits: Limits | None) -> Limits:
    if not isinstance(rules, Rules | None):
        raise GivenError("bad-value", "`rules` takes what `rulewright.load` gives.")
    if not isinstance(limits, Limits | None):
        raise GivenError("bad-limit", "`limits` takes a `rulewright.Limits`.")
    if rules and limits:
        message = "Loaded rules have their limits already."
        raise GivenError("conflicting-keys", message, None, "Give `limits` to `rulewright.load`.")
    return rules.limits if rules else limits or Limits()


def _rules_of(data: dict[str, Any], location: Location | None, limits: Limits) -> Rules:
    references: list[Reference] = []
    for saved in data["rules"]:
        if "text" in saved:
            references.append(RulesText(saved["text"], saved.get("file", "<text>")))
        elif saved.get("bundled") in bundled():
            references.append(saved["bundled"])
        elif "path" in saved and location:
            references.append(_beside(location, saved["path"]))
        else:
            name = saved.get("path") or saved.get("bundled")
            message = f"This game needs `{name}`, which is not bundled."
            raise SaveError("no-file", message, None, "Load its rules, and give them with it.")
    return load(*references, limits=limits)


def _beside(location: Location, relative: str) -> Reference:
    path = Path(os.path.normpath(location.path.parent / for_system(relative)))
    found: Reference = location.folder.file(str(path)) if location.folder else path
    if not os.path.isfile(path):
        message = f"`{location.name}` is played under `{relative}`, which is not there."
        hint = f"Move them together, or name them anew: `rulewright play {location.name} rules …`."
        raise SaveError("no-file", message, None, hint)
    if not location.folder and path.is_relative_to(Path.cwd()):
        return Path(from_system(str(path.relative_to(Path.cwd()))))
    return found


def _resumed(data: dict[str, Any], name: str, rules: Rules) -> Game:
    compiled, state = rules._compiled, data["state"]
    history = History.of(data, rules.limits, name)
    changes = edits_since(data["definitions"], compiled.fingerprints, compiled.checked.book)
    aliases = aliases_of(compiled.model.slots, {*map(name_key, data["definitions"])})
    migrator = Migrator(compiled.initializer, [aliases] if changes else [], name)
    party, fitter = migrator.party(state, data["seed"]), migrator.fitter
    if not changes and (faults := fitter.faults):
        raise damaged(name, faults[0])
    # A save without `fresh` has recorded no edits, and its history may need the aliases.
    if changes or (aliases and "fresh" not in state):
        history.add_edit(state, Recorder(compiled.model).state(party), [aliases])
    return Game(rules, party, history, [*changes, *fitter.notices] if changes else [])
