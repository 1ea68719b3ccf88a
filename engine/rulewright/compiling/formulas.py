"""Writes formulas as Python expressions."""

import ast
from collections.abc import Callable
from functools import reduce
from typing import TYPE_CHECKING, Any, Self, assert_never, cast

from rulewright.base.spans import Span
from rulewright.compiling import templates as py
from rulewright.compiling.layout import BLOCKS, LISTENER, WORK, place
from rulewright.compiling.runtime import as_character, no_character, not_empty, unset
from rulewright.model import expressions as ex
from rulewright.model import operations as ops
from rulewright.model.definitions import Named, Rule, Slot
from rulewright.model.expressions import Expr, Fold, Variable, parts, present, variables_in
from rulewright.model.operation_parts import Site
from rulewright.model.types import TEXT, ListOf

if TYPE_CHECKING:
    from rulewright.compiling.program import Batch

FRAME = py.name("s")
_NODES_A_STEP = 6
_LONGEST_INLINE_SUM = 12


def python_operator(
    expr: ex.Op, operands: list[ast.expr], constant: Callable[[Any], ast.expr]
) -> ast.expr | None:
    """The operation in Python's own operators, where it has such a form."""
    operation, template = expr.operation, expr.operation.python
    if operation is ops.compare:
        return py.comparison(expr.detail, operands)
    if operation.decisive is not None:
        return py.some(operands) if operation.decisive else py.every(operands)
    if template is None or len(operands) != 1 + ("B" in template):
        return None
    # A form that names an operand twice must not compute it twice.
    is_simple = all(isinstance(operand, ast.Name | ast.Constant) for operand in operands)
    if template.count("B") > 1 and (not is_simple or ex.Applied in map(type, expr.operands)):
        return None
    return py.formula(template, A=operands[0], B=operands[-1], DETAIL=constant(expr.detail))


def fold_templates(fold: Fold) -> tuple[Any, str]:
    """What RESULT starts as, and the statement that takes in each VALUE."""
    match fold.method:
        case "sum" | "count":
            return 0, "RESULT = RESULT + VALUE"
        case "any":
            return False, "if VALUE:\n RESULT = True\n break"
        case "all":
            return True, "if not VALUE:\n RESULT = False\n break"
        case "collect":
            return [], "RESULT.append(VALUE)"
        case "first":
            return [], "RESULT.append(VALUE)\nbreak"
    assert_never(fold.method)


def fold_loop(
    fold: Fold, result: ast.expr, item: ast.expr, source: ast.expr, body: list[ast.stmt]
) -> list[ast.stmt]:
    template = f"RESULT = {fold_templates(fold)[0]}\nfor ITEM in SOURCE: BODY"
    return py.block(template, RESULT=result, ITEM=item, SOURCE=source, BODY=body)


class FormulaWriter:
    """Writes one function.

    `s` is the frame, and in a joint frame `b` is where the current character's block starts.
    `t` is a scratch name, always read straight after it is set.
    """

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

    def site(self, span: Span, detail: Any = None) -> ast.expr:
        return self.constant(Site(self.runtime.limits, span, detail))

    def index(self, owner: Named, at: int) -> ast.expr:
        """Where a place of a block is in the frame, for something of this definition's."""
        is_own = self.layout.joint and not owner.shared
        return py.formula("b + AT", AT=at) if is_own else py.literal(at)

    def slot(self, slot: Slot) -> ast.expr:
        return py.formula("s[AT]", AT=self.index(slot, place(slot)))

    def block_of(self, who: ast.expr, span: Span) -> ast.expr:
        """Where a character's block starts. Only the shared block starts at 0."""
        absent = self.invoke(no_character, self.constant(span))
        return py.formula("s[BLOCKS].get(WHO) or ABSENT", BLOCKS=BLOCKS, WHO=who, ABSENT=absent)

    def invoke(self, function: Callable[..., Any], *arguments: ast.expr) -> ast.expr:
        return py.call(self.constant(function), *arguments)

    def cost(self) -> int:
        return 1 + self.size // _NODES_A_STEP

    def charge(self) -> list[ast.stmt]:
        """Counts the work of what has been written so far."""
        return py.block("s[WORK] -= COST", WORK=WORK, COST=self.cost())

    def charge_and_test(self, span: Span, work: ast.expr | None = None) -> list[ast.stmt]:
        """Counts it, and stops at the limit."""
        stop = self.invoke(self.runtime.spend, FRAME, self.constant(span), py.literal(0))
        template = "s[WORK] -= COST\nif s[WORK] < 0: _ = STOP"
        return py.block(template, WORK=WORK, COST=work or self.cost(), STOP=stop)

    def rule(self, rule: Rule) -> tuple[list[ast.Name], list[ast.stmt]]:
        assert rule.body is not None
        parameters = [self.local(parameter) for parameter in rule.parameters]
        value = self.value(rule.body)
        if rule not in self.layout.kept:
            return parameters, self.charge_and_test(rule.span) + py.returning(value)
        # It runs once for each change, so whoever makes the changes can watch the limit.
        at = self.index(rule, self.layout.kept[rule])
        keep = py.block("s[AT] = t = VALUE\nreturn t", AT=at, VALUE=value)
        return [], self.charge() + keep

    def value(self, expr: Expr) -> ast.expr:
        self.size += 1
        match expr:
            case ex.Const():
                return self.constant(expr.value)
            case ex.Local():
                return self.local(expr.variable)
            case ex.Stored():
                return self._stored(expr)
            case ex.Call():
                return self.call(expr)
            case ex.Op():
                return self.operation(expr)
            case ex.If():
                test = self.test(expr.condition)
                return py.choice(test, self.value(expr.then), self.value(expr.otherwise))
            case ex.Applied():
                active, amount = self.value(expr.active), self.value(expr.amount)
                return py.choice(active, amount, self.constant(expr.idle))
            case ex.Each():
                return self._each(expr)
            case ex.Cell():
                return self.cell(expr, self.value(expr.row))
            case ex.Roll():
                return self._roll(expr)
            case ex.Pick():
                items = self.invoke(not_empty, self.constant(expr), self.value(expr.items))
                return self.tell("pick", self.constant(expr), items)
            case ex.Reroll():
                return self.reroll(expr)
            case ex.Of():
                return self._of(expr)
        assert_never(expr)

    def test(self, condition: Expr) -> ast.expr:
        """The condition of an `if` that somebody wrote."""
        return self.value(condition)

    def _stored(self, expr: ex.Stored) -> ast.expr:
        slot = expr.slot
        if slot.kind != "input" or slot.default:
            return self.slot(slot)
        return self._cached(self.index(slot, place(slot)), self.invoke(unset, self.constant(expr)))

    def _cached(self, at: ast.expr, otherwise: ast.expr) -> ast.expr:
        return py.formula("s[AT] if s[AT] is not None else OTHER", AT=at, OTHER=otherwise)

    def call(self, expr: ex.Call) -> ast.expr:
        rule = expr.target
        assert isinstance(rule, Rule)
        if rule in self.layout.kept:
            at = self.index(rule, self.layout.kept[rule])
            return self._cached(at, py.call(self.batch.need(rule), FRAME))
        if isinstance(rule.body, ex.Const) and not rule.parameters:
            return self.constant(rule.body.value)
        function = self.batch.need(rule)
        written = [parameter for parameter, _ in expr.arguments]
        values = [self.value(argument) for _, argument in expr.arguments]
        if written == rule.parameters:
            return py.call(function, FRAME, *values)
        # Named arguments are computed as they are written, since that is how their dice fall.
        order = [py.formula("t[N]", N=written.index(parameter)) for parameter in rule.parameters]
        template = "(t := VALUES) and RULE(s, ORDER)"
        return py.formula(template, VALUES=py.items(values), RULE=function, ORDER=order)

    def operation(self, expr: ex.Op) -> ast.expr:
        operation = expr.operation
        operands = [self.value(operand) for operand in expr.operands]
        if operation.cost == "items":
            operands = [*map(self.charged_by_items, expr.operands, operands)]
        if operation is ops.add and len(operands) <= _LONGEST_INLINE_SUM:
            code = reduce(lambda total, term: py.formula("A + B", A=total, B=term), operands)
        elif inline := python_operator(expr, operands, self.constant):
            code = inline
        else:
            count = len(operands)
            self.size += _NODES_A_STEP * count if operation is ops.add else _NODES_A_STEP + count
            operands.insert(0, self.site(expr.span, expr.detail))
            code = self.invoke(operation.apply, *operands)
            if operation.work:
                code = self.invoke(self.runtime.weighed, FRAME, self.constant(operation), *operands)
        return self.charged_by_digits(code, expr.span) if operation.cost == "digits" else code

    def charged_by_digits(self, number: ast.expr, span: Span) -> ast.expr:
        charge = self.invoke(self.runtime.charge_digits, FRAME, self.site(span), py.name("t"))
        template, small = (
            "t if type(t := IT) is int and LOW < t < HIGH else CHARGE",
            self.runtime.small,
        )
        return py.formula(template, IT=number, LOW=-small, HIGH=small, CHARGE=charge)

    def charged_by_items(self, expr: Expr, value: ast.expr) -> ast.expr:
        if not isinstance(expr.type, ListOf) and expr.type != TEXT:
            return value
        return self.invoke(self.runtime.charge_items, FRAME, self.constant(expr.span), value)

    def cell(self, expr: ex.Cell, row: ast.expr) -> ast.expr:
        column = expr.column
        cell = py.formula("ROW.cells[NUMBER]", ROW=row, NUMBER=column.number)
        if not column.computed:
            return cell
        readers, rule = self.constant(self.program.readers), self.constant(Rule)
        template = "READERS[t](s) if type(t := CELL) is RULE else t"
        return py.formula(template, READERS=readers, CELL=cell, RULE=rule)

    def _each(self, expr: ex.Each) -> ast.expr:
        """A function of its own, which is given the local names that it reads."""
        source = self.value(expr.source)
        inner, names = self.nested(present(expr.value, expr.condition))
        fold, item = expr.fold, inner.local(expr.variable)
        items, result = py.name("items"), py.name("result")
        test = inner.test(expr.condition) if expr.condition else None
        value = inner.item(expr) if fold.method != "count" else py.literal(1)
        if fold.method == "collect":
            value = inner.charged_by_items(expr.value, value)
        step = py.block(fold_templates(fold)[1], RESULT=result, VALUE=value)
        if fold.method == "sum":
            total = inner.charged_by_digits(py.formula("result + VALUE", VALUE=value), expr.span)
            step = py.block("result = TOTAL", TOTAL=total)
        work = py.formula("1 + len(items) * COST", COST=inner.cost())
        body = inner.charge_and_test(expr.span, work)
        body += fold_loop(fold, result, item, items, py.when(test, step) if test else step)
        finish = self.invoke(ops.finished, self.site(expr.span, fold), result)
        body += py.returning(finish if fold.gathers else result)
        return py.call(self.batch.define([items, *names], body), FRAME, source, *names)

    def _of(self, expr: ex.Of) -> ast.expr:
        who, body = self.value(expr.who), expr.body
        if self.layout.joint:
            start = self.block_of(who, expr.who.span)
        else:  # the party is one character
            absent = self.invoke(no_character, self.constant(expr.who.span))
            start = py.choice(who, py.literal(0), absent)
        if isinstance(body, ex.Stored) and self.reads_in_place(body.slot):
            return py.formula("s[START + AT]", START=start, AT=place(body.slot))
        arguments = [self.value(value) for _, value in expr.arguments]
        inner, _ = self.nested([])
        parameters = [inner.local(variable) for variable, _ in expr.arguments]
        function = self.batch.define(parameters, py.returning(inner.value(body)))
        self.size += inner.size + _NODES_A_STEP
        return self.invoke(as_character, FRAME, start, function, *arguments)

    def reads_in_place(self, slot: Slot) -> bool:
        """Whether another character's slot needs no more than a look into their block."""
        return not slot.shared and (slot.kind != "input" or slot.default is not None)

    def item(self, expr: ex.Each) -> ast.expr:
        return self.value(expr.value)

    def nested(self, exprs: list[Expr]) -> tuple[Self, list[ast.Name]]:
        """A writer for a function of its own, and the local names that it must be given."""
        inner = cast(Self, self.program.writer(self.batch))
        inner.names = {name: self.names[name] for name in variables_in(exprs) if name in self.names}
        return inner, list(inner.names.values())

    def _roll(self, expr: ex.Roll) -> ast.expr:
        what = "faces" if expr.faces else "roll"
        if fixed := expr.fixed_term:
            return self.tell(what, self.constant(expr), self.constant(fixed))
        numbers = [self.value(number) for number in parts(expr)]
        self.size += 4 * _NODES_A_STEP
        term = self.invoke(self.runtime.term, self.constant(expr), *numbers)
        return self.tell(what, self.constant(expr), term)

    def reroll(self, expr: ex.Reroll) -> ast.expr:
        inner, _ = self.nested([])
        row, unwanted = inner.candidate(expr.row), self.constant(expr.unwanted)
        again = inner.charge_and_test(expr.span)
        if self.program.logs:
            again += py.block("_ = NOTE", NOTE=self.tell("rerolling"))
        template = "while (row := ROW) in UNWANTED: AGAIN\nreturn row"
        body = py.block(template, ROW=row, UNWANTED=unwanted, AGAIN=again)
        return py.call(self.batch.define([], body), FRAME)

    def candidate(self, row: Expr) -> ast.expr:
        """A row that has been rolled, and may yet be rolled again."""
        return self.value(row)

    def tell(self, what: str, *arguments: ast.expr) -> ast.expr:
        """A call of one of the listener's methods."""
        return py.call(py.formula(f"LISTENER.{what}", LISTENER=self.listener), *arguments)
