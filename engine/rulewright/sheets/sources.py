"""Finds the tables in all the sources, names them, and keeps those that were asked for."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from rulewright.base.diagnostics import Diagnostic
from rulewright.base.errors import Findings, GivenError, LimitError, RulesError
from rulewright.base.limits import Limits
from rulewright.base.names import listing, suggest
from rulewright.base.spans import Source, Span
from rulewright.sheets.grid import unreadable, with_cell_name
from rulewright.sheets.keys import find_die
from rulewright.sheets.layout.blocks import Block
from rulewright.sheets.layout.finding import find_blocks
from rulewright.sheets.names import free_name, is_free_for_table, slug
from rulewright.sheets.options import ImportOptions, Job
from rulewright.sheets.readers.formats import TableSource, read_grids, stem

MOST_TABLES = 1_000
Found = tuple[Block, Findings]
"""A table, and what was wrong with its layout, which matters only if it is kept."""


def start_job(options: ImportOptions | None, limits: Limits | None) -> Job:
    if not isinstance(options, ImportOptions | None):
        raise GivenError("bad-value", "`options` takes a `rulewright.ImportOptions`.")
    if not isinstance(limits, Limits | None):
        raise GivenError("bad-limit", "`limits` takes a `rulewright.Limits`.")
    return Job(options or ImportOptions(), limits or Limits())


def finish(job: Job) -> tuple[Diagnostic, ...]:
    """The warnings, unless there is an error to raise."""
    job.findings.rewrite(with_cell_name)
    job.findings.raise_errors()
    return tuple(job.findings.all())


@contextmanager
def apart(job: Job) -> Iterator[Findings]:
    """Keeps what is found inside from the job's findings. An error that is raised is among it."""
    outer, job.findings = job.findings, Findings()
    try:
        with job.findings.collecting():
            yield job.findings
    finally:
        job.findings = outer


def offering_skip(found: Diagnostic, table: str) -> Diagnostic:
    offer = f"To import the other tables, add `--skip {table}`."
    is_error = found.severity == "error"
    return replace(found, hint=f"{found.hint or ''} {offer}".strip()) if is_error else found


def find_tables(sources: Sequence[TableSource], job: Job) -> dict[str, Found]:
    if not sources:
        raise RulesError("no-file", "Name at least one file to import.")
    if len(sources) > job.limits.files:
        raise job.limits._passed("files", None)
    tables: dict[str, Found] = {}
    for source in sources:
        with job.findings.collecting():
            for block, findings in _blocks(source, job):
                if len(tables) == MOST_TABLES:
                    message = f"There are more than the limit of {MOST_TABLES:,} tables."
                    raise LimitError("limit-yaml-nodes", message, block.grid.span)
                tables[_name(block, tables)] = block, findings
        if job.findings.past_limit:
            break
    if job.findings.errors:
        finish(job)
    only, skip = ([*map(slug, names)] for names in (job.options.only, job.options.skip))
    for name in (name for name in (*only, *skip) if name not in tables):
        message = f"No table here is called `{name}`."
        raise GivenError("unknown-name", message, None, suggest(name, tables, most=20))
    kept = {
        name: found
        for name, found in tables.items()
        if name in (only or tables) and name not in skip
    }
    if not kept:
        raise GivenError("bad-value", f"That leaves none of {listing(tables)}.")
    return kept


def _blocks(source: TableSource, job: Job) -> list[Found]:
    found: list[Found] = []
    grids = read_grids(source, job)
    for grid in grids:
        blocks = None
        with apart(job) as findings:
            findings.merge(grid.findings)
            blocks = find_blocks(grid, job)
        if findings.past_limit:
            job.findings.merge(findings)
            return []
        blocks = [Block(grid, grid.title, None, [], False, [])] if blocks is None else blocks
        found += ((block, findings) for block in blocks)
    if not found:
        name = grids[0].span.file if grids else str(getattr(source, "name", source))
        raise unreadable("There is no table in this file.", Span(Source(name, ""), 0, 0))
    return found


def _name(block: Block, taken: dict[str, Found]) -> str:
    die = find_die(block.title)
    title = (die[1] if die else block.title).removeprefix("Table:")
    result = block.header[1].text if block.has_keys and block.header else ""
    names = (title, stem(block.grid.span).removeprefix("fvtt-RollTable-"), result)
    name = next(filter(slug, names), "")
    if slug(name) in taken and slug(result) and slug(result) != slug(name):
        name = f"{name} {result}"
    return free_name(name, "table", taken, is_free_for_table)
