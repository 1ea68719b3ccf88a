"""Works out the curves that answer a question. Everything here belongs in a thread."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import PurePosixPath
from typing import Any, NamedTuple

import rulewright
from rulewright import GivenError, Odds, Outlook, Rules, RulewrightError
from rulewright.api.comparison import Sides, known_to
from rulewright.api.rules import formula_warnings
from rulewright.protocol.library import stamp, stamps
from rulewright.web.workbench.catalog import Catalog, Draft, Listed

Data = dict[str, Any]
Progress = Callable[[float], None]

_MOST_STEPS = 48
_MINUTE, _HOUR, _DAY = 60, 3600, 86400
_STEPS = (
    *(1, 5, 10, 30),
    *(_MINUTE * n for n in (1, 2, 5, 10, 15, 30)),
    *(_HOUR * n for n in (1, 2, 3, 6, 12)),
)


def step_for(seconds: int, most: int) -> int:
    """A round stretch of time that cuts this one into at most so many."""
    days = -(-seconds // (most * _DAY)) * _DAY
    return next((step for step in _STEPS if step * most >= seconds), days)


class Situation(NamedTuple):
    source: str
    """A ruleset for one character, a scenario, or a saved game."""
    kind: str
    duration: str | None
    house: tuple[str, ...]
    draft: Draft | None


class Question(NamedTuple):
    formula: str
    given: Mapping[str, Any]
    trials: int | None


class Side(NamedTuple):
    outlook: Outlook
    rules: Rules
    described: Data
    origin: object
    """Equal for two sides that would give the same answers."""


class Answer(NamedTuple):
    sides: Sides
    """The base is left out where there is nothing to compare with."""
    note: str = ""


class Solver:
    """One for each page. It keeps the last answer without the house rules, which seldom changes."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._sides: dict[object, Side] = {}
        self._last_base: tuple[object, Odds] | None = None

    def suggest(self, house: list[str], draft: Draft | None, available: list[Listed]) -> str:
        """A scenario of the game that the house rules alter, or else that game."""
        names = self._names(self._catalog.load(*house, draft=draft).describe())
        families = {PurePosixPath(name).parent for name in names}
        for item in available:
            if item.kind == "scenario" and (
                not item.bundled or PurePosixPath(item.name).parent in families
            ):
                with suppress(RulewrightError):
                    rules = rulewright.load_scenario(*self._catalog.references(item.name)).rules
                    if set(self._names(rules.describe())) <= set(names) - set(house):
                        return item.name
        return next((name for name in reversed(names) if name not in house), house[0])

    def sides(self, situation: Situation) -> dict[str, Side]:
        """As `house` and, if there are house rules, as `base`."""
        sides = {"house": self._side(situation, situation.house, situation.draft)}
        if situation.house:
            # What the house rules extend stands on both sides, as in their difference.
            names = self._names(sides["house"].described)
            bases = tuple(name for name in names if name not in situation.house)
            sides["base"] = self._side(situation, bases, None)
        self._sides = {side.origin: side for side in sides.values()}
        return sides

    def _names(self, described: Data) -> list[str]:
        return [self._catalog.name_of(item) for item in described["rulesets"]]

    def _side(self, situation: Situation, house: tuple[str, ...], draft: Draft | None) -> Side:
        catalog, edited = self._catalog, situation.draft and situation.draft[0]
        save = stamp(catalog.folder, situation.source) if situation.kind == "game" else None
        files = stamps(catalog.folder, edited), save
        origin = situation.source, situation.duration, house, draft, files
        if origin in self._sides:
            return self._sides[origin]
        outlook: Outlook
        if situation.kind == "game":
            file = catalog.folder.file(situation.source)
            # The side without the house rules is given all of its rulesets, the game's too.
            if house == situation.house:
                house = (*self._names(rulewright.resume(file).rules.describe()), *house)
            rules = catalog.load(*house, draft=draft)
            outlook = rulewright.resume(file, rules).ahead(situation.duration or "")
        else:
            references = catalog.references(situation.source, *house, draft=draft)
            outlook = scenario = rulewright.load_scenario(*references, duration=situation.duration)
            rules = scenario.rules
        return Side(outlook, rules, rules.describe(), origin)

    def answer(
        self, sides: dict[str, Side], names: list[str], question: Question, progress: Progress
    ) -> Answer:
        """`names` are those of the house rules."""
        if not question.formula:
            raise GivenError("empty-value", "Type a question, or choose one.")
        answer = self._compared(sides, names, question, progress)
        doubts = (
            found.message for found in formula_warnings(sides["house"].rules, question.formula)
        )
        return answer._replace(note=" ".join([*doubts, answer.note]).strip())

    def _compared(
        self, sides: dict[str, Side], names: list[str], question: Question, progress: Progress
    ) -> Answer:
        house, base = sides["house"], sides.get("base")
        odds = {"house": _odds(house, question, lambda done: progress(done / len(sides)))}
        if base is None:
            return Answer(odds)
        if set(names) <= set(self._names(base.described)):
            return Answer(odds, "The situation itself is played under this house rule.")
        question = question._replace(given=known_to(base.outlook, house.outlook, question.given))
        if self._last_base is None or self._last_base[0] != (base.origin, question):
            try:
                without = _odds(base, question, lambda done: progress((1 + done) / 2))
            except RulewrightError as error:
                return Answer(odds, f"Without the house rule: {error.message}")
            self._last_base = (base.origin, question), without
        return Answer({"base": self._last_base[1], **odds})


def _odds(side: Side, question: Question, progress: Progress) -> Odds:
    ask = partial(side.outlook.odds, given=question.given, progress=progress)
    # A question that depends on nothing tells how long the situation lasts.
    series = ask("0", every=f"{10**6} days", trials=1, progress=lambda _: progress(0)).series
    if not series:
        raise GivenError("unknown-character", "Nobody is in the party at the end.")
    step = step_for(max(series), _MOST_STEPS)
    return ask(question.formula, every=f"{step} s", trials=question.trials)
