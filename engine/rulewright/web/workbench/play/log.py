"""Draws log entries, to be read from the top down."""

from collections.abc import Sequence
from itertools import groupby

from nicegui import ui

from rulewright import Entry
from rulewright.api.text import Units
from rulewright.web.workbench.widgets import div, spoken, text

_NEVER_MERGED = ("check", "roll", "result", "join", "leave")


def draw_entries(entries: Sequence[Entry], units: Units) -> None:
    with div("rw-entries"):
        for time, at_once in groupby(entries, lambda entry: entry.time):
            text("div", time, "rw-moment")
            last = None
            for who, kind, words, cause in _lines(list(at_once), units):
                goes_on = cause is not None and (who, cause) == last
                if cause and words.startswith(f"{cause}: "):
                    words = words.removeprefix(f"{cause}: ")
                    words = words if goes_on else f"{spoken(cause)}: {words}"
                with ui.element("p").classes(f"rw-entry rw-entry-{kind}"):
                    if kind != "story" and (last is None or who != last[0]):
                        text("b", f"{who} ")
                    text("span", words)
                last = None if kind == "story" else (who, cause)


def _lines(entries: list[Entry], units: Units) -> list[tuple[str, str, str, str | None]]:
    """What is the same for several characters makes one line."""
    lines: list[tuple[str, str, str, str | None]] = []
    for (kind, words), alike in groupby(entries, lambda entry: (entry.kind, entry.text_in(units))):
        same = list(alike)
        names = [entry.who for entry in same]
        if kind not in _NEVER_MERGED and len(set(names)) == len(names):
            names = [", ".join(names)]
        lines += ((name, kind, words, same[0].cause) for name in names)
    return lines
