"""Offers the unit that stood at a place, where a house rule has put a number without one."""

from contextlib import suppress
from dataclasses import replace

from rulewright.base.diagnostics import Diagnostic
from rulewright.base.errors import Findings, RulewrightError
from rulewright.base.limits import Limits
from rulewright.base.offers import offer
from rulewright.base.spans import Span
from rulewright.checking.context import Context
from rulewright.checking.definitions.units import define_units
from rulewright.checking.work import TooMuchWorkError
from rulewright.loading.book import Book
from rulewright.loading.yaml.nodes import Node, Scalar, long_form
from rulewright.model.model import Model
from rulewright.syntax import tree
from rulewright.values.unit_table import UnitTable


def offer_lost_units(book: Book, limits: Limits, findings: Findings) -> None:
    """For errors that stand at a house rule's line, as they do once they have been blamed."""
    context = Context(Model(limits, UnitTable()), Findings(), book)
    with suppress(TooMuchWorkError):
        define_units(context)
    hints: dict[Span | None, str] = {}
    for change in book.alterations:
        old, new = _amount(context, change.before), _amount(context, change.after)
        if old and old.unit and new and not new.unit:
            amount = f"{new.span.text} {old.unit.name}"
            hint = offer("Write `{}`, or whichever unit you mean.", amount, span=new.span)
            hints[change.span] = hints[new.span] = hint + f" It was `{old.span.text}`."

    def hinted(error: Diagnostic) -> Diagnostic:
        is_about_units = error.code in ("missing-unit", "wrong-unit")
        return replace(error, hint=hints.get(error._span, error.hint)) if is_about_units else error

    findings.rewrite(hinted)


def _amount(context: Context, node: Node | None) -> tree.Number | tree.Dice | None:
    """The number or the dice that a place holds by itself, with any sign in its span."""
    text = node and long_form(node, "is").get("is")
    if isinstance(text, Scalar):
        with suppress(RulewrightError):
            whole = context.parser.formula(text)
            amount = whole.operand if isinstance(whole, tree.Unary) else whole
            if isinstance(amount, tree.Number | tree.Dice):
                return replace(amount, span=whole.span)
    return None
