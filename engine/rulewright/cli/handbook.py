"""The `handbook` command."""

from pathlib import Path
from typing import Annotated, Literal

import typer

import rulewright
from rulewright.cli import options
from rulewright.cli.output import say
from rulewright.loading.paths import for_system
from rulewright.saving.files import write_file

_FORMS: dict[str, Literal["html", "md"]] = {
    ".html": "html",
    ".htm": "html",
    ".md": "md",
    ".markdown": "md",
}
_SIGNATURE = b"Rulewright handbook"
_SIGNED_WITHIN = 500


def handbook(
    rules: options.RulesName,
    out: Annotated[str, typer.Option("--out", metavar="FILE", help="Ends in .html or .md.")],
    house: options.House = None,
    units: options.Units = None,
) -> None:
    """Write the rules in plain words for the players, with the house changes marked."""
    form = _FORMS.get(Path(out).suffix.lower())
    if form is None:
        raise typer.BadParameter("End the file's name in .html or .md.", param_hint="--out")
    # Jinja is slow to import, and no other command needs it.
    from rulewright.handbook import book, rendering

    text = rendering.render(book.handbook(rules, *house or [], units=options.system(units)), form)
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
