"""One open game: carries out what the GM asks for, and has its parts drawn again."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from nicegui import run, ui

from rulewright import Game, RulewrightError
from rulewright.web.workbench.bench import Bench
from rulewright.web.workbench.faults import Faults, Toast
from rulewright.web.workbench.play.asking import DiceDialog
from rulewright.web.workbench.play.dice import Command, DieWantedError, Throws
from rulewright.web.workbench.play.session import LOG_PAGE, Session, changed_elsewhere
from rulewright.web.workbench.play.snapshot import Snapshot


class Table:
    now: Snapshot
    """The game as it was last read. Nothing that needs it is drawn before `is_open`."""

    def __init__(self, bench: Bench, file: str) -> None:
        self.bench = bench
        self.session = Session(bench.catalog, file)
        self.root = ui.element("div").classes("rw-play")
        self.anchor = ui.element("div").classes("hidden")
        with self.root:
            self.faults = Toast()
        self.is_open = False
        self.broken: RulewrightError | None = None
        """Why the game cannot be read just now."""
        self.notices: list[str] = []
        self._dismissed: set[str] = set()
        self._seen: object = None
        self._parts: list[Callable[[], None]] = []
        self._turn = asyncio.Lock()

    @property
    def real_dice(self) -> bool:
        return self.bench.recall("dice") == "real"

    def on_draw(self, part: Callable[[], None]) -> None:
        self._parts.append(part)

    def draw(self) -> None:
        with self.root:
            for part in self._parts:
                part()

    async def command(self, command: Command, faults: Faults | None = None) -> bool:
        """Play and save it, asking for any real dice. Gives whether it was carried out."""
        throws, asking = Throws(command), None
        throws.engine_rolls_the_rest = not self.real_dice
        async with self._working(faults):
            try:
                while wanted := await self._attempt(throws):
                    asking = asking or DiceDialog(self.anchor, throws, self.bench.units)
                    if not await asking.ask(wanted):
                        return False
                return True
            finally:
                if asking:
                    asking.close()
        return False

    async def _attempt(self, throws: Throws) -> DieWantedError | None:
        try:
            self._note(await run.io_bound(self.session.play, throws.play))
        except DieWantedError as wanted:
            return wanted
        return None

    async def undo(self) -> None:
        def undo(game: Game) -> None:
            # Nobody should take back a command that they have not seen.
            if self.session.stamp() != self.now.stamp:
                raise changed_elsewhere("nothing was taken back")
            game.undo()

        async with self._working():
            self._note(await run.io_bound(self.session.play, undo))

    async def change_rules(self, names: list[str], faults: Faults) -> bool:
        async with self._working(faults):
            rules = await self.bench.load(*names)
            self._note(await run.io_bound(self.session.play, lambda _: None, rules))
            return True
        return False

    async def show_earlier(self) -> None:
        async with self._working():
            self.session.entries += 2 * LOG_PAGE

    async def follow(self) -> None:
        """Catch up with whatever another tab, a terminal or an editor has written."""
        if not self._turn.locked():
            async with self._turn:
                if await run.io_bound(self.session.stamp) != self._seen:
                    await self._read()

    @asynccontextmanager
    async def _working(self, faults: Faults | None = None) -> AsyncIterator[None]:
        """One thing at a time. Any error is shown, and ends the block."""
        async with self._turn:
            faults = faults or self.faults
            self.faults.clear()
            faults.clear()
            self.root.props("aria-busy=true")
            try:
                yield
            except RulewrightError as error:
                (self.faults if faults.is_deleted else faults).show(error)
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
        unread = (one for one in notices if one not in self._dismissed)
        self.notices = [*dict.fromkeys([*self.notices, *unread])]

    def dismiss_notices(self) -> None:
        self._dismissed |= set(self.notices)
        self.notices = []
        self.draw()
