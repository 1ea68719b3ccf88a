"""Writes a query as straight-line code, for the values that people really give.

Rules are written out in place, and what depends only on constants or on one table's row is worked
out now. The code has no frame, counts no work and words no error: its size and its numbers are
bounded here, and on anything else it raises, so that the ordinary program answers instead.
"""

import ast
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial, reduce
from typing import Any, TypeAlias, assert_never

from rulewright.base.errors import RulewrightError
from rulewright.base.spans import Span
from rulewright.compiling import templates as py
from rulewright.compiling.formulas import fold_loop, fold_templates, python_operator
from rulewright.compiling.program import Batch
from rulewright.model import expressions as ex
from rulewright.model import operations as ops
from rulewright.model.constants import evaluate
from rulewright.model.definitions import Rule
from rulewright.model.expressions import Expr
from rulewright.model.items import Item
from rulewright.model.operation_parts import Site, too_large
from rulewright.model.types import InlineRow, Number, Row
from rulewright.values.numbers import Fraction

MOST_ITEMS = 32
SMALL_BITS = 64
_MOST_BITS = 1024
"""No operand is longer above or below its fraction line, so no result is much over twice that."""
_MOST_CHARACTERS = 200
_MOST_ROWS = 256
_MOST_PARTS = 2000
_WORK_A_PART = 100


class FallbackError(Exception):
    """This is a case for the ordinary program."""


def require_small(value: Any) -> Any:
    """The value, if it is small, and is neither an inline row nor a cell's formula."""
    kind = type(value)
    if kind is tuple:
        unusual = len(value) > MOST_ITEMS or any(
            type(require_small(item)) is tuple for item in value
        )
    elif isinstance(value, str):
        unusual = len(value) > _MOST_CHARACTERS
    else:
        unusual = kind in (InlineRow, Item, Rule) or _bits(value) > SMALL_BITS
    if unusual:
        raise FallbackError
    return value


def _bits(value: Any) -> int:
    if type(value) not in (int, Fraction):
        return 0
    return int(max(abs(value.numerator), value.denominator).bit_length())


@dataclass
class Known:
    value: Any


@dataclass
class ByRow:
    """Known for each row that a variable may hold."""

    row: ast.expr
    values: dict[Row, Any]


@dataclass
class Held:
    """In a variable. If it is a number, it has at most so many bits above and below the line."""

    name: ast.expr
    bits: int = SMALL_BITS


Value: TypeAlias = Known | ByRow | Held
Names: TypeAlias = dict[object, Value]


def _size(value: Value) -> int:
    if isinstance(value, Held):
        return value.bits
    return max(map(_bits, value.values.values() if isinstance(value, ByRow) else [value.value]))


def _folded(operation: Callable[..., Any], operands: Sequence[Value]) -> Value | None:
    """None where it must wait for the given values. A fault waits too, since it may never arise."""
    tables = [operand for operand in operands if isinstance(operand, ByRow)]
    settled = [operand for operand in operands if not isinstance(operand, Held)]
    if len(settled) < len(operands) or any(table.row is not tables[0].row for table in tables):
        return None

    def result(row: Any) -> Any:
        values = (
            operand.values[row] if isinstance(operand, ByRow) else operand.value
            for operand in settled
        )
        return require_small(operation(*values))

    with suppress(RulewrightError, FallbackError):
        if tables:
            return ByRow(tables[0].row, {row: result(row) for row in tables[0].values})
        return Known(result(None))
    return None


class InlineWriter:
    def __init__(self, batch: Batch, slots: Names) -> None:
        self.batch = batch
        self.limits = batch.program.model.limits
        self.body: list[ast.stmt] = []
        self.preamble: list[ast.stmt] = []
        """Loops that read only an input and its table. Each runs once, before the body."""
        self._loops: dict[object, Held] = {}
        self._unused: dict[ast.expr, list[ast.stmt]] = {}
        self._ready = slots
        """The slots, and the rules that have been computed on every way to this point."""
        self._parts = self._work = 0
        self._repeats = 1
        if too_large(self.limits.digits).bit_length() < 2 * _MOST_BITS + SMALL_BITS:
            raise FallbackError

    def code(self, value: Value) -> ast.expr:
        if isinstance(value, ByRow):
            return py.formula("TABLE[ROW]", TABLE=self.batch.constant(value.values), ROW=value.row)
        if isinstance(value, Known):
            return self.batch.constant(value.value)
        self.preamble += self._unused.pop(value.name, [])
        return value.name

    def _hold(self, code: ast.expr, bits: int | None = None) -> Held:
        """Where its size is not known, or might be too great, it is looked at."""
        if bits is None or bits > _MOST_BITS:
            code, bits = py.call(self.batch.constant(require_small), code), SMALL_BITS
        name = self.batch.fresh("v")
        self.body += py.assign(name, code)
        return Held(name, bits)

    def _conditional_code(self, write: Callable[[], Value]) -> tuple[list[ast.stmt], Value]:
        """What may not run, so that nothing after it can count on it."""
        outer = self.body, self._ready
        self.body, self._ready = body, _ = list[ast.stmt](), dict(self._ready)
        value = write()
        self.body, self._ready = outer
        return body, value

    def value(self, expr: Expr, names: Names) -> Value:
        self._parts += 1
        self._work += _WORK_A_PART * self._repeats
        if self._parts > _MOST_PARTS or self._work > self.limits.work:
            raise FallbackError
        match expr:
            case ex.Const():
                return Known(require_small(expr.value))
            case ex.Local():
                return names[expr.variable]
            case ex.Stored():
                return self._ready[expr.slot]
            case ex.Call(target=Rule() as rule):
                return self._call(
                    rule, {key: self.value(arg, names) for key, arg in expr.arguments}
                )
            case ex.If():
                arms = (partial(self.value, arm, names) for arm in (expr.then, expr.otherwise))
                return self._choice(self.value(expr.condition, names), *arms)
            case ex.Applied():
                amount = partial(self.value, expr.amount, names)
                return self._choice(
                    self.value(expr.active, names), amount, lambda: Known(expr.idle)
                )
            case ex.Each():
                return self._each(expr, names)
            case ex.Cell():
                return self._cell(expr, self.value(expr.row, names))
            case ex.Op() if expr.operation.decisive is not None:
                return self._logic(expr.operands, names, decisive=expr.operation.decisive)
            case ex.Op() if not expr.operation.work:
                return self._operation(expr, [self.value(part, names) for part in expr.operands])
            case ex.Call() | ex.Op() | ex.Roll() | ex.Pick() | ex.Reroll() | ex.Of():
                raise FallbackError
        assert_never(expr)

    def _call(self, rule: Rule, arguments: Names) -> Value:
        assert rule.body is not None
        if arguments:
            return self.value(rule.body, arguments)
        if rule not in self._ready:
            value = self.value(rule.body, {})
            self._ready[rule] = value
        return self._ready[rule]

    def _choice(self, test: Value, then: Callable[[], Value], other: Callable[[], Value]) -> Value:
        if isinstance(test, Known):
            return then() if test.value else other()
        (first, yes), (second, no) = self._conditional_code(then), self._conditional_code(other)
        if not (first or second):
            if yes is no:
                return yes
            if folded := _folded(lambda holds, a, b: a if holds else b, [test, yes, no]):
                return folded
        name = self.batch.fresh("v")
        first += py.assign(name, self.code(yes))
        second += py.assign(name, self.code(no))
        self.body += py.when(self.code(test), first, second)
        return Held(name, max(_size(yes), _size(no)))

    def _logic(self, tests: list[Expr], names: Names, *, decisive: bool) -> Value:
        if len(tests) < 2:
            return self.value(tests[0], names) if tests else Known(not decisive)
        rest, done = (
            partial(self._logic, tests[1:], names, decisive=decisive),
            partial(Known, decisive),
        )
        test = self.value(tests[0], names)
        return self._choice(test, done, rest) if decisive else self._choice(test, rest, done)

    def _evaluated(self, expr: ex.Op, operands: list[Value]) -> Value | None:
        return _folded(lambda *values: evaluate(expr, values, self.limits), operands)

    def _applied(self, function: Any, span: Span, detail: Any, *codes: ast.expr) -> ast.expr:
        site = self.batch.constant(Site(self.limits, span, detail))
        return py.call(self.batch.constant(function), site, *codes)

    def _operation(self, expr: ex.Op, operands: list[Value]) -> Value:
        if expr.operation in (ops.add, ops.multiply):
            return reduce(partial(self._arithmetic, expr), operands)
        if known := self._evaluated(expr, operands):
            return known
        codes, bits = [*map(self.code, operands)], max(map(_size, operands), default=0)
        if inline := python_operator(expr, codes, self.batch.constant):
            is_number = isinstance(expr.type, Number)
            size = max(bits, SMALL_BITS) if is_number else 0
            return self._hold(inline, None if expr.operation.cost == "digits" else size)
        return self._hold(self._applied(expr.operation.apply, expr.span, expr.detail, *codes))

    def _arithmetic(self, expr: ex.Op, left: Value, right: Value) -> Value:
        if known := self._evaluated(expr, [left, right]):
            return known
        identity = Known(evaluate(expr, [], self.limits))
        if identity in (left, right):
            return right if left == identity else left
        code = python_operator(expr, [self.code(left), self.code(right)], self.batch.constant)
        assert code is not None
        return self._hold(code, _size(left) + _size(right) + 1)

    def _cell(self, expr: ex.Cell, row: Value) -> Value:
        rows, number = expr.table.rows, expr.column.number
        if isinstance(row, Known) and isinstance(rule := row.value.cells[number], Rule):
            return self._call(rule, {})
        each = row
        if isinstance(row, Held) and 0 < len(rows) <= _MOST_ROWS:
            each = ByRow(row.name, dict(zip(rows, rows, strict=True)))
        cell = py.formula("ROW.cells[N]", ROW=self.code(row), N=number)
        return _folded(lambda known: known.cells[number], [each]) or self._hold(cell)

    def _each(self, expr: ex.Each, names: Names) -> Value:
        source, item, result = self.value(expr.source, names), *map(self.batch.fresh, "vv")
        names = names | {expr.variable: Held(item)}
        self._repeats *= MOST_ITEMS
        tables: list[object] = []

        def part(formula: Expr) -> Value:
            value = self.value(formula, names)
            if isinstance(value, ByRow) and value.row is item and not self.body:
                tables.append((*value.values.items(),))
            else:
                tables.append(None)
            return value

        def step() -> Value:
            value = Known(1) if expr.fold.method == "count" else part(expr.value)
            template, bits = fold_templates(expr.fold)[1], _size(value)
            if expr.fold.method in ("sum", "count"):
                is_whole = isinstance(expr.type, Number) and expr.type.whole
                bits = bits + MOST_ITEMS.bit_length() if is_whole else (bits + 1) * MOST_ITEMS
                if bits > _MOST_BITS:
                    template, bits = "RESULT = SMALL(RESULT + VALUE)", SMALL_BITS
            check = self.batch.constant(require_small)
            self.body += py.block(template, RESULT=result, VALUE=self.code(value), SMALL=check)
            return Held(result, bits)

        def iteration() -> Value:
            if expr.condition is None:
                return step()
            test = self.code(part(expr.condition))
            body, value = self._conditional_code(step)
            self.body += py.when(test, body)
            return value

        body, value = self._conditional_code(iteration)
        self._repeats //= MOST_ITEMS
        loop = fold_loop(expr.fold, result, item, self.code(source), body)
        if expr.fold.gathers:
            self.body += loop
            return self._hold(self._applied(ops.finished, expr.span, expr.fold, result))
        if isinstance(expr.source, ex.Stored) and all(tables):
            assert isinstance(value, Held)
            self._unused[result] = loop
            return self._loops.setdefault((expr.source.slot, expr.fold, *tables), value)
        self.body += loop
        return value
