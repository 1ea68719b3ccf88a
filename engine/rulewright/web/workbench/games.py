"""The saved games in the folder: finds them, and begins new ones."""

import json
import os
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction
from itertools import count
from pathlib import PurePosixPath

import rulewright
from rulewright import Folder, GivenError, Quantity, to_text
from rulewright.web.workbench.catalog import Catalog
from rulewright.web.workbench.names import file_for

_MARK = b'"rulewright saved game"'
_HEAD_BYTES = 200


@dataclass(frozen=True)
class SavedGame:
    file: str
    written: datetime
    about: str


def duration(seconds: int) -> str:
    return to_text(Quantity(Fraction(seconds, 3600), "h"))


def saved_games(folder: Folder) -> list[SavedGame]:
    """The latest first. They are read as plain JSON, since resuming would load their rules."""
    found = []
    for file in folder.files(".json"):
        path = folder.file(file).path
        if path.is_file():
            with suppress(OSError), path.open("rb") as opened:
                if _MARK in (head := opened.read(_HEAD_BYTES)):
                    written = datetime.fromtimestamp(path.stat().st_mtime)
                    found.append(SavedGame(file, written, _about(head + opened.read())))
    return sorted(found, key=lambda game: game.written, reverse=True)


def _about(save: bytes) -> str:
    try:
        data = json.loads(save)
        rules = [ref.get("bundled") or ref.get("path") or "own rules" for ref in data["rules"]]
        party, elapsed = data["state"]["party"], data["state"]["elapsed"]
        played = [f"{duration(elapsed)} in"] if elapsed else []
        return " · ".join([", ".join(party) or "Nobody yet", *played, " + ".join(rules)])
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return "Open it to see what is wrong with it."


def begin(catalog: Catalog, rules: list[str], name: str = "") -> str:
    """Save a new game under these rules, or from this scenario, and give its file."""
    if not rules:
        raise GivenError("empty-value", "Choose the rules to play under.")
    game = rulewright.load_scenario(*catalog.references(*rules)).start()
    file = (
        file_for(name, ".json")
        if name
        else _unused_name(catalog.folder, PurePosixPath(rules[0]).stem)
    )
    game.save(catalog.folder.file(file), replace=False)
    return file


def _unused_name(folder: Folder, stem: str) -> str:
    files = (f"{stem}-{number}.json" if number > 1 else f"{stem}.json" for number in count(1))
    return next(file for file in files if not os.path.lexists(folder.path / file))
