"""Every command of a game so far: its entries, and the way back.

Older commands are packed, and are opened only when the log is read or an undo comes to them. So
resuming and saving cost little more than copying the file, however long the campaign.
"""

import base64
import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from rulewright.playing.events import Event
from rulewright.playing.log import Entry
from rulewright.playing.party import Party
from rulewright.saving.errors import damaged
from rulewright.saving.states import Recorder, State, patch_between
from rulewright.values.limits import Limits
from rulewright.values.unit_table import UnitSystem

Data = dict[str, Any]

_COMMANDS_A_BUNDLE, _ENTRIES_A_BUNDLE = 32, 500
_BYTES_A_STEP = 40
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
        return json.loads(json.dumps({k: v for k, v in self.data.items() if k not in _COMMON}))  # type: ignore[no-any-return]


@dataclass(slots=True)
class Played:
    entries: list[Entry]
    before: Party


class History:
    def __init__(self, limits: Limits, name: str = "the game") -> None:
        self.name = name
        """What a message calls the save that it came from."""
        self.most_unpacked = limits.work * _BYTES_A_STEP
        self.packed: list[Data] = []
        self.recent: list[Data] = []
        self.played: list[Played] = []
        """Since the game was last saved or resumed."""

    @staticmethod
    def of(save: Data, limits: Limits, name: str) -> "History":
        history = History(limits, name)
        history.packed, history.recent = save["history"]["packed"], save["history"]["recent"]
        history._verify()
        return history

    def __bool__(self) -> bool:
        return bool(self.played or self.recent or self.packed)

    def newest_first(self) -> Iterator[list[Entry]]:
        yield from (one.entries for one in reversed(self.played))
        yield from map(self.entries, reversed(self.recent))
        for bundle in reversed(self.packed):
            yield from map(self.entries, reversed(self._unpack(bundle)))

    def entries(self, command: Any) -> list[Entry]:
        log = command.get("log") if isinstance(command, dict) else None
        if not (
            isinstance(log, list)
            and isinstance(command.get("before"), dict)
            and all(map(_is_entry, log))
        ):
            raise damaged(self.name, "its log cannot be read")
        return [Entry(one["at"], one["who"], one.get("cause"), Recorded(one)) for one in log]

    def last_saved(self) -> Data:
        """The last of the commands that were read from a save, or written to one."""
        if not self.recent:
            self.recent = self._unpack(self.packed[-1])
            self.packed.pop()
        return self.recent[-1]

    def write_up(self, recorder: Recorder, party: Party) -> State:
        """Turns what has been played into data, and gives the present state."""
        state = recorder.state(self.played[0].before if self.played else party)
        afterwards = [*(one.before for one in self.played[1:]), party]
        recent, packed = self.recent[:], self.packed[:]
        for played, after in zip(self.played, afterwards, strict=False):
            before, state = state, recorder.state(after)
            recent.append(
                {"log": [*map(_data, played.entries)], "before": patch_between(state, before)}
            )
            if (
                len(recent) >= _COMMANDS_A_BUNDLE
                or sum(len(one["log"]) for one in recent) >= _ENTRIES_A_BUNDLE
            ):
                packed.append(_pack(recent))
                recent = []
        self.recent, self.packed, self.played = recent, packed, []
        return state

    def _verify(self) -> None:
        for command in self.recent:
            self.entries(command)
        for bundle in self.packed:
            text = bundle.get("zlib") if isinstance(bundle, dict) else None
            if not (
                isinstance(text, str)
                and text.isascii()
                and zlib.crc32(text.encode()) == bundle.get("crc32")
            ):
                raise damaged(self.name, "a part of its history fails its checksum")

    def _unpack(self, bundle: Data) -> list[Data]:
        try:
            text = zlib.decompressobj().decompress(
                base64.b64decode(bundle["zlib"]), self.most_unpacked
            )
            commands = json.loads(text)
        except (ValueError, zlib.error, RecursionError):
            commands = None
        if not (isinstance(commands, list) and commands):
            raise damaged(self.name, "a part of its history cannot be unpacked")
        return commands


def _is_entry(data: Any) -> bool:
    return isinstance(data, dict) and all(
        isinstance(data.get(key), kind) for key, kind in _COMMON.items()
    )


def _data(entry: Entry) -> Data:
    data = entry.to_json()
    others = {units: text for units in _SYSTEMS if (text := entry.text_in(units)) != data["text"]}
    return data | {"in": others} if others else data


def _pack(commands: list[Data]) -> Data:
    text = base64.b64encode(zlib.compress(json.dumps(commands, separators=(",", ":")).encode()))
    return {"crc32": zlib.crc32(text), "zlib": text.decode()}
