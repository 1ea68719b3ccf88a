"""Runs commands on a saved game. The file is the game, so tabs and terminals can share it."""

import json
from collections.abc import Callable
from contextlib import suppress

import rulewright
from rulewright import Folder, Game, Rules, SaveError
from rulewright.web.library import stamp, stamps
from rulewright.web.workbench.play.outline import Outline
from rulewright.web.workbench.play.snapshot import Snapshot

LOG_PAGE = 150


def changed_elsewhere(consequence: str) -> SaveError:
    message = f"The game has just been changed somewhere else, so {consequence}."
    return SaveError("save-in-use", message, None, "This page now shows it as it stands.")


class _OtherRulesError(Exception):
    """While the lock was awaited, the rules were edited or the game was put under others."""


class Session:
    """Every method reads files or waits for a lock, so it belongs in a thread."""

    def __init__(self, folder: Folder, file: str) -> None:
        self.folder = folder
        self.file = folder.file(file)
        self.entries = LOG_PAGE
        """How much of the log is shown."""
        self._cached: tuple[object, Outline] | None = None
        """The rules and their origin, since loading takes longer than most commands."""

    def stamp(self) -> object:
        return stamp(self.folder, self.file.name), stamps(self.folder)

    def read(self) -> Snapshot:
        stamp, origin = self.stamp(), self._origin()
        game = rulewright.resume(self.file, self._cached_rules(origin))
        if self._cached is None or self._cached[1].rules is not game.rules:
            self._cached = origin, Outline(game.rules)
        return Snapshot(game, self._cached[1], stamp, self.entries)

    def play(self, command: Callable[[Game], object], rules: Rules | None = None) -> list[str]:
        """Run it and save the game, or else change nothing. Gives the game's notices."""
        origin = self._origin()
        cached = None if rules else self._cached_rules(origin)
        try:
            with rulewright.editing(self.file, rules or cached) as game:
                if cached and self._origin() != origin:
                    raise _OtherRulesError
                command(game)
        except _OtherRulesError:
            return self.play(command)
        return game.notices

    def _cached_rules(self, origin: object) -> Rules | None:
        return self._cached[1].rules if self._cached and self._cached[0] == origin else None

    def _origin(self) -> object:
        """Which rules the save names, and how the rule files stand."""
        if not self.file.path.is_file():
            raise SaveError("no-file", f"There is no saved game called `{self.file}`.")
        # Resuming says what is wrong with a save that cannot be read.
        with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
            return json.loads(self.file.path.read_bytes())["rules"], stamps(self.folder)
        return None
