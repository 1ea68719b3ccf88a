"""The syntax tree: what was written, before any name means anything."""

from dataclasses import dataclass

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
    inner: Node


@dataclass(eq=False, repr=False)
class List(Node):
    items: list[Node]


@dataclass(eq=False, repr=False)
class Unary(Node):
    operator: str
    operand: Node


@dataclass(eq=False, repr=False)
class Chain(Node):
    """Operands with operators between them. Long sums stay flat, so they count as no nesting."""

    operands: list[Node]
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
    base: Node
    exponent: Node


@dataclass(eq=False, repr=False)
class As(Node):
    operand: Node
    unit: Unit


@dataclass(eq=False, repr=False)
class If(Node):
    condition: Node
    then: Node
    otherwise: Node


@dataclass(eq=False, repr=False)
class Dot(Node):
    owner: Node
    name: Name


@dataclass(eq=False, repr=False)
class Argument(Node):
    name: Name | None
    value: Node


@dataclass(eq=False, repr=False)
class Call(Node):
    name: Name
    arguments: list[Argument]


@dataclass(eq=False, repr=False)
class Each(Node):
    value: Node
    name: Name
    source: Node
    condition: Node | None


@dataclass(eq=False, repr=False)
class Suffix(Node):
    kind: str
    comparison: str
    number: Node | None


@dataclass(eq=False, repr=False)
class Dice(Node):
    count: Node | None
    sides: Node | None
    """None for Fate dice."""
    suffixes: list[Suffix]
    unit: Unit | None


@dataclass(eq=False, repr=False)
class Assign(Node):
    name: Name
    operator: str
    value: Node


@dataclass(eq=False, repr=False)
class Let(Node):
    name: Name
    value: Node


@dataclass(eq=False, repr=False)
class Reset(Node):
    name: Name


@dataclass(eq=False, repr=False)
class Say(Node):
    value: Node


@dataclass(eq=False, repr=False)
class IfStep(Node):
    condition: Node
    then: Node
    otherwise: Node | None


def children(node: Node) -> list[Node]:
    found: list[Node] = []
    for field in node.__dataclass_fields__:
        value = getattr(node, field)
        if isinstance(value, Node):
            found.append(value)
        elif isinstance(value, list):
            found += (item for item in value if isinstance(item, Node))
    return found
