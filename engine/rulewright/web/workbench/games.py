"""The saved games in the folder: finds them, and begins new ones."""

import json
import os
import posixpath
import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction
from pathlib import PurePosixPath
from typing import Any

import rulewright
from rulewright import (
    Folder,
    Game,
    GivenError,
    Quantity,
    Rules,
    RulewrightError,
    SaveError,
    to_text,
)
from rulewright.edits.journal import free_stem, require_not_deleted
from rulewright.web.workbench.catalog import Catalog
from rulewright.web.workbench.names import file_for, name_of

_MARK = b'"rulewright saved game"'
_HEAD_BYTES = 200
_TIME_OF_DAY = re.compile(r"(\d{1,9})((?:[:.]\d*)*)\s*(?:([ap])\.?m\.?)?", re.IGNORECASE)
_NAMED_TIMES = {"noon": "12:00", "midday": "12:00", "midnight": "0:00"}
_DAMAGED = (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError)


@dataclass(frozen=True)
class SavedGame:
    file: str
    written: datetime
    about: str
    rules: list[str]


def duration(seconds: int) -> str:
    return to_text(Quantity(Fraction(seconds, 3600), "h"))


def time_of_day(typed: str) -> str | None:
    """As the 24-hour clock has it: `6.30 pm` is `18:30`. None for what is no time at all."""
    if named := _NAMED_TIMES.get(typed.casefold()):
        return named
    if not (found := _TIME_OF_DAY.fullmatch(typed)):
        return None
    hour, rest, half = int(found[1]), found[2].replace(".", ":") or ":00", found[3]
    if half and not 1 <= hour <= 12:
        return typed  # which the engine refuses
    return f"{hour % 12 + 12 * (half in 'pP') if half else hour}{rest}"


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


def begin(catalog: Catalog, rules: list[str], name: str = "", starts: str = "") -> str:
    """Save a new game under these rules, or from this scenario, and give its file."""
    if not rules:
        raise GivenError("empty-value", "Choose the rules to play under.")
    scenario = rulewright.load_scenario(*catalog.references(*rules))
    game = _starting_at(scenario.rules, starts) if starts else scenario.start()
    stem = PurePosixPath(rules[0]).stem
    file = file_for(name, ".json") if name else f"{free_stem(catalog.folder, stem, '.json')}.json"
    if os.path.lexists(catalog.folder.path / file):
        message = f"You have a game called “{name_of(file)}” already."
        raise GivenError("already-exists", message, None, "Type another name.")
    require_not_deleted(catalog.folder, file)
    game.save(catalog.folder.file(file), replace=False)
    return file


def _starting_at(rules: Rules, typed: str) -> Game:
    try:
        return rules.start(starts=time_of_day(typed) or typed)
    except GivenError as error:
        if not error.message.startswith("`starts`"):
            raise
        hint = "Type a time such as 20:00 or 8 pm under Begins at, or leave it empty."
        raise GivenError(error.code, f"“{typed}” is no time of day.", None, hint) from None
