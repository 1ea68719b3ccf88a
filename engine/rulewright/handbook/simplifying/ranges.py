"""What is certain of a number, whatever the character: its bounds, and whether it is whole."""

from rulewright.handbook.simplifying.trees import Trees
from rulewright.model.definitions import Rule, Slot
from rulewright.model.expressions import Const, Expr, Variable
from rulewright.model.types import Number
from rulewright.syntax import tree
from rulewright.values.numbers import Exact
from rulewright.values.units import Unit

Range = tuple[Exact | None, Exact | None]
"""The lowest and the highest value. None is no bound."""


def range_of(trees: Trees, node: tree.Formula, unit: Unit) -> Range:
    if isinstance(node, tree.Number):
        return (value := in_unit(node.value, trees.unit(node), unit)), value
    if trees.arguments_of(node, "count"):
        return 0, None
    for function, extreme in (("min", min), ("max", max)):
        if (values := trees.arguments_of(node, function))[1:]:
            lows, highs = zip(*(range_of(trees, value, unit) for value in values), strict=True)
            # One bound is enough on the side that the function picks, and the other needs all.
            near, far = (highs, lows) if function == "min" else (lows, highs)
            sure = extreme((end for end in near if end is not None), default=None)
            other = None if None in far else extreme(far)
            return (other, sure) if function == "min" else (sure, other)
    held = trees.referent(node) if isinstance(node, tree.Name | tree.Dot) else None
    if isinstance(held, Slot | Rule | Variable):
        return _end(held.low, unit), _end(held.high, unit)
    return None, None


def in_unit(value: Exact, own: Unit, unit: Unit) -> Exact:
    """A bare 0 fits any unit."""
    return own.convert(value, unit) if own.parts and unit.parts else value


def _end(bound: Expr | None, unit: Unit) -> Exact | None:
    if isinstance(bound, Const) and isinstance(bound.type, Number):
        return in_unit(bound.value, bound.type.unit, unit)
    return None


def is_whole(trees: Trees, node: tree.Formula) -> bool:
    if trees.unit(node).parts:
        return False
    if isinstance(node, tree.Sum | tree.Product) and "/" not in node.operators:
        return all(is_whole(trees, operand) for operand in node.operands)
    return isinstance(kind := trees.kind(node), Number) and kind.whole is True
