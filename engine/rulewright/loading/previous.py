"""Ties each `previous` in a house rule to what it replaces, and writes values out as they stand."""

import json
import re
from collections.abc import Mapping as AnyMapping
from dataclasses import replace
from typing import Any

from rulewright.loading.nodes import Before, Entry, Items, Mapping, Node, Scalar, listed
from rulewright.values.spans import Span

_PREVIOUS = re.compile(r'"[^"]*"|“[^”]*”|(?<![\w.])(previous)(?!\w)', re.I)
_PLAIN = re.compile(r"(?:[^\s\-?:,\[\]{}#&*!|>'\"%@`]|-\S)(?:(?!: | #)[^\n])*(?<![:\s])")
_ONE_TERM = re.compile(r"[\w.]+|[\d./]+ \w+")
_LONGEST = 20_000

PROSE = ("text", "ruling", "name")


def following(node: Node, before: Before) -> Node:
    """A copy of the value in which `previous` means `before`."""
    if isinstance(node, Scalar):
        return replace(node, before=before)
    if isinstance(node, Items):
        return Items([following(item, before) for item in node.items], node.span)
    if isinstance(node, Mapping):
        entries = {
            key: Entry(name, following(value, before))
            for key, (name, value) in node.entries.items()
        }
        return Mapping(node.span, entries, node.damaged)
    return node


def uses_previous(node: Node | None) -> bool:
    if isinstance(node, Scalar):
        return any(found[1] for found in _PREVIOUS.finditer(node.text))
    if isinstance(node, Mapping):
        return any(uses_previous(value) for _, value in node)
    return isinstance(node, Items) and any(map(uses_previous, node.items))


def as_data(node: Node | None, units: AnyMapping[Span, str]) -> Any:
    """Text, lists and dicts, with each `previous` filled in and each bare number given its unit."""
    if isinstance(node, Mapping):
        return {name.text: as_data(value, units) for name, value in node}
    if isinstance(node, Items):
        return [as_data(item, units) for item in listed(node)]
    if not isinstance(node, Scalar):
        return None
    text = " ".join(node.text.split())
    if node.span in units:
        return f"{text} {units[node.span]}"
    if node.before is None or not uses_previous(node):
        return text
    old = as_data(node.before.node, units) if node.before.node else node.before.usual
    if old is None or text.lower() == "previous":
        return text if old is None else old
    if isinstance(old, list) and node.before.join and all(isinstance(one, str) for one in old):
        old = f" {node.before.join} ".join(old) or ("yes" if node.before.join == "and" else "no")
    old = old if isinstance(old, str) else as_yaml(old)
    if len(old) * len(text) > _LONGEST**2 // 100 or len(old) > _LONGEST:
        return text
    old = old if _ONE_TERM.fullmatch(old) or old.startswith("[") else f"({old})"
    return _PREVIOUS.sub(lambda found: old if found[1] else found[0], text)


def as_yaml(data: Any, *, nested: bool = False) -> str:
    """On one line, as it could be typed after a key."""
    if isinstance(data, dict):
        pairs = (
            f"{as_yaml(key, nested=True)}: {as_yaml(one, nested=True)}" for key, one in data.items()
        )
        return f"{{{', '.join(pairs)}}}"
    if isinstance(data, list):
        return f"[{', '.join(as_yaml(item, nested=True) for item in data)}]"
    text = str(data)
    if not text.isprintable():
        return json.dumps(text)
    if _PLAIN.fullmatch(text) and not (nested and re.search(r"[,\[\]{}?]", text)):
        return text
    return "'" + text.replace("'", "''") + "'"
