"""Moves an error that shows in a base to the line of the house rule that caused it."""

import re
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import replace
from functools import cache

from rulewright.base.allowance import Allowance
from rulewright.base.diagnostics import Diagnostic
from rulewright.base.names import name_key
from rulewright.base.spans import Span
from rulewright.loading.book import Book, Ruleset
from rulewright.loading.shapes import SECTIONS

_QUOTED = re.compile(r"`([^`]*)`")
_WORD = re.compile(r"\w+")
_MOST_CHECKS, _MOST_COMPARED = 24, 500_000
"""Past either, an error stays where it shows."""


def blamer(
    book: Book, errors_of_first: Callable[[int], list[Diagnostic]]
) -> Callable[[Diagnostic], Diagnostic]:
    """`errors_of_first(n)` checks the first n rulesets by themselves."""
    allowance = Allowance(_MOST_COMPARED)

    @cache
    def faults(count: int) -> set[tuple[str, Span | None]]:
        return {(found.code, found._span) for found in errors_of_first(count)}

    def blame(error: Diagnostic) -> Diagnostic:
        span, total = error._span, len(book.rulesets)
        home = book.ruleset_of(span.source) if span else None
        if error.severity != "error" or span is None or home in (None, book.rulesets[-1]):
            return error
        size = len(book.definitions) + len(book.alterations) + len(span.source.text) // 5000
        if faults.cache_info().currsize >= _MOST_CHECKS or not allowance.take(size):
            return error
        assert home is not None
        counts = range(book.rulesets.index(home) + 1, total)
        first = counts.start + bisect_left(
            counts, True, key=lambda n: (error.code, span) in faults(n)
        )
        culprit = book.rulesets[first - 1]
        if culprit is home:
            return error
        cause, removed = _cause(book, culprit, error, span)
        return replace(
            error,
            message=f"This breaks `{home.name}`: {error.message[0].lower()}{error.message[1:]}",
            _span=cause,
            hint="Change or remove what uses it, too." if removed else error.hint,
            _offer=None,  # it would go in the base
            _related=(
                ("it shows here", span),
                *(related for related in error._related if related[1] != cause),
            ),
        )

    return blame


def _cause(book: Book, culprit: Ruleset, error: Diagnostic, span: Span) -> tuple[Span, bool]:
    """Its line that has most to do with the error, and whether it removes something."""
    source, root = culprit.document.source, culprit.document.root
    for _, other in error._related:
        if other.source is source:
            return other, False
    named = {name_key(name) for name in (span.text, *_QUOTED.findall(error.message))}
    near = set(_WORD.findall(name_key(span.source.line(span.line)[:1000]).replace("_", " ")))
    spans = ((key, definition.name.span) for key, definition in book.definitions.items())
    starts = {
        at.start: key for key, at in spans if at.source is span.source and at.start <= span.start
    }
    around = starts[max(starts)] if starts else None

    def closeness(path: tuple[str, ...]) -> tuple[bool, ...]:
        mentioned = set(path[0].split("_")) <= near
        return path[-1] in named, path[0] in named, path[0] == around, mentioned

    lines = [
        (closeness(alteration.path), alteration.span, alteration.verb == "remove")
        for alteration in book.alterations
        if alteration.by is culprit
    ]
    for section in SECTIONS:
        lines += ((closeness((name.key,)), name.span, False) for name, _ in root.within(section))
    _, cause, removed = max(lines, key=lambda line: line[0], default=((), root["name"].span, False))
    return cause, removed
