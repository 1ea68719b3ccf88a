"""The `check` command."""

from enum import StrEnum
from typing import Annotated

import typer

import rulewright
from rulewright.cli import options, reports
from rulewright.cli.output import say, say_diagnostics, say_json
from rulewright.values.names import counted


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    GITHUB = "github"
    SARIF = "sarif"


def check(
    paths: options.Paths,
    house: options.House = None,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    form: Annotated[
        Format, typer.Option("--format", help="How to write the findings.")
    ] = Format.TEXT,
    as_json: options.AsJson = False,
) -> None:
    """Report every error and warning in rulesets and scenarios."""
    report = rulewright.check(*paths, house=house or [])
    if as_json or form is Format.JSON:
        say_json(report.to_json())
    elif form is Format.SARIF:
        say_json(reports.sarif(report.diagnostics))
    elif form is Format.GITHUB:
        for diagnostic in report.diagnostics:
            typer.echo(reports.annotation(diagnostic))
    else:
        say_diagnostics(report.diagnostics, err=False)
        found = f"{counted(report.errors, 'error')}, {counted(report.warnings, 'warning')}"
        say(f"Checked {counted(report.files, 'file')}: {found}.")
    raise typer.Exit(1 if report.errors or (strict and report.warnings) else 0)
