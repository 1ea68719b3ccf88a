"""A scenario that is ready to be played."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rulewright.api.forecasts import Forecaster, Odds
from rulewright.api.game import Duration, Game, Who
from rulewright.api.rules import Rules
from rulewright.checking.commands import Command
from rulewright.checking.givens import Givens, text_of
from rulewright.checking.model import Slot
from rulewright.checking.scenarios import with_given
from rulewright.loading.shelf import Document
from rulewright.playing.commands import Round
from rulewright.playing.log import Entry
from rulewright.values.errors import RulewrightError
from rulewright.values.names import name_key


@dataclass(frozen=True)
class Playthrough:
    """How far a scenario got."""

    game: Game
    """As it stood after the last step that worked."""
    error: RulewrightError | None
    log: list[Entry]
    """The game's log, and then whatever happened in the step that failed."""


class Scenario:
    def __init__(self, rules: Rules, document: Document, script: list[Command]) -> None:
        self.rules = rules
        self._document = document
        self._script = script

    @property
    def title(self) -> str:
        root = self._document.root
        return root.text("title") or root.text("name") or self._document.source.name

    @property
    def text(self) -> str | None:
        return self._document.root.text("text") if self._document.is_scenario else None

    def run(self, seed: int | None = None, given: Mapping[str, Any] | None = None) -> Game:
        """Play every step. Everybody joins with `given`, and no step then sets those inputs."""
        played = self._attempt(seed, given)
        if played.error:
            raise played.error
        return played.game

    def odds(
        self,
        *formulas: str,
        given: Mapping[str, Any] | None = None,
        who: Who = None,
        every: Duration | None = None,
        vary: Mapping[str, Sequence[Any]] | None = None,
        trials: int | None = None,
        seed: int = 0,
        progress: Callable[[float], None] | None = None,
    ) -> Odds:
        """The odds of each formula for each character. A formula may be a check or dice.

        They are exact, unless there are too many states or `trials` asks for sampling. `progress`
        is called now and then with the share that is done, and may raise to stop the work.
        """
        forecaster = Forecaster(self.rules._workshop, formulas, trials, seed, progress)
        values = Givens(self.rules._model).values(given or {})
        return forecaster.of_script(self._script, values, who, every, vary)

    def _takes(self, name: Any) -> bool:
        model, key = self.rules._model, name_key(text_of(name))
        return key in model.aliases or isinstance(model.names.get(key), Slot)

    def _commands(self, given: Mapping[str, Any] | None) -> list[Command]:
        return with_given(self._script, Givens(self.rules._model).values(given or {}))

    def _attempt(self, seed: int | None, given: Mapping[str, Any] | None) -> Playthrough:
        return play_through(self.rules.start(seed), self._commands(given))

    def __repr__(self) -> str:
        return f"<Scenario {self.title}>"


def play_through(
    game: Game,
    script: list[Command],
    *,
    streams: bool = True,
    look: Callable[[Game], None] | None = None,
) -> Playthrough:
    for command in script:
        round_ = Round(game._workshop.opening, game._party, streams=streams)
        try:
            game._play(round_, command)
        except RulewrightError as error:
            return Playthrough(game, error, game.log + round_.log)
        if look:
            look(game)
    return Playthrough(game, None, game.log)
