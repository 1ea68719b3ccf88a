"""The party at a glance, since the cards of a large one fill many screens."""

from typing import NamedTuple

from nicegui import ui

from rulewright.web.workbench.play.snapshot import Snapshot
from rulewright.web.workbench.widgets import div, label_as, text

_FEWEST = 3


class Glance(NamedTuple):
    name: str
    state: str
    """Why they are stopped, or else the tracks that they are on."""
    is_stopped: bool


def glances(now: Snapshot) -> list[Glance]:
    found = []
    for name, sheet in now.sheets.items():
        levels = ((track, sheet.settings.get(track)) for track in now.outline.tracks)
        tracks = ", ".join(f"{track.replace('_', ' ')} {level}" for track, level in levels if level)
        found.append(Glance(name, sheet.stopped or tracks, bool(sheet.stopped)))
    return found


def draw_roster(party: list[Glance]) -> None:
    """Each one is a button that scrolls to their card."""
    if len(party) < _FEWEST:
        return
    with div("rw-facts") as roster:
        label_as(roster, "The party", "group")
        for place, (name, state, is_stopped) in enumerate(party):
            with _jump(".rw-character", place, "rw-down" if is_stopped else "") as made:
                text("b", f"{name} ")
                text("span", state, "rw-level")
            label_as(made, f"Go to {name}: {state}" if state else f"Go to {name}")
        with _jump(".rw-log-card", 0, "rw-to-log"):
            text("span", "Go to the log")


def _jump(selector: str, place: int, classes: str) -> ui.element:
    scroll = f"() => document.querySelectorAll('{selector}')[{place}]?.scrollIntoView()"
    made = ui.element("button").classes(f"rw-fact {classes}").props("type=button")
    return made.on("click", js_handler=scroll)
