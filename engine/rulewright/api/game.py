"""A game in progress: a party, its log, and the commands that move it on."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import timedelta
from typing import TYPE_CHECKING, Any, TypeAlias

from rulewright.api.character import Character
from rulewright.api.distributions import Distribution
from rulewright.api.forecasts import Forecaster
from rulewright.checking import commands
from rulewright.checking.commands import Command, Do, Join, Leave, Pass, RollDice, Set
from rulewright.checking.givens import Givens
from rulewright.checking.types import FLAG
from rulewright.odds.plans import Begin, plan_from
from rulewright.playing.commands import Round
from rulewright.playing.dice import Asker
from rulewright.playing.log import Entry
from rulewright.playing.party import Party
from rulewright.values.errors import GivenError
from rulewright.values.names import name_key
from rulewright.values.quantity import Quantity
from rulewright.values.unit_table import UnitSystem

if TYPE_CHECKING:
    from rulewright.api.rules import Rules

Who: TypeAlias = str | Iterable[str] | None
Dice: TypeAlias = Sequence[int] | Mapping[str, Sequence[int]] | Asker | None
Duration: TypeAlias = str | int | timedelta | Quantity


class Game:
    """Each command gives the entries that it added to the log. One that fails changes nothing.

    `who` is a name or several, and everybody when left out. `dice` is a list of faces for each
    character who rolls real dice (a plain list, for one), or a function that is asked for each die.
    """

    def __init__(self, rules: "Rules", party: Party) -> None:
        self._rules = rules
        self._model = rules._model
        self._workshop = rules._workshop
        self._party = party
        self._log: list[Entry] = []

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
    def log(self) -> list[Entry]:
        return self._log[:]

    @property
    def party(self) -> list[str]:
        """The characters' names, in the order that they joined."""
        return self._party.names

    def __getitem__(self, name: str) -> Character:
        return Character(self, self._party.member(name).name)

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and name_key(name) in self._party.members

    def __iter__(self) -> Iterator[str]:
        return iter(self.party)

    def join(
        self, name: str, given: Mapping[str, Any] | None = None, *, dice: Dice = None
    ) -> list[Entry]:
        """Add a character, who starts from the inputs that were last set for everybody."""
        values = Givens(self._model).values({} if given is None else given)
        return self._command(Join({commands.character_name(name): values}), None, dice)

    def leave(self, who: str | Iterable[str]) -> list[Entry]:
        return self._command(Leave(), [] if who is None else who, None)

    def set(self, values: Mapping[str, Any], who: Who = None, *, dice: Dice = None) -> list[Entry]:
        """Give inputs or state new values."""
        return self._command(Set(Givens(self._model).values(values)), who, dice)

    def advance(
        self,
        duration: Duration,
        until: str | None = None,
        *,
        pause: bool = False,
        dice: Dice = None,
    ) -> list[Entry]:
        """Pass time for everybody. A plain number is in seconds.

        It stops early when `until` turns true for anybody or, with `pause`, a `pause_when` does.
        """
        return self._command(self._pass(duration, until, pause), None, dice)

    def do(
        self,
        action: str,
        arguments: Mapping[str, Any] | None = None,
        *,
        who: Who = None,
        dice: Dice = None,
    ) -> list[Entry]:
        """Take an action. If the rules refuse it to one character, nobody takes it."""
        found = commands.action_named(self._model, action)
        given = commands.action_arguments(self._model, found, arguments, None)
        return self._command(Do(found, given), who, dice)

    def roll(self, formula: str, who: Who = None, *, dice: Dice = None) -> list[Entry]:
        """Roll a check, a table or dice. Each character's last entry holds the `value`."""
        return self._command(RollDice(self._workshop.question(formula, dice=True).expr), who, dice)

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
        """The odds of a formula for one character, once so much more time has passed."""
        if who is None and len(self.party) != 1:
            raise GivenError("unknown-character", "Say `who` the odds are for.")
        name, values = self._party.member(self.party[0] if who is None else who)
        forecaster = Forecaster(self._workshop, [formula], trials, self.seed, progress)
        wait = self._pass(within, until)
        plan = plan_from(self._workshop.opening, name, Begin(values, self.elapsed), wait)
        return forecaster.of_plan(plan, wait).party[name][formula]

    def _pass(self, duration: Duration, until: str | None, pause: bool = False) -> Pass:
        seconds = Givens(self._model).seconds(duration, "the duration")
        condition = None if until is None else self._workshop.question(until, FLAG).expr
        return Pass(seconds, condition, pause)

    def to_json(self, units: UnitSystem | None = None) -> dict[str, Any]:
        """A report of the game: its log, and each character's values and effects."""
        return {
            "seed": self.seed,
            "elapsed": self.elapsed,
            "log": [entry.to_json(units) for entry in self._log],
            "party": {name: self[name].to_json() for name in self},
        }

    def _command(self, command: Command, who: Who, dice: Dice) -> list[Entry]:
        if who is not None:
            several = isinstance(who, Iterable) and not isinstance(who, str)
            command.who = [commands.character_name(one) for one in (who if several else [who])]
            if not command.who:
                raise GivenError("empty-value", "`who` names nobody.")
        if isinstance(dice, Mapping):
            command.dice = {
                commands.character_name(name): commands.faces(self._model, faces)
                for name, faces in dice.items()
            }
        elif dice is not None and not callable(dice):
            command.dice = commands.faces(self._model, dice)
        round_ = Round(self._workshop.opening, self._party, dice if callable(dice) else None)
        return self._play(round_, command)

    def _play(self, round_: Round, command: Command) -> list[Entry]:
        self._party = round_.play(command)
        self._log += round_.log
        return round_.log

    def __repr__(self) -> str:
        return f"<Game of {self._rules.name}, at {self.elapsed} s>"
