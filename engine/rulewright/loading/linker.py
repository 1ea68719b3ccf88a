"""Follows `extends`, and joins the files into one book: bases first, each once."""

from collections.abc import Sequence

from rulewright.base.errors import AlreadyReportedError, Findings, RulesError
from rulewright.base.limits import Limits
from rulewright.base.spans import Span
from rulewright.loading.book import Book, Ruleset
from rulewright.loading.house.conflicts import Conflicts
from rulewright.loading.house.layer import Layer
from rulewright.loading.resolver import Document, Resolver
from rulewright.loading.shapes import SECTIONS
from rulewright.loading.yaml.nodes import Broken, items_of, scalar


def in_order(documents: Sequence[Document], resolver: Resolver) -> list[Ruleset]:
    """Gives up where a whole file or section is unreadable: all else would follow from that."""
    sorter = _Sorter(resolver)
    for document in documents:
        sorter.visit(document, None)
    if not sorter.is_complete:
        raise AlreadyReportedError
    return list(sorter.rulesets.values())


def link(rulesets: list[Ruleset], limits: Limits, findings: Findings) -> Book:
    book = Book(rulesets)
    conflicts = Conflicts()
    for ruleset in book.rulesets:
        Layer(book, ruleset, conflicts, limits, findings).lay()
    conflicts.report(findings)
    return book


class _Sorter:
    def __init__(self, resolver: Resolver) -> None:
        self.resolver = resolver
        self.rulesets: dict[Document, Ruleset] = {}
        self.stack: list[Document] = []
        self.is_complete = True

    def visit(self, document: Document, named_at: Span | None) -> Ruleset:
        if document in self.rulesets:
            return self.rulesets[document]
        root = document.root
        if document.is_scenario:
            message = f"`{document.source.name}` is a scenario, and a ruleset is needed here."
            hint = "Name the ruleset that its `rules` names."
            raise RulesError("not-a-ruleset", message, named_at or root.span._replace(end=0), hint)
        if document in self.stack:
            loop = [*self.stack[self.stack.index(document) :], document]
            names = " → ".join(member.source.name for member in loop)
            raise RulesError("loop", f"These rulesets extend each other: {names}.", named_at)
        document.validate("ruleset", self.resolver.findings)
        sections = (root.get(key) for key in (*SECTIONS, "add", "change", "remove"))
        if root.damaged or any(isinstance(section, Broken) for section in sections):
            self.is_complete = False
        ruleset = Ruleset(document)
        self.stack.append(document)
        for written in items_of(root.get("extends")):
            was_complete, self.is_complete = self.is_complete, False
            with self.resolver.findings.collecting():
                opened = self.resolver.open_from(scalar(written), document)
                self.is_complete = was_complete
                try:
                    base = self.visit(opened, written.span)
                except RulesError:
                    self.is_complete = False
                    raise
                ruleset.bases |= {base, *base.bases}
        self.stack.pop()
        self.rulesets[document] = ruleset
        return ruleset
