"""The `play` command: one verb at a time, on a saved game."""

from typing import Any

import click

from rulewright.cli import options, real_dice
from rulewright.cli.options import Words
from rulewright.cli.verbs import VERBS, Call
from rulewright.values.unit_table import UnitSystem

HELP = "Run one command on a saved game.\n\n\b\n" + "\n".join(
    f"  {name} {verb.usage}".rstrip() for name, verb in VERBS.items()
)


class WithMinusSigns(click.Command):
    """So that `food -= 1` needs no quotes, and the `h` of `-1h` is no call for help."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        ctx.ignore_unknown_options, ctx.help_option_names = True, ["--help"]
        return super().parse_args(ctx, ["--help" if one == "-h" else one for one in args])


@click.command(help=HELP, cls=WithMinusSigns)
@click.argument("file")
@click.argument("verb")
@click.argument("words", nargs=-1)
@options.who
@click.option("--ask", is_flag=True, help="Ask for each die.")
@click.option("--dice", multiple=True, metavar="NAME=F1,F2,...", help="Faces rolled.")
@click.option("--until", metavar="FORMULA", help="Stop when this turns true.")
@click.option("--no-pause", is_flag=True, help="Go on past `pause_when`.")
@click.option("--last", type=click.IntRange(1), help="Only so much of the log.")
@options.house
@options.settings
@options.seed
@options.units
@options.as_json
def play(
    file: str,
    verb: str,
    words: Words,
    who: Words,
    ask: bool,
    dice: Words,
    until: str | None,
    no_pause: bool,
    last: int | None,
    house: Words,
    settings: Words,
    seed: int | None,
    units: UnitSystem | None,
    as_json: bool,
) -> None:
    found = VERBS.get(verb.lower())
    if found is None:
        raise click.BadParameter(
            f"Choose from {', '.join(VERBS)}. For an action, write `do NAME`.", param_hint="VERB"
        )
    flags: dict[str, object] = {"who": who, "ask": ask, "dice": dice, "until": until, "last": last}
    flags |= {"no-pause": no_pause, "house": house, "set": settings, "seed": seed is not None}
    stray = [f"--{name}" for name, on in flags.items() if on and name not in found.flags.split()]
    if stray := stray + [word for word in words if word.startswith("--")]:
        raise click.BadParameter(f"`{verb}` does not take {stray[0]!r}.")
    if (not words and found.usage[:1].isupper() and not (found is VERBS["set"] and settings)) or (
        words and not found.usage
    ):
        raise click.BadParameter(f"Write: rulewright play FILE {verb} {found.usage}".rstrip())
    if ask and dice:
        raise click.BadParameter("Give --ask or --dice, not both.")
    call = Call(
        file=file,
        words=[*words],
        house=[*house],
        settings=[*settings],
        who=[*who] or None,
        until=until,
        pause=not no_pause,
        seed=seed,
        dice=real_dice.ask if ask else real_dice.listed([*dice]),
        last=last,
        units=units,
        as_json=as_json,
    )
    found.run(call)
