"""Answers what a field asks while it is typed in. assisting.js is the browser's side."""

import asyncio
import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from nicegui import events, ui

from rulewright import RulewrightError
from rulewright.assist import Completions
from rulewright.web.workbench.drafts import Field

T = TypeVar("T")
Complete = Callable[[str, int], Completions | None]
"""Takes a text, and the cursor as a count of characters. It is called in a thread."""

_MOST_SUGGESTED = 50


class Worker:
    """Each page has one thread for this, so that slow rules keep no other page waiting."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1)
        self._latest: dict[str, object] = {}
        self._client = ui.context.client
        self._client.on_delete(self._close)

    @staticmethod
    def of_page() -> "Worker":
        storage = ui.context.client.storage
        if "worker" not in storage:
            storage["worker"] = Worker()
        worker: Worker = storage["worker"]
        return worker

    async def run(self, kind: str, work: Callable[[], T]) -> T | None:
        """None where the rules cannot say, or where later work of the same kind has come."""

        def unless_overtaken() -> T | None:
            with suppress(RulewrightError):
                return work() if self._latest.get(kind) is work else None
            return None

        if self._client.is_deleted:
            return None
        self._latest[kind] = work
        found = await asyncio.wrap_future(self._thread.submit(unless_overtaken))
        return found if self._latest.get(kind) is work else None

    def _close(self) -> None:
        self._latest.clear()
        self._thread.shutdown(wait=False)


def answer(field: Field, kind: str, work: Callable[[str, int], Any]) -> None:
    """The browser drops a reply that no longer fits what the field holds."""
    worker, client = Worker.of_page(), field.client

    async def asked(event: events.GenericEventArguments) -> None:
        request = event.args
        # The editor's text is here already, and may be too long for one message.
        text = request.get("text", field.value)
        reply = await worker.run(kind, partial(work, text, min(request["offset"], len(text))))
        if not client.is_deleted:
            client.run_javascript(f"assisting.reply(...{json.dumps([request['number'], reply])})")

    field.props["data-assisted"] = field.id
    field.on(kind, asked)


def suggest(field: Field, complete: Complete) -> None:
    answer(field, "complete", lambda text, offset: _listed(complete(text, offset)))


def _listed(found: Completions | None) -> dict[str, Any] | None:
    if found is None:
        return None
    options = [
        {"label": one.label, "suffix": one.suffix, "detail": one.detail, "about": one.about}
        for one in found.matching()[:_MOST_SUGGESTED]
    ]
    return {"typed": found.typed, "options": options}
