"""Finds the places that two rulesets alter without knowing of each other."""

from collections import defaultdict

from rulewright.base.errors import Findings
from rulewright.base.spans import Span
from rulewright.loading.book import Alteration, Path, Ruleset
from rulewright.loading.house.budget import Budget
from rulewright.loading.house.previous import uses_previous


class Conflicts:
    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._at: dict[Path, list[Alteration]] = defaultdict(list)
        self._within: dict[Path, dict[Ruleset, Alteration]] = defaultdict(dict)
        self._removals: dict[Path, Alteration] = {}
        self._found: list[tuple[Alteration, Alteration]] = []
        self._disputes: dict[Path, set[frozenset[Ruleset]]] = defaultdict(set)
        self._settled: dict[Path, set[Ruleset]] = defaultdict(set)

    def _touching(self, path: Path, span: Span) -> list[Alteration]:
        """The alterations of this place, of one around it, or of one inside it."""
        found = [other for n in range(len(path)) for other in self._at.get(path[: n + 1], ())]
        found += self._within.get(path, {}).values()
        self._budget.spend(len(found), span)
        return found

    def rivals(self, path: Path, by: Ruleset, span: Span) -> list[Alteration]:
        return [other for other in self._touching(path, span) if not by.builds_on(other.by)]

    def removal(self, path: Path) -> Alteration | None:
        """The latest removal of this very place."""
        return self._removals.get(path)

    def is_disputed(self, path: Path, judge: Ruleset, span: Span) -> bool:
        """Whether two of the judge's bases conflict, one of them over this very place."""
        self._budget.spend(len(self._disputes[path]), span)
        return any(sides <= judge.bases for sides in self._disputes[path])

    def settle(self, path: Path, judge: Ruleset) -> None:
        """What is gone cannot be changed, so it is settled by removing or defining it again."""
        self._settled[path].add(judge)

    def clash(self, rivals: list[Alteration], later: Alteration) -> None:
        # The last rival of each ruleset stands for the others.
        for rival in {other.by: other for other in rivals}.values():
            self._budget.spend(20, later.span)
            self._found.append((rival, later))
            for path in (rival.path, later.path):
                self._disputes[path].add(frozenset((rival.by, later.by)))

    def record(self, alteration: Alteration) -> None:
        path = alteration.path
        if not uses_previous(alteration.after):
            self.clash(self.rivals(path, alteration.by, alteration.span), alteration)
        self._at[path].append(alteration)
        if alteration.verb == "remove":
            self._removals[path] = alteration
        for length in range(1, len(path)):
            self._within[path[:length]][alteration.by] = alteration

    def report(self, findings: Findings) -> None:
        reported = set()
        for first, later in self._found:
            if later.span in reported:
                continue
            place = max(first, later, key=lambda alteration: len(alteration.path))
            judges = [other.by for other in self._touching(place.path, later.span)]
            judges += (by for side in (first, later) for by in self._settled.get(side.path, ()))
            if any({first.by, later.by} <= by.bases for by in judges):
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
