"""Adds a sheet's rows to a table that exists, through a house rule."""

import os
from dataclasses import dataclass, replace
from pathlib import Path

from rulewright.base.diagnostics import Diagnostic
from rulewright.base.errors import Findings, GivenError, RulesError
from rulewright.base.filenames import for_system, from_system
from rulewright.base.limits import Limits
from rulewright.base.names import listing
from rulewright.checking.checker import Checked
from rulewright.edits import operations
from rulewright.edits.batches import empty_cell, set_all, settings
from rulewright.edits.files import RulesFile
from rulewright.edits.paths import words
from rulewright.loading.folders import Folder, FolderFile
from rulewright.loading.resolver import Address, RulesText
from rulewright.model.definitions import Table
from rulewright.sheets.exporting import find_table
from rulewright.sheets.merging import Changes, Merger
from rulewright.sheets.names import slug
from rulewright.sheets.options import ImportOptions, Job
from rulewright.sheets.plans import Plan, plan_table
from rulewright.sheets.readers.formats import TableSource
from rulewright.sheets.sources import find_tables, finish, start_job
from rulewright.sheets.tracing import Tracer, check_text


@dataclass(frozen=True)
class ImportedRows:
    """The names or bands of the rows that the house rule now says something else about."""

    added: tuple[str, ...]
    updated: tuple[str, ...]
    removed: tuple[str, ...]
    warnings: tuple[Diagnostic, ...]
    text: str
    """The whole of the file, with those rows."""


def import_rows(
    source: TableSource,
    into: str | os.PathLike[str] | FolderFile,
    table: str,
    *,
    options: ImportOptions | None = None,
    limits: Limits | None = None,
    write: bool = True,
) -> ImportedRows:
    """Write the source's new and edited rows into a file. After any error it is as it was."""
    job, folder = start_job(options, limits), None
    if isinstance(into, FolderFile):
        name, path, folder = into.name, into.path, into.folder
    else:
        name = from_system(os.fspath(into))
        path = Path(os.path.realpath(for_system(name)))
    draft = folder._drafts.get(path) if folder and not write else None
    if draft is None and not path.is_file():
        hint = "Make the house rule first, as in `rulewright new ours --extends foe/exposure`."
        raise GivenError("no-file", f"There is no file called `{name}`.", None, hint)
    file = RulesFile(Folder(path.parent), path.name, draft)

    def check(text: str) -> tuple[Checked | None, Findings]:
        return check_text(Address(name, path, RulesText(text, name), folder=folder), job.limits)

    checked, before = check(file.text)
    before.raise_errors()
    assert checked is not None
    target = find_table(checked, table)
    with job.findings.collecting():
        merger = Merger(checked, target, _plan(source, target, job), job)
        changes = merger.compare()
    if job.findings.errors:
        finish(job)
    text = _edited(file.text, changes)
    if text != file.text:
        known = {(found.code, found.message) for found in before.all()}
        tracer, after = Tracer(name, text, [merger.draft]), check(text)[1]
        job.findings.past_limit |= after.past_limit
        for found in (found for found in after.all() if (found.code, found.message) not in known):
            job.findings.add(RulesError._of([traced for _, traced in tracer.traced(found)]))
    warnings = finish(job)
    if write and text != file.text:
        file.save(text)
    added, updated, removed = (
        tuple(dict.fromkeys(path[2] if path[2:] else path[1] for path in paths))
        for paths in (changes.added, [*changes.changed, *changes.emptied], changes.removed)
    )
    return ImportedRows(added, updated, removed, warnings, text)


def _plan(source: TableSource, table: Table, job: Job) -> Plan:
    if table.is_named:
        job.options = replace(job.options, kind="named")
    tables = find_tables([source], job)
    if len(tables) > 1 and slug(table.name) not in tables:
        message = f"The file has several tables: {listing(tables)}."
        raise GivenError("bad-value", message, None, "Choose one with `--only`.")
    block, found = tables.get(slug(table.name)) or next(iter(tables.values()))
    job.findings.merge(found)
    if found.errors:
        finish(job)
    return plan_table(block, table.name, job, is_new=False)


def _edited(text: str, changes: Changes) -> str:
    """An empty cell takes back what the file says there, and leaves what its bases say."""
    written = settings(text) if changes.emptied else set()
    changes.emptied = [path for path in changes.emptied if words(path) in written]
    for path in changes.emptied:
        text = empty_cell(text, path)
    for path in changes.removed:
        text = operations.remove(text, path)
    return set_all(text, changes.added, changes.changed)
