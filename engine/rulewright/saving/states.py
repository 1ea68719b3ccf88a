"""A party as plain data."""

from typing import Any, TypeAlias

from rulewright.model.definitions import Slot
from rulewright.model.items import at_rest, holds_items
from rulewright.model.model import Model
from rulewright.model.types import ListOf
from rulewright.playing.party import Member, Party
from rulewright.saving.encoding import encoded, whole
from rulewright.saving.holdings import NOTHING, Holding
from rulewright.saving.splices import splice_between

State: TypeAlias = dict[str, Any]


WORLD = ""
"""What stands for the shared values under `kept` and `fresh`. No character has that name."""


def saved_slots(model: Model) -> list[Slot]:
    """An alarm is set only while a command runs."""
    return [slot for slot in model.slots if slot.kind not in ("built-in", "alarm")]


def holding_of(state: State, who: str) -> Holding:
    fresh = state.get("fresh", {}).get(who, ())
    values = state["characters"][who] if who else state.get("world", {}).get("values", {})
    return Holding(values, state["kept"].get(who, {}), fresh)


class Recorder:
    """Remembers each character's data, since most commands leave most of it as it was."""

    def __init__(self, model: Model) -> None:
        self._slots = saved_slots(model)
        self._last: dict[str, tuple[Member, Holding]] = {}
        self._lists: dict[tuple[str | None, Slot], tuple[tuple[Any, ...], list[Any]]] = {}

    def state(self, party: Party) -> State:
        holdings = {
            member.name: self._holding(member.name, member) for member in party.members.values()
        }
        characters = {who: holding.values for who, holding in holdings.items()}
        holdings[WORLD] = self._holding(WORLD, party.world)
        world = self._world(party, holdings[WORLD])
        defaults = {slot.name: self._encoded(None, slot, v) for slot, v in party.defaults.items()}
        return {
            "elapsed": whole(party.now),
            "party": [*party.names],
            "drawn": {key: whole(count) for key, count in party.drawn.items()},
            "shared": party.unplaced | defaults,
            "characters": characters,
            **({"world": world} if world else {}),
            "kept": {who: holding.kept for who, holding in holdings.items() if holding.kept},
            "fresh": {who: holding.fresh for who, holding in holdings.items() if holding.fresh},
        }

    def _world(self, party: Party, holding: Holding) -> dict[str, Any]:
        """Empty for a game that shares nothing and has no time of day."""
        given = [slot.name for slot in self._slots if slot.slots & party.world.given]
        state = [slot.name for slot in party.defaults if slot.kind != "input"]
        parts = {
            "starts": party.starts,
            "values": holding.values or None,
            "newcomers": [*state, *party.unplaced_state] or None,
            "unsettled": None if party.has_settled else given,
        }
        return {key: part for key, part in parts.items() if part is not None}

    def _holding(self, who: str, member: Member) -> Holding:
        last, holding = self._last.get(who, (None, NOTHING))
        if last == member:
            return holding
        unknown, kept, fresh = member.unplaced or NOTHING
        # An input that was never given follows its default, even if that is edited.
        values = {
            slot.name: self._encoded(who, slot, member.values[slot.index])
            for slot in self._slots
            if slot.shared == (who == WORLD)
            if (
                slot.slots & member.given or _has_changed_in_play(slot, member)
                if slot.kind == "input"
                else member.values[slot.index] or slot.kind not in ("clock", "count")
            )
        }
        changed = values.keys() - {slot.name for slot in member.unchanged}
        holding = Holding(
            unknown | values,
            {name: entry for name, entry in kept.items() if name not in changed},
            [name for name in fresh if name not in changed],
        )
        self._last[who] = member, holding
        return holding

    def _encoded(self, who: str | None, slot: Slot, value: Any) -> Any:
        if not isinstance(slot.type, ListOf):
            return encoded(value, slot.type)
        last, data = self._lists.get((who, slot), ((), []))
        if last is not value:
            splice = splice_between(last, value)
            data = splice._replace(items=encoded(splice.items, slot.type)).applied(data)
            self._lists[who, slot] = value, data
        return data


def _has_changed_in_play(slot: Slot, member: Member) -> bool:
    """An input can, through the state of its items."""
    if not (holds_items(slot.type) and slot.default):
        return False
    return bool(member.values[slot.index] != at_rest(slot.default.value))
