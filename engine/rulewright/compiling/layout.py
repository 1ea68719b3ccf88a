"""Where everything stands in a frame: the list that compiled rules work on.

A frame holds whoever listens to the rules, the work that is left, a flag, the character's slots,
and then the value of each rule that has been computed since what it reads last changed.
"""

from collections import defaultdict
from functools import cached_property
from typing import Any, TypeAlias

from rulewright.model.definitions import Column, Dependency, Model, Rule, Slot
from rulewright.model.dependencies import needs
from rulewright.model.expressions import Const

Frame: TypeAlias = list[Any]

LISTENER, WORK, EFFECTS_SEEN, FIRST_SLOT = range(4)
"""`EFFECTS_SEEN` turns None whenever an effect may have begun or ended."""


def place(slot: Slot) -> int:
    return FIRST_SLOT + slot.index


class Layout:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.end = FIRST_SLOT + len(model.slots)
        self.switches = {effect.active for effect in model.effects}
        kept = [node for node in model.order if isinstance(node, Rule) and self._is_kept(node)]
        self.kept = {rule: self.end + number for number, rule in enumerate(kept)}
        self.unknown: Frame = [None] * len(kept)
        self._stale: dict[Slot, tuple[int, ...]] = {}

    def _is_kept(self, rule: Rule) -> bool:
        # Even an effect that is always on has a place, since a start sees it switched off.
        computed = rule in self.switches or not isinstance(rule.body, Const)
        return computed and not rule.parameters and not rule.random

    def frame(self, values: tuple[Any, ...], listener: Any = None) -> Frame:
        return [listener, self.model.limits.work, None, *values, *self.unknown]

    def values(self, frame: Frame) -> tuple[Any, ...]:
        return tuple(frame[FIRST_SLOT : self.end])

    def write(self, frame: Frame, slot: Slot, value: Any) -> None:
        frame[FIRST_SLOT + slot.index] = value
        for stale in self.stale(slot):
            frame[stale] = None

    def stale(self, slot: Slot) -> tuple[int, ...]:
        """The places that a change of this slot puts out of date."""
        if slot not in self._stale:
            found: set[Dependency] = set()
            pending: list[Dependency] = [slot]
            while pending:
                readers = [
                    reader for reader in self._readers.get(pending.pop(), ()) if reader not in found
                ]
                found.update(readers)
                pending += readers
            places = [
                self.kept[reader]
                for reader in found
                if isinstance(reader, Rule) and reader in self.kept
            ]
            if any(reader.kind == "effect" for reader in found):
                places.append(EFFECTS_SEEN)
            self._stale[slot] = tuple(sorted(places))
        return self._stale[slot]

    @cached_property
    def _readers(self) -> dict[Dependency, list[Dependency]]:
        readers: dict[Dependency, list[Dependency]] = defaultdict(list)
        for node in self.model.order:
            if isinstance(node, Rule | Column):
                for read in needs(node):
                    readers[read].append(node)
        return dict(readers)
