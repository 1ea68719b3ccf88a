"""The names that one place knows, and as much of a formula's type as wording it needs."""

from dataclasses import dataclass, field, replace
from typing import Self

from rulewright.base.names import name_key
from rulewright.handbook.glossary import FLAG, Data, Glossary, Kind, innermost
from rulewright.handbook.phrases import Phrase
from rulewright.syntax import tree
from rulewright.values.units import Unit

DIFFERENCE: Kind = {"kind": "quantity", "unit": "Δ°C"}


@dataclass(frozen=True)
class Scope:
    glossary: Glossary
    local: dict[str, Kind] = field(default_factory=dict)
    fills_in: bool = True
    """Whether a rule that never varies is shown as its value."""
    standing: dict[str, Phrase] = field(default_factory=dict)
    """The arguments of a rule that is written out in place of its call."""

    def knowing(self, names: dict[str, Kind]) -> Self:
        return replace(self, local=self.local | {name_key(k): kind for k, kind in names.items()})

    def given(self, definition: Data) -> Self:
        return self.knowing({one["name"]: one["field"] for one in definition["parameters"]})

    def within(self, each: tree.Each) -> Self:
        return self.knowing({each.name.key: self.kind(each.source).get("item", {})})

    def definition(self, node: tree.Node, hint: Kind) -> Data | None:
        """What a name stands for, unless it is a local, or may be a row or a choice."""
        if not isinstance(node, tree.Name) or node.key in self.local:
            return None
        options = map(name_key, innermost(hint).get("options", ()))
        if node.key in self.glossary.words and (not hint or node.key in options):
            return None
        return self.glossary.definitions.get(node.key)

    def settled(self, node: tree.Node) -> bool | None:
        """What a condition comes to, if that is the same for everybody at all times."""
        match node:
            case tree.Flag():
                return node.value
            case tree.Brackets():
                return self.settled(node.inner)
            case tree.Name() if self.fills_in and node.key not in self.local:
                value = self.glossary.fixed(node.key)
                return value if isinstance(value, bool) else None
            case tree.Unary(operator="not"):
                inner = self.settled(node.operand)
                return None if inner is None else not inner
            case tree.Logic():
                decisive, parts = node.operators[0] == "or", [*map(self.settled, node.operands)]
                return decisive if decisive in parts else None if None in parts else not decisive
        return None

    def kind(self, node: tree.Node) -> Kind:
        """Empty where it cannot be told simply, as of `5 °C`, which may be a difference."""
        glossary = self.glossary
        match node:
            case tree.Name():
                return self.local[node.key] if node.key in self.local else glossary.kind(node.key)
            case tree.Brackets():
                return self.kind(node.inner)
            case tree.Dot():
                owner = self.kind(node.owner)
                return owner.get("item") or glossary.column(owner, node.name.key)
            case tree.Call() if node.name.key in glossary.definitions:
                return glossary.kind(node.name.key)
            case tree.Call() if node.name.key in ("count", "any", "all"):
                return {"kind": "integer"} if node.name.key == "count" else FLAG
            case tree.Call() if node.name.key in ("min", "max", "clamp") and node.arguments[1:]:
                return self.shared([one.value for one in node.arguments])
            case tree.Call() if node.name.key not in ("min", "max", "sum"):
                return self.kind(node.arguments[0].value)
            case tree.If():
                return self.shared([node.then, node.otherwise])
            case tree.Logic() | tree.Comparison() | tree.Flag() | tree.Unary(operator="not"):
                return FLAG
            case tree.Sum():
                return self._sum(node)
        return {}

    def shared(self, nodes: list[tree.Node]) -> Kind:
        return next(filter(None, map(self.kind, nodes)), {})

    def _sum(self, node: tree.Sum) -> Kind:
        first = self.kind(node.operands[0])
        if "item" in first:
            return first
        readings = 0
        for sign, one in zip(("+", *node.operators), node.operands, strict=True):
            is_step = isinstance(one, tree.Number | tree.Product)
            kind = first if one is node.operands[0] else DIFFERENCE if is_step else self.kind(one)
            if not kind:
                return {}
            unit = self.glossary.unit(kind)
            readings += (1 if sign == "+" else -1) * bool(unit and unit.is_reading)
        unit = self.glossary.unit(first)
        if unit is None or unit.is_reading == bool(readings):
            return first
        return {"kind": "quantity", "unit": "°C"} if readings else DIFFERENCE

    def literal_unit(self, unit: Unit, hint: Kind) -> Unit | None:
        """None for a temperature that might be a reading or a difference."""
        if not unit.is_reading:
            return unit
        wanted = self.glossary.unit(innermost(hint))
        return wanted and (unit if wanted.is_reading else unit.difference())
