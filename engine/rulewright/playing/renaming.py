"""Gives a character another name. Rules know nobody by name, so nothing falls due."""

from typing import Any

from rulewright.base.names import name_key
from rulewright.model.commands import Join
from rulewright.model.definitions import Slot
from rulewright.model.model import Model
from rulewright.model.types import CHARACTER, innermost
from rulewright.model.validation import joined_twice, refuse_misdirected
from rulewright.playing.party import Member, Party


def renamed(model: Model, party: Party, old: Member, name: str) -> Party:
    """They keep their place in the party, and every value that named them follows."""
    if party.members.get(name_key(name), old) is not old:
        raise joined_twice(name, None)
    refuse_misdirected(model, Join({name: {}}), for_gm=False)

    def under_new_name(value: Any) -> Any:
        if type(value) is tuple:
            return tuple(map(under_new_name, value))
        return name if value == old.name else value

    def value_of(slot: Slot, value: Any) -> Any:
        return under_new_name(value) if innermost(slot.type) == CHARACTER else value

    def holder(member: Member) -> Member:
        values = tuple(map(value_of, model.slots, member.values))
        return member._replace(name=name if member is old else member.name, values=values)

    members = map(holder, party.members.values())
    return party.altered(
        world=holder(party.world),
        members={name_key(member.name): member for member in members},
        defaults={slot: value_of(slot, value) for slot, value in party.defaults.items()},
    )
