"""A ruling, with each of its readings: the one in force, and a button for any other."""

from collections.abc import Sequence
from functools import partial

from nicegui import ui

from rulewright.api.descriptions import Data
from rulewright.edits.operations import change, take_back
from rulewright.edits.places import Contents, Place
from rulewright.web.workbench.errors import sentence
from rulewright.web.workbench.house import forms
from rulewright.web.workbench.house.session import EditSession
from rulewright.web.workbench.house.values import is_figure
from rulewright.web.workbench.widgets import button, div, text


def altered(contents: Contents, readings: Sequence[Data]) -> list[Place]:
    """What the house rule alters, of the places that these readings are about."""
    changes = (reading["change"] for reading in readings if reading["change"])
    return [place for one in changes for place, _ in contents.reading(one) if place.is_changed]


def draw_ruling(session: EditSession, contents: Contents, title: str, ruling: Data) -> None:
    readings: list[Data] = ruling["readings"]
    has_choice = any(reading["change"] for reading in readings)
    with div("rw-ruling"):
        with div("rw-row"):
            text("h3", title)
            if altered(contents, readings):
                text("span", "changed", "rw-badge")
        if words := ruling["about"] if has_choice else ruling["text"]:
            sentence(words)
        if not has_choice:
            return
        with ui.element("ul").classes("rw-readings"):
            for number, reading in enumerate(readings):
                with ui.element("li").classes("rw-in-force" if reading["in_force"] else ""):
                    sentence(reading["text"]).classes("rw-name")
                    _offer(session, contents, title, reading, _alternatives(readings[number + 1 :]))
        if not any(reading["in_force"] for reading in readings):
            text("p", "A house rule has a reading of its own here.", "rw-muted rw-small")


def _alternatives(later: list[Data]) -> list[Data]:
    """To a usual reading: those that follow it, up to the next."""
    end = next((number for number, one in enumerate(later) if not one["change"]), len(later))
    return later[:end]


def _offer(
    session: EditSession, contents: Contents, title: str, reading: Data, others: list[Data]
) -> None:
    def put_back(text: str) -> str:
        for place in places:
            text = take_back(text, place.path)
        return text

    name = f"{title}: {reading['text']}"
    if reading["in_force"]:
        text("span", "In force", "rw-badge rw-is-good")
    elif reading["change"] and contents.reading(reading["change"]):
        use = partial(_use, session, title, reading, contents)
        button("Use this reading", use, name=f"Use this reading of {name}")
    elif not reading["change"] and (places := altered(contents, others)):
        back = partial(session.edit, put_back, words=f"Went back to the usual reading of {title}")
        button("Go back to this", back, name=f"Go back to this reading of {name}")


async def _use(session: EditSession, title: str, reading: Data, contents: Contents) -> None:
    """A figure is shown first, since a GM may want another. Anything else is written at once."""

    def taken(text: str) -> str:
        for place, value in found:
            text = change(text, place.path, value)
        return text

    found = contents.reading(reading["change"])
    if any(isinstance(value, str) and is_figure(value) for _, value in found):
        places, values = zip(*found, strict=True)
        forms.alter(session, f"Ruling on {title}", places, about=reading["text"], proposed=values)
    else:
        await session.edit(taken, words=f"Took another reading of {title}")
