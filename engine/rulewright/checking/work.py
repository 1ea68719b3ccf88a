"""Counts the work that outgrows the text: whatever is copied, repeated or multiplied."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from rulewright.base.limits import Limits
from rulewright.base.spans import Span

_FREE = 1_000_000
"""So that ordinary rules load however far an app has lowered the limit for play."""
_FREE_READINGS = 3

# What each costs, in the steps of `Limits.work`.
CELL, PARAMETER, OUTCOME, LEVEL, STEP = 2, 5, 10, 50, 150

WIDE_TABLE = "Every row holds every column. Split the table, so that each has fewer."
LONG_LISTS = "Long lists or texts are written out many times. Make each a rule, and read that."
LARGE_RESULT = "This makes very long lists or numbers."
COPIED = "It is copied many times over. Make it an action, and run that."
LOOPS = "Many of these definitions depend on themselves. Mend those first."
MANY_LEVELS = "All the tracks together have too many levels, or too much that their levels alter."
MANY_LOCALS = "Very many names are in use at once here. Move some steps to an action."
MANY_SLOTS = "These rules have too many inputs, states and triggers."
LONG_NAME = "A very long name is repeated many times here. Shorten it."
MANY_OUTCOMES = "This check has very many outcomes. Use a table in its place."


class TooMuchWorkError(Exception):
    """Holds the error to report. Unlike that, it is not collected, and ends the whole job."""


@contextmanager
def reporting_work() -> Iterator[None]:
    """Around a whole job, to end it with an ordinary error."""
    try:
        yield
    except TooMuchWorkError as stop:
        raise stop.args[0] from None


class Work:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._left = limits.work + _FREE
        self._readings: Counter[object] = Counter()

    @property
    def is_spent(self) -> bool:
        return self._left < 0

    def spend(self, amount: int, span: Span | None, hint: str) -> None:
        self._left -= amount
        if self.is_spent:
            raise TooMuchWorkError(self._limits._passed("work", span, hint))

    def spend_on_name(self, name: str, span: Span, times: int = 1) -> None:
        """For a name that is copied into another, or read again."""
        self.spend(times * (len(name) // 20), span, LONG_NAME)

    def spend_on_repeat(self, part: object, amount: int, span: Span, hint: str) -> None:
        """The size of a file pays for reading each part of it a few times."""
        self._readings[part] += 1
        if self._readings[part] > _FREE_READINGS:
            self.spend(amount, span, hint)
