"""Middleware that checks every request: who may ask, and how large a request may be."""

import ipaddress
import json
from collections.abc import Collection, Iterable
from typing import Any
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from rulewright import LimitError
from rulewright.protocol import handler

MOST_BYTES = 8_000_000
_MOST_REPLY_BYTES = 64_000_000
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_HEADERS = ((b"x-frame-options", b"SAMEORIGIN"), (b"x-content-type-options", b"nosniff"))


def reply(data: Any, status: int = 200) -> Response:
    _check_size(data)
    # In ASCII, since a client's JSON can spell characters that UTF-8 cannot.
    return Response(json.dumps(data, allow_nan=False), status, media_type="application/json")


def _check_size(data: Any) -> None:
    """Before it is written, since a text or a list that is held once may stand in many places."""
    pending: list[Iterable[Any]] = [[data]]
    size = 0
    while pending:
        for part in pending.pop():
            size += 8 + len(part) if isinstance(part, str) else 8
            if isinstance(part, list | dict):
                pending += [part, part.values()] if isinstance(part, dict) else [part]
        if size > _MOST_REPLY_BYTES:
            message = f"The reply would have more than about {_MOST_REPLY_BYTES:,} bytes."
            raise LimitError("limit-request", message, None, "Ask about less at once.")


def refusal(status: int, code: str, message: str, hint: str | None = None) -> Response:
    return reply(handler.refusal(status, code, message, hint).body, status)


def _is_address(host: str) -> bool:
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return False
    return True


class Guard:
    """`Host` stops a site from pointing its own name here, and `Origin` from calling in."""

    def __init__(
        self, app: ASGIApp, bound: str, hosts: Collection[str], origins: Collection[str]
    ) -> None:
        self.app = app
        self.hosts = {host.lower() for host in (*_LOOPBACK, bound, *hosts)}
        self.any_address = bound not in _LOOPBACK
        self.origins = origins

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        refused = self._refusal(Headers(scope=scope), scope["path"].startswith("/api/"))
        if refused and scope["type"] == "websocket":
            return await send({"type": "websocket.close"})

        async def guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                message = {**message, "headers": [*message.get("headers", ()), *_HEADERS]}
            await send(message)

        return await (refused or self.app)(scope, receive, guarded)

    def _refusal(self, headers: Headers, is_api: bool) -> Response | None:
        host, origin = headers.get("host", ""), headers.get("origin")
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            name = ""
        if "@" in host or not (name in self.hosts or (self.any_address and _is_address(name))):
            message = "This server does not go by the name in the request's `Host` header."
            return refusal(400, "wrong-host", message, "Start it with `--allow-host NAME`.")
        is_own = origin in (None, f"http://{host}", f"https://{host}")
        if not (is_own or (is_api and (origin in self.origins or "*" in self.origins))):
            message = "This server takes no requests from that site."
            return refusal(403, "wrong-origin", message, "Start it with `--allow-origin ORIGIN`.")
        return None


class SizeLimit:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        body = await _body(receive)
        if body is None:
            message = f"A request may have at most {MOST_BYTES:,} bytes."
            return await refusal(413, "limit-request", message)(scope, receive, send)
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def again() -> Message:
            return unread.pop() if unread else await receive()

        return await self.app(scope, again, send)


async def _body(receive: Receive) -> bytes | None:
    """None where it is too large, whatever its headers claim."""
    parts, size = [], 0
    while True:
        message = await receive()
        size += len(message.get("body", b""))
        if size <= MOST_BYTES:
            parts.append(message.get("body", b""))
        # A client that is still sending would not hear the refusal, so a little more is let by.
        if not message.get("more_body") or size > 8 * MOST_BYTES:
            return b"".join(parts) if size <= MOST_BYTES else None
