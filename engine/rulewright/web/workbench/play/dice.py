"""Real dice. A command is tried again with each new face, so no lock waits on a person."""

from collections.abc import Callable
from typing import Any

from rulewright import DieRequest, Entry, Game, RulewrightError
from rulewright.web.workbench.play.session import changed_elsewhere

Command = Callable[[Game, Any], list[Entry]]
"""Takes the game, and what to pass on as `dice`."""


class NextDieError(Exception):
    """Leaves the save as it was."""

    def __init__(self, request: DieRequest, so_far: list[Entry]) -> None:
        self.request = request
        self.so_far = so_far
        """What the faces that have been given bring about."""


class RealDice:
    """The faces of one command. A face of None is rolled by the engine."""

    def __init__(self, command: Command) -> None:
        self._command = command
        self.faces: list[tuple[DieRequest, int | None]] = []
        self.engine_rolls_the_rest = False

    def play(self, game: Game) -> None:
        unused = self.faces[::-1]
        needed: list[DieRequest] = []

        def ask(request: DieRequest) -> int | None:
            if unused:
                asked, face = unused.pop()
                if asked != request:
                    raise _other_dice()
                return face
            if not (needed or self.engine_rolls_the_rest):
                needed.append(request)
            # The command runs on to its end, since only then does it give its log.
            return None

        try:
            entries = self._command(game, ask)
        except RulewrightError:
            if not needed:
                raise
            entries = []  # with the real faces it may not fail
        if needed:
            raise NextDieError(needed[0], _before(needed[0], entries, len(self.faces)))
        if unused:
            raise _other_dice()


def _other_dice() -> RulewrightError:
    return changed_elsewhere("other dice are needed, and the command was not carried out")


def _before(request: DieRequest, entries: list[Entry], faces: int) -> list[Entry]:
    """The entries that come before the first die for which there is no face."""
    for number, entry in enumerate(entries):
        faces -= sum(len(term["faces"]) for term in entry.details.get("dice", ()))
        if faces < 0 or entry.at > request.at:
            return entries[:number]
    return []
