"""Makes and inspects formulas. A new node gets its type and its referent, as if it was checked."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace
from typing import Any, TypeVar

from rulewright.base.names import name_key
from rulewright.base.spans import Span
from rulewright.checking.symbols import Referent, Symbols, Word
from rulewright.checking.work import Work
from rulewright.model.definitions import Column, Rule, Table, Value
from rulewright.model.display import shown
from rulewright.model.functions import FUNCTIONS, Function
from rulewright.model.types import FLAG, Choice, Number, Row, RowOf, Type
from rulewright.syntax import tree
from rulewright.values.numbers import Exact, exact
from rulewright.values.units import PLAIN, Unit

_WORK_A_PART, _CHARACTERS_A_STEP = 20, 2
_Node = TypeVar("_Node", bound=tree.Node)


class Figure(tree.Number):
    """A number that was worked out, so that its place in the file does not spell it."""

    rule: Rule | None = None
    """The fixed rule whose value it is."""


def is_short(value: Any, kind: Type) -> bool:
    """Whether it can stand in a sentence: a flag, or a number that needs no rounding."""
    return not shown(value, kind).startswith("about") if isinstance(kind, Number) else kind == FLAG


def parts(node: tree.Node) -> list[tree.Node]:
    """What is inside a node, but for the name of its column, its callee or its item."""
    return [part for part in tree.children(node) if part is not getattr(node, "name", None)]


def walk(node: tree.Node) -> Iterator[tree.Node]:
    yield node
    for part in parts(node):
        yield from walk(part)


def truth(node: tree.Node) -> bool | None:
    return node.value if isinstance(node, tree.Flag) else None


class Trees:
    def __init__(self, symbols: Symbols, work: Work) -> None:
        self.symbols = copy(symbols)
        self.symbols.types, self.symbols.names = {**symbols.types}, {**symbols.names}
        self._work = work
        self._sizes: dict[tree.Node, int] = {}
        self._random: dict[tree.Node, bool] = {}

    def count(self, part: object, span: Span, length: int | None = None) -> None:
        """Levels, default cells and rules that are filled in are worded wherever they apply."""
        length = span.end - span.start if length is None else length
        hint = "The handbook would repeat this too many times."
        self._work.spend_on_repeat(part, _WORK_A_PART + length // _CHARACTERS_A_STEP, span, hint)

    # Making.

    def typed(self, node: _Node, kind: Type | None) -> _Node:
        if kind and isinstance(node, tree.Formula):
            self.symbols.types[node] = kind
        return node

    def changed(self, node: _Node, **fields: Any) -> _Node:
        made: _Node = replace(node, **fields)
        return self.typed(made, self.kind(node))

    def flag(self, span: Span, holds: bool) -> tree.Flag:
        return self.typed(tree.Flag(span, holds), FLAG)

    def figure(self, span: Span, value: Exact, unit: Unit, rule: Rule | None = None) -> Figure:
        value = exact(value)
        kind = Number(unit, not unit.parts and isinstance(value, int))
        return self.typed(Figure(span, value, unit if unit.parts else None, rule=rule), kind)

    def name(self, span: Span, text: str, referent: Referent, kind: Type | None) -> tree.Name:
        node = tree.Name(span, text, name_key(text))
        self.symbols.names[node] = referent
        return self.typed(node, kind)

    def literal(self, span: Span, value: Any, kind: Type) -> tree.Formula | None:
        """None for a value that no single word or number stands for."""
        if isinstance(kind, Number):
            return self.figure(span, value, kind.unit)
        if isinstance(kind, Choice):
            return self.name(span, kind.words[value], Word(kind, value), kind)
        if isinstance(kind, RowOf) and kind.table.is_named and type(value) is Row:
            return self.name(span, value.name, value, kind)
        return self.flag(span, value) if kind == FLAG else None

    def applied(self, function: str, values: Sequence[tree.Formula]) -> tree.Call:
        span = values[0].span
        arguments = [tree.Argument(span, None, value) for value in values]
        name = self.name(span, function, FUNCTIONS[function], None)
        return self.typed(tree.Call(span, name, arguments), Number(self.unit(values[0])))

    # Inspecting.

    def kind(self, node: tree.Node) -> Type | None:
        return self.symbols.types.get(node) if isinstance(node, tree.Formula) else None

    def unit(self, node: tree.Node) -> Unit:
        return kind.unit if isinstance(kind := self.kind(node), Number) else PLAIN

    def referent(self, node: tree.Node) -> Referent | None:
        """What a name, a quoted word, a dot or a call stands for."""
        name = node.name if isinstance(node, tree.Dot | tree.Call) else node
        return self.symbols.names.get(name) if isinstance(name, tree.Name | tree.String) else None

    def arguments_of(self, node: tree.Node, *functions: str) -> list[tree.Formula]:
        """Nothing, unless it is a call of one of these built-in functions."""
        callee = self.referent(node)
        if isinstance(node, tree.Call) and isinstance(callee, Function):
            return [argument.value for argument in node.arguments if callee.name in functions]
        return []

    def size(self, node: tree.Node) -> int:
        if node not in self._sizes:
            own = not isinstance(node, tree.Argument)
            self._sizes[node] = own + sum(map(self.size, parts(node)))
        return self._sizes[node]

    def is_random(self, node: tree.Node) -> bool:
        """Whether it may roll dice. Such a part is never dropped, repeated or moved."""
        if node not in self._random:
            match referent := self.referent(node):
                case Value():
                    rolls = (referent.final or referent).random
                case Column():
                    rolls = referent.random
                case Table():
                    rolls = bool(referent.roll) or any(c.random for c in referent.columns.values())
                case _:
                    rolls = referent is FUNCTIONS["pick"]
            rolls = rolls or isinstance(node, tree.Dice | tree.Previous)
            self._random[node] = rolls or any(map(self.is_random, parts(node)))
        return self._random[node]

    def same(self, one: tree.Node, other: tree.Node) -> bool:
        """Whether they are sure to have the same value."""
        if self.is_random(one) or self.size(one) != self.size(other):
            return False
        return one is other or all(
            self._label(a) == self._label(b) for a, b in zip(walk(one), walk(other), strict=False)
        )

    def _label(self, node: tree.Node) -> object:
        if isinstance(node, tree.Number):
            return node.value, self.unit(node)
        fields = (getattr(node, key, None) for key in ("operator", "operators", "unit"))
        text = node.content.text if isinstance(node, tree.String) else None
        name = getattr(node, "name", None)
        called = name and (name.key, self.referent(name))
        return type(node), len(parts(node)), self.referent(node), truth(node), text, called, *fields
