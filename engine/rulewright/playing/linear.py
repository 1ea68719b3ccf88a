"""Numbers that change at a steady rate.

Each comparison and rounding gives its answer for now, and notes the first second at which that
answer will turn.
"""

import math
from typing import Any, NoReturn

from rulewright.values.numbers import Exact, ratio


class NonlinearError(Exception):
    """The rules read a meter in a way that is no straight line."""


class Horizon:
    def __init__(self, seconds: int) -> None:
        self.seconds = seconds

    def turns_at(self, second: int) -> None:
        self.seconds = min(self.seconds, second)


class Linear:
    """A number that changes by `slope`, which is never 0, each second."""

    __slots__ = ("horizon", "now", "slope")

    def __init__(self, now: Exact, slope: Exact, horizon: Horizon) -> None:
        self.now = now
        self.slope = slope
        self.horizon = horizon

    def _line(self, now: Exact, slope: Exact) -> "Linear | Exact":
        return Linear(now, slope, self.horizon) if slope else now

    def __add__(self, other: Any) -> Any:
        if type(other) is Linear:
            return self._line(self.now + other.now, self.slope + other.slope)
        return Linear(self.now + other, self.slope, self.horizon)

    __radd__ = __add__

    def __neg__(self) -> "Linear":
        return Linear(-self.now, -self.slope, self.horizon)

    def __sub__(self, other: Any) -> Any:
        return self + -other

    def __mul__(self, other: Any) -> Any:
        if type(other) is Linear:
            raise NonlinearError
        return self._line(self.now * other, self.slope * other)

    __rmul__ = __mul__

    def __truediv__(self, other: Any) -> Any:
        if type(other) is Linear:
            raise NonlinearError
        return self._line(ratio(self.now, other), ratio(self.slope, other))

    def __abs__(self) -> "Linear":
        return -self if self < 0 else self

    def _is_below(self, other: Any, *, or_equal: bool) -> bool:
        if type(other) is Linear:
            now, slope = self.now - other.now, self.slope - other.slope
        else:
            now, slope = self.now - other, self.slope
        below = now <= 0 if or_equal else now < 0
        if slope and below == (slope > 0):
            # It crosses on reaching 0 or only on leaving it, as 0 counts for one side or the other.
            self.horizon.turns_at(-now // slope + 1 if below == or_equal else -(now // slope))
        return bool(below)

    def __lt__(self, other: Any) -> bool:
        return self._is_below(other, or_equal=False)

    def __le__(self, other: Any) -> bool:
        return self._is_below(other, or_equal=True)

    def __gt__(self, other: Any) -> bool:
        return not self <= other

    def __ge__(self, other: Any) -> bool:
        return not self < other

    def __eq__(self, other: Any) -> bool:
        return bool((self <= other) & (self >= other))

    def __floor__(self) -> int:
        whole = math.floor(self.now)
        self._is_below(whole + (self.slope > 0), or_equal=False)
        return whole

    def __ceil__(self) -> int:
        return -math.floor(-self)

    def __trunc__(self) -> int:
        return math.ceil(self) if self < 0 else math.floor(self)

    def __mod__(self, other: Any) -> Any:
        if type(other) is Linear:
            raise NonlinearError
        rest = Linear(self.now % other, self.slope, self.horizon)
        # It wraps round on reaching `other`, or on leaving 0 the other way.
        rest._is_below(other if (self.slope > 0) == (other > 0) else 0, or_equal=other < 0)
        return rest

    def _nonlinear(self, *_: Any) -> NoReturn:
        raise NonlinearError

    __rtruediv__ = __rmod__ = __bool__ = __hash__ = _nonlinear
    numerator = denominator = property(_nonlinear)
