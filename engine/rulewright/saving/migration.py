"""Makes a party of a saved state, under the rules as they now stand."""

from collections.abc import Collection
from contextlib import suppress
from typing import Any

from rulewright.base.errors import GivenError, MissingInputError
from rulewright.base.limits import Limits
from rulewright.base.names import name_key
from rulewright.given.commands import character_name
from rulewright.model.commands import Values
from rulewright.model.definitions import GM, ME, PARTY, STARTS, TIME, Slot
from rulewright.model.items import holds_items
from rulewright.model.validation import within_fixed_bounds
from rulewright.playing.initializer import Initializer
from rulewright.playing.party import Member, Party
from rulewright.saving.encoding import count, encoded, in_words, integer, same_form
from rulewright.saving.errors import SaveError, damaged
from rulewright.saving.fitting import Fitter
from rulewright.saving.holdings import Aliases, Holding
from rulewright.saving.resharing import reshare
from rulewright.saving.states import WORLD, State, holding_of, saved_slots


def check_party_size(initializer: Initializer, characters: int) -> None:
    """An input that was never given takes no room in a save, yet it has a place in memory."""
    if characters * len(initializer.evaluator.model.slots) > Limits().work:
        raise Limits()._passed("work", None, "A save cannot hold so large a party.")


class Migrator:
    def __init__(self, initializer: Initializer, edits: list[Aliases], name: str) -> None:
        """`edits` has the aliases of each edit since the state. Messages call the save `name`."""
        self.initializer = initializer
        self.name = name
        self.fitter = Fitter(initializer, saved_slots(initializer.evaluator.model), edits)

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
        self._refuse_character_gm(names)
        self.fitter.decoder.party = names
        holdings = {who: holding_of(state, who) for who in (WORLD, *names)}
        usual, saved = dict(state["shared"]), state.get("world", {})
        model = self.initializer.evaluator.model
        self.fitter.decoder.awaits_party = not names and ("unsettled" in saved or not model.shares)
        newcomers = [*saved.get("newcomers", ())]
        if self.fitter.edited:
            self.fitter.notices += reshare(holdings, usual, newcomers, self.fitter.slot_of)
        defaults, unplaced = self._defaults(usual, newcomers)
        renamed = self.fitter.renamed(Holding(dict.fromkeys(newcomers), {}, ()))
        given_state = {*map(name_key, renamed.values)}
        waiting = tuple(name for name in unplaced if name_key(name) in given_state)
        now, starts = count(state["elapsed"], "elapsed"), saved.get("starts")
        starts = None if starts is None else count(starts, "starts")
        drawn = {key: count(number, "drawn") for key, number in state["drawn"].items()}
        clock = {TIME: (starts or 0) + now, STARTS: starts or 0, PARTY: tuple(names)}
        around: Values = {slot: (value, None) for slot, value in clock.items()}
        has_settled = "unsettled" not in saved or not model.shares
        world = self._member(WORLD, holdings[WORLD], around, has_settled=has_settled)
        if not has_settled:
            given = filter(None, map(self.fitter.slot_of, saved["unsettled"]))
            world = world._replace(given=world.given & sum({slot.slots for slot in given}))
        shared = (slot for slot in saved_slots(model) if slot.shared)
        around |= {slot: (world.values[slot.index], None) for slot in shared}
        members = {
            name_key(name): self._member(name, holdings[name], around | {ME: (name, None)})
            for name in names
        }
        return Party(
            seed, world, now, members, defaults, drawn, unplaced, starts, has_settled, waiting
        )

    def _refuse_character_gm(self, names: list[str]) -> None:
        if self.initializer.evaluator.model.shares and name_key(GM) in map(name_key, names):
            message = f"`{self.name}` has a character called {GM}, and its rules now share things."
            hint = f"`{GM}` is then the game's name. Have that character leave under the old rules."
            raise SaveError("reserved-name", message, None, hint)

    def _defaults(
        self, values: dict[str, Any], state: Collection[str]
    ) -> tuple[dict[Slot, Any], dict[str, Any]]:
        """What newcomers start from, and the rest as it was saved. `state` names the non-inputs."""
        fitter = self.fitter
        defaults, unplaced, given_state = {}, {}, {*map(fitter.slot_of, state)}
        for name, saved in fitter.renamed(Holding(values, {}, ())).values.items():
            slot = fitter.slots.get(name_key(name))
            with suppress(GivenError):
                if slot and not slot.shared and (slot.kind == "input" or slot in given_state):
                    value = fitter.decoder.read(saved, slot.type, name)
                    # An item's form follows its row's cells, which may have been edited.
                    is_whole = not fitter.edited or holds_items(slot.type)
                    if is_whole or same_form(saved, encoded(value, slot.type)):
                        defaults[slot] = within_fixed_bounds(value, slot)
            if slot not in defaults:
                unplaced[slot.name if slot else name] = saved
                fitter.notices.append(
                    f"Newcomers no longer start with `{name}` at {in_words(saved)}, "
                    "which does not fit the rules. The save keeps it."
                )
        return defaults, unplaced

    def _member(
        self, who: str, holding: Holding, around: Values, *, has_settled: bool = True
    ) -> Member:
        frame, given, unplaced, unchanged = self.fitter.fit(
            who, holding, around, has_settled=has_settled
        )
        values = self.initializer.evaluator.layout.stored(frame, 0)
        return Member(who or GM, values, given, unplaced if any(unplaced) else None, unchanged)
