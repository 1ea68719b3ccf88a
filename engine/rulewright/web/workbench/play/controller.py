"""One open game: carries out what the GM asks for, and has the page drawn again."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from typing import Any

from nicegui import run

from rulewright import Entry, Rules, RulewrightError
from rulewright.api.text import GM, Units
from rulewright.web.workbench import drafts
from rulewright.web.workbench.context import PageContext
from rulewright.web.workbench.errors import ErrorBox, Toast
from rulewright.web.workbench.play.commands import Command, Step, setting
from rulewright.web.workbench.play.dice import NextDieError, RealDice, Unfinished
from rulewright.web.workbench.play.dice_dialog import DiceDialog
from rulewright.web.workbench.play.outcome import Outcome, difference, outcome
from rulewright.web.workbench.play.refusals import reworded
from rulewright.web.workbench.play.session import LOG_PAGE, Session
from rulewright.web.workbench.play.snapshot import Snapshot
from rulewright.web.workbench.play.wording import Wording
from rulewright.web.workbench.task import StoppedError
from rulewright.web.workbench.widgets import div

_SLOW_SECONDS = 1
_UNFINISHED, _NOTED = "Unfinished dice", "Noted stops"


class Controller:
    now: Snapshot
    """The game as it was last read. Nothing that needs it is drawn before `is_open`."""

    def __init__(self, context: PageContext, file: str) -> None:
        self.context = context
        self.session = Session(context.folder, context.journal, file)
        self.root = div("rw-play")
        self.anchor = div("hidden")
        with self.root:
            self.errors = Toast()
        self.is_open = False
        self.broken: RulewrightError | None = None
        """Why the game cannot be read just now."""
        self.notices: list[str] = []
        self.entries: list[Entry] = []
        """Those of the last command."""
        self.began = 0
        """The game's time when the last command began, which may be later than its press."""
        self.outcome: Outcome | None = None
        self._noted: list[str] = drafts.recall(_NOTED) or []
        kept = drafts.recall(_UNFINISHED)
        self.unfinished = Unfinished.of(kept) if kept else None
        self.pending: Callable[[], dict[str, Any]] = dict
        """Gives what has been typed for everybody, and is not yet applied."""
        self.on_applied: Callable[[], None] = lambda: None
        self.on_draw: Callable[[], None] = lambda: None
        self._dismissed: set[str] = set()
        self._seen: object = None
        self._dice: RealDice | None = None
        self._lock = asyncio.Lock()

    @property
    def units(self) -> Units:
        return self.context.units

    @property
    def wording(self) -> Wording:
        return self.now.outline.wording if self.is_open else Wording(())

    def rules(self) -> Rules | None:
        return self.now.game.rules if self.is_open else None

    @property
    def stops(self) -> list[str]:
        """Those who are stopped, until the GM has noted it in this browser."""
        stopped = (name for name, sheet in self.now.sheets.items() if sheet.stopped)
        return [name for name in stopped if name not in self._noted]

    def draw(self) -> None:
        if not self.root.client.is_deleted:
            with self.root:
                self.on_draw()

    async def command(self, command: Command, errors: ErrorBox | None = None) -> bool:
        """Play and save it, asking for any real dice. Gives whether it was carried out."""
        async with self._working(errors):
            await self._catch_up()
            before, pending, kept = self.now, self.pending(), self.unfinished
            faces = kept.faces_for(command, before.game.elapsed) if kept else []
            is_real = partial(self._is_real, is_resumed=bool(faces))
            self._dice = RealDice(command.after(pending), is_real, faces)
            if (entries := await self._roll(command, self._dice)) is None:
                return False
            if pending:
                with self.root:
                    self.on_applied()
            await self._read()
            self.entries, self.began = entries, before.game.elapsed
            self.outcome = outcome(command.words, before, self.now, entries, self.units)
            return True
        return False

    def _is_real(self, who: str, *, is_resumed: bool) -> bool:
        if (mode := self.context.recall("dice")) == "players":
            return who != GM or who in self.now.sheets
        return mode == "real" or is_resumed

    async def apply_pending(self) -> bool:
        pending = self.pending()
        words = setting([Step("set", [pending, None])], "everybody").words
        return not pending or await self.command(Command(words, []))

    async def _roll(self, command: Command, dice: RealDice) -> list[Entry] | None:
        """The faces so far are kept in the browser, until the command is carried out."""
        dialog, is_kept = None, bool(dice.faces)
        try:
            while isinstance(found := await self._attempt(command.words, dice), NextDieError):
                if is_kept := is_kept or bool(dice.faces):
                    self._keep(Unfinished(command, dice.faces[:], self.now.game.elapsed))
                dialog = dialog or DiceDialog(self.anchor, dice, self.now.outline, self.units)
                if not await dialog.ask(found):
                    is_kept = False
                    return None
            return found
        except StoppedError:
            self.outcome = Outcome(f"{command.words}: stopped. Nothing changed.", can_undo=False)
            return None
        finally:
            if is_kept:
                self._keep(None)
            if dialog:
                dialog.close()

    async def _attempt(self, words: str, dice: RealDice) -> list[Entry] | NextDieError:
        slow = asyncio.get_running_loop().call_later(_SLOW_SECONDS, self.root.classes, "rw-slow")
        try:
            entries, notices = await run.io_bound(self.session.play, words, dice.play)
        except NextDieError as needed:
            return needed
        finally:
            slow.cancel()
            self.root.classes(remove="rw-slow")
        self._note(notices)
        return entries

    def stop(self) -> None:
        if self._dice:
            self._dice.is_stopped = True

    def _keep(self, unfinished: Unfinished | None) -> None:
        self.unfinished = unfinished if unfinished and unfinished.faces else None
        self._remember(_UNFINISHED, self.unfinished and self.unfinished.to_data())

    def _remember(self, key: str, value: Any) -> None:
        if not self.root.client.is_deleted:
            with self.root:
                drafts.remember(key, value)

    def _keep_noted(self, names: list[str]) -> None:
        if names != self._noted:
            self._noted = names
            self._remember(_NOTED, names)

    async def go_on(self) -> None:
        if self.unfinished:
            self.unfinished = self.unfinished._replace(elapsed=self.now.game.elapsed)
            await self.command(self.unfinished.command)

    def drop_faces(self) -> None:
        self._keep(None)
        self.draw()

    async def undo(self) -> None:
        async with self._working():
            words = await run.io_bound(self.session.undo, self._seen)
            await self._tell(f"Took back: {words}.", is_undo=True)

    async def redo(self) -> None:
        async with self._working():
            words = await run.io_bound(self.session.redo, self._seen)
            await self._tell(f"Done again: {words}.")

    async def change_rules(self, names: list[str], errors: ErrorBox) -> bool:
        async with self._working(errors):
            rules = await run.io_bound(self.context.catalog.load, *names)
            words = f"Change the rules to {rules.title}"
            _, notices = await run.io_bound(self.session.play, words, lambda _: [], rules)
            self._note(notices)
            await self._tell(f"{words}.")
            return True
        return False

    async def _tell(self, headline: str, *, is_undo: bool = False) -> None:
        before = self.now if self.is_open else None
        await self._read()
        lines = difference(before, self.now, self.units) if before else []
        self.outcome = Outcome(headline, lines, can_undo=not is_undo, can_redo=is_undo)

    async def show_earlier(self) -> None:
        self.session.entries += 2 * LOG_PAGE
        await self.refresh()

    async def refresh(self) -> None:
        async with self._lock:
            await self._read()
            self.draw()

    async def follow(self) -> None:
        """Catch up with whatever another tab, a terminal or an editor has written."""
        if not self._lock.locked():
            async with self._lock:
                if await self._catch_up():
                    self.draw()

    async def _catch_up(self) -> bool:
        if is_behind := await run.io_bound(self.session.stamp) != self._seen:
            self.outcome = None  # it no longer tells of the last command
            await self._read()
        return is_behind

    @contextmanager
    def catching(self, errors: ErrorBox | None = None) -> Iterator[None]:
        """Any error is shown in this view's own terms, and ends the block."""
        with self.errors.catching(errors):
            try:
                yield
            except RulewrightError as error:
                raise reworded(error, self.wording) from error

    @asynccontextmanager
    async def _working(self, errors: ErrorBox | None = None) -> AsyncIterator[None]:
        """One thing at a time."""
        async with self._lock:
            self.root.props("aria-busy=true")
            try:
                with self.catching(errors):
                    yield
            finally:
                await self._catch_up()
                self.draw()
                self.root.props(remove="aria-busy")

    async def _read(self) -> None:
        self._seen = await run.io_bound(self.session.stamp)
        try:
            now = await run.io_bound(self.session.read, self.units)
        except RulewrightError as error:
            self.broken = reworded(error, self.wording)
            return
        stopped = {name for name, sheet in now.sheets.items() if sheet.stopped}
        self._keep_noted([name for name in self._noted if name in stopped])
        self.now, self.is_open, self.broken = now, True, None
        self._note(now.game.notices)

    def _note(self, notices: list[str]) -> None:
        """The next command takes them out of the save, so they are kept until they are read."""
        self._dismissed &= set(notices)
        unread = (notice for notice in notices if notice not in self._dismissed)
        self.notices = [*dict.fromkeys([*self.notices, *unread])]

    def dismiss_notices(self) -> None:
        self._dismissed |= set(self.notices)
        self.notices = []
        self.draw()

    def dismiss_stops(self) -> None:
        self._keep_noted([*self._noted, *self.stops])
        self.draw()

    def dismiss_outcome(self) -> None:
        self.outcome = None
        self.draw()
