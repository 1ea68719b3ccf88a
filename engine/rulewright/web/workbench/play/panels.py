"""The panels beside the party: what holds for everybody, and the log."""

from functools import partial
from typing import Any

from nicegui import ui

from rulewright.web.workbench import drafts, widgets
from rulewright.web.workbench.play.actions import act
from rulewright.web.workbench.play.controller import Controller
from rulewright.web.workbench.play.fields import Fields
from rulewright.web.workbench.play.forms import everybody_dialog
from rulewright.web.workbench.play.log import draw_entries
from rulewright.web.workbench.play.outline import only
from rulewright.web.workbench.play.rolls import RollDialog
from rulewright.web.workbench.play.roster import draw_roster, glances
from rulewright.web.workbench.widgets import Part, button, card, div, text


class EverybodyPanel:
    """Keeps at hand each input that has been set for everybody, such as the temperature.

    What its fields show is what applies, so the next command first sets whatever was typed.
    """

    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._fields = Fields(controller, {})
        self._kept: drafts.FormDrafts | None = None
        controller.pending, controller.on_applied = lambda: self._fields.given, self._applied
        with card("Everybody"):
            self._buttons, self._part, self._roster = Part("rw-row"), Part(), Part()

    def draw(self) -> None:
        now, units = self._controller.now, self._controller.units
        values = {name: value for name, value in now.common().items() if name in now.defaults}
        self._buttons.show((now.outline, bool(now.sheets)), self._draw_buttons)
        shown = now.outline, [*now.defaults], values, [*now.sheets], units
        self._part.show(shown, partial(self._draw_fields, values))
        self._roster.show(party := glances(now), partial(draw_roster, party))

    def _draw_buttons(self) -> None:
        controller, now = self._controller, self._controller.now
        text("h2", "Everybody", "rw-grow rw-whole")
        button("Set…", partial(everybody_dialog, controller), icon="tune")
        if now.sheets and (actions := only(now.outline.actions, shared=False)):
            with button("Act", icon="groups"), ui.menu().props("auto-close"):
                text("p", "Whoever can, does.", "rw-muted rw-small q-px-md q-pt-sm")
                for action in actions:
                    take = partial(act, controller, action, None)
                    ui.menu_item(controller.wording.label(action["name"]), take).props(
                        "role=menuitem"
                    )
        button("Roll…", partial(RollDialog, controller), icon="casino")

    def _draw_fields(self, values: dict[str, Any]) -> None:
        controller, now = self._controller, self._controller.now
        fields = self._fields = Fields(controller, values, on_change=self._remind)
        inputs = [
            item
            for item in now.outline.inputs
            if item["name"] in now.defaults and item["field"]["kind"] != "list"
        ]
        if not inputs:
            text("p", "What you set for everybody stays at hand here.", "rw-hint")
            return
        with widgets.form(controller.apply_pending, "rw-conditions") as form:
            with div("rw-stack rw-grow"):
                fields.draw(inputs, hints=False)
            self._button = widgets.submit_button("Apply", primary=False)
        self._reminder = text("p", "", "rw-level rw-optional")
        self._kept = drafts.FormDrafts(form, "Everybody")
        self._kept.scan()

    def _remind(self) -> None:
        waiting = bool(self._fields.given)
        self._button.classes("rw-primary" if waiting else "", remove="rw-primary")
        self._reminder.text = "Applies with your next command" if waiting else ""

    def _applied(self) -> None:
        """`32 °F` for 0 °C changes nothing in the game, and still has been applied."""
        if self._kept:
            self._kept.forget()
        self._part.forget()


class LogPanel:
    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._stamp: object = None
        with card("Log", "rw-log-card", title="Log"):
            self._part = Part("rw-log").props('tabindex=0 role=group aria-label="Entries"')

    def draw(self) -> None:
        now = self._controller.now
        self._part.show((now.log, self._controller.units, now.outline), self._draw)
        if self._stamp not in (None, now.stamp):
            # The list is laid out from the bottom, so its end is at 0.
            self._part.client.run_javascript(f"getHtmlElement({self._part.id})?.scrollTo(0, 0)")
        self._stamp = now.stamp

    def _draw(self) -> None:
        now = self._controller.now
        if now.log:
            draw_entries(now.log, now.outline, self._controller.units)
        else:
            text("p", "Nothing has happened yet.", "rw-muted")
        if now.has_earlier:
            button("Show earlier entries", self._controller.show_earlier)
