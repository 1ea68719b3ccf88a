"""The checker's trees as the handbook sees them, with `previous` and fixed rules filled in."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rulewright.base.spans import Span
from rulewright.checking.symbols import Symbols
from rulewright.checking.work import Work
from rulewright.loading.yaml.nodes import Before, Items, Node, Scalar, long_form
from rulewright.model.definitions import Named
from rulewright.model.expressions import Const
from rulewright.model.types import FLAG
from rulewright.syntax import tree

_WORK_A_PART, _CHARACTERS_A_STEP = 20, 2
_MOST_PARTS = 2000
"""Stacked house rules can double what `previous` stands for each time."""


@dataclass(frozen=True)
class Trees:
    symbols: Symbols
    fixed: dict[Named, Const]
    """The rules that are shown as their values."""
    work: Work
    sizes: dict[Node | tree.Node, int] = field(default_factory=dict)

    def count(self, part: object, span: Span, length: int | None = None) -> None:
        """Levels, default cells and terms are worded again wherever they apply."""
        length = span.end - span.start if length is None else length
        hint = "The handbook would repeat this too many times."
        self.work.spend_on_repeat(part, _WORK_A_PART + length // _CHARACTERS_A_STEP, span, hint)

    def joined(self, nodes: Sequence[Node], operator: str) -> tree.Formula:
        parts = [self.formula(long_form(node, "is")["is"]) for node in nodes]
        return tree.Logic(nodes[0].span, parts, [operator]) if parts[1:] else parts[0]

    def formula(self, node: Node) -> tree.Formula:
        assert isinstance(node, Scalar)
        return self.unwrapped(self.symbols.formulas[node])

    def unwrapped(self, node: tree.Formula) -> tree.Formula:
        """Without brackets, and with `previous` as the formula that it stands for, if it is one."""
        if isinstance(node, tree.Brackets):
            return self.unwrapped(node.inner)
        if not isinstance(node, tree.Previous) or self.is_too_long(node):
            return node
        self.count((node, "previous"), node.span, self._size(node))
        match self.symbols.previous[node]:
            case Const(value=bool() as holds):
                return tree.Flag(node.span, holds)
            case Before(node=Items(items=tests), join="and" | "or" as join):
                return self.joined(tests, join) if tests else tree.Flag(node.span, join == "and")
            case Before(node=Scalar() as old) if old in self.symbols.formulas:
                return self.formula(old)
        return node

    def is_too_long(self, node: tree.Previous) -> bool:
        return self._size(node) > _MOST_PARTS

    def _size(self, node: Node | tree.Node) -> int:
        """How many parts it has, with each `previous` written out."""
        if node not in self.sizes:
            parts: Sequence[Node | tree.Node | str | None] = ()
            if isinstance(node, tree.Previous):
                old = self.symbols.previous[node]
                parts = [old.node] if isinstance(old, Before) else []
            elif isinstance(node, tree.Node):
                parts = tree.children(node)
            elif isinstance(node, Items):
                parts = [long_form(item, "is").get("is") for item in node.items]
            elif isinstance(node, Scalar):
                parts = self.symbols.templates.get(node) or [self.symbols.formulas.get(node)]
            inner = (part for part in parts if part and not isinstance(part, str))
            self.sizes[node] = 1 + sum(map(self._size, inner))
        return self.sizes[node]

    def constant(self, node: tree.Formula) -> Const | None:
        """The value of a number, or of the name of a fixed rule."""
        if isinstance(node, tree.Number):
            return Const(self.symbols.types[node], node.span, node.value)
        referent = self.symbols.names[node] if isinstance(node, tree.Name) else None
        return self.fixed.get(referent) if isinstance(referent, Named) else None

    def settled(self, node: tree.Formula) -> bool | None:
        """What a condition comes to, if its words show that to be the same at all times."""
        match node := self.unwrapped(node):
            case tree.Flag():
                return node.value
            case tree.Name() if (fixed := self.constant(node)) and fixed.type == FLAG:
                return bool(fixed.value)
            case tree.Unary(operator="not"):
                inner = self.settled(node.operand)
                return None if inner is None else not inner
            case tree.Logic():
                decisive, parts = node.operators[0] == "or", [*map(self.settled, node.operands)]
                return decisive if decisive in parts else None if None in parts else not decisive
        return None
