"""The syntax tree: what was written, before any name means anything."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeAlias, dataclass_transform

from rulewright.base.spans import Span
from rulewright.base.text import Text
from rulewright.values.numbers import Exact
from rulewright.values.units import Unit


@dataclass_transform(eq_default=False)
class _Record:
    """Makes each subclass a dataclass whose instances are told apart by identity."""

    def __init_subclass__(cls) -> None:
        dataclass(eq=False, repr=False)(cls)


class Node(_Record):
    span: Span


class Number(Node):
    value: Exact
    unit: Unit | None = None
    percent: bool = False
    precision: Exact = 1
    """What its last written digit is worth."""


class Flag(Node):
    value: bool


class String(Node):
    content: Text


class Name(Node):
    text: str
    key: str


class Previous(Node):
    pass


class Brackets(Node):
    inner: Formula


class List(Node):
    items: list[Formula]


class Unary(Node):
    operator: str
    operand: Formula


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


class Power(Node):
    base: Formula
    exponent: Formula


class As(Node):
    operand: Formula
    unit: Unit


class If(Node):
    condition: Formula
    then: Formula
    otherwise: Formula


class Dot(Node):
    owner: Formula
    name: Name


class Argument(Node):
    name: Name | None
    value: Formula


class Call(Node):
    name: Name
    arguments: list[Argument]


class DotCall(Node):
    owner: Formula
    call: Call


class Loop(Node):
    """What a `for` step goes through."""

    name: Name
    source: Formula
    condition: Formula | None


class Each(Node):
    value: Formula
    name: Name
    source: Formula
    condition: Formula | None


class Collect(Node):
    """`[value for item in list]`."""

    each: Each


class Range(Node):
    first: Formula
    last: Formula


class Index(Node):
    owner: Formula
    place: Formula


class Suffix(Node):
    kind: str
    comparison: str
    number: Formula | None


class Dice(Node):
    count: Formula | None
    sides: Formula | None
    """None for Fate dice."""
    suffixes: list[Suffix]
    unit: Unit | None


class Assign(Node):
    target: Name | Dot
    operator: str
    value: Formula


class Let(Node):
    name: Name
    value: Formula


class Reset(Node):
    name: Name


class Say(Node):
    value: Formula


class IfStep(Node):
    condition: Formula
    then: Step
    otherwise: Step | None


_Token: TypeAlias = Number | Flag | String | Name | Previous
_Operation: TypeAlias = Unary | Logic | Comparison | Sum | Product | Power | As
_OfLists: TypeAlias = List | Each | Collect | Range | Index
Formula: TypeAlias = _Token | _Operation | _OfLists | Brackets | If | Dot | Call | DotCall | Dice

Step: TypeAlias = Assign | Let | Reset | Say | IfStep | Call | Name | DotCall | Dot | Previous
"""A step of one line. A call or a name, by itself or after a character, runs an action."""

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
