"""What house rules alter, and which examples of their bases now come out differently."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from rulewright.api.descriptions import Data, place_data
from rulewright.api.loading import Loader
from rulewright.api.rules import Rules
from rulewright.api.testing import ExampleResult, examples_of
from rulewright.base.limits import Limits
from rulewright.base.spans import Span
from rulewright.checking.checker import Checked
from rulewright.loading.book import Ruleset
from rulewright.loading.house.previous import as_data
from rulewright.loading.resolver import Reference
from rulewright.loading.shapes import JOINED, SECTIONS
from rulewright.loading.yaml.nodes import Node

if TYPE_CHECKING:
    from rulewright.base.json_types import DiffJson


class Difference(NamedTuple):
    changes: list[Data]
    examples: list[tuple[ExampleResult, ExampleResult]]
    """Those of the bases that end differently: without the changes, and with them."""


def diff(
    rules: Reference,
    *house: Reference,
    limits: Limits | None = None,
    after_step: Callable[[], object] = lambda: None,
) -> "DiffJson":
    """What the house rules alter or, with none, what `rules` itself alters in its bases.

    `after_step` is as for `run_examples`.
    """
    found = difference(rules, *house, limits=limits, after_step=after_step)
    examples = (new.to_json() for _, new in found.examples)
    data = {
        "changes": found.changes,
        "examples": [{key: part for key, part in one.items() if key != "log"} for one in examples],
    }
    return cast("DiffJson", data)


def difference(
    rules: Reference,
    *house: Reference,
    limits: Limits | None = None,
    after_step: Callable[[], object] = lambda: None,
) -> Difference:
    loader = Loader(limits, (rules, *house))
    with loader.findings.collecting():
        documents = loader.open_all([rules, *house])
        after = loader.check(documents)
        rulesets = after.book.rulesets
        own = next(ruleset for ruleset in rulesets if ruleset.document is documents[0])
        bases = [base for base in rulesets if base in own.bases or (house and base is own)]
        loader.findings.raise_errors()
        before = loader.check([ruleset.document for ruleset in bases]) if bases else None
    loader.findings.raise_errors()
    units = (before.model.bare if before else {}) | after.model.bare
    layers = [ruleset for ruleset in rulesets if ruleset not in bases]
    return Difference(
        [change for layer in layers for change in _changes(after, layer, units)],
        [*_examples(before, after, after_step)] if before else [],
    )


def _changes(checked: Checked, layer: Ruleset, units: dict[Span, str]) -> Iterator[Data]:
    def change(verb: str, path: str, span: Span, old: Node | None, new: Node | None) -> Data:
        values: dict[str, Any] = {"before": as_data(old, units), "after": as_data(new, units)}
        return {"verb": verb, "path": path, **values, "ruleset": layer.name, **place_data(span)}

    root = layer.document.root
    alterations = [altered for altered in checked.book.alterations if altered.by is layer]
    removed = {altered.path: altered for altered in alterations if altered.verb == "remove"}
    found = []
    for section in (key for key in root.entries if key in SECTIONS):
        prefix = ("units",) if section == "units" else ()
        for name, body in root.within(section):
            old = removed.pop((*prefix, name.key), None)
            spelling = ".".join((*prefix, name.text))
            verb = "replace" if old else "define"
            found.append(change(verb, spelling, name.span, old and old.before, body))
    for altered in alterations:
        if altered.verb != "remove":
            old = removed.pop(altered.path, None) if altered.verb == "add" else None
            verb = "replace" if old else altered.verb
            before = (old or altered).before
            found.append(change(verb, altered.spelling, altered.span, before, altered.after))
    found += (
        change("remove", old.spelling, old.span, old.before, None) for old in removed.values()
    )
    found += (change("add", key, root.place(key), None, root[key]) for key in JOINED if key in root)
    yield from sorted(found, key=lambda data: data["line"])


def _examples(
    before: Checked, after: Checked, after_step: Callable[[], object]
) -> Iterator[tuple[ExampleResult, ExampleResult]]:
    sides = Rules(before, (), ()), Rules(after, (), ())
    for base in before.book.rulesets:
        runs = (examples_of(base.document, rules, lambda _: after_step()) for rules in sides)
        for old, new in zip(*runs, strict=True):
            messages = [[fault.message for fault in result.diagnostics] for result in (old, new)]
            if messages[0] != messages[1]:
                yield old, new
