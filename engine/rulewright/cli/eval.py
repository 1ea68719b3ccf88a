"""The `eval` command."""

import click

import rulewright
from rulewright.api.rules import formula_warnings, value_to_show
from rulewright.api.text import Units
from rulewright.cli import options
from rulewright.cli.options import Given, Words
from rulewright.cli.output import say, say_diagnostics, say_json


@click.command("eval")
@options.rules
@options.formulas
@options.house
@options.given
@options.starts
@options.units
@options.as_json
def command(
    rules: str,
    formulas: Words,
    house: Words,
    given: Given,
    starts: str | None,
    units: Units,
    as_json: bool,
) -> None:
    """Print the value of each formula."""
    loaded = rulewright.load(rules, *house)
    answers = [value_to_show(loaded, formula, given, starts) for formula in formulas]
    say_diagnostics(formula_warnings(loaded, *formulas))
    if as_json:
        say_json({"values": rulewright.to_json(dict(zip(formulas, answers, strict=True)))})
        return
    for formula, value in zip(formulas, answers, strict=True):
        say(f"{formula} = {rulewright.to_text(value, units)}")
