"""An entry in the log. Its words are put together only when somebody reads them."""

from collections.abc import Mapping
from copy import deepcopy
from typing import TYPE_CHECKING, Any, cast

from rulewright.model.display import show_time
from rulewright.playing.events import Event
from rulewright.values.quantity import show_clock
from rulewright.values.unit_table import UnitSystem

if TYPE_CHECKING:
    from rulewright.base.json_types import EntryDetailsJson, EntryJson

_SYSTEMS: tuple[UnitSystem, ...] = ("metric", "us")
COMMON_KEYS = {
    "at": int,
    "who": str,
    "kind": str,
    "text": str,
    "cause": str | None,
    "in": dict | None,
}


class Entry:
    """One thing that happened to one character, or to the game, which is called `GM`."""

    __slots__ = ("_event", "_starts", "at", "cause", "who")

    def __init__(
        self, at: int, who: str, cause: str | None, event: Event, starts: int | None = None
    ) -> None:
        self.at = at
        """Game time, in seconds."""
        self.who = who
        self.cause = cause
        """The trigger, action or level that brought it about, if any."""
        self._event = event
        self._starts = starts

    @property
    def clock(self) -> str:
        return show_clock(self.at)

    @property
    def time(self) -> str:
        """As `clock` or, in a game that has a time of day, as in `day 2, 6:00`."""
        return show_time(self.at, self._starts)

    @property
    def kind(self) -> str:
        return self._event.kind

    @property
    def text(self) -> str:
        return self.text_in(None)

    def text_in(self, units: UnitSystem | None) -> str:
        """The text, with amounts in `"metric"` or `"us"` units."""
        words = self._event.words(units)
        if self.cause and self._event.names_its_cause and words != f"{self.cause} ends":
            return f"{self.cause}: {words}"
        return words

    @property
    def details(self) -> "EntryDetailsJson":
        """What this kind of entry adds, as JSON has it: a check's `dice` and `outcome`, say."""
        return cast("EntryDetailsJson", self._event.details())

    def to_json(self, units: UnitSystem | None = None) -> "EntryJson":
        common = {"at": self.at, "who": self.who, "kind": self.kind, "text": self.text_in(units)}
        return cast("EntryJson", {**common, "cause": self.cause, **self.details})

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Entry) and self.to_json() == other.to_json()

    def __hash__(self) -> int:
        return hash((self.at, self.who, self.kind))

    def __reduce__(self) -> tuple[Any, ...]:
        """As a save has it, since its event leads to the rules, which cannot be pickled."""
        event = Recorded(recorded(self, self.details))
        return Entry, (self.at, self.who, self.cause, event, self._starts)

    def __deepcopy__(self, memo: object) -> "Entry":
        """Not by `__reduce__`, or a copy of a game would save each long list whole."""
        return Entry(self.at, self.who, self.cause, self._event, self._starts)

    def __str__(self) -> str:
        return f"{self.time} {self.who}: {self.text}"

    def __repr__(self) -> str:
        return f"<Entry {self}>"


class Recorded(Event):
    """An event as a save has it: in the words that it had, whatever has become of the rules."""

    __slots__ = ("data", "kind")
    names_its_cause = False

    def __init__(self, data: dict[str, Any]) -> None:
        self.data = data
        self.kind = data["kind"]  # type: ignore[misc]

    def words(self, units: UnitSystem | None) -> str:
        return str((self.data.get("in") or {}).get(units, self.data["text"]))

    def details(self) -> dict[str, Any]:
        return {key: deepcopy(value) for key, value in self.data.items() if key not in COMMON_KEYS}


def recorded(entry: Entry, details: Mapping[str, object]) -> dict[str, Any]:
    """What `Recorded` takes."""
    text = entry.text
    data = {"at": entry.at, "who": entry.who, "kind": entry.kind, "text": text}
    others = {units: other for units in _SYSTEMS if (other := entry.text_in(units)) != text}
    return {**data, "cause": entry.cause, **details, **({"in": others} if others else {})}
