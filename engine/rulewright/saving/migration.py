"""Fits a saved state to the rules as they now stand, with a notice for each value that changes."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from rulewright.base.errors import GivenError, MissingInputError, PlayError
from rulewright.base.names import name_key
from rulewright.compiling.layout import WORK, Frame, place
from rulewright.given.commands import character_name
from rulewright.given.values import Givens
from rulewright.model.commands import Values
from rulewright.model.definitions import Slot
from rulewright.model.display import shown
from rulewright.model.expressions import Stored
from rulewright.model.types import INTEGER, ListOf, Number
from rulewright.model.validation import within_fixed_bounds
from rulewright.playing.initializer import Initializer
from rulewright.playing.party import Member, Party
from rulewright.saving.encoding import decoded, encoded, in_words
from rulewright.saving.errors import damaged
from rulewright.saving.states import State, Unplaced

# In the units of `Limits.work`, for placing one value or one item of a list.
_VALUE_WORK = 10


def _items_in(saved: Any) -> int:
    parts = saved.values() if isinstance(saved, dict) else saved
    inner = sum(_items_in(part) for part in parts if type(part) in (dict, list))
    return inner + (len(saved) if isinstance(saved, list) else 0)


class Migrator:
    def __init__(self, initializer: Initializer, *, edited: bool = False) -> None:
        self.initializer = initializer
        self.edited = edited
        """Only an edit gives back what was kept. Otherwise stopping would alter the game."""
        self.model = initializer.evaluator.model
        self.givens = Givens(self.model)
        self.slots = {name_key(slot.name): slot for slot in self.model.slots}
        self.notices: list[str] = []
        self.misfits: list[str] = []
        """What the rules have a place for, and the state lacked or held wrongly."""
        self._work = self.model.limits.work

    def _count(self, saved: Any, name: str) -> int:
        number: int = decoded(self.givens, saved, INTEGER, name)
        if number < 0:
            raise GivenError("bad-value", f"`{name}` cannot be negative.")
        return number

    def party(self, state: State, seed: Any, name: str) -> Party:
        """`name` is what a message calls the save."""
        self._spend(_VALUE_WORK * _items_in(state))
        try:
            return self._party(state, decoded(self.givens, seed, INTEGER, "seed"))
        except MissingInputError:
            raise
        except GivenError as error:
            raise damaged(name, error.message) from None

    def _party(self, state: State, seed: int) -> Party:
        if abs(seed) >= 2**64:
            raise GivenError("bad-value", "its seed is too long")
        names = [character_name(name) for name in state["party"]]
        if len({*map(name_key, names)}) < len(names) or set(names) != set(state["characters"]):
            raise GivenError("bad-value", "`party` and `characters` do not name the same people.")
        defaults, unplaced = {}, {}
        for name, saved in state["shared"].items():
            slot = self._slot(name)
            with suppress(GivenError):
                if slot and slot.kind == "input":
                    value = decoded(self.givens, saved, slot.type, name)
                    defaults[slot] = within_fixed_bounds(value, slot)
            if slot not in defaults:
                unplaced[name] = saved
                self.notices.append(
                    f"Newcomers no longer start with `{name}` at {in_words(saved)}, "
                    "which does not fit the rules. The save keeps it."
                )
        members = {
            name_key(name): self._member(
                name, state["characters"][name], state["kept"].get(name, {})
            )
            for name in names
        }
        drawn = {key: self._count(count, "drawn") for key, count in state["drawn"].items()}
        return Party(
            seed, self._count(state["elapsed"], "elapsed"), members, defaults, drawn, unplaced
        )

    def renamed(self, patch: State) -> State:
        """A patch from before an edit, under the names that its values have now."""

        def rename(values: Any) -> Any:
            if not isinstance(values, dict):
                return values
            return {
                getattr(self._slot(name), "name", name): value for name, value in values.items()
            }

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
        displaced, returned = dict(kept), set()
        for name, entry in kept.items() if self.edited else ():
            # It comes back only if nothing has been put in its place meanwhile.
            if (slot := self._slot(name)) and found.get(slot) == entry["instead"]:
                found[slot] = displaced.pop(name)["value"]
                returned.add(slot)
        for mark in self.initializer.marks:
            # A track that gets its levels back has climbed them before.
            if isinstance(mark.high, Stored) and mark.high.slot in returned:
                found.pop(mark, None)
        values: Values = {}
        for slot, value in found.items():
            with suppress(GivenError):
                values[slot] = self._nearest(value, slot), None
        frame = self._frame(who, values)
        for slot in self.model.slots:
            if entry := self._compare(who, slot, found, frame, was_kept=slot in returned):
                displaced[slot.name] = entry | {
                    "instead": entry["instead"] if slot in values or slot.kind != "input" else None
                }
        given = sum(slot.slots for slot in values)
        unplaced = Unplaced(unknown, displaced) if unknown or displaced else None
        return Member(who, self.initializer.evaluator.layout.values(frame), given, unplaced)

    def _frame(self, who: str, values: Values) -> Frame:
        try:
            frame = self.initializer.resumed(values)
        except MissingInputError as error:
            hint = "Give it a `default` in the rules, at least until you have set it in the game."
            error.diagnostics = (replace(error.diagnostics[0], hint=hint),)
            error._add_context(f"{who}: ")
            raise
        except PlayError as error:
            error._add_context(f"{who}: ")
            raise
        self._spend(self.model.limits.work - frame[WORK] + _VALUE_WORK * len(self.model.slots))
        return frame

    def _spend(self, work: int) -> None:
        self._work -= work
        if self._work < 0:
            raise self.model.limits._passed("work", None)

    def _nearest(self, saved: Any, slot: Slot) -> Any:
        """The value or, of a list, the items that still fit."""
        if slot.is_hidden:
            return self._count(saved, slot.name)
        if not (isinstance(slot.type, ListOf) and slot.type.item and isinstance(saved, list)):
            return decoded(self.givens, saved, slot.type, slot.name)
        if len(saved) > self.model.limits.list_items:
            raise self.model.limits._passed("list_items", None)
        items = []
        for item in saved:
            with suppress(GivenError):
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
                self.misfits.append(f"{about} is missing.")
            elif value is None and self.edited:
                self.notices.append(f"{about} has no default, and no value yet.")
            return None
        saved, fits = found[slot], False
        with suppress(GivenError):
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
        self.misfits.append(notice)
        return {"value": saved, "instead": None if value is None else encoded(value, slot.type)}
