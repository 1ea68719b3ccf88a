"""Every step of a game so far: its entries, and the way back. A step is a command or an edit.

Older steps are packed, and are opened only when the log is read or an undo comes to them. So
resuming and saving cost little more than copying the file, however long the campaign.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

from rulewright.base.limits import Limits
from rulewright.playing.log import Entry
from rulewright.playing.party import Party
from rulewright.saving import bundles, documents
from rulewright.saving.entries import Data, EntryReader, EntryWriter, is_entry, without_earlier
from rulewright.saving.errors import damaged
from rulewright.saving.holdings import Aliases
from rulewright.saving.patches import patch_between
from rulewright.saving.states import Recorder, State

_STEPS_A_BUNDLE, _ENTRIES_A_BUNDLE = 32, 500
# JavaScript would round it in passing the game on, unless it is packed.
_LONG_INTEGER = re.compile(r"[ \[-]\d{16}")


@dataclass(slots=True)
class Played:
    entries: list[Entry]
    before: Party


class LastCommand(NamedTuple):
    entries: list[Entry]
    patches: list[State]
    """The way back through the edits since, and last of all through the command."""
    edits: list[Aliases]
    """The aliases of those edits, from the earliest."""
    earlier: "History"


class History:
    def __init__(self, limits: Limits, name: str = "the game") -> None:
        self.name = name
        """What a message calls the save that it came from."""
        self.limits = limits
        self.packed: list[bundles.Bundle] = []
        self.recent: list[Data] = []
        self.played: list[Played] = []
        """Since the game was last saved or resumed."""

    @staticmethod
    def of(save: Data, limits: Limits, name: str) -> "History":
        history = History(limits, name)
        history.recent = history._checked(save["history"]["recent"])
        history.packed = [bundles.verified(bundle, name) for bundle in save["history"]["packed"]]
        return history

    def __bool__(self) -> bool:
        return bool(self.played or self.recent or self.packed)

    def newest_first(self) -> Iterator[list[Entry]]:
        yield from (played.entries for played in reversed(self.played))
        for _, logs in self._blocks():
            yield from reversed(logs)

    def last_saved(self) -> LastCommand:
        """The last of the commands that were read from a save, or written to one."""
        patches, edits = [], []
        for opened, (steps, logs) in enumerate(self._blocks()):
            for number, step in reversed([*enumerate(steps)]):
                patches.append(step["before"])
                edits += reversed(step.get("edits", []))
                if "edits" not in step:
                    earlier = History(self.limits, self.name)
                    earlier.recent = steps[:number]
                    earlier.packed = self.packed[: len(self.packed) - opened]
                    return LastCommand(logs[number], patches, edits[::-1], earlier)
        raise damaged(self.name, "its history begins with an edit")

    def trim(self, commands: int) -> None:
        """Keeps the last so many commands, and the edits after the first of them."""
        left = commands - len(self.played)
        if left <= 0:
            self.played, self.recent, self.packed = self.played[-left:], [], []
            return
        for opened, (steps, logs) in enumerate(self._blocks()):
            starts = [number for number, step in enumerate(steps) if "edits" not in step]
            if len(starts) >= left:
                kept = without_earlier(steps[starts[-left] :], logs[starts[-left] :])
                if opened:
                    later = self.packed[len(self.packed) - opened + 1 :]
                    self.packed = [bundles.packed(kept), *later]
                else:
                    self.recent, self.packed = kept, []
                return
            left -= len(starts)

    def add_edit(self, before: State, after: State, edits: list[Aliases]) -> None:
        """Each patch fits only the state that its command left, so an undo must get back to it."""
        patch = patch_between(after, before)
        if self and (patch or edits):
            distinct = [aliases for aliases, _ in groupby(edits)]
            self.recent.append({"log": [], "before": patch, "edits": distinct})

    def write_up(self, recorder: Recorder, party: Party) -> State:
        """Turns what has been played into data, and gives the present state."""
        state = recorder.state(self.played[0].before if self.played else party)
        afterwards = [*(played.before for played in self.played[1:]), party]
        recent, packed, writer = self.recent[:], self.packed[:], EntryWriter()
        entries = sum(len(step["log"]) for step in recent)
        for played, after in zip(self.played, afterwards, strict=False):
            before, state = state, recorder.state(after)
            log = [*map(writer.data, played.entries)]
            recent.append({"log": log, "before": patch_between(state, before)})
            entries += len(log)
            # Each bundle starts its long lists afresh, so there should be few of those.
            is_full = len(recent) >= _STEPS_A_BUNDLE and (after is party or not writer.lists)
            if is_full or entries >= _ENTRIES_A_BUNDLE or _LONG_INTEGER.search(json.dumps(log)):
                packed.append(bundles.packed(recent))
                recent, entries, writer = [], 0, EntryWriter()
        self.recent, self.packed, self.played = recent, packed, []
        return state

    def _blocks(self) -> Iterator[tuple[list[Data], list[list[Entry]]]]:
        """The recent steps and then each bundle's, with their logs. One limit covers them all."""
        left = self.limits.history_bytes

        def unpacking(size: int) -> None:
            nonlocal left
            left -= size
            if left < 0:
                raise self.limits._passed("history_bytes", None)

        yield self.recent, self._logs(self.recent, EntryReader(unpacking))
        for bundle in reversed(self.packed):
            text = bundles.unpacked(bundle, left + 1, self.name)
            unpacking(len(text))
            steps = self._checked(documents.parsed(text, self.name) or None)
            yield steps, self._logs(steps, EntryReader(unpacking))

    def _logs(self, steps: list[Data], reader: EntryReader) -> list[list[Entry]]:
        try:
            return [[*map(reader.entry, step["log"])] for step in steps]
        except ValueError:
            raise damaged(self.name, "its log cannot be read") from None

    def _checked(self, steps: Any) -> list[Data]:
        if not (isinstance(steps, list) and all(map(_is_step, steps))):
            raise damaged(self.name, "its log cannot be read")
        return steps


def _is_step(data: Any) -> bool:
    match data:
        case {"before": dict(), "log": list(log)} if all(map(is_entry, log)):
            edits = data.get("edits", [])
            return isinstance(edits, list) and all(map(_is_aliases, edits))
    return False


def _is_aliases(data: Any) -> bool:
    return isinstance(data, dict) and all(
        isinstance(names, list) and names and all(isinstance(name, str) for name in names)
        for names in data.values()
    )
