"""The `test` command."""

import math
from itertools import groupby

import click

import rulewright
from rulewright.api.text import Units, counted
from rulewright.api.writing import write_file
from rulewright.cli import options, reports
from rulewright.cli.logs import say_log
from rulewright.cli.options import Words
from rulewright.cli.output import say, say_diagnostics, say_json, say_table

_LAST_ENTRIES = 30


def _percentage(text: str) -> float:
    percent = float(text.removesuffix("%"))
    if not 0 <= percent <= 100:
        raise ValueError("Give a number from 0 to 100.")
    return percent


@click.command("test")
@options.paths
@options.house
@options.exclude
@click.option("--coverage", is_flag=True, help="Name whatever no example reaches.")
@click.option("--fail-under", type=_percentage, metavar="PERCENT", help="Fail on less coverage.")
@click.option("--junit", metavar="FILE", help="Write JUnit XML.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "github"]),
    default="text",
    help="`github` adds an annotation for each failure.",
)
@options.units
@options.as_json
def command(
    paths: Words,
    house: Words,
    exclude: Words,
    coverage: bool,
    fail_under: float | None,
    junit: str | None,
    form: str,
    units: Units,
    as_json: bool,
) -> None:
    """Run examples, and the scenarios that have `expect`."""
    measured = coverage or fail_under is not None
    report = rulewright.run_examples(*paths, house=house, coverage=measured, exclude=exclude)
    if as_json:
        say_json(report.to_json())
    else:
        _say_report(report, units)
        if form == "github":
            errors = (error for result in report.results for error in result.diagnostics)
            for annotation in dict.fromkeys(map(reports.annotation, errors)):
                click.echo(annotation)
    if junit:
        write_file(junit, reports.junit(report), folders=True)
    # Where nothing is tested, nothing has been reached.
    reached = report.coverage.percent if report.coverage and report.results else 0
    too_little = reached < (fail_under or 0)
    if too_little:
        say(f"The coverage is under {fail_under:g}%.", fg="red", err=True)
    raise SystemExit(1 if report.failed or too_little else 0)


def _say_coverage(coverage: rulewright.Coverage) -> None:
    say()
    if not coverage.total:
        say("Coverage: no row, level, outcome, trigger, action or branch was found to reach.")
        return
    if coverage.unreached:
        say("No example reaches:")
        rows = [(f"{part.file}:{part.line}", part.kind, part.name) for part in coverage.unreached]
        say_table(rows, "  ")
    percent = math.floor(coverage.percent * 10) / 10
    say(f"Coverage: {percent:g}% ({coverage.reached} of {coverage.total})", bold=True)


def _say_report(report: rulewright.ExampleReport, units: Units) -> None:
    said: set[str] = set()
    for file, group in groupby(report.results, lambda result: result.file):
        results = list(group)
        failed = [result for result in results if not result.passed]
        for result in failed:
            say(f"FAILED {result.name} ({file}:{result.line})", fg="red", bold=True)
            fresh = [error for error in result.diagnostics if str(error) not in said]
            said.update(map(str, fresh))
            say_diagnostics(fresh, err=False)
            if not fresh:
                say(f"For the same reason as above, at {result.diagnostics[0].file}.")
            if len(result.log) > 1:
                left_out = max(0, len(result.log) - _LAST_ENTRIES)
                after = f", after {counted(left_out, 'earlier entry', 'earlier entries')}"
                say(f"What led there{after if left_out else ''}:")
                earlier = result.log[:left_out]
                present = {entry.who for entry in earlier if entry.kind == "join"}
                present -= {entry.who for entry in earlier if entry.kind == "leave"}
                say_log(result.log[left_out:], units, present)
                say()
        say(f"{file}: {len(results) - len(failed)} of {len(results)} passed")
    for file in report.skipped:
        say(f"{file}: skipped, since it expects nothing")
    if report.coverage:
        _say_coverage(report.coverage)
    colour = "red" if report.failed else "green"
    say(f"{report.passed} passed, {report.failed} failed", fg=colour, bold=True)
    if not report.results:
        say("There was nothing to test: no examples, and no scenario with `expect`.", err=True)
