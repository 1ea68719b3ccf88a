"""Puts the commands together, and turns every error of ours into a message and an exit status."""

import io
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

import rulewright
from rulewright.cli import (
    asking,
    checking,
    evening,
    handbook,
    housekeeping,
    odds,
    playing,
    serving,
    testing,
)
from rulewright.cli.output import say, say_diagnostics
from rulewright.loading.paths import from_system

app = typer.Typer(
    help="A rules engine for tabletop role-playing games. Try `rulewright list`.",
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command("list")(asking.list_bundled)
app.command("run")(playing.run)
app.command("eval")(asking.evaluate)
app.command("explain")(asking.explain)
app.command("roll")(playing.roll)
app.command("play", help=evening.HELP, cls=evening.WithMinusSigns)(evening.play)
app.command("odds")(odds.odds)
app.command("compare")(odds.compare)
app.command("describe")(housekeeping.describe)
app.command("new")(housekeeping.new)
app.command("diff")(housekeeping.diff)
app.command("check")(checking.check)
app.command("test")(testing.test)
app.command("handbook")(handbook.handbook)
app.command("serve")(serving.serve)


def _say_version(wanted: bool) -> None:
    if wanted:
        say(f"rulewright {rulewright.__version__}")
        raise typer.Exit


@app.callback()
def _flags(
    version: Annotated[
        bool, typer.Option("--version", callback=_say_version, help="Show the version.")
    ] = False,
) -> None:
    pass


def main(arguments: Sequence[str] | None = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        app(
            [*map(from_system, sys.argv[1:] if arguments is None else arguments)],
            prog_name="rulewright",
        )
    except rulewright.RulewrightError as error:
        say_diagnostics(error.diagnostics)
        sys.exit(1)
