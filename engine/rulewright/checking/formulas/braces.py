"""Explains a fault in a text's braces, which may have been meant as braces and no formula."""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache

from rulewright.base.diagnostics import Diagnostic
from rulewright.base.errors import AlreadyReportedError, Findings
from rulewright.base.names import name_key
from rulewright.base.offers import offer
from rulewright.base.text import Text
from rulewright.checking.context import Context
from rulewright.syntax.lexer import is_dice

_BRACES = re.compile(r"\{\{|\}\}|\{([^{}]*)\}")
_WORD = re.compile(r"[^\W\d]\w*")


@contextmanager
def offering_real_braces(context: Context, text: Text, local: Collection[str]) -> Iterator[None]:
    """Around the checking of a text. An error that is raised inside is recorded."""

    @cache
    def pairs() -> list[re.Match[str]]:
        return [found for found in _BRACES.finditer(text.text) if found[1]]

    def is_known(word: str) -> bool:
        key = name_key(word)
        return key in local or key in context.model.names or is_dice(key)

    def explained(error: Diagnostic) -> Diagnostic:
        span, hint = error._span, error.hint or ""
        if span is None or error.severity != "error" or not text.span.holds(span):
            return error
        place = bisect_right(pairs(), span.start, key=lambda pair: text.at(*pair.span()).start)
        if not place or span.start >= text.at(*pairs()[place - 1].span()).end:
            return error
        inside = pairs()[place - 1][1]
        if len(inside) > 80 or is_known(inside):
            return error
        pair = text.at(*pairs()[place - 1].span())
        words = "Braces fill in a formula. For real ones, write `{}`."
        doubled = offer(words, f"{{{{{inside}}}}}", span=pair)
        if not (hint.startswith("Did you mean") or any(map(is_known, _WORD.findall(inside)))):
            return replace(error, hint=doubled)
        return replace(error, hint=f"{hint} {doubled}".strip()) if error.code == "syntax" else error

    findings, context.findings = context.findings, Findings()
    finished = False
    try:
        with context.findings.collecting():
            yield
            finished = True
    finally:
        context.findings.rewrite(explained)
        findings.merge(context.findings)
        context.findings = findings
    if not finished:
        raise AlreadyReportedError
