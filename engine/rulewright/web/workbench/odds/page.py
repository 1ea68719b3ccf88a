"""Lays the Odds view out, and asks again whenever the question or the rules change."""

import asyncio
import json
import time
from collections.abc import Callable
from functools import partial

from nicegui import run, ui

from rulewright import RulewrightError
from rulewright.edits.files import RulesFile
from rulewright.protocol.library import Stamp, stamp, stamps
from rulewright.web.workbench import widgets
from rulewright.web.workbench.catalog import Draft, Listed
from rulewright.web.workbench.context import PageContext, address
from rulewright.web.workbench.games import SavedGame, saved_games
from rulewright.web.workbench.house.editor import Editor
from rulewright.web.workbench.house.session import EditSession
from rulewright.web.workbench.house.task import RestartableTask
from rulewright.web.workbench.names import name_of
from rulewright.web.workbench.odds.answer_panel import QUICK_TRIALS, AnswerPanel
from rulewright.web.workbench.odds.givens import Givens
from rulewright.web.workbench.odds.solver import Answer, Data, Question, Side, Situation, Solver
from rulewright.web.workbench.widgets import FIELD, Part, button, card, div, text

_TYPING_SECONDS = 0.5
_FOLLOW_SECONDS = 1
_PATIENT_SECONDS = 1.0
_MOST_SUGGESTED = 10


async def odds_page(context: PageContext) -> None:
    widgets.include("rulewright.web.workbench.house", "house.css", "house.js")
    widgets.include(__package__, "odds.css")
    available = await context.available()
    games = await run.io_bound(saved_games, context.folder)
    _Layout(context, available, games)


def _initial_choice(context: PageContext, available: list[Listed]) -> tuple[str | None, list[str]]:
    """The situation and the house rules. With house rules alone, a situation is found later."""
    source, names = context.query.get("situation"), context.query.getlist("rules")
    altering = {item.name: item for item in available if item.kind == "house rule"}
    if game := context.query.get("game"):
        return game, [name for name in names if name in altering]
    if source:
        return source, names
    if names:
        return (None, names) if names[0] in altering else (names[0], names[1:])
    if own := [name for name, item in altering.items() if not item.bundled]:
        return None, [max(own, key=lambda name: stamp(context.folder, name) or ())]
    return next(item.name for item in available if item.kind == "scenario"), []


class _Layout:
    def __init__(
        self, context: PageContext, available: list[Listed], games: list[SavedGame]
    ) -> None:
        self._context, self._available = context, available
        self._kinds = {item.name: item.kind for item in available} | {g.file: "game" for g in games}
        self._solver, self._task = Solver(context.catalog), RestartableTask(self._ask)
        self._session: EditSession | None = None
        self._editor: Editor | None = None
        self._trials: int | None = None
        self._stamps: dict[str, Stamp] = {}
        self._is_filling = False
        self._usual_formula = ""
        widgets.heading("Odds", "Every way that the dice can fall, with and without a house rule.")
        with div("rw-odds"):
            with card("Question", "rw-question"), widgets.form(partial(self._changed, 0)):
                self._draw_question(games)
            self._panel = AnswerPanel(context, self._stop, self._sample)
            self._editing = Part("rw-stack rw-optional")
        ui.timer(_FOLLOW_SECONDS, self._follow)
        self._changed(0)

    def _draw_question(self, games: list[SavedGame]) -> None:
        query, typed = self._context.query, partial(self._changed, _TYPING_SECONDS)
        source, house = _initial_choice(self._context, self._available)
        rules = [item for item in self._available if item.kind != "scenario"]
        sources = {item.name: item.title for item in self._available if item.kind == "scenario"}
        sources |= {game.file: f"Saved game: {name_of(game.file)}" for game in games}
        sources |= {item.name: f"One character: {item.title}" for item in rules}
        sources |= {source: source} if source and source not in sources else {}
        rules.sort(key=lambda item: item.kind != "house rule")
        labels = {name: name for name in house} | {item.name: item.label for item in rules}
        self._source = ui.select(sources, label="Situation", value=source).props(FIELD)
        self._duration = ui.input("For how long", value=query.get("for", "8 h")).props(FIELD)
        self._house = ui.select(labels, label="House rules", value=house, multiple=True)
        self._house.props(f"{FIELD} use-chips")
        self._formula = ui.input("Question", value=query.get("ask", "")).props(FIELD)
        self._suggestions = Part("rw-chips rw-optional")
        text("p", "Any value, formula, check or dice.", "rw-hint")
        self._givens = Givens(self._context, typed)
        for select in (self._source, self._house):
            select.on_value_change(lambda: self._changed(0))
        for box in (self._duration, self._formula):
            box.on_value_change(lambda: typed())
        ui.element("button").props("type=submit hidden")

    def _changed(self, delay: float) -> None:
        self._duration.set_visibility(self._kinds.get(self._source.value) != "scenario")
        if not self._is_filling:
            self._trials = None
            self._panel.wait()
            self._task.start(delay)

    def _fill(self, control: ui.select | ui.input, value: str) -> None:
        self._is_filling = True
        control.value = value
        self._is_filling = False

    def _stop(self) -> None:
        self._task.stop()
        self._panel.show_words("Stopped. Ask about a shorter time, or about one thing at once.")

    def _sample(self) -> None:
        self._trials = QUICK_TRIALS
        self._task.start()

    async def _follow(self) -> None:
        """The session follows its own file. This follows every other, and a game in play."""
        folder, source = self._context.folder, self._source.value
        edited = self._session and self._session.file.name
        now = dict(await run.io_bound(stamps, folder))
        if self._kinds.get(source) == "game":
            now[source] = stamp(folder, source)
        seen, self._stamps = self._stamps, now
        if any(name != edited and now.get(name) != before for name, before in seen.items()):
            self._changed(0)

    async def _open_desk(self) -> None:
        """The last of the house rules that is the GM's own can be edited beside its curve."""
        own = [name for name in self._house.value if self._context.catalog.is_own(name)]
        if self._session and (self._session.file.is_dirty or [self._session.file.name] == own[-1:]):
            return  # unsaved text is never closed
        self._session = self._editor = None
        self._editing.show(None)
        if own:
            document = await run.io_bound(RulesFile, self._context.folder, own[-1])
            self._editing.show(document, partial(self._draw_editor, document))

    def _draw_editor(self, document: RulesFile) -> None:
        self._session = EditSession(self._context, document)
        self._session.on_edit.append(self._changed)
        self._editor = Editor(self._session)
        ui.link("Change it with forms", address("/rules", rules=document.name))

    async def _ask(self) -> None:
        work = self._task.work
        try:
            await self._open_desk()
            house = [*self._house.value]
            if not self._source.value:
                if not house:
                    return self._panel.show_words("Choose a situation.")
                suggest = partial(self._solver.suggest, house, self._draft, self._available)
                self._fill(self._source, await work(suggest))
            sides = await work(partial(self._solver.sides, self._situation()))
        except RulewrightError as error:
            if self._editor:
                self._editor.mark([], error.diagnostics)
            return self._panel.show_error(error)
        if self._editor:
            self._editor.mark([])
        self._offer(sides["house"].described)
        question = Question(self._formula.value.strip(), self._givens.values, self._trials)
        self._keep_in_address(question)
        try:
            self._panel.show(question.formula, await self._answer(sides, question))
        except RulewrightError as error:
            self._panel.show_error(error)

    @property
    def _draft(self) -> Draft | None:
        return (self._session.file.name, self._session.file.text) if self._session else None

    def _situation(self) -> Situation:
        source = self._source.value
        kind = self._kinds.get(source, "game" if source.lower().endswith(".json") else "ruleset")
        duration = None if kind == "scenario" else self._duration.value
        return Situation(source, kind, duration, tuple(self._house.value), self._draft)

    def _offer(self, described: Data) -> None:
        settable = {item["name"]: item for item in described["definitions"] if "field" in item}
        state = [name for name, item in settable.items() if item["kind"] != "input"]
        shown = [item for item in described["show"] if isinstance(item, str)]
        suggested = [*dict.fromkeys(shown or state)][:_MOST_SUGGESTED]
        self._suggestions.show(suggested, partial(self._draw_suggestions, suggested))
        self._givens.offer(settable)
        # Until the GM has asked something else, the question follows the situation.
        if suggested and self._formula.value == self._usual_formula != suggested[0]:
            self._usual_formula = suggested[0]
            self._fill(self._formula, suggested[0])

    def _draw_suggestions(self, formulas: list[str]) -> None:
        for formula in formulas:
            ask = partial(self._formula.set_value, formula)
            button(formula, ask, name=f"Ask about {formula}").classes("rw-suggested")

    def _keep_in_address(self, question: Question) -> None:
        query = {
            "situation": self._source.value,
            "rules": self._house.value,
            "ask": question.formula,
        }
        query |= {"for": self._duration.value} if self._duration.visible else {}
        query |= {"given": json.dumps(question.given, ensure_ascii=False)} if question.given else {}
        ui.navigate.history.replace(address("/odds", **query))

    async def _answer(self, sides: dict[str, Side], question: Question) -> Answer:
        client, house, done = ui.context.client, [*self._house.value], 0.0

        def progress(check: Callable[[], None], share: float) -> None:
            nonlocal done
            done = share
            check()
            # A page that has gone may yet come back. Until then its work waits.
            while not client.has_socket_connection:
                time.sleep(0.1)
                check()

        def answer(check: Callable[[], None]) -> Answer:
            return self._solver.answer(sides, house, question, partial(progress, check))

        job = asyncio.ensure_future(self._task.stoppable_work(answer))
        try:
            while not (await asyncio.wait([job], timeout=_PATIENT_SECONDS))[0]:
                self._panel.show_progress(done, is_sampled=question.trials is not None)
            return job.result()
        finally:
            job.cancel()
