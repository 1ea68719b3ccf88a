"""A file's text and nodes as JSON, for the cache. Each reading gives nodes of its own."""

import json
from typing import Any, cast

from rulewright.base.spans import Source, Span
from rulewright.loading.yaml.nodes import Items, Mapping, Node, Pair, Scalar


def serialize(root: Node) -> str:
    """A node is a row, and names earlier rows by number. So an alias stays the same node."""
    numbers: dict[Node, int] = {}
    rows: list[list[Any]] = []

    def number(node: Node) -> int:
        if node not in numbers:
            content: Any
            if isinstance(node, Scalar):
                content = node.text, node.offsets
            elif isinstance(node, Items):
                content = [number(item) for item in node.items]
            else:
                assert isinstance(node, Mapping), "only a file without errors is cached"
                content = {key: [*map(number, pair)] for key, pair in node.entries.items()}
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
        if kind == "Scalar":
            nodes.append(Scalar(content[0], span, content[1]))
        elif kind == "Items":
            nodes.append(Items([nodes[number] for number in content], span))
        else:
            pairs = {key: Pair(nodes[a], nodes[b]) for key, (a, b) in content.items()}
            nodes.append(Mapping(span, pairs))
    return cast(Node, nodes[-1])
