"""Puts the commands together, and turns every error of ours into a message and an exit status."""

import atexit
import gc
import io
import sys
from collections.abc import Sequence
from importlib import import_module

import click

import rulewright
from rulewright.api.caching import disk_cache
from rulewright.api.text import from_system
from rulewright.cli.output import say_diagnostics

_ABOUT = """A rules engine for tabletop role-playing games. Try `rulewright list`.

RULES is a bundled name or a path. SOURCE is a scenario, or RULES for one character.
"""
# In the order of `--help`.
_COMMANDS = (
    *("list", "run", "eval", "explain", "roll", "play", "odds", "compare", "tune", "sensitivity"),
    *("describe", "new", "import", "export", "diff", "check", "test", "handbook", "serve"),
    "lsp",
)
# One is sent strangers' texts, and the other would write a file at each keystroke.
_UNCACHED = ("serve", "lsp")
# Nearly all that a command makes stays in use, so looking for garbage is mostly wasted.
_OBJECTS_BETWEEN_COLLECTIONS = 200_000


class _LazyGroup(click.Group):
    """Imports a command's module only when it is run, or its help is shown."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        return import_module(f"rulewright.cli.{name}").command if name in _COMMANDS else None


@click.group(
    cls=_LazyGroup,
    help=_ABOUT,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    commands=dict.fromkeys(_COMMANDS),  # for suggesting what a misspelt name meant
)
@click.version_option(rulewright.__version__, message="%(prog)s %(version)s")
@click.pass_context
def app(context: click.Context) -> None:
    if context.invoked_subcommand not in _UNCACHED:
        context.with_resource(disk_cache())


def main(arguments: Sequence[str] | None = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    if arguments is None:
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        atexit.register(gc.freeze)
    try:
        app(
            [*map(from_system, sys.argv[1:] if arguments is None else arguments)],
            prog_name="rulewright",
        )
    except rulewright.RulewrightError as error:
        say_diagnostics(error.diagnostics)
        sys.exit(1)
