"""One open game: carries out what the GM asks for, and has the page drawn again."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from nicegui import run

from rulewright import Game, RulewrightError
from rulewright.api.text import Units
from rulewright.web.workbench.context import PageContext
from rulewright.web.workbench.errors import ErrorBox, Toast
from rulewright.web.workbench.play.dice import Command, NextDieError, RealDice
from rulewright.web.workbench.play.dice_dialog import DiceDialog
from rulewright.web.workbench.play.session import LOG_PAGE, Session, changed_elsewhere
from rulewright.web.workbench.play.snapshot import Snapshot
from rulewright.web.workbench.widgets import div


class Controller:
    now: Snapshot
    """The game as it was last read. Nothing that needs it is drawn before `is_open`."""

    def __init__(self, context: PageContext, file: str) -> None:
        self.context = context
        self.session = Session(context.folder, file)
        self.root = div("rw-play")
        self.anchor = div("hidden")
        with self.root:
            self.errors = Toast()
        self.is_open = False
        self.broken: RulewrightError | None = None
        """Why the game cannot be read just now."""
        self.notices: list[str] = []
        self._dismissed: set[str] = set()
        self._seen: object = None
        self.on_draw: Callable[[], None] = lambda: None
        self._lock = asyncio.Lock()

    @property
    def real_dice(self) -> bool:
        return self.context.recall("dice") == "real"

    @property
    def units(self) -> Units:
        return self.context.units

    def draw(self) -> None:
        with self.root:
            self.on_draw()

    async def command(self, command: Command, errors: ErrorBox | None = None) -> bool:
        """Play and save it, asking for any real dice. Gives whether it was carried out."""
        dice, dialog = RealDice(command), None
        dice.engine_rolls_the_rest = not self.real_dice
        async with self._working(errors):
            try:
                while needed := await self._attempt(dice):
                    dialog = dialog or DiceDialog(self.anchor, dice, self.units)
                    if not await dialog.ask(needed):
                        return False
                return True
            finally:
                if dialog:
                    dialog.close()
        return False

    async def _attempt(self, dice: RealDice) -> NextDieError | None:
        try:
            self._note(await run.io_bound(self.session.play, dice.play))
        except NextDieError as needed:
            return needed
        return None

    async def undo(self) -> None:
        def undo(game: Game) -> None:
            # Nobody should take back a command that they have not seen.
            if self.session.stamp() != self.now.stamp:
                raise changed_elsewhere("nothing was taken back")
            game.undo()

        async with self._working():
            self._note(await run.io_bound(self.session.play, undo))

    async def change_rules(self, names: list[str], errors: ErrorBox) -> bool:
        async with self._working(errors):
            rules = await run.io_bound(self.context.catalog.load, *names)
            self._note(await run.io_bound(self.session.play, lambda _: None, rules))
            return True
        return False

    async def show_earlier(self) -> None:
        async with self._working():
            self.session.entries += 2 * LOG_PAGE

    async def follow(self) -> None:
        """Catch up with whatever another tab, a terminal or an editor has written."""
        if not self._lock.locked():
            async with self._lock:
                if await run.io_bound(self.session.stamp) != self._seen:
                    await self._read()

    @asynccontextmanager
    async def _working(self, errors: ErrorBox | None = None) -> AsyncIterator[None]:
        """One thing at a time. Any error is shown, and ends the block."""
        async with self._lock:
            self.root.props("aria-busy=true")
            try:
                with self.errors.catching(errors):
                    yield
            finally:
                await self._read()
                self.root.props(remove="aria-busy")

    async def _read(self) -> None:
        self._seen = await run.io_bound(self.session.stamp)
        try:
            self.now = await run.io_bound(self.session.read)
            self.is_open, self.broken = True, None
            self._note(self.now.game.notices)
        except RulewrightError as error:
            self.broken = error
        if not self.root.client.is_deleted:
            self.draw()

    def _note(self, notices: list[str]) -> None:
        """The next command takes them out of the save, so they are kept until they are read."""
        self._dismissed &= set(notices)
        unread = (notice for notice in notices if notice not in self._dismissed)
        self.notices = [*dict.fromkeys([*self.notices, *unread])]

    def dismiss_notices(self) -> None:
        self._dismissed |= set(self.notices)
        self.notices = []
        self.draw()
