"""The dialog that shows the party's chances for the next stretch of time."""

from collections.abc import Callable
from fractions import Fraction

from nicegui import ui

from rulewright import GivenError, RulewrightError
from rulewright.web.workbench import drafts, widgets
from rulewright.web.workbench.dialogs import dialog
from rulewright.web.workbench.errors import ErrorBox
from rulewright.web.workbench.formulas import formula_field, under
from rulewright.web.workbench.odds.chooser import Chooser
from rulewright.web.workbench.odds.topics import Topics
from rulewright.web.workbench.play.controller import Controller
from rulewright.web.workbench.play.forecast import Forecast, Risk, forecast, percent, usual_risks
from rulewright.web.workbench.play.refusals import reworded
from rulewright.web.workbench.play.timing import Stretch, read_stretch
from rulewright.web.workbench.spelling import capital
from rulewright.web.workbench.task import RestartableTask
from rulewright.web.workbench.widgets import FIELD, button, div, label_as, more, text

_USUAL_LENGTH = "8 h"
_PAUSE_SECONDS = 0.5


class ChancesDialog:
    """It begins with the stretch that the time panel holds, and changes nothing in the game."""

    def __init__(
        self, controller: Controller, length: str, until: str, chosen: dict[str, str]
    ) -> None:
        self._controller, self._chosen = controller, chosen
        self._task = RestartableTask(self._work)
        self._done = 0.0
        now, length = controller.now, length if length or until else _USUAL_LENGTH
        with dialog(controller.anchor, "Chances") as opened:
            with widgets.form(self._task.start, "rw-conditions"):
                self._length = ui.input("For the next", value=length)
                complete = under(controller.rules, "flag")
                self._until = formula_field("Or up to", complete, until, example="6:00")
                for field in (self._length, self._until):
                    field.props(FIELD).classes("rw-grow").on_value_change(self._ask_again)
            with div("rw-note rw-row") as self._waiting:
                progress = text("span", "", "rw-grow")
                button("Stop", self._stop)
            ui.timer(0.3, lambda: progress.set_text(f"Working out the chances: {self._done:.0%}"))
            self._errors = ErrorBox(places=False)
            self._answer = div("rw-stack").props("role=status")
            with more("Ask about something else") as other:
                self._chooser = Chooser(
                    Topics(now.outline.described),
                    [*now.sheets],
                    units=controller.units,
                    condition=True,
                    on_change=self._ask_again,
                )
        # What was typed over one stretch does not replace another from the time panel.
        drafts.FormDrafts(opened, f"Chances, {length}, {until}").scan()
        if self._chooser.partial:
            other.props("open")
        opened.on_value_change(self._task.stop)
        self._task.start()

    def _ask_again(self) -> None:
        self._answer.clear()
        self._task.start(_PAUSE_SECONDS)

    def _stop(self) -> None:
        self._task.stop()
        self._waiting.set_visibility(False)
        with self._answer.clear(), div("rw-row"):
            text("p", "Stopped.", "rw-muted")
            button("Work them out", self._task.start)

    async def _work(self) -> None:
        controller = self._controller
        typed, pending = (self._length.value, self._until.value), controller.pending()
        risks = [*usual_risks(controller.now.outline)]
        if choice := self._chooser.choice:
            risks.insert(0, Risk(capital(choice.words()), choice.formula([*controller.now.sheets])))

        def work(check: Callable[[], None]) -> tuple[Stretch, Forecast]:
            def progress(done: float) -> None:
                check()
                self._done = done

            if not risks:
                hint = "Press Ask about something else, and choose."
                raise GivenError(
                    "empty-value", "These rules name no danger to ask about.", None, hint
                )
            game = controller.session.resume()
            if pending:
                game.set(pending)
            stretch = read_stretch(*typed, game, controller.wording, self._chosen)
            return stretch, forecast(game, stretch, risks, progress)

        self._done = 0
        self._errors.clear()
        self._answer.clear()
        self._waiting.set_visibility(True)
        try:
            stretch, found = await self._task.stoppable_work(work)
            with self._answer:
                _draw(stretch, found)
        except RulewrightError as error:
            self._errors.show(reworded(error, controller.wording))
        self._waiting.set_visibility(False)


def _draw(stretch: Stretch, found: Forecast) -> None:
    method = "These chances are exact."
    if found.trials:
        margin = f"{98 / found.trials**0.5:.0f}"
        method = f"Estimated from {found.trials:,} games, to within about {margin} points."
    with div():
        text("p", f"If you pass {stretch.words}, and nobody does anything, then at the end:")
        text("p", method, "rw-muted rw-small")
    for words, chances in found.chances.items():
        if any(chances.values()):
            with div("rw-chances") as group:
                label_as(group, words, "group")
                text("h3", words)
                for name, chance in chances.items():
                    _bar(name or "Chance", chance, percent(chance, is_exact=not found.trials))
    if none := [words for words, chances in found.chances.items() if not any(chances.values())]:
        lead = "In none of the games" if found.trials else "No chance"
        text("p", f"{lead}: {'; '.join(map(_in_a_sentence, none))}.", "rw-muted")


def _in_a_sentence(words: str) -> str:
    return words if words[:2].isupper() else words[:1].lower() + words[1:]


def _bar(name: str, chance: Fraction, words: str) -> None:
    with div("rw-due rw-chance").style(f"--share: {float(chance):.1%}"):
        text("span", f"{name} ")
        text("b", words)
