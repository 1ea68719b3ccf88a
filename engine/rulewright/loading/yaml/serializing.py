"""A file's text and nodes as JSON, for the cache. Each reading gives nodes of its own."""

import json
from typing import Any, assert_never

from rulewright.base.spans import Source, Span
from rulewright.loading.yaml.nodes import Broken, Items, Mapping, Node, Pair, Scalar


def serialize(root: Node) -> str:
    """A node is a row, and names earlier rows by number. So an alias stays the same node."""
    numbers: dict[Node, int] = {}
    rows: list[list[Any]] = []

    def number(node: Node) -> int:
        if node not in numbers:
            content: Any
            match node:
                case Scalar():
                    content = node.text, node.offsets
                case Items():
                    content = [number(item) for item in node.items]
                case Mapping():
                    pairs = {key: [*map(number, pair)] for key, pair in node.entries.items()}
                    content = pairs, node.damaged
                case Broken():
                    content = None
                case _:
                    assert_never(node)
            numbers[node] = len(rows)
            rows.append([type(node).__name__, node.span.start, node.span.end, content])
        return numbers[node]

    number(root)
    return json.dumps([root.span.source.text, rows], separators=(",", ":"))


def deserialize(serialized: str, name: str) -> Node:
    text, rows = json.loads(serialized)
    source = Source(name, text)
    nodes: list[Any] = []
    for kind, start, end, content in rows:
        span = Span(source, start, end)
        node: Node
        if kind == "Scalar":
            node = Scalar(content[0], span, content[1])
        elif kind == "Items":
            node = Items([nodes[number] for number in content], span)
        elif kind == "Mapping":
            pairs = {key: Pair(nodes[a], nodes[b]) for key, (a, b) in content[0].items()}
            node = Mapping(span, pairs, content[1])
        else:
            node = Broken(span)
        nodes.append(node)
    return node
