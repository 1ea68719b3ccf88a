"""A game's log and its characters, laid out to be read aloud."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from rulewright import Character, Entry, Game, to_text
from rulewright.api.character import effect_lines, to_show
from rulewright.api.text import GM, Units
from rulewright.cli.output import say, say_table, say_wrapped

_COLOURS = {"level": "yellow", "effect": "cyan", "say": "magenta", "pause": "red"}
_EVERYBODY = "everybody"
_SHARED = "Shared"


def say_log(entries: Sequence[Entry], units: Units, present: Iterable[str] = ()) -> None:
    """A line that is the same for several characters is printed once."""
    party, lines = set(present), []
    for (at, kind, text), alike in groupby(entries, lambda e: (e.time, e.kind, e.text_in(units))):
        same = list(alike)
        names = [entry.who for entry in same]
        if len(set(names)) < len(names) or kind in ("check", "roll", "result"):
            lines += [(at, entry.who, kind, text, entry.cause) for entry in same]
            continue
        whole = len(names) > 1 and set(names) == party
        if kind in ("join", "leave"):
            party = party | set(names) if kind == "join" else party - set(names)
            lines += [(at, name, kind, text, None) for name in names]
        elif whole or (kind == "story" and set(names) in (party, {GM} - party)):
            lines.append((at, _EVERYBODY if kind != "story" else "", kind, text, same[0].cause))
        else:
            lines += [(at, name, kind, text, same[0].cause) for name in names]
    clock = max((len(at) for at, *_ in lines), default=0)
    width = max((len(who) for _, who, *_ in lines), default=0)
    last: tuple[str, str, str | None] = ("", "", None)
    for at, who, kind, text, cause in lines:
        if kind == "story" and not who:
            say()
            say_wrapped(text, f"{at:>{clock}}  ", clock + 2, bold=True)
            last = (at, "", None)
            continue
        if cause and (at, who, cause) == last and text.startswith(f"{cause}: "):
            text = text.removeprefix(f"{cause}: ")
        time = at if at != last[0] else ""
        name = who if (at, who) != last[:2] else ""
        say_wrapped(text, f"{time:>{clock}}  {name:{width}}  ", fg=_COLOURS.get(kind))
        last = (at, who, cause)


def say_summaries(game: Game, units: Units, names: Sequence[str] = ()) -> None:
    """Those who are named, or else what is shared and then everybody."""
    shared = game.shared
    chosen = [game[name] for name in names or game]
    for character in [shared] * bool(not names and (shared.summary or shared.effects)) + chosen:
        say()
        say(
            character.name if character is not shared and character.name in game else _SHARED,
            bold=True,
        )
        _say_summary(character, units)


def _say_summary(character: Character, units: Units) -> None:
    summary = [
        f"{name} {to_text(value, units)}" for name, value in to_show(character).summary.items()
    ]
    if summary:
        say_wrapped(" · ".join(summary), "  ", 2)
    lines = effect_lines(character, units)
    say_table(
        ((line.label, " · ".join(filter(None, (line.changes, line.text)))) for line in lines), "  "
    )
