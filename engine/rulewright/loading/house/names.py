"""Finds the names that are defined twice, and says what would mend that."""

from collections import defaultdict
from typing import Any

from rulewright.base.errors import Findings
from rulewright.base.names import listing, name_key, tidy
from rulewright.loading.book import Book, Definition, Path, Ruleset
from rulewright.loading.shapes import PROSE
from rulewright.loading.yaml.nodes import Items, Mapping, Node, Scalar, items_of, long_form
from rulewright.syntax.literals import FLAGS


class Names:
    def __init__(self, book: Book, findings: Findings) -> None:
        self._book = book
        self._findings = findings
        self._owners = {ruleset.document.source: ruleset for ruleset in book.rulesets}
        self._removers: dict[str, set[Ruleset]] = defaultdict(set)
        for ruleset in book.rulesets:
            for path in items_of(ruleset.document.root.get("remove")):
                if isinstance(path, Scalar):
                    self._removers[path.key].add(ruleset)
        self._written: dict[Path, list[Definition]] = defaultdict(list)
        self._standing: dict[Path, list[Definition]] = {}
        """Those that make the present definition: several, for an input that files agree on."""
        self._clashes: dict[Ruleset, list[tuple[str, Definition, Definition]]] = defaultdict(list)

    def _owner(self, definition: Definition) -> Ruleset:
        return self._owners[definition.name.span.source]

    def is_settled(self, path: Path, first: Definition, later: Ruleset) -> bool:
        """Whether a ruleset that extends two unrelated ones removes the name that both define."""
        owner = self._owner(first)
        removers = self._removers.get(name_key(".".join(path)), ())
        return not later.builds_on(owner) and any({owner, later} <= by.bases for by in removers)

    def replace(self, path: Path, new: Definition) -> Definition:
        self._standing[path] = []
        self._keep(path, new)
        return new

    def _keep(self, path: Path, new: Definition) -> None:
        self._standing[path].append(new)
        self._written[path].append(new)
        self._book.namesakes[new.name.span] = self._written[path]

    def define_again(self, path: Path, new: Definition, present: Definition) -> Definition:
        """The definition that stands afterwards. House rules may have altered the present one."""
        later, spelling = self._owner(new), ".".join((*path[:-1], new.name.text))
        standing = self._standing[path]
        if known := next((one for one in standing if later.builds_on(self._owner(one))), None):
            hint = f"To alter it, put it under `change`. To replace it, add `remove: {spelling}`."
            if self._owner(known) is later:
                hint = "Give one of them another name."
            self._report(f"`{new.name.text}` is defined twice.", new, known, hint)
        elif _are_inputs(new, present) and not _differences(standing[0], new):
            self._keep(path, new)
            return _with_notes(present, new)
        else:
            self._clashes[later].append((spelling, new, standing[0]))
        return present

    def report_clashes(self) -> bool:
        """One error for each ruleset that shares names with an unrelated one. True if any does."""
        for later, clashes in self._clashes.items():
            # Of the rulesets that have these names, the one that builds on the others.
            owners = (self._owner(other) for _, _, other in clashes)
            owner = max(owners, key=lambda ruleset: len(ruleset.bases))
            may_be_house_rule = not (later.bases or later.document.address.bundled)
            message = f"`{owner.name}` and `{later.name}` "
            if not (may_be_house_rule or {owner, *owner.bases} & later.bases):
                message += "are different games, and "
            message += f"both define {listing(spelling for spelling, _, _ in clashes)}."
            hint = _way_out(clashes)
            if may_be_house_rule:
                hint = f"A house rule alters a definition under `change`. {hint}"
            self._report(message, *clashes[0][1:], hint)
        return bool(self._clashes)

    def _report(self, message: str, new: Definition, first: Definition, hint: str) -> None:
        related = [(f"the {first.kind} of that name", first.name.span)]
        self._findings.error("defined-twice", message, new.name.span, hint, related)


def _way_out(clashes: list[tuple[str, Definition, Definition]]) -> str:
    settle = "in a ruleset that extends both, put each such name under `remove` and define it once."
    # No one definition may suit the formulas of both.
    if any((new.kind, new.type) != (first.kind, first.type) for _, new, first in clashes):
        return f"Leave one of them out, or rename in one. If they mean the same things: {settle}"
    if all(_are_inputs(new, first) for _, new, first in clashes):
        keys = {key: None for _, new, first in clashes for key in _differences(first, new)}
        return f"With the same {listing(keys)} in both, it is one input. Or, {settle}"
    return f"Leave one of them out. Or, {settle}"


def _are_inputs(*definitions: Definition) -> bool:
    return all(definition.kind == "input" for definition in definitions)


def _differences(first: Definition, second: Definition) -> list[str]:
    one, other = _meaning(first), _meaning(second)
    return [key for key in one | other if one.get(key) != other.get(key)]


def _meaning(definition: Definition) -> dict[str, Any]:
    """An input's keys, without its notes or what is only a way of writing."""
    kind = definition.type or ""
    is_text = name_key(kind).endswith("text")
    found = {
        key: _plain(value, tidy(kind), is_text=is_text and key == "default")
        for key, (_, value) in long_form(definition.body, "type").entries.items()
        if key not in PROSE
    }
    aliases = long_form(definition.body, "type").get("aliases")
    found["aliases"] = {alias.key for alias in items_of(aliases) if isinstance(alias, Scalar)}
    return {"shared": False} | found


def _plain(node: Node, unit: str, *, is_text: bool) -> Any:
    if isinstance(node, Items):
        return [_plain(item, unit, is_text=is_text) for item in node.items]
    if isinstance(node, Mapping):
        return {name.key: _plain(value, "", is_text=True) for name, value in node}
    if not isinstance(node, Scalar) or is_text:
        return node.text if isinstance(node, Scalar) else None
    text = " ".join(tidy(node.text).split())
    bare = text.removesuffix(unit).rstrip()
    # Only a number: in `1/2 + 1 lb` the unit is not the whole value's.
    return bare if bare.lstrip("-").replace(".", "").isdigit() else FLAGS.get(node.key, text)


def _with_notes(present: Definition, new: Definition) -> Definition:
    body, theirs = long_form(present.body, "type").copy(), long_form(new.body, "type").entries
    notes = {key: entry for key, entry in theirs.items() if key in PROSE and key not in body}
    body.entries |= notes
    return present._replace(body=body) if notes else present
