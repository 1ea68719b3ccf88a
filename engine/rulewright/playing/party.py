"""A party at one moment. A command makes a new one, so an error or an undo loses nothing."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from rulewright.base.names import name_key
from rulewright.compiling.layout import BLOCKS, CURRENT, Block, Frame, Layout
from rulewright.model.definitions import BUILT_IN, GM, Slot
from rulewright.model.model import Model
from rulewright.model.validation import no_such_character


class Member(NamedTuple):
    """A character, or the shared values under the name `GM`."""

    name: str
    values: Block
    given: int = 0
    """A bit for each slot that has been given a value from outside."""
    unplaced: Any = None
    """What its save holds and the rules have no place for. Play only carries it along."""
    unchanged: frozenset[Slot] = frozenset()
    """The slots that its save asked to have watched, less those that play has since changed."""


@dataclass(frozen=True)
class Party:
    seed: int
    world: Member
    now: int = 0
    members: dict[str, Member] = field(default_factory=dict)
    """By `name_key`, in the order of joining."""
    defaults: dict[Slot, Any] = field(default_factory=dict)
    """The values that a newcomer starts from: the game's own, and inputs set for everybody."""
    drawn: dict[str, int] = field(default_factory=dict)
    """How far each stream has run. It outlasts a leaving, so no run of dice is repeated."""
    unplaced: dict[str, Any] = field(default_factory=dict)
    """The part of a save's defaults that the rules have no place for."""
    starts: int | None = None
    """The time of day that the game began at, if it was given one."""
    has_settled: bool = True
    """False for shared things until the game's first command."""
    unplaced_state: tuple[str, ...] = ()
    """The names in `unplaced` that were given as state, and not as inputs."""

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(member.name for member in self.members.values())

    def altered(self, **changes: Any) -> "Party":
        """As `dataclasses.replace`, which is slow enough to show in every command."""
        party = object.__new__(Party)
        party.__dict__.update(self.__dict__, **changes)
        if "members" in changes:
            party.__dict__.pop("names", None)
        return party

    def member(self, name: str) -> Member:
        found = self.members.get(name_key(str(name)))
        if found is None:
            raise no_such_character(str(name), [*self.names])
        return found

    def holder(self, name: str) -> Member:
        """A character or, for `GM`, the game. Rules that share nothing may have a character GM."""
        key = name_key(str(name))
        return self.world if key == name_key(GM) and key not in self.members else self.member(name)

    def shown_start(self, model: Model) -> int | None:
        """The time of day that logs count from, or None where they show the time elapsed."""
        return self.starts if self.starts is not None or not model.uses_time_of_day else 0

    def block(self, member: Member) -> Block:
        starts = self.starts or 0
        return (starts + self.now, starts, self.names, member.name, *member.values[len(BUILT_IN) :])

    def frame(self, layout: Layout, current: Member, spare: int = 0) -> Frame:
        """A joint frame has everybody, and `spare` blocks for those who are yet to join."""
        if not layout.joint:
            return layout.frame(self.block(current))
        empty = (None,) * len(self.world.values)
        blocks = map(self.block, (self.world, *self.members.values()))
        frame = layout.frame(*blocks, *[empty] * spare)
        frame[CURRENT] = 0 if current is self.world else frame[BLOCKS][current.name]
        return frame
