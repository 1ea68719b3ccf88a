"""Puts the server together."""

from collections.abc import Callable, Collection
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp

from rulewright import Diagnostic, DiceNeededError, Folder, RefusedError, RulewrightError
from rulewright.web import openapi
from rulewright.web.guard import Guard, SizeLimit, refusal, reply
from rulewright.web.library import Library
from rulewright.web.routes import StoppingError, routes

_MOST_FAULTS = 100


class _Application(FastAPI):
    def openapi(self) -> dict[str, Any]:
        description = super().openapi()
        description["components"]["schemas"] |= openapi.components()
        return description


def application(
    folder: Folder,
    *,
    workbench: bool = False,
    bound: str = "127.0.0.1",
    hosts: Collection[str] = (),
    origins: Collection[str] = (),
    stopping: Callable[[], bool] = lambda: False,
) -> ASGIApp:
    app = _Application(
        title="Rulewright",
        version="1",
        openapi_url="/api/v1/openapi.json",
        docs_url=None,
        redoc_url=None,
        exception_handlers={
            RulewrightError: _our_error,
            RequestValidationError: _misshapen,
            HTTPException: _no_such_route,
            RecursionError: _too_deep,
            StoppingError: _stopping,
        },
    )
    app.include_router(routes(Library(folder), stopping))
    if workbench:
        from rulewright.web.workbench import mount

        mount(app, folder)
    # In this order, so that an allowed site can read why its request was too large.
    served: ASGIApp = SizeLimit(app)
    if origins:
        served = CORSMiddleware(served, [*origins], ["GET", "POST"], ["content-type"])
    return Guard(served, bound, hosts, origins)


async def _our_error(_: Request, error: RulewrightError) -> Response:
    data: dict[str, Any] = {
        "diagnostics": [one.to_json() for one in error.diagnostics[:_MOST_FAULTS]]
    }
    if isinstance(error, DiceNeededError):
        data["request"] = error.request.to_json()
    return reply(data, 409 if isinstance(error, DiceNeededError | RefusedError) else 422)


async def _misshapen(_: Request, error: RequestValidationError) -> Response:
    if isinstance(error.body, str | bytes):
        hint = "Send a JSON object, with the header `Content-Type: application/json`."
        return refusal(400, "bad-request", "The request's body was not understood.", hint)
    faults = [
        Diagnostic("bad-request", f"`{'.'.join(map(str, one['loc']))[:200]}`: {one['msg'][:200]}.")
        for one in error.errors()[:_MOST_FAULTS]
    ]
    return reply({"diagnostics": [one.to_json() for one in faults]}, 422)


async def _no_such_route(_: Request, error: HTTPException) -> Response:
    hint = "`/api/v1/openapi.json` describes the routes."
    response = refusal(error.status_code, "bad-request", f"{error.detail}.", hint)
    response.headers.update(error.headers or {})
    return response


async def _too_deep(_: Request, error: RecursionError) -> Response:
    return refusal(422, "limit-request", "This request, or its answer, is nested too deep.")


async def _stopping(_: Request, error: StoppingError) -> Response:
    return refusal(503, "server-stopping", "The server is stopping.", "Ask again once it is back.")
