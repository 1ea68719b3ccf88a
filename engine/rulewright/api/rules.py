"""Loaded rules, and the questions that can be asked of them without a game."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Any, TypeAlias, cast

from rulewright.api.compiled import Compiled
from rulewright.api.queries import Answering, Given, Query
from rulewright.api.values import to_json
from rulewright.base.diagnostics import Diagnostic
from rulewright.base.errors import Findings, GivenError
from rulewright.base.limits import Limits
from rulewright.checking.checker import Checked
from rulewright.checking.questions import ask
from rulewright.given.values import Givens
from rulewright.loading.resolver import Document
from rulewright.model.commands import Start, Values
from rulewright.model.definitions import GM, SOLO, STARTS, TIME
from rulewright.model.display import to_python
from rulewright.playing.dice import Stream
from rulewright.playing.explanations import Explanation
from rulewright.playing.initializer import Initializer
from rulewright.values.quantity import Quantity, Value
from rulewright.values.unit_table import UnitSystem

if TYPE_CHECKING:  # play is imported on first use, since evaluating needs none of it
    from rulewright.api.game import Game
    from rulewright.base.json_types import DescriptionJson, RollJson
    from rulewright.playing.log import Entry

TimeOfDay: TypeAlias = str | int | datetime.time | datetime.timedelta | Quantity | Mapping[str, Any]
"""A plain number is the seconds since midnight."""

_KEPT_QUERIES = 512


def _clock(starts: int | None) -> Values:
    return {} if starts is None else dict.fromkeys((TIME, STARTS), (starts, None))


def _seed(seed: int | None) -> int:
    if seed is None:
        import secrets

        return secrets.randbelow(10**9)
    if type(seed) is not int or abs(seed) >= 2**64:
        raise GivenError("bad-value", "A seed is a whole number of at most 64 bits.")
    return seed


@dataclass(frozen=True)
class Roll:
    """What a formula came to. For a check, that is the name of its outcome."""

    value: Value
    seed: int
    log: "list[Entry]"

    def to_json(self, units: UnitSystem | None = None) -> "RollJson":
        return {
            "value": to_json(self.value),
            "seed": self.seed,
            "dice": [term for entry in self.log for term in entry.details.get("dice", ())],
            "log": [entry.to_json(units) for entry in self.log],
        }


class Rules:
    """One or more rulesets, checked and compiled. They never change, so threads may share them."""

    def __init__(
        self, checked: Checked, documents: Sequence[Document], warnings: Sequence[Diagnostic]
    ) -> None:
        self._checked = checked
        self._model = checked.model
        self._addresses = tuple(dict.fromkeys(document.address for document in documents))
        self._warnings = tuple(warnings)
        self._compiled = Compiled(checked)
        self._kept_query = lru_cache(_KEPT_QUERIES)(self._query)

    @property
    def name(self) -> str:
        """The name of the last ruleset."""
        return self._checked.book.rulesets[-1].name

    @property
    def title(self) -> str:
        return self._checked.texts.of_ruleset(self._checked.book.rulesets[-1], "title") or self.name

    @property
    def sources(self) -> list[str]:
        """The bundled names and the files that were asked for, without their bases."""
        return [address.bundled or address.name for address in self._addresses]

    @property
    def warnings(self) -> tuple[Diagnostic, ...]:
        return self._warnings

    @property
    def limits(self) -> Limits:
        return self._model.limits

    def evaluate(
        self, formula: str, given: Given | None = None, *, starts: TimeOfDay | None = None
    ) -> Value:
        """The value for a character who has just been given these values, and has not settled.

        The character is alone in the party, and `given` takes shared values too.
        """
        query = self._kept_query if isinstance(formula, str) else self._query
        return query(self._time(starts), formula).answer(given)[0]

    def query(self, *formulas: str, starts: TimeOfDay | None = None) -> Answering:
        """Compile the formulas once. The result takes given values, and gives a tuple."""
        return self._query(self._time(starts), *formulas).quickest()

    def _query(self, starts: int | None, *formulas: str) -> Query:
        questions = [*map(self._compiled.question, formulas)]
        return Query(self._compiled.evaluator, questions, _clock(starts))

    def _time(self, starts: TimeOfDay | None) -> int | None:
        return None if starts is None else Givens(self._model).time_of_day(starts, "starts")

    def explain(
        self, formula: str, given: Given | None = None, *, starts: TimeOfDay | None = None
    ) -> Explanation:
        """The tree behind the value that `evaluate` gives."""
        question = self._compiled.question(formula)
        values = Givens(self._model).values({} if given is None else given)
        clock = _clock(self._time(starts))
        frame = Initializer(self._compiled.evaluator, question.slots).frame(clock | values)
        given_slots = sum(slot.slots for slot in values)
        return self._compiled.explain(question, frame, dict.fromkeys((SOLO, GM), given_slots))

    def roll(
        self,
        formula: str,
        given: Given | None = None,
        *,
        seed: int | None = None,
        starts: TimeOfDay | None = None,
    ) -> Roll:
        """Roll a check, a table or dice, for the character that `evaluate` would see."""
        from rulewright.playing.events import Answered
        from rulewright.playing.frame_run import FrameRun

        question, seed = self._compiled.question(formula, dice=True), _seed(seed)
        evaluator, log = self._compiled.evaluator, list["Entry"]()
        values = Givens(self._model).values({} if given is None else given)
        time = self._time(starts)
        frame = Initializer(evaluator, question.slots).frame(_clock(time) | values)
        stream = Stream(seed, SOLO)
        run = FrameRun(evaluator, frame, log, lambda _: stream, time)
        value, kind = evaluator.answer(question, frame), question.expr.type
        run.note(Answered(question.expr.span.text, value, kind))
        return Roll(to_python(value, kind, self._model.units), seed, log)

    def describe(
        self, name: str | None = None, *, units: UnitSystem | None = None
    ) -> "DescriptionJson":
        """Every definition, or one, as the data of `describe.schema.json`.

        Notes have their figures filled in, in `"metric"` or `"us"` units if those are given.
        """
        from rulewright.api.descriptions import describe

        return cast("DescriptionJson", describe(self._checked, name, units))

    def start(
        self,
        seed: int | None = None,
        *,
        given: Given | None = None,
        starts: TimeOfDay | None = None,
    ) -> "Game":
        """A game with nobody in it yet. The same seed and commands give the same game.

        `given` has shared values, and values for everybody who joins. `starts` is the time of day.
        """
        values = Givens(self._model, ()).values({} if given is None else given)
        return self._start(seed, Start(values, self._time(starts)))

    def _start(self, seed: int | None, command: Start) -> "Game":
        from rulewright.api.game import Game
        from rulewright.playing.command_run import started
        from rulewright.saving.history import History

        party = started(self._compiled.initializer, _seed(seed), command)
        return Game(self, party, History(self.limits), [])

    def __repr__(self) -> str:
        return f"<Rules {self.name}>"


def description_to_edit(rules: Rules, units: UnitSystem | None = None) -> dict[str, Any]:
    """As `describe`, with the words of each note's path and the readings of each ruling."""
    from rulewright.api.descriptions import describe

    return describe(rules._checked, None, units, to_edit=True)


def value_to_show(rules: Rules, formula: str, given: Given, starts: TimeOfDay | None) -> Any:
    """As `evaluate`, but `to_text` can convert the amounts within a text."""
    return rules._query(rules._time(starts), formula).answer(given, to_show=True)[0]


def is_shared(rules: Rules, formula: str) -> bool:
    """Whether a formula is about the game as a whole, so that one answer does for everybody."""
    return rules._compiled.question(formula).is_shared


def formula_warnings(rules: Rules, *formulas: str) -> list[Diagnostic]:
    """What is doubtful in formulas that somebody has typed. It raises for one that is wrong."""
    findings = Findings()
    for formula in formulas:
        ask(rules._model, formula, dice=True, findings=findings)
    return findings.all()
