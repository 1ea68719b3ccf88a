"""The commands that play: `run` and `roll`."""

from typing import Annotated

import typer

import rulewright
from rulewright.cli import options
from rulewright.cli.output import say, say_json, say_wrapped
from rulewright.cli.story import say_character, say_log
from rulewright.values.quantity import show_duration

_LAST_LINES = 20


def run(
    source: options.SourceName,
    duration: options.Duration = None,
    house: options.House = None,
    settings: options.Settings = None,
    seed: options.Seed = None,
    save: Annotated[
        str | None, typer.Option("--save", metavar="FILE", help="Save the game, for `play`.")
    ] = None,
    units: options.Units = None,
    as_json: options.AsJson = False,
) -> None:
    """Play a scenario, and print its log and each character's summary."""
    given, system = options.given(settings), options.system(units)
    scenario = rulewright.load_scenario(source, *house or [], duration=duration)
    played = scenario._attempt(seed, given)
    game = played.game
    if save and not played.error:
        game.save(save)
    if as_json and not played.error:
        say_json(game.to_json(system))
    elif not as_json and played.log:
        say(scenario.title, bold=True)
        if scenario.text:
            say_wrapped(scenario.text, indent=0)
        say()
        if isinstance(played.error, rulewright.LimitError) and len(played.log) > _LAST_LINES:
            say(f"{len(played.log) - _LAST_LINES:,} earlier lines are left out.")
            say_log(played.log[-_LAST_LINES:], system, [*game])
        else:
            say_log(played.log, system)
        say()
        if not played.error:
            say(f"After {show_duration(game.elapsed)}:")
            for name in game:
                say()
                say_character(game[name], system)
            say()
        say(f"Seed {game.seed}. Add `--seed {game.seed}` to see the same dice again.")
    if played.error:
        raise played.error


def roll(
    rules: options.RulesName,
    formula: options.Formula,
    house: options.House = None,
    settings: options.Settings = None,
    seed: options.Seed = None,
    units: options.Units = None,
    as_json: options.AsJson = False,
) -> None:
    """Roll a check, a table or dice, and show the faces."""
    given, system = options.given(settings), options.system(units)
    rolled = rulewright.load(rules, *house or []).roll(formula, given, seed=seed)
    if as_json:
        say_json(rolled.to_json(system))
        return
    for entry in rolled.log:
        say(entry.text_in(system), bold=entry.kind == "result")
