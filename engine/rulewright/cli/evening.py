"""The `play` command: one verb at a time, on a saved game."""

from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from rulewright.cli import options, real_dice
from rulewright.cli.verbs import VERBS, Call

HELP = "Run one command on a saved game.\n\n\b\n" + "\n".join(
    f"  {name} {verb.usage}".rstrip() for name, verb in VERBS.items()
)


class WithMinusSigns(TyperCommand):
    """So that `food -= 1` needs no quotes, and the `h` of `-1h` is no call for help."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        ctx.ignore_unknown_options, ctx.help_option_names = True, ["--help"]
        return super().parse_args(ctx, ["--help" if one == "-h" else one for one in args])


def play(
    file: Annotated[str, typer.Argument(metavar="FILE", help="The saved game.")],
    verb: Annotated[str, typer.Argument(metavar="VERB")],
    words: Annotated[list[str] | None, typer.Argument(metavar="[WORDS...]")] = None,
    who: options.Who = None,
    ask: Annotated[bool, typer.Option("--ask", help="Ask for each die.")] = False,
    dice: Annotated[
        list[str] | None, typer.Option("--dice", metavar="NAME=F1,F2,...", help="Faces rolled.")
    ] = None,
    until: Annotated[
        str | None, typer.Option("--until", metavar="FORMULA", help="Stop when this turns true.")
    ] = None,
    no_pause: Annotated[bool, typer.Option("--no-pause", help="Go on past `pause_when`.")] = False,
    last: Annotated[
        int | None, typer.Option("--last", min=1, help="Only so much of the log.")
    ] = None,
    house: options.House = None,
    settings: options.Settings = None,
    seed: options.Seed = None,
    units: options.Units = None,
    as_json: options.AsJson = False,
) -> None:
    words, found = words or [], VERBS.get(verb.lower())
    if found is None:
        raise typer.BadParameter(f"Choose from {', '.join(VERBS)}.", param_hint="VERB")
    flags: dict[str, object] = {"who": who, "ask": ask, "dice": dice, "until": until, "last": last}
    flags |= {"no-pause": no_pause, "house": house, "set": settings, "seed": seed is not None}
    stray = [f"--{name}" for name, on in flags.items() if on and name not in found.flags.split()]
    if stray := stray + [word for word in words if word.startswith("--")]:
        raise typer.BadParameter(f"`{verb}` does not take {stray[0]!r}.")
    if (not words and found.usage[:1].isupper() and not (found is VERBS["set"] and settings)) or (
        words and not found.usage
    ):
        raise typer.BadParameter(f"Write: rulewright play FILE {verb} {found.usage}".rstrip())
    if ask and dice:
        raise typer.BadParameter("Give --ask or --dice, not both.")
    call = Call(
        file=file,
        words=words,
        house=house or [],
        settings=settings or [],
        who=who,
        until=until,
        pause=not no_pause,
        seed=seed,
        dice=real_dice.ask if ask else real_dice.listed(dice or []),
        last=last,
        units=options.system(units),
        as_json=as_json,
    )
    found.run(call)
