"""Real dice. A command is tried again with each new face, so no lock waits on a person."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any, NamedTuple

from rulewright import DieRequest, Entry, Game, RulewrightError
from rulewright.web.workbench.play.commands import Command
from rulewright.web.workbench.play.session import changed_elsewhere
from rulewright.web.workbench.task import StoppedError

Faces = list[tuple[DieRequest, int | None]]
"""A face of None is rolled by the engine."""


class NextDieError(Exception):
    """Leaves the save as it was."""

    def __init__(self, request: DieRequest, so_far: list[Entry]) -> None:
        self.request = request
        self.so_far = so_far
        """What the faces that have been given bring about."""


class Unfinished(NamedTuple):
    """A command that was left while it waited for a die."""

    command: Command
    faces: Faces
    elapsed: int

    def faces_for(self, command: Command, elapsed: int) -> Faces:
        """The same press at the same moment goes on from them."""
        is_same = (self.command.to_data(), self.elapsed) == (command.to_data(), elapsed)
        return self.faces[:] if is_same else []

    def to_data(self) -> list[Any]:
        faces = [[asdict(request), face] for request, face in self.faces]
        return [self.command.to_data(), faces, self.elapsed]

    @staticmethod
    def of(data: list[Any]) -> "Unfinished":
        command, faces, elapsed = data
        return Unfinished(Command.of(command), [(DieRequest(**a), b) for a, b in faces], elapsed)


class RealDice:
    """The faces of one command. `is_real` says whose dice are asked for."""

    def __init__(self, command: Command, is_real: Callable[[str], bool], faces: Faces) -> None:
        self._command = command
        self.is_real = is_real
        self.faces = faces
        self.is_stopped = False

    def play(self, game: Game) -> list[Entry]:
        unused = self.faces[::-1]
        needed: list[DieRequest] = []
        rolled = 0

        def ask(request: DieRequest) -> int | None:
            nonlocal rolled
            self._check()
            face = None
            if unused and not needed and unused[-1][0] == request:
                face = unused.pop()[1]
            elif not needed and self.is_real(request.who):
                needed.append(request)
            # The command runs on to its end, since only then does it give its log.
            rolled += not needed
            return face

        try:
            entries = self._command.play(game, ask)
        except RulewrightError:
            if not needed:
                raise
            entries = []  # with the real faces it may not fail
        self._check()
        if unused:
            raise changed_elsewhere("other dice are needed, and the command was not carried out")
        if needed:
            raise NextDieError(needed[0], _before(needed[0], entries, rolled))
        return entries

    def _check(self) -> None:
        if self.is_stopped:
            raise StoppedError


def _before(request: DieRequest, entries: list[Entry], faces: int) -> list[Entry]:
    """The entries that come before the first die for which there is no face."""
    for number, entry in enumerate(entries):
        faces -= sum(len(term["faces"]) for term in entry.details.get("dice", ()))
        if faces < 0 or entry.at > request.at:
            return entries[:number]
    return []
