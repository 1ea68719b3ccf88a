"""Renames and deletes the folder's games and house rules. Call these through `run.io_bound`."""

import posixpath
from collections.abc import Callable
from typing import NamedTuple

from rulewright import GivenError, RefusedError
from rulewright.edits.files import RulesFile
from rulewright.edits.operations import retitle
from rulewright.web.workbench.catalog import Catalog, Listed, with_bases
from rulewright.web.workbench.games import saved_games
from rulewright.web.workbench.names import file_for, name_of


class Done(NamedTuple):
    words: str
    undo: Callable[[], object]


def rename_game(catalog: Catalog, file: str, name: str) -> Done:
    # It stays in its own folder, from which it names its rules.
    new = posixpath.join(posixpath.dirname(file), file_for(name, ".json"))
    catalog.journal.rename(file, new)
    words = f"Renamed “{name_of(file)}” to “{name_of(new)}”"
    return Done(words, lambda: catalog.journal.rename(new, file))


def rename_rules(catalog: Catalog, rules: Listed, name: str) -> Done:
    """Only the title changes, so games and other house rules still find the file."""
    if not (title := name.strip()):
        raise GivenError("empty-value", "Type a name.")
    others = [item for item in catalog.available() if not item.bundled and item.name != rules.name]
    if any(item.title == title for item in others):
        raise GivenError("already-exists", "That name is taken.", None, "Choose another name.")
    words = f"Renamed “{rules.title}” to “{title}”"
    with catalog.journal.change(rules.name, words):
        file = RulesFile(catalog.folder, rules.name)
        file.save(retitle(file.text, title))
    return _undoable(catalog, rules.name, words)


def delete_game(catalog: Catalog, file: str) -> Done:
    return _delete(catalog, file, name_of(file))


def delete_rules(catalog: Catalog, rules: Listed) -> Done:
    available = catalog.available()
    for game in saved_games(catalog.folder):
        if rules.name in with_bases(game.rules, available):
            message = f"The game “{name_of(game.file)}” is played under “{rules.title}”."
            hint = "Open that game and press Change rules, or delete the game first."
            raise RefusedError("refused", message, None, hint)
    for other in available:
        if rules.name in other.relations.bases and other.name != rules.name:
            message = f"“{other.title}” builds on “{rules.title}”."
            raise RefusedError("refused", message, None, "Delete that one first.")
    return _delete(catalog, rules.name, rules.title)


def _delete(catalog: Catalog, file: str, name: str) -> Done:
    words = f"Deleted “{name}”"
    catalog.journal.delete(file, words)
    return _undoable(catalog, file, words)


def _undoable(catalog: Catalog, file: str, words: str) -> Done:
    def undo() -> None:
        if catalog.journal.next(file).undo != words:
            raise RefusedError("nothing-to-undo", "It has been changed again since, so it stays.")
        catalog.journal.undo(file)

    return Done(words, undo)


def bring_back(catalog: Catalog, file: str) -> Done:
    catalog.journal.undo(file)
    return Done(f"Brought back “{name_of(file)}”", lambda: catalog.journal.redo(file))
