"""The checked rules as a whole, and what follows from all of them together."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

from rulewright.base.limits import Limits
from rulewright.base.names import name_key
from rulewright.base.spans import Span
from rulewright.model.definitions import (
    BUILT_IN,
    PARTY,
    Action,
    Dependency,
    Effect,
    Level,
    Named,
    Slot,
    Trigger,
)
from rulewright.model.expressions import (
    Call,
    Const,
    Expr,
    Of,
    Stored,
    present,
    walk,
)
from rulewright.model.items import holds_items
from rulewright.model.steps import On, every_step
from rulewright.model.types import (
    CHARACTER,
    innermost,
)
from rulewright.values.unit_table import UnitTable

_DERIVED = ("rule", "table", "check")


@dataclass(eq=False, repr=False)
class Model:
    limits: Limits
    units: UnitTable
    names: dict[str, Named] = field(default_factory=dict)
    aliases: dict[str, Slot] = field(default_factory=dict)
    words: set[str] = field(default_factory=set)
    """The key of every row and choice."""
    former: dict[Span, Const] = field(default_factory=dict)
    """What each `previous` stands for, where that is a constant and has been folded away."""
    bare: dict[Span, str] = field(default_factory=dict)
    """The unit of each number that was written without one."""
    slots: list[Slot] = field(default_factory=lambda: [*BUILT_IN])
    effects: list[Effect] = field(default_factory=list)
    levels: list[Level] = field(default_factory=list)
    triggers: list[Trigger] = field(default_factory=list)
    """In the order in which they go when several are due."""
    order: list[Dependency] = field(default_factory=list)
    """Everything, each after whatever it depends on."""
    show: list[tuple[str, Expr]] = field(default_factory=list)
    stop_when: list[Expr] = field(default_factory=list)
    pause_when: list[Expr] = field(default_factory=list)
    filled: Callable[[str], str] = str
    """Fills in the figures that a scenario's text names."""

    @property
    def timing(self) -> list[Expr]:
        """Every formula that decides what happens as time passes."""
        timed: list[Trigger | Slot] = [*self.triggers, *self.slots]
        return [*self.stop_when, *(expr for definition in timed for expr in definition.timing)]

    @cached_property
    def holders(self) -> list[Slot]:
        """The slots that hold items with state."""
        return [slot for slot in self.slots if holds_items(slot.type)]

    @cached_property
    def item_tests(self) -> dict[Expr, None]:
        """The `if` of each trigger's `for`, unless it is a constant."""
        tests = present(*(trigger.each.test for trigger in self.triggers if trigger.each))
        return dict.fromkeys(test for test in tests if not isinstance(test, Const))

    @cached_property
    def shares(self) -> bool:
        """Whether any definition says `shared`."""
        declared = (named for named in self.names.values() if named.kind not in _DERIVED)
        return any(named.shared for named in declared)

    @cached_property
    def nodes(self) -> list[Expr]:
        """Every part of every formula."""
        definitions: list[Dependency | Trigger] = [*self.order, *self.triggers]
        written = (definition for definition in definitions if definition.kind != "built-in")
        formulas = [expr for definition in written for expr in definition.formulas()]
        shown = (expr for _, expr in self.show)
        return list(walk([*formulas, *self.stop_when, *self.pause_when, *shown]))

    @cached_property
    def reads_party(self) -> bool:
        slots = (expr.slot for expr in self.nodes if isinstance(expr, Stored))
        return PARTY in slots or "others" in self._built_in_rules

    @cached_property
    def uses_time_of_day(self) -> bool:
        has_alarm = any(trigger.times for trigger in self.triggers)
        return has_alarm or not self._built_in_rules.isdisjoint(("time_of_day", "today"))

    @cached_property
    def _built_in_rules(self) -> set[str]:
        called = (expr.target for expr in self.nodes if isinstance(expr, Call))
        return {rule.name for rule in called if rule.kind == "built-in"}

    @property
    def holds_characters(self) -> bool:
        return any(innermost(slot.type) == CHARACTER for slot in self.slots[len(BUILT_IN) :])

    @cached_property
    def is_joint(self) -> bool:
        """Whether the characters must be played together, since one could affect another."""
        actions = (node for node in self.order if isinstance(node, Action))
        steps = every_step(step for action in actions for step in action.steps)
        return (
            self.shares
            or self.reads_party
            or self.holds_characters
            or any(isinstance(node, Of | On) for node in (*self.nodes, *steps))
        )

    def level_hint(self, word: str) -> str | None:
        """For a level's name where its number is needed."""
        level = next(
            (level for level in self.levels if name_key(level.name) == name_key(word)), None
        )
        if level is None or not level.name:
            return None
        return f"A track is a number: `{level.name}` is `{level.track.name}` {level.numbers[0]}."

    def add_slot(self, slot: Slot) -> Slot:
        slot.index = len(self.slots)
        slot.slots = 1 << slot.index
        self.slots.append(slot)
        return slot
