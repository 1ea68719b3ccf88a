"""Several rulesets joined into one book of definitions."""

from dataclasses import dataclass, field
from typing import NamedTuple

from rulewright.base.spans import Source, Span
from rulewright.loading.resolver import Document
from rulewright.loading.shapes import JOINED, SECTIONS
from rulewright.loading.yaml.nodes import Node, Scalar, long_form

Path = tuple[str, ...]
"""The `name_key` of a definition, and of each key on the way into it."""


@dataclass(eq=False)
class Ruleset:
    """One file's place among the others."""

    document: Document
    bases: set["Ruleset"] = field(default_factory=set)
    """Every ruleset that it extends, however indirectly."""

    @property
    def name(self) -> str:
        return self.document.root.text("name") or self.document.source.name

    def builds_on(self, other: "Ruleset") -> bool:
        return other is self or other in self.bases


class Definition(NamedTuple):
    section: str
    name: Scalar
    body: Node

    @property
    def kind(self) -> str:
        return SECTIONS[self.section].noun

    @property
    def type(self) -> str | None:
        return long_form(self.body, SECTIONS[self.section].short or "").text("type")


class Alteration(NamedTuple):
    """One place that a house rule removes, adds or changes."""

    verb: str
    path: Path
    spelling: str
    by: Ruleset
    span: Span
    before: Node | None
    after: Node | None


@dataclass(eq=False)
class Book:
    rulesets: list[Ruleset] = field(default_factory=list)
    definitions: dict[str, Definition] = field(default_factory=dict)
    units: dict[str, Definition] = field(default_factory=dict)
    joined: dict[str, list[Node]] = field(default_factory=lambda: {key: [] for key in JOINED})
    alterations: list[Alteration] = field(default_factory=list)
    namesakes: dict[Span, list[Definition]] = field(default_factory=dict)
    """By a definition's place: each one of that name that it stands for, as its file wrote it."""
    _hidden: dict[tuple[Span, Source], bool] = field(default_factory=dict)

    def ruleset_of(self, source: Source) -> Ruleset | None:
        matches = (ruleset for ruleset in self.rulesets if ruleset.document.source is source)
        return next(matches, None)

    def hides_word(self, definition: Span, use: Span) -> bool:
        """Whether a definition hides a built-in word of its name, where that word is used.

        It does in its own file, in those that extend it, and in house rules laid over it.
        """
        if (key := (definition, use.source)) not in self._hidden:
            places = [one.name.span for one in self.namesakes.get(definition, ())] or [definition]
            user, homes = self.ruleset_of(use.source), (self.ruleset_of(at.source) for at in places)
            self._hidden[key] = any(self._sees(user, home) for home in homes)
        return self._hidden[key]

    def declares_type(self, source: Source, definition: Span) -> bool:
        """Whether a file gave a name the type that it has, so that its numbers need no unit."""
        namesakes = self.namesakes.get(definition, [])
        standing = self.definitions[namesakes[0].name.key] if namesakes else None
        return any(
            one.name.span.source is source and standing and one.type == standing.type
            for one in namesakes
        )

    def _sees(self, user: Ruleset | None, home: Ruleset | None) -> bool:
        if home is None or user is None or user.builds_on(home):
            return True
        is_extended = any(user in ruleset.bases for ruleset in self.rulesets)
        is_house_rule = not user.document.address.bundled and (not is_extended or not user.bases)
        return is_house_rule and self.rulesets.index(user) > self.rulesets.index(home)
