"""Keeps in view what the last command came to, and whoever has been stopped."""

import re

from nicegui import ui

from rulewright.api.text import counted
from rulewright.web.workbench.play.controller import Controller
from rulewright.web.workbench.widgets import Part, button, div, icon_button, label_as, text

_UNBROKEN = re.compile(r" (?=[→×] |Δ?°)|(?<= [→×]) ")


class OutcomePanel:
    """It stands above the log, and floats at the foot of a narrow screen."""

    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        with ui.element("section").classes("rw-outcome") as panel:
            label_as(panel, "Outcome")
            self._stops, self._dice = Part(), Part()
            self._last = Part("rw-last").props("aria-live=polite")
            with div("rw-note rw-row rw-working"):
                text("p", "Still working…", "rw-grow")
                button("Stop", controller.stop)

    def draw(self) -> None:
        controller = self._controller
        self._stops.show(controller.stops, self._draw_stops)
        self._dice.show(controller.unfinished, self._draw_unfinished)
        self._last.show(controller.outcome, self._draw_last)

    def _draw_stops(self) -> None:
        controller = self._controller
        if controller.stops:
            with div("rw-stop rw-row").props("role=alert"):
                with div("rw-grow"):
                    for name in controller.stops:
                        text("h2", f"{name}: {controller.now.sheets[name].stopped}")
                button("Noted", controller.dismiss_stops)

    def _draw_unfinished(self) -> None:
        controller = self._controller
        if left := controller.unfinished:
            faces = counted(len(left.faces), "face is", "faces are")
            with div("rw-note rw-warning rw-row"):
                text("p", f"“{left.command.words}” waits for dice. {faces} kept.", "rw-name")
                button("Go on rolling", controller.go_on, primary=True)
                button("Drop them", controller.drop_faces)

    def _draw_last(self) -> None:
        controller = self._controller
        if outcome := controller.outcome:
            with div("rw-row"):
                text("h3", outcome.headline, "rw-grow")
                if outcome.can_redo:
                    icon_button("redo", "Redo that", controller.redo)
                if outcome.can_undo:
                    icon_button("undo", "Undo that", controller.undo)
                icon_button("close", "Dismiss the outcome", controller.dismiss_outcome)
            with ui.element("ul").classes("rw-list rw-optional"):
                for who, words in outcome.lines:
                    with ui.element("li"):
                        text("b", f"{who} ")
                        text("span", _UNBROKEN.sub("\N{NO-BREAK SPACE}", words))
