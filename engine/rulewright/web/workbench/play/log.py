"""Draws log entries, to be read from the top down."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from nicegui import ui

from rulewright import Entry
from rulewright.api.text import Units
from rulewright.web.workbench.play.outline import Outline
from rulewright.web.workbench.spelling import capital
from rulewright.web.workbench.widgets import div, text

_NEVER_MERGED = ("check", "roll", "result", "join", "leave")
_NAME_THEIR_CAUSE = ("check", "roll", "change", "item", "skip")


class Line(NamedTuple):
    who: str
    kind: str
    """That of its entry, or `stop` for a change that stops a character."""
    words: str
    cause: str | None


def draw_entries(entries: Sequence[Entry], outline: Outline, units: Units) -> None:
    with div("rw-entries"):
        for time, at_once in groupby(entries, lambda entry: entry.time):
            text("div", capital(time), "rw-moment")
            last = None
            for who, kind, words, cause in lines(list(at_once), outline, units):
                if cause and kind in _NAME_THEIR_CAUSE and (who, cause) != last:
                    words = f"{outline.wording.label(cause)}: {words}"
                with ui.element("p").classes(f"rw-entry rw-entry-{kind}"):
                    is_new = last is None or who != last[0] or kind in ("stop", "action")
                    if is_new and kind != "story":
                        text("b", f"{who} ")
                    text("span", words)
                last = None if kind == "story" else (who, cause)


def lines(entries: list[Entry], outline: Outline, units: Units) -> Iterator[Line]:
    """What is the same for several characters makes one line."""
    told = (entry for entry in entries if not _is_hidden(entry, outline))
    shown = (line for entry in told for line in _lines(entry, outline, units))
    for _, alike in groupby(shown, lambda line: line[1:]):
        same = list(alike)
        names = [line.who for line in same]
        if same[0].kind not in _NEVER_MERGED and len(set(names)) == len(names):
            same = [same[0]._replace(who=", ".join(names))]
        yield from same


def _is_hidden(entry: Entry, outline: Outline) -> bool:
    return entry.kind in ("change", "item") and entry.details["name"] in outline.hidden


def _lines(entry: Entry, outline: Outline, units: Units) -> Iterator[Line]:
    details: Mapping[str, Any] = entry.details if entry.kind == "change" else {}
    if details.get("after") is True and details["name"] in outline.stop_when:
        yield Line(entry.who, "stop", outline.wording.label(details["name"]), entry.cause)
        return
    yield Line(entry.who, entry.kind, outline.wording.entry(entry, units), entry.cause)
    # Nothing more is logged for one who is stopped, not even the level that stops them.
    if details.get("name") in outline.tracks and (
        stop := outline.stopping(details["name"], details["before"], details["after"])
    ):
        yield Line(entry.who, "stop", outline.wording.label(stop), entry.cause)
