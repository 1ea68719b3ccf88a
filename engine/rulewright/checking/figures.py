"""Gives a rule that is one fixed figure another value, without checking everything again.

A formula that reads a rule keeps only a call and its type. The one check that can fail on the value
behind a call is whether a table's rows cover its roll, so a rule that a roll reads is left out.
Warnings do look at values, and nobody who asks for odds at a point is shown them.
"""

from collections.abc import Iterable
from dataclasses import replace

from rulewright.base.errors import Findings
from rulewright.checking.checker import Checked
from rulewright.checking.context import Context
from rulewright.checking.formulas.scope import Scope
from rulewright.checking.work import reporting_work
from rulewright.loading.book import Book
from rulewright.loading.yaml.nodes import long_form
from rulewright.model.definitions import Rule, Table
from rulewright.model.dependencies import all_read
from rulewright.model.expressions import Const
from rulewright.model.model import Model
from rulewright.model.types import FLAG, Number, Type


def with_figures(checked: Checked, book: Book, keys: Iterable[str]) -> Checked | None:
    """The model of `book`, which differs from the checked one only in these rules' formulas.

    None where it must be checked in full. Otherwise `checked` is altered, and of no further use.
    """
    model, figures = checked.model, {}
    rolls = (named.roll for named in model.names.values() if isinstance(named, Table))
    rolled = all_read(roll.body for roll in rolls if roll)
    for key in keys:
        rule = model.names.get(key)
        if not (isinstance(rule, Rule) and _is_figure(rule)) or rule in rolled:
            return None
        if (figure := _figure(model, book, rule, key)) is None:
            return None
        figures[rule] = figure, long_form(book.definitions[key].body, "is").entries["is"]
    for rule, (figure, written) in figures.items():
        checked.symbols.bodies[rule].entries["is"] = written
        rule.body = checked.symbols.placed[written.value] = figure
    model = replace(model)  # a copy has none of the cached properties
    checked.texts.follow(model, book)
    return Checked(model, book, checked.symbols)


def _is_figure(rule: Rule) -> bool:
    is_plain = rule.kind == "rule" and not (rule.parameters or rule.final)
    is_simple = isinstance(rule.type, Number) or rule.type == FLAG
    return is_plain and is_simple and isinstance(rule.body, Const)


def _figure(model: Model, book: Book, rule: Rule, key: str) -> Const | None:
    context, body = Context(model, Findings(), book), long_form(book.definitions[key].body, "is")
    wanted = rule.type if "type" in body else None
    with context.findings.collecting(), reporting_work():
        expr = Scope(context, rule.name).place(body["is"], wanted, rule.declared_in)
    if context.findings.count or context.rules or context.later or not isinstance(expr, Const):
        return None
    assert rule.body is not None
    return expr if _is_same(expr.type, rule.body.type) else None


def _is_same(kind: Type, other: Type) -> bool:
    if isinstance(kind, Number) and isinstance(other, Number):
        return kind == other and kind.unit.is_clock == other.unit.is_clock
    return kind == other
