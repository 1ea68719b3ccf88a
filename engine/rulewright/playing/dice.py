"""Where faces come from: a character's own stream, a list, or whoever is asked."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, cast

from rulewright.base.errors import DiceError
from rulewright.base.names import counted, name_key
from rulewright.base.spans import Span
from rulewright.model.commands import Faces
from rulewright.values.dice import Die

if TYPE_CHECKING:
    from rulewright.base.json_types import DieRequestJson

_WORD = 2**64


@dataclass(frozen=True)
class DieRequest:
    """A die that somebody must roll."""

    who: str
    die: str
    """As it is written: `d100`, or `dF`."""
    lowest: int
    highest: int
    reason: str
    """The trigger, action or level that calls for it."""
    target: str | None
    """What the roll needs, in words, where a check says so, or the list that it picks from."""
    at: int

    @property
    def text(self) -> str:
        needing = f", {self.target}" if self.target else ""
        return f"{self.who} must roll {self.die} for {self.reason}{needing}"

    def to_json(self) -> "DieRequestJson":
        return cast("DieRequestJson", {**vars(self), "text": self.text})


class DiceNeededError(DiceError):
    """The faces ran out. Repeat the command with one more for `request.who`."""

    request: DieRequest


Describe = Callable[[Die], DieRequest]
Asker = Callable[[DieRequest], int | None]


class FaceSource(Protocol):
    def face(self, die: Die, describe: Describe) -> int: ...


class Stream:
    """SplitMix64, from a hash of the seed and the name: the same on every platform."""

    def __init__(self, seed: int, name: str, drawn: int = 0) -> None:
        digest = hashlib.sha256(f"{seed}:{name_key(name)}".encode("utf-8", "surrogatepass"))
        self.key = int.from_bytes(digest.digest()[:8], "big")
        self.drawn = drawn

    def face(self, die: Die, describe: Describe | None = None) -> int:
        lowest, highest = die
        sides = highest - lowest + 1
        while True:
            self.drawn += 1
            mixed = (self.key + self.drawn * 0x9E3779B97F4A7C15) & 0xFFFFFFFFFFFFFFFF
            mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9 & 0xFFFFFFFFFFFFFFFF
            mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB & 0xFFFFFFFFFFFFFFFF
            mixed ^= mixed >> 31
            # The few highest words would favour the low faces.
            if mixed < _WORD - _WORD % sides:
                return lowest + mixed % sides


class Listed:
    """Faces that were rolled at the table. They must be used up exactly."""

    def __init__(self, faces: Faces) -> None:
        self.faces = faces
        self.used = 0

    def face(self, die: Die, describe: Describe, stream: Stream | None = None) -> int:
        """The stream rolls each face that is None."""
        if self.used == len(self.faces):
            request = describe(die)
            left = "the faces given have run out" if self.faces else "no face was given"
            hint = f"Add a face from {die.lowest} to {die.highest} to the `dice`."
            error = DiceNeededError("dice-needed", f"{request.text}, and {left}.", None, hint)
            error.request = request
            raise error
        face, span = self.faces[self.used]
        self.used += 1
        if face is None and stream:
            return stream.face(die)
        return _on(die, face, span, describe)

    def finish(self, who: str) -> None:
        if left := self.faces[self.used :]:
            given = counted(len(self.faces), "face")
            message = f"{who} was given {given}, and rolled {counted(self.used, 'die', 'dice')}."
            raise DiceError("dice-left-over", message, left[0][1], "Give only those rolled.")


class ListedFor(NamedTuple):
    """A list, which the GM may share, with the stream of whoever is rolling."""

    listed: Listed
    stream: Stream

    def face(self, die: Die, describe: Describe) -> int:
        return self.listed.face(die, describe, self.stream)


class Asked:
    """Asks for each die. Where the answer is None, the character's stream rolls it."""

    def __init__(self, ask: Asker, stream: Stream) -> None:
        self.ask = ask
        self.stream = stream

    def face(self, die: Die, describe: Describe) -> int:
        face = self.ask(describe(die))
        return self.stream.face(die) if face is None else _on(die, face, None, describe)


def _on(die: Die, face: Any, span: Span | None, describe: Describe) -> int:
    if type(face) is int and die.lowest <= face <= die.highest:
        return face
    shown = repr(face)[:40] if type(face) is not int or abs(face) < _WORD else "that"
    message = f"{describe(die).text}, and a {die} has no face {shown}."
    raise DiceError("bad-face", message, span, f"It runs from {die.lowest} to {die.highest}.")
