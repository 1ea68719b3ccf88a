"""A game in progress: a party, its log, and the commands that move it on."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, cast

from rulewright.api.character import Character
from rulewright.api.compiled import Compiled
from rulewright.api.distributions import Distribution
from rulewright.api.odds import Duration, Outlook, Who
from rulewright.api.save_files import SavePath, locate, reference, store
from rulewright.api.varying.setups import Setup, migrated
from rulewright.base.errors import GivenError, RefusedError
from rulewright.base.names import name_key
from rulewright.given import commands
from rulewright.given.values import Givens
from rulewright.model.commands import (
    Command,
    Do,
    Expect,
    Join,
    Leave,
    Pass,
    RollDice,
    Script,
    Start,
)
from rulewright.model.definitions import GM
from rulewright.model.dependencies import first_own
from rulewright.model.display import show_time
from rulewright.model.types import FLAG
from rulewright.playing.command_run import CommandRun
from rulewright.playing.dice import Asker
from rulewright.playing.events import Noted
from rulewright.playing.log import Entry
from rulewright.playing.party import Party
from rulewright.playing.renaming import renamed
from rulewright.playing.upcoming import Due
from rulewright.saving import documents
from rulewright.saving.encoding import whole
from rulewright.saving.files import locked
from rulewright.saving.history import History, Played
from rulewright.saving.migration import check_party_size
from rulewright.saving.states import Recorder
from rulewright.saving.undoing import undone
from rulewright.values.quantity import show_clock
from rulewright.values.unit_table import UnitSystem

if TYPE_CHECKING:
    from rulewright.api.rules import Rules
    from rulewright.base.json_types import GameJson

Rolled: TypeAlias = Sequence[int | str | None]
Dice: TypeAlias = Rolled | Mapping[str, Rolled] | Asker | None


class Game:
    """Each command gives the entries that it added to the log. One that fails changes nothing.

    `who` is a name or several, and everybody when left out. `dice` is a list of faces for each
    character who rolls real dice (a plain list, for one), or a function that is asked for each die.
    """

    def __init__(self, rules: "Rules", party: Party, history: History, notices: list[str]) -> None:
        self._rules = rules
        self._model = rules._model
        self._compiled = rules._compiled
        self._party = party
        self._history = history
        self._held: Path | None = None
        """The save whose lock `rulewright.editing` holds for it."""
        self.notices = notices
        """For a game that was resumed under edited rules, what that did to it."""

    @property
    def rules(self) -> "Rules":
        return self._rules

    @property
    def seed(self) -> int:
        return self._party.seed

    @property
    def elapsed(self) -> int:
        """Game time, in seconds."""
        return self._party.now

    @property
    def clock(self) -> str:
        """Game time as people read it: `1:30`."""
        return show_clock(self._party.now)

    @property
    def starts(self) -> int | None:
        """The time of day that it began at, in seconds. None for a game that has no time of day."""
        return self._party.shown_start(self._model)

    @property
    def time(self) -> str:
        """As `clock` or, in a game that has a time of day, as in `day 2, 6:00`."""
        return show_time(self._party.now, self.starts)

    @property
    def shared(self) -> Character:
        """Whatever there is one of for the whole game, read like a character called `GM`."""
        return Character(self, GM, shared=True)

    @property
    def log(self) -> list[Entry]:
        commands = [*self._history.newest_first()][::-1]
        return self._timed(entry for entries in commands for entry in entries)

    def recent(self, count: int) -> list[Entry]:
        """The end of the log, at a cost that does not grow with its length."""
        backwards = (
            entry for entries in self._history.newest_first() for entry in reversed(entries)
        )
        return self._timed([entry for _, entry in zip(range(count), backwards, strict=False)][::-1])

    @property
    def can_undo(self) -> bool:
        return bool(self._history)

    @property
    def upcoming(self) -> list[Due]:
        """What falls due for anybody if nothing else changes, the soonest first."""
        if self._model.is_joint:
            return self.shared._upcoming_in_frame()
        return _soonest_first(due for name in self for due in self[name].upcoming)

    @property
    def party(self) -> list[str]:
        """The characters' names, in the order that they joined."""
        return [*self._party.names]

    def __getitem__(self, name: str) -> Character:
        holder = self._party.holder(name) if self._model.shares else self._party.member(name)
        return Character(self, holder.name, shared=holder is self._party.world)

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and name_key(name) in self._party.members

    def __iter__(self) -> Iterator[str]:
        return iter(self.party)

    def join(
        self, name: str, given: Mapping[str, Any] | None = None, *, dice: Dice = None
    ) -> list[Entry]:
        """Add a character, who starts from the inputs that were last set for everybody."""
        name = commands.character_name(name)
        values = Givens(self._model, [*self, name]).values({} if given is None else given)
        return self._command(Join({name: values}), None, dice)

    def leave(self, who: str | Iterable[str], *, dice: Dice = None) -> list[Entry]:
        return self._command(Leave(), [] if who is None else who, dice)

    def rename(self, who: str, name: str) -> list[Entry]:
        """Give a character another name. Earlier entries of the log keep the old one."""
        before, name = self._party, commands.character_name(name)
        old = before.member(commands.character_name(who))
        if name == old.name:
            return []
        self._party = renamed(self._model, before, old, name)
        event = Noted("rename", f"is the new name of {old.name}")
        entries = [Entry(before.now, name, None, event, self.starts)]
        self._history.played.append(Played(entries, before))
        return entries[:]

    def set(self, values: Mapping[str, Any], who: Who = None, *, dice: Dice = None) -> list[Entry]:
        """Give inputs or state new values. `{"food -=": 1}` changes one from where it stands."""
        return self._command(commands.setting(self._givens, values), who, dice)

    def advance(
        self,
        duration: Duration,
        until: str | None = None,
        *,
        pause: bool = False,
        dice: Dice = None,
    ) -> list[Entry]:
        """Pass time for everybody. A plain number is in seconds.

        `"until 6:00"` goes on to that time of day.
        It stops early when `until` turns true for anybody or, with `pause`, a `pause_when` does.
        """
        command = _passing(self._compiled, self._party, duration, until)
        command.pauses = pause
        return self._command(command, None, dice)

    def do(
        self,
        action: str,
        arguments: Mapping[str, Any] | None = None,
        *,
        who: Who = None,
        if_able: bool = False,
        dice: Dice = None,
    ) -> list[Entry]:
        """Take an action. If the rules refuse it to one character, nobody takes it.

        With `if_able`, those who are refused are skipped instead.
        """
        found = commands.action_named(self._model, action)
        given = commands.action_arguments(self._givens, found, arguments, None)
        return self._command(Do(found, given, if_able=bool(if_able)), who, dice)

    def roll(self, formula: str, who: Who = None, *, dice: Dice = None) -> list[Entry]:
        """Roll a check, a table or dice. Each character's last entry holds the `value`."""
        return self._command(RollDice(self._compiled.question(formula, dice=True).expr), who, dice)

    def undo(self) -> list[Entry]:
        """Take back the last command, dice and all. Gives the entries that leave the log."""
        history = self._history
        if not history:
            raise RefusedError("nothing-to-undo", "There is nothing to undo.")
        if history.played:
            played = history.played.pop()
            self._party = played.before
            return played.entries
        self._party, self._history, entries, notices = undone(
            self._compiled.initializer, self._party, history
        )
        self.notices += notices
        return self._timed(entries)

    def trim_history(self, keep: int) -> None:
        """Forget all but the last `keep` commands, so that the game and its saves stay small.

        The others leave the log, and can no longer be undone. How the game stands is not altered.
        """
        if type(keep) is not int or keep < 0:
            raise GivenError("bad-value", "The commands to keep are a whole number, 0 or more.")
        self._history.trim(keep)

    def dumps(self, folder: str | os.PathLike[str] = ".") -> str:
        """The whole game as JSON, for `rulewright.resumes`. Rule files are named from `folder`."""
        start = Path(os.path.realpath(folder))
        check_party_size(self._compiled.initializer, len(self.party))
        state = self._history.write_up(Recorder(self._model), self._party)
        return documents.write(
            {
                "rules": [reference(address, start) for address in self._rules._addresses],
                "seed": whole(self.seed),
                "state": state,
                "history": {"recent": self._history.recent, "packed": self._history.packed},
                "definitions": self._compiled.fingerprints,
            },
            self._history.name,
            self._history.limits,
        )

    def save(self, path: SavePath, *, replace: bool = True) -> None:
        """Write the game for `rulewright.resume`. It replaces a sound save, and no other file."""
        location = locate(path)
        text = self.dumps(location.path.parent)
        with nullcontext() if location.path == self._held else locked(location.path, location.name):
            store(location, text, replace=replace)

    def odds(
        self,
        formula: str,
        who: str | None = None,
        within: Duration = 0,
        *,
        until: str | None = None,
        trials: int | None = None,
        progress: Callable[[float], None] | None = None,
    ) -> Distribution:
        """The odds of a formula for one character, once so much more time has passed.

        A formula about the party, or about what it shares, needs no `who`.
        """
        expr = self._compiled.question(formula, dice=True).expr
        if not self.party or (who is None and self.party[1:] and first_own([expr])):
            message = "Say `who` the odds are for." if self.party else "Nobody has joined yet."
            raise GivenError("unknown-character", message)
        who = self.party[0] if who is None else commands.character_name(who)
        ahead = self.ahead(within, until)
        odds = ahead.odds(formula, who=who, trials=trials, seed=self.seed, progress=progress)
        return next(iter(odds.party.values()))[formula]

    def ahead(self, duration: Duration, until: str | None = None) -> Outlook:
        """The party as it stands, and so much time to come: for odds over time or of several."""
        compiled, party = self._compiled, self._party

        def script(rules: Compiled) -> Script:
            return Script(Start({}), [_passing(rules, party, duration, until)])

        def again(altered: Compiled) -> Setup:
            return Setup(altered, script(altered), migrated(party, compiled, altered))

        return Outlook(compiled, script(compiled), party, again)

    @property
    def _givens(self) -> Givens:
        return Givens(self._model, self._party.names)

    def _timed(self, entries: Iterable[Entry]) -> list[Entry]:
        """A saved entry does not say what time of day the game began at."""
        entries, starts = list(entries), self.starts
        for entry in entries:
            entry._starts = starts
        return entries

    def to_json(
        self,
        units: UnitSystem | None = None,
        log: list[Entry] | None = None,
        who: Iterable[str] | None = None,
    ) -> "GameJson":
        """A report: the whole log or the entries of `log`, and how all or those of `who` stand."""
        party, upcoming, is_joint = {}, list[Due](), self._model.is_joint
        # One at a time, since a server checks its deadline as each name is taken from `who`.
        for name in self if who is None else [who] if isinstance(who, str) else who:
            if not (character := self[name])._is_shared and character.name not in party:
                party[character.name] = character.to_json()
                upcoming += [] if is_joint else character.upcoming
        if is_joint:
            upcoming = [due for due in self.upcoming if due.who in party or due.who not in self]
        report = {
            "seed": self.seed,
            "elapsed": self.elapsed,
            **({} if self.starts is None else {"starts": self.starts}),
            "log": [entry.to_json(units) for entry in (self.log if log is None else log)],
            "party": party,
            "shared": self.shared.to_json(),
            "upcoming": [due.to_json() for due in _soonest_first(upcoming)],
            "notices": self.notices[:],
        }
        return cast("GameJson", report)

    def _command(self, command: Command, who: Who, dice: Dice) -> list[Entry]:
        if who is not None:
            command.who = commands.character_names(who)
        if isinstance(dice, Mapping):
            command.dice = {
                commands.character_name(name): commands.faces(self._model, faces)
                for name, faces in dice.items()
            }
            if len({*map(name_key, command.dice)}) < len(dice):
                raise GivenError("repeated-key", "`dice` names the same character twice.")
        elif dice is not None and not callable(dice):
            command.dice = commands.faces(self._model, dice)
        run = CommandRun(self._compiled.initializer, self._party, dice if callable(dice) else None)
        return self._play(run, command)

    def _play(self, run: CommandRun, command: Command) -> list[Entry]:
        before, after = self._party, run.play(command)
        if self._party is not before:
            message = "Another command changed the game while this one waited for a die."
            raise RefusedError("game-moved-on", message, None, "Give this command again.")
        self._party = after
        if run.log or not isinstance(command, Expect):
            self._history.played.append(Played(run.log, before))
        return run.log[:]

    def __repr__(self) -> str:
        return f"<Game of {self._rules.name}, at {self.elapsed} s>"


def _soonest_first(upcoming: Iterable[Due]) -> list[Due]:
    return sorted(upcoming, key=lambda due: due.seconds)


def _passing(compiled: Compiled, party: Party, duration: Duration, until: str | None) -> Pass:
    command = commands.passing(Givens(compiled.model, party.names), duration, "duration")
    command.until = None if until is None else compiled.question(until, FLAG).expr
    return command
