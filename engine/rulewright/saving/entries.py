"""The entries of the log as a save has them. A long list is written once, and then its changes."""

import json
from collections.abc import Callable
from typing import Any

from rulewright.model.display import to_json
from rulewright.playing.events import Changed
from rulewright.playing.log import COMMON_KEYS, Entry, Recorded, recorded
from rulewright.saving.splices import LONG_LIST, read_splice, splice_between

Data = dict[str, Any]


def is_entry(data: Any) -> bool:
    return isinstance(data, dict) and all(
        isinstance(data.get(key), kind) for key, kind in COMMON_KEYS.items()
    )


class EntryWriter:
    """Writes entries that one `EntryReader` will read, in the same order."""

    def __init__(self) -> None:
        self.lists: dict[tuple[str, str], tuple[Any, ...]] = {}

    def data(self, entry: Entry) -> Data:
        event = entry._event
        if isinstance(event, Changed) and _is_of_a_long_list(event):
            splices = self._splices(entry.who, event)
            return recorded(entry, {"name": event.slot.name, "splices": splices})
        return recorded(entry, entry.details)

    def _splices(self, who: str, change: Changed) -> list[Any]:
        last = self.lists.get((who, change.slot.name), ())
        self.lists[who, change.slot.name] = change.after
        splices = splice_between(last, change.before), splice_between(change.before, change.after)
        return [[head, tail, to_json(items, change.slot.type)] for head, tail, items in splices]


def _is_of_a_long_list(change: Changed) -> bool:
    return isinstance(change.before, tuple) and len(change.before) > LONG_LIST


class EntryReader:
    def __init__(self, unpacking: Callable[[int], None]) -> None:
        self._unpacking = unpacking
        """Is told the size of each list that is made whole again, in bytes of JSON."""
        self._lists: dict[tuple[str, str], tuple[list[Any], int]] = {}

    def entry(self, data: Data) -> Entry:
        """Raises `ValueError` where splices do not fit their list."""
        if "splices" in data:
            data = dict(data)
            splices, key = data.pop("splices"), (data["who"], str(data.get("name")))
            if not isinstance(splices, list):
                raise ValueError("not a list of splices")
            for side, saved in zip(("before", "after"), splices, strict=True):
                data[side] = self._spliced(key, saved)
        return Entry(data["at"], data["who"], data.get("cause"), Recorded(data))

    def _spliced(self, key: tuple[str, str], saved: Any) -> list[Any]:
        items, size = self._lists.get(key, ([], 0))
        splice = read_splice(saved, items)
        size += _size(splice.items) - _size(splice.removed(items))
        self._unpacking(size)
        self._lists[key] = splice.applied(items), size
        return self._lists[key][0]


def _size(items: list[Any]) -> int:
    """With a comma after each item, so that the sizes of a list's parts add up."""
    return len(json.dumps(items, separators=(",", ":"))) - 1 if items else 0


def without_earlier(steps: list[Data], logs: list[list[Entry]]) -> list[Data]:
    """The steps as they can be read with none before them: each long list is first given whole."""
    given: set[tuple[str, str]] = set()

    def standalone(data: Data, entry: Entry) -> Data:
        if "splices" not in data or (key := (data["who"], str(data.get("name")))) in given:
            return data
        given.add(key)
        return data | {"splices": [[0, 0, entry.details["before"]], data["splices"][1]]}

    return [
        step | {"log": [*map(standalone, step["log"], log)]}
        for step, log in zip(steps, logs, strict=True)
    ]
