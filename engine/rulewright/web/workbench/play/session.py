"""Runs commands on a saved game. The file is the game, so tabs and terminals can share it."""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import rulewright
from rulewright import Entry, Folder, Game, Rules, SaveError
from rulewright.api.text import Units
from rulewright.edits.journal import Journal, Next
from rulewright.protocol.library import stamp, stamps
from rulewright.web.workbench.games import duration
from rulewright.web.workbench.play.outline import Outline
from rulewright.web.workbench.play.snapshot import Snapshot
from rulewright.web.workbench.spelling import capital

LOG_PAGE = 150

Play = Callable[[Game], list[Entry]]


class Played(NamedTuple):
    entries: list[Entry]
    notices: list[str]


def changed_elsewhere(consequence: str) -> SaveError:
    message = f"The game has just been changed somewhere else, so {consequence}."
    return SaveError("save-in-use", message, None, "This page now shows it as it stands.")


class _OtherRulesError(Exception):
    """While the lock was awaited, the rules were edited or the game was put under others."""


class Session:
    """Every method reads files or waits for a lock, so it belongs in a thread."""

    def __init__(self, folder: Folder, journal: Journal, file: str) -> None:
        self.folder, self._journal = folder, journal
        self.file = folder.file(file)
        self.entries = LOG_PAGE
        """How much of the log is shown."""
        self.next = Next(None, None)
        """What Undo and Redo would do, when the game was last read."""
        self._cached: tuple[object, Outline] | None = None
        """The rules and their origin, since loading takes longer than most commands."""

    def stamp(self) -> object:
        return stamp(self.folder, self.file.name), stamps(self.folder)

    def read(self, units: Units) -> Snapshot:
        stamp, origin = self.stamp(), self._origin()
        game = rulewright.resume(self.file, self._cached_rules(origin))
        outline = self._cached and self._cached[1]
        if not (outline and outline.rules is game.rules and outline.units == units):
            outline = Outline(game.rules, units)
            self._cached = origin, outline
        self.next = self._journal.next(self.file.name)
        return Snapshot(game, outline, stamp, self.entries, units)

    def resume(self) -> Game:
        """A copy, to try things on."""
        return rulewright.resume(self.file, self._cached_rules(self._origin()))

    def play(self, words: str, command: Play, rules: Rules | None = None) -> Played:
        """Run it and save the game, or else change nothing."""
        with self._journal.change(self.file.name, words):
            return self._play(command, rules)

    def undo(self, seen: object) -> str:
        """Gives the words for what was taken back. `seen` is the stamp of what the GM sees."""
        self._require_seen(seen, "nothing was taken back")
        if self._journal.next(self.file.name).undo is not None:
            return self._journal.undo(self.file.name)

        # What a scenario or a terminal played is known only to the save itself.
        def undo(game: Game) -> list[Entry]:
            self._require_seen(seen, "nothing was taken back")
            elapsed, entries = game.elapsed, game.undo()
            change.words = self._words(entries, elapsed - game.elapsed)
            return entries

        with self._journal.change(self.file.name, backward=True) as change:
            self._play(undo, None)
        return change.words

    def redo(self, seen: object) -> str:
        self._require_seen(seen, "nothing was done again")
        return self._journal.redo(self.file.name)

    def _require_seen(self, seen: object, consequence: str) -> None:
        if self.stamp() != seen:
            raise changed_elsewhere(consequence)

    def _words(self, entries: list[Entry], seconds: int) -> str:
        if seconds:
            return f"Pass {duration(seconds)}"
        told = [entry for entry in entries if entry.kind != "story"] or entries
        if not (told and self._cached):
            return "A command that changed nothing"
        words = self._cached[1].wording.entry(told[0], None)
        names = dict.fromkeys(entry.who for entry in told if entry.kind == told[0].kind)
        return f"{', '.join(names)}: {capital(words).rstrip('.')}"

    def _play(self, command: Play, rules: Rules | None) -> Played:
        origin = self._origin()
        cached = None if rules else self._cached_rules(origin)
        try:
            with rulewright.editing(self.file, rules or cached) as game:
                if cached and self._origin() != origin:
                    raise _OtherRulesError
                entries = command(game)
        except _OtherRulesError:
            return self._play(command, None)
        return Played(entries, game.notices)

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
