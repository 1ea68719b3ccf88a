"""The `play` command: one verb at a time, on a saved game."""

from typing import Any

import click

from rulewright.cli import options
from rulewright.cli.options import Words
from rulewright.cli.play.dice import ask_for_face, read_faces
from rulewright.cli.play.verbs import VERBS, Call

_HELP = "Run one command on a saved game.\n\n\b\n" + "\n".join(
    f"  {name} {verb.usage}".rstrip() for name, verb in VERBS.items()
)


class _WithMinusSigns(click.Command):
    """So that `food -= 1` needs no quotes, and the `h` of `-1h` is no call for help."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        ctx.ignore_unknown_options, ctx.help_option_names = True, ["--help"]
        return super().parse_args(ctx, ["--help" if arg == "-h" else arg for arg in args])


@click.command("play", help=_HELP, cls=_WithMinusSigns)
@click.argument("file")
@click.argument("verb")
@click.argument("words", nargs=-1)
@options.who
@click.option("--if-able", is_flag=True, help="Skip those whom the rules refuse.")
@click.option("--ask", is_flag=True, help="Ask for each die.")
@click.option("--dice", multiple=True, metavar="NAME=F1,F2,...", help="Faces rolled.")
@click.option("--until", metavar="FORMULA", help="Stop when this turns true.")
@click.option("--no-pause", is_flag=True, help="Go on past `pause_when`.")
@click.option("--last", type=click.IntRange(1), help="Only so much of the log.")
@options.house
@options.given
@options.starts
@options.seed
@options.units
@options.as_json
def command(ask: bool, dice: Words, **arguments: Any) -> None:
    call = Call(**arguments)
    found = VERBS.get(call.verb.lower())
    if found is None:
        raise click.BadParameter(
            f"Choose from {', '.join(VERBS)}. For an action, write `do NAME`.", param_hint="VERB"
        )
    flags = {"who": call.who, "ask": ask, "dice": dice, "until": call.until, "last": call.last}
    flags |= {"no-pause": call.no_pause, "house": call.house, "set": call.given}
    flags |= {"seed": call.seed is not None, "starts": call.starts is not None}
    flags |= {"if-able": call.if_able}
    stray = [f"--{name}" for name, on in flags.items() if on and name not in found.flags.split()]
    if stray := stray + [word for word in call.words if word.startswith("--")]:
        raise click.BadParameter(f"`{call.verb}` does not take {stray[0]!r}.")
    needs_words = found.usage[:1].isupper() and not (found is VERBS["set"] and call.given)
    if (needs_words and not call.words) or (call.words and not found.usage):
        raise click.BadParameter(f"Write: rulewright play FILE {call.verb} {found.usage}".rstrip())
    if ask and dice:
        raise click.BadParameter("Give --ask or --dice, not both.")
    call.dice = ask_for_face if ask else read_faces(dice)
    found.run(call)
