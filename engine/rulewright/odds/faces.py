"""Keeps together the faces of a pool that the rules do not tell apart.

At first all the faces of a die are one group. Where the rules compare a group with a number inside
it, or use it in any other way, the group is split and the odds start again. So a pool that is only
searched for ones and sixes has three kinds of face, and nothing is assumed about the rules.
"""

import operator
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property, partial
from typing import Any, NoReturn

from rulewright.model import operations as ops
from rulewright.model.expressions import Const, Expr, Op
from rulewright.model.operation_parts import Site, operation
from rulewright.model.types import ListOf, Number, innermost
from rulewright.values.dice import Die, Term
from rulewright.values.handfuls import Handfuls
from rulewright.values.numbers import Fraction

_MOST_SPLITS = 24


class SplitError(Exception):
    """A group of faces has been split, so whatever was worked out with it is void."""


class FaceGroups:
    def __init__(self, nodes: Callable[[], Iterable[Expr]]) -> None:
        """`nodes` gives every part of every formula that may be worked out."""
        self._nodes = nodes
        self._starts: dict[Die, list[Any]] = defaultdict(list)
        self._apart: set[Die] = set()
        self._faces: dict[tuple[Die, int, int], Face] = {}
        self._splits = 0

    @cached_property
    def _is_apart(self) -> bool:
        return any(map(_compares_lists, self._nodes()))

    def pools(
        self, term: Term, budget: int, tick: Callable[[], None]
    ) -> dict[tuple[Any, ...], int]:
        die = term.die
        is_apart = self._is_apart or die in self._apart
        group = int if is_apart else partial(bisect_right, self._starts[die])
        found = {}
        for handful, weight in Handfuls(term, budget, tick, group).weights().items():
            pool: tuple[Any, ...] = ()
            for low, high, count in handful:
                pool += (low if low == high else self._face(die, low, high),) * count
            found[pool] = weight
        return found

    def require_known(self, value: Any) -> None:
        """For an answer, which must name each face, or a list that is searched by hashing."""
        if self._faces:
            _require_known(value)

    def _face(self, die: Die, low: int, high: int) -> "Face":
        if (die, low, high) not in self._faces:
            self._faces[die, low, high] = Face(low, high, partial(self._split, die))
        return self._faces[die, low, high]

    def _split(self, die: Die, *starts: int) -> NoReturn:
        """Without the faces at which new groups start, each face becomes one."""
        self._splits += 1
        self._starts[die] = sorted({*self._starts[die], *starts})
        if not starts or self._splits > _MOST_SPLITS:
            self._apart.add(die)
        raise SplitError


def _require_known(value: Any) -> None:
    if type(value) is Face:
        value.split()
    for part in value if type(value) is tuple else ():
        _require_known(part)


@operation("nonlinear", "flat")
def known(at: Site, value: Any) -> Any:
    """For an item's state, since items are found by hashing it."""
    _require_known(value)
    return value


def _compares_lists(expr: Expr) -> bool:
    """Python takes one object for equal to itself inside a tuple, and never asks it."""
    if not isinstance(expr, Op) or expr.operation not in (ops.compare, ops.within, ops.without):
        return False
    # A constant holds no group, so it is asked about each. `without` hashes, and never asks.
    varying = sum(not isinstance(operand, Const) for operand in expr.operands)
    kinds = (operand.type for operand in expr.operands)
    return (varying > 1 or expr.operation is ops.without) and any(
        isinstance(kind, ListOf) and isinstance(innermost(kind), Number) for kind in kinds
    )


def _ordering(test: Callable[[Any, Any], bool]) -> Callable[["Face", Any], bool]:
    def compare(face: "Face", other: Any) -> bool:
        if type(other) is Face and (face.high < other.low or other.high < face.low):
            other = other.low
        elif type(other) not in (int, Fraction):
            face.split()
        if (answer := test(face.low, other)) != test(face.high, other):
            whole = other // 1
            face.split(whole if test(whole, other) != answer else whole + 1)
        return answer

    return compare


class Face:
    """Any face from `low` to `high`. It answers only what is so for all of them."""

    __slots__ = ("high", "low", "split")

    def __init__(self, low: int, high: int, split: Callable[..., NoReturn]) -> None:
        self.low = low
        self.high = high
        self.split = split

    __lt__, __le__, __gt__, __ge__ = map(
        _ordering, (operator.lt, operator.le, operator.gt, operator.ge)
    )
    __hash__ = object.__hash__

    def __eq__(self, other: Any) -> bool:
        if type(other) is int and not self.low <= other <= self.high:
            return False
        return other is not None and self >= other and self <= other

    def _use(self, *_: Any) -> NoReturn:
        self.split()

    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __neg__ = __abs__ = _use
    __truediv__ = __rtruediv__ = __floordiv__ = __rfloordiv__ = __mod__ = __rmod__ = _use
    __floor__ = __ceil__ = __trunc__ = __index__ = __bool__ = __pow__ = __rpow__ = _use
    __repr__ = __getattr__ = _use
