"""The `list` command."""

from dataclasses import asdict

import click

import rulewright
from rulewright.api.files import bundled_titles
from rulewright.cli import options
from rulewright.cli.output import say, say_json, say_table


@click.command("list")
@options.as_json
def command(as_json: bool) -> None:
    """List the bundled rulesets and scenarios."""
    if as_json:
        say_json({"bundled": [*map(asdict, rulewright.list_bundled())]})
        return
    bundled = bundled_titles()
    for kind in ("ruleset", "house rule", "scenario"):
        if rows := [(item.name, item.title) for item in bundled if item.kind == kind]:
            say(f"{kind.capitalize()}s", bold=True)
            say_table(rows, "  ")
