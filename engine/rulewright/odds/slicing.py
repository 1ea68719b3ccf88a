"""Cuts the rules down to what a question can see, so that states which differ elsewhere merge."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, assert_never

from rulewright.compiling.program import Program
from rulewright.model.commands import Command, Do, Join, Leave, Pass, Set, formulas_of
from rulewright.model.definitions import TIME, Action, Column, Slot, Table, Trigger
from rulewright.model.expressions import Const, Expr, Variable, variables_in, walk
from rulewright.model.items import Item
from rulewright.model.model import Model
from rulewright.model.steps import (
    Alter,
    Attempt,
    Branch,
    For,
    Let,
    On,
    Reach,
    Reset,
    Run,
    Say,
    Step,
    Store,
)
from rulewright.model.types import RowOf, innermost


class Slice:
    """`model` has only the slots, triggers and steps that could alter what the formulas give."""

    def __init__(
        self, program: Program, formulas: Sequence[Expr], commands: Sequence[Command]
    ) -> None:
        whole, self._reads = program.model, program.slot_reads
        self._masks: dict[Expr, int] = {}
        self.formulas = [*formulas, *(expr for step in commands for expr in formulas_of(step))]
        """Those that come from outside the rules."""
        self.needed = 0
        self._read(formulas)
        self._live: set[Variable] = set()
        self._actions: dict[Action, Action] = {}
        # A shared input may be set before a newcomer's starts read it.
        joins_later = whole.shares
        asked = _state_asked_for(whole, commands)
        before = None
        while before != self.needed:
            before, self._actions = self.needed, {}
            triggers = [kept for trigger in whole.triggers if (kept := self._trigger(trigger))]
            slots = [slot for slot in whole.slots if slot.slots & self.needed]
            for slot in slots:
                self._read([*slot.bounds, *slot.timing, slot.start if joins_later else None])
                self.needed |= asked.get(slot, 0)
            self._follow(commands)
            acts = any(action.steps for action in self._actions.values())
            stops = whole.stop_when if triggers or acts or any(slot.rate for slot in slots) else []
            self._read(stops)
        self.model = replace(whole, slots=slots, triggers=triggers, stop_when=stops)
        self.actions = [action for action in self._actions.values() if action.steps]

    def has(self, slot: Slot | Column | None) -> bool:
        return slot is not None and bool(slot.slots & self.needed)

    def matters(self, command: Command) -> bool:
        if isinstance(command, Set):
            return any(map(self.has, command.slots))
        if isinstance(command, Do):
            return bool(self.action(command.action).steps)
        return isinstance(command, Join | Leave)

    def _follow(self, commands: Sequence[Command]) -> None:
        may_have_stopped = False
        for command in commands:
            if isinstance(command, Pass):
                self._read([command.until])
                self.needed |= TIME.slots if command.to_time and may_have_stopped else 0
                may_have_stopped |= command.until is not None
            elif self.matters(command):
                self._read([command.when])

    def _read(self, exprs: Iterable[Expr | None]) -> None:
        for expr in filter(None, exprs):
            if expr not in self._masks:
                self._masks[expr] = self._reads.of(expr)
            self.needed |= self._masks[expr]

    def _trigger(self, trigger: Trigger) -> Trigger | None:
        steps = self._steps(trigger.steps)
        each = trigger.each
        if not (steps or self.has(trigger.count) or (each and self.has(each.clock))):
            return None
        self._read(trigger.timing)
        if each:
            self.needed |= each.clock.bit | (TIME.slots if each.rings else 0)
            self.needed |= each.count.bit if each.count and not trigger.repeats else 0
            each = each if self.has(each.count) else replace(each, count=None)
        # How often one that repeats has fired would keep equal states apart for nothing.
        count = trigger.count if not trigger.repeats or self.has(trigger.count) else None
        kept = (trigger.clock, count, trigger.alarm, trigger.alarm and TIME)
        self.needed |= sum(slot.slots for slot in kept if slot)
        return replace(trigger, steps=steps, count=count, each=each)

    def action(self, action: Action) -> Action:
        if action not in self._actions:
            steps = self._steps(action.steps)
            if steps:
                self._read(condition for condition, _ in action.requires)
            self._actions[action] = replace(action, steps=steps)
        return self._actions[action]

    def _steps(self, steps: list[Step]) -> list[Step]:
        """From the last, so that a `let` is known to be read by the time that it is met."""
        if not steps:  # as most levels and many outcomes have none
            return steps
        kept = []
        for step in filter(None, map(self._step, reversed(steps))):
            kept.append(step)
            self._read(formulas := step.parts().formulas)
            self._live.update(variables_in(formulas))
        return kept[::-1]

    def _step(self, step: Step) -> Step | None:
        match step:
            case Alter(column=column):
                bounded = (other for other in step.table.columns.values() if self.has(other))
                is_bound = any(column is other.low or column is other.high for other in bounded)
                self.needed |= column.bit if is_bound else 0
                return step if self.has(column) else None
            case Store() | Let() | Reset() | Say() | Reach():
                return step if any(map(self._is_read, step.parts().writes)) else None
            case Run(call=call):
                assert isinstance(call.target, Action)
                action = self.action(call.target)
                return Run(step.span, replace(call, target=action)) if action.steps else None
            case Branch():
                then, otherwise = self._steps(step.then), self._steps(step.otherwise)
                return replace(step, then=then, otherwise=otherwise) if then or otherwise else None
            case Attempt():
                nothing: list[Step] = []
                kept = {id(block): self._steps(block) or nothing for block in step.parts().blocks}
                outcomes = [kept[id(block)] for block in step.outcomes]
                return replace(step, outcomes=outcomes) if any(outcomes) else None
            case For() | On():
                steps = self._steps(step.steps)
                return replace(step, steps=steps) if steps else None
        assert_never(step)

    def _is_read(self, target: Slot | Column | Variable) -> bool:
        return target in self._live if isinstance(target, Variable) else self.has(target)


def _state_asked_for(model: Model, commands: Sequence[Command]) -> dict[Slot, int]:
    """For each holder in which an item may be sought by its state, the bits of that state."""
    if not model.holders:
        return {}
    rows = {item.row for item in _items_in(tuple(_sought(model, commands))) if item.written}
    found = {}
    for slot in model.holders:
        kind = innermost(slot.type)
        assert isinstance(kind, RowOf)
        if not rows.isdisjoint(kind.table.rows) or any(row.number < 0 for row in rows):
            found[slot] = sum(column.bit for column in kind.table.columns.values())
    return found


def _sought(model: Model, commands: Sequence[Command]) -> Iterator[Any]:
    """Each value that may be taken out of a list, or be given to a parameter with `from`."""
    starts = set(walk(slot.start for slot in model.slots))
    yield from (expr.value for expr in model.nodes if type(expr) is Const and expr not in starts)
    for table in (named for named in model.names.values() if isinstance(named, Table)):
        yield from (row.cells for row in table.rows)
    for command in commands:
        if isinstance(command, Do):
            yield command.arguments
        elif isinstance(command, Set):
            yield from (shift.amount for shift in command.shifts.values() if not shift.adds)


def _items_in(value: Any) -> Iterator[Item]:
    if type(value) is Item:
        yield value
    for part in value if type(value) is tuple else ():
        yield from _items_in(part)
