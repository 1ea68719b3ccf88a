"""The `run` command."""

import click

import rulewright
from rulewright.api.scenarios import attempt
from rulewright.api.text import Units, show_duration
from rulewright.cli import options
from rulewright.cli.logs import say_log, say_summaries
from rulewright.cli.options import Given, Words
from rulewright.cli.output import say, say_json, say_wrapped

_LAST_LINES = 20


@click.command("run")
@options.source
@options.duration
@options.house
@options.given
@options.starts
@options.seed
@click.option("--save", metavar="FILE", help="Save the game, for `play`.")
@options.units
@options.as_json
def command(
    source: str,
    duration: str | None,
    house: Words,
    given: Given,
    starts: str | None,
    seed: int | None,
    save: str | None,
    units: Units,
    as_json: bool,
) -> None:
    """Play a scenario, and print its log and each character's summary."""
    scenario = rulewright.load_scenario(source, *house, duration=duration, starts=starts)
    played = attempt(scenario, seed, given)
    game = played.game
    if save and not played.error:
        game.save(save)
    if as_json and not played.error:
        say_json(game.to_json(units))
    elif not as_json and played.log:
        say(rulewright.to_text(scenario.title, units), bold=True)
        if scenario.text:
            say_wrapped(rulewright.to_text(scenario.text, units), indent=0)
        say()
        if isinstance(played.error, rulewright.LimitError) and len(played.log) > _LAST_LINES:
            say(f"{len(played.log) - _LAST_LINES:,} earlier lines are left out.")
            say_log(played.log[-_LAST_LINES:], units, [*game])
        else:
            say_log(played.log, units)
        say()
        if not played.error:
            time = "" if game.starts is None else f" ({game.time})"
            say(f"After {show_duration(game.elapsed)}{time}:")
            say_summaries(game, units)
            say()
        say(f"Seed {game.seed}. Add `--seed {game.seed}` to see the same dice again.")
    if played.error:
        raise played.error
