"""Serves each route of the protocol over HTTP, within what a shared server can afford."""

import asyncio
import json
import re
import threading
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import partial

from fastapi import APIRouter, Request, Response
from starlette.concurrency import run_in_threadpool

from rulewright import Folder, LimitError, Limits
from rulewright.protocol.handler import ROUTES, Handler, Route
from rulewright.protocol.quota import Quota
from rulewright.web import openapi
from rulewright.web.guard import MOST_BYTES, refusal, reply

_LIMITS = Limits(
    file_bytes=500_000,
    yaml_nodes=50_000,
    work=2_000_000,
    odds_states=200_000,
    history_bytes=16_000_000,
)
_ODDS_AT_ONCE = 4
_MOST_SECONDS = 20
_FEWER_CHARACTERS = "Play with fewer characters."
_LESS_TIME = "Ask for less time, or fewer `trials`."
_JSON_TYPE = re.compile(r"\s*application/([^/;]*\+)?json\s*(;.*)?", re.I)


class StoppingError(Exception):
    """The server is stopping or the caller has gone, and no thread can be ended from outside."""


class BusyError(Exception):
    """As many odds as it allows are being worked out."""


@contextmanager
def _slot(free: threading.BoundedSemaphore) -> Iterator[None]:
    if not free.acquire(blocking=False):
        raise BusyError
    try:
        yield
    finally:
        free.release()


def _deadline(route: Route, stopping: Callable[[], bool]) -> Callable[[float], None]:
    """`_LIMITS` bounds each piece of work. This bounds a request that has many."""
    end = time.monotonic() + _MOST_SECONDS
    hint = _FEWER_CHARACTERS if route.name == "play" else _LESS_TIME

    def check(_done: float) -> None:
        if stopping():
            raise StoppingError
        if time.monotonic() > end:
            message = f"This takes more than the {_MOST_SECONDS} s that a request may."
            raise LimitError("limit-request", message, None, hint)

    return check


def _parsed(data: bytes, content_type: str) -> object:
    """A site can send any other type without a browser asking this server first."""
    if not data:
        return None
    if not _JSON_TYPE.fullmatch(content_type):
        raise ValueError(content_type)
    if isinstance(body := json.loads(data), str):
        raise ValueError("encoded twice")
    return body


async def _disconnection(request: Request) -> None:
    """Odds that nobody waits for would hold their place until the deadline."""
    while (await request.receive())["type"] != "http.disconnect":
        pass


def routes(folder: Folder, stopping: Callable[[], bool]) -> APIRouter:
    quota = Quota(
        limits=_LIMITS,
        text_length=500_000,
        characters=100,
        chances=500_000,
        request_bytes=MOST_BYTES,
        odds_slot=partial(_slot, threading.BoundedSemaphore(_ODDS_AT_ONCE)),
    )
    handler = Handler(folder, quota)

    def answer(route: Route, body: object, is_gone: Callable[[], bool]) -> Response:
        found = handler.handle(route.name, body, _deadline(route, lambda: stopping() or is_gone()))
        return reply(found.body, found.status)

    def endpoint(route: Route) -> Callable[[Request], Awaitable[Response]]:
        async def respond(request: Request) -> Response:
            data = await request.body() if route.request else b""
            try:
                body = _parsed(data, request.headers.get("content-type", ""))
            except (ValueError, RecursionError):
                hint = "Send a JSON object, with the header `Content-Type: application/json`."
                return refusal(400, "bad-request", "The request's body was not understood.", hint)
            gone = asyncio.create_task(_disconnection(request))
            try:
                return await run_in_threadpool(answer, route, body, gone.done)
            finally:
                gone.cancel()

        return respond

    router = APIRouter()
    router.add_route(f"{openapi.PREFIX}/openapi.json", lambda _: reply(openapi.description()))
    for route in ROUTES.values():
        path, method = openapi.address(route)
        router.add_api_route(path, endpoint(route), methods=[method])
    return router
