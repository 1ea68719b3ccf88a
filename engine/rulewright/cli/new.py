"""The `new` command."""

import click

from rulewright.api.starter import in_shell
from rulewright.api.writing import house_rule_path, write_house_rule
from rulewright.cli import options
from rulewright.cli.options import Words
from rulewright.cli.output import say


@click.command("new")
@click.argument("name")
@click.option("--extends", multiple=True, metavar="RULES", help="What it alters. Repeatable.")
@options.house
def command(name: str, extends: Words, house: Words) -> None:
    """Write NAME.yaml, a house rule to start from."""
    if not (extends or house):
        hint = "For rules that extend nothing, start from docs/own-system.md."
        raise click.UsageError(f"Say what it alters, as in `--extends foe/exposure`. {hint}")
    path = house_rule_path(name)
    if path is None:
        raise click.BadParameter("Give the house rule a name.", param_hint="NAME")
    write_house_rule(path, [*dict.fromkeys([*extends, *house])])
    next_step = f"rulewright diff {in_shell(str(path))}"
    say(f"Wrote {path}. Open it in any text editor, and then try `{next_step}`.")
