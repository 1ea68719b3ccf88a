"""What an operation declares about itself, and the site at which it is applied."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, Literal, TypeAlias

from rulewright.base.errors import PlayError
from rulewright.base.limits import Limits
from rulewright.base.spans import Span
from rulewright.values.numbers import Fraction

Linearity: TypeAlias = Literal["linear", "factor", "numerator", "test", "stepped", "nonlinear"]
"""How the result follows operands that change at a steady rate, which decides if time can skip.

`linear`: along straight lines. `factor` and `numerator`: so too, if only one operand moves, or only
the first. `test` and `stepped`: only where an operand passes another, a band's edge or a step.
"""

Cost: TypeAlias = Literal["flat", "digits", "items"]
"""What work is counted by: nothing more, the size of the result, or the operands' lengths."""


@cache
def too_large(digits: int) -> int:
    return int(10**digits)


class Site:
    """Where an operation is applied: its position for errors, its node's detail, and the limits."""

    __slots__ = ("_bound", "detail", "limits", "span")

    def __init__(self, limits: Limits, span: Span, detail: Any = None) -> None:
        self.limits = limits
        self.span = span
        self.detail = detail
        self._bound = too_large(limits.digits)

    def fit(self, number: Any) -> Any:
        """The number as an `int` if it is whole, once it is known to be within the limit."""
        kind = type(number)
        if kind is Fraction:
            top, bottom = number.numerator, number.denominator
            if bottom < self._bound and abs(top) < self._bound:
                return top if bottom == 1 else number
        elif kind is not int or abs(number) < self._bound:
            return number
        raise self.limits._passed("digits", self.span)

    def divisor(self, number: Any) -> Any:
        if number == 0:
            raise PlayError("division-by-zero", "This divides by zero.", self.span)
        return number


@dataclass(frozen=True, eq=False)
class Operation:
    """Only `linearity` and `cost` must be thought about. The rest are safe to leave out."""

    apply: Callable[..., Any]
    """Takes a `Site`, and then the operands."""
    linearity: Linearity
    cost: Cost
    python: str | None = None
    """A faster form in Python's own operators, for the operands `A` or `A` and `B`."""
    associative: bool = False
    """Whether its operands may be grouped in any way."""
    decisive: bool | None = None
    """The value of an operand that decides the result, so that the rest are not computed."""
    explained: bool = False
    """Whether it stays in the model even for constant operands, for an explanation to show."""
    work: Callable[..., int] | None = None
    """Takes what `apply` does, and gives the work to pay first, where small operands make much."""


def operation(
    linearity: Linearity, cost: Cost, **properties: Any
) -> Callable[[Callable[..., Any]], Operation]:
    return partial(Operation, linearity=linearity, cost=cost, **properties)
