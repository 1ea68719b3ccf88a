"""Writes to the terminal. A ruleset's text is shown there, and never obeyed."""

import json
import re
import shutil
import sys
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

import click

from rulewright import Diagnostic
from rulewright.api.text import printable

_NARROWEST = 40
_CI_COMMAND = re.compile(r"^\s*::|##(?=\w*\[)")


def inert(line: str) -> str:
    """With an escape for whatever a terminal, or a CI system that reads the log, would obey."""
    return _CI_COMMAND.sub(
        lambda found: f"{found[0][:-1]}\\x{ord(found[0][-1]):x}", printable(line)
    )


def say(line: str = "", **style: Any) -> None:
    click.secho(inert(line), **style)


def say_lines(text: str, **style: Any) -> None:
    """Text that is made printable already, a line at a time."""
    for line in text.split("\n"):
        say(line, **style)


def wrapped(text: str, lead: str = "", indent: int | None = None) -> list[str]:
    """Wrapped for a terminal. A file or a pipe gets whole lines."""
    text, lead = printable(text), printable(lead)
    width = shutil.get_terminal_size().columns
    if not sys.stdout.isatty() or width - len(lead) < _NARROWEST:
        return [lead + text]
    hanging = " " * (len(lead) + 2 if indent is None else indent)
    return textwrap.wrap(text, width, initial_indent=lead, subsequent_indent=hanging) or [lead]


def say_wrapped(text: str, lead: str = "", indent: int | None = None, **style: Any) -> None:
    for line in wrapped(" ".join(text.split()), lead, indent):
        say(line, **style)


def say_json(data: Any) -> None:
    # Characters that a terminal would obey become escapes, which JSON reads back as they were.
    text = json.dumps(data, indent=2, ensure_ascii=False)
    if not text.replace("\n", "").isprintable():
        text = json.dumps(data, indent=2).replace("\x7f", "\\u007f")
    click.echo(text.replace("##", "#\\u0023"))


def say_table(rows: Iterable[Sequence[str]], indent: str = "") -> None:
    """Columns that line up. The last one wraps."""
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for *first, last in cells:
        lead = indent + "".join(
            f"{cell:{width}}  " for cell, width in zip(first, widths, strict=False)
        )
        for line in wrapped(last, lead, len(lead)):
            say(line.rstrip())


def say_diagnostics(diagnostics: Iterable[Diagnostic], *, err: bool = True) -> None:
    for diagnostic in diagnostics:
        first, _, rest = str(diagnostic).partition("\n")
        say(first, fg="red" if diagnostic.severity == "error" else "yellow", bold=True, err=err)
        say_lines(f"{rest}\n" if rest else "", err=err)
