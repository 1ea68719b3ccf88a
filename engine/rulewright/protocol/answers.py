"""What each route does with a request that fits its schema."""

import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any, TypeAlias

import rulewright
from rulewright import GivenError, LimitError, Rules
from rulewright.protocol.library import Library
from rulewright.protocol.quota import Quota
from rulewright.protocol.requests import Body

if TYPE_CHECKING:  # a first answer waits for no module that it does not need
    from rulewright import Entry, Game, Outlook

Answer: TypeAlias = Mapping[str, object]
Progress: TypeAlias = Callable[[float], None]

_COMMAND_BYTES = 1_000
_LOG_ENTRIES = 1000
_ODDS_FLAGS = ("given", "who", "every", "trials", "seed", "do", "arguments")


@dataclass(frozen=True)
class Call:
    library: Library
    body: Body
    progress: Progress | None

    @property
    def quota(self) -> Quota:
        return self.library.quota

    def rules(self) -> Rules:
        return self.library.rules(self.body["rules"])


def list_rules(call: Call) -> Answer:
    return {"bundled": [*map(asdict, call.library.bundled)], "folder": [*call.library.own()]}


def describe(call: Call) -> Answer:
    return call.rules().describe(call.body["name"], units=call.body["units"])


def check(call: Call) -> Answer:
    *bases, last = call.library.references(call.body["rules"])
    return rulewright.check(last, over=bases, limits=call.quota.limits).to_json()


def evaluate(call: Call) -> Answer:
    formulas = call.body["formulas"]
    values = call.rules().query(*formulas, starts=call.body["starts"])(call.body["given"])
    return {"values": rulewright.to_json(dict(zip(formulas, values, strict=True)))}


def explain(call: Call) -> Answer:
    body = call.body
    explanation = call.rules().explain(body["formula"], body["given"], starts=body["starts"])
    return explanation.to_json(body["units"])


def roll(call: Call) -> Answer:
    body = call.body
    found = call.rules().roll(
        body["formula"], body["given"], seed=body["seed"], starts=body["starts"]
    )
    return found.to_json(body["units"])


def play(call: Call) -> Answer:
    body = call.body
    if body["game"] is None:
        game = call.rules().start(body["seed"], given=body["given"], starts=body["starts"])
    else:
        verb = True if body["command"]["verb"] == "start" else None
        _only_without_game(start=verb, **{key: body[key] for key in ("seed", "given", "starts")})
        game = _resumed(call)
    entries = _apply(game, body["command"])
    _check_party_size(len(game.party), call.quota)
    report = game.to_json(body["units"], entries, _each(game.party, call.progress))
    if body["history"] is not None:
        game.trim_history(body["history"])
    folder = call.library.folder
    saved = json.loads(game.dumps(folder.path) if folder else game.dumps())
    _check_game_size(saved, call)
    return {**report, "game": saved}


def odds(call: Call) -> Answer:
    from rulewright.api.answers import check_listed

    with call.quota.odds_slot():
        found = _outlook(call).odds(*call.body["formulas"], **_odds_flags(call))
        if call.quota.chances:
            check_listed(found, call.quota.chances)
        return found.to_json()


def tune(call: Call) -> Answer:
    formula, target = call.body["formula"], call.body["target"]
    with call.quota.odds_slot():
        return _outlook(call).tune(formula, target=target, **_odds_flags(call)).to_json()


def sensitivity(call: Call) -> Answer:
    with call.quota.odds_slot():
        return _outlook(call).sensitivity(call.body["formula"], **_odds_flags(call)).to_json()


def _apply(game: "Game", command: Body) -> "list[Entry]":
    who, dice = command.get("who"), command.get("dice")
    match command["verb"]:
        case "start" | "show":
            return []
        case "join":
            return game.join(command["name"], command["given"], dice=dice)
        case "leave":
            return game.leave(command["who"], dice=dice)
        case "rename":
            return game.rename(command["who"], command["name"])
        case "set":
            return game.set(command["values"], who, dice=dice)
        case "pass":
            duration, until = command["duration"], command["until"]
            return game.advance(duration, until, pause=command["pause"], dice=dice)
        case "do":
            action, arguments = command["action"], command["arguments"]
            return game.do(action, arguments, who=who, if_able=command["if_able"], dice=dice)
        case "roll":
            return game.roll(command["formula"], who, dice=dice)
        case "undo":
            return game.undo()
        case "log":
            return game.recent(_LOG_ENTRIES)
    raise NotImplementedError(f"The schema allows the verb {command['verb']}, which has no case.")


def _each(names: list[str], progress: Progress | None) -> Iterator[str]:
    """`Limits` bounds the work for one character, and a report on a party has many."""
    for number, name in enumerate(names):
        if progress:
            progress(number / len(names))
        yield name


def _only_without_game(**keys: object) -> None:
    for key in (key for key, value in keys.items() if value is not None):
        raise GivenError("conflicting-keys", f"`{key}` is for a request with no `game`.")


def _resumed(call: Call) -> "Game":
    state = call.body["game"].get("state")
    party = state.get("party") if isinstance(state, dict) else None
    if isinstance(party, list):
        _check_party_size(len(party), call.quota)
    return rulewright.resumes(json.dumps(call.body["game"]), call.rules())


def _check_game_size(game: dict[str, Any], call: Call) -> None:
    """The caller then still has the game that it sent, which does fit in a request."""
    most, request = call.quota.request_bytes, {"rules": call.body["rules"], "game": game}
    if most and len(json.dumps(request)) > most - _COMMAND_BYTES:
        message = f"The game would no longer fit in a request of {most:,} bytes."
        raise LimitError("limit-request", message)


def _check_party_size(characters: int, quota: Quota) -> None:
    if quota.characters and characters > quota.characters:
        raise LimitError("limit-request", f"A game here has at most {quota.characters} characters.")


def _outlook(call: Call) -> "Outlook":
    duration, starts = call.body["duration"], call.body["starts"]
    if call.body["game"] is None:
        references = call.library.references(call.body["rules"])
        limits = call.quota.limits
        return rulewright.load_scenario(
            *references, duration=duration, starts=starts, limits=limits
        )
    _only_without_game(starts=starts)
    return _resumed(call).ahead(duration or 0)


def _odds_flags(call: Call) -> dict[str, Any]:
    vary = call.body["vary"] and {
        name: [values] if isinstance(values, str) else values
        for name, values in call.body["vary"].items()
    }
    return {key: call.body[key] for key in _ODDS_FLAGS} | {"vary": vary, "progress": call.progress}
