"""The syntax tree: what was written, before any name means anything."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeAlias

from rulewright.base.spans import Span
from rulewright.base.text import Text
from rulewright.values.numbers import Exact
from rulewright.values.units import Unit


@dataclass(eq=False, repr=False)
class Node:
    span: Span


@dataclass(eq=False, repr=False)
class Number(Node):
    value: Exact
    unit: Unit | None = None
    percent: bool = False
    precision: Exact = 1
    """What its last written digit is worth."""


@dataclass(eq=False, repr=False)
class Flag(Node):
    value: bool


@dataclass(eq=False, repr=False)
class String(Node):
    content: Text


@dataclass(eq=False, repr=False)
class Name(Node):
    text: str
    key: str


@dataclass(eq=False, repr=False)
class Previous(Node):
    pass


@dataclass(eq=False, repr=False)
class Brackets(Node):
    inner: Formula


@dataclass(eq=False, repr=False)
class List(Node):
    items: list[Formula]


@dataclass(eq=False, repr=False)
class Unary(Node):
    operator: str
    operand: Formula


@dataclass(eq=False, repr=False)
class Chain(Node):
    """Operands with operators between them. Long sums stay flat, so they count as no nesting."""

    operands: list[Formula]
    operators: list[str]


class Logic(Chain):
    pass


class Comparison(Chain):
    pass


class Sum(Chain):
    pass


class Product(Chain):
    pass


@dataclass(eq=False, repr=False)
class Power(Node):
    base: Formula
    exponent: Formula


@dataclass(eq=False, repr=False)
class As(Node):
    operand: Formula
    unit: Unit


@dataclass(eq=False, repr=False)
class If(Node):
    condition: Formula
    then: Formula
    otherwise: Formula


@dataclass(eq=False, repr=False)
class Dot(Node):
    owner: Formula
    name: Name


@dataclass(eq=False, repr=False)
class Argument(Node):
    name: Name | None
    value: Formula


@dataclass(eq=False, repr=False)
class Call(Node):
    name: Name
    arguments: list[Argument]


@dataclass(eq=False, repr=False)
class Each(Node):
    value: Formula
    name: Name
    source: Formula
    condition: Formula | None


@dataclass(eq=False, repr=False)
class Suffix(Node):
    kind: str
    comparison: str
    number: Formula | None


@dataclass(eq=False, repr=False)
class Dice(Node):
    count: Formula | None
    sides: Formula | None
    """None for Fate dice."""
    suffixes: list[Suffix]
    unit: Unit | None


@dataclass(eq=False, repr=False)
class Assign(Node):
    name: Name
    operator: str
    value: Formula


@dataclass(eq=False, repr=False)
class Let(Node):
    name: Name
    value: Formula


@dataclass(eq=False, repr=False)
class Reset(Node):
    name: Name


@dataclass(eq=False, repr=False)
class Say(Node):
    value: Formula


@dataclass(eq=False, repr=False)
class IfStep(Node):
    condition: Formula
    then: Step
    otherwise: Step | None


_Token: TypeAlias = Number | Flag | String | Name | Previous
_Operation: TypeAlias = Unary | Logic | Comparison | Sum | Product | Power | As
Formula: TypeAlias = _Token | _Operation | Brackets | List | If | Dot | Call | Each | Dice

Step: TypeAlias = Assign | Let | Reset | Say | IfStep | Call | Name | Previous
"""A step of one line. A call, or a name by itself, runs an action."""

Template: TypeAlias = list[str | Formula]
"""The literal pieces and the `{formulas}` of a text."""


def children(node: Node) -> list[Node]:
    found: list[Node] = []
    for field in node.__dataclass_fields__:
        value = getattr(node, field)
        if isinstance(value, Node):
            found.append(value)
        elif isinstance(value, list):
            found += (item for item in value if isinstance(item, Node))
    return found
