"""A scenario that is ready to be played."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from rulewright.api.game import Game
from rulewright.api.odds import Outlook
from rulewright.api.rules import Rules
from rulewright.api.varying.setups import Again
from rulewright.base.errors import GivenError, RulewrightError
from rulewright.given.values import Givens
from rulewright.loading.resolver import Document
from rulewright.model.commands import Script, with_given
from rulewright.model.definitions import TIME
from rulewright.model.dependencies import first_random
from rulewright.odds.slicing import Slice
from rulewright.playing.command_run import CommandRun
from rulewright.playing.log import Entry

Observer: TypeAlias = Callable[[Game], object] | None
"""Called after each command."""


class Playthrough(NamedTuple):
    """How far a scenario got."""

    game: Game
    """As it stood after the last step that worked."""
    error: RulewrightError | None
    log: list[Entry]
    """The game's log, and then whatever happened in the step that failed."""


class Scenario(Outlook):
    def __init__(
        self, rules: Rules, document: Document, script: Script, again: Again | None = None
    ) -> None:
        super().__init__(rules._compiled, script, None, again)
        self._is_story = document.is_scenario
        self.rules = rules
        self._document = document

    @property
    def title(self) -> str:
        root = self._document.root
        title = self.rules._model.filled(root.text("title") or "")
        return title or root.text("name") or self._document.source.name

    @property
    def text(self) -> str | None:
        text = self._document.root.text("text") if self._document.is_scenario else None
        return text and self.rules._model.filled(text)

    def run(self, seed: int | None = None, given: Mapping[str, Any] | None = None) -> Game:
        """Play every step. Everybody joins with `given`, and no step then sets those inputs."""
        played = attempt(self, seed, given)
        if played.error:
            raise played.error
        return played.game

    def start(self, seed: int | None = None, given: Mapping[str, Any] | None = None) -> Game:
        """A game to go on with. Under plain rules nobody has joined, and `given` awaits them."""
        if self._document.is_scenario:
            return self.run(seed, given)
        values = Givens(self.rules._model, ()).values(given or {})
        for slot, (_, span) in values.items():
            if slot.kind != "input" and not slot.shared:
                message = f"`{slot.name}` is state, and nobody has joined who could have it."
                raise GivenError("wrong-kind", message, span, "Give it as each character joins.")
        if self.rules._model.shares:  # which first settle once somebody has joined
            return self.rules._start(seed, self._script.start._replace(given=values))
        game = self.rules._start(seed, self._script.start)
        if given:
            game.set(given)
        return game

    def __repr__(self) -> str:
        return f"<Scenario {self.title}>"


def has_time_of_day(scenario: Scenario) -> bool:
    return scenario._script.start.starts is not None or scenario.rules._model.uses_time_of_day


def attempt(scenario: Scenario, seed: int | None, given: Mapping[str, Any] | None) -> Playthrough:
    """As `Scenario.run`, but an error in play comes back with the log that led to it."""
    script = with_given(scenario._script, scenario._givens.values(given or {}))
    return play_through(scenario.rules, script, seed)


def lacks_time(scenario: Scenario, formulas: Sequence[str]) -> bool:
    """Whether it is plain rules, and a formula is one that only the passing of time can decide.

    A roll has odds of its own, and needs none.
    """
    compiled = scenario._compiled
    asked = (compiled.question(formula, dice=True).expr for formula in formulas)
    part = Slice(compiled.evaluator.program, [e for e in asked if not first_random([e])], [])
    changes = part.model.triggers or part.has(TIME) or any(slot.rate for slot in part.model.slots)
    return bool(changes) and not scenario._document.is_scenario


def play_through(
    rules: Rules,
    script: Script,
    seed: int | None,
    *,
    streams: bool = True,
    observe: Observer = None,
) -> Playthrough:
    """An error in setting the game up is raised, since there is no game to give yet."""
    game = rules._start(seed, script.start)
    for command in script.commands:
        run = CommandRun(game._compiled.initializer, game._party, streams=streams)
        try:
            game._play(run, command)
        except RulewrightError as error:
            return Playthrough(game, error, game.log + run.log)
        if observe:
            observe(game)
    return Playthrough(game, None, game.log)
