"""What each verb of `play` does to a saved game, and says about it."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import click

import rulewright
from rulewright import Entry, Game
from rulewright.api.parsing import read_character
from rulewright.api.rules import formula_warnings, is_shared
from rulewright.api.text import GM, Units, name_key
from rulewright.cli.logs import say_log, say_summaries
from rulewright.cli.options import Given, Words, read_settings
from rulewright.cli.output import say, say_diagnostics, say_json, say_lines, say_table, say_wrapped

_JOINS_NEXT = re.compile(r"[+-]?=$")


@dataclass
class Call:
    """The arguments and flags of `play`."""

    file: str
    verb: str
    words: Words
    who: Words
    if_able: bool
    until: str | None
    no_pause: bool
    last: int | None
    house: Words
    given: Given
    starts: str | None
    seed: int | None
    units: Units
    as_json: bool
    dice: Any = None

    @property
    def phrase(self) -> str:
        return " ".join(self.words)

    @property
    def chosen(self) -> list[str] | None:
        return [*self.words, *self.who] or None

    def say(self, line: str) -> None:
        """A remark for a person, which JSON goes without."""
        if not self.as_json:
            say(line)

    def values(self, skip: int = 0) -> dict[Any, Any]:
        """The assignments among the words, however the shell has split them, and those of --set."""
        assignments: list[str] = []
        words = self.words[skip:]
        for word, following in zip(words, [*words[1:], ""], strict=False):
            is_new = "=" in word.lstrip("+-=") or following.lstrip("+-").startswith("=")
            if assignments and (not is_new or _JOINS_NEXT.search(assignments[-1])):
                assignments[-1] += f" {word}"
            else:
                assignments.append(word)
        if assignments and "=" not in assignments[0]:
            hint = "A name of several words goes in quotes, and a character after `--who`."
            raise click.BadParameter(f"Write NAME=VALUE, not {assignments[0]!r}. {hint}")
        return read_settings(assignments, "") | self.given


def _start(call: Call) -> None:
    scenario = rulewright.load_scenario(*call.words, *call.house, starts=call.starts)
    game = scenario.start(call.seed, call.given)
    game.save(call.file, replace=False)
    _report(call, game, game.log)
    call.say(f"Started {call.file}: {game.rules.title}, with seed {game.seed}.")


def _change(call: Call) -> None:
    with rulewright.editing(call.file) as game:
        _say_notices(game)
        before, present = game.elapsed, game.party
        entries = _CHANGES[call.verb.lower()](game, call)
    if formula := call.phrase if call.verb.lower() == "roll" else call.until:
        say_diagnostics(formula_warnings(game.rules, formula))
    _report(call, game, entries, present)
    if game.elapsed != before:
        call.say(f"It is now {game.time}.")
    elif not entries:
        call.say(_why_nothing(call, game))


def _rename(game: Game, call: Call) -> list[Entry]:
    if len(call.words) != 2:
        raise click.BadParameter("Give the name and the new one, each in quotes if it has a space.")
    return game.rename(*call.words)


def _do(game: Game, call: Call) -> list[Entry]:
    action, who = call.words[0], call.who or None
    try:
        return game.do(action, call.values(1), who=who, if_able=call.if_able, dice=call.dice)
    except rulewright.RefusedError as error:
        if error.code == "refused" and error.hint:  # its hint names a scenario's keys
            hint = "So nobody does. Name those who can with `--who`, or add `--if-able`."
            error.diagnostics = (replace(error.diagnostics[0], hint=hint),)
        raise


_CHANGES: dict[str, Callable[[Game, Call], list[Entry]]] = {
    "join": lambda game, c: game.join(c.words[0], c.values(1), dice=c.dice),
    "leave": lambda game, c: game.leave(c.words, dice=c.dice),
    "rename": _rename,
    "set": lambda game, c: game.set(c.values(), c.who or None, dice=c.dice),
    "pass": lambda game, c: game.advance(c.phrase, c.until, pause=not c.no_pause, dice=c.dice),
    "do": _do,
    "roll": lambda game, c: game.roll(c.phrase, c.who or None, dice=c.dice),
}


def _why_nothing(call: Call, game: Game) -> str:
    if not game.party:
        return "Nobody has joined yet. Inputs await them."
    if call.until and all(game[name][call.until] for name in game):
        return f"No time has passed, since `{call.until}` holds already."
    return "Nothing changed."


def _undo(call: Call) -> None:
    with rulewright.editing(call.file) as game:
        entries = game.undo()
    _say_notices(game)
    call.say("Took back the last command" + (":" if entries else "."))
    _report(call, game, entries, game.party)
    call.say(f"It is now {game.time}.")


def _rules(call: Call) -> None:
    with rulewright.editing(call.file, rulewright.load(*call.words, *call.house)) as game:
        _say_notices(game)
    _report(call, game, [])
    call.say(f"{call.file} is now played under {', '.join(game.rules.sources)}.")


def _resumed(call: Call) -> Game:
    game = rulewright.resume(call.file)
    _say_notices(game)
    return game


def _show(call: Call) -> None:
    game = _resumed(call)
    if call.as_json:
        say_json(game.to_json(call.units, [], call.chosen))
        return
    names = [game[name].name for name in call.chosen or ()]
    say(f"It is {game.time}." + ("" if game.party else " Nobody has joined yet."))
    say_summaries(game, call.units, names)


def _next(call: Call) -> None:
    if call.as_json:
        return _show(call)
    game = _resumed(call)
    chosen = {game[name].name for name in call.chosen or ()}
    if upcoming := [due for due in game.upcoming if due.who in chosen or not chosen]:
        say_table((due.who, due.text) for due in upcoming)
    else:
        say("As things stand, nothing will fall due.")


def _explain(call: Call) -> None:
    game = _resumed(call)
    asked = [game[name] for name in call.who or game]
    if not call.who and is_shared(game.rules, call.phrase):
        asked = [game.shared]
    if not asked or (call.as_json and len(asked) > 1):
        raise rulewright.GivenError("unknown-character", "Name one character with `--who`.")
    for character in asked:
        explanation = character.explain(call.phrase)
        if call.as_json:
            say_json(explanation.to_json(call.units))
        else:
            say_lines(f"{character.name}: " * (len(asked) > 1) + explanation.text(call.units))
    say_diagnostics(formula_warnings(game.rules, call.phrase))


def _log(call: Call) -> None:
    game = _resumed(call)
    entries = game.log if call.last is None or call.who else game.recent(call.last)
    others = set[str]()
    if call.who:
        speakers = [GM] * bool(game.shared.values) + [entry.who for entry in entries]
        names = {name_key(name): name for name in speakers}
        chosen = {read_character(name, names.values()) for name in call.who}
        entries = [entry for entry in entries if names[name_key(entry.who)] in chosen]
        entries, others = entries[-(call.last or 0) :], {*names.values()} - chosen
    present = set(game.party)
    for entry in reversed(entries):
        if entry.kind == "join":
            present.discard(entry.who)
        elif entry.kind == "leave":
            present.add(entry.who)
    # Those who are left out count as present, so that no line is shown as everybody's.
    _report(call, game, entries, present | others)


def _say_notices(game: Game) -> None:
    for notice in game.notices:
        say_wrapped(notice, fg="yellow", err=True)


def _report(call: Call, game: Game, entries: list[Entry], present: Iterable[str] = ()) -> None:
    if call.as_json:
        say_json(game.to_json(call.units, entries))
    else:
        say_log(entries, call.units, present)


class Verb(NamedTuple):
    usage: str
    flags: str
    run: Callable[[Call], None]


VERBS = {
    "start": Verb("RULES...|SCENARIO", "house set starts seed", _start),
    "join": Verb("NAME [NAME=VALUE...]", "set ask dice", _change),
    "leave": Verb("NAME...", "ask dice", _change),
    "rename": Verb("NAME NEW_NAME", "", _change),
    "set": Verb("NAME=VALUE|NAME+=VALUE|NAME-=VALUE...", "set who ask dice", _change),
    "pass": Verb("DURATION|until TIME", "until no-pause ask dice", _change),
    "do": Verb("ACTION [NAME=VALUE...]", "who if-able ask dice", _change),
    "roll": Verb("FORMULA", "who ask dice", _change),
    "show": Verb("[NAME...]", "who", _show),
    "next": Verb("[NAME...]", "who", _next),
    "explain": Verb("FORMULA", "who", _explain),
    "log": Verb("", "who last", _log),
    "undo": Verb("", "", _undo),
    "rules": Verb("RULES...", "house", _rules),
}
