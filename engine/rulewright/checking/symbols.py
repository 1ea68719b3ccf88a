"""What the checker found out about the text: its trees, their types, and what each name means.

It is kept for a file with errors too. A part with an error has the type `UNKNOWN`, and a name that
stands for nothing has no entry. Where `previous` has text checked twice, the last check counts.
"""

from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from rulewright.base.spans import Source, Span
from rulewright.base.text import Text
from rulewright.checking.texts import Texts
from rulewright.loading.yaml.nodes import Before, Mapping, Node
from rulewright.model.definitions import Column, Named, Value
from rulewright.model.expressions import Const, Expr, Variable
from rulewright.model.functions import Function
from rulewright.model.types import Choice, Row, Type
from rulewright.syntax import tree
from rulewright.values.units import Unit


class Word(NamedTuple):
    """One of a choice's words."""

    choice: Choice
    key: str


class Keyword(NamedTuple):
    """A built-in name that is no function: a type such as `flag`, `name` or `nobody`."""

    key: str


Referent: TypeAlias = Named | Variable | Row | Word | Unit | Function | Keyword
"""What a name stands for. Definitions, columns and outcomes are all `Named`."""


class Symbol(NamedTuple):
    span: Span
    referent: Referent
    type: Type | None
    """None for a name that has no value, such as an action's."""


@dataclass(eq=False, repr=False)
class Symbols:
    """Keys are the nodes themselves, since a YAML alias puts one span in several places."""

    bodies: dict[Named, Mapping] = field(default_factory=dict)
    """Each definition as it was checked, in its long form."""
    formulas: dict[Text, tree.Formula] = field(default_factory=dict)
    steps: dict[Text, tree.Step] = field(default_factory=dict)
    loops: dict[Text, tree.Loop] = field(default_factory=dict)
    templates: dict[Text, tree.Template] = field(default_factory=dict)
    """A text that cannot hold formulas is one literal piece."""
    types: dict[tree.Formula, Type] = field(default_factory=dict)
    """The type that each part has by itself, before it is converted to fit its place."""
    names: dict[Text | tree.Name | tree.String, Referent] = field(default_factory=dict)
    units: dict[Unit, Span] = field(default_factory=dict)
    """Where the rulesets' own units are defined."""
    previous: dict[tree.Previous, Before | Const] = field(default_factory=dict)
    """What each `previous` in a formula stands for: other text, or the usual value."""
    cells: dict[Row, dict[str, Node]] = field(default_factory=dict)
    """Where each cell is written: in its row, in one that it is like, or as the default."""
    inline_rows: dict[Mapping, Const] = field(default_factory=dict)
    placed: dict[Node, Expr] = field(default_factory=dict)
    """What the formula at each place comes to, once it is fitted to that place."""
    texts: Texts = field(init=False)

    def note_given(self, name: Text, meaning: Any) -> None:
        self.names[name] = Word(*meaning) if isinstance(meaning, tuple) else meaning

    def name_at(self, source: Source, offset: int) -> Symbol | None:
        """The name at an offset in a file, or just before it, as where a cursor follows a word."""
        cursor = Span(source, offset, offset)
        found = [name for name in self.names if name.span.holds(cursor)]
        if not found:
            return None
        name = max(found, key=lambda name: name.span.start)
        referent = self.names[name]
        kind = self.types.get(name) if isinstance(name, tree.Node) else None
        return Symbol(name.span, referent, kind or _declared_type(referent))

    def part_at(self, source: Source, offset: int) -> tuple[tree.Formula, Type] | None:
        """The smallest part of a formula at an offset, and its type."""
        cursor = Span(source, offset, offset)
        found = (pair for pair in self.types.items() if pair[0].span.holds(cursor))
        return min(found, key=lambda pair: pair[0].span.end - pair[0].span.start, default=None)

    def definition_of(self, referent: Referent) -> Span | None:
        """Where it is defined. None for what is built in."""
        if isinstance(referent, Named) and referent.kind == "built-in":
            return None
        if isinstance(referent, Named | Variable | Row):
            return referent.span
        if isinstance(referent, Word):
            # A choice is declared before it is used, and an equal one may be declared elsewhere.
            for name, other in self.names.items():
                is_its_choice = isinstance(other, Word) and other.choice is referent.choice
                if is_its_choice and other == referent:
                    return name.span
        return self.units.get(referent) if isinstance(referent, Unit) else None


def _declared_type(referent: Referent) -> Type | None:
    if isinstance(referent, Value):
        return (referent.final or referent).type
    if isinstance(referent, Variable | Column):
        return referent.type
    return referent.choice if isinstance(referent, Word) else None
