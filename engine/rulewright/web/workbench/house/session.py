"""One open house rule: carries out edits, and has the page and its slower work follow the text."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager

from nicegui import run, ui

from rulewright import RulewrightError, SaveError
from rulewright.edits.files import RulesFile, with_plain_line_ends
from rulewright.edits.journal import Next
from rulewright.protocol.library import Stamp, stamps
from rulewright.web.workbench.context import PageContext
from rulewright.web.workbench.errors import ErrorBox, Toast, say
from rulewright.web.workbench.house.draft import Draft, Edit, Survey, text_has_mistakes
from rulewright.web.workbench.spelling import PLAIN
from rulewright.web.workbench.widgets import div

_FOLLOW_SECONDS = 1
_TYPING_SECONDS = 0.35
_TYPED = "Edited the text"


class EditSession:
    def __init__(self, context: PageContext, file: RulesFile, under: Sequence[str] = ()) -> None:
        self.context = context
        self.file = file
        self.under = tuple(under)
        self.anchor = div("hidden")
        self.errors = Toast()
        self.errors.places = False
        self.next = Next(None, None)
        self.spelling = PLAIN
        """That of the rules as they were last surveyed."""
        self.on_draw: list[Callable[[], object]] = []
        """Called whenever the text, or how it stands to the file, may have changed."""
        self.on_edit: list[Callable[[float], object]] = []
        """Called when the rules may have changed, with the seconds to wait for more typing."""
        self.on_create: list[Callable[[], Awaitable[object]]] = []
        """Awaited once the first change has made the file."""
        self.on_survey: list[Callable[[Survey], object]] = []
        """Called in a thread, to add to it."""
        self._stamps: dict[str, Stamp] | None = None
        self._notified_text = file.text
        self._lock = asyncio.Lock()
        self._is_opening = False
        ui.timer(_FOLLOW_SECONDS, self._follow)

    @property
    def draft(self) -> Draft:
        return Draft(self.context.catalog, (*self.under, self.file.name), self.file.text)

    def survey(self, draft: Draft) -> Survey:
        survey = draft.survey(self.context.units)
        self.spelling = survey.spelling
        for listener in self.on_survey:
            listener(survey)
        return survey

    async def open(self, form: Callable[[Survey], object]) -> None:
        """Draw a form from the rules as they are now, which the page may not show yet."""
        if self._is_opening:
            return
        self._is_opening = True
        try:
            survey = await run.io_bound(self.survey, self.draft)
        except RulewrightError:
            return self.errors.show(text_has_mistakes())
        finally:
            self._is_opening = False
        with self.anchor, self.errors.catching():
            form(survey)

    def retype(self, typed: str) -> None:
        self.file.retype(typed)
        self._notify(_TYPING_SECONDS)

    async def edit(
        self,
        edit: Edit,
        errors: ErrorBox | None = None,
        *,
        words: str | Callable[[], str] = "Changed the rules",
    ) -> bool:
        """Write what a form asks for, if the rules then load. Gives whether it was written.

        `words` say what was done. A function for them is called after the edit.
        """
        async with self._working(errors):
            self.file.follow()
            before = self.draft
            after = await run.io_bound(before.edited, edit)
            if self.file.text != before.text:
                message = "The text was edited meanwhile, so nothing was written."
                raise SaveError("cannot-edit", message, None, "Try again.")
            if after.text != before.text:
                words = words if isinstance(words, str) else words()
                self._save_typing()
                self._write(after.text, words)
                self.say(f"{words}.", self.undo)
            return True
        return False

    async def save(self, *, anyway: bool = False) -> None:
        async with self._working():
            self._write(self.file.text, "Replaced the other version" if anyway else _TYPED, anyway)
            self.say("")

    async def reload(self) -> None:
        async def put_back() -> None:
            self.file.restore(typed, version)
            self._notify()

        typed, version = with_plain_line_ends(self.file.text), self.file.version
        async with self._working():
            self.file.reload()
            self.say("Dropped your unsaved text.", put_back)

    async def undo(self) -> None:
        await self._turn("Took back", self.context.journal.undo)

    async def redo(self) -> None:
        await self._turn("Did again", self.context.journal.redo)

    async def _turn(self, verb: str, turn: Callable[[str], str]) -> None:
        """Unsaved text is the latest change, and is saved first so that it can be redone."""
        async with self._working():
            self._save_typing()
            seen = self.file.version
            self.file.follow()
            if self.file.version != seen or self.file.is_outdated:
                message = (
                    "The house rule has just been changed somewhere else, so nothing was done."
                )
                raise SaveError("changed-on-disk", message, None, "Look it over, and press again.")
            words = turn(self.file.name)
            self.file.follow()
            self.say(f"{verb}: {words}.")

    def say(self, words: str, undo: Callable[[], Awaitable[object]] | None = None) -> None:
        with self.anchor:
            say(words, undo)

    def _save_typing(self) -> None:
        if self.file.is_dirty:
            self._write(self.file.text, _TYPED)

    def _write(self, text: str, words: str, anyway: bool = False) -> None:
        file, typed = self.file, self.file.text
        if not file.exists and not anyway:
            # Not in the journal, since Undo must not delete a file that a game has come to need.
            file.save(file.saved)
            file.text = typed
        with self.context.journal.change(file.name, words):
            file.save(text, anyway=anyway)

    async def _follow(self) -> None:
        """Catch up with what another tab or an editor has written, here or in a base."""
        now = dict(await run.io_bound(stamps, self.context.folder))
        if now != self._stamps and not self._lock.locked():
            seen, self._stamps, own = self._stamps, now, {self.file.name: None}
            try:
                self.file.follow()
                self.next = self.context.journal.next(self.file.name)
            except RulewrightError as error:
                self.errors.show(error)
            self._notify(always=seen is not None and seen | own != now | own)

    @asynccontextmanager
    async def _working(self, errors: ErrorBox | None = None) -> AsyncIterator[None]:
        """One thing at a time. Any error is shown, and ends the block."""
        async with self._lock:
            existed = self.file.exists
            try:
                with self.errors.catching(errors):
                    yield
                    self.next = self.context.journal.next(self.file.name)
            finally:
                for listener in self.on_create if self.file.exists and not existed else ():
                    await listener()
                self._notify()

    def _notify(self, delay: float = 0, *, always: bool = False) -> None:
        if self.anchor.is_deleted:
            return
        with self.anchor:
            for draw in self.on_draw:
                draw()
            if always or self._notified_text != self.file.text:
                self._notified_text = self.file.text
                for listener in self.on_edit:
                    listener(delay)
