"""Reads the two fields of the time panel."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from rulewright import Game, GivenError, RulesError
from rulewright.api.parsing import read_duration
from rulewright.web.workbench.games import duration, time_of_day
from rulewright.web.workbench.odds.search import is_words
from rulewright.web.workbench.play.commands import Command, single
from rulewright.web.workbench.play.wording import Wording

_LONGEST_WAIT = 7 * 86400
_UNTIL = re.compile(r"(until|till)\s+", re.IGNORECASE)
_NUMBER = re.compile(r"[\d.,]+")


class Stretch(NamedTuple):
    seconds: int
    words: str
    condition: str | None = None

    @property
    def command(self) -> Command:
        return single(f"Pass {self.words}", "advance", self.seconds, self.condition)


def so_long(seconds: int) -> Stretch:
    return Stretch(seconds, duration(seconds))


def own_lengths(units: list[str], game: Game) -> list[Stretch]:
    """One of each of the rules' own units that is a length of time, such as a round."""
    found = []
    for unit in units:
        with suppress(GivenError):
            found.append(Stretch(read_length(f"1 {unit}", game), f"1 {unit}"))
    return sorted(found)


def read_length(typed: str, game: Game) -> int:
    if _NUMBER.fullmatch(typed):
        hint = f"Write {typed} min or {typed} h."
        raise GivenError("bad-value", f"{typed} needs a unit of time.", None, hint)
    return read_duration(typed, game, "How long")


def read_stretch(
    length: str, until: str, game: Game, wording: Wording, chosen: Mapping[str, str] | None = None
) -> Stretch:
    """`until` is a time of day or a condition. With both fields, whichever comes first ends it.

    `chosen` has the formula for each condition that the chooser has put into words.
    """
    length, until = length.strip(), until.strip()
    if _UNTIL.match(length) and not until:
        length, until = "", length
    until = _UNTIL.sub("", until, count=1) if _UNTIL.match(until) else until
    if not (length or until):
        hint = "Type a length such as 1:30 under How long, or a time such as 6:00 under Or until."
        raise GivenError("empty-value", "Say how much time passes.", None, hint)
    most = read_length(length, game) if length else None
    if not until:
        return so_long(most or 0)
    if time := time_of_day(until):
        seconds = read_length(f"until {time}", game)
        is_first = most is None or seconds <= most
        return Stretch(seconds, f"time until {time}") if is_first else so_long(most or 0)
    formula = (chosen or {}).get(until, until)
    _require_condition(formula, until, game)
    words = wording.formula(until) if formula == until else until
    if most is None:
        return Stretch(_LONGEST_WAIT, f"up to a week, until {words}", formula)
    return Stretch(most, f"up to {duration(most)}, until {words}", formula)


def _require_condition(formula: str, typed: str, game: Game) -> None:
    try:
        game.ahead(0, formula)
    except RulesError as error:
        message = f"“{typed}” is no time of day, and nothing to wait for."
        # What is wrong with it as a formula means nothing to one who typed words.
        message += "" if is_words(formula) else f" {error.message}"
        hint = "Type a time such as 6:00, or press the button at the end of Or until, and choose."
        raise GivenError(error.code, message, None, hint) from None
