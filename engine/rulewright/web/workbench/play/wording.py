"""Turns the engine's own sentences, which spell names as a formula does, into a GM's words."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from rulewright import Due, Entry, Explanation
from rulewright.api.text import Units
from rulewright.web.workbench.spelling import Spelling, capital

_NAME = re.compile(r"\w+_\w+")
_IN_BACKTICKS = re.compile(r"`([^`]*)`")
_STOPPED = re.compile(r"everything stops while (`[^`]*`) holds")
_RUN = re.compile(r"(gains |loses |, )([^,]{1,80}?)((?:, \2(?=,| and loses |$))+)")
_OPERATORS = {
    ">=": "is at least",
    "<=": "is at most",
    "==": "is",
    "!=": "is not",
    ">": "is above",
    "<": "is below",
    "*": "×",
}
_NOTATION = [
    (re.compile(pattern), words)
    for pattern, words in (
        (r"\bbase\(([\w.]+)\)", r"\1 before effects"),
        (r"\b([^\W\d]\w*)\[(\d+)\]", r"\1, item \2"),
        (r"\b([^\W\d]\w*)\[([^\[\]]+)\]\.", r"\2's "),
        (r"\b([^\W\d]\w*|item \d+)\.(?=[^\W\d])", r"\1's "),
        (r"(?<=\w)\(\)", ""),
    )
]


class Wording(Spelling):
    """Only names that the rules define are respelled, so that a GM's own text stays as it is."""

    def __init__(self, names: Iterable[str], described: Mapping[str, Any] | None = None) -> None:
        super().__init__(described)
        self._names = {name.casefold() for name in names}

    def names(self, words: str) -> str:
        def spaced(found: re.Match[str]) -> str:
            return self.words(found[0]) if found[0].casefold() in self._names else found[0]

        return _NAME.sub(spaced, words)

    def formula(self, formula: str) -> str:
        for pattern, words in _NOTATION:
            formula = pattern.sub(words, formula)
        tokens = (_OPERATORS.get(token, token) for token in formula.split())
        return self.words(" ".join(tokens))

    def sentence(self, words: str) -> str:
        """A message, a notice or a refusal, whose formulas stand between backticks."""
        words = _STOPPED.sub(r"nothing more happens to them (\1)", words)
        return self.names(_IN_BACKTICKS.sub(lambda found: self.formula(found[1]), words))

    def heading(self, part: Explanation, units: Units) -> str:
        words = part.heading(units).removesuffix(f", {part.note}")
        # The value comes last, or else first, and may be a GM's own text.
        if part.mode:
            words = words.removesuffix(part.name) + self.formula(part.name)
        else:
            words = capital(words.replace(f"{part.name} =", f"{self.formula(part.name)}:", 1))
        note = (part.note or "").replace("`min`", "minimum").replace("`max`", "maximum")
        return f"{words}, {self.formula(note)}" if note else words

    def entry(self, entry: Entry, units: Units) -> str:
        """Without its cause. A saved entry has only its text, so that is what is reworded."""
        words = entry.text_in(units)
        if entry.kind in ("say", "story"):
            return words
        words = words.removeprefix(f"{entry.cause}: ")
        if entry.kind == "action":
            words = capital(self.names(words.removeprefix("does ")))
        elif entry.kind == "pause":
            words = f"Time stops: {self.formula(words.removeprefix('time stops, since '))}"
        elif entry.kind == "item":
            words = re.sub(r"\[(\d+)\]\):", r", item \1):", words, count=1)
        elif entry.kind == "result":
            formula = entry.details["formula"]
            words = self.formula(formula) + words.removeprefix(formula)
        elif entry.kind == "change" and isinstance(entry.details["after"], list):
            words = _RUN.sub(_counted, words)
        return self.sentence(words) if entry.kind in ("skip", "refusal") else self.names(words)

    def due(self, due: Due) -> str:
        name = self.label(due.name)
        if due.bound:
            return f"{name} is at its {'lowest' if due.bound == 'min' else 'highest'}"
        return f"{name} ends" if due.kind == "effect" else name


def _counted(run: re.Match[str]) -> str:
    return f"{run[1]}{run[3].count(',') + 1} × {run[2]}"
