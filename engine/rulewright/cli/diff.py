"""The `diff` command."""

import click

import rulewright
from rulewright.api.text import as_typed, counted
from rulewright.cli import options
from rulewright.cli.options import Words
from rulewright.cli.output import say, say_json, say_table, say_wrapped

_SIGNS = {"change": "~", "replace": "~", "remove": "-", "add": "+", "define": "+"}
_COLOURS = {"~": "yellow", "-": "red", "+": "green"}


@click.command("diff")
@options.rules
@options.house
@options.as_json
def command(rules: str, house: Words, as_json: bool) -> None:
    """Show what house rules alter, in rules and in examples."""
    difference = rulewright.diff(rules, *house)
    if as_json:
        say_json(difference)
        return
    for change in difference["changes"]:
        sign = _SIGNS[change["verb"]]
        say(f"{sign} {change['path']}  [{change['file']}:{change['line']}]", fg=_COLOURS[sign])
        sides = {"before": change["before"], "after": change["after"]}
        if sign == "~":
            rows = [
                (side, as_typed(value) if value is not None else "(left out)")
                for side, value in sides.items()
            ]
            say_table(rows, "    ")
        else:
            say_wrapped(as_typed(sides["before" if sign == "-" else "after"]), "    ", 4)
    if not difference["changes"]:
        say("Nothing is altered.")
    say()
    examples = difference["examples"]
    verb = "comes" if len(examples) == 1 else "come"
    number = counted(len(examples), "example") if examples else "No examples"
    say(f"{number} of the bases now {verb} out differently{':' if examples else '.'}", bold=True)
    for example in examples:
        say(f"  {example['name']}  [{example['file']}:{example['line']}]")
        for message in [error["message"] for error in example["diagnostics"]] or ["It passes now."]:
            say_wrapped(message, "    ", 6)
