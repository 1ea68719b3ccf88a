"""Errors and warnings as data, and as text with the place underlined."""

import unicodedata
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, cast

from rulewright.base.names import printable
from rulewright.base.offers import Offer
from rulewright.base.spans import Span

if TYPE_CHECKING:
    from rulewright.base.json_types import DiagnosticJson

_SHOWN_BEFORE, _SHOWN_AFTER = 100, 120


@dataclass(frozen=True)
class Diagnostic:
    """One error or warning: what is wrong, where, and how to mend it."""

    code: str
    message: str
    _span: Span | None = None
    hint: str | None = None
    severity: Literal["error", "warning"] = "error"
    _related: tuple[tuple[str, Span], ...] = ()
    _offer: Offer | None = field(default=None, compare=False, repr=False)

    def __post_init__(self) -> None:
        # Apps get a plain `str`, since some serialisers refuse a subclass.
        if isinstance(self.hint, Offer):
            object.__setattr__(self, "_offer", self.hint)
            object.__setattr__(self, "hint", str(self.hint))
        elif self._offer is not None and self._offer != self.hint:
            object.__setattr__(self, "_offer", None)

    @property
    def file(self) -> str | None:
        return self._span.file if self._span else None

    @property
    def line(self) -> int | None:
        return self._span.line if self._span else None

    @property
    def column(self) -> int | None:
        return self._span.column if self._span else None

    def to_json(self) -> "DiagnosticJson":
        data = {
            "severity": self.severity,
            "code": self.code,
            "message": self.message,
            "hint": self.hint,
            **_place_json(self._span),
            "related": [{"message": label, **_place_json(span)} for label, span in self._related],
        }
        return cast("DiagnosticJson", data)

    def __str__(self) -> str:
        where = f"{self._span}: " if self._span else ""
        lines = [f"{where}{self.severity}: {self.message} [{self.code}]"]
        if self._span:
            lines += _underlined(self._span)
        for label, span in self._related:
            lines += [f"  {span}: {label}", *_underlined(span)]
        if self.hint:
            lines.append(f"  hint: {self.hint}")
        return "\n".join(map(printable, lines))


def _place_json(span: Span | None) -> dict[str, Any]:
    keys = "file", "line", "column", "end_line", "end_column"
    if span is None:
        return dict.fromkeys(keys)
    place = span.file, span.line, span.column, *span.source.locate(span.end)
    return dict(zip(keys, place, strict=True))


def source_line(diagnostic: Diagnostic) -> tuple[str, str, str] | None:
    """The line that it points into: up to the fault, the fault, and the rest."""
    span = diagnostic._span
    return _line_of(span) if span and span.source.text else None


def _line_of(span: Span) -> tuple[str, str, str]:
    # Only what is shown is copied, since one long line may hold many faults.
    source = span.source
    first, last = source.line_start(span.line), source.line_end(span.line)
    start, end = max(first, span.start - _SHOWN_BEFORE), min(last, span.start + _SHOWN_AFTER)
    before = "…" * (start > first) + source.text[start : min(span.start, last)].replace("\t", " ")
    rest, cut = source.text[span.start : end].replace("\t", " "), "…" * (end < last)
    return before, rest[: span.end - span.start], rest[span.end - span.start :] + cut


def _underlined(span: Span) -> list[str]:
    if not span.source.text:
        return []
    before, fault, rest = _line_of(span)
    marks = "^" * max(1, _width(fault.rstrip()))
    number = f"{span.line:>5}"
    return [
        f"{number} | {before}{fault}{rest}".rstrip(),
        f"{' ' * len(number)} | {' ' * _width(before)}{marks}",
    ]


def _width(text: str) -> int:
    """How many cells of a terminal the text fills."""
    return sum(
        2 if unicodedata.east_asian_width(char) in "WF" else 1
        for char in printable(text)
        if unicodedata.category(char) not in ("Mn", "Cf")
    )
