"""The budget of a dice term's odds stands for time, however many dice there are."""

import pytest

from rulewright.values.dice import Die, Suffix, Term
from rulewright.values.dice_odds import TooManyCasesError, distribution


def test_the_highest_of_a_thousand_dice():
    weights = distribution(Term(1000, Die(1, 100), (Suffix("kh", "", 1),)), 50_000)
    assert weights == {face: face**1000 - (face - 1) ** 1000 for face in range(1, 101)}


def test_long_weights_cost_more():
    """Both make the same 10,000 additions, one with weights of thousands of digits."""
    count = Suffix("cs", ">", 6)
    assert len(distribution(Term(100, Die(1, 10), (count,)), 15_000)) == 101
    with pytest.raises(TooManyCasesError):
        distribution(Term(100, Die(1, 10), (Suffix("!!"), count)), 15_000)
