"""The commands that ask about rules: `list`, `eval` and `explain`."""

from dataclasses import asdict

import click

import rulewright
from rulewright.cli import options
from rulewright.cli.options import Words
from rulewright.cli.output import say, say_json, say_lines, say_table
from rulewright.values.unit_table import UnitSystem


@click.command("list")
@options.as_json
def list_bundled(as_json: bool) -> None:
    """List the bundled rulesets and scenarios."""
    bundled = rulewright.list_bundled()
    if as_json:
        say_json({"bundled": [asdict(one) for one in bundled]})
        return
    for kind in ("ruleset", "house rule", "scenario"):
        if rows := [(one.name, one.title) for one in bundled if one.kind == kind]:
            say(f"{kind.capitalize()}s", bold=True)
            say_table(rows, "  ")


@click.command("eval")
@options.rules
@options.formulas
@options.house
@options.settings
@options.units
@options.as_json
def evaluate(
    rules: str,
    formulas: Words,
    house: Words,
    settings: Words,
    units: UnitSystem | None,
    as_json: bool,
) -> None:
    """Print the value of each formula."""
    given = options.given(settings)
    loaded = rulewright.load(rules, *house)
    answers = [loaded.evaluate(formula, given) for formula in formulas]
    if as_json:
        say_json({"values": rulewright.to_json(dict(zip(formulas, answers, strict=True)))})
        return
    for formula, value in zip(formulas, answers, strict=True):
        say(f"{formula} = {rulewright.to_text(value, units)}")


@click.command()
@options.rules
@options.formula
@options.house
@options.settings
@options.units
@options.as_json
def explain(
    rules: str, formula: str, house: Words, settings: Words, units: UnitSystem | None, as_json: bool
) -> None:
    """Show why a value is what it is.

    The tree has each rule, row and effect behind it, with its file and line.
    """
    given = options.given(settings)
    explanation = rulewright.load(rules, *house).explain(formula, given)
    if as_json:
        say_json(explanation.to_json(units))
    else:
        say_lines(explanation.text(units))
