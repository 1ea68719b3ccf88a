"""Builds the server: its routes, error handlers and middleware."""

from collections.abc import Callable, Collection

from fastapi import FastAPI, Request, Response
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp

from rulewright import Folder, RulewrightError
from rulewright.protocol.handler import TOO_DEEP, refusal_for
from rulewright.web.guard import Guard, SizeLimit, refusal, reply
from rulewright.web.openapi import ERRORS
from rulewright.web.routes import BusyError, StoppingError, routes


def application(
    folder: Folder,
    *,
    workbench: bool = False,
    bound: str = "127.0.0.1",
    hosts: Collection[str] = (),
    origins: Collection[str] = (),
    stopping: Callable[[], bool] = lambda: False,
) -> ASGIApp:
    app = FastAPI(
        openapi_url=None,
        exception_handlers={
            RulewrightError: _our_error,
            BusyError: _busy,
            HTTPException: _no_such_route,
            RecursionError: _too_deep,
            StoppingError: _stopping,
        },
    )
    app.include_router(routes(folder, stopping))
    if workbench:
        from rulewright.web.workbench import mount

        mount(app, folder)
    # In this order, so that an allowed site can read why its request was too large.
    served: ASGIApp = SizeLimit(app)
    if origins:
        # Before a public site may call this machine, a browser asks about the private network too.
        served = CORSMiddleware(
            served, [*origins], ["GET", "POST"], ["content-type"], allow_private_network=True
        )
    return Guard(served, bound, hosts, origins)


async def _our_error(_: Request, error: RulewrightError) -> Response:
    status, body = refusal_for(error)
    return reply(body, status)


async def _busy(_: Request, error: BusyError) -> Response:
    return refusal(429, "too-busy", ERRORS[429], "Ask again soon.")


async def _no_such_route(_: Request, error: HTTPException) -> Response:
    hint = "`/api/v1/openapi.json` describes the routes."
    response = refusal(error.status_code, "bad-request", f"{error.detail}.", hint)
    response.headers.update(error.headers or {})
    return response


async def _too_deep(_: Request, error: RecursionError) -> Response:
    return reply(TOO_DEEP.body, TOO_DEEP.status)


async def _stopping(_: Request, error: StoppingError) -> Response:
    return refusal(503, "server-stopping", "The server is stopping.", "Ask again once it is back.")
