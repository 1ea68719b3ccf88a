"""Background work that is cancelled and started again with each edit."""

import asyncio
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from nicegui import background_tasks, ui

T = TypeVar("T")


class StoppedError(Exception):
    """Ends a thread's work once nobody waits for it."""


class RestartableTask:
    """It has a thread of its own, so that slow work keeps no other page waiting for one."""

    def __init__(self, job: Callable[[], Awaitable[object]]) -> None:
        self._job = job
        self._thread = ThreadPoolExecutor(1)
        self._task: asyncio.Task[None] | None = None
        self._client = ui.context.client
        self._client.on_delete(self._close)

    def start(self, delay: float = 0) -> None:
        """Give up what is under way. The delay waits for a pause in the typing."""

        async def run() -> None:
            await asyncio.sleep(delay)
            with self._client:
                await self._job()

        self.stop()
        if not self._client.is_deleted:
            self._task = background_tasks.create(run())

    def stop(self) -> None:
        if self._task:
            self._task.cancel()

    async def work(self, task: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self._thread.submit(task))

    async def stoppable_work(self, task: Callable[[Callable[[], None]], T]) -> T:
        """The task is given a function to call now and then, which raises once it is given up."""
        given_up = threading.Event()

        def check() -> None:
            if given_up.is_set():
                raise StoppedError

        try:
            return await self.work(lambda: task(check))
        finally:
            given_up.set()

    def _close(self) -> None:
        self.stop()
        self._thread.shutdown(wait=False)
