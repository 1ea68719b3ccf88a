"""One open house rule: carries out edits, and has the page and its slower work follow the text."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from typing import Any

from nicegui import run, ui

from rulewright import Rules, RulewrightError, SaveError
from rulewright.edits.files import RulesFile
from rulewright.protocol.library import Stamp, stamps
from rulewright.web.workbench.catalog import Catalog
from rulewright.web.workbench.context import PageContext
from rulewright.web.workbench.errors import ErrorBox, Toast
from rulewright.web.workbench.widgets import div

Edit = Callable[[str], str]

_FOLLOW_SECONDS = 1
_TYPING_SECONDS = 0.35


@dataclass(frozen=True)
class Draft:
    """The rules as they would be with this text in the file."""

    catalog: Catalog
    names: tuple[str, ...]
    """Those that it is laid over, and then the file."""
    text: str

    def references(self) -> list[Any]:
        return self.catalog.references(*self.names, draft=(self.names[-1], self.text))

    def load(self) -> Rules:
        return self.catalog.load(*self.names, draft=(self.names[-1], self.text))


class EditSession:
    def __init__(self, context: PageContext, file: RulesFile, under: Sequence[str] = ()) -> None:
        self.context = context
        self.file = file
        self.under = tuple(under)
        self.anchor = div("hidden")
        self.errors = Toast()
        self.on_draw: list[Callable[[], object]] = []
        """Called whenever the text, or how it stands to the file, may have changed."""
        self.on_edit: list[Callable[[float], object]] = []
        """Called when the rules may have changed, with the seconds to wait for more typing."""
        self._stamps: dict[str, Stamp] | None = None
        self._notified_text = file.text
        self._lock = asyncio.Lock()
        ui.timer(_FOLLOW_SECONDS, self._follow)

    @property
    def draft(self) -> Draft:
        return Draft(self.context.catalog, (*self.under, self.file.name), self.file.text)

    def retype(self, typed: str) -> None:
        self.file.retype(typed)
        self._notify(_TYPING_SECONDS)

    async def edit(self, edit: Edit, errors: ErrorBox | None = None) -> bool:
        """Write what a form asks for, if the rules then load. Gives whether it was written."""

        def checked(draft: Draft) -> str:
            edited = replace(draft, text=edit(draft.text))
            edited.load()
            return edited.text

        async with self._working(errors):
            self.file.follow()
            before = self.draft
            text = await run.io_bound(checked, before)
            if self.file.text != before.text:
                message = "The text was edited meanwhile, so nothing was written."
                raise SaveError("cannot-edit", message, None, "Try again.")
            self.file.save(text)
            return True
        return False

    async def save(self, *, anyway: bool = False) -> None:
        async with self._working():
            self.file.save(self.file.text, anyway=anyway)

    async def reload(self) -> None:
        async with self._working():
            self.file.reload()

    async def _follow(self) -> None:
        """Catch up with what another tab or an editor has written, here or in a base."""
        now = dict(await run.io_bound(stamps, self.context.folder))
        if now != self._stamps and not self._lock.locked():
            seen, self._stamps, own = self._stamps, now, {self.file.name: None}
            try:
                self.file.follow()
            except RulewrightError as error:
                self.errors.show(error)
            self._notify(always=seen is not None and seen | own != now | own)

    @asynccontextmanager
    async def _working(self, errors: ErrorBox | None = None) -> AsyncIterator[None]:
        """One thing at a time. Any error is shown, and ends the block."""
        async with self._lock:
            try:
                with self.errors.catching(errors):
                    yield
            finally:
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
