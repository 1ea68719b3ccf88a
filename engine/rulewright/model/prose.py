"""Notes, and figures as prose has them."""

import re
from collections.abc import Iterable
from typing import Protocol

BRACES = re.compile(r"(?<!\{)\{([^{}:\n]{1,200})\}(?!\})")
"""What may name a figure in a note."""
ORIGINAL = "(The book's original text: a house rule may have changed its figures.)"
"""Ends a note that is older than a house rule which alters what it is about."""
BESIDE_CHANGES = "text beside changes"
"""Asks for an effect's `text` as it is shown where what it changes is listed too."""

_FIGURE = (
    r"(?i)[\d¼-¾⅐-⅞]|\b(?:zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
    r"|\w+teen(?<!canteen)|twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety|hundred|thousand"
    r"|half(?![ -](?:awake|asleep|dead))"
    r"|dozen|halved|quarter|twice|doubled?|thrice|tripled?|third|fourth|fifth|sixth|seventh"
    r"|eighth|ninth|tenth|hourly|yet another|(?:an|each|every) (?:hour|minute|second))s?\b"
)


def has_figures(words: str) -> bool:
    """Whether it holds digits, or English words for numbers."""
    return re.search(_FIGURE, words) is not None


def amount_in_prose(amount: str, *, with_sign: bool = False) -> str:
    """An amount as `shown` words it, with a true minus sign, and degrees without their Δ."""
    amount = re.sub(r"^(about )?(?=\d)", r"\1+", amount) if with_sign else amount
    return re.sub(r"^(about )?-(?=\d)", r"\1−", amount).replace("Δ°", "°")


def capitals_in(texts: Iterable[str]) -> set[str]:
    """The short words that an author's texts have in capitals, and never otherwise."""
    prose = " ".join(re.sub(r"`.*?`", "", text) for text in texts)
    found = set(re.findall(r"\b[^\W\d_]{2,4}\b", prose))
    return {word for word in found if word.isupper() and not {word.lower(), word.title()} & found}


def with_capitals(name: str, capitals: set[str]) -> str:
    """`ap left` is `AP left` for an author who writes `AP`."""
    parts = re.split(r"(\w+)", name)
    return "".join(part.upper() if part.upper() in capitals else part for part in parts)


class Notes(Protocol):
    def text(self, key: str) -> str | None: ...


class Noted:
    """Something with notes. They come as they are shown: see `checking/texts.py`."""

    __slots__ = ()
    notes: Notes | None

    def note(self, key: str) -> str | None:
        return self.notes.text(key) if self.notes else None

    @property
    def text(self) -> str | None:
        return self.note("text")

    @property
    def ruling(self) -> str | None:
        return self.note("ruling")
