"""Warnings about rules that work, but hardly as they were meant to."""

import re
from collections.abc import Iterator

from rulewright.base.errors import Findings
from rulewright.base.names import name_key, nearest
from rulewright.checking.context import Context
from rulewright.checking.lints.outcomes import impossible_outcomes
from rulewright.loading.book import Book
from rulewright.loading.shapes import JOINED, KINDS
from rulewright.loading.yaml.nodes import Items, Mapping, Node, Scalar
from rulewright.model.definitions import Action, Check, Rule
from rulewright.model.dependencies import read_by
from rulewright.model.expressions import Call, Cell, Expr, If, parts
from rulewright.model.steps import Step

_WORD = re.compile(r"\w+")
Reads = dict[str, Expr]


def lint(context: Context) -> None:
    model, findings = context.model, context.findings
    _warn_of_unread(context.book, findings)
    for named in model.names.values():
        if isinstance(named, Action):
            _random_reads(named.steps, {}, findings)
        for outcome, why in impossible_outcomes(model, named) if isinstance(named, Check) else ():
            message = f"The outcome `{outcome.name}` cannot happen: {why}."
            hint = "Outcomes are tried from the top, and the first that holds is the result."
            findings.warn("impossible-outcome", message, outcome.span, hint)
    for trigger in model.triggers:
        _random_reads(trigger.steps, {}, findings)


def _words(root: Node) -> Iterator[str]:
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
            pending += (
                part for entry in node if entry.name.key not in ("text", "ruling") for part in entry
            )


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
        places += (body for key in (*KINDS, "examples") for _, body in root.within(key))
    read = set(_words(Items(places, places[0].span)))
    for number, definition in enumerate(
        definition for key, definition in new.items() if key not in read
    ):
        names = (old.name for old in book.definitions.values())
        others = (
            name.text for name in names if name.span.source is not definition.name.span.source
        )
        close = nearest(definition.name.text, others) if number < 20 else None
        hint = "Use it in a formula, an example or `show`, or take it out."
        if close:
            hint = f"To alter `{close}`, spell it so and put it under `change`."
        message = f"Nothing reads or shows the new {definition.kind} `{definition.name.text}`."
        findings.warn("unread", message, definition.name.span, hint)


def _random_reads(steps: list[Step], before: Reads, findings: Findings) -> Reads:
    """Only one of a step's branches runs, so they are not held against each other."""
    seen = dict(before)
    for step in steps:
        for expr in step.parts().formulas:
            _note_reads(expr, seen, findings)
        for after in [
            _random_reads(block, seen, findings) for block in step.parts().blocks if block
        ]:
            seen |= after
    return seen


def _note_reads(expr: Expr, seen: Reads, findings: Findings) -> None:
    if isinstance(expr, If):
        _note_reads(expr.condition, seen, findings)
        otherwise = dict(seen)
        _note_reads(expr.then, seen, findings)
        _note_reads(expr.otherwise, otherwise, findings)
        seen |= otherwise
        return
    for part in parts(expr):
        _note_reads(part, seen, findings)
    if not _looks_like_a_value(expr):
        return
    written = expr.span.text.strip("() ")
    first = seen.setdefault(name_key(written), expr)
    if first.span != expr.span:
        message = f"`{written}` is rolled afresh each time it is read, and this is the second time."
        hint = f"To use one roll twice, begin with `let rolled = {written}`."
        findings.warn("rolled-twice", message, expr.span, hint, [("the first time", first.span)])


def _looks_like_a_value(expr: Expr) -> bool:
    """A random rule or column. With brackets after it, a second roll is no surprise."""
    if isinstance(expr, Call) and isinstance(rule := expr.target, Rule):
        return rule.random and rule.kind in ("rule", "final") and not rule.parameters
    column = read_by(expr) if isinstance(expr, Cell) else None
    return column is not None and column.random and "(" not in expr.span.text
