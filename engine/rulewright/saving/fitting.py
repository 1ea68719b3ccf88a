"""Fits one holder's saved values to the rules as they stand, with a notice for each change."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from rulewright.base.errors import GivenError, LimitError, MissingInputError, PlayError
from rulewright.base.names import name_key
from rulewright.compiling.layout import WORK, Frame, place
from rulewright.model.commands import Values
from rulewright.model.definitions import GM, Slot
from rulewright.model.display import with_state
from rulewright.model.expressions import Stored
from rulewright.model.types import ListOf, Number, RowOf, innermost
from rulewright.model.validation import fixed_bounds
from rulewright.playing.initializer import Initializer
from rulewright.saving.encoding import Decoder, count, encoded, in_words, same_form
from rulewright.saving.holdings import Aliases, Holding, aliases_of
from rulewright.saving.items import NearestDecoder, changes_of_state
from rulewright.saving.states import WORLD

# In the units of `Limits.work`: what a new value and a refused item cost, and a saved value allows.
_NEW_VALUE_WORK, _MISFIT_WORK, _ALLOWANCE = 10, 20, 30


class Fitted(NamedTuple):
    frame: Frame
    given: int
    unplaced: Holding
    """The values under names that the rules lack, and all that is kept or fresh."""
    unchanged: frozenset[Slot]
    """The slots that are kept or fresh until play changes them."""


class Fitter:
    """Reading a value costs what it takes up in the save. Only the work beyond that is limited."""

    def __init__(self, initializer: Initializer, slots: Iterable[Slot], edits: list[Aliases]):
        self.initializer = initializer
        self.model = initializer.evaluator.model
        self.decoder = Decoder(self.model)
        self._nearest = NearestDecoder(self.model)
        self.slots = {name_key(slot.name): slot for slot in slots}
        self.edited = bool(edits)
        """Only an edit gives back what was kept. Otherwise stopping would alter the game."""
        self.notices: list[str] = []
        self.faults: list[str] = []
        """What the rules have a place for, and the state lacked or held wrongly."""
        self.misfits: dict[tuple[str, str], str] = {}
        """The notices of values that were displaced, by holder and name."""
        self._edits = edits
        self._aliases = aliases_of(self.slots.values())
        self._state = [
            slot for slot in self.slots.values() if slot.kind not in ("input", "clock", "count")
        ]
        self._work = self.model.limits.work

    def renamed(self, holding: Holding) -> Holding:
        """Under the names that the edits, one after another, have given its values."""
        self._work += _ALLOWANCE * len(holding.values)
        for aliases in filter(None, self._edits or [self._aliases]):
            self._work -= len(holding.values) + len(holding.fresh) + sum(map(len, aliases.values()))
            if self.edited:
                self._stop_if_overworked()
            holding = holding.renamed(aliases)
        return holding

    def slot_of(self, name: str) -> Slot | None:
        """The slot of that name, or else the one that aliases have since led it to."""
        key = name_key(name)
        return self.slots.get(key) or self.model.aliases.get(key) or self._heirs.get(key)

    @cached_property
    def _heirs(self) -> dict[str, Slot]:
        heirs = dict(self.slots)
        for aliases in reversed(self._edits):
            led = {old: heirs.get(name_key(new)) for new, olds in aliases.items() for old in olds}
            heirs |= {name_key(old): slot for old, slot in led.items() if slot}
        return heirs

    def fit(self, holder: str, holding: Holding, around: Values, *, has_settled: bool) -> Fitted:
        """`around` has the built-in values and, for a character, the shared ones."""
        who, shared = holder or GM, holder == WORLD
        holding = self.renamed(holding.restored() if self.edited else holding)
        names, unknown = self._names(who, holding.values, shared)
        found = {slot: holding.values[name] for slot, name in names.items()}
        returned = {slot for slot, name in names.items() if self.edited and name in holding.kept}
        for mark in self.initializer.marks:
            # A track that gets its levels back has climbed them before.
            if isinstance(mark.high, Stored) and mark.high.slot in returned:
                found.pop(mark, None)
        values: Values = {}
        read = {}
        for slot, saved in found.items():
            with suppress(GivenError):
                read[slot] = self._read(saved, slot)
            with suppress(GivenError):
                value = read[slot] if slot in read else self._what_fits(saved, slot)
                values[slot] = _within_fixed_bounds(value, slot), None
        frame = self._frame(who, around | values, shared, has_settled)
        kept = {} if self.edited else dict(holding.kept)
        fresh = {*map(self._spelling, holding.fresh)}
        for slot in (slot for slot in self.slots.values() if slot.shared == shared):
            value = frame[place(slot)]
            if slot not in found:
                fresh |= self._note_new(who, slot, value)
                continue
            fits = slot in read and (read[slot] == value or slot.kind == "mark")
            if (self.edited or not fits) and not slot.is_hidden:
                has_value = slot in values or slot.kind != "input"
                instead = encoded(value, slot.type) if has_value else None
                if not (fits and same_form(found[slot], instead)):
                    kept[slot.name] = {"value": found[slot], "instead": instead}
            is_back = slot in returned and slot.name not in kept
            self._note(who, slot, found[slot], value, fits=fits, returned=is_back)
        unchanged = frozenset(filter(None, map(self.slots.get, map(name_key, [*kept, *fresh]))))
        given = sum(slot.slots for slot in values)
        return Fitted(frame, given, Holding(unknown, kept, sorted(fresh)), unchanged)

    def _spelling(self, name: str) -> str:
        slot = self.slots.get(name_key(name))
        return slot.name if slot else name

    def _names(
        self, who: str, values: dict[str, Any], shared: bool
    ) -> tuple[dict[Slot, str], dict[str, Any]]:
        """The name that each slot is saved under, and the values that have no slot."""
        names: dict[Slot, str] = {}
        unknown = {}
        for name, value in values.items():
            if (
                (slot := self.slots.get(name_key(name)))
                and slot not in names
                and slot.shared == shared
            ):
                names[slot] = name
                continue
            # A mark would be out of date by the time that its track came back.
            if not name.endswith(".mark"):
                unknown[name] = value
            if heir := self.model.aliases.get(name_key(name)):
                reason = f"`{heir.name}` has a value of its own, so it does not take over `{name}`"
            else:
                reason = f"the rules no longer have `{name}`"
            if "." not in name:
                self.notices.append(
                    f"{who}: {reason}. The save keeps its value, {in_words(value)}."
                )
        return names, unknown

    def _read(self, saved: Any, slot: Slot) -> Any:
        if slot.is_hidden:
            return count(saved, slot.name)
        return self.decoder.read(saved, slot.type, slot.name)

    def _what_fits(self, saved: Any, slot: Slot) -> Any:
        if isinstance(slot.type, RowOf):
            return self._nearest.read(saved, slot.type, slot.name)
        if not (isinstance(slot.type, ListOf) and slot.type.item and isinstance(saved, list)):
            raise GivenError("bad-value", f"No part of `{slot.name}` fits.")
        items, misfits = [], set()
        decoder = self._nearest if isinstance(innermost(slot.type), RowOf) else self.decoder
        for item in saved:
            if (key := repr(item)) in misfits:
                continue
            try:
                items.append(decoder.read(item, slot.type.item, slot.name))
            except GivenError:
                misfits.add(key)
                self._work -= _MISFIT_WORK
                self._stop_if_overworked()
        return tuple(items)

    def _frame(self, who: str, values: Values, shared: bool, has_settled: bool) -> Frame:
        new = sum(slot not in values for slot in self._state if slot.shared == shared)
        self._work -= _NEW_VALUE_WORK * new
        try:
            self._stop_if_overworked()
            frame = self.initializer.resumed(values, shared=shared, has_settled=has_settled)
        except LimitError:
            if self.edited or new:
                raise
            # What many commands have built may be more than one can check. It must open even so,
            # and play holds each value to its bounds again.
            self._work = -self.model.limits.work
            return self.initializer.placed(values)
        except MissingInputError as error:
            hint = "Give it a `default` in the rules, at least until you have set it in the game."
            error.diagnostics = (replace(error.diagnostics[0], hint=hint),)
            error._add_context(f"{who}: ")
            raise
        except PlayError as error:
            error._add_context(f"{who}: ")
            raise
        self._work -= self.model.limits.work - frame[WORK]
        return frame

    def _stop_if_overworked(self) -> None:
        if self._work < 0:
            raise self.model.limits._passed("work", None)

    def _note_new(self, who: str, slot: Slot, value: Any) -> set[str]:
        """Gives its name if it has taken its start."""
        if slot.kind != "input" and not slot.is_hidden:
            self.notices.append(f"{who}: `{slot.name}` is new, and {_now(value, slot)}.")
            self.faults.append(f"{who}: `{slot.name}` is missing.")
            return {slot.name}
        if value is None and self.edited:
            self._work -= _NEW_VALUE_WORK
            self.notices.append(f"{who}: `{slot.name}` has no default, and no value yet.")
        return set()

    def _note(
        self, who: str, slot: Slot, saved: Any, value: Any, *, fits: bool, returned: bool
    ) -> None:
        about = f"{who}: `{slot.name}`"
        unit = slot.type.unit.name if isinstance(slot.type, Number) else None
        if not fits:
            was, now = f"was {in_words(saved)}", _now(value, slot)
            if value is not None and (items := changes_of_state(saved, encoded(value, slot.type))):
                was, now = f"held {items[0]}", f"now holds {items[1]}"
            self.faults.append(f"{about} {was}, which does not fit the rules.")
            notice = f"{self.faults[-1]} It {now}, and the save keeps the old value."
            self.misfits[who, slot.name] = notice
        elif returned:
            notice = f"{about} fits the rules again, and {_now(value, slot)}."
        elif unit and isinstance(saved, dict) and saved.get("unit") != unit:
            notice = f"{about} was {in_words(saved)}, and in its new unit {_now(value, slot)}."
        else:
            return
        self.notices.append(notice)


def _now(value: Any, slot: Slot) -> str:
    return "has no value" if value is None else f"is {with_state(value, slot.type)}"


def _within_fixed_bounds(value: Any, slot: Slot) -> Any:
    low, high = fixed_bounds(slot)
    value = value if low is None else max(value, low)
    return value if high is None else min(value, high)
