"""The `explain` command."""

import click

import rulewright
from rulewright.api.rules import formula_warnings
from rulewright.api.text import Units
from rulewright.cli import options
from rulewright.cli.options import Given, Words
from rulewright.cli.output import say_diagnostics, say_json, say_lines


@click.command("explain")
@options.rules
@options.formula
@options.house
@options.given
@options.starts
@options.units
@options.as_json
def command(
    rules: str,
    formula: str,
    house: Words,
    given: Given,
    starts: str | None,
    units: Units,
    as_json: bool,
) -> None:
    """Show why a value is what it is.

    The tree has each rule, row and effect behind it, with its file and line.
    """
    loaded = rulewright.load(rules, *house)
    explanation = loaded.explain(formula, given, starts=starts)
    say_diagnostics(formula_warnings(loaded, formula))
    if as_json:
        say_json(explanation.to_json(units))
    else:
        say_lines(explanation.text(units))
