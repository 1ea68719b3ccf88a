"""Where each key and value of a YAML text is written, as the loader's reader goes over it.

An edit needs the quotes, aliases and faulty keys, which the loader's own nodes leave out.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ruamel.yaml import events

from rulewright.base.errors import Findings, GivenError, RulesError
from rulewright.base.limits import Limits
from rulewright.base.spans import Source
from rulewright.loading.yaml import nodes
from rulewright.loading.yaml.composer import compose

_COLON = re.compile(r"[ \t]*:")


def cannot_edit(message: str, hint: str | None = None) -> GivenError:
    return GivenError("cannot-edit", message, None, hint)


@dataclass(eq=False)
class Node:
    start: int
    end: int
    data: Any
    """Text, a list or a dict. An alias has its anchor's, and no members."""
    members: list["Member"] = field(default_factory=list)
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

    def get(self, key: str) -> "Member | None":
        return next((member for member in self.members if member.name.casefold() == key), None)

    def all_members(self) -> Iterator["Member"]:
        for member in self.members:
            yield member
            yield from member.value.all_members()


@dataclass(eq=False)
class Member:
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
    """Raises only where the text is no YAML, so that an edit can mend any lesser fault."""
    builder = _Builder(text)
    try:
        compose(Source("", text), Limits(), Findings(), builder.add)
    except RulesError as error:
        if error.code == "empty-value" or len(builder.roots) > 1:
            raise cannot_edit("The text must hold exactly one YAML document.") from None
        message = f"The text cannot be read as YAML at line {error.diagnostics[0].line}."
        raise cannot_edit(message, "Mend that first.") from None
    return builder.roots[0]


class _Builder:
    def __init__(self, text: str) -> None:
        self._text = text
        self._at_depth: dict[int, list[Node]] = defaultdict(list)
        self._data: dict[nodes.Node, Any] = {}

    @property
    def roots(self) -> list[Node]:
        return [root for root in self._at_depth[0] if not root.is_empty]

    def add(self, event: Any, read: nodes.Node, depth: int) -> None:
        start, end = event.start_mark.index, event.end_mark.index
        if isinstance(event, events.AliasEvent):
            node = Node(start, end, self._data.get(read, ""), style="*")
        elif isinstance(event, events.ScalarEvent):
            # The span of a `>` or `|` text takes in the empty lines after it.
            end = start + len(self._text[start:end].rstrip(" \t\r\n"))
            node = Node(start, end, event.value, style=event.style or "")
        else:
            children = self._at_depth.pop(depth + 1, [])
            node = Node(start, read.span.end, [child.data for child in children], style="[")
            if isinstance(event, events.MappingStartEvent):
                self._pair_up(node, children)
            else:
                node.members = [Member(node, None, child) for child in children]
            if not event.flow_style:
                node.end, node.style = children[-1].end, "block"
        self._data[read] = node.data
        self._at_depth[depth].append(node)

    def _pair_up(self, node: Node, children: list[Node]) -> None:
        node.data, node.style = {}, "{"
        for key, value in zip(children[::2], children[1::2], strict=True):
            if not isinstance(key.data, str):
                raise cannot_edit("The text has a key that is not a word.", "Mend that first.")
            if value.is_empty:
                colon = _COLON.match(self._text, key.end)
                value.start = value.end = colon.end() if colon else key.end
            node.members.append(Member(node, key, value))
            node.data[key.data] = value.data
