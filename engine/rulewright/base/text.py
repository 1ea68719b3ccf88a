"""Text that remembers where each of its characters was written."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulewright.base.spans import Source, Span


@dataclass(eq=False, slots=True)
class Text:
    text: str
    span: Span
    offsets: Sequence[int] | None = None
    """Each character's offset in the source, where quotes or folded lines have moved them."""

    @staticmethod
    def typed(text: str, name: str) -> "Text":
        """Text that came from no file, such as a formula on the command line."""
        return Text(text, Source(name, text).whole())

    def at(self, start: int, end: int) -> Span:
        """The place in the source of `text[start:end]`."""
        source, first, last = self.span
        if self.offsets is None:
            return Span(source, min(first + start, last), min(first + end, last))
        if start >= len(self.offsets):
            return Span(source, last, last)
        stop = self.offsets[min(end, len(self.offsets)) - 1] + 1 if end > start else 0
        return Span(source, self.offsets[start], max(stop, self.offsets[start]))

    def part(self, start: int, end: int) -> "Text":
        offsets = None if self.offsets is None else self.offsets[start:end]
        return Text(self.text[start:end], self.at(start, end), offsets)
