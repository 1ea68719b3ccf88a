"""Works out the party's chances for the next stretch of time. It belongs in a thread."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from rulewright import Game, Odds
from rulewright.web.workbench.play.outline import Outline, as_formula
from rulewright.web.workbench.play.timing import Stretch
from rulewright.web.workbench.spelling import capital

TRIALS = 500
_EXACT_SECONDS = 3


class Risk(NamedTuple):
    words: str
    formula: str
    is_track: bool = False
    """A track's risk is that it ends higher than it stands. Any other formula is yes or no."""


class Forecast(NamedTuple):
    chances: dict[str, dict[str, Fraction]]
    """By a risk's words, and then by character. One about the whole game has an empty name."""
    trials: int | None


class _TooSlowError(Exception):
    pass


def usual_risks(outline: Outline) -> Iterator[Risk]:
    """Whatever the rules stop or pause for, or else each yes or no on a card. And each track."""
    dangers = [*outline.stop_when, *outline.pause_when]
    for formula in dict.fromkeys(dangers or map(as_formula, outline.shown_flags)):
        yield Risk(capital(outline.wording.formula(formula)), formula)
    for track in outline.tracks:
        formula = as_formula(track)
        yield Risk(f"{capital(outline.wording.formula(formula))} is higher", formula, is_track=True)


def forecast(
    game: Game,
    stretch: Stretch,
    risks: list[Risk],
    progress: Callable[[float], None],
    exact_seconds: float = _EXACT_SECONDS,
) -> Forecast:
    """Exact if that is quick, since a table is waiting, and otherwise from sampled games."""
    deadline = time.monotonic() + exact_seconds
    formulas = dict.fromkeys(risk.formula for risk in risks)
    ask = partial(game.ahead(stretch.seconds, stretch.condition).odds, *formulas)

    def while_quick(_done: float) -> None:
        progress(0)
        if time.monotonic() >= deadline:
            raise _TooSlowError

    with suppress(_TooSlowError):
        return _read(ask(progress=while_quick), game, risks)
    return _read(ask(trials=TRIALS, progress=progress), game, risks)


def _read(odds: Odds, game: Game, risks: list[Risk]) -> Forecast:
    def chance(risk: Risk, name: str) -> Fraction:
        least: Any = game[name][risk.formula] if risk.is_track else False
        found = odds.party[name][risk.formula]
        return Fraction(sum(share for value, share in found.items() if value > least))

    going = [name for name in game if not game[name].stopped]
    chances = {
        risk.words: {"": chance(risk, game.party[0])}
        if risk.formula in odds.shared
        else {name: chance(risk, name) for name in going}
        for risk in risks
    }
    return Forecast(chances, odds.trials)


def percent(chance: Fraction, *, is_exact: bool) -> str:
    """In whole points. Only an exact answer can call a thing impossible or certain."""
    if is_exact and chance in (0, 1):
        return f"{100 * chance}%"
    points = round(100 * chance)
    return {0: "under 1%", 100: "over 99%"}.get(points, f"{points}%")
