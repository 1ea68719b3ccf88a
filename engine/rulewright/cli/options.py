"""The arguments and flags that several commands share."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import click

from rulewright import RulewrightError
from rulewright.api.parsing import read_setting
from rulewright.cli.output import say_diagnostics

Words: TypeAlias = tuple[str, ...]
Given: TypeAlias = dict[Any, Any]

rules = click.argument("rules")
source = click.argument("source")
paths = click.argument("paths", nargs=-1, required=True, metavar="PATH...")
exclude = click.option(
    "--exclude", multiple=True, metavar="PATTERN", help="Leave out these files or folders."
)
formula = click.argument("formula")
formulas = click.argument("formulas", nargs=-1, required=True, metavar="FORMULA...")
house = click.option(
    "--house", multiple=True, metavar="RULES", help="Lay house rules over them. Repeatable."
)
given = click.option(
    "--set",
    "given",
    callback=lambda _context, _option, settings: read_settings(settings),
    multiple=True,
    metavar="NAME=VALUE",
    help="Give an input or state, own or shared. Repeatable.",
)
duration = click.option(
    "--for",
    "duration",
    metavar="DURATION",
    help="With rules as SOURCE, the time to pass, or `until 6:00`.",
)
starts = click.option("--starts", metavar="TIME", help="The time of day at the start, as in 6:00.")
who = click.option(
    "--who",
    multiple=True,
    metavar="NAME",
    help="Only this character, or GM for the game. Repeatable.",
)
units = click.option(
    "--units",
    type=click.Choice(["metric", "us"], case_sensitive=False),
    help="Convert what is shown.",
)
seed = click.option("--seed", type=int, help="The same seed gives the same dice.")
as_json = click.option("--json", "as_json", is_flag=True, help="Write JSON.")


def missing_extra(what: str, extra: str, error: ModuleNotFoundError) -> RulewrightError:
    message = f"{what} needs the `{extra}` extra, and `{error.name}` is not installed."
    hint = f'In the folder that you installed Rulewright from, run `pip install ".[{extra}]"`.'
    return RulewrightError("missing-extra", message, None, hint)


def read_settings(settings: Sequence[str], flag: str = "--set") -> Given:
    """Each `NAME=VALUE`, with the value read as it would be in a YAML file."""
    values = {}
    for setting in settings:
        name, equals, _ = setting.partition("=")
        if not equals or not name.strip():
            raise click.BadParameter(f"Write NAME=VALUE, not {setting!r}.", param_hint=flag or None)
        read, warnings = read_setting(setting, flag)
        say_diagnostics(warnings)
        values.update(read)
    return values
