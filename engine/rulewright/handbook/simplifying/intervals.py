"""An interval that asks whether its trigger has happened yet, as two intervals."""

from rulewright.handbook.simplifying.simplifier import Arguments, Simplifier
from rulewright.model.definitions import Trigger
from rulewright.syntax import tree


class _AtOneTime(Simplifier):
    def __init__(self, general: Simplifier, trigger: Trigger, *, is_first: bool) -> None:
        vars(self).update(vars(general))
        self.trigger, self.is_first = trigger, is_first

    def simple(self, node: tree.Formula, given: Arguments) -> tree.Formula:
        match node:
            case tree.Comparison(
                operands=[tree.Dot(owner=tree.Name() as owner), tree.Number(value=0)],
                operators=["==" | "!=" | ">" as sign],
            ) if self.trees.referent(owner) is self.trigger:
                return self.trees.flag(node.span, self.is_first == (sign == "=="))
        return super().simple(node, given)


def first_and_later(
    simplifier: Simplifier, trigger: Trigger, interval: tree.Formula
) -> tuple[tree.Formula, tree.Formula]:
    first, later = (_AtOneTime(simplifier, trigger, is_first=one) for one in (True, False))
    return first.simple(interval, {}), later.simple(interval, {})
