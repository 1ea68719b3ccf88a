"""Makes a party of a saved state, under the rules as they now stand."""

from contextlib import suppress
from typing import Any

from rulewright.base.errors import GivenError, MissingInputError
from rulewright.base.limits import Limits
from rulewright.base.names import name_key
from rulewright.given.commands import character_name
from rulewright.model.definitions import Slot
from rulewright.model.validation import within_fixed_bounds
from rulewright.playing.initializer import Initializer
from rulewright.playing.party import Member, Party
from rulewright.saving.encoding import count, encoded, in_words, integer, same_form
from rulewright.saving.errors import damaged
from rulewright.saving.fitting import Fitter
from rulewright.saving.holdings import Aliases, Holding
from rulewright.saving.states import State, holding_of


def check_party_size(initializer: Initializer, characters: int) -> None:
    """An input that was never given takes no room in a save, yet it has a place in memory."""
    if characters * len(initializer.evaluator.model.slots) > Limits().work:
        raise Limits()._passed("work", None, "A save cannot hold so large a party.")


class Migrator:
    def __init__(self, initializer: Initializer, edits: list[Aliases], name: str) -> None:
        """`edits` has the aliases of each edit since the state. Messages call the save `name`."""
        self.initializer = initializer
        self.name = name
        self.fitter = Fitter(initializer, initializer.evaluator.model.slots, edits)

    def party(self, state: State, seed: Any) -> Party:
        check_party_size(self.initializer, len(state["party"]))
        try:
            return self._party(state, integer(seed, "seed"))
        except MissingInputError:
            raise
        except GivenError as error:
            raise damaged(self.name, error.message) from None

    def _party(self, state: State, seed: int) -> Party:
        if abs(seed) >= 2**64:
            raise GivenError("bad-value", "its seed is too long")
        names = [character_name(name) for name in state["party"]]
        if len({*map(name_key, names)}) < len(names) or set(names) != set(state["characters"]):
            raise GivenError("bad-value", "`party` and `characters` do not name the same people.")
        defaults, unplaced = self._defaults(state["shared"])
        members = {name_key(name): self._member(name, holding_of(state, name)) for name in names}
        drawn = {key: count(saved, "drawn") for key, saved in state["drawn"].items()}
        return Party(seed, count(state["elapsed"], "elapsed"), members, defaults, drawn, unplaced)

    def _defaults(self, values: dict[str, Any]) -> tuple[dict[Slot, Any], dict[str, Any]]:
        """What newcomers start from, and the rest as it was saved."""
        fitter = self.fitter
        defaults, unplaced = {}, {}
        for name, saved in fitter.renamed(Holding(values, {}, ())).values.items():
            slot = fitter.slots.get(name_key(name))
            with suppress(GivenError):
                if slot and slot.kind == "input":
                    value = fitter.decoder.read(saved, slot.type, name)
                    if not fitter.edited or same_form(saved, encoded(value, slot.type)):
                        defaults[slot] = within_fixed_bounds(value, slot)
            if slot not in defaults:
                unplaced[slot.name if slot else name] = saved
                fitter.notices.append(
                    f"Newcomers no longer start with `{name}` at {in_words(saved)}, "
                    "which does not fit the rules. The save keeps it."
                )
        return defaults, unplaced

    def _member(self, who: str, holding: Holding) -> Member:
        frame, given, unplaced, unchanged = self.fitter.fit(who, holding)
        values = self.initializer.evaluator.layout.values(frame)
        return Member(who, values, given, unplaced if any(unplaced) else None, unchanged)
