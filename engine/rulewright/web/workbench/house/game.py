"""The game that the view was opened from, which is to be played under the house rule."""

from nicegui import run, ui

import rulewright
from rulewright import RulewrightError
from rulewright.web.workbench.context import address
from rulewright.web.workbench.errors import sentence
from rulewright.web.workbench.games import rules_of
from rulewright.web.workbench.house.draft import Survey
from rulewright.web.workbench.house.session import EditSession
from rulewright.web.workbench.names import name_of
from rulewright.web.workbench.widgets import Part, button, div

_FOLLOW_SECONDS = 2


class GameLink:
    def __init__(self, session: EditSession, game: str) -> None:
        self._session, self._game, self._name = session, game, name_of(game)
        self._rules: list[str] | None = None
        self._trouble: tuple[str, str] | None = None
        """A text of the house rule, and why the game cannot go on under it."""
        self._note = Part()
        session.on_create.append(self._adopt)
        session.on_survey.append(self._try)
        session.on_draw.append(self.draw)
        ui.timer(_FOLLOW_SECONDS, self._follow)

    async def _follow(self) -> None:
        """The game's rules may be changed, or the change undone, in another tab."""
        try:
            self._rules = await run.io_bound(rules_of, self._session.context.folder, self._game)
        except RulewrightError:
            self._rules = []
        self.draw()

    def _try(self, survey: Survey) -> None:
        try:
            game = rulewright.resume(self._session.context.folder.file(self._game), survey.rules)
            survey.character = next((game[name] for name in game), None)
        except RulewrightError as error:
            self._trouble = survey.draft.text, error.diagnostics[0].message

    async def _adopt(self) -> None:
        context, file = self._session.context, self._session.file.name

        def adopt() -> None:
            rules = context.catalog.load(
                *dict.fromkeys([*rules_of(context.folder, self._game), file])
            )
            with (
                context.journal.change(self._game, f"Change of rules to {rules.title}"),
                rulewright.editing(context.folder.file(self._game), rules),
            ):
                pass

        try:
            await run.io_bound(adopt)
        except RulewrightError as error:
            self._session.errors.show(error)
        await self._follow()

    def draw(self) -> None:
        file = self._session.file
        trouble = self._trouble[1] if self._trouble and self._trouble[0] == file.text else ""
        if self._rules is not None and not self._note.is_deleted:
            state = bool(self._rules), file.name in self._rules, file.exists, file.is_dirty, trouble
            self._note.show(state, lambda: self._draw(*state))

    def _draw(self, is_there: bool, follows: bool, exists: bool, dirty: bool, trouble: str) -> None:
        name, is_offered = f"“{self._name}”", exists and not follows and not trouble
        if not is_there:
            words = f"{name} has been renamed or deleted."
        elif trouble:
            words = f"{name} cannot go on under these rules. {trouble}"
        elif follows:
            words = f"{name} is played under this house rule, and follows each change"
            words += " once you save the text." if dirty else " at once."
        elif exists:
            words = f"{name} is not played under this house rule."
        else:
            words = f"Your first change makes a house rule, and {name} follows it at once."
        tone = "rw-warning" if trouble or is_offered or not is_there else ""
        with div(f"rw-note rw-row {tone}").props('role=region aria-label="The game"'):
            sentence(words).classes("rw-name")
            if is_there and is_offered:
                button("Use it in that game", self._adopt, primary=True)
            if is_there:
                ui.link("Back to the game", address("/play", game=self._game)).classes("rw-target")
