"""So much for each full step past a mark, as rulebooks give a penalty for each degree."""

from typing import TYPE_CHECKING

from rulewright.handbook.amounts import amount
from rulewright.handbook.phrases import Phrase, Precedence, loose
from rulewright.handbook.words import Fragment, words
from rulewright.syntax import tree

if TYPE_CHECKING:
    from rulewright.handbook.formulas import Wording


def step_of(wording: "Wording", node: tree.As) -> Fragment:
    """One of the unit, in the reader's system."""
    return amount(1, node.unit.difference(), wording.system)


def rate(wording: "Wording", node: tree.Product | tree.Call) -> Phrase | None:
    """For `k * max(0, floor((a - b) as unit))`, with or without its factor."""
    trees, each = wording.trees, words("1")
    match node:
        case tree.Product(operands=[tree.Number() as factor, steps], operators=["*"]):
            each = wording.phrase(factor).words
        case tree.Product(operands=[steps, tree.Number() as factor], operators=["*"]):
            each = wording.phrase(factor).words
        case _:
            steps = node
    match trees.arguments_of(steps, "max"):
        case [tree.Number(value=0), rounded] | [rounded, tree.Number(value=0)]:
            inside = trees.arguments_of(rounded, "floor", "ceil")
        case _:
            return None
    match inside:
        case [tree.As(operand=tree.Sum(operands=[high, low], operators=["-"]) as gap) as scaled]:
            if trees.unit(gap).is_reading or trees.is_random(gap):
                return None
        case _:
            return None
    step = step_of(wording, scaled)
    per = words("full ", step) if trees.arguments_of(rounded, "floor") else words(step, " or part")
    above, below = (wording.phrase(side).operand(Precedence.SUM) for side in (high, low))
    is_below = isinstance(high, tree.Number)
    how = words(below, " is below ", above) if is_below else words(above, " is above ", below)
    return loose(each, " for each ", per, " by which ", how)
