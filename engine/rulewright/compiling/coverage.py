"""The variant of the compiled rules that notes which of their parts are reached."""

import ast
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple, assert_never

from rulewright.base.spans import Span
from rulewright.compiling import templates as py
from rulewright.compiling.steps import Body, Definition, StepWriter
from rulewright.model import definitions as defs
from rulewright.model import steps as st
from rulewright.model.expressions import Cell, Const, Each, Expr, If, walk
from rulewright.model.items import row_of
from rulewright.model.model import Model
from rulewright.model.steps import Step, every_step
from rulewright.model.types import Row, RowOf

if TYPE_CHECKING:
    from rulewright.compiling.program import Batch


class Part(NamedTuple):
    """Something that an example can reach."""

    kind: str
    name: str
    span: Span


def _short(span: Span) -> str:
    return span.text if len(span.text) <= 60 else f"{span.text[:59]}…"


def _row(table: defs.Table, row: Row) -> Part:
    return Part("row", f"{table.name}: {row.name}", row.span)


def level_part(level: defs.Level, number: int) -> Part:
    return Part("level", f"{level.track.name} {number}", level.span)


def _outcome(check: defs.Check, outcome: defs.Outcome) -> Part:
    return Part("outcome", f"{check.name}: {outcome.name}", outcome.span)


def _arms(condition: Expr) -> list[Part]:
    words = _short(condition.span)
    return [Part("branch", f"`{words}` is {answer}", condition.span) for answer in ("yes", "no")]


def _outcome_steps(step: st.Attempt, block: list[Step]) -> Part:
    """The steps that follow from some of a check's outcomes."""
    pairs = zip(step.check.outcomes.values(), step.outcomes, strict=True)
    names = [outcome.name for outcome, steps in pairs if steps is block]
    return Part("branch", f"`{_short(step.span)}` gives {' or '.join(names)}", block[0].span)


def _loop(step: st.For) -> Part:
    return Part("branch", f"`{_short(step.span)}` has an item", step.span)


def parts_of(model: Model) -> Iterator[Part]:
    steps = [step for trigger in model.triggers for step in trigger.steps]
    for named in model.names.values():
        if isinstance(named, defs.Table):
            yield from (_row(named, row) for row in named.rows)
        elif isinstance(named, defs.Check):
            yield from (_outcome(named, outcome) for outcome in named.outcomes.values())
        elif isinstance(named, defs.Trigger | defs.Action):
            yield Part(named.kind, named.name, named.span)
            steps += named.steps if isinstance(named, defs.Action) else []
    for level in model.levels:
        yield from (level_part(level, number) for number in level.numbers)
    for step in every_step(steps):
        yield from _branches(step)
    for test in model.item_tests:
        yield from _arms(test)
    outside = set(walk([*model.pause_when, *(expr for _, expr in model.show)]))
    for expr in model.nodes:
        if isinstance(expr, If) and expr not in outside:
            yield from _arms(expr.condition)


def _branches(step: Step) -> list[Part]:
    match step:
        case st.Branch():
            return _arms(step.condition) if step.written else []
        case st.Attempt():
            return [_outcome_steps(step, block) for block in step.parts().blocks if block]
        case st.For(items=Each(condition=condition)) if condition:
            return _arms(condition)
        case st.For():
            return [_loop(step)]
        case (
            st.On()
            | st.Store()
            | st.Alter()
            | st.Let()
            | st.Run()
            | st.Reset()
            | st.Say()
            | st.Reach()
        ):
            return []
    assert_never(step)


class Reached(set[Part]):
    def arm(self, arms: list[Part], holds: bool) -> bool:
        self.add(arms[not holds])
        return holds

    def row(self, table: defs.Table, row: Any) -> Any:
        if type(row_of(row)) is Row:
            self.add(_row(table, row_of(row)))
        return row

    def level(self, level: defs.Level, number: int) -> None:
        self.add(level_part(level, number))

    def outcome(self, outcomes: list[Part], result: tuple[Any, ...]) -> tuple[Any, ...]:
        self.add(outcomes[result[0]])
        return result


class CoveringWriter(StepWriter):
    def __init__(self, reached: Reached, batch: "Batch") -> None:
        super().__init__(batch)
        self.reached = reached

    def _through(self, method: Any, about: Any, *values: ast.expr) -> ast.expr:
        return self.invoke(method, self.constant(about), *values)

    def _noted(self, part: Part) -> Body:
        return py.block("_ = NOTE", NOTE=self._through(self.reached.add, part))

    def value(self, expr: Expr) -> ast.expr:
        value = super().value(expr)
        if expr in self.program.model.item_tests:
            return self._through(self.reached.arm, _arms(expr), value)
        # A row that a formula only names, as in `race is elf`, has not been reached by that.
        if isinstance(expr.type, RowOf) and not isinstance(expr, Const):
            return self._through(self.reached.row, expr.type.table, value)
        return value

    def candidate(self, row: Expr) -> ast.expr:
        return super().value(row)

    def cell(self, expr: Cell, row: ast.expr) -> ast.expr:
        return super().cell(expr, self._through(self.reached.row, expr.table, row))

    def test(self, condition: Expr) -> ast.expr:
        return self._through(self.reached.arm, _arms(condition), super().test(condition))

    def reach(self, step: st.Reach) -> Body:
        note = self._through(self.reached.level, step.level, self.value(step.number))
        return py.block("_ = NOTE", NOTE=note) + super().reach(step)

    def checked(self, step: st.Attempt, arguments: list[ast.expr]) -> ast.expr:
        outcomes = [_outcome(step.check, outcome) for outcome in step.check.outcomes.values()]
        return self._through(self.reached.outcome, outcomes, super().checked(step, arguments))

    def outcome_steps(self, step: st.Attempt, block: list[Step]) -> Body:
        return (self._noted(_outcome_steps(step, block)) if block else []) + super().outcome_steps(
            step, block
        )

    def iteration(self, step: st.For) -> Body:
        return self._noted(_loop(step)) + super().iteration(step)

    def fire(self, trigger: defs.Trigger) -> Definition:
        parameters, body = super().fire(trigger)
        return parameters, self._noted(Part(trigger.kind, trigger.name, trigger.span)) + body

    def action(self, action: defs.Action) -> Definition:
        parameters, body = super().action(action)
        return parameters, self._noted(Part(action.kind, action.name, action.span)) + body
