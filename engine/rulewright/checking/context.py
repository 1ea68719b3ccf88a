"""What the parts of the checker share while they work, and the order that rules are typed in."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from rulewright.base.allowance import Allowance
from rulewright.base.errors import AlreadyReportedError, Findings, RulesError
from rulewright.base.names import name_key, tidy
from rulewright.base.offers import offer
from rulewright.base.spans import Span
from rulewright.base.text import Text
from rulewright.checking import work
from rulewright.checking.ordering import needed_first
from rulewright.checking.symbols import Symbols
from rulewright.checking.totals import Totals
from rulewright.loading.book import Book
from rulewright.loading.yaml.nodes import Node
from rulewright.model import operations as ops
from rulewright.model.constants import folded
from rulewright.model.definitions import Column, Dependency, Rule, Slot, Table, Value
from rulewright.model.dependencies import read_by
from rulewright.model.expressions import (
    Call,
    Const,
    Expr,
    Op,
    Stored,
    Variable,
    constant_values,
    walk,
)
from rulewright.model.kinds import RuleKind
from rulewright.model.model import Model
from rulewright.model.operation_parts import Operation, Site
from rulewright.model.types import FLAG, TEXT, UNKNOWN, Type
from rulewright.syntax import tree
from rulewright.syntax.habits import mod_as_a_name
from rulewright.syntax.parser import Parser

_STRING = re.compile(r'"[^"]*"')
_HYPHENATED = re.compile(r"(?<!\w)[^\W\d]\w*(?:-\w+)+")
_BEFORE_MOD = re.compile(r"\b(\w+) +mod\b", re.I)
_LONGEST_NAME = 6
_WORK_A_CHARACTER = 25
_BITS_A_STEP = 100
_ANALYSIS = 3_000_000


@dataclass
class _InUse:
    model: Model
    variables: set[str]

    def __contains__(self, key: object) -> bool:
        return key in self.model.names or key in self.model.words or key in self.variables


class Constant(NamedTuple):
    """A place whose value must be known before play."""

    what: str
    hint: str

    def unmet(self, span: Span) -> RulesError:
        message = f"{self.what} must be a constant, so it can read nothing and roll nothing."
        return RulesError("not-constant", message, span, self.hint)


class Context:
    def __init__(
        self,
        model: Model,
        findings: Findings,
        book: Book | None = None,
        symbols: Symbols | None = None,
    ) -> None:
        self.model = model
        self.book = book or Book()
        self.variables: set[str] = set()
        """The key of every local name so far."""
        self.parser = Parser(model.units, model.limits, _InUse(model, self.variables))
        self.findings = findings
        self.symbols = symbols or Symbols()
        self.rules: list[Rule] = []
        self.dice_free: list[tuple[Expr, str]] = []
        """Formulas that may roll no dice, and what each one is."""
        self.typed: list[Callable[[], None]] = []
        """Work that needs every rule to have its type first."""
        self.later: list[Callable[[], None]] = []
        """Work that needs every table to be filled in first."""
        self.skipped: list[Callable[[], object]] = []
        """Work that records the names in text that an error may have kept from being checked."""
        self.constant: Constant | None = None
        """What is being checked, while it is something that must be a constant."""
        self.rolled_columns: dict[Dependency, Table] = {}
        self.read_through: set[str] = set()
        """The key of each definition that is read through a character."""
        self.given_totals: set[Table] = set()
        """The rolled tables that a formula gives a total, in place of their own roll."""
        self.previous: dict[object, Expr] = {}
        self.previous_depth = 0
        self._untyped: dict[Rule, Callable[[], None]] = {}
        self._wanted: dict[Rule, None] = {}
        self.work = work.Work(model.limits)
        self.analysis = Allowance(_ANALYSIS)
        """For finding out what dice can give, and for warnings."""
        self.totals = Totals(model.limits, self.analysis)

    def _count_reading(self, text: Text) -> None:
        """`previous` copies steps, so that a few small files could hold millions."""
        cost = work.STEP + _WORK_A_CHARACTER * len(text.text)
        self.work.spend_on_repeat(text, cost, text.span, work.COPIED)

    @cached_property
    def changed_from(self) -> dict[Span, Node | None]:
        """What stood at each place that a house rule changes, by where its new value is."""
        changes = (change for change in self.book.alterations[::-1] if change.verb == "change")
        return {change.after.span: change.before for change in changes if change.after}

    def parts_behind(self, expr: Expr | None) -> Iterator[Expr]:
        """Its parts, and those of the rules that it reads, while there is allowance for them."""
        pending, seen = [expr], set()
        while pending:
            for part in walk([pending.pop()]):
                if not self.analysis.take(1):
                    return
                yield part
                if isinstance(node := read_by(part), Rule | Column) and node not in seen:
                    seen.add(node)
                    pending += node.formulas()

    def rank(self, span: Span) -> int:
        """Higher for a place in a ruleset that is laid later."""
        ruleset = self.book.ruleset_of(span.source)
        return self.book.rulesets.index(ruleset) if ruleset else -1

    # Each text is parsed once, so that checking it again replaces what `symbols` says of it.

    def parse(self, text: Text) -> tree.Formula:
        self._count_reading(text)
        if text not in self.symbols.formulas:
            self._refuse_split_names(text)
            self.symbols.formulas[text] = self.parser.formula(text)
        return self.symbols.formulas[text]

    def parse_step(self, text: Text) -> tree.Step:
        self._count_reading(text)
        if text not in self.symbols.steps:
            self._refuse_split_names(text)
            self.symbols.steps[text] = self.parser.step(text)
        return self.symbols.steps[text]

    def parse_loop(self, text: Text) -> tree.Loop:
        if text not in self.symbols.loops:
            self._refuse_split_names(text)
            self.symbols.loops[text] = self.parser.loop(text)
        return self.symbols.loops[text]

    def _refuse_split_names(self, text: Text) -> None:
        """`cold-modifier` would quietly subtract, and `con mod + 1` take a remainder."""
        plain = _STRING.sub(lambda found: " " * len(found[0]), tidy(text.text))
        for found in _BEFORE_MOD.finditer(plain) if "mod" in plain.lower() else ():
            if name_key(f"{found[1]}_mod") in self.model.names:
                raise mod_as_a_name(found[1], text.at(*found.span()))
        for found in _HYPHENATED.finditer(plain):
            words = found[0].split("-")
            for first in range(len(words) - 1):
                for last in range(min(len(words), first + _LONGEST_NAME), first + 1, -1):
                    joined = "_".join(words[first:last])
                    key = name_key(joined)
                    if key in self.model.names or key in self.model.words:
                        start = found.start() + sum(len(word) + 1 for word in words[:first])
                        span = text.at(start, start + len(joined))
                        message = "In a formula, a hyphen is a minus sign."
                        hint = offer(
                            "Write `{}`, or put spaces around the minus to subtract.", joined
                        )
                        raise RulesError("hyphen-in-name", message, span, hint)

    def add_slot(self, slot: Slot) -> Slot:
        self.count_mask(self.model.add_slot(slot))
        return slot

    def count_mask(self, node: Dependency) -> None:
        """Each definition keeps a bit for every slot up to the last one that it reads."""
        self.work.spend(node.slots.bit_length() // _BITS_A_STEP, node.span, work.MANY_SLOTS)

    def op(
        self, operation: Operation, kind: Type, span: Span, operands: list[Expr], detail: Any = None
    ) -> Expr:
        """An operation, or its result where every operand is a constant."""
        require_typed(*operands)
        if operation.cost == "items":
            fixed = (operand.value for operand in operands if isinstance(operand, Const))
            length = sum(len(value) for value in fixed if isinstance(value, tuple | str))
            self.work.spend(length // 4, span, work.LONG_LISTS)
        if operation.work and (values := constant_values(operands)):
            amount = operation.work(Site(self.model.limits, span, detail), *values)
            self.work.spend(amount, span, work.LARGE_RESULT)
        op = Op(kind, span, operation, operands, detail)
        return op if operation.explained else folded(op, self.model.limits)

    def text(self, span: Span, pieces: list[Expr]) -> Expr:
        return self.op(ops.text, TEXT, span, pieces, [piece.type for piece in pieces])

    def all_of(self, span: Span, conditions: list[Expr]) -> Expr:
        return self.op(ops.every, FLAG, span, conditions) if conditions[1:] else conditions[0]

    def part(self, name: str, kind: RuleKind, body: Expr) -> Rule:
        """A formula as a rule of its own, so that it is computed once and can be explained."""
        self.work.spend_on_name(name, body.span)
        rule = Rule(name, kind, body.span, type=body.type, body=body)
        self.rules.append(rule)
        return rule

    def as_rule(self, name: str, body: Expr) -> Expr:
        """The formula as a read of a rule, so that play computes it once for each change."""
        if isinstance(body, Const | Stored) or (isinstance(body, Call) and not body.arguments):
            return body
        return Call(body.type, body.span, self.part(name, "condition", body), [])

    def read(self, value: Value, span: Span, *, base: bool = False) -> Expr:
        if value.final and not base:
            value = value.final
        kind = self.type_of(value, span)
        if isinstance(value, Slot):
            return Stored(kind, span, value)
        assert isinstance(value, Rule)
        return Call(kind, span, value, [])

    def infer(self, rule: Rule, job: Callable[[], None]) -> None:
        """Have `job` give the rule its body and its type, once those that it reads have theirs."""
        self._untyped[rule] = job

    def is_typed(self, value: Value) -> bool:
        return (value.final or value) not in self._untyped

    def type_of(self, value: Value, span: Span) -> Type:
        if self.constant:
            raise self.constant.unmet(span)
        if isinstance(value, Rule) and value in self._untyped:
            self._wanted[value] = None
            return UNKNOWN
        return value.type

    def infer_all(self) -> None:
        """A job that meets untyped rules is thrown away, and run again after theirs."""

        def wanted(rule: Rule) -> Iterator[Rule]:
            while rule in self._untyped:
                yield from (other for other in self._attempt(rule) if rule in self._untyped)

        def give_up(loop: list[Rule]) -> None:
            self.refuse_loop(loop)
            loop[-1].type, loop[-1].body = UNKNOWN, None
            del self._untyped[loop[-1]]

        list(needed_first(list(self._untyped), wanted, give_up))

    def refuse_loop(self, loop: Sequence[Dependency]) -> None:
        searched = (formula for node in loop[:6] for formula in walk(node.formulas()))
        self.work.spend(10 * (len(loop) + sum(1 for _ in searched)), loop[0].span, work.LOOPS)
        self.findings.add(_loop_error(loop, self.read_through, self.rolled_columns))

    def _attempt(self, rule: Rule) -> list[Rule]:
        findings, self.findings = self.findings, Findings()
        lengths = len(self.rules), len(self.dice_free), len(self.later)
        self._wanted = {}
        with self.findings.collecting():
            self._untyped[rule]()
        if self._wanted:
            del self.rules[lengths[0] :], self.dice_free[lengths[1] :], self.later[lengths[2] :]
            self.previous.clear()
        else:
            findings.merge(self.findings)
            del self._untyped[rule]
        self.findings = findings
        return list(self._wanted)


def unknown(span: Span) -> Const:
    """Stands for a formula whose error has been reported."""
    return Const(UNKNOWN, span, None)


def require_typed(*parts: Expr | Variable | Value | None) -> None:
    """Give up quietly if any of these has a fault, which has been reported."""
    if any(part and part.type is UNKNOWN for part in parts):
        raise AlreadyReportedError


def _loop_error(
    loop: Sequence[Dependency], read_through: set[str], rolled: dict[Dependency, Table]
) -> RulesError:
    """Each of `loop` depends on the next, and the last on the first."""
    steps = [node for n, node in enumerate(loop) if node.name != loop[n - 1].name] or [loop[0]]
    path = " → ".join(node.name for node in (*steps[:30], steps[0]))
    related = [(f"through `{node.name}`", node.span) for node in steps[1:6]]
    if all(node.kind == "action" for node in loop):
        message = f"An action cannot run itself, and this one does: {path}."
        first, *others = map(_call_in, loop[:6], (*loop[1:], loop[0]))
        related = [(label, span) for (label, _), span in zip(related, others, strict=True)]
        return RulesError("loop", message, first, "Use a trigger to repeat it.", related)
    hint = "Work one of them out without the others."
    if len(steps) == 1:
        hint = "Under `change`, write `previous` for its old value. Elsewhere, use an effect."
    if any(name_key(node.name) in read_through for node in loop):
        hint = "Another character's copy counts too. Read what it is worked out from instead."
    hint = _for_rolled_tables(loop, {rolled[node] for node in loop if node in rolled}) or hint
    for node, following in zip(loop, (*loop[1:], loop[0]), strict=True):
        if isinstance(node, Rule) and node.base and node.base is not following:
            hint = f"Read `base({node.name})`, its value before effects, in place of `{node.name}`."
    message = f"`{steps[0].name}` depends on itself: {path}."
    return RulesError("loop", message, steps[0].span, hint, related)


def _for_rolled_tables(loop: Sequence[Dependency], tables: set[Table]) -> str | None:
    if not tables:
        return None
    if len(tables) > 1:
        return "Two tables cannot lead to each other. Copy the rows that one needs into it."
    if any(node.kind == "rule" for node in loop):
        return "A row may roll on its own table again, but not through a rule."
    return "Leave the brackets empty. Such a roll is repeated until it misses this row."


def _call_in(action: Dependency, other: Dependency) -> Span:
    calls = (expr for expr in walk(action.formulas()) if isinstance(expr, Call))
    return next(call.span for call in calls if call.target is other)
