"""The `handbook` command."""

from pathlib import Path
from typing import Literal

import click

import rulewright
from rulewright.base.filenames import for_system
from rulewright.cli import options
from rulewright.cli.options import Words
from rulewright.cli.output import say
from rulewright.saving.files import write_file
from rulewright.values.unit_table import UnitSystem

_FORMS: dict[str, Literal["html", "md"]] = {
    ".html": "html",
    ".htm": "html",
    ".md": "md",
    ".markdown": "md",
}
_SIGNATURE = b"Rulewright handbook"
_SIGNED_WITHIN = 500


@click.command()
@options.rules
@click.option("--out", metavar="FILE", help="Ends in .html or .md.", required=True)
@options.house
@options.units
def handbook(rules: str, out: str, house: Words, units: UnitSystem | None) -> None:
    """Write the rules in plain words, for the players."""
    form = _FORMS.get(Path(out).suffix.lower())
    if form is None:
        raise click.BadParameter("End the file's name in .html or .md.", param_hint="--out")
    # Jinja is slow to import, and no other command needs it.
    from rulewright.handbook import book, rendering

    text = rendering.render(book.handbook(rules, *house, units=units), form)
    write_file(_unused(out), out, text.encode())
    say(f"Wrote {out}.")


def _unused(out: str) -> Path:
    """Where to write, if that holds nothing, or an earlier handbook."""
    try:
        path = Path(for_system(out)).resolve()
        if not path.exists():
            return path
        if path.is_file():
            with open(path, "rb") as file:
                start = file.read(_SIGNED_WITHIN)
            if not start or (start.startswith(b"<!") and _SIGNATURE in start):
                return path
        reason, hint = "it exists, and is not a handbook", "Choose another name, or delete it."
    except (OSError, ValueError, RuntimeError) as error:
        reason, hint = error.args[-1], None
    raise rulewright.GivenError("cannot-write", f"`{out}` was not written: {reason}.", None, hint)
