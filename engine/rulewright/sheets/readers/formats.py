"""Opens a source, and tells its format by what is in it."""

import os
import re
from pathlib import PurePath
from typing import IO, TypeAlias

from rulewright.base.errors import RulesError
from rulewright.base.filenames import for_system, from_system
from rulewright.base.spans import Source, Span
from rulewright.sheets.grid import Grid, unreadable
from rulewright.sheets.options import Job
from rulewright.sheets.readers.lines import TABLE_RULE, read_lines

TableSource: TypeAlias = str | os.PathLike[str] | IO[bytes] | IO[str]

_FOUNDRY = re.compile(r"""\A\s*(?:\[\s*)?\{\s*"|^(?:- |  )?results:[ \t]*(?:\[.*)?\r?$""", re.M)
_FENCED = re.compile(r"(```\w*)(\r?\n.*)```\s*+", re.S)
_COMMENTS = re.compile(r'\A(?:(?://|#)[^\n]*\n)++(?=\s*+[{\[]\s*+[{"])')
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def stem(span: Span) -> str:
    """The name of its file, without folder or ending. Standard input has none."""
    return "" if span.file.startswith("<") else PurePath(span.file).stem


def read_grids(given: TableSource, job: Job) -> list[Grid]:
    name, data = _read_bytes(given, job.limits.file_bytes + 1)
    top = Span(Source(name, ""), 0, 0)
    if len(data) > job.limits.file_bytes:
        raise job.limits._passed("file_bytes", top)
    if data.startswith(b"PK\x03\x04"):
        from rulewright.sheets.readers.workbook import read_workbook

        return read_workbook(data, top, job)
    if data.startswith(_OLD_OFFICE):
        message = "This is an old `.xls` workbook, or one with a password."
        raise unreadable(message, top, "Save it as `.xlsx` or CSV, without a password.")
    source = _decoded(data, name)
    # Each character keeps its place.
    text = re.sub(r"\r(?!\n)", "\n", source.text)
    if (fenced := _FENCED.fullmatch(text)) and "\n```" not in fenced[2]:
        text = " " * len(fenced[1]) + fenced[2]
    source.text = _COMMENTS.sub(lambda found: re.sub(r".", " ", found[0]), text)
    if job.options.separator is None and _FOUNDRY.search(source.text):
        from rulewright.sheets.readers.foundry import read_foundry

        return read_foundry(source, job)
    if job.options.separator is None and TABLE_RULE.search(source.text):
        from rulewright.sheets.readers.markdown import read_markdown

        if grids := read_markdown(source, job):
            return grids
    from rulewright.sheets.readers.delimited import read_delimited

    return [read_delimited(source, job) or read_lines(source, job)]


def _read_bytes(given: TableSource, most: int) -> tuple[str, bytes]:
    if isinstance(given, str | os.PathLike):
        name = from_system(os.fspath(given))
        try:
            with open(for_system(name), "rb") as file:
                return name, file.read(most)
        except (OSError, ValueError) as error:
            raise RulesError("no-file", f"`{name}` cannot be read: {error.args[-1]}.") from None
    if not hasattr(given, "read"):
        raise RulesError("no-file", "A table is read from a path or from an open file.")
    data, called = given.read(most), getattr(given, "name", None)
    name = called if isinstance(called, str) else "<text>"
    return name, data.encode("utf-8", "surrogatepass") if isinstance(data, str) else data


def _decoded(data: bytes, name: str) -> Source:
    try:
        text = data.decode("utf-8-sig")
        if "\0" not in text:
            return Source(name, text)
        before = text[: text.index("\0")]
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode()
    place = Span(Source(name, before + "\ufffd"), len(before), len(before) + 1)
    hint = "Save it again as `CSV UTF-8` or `.xlsx`, or as text with UTF-8 as the encoding."
    raise RulesError("encoding", "This file is not saved as UTF-8.", place, hint)
