"""A party at one moment. A command makes a new one, so an error or an undo loses nothing."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rulewright.base.names import name_key
from rulewright.model.definitions import Slot
from rulewright.model.validation import no_such_character


class Member(NamedTuple):
    name: str
    values: tuple[Any, ...]
    """By slot."""
    given: int = 0
    """A bit for each slot that has been given a value from outside."""
    unplaced: Any = None
    """What its save holds and the rules have no place for. Play only carries it along."""
    unchanged: frozenset[Slot] = frozenset()
    """The slots that its save asked to have watched, less those that play has since changed."""


@dataclass(frozen=True)
class Party:
    seed: int
    now: int = 0
    members: dict[str, Member] = field(default_factory=dict)
    """By `name_key`, in the order of joining."""
    defaults: dict[Slot, Any] = field(default_factory=dict)
    """The inputs that were last set for everybody, which a newcomer starts from."""
    drawn: dict[str, int] = field(default_factory=dict)
    """How far each stream has run. It outlasts a leaving, so no run of dice is repeated."""
    unplaced: dict[str, Any] = field(default_factory=dict)
    """The part of a save's `shared` that the rules have no place for."""

    @property
    def names(self) -> list[str]:
        return [member.name for member in self.members.values()]

    def member(self, name: str) -> Member:
        found = self.members.get(name_key(str(name)))
        if found is None:
            raise no_such_character(str(name), self.names)
        return found
