"""Plain text with a row on each line, which may start with its number."""

import re

from rulewright.base.spans import Source, Span
from rulewright.sheets.grid import Cell, Grid, Row
from rulewright.sheets.keys import read_key
from rulewright.sheets.markup import Markup, read_text
from rulewright.sheets.options import Job

TABLE_RULE = re.compile(r"^(?=[^\n|]*\|)(?=[^\n-]*-)[ \t>|:-]++\r?$", re.M)
"""The line under the header of a Markdown table."""
_LINE = re.compile(r"\S[^\r\n]*")
_FRONT_MATTER = re.compile(r"\A---[ \t]*\r?\n.*?\n---[ \t]*(?=\r?\n|\Z)", re.S)
_BULLET = re.compile(r"[-*+•][ \t]+")
_RULE = re.compile(r"([-=*_])\1{2,}\s*|\^[\w-]+\s*")
_ONE = (
    r"(?:[<>≤≥]=? ?)?\d++"
    r"(?: ?(?:[-‐-—−]|to) ?\d++(?!\w|,\d{3})|\+| (?:or|and) (?:more|less|higher|lower))?"
)
_KEY = re.compile(
    rf"(?P<key>\**[(\[]?{_ONE}(?:, ?{_ONE}){{0,30}}[.):\]]?\**)"
    r"(?:[.):]?\s+(?:[-‐-—:=|]\s+)?|(?<=[.):])(?=[^\W\d])|[.):]?\Z)"
)


def without_front_matter(text: str) -> str:
    """With every other character in its place."""
    return _FRONT_MATTER.sub(lambda found: re.sub(r"[^\r\n]", " ", found[0]), text)


def split_key(line: str) -> tuple[int, int] | None:
    """Where a line's key ends, and where its words start."""
    found = _KEY.match(line)
    return (found.end("key"), found.end()) if found and read_key(found["key"]) else None


def read_lines(source: Source, job: Job) -> Grid:
    markup: Markup = "markdown" if source.name.lower().endswith((".md", ".markdown")) else "plain"
    lines = []
    for line in _LINE.finditer(without_front_matter(source.text)):
        if not _RULE.fullmatch(line[0]):
            bullet = _BULLET.match(line[0])
            lines.append(Span(source, line.start() + (bullet.end() if bullet else 0), line.end()))
            job.count(1, len(line[0]), lines[-1])

    def cell(start: int, end: int) -> Cell:
        text = source.text[start:end]
        # A heading keeps its `#`, by which the layout knows it.
        return Cell(read_text(text, markup), Span(source, start, end))

    keys = [split_key(source.text[line.start : line.end]) for line in lines]
    is_keyed = job.options.weights or _are_keys(lines, keys)
    rows: list[Row] = []
    for (_, start, end), key in zip(lines, keys, strict=True):
        if key and is_keyed and job.options.kind not in ("list", "named"):
            rows.append([cell(start, start + key[0]), cell(start + key[1], end)])
        else:
            rows.append([cell(start, end)])
    return Grid(rows, Span(source, 0, 0), is_lines=True)


def _are_keys(lines: list[Span], keys: list[tuple[int, int] | None]) -> bool:
    """In a list such as "2 wolves" and "a pedlar", the numbers count things."""
    pairs = zip(lines, keys, strict=True)
    texts = [
        line.source.text[line.start : line.end][: key[0]]
        for line, key in pairs
        if key and line.start + key[1] < line.end
    ]
    is_marked = sum(not text.isdigit() for text in texts) > 1 or texts[:3] == ["1", "2", "3"]
    return is_marked or (len(texts) * 2 > len(lines))
