"""The `test` command."""

import math
from itertools import groupby

import click

import rulewright
from rulewright.cli import options, reports
from rulewright.cli.options import Words
from rulewright.cli.output import say, say_diagnostics, say_json, say_table, write_file
from rulewright.cli.story import say_log
from rulewright.values.names import counted
from rulewright.values.unit_table import UnitSystem

_LAST_ENTRIES = 30


@click.command()
@options.paths
@options.house
@click.option("--coverage", is_flag=True, help="Name whatever no example reaches.")
@click.option(
    "--fail-under", type=click.FloatRange(0, 100), metavar="PERCENT", help="Fail on less coverage."
)
@click.option("--junit", metavar="FILE", help="Write JUnit XML.")
@options.units
@options.as_json
def test(
    paths: Words,
    house: Words,
    coverage: bool,
    fail_under: float | None,
    junit: str | None,
    units: UnitSystem | None,
    as_json: bool,
) -> None:
    """Run examples, and the scenarios that have `expect`."""
    measured = coverage or fail_under is not None
    report = rulewright.run_examples(*paths, house=house, coverage=measured)
    if as_json:
        say_json(report.to_json())
    else:
        _say_report(report, units)
    if junit:
        write_file(junit, reports.junit(report))
    too_little = report.coverage and report.coverage.percent < (fail_under or 0)
    if too_little:
        say(f"The coverage is under {fail_under:g}%.", fg="red", err=True)
    raise SystemExit(1 if report.failed or too_little else 0)


def _say_coverage(coverage: rulewright.Coverage) -> None:
    say()
    if coverage.unreached:
        say("No example reaches:")
        say_table(
            [(f"{one.file}:{one.line}", one.kind, one.name) for one in coverage.unreached], "  "
        )
    percent = math.floor(coverage.percent * 10) / 10
    say(f"Coverage: {percent:g}% ({coverage.reached} of {coverage.total})", bold=True)


def _say_report(report: rulewright.ExampleReport, units: UnitSystem | None) -> None:
    for file, group in groupby(report.results, lambda result: result.file):
        results = list(group)
        for result in (one for one in results if not one.passed):
            say(f"FAILED {result.name} ({file}:{result.line})", fg="red", bold=True)
            say_diagnostics(result.diagnostics, err=False)
            if len(result.log) > 1:
                left_out = max(0, len(result.log) - _LAST_ENTRIES)
                after = f", after {counted(left_out, 'earlier entry', 'earlier entries')}"
                say(f"What led there{after if left_out else ''}:")
                earlier = result.log[:left_out]
                present = {one.who for one in earlier if one.kind == "join"}
                present -= {one.who for one in earlier if one.kind == "leave"}
                say_log(result.log[left_out:], units, [*present])
                say()
        say(f"{file}: {sum(one.passed for one in results)} of {len(results)} passed")
    if report.coverage:
        _say_coverage(report.coverage)
    colour = "red" if report.failed else "green"
    say(f"{report.passed} passed, {report.failed} failed", fg=colour, bold=True)
    if not report.results:
        say("There was nothing to test: no examples, and no scenario with `expect`.", err=True)
