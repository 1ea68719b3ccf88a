"""The `odds` command, the work of `compare`, and the flags that `tune` and `sensitivity` share."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

import click

import rulewright
from rulewright.api.comparison import compare
from rulewright.api.parsing import read_list
from rulewright.api.rules import formula_warnings
from rulewright.api.scenarios import has_time_of_day, lacks_time
from rulewright.api.text import Units
from rulewright.api.writing import write_file
from rulewright.cli import options
from rulewright.cli.odds.tables import say_odds
from rulewright.cli.options import Words
from rulewright.cli.output import say, say_diagnostics, say_json

_QUIET_SECONDS = 1
_SECONDS_A_LINE = 5


_FLAGS = (
    options.duration,
    options.house,
    options.given,
    options.starts,
    options.who,
    click.option("--do", metavar="ACTION", help="Take this action, before any time passes."),
    click.option(
        "--with",
        "arguments",
        callback=lambda _context, _option, settings: options.read_settings(settings, "--with"),
        multiple=True,
        metavar="NAME=VALUE",
        help="Give the action an argument. Repeatable.",
    ),
    click.option("--every", metavar="DURATION", help="Give the curve over time."),
    click.option(
        "--vary",
        callback=lambda _context, _option, settings: _read_vary(settings),
        multiple=True,
        metavar="NAME=V1,V2,...",
        help="Try these values of an input or a figure, or `A to B by STEP`. Repeatable.",
    ),
    click.option("--trials", type=click.IntRange(1), help="Sample so many games."),
    options.seed,
    click.option("--chart", metavar="FILE", help="Write an SVG or PNG picture."),
    options.units,
    options.as_json,
)


def odds_flags(function: Callable[..., None]) -> Callable[..., None]:
    for flag in reversed(_FLAGS):
        function = flag(function)
    return function


@click.command("odds")
@options.source
@options.formulas
@odds_flags
def command(
    source: str,
    formulas: Words,
    duration: str | None,
    starts: str | None,
    house: Words,
    chart: str | None,
    units: Units,
    as_json: bool,
    **flags: Any,
) -> None:
    """Give the exact odds of each formula."""
    comparing = click.get_current_context().command.name == "compare"
    if comparing and not house:
        raise click.UsageError("Name the house rules: rulewright compare BASE FORMULA --house FILE")
    kind = chart_kind(chart)
    flags["seed"] = flags["seed"] or 0
    load = partial(rulewright.load_scenario, source, duration=duration, starts=starts)
    scenario, base = load(*house), load() if comparing else None
    with showing_progress() as progress:
        if base:
            sides = compare(base, scenario, *formulas, progress=progress, **flags)
        else:
            sides = {"": scenario.odds(*formulas, progress=progress, **flags)}
    say_diagnostics(formula_warnings(scenario.rules, *formulas))
    if chart:
        from rulewright.cli.odds.charts import chart as draw

        names = " + ".join(Path(file).stem for file in house)
        write_file(chart, draw(sides, scenario.title, names, kind, units))
    if as_json:
        data = {side: odds.to_json() for side, odds in sides.items()}
        say_json(data if comparing else data[""])
        return
    say_odds(sides, units, has_time_of_day=has_time_of_day(scenario))
    warn_of_time(scenario, formulas, duration, flags["do"])


def warn_of_time(
    scenario: rulewright.Scenario, formulas: Words, duration: str | None, do: str | None
) -> None:
    if duration is None and do is None and lacks_time(scenario, formulas):
        say("No time has passed. Add `--for 8h`, or another time.", err=True)


def _read_vary(settings: Words) -> dict[str, Any] | None:
    found = {}
    for setting in settings:
        name, equals, values = setting.partition("=")
        if not equals or not name.strip(" +-"):
            raise click.BadParameter(f"Write NAME=V1,V2,..., not {setting!r}.", param_hint="--vary")
        key = name.strip() + "=" * name.endswith(("+", "-"))
        if key in found:
            message = f"{key!r} is given twice. List all its values in one."
            raise click.BadParameter(message, param_hint="--vary")
        found[key] = read_list(values, f"--vary {name.strip(' +-')}")
    return found or None


def chart_kind(file: str | None) -> str:
    """`svg` or `png`, once it is known that such a chart can be drawn."""
    if not file:
        return ""
    if Path(file).suffix.lower() not in (".svg", ".png"):
        raise click.BadParameter("Name a file that ends in .svg or .png.", param_hint="--chart")
    try:
        import_module("rulewright.cli.odds.charts")
    except ModuleNotFoundError as error:
        raise options.missing_extra("A chart", "chart", error) from None
    return Path(file).suffix[1:].lower()


@contextmanager
def showing_progress() -> Iterator[Callable[[float], None]]:
    """On a terminal, one line that is rewritten. Elsewhere, a line now and then."""
    live, start = sys.stderr.isatty(), time.monotonic()
    due = start + (_QUIET_SECONDS if live else _SECONDS_A_LINE)

    def progress(done: float) -> None:
        nonlocal due
        if (now := time.monotonic()) >= due:
            due = now + (0.1 if live else _SECONDS_A_LINE)
            line = f"Working out the odds: {done:4.0%} after {now - start:.0f} s. Ctrl-C stops it."
            click.echo(f"\r{line}" if live else line, err=True, nl=not live)

    try:
        yield progress
    except KeyboardInterrupt:
        say("Stopped. Ask about a shorter time, or sample with `--trials 1000`.", err=True)
        raise SystemExit(130) from None
    finally:
        if live and time.monotonic() - start >= _QUIET_SECONDS:
            click.echo("\r\x1b[K", err=True, nl=False)
