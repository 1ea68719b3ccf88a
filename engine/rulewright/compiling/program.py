"""A model's functions. Each is compiled when it is first needed, with whatever it calls."""

import ast
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import Any, TypeAlias, TypeVar, assert_never

from rulewright.compiling import schedule
from rulewright.compiling import templates as py
from rulewright.compiling.holdings import Holdings
from rulewright.compiling.item_clocks import ItemClocks
from rulewright.compiling.layout import CURRENT, Layout
from rulewright.compiling.rounds import Rounds
from rulewright.compiling.runtime import Runtime
from rulewright.compiling.schedule import LAST_FIRINGS, Remaining
from rulewright.compiling.slot_reads import SlotReads
from rulewright.compiling.steps import Body, Definition, Refusal, StepWriter
from rulewright.model.definitions import Action, Check, Rule, Slot, Trigger
from rulewright.model.expressions import Call, Expr
from rulewright.model.model import Model

Function = Callable[..., Any]
Writer = Callable[["Batch"], StepWriter]
Key: TypeAlias = Rule | Slot | Check | Trigger | Action | Refusal | Remaining

"""What a function is compiled for. That of a slot stores a value in it."""
K = TypeVar("K")

_BUILT_INS = {"type": type, "int": int, "len": len, "tuple": tuple}


class LazyFunctions(dict[K, Function]):
    """Functions by key, made on demand. Threads that race only make one twice."""

    def __init__(self, make: Callable[[K], Function]) -> None:
        super().__init__()
        self._make = make

    def __missing__(self, key: K) -> Function:
        function = self[key] = self._make(key)
        return function


class Program:
    """`writer` decides the variant: plain, or one that traces what it does."""

    def __init__(
        self,
        model: Model,
        layout: Layout | None = None,
        *,
        logs: bool = True,
        writer: Writer = StepWriter,
        base: "Program | None" = None,
    ) -> None:
        self.model = model
        self.layout = layout or Layout(model)
        self.logs = logs
        self.writer = writer
        self.base = base
        """A program whose compiled rules this one reuses, where they roll no dice."""
        self.runtime = Runtime(model.limits)
        self.few_firings = max(0, model.limits.settle_events - LAST_FIRINGS)
        """So many in a second need no watching."""
        self.functions: LazyFunctions[Key] = LazyFunctions(self._compile)
        self.readers: LazyFunctions[Rule] = LazyFunctions(
            lambda rule: self.formula(Call(rule.type, rule.span, rule, []))
        )
        self.formulas: LazyFunctions[Expr] = LazyFunctions(self.formula)
        """For the model's own formulas. One from outside would be kept here for ever."""

    def compile(self, write: Callable[[StepWriter], Definition]) -> Function:
        batch = Batch(self)
        return batch.finish(batch.define(*write(self.writer(batch))))

    def formula(self, expr: Expr) -> Function:
        return self.compile(lambda writer: writer.question(expr))

    def _compile(self, key: Key) -> Function:
        batch = Batch(self)
        return batch.finish(batch.need(key))

    @cached_property
    def holdings(self) -> Holdings | None:
        return Holdings(self) if self.model.holders else None

    @cached_property
    def item_clocks(self) -> dict[Trigger, ItemClocks]:
        return {
            trigger: ItemClocks(self, trigger) for trigger in self.model.triggers if trigger.each
        }

    @cached_property
    def slot_reads(self) -> SlotReads:
        return SlotReads(self.model)

    @cached_property
    def _rounds(self) -> Rounds:
        return Rounds(self)

    @cached_property
    def due(self) -> Function:
        if self.layout.joint:
            return self._rounds.due
        return self.compile(partial(schedule.due, part=schedule.Part.of(self.model, shared=False)))

    @cached_property
    def running(self) -> Function:
        if self.layout.joint:
            return self._rounds.running
        own = schedule.Part.of(self.model, shared=False)
        return self.compile(partial(schedule.running, part=own))


class Batch:
    """Functions that are compiled together, and the constants that they share."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self._namespace: dict[str, Any] = {"__builtins__": _BUILT_INS}
        self._constants: dict[int, ast.Name] = {}
        self._needed: dict[Key, ast.Name] = {}
        self._pending: list[Key] = []
        self._definitions: list[ast.stmt] = []
        self._names = 0

    def fresh(self, prefix: str) -> ast.Name:
        self._names += 1
        return py.name(f"{prefix}{self._names}")

    def constant(self, value: Any) -> ast.expr:
        if value is None or type(value) in (bool, int, str):
            return py.literal(value)
        if id(value) not in self._constants:
            name = self._constants[id(value)] = self.fresh("k")
            self._namespace[name.id] = value
        return self._constants[id(value)]

    def need(self, key: Key) -> ast.expr:
        if self.program.base and isinstance(key, Rule) and not key.random:
            return self.constant(self.program.base.functions[key])
        if key in self.program.functions:
            return self.constant(self.program.functions[key])
        if key not in self._needed:
            self._needed[key] = self.fresh("f")
            self._pending.append(key)
        return self._needed[key]

    def define(self, parameters: Sequence[ast.Name], body: list[ast.stmt]) -> ast.expr:
        return self._function(self.fresh("f"), parameters, body)

    def _function(self, name: ast.Name, parameters: Sequence[ast.Name], body: Body) -> ast.expr:
        if self.program.layout.joint:
            body = py.block("b = s[CURRENT]", CURRENT=CURRENT) + body
        return self.add(py.function(name.id, parameters, body))

    def add(self, definition: ast.stmt) -> ast.expr:
        assert isinstance(definition, ast.FunctionDef)
        self._definitions.append(definition)
        return py.name(definition.name)

    def finish(self, wanted: ast.expr) -> Function:
        # From a list, since Python's own stack is shorter than the longest chain.
        while self._pending:
            key = self._pending.pop()
            self._function(self._needed[key], *self._write(key))
        exec(compile(ast.Module(self._definitions, []), "<rules>", "exec"), self._namespace)
        for key, name in self._needed.items():
            self.program.functions[key] = self._namespace[name.id]
        assert isinstance(wanted, ast.Name)
        function: Function = self._namespace[wanted.id]
        return function

    def _write(self, key: Key) -> Definition:
        writer = self.program.writer(self)
        match key:
            case Rule():
                return writer.rule(key)
            case Slot():
                return writer.put(key)
            case Check():
                return writer.check(key)
            case Trigger():
                return writer.fire(key)
            case Action():
                return writer.action(key)
            case Refusal():
                return writer.refusal(key.action)
            case Remaining():
                return schedule.remaining(writer, key.trigger)
        assert_never(key)
