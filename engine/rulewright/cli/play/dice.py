"""Dice that are rolled at the table: asked for one at a time, or listed beforehand."""

import click

from rulewright import DiceError, DieRequest
from rulewright.api.parsing import read_face
from rulewright.cli.options import Words
from rulewright.cli.output import say


def ask_for_face(request: DieRequest) -> int | None:
    """Until the answer is a face. An empty one has the engine roll."""
    while True:
        say(f"{request.text} (or press Enter to have it rolled): ", nl=False, err=True)
        try:
            answer = input().strip()
        except (EOFError, KeyboardInterrupt, UnicodeError):
            say(err=True)
            raise DiceError("dice-needed", "No face was given, so nothing has changed.") from None
        try:
            return read_face(answer, request) if answer else None
        except DiceError as error:
            say(error.message, err=True)


def read_faces(lists: Words) -> list[str] | dict[str, list[str]] | None:
    """The faces of each `--dice`."""
    named: dict[str, list[str]] = {}
    for text in lists:
        name, _, faces = text.rpartition("=")
        named.setdefault(name.strip(), []).extend(faces.replace(",", " ").strip("[] ").split())
    if "" in named and len(named) > 1:
        raise click.BadParameter("Give every list of faces a name, or none.", param_hint="--dice")
    return named.get("", named or None)
