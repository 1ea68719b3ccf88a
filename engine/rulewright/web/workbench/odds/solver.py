"""Works out the curves that answer a question. Everything here belongs in a thread."""

import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import PurePosixPath
from typing import Any, NamedTuple

import rulewright
from rulewright import GivenError, Odds, Outlook, Rules, RulewrightError
from rulewright.api.comparison import Sides, known_to
from rulewright.api.odds import asker_for
from rulewright.api.rules import formula_warnings
from rulewright.api.varying.asking import Query
from rulewright.protocol.library import stamp, stamps
from rulewright.web.workbench.catalog import Catalog, Draft, Listed
from rulewright.web.workbench.odds.measures import Measures
from rulewright.web.workbench.odds.topics import Topics

Progress = Callable[[float], None]

QUICK_TRIALS = 200

_SECONDS_TO_JUDGE, _SECONDS_TO_WAIT = 2.5, 10
_MOST_STEPS, _MOST_MISFITS = 48, 3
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


class TooSlowError(Exception):
    """An estimate would serve better."""


def impatient(progress: Progress) -> Progress:
    """It gives up on work that will take long. Call it in the thread that does the work."""
    start = time.thread_time()

    def judge(done: float) -> None:
        progress(done)
        if time.thread_time() - start > max(_SECONDS_TO_JUDGE, _SECONDS_TO_WAIT * done):
            raise TooSlowError

    return judge


class Situation(NamedTuple):
    source: str
    """A ruleset for one character, a scenario, or a saved game."""
    kind: str
    duration: str | None
    house: tuple[str, ...]
    draft: Draft | None


class Question(NamedTuple):
    formula: str
    given: Mapping[str, Any] = {}
    trials: int | None = None
    who: str | None = None
    words: str = ""
    """Empty for a formula that was typed."""


class Side(NamedTuple):
    outlook: Outlook
    rules: Rules
    topics: Topics
    party: list[str]
    """Those who are there at the end, if they are several."""
    in_force: list[str]
    """Every house rule, whether it was chosen or something else is built on it."""
    own_house: list[str]
    """Those that a saved game is itself played under."""
    misfits: list[str]
    """What a saved game holds that these rules do not allow, and what stands in for it."""
    origin: object
    """Equal for two sides that would give the same answers."""


class Answer(NamedTuple):
    sides: Sides
    """The base is left out where there is nothing to compare with."""
    measures: Measures
    note: str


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
            names = self._names(sides["house"].topics.described)
            bases = tuple(name for name in names if name not in situation.house)
            sides["base"] = self._side(situation, bases, None)
        self._sides = {side.origin: side for side in sides.values()}
        return sides

    def house_rules_of(self, game: str) -> list[str]:
        """Those that they are built on too, so that each can be removed."""
        played = rulewright.resume(self._catalog.folder.file(game)).rules
        return self._altering(self._names(played.describe()))

    def _altering(self, names: list[str]) -> list[str]:
        house = {item.name for item in self._catalog.available("house rule")}
        return [name for name in names if name in house]

    def _names(self, described: Mapping[str, Any]) -> list[str]:
        return [self._catalog.name_of(item) for item in described["rulesets"]]

    def _side(self, situation: Situation, house: tuple[str, ...], draft: Draft | None) -> Side:
        catalog, edited = self._catalog, situation.draft and situation.draft[0]
        save = stamp(catalog.folder, situation.source) if situation.kind == "game" else None
        files = stamps(catalog.folder, edited), save
        origin = situation.source, situation.duration, house, draft, files
        if origin in self._sides:
            return self._sides[origin]
        outlook: Outlook
        own, misfits = [], []
        if situation.kind == "game":
            file = catalog.folder.file(situation.source)
            played = self._names(rulewright.resume(file).rules.describe())
            own = self._altering(played)
            # The game's own house rules apply only while they are among those chosen.
            bases = [name for name in played if name not in own]
            rules = catalog.load(*dict.fromkeys([*bases, *house]), draft=draft)
            game = rulewright.resume(file, rules)
            misfits = [notice for notice in game.notices if "does not fit" in notice]
            outlook = game.ahead(situation.duration or "")
        else:
            references = catalog.references(situation.source, *house, draft=draft)
            outlook = scenario = rulewright.load_scenario(*references, duration=situation.duration)
            rules = scenario.rules
        described, party = rules.describe(), asker_for(outlook, Query(["0"])).party
        in_force = self._altering(self._names(described))
        if situation.kind != "game" and situation.source in in_force:
            in_force.remove(situation.source)
        party = party if party[1:] else []
        return Side(outlook, rules, Topics({**described}), party, in_force, own, misfits, origin)

    def answer(
        self, sides: dict[str, Side], names: list[str], question: Question, progress: Progress
    ) -> Answer:
        """`names` are those of the house rules."""
        odds, note = self._compared(sides, names, question, progress)
        house = sides["house"]
        doubts = [found.message for found in formula_warnings(house.rules, question.formula)]
        notes = [*doubts, *house.misfits[:_MOST_MISFITS], note]
        return Answer(odds, Measures(odds, partial(progress, 1)), " ".join(notes).strip())

    def _compared(
        self, sides: dict[str, Side], names: list[str], question: Question, progress: Progress
    ) -> tuple[Sides, str]:
        house, base = sides["house"], sides.get("base")
        odds = {"house": curves(house.outlook, question, lambda done: progress(done / len(sides)))}
        if base is None:
            return odds, ""
        if set(names) <= set(self._names(base.topics.described)):
            return odds, "The situation itself is played under this house rule."
        question = question._replace(given=known_to(base.outlook, house.outlook, question.given))
        if self._last_base is None or self._last_base[0] != (base.origin, question):
            try:
                without = curves(base.outlook, question, lambda done: progress((1 + done) / 2))
            except RulewrightError as error:
                return odds, f"Without the house rule: {error.message}"
            self._last_base = (base.origin, question), without
        misfits = " ".join([at for at in base.misfits if at not in house.misfits][:_MOST_MISFITS])
        return {
            "base": self._last_base[1],
            **odds,
        }, misfits and f"Without the house rule: {misfits}"


def curves(outlook: Outlook, question: Question, progress: Progress) -> Odds:
    """The odds over time, in a scenario or in what lies `ahead` of a game."""
    ask = partial(outlook.odds, given=question.given, who=question.who, progress=progress)
    # A question that depends on nothing tells how long the situation lasts.
    series = ask("0", every=f"{10**6} days", trials=1, progress=lambda _: progress(0)).series
    if not series:
        raise GivenError("unknown-character", "Nobody is in the party at the end.")
    step = step_for(max(series), _MOST_STEPS)
    return ask(question.formula, every=f"{step} s", trials=question.trials)
