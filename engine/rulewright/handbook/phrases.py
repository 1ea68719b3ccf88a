"""A formula's words, with how tightly they hold together."""

from enum import IntEnum
from typing import NamedTuple

from rulewright.handbook.page import Bit, Part, Words, words
from rulewright.syntax import tree

_VERBS = {
    "is": ("it is", "it is not"),
    "was": ("it was", "it was not"),
    "has": ("it has", "it does not have"),
    "can": ("it can", "it cannot"),
} | {
    f"{verb}s": (f"it {verb}s", f"it does not {verb}")
    for verb in ("count", "feel", "hold", "know", "lack", "need", "resist", "risk", "wear")
}


class Grip(IntEnum):
    """How well some words hold together inside others."""

    CHOICE = -1
    LOOSE = 0
    TEST = 1
    SUM = 2
    TERM = 3


class Phrase(NamedTuple):
    words: Words
    grip: Grip = Grip.TERM

    def held(self, grip: Grip = Grip.TERM) -> Words:
        return self.words if self.grip >= grip else words("(", self.words, ")")


def loose(*parts: Part) -> Phrase:
    return Phrase(words(*parts), Grip.LOOSE)


def quoted(*parts: Part) -> Words:
    return words("“", *parts, "”")


def bare(node: tree.Node) -> tree.Node:
    return bare(node.inner) if isinstance(node, tree.Brackets) else node


def flag_words(name: Bit, holds: bool) -> Words:
    """A name that opens with a verb, such as `can act`, makes a clause."""
    verb, _, rest = name.text.partition(" ")
    if rest and verb in _VERBS:
        return words(_VERBS[verb][not holds], " ", name._replace(text=rest))
    return words("" if holds else "not ", name)
