"""Puts a saved state under the rules as they now stand, and says what did not go in as it was."""

from contextlib import suppress
from typing import Any

from rulewright.checking.commands import Values, character_name
from rulewright.checking.givens import Givens
from rulewright.checking.model import Slot
from rulewright.checking.shown import shown
from rulewright.checking.types import INTEGER, ListOf, Number
from rulewright.compiling.layout import Frame, place
from rulewright.playing.joining import Opening
from rulewright.playing.party import Member, Party
from rulewright.saving.exactly import decoded, encoded, in_words
from rulewright.saving.states import State, Unplaced
from rulewright.values.errors import GivenError, LimitError, RulewrightError
from rulewright.values.names import name_key

_MISFIT = (GivenError, LimitError)


class Placer:
    def __init__(self, opening: Opening) -> None:
        self.opening = opening
        self.model = opening.referee.model
        self.givens = Givens(self.model)
        self.slots = {name_key(slot.name): slot for slot in self.model.slots}
        self.notices: list[str] = []
        self.misfits: list[str] = []
        """The notices about values that have a name in the rules, and did not fit it."""

    def count(self, saved: Any, name: str) -> int:
        number: int = decoded(self.givens, saved, INTEGER, name)
        if number < 0:
            raise GivenError("bad-value", f"`{name}` cannot be negative.")
        return number

    def party(self, state: State, seed: int) -> Party:
        names = [character_name(name) for name in state["party"]]
        if len({*map(name_key, names)}) < len(names) or set(names) != set(state["characters"]):
            raise GivenError("bad-value", "`party` and `characters` do not name the same people.")
        shared, unplaced = {}, {}
        for name, saved in state["shared"].items():
            slot = self._slot(name)
            with suppress(*_MISFIT):
                if slot and slot.kind == "input":
                    value = decoded(self.givens, saved, slot.type, name)
                    shared[slot] = self.givens.within_bounds(value, slot)
            if slot not in shared:
                unplaced[name] = saved
        members = {
            name_key(name): self._member(
                name, state["characters"][name], state["kept"].get(name, {})
            )
            for name in names
        }
        drawn = {key: self.count(one, "drawn") for key, one in state["drawn"].items()}
        return Party(
            seed, self.count(state["elapsed"], "elapsed"), members, shared, drawn, unplaced
        )

    def renamed(self, patch: State) -> State:
        """A patch from before an edit, under the names that its values have now."""

        def rename(values: Any) -> Any:
            if not isinstance(values, dict):
                return values
            return {getattr(self._slot(name), "name", name): one for name, one in values.items()}

        found = {"shared": rename(patch["shared"])} if "shared" in patch else {}
        if isinstance(characters := patch.get("characters"), dict):
            found["characters"] = {who: rename(values) for who, values in characters.items()}
        return patch | found

    def _slot(self, name: str) -> Slot | None:
        """An alias can carry a value over to its new name."""
        return self.slots.get(name_key(name)) or self.model.aliases.get(name_key(name))

    def _member(self, who: str, saved: dict[str, Any], kept: dict[str, Any]) -> Member:
        found: dict[Slot, Any] = {}
        unknown = {}
        for name, value in sorted(
            saved.items(), key=lambda pair: name_key(pair[0]) not in self.slots
        ):
            if (slot := self._slot(name)) and slot not in found:
                found[slot] = value
            else:
                unknown[name] = value
                if "." not in name:
                    self.notices.append(
                        f"{who}: the rules no longer have `{name}`. "
                        f"The save keeps its value, {in_words(value)}."
                    )
        displaced = dict(kept)
        for name, entry in kept.items():
            # It comes back only if nothing has been put in its place meanwhile.
            if (slot := self._slot(name)) and found.get(slot) == entry.get("instead"):
                found[slot] = displaced.pop(name)["value"]
        values: Values = {}
        for slot, value in found.items():
            with suppress(*_MISFIT):
                values[slot] = self._nearest(value, slot), None
        frame = self.opening.resumed(values)
        for slot in self.model.slots:
            if entry := self._compare(who, slot, found, frame, was_kept=slot.name in kept):
                displaced[slot.name] = entry | {
                    "instead": entry["instead"] if slot in values or slot.kind != "input" else None
                }
        given = sum(slot.slots for slot in values)
        unplaced = Unplaced(unknown, displaced) if unknown or displaced else None
        return Member(who, self.opening.referee.layout.values(frame), given, unplaced)

    def _nearest(self, saved: Any, slot: Slot) -> Any:
        """The value or, of a list, the items that still fit."""
        if slot.is_hidden:
            return self.count(saved, slot.name)
        if not (isinstance(slot.type, ListOf) and slot.type.item and isinstance(saved, list)):
            return decoded(self.givens, saved, slot.type, slot.name)
        items = []
        for item in saved[: self.model.limits.list_items]:
            with suppress(*_MISFIT):
                items.append(decoded(self.givens, item, slot.type.item, slot.name))
        return tuple(items)

    def _compare(
        self, who: str, slot: Slot, found: dict[Slot, Any], frame: Frame, *, was_kept: bool
    ) -> dict[str, Any] | None:
        """Notes how a value has fared, and gives what must be kept of one that was displaced."""
        value, about = frame[place(slot)], f"{who}: `{slot.name}`"
        now = "has no value" if value is None else f"is {shown(value, slot.type)}"
        if slot not in found:
            if slot.kind != "input" and not slot.is_hidden:
                self.notices.append(f"{about} is new, and {now}.")
            return None
        saved, fits = found[slot], False
        with suppress(RulewrightError):
            fits = decoded(self.givens, saved, slot.type, slot.name) == value
        if fits or (slot.kind == "mark" and type(saved) is int and saved >= 0):
            unit = slot.type.unit.name if isinstance(slot.type, Number) else None
            if was_kept and not slot.is_hidden:
                self.notices.append(f"{about} fits the rules again, and {now}.")
            elif unit and isinstance(saved, dict) and saved.get("unit") != unit:
                self.notices.append(f"{about} was {in_words(saved)}, and in its new unit {now}.")
            return None
        notice = f"{about} was {in_words(saved)}, which does not fit the rules."
        self.notices.append(f"{notice} It {now}, and the save keeps the old value.")
        self.misfits += [] if was_kept else [notice]
        return {"value": saved, "instead": None if value is None else encoded(value, slot.type)}
