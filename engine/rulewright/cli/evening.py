"""The `play` command: one verb at a time, on a saved game."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

import typer

import rulewright
from rulewright import DieRequest, Entry, Game
from rulewright.cli import options
from rulewright.cli.output import say, say_json, say_lines, say_table, say_wrapped
from rulewright.cli.story import say_character, say_log
from rulewright.values.unit_table import UnitSystem

_JOINS_NEXT = re.compile(r"[+-]?=$")


@dataclass
class Call:
    file: str
    words: list[str]
    house: list[str]
    settings: list[str]
    who: list[str] | None
    until: str | None
    no_pause: bool
    seed: int | None
    dice: Any
    last: int | None
    units: UnitSystem | None
    as_json: bool

    @property
    def phrase(self) -> str:
        return " ".join(self.words)

    def values(self, skip: int = 0) -> dict[Any, Any]:
        """The assignments among the words, however the shell has split them, and those of --set."""
        assignments: list[str] = []
        words = self.words[skip:]
        for word, following in zip(words, [*words[1:], ""], strict=False):
            names_one = "=" in word.lstrip("+-=") or following.lstrip("+-").startswith("=")
            if assignments and (not names_one or _JOINS_NEXT.search(assignments[-1])):
                assignments[-1] += f" {word}"
            else:
                assignments.append(word)
        return options.given([*assignments, *self.settings])


def _start(call: Call) -> None:
    game = rulewright.load_scenario(*call.words, *call.house).start(
        call.seed, call.values(len(call.words))
    )
    game.save(call.file, replace=False)
    _report(call, game, game.log)
    if not call.as_json:
        say(f"Started {call.file}: {game.rules.title}, with seed {game.seed}.")


def _changing(command: Callable[[Game, Call], list[Entry]]) -> Callable[[Call], None]:
    def run(call: Call) -> None:
        with rulewright.editing(call.file) as game:
            _say_notices(game)
            before, present = game.elapsed, game.party
            entries = command(game, call)
        _report(call, game, entries, present)
        if not call.as_json and game.elapsed != before:
            say(f"It is now {game.clock}.")
        elif not call.as_json and not entries:
            say("Nothing changed.")

    return run


def _undo(call: Call) -> None:
    with rulewright.editing(call.file) as game:
        _say_notices(game)
        entries = game.undo()
    if not call.as_json:
        say("Took back the last command" + (":" if entries else "."))
    _report(call, game, entries)
    if not call.as_json:
        say(f"It is now {game.clock}.")


def _rules(call: Call) -> None:
    with rulewright.editing(call.file, rulewright.load(*call.words, *call.house)) as game:
        _say_notices(game)
    _report(call, game, [])
    if not call.as_json:
        say(f"{call.file} is now played under {', '.join(game.rules.sources)}.")


def _resumed(call: Call) -> Game:
    game = rulewright.resume(call.file)
    _say_notices(game)
    return game


def _show(call: Call) -> None:
    game = _resumed(call)
    characters = [game[name] for name in [*call.words, *(call.who or [])] or game]
    if call.as_json:
        say_json(
            game.to_json(call.units, []) | {"party": {c.name: c.to_json() for c in characters}}
        )
        return
    say(f"It is {game.clock}." + ("" if characters else " Nobody has joined yet."))
    for character in characters:
        say()
        say_character(character, call.units)


def _next(call: Call) -> None:
    game = _resumed(call)
    chosen = {game[name].name for name in [*call.words, *(call.who or [])] or game}
    upcoming = [due for due in game.upcoming if due.who in chosen]
    if call.as_json:
        say_json(game.to_json(call.units, []) | {"upcoming": [due.to_json() for due in upcoming]})
    elif upcoming:
        say_table((due.who, due.text) for due in upcoming)
    else:
        say("As things stand, nothing will fall due.")


def _explain(call: Call) -> None:
    game = _resumed(call)
    names = call.who or game.party
    if not names or (call.as_json and len(names) > 1):
        raise rulewright.GivenError("unknown-character", "Name one character with `--who`.")
    for name in names:
        explanation = game[name].explain(call.phrase)
        if call.as_json:
            say_json(explanation.to_json(call.units))
        else:
            say_lines(f"{game[name].name}: " * (len(names) > 1) + explanation.text(call.units))


def _log(call: Call) -> None:
    game = _resumed(call)
    entries = game.log if call.last is None or call.who else game.recent(call.last)
    if call.who:
        chosen = {name.casefold() for name in call.who}
        entries = [one for one in entries if one.who.casefold() in chosen][-(call.last or 0) :]
    _report(call, game, entries, game.party if call.last else [])


def _say_notices(game: Game) -> None:
    for notice in game.notices:
        say_wrapped(notice, fg="yellow", err=True)


def _report(call: Call, game: Game, entries: list[Entry], present: list[str] | None = None) -> None:
    if call.as_json:
        say_json(game.to_json(call.units, entries))
    else:
        say_log(entries, call.units, present or [])


class Verb(NamedTuple):
    usage: str
    flags: str
    run: Callable[[Call], None]


VERBS = {
    "start": Verb("RULES...|SCENARIO", "house set seed", _start),
    "join": Verb(
        "NAME [NAME=VALUE...]",
        "set ask dice",
        _changing(lambda game, c: game.join(c.words[0], c.values(1), dice=c.dice)),
    ),
    "leave": Verb("NAME...", "", _changing(lambda game, c: game.leave(c.words))),
    "set": Verb(
        "[NAME=VALUE|NAME+=VALUE|NAME-=VALUE...]",
        "set who ask dice",
        _changing(lambda game, c: game.set(c.values(), c.who, dice=c.dice)),
    ),
    "pass": Verb(
        "DURATION",
        "until no-pause ask dice",
        _changing(
            lambda game, c: game.advance(c.phrase, c.until, pause=not c.no_pause, dice=c.dice)
        ),
    ),
    "do": Verb(
        "ACTION [NAME=VALUE...]",
        "who ask dice",
        _changing(lambda game, c: game.do(c.words[0], c.values(1), who=c.who, dice=c.dice)),
    ),
    "roll": Verb(
        "FORMULA",
        "who ask dice",
        _changing(lambda game, c: game.roll(c.phrase, c.who, dice=c.dice)),
    ),
    "show": Verb("[NAME...]", "who", _show),
    "next": Verb("[NAME...]", "who", _next),
    "explain": Verb("FORMULA", "who", _explain),
    "log": Verb("", "who last", _log),
    "undo": Verb("", "", _undo),
    "rules": Verb("RULES...", "house", _rules),
}
HELP = "Run one command on a saved game.\n\n\b\n" + "\n".join(
    f"  {name} {verb.usage}".rstrip() for name, verb in VERBS.items()
)


def _ask(request: DieRequest) -> int | None:
    """Until the answer is a face. An empty one has the engine roll."""
    while True:
        say(f"{request.text} (or press Enter to have it rolled): ", nl=False, err=True)
        try:
            answer = input().strip().replace("−", "-")
        except (EOFError, KeyboardInterrupt, UnicodeError):
            say(err=True)
            raise rulewright.DiceError(
                "dice-needed", "No face was given, so nothing has changed."
            ) from None
        if not answer:
            return None
        face = (
            100
            if answer == "00"
            else int(answer)
            if re.fullmatch(r"[+-]?\d{1,9}", answer)
            else None
        )
        if face is not None and request.lowest <= face <= request.highest:
            return face
        say(f"A {request.die} shows {request.lowest} to {request.highest}.", err=True)


def _faces(lists: list[str]) -> Any:
    named: dict[str, list[str]] = {}
    for text in lists:
        name, _, faces = text.rpartition("=")
        named.setdefault(name.strip(), []).extend(faces.replace(",", " ").strip("[] ").split())
    if "" in named and len(named) > 1:
        raise typer.BadParameter("Give every list of faces a name, or none.", param_hint="--dice")
    return named.get("", named) or None


def play(
    file: Annotated[str, typer.Argument(metavar="FILE", help="The saved game.")],
    verb: Annotated[str, typer.Argument(metavar="VERB")],
    words: Annotated[list[str] | None, typer.Argument(metavar="[WORDS...]")] = None,
    who: options.Who = None,
    ask: Annotated[bool, typer.Option("--ask", help="Ask for each die.")] = False,
    dice: Annotated[
        list[str] | None, typer.Option("--dice", metavar="NAME=F1,F2,...", help="Faces rolled.")
    ] = None,
    until: Annotated[
        str | None, typer.Option("--until", metavar="FORMULA", help="Stop when this turns true.")
    ] = None,
    no_pause: Annotated[bool, typer.Option("--no-pause", help="Go on past `pause_when`.")] = False,
    last: Annotated[
        int | None, typer.Option("--last", min=1, help="Only so much of the log.")
    ] = None,
    house: options.House = None,
    settings: options.Settings = None,
    seed: options.Seed = None,
    units: options.Units = None,
    as_json: options.AsJson = False,
) -> None:
    words, found = words or [], VERBS.get(verb.lower())
    if found is None:
        raise typer.BadParameter(f"Choose from {', '.join(VERBS)}.", param_hint="VERB")
    flags: dict[str, object] = {"who": who, "ask": ask, "dice": dice, "until": until, "last": last}
    flags |= {"no-pause": no_pause, "house": house, "set": settings, "seed": seed is not None}
    stray = [f"--{name}" for name, on in flags.items() if on and name not in found.flags.split()]
    if stray := stray + [word for word in words if word.startswith("--")]:
        raise typer.BadParameter(f"`{verb}` does not take {stray[0]!r}.")
    if (not words and found.usage[:1].isupper()) or (words and not found.usage):
        raise typer.BadParameter(f"Write: rulewright play FILE {verb} {found.usage}".rstrip())
    if ask and dice:
        raise typer.BadParameter("Give --ask or --dice, not both.")
    source = _ask if ask else _faces(dice or [])
    system = options.system(units)
    found.run(
        Call(
            file,
            words,
            house or [],
            settings or [],
            who,
            until,
            no_pause,
            seed,
            source,
            last,
            system,
            as_json,
        )
    )
