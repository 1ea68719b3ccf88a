"""Figures as prose has them."""

import re

_FIGURE = (
    r"(?i)[\d¼-¾⅐-⅞]|\b(?:zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
    r"|\w+teen(?<!canteen)|twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety|hundred|thousand"
    r"|dozen|half|halved|quarter|twice|doubled?|thrice|tripled?|third|fourth|fifth|sixth|seventh"
    r"|eighth|ninth|tenth|hourly|(?:an|each|every|per) (?:hour|minute|second))s?\b"
)


def has_figures(words: str) -> bool:
    """Whether it holds digits, or English words for numbers."""
    return re.search(_FIGURE, words) is not None


def with_minus(amount: str) -> str:
    """An amount in words, with a true minus sign in place of a hyphen."""
    return re.sub(r"^(about )?-(?=\d)", r"\1−", amount)


def signed(amount: str) -> str:
    """An amount that is added, as in `+2` or `−5 ft`."""
    return with_minus(re.sub(r"^(about )?(?=\d)", r"\1+", amount))
