"""Dice that are rolled at the table: asked for one at a time, or listed beforehand."""

import re

import click

from rulewright import DiceError, DieRequest
from rulewright.cli.output import say


def ask(request: DieRequest) -> int | None:
    """Until the answer is a face. An empty one has the engine roll."""
    while True:
        say(f"{request.text} (or press Enter to have it rolled): ", nl=False, err=True)
        try:
            answer = input().strip().replace("−", "-")
        except (EOFError, KeyboardInterrupt, UnicodeError):
            say(err=True)
            raise DiceError("dice-needed", "No face was given, so nothing has changed.") from None
        if not answer:
            return None
        if re.fullmatch(r"[+-]?\d{1,9}", answer):
            face = 100 if answer == "00" else int(answer)
            if request.lowest <= face <= request.highest:
                return face
        say(f"A {request.die} shows {request.lowest} to {request.highest}.", err=True)


def listed(lists: list[str]) -> list[str] | dict[str, list[str]] | None:
    """The faces of each `--dice`."""
    named: dict[str, list[str]] = {}
    for text in lists:
        name, _, faces = text.rpartition("=")
        named.setdefault(name.strip(), []).extend(faces.replace(",", " ").strip("[] ").split())
    if "" in named and len(named) > 1:
        raise click.BadParameter("Give every list of faces a name, or none.", param_hint="--dice")
    return named.get("", named or None)
