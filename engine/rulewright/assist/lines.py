"""How lines nest by their indentation, which can be told even where YAML cannot read them."""

import re
from bisect import bisect_right
from itertools import accumulate

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n|\Z)")
_START = re.compile(r"( *)(?:(-)(?!\S)|[^\s#])")


class Lines:
    def __init__(self, text: str) -> None:
        self.texts: list[str] = _LINE.findall(text)
        self.starts = [0, *accumulate(map(len, self.texts))]
        self._last = len(self.texts) - 1 - (bool(text) and text[-1] not in "\r\n")

    def number(self, offset: int) -> int:
        return min(bisect_right(self.starts, offset) - 1, self._last)

    def depth(self, number: int) -> int | None:
        """None for a blank or a comment. A dash belongs to a key that it lines up with."""
        found = _START.match(self.texts[number])
        return 2 * len(found[1]) + bool(found[2]) if found else None

    def parents(self, number: int) -> list[int]:
        """The lines that it stands under, from the outermost."""
        found, depth = [], self.depth(number) or 0
        while number and depth:
            number -= 1
            if (above := self.depth(number)) is not None and above < depth:
                found.append(number)
                depth = above
        return found[::-1]

    def block(self, number: int) -> range:
        """The line, and those that stand under it."""
        end, depth = number + 1, self.depth(number) or 0
        for below in range(end, len(self.texts)):
            if (other := self.depth(below)) is not None:
                if other <= depth:
                    break
                end = below + 1
        return range(number, end)

    def children(self, number: int) -> list[range]:
        found, below, end = [], number + 1, self.block(number).stop
        while below < end:
            if self.depth(below) is None:
                below += 1
            else:
                found.append(self.block(below))
                below = found[-1].stop
        return found


def without_entry(text: str, offset: int) -> str:
    """With spaces in place of the line at an offset, and of all that stands under it."""
    lines = Lines(text)
    number = lines.number(offset)
    block = range(number, number + 1) if lines.depth(number) is None else lines.block(number)
    start, end = lines.starts[block.start], lines.starts[block.stop]
    return text[:start] + re.sub(r"[^\r\n]", " ", text[start:end]) + text[end:]


def without_definition(text: str, offset: int) -> str:
    """All of the section's entry at an offset goes, since what is left would mean another thing."""
    lines = Lines(text)
    parents = lines.parents(lines.number(offset))
    return without_entry(text, lines.starts[parents[1]] if parents[1:] else offset)


def differing(old: str, new: str) -> tuple[range, range]:
    """The numbers of the lines from the first difference to the last, in each text."""
    before, after = Lines(old).texts, Lines(new).texts
    pairs = enumerate(zip(before, after, strict=False))
    first = next((n for n, (a, b) in pairs if a != b), min(len(before), len(after)))
    rests = before[first:][::-1], after[first:][::-1]
    pairs = enumerate(zip(*rests, strict=False))
    same = next((n for n, (a, b) in pairs if a != b), min(map(len, rests)))
    return range(first, len(before) - same), range(first, len(after) - same)
