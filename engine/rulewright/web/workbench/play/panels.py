"""The panels around the party: the clock, what holds for everybody, and the log."""

from functools import partial

from nicegui import ui

from rulewright import to_text
from rulewright.web.workbench import widgets
from rulewright.web.workbench.games import duration
from rulewright.web.workbench.play.controller import Controller
from rulewright.web.workbench.play.forms import Fields, act, set_dialog
from rulewright.web.workbench.play.log import draw_entries
from rulewright.web.workbench.widgets import FIELD, Part, button, card, div, spoken, text

_STEPS = ("1 min", "10 min", "1 h", "8 h")


class TimePanel:
    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._soonest: int | None = None
        with card("Time"):
            with div("rw-row"):
                self._clock = text("div", "", "rw-clock rw-grow")
                widgets.label_as(self._clock, "Game time", "timer")
                for step in _STEPS:
                    button(f"+{step}", partial(self._pass, step), name=f"Pass {step}")
                self._next = button("", lambda: self._pass(self._soonest or 0), icon="skip_next")
            with widgets.form(lambda: self._pass(self._duration.value), "rw-row"):
                self._duration = ui.input("How long", placeholder="1 h 30 min").props(FIELD)
                self._until = ui.input("Or until", placeholder="A condition").props(FIELD)
                for field in (self._duration, self._until):
                    field.classes("rw-grow")
                widgets.submit_button("Pass time")
            self._pauses = Part()

    def draw(self) -> None:
        now = self._controller.now
        self._clock.text = now.game.time
        self._soonest = min((due.seconds for due in now.upcoming), default=None)
        self._next.set_visibility(self._soonest is not None)
        self._next.text = f"Next, in {duration(self._soonest or 0)}"
        self._pauses.show(now.pauses, self._draw_pauses)

    def _draw_pauses(self) -> None:
        for pause in self._controller.now.pauses:
            with ui.element("p").classes("rw-note rw-warning").props("role=status"):
                text("b", f"{pause.who}: ")
                text("span", f"{pause.text}.")

    async def _pass(self, length: str | int) -> None:
        until = self._until.value.strip() or None
        await self._controller.command(
            lambda game, dice: game.advance(length, until, pause=True, dice=dice)
        )


class EverybodyPanel:
    """Keeps at hand each input that has been set for everybody, such as the weather."""

    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        with card("Everybody"):
            self._part = Part()
            self._world = text("p", "", "rw-optional")

    def draw(self) -> None:
        now, units = self._controller.now, self._controller.units
        said = [
            f"{spoken(name)}: {to_text(value, units)}" for name, value in now.world.summary.items()
        ]
        self._world.text = " · ".join(
            [*said, *dict.fromkeys(spoken(e.name) for e in now.world.effects)]
        )
        values = {name: value for name, value in now.common().items() if name in now.shared}
        shown = now.outline, [*now.shared], values, bool(now.sheets), units
        self._part.show(shown, partial(self._draw, values))

    def _draw(self, values: dict[str, object]) -> None:
        controller, now = self._controller, self._controller.now
        with div("rw-row"):
            text("h2", "Everybody", "rw-grow")
            button("Set…", partial(set_dialog, controller, None), icon="tune")
            if now.sheets and now.outline.actions:
                with button("Act", icon="groups"), ui.menu().props("auto-close"):
                    for action in now.outline.actions:
                        take = partial(act, controller, action, None)
                        ui.menu_item(spoken(action["name"]), take).props("role=menuitem")
        if not now.shared:
            words = "Set the weather, or any other input, for the whole party. It then stays here."
            text("p", words, "rw-muted")
            return
        with widgets.form(self._apply, "rw-conditions"):
            with div("rw-stack rw-grow"):
                self._fields = Fields(controller, values, on_change=self._remind)
                inputs = [item for item in now.outline.inputs if item["name"] in now.shared]
                self._fields.draw(inputs, hints=False)
            self._button = widgets.submit_button("Apply", primary=False)
        self._reminder = text("p", "", "rw-level rw-optional")

    def _remind(self) -> None:
        waiting = bool(self._fields.given)
        self._button.classes("rw-primary" if waiting else "", remove="rw-primary")
        self._reminder.text = "Not applied yet" if waiting else ""

    async def _apply(self) -> None:
        given = self._fields.given
        if given and await self._controller.command(lambda game, dice: game.set(given, dice=dice)):
            # `32 °F` for 0 °C changes nothing in the game, and still has been applied.
            self._part.forget()
            self._controller.draw()


class LogPanel:
    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        with card("Log", "rw-log-card", title="Log"):
            self._part = Part("rw-log").props('tabindex=0 role=group aria-label="Entries"')

    def draw(self) -> None:
        now = self._controller.now
        self._part.show((now.log, self._controller.units), self._draw)

    def _draw(self) -> None:
        # The list is laid out from the bottom, which keeps its end in view.
        if log := self._controller.now.log:
            draw_entries(log, self._controller.units)
        else:
            text("p", "Nothing has happened yet.", "rw-muted")
        if self._controller.now.has_earlier:
            button("Show earlier entries", self._controller.show_earlier)
