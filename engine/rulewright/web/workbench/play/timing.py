"""Reads the two fields of the time panel."""

import re
from typing import NamedTuple

from rulewright import Game, GivenError
from rulewright.api.parsing import read_duration
from rulewright.web.workbench.games import duration
from rulewright.web.workbench.play.commands import Command, single
from rulewright.web.workbench.play.wording import Wording

_LONGEST_WAIT = 7 * 86400
_UNTIL = re.compile(r"(until|till)\s+", re.IGNORECASE)
_TIME_OF_DAY = re.compile(r"\d+(:\d*)*\s*([ap]\.?m\.?)?|noon|midnight", re.IGNORECASE)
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


def read_length(typed: str, game: Game) -> int:
    if _NUMBER.fullmatch(typed):
        hint = f"Write {typed} min or {typed} h."
        raise GivenError("bad-value", f"{typed} needs a unit of time.", None, hint)
    return read_duration(typed, game, "How long")


def read_stretch(length: str, until: str, game: Game, wording: Wording) -> Stretch:
    """`until` is a time of day or a condition. With both fields, whichever comes first ends it."""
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
    if _TIME_OF_DAY.fullmatch(until):
        if _NUMBER.fullmatch(until):
            until += ":00"
        seconds = read_length(f"until {until}", game)
        is_first = most is None or seconds <= most
        return Stretch(seconds, f"time until {until}") if is_first else so_long(most or 0)
    most = _LONGEST_WAIT if most is None else most
    return Stretch(most, f"up to {duration(most)}, until {wording.formula(until)}", until)
