"""Slow work, with its progress and a button that stops it."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import TypeVar

from nicegui import ui

from rulewright.api.text import counted
from rulewright.web.workbench.odds.solver import Progress
from rulewright.web.workbench.task import RestartableTask
from rulewright.web.workbench.widgets import button, div, label_as, text

T = TypeVar("T")

_PATIENT_SECONDS = 1.0
_SECONDS_TO_JUDGE = 4


class Working:
    """It takes no room until the work has lasted a moment."""

    def __init__(self, job: Callable[[], Awaitable[None]], stopped: Callable[[], object]) -> None:
        self.task = RestartableTask(job)
        self._stopped = stopped
        with div("rw-note rw-row") as self._note:
            with div("rw-name rw-stack rw-progress"):
                self._words = text("span", "")
                self._bar = ui.element("progress")
                label_as(self._bar, "Progress")
            button("Stop", self._stop)
        self._note.set_visibility(False)

    def _stop(self) -> None:
        self.task.stop()
        self._stopped()

    async def run(
        self, words: str, work: Callable[[Progress], T], meanwhile: Callable[[], object] = str
    ) -> T:
        """For the job to await. `meanwhile` is called each time that the progress is shown."""
        client, start, done = ui.context.client, time.monotonic(), 0.0

        def watched(check: Callable[[], None]) -> T:
            def progress(share: float) -> None:
                nonlocal done
                done = share
                check()
                # A page that has gone may yet come back. Until then its work waits.
                while not client.has_socket_connection:
                    time.sleep(0.1)
                    check()

            return work(progress)

        job = asyncio.ensure_future(self.task.stoppable_work(watched))
        try:
            while not (await asyncio.wait([job], timeout=_PATIENT_SECONDS))[0]:
                self._words.set_text(f"{words}: {done:.0%}{_left(time.monotonic() - start, done)}")
                self._bar.props["value"] = round(done, 3)
                self._note.set_visibility(True)
                meanwhile()
            return job.result()
        finally:
            job.cancel()
            self._note.set_visibility(False)
            self._words.set_text("")


def _left(spent: float, done: float) -> str:
    can_judge = done >= 0.01 and spent > _SECONDS_TO_JUDGE
    minutes = round(spent * (1 - done) / done / 60) if can_judge else 0
    return f", with about {counted(minutes, 'minute')} to go" if minutes else ""
