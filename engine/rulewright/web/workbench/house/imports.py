"""Brings a table into the text of a house rule, and words its faults for the form."""

import io
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import rulewright
from rulewright import Diagnostic, GivenError, ImportOptions
from rulewright.api.text import counted, source_line
from rulewright.edits import operations
from rulewright.edits.outline import outline
from rulewright.edits.places import Definition
from rulewright.web.workbench.house.draft import Draft, text_has_mistakes
from rulewright.web.workbench.spelling import spoken

OPTIONS = "under How to read it"
# Each flag of `rulewright import` that a message may name, as the form has it.
_FIELDS = {
    "--name": "Name of the table",
    "--into": "Into",
    "--only": "Only this table",
    "--roll": "Die",
    "--weights": "First column: Weights",
    "--kind list": "First column: Results",
    "--kind": "First column",
    "--header": "First row: A heading",
    "--no-header": "First row: A row",
    "--decimal point": "Decimal sign: A point",
    "--decimal comma": "Decimal sign: A comma",
    "--decimal": "Decimal sign",
}
_FLAG = re.compile(f"`({'|'.join(_FIELDS)})`")
_SKIP = re.compile(r"To import the other tables, add `--skip .*`\.")


class Request(NamedTuple):
    name: str
    data: bytes
    into: str
    """The table that takes its rows. With none, it makes new tables."""
    options: ImportOptions


class Fault(NamedTuple):
    severity: str
    message: str
    hint: str
    row: tuple[str, str, str] | None
    """The source's own line: up to the fault, the fault, and the rest."""


class Imported(NamedTuple):
    text: str
    words: str
    summary: str
    tables: list[Definition]
    rows: tuple[str, ...]
    """Those that are new or altered, in a table that was there."""
    faults: list[Fault]


def located(diagnostics: Sequence[Diagnostic]) -> list[Fault]:
    def worded(words: str) -> str:
        words = _SKIP.sub("To import another of the tables, name it in `--only`.", words)
        return _FLAG.sub(lambda flag: f"“{_FIELDS[flag[1]]}”", words)

    def hint(words: str) -> str:
        is_folded = any(flag not in ("--name", "--into") for flag in re.findall(r"--\w+", words))
        return worded(words) + f" That is {OPTIONS}." * is_folded

    return [
        Fault(one.severity, worded(one.message), hint(one.hint or ""), source_line(one))
        for one in diagnostics
    ]


def bring(draft: Draft, request: Request) -> Imported:
    """Nothing is written."""
    try:
        before = draft.survey().contents
    except rulewright.RulewrightError:
        raise text_has_mistakes() from None
    source = io.BytesIO(request.data)
    source.name = request.name
    names: tuple[str, ...]
    if request.into:
        file = draft.references()[-1]
        rows = rulewright.import_rows(
            source, file, request.into, options=request.options, write=False
        )
        text, names, warnings = rows.text, (request.into,), rows.warnings
        altered, words = (*rows.added, *rows.updated), f"Imported rows into {spoken(request.into)}"
        parts = {"Adds": rows.added, "Alters": rows.updated, "Removes": rows.removed}
        said = (f"{verb} {counted(len(some), 'row')}." for verb, some in parts.items() if some)
        summary = " ".join(said) or "The table has all of this already."
    else:
        made = rulewright.import_tables(source, options=request.options)
        text, names, warnings, altered = draft.text, made.tables, made.warnings, ()
        sections = outline(made.text).data
        for name in filter(before.named, names):
            hint = "Type another under Name of the table, or choose that table under Into."
            raise GivenError("bad-value", f"These rules have “{spoken(name)}” already.", None, hint)
        units = sections.get("units", {})
        if new := {name: units[name] for name in units if not before.named(f"units.{name}")}:
            text = operations.define(text, "units", new)
        text = operations.define(text, "tables", sections["tables"])
        words = f"Imported {', '.join(map(spoken, names))}"
        summary = f"Adds {counted(len(names), 'table')}."
    after = replace(draft, text=text).survey().contents
    tables = [*filter(None, map(after.named, names))]
    return Imported(text, words, summary, tables, altered, located(warnings))
