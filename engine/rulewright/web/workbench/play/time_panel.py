"""The clock, and the ways to pass time."""

from functools import partial

from nicegui import ui

from rulewright import GivenError
from rulewright.web.workbench import drafts, widgets
from rulewright.web.workbench.dialogs import form_dialog
from rulewright.web.workbench.errors import ErrorBox
from rulewright.web.workbench.formulas import formula_field, under
from rulewright.web.workbench.games import duration
from rulewright.web.workbench.odds.chooser import Chooser
from rulewright.web.workbench.odds.search import search
from rulewright.web.workbench.odds.topics import Topics
from rulewright.web.workbench.play.chances import ChancesDialog
from rulewright.web.workbench.play.controller import Controller
from rulewright.web.workbench.play.timing import Stretch, own_lengths, read_stretch, so_long
from rulewright.web.workbench.spelling import capital
from rulewright.web.workbench.widgets import FIELD, Part, button, card, div, icon_button, text

_STEPS = (60, 600, 3600, 8 * 3600)
_MOST_OWN_STEPS = 2
_LENGTH, _UNTIL, _CHOSEN = "How long", "Or until", "Chosen condition"


class TimePanel:
    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._soonest: int | None = None
        self._meant: tuple[int, int] | None = None
        """Where the last stretch stopped, and where it was meant to end."""
        self._chosen: dict[str, str] = drafts.recall(_CHOSEN) or {}
        with card("Time"):
            with div("rw-row rw-steps"):
                self._clock = text("div", "", "rw-clock rw-grow")
                widgets.label_as(self._clock, "Game time", "timer")
                self._steps = Part()
                self._next = button("", self._pass_to_next, icon="skip_next")
            with widgets.form(self._pass_as_typed, "rw-row rw-stretch"):
                self._length = ui.input(_LENGTH, placeholder="1:30, 20 min")
                self._until = formula_field(_UNTIL, under(controller.rules, "flag"), example="6:00")
                with self._until.add_slot("append"):
                    icon_button("rule", "Choose what to wait for", self._choose_condition)
                for field, key in ((self._length, _LENGTH), (self._until, _UNTIL)):
                    drafts.keep(field.props(FIELD).classes("rw-grow"), key)
                widgets.submit_button("Pass time")
                self._chances = button("Chances…", self._show_chances, icon="show_chart")
            self._pauses = Part()

    def draw(self) -> None:
        now = self._controller.now
        self._clock.text = capital(now.game.time)
        self._steps.show(now.outline, self._draw_steps)
        self._soonest = min((due.seconds for due in now.upcoming), default=None)
        self._next.set_visibility(self._soonest is not None)
        self._next.text = f"Next, in {duration(self._soonest or 0)}"
        self._chances.set_enabled(bool(now.sheets))
        stopped, meant = self._meant or (0, 0)
        left = meant - stopped if stopped == now.game.elapsed else 0
        self._pauses.show((now.pauses, left), partial(self._draw_pauses, left))

    def _draw_steps(self) -> None:
        now = self._controller.now
        own = own_lengths(now.outline.own_units, now.game)[:_MOST_OWN_STEPS]
        steps = {step.seconds: step for step in (*map(so_long, _STEPS), *own)}
        for step in sorted(steps.values()):
            button(f"+{step.words}", partial(self._pass, step), name=f"Pass {step.words}")

    def _draw_pauses(self, left: int) -> None:
        controller = self._controller
        if not controller.now.pauses:
            return
        with div("rw-note rw-warning rw-row").props("role=status"):
            with div("rw-name"):
                for pause in controller.now.pauses:
                    words = controller.wording.entry(pause, controller.units)
                    with ui.element("p"):
                        text("b", f"{pause.who} ")
                        text("span", f"{words}.")
            if left:
                button(f"Go on for the other {duration(left)}", partial(self._pass, so_long(left)))

    async def _pass(self, stretch: Stretch) -> bool:
        controller = self._controller
        if is_done := await controller.command(stretch.command):
            meant = controller.began + stretch.seconds
            self._meant = None if stretch.condition else (controller.now.game.elapsed, meant)
            controller.draw()
        return is_done

    async def _pass_to_next(self) -> None:
        # What is typed and not yet applied can change what comes next.
        controller = self._controller
        if await controller.apply_pending():
            await self._pass(so_long(self._soonest or 0))

    async def _pass_as_typed(self) -> None:
        controller, stretch = self._controller, None
        typed = self._length.value, self._until.value
        with controller.catching():
            stretch = read_stretch(*typed, controller.now.game, controller.wording, self._chosen)
        if stretch and await self._pass(stretch):
            for field, used in zip((self._length, self._until), typed, strict=True):
                if field.value == used:
                    field.value = ""

    def _choose_condition(self) -> None:
        controller = self._controller
        party = [*controller.now.sheets]

        async def use(errors: ErrorBox) -> bool:
            if chooser.choice is None:
                errors.show(GivenError("empty-value", "Choose what it is about, and any value."))
                return False
            words = chooser.choice.words()
            self._chosen, self._until.value = {words: chooser.choice.formula(party)}, words
            drafts.remember(_CHOSEN, self._chosen)
            return True

        with form_dialog(controller.anchor, "What to wait for", "Use this", use):
            topics, units = Topics(controller.now.outline.described), controller.units
            typed = self._until.value.strip()
            guess = next(
                (one for one in search(topics, party, typed) if one.whose != "how many"), None
            )
            chooser = Chooser(
                topics, party, guess, units=units, condition=True, each="Any one of them"
            )

    def _show_chances(self) -> None:
        typed = self._length.value.strip(), self._until.value.strip()
        ChancesDialog(self._controller, *typed, self._chosen)
