"""CSV and TSV, with commas, semicolons, tabs or bars between the cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from rulewright.base.errors import RulesError
from rulewright.base.spans import Source, Span
from rulewright.sheets.grid import Cell, Grid, SheetSource, locate, unreadable
from rulewright.sheets.keys import read_key
from rulewright.sheets.markup import read_text
from rulewright.sheets.options import Job
from rulewright.sheets.readers.lines import split_key

_DECLARED = re.compile(r'"?sep=(.)"?[\r\n]', re.I)
_SAMPLED_ROWS = 200


def read_delimited(plain: Source, job: Job) -> Grid | None:
    """None where the text has no separator, and is no spreadsheet's single column either."""
    source, declared = SheetSource(plain.name, plain.text), _DECLARED.match(plain.text)
    separator = job.options.separator or (declared[1] if declared else _separator(source))
    if separator in (None, "none"):
        return None
    separator, rows = "\t" if separator == "tab" else str(separator), []
    records = islice(_records(source, separator), 1 if declared else 0, None)
    for number, (texts, place) in enumerate(records):
        job.count(len(texts), sum(map(len, texts)), place)
        spans = locate(source, texts, place.start, place.end)
        source.places |= {span.start: (number, column) for column, span in enumerate(spans)}
        cells = zip(texts, spans, strict=True)
        rows.append([Cell(read_text(text, "plain"), span) for text, span in cells])
    return Grid(rows, Span(plain, 0, 0), has_semicolons=separator == ";")


def _records(source: Source, separator: str) -> Iterator[tuple[list[str], Span]]:
    lines = io.StringIO(source.text, newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=separator != " ", strict=True)
    start = 0
    while start < len(source.text):
        try:
            texts = next(reader)
        except csv.Error as error:
            line = Span(source, start, source.line_end(source.locate(start)[0]))
            if "expected after" not in str(error) or source.text[line.end : lines.tell()].strip():
                message = "A cell in this row opens a quote and does not close it, or is too long."
                raise unreadable(message, line, 'In quotes, write `""` for a quote.') from None
            # Words follow the closing quote, so the quotes are the GM's own.
            texts = source.text[start : line.end].split(separator)
        yield texts, Span(source, start, lines.tell())
        start = lines.tell()


def _separator(source: Source) -> str | None:
    """The one that parts the most rows alike."""
    lines = [line for line in source.text[:100_000].splitlines() if line.strip()][:_SAMPLED_ROWS]
    is_sheet = source.name.lower().endswith((".csv", ".tsv"))
    scores = {separator: _score(source, lines, separator, is_sheet) for separator in "\t;|,"}
    best = max(scores, key=lambda separator: scores[separator])
    # One column, in which a spreadsheet quotes whatever holds a comma.
    is_quoted = is_sheet and any(line.startswith('"') for line in lines)
    return best if scores[best] else "\t" if is_quoted else None


def _score(source: Source, lines: list[str], separator: str, is_sheet: bool) -> int:
    rows: list[list[str]] = []
    with suppress(RulesError):
        for texts, _ in islice(_records(source, separator), _SAMPLED_ROWS):
            rows += [texts] if any(map(str.strip, texts)) else []
    if not (parted := [row for row in rows if row[1:]]):
        return 0
    width, alike = Counter(map(len, parted)).most_common(1)[0]
    # In "1, 6 wolves" the comma is part of the key.
    keyed = sum(bool(read_key(row[0]) and not split_key(f"{row[0]}, {row[1]}")) for row in parted)
    if keyed * 2 >= len(rows) or (is_sheet and len(parted) == len(rows)):
        return max(alike, keyed)
    if separator in ",;" and _is_prose(lines, parted, separator, is_even=alike == len(rows)):
        return 0
    is_likely = len(parted) * 2 > len(rows) or (alike > 1 and (width > 2 or is_sheet))
    return max(alike, keyed) if is_likely else 0


def _is_prose(lines: list[str], rows: list[list[str]], separator: str, *, is_even: bool) -> bool:
    """A comma in a sentence has a space after it, and seldom a lone number."""
    numbered = sum(bool((found := split_key(line)) and found[1] < len(line)) for line in lines)
    if numbered * 2 > len(lines) and not is_even:
        return True
    figures = sum(any(re.fullmatch(r"-?[\d.]+", text) for text in row[1:]) for row in rows)
    return figures * 2 < len(lines) and not re.search(f"{separator}[^ \n]", "\n".join(lines))
