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
    for number, (texts, place) in enumerate(
        islice(_records(source, separator), bool(declared), None)
    ):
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
            if (
                "limit" in str(error)
                or "end of data" in str(error)
                or '"' in source.text[line.end : lines.tell()]
            ):
                message = "A cell in this row opens a quote and does not close it, or is too long."
                raise unreadable(message, line, 'In quotes, write `""` for a quote.') from None
            # Words follow the closing quote, so the quotes are the GM's own.
            texts = source.text[start : line.end].split(separator)
        yield texts, Span(source, start, lines.tell())
        start = lines.tell()


def _separator(source: Source) -> str | None:
    """The one that parts the most rows alike. A comma in a sentence has a space after it."""
    lines = [line for line in source.text[:100_000].splitlines() if line.strip()][:_SAMPLED_ROWS]
    is_sheet = source.name.lower().endswith((".csv", ".tsv"))
    numbered = sum(bool((found := split_key(line)) and found[1] < len(line)) for line in lines)
    scores = {}
    for separator in "\t;|,":
        rows: list[list[str]] = []
        with suppress(RulesError):
            for texts, _ in islice(_records(source, separator), _SAMPLED_ROWS):
                rows += [texts] if any(map(str.strip, texts)) else []
        parted = [row for row in rows if row[1:]]
        if not parted:
            continue
        width, alike = Counter(map(len, parted)).most_common(1)[0]
        keyed = sum(
            bool(read_key(row[0])) and not split_key(f"{row[0]}, {row[1]}") for row in parted
        )
        in_prose = separator in ",;" and not re.search(f"{separator}[^ ]", "\n".join(lines))
        is_sure = keyed * 2 >= len(rows) or (is_sheet and len(parted) == len(rows))
        is_likely = (
            len(parted) * 2 > len(rows) or (width > 2 and alike > 1) or (is_sheet and alike > 1)
        )
        is_numbered_prose = numbered * 2 > len(lines) and separator in ",;" and alike < len(rows)
        if is_sure or (is_likely and not in_prose and not is_numbered_prose):
            scores[separator] = max(alike, keyed)
    if scores:
        return max(scores, key=lambda separator: scores[separator])
    # One column, in which a spreadsheet quotes whatever holds a comma.
    quoted = is_sheet and any(line.startswith('"') for line in lines)
    return "\t" if quoted else None
