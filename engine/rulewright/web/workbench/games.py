"""The saved games in the folder: finds them, and begins new ones."""

import json
import os
import posixpath
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction
from itertools import count
from pathlib import PurePosixPath
from typing import Any

import rulewright
from rulewright import Folder, GivenError, Quantity, RulewrightError, SaveError, to_text
from rulewright.web.workbench.catalog import Catalog
from rulewright.web.workbench.names import file_for, name_of

_MARK = b'"rulewright saved game"'
_HEAD_BYTES = 200
_DAMAGED = (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError)


@dataclass(frozen=True)
class SavedGame:
    file: str
    written: datetime
    about: str
    rules: list[str]


def duration(seconds: int) -> str:
    return to_text(Quantity(Fraction(seconds, 3600), "h"))


def saved_games(folder: Folder) -> list[SavedGame]:
    """The latest first. They are read as plain JSON, since resuming would load their rules."""
    found = []
    for file in folder.files(".json"):
        path = folder.file(file).path
        if path.is_file():
            with suppress(OSError), path.open("rb") as opened:
                if _MARK in opened.read(_HEAD_BYTES):
                    written = datetime.fromtimestamp(path.stat().st_mtime)
                    found.append(SavedGame(file, written, *_about(folder, file)))
    return sorted(found, key=lambda game: game.written, reverse=True)


def _about(folder: Folder, file: str) -> tuple[str, list[str]]:
    with suppress(*_DAMAGED):
        data = json.loads(folder.file(file).path.read_bytes())
        party, elapsed = data["state"]["party"], data["state"]["elapsed"]
        played = [f"{duration(elapsed)} in"] if elapsed else []
        rules = []
        with suppress(RulewrightError, KeyError):  # they are outside the folder, or in the save
            rules = _rules(folder, file, data)
        return " · ".join([", ".join(party) or "Nobody yet", *played]), rules
    return "Open it to see what is wrong with it.", []


def _rules(folder: Folder, file: str, data: Any) -> list[str]:
    return [
        saved.get("bundled")
        or folder.file(posixpath.join(posixpath.dirname(file), saved["path"])).name
        for saved in data["rules"]
    ]


def rules_of(folder: Folder, game: str) -> list[str]:
    """Read as plain JSON, since a game under rules with a mistake cannot be resumed."""
    file = folder.file(game)
    with suppress(*_DAMAGED):
        return _rules(folder, file.name, json.loads(file.path.read_bytes()))
    message = f"There is no saved game called “{name_of(game)}” whose rules are in this folder."
    raise SaveError("no-file", message)


def begin(catalog: Catalog, rules: list[str], name: str = "") -> str:
    """Save a new game under these rules, or from this scenario, and give its file."""
    if not rules:
        raise GivenError("empty-value", "Choose the rules to play under.")
    game = rulewright.load_scenario(*catalog.references(*rules)).start()
    file = file_for(name, ".json") if name else _unused_name(catalog, PurePosixPath(rules[0]).stem)
    if os.path.lexists(catalog.folder.path / file):
        message = f"You have a game called “{name_of(file)}” already."
        raise GivenError("already-exists", message, None, "Type another name.")
    game.save(catalog.folder.file(file), replace=False)
    return file


def _unused_name(catalog: Catalog, stem: str) -> str:
    """Nor that of a deleted game, which could then not be brought back."""
    files = (f"{stem}-{number}.json" if number > 1 else f"{stem}.json" for number in count(1))
    return next(
        file
        for file in files
        if not (os.path.lexists(catalog.folder.path / file) or catalog.journal.next(file).undo)
    )
