"""One character of a game, or what the game shares, as it stands now."""

from collections.abc import Mapping
from contextlib import suppress
from copy import copy
from typing import TYPE_CHECKING, Any, cast

from rulewright.api.effects import ActiveEffect, EffectLine, active_effects, effect_json, lines_of
from rulewright.api.values import in_runs, to_json
from rulewright.base.errors import GivenError, MissingInputError, PlayError, RulewrightError
from rulewright.compiling.layout import Frame
from rulewright.given.commands import action_arguments, action_named
from rulewright.model.definitions import GM
from rulewright.model.display import to_python
from rulewright.model.items import WithClocks, holds_items
from rulewright.model.types import ListOf, RowOf, Type
from rulewright.model.validation import refuse_own
from rulewright.playing.errors import with_context
from rulewright.playing.evaluator import Evaluator, Question
from rulewright.playing.explanations import Explanation
from rulewright.playing.frame_run import FrameRun, refusal
from rulewright.playing.upcoming import Due, upcoming
from rulewright.values.quantity import Value
from rulewright.values.unit_table import UnitSystem

if TYPE_CHECKING:
    from rulewright.api.game import Game
    from rulewright.base.json_types import CharacterJson


class Character:
    """A view that follows the game. `character["agility"]` takes any formula without dice."""

    def __init__(self, game: "Game", name: str, *, shared: bool = False) -> None:
        self._game = game
        self._compiled = game._compiled
        self._evaluator = game._compiled.evaluator.for_game()
        self._is_shared = shared
        self._to_show = False
        self.name = name

    def _frame(self, evaluator: Evaluator | None = None) -> Frame:
        party = self._game._party
        holder = party.world if self._is_shared else party.member(self.name)
        return party.frame((evaluator or self._evaluator).layout, holder)

    def _question(self, formula: str) -> Question:
        question = self._compiled.question(formula, in_game=True)
        if self._is_shared:
            refuse_own([question.expr])
        return question

    def _value(self, question: Question, frame: Frame) -> Any:
        try:
            return question.evaluator.answer(question, frame)
        except RulewrightError as error:
            error._add_context(f"{self.name}, at {self._game.time}: ")
            raise

    def _answer(self, question: Question, frame: Frame) -> Value:
        kind, units = question.expr.type, self._compiled.model.units
        value = to_python(self._value(question, frame), kind, units, to_show=self._to_show)
        return cast(Value, in_runs(value, kind) if self._to_show else value)

    def __getitem__(self, formula: str) -> Value:
        question = self._question(formula)
        return self._answer(question, self._frame(question.evaluator))

    def explain(self, formula: str) -> Explanation:
        party, question = self._game._party, self._question(formula)
        given = {holder.name: holder.given for holder in (party.world, *party.members.values())}
        return self._compiled.explain(
            question, self._frame(question.evaluator), given, in_play=True
        )

    def _known(self, questions: dict[str, Question]) -> dict[str, Value]:
        frame, found = self._frame(), {}
        for name, question in questions.items():
            with suppress(MissingInputError, PlayError):
                found[name] = self._answer(question, frame)
        return found

    @property
    def values(self) -> dict[str, Value]:
        """Every input, state, track, effect and rule that has a value now, own or shared."""
        readable = self._compiled.values.items()
        return self._known({n: q for n, q in readable if q.is_shared or not self._is_shared})

    @property
    def summary(self) -> dict[str, Value]:
        """What the rules' `show` lists, as far as it has a value now. Shared values stand apart."""
        return self._own(self._compiled.summary)

    def _own(self, questions: dict[str, Question]) -> dict[str, Any]:
        hidden = self._compiled.hidden if self._to_show else ()
        own = (pair for pair in questions.items() if pair[1].is_shared == self._is_shared)
        return self._known({name: question for name, question in own if name not in hidden})

    @property
    def notes(self) -> dict[str, str]:
        """The `text` of each yes-or-no state in the summary that starts as no, and is yes now."""
        texts = {slot.name: slot.text for slot in self._compiled.shown_flags if slot.text}
        flags = self._own({name: self._compiled.summary[name] for name in texts}) if texts else {}
        return {
            n: texts[n] if self._to_show else str(texts[n]) for n, is_on in flags.items() if is_on
        }

    @property
    def effects(self) -> list[ActiveEffect]:
        model, frame, amounts = self._compiled.model, self._frame(), {}
        # Another's effect may displace one of these, so all that apply here are looked at.
        applying = (e for e in model.effects if e.active.shared or not self._is_shared)
        active = dict.fromkeys(self._evaluator.active(applying, frame))
        for term in self._compiled.terms:
            if term.effect in active:
                question = self._compiled.amount(term.amount)
                if not (self._is_shared and question.is_own):
                    with suppress(MissingInputError, PlayError):
                        amounts[term] = self._value(question, frame)
        effects = [effect for effect in active if effect.active.shared == self._is_shared]
        return active_effects(model, effects, amounts, to_show=self._to_show)

    @property
    def stopped(self) -> bool:
        """Whether a `stop_when` holds."""
        return not self._is_shared and self._evaluator.stopped_by(self._frame()) is not None

    @property
    def upcoming(self) -> list[Due]:
        """What falls due if nothing else changes, the soonest first."""
        if self._is_shared and not self._evaluator.layout.joint:
            return []
        return [due for due in self._upcoming_in_frame() if due.who == self.name]

    def _upcoming_in_frame(self) -> list[Due]:
        return upcoming(FrameRun(self._evaluator, self._frame(), []))

    def refusal(self, action: str, arguments: Mapping[str, Any] | None = None) -> str | None:
        """Why the rules would refuse this action now, or None if they would allow it."""
        evaluator, frame = self._evaluator, self._frame()
        found = action_named(evaluator.model, action)
        given = action_arguments(self._game._givens, found, arguments, None)
        if self._is_shared and not found.shared:
            message = f"`{found.name}` is each character's own, so the {GM} cannot take it."
            raise GivenError("not-shared", message)
        try:
            reason = refusal(evaluator, found, given, frame)
        except (RulewrightError, RecursionError) as error:
            raise with_context(error, evaluator, frame, self.name, self._game.time) from None
        return reason and (reason[0] if self._to_show else str(reason[0]))

    def to_json(self) -> "CharacterJson":
        return {
            "values": to_json(self.values),
            "summary": to_json(self.summary),
            "notes": self.notes,
            "stopped": self.stopped,
            "effects": [*map(effect_json, self.effects)],
        }

    def __repr__(self) -> str:
        return f"<Character {self.name}>"


def to_show(character: Character) -> Character:
    """The same view for `to_text`, which then converts amounts within texts, and counts runs.

    Its summary leaves out what is `hidden`.
    """
    view = copy(character)
    view._to_show = True
    return view


def card_values(character: Character) -> dict[str, Any]:
    """The summary for a card, which should not be blank just because the rules have no `show`."""
    view = to_show(character)
    return view.summary or view._own(view._compiled.usual_summary)


def effect_lines(character: Character, units: UnitSystem | None) -> list[EffectLine]:
    """What a summary or a card says under the values, in the reader's units.

    Each of the `notes` is a line, and so is each effect, with its real `changes` and its `text`.
    Levels that are alike share one.
    """
    view = to_show(character)
    notes = (ActiveEffect(name, text) for name, text in view.notes.items())
    return lines_of([*notes, *view.effects], units)


def to_edit(character: Character, formula: str) -> Any:
    """A value for a form. Whichever of its items are set again keep their clocks."""
    question, units = character._question(formula), character._compiled.model.units

    def exported(value: Any, kind: Type | None) -> Any:
        if isinstance(kind, ListOf) and holds_items(kind):
            return [exported(item, kind.item) for item in value]
        counters = kind.table.counters if isinstance(kind, RowOf) else []
        kept = {c.name: value.cells[c.number] for c in counters if value.cells[c.number]}
        plain = to_python(value, kind, units)
        return WithClocks(plain, kept) if kept else plain

    value = character._value(question, character._frame(question.evaluator))
    return exported(value, question.expr.type)
