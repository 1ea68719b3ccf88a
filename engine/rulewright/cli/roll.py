"""The `roll` command."""

import click

import rulewright
from rulewright.api.rules import formula_warnings
from rulewright.api.text import Units
from rulewright.cli import options
from rulewright.cli.options import Given, Words
from rulewright.cli.output import say, say_diagnostics, say_json


@click.command("roll")
@options.rules
@options.formula
@options.house
@options.given
@options.starts
@options.seed
@options.units
@options.as_json
def command(
    rules: str,
    formula: str,
    house: Words,
    given: Given,
    starts: str | None,
    seed: int | None,
    units: Units,
    as_json: bool,
) -> None:
    """Roll a check, a table or dice, and show the faces."""
    loaded = rulewright.load(rules, *house)
    rolled = loaded.roll(formula, given, seed=seed, starts=starts)
    say_diagnostics(formula_warnings(loaded, formula))
    if as_json:
        say_json(rolled.to_json(units))
        return
    for entry in rolled.log:
        say(entry.text_in(units), bold=entry.kind == "result")
