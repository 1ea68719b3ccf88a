"""Offsets in a text as the protocol's lines and columns, and back.

pygls ends lines wherever Python does, as at a form feed. The protocol ends them only at CR and LF.
"""

import re
from bisect import bisect_right

from lsprotocol import types

_LINE_END = re.compile(r"\r\n|\r|\n")
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
BOM = "\ufeff"


class Positions:
    """A client that sends a byte order mark counts it in its columns. Offsets start after it."""

    def __init__(self, text: str, encoding: str) -> None:
        self._text, self._skipped = text, int(text.startswith(BOM))
        self._codec, self._width = _CODECS[encoding]
        ends = list(_LINE_END.finditer(text))
        self._starts = [0, *(end.end() for end in ends)]
        self._ends = [*(end.start() for end in ends), len(text)]

    def _encoded(self, start: int, end: int) -> bytes:
        return self._text[start:end].encode(self._codec, "surrogatepass")

    def position(self, offset: int) -> types.Position:
        offset = min(offset + self._skipped, len(self._text))
        line = bisect_right(self._starts, offset) - 1
        before = self._encoded(self._starts[line], min(offset, self._ends[line]))
        return types.Position(line, len(before) // self._width)

    def range(self, start: int, end: int) -> types.Range:
        return types.Range(self.position(start), self.position(end))

    def offset(self, position: types.Position) -> int:
        """A column past the end of its line is that end, and one inside a character its start."""
        if position.line >= len(self._starts):
            return len(self._text) - self._skipped
        at, left = self._starts[position.line], position.character * self._width
        while (
            at < self._ends[position.line] and (left := left - len(self._encoded(at, at + 1))) >= 0
        ):
            at += 1
        return max(0, at - self._skipped)
