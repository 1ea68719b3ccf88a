"""The `check` command."""

import click

import rulewright
from rulewright.api.text import counted
from rulewright.cli import options, reports
from rulewright.cli.options import Words
from rulewright.cli.output import say, say_diagnostics, say_json
from rulewright.cli.sarif import sarif


@click.command("check")
@options.paths
@options.house
@options.exclude
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "json", "github", "sarif"]),
    help="How to write the findings.",
    default="text",
)
@options.as_json
def command(
    paths: Words, house: Words, exclude: Words, strict: bool, form: str, as_json: bool
) -> None:
    """Report every error and warning in rulesets and scenarios."""
    if as_json and form not in ("text", "json"):
        raise click.UsageError("Give --json or --format, not both.")
    report = rulewright.check(*paths, house=house, exclude=exclude)
    if as_json or form == "json":
        say_json(report.to_json())
    elif form == "sarif":
        say_json(sarif(report.diagnostics, (*paths, *house)))
    elif form == "github":
        for diagnostic in report.diagnostics:
            click.echo(reports.annotation(diagnostic))
    else:
        say_diagnostics(report.diagnostics, err=False)
        found = f"{counted(report.errors, 'error')}, {counted(report.warnings, 'warning')}"
        say(f"Checked {counted(report.files, 'file')}: {found}.")
    raise SystemExit(1 if report.errors or (strict and report.warnings) else 0)
