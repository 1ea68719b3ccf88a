"""The routes of the HTTP API. None keeps any state: a game travels in the request and the reply."""

import json
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import asdict
from typing import Any

from fastapi import APIRouter, Response

import rulewright
from rulewright import Entry, Game, GivenError, LimitError, Outlook
from rulewright.api.answers import check_listed
from rulewright.web import bodies
from rulewright.web.guard import MOST_BYTES, refusal, reply
from rulewright.web.library import LIMITS, Library
from rulewright.web.openapi import ERRORS, responses

MOST_CHARACTERS = 100
_COMMAND_BYTES = 1_000
_LOG_ENTRIES = 1000
_ODDS_AT_ONCE = 4
_MOST_CHANCES = 500_000
_MOST_SECONDS = 20
_ODDS_FLAGS = {"given", "who", "every", "vary", "trials", "seed", "do", "arguments"}


class StoppingError(Exception):
    """The server has been told to stop, and no thread can be ended from outside."""


class _Deadline:
    """`LIMITS` bounds each piece of work. This bounds a request that has many."""

    def __init__(self, stopping: Callable[[], bool], hint: str) -> None:
        self._stopping = stopping
        self._hint = hint
        self._end = time.monotonic() + _MOST_SECONDS

    def check(self, _done: float = 0) -> None:
        if self._stopping():
            raise StoppingError
        if time.monotonic() > self._end:
            message = f"This takes more than the {_MOST_SECONDS} s that a request may."
            raise LimitError("limit-request", message, None, self._hint)

    def each(self, names: list[str]) -> Iterator[str]:
        for name in names:
            self.check()
            yield name


def routes(library: Library, stopping: Callable[[], bool]) -> APIRouter:
    router = APIRouter(prefix="/api/v1")
    free_for_odds = threading.BoundedSemaphore(_ODDS_AT_ONCE)

    @router.get("/list", responses=responses("list"))
    def list_rules() -> Response:
        """The bundled rulesets and scenarios, and the files in the served folder."""
        return reply({"bundled": [*map(asdict, library.bundled)], "folder": [*library.own()]})

    @router.post("/describe", responses=responses("describe"))
    def describe(body: bodies.Describe) -> Response:
        """The definitions as data, for forms and autocompletion."""
        return reply(library.rules(body.rules).describe(body.name))

    @router.post("/check", responses=responses("check"))
    def check(body: bodies.AboutRules) -> Response:
        """Every error and warning in the last of `rules`, laid over those before it."""
        *bases, last = library.references(body.rules)
        return reply(rulewright.check(last, over=bases, limits=LIMITS).to_json())

    @router.post("/evaluate", responses=responses("eval"))
    def evaluate(body: bodies.Evaluate) -> Response:
        """The value of each formula."""
        values = library.rules(body.rules).query(*body.formulas, starts=body.starts)(body.given)
        return reply({"values": rulewright.to_json(dict(zip(body.formulas, values, strict=True)))})

    @router.post("/explain", responses=responses("explain"))
    def explain(body: bodies.Explain) -> Response:
        """The tree behind a value."""
        explanation = library.rules(body.rules).explain(
            body.formula, body.given, starts=body.starts
        )
        return reply(explanation.to_json(body.units))

    @router.post("/roll", responses=responses("roll"))
    def roll(body: bodies.Roll) -> Response:
        """Roll a check, a table or dice, outside any game."""
        rolled = library.rules(body.rules).roll(
            body.formula, body.given, seed=body.seed, starts=body.starts
        )
        return reply(rolled.to_json(body.units))

    @router.post("/play", responses=responses("play"))
    def play(body: bodies.Play) -> Response:
        """Apply one command to a game. Keep the reply's `game`, and send it with the next."""
        deadline = _Deadline(stopping, "Play with fewer characters.")
        if body.game is None:
            game = library.rules(body.rules).start(body.seed, given=body.given, starts=body.starts)
        else:
            verb = True if body.command.verb == "start" else None
            _only_without_game(start=verb, seed=body.seed, given=body.given, starts=body.starts)
            game = _resumed(library, body.game, body)
        entries = _apply(game, body.command)
        _check_party_size(len(game.party))
        report = game.to_json(body.units, entries, deadline.each(game.party))
        saved = json.loads(game.dumps(library.folder.path))
        _check_game_size(saved, body)
        return reply({**report, "game": saved})

    def with_odds(body: bodies.AboutOdds, answer: Callable[..., dict[str, Any]]) -> Response:
        if not free_for_odds.acquire(blocking=False):
            return refusal(429, "too-busy", ERRORS[429], "Ask again soon.")
        try:
            deadline = _Deadline(stopping, "Ask for less time, or fewer `trials`.")
            flags = body.model_dump(include=_ODDS_FLAGS)
            return reply(answer(_outlook(library, body), progress=deadline.check, **flags))
        finally:
            free_for_odds.release()

    @router.post("/odds", responses=responses("odds"))
    def odds(body: bodies.Odds) -> Response:
        """The odds of each formula, after a scenario or after `duration`."""

        def answer(outlook: Outlook, **flags: Any) -> dict[str, Any]:
            found = outlook.odds(*body.formulas, **flags)
            check_listed(found, _MOST_CHANCES)
            return found.to_json()

        return with_odds(body, answer)

    @router.post("/tune", responses=responses("tune"))
    def tune(body: bodies.Tune) -> Response:
        """The value of `vary` that brings the formula's chance, or its mean, nearest the target."""
        return with_odds(
            body,
            lambda outlook, **flags: outlook.tune(
                body.formula, target=body.target, **flags
            ).to_json(),
        )

    @router.post("/sensitivity", responses=responses("sensitivity"))
    def sensitivity(body: bodies.Sensitivity) -> Response:
        """What a step in each figure, switch and input does to the formula, the largest first."""
        return with_odds(
            body, lambda outlook, **flags: outlook.sensitivity(body.formula, **flags).to_json()
        )

    return router


def _only_without_game(**keys: object) -> None:
    for key in (key for key, value in keys.items() if value is not None):
        raise GivenError("conflicting-keys", f"`{key}` is for a request with no `game`.")


def _resumed(library: Library, game: dict[str, Any], body: bodies.AboutRules) -> Game:
    state = game.get("state")
    party = state.get("party") if isinstance(state, dict) else None
    if isinstance(party, list):
        _check_party_size(len(party))
    return rulewright.resumes(json.dumps(game), library.rules(body.rules))


def _check_game_size(game: dict[str, Any], body: bodies.Play) -> None:
    """The caller then still has the game that it sent, which does fit in a request."""
    request = body.model_dump(include={"rules"}) | {"game": game}
    if len(json.dumps(request)) > MOST_BYTES - _COMMAND_BYTES:
        message = f"The game would no longer fit in a request of {MOST_BYTES:,} bytes."
        raise LimitError("limit-request", message)


def _check_party_size(characters: int) -> None:
    if characters > MOST_CHARACTERS:
        raise LimitError("limit-request", f"A game here has at most {MOST_CHARACTERS} characters.")


def _apply(game: Game, command: bodies.Body) -> list[Entry]:
    match command:
        case bodies.Join():
            return game.join(command.name, command.given, dice=command.dice)
        case bodies.Leave():
            return game.leave(command.who, dice=command.dice)
        case bodies.Set():
            return game.set(command.values, command.who, dice=command.dice)
        case bodies.Pass(duration=duration, until=until):
            return game.advance(duration, until, pause=command.pause, dice=command.dice)
        case bodies.Do(who=who, if_able=if_able, dice=dice):
            return game.do(command.action, command.arguments, who=who, if_able=if_able, dice=dice)
        case bodies.RollInGame():
            return game.roll(command.formula, command.who, dice=command.dice)
        case bodies.Plain(verb="undo"):
            return game.undo()
        case bodies.Plain(verb="log"):
            return game.recent(_LOG_ENTRIES)
    return []


def _outlook(library: Library, body: bodies.AboutOdds) -> Outlook:
    if body.game is None:
        references = library.references(body.rules)
        return rulewright.load_scenario(
            *references, duration=body.duration, starts=body.starts, limits=LIMITS
        )
    _only_without_game(starts=body.starts)
    return _resumed(library, body.game, body).ahead(body.duration or 0)
