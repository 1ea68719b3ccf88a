"""Names as the rules' author spells them: `ap_left` is `AP left` where the texts say `AP`."""

from collections.abc import Mapping
from typing import Any

from rulewright.api.text import capitals_in, with_capitals


def capital(words: str) -> str:
    """`d20` keeps its spelling."""
    return words if words[1:2].isdigit() else words[:1].upper() + words[1:]


class Spelling:
    def __init__(self, described: Mapping[str, Any] | None = None) -> None:
        parts = [*described["rulesets"], *described["definitions"]] if described else []
        units = (part["name"] for part in parts if part.get("kind") == "unit")
        self.capitals = capitals_in([*units, *(part["text"] or "" for part in parts)])

    def words(self, name: str) -> str:
        return with_capitals(name.replace("_", " "), self.capitals)

    def label(self, name: str) -> str:
        return capital(self.words(name))


PLAIN = Spelling()
"""For where no rules are at hand."""


def spoken(name: str) -> str:
    """`water_needed` is `Water needed`."""
    return PLAIN.label(name)
