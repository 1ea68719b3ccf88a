"""Builds the server: its routes, error handlers and middleware."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp

from rulewright import Diagnostic, DiceNeededError, Folder, RefusedError, RulewrightError
from rulewright.web import openapi
from rulewright.web.bodies import MOST_ERRORS
from rulewright.web.guard import Guard, SizeLimit, refusal, reply
from rulewright.web.library import Library
from rulewright.web.routes import StoppingError, routes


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
            RequestValidationError: _invalid_request,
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
        # Before a public site may call this machine, a browser asks about the private network too.
        served = CORSMiddleware(
            served, [*origins], ["GET", "POST"], ["content-type"], allow_private_network=True
        )
    return Guard(served, bound, hosts, origins)


def _to_json(diagnostics: Sequence[Diagnostic]) -> dict[str, Any]:
    return {"diagnostics": [diagnostic.to_json() for diagnostic in diagnostics[:MOST_ERRORS]]}


async def _our_error(_: Request, error: RulewrightError) -> Response:
    data = _to_json(error.diagnostics)
    if isinstance(error, DiceNeededError):
        data["request"] = error.request.to_json()
    return reply(data, 409 if isinstance(error, DiceNeededError | RefusedError) else 422)


async def _invalid_request(_: Request, error: RequestValidationError) -> Response:
    if isinstance(error.body, str | bytes):
        hint = "Send a JSON object, with the header `Content-Type: application/json`."
        return refusal(400, "bad-request", "The request's body was not understood.", hint)
    errors = [
        Diagnostic("bad-request", f"`{'.'.join(map(str, bad['loc']))[:200]}`: {bad['msg'][:200]}.")
        for bad in error.errors()[:MOST_ERRORS]
    ]
    return reply(_to_json(errors), 422)


async def _no_such_route(_: Request, error: HTTPException) -> Response:
    hint = "`/api/v1/openapi.json` describes the routes."
    response = refusal(error.status_code, "bad-request", f"{error.detail}.", hint)
    response.headers.update(error.headers or {})
    return response


async def _too_deep(_: Request, error: RecursionError) -> Response:
    return refusal(422, "limit-request", "This request, or its answer, is nested too deep.")


async def _stopping(_: Request, error: StoppingError) -> Response:
    return refusal(503, "server-stopping", "The server is stopping.", "Ask again once it is back.")
