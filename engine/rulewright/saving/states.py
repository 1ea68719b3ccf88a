"""A party as plain data."""

from typing import Any, TypeAlias

from rulewright.model.definitions import Model, Slot
from rulewright.model.types import ListOf
from rulewright.playing.party import Member, Party
from rulewright.saving.encoding import encoded, whole
from rulewright.saving.holdings import NOTHING, Holding
from rulewright.saving.splices import splice_between

State: TypeAlias = dict[str, Any]


def holding_of(state: State, who: str) -> Holding:
    fresh = state.get("fresh", {}).get(who, ())
    return Holding(state["characters"][who], state["kept"].get(who, {}), fresh)


class Recorder:
    """Remembers each character's data, since most commands leave most of it as it was."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self._last: dict[str, tuple[Member, Holding]] = {}
        self._lists: dict[tuple[str | None, Slot], tuple[tuple[Any, ...], list[Any]]] = {}

    def state(self, party: Party) -> State:
        holdings = {member.name: self._holding(member) for member in party.members.values()}
        defaults = {slot.name: self._encoded(None, slot, v) for slot, v in party.defaults.items()}
        return {
            "elapsed": whole(party.now),
            "party": party.names,
            "drawn": {key: whole(count) for key, count in party.drawn.items()},
            "shared": party.unplaced | defaults,
            "characters": {who: holding.values for who, holding in holdings.items()},
            "kept": {who: holding.kept for who, holding in holdings.items() if holding.kept},
            "fresh": {who: holding.fresh for who, holding in holdings.items() if holding.fresh},
        }

    def _holding(self, member: Member) -> Holding:
        last, holding = self._last.get(member.name, (None, NOTHING))
        if last == member:
            return holding
        unknown, kept, fresh = member.unplaced or NOTHING
        # An input that was never given follows its default, even if that is edited.
        values = {
            slot.name: self._encoded(member.name, slot, value)
            for slot, value in zip(self.model.slots, member.values, strict=True)
            if (
                slot.slots & member.given
                if slot.kind == "input"
                else value or slot.kind not in ("clock", "count")
            )
        }
        changed = values.keys() - {slot.name for slot in member.unchanged}
        holding = Holding(
            unknown | values,
            {name: entry for name, entry in kept.items() if name not in changed},
            [name for name in fresh if name not in changed],
        )
        self._last[member.name] = member, holding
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
