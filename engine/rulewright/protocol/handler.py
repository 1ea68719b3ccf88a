"""Takes a route's name and a request, and gives the status and the JSON of the reply."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from rulewright import Diagnostic, DiceNeededError, Folder, RefusedError, RulewrightError
from rulewright.api.text import suggest
from rulewright.protocol import answers, requests
from rulewright.protocol.answers import Answer, Call, Progress
from rulewright.protocol.library import Library
from rulewright.protocol.quota import Quota


class Reply(NamedTuple):
    status: int
    """As in HTTP."""
    body: dict[str, Any]
    """Unless the status is 200, it fits `fault.schema.json`."""


@dataclass(frozen=True)
class Route:
    name: str
    summary: str
    request: str | None
    """Its definition in `request.schema.json`, or None if it takes no body."""
    reply: str
    """Its schema, as `eval` for `eval.schema.json`."""
    answer: Callable[[Call], Answer]


_ROUTES = (
    Route(
        "list",
        "The bundled rulesets and scenarios, and the files in the served folder.",
        None,
        "list",
        answers.list_rules,
    ),
    Route(
        "describe",
        "The definitions as data, for forms and autocompletion.",
        "describe",
        "describe",
        answers.describe,
    ),
    Route(
        "check",
        "Every error and warning in the last of `rules`, laid over those before it.",
        "check",
        "check",
        answers.check,
    ),
    Route("evaluate", "The value of each formula.", "evaluate", "eval", answers.evaluate),
    Route("explain", "The tree behind a value.", "explain", "explain", answers.explain),
    Route("roll", "Roll a check, a table or dice, outside any game.", "roll", "roll", answers.roll),
    Route(
        "play",
        "Apply one command to a game. Keep the reply's `game`, and send it with the next.",
        "play",
        "play",
        answers.play,
    ),
    Route(
        "odds",
        "The odds of each formula, after a scenario or after `duration`.",
        "odds",
        "odds",
        answers.odds,
    ),
    Route(
        "tune",
        "The value of `vary` that brings the formula's chance, or its mean, nearest the target.",
        "tune",
        "tune",
        answers.tune,
    ),
    Route(
        "sensitivity",
        "What a step in each figure, switch and input does to the formula, the largest first.",
        "sensitivity",
        "sensitivity",
        answers.sensitivity,
    ),
)
ROUTES = {route.name: route for route in _ROUTES}


class Handler:
    """It keeps only the rules that it has loaded. A game travels in the request and the reply."""

    def __init__(self, folder: Folder | None = None, quota: Quota | None = None) -> None:
        self._library = Library(folder, quota or Quota())

    def handle(self, route: str, body: object = None, progress: Progress | None = None) -> Reply:
        """`progress` hears how much of long work is done, from 0 to 1, and may raise to end it.

        A `RulewrightError` from it becomes a refusal, and any other error reaches the caller.
        """
        if (found := ROUTES.get(route)) is None:
            message = f"No route is called `{route[:200]}`."
            return refusal(404, "bad-request", message, suggest(route, ROUTES))
        if found.request and (faults := requests.faults(body, found.request)):
            return _fault(422, faults)
        request = requests.filled(body, found.request) if found.request else {}
        try:
            return Reply(200, {**found.answer(Call(self._library, request, progress))})
        except RulewrightError as error:
            return refusal_for(error)
        except RecursionError:
            return TOO_DEEP


def _fault(status: int, diagnostics: Sequence[Diagnostic]) -> Reply:
    shown = diagnostics[: requests.MOST_FAULTS]
    return Reply(status, {"diagnostics": [diagnostic.to_json() for diagnostic in shown]})


def refusal(status: int, code: str, message: str, hint: str | None = None) -> Reply:
    return _fault(status, [Diagnostic(code, message, hint=hint)])


def refusal_for(error: RulewrightError) -> Reply:
    status = 409 if isinstance(error, DiceNeededError | RefusedError) else 422
    reply = _fault(status, error.diagnostics)
    if isinstance(error, DiceNeededError):
        reply.body["request"] = error.request.to_json()
    return reply


TOO_DEEP = refusal(422, "limit-request", "This request, or its answer, is nested too deep.")
