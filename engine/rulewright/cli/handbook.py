"""The `handbook` command."""

from pathlib import Path

import click

from rulewright.api.handbook import Format, handbook, render
from rulewright.api.text import Units
from rulewright.api.writing import replace_file
from rulewright.cli import options
from rulewright.cli.options import Words
from rulewright.cli.output import say

_FORMATS: dict[str, Format] = {".html": "html", ".htm": "html", ".md": "md", ".markdown": "md"}


@click.command("handbook")
@options.rules
@click.option("--out", metavar="FILE", help="Ends in .html or .md.", required=True)
@options.house
@options.units
@click.option("--only-house", is_flag=True, help="Write only what the house rules change.")
def command(rules: str, out: str, house: Words, units: Units, only_house: bool) -> None:
    """Write the rules in plain words, for the players."""
    form = _FORMATS.get(Path(out).suffix.lower())
    if form is None:
        raise click.BadParameter("End the file's name in .html or .md.", param_hint="--out")
    text = render(handbook(rules, *house, units=units, only_house=only_house), form)
    replace_file(out, text.encode(), "a handbook", _is_handbook)
    say(f"Wrote {out}.")


def _is_handbook(start: bytes) -> bool:
    return start.startswith(b"<!") and b"Rulewright handbook" in start
