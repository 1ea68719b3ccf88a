"""Warnings about rules that work, but hardly as they were meant to."""

import re
from collections.abc import Iterator

from rulewright.base.errors import Findings
from rulewright.base.names import name_key, nearest
from rulewright.checking.context import Context
from rulewright.checking.lints.clock import warn_of_times
from rulewright.checking.lints.intervals import warn_of_intervals
from rulewright.checking.lints.outcomes import warn_of_outcomes
from rulewright.checking.lints.party import warn_of_unread_characters
from rulewright.checking.lints.rolls import warn_of_second_rolls
from rulewright.checking.lints.rows import warn_of_rows
from rulewright.loading.book import Book
from rulewright.loading.shapes import JOINED, KINDS, PROSE
from rulewright.loading.yaml.nodes import Items, Mapping, Node, Scalar
from rulewright.model.definitions import Check, Table
from rulewright.model.prose import BRACES

_WORD = re.compile(r"\w+")


def lint(context: Context) -> None:
    _warn_of_unread(context.book, context.findings)
    warn_of_second_rolls(context)
    for named in context.model.names.values():
        if isinstance(named, Check):
            warn_of_outcomes(context, named)
        elif isinstance(named, Table):
            warn_of_rows(context, named)
    warn_of_intervals(context)
    warn_of_times(context)
    warn_of_unread_characters(context)
    documents = (ruleset.document for ruleset in context.book.rulesets)
    if any(not one.address.bundled and BRACES.search(one.source.text) for one in documents):
        from rulewright.checking.lints.texts import warn_of_unfilled

        warn_of_unfilled(context)


def words_in(root: Node, *, keys: bool = True) -> Iterator[str]:
    """Every name that these values could mention."""
    pending = [root]
    while pending:
        node = pending.pop()
        if isinstance(node, Scalar):
            yield node.key.replace("list_of_", "")
            yield from map(name_key, _WORD.findall(node.text))
            yield from map(name_key, node.text.split('"')[1::2])
        elif isinstance(node, Items):
            pending += node.items
        elif isinstance(node, Mapping):
            for name, value in node:
                if name.key not in PROSE - {"name"} or not isinstance(value, Scalar):
                    pending += (name, value) if keys else (value,)
                elif keys:
                    pending += (value.word(*found.span(1)) for found in BRACES.finditer(value.text))


def _warn_of_unread(book: Book, findings: Findings) -> None:
    houses = {
        ruleset.document.source: ruleset
        for ruleset in book.rulesets[1:]
        if ruleset.bases or ruleset.document.alters
    }
    replaced = {alteration.path[0] for alteration in book.alterations}
    new = {
        key: definition
        for key, definition in book.definitions.items()
        if definition.kind in ("rule", "table")
        and definition.name.span.source in houses
        and key not in replaced
    }
    if not new:
        return
    # As the files are written: a rule is no slip just because a later change has orphaned it.
    places: list[Node] = []
    for root in (ruleset.document.root for ruleset in book.rulesets):
        places += (root[key] for key in (*JOINED, "add", "change") if key in root)
        places.append(Mapping(root.span, {k: v for k, v in root.entries.items() if k in PROSE}))
        places += (body for key in (*KINDS, "examples") for _, body in root.within(key))
    read = set(words_in(Items(places, places[0].span)))
    for definition in (definition for key, definition in new.items() if key not in read):
        names = (old.name for old in book.definitions.values())
        others = (
            name.text for name in names if name.span.source is not definition.name.span.source
        )
        close = nearest(definition.name.text, others)
        hint = "Use it in a formula, an example or `show`, or take it out."
        if close:
            hint = f"To alter `{close}`, spell it so and put it under `change`."
        message = f"Nothing reads or shows the new {definition.kind} `{definition.name.text}`."
        findings.warn("unread", message, definition.name.span, hint)
