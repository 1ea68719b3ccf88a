"""Finds the keys that lead to the cursor, in a text that is seldom YAML while it is typed.

A marker goes in at the cursor. The lines around it are then read by the ordinary reader, with
less and less of them until it succeeds. That is also far quicker than reading a large file.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from rulewright.assist.lines import Lines
from rulewright.base.errors import Findings, RulewrightError
from rulewright.base.limits import Limits
from rulewright.base.spans import Source
from rulewright.loading.yaml.composer import compose
from rulewright.loading.yaml.nodes import Items, Mapping, Node, Scalar

MARKER = "zzcursorzz"

_ROOM_FOR_NEIGHBOURS = 1200
_PIECE = re.compile(r"(?<!\S)#[^\r\n]*|[:-](?!\S)|[\r\n]|\S")
_QUOTED = {"'": re.compile(r"(?:[^']|'')*+'"), '"': re.compile(r'(?:[^"\\]|\\.)*+"', re.S)}
_BEFORE_KEY = re.compile(r"(?:^ *(?:- +)*|[{,] *)\Z")

Step = tuple[Scalar | int, Node]
"""A key or a place in a list, and what stands there."""


class Cursor(NamedTuple):
    root: Node
    path: list[Step]
    """To the value that the cursor is in, or to the mapping that holds its key."""
    before: str
    after: str
    """The two parts of that key or value."""
    in_key: bool
    may_be_key: bool
    """Whether it is a key with no colon yet, or a value that a colon would make into one."""


def find_cursor(text: str, offset: int, limits: Limits) -> Cursor | None:
    """None in a comment, or where nothing can be made of the text."""
    lines = Lines(text[:offset] + MARKER + text[offset:])
    number = lines.number(offset)
    head = lines.texts[number][: offset - lines.starts[number]]
    for fragment in dict.fromkeys(_fragments(lines, number, len(head) + len(MARKER))):
        keyed = re.sub(rf"({MARKER}[\w.]*)", r"\1: 0", fragment)
        for attempt in (fragment, keyed):
            with suppress(RulewrightError):
                root = compose(Source("", attempt), limits, Findings())
                if found := _search(root, []):
                    path, marked, in_key = found
                    before, _, after = marked.text.partition(MARKER)
                    is_alone = head.endswith(before) and _BEFORE_KEY.search(
                        head.removesuffix(before)
                    )
                    may_be_key = attempt is keyed if in_key else bool(is_alone)
                    return Cursor(root, path, before, after, in_key, may_be_key)
    return None


def _fragments(lines: Lines, number: int, column: int) -> Iterator[str]:
    parents = lines.parents(number)
    # Of the section, only this definition matters. Of that, the short parts: a type, a `for`.
    others = [
        block
        for parent in parents[1:] or parents
        for block in lines.children(parent)
        if number not in block and (parents[1:] or abs(block.start - number) < 3)
    ]
    kept, room = {*parents, number}, _ROOM_FOR_NEIGHBOURS

    def size(block: range) -> int:
        return lines.starts[block.stop] - lines.starts[block.start]

    for block in sorted([*others, lines.block(number)], key=size):
        if (room := room - size(block)) >= 0:
            kept.update(block)
    above = "".join(lines.texts[n] for n in sorted(kept) if n < number)
    line, bare = lines.texts[number], "".join(lines.texts[n] for n in parents)
    yield "".join(lines.texts[n] for n in sorted(kept))
    for start in (above, bare):
        for part in (line.rstrip(), line[:column]):
            yield start + part + _closers(start + part)


def _closers(text: str) -> str:
    """For the quotes and the brackets of YAML that are open at the end."""
    closers, at, starts_value = "", 0, True
    while found := _PIECE.search(text, at):
        piece, at = found[0], found.end()
        if starts_value and piece in _QUOTED:
            if not (rest := _QUOTED[piece].match(text, at)):
                return piece + closers
            at = rest.end()
        elif piece in "[{" and (starts_value or closers):
            closers, starts_value = "]}"[piece == "{"] + closers, True
            continue
        elif piece == closers[:1]:
            closers = closers[1:]
        is_sign = piece in ":-" and not text[at : at + 1].strip()
        starts_value = (
            piece in "\r\n"
            or (is_sign and (piece == ":" or starts_value))
            or (piece == "," and bool(closers))
        )
    return closers


def _search(node: Node, path: list[Step]) -> tuple[list[Step], Scalar, bool] | None:
    if isinstance(node, Scalar):
        return (path, node, False) if MARKER in node.text else None
    steps: list[Step] = []
    if isinstance(node, Mapping | Items):
        steps = [*node] if isinstance(node, Mapping) else [*enumerate(node.items)]
    for key, value in steps:
        if isinstance(key, Scalar) and MARKER in key.text:
            return path, key, True
        if found := _search(value, [*path, (key, value)]):
            return found
    return None
