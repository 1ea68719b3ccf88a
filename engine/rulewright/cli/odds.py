"""The commands `odds` and `compare`."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

import rulewright
from rulewright.cli import options
from rulewright.cli.odds_tables import say_odds
from rulewright.cli.options import Words
from rulewright.cli.output import say, say_json, write_file
from rulewright.cli.panels import Sides
from rulewright.loading.yaml.nodes import Items
from rulewright.loading.yaml.reader import yaml_value
from rulewright.odds.solver import share_of
from rulewright.values.unit_table import UnitSystem

_QUIET_SECONDS = 1
_SECONDS_A_LINE = 5


def _command(name: str, about: str) -> click.Command:
    """The two commands take the same flags."""
    comparing = name == "compare"

    @click.command(name, help=about)
    @options.source
    @options.formulas
    @options.duration
    @options.house
    @options.settings
    @options.who
    @click.option("--every", metavar="DURATION", help="Give the curve over time.")
    @click.option("--vary", metavar="NAME=V1,V2,...", help="Sweep an input.")
    @click.option("--trials", type=click.IntRange(1), help="Sample so many games.")
    @options.seed
    @click.option("--chart", metavar="FILE", help="Write an SVG or PNG picture.")
    @options.units
    @options.as_json
    def command(
        source: str,
        formulas: Words,
        duration: str | None,
        house: Words,
        settings: Words,
        who: Words,
        every: str | None,
        vary: str | None,
        trials: int | None,
        seed: int | None,
        chart: str | None,
        units: UnitSystem | None,
        as_json: bool,
    ) -> None:
        if comparing and not house:
            raise click.UsageError(
                "Name the house rules: rulewright compare BASE FORMULA --house FILE"
            )
        draw = _chart_writer(chart) if chart else None
        given, sweep = options.given(settings), _sweep(vary)
        scenario = rulewright.load_scenario(source, *house, duration=duration)
        scenarios = {"": scenario}
        if comparing:
            scenarios = {
                "base": rulewright.load_scenario(source, duration=duration),
                "house": scenario,
            }
        flags: dict[str, Any] = {"who": who, "every": every, "trials": trials, "seed": seed or 0}
        sides: Sides = {}
        with _showing_progress() as progress:
            for number, (side, one) in enumerate(scenarios.items()):
                share = share_of(progress, number, len(scenarios))
                known, varied = (_known_to(one, scenario, values) for values in (given, sweep))
                sides[side] = one.odds(
                    *formulas, given=known, vary=varied or None, progress=share, **flags
                )
        if sweep and comparing and not sides["base"].varied:
            sides["base"] = _level(sides["base"], sides["house"])
        if draw and chart:
            kind, names = (
                Path(chart).suffix[1:].lower(),
                " + ".join(Path(one).stem for one in house),
            )
            write_file(chart, draw(sides, scenario.title, names, kind, units))
        if as_json:
            data = {side: odds.to_json() for side, odds in sides.items()}
            say_json(data if comparing else data[""])
        else:
            say_odds(sides, units)
            if (
                duration is None
                and not scenario._document.is_scenario
                and scenario._moves(formulas)
            ):
                say("No time has passed. Add `--for 8h`, or another time.", err=True)

    return command


odds = _command("odds", "Give the exact odds of each formula.")
compare = _command("compare", "Give those odds without and with the --house rules.")


def _sweep(vary: str | None) -> dict[Any, Any]:
    if vary is None:
        return {}
    name, equals, values = vary.partition("=")
    if not equals or not name.strip():
        raise click.BadParameter(f"Write NAME=V1,V2,..., not {vary!r}.", param_hint="--vary")
    listed = yaml_value(
        f"[{values.replace(',', ', ')}]", f"--vary {name.strip()}", rulewright.Limits()
    )
    return {name.strip(): listed if isinstance(listed, Items) else [listed]}


def _known_to(
    side: rulewright.Scenario, whole: rulewright.Scenario, values: dict[Any, Any]
) -> dict[Any, Any]:
    """The base goes without an input that only the house rules have."""
    return {
        name: one for name, one in values.items() if side._takes(name) or not whole._takes(name)
    }


def _level(base: rulewright.Odds, house: rulewright.Odds) -> rulewright.Odds:
    """The base's odds at each value of an input that means nothing to it."""
    points = [(value, base) for value, _ in house.points]
    return rulewright.Odds(base.party, base.trials, base.series, house.varied, points)


def _chart_writer(file: str) -> Callable[..., bytes]:
    if Path(file).suffix.lower() not in (".svg", ".png"):
        raise click.BadParameter("Name a file that ends in .svg or .png.", param_hint="--chart")
    try:
        from rulewright.cli.odds_charts import chart
    except ModuleNotFoundError as error:
        raise options.missing_extra("A chart", "chart", error) from None
    return chart


@contextmanager
def _showing_progress() -> Iterator[Callable[[float], None]]:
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
