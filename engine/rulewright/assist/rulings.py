"""The changes that a ruling quotes, each read as the house rule that it would be."""

import re
from collections.abc import Iterator

from rulewright.assist.probing import quietly, stand_in
from rulewright.assist.scopes import scope_at
from rulewright.assist.sites import PATHS, Site, walk
from rulewright.base.errors import Findings
from rulewright.base.spans import Source
from rulewright.base.text import Text
from rulewright.checking.formulas.steps import steps
from rulewright.checking.symbols import Referent
from rulewright.loading.shapes import RULESET
from rulewright.loading.yaml.composer import compose
from rulewright.loading.yaml.nodes import Broken, Items, Mapping, Node, Pair, Scalar
from rulewright.syntax import tree

_QUOTED = re.compile(r"`([^`]+)`")
_VERBS = {"add", "change", "remove"}
_FORMULAS = ("formula", "condition", "value", "cell", "amount")


def quoted_in(site: Site) -> Iterator[Site]:
    """Every place in them."""
    note, known = site.written, site.known
    if not (site.is_note and isinstance(note, Scalar)):
        return
    for found in _QUOTED.finditer(note.text):
        if ": " in found[1]:
            with quietly():
                change = compose(Source("", found[1]), known.analysis.files.limits, Findings())
                change = _placed(change, note.word(*found.span(1)))
                if isinstance(change, Mapping) and change.entries.keys() <= _VERBS:
                    yield from walk(Site(known, RULESET, change))
                else:
                    yield from walk(Site(known, PATHS, change, verb="change"))


def _placed(node: Node, within: Scalar) -> Node:
    """What was read from a part of a note, at its places in the file."""
    span = within.at(node.span.start, node.span.end)
    if isinstance(node, Scalar):
        return within.word(node.span.start, node.span.end)
    if isinstance(node, Items):
        return Items([_placed(item, within) for item in node.items], span)
    if isinstance(node, Mapping):
        pairs = (
            Pair(within.word(key.span.start, key.span.end), _placed(value, within))
            for key, value in node
        )
        return Mapping(span, dict(zip(node.entries, pairs, strict=True)))
    return Broken(span)


def names_in(site: Site) -> list[tuple[Text | tree.Name | tree.String, Referent]]:
    """Those in the formula or the step at one of the places. The checker never reads these."""
    node, context = site.written, site.known.context
    if not isinstance(node, Scalar):
        return []
    value = site.as_value()
    if value.shape.role not in (*_FORMULAS, "steps"):
        return []
    context.skipped.clear()
    context.symbols.names.clear()
    with quietly():
        if value.shape.role == "steps":
            steps(scope_at(value), node)
        else:
            scope_at(value).place(node, value.type, default=stand_in(value.type))
    for job in context.skipped:  # the names that an error kept the checker from
        with quietly():
            job()
    return [pair for pair in context.symbols.names.items() if node.span.holds(pair[0].span)]
