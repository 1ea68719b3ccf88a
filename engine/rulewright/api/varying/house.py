"""The rules under a house rule that is written for one point, and that has the last word."""

from typing import TypeAlias

from rulewright.api.loading import Loader
from rulewright.base.errors import Findings, RulesError
from rulewright.base.names import name_key
from rulewright.checking.checker import Checked
from rulewright.checking.figures import with_figures
from rulewright.given.ranges import Written
from rulewright.loading.book import Alteration, Book, Path, Ruleset
from rulewright.loading.linker import link
from rulewright.loading.resolver import Address, Document, RulesText
from rulewright.loading.yaml.emitter import as_lines
from rulewright.loading.yaml.nodes import mapping
from rulewright.loading.yaml.reader import yaml_value
from rulewright.model.definitions import Action, Check, Rule, Table, Value
from rulewright.model.model import Model
from rulewright.model.types import NUMBER, Number, Type

Edits: TypeAlias = dict[str, Written]
"""What stands under a house rule's `change`."""

_FILE = "<vary>"


def _rulesets(base: Checked, edits: Edits, findings: Findings) -> list[Ruleset]:
    """It is read from its text, so that it means what the same lines in a file would."""
    text = "\n".join(["name: vary", "change:", *(f"  {line}" for line in as_lines(edits)), ""])
    root = mapping(yaml_value(text, _FILE, base.model.limits), "a house rule")
    document = Document(Address(_FILE, text=RulesText(text, _FILE)), root, is_clean=False)
    document.validate("ruleset", findings)
    return [*base.book.rulesets, Ruleset(document, set(base.book.rulesets))]


def _linked(base: Checked, edits: Edits, findings: Findings) -> Book | None:
    with findings.collecting():
        return link(_rulesets(base, edits, findings), base.model.limits, findings)
    return None


def alterations(base: Checked, path: str, value: Written) -> list[Alteration]:
    """What the path alters when it has this value. It raises only if the path leads nowhere."""
    findings = Findings()
    book = _linked(base, {path: value}, findings)
    if lost := [found for found in findings.all() if found.code == "unknown-path"]:
        raise RulesError._of(lost)
    return book.alterations[len(base.book.alterations) :] if book else []


def type_at(model: Model, path: Path) -> Type | None:
    """The type that a place's value is declared to have, where it has one."""
    named, last = model.names.get(path[0]), path[-1]
    if isinstance(named, Value) and path[1:] in (
        ("is",),
        ("default",),
        ("start",),
        ("min",),
        ("max",),
    ):
        return named.type
    if path[1:] == ("rate",) or path[-2:-1] == ("multiply",):
        return NUMBER
    if isinstance(named, Rule | Check | Action) and path[1:2] == ("given",) and path[3:]:
        return next((p.type for p in named.parameters if name_key(p.name) == path[2]), None)
    if isinstance(named, Table):
        if named.single and path[1:2] == ("rows",):
            return next(iter(named.columns.values())).type
        column = named.columns.get(path[2] if path[1:2] == ("columns",) and path[2:] else last)
        return column.type if column else None
    target = model.names.get(last)
    if isinstance(target, Value) and path[-2:-1] in (
        ("add",),
        ("at_least",),
        ("at_most",),
        ("set",),
    ):
        kind = target.type
        is_step = path[-2] == "add" and isinstance(kind, Number)
        return (
            Number(kind.unit.difference(), kind.whole)
            if is_step and isinstance(kind, Number)
            else kind
        )
    return None


class HouseRules:
    """Checks one house rule after another over the same rules. Only the latest may be used."""

    def __init__(self, base: Checked) -> None:
        self._base = base
        self._latest: tuple[Edits, Checked] | None = None

    def check(self, edits: Edits) -> Checked:
        checked = self._from_latest(edits) or self._in_full(edits)
        self._latest = edits, checked
        return checked

    def _in_full(self, edits: Edits) -> Checked:
        loader = Loader(self._base.model.limits)
        with loader.findings.collecting():
            checked = loader.check_rulesets(_rulesets(self._base, edits, loader.findings))
        loader.findings.raise_errors()
        return checked

    def _from_latest(self, edits: Edits) -> Checked | None:
        if self._latest is None:
            return None
        before, checked = self._latest
        paths = (path for path in before | edits if before.get(path) != edits.get(path))
        keys = {name_key(path).removesuffix(".is") for path in paths}
        values = [value for some in (before, edits) for value in some.values()]
        if not (keys <= checked.model.names.keys() and all(isinstance(v, str) for v in values)):
            return None
        findings = Findings()
        book = _linked(self._base, edits, findings)
        return with_figures(checked, book, keys) if book and not findings.errors else None
