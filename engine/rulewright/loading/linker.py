"""Follows `extends`, and joins the files into one book: bases first, each once."""

from collections.abc import Sequence

from rulewright.base.errors import AlreadyReportedError, Findings, RulesError
from rulewright.base.limits import Limits
from rulewright.base.spans import Span
from rulewright.loading.book import Book, Ruleset
from rulewright.loading.house.budget import Budget
from rulewright.loading.house.conflicts import Conflicts
from rulewright.loading.house.layer import Layer
from rulewright.loading.house.names import Names
from rulewright.loading.resolver import Document, Resolver
from rulewright.loading.shapes import SECTIONS
from rulewright.loading.yaml.nodes import Broken, Node, Scalar, items_of, scalar


def in_order(documents: Sequence[Document], resolver: Resolver) -> list[Ruleset]:
    """Gives up where a whole file or section is unreadable: all else would follow from that."""
    rulesets: dict[Document, Ruleset] = {}
    is_complete = True

    def visit(document: Document, named_at: Span | None, above: tuple[Document, ...]) -> Ruleset:
        nonlocal is_complete
        if document in rulesets:
            return rulesets[document]
        _require_base(document, named_at, above)
        document.validate("ruleset", resolver.findings)
        root, ruleset = document.root, Ruleset(document)
        sections = (root.get(key) for key in (*SECTIONS, "add", "change", "remove"))
        is_complete &= not (root.damaged or any(isinstance(part, Broken) for part in sections))
        for written in _distinct(items_of(root.get("extends")), resolver.limits):
            base = None
            with resolver.findings.collecting():
                opened = resolver.open_from(scalar(written), document)
                base = visit(opened, written.span, (*above, document))
                ruleset.bases |= {base, *base.bases}
            is_complete &= base is not None
        rulesets[document] = ruleset
        return ruleset

    for document in documents:
        visit(document, None, ())
    if not is_complete:
        raise AlreadyReportedError
    return list(rulesets.values())


def link(rulesets: list[Ruleset], limits: Limits, findings: Findings) -> Book:
    book = Book(rulesets)
    budget = Budget(rulesets, limits)
    conflicts, names = Conflicts(budget), Names(book, findings)
    for ruleset in book.rulesets:
        Layer(book, ruleset, conflicts, names, limits, budget, findings).lay()
    conflicts.report(findings)
    if names.report_clashes():
        raise AlreadyReportedError  # one game's formulas would be held against the other's names
    return book


def _distinct(names: list[Node], limits: Limits) -> list[Node]:
    """Each name is looked for among all the files, whether or not it is then found."""
    first: dict[object, Node] = {}
    for name in names:
        first.setdefault(name.text if isinstance(name, Scalar) else name, name)
        if len(first) > limits.files:
            raise limits._passed("files", name.span)
    return list(first.values())


def _require_base(document: Document, named_at: Span | None, above: tuple[Document, ...]) -> None:
    if document.is_scenario:
        message = f"`{document.source.name}` is a scenario, and a ruleset is needed here."
        span = named_at or document.root.span._replace(end=0)
        raise RulesError("not-a-ruleset", message, span, "Name the ruleset that its `rules` names.")
    if document in above:
        loop = [*above[above.index(document) :], document]
        names = " → ".join(member.source.name for member in loop)
        raise RulesError("loop", f"These rulesets extend each other: {names}.", named_at)
