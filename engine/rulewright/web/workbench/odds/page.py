"""Lays the Odds view out, and asks again whenever the question or the rules change."""

from functools import partial

from nicegui import run, ui

from rulewright import RulewrightError
from rulewright.protocol.library import Stamp, stamp, stamps
from rulewright.web.workbench import widgets
from rulewright.web.workbench.catalog import Listed
from rulewright.web.workbench.context import PageContext
from rulewright.web.workbench.games import SavedGame, saved_games
from rulewright.web.workbench.odds.address import Address
from rulewright.web.workbench.odds.answer_panel import AnswerPanel
from rulewright.web.workbench.odds.desk import Desk
from rulewright.web.workbench.odds.givens import Givens
from rulewright.web.workbench.odds.interpreting import Meaning, interpret
from rulewright.web.workbench.odds.keeping import Keeper
from rulewright.web.workbench.odds.matters_panel import MattersPanel
from rulewright.web.workbench.odds.question_form import QuestionForm
from rulewright.web.workbench.odds.situation_form import SituationForm
from rulewright.web.workbench.odds.solver import (
    QUICK_TRIALS,
    Question,
    Side,
    Solver,
    TooSlowError,
    impatient,
)
from rulewright.web.workbench.odds.tuning_panel import TuningPanel
from rulewright.web.workbench.widgets import card, div

_TYPING_SECONDS = 0.5
_FOLLOW_SECONDS = 1


async def odds_page(context: PageContext) -> None:
    widgets.include("rulewright.web.workbench.house", "house.css", "house.js")
    widgets.include(__package__, "odds.css")
    available = await context.available()
    games = await run.io_bound(saved_games, context.folder)
    _Layout(context, available, games)


class _Layout:
    def __init__(
        self, context: PageContext, available: list[Listed], games: list[SavedGame]
    ) -> None:
        self._context, self._available = context, available
        self._solver = Solver(context.catalog)
        self._stamps: dict[str, Stamp] = {}
        self._asked: tuple[dict[str, Side], Question] | None = None
        self._closer: Question | None = None
        """The question again, once the GM wants more than the first estimate."""
        address, typed = Address(context), partial(self._changed, _TYPING_SECONDS)
        widgets.heading("Odds", "Every way that the dice can fall, with and without a house rule.")
        with div("rw-odds"):
            with div("rw-stack rw-asking"):
                with card("Situation", title="The situation"), widgets.form(self._changed):
                    self._situation = SituationForm(
                        context, address, available, games, self._changed, typed
                    )
                    self._givens = Givens(context, address, typed)
                with (
                    card("Question", "rw-question", title="The question"),
                    widgets.form(self._changed),
                ):
                    self._question = QuestionForm(context, address, typed)
                    ui.element("button").props("type=submit hidden")
            with div("rw-stack rw-answers"):
                self._panel = AnswerPanel(context, address, self._ask, self._refine, self._shown)
                self._matters = MattersPanel(context, address, lambda path: self._tuning.aim(path))
                keeper = Keeper(context, self._situation, lambda: self._desk.is_unsaved)
                self._tuning = TuningPanel(context, address, keeper)
            self._desk = Desk(context, self._changed)
        ui.timer(_FOLLOW_SECONDS, self._follow)
        self._changed()

    def _changed(self, delay: float = 0) -> None:
        self._closer = None
        self._panel.wait()
        self._panel.working.task.start(delay)

    def _refine(self, trials: int | None) -> None:
        if self._asked:
            self._closer = self._asked[1]._replace(trials=trials)
            self._panel.working.task.start()

    def _shown(self) -> None:
        for panel in (self._matters, self._tuning):
            panel.offer(self._panel.subject)

    async def _follow(self) -> None:
        """The desk follows its own file. This follows every other, and a game in play."""
        folder, source = self._context.folder, self._situation.source
        edited = self._desk.draft and self._desk.draft[0]
        now = dict(await run.io_bound(stamps, folder))
        if source and self._situation.kind == "game":
            now[source] = stamp(folder, source)
        seen, self._stamps = self._stamps, now
        if seen.keys() != now.keys():
            self._situation.offer(await self._context.available())
        if any(name != edited and now.get(name) != before for name, before in seen.items()):
            self._changed()

    async def _ask(self) -> None:
        try:
            if self._asked and self._closer:
                return await self._answer(self._asked[0], self._closer, is_patient=True)
            if (sides := await self._sides()) and (question := await self._read(sides["house"])):
                self._asked = sides, question
                try:
                    await self._answer(sides, question, is_patient=False)
                except TooSlowError:
                    quick = question._replace(trials=QUICK_TRIALS)
                    await self._answer(sides, quick, is_patient=True)
        except RulewrightError as error:
            self._panel.show_error(error)

    async def _sides(self) -> dict[str, Side] | None:
        form, solver, work = self._situation, self._solver, self._panel.working.task.work
        try:
            if form.source and form.is_new_game:
                form.bring(await work(partial(solver.house_rules_of, form.source)))
            await self._desk.open(form.house)
            if not form.source:
                if not form.house:
                    self._panel.show_words("Choose a situation.")
                    return None
                suggest = partial(solver.suggest, form.house, self._desk.draft, self._available)
                form.fill_source(await work(suggest))
            sides = await work(partial(solver.sides, form.situation(self._desk.draft)))
        except RulewrightError as error:
            form.explain(None)
            self._desk.mark(error.diagnostics)
            raise
        side = sides["house"]
        form.explain(side)
        self._desk.mark([])
        self._givens.offer(side)
        self._question.offer(side.rules, side.topics, side.party)
        return sides

    async def _read(self, side: Side) -> Question | None:
        form, given = self._question, self._givens.values
        if (typed := form.typed) is not None:
            form.show_meaning(Meaning(None))
            if not typed:
                self._panel.show_words("Choose what to ask about, or type a question.")
                return None
            reading = partial(interpret, side.rules, side.topics, side.party, typed)
            form.show_meaning(meaning := await self._panel.working.task.work(reading))
            if meaning.choice is None:
                return Question(typed, given)
        if (choice := form.choice) is None:
            self._panel.show_words("Give a value to compare it with.")
            return None
        return Question(choice.own_formula, given, who=choice.who, words=choice.words())

    async def _answer(self, sides: dict[str, Side], asked: Question, *, is_patient: bool) -> None:
        doing = f"Playing {asked.trials:,} games" if asked.trials else "Working out the odds"
        solve = partial(self._solver.answer, sides, self._situation.house, asked)
        work = solve if is_patient else lambda progress: solve(impatient(progress))
        self._panel.show(sides["house"], asked, await self._panel.working.run(doing, work))
