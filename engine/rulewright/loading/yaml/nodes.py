"""A YAML file as text with places. No scalar has a type until the checker gives it one."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from rulewright.base.errors import AlreadyReportedError, RulesError
from rulewright.base.names import name_key
from rulewright.base.offers import offering
from rulewright.base.spans import Span
from rulewright.base.text import Text
from rulewright.loading.shapes import PROSE
from rulewright.loading.yaml.errors import how_to_write_entry
from rulewright.model.prose import BESIDE_CHANGES

NOTES = PROSE - {"name"} | {"title"}
"""The keys whose words may name figures."""


class Before(NamedTuple):
    """What stood at a place before a house rule changed it, and so what `previous` means."""

    node: "Node | None"
    join: str = ""
    """How a list of conditions in that place reads as one: `and` or `or`."""
    usual: str | None = None
    """For showing it, what the place means when it is left out."""
    items: int = 0
    """How many items of lists it holds, at any depth, with its own `previous` written out."""


@dataclass(eq=False, slots=True)
class Scalar(Text):
    before: Before | None = None

    @property
    def key(self) -> str:
        return name_key(self.text)

    def word(self, start: int, end: int) -> "Scalar":
        part = self.part(start, end)
        return Scalar(part.text, part.span, part.offsets)


@dataclass(eq=False, slots=True)
class Items:
    items: list["Node"]
    span: Span


class Pair(NamedTuple):
    name: Scalar
    value: "Node"

    @property
    def is_empty(self) -> bool:
        """Nothing was written after the key, and that has been reported."""
        return isinstance(self.value, Broken) and self.value.span == self.name.span


@dataclass(eq=False, slots=True)
class Mapping:
    """Its entries go by `name_key`, so spelling and letter case do not matter."""

    span: Span
    entries: dict[str, Pair] = field(default_factory=dict)
    damaged: bool = False
    """A key was left out because of an error, so a missing key here is not reported."""
    wording: "Callable[[Mapping, str], str | None] | None" = None
    """In a checked definition, what gives a note as it is shown."""

    @property
    def is_block(self) -> bool:
        """Written a key to a line, and not in braces."""
        return not self.span.source.text.startswith("{", self.span.start)

    def get(self, key: str) -> "Node | None":
        entry = self.entries.get(key)
        return entry.value if entry else None

    def __getitem__(self, key: str) -> "Node":
        return self.entries[key].value

    def __contains__(self, key: str) -> bool:
        return key in self.entries

    def __iter__(self) -> Iterator[Pair]:
        return iter(self.entries.values())

    def copy(self) -> "Mapping":
        return Mapping(self.span, dict(self.entries), self.damaged)

    def text(self, key: str) -> str | None:
        if self.wording and (key in NOTES or key == BESIDE_CHANGES):
            return self.wording(self, key)
        value = self.get(key)
        return value.text.strip() if isinstance(value, Scalar) else None

    def place(self, key: str) -> Span:
        return self.entries[key].name.span

    def within(self, key: str) -> "Mapping":
        """The mapping under a key, or an empty one."""
        value = self.get(key)
        if isinstance(value, Mapping):
            return value
        return Mapping(self.span, damaged=value is not None)

    def lacks(self, message: str, span: Span, hint: str | None = None) -> Exception:
        """The error for a missing key, unless it only follows from another."""
        if self.damaged:
            return AlreadyReportedError()
        return RulesError("missing-key", message, span, hint)


@dataclass(eq=False, slots=True)
class Broken:
    """Replaces a node whose error has been reported."""

    span: Span


Node: TypeAlias = Scalar | Items | Mapping | Broken


def items_of(node: Node | None) -> list[Node]:
    """A list's items, with `previous` spliced in. A single item stands for a list of one."""
    if node is None:
        return []
    found: list[Node] = []
    for item in node.items if isinstance(node, Items) else [node]:
        if isinstance(item, Scalar) and item.before and item.before.node and is_previous(item):
            found += items_of(item.before.node)
        else:
            found.append(item)
    return found


def is_previous(node: Node) -> bool:
    return isinstance(node, Scalar) and node.text.strip().lower() == "previous"


def listed(node: Node | None) -> list[Node]:
    """As `items_of`, for a field that is empty by default."""
    return [
        item
        for item in items_of(node)
        if not (isinstance(item, Scalar) and item.before and is_previous(item))
    ]


def long_form(node: Node, key: str) -> Mapping:
    """`soaked: flag` as `soaked: {type: flag}`."""
    if isinstance(node, Mapping):
        return node
    return Mapping(node.span, {key: Pair(Scalar(key, node.span), node)})


def scalar(node: Node, what: str = "a single value") -> Scalar:
    if not isinstance(node, Scalar):
        raise AlreadyReportedError if isinstance(node, Broken) else wrong_shape(node, what)
    return node


def mapping(node: Node, what: str) -> Mapping:
    if not isinstance(node, Mapping):
        raise AlreadyReportedError if isinstance(node, Broken) else wrong_shape(node, what)
    return node


def wrong_shape(node: Node, wanted: str) -> RulesError:
    found, hint = "a single value", None
    if isinstance(node, Items):
        found = "a list"
        if node.items and all(isinstance(item, Mapping) for item in node.items):
            hint = "Leave out the `- ` at the start of each line."
        elif wanted.endswith("with values") and node.items and isinstance(node.items[0], Scalar):
            hint = f"Write each with its value, in braces: `{{{node.items[0].text[:40]}: …}}`."
    elif isinstance(node, Mapping):
        found = "keys with values"
        if len(node.entries) == 1:
            hint = "If the colon is part of the value, put single quotes around the whole value."
    elif isinstance(node, Scalar):
        hint = how_to_write_entry(node.text)
        if not node.span.starts_line(after=" -"):
            hint = "Write `{name: value}`, with the braces, and a space after the colon."
        if wanted.startswith("a list") and ":" not in node.text:
            hint = offering(f"Write `[{node.text[:200]}]`.", [f"[{node.text}]"])
    return RulesError("wrong-shape", f"This should be {wanted}, not {found}.", node.span, hint)
