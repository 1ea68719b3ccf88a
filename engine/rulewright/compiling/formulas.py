"""Writes formulas as Python expressions."""

import ast
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from rulewright.base.spans import Span
from rulewright.checking.formulas.dice import fixed_term
from rulewright.compiling import templates as py
from rulewright.compiling.layout import LISTENER, WORK, place
from rulewright.compiling.runtime import unset
from rulewright.model.definitions import Column, Rule
from rulewright.model.expressions import (
    Applied,
    Call,
    Const,
    Each,
    Expr,
    If,
    Local,
    Op,
    Roll,
    Stored,
    Variable,
    walk,
)
from rulewright.model.types import TEXT, ListOf
from rulewright.values.numbers import ROUNDINGS

if TYPE_CHECKING:
    from rulewright.compiling.program import Batch

_NODES_A_STEP = 6
_LONGEST_INLINE_SUM = 12
_MAY_GROW = ("divide", "mod", "power", "convert", "round_to", "multiply", "best_and_worst")
_GOES_THROUGH_LISTS = ("compare", "within", "join", "items", "without", "text")

# For each fold: what comes first, what is done with each VALUE, and the result.
_FOLDS = {
    "sum": ("total = 0", "total = VALUE", "return total"),
    "count": ("total = 0", "total += 1", "return total"),
    "any": ("pass", "if VALUE: return True", "return False"),
    "all": ("pass", "if not VALUE: return False", "return True"),
    "list": ("found = []", "found.append(VALUE)", "return tuple(found)"),
    "min": ("found = []", "found.append(VALUE)", "return EXTREME(SPAN, 'min', found)"),
    "max": ("found = []", "found.append(VALUE)", "return EXTREME(SPAN, 'max', found)"),
}


def python_operator(
    expr: Op, operands: list[ast.expr], constant: Callable[[Any], ast.expr]
) -> ast.expr | None:
    """Python's own operator, where that does just what `Operations` does."""
    match expr.name, operands:
        case "compare", _:
            return py.comparison(expr.detail, operands)
        case "every", _:
            return py.every(operands)
        case "some", _:
            return py.some(operands)
        case "opposite", [flag]:
            return py.formula("not A", A=flag)
        case "negate", [number]:
            return py.formula("-A", A=number)
        case "round", [number]:
            return py.call(constant(ROUNDINGS[expr.detail]), number)
        case "within", [item, items]:
            return py.formula("A in B", A=item, B=items)
        case "or_else", [latest, base]:
            return py.formula("(A or (B,))[0]", A=latest, B=base)
        case "min" | "max", [left, right] if not any(type(one) is Applied for one in expr.operands):
            sign = "<=" if expr.name == "min" else ">="
            if all(isinstance(one, ast.Name | ast.Constant) for one in operands):
                return py.formula(f"A if A {sign} B else B", A=left, B=right)
        case "multiply", [left, right]:
            return py.formula("A * B", A=left, B=right)
    return None


class FormulaWriter:
    """Writes one function. `t` is a scratch name, always read straight after it is set."""

    def __init__(self, batch: "Batch") -> None:
        self.batch = batch
        self.program = batch.program
        self.layout = batch.program.layout
        self.runtime = batch.program.runtime
        self.constant = batch.constant
        self.listener = py.formula("s[PLACE]", PLACE=LISTENER)
        self.names: dict[Variable, ast.Name] = {}
        self.size = 0

    def local(self, variable: Variable) -> ast.Name:
        if variable not in self.names:
            self.names[variable] = self.batch.fresh("v")
        return self.names[variable]

    def cost(self) -> int:
        return 1 + self.size // _NODES_A_STEP

    def counting(self) -> list[ast.stmt]:
        """Counts the work of what has been written so far."""
        return py.block("s[WORK] -= COST", WORK=WORK, COST=self.cost())

    def paying(self, span: Span, work: ast.expr | None = None) -> list[ast.stmt]:
        """Counts it, and stops at the limit."""
        return py.block(
            "s[WORK] -= COST\nif s[WORK] < 0: SPEND(s, SPAN, 0)",
            WORK=WORK,
            COST=work or self.cost(),
            SPEND=self.constant(self.runtime.spend),
            SPAN=self.constant(span),
        )

    def rule(self, rule: Rule) -> tuple[list[ast.Name], list[ast.stmt]]:
        assert rule.body is not None
        parameters = [self.local(one) for one in rule.parameters]
        value = self.value(rule.body)
        if rule not in self.layout.kept:
            return parameters, self.paying(rule.span) + py.block("return VALUE", VALUE=value)
        # It runs once for each change, so whoever makes the changes can watch the limit.
        keep = py.block("s[PLACE] = t = VALUE\nreturn t", PLACE=self.layout.kept[rule], VALUE=value)
        return [], self.counting() + keep

    def value(self, expr: Expr) -> ast.expr:
        self.size += 1
        match expr:
            case Const():
                return self.constant(expr.value)
            case Local():
                return self.local(expr.variable)
            case Stored():
                return self._stored(expr)
            case Call():
                return self.call(expr)
            case Op():
                return self.operation(expr)
            case If():
                return self.choice(expr)
            case Applied():
                return py.formula(
                    "AMOUNT if ACTIVE else IDLE",
                    ACTIVE=self.value(expr.active),
                    AMOUNT=self.value(expr.amount),
                    IDLE=self.constant(expr.idle),
                )
            case Each():
                return self._each(expr)
        assert isinstance(expr, Roll)
        return self._roll(expr)

    def choice(self, expr: If) -> ast.expr:
        test = self.test(expr.condition)
        then, otherwise = self.value(expr.then), self.value(expr.otherwise)
        return py.formula("THEN if TEST else OTHERWISE", TEST=test, THEN=then, OTHERWISE=otherwise)

    def test(self, condition: Expr) -> ast.expr:
        """The condition of an `if` that somebody wrote."""
        return self.value(condition)

    def _stored(self, expr: Stored) -> ast.expr:
        slot = expr.slot
        if slot.kind != "input" or slot.default:
            return py.formula("s[PLACE]", PLACE=place(slot))
        return py.formula(
            "s[PLACE] if s[PLACE] is not None else UNSET(READ)",
            PLACE=place(slot),
            UNSET=self.constant(unset),
            READ=self.constant(expr),
        )

    def call(self, expr: Call) -> ast.expr:
        rule = expr.target
        assert isinstance(rule, Rule)
        if rule in self.layout.kept:
            template = "s[PLACE] if s[PLACE] is not None else RULE(s)"
            return py.formula(template, PLACE=self.layout.kept[rule], RULE=self.batch.need(rule))
        if isinstance(rule.body, Const) and not rule.parameters:
            return self.constant(rule.body.value)
        function = self.batch.need(rule)
        written = [parameter for parameter, _ in expr.arguments]
        values = [self.value(argument) for _, argument in expr.arguments]
        if written == rule.parameters:
            return py.call(function, py.name("s"), *values)
        # Named arguments are computed as they are written, since that is how their dice fall.
        order = [py.formula("t[N]", N=written.index(one)) for one in rule.parameters]
        template = "(t := VALUES) and RULE(s, ORDER)"
        return py.formula(template, VALUES=py.items(values), RULE=function, ORDER=order)

    def operation(self, expr: Op) -> ast.expr:
        name = expr.name
        if name == "column":
            return self.cell(expr, self.value(expr.operands[0]))
        if name == "add":
            return self._sum(expr)
        operands = [self.value(operand) for operand in expr.operands]
        if name in _GOES_THROUGH_LISTS:
            operands = [*map(self.measured, expr.operands, operands)]
        inline = python_operator(expr, operands, self.constant)
        if inline is None:
            self.size += _NODES_A_STEP + len(operands)
            method = self.constant(getattr(self.runtime.operations, name))
            inline = py.call(
                method, self.constant(expr.span), self.constant(expr.detail), *operands
            )
        return self.weighed(inline, expr.span) if name in _MAY_GROW else inline

    def _sum(self, expr: Op) -> ast.expr:
        if len(expr.operands) > _LONGEST_INLINE_SUM:
            terms = py.items([self.value(term) for term in expr.operands])
            self.size += _NODES_A_STEP * len(expr.operands)
            total = self.constant(self.runtime.operations.total)
            return self.weighed(py.call(total, self.constant(expr.span), terms), expr.span)
        total = self.value(expr.operands[0])
        for term in expr.operands[1:]:
            total = py.formula("A + B", A=total, B=self.value(term))
        return self.weighed(total, expr.span)

    def weighed(self, number: ast.expr, span: Span) -> ast.expr:
        return py.formula(
            "t if type(t := NUMBER) is int and LOW < t < HIGH else WEIGH(s, SPAN, t)",
            NUMBER=number,
            LOW=-self.runtime.small,
            HIGH=self.runtime.small,
            WEIGH=self.constant(self.runtime.weigh),
            SPAN=self.constant(span),
        )

    def measured(self, expr: Expr, value: ast.expr) -> ast.expr:
        if not isinstance(expr.type, ListOf) and expr.type != TEXT:
            return value
        measure = self.constant(self.runtime.measure)
        return py.call(measure, py.name("s"), self.constant(expr.span), value)

    def cell(self, expr: Op, row: ast.expr) -> ast.expr:
        column: Column = expr.detail
        cell = py.formula("ROW.cells[NUMBER]", ROW=row, NUMBER=column.number)
        if not column.formulas:
            return cell
        return py.formula(
            "READERS[t](s) if type(t := CELL) is RULE else t",
            READERS=self.constant(self.program.readers),
            CELL=cell,
            RULE=self.constant(Rule),
        )

    def _each(self, expr: Each) -> ast.expr:
        """A function of its own, which is given the local names that it reads."""
        source = self.value(expr.source)
        read = (one.variable for one in walk([expr.value, expr.condition]) if type(one) is Local)
        outer = [variable for variable in dict.fromkeys(read) if variable in self.names]
        inner = self.sibling(outer)
        item = inner.local(expr.variable)
        first, each, last = _FOLDS[expr.fold]
        test = inner.value(expr.condition) if expr.condition else None
        value = inner.item(expr) if expr.fold != "count" else None
        if expr.fold == "sum":
            value = inner.weighed(py.formula("total + VALUE", VALUE=value), expr.span)
        step = py.block(each, VALUE=value)
        extreme, span = self.constant(self.runtime.operations.extreme), self.constant(expr.span)
        body = [
            *inner.paying(expr.span, py.formula("1 + len(items) * COST", COST=inner.cost())),
            *py.block(first),
            *py.block(
                "for ITEM in items: STEP",
                ITEM=item,
                STEP=py.when(test, step) if test else step,
            ),
            *py.block(last, EXTREME=extreme, SPAN=span),
        ]
        names = [self.names[variable] for variable in outer]
        function = self.batch.define([py.name("items"), *names], body)
        return py.call(function, py.name("s"), source, *names)

    def item(self, expr: Each) -> ast.expr:
        return self.value(expr.value)

    def sibling(self, shared: Sequence[Variable]) -> "FormulaWriter":
        other = self.program.writer(self.batch)
        other.names = {variable: self.names[variable] for variable in shared}
        return other

    def _roll(self, expr: Roll) -> ast.expr:
        term: Any = fixed_term(expr)
        if term:
            term = self.constant(term)
        else:
            count = self.value(expr.count)
            sides = self.value(expr.sides) if expr.sides else py.literal(None)
            numbers = [self.value(number) for _, _, number in expr.suffixes]
            self.size += 4 * _NODES_A_STEP
            term = py.call(
                self.constant(self.runtime.term), self.constant(expr), count, sides, *numbers
            )
        return self.tell("roll", self.constant(expr), term)

    def tell(self, what: str, *arguments: ast.expr) -> ast.expr:
        """A call of one of the listener's methods."""
        return py.call(py.formula(f"LISTENER.{what}", LISTENER=self.listener), *arguments)
