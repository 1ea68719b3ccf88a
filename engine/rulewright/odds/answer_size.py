"""Bounds an answer's memory, which grows by every formula, character, time and varied value."""

from typing import Any

from rulewright.base.errors import LimitError
from rulewright.values.dice_odds import TooManyCasesError

MOST_CHANCES = 2_000_000
# Each of these takes about the memory of one chance.
_BITS, _ITEMS = 512, 8


def size_of(weights: dict[Any, int]) -> int:
    """In chances, of which a long fraction or a long list counts as several."""
    items = sum(map(len, weights)) if isinstance(next(iter(weights)), tuple) else 0
    return len(weights) * (1 + max(weights.values()).bit_length() // _BITS) + items // _ITEMS


def too_large(most: int) -> LimitError:
    message = f"This answer would list more than {most:,} chances."
    hint = "Ask about fewer things or times at once, or round the formula."
    return LimitError("limit-odds-states", message, None, hint)


class AnswerSize:
    """`left` is how many more chances there is room for."""

    def __init__(self, left: int) -> None:
        self.left = left
        self._counted: dict[int, dict[Any, int]] = {}

    def counted(self, weights: dict[Any, int]) -> dict[Any, int]:
        """Exact weights, which take no more room when they are given again."""
        if id(weights) not in self._counted:
            self._counted[id(weights)] = weights
            self.left -= size_of(weights)
            if self.left < 0:
                raise TooManyCasesError
        return weights

    def count_sampled(self, value: Any) -> None:
        self.left -= size_of({value: 1})
        if self.left < 0:
            raise too_large(MOST_CHANCES)
