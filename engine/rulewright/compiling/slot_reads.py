"""Finds which slots a formula can really read, once its constant parts have been folded."""

from functools import reduce
from operator import or_

from rulewright.model.constants import Simplifier
from rulewright.model.definitions import Action, Column, Dependency, Rule, Slot
from rulewright.model.dependencies import reads
from rulewright.model.expressions import Expr
from rulewright.model.model import Model


class SlotReads:
    def __init__(self, model: Model) -> None:
        # An effect that is always on is still off for a start.
        switches = {effect.active for effect in model.effects}
        self._simplifier = Simplifier(model.limits, switches, keep_reads=True)
        self._slots: dict[Dependency, int] = {}
        for node in model.order:
            if isinstance(node, Slot):
                self._slots[node] = node.slots
            elif isinstance(node, Rule):
                self._slots[node] = self._read([self._simplifier.body(node)])
            elif not isinstance(node, Action):  # whose steps are sliced
                own = node.bit if isinstance(node, Column) else 0
                self._slots[node] = own | self.of(*node.formulas())

    def of(self, *exprs: Expr) -> int:
        return self._read([self._simplifier.simplify(expr, {}) for expr in exprs])

    def _read(self, exprs: list[Expr]) -> int:
        return reduce(or_, (self._slots.get(node, 0) for node in reads(exprs)), 0)
