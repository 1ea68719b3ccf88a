"""The `test` command."""

from itertools import groupby

import typer

import rulewright
from rulewright.cli import options
from rulewright.cli.output import say, say_diagnostics, say_json
from rulewright.cli.story import say_log
from rulewright.values.names import counted

_LAST_ENTRIES = 30


def test(
    paths: options.Paths,
    house: options.House = None,
    units: options.Units = None,
    as_json: options.AsJson = False,
) -> None:
    """Run the examples of rulesets, and the scenarios that have `expect`."""
    report = rulewright.run_examples(*paths, house=house or [])
    if as_json:
        say_json(report.to_json())
    else:
        _say_report(report, units)
    raise typer.Exit(1 if report.failed else 0)


def _say_report(report: rulewright.ExampleReport, units: options.System | None) -> None:
    for file, group in groupby(report.results, lambda result: result.file):
        results = list(group)
        for result in (one for one in results if not one.passed):
            say(f"FAILED {result.name} ({file}:{result.line})", fg="red", bold=True)
            say_diagnostics(result.diagnostics, err=False)
            if len(result.log) > 1:
                left_out = max(0, len(result.log) - _LAST_ENTRIES)
                after = f", after {counted(left_out, 'earlier entry', 'earlier entries')}"
                say(f"What led there{after if left_out else ''}:")
                say_log(result.log[left_out:], options.system(units))
                say()
        say(f"{file}: {sum(one.passed for one in results)} of {len(results)} passed")
    colour = "red" if report.failed else "green"
    say(f"{report.passed} passed, {report.failed} failed", fg=colour, bold=True)
    if not report.results:
        say("There was nothing to test: no examples, and no scenario with `expect`.", err=True)
