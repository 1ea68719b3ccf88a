"""Which parts of the tested rulesets their examples reach."""

from dataclasses import asdict, dataclass
from functools import partial
from typing import Any

from rulewright.api.compiled import Compiled
from rulewright.api.game import Game
from rulewright.api.rules import Rules
from rulewright.compiling.coverage import CoveringWriter, Part, Reached, level_part, parts_of
from rulewright.loading.resolver import Document
from rulewright.model.definitions import Model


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

    def to_json(self) -> dict[str, Any]:
        counts = {"reached": self.reached, "total": self.total, "percent": self.percent}
        return {**counts, "unreached": [asdict(one) for one in self.unreached]}


class Survey:
    """Adds up over several files, so one file's examples count for the base that it extends."""

    def __init__(self) -> None:
        self._wanted: dict[object, Part] = {}
        self._reached: set[object] = set()

    def watch(self, rules: Rules, tested: list[Document]) -> "Watch":
        watch = Watch(rules)
        sources = {document.source for document in tested}
        for part in parts_of(rules._model):
            if part.span.source in sources:
                self._wanted.setdefault(watch.key(part), part)
        return watch

    def add(self, watch: "Watch") -> None:
        self._reached.update(map(watch.key, watch.reached))

    def coverage(self) -> Coverage:
        missed = [part for key, part in self._wanted.items() if key not in self._reached]
        found = [Unreached(kind, name, span.file, span.line) for kind, name, span in missed]
        return Coverage(len(self._wanted), sorted(found, key=lambda one: (one.file, one.line)))


class Watch:
    """Has one set of rules note what it reaches."""

    def __init__(self, rules: Rules) -> None:
        self.reached = Reached()
        self._model: Model = rules._model
        rules._compiled = Compiled(rules._checked, partial(CoveringWriter, self.reached))
        documents = (one.document for one in rules._checked.book.rulesets)
        self._files = {one.source: one.address.identity for one in documents}

    def key(self, part: Part) -> object:
        """The same in every load of the file."""
        return part.kind, part.name, self._files.get(part.span.source), part.span.start

    def look_at(self, game: Game) -> None:
        """A character who joins at a level has reached it too."""
        for name in game:
            active = {(one.track, one.level) for one in game[name].effects}
            for level in self._model.levels if active else ():
                numbers = (one for one in level.numbers if (level.track.name, one) in active)
                self.reached.update(level_part(level, number) for number in numbers)
