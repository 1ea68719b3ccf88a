"""What a command came to, short enough for a phone: each one's net changes."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from rulewright import Entry, to_text
from rulewright.api.text import Units
from rulewright.web.workbench.games import duration
from rulewright.web.workbench.items import row_of, times
from rulewright.web.workbench.play.snapshot import Sheet, Snapshot
from rulewright.web.workbench.spelling import capital

_TOLD_AS_THEY_ARE = ("join", "leave", "say", "skip", "result", "item")
_MOST_TOLD = 4


@dataclass(frozen=True)
class Outcome:
    headline: str
    lines: Sequence[tuple[str, str]] = ()
    """Who, and what became of them. Those who fared alike share a line."""
    can_undo: bool = True
    can_redo: bool = False


def outcome(
    words: str, before: Snapshot, after: Snapshot, entries: Sequence[Entry], units: Units
) -> Outcome:
    # A shared value's change is logged under whoever made it, so all entries count.
    changed = [entry.details["name"] for entry in entries if entry.kind == "change"]
    lines = _Account(before, after, changed, units).lines(entries)
    passed = after.game.elapsed - before.game.elapsed
    headline = f"{duration(passed)} passed. It is {after.game.time}." if passed > 0 else f"{words}."
    if not any(entry.kind in ("change", "item", "join", "leave", "result") for entry in entries):
        if passed > 0 and not lines:
            headline += " Nothing happened."
        elif not passed and _state(before) == _state(after):
            headline += " Nothing changed."
    return Outcome(headline, lines)


def difference(before: Snapshot, after: Snapshot, units: Units) -> list[tuple[str, str]]:
    """The lines for a change that has no entries, such as an undo. Meters move by themselves."""
    steady = [name for name, one in after.outline.settable.items() if "rate" not in one["written"]]
    return _Account(before, after, steady, units).lines([])


def newly_stopped(before: Snapshot, after: Snapshot) -> list[str]:
    return [
        name
        for name, sheet in after.sheets.items()
        if sheet.stopped and name in before.sheets and not before.sheets[name].stopped
    ]


def _state(now: Snapshot) -> object:
    return now.sheets, now.world, now.defaults, now.game.rules.sources


class _Account:
    def __init__(self, before: Snapshot, after: Snapshot, changed: list[str], units: Units) -> None:
        self._before, self._after, self._changed, self._units = before, after, changed, units
        self._outline = after.outline
        self._label = after.outline.wording.label

    def lines(self, entries: Sequence[Entry]) -> list[tuple[str, str]]:
        before, after = self._before, self._after
        by_name, fared = defaultdict(list), defaultdict(list)
        for entry in entries:
            by_name[entry.who].append(entry)
        # A phone has room for the first few lines, so the gravest come first.
        paused = (entry.who for entry in entries if entry.kind == "pause")
        first = [*newly_stopped(before, after), *paused]
        # Where some could not act, it says who did.
        kinds = ["pause", *["action"] * any(entry.kind == "skip" for entry in entries)]
        for name in dict.fromkeys([*first, after.world.name, *after.sheets, *by_name]):
            if parts := [*self._of(name, by_name[name], kinds)]:
                said = " ".join(part if part[-1] in ".!?" else f"{part}." for part in parts)
                is_character = name in after.sheets or name in before.sheets
                fared[said].append(name if is_character else after.world.title)
        return [(", ".join(names), said) for said, names in fared.items()]

    def _of(self, name: str, entries: list[Entry], first: list[str]) -> Iterator[str]:
        parts = [self._words(entry) for entry in entries if entry.kind in first]
        clocks = {trigger["name"] for trigger in self._outline.item_clocks}
        parts += map(
            self._label, dict.fromkeys(e.cause for e in entries if e.cause and e.cause in clocks)
        )
        old, new = (
            now.sheets.get(name, now.world if name == now.world.name else None)
            for now in (self._before, self._after)
        )
        if old and new:
            parts += [*self._values(old, new), *_effects(old, new, self._label)]
        checks = [*self._checks(entries)]
        told = [entry for entry in entries if entry.kind in _TOLD_AS_THEY_ARE]
        if not (parts or checks or told):
            told = [entry for entry in entries if entry.kind == "roll"][-1:]
        yield from parts
        yield from [*dict.fromkeys(filter(None, map(self._words, told)))][-_MOST_TOLD:]
        yield from checks

    def _words(self, entry: Entry) -> str:
        words = self._outline.wording.entry(entry, self._units)
        return words if entry.kind in ("join", "leave") else capital(words)

    def _checks(self, entries: list[Entry]) -> Iterator[str]:
        results: dict[str, Counter[str]] = defaultdict(Counter)
        for entry in entries:
            if entry.kind == "check":
                details = entry.details
                results[entry.cause or details["check"]][details["outcome"].replace("_", " ")] += 1
        for name, counts in results.items():
            yield f"{self._label(name)}: {_counted(counts)}"

    def _values(self, old: Sheet, new: Sheet) -> Iterator[str]:
        """What a step changed, and whatever the card shows."""
        for name in dict.fromkeys([*self._changed, *new.summary]):
            definition = self._outline.settable.get(name)
            was, now = old.summary.get(name), new.summary.get(name)
            is_setting = definition and definition["kind"] != "effect"
            if is_setting and (name not in new.summary or isinstance(now, list)):
                was, now = old.settings.get(name), new.settings.get(name)
            if was != now and (words := self._change(was, now, is_new=name not in old.settings)):
                level = self._outline.level_name(name, now)
                yield f"{self._label(name)}{words}" + (f" ({level})" if level else "")

    def _change(self, was: Any, now: Any, *, is_new: bool) -> str:
        if isinstance(was, list) and isinstance(now, list):
            old, new = (
                Counter(to_text(row_of(item), self._units) for item in items)
                for items in (was, now)
            )
            moves = (("added", new - old), ("removed", old - new))
            told = "; ".join(f"{_counted(moved)} {verb}" for verb, moved in moves if moved)
            return told and f": {told}"
        if isinstance(now, bool) or (was is None and is_new):
            return f": {to_text(now, self._units)}"
        return f" {to_text(was, self._units)} → {to_text(now, self._units)}"


def _effects(old: Sheet, new: Sheet, label: Callable[[str], str]) -> Iterator[str]:
    """A level is told with its track, and whatever is in the summary as a value."""
    was, now = (
        [one.name for one in sheet.effects if not one.place and one.name not in new.summary]
        for sheet in (old, new)
    )
    for verb, some, others in (("begins", now, was), ("ends", was, now)):
        yield from (f"{label(name)} {verb}" for name in some if name not in others)


def _counted(counts: Counter[str]) -> str:
    return ", ".join(times(count, name) for name, count in counts.items())
