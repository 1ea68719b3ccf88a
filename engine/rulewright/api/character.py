"""One character of a game, as it stands now."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

from rulewright.api.values import to_json
from rulewright.base.errors import MissingInputError, PlayError, RulewrightError
from rulewright.compiling.layout import Frame
from rulewright.given.commands import action_arguments, action_named
from rulewright.model.display import to_python
from rulewright.playing.character_run import CharacterRun
from rulewright.playing.command_run import refusal
from rulewright.playing.dice import Listed
from rulewright.playing.errors import with_context
from rulewright.playing.evaluator import Question
from rulewright.playing.explanations import Explanation
from rulewright.playing.upcoming import Due, upcoming
from rulewright.values.quantity import show_clock

if TYPE_CHECKING:
    from rulewright.api.game import Game


@dataclass(frozen=True)
class ActiveEffect:
    """An effect that is active, or a level that has been reached."""

    name: str
    text: str
    track: str | None = None
    level: int | None = None


class Character:
    """A view that follows the game. `character["agility"]` takes any formula without dice."""

    def __init__(self, game: "Game", name: str) -> None:
        self._game = game
        self._compiled = game._compiled
        self.name = name

    def _frame(self) -> Frame:
        return self._compiled.evaluator.layout.frame(self._game._party.member(self.name).values)

    def _answer(self, question: Question, frame: Frame) -> Any:
        try:
            value = self._compiled.evaluator.answer(question, frame)
        except RulewrightError as error:
            error._add_context(f"{self.name}, at {show_clock(self._game.elapsed)}: ")
            raise
        return to_python(value, question.expr.type, self._compiled.model.units)

    def __getitem__(self, formula: str) -> Any:
        return self._answer(self._compiled.question(formula), self._frame())

    def explain(self, formula: str) -> Explanation:
        member = self._game._party.member(self.name)
        given = [slot for slot in self._compiled.model.slots if slot.slots & member.given]
        question = self._compiled.question(formula)
        return self._compiled.explain(question, member.values, given, in_play=True)

    def _known(self, questions: dict[str, Question]) -> dict[str, Any]:
        frame, found = self._frame(), {}
        for name, question in questions.items():
            with suppress(MissingInputError, PlayError):
                found[name] = self._answer(question, frame)
        return found

    @property
    def values(self) -> dict[str, Any]:
        """Every input, state, track, effect and rule that has a value now."""
        return self._known(self._compiled.values)

    @property
    def summary(self) -> dict[str, Any]:
        """What the rules' `show` lists, as far as it has a value now."""
        return self._known(self._compiled.summary)

    @property
    def effects(self) -> list[ActiveEffect]:
        active = self._compiled.evaluator.active(self._compiled.model.effects, self._frame())
        return [
            ActiveEffect(
                effect.name,
                effect.text or "",
                effect.track.name if effect.track else None,
                effect.level,
            )
            for effect in active
        ]

    @property
    def stopped(self) -> bool:
        """Whether a `stop_when` holds."""
        return self._compiled.evaluator.stopped_by(self._frame()) is not None

    @property
    def upcoming(self) -> list[Due]:
        """What falls due if nothing else changes, the soonest first."""
        evaluator, frame = self._compiled.evaluator, self._frame()
        run = CharacterRun(evaluator, self.name, frame, self._game.elapsed, Listed([]), [])
        return upcoming(run)

    def refusal(self, action: str, arguments: Mapping[str, Any] | None = None) -> str | None:
        """Why the rules would refuse this action now, or None if they would allow it."""
        evaluator, frame = self._compiled.evaluator, self._frame()
        found = action_named(evaluator.model, action)
        given = action_arguments(evaluator.model, found, arguments, None)
        try:
            reason = refusal(evaluator, found, given, frame)
        except (RulewrightError, RecursionError) as error:
            raise with_context(error, evaluator, frame, self.name, self._game.elapsed) from None
        return reason[0] if reason else None

    def to_json(self) -> dict[str, Any]:
        return {
            "values": to_json(self.values),
            "summary": to_json(self.summary),
            "stopped": self.stopped,
            "effects": [asdict(effect) for effect in self.effects],
        }

    def __repr__(self) -> str:
        return f"<Character {self.name}>"
