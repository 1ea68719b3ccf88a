"""Which parts of the tested rulesets their examples reach."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import partial
from typing import TYPE_CHECKING, cast

from rulewright.api.compiled import Compiled
from rulewright.api.game import Game
from rulewright.api.rules import Rules
from rulewright.compiling.coverage import CoveringWriter, Part, Reached, level_part, parts_of
from rulewright.loading.resolver import Document

if TYPE_CHECKING:
    from rulewright.base.json_types import CoverageJson


@dataclass(frozen=True)
class Unreached:
    kind: str
    """row, level, outcome, trigger, action or branch."""
    name: str
    file: str
    line: int


@dataclass(frozen=True)
class Coverage:
    total: int
    unreached: list[Unreached]

    @property
    def reached(self) -> int:
        return self.total - len(self.unreached)

    @property
    def percent(self) -> float:
        return 100 * self.reached / self.total if self.total else 100.0

    def to_json(self) -> "CoverageJson":
        counts = {"reached": self.reached, "total": self.total, "percent": self.percent}
        return cast("CoverageJson", {**counts, "unreached": [*map(asdict, self.unreached)]})


class CoverageTracker:
    """Adds up over several files, so one file's examples count for the base that it extends."""

    def __init__(self) -> None:
        self._wanted: dict[object, Part] = {}
        self._loads: list[tuple[Callable[[Part], object], Reached]] = []

    def track(self, rules: Rules, tested: list[Document]) -> Callable[[Game], None]:
        """Have the rules record what they reach. Call the result after each command."""
        documents = (ruleset.document for ruleset in rules._checked.book.rulesets)
        files = {document.source: document.address.identity for document in documents}

        def key(part: Part) -> object:
            """The same in every load of the file."""
            return part.kind, part.name, files.get(part.span.source), part.span.start

        sources, reached = {document.source for document in tested}, Reached()
        for part in parts_of(rules._model):
            if part.span.source in sources:
                self._wanted.setdefault(key(part), part)
        rules._compiled = Compiled(rules._checked, partial(CoveringWriter, reached))
        self._loads.append((key, reached))
        return partial(_record_levels, reached)

    def coverage(self) -> Coverage:
        reached = {key(part) for key, parts in self._loads for part in parts}
        missed = [part for key, part in self._wanted.items() if key not in reached]
        found = [Unreached(kind, name, span.file, span.line) for kind, name, span in missed]
        return Coverage(len(self._wanted), sorted(found, key=lambda part: (part.file, part.line)))


def _record_levels(reached: Reached, game: Game) -> None:
    """A character who joins at a level, or a game that starts at one, has reached it too."""
    holders = (game.shared, *(game[name] for name in game))
    active = {(effect.track, effect.level) for holder in holders for effect in holder.effects}
    for level in game._model.levels if active else ():
        numbers = (number for number in level.numbers if (level.track.name, number) in active)
        reached.update(level_part(level, number) for number in numbers)
