"""Takes back a command that has been saved, whatever has become of the rules since."""

from typing import Any, NamedTuple

from rulewright.playing.initializer import Initializer
from rulewright.playing.log import Entry
from rulewright.playing.party import Party
from rulewright.saving import documents
from rulewright.saving.errors import damaged
from rulewright.saving.history import History
from rulewright.saving.holdings import aliases_of
from rulewright.saving.migration import Migrator
from rulewright.saving.patches import patched, under_present_names
from rulewright.saving.states import WORLD, Recorder, State


class Undone(NamedTuple):
    party: Party
    history: History
    entries: list[Entry]
    notices: list[str]


def undone(initializer: Initializer, party: Party, history: History) -> Undone:
    """Goes back to the very state before the command, and carries that through the edits again."""
    model = initializer.evaluator.model
    entries, (*edit_patches, patch), edits, earlier = history.last_saved()
    now = Recorder(model).state(party)
    try:
        before = patched(now, edit_patches)
        patch = under_present_names(patch, before, [*edits, aliases_of(model.slots)])
        before = patched(before, [patch])
    except ValueError:
        raise damaged(history.name, "its history does not fit its state") from None
    documents.validate(before, history.name, history.limits, "state")
    migrator = Migrator(initializer, edits, history.name)
    party = migrator.party(before, party.seed)
    after = Recorder(model).state(party)
    earlier.add_edit(before, after, edits)
    notices = [
        notice
        for (who, name), notice in migrator.fitter.misfits.items()
        if _kept(after, who, name) != _kept(now, who, name)
    ]
    return Undone(party, earlier, entries, notices)


def _kept(state: State, who: str, name: str) -> Any:
    kept = state["kept"]
    return kept.get(who if who in state["characters"] else WORLD, {}).get(name)
