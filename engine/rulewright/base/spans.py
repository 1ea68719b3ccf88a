"""Places in the text that a person wrote."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

LINE_END = re.compile(r"\r\n|\r|\n")


@dataclass(eq=False)
class Source:
    """A file, or a formula or value that was typed somewhere else."""

    name: str
    text: str = field(repr=False)

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(end.end() for end in LINE_END.finditer(self.text))]

    def locate(self, offset: int) -> tuple[int, int]:
        """The line and column of an offset, both counted from 1."""
        line = bisect_right(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1] + 1

    def line_start(self, number: int) -> int:
        return self._line_starts[number - 1]

    def line_end(self, number: int) -> int:
        if number == len(self._line_starts):
            return len(self.text)
        following = self._line_starts[number]
        return following - (2 if self.text.endswith("\r\n", 0, following) else 1)

    def line(self, number: int) -> str:
        return self.text[self.line_start(number) : self.line_end(number)]

    def whole(self) -> "Span":
        return Span(self, 0, len(self.text))


class Span(NamedTuple):
    source: Source
    start: int
    end: int

    @property
    def file(self) -> str:
        return self.source.name

    @property
    def line(self) -> int:
        return self.source.locate(self.start)[0]

    @property
    def column(self) -> int:
        return self.source.locate(self.start)[1]

    @property
    def text(self) -> str:
        """What is written here, on one line."""
        return " ".join(self.source.text[self.start : self.end].split())

    def starts_line(self, after: str = " \t") -> bool:
        """Whether nothing but these characters stands before it, on as much as fits a screen."""
        start = max(self.source.line_start(self.line), self.start - 200)
        return not self.source.text[start : self.start].strip(after)

    def holds(self, other: "Span") -> bool:
        return other.source is self.source and self.start <= other.start <= self.end

    def through(self, last: "Span") -> "Span":
        return Span(self.source, self.start, last.end)

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"
