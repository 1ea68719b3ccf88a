"""The commands that ask about rules: `list`, `eval` and `explain`."""

from dataclasses import asdict

import rulewright
from rulewright.cli import options
from rulewright.cli.output import say, say_json, say_lines, say_table


def list_bundled(as_json: options.AsJson = False) -> None:
    """List the bundled rulesets and scenarios."""
    bundled = rulewright.list_bundled()
    if as_json:
        say_json({"bundled": [asdict(one) for one in bundled]})
        return
    for kind in ("ruleset", "house rule", "scenario"):
        if rows := [(one.name, one.title) for one in bundled if one.kind == kind]:
            say(f"{kind.capitalize()}s", bold=True)
            say_table(rows, "  ")


def evaluate(
    rules: options.RulesName,
    formulas: options.Formulas,
    house: options.House = None,
    settings: options.Settings = None,
    units: options.Units = None,
    as_json: options.AsJson = False,
) -> None:
    """Print the value of each formula."""
    given = options.given(settings)
    answers = rulewright.load(rules, *house or []).query(*formulas)(given)
    if as_json:
        say_json({"values": rulewright.to_json(dict(zip(formulas, answers, strict=True)))})
        return
    for formula, value in zip(formulas, answers, strict=True):
        say(f"{formula} = {rulewright.to_text(value, options.system(units))}")


def explain(
    rules: options.RulesName,
    formula: options.Formula,
    house: options.House = None,
    settings: options.Settings = None,
    units: options.Units = None,
    as_json: options.AsJson = False,
) -> None:
    """Show the tree behind a value: each rule, row and effect, with its file and line."""
    given = options.given(settings)
    explanation = rulewright.load(rules, *house or []).explain(formula, given)
    if as_json:
        say_json(explanation.to_json(options.system(units)))
    else:
        say_lines(explanation.text(options.system(units)))
