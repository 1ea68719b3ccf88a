"""A YAML text as keys and values that know where they stand, and values as YAML text."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ruamel.yaml import YAML, events
from ruamel.yaml.error import YAMLError

from rulewright import GivenError

_DEEPEST = 100
_WIDEST = 72
_MEANS_SOMETHING = re.compile(
    r"""^[\s?:,\[\]{}#&*!|>'"%@`]|^-(?:\s|$|--)|^<<$|^\.\.\.|: | #|[:\s]$"""
)
_MEANS_SOMETHING_IN_BRACKETS = re.compile(r"""[,\[\]{}?:"()]""")


def cannot_edit(message: str, hint: str | None = None) -> GivenError:
    return GivenError("cannot-edit", message, None, hint)


@dataclass(eq=False)
class Node:
    start: int
    end: int
    data: Any
    """Text, a list or a dict. An alias has its anchor's, and no entries."""
    entries: list["Entry"] = field(default_factory=list)
    style: str = ""
    """`{` or `[` in brackets, `block`, `*` for an alias, or how a text is quoted."""

    @property
    def in_brackets(self) -> bool:
        return self.style in ("{", "[")

    @property
    def has_keys(self) -> bool:
        return isinstance(self.data, dict) and self.style != "*"

    @property
    def is_empty(self) -> bool:
        return self.data == "" and not self.style

    def get(self, key: str) -> "Entry | None":
        return next((one for one in self.entries if one.name.casefold() == key), None)

    def texts(self) -> Iterator["Node"]:
        if isinstance(self.data, str):
            yield self
        for entry in self.entries:
            for node in filter(None, (entry.key, entry.value)):
                yield from node.texts()


@dataclass(eq=False)
class Entry:
    """A key with its value, or an item of a list."""

    holder: Node
    key: Node | None
    value: Node

    @property
    def name(self) -> str:
        return str(self.key.data) if self.key else ""

    @property
    def start(self) -> int:
        return (self.key or self.value).start


def outline(text: str) -> Node:
    """Every value is read as text, as a ruleset's are."""
    try:
        stream = iter(YAML(typ="base", pure=True).parse(text))
        reader = _Reader(text, stream)
        roots = [
            reader.node(next(stream), 0)
            for event in stream
            if isinstance(event, events.DocumentStartEvent)
        ]
    except (YAMLError, AssertionError, ValueError, OverflowError) as error:
        mark = getattr(error, "problem_mark", None)
        where = f" at line {mark.line + 1}" if mark else ""
        raise cannot_edit(f"The text cannot be read as YAML{where}.", "Mend that first.") from None
    roots = [root for root in roots if not root.is_empty]
    if len(roots) != 1:
        raise cannot_edit("The text must hold exactly one YAML document.")
    return roots[0]


class _Reader:
    def __init__(self, text: str, stream: Iterator[Any]) -> None:
        self.text = text
        self.stream = stream
        self.anchors: dict[str, Any] = {}

    def node(self, event: Any, depth: int) -> Node:
        start, end = event.start_mark.index, event.end_mark.index
        if depth > _DEEPEST:
            raise cannot_edit("The text is nested too deep.")
        if isinstance(event, events.AliasEvent):
            return Node(start, end, self.anchors.get(event.anchor, ""), style="*")
        if isinstance(event, events.ScalarEvent):
            # The span of a `>` or `|` text takes in the empty lines after it.
            end = start + len(self.text[start:end].rstrip(" \t\r\n"))
            node = Node(start, end, event.value, style=event.style or "")
        else:
            node = self._collection(event, depth)
        if event.anchor:
            self.anchors[event.anchor] = node.data
        return node

    def _collection(self, first: Any, depth: int) -> Node:
        has_keys = isinstance(first, events.MappingStartEvent)
        style = ("{" if has_keys else "[") if first.flow_style else "block"
        node = Node(first.start_mark.index, first.end_mark.index, None, style=style)
        for event in self.stream:
            if isinstance(event, events.CollectionEndEvent):
                node.end = event.end_mark.index if first.flow_style else node.entries[-1].value.end
                break
            key = self.node(event, depth + 1) if has_keys else None
            value = self.node(next(self.stream) if has_keys else event, depth + 1)
            if key and not isinstance(key.data, str):
                raise cannot_edit("The text has a key that is not a word.", "Mend that first.")
            if key and value.is_empty:
                colon = re.compile(r"[ \t]*:").match(self.text, key.end)
                value.start = value.end = colon.end() if colon else key.end
            node.entries.append(Entry(node, key, value))
        values = [one.value.data for one in node.entries]
        names = [one.name for one in node.entries]
        node.data = dict(zip(names, values, strict=True)) if has_keys else values
        return node


def on_one_line(data: Any, *, in_brackets: bool = False) -> str:
    """YAML that reads back as exactly this, with quotes only where they are needed."""
    if isinstance(data, dict):
        pairs = (f"{as_key(key, True)}: {_nested(one)}" for key, one in data.items())
        return "{" + ", ".join(pairs) + "}"
    if isinstance(data, list):
        return "[" + ", ".join(map(_nested, data)) + "]"
    if not data.isprintable():
        return '"' + "".join(map(_escaped, data)) + '"'
    is_plain = data and not _MEANS_SOMETHING.search(data)
    if is_plain and not (in_brackets and _MEANS_SOMETHING_IN_BRACKETS.search(data)):
        return str(data)
    return "'" + str(data).replace("'", "''") + "'"


def as_key(key: str, in_brackets: bool) -> str:
    return on_one_line(key, in_brackets=in_brackets or '"' in key)


def _nested(data: Any) -> str:
    return on_one_line(data, in_brackets=True)


def _escaped(char: str) -> str:
    if char.isprintable() or char.isascii():
        return json.dumps(char, ensure_ascii=not char.isprintable())[1:-1]
    return f"\\U{ord(char):08x}"


def is_short(data: Any) -> bool:
    return isinstance(data, str) or len(on_one_line(data)) <= _WIDEST


def as_lines(data: Any) -> list[str]:
    """A list or a dict with one item a line."""
    if isinstance(data, str) or not data:
        return [on_one_line(data)]
    lines = []
    if isinstance(data, list):
        for first, *rest in map(as_lines, data):
            lines += [f"- {first}", *(f"  {line}" for line in rest)]
        return lines
    for key, one in data.items():
        if is_short(one):
            lines.append(f"{as_key(key, False)}: {on_one_line(one)}")
        else:
            lines += [f"{as_key(key, False)}:", *(f"  {line}" for line in as_lines(one))]
    return lines
