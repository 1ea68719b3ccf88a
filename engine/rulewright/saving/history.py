"""Every command of a game so far: its entries, and the way back.

Older commands are packed, and are opened only when the log is read or an undo comes to them. So
resuming and saving cost little more than copying the file, however long the campaign.
"""

import json
import re
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass
from itertools import chain
from typing import Any

from rulewright.base.limits import Limits
from rulewright.playing.events import Event
from rulewright.playing.log import Entry
from rulewright.playing.party import Party
from rulewright.saving import bundles, documents
from rulewright.saving.errors import damaged
from rulewright.saving.states import Recorder, State, patch_between
from rulewright.values.unit_table import UnitSystem

Data = dict[str, Any]

_COMMANDS_A_BUNDLE, _ENTRIES_A_BUNDLE = 32, 500
# JavaScript would round it in passing the game on, unless it is packed.
_LONG_INTEGER = re.compile(r"[ \[-]\d{16}")
_SYSTEMS: tuple[UnitSystem, ...] = ("metric", "us")
_COMMON = {"at": int, "who": str, "kind": str, "text": str, "cause": str | None, "in": dict | None}


class Recorded(Event):
    """An event as a save has it: in the words that it had, whatever has become of the rules."""

    __slots__ = ("data", "kind")
    names_its_cause = False

    def __init__(self, data: Data) -> None:
        self.data = data
        self.kind = data["kind"]  # type: ignore[misc]

    def words(self, units: UnitSystem | None) -> str:
        return str((self.data.get("in") or {}).get(units, self.data["text"]))

    def details(self) -> Data:
        return {key: deepcopy(value) for key, value in self.data.items() if key not in _COMMON}


@dataclass(slots=True)
class Played:
    entries: list[Entry]
    before: Party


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
        for commands in chain([self.recent], self._older()):
            yield from map(entries_of, reversed(commands))

    def last_saved(self) -> Data:
        """The last of the commands that were read from a save, or written to one."""
        if not self.recent:
            self.recent = next(self._older())
            self.packed.pop()
        return self.recent[-1]

    def write_up(self, recorder: Recorder, party: Party) -> State:
        """Turns what has been played into data, and gives the present state."""
        state = recorder.state(self.played[0].before if self.played else party)
        afterwards = [*(played.before for played in self.played[1:]), party]
        recent, packed = self.recent[:], self.packed[:]
        for played, after in zip(self.played, afterwards, strict=False):
            before, state = state, recorder.state(after)
            recent.append(
                {"log": [*map(_data, played.entries)], "before": patch_between(state, before)}
            )
            if (
                len(recent) >= _COMMANDS_A_BUNDLE
                or _LONG_INTEGER.search(json.dumps(recent[-1]["log"]))
                or sum(len(command["log"]) for command in recent) >= _ENTRIES_A_BUNDLE
            ):
                packed.append(bundles.packed(recent))
                recent = []
        self.recent, self.packed, self.played = recent, packed, []
        return state

    def _older(self) -> Iterator[list[Data]]:
        """The commands of each bundle, from the newest. One reading has one limit for them all."""
        left = self.limits.history_bytes
        for bundle in reversed(self.packed):
            text = bundles.unpacked(bundle, left + 1, self.name)
            left -= len(text)
            if left < 0:
                raise self.limits._passed("history_bytes", None)
            yield self._checked(documents.parsed(text, self.name) or None)

    def _checked(self, commands: Any) -> list[Data]:
        if not (isinstance(commands, list) and all(map(_is_command, commands))):
            raise damaged(self.name, "its log cannot be read")
        return commands


def entries_of(command: Data) -> list[Entry]:
    return [
        Entry(entry["at"], entry["who"], entry.get("cause"), Recorded(entry))
        for entry in command["log"]
    ]


def _is_command(data: Any) -> bool:
    return (
        isinstance(data, dict)
        and isinstance(data.get("before"), dict)
        and isinstance(data.get("log"), list)
        and all(map(_is_entry, data["log"]))
    )


def _is_entry(data: Any) -> bool:
    return isinstance(data, dict) and all(
        isinstance(data.get(key), kind) for key, kind in _COMMON.items()
    )


def _data(entry: Entry) -> Data:
    data = entry.to_json()
    others = {units: text for units in _SYSTEMS if (text := entry.text_in(units)) != data["text"]}
    return data | {"in": others} if others else data
