"""Finds the places that two rulesets alter without knowing of each other."""

from collections import defaultdict
from collections.abc import Iterator

from rulewright.base.errors import Findings
from rulewright.loading.book import Alteration, Path, Ruleset
from rulewright.loading.house.previous import uses_previous


class Conflicts:
    def __init__(self) -> None:
        self._at: dict[Path, list[Alteration]] = defaultdict(list)
        self._within: dict[Path, dict[Ruleset, Alteration]] = defaultdict(dict)
        self._found: list[tuple[Alteration, Alteration]] = []
        self._settled: dict[Path, list[Ruleset]] = defaultdict(list)

    def _touching(self, path: Path) -> Iterator[Alteration]:
        """The alterations of this place, of one around it, or of one inside it."""
        for length in range(1, len(path) + 1):
            yield from self._at.get(path[:length], ())
        yield from self._within.get(path, {}).values()

    def rivals(self, path: Path, by: Ruleset) -> list[Alteration]:
        return [other for other in self._touching(path) if not by.builds_on(other.by)]

    def removal(self, path: Path) -> Alteration | None:
        """The latest removal of this very place."""
        return next(
            (other for other in self._at.get(path, [])[::-1] if other.verb == "remove"), None
        )

    def is_disputed(self, path: Path, judge: Ruleset) -> bool:
        """Whether two of the judge's bases conflict, one of them over this very place."""
        return any(
            path in (first.path, later.path) and {first.by, later.by} <= judge.bases
            for first, later in self._found
        )

    def settle(self, path: Path, judge: Ruleset) -> None:
        """What is gone cannot be changed, so it is settled by removing or defining it again."""
        self._settled[path].append(judge)

    def clash(self, rivals: list[Alteration], later: Alteration) -> None:
        # The last rival of each ruleset stands for the others.
        self._found += ((rival, later) for rival in {other.by: other for other in rivals}.values())

    def record(self, alteration: Alteration) -> None:
        path = alteration.path
        if not uses_previous(alteration.after):
            self.clash(self.rivals(path, alteration.by), alteration)
        self._at[path].append(alteration)
        for length in range(1, len(path)):
            self._within[path[:length]][alteration.by] = alteration

    def report(self, findings: Findings) -> None:
        reported = set()
        for first, later in self._found:
            place = max(first, later, key=lambda alteration: len(alteration.path))
            judges = [other.by for other in self._touching(place.path)]
            judges += (by for side in (first, later) for by in self._settled.get(side.path, ()))
            if later.span in reported or any({first.by, later.by} <= by.bases for by in judges):
                continue
            reported.add(later.span)
            message = (
                f"`{first.by.name}` and `{later.by.name}` both alter `{place.spelling}`, "
                "and neither extends the other."
            )
            related = [(f"`{first.by.name}` {first.verb}s it here", first.span)]
            findings.error("conflict", message, later.span, _way_out(first, later), related)


def _way_out(first: Alteration, later: Alteration) -> str:
    if "remove" in (first.verb, later.verb):
        return (
            "Leave one of them out, or settle it in a ruleset that extends both and removes this, "
            "or writes it anew."
        )
    start = "Build on the first with `previous`, have" if later.verb == "change" else "Have"
    return (
        f"{start} one extend the other, or settle it in a ruleset that extends both and changes "
        "this place."
    )
