"""Finds the names that are defined twice, and says what would mend that."""

from collections import defaultdict

from rulewright.base.errors import Findings
from rulewright.base.names import listing, name_key
from rulewright.loading.book import Book, Definition, Path, Ruleset
from rulewright.loading.yaml.nodes import Scalar, items_of


class Names:
    def __init__(self, book: Book, findings: Findings) -> None:
        self._findings = findings
        self._owners = {ruleset.document.source: ruleset for ruleset in book.rulesets}
        self._removers: dict[str, set[Ruleset]] = defaultdict(set)
        for ruleset in book.rulesets:
            for path in items_of(ruleset.document.root.get("remove")):
                if isinstance(path, Scalar):
                    self._removers[path.key].add(ruleset)
        self._clashes: dict[Ruleset, list[tuple[str, Scalar, Definition]]] = defaultdict(list)

    def is_settled(self, path: Path, first: Definition, later: Ruleset) -> bool:
        """Whether a ruleset that extends two unrelated ones removes the name that both define."""
        owner = self._owners[first.name.span.source]
        removers = self._removers.get(name_key(".".join(path)), ())
        return not later.builds_on(owner) and any({owner, later} <= by.bases for by in removers)

    def defined_twice(self, path: Path, name: Scalar, first: Definition, later: Ruleset) -> None:
        owner, spelling = self._owners[first.name.span.source], ".".join((*path[:-1], name.text))
        if not later.builds_on(owner):
            self._clashes[later].append((spelling, name, first))
            return
        hint = "Give one of them another name."
        if owner is not later:
            hint = f"To alter it, put it under `change`. To replace it, add `remove: {spelling}`."
        self._report(f"`{name.text}` is defined twice.", name, first, hint)

    def report_clashes(self) -> bool:
        """One error for each ruleset that shares names with an unrelated one. True if any does."""
        for later, clashes in self._clashes.items():
            _, name, first = clashes[0]
            # Of the rulesets that have these names, the one that builds on the others.
            owners = (self._owners[other.name.span.source] for _, _, other in clashes)
            owner = max(owners, key=lambda ruleset: len(ruleset.bases))
            may_be_house_rule = not (later.bases or later.document.address.bundled)
            message = f"`{owner.name}` and `{later.name}` "
            if not (may_be_house_rule or {owner, *owner.bases} & later.bases):
                message += "are different games, and "
            message += f"both define {listing(spelling for spelling, _, _ in clashes)}."
            hint = (
                "Leave one of them out. Or, in a ruleset that extends both, put each such name "
                "under `remove` and define it once."
            )
            if may_be_house_rule:
                hint = f"A house rule alters a definition under `change`. {hint}"
            self._report(message, name, first, hint)
        return bool(self._clashes)

    def _report(self, message: str, name: Scalar, first: Definition, hint: str) -> None:
        related = [(f"the {first.kind} of that name", first.name.span)]
        self._findings.error("defined-twice", message, name.span, hint, related)
