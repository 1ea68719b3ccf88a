"""Makes a ruleset of the tables in some files."""

from dataclasses import dataclass
from functools import partial

from rulewright.base.diagnostics import Diagnostic
from rulewright.base.errors import AlreadyReportedError, Findings, GivenError, RulesError
from rulewright.base.limits import Limits
from rulewright.base.names import listing, name_key
from rulewright.loading.resolver import Address, RulesText
from rulewright.sheets.columns import Columns
from rulewright.sheets.drafts import Draft, draft_table
from rulewright.sheets.names import free_name, is_free_for_table
from rulewright.sheets.options import ImportOptions, Job
from rulewright.sheets.plans import Plan, plan_table
from rulewright.sheets.readers.formats import TableSource, stem
from rulewright.sheets.sources import apart, find_tables, finish, offering_skip, start_job
from rulewright.sheets.texts import Links, Texts
from rulewright.sheets.tracing import Tracer, check_text
from rulewright.sheets.writing import ruleset_text

_WRITTEN = "<the imported rules>"


@dataclass(frozen=True)
class ImportedTables:
    text: str
    """A ruleset, which loads."""
    tables: tuple[str, ...]
    warnings: tuple[Diagnostic, ...]


def import_tables(
    *sources: TableSource, options: ImportOptions | None = None, limits: Limits | None = None
) -> ImportedTables:
    """A ruleset with every table in these paths or open files. It writes no file."""
    job = start_job(options, limits)
    tables = find_tables(sources, job)
    if job.options.name is not None:
        if len(tables) > 1:
            message = f"`--name` names one table, and here are {listing(tables)}."
            raise GivenError("bad-value", message, None, "Choose one with `--only`.")
        (only,) = tables.values()
        tables = {free_name(job.options.name, "table", (), is_free_for_table): only}
    faults = {name: Findings() for name in tables}
    plans: list[Plan] = []
    for name, (block, found) in tables.items():
        with apart(job) as faults[name]:
            job.findings.merge(found)
            if found.errors and not block.rows:
                raise AlreadyReportedError
            plans.append(plan_table(block, name, job))
    units: dict[str, str] = {}
    drafts = _drafts(plans, units, faults, job)
    first = next(iter(tables))
    name = stem(tables[first][0].grid.span) or first if len(tables) > 1 else first
    text = ruleset_text(
        free_name(name, "table", (), bool).replace("_", "-"), units.values(), drafts
    )
    _check(text, drafts, faults, job)
    for name, found in faults.items():
        if len(tables) > 1:
            found.rewrite(partial(offering_skip, table=name))
        job.findings.merge(found)
    return ImportedTables(text, tuple(tables), finish(job))


def _drafts(
    plans: list[Plan], units: dict[str, str], faults: dict[str, Findings], job: Job
) -> list[Draft]:
    named = {name_key(plan.name) for plan in plans if plan.kind == "named"}

    def draft(plan: Plan, links: Links) -> Draft:
        texts = Texts(job, links, plan.name, stem(plan.block.grid.span))
        return draft_table(plan, Columns(job, plan.numbers, texts, named, units))

    links, drafts = Links(), []
    for plan in (plan for plan in plans if plan.is_rolled):
        with apart(job):  # a first draft, for the names of the columns that links will read
            columns = [] if plan.is_single else [*draft(plan, Links()).body["columns"]]
            grid = plan.block.grid
            links.add(
                plan.name, stem(grid.span), [plan.name, plan.block.title, *grid.anchors], columns
            )
    for plan in plans:
        with apart(job) as found:
            drafts.append(draft(plan, links))
        faults[plan.name].merge(found)
    return drafts


def _check(text: str, drafts: list[Draft], faults: dict[str, Findings], job: Job) -> None:
    if not drafts:
        return
    _, found = check_text(Address(_WRITTEN, text=RulesText(text, _WRITTEN)), job.limits)
    if found.past_limit and all(not (one._span and one._span.source.text) for one in found.all()):
        job.findings.merge(found)
        return
    job.findings.past_limit |= found.past_limit
    tracer = Tracer(_WRITTEN, text, drafts)
    has_bad_bands = any(one.code in ("gap", "overlap", "bad-band") for one in found.all())
    # A row that could not be read leaves a gap, which is no news.
    damaged = {
        name
        for name, known in faults.items()
        if any(one.severity == "error" and one.code != "overlap" for one in known.all())
    }
    for draft, traced in (pair for one in found.all() for pair in tracer.traced(one)):
        if traced.code == "loop" and has_bad_bands:  # without bands, no roll can miss a row
            continue
        if draft is None:
            job.findings.add(RulesError._of([traced]))
        elif not (draft.plan.name in damaged or (damaged and traced.code == "unknown-name")):
            faults[draft.plan.name].add(RulesError._of([traced]))
