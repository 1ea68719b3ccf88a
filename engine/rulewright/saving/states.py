"""A party as plain data, and the patch that takes one such state back to another."""

from typing import Any, NamedTuple, TypeAlias

from rulewright.model.definitions import Model
from rulewright.playing.party import Member, Party
from rulewright.saving.encoding import encoded, whole

State: TypeAlias = dict[str, Any]

# How many levels of names lie between each part of a state and its values.
DEPTHS = {"elapsed": 0, "party": 0, "drawn": 1, "shared": 1, "characters": 2, "kept": 2}


class Unplaced(NamedTuple):
    """What a save holds and the rules have no place for, as it was saved."""

    unknown: dict[str, Any]
    """Under names that the rules lack."""
    displaced: dict[str, dict[str, Any]]
    """By name: the `value` that did not fit, and what stood `instead`."""


NOTHING = Unplaced({}, {})


class Recorder:
    """Remembers each character's data, since most commands leave most of them as they were."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self._last: dict[str, tuple[Member, dict[str, Any]]] = {}

    def state(self, party: Party) -> State:
        members = party.members.values()
        defaults = {slot.name: encoded(value, slot.type) for slot, value in party.defaults.items()}
        return {
            "elapsed": whole(party.now),
            "party": party.names,
            "drawn": {key: whole(count) for key, count in party.drawn.items()},
            "shared": party.unplaced | defaults,
            "characters": {member.name: self._values(member) for member in members},
            "kept": {
                member.name: kept
                for member in members
                if (kept := (member.unplaced or NOTHING).displaced)
            },
        }

    def _values(self, member: Member) -> dict[str, Any]:
        last, values = self._last.get(member.name, (None, {}))
        if last != member:
            # An input that was never given follows its default, even if that is edited.
            values = (member.unplaced or NOTHING).unknown | {
                slot.name: encoded(value, slot.type)
                for slot, value in zip(self.model.slots, member.values, strict=True)
                if (
                    slot.slots & member.given
                    if slot.kind == "input"
                    else value or slot.kind not in ("clock", "count")
                )
            }
            self._last[member.name] = member, values
        return values


def patch_between(new: State, old: State) -> State:
    patches = ((key, _difference(new[key], old[key], depth)) for key, depth in DEPTHS.items())
    return {key: patch for key, patch in patches if new[key] != old[key]}


def _difference(new: Any, old: Any, depth: int) -> Any:
    """None stands for a name that `old` lacks."""
    if not depth or new is None:
        return old
    changed = {key: inner for key, inner in old.items() if new.get(key) != inner}
    patch = {key: _difference(new.get(key), inner, depth - 1) for key, inner in changed.items()}
    return patch | {key: None for key in new if key not in old}


def patched(state: State, patch: State) -> State:
    return state | {
        key: _apply(state[key], patch[key], DEPTHS[key]) for key in DEPTHS if key in patch
    }


def _apply(value: Any, patch: Any, depth: int) -> Any:
    if not (depth and isinstance(value, dict) and isinstance(patch, dict)):
        return patch
    merged = value | {key: _apply(value.get(key), inner, depth - 1) for key, inner in patch.items()}
    return {key: inner for key, inner in merged.items() if inner is not None}
