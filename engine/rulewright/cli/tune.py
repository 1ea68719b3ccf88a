"""The `tune` command."""

from fractions import Fraction
from pathlib import Path
from typing import Any

import click

from rulewright import GivenError, Scenario, Tuning, to_text
from rulewright.api.summaries import point_label
from rulewright.api.text import Units, counted
from rulewright.api.varying.tuning import Point, values_at
from rulewright.api.varying.wording import NOISE, Wording, comment, miss
from rulewright.api.writing import house_rule_path, require_new, write_changes
from rulewright.cli import options
from rulewright.cli.odds import odds_flags
from rulewright.cli.odds.results import ask_and_report, say_curves, say_sampling
from rulewright.cli.odds.tables import bar, say_failures, say_rows
from rulewright.cli.output import say, say_wrapped

_MOST_ROWS, _MOST_NAMED, _BAR = 45, 6, 24


@click.command("tune")
@options.source
@options.formula
@click.option(
    "--target",
    required=True,
    metavar="RESULT",
    help="The chance to aim for, as in 10%, or the mean.",
)
@click.option("--out", metavar="FILE", help="Write the best value as a new house rule.")
@odds_flags
def command(out: str | None, **flags: Any) -> None:
    """Find the --vary value that comes nearest a --target."""
    if not flags["vary"]:
        raise click.UsageError('Name what to tune, as in --vary "NAME=20 min to 60 min by 5 min".')
    path = _new_file(out)
    scenario, tuning = ask_and_report(Scenario.tune, _say_tuning, **flags)
    if path:
        if tuning.change is None:
            message = f"`{path}` was not written: a house rule cannot give that value here."
            hint = (
                "It can only change a default, which a scenario's own value or `--set` overrides."
            )
            raise GivenError("cannot-write", message, None, hint)
        notes = comment(tuning, Wording(tuning, flags["units"]), _question(flags))
        write_changes(path, scenario.rules, tuning.change, notes)
        say(f"Wrote {path}.", err=flags["as_json"])


def _new_file(out: str | None) -> Path | None:
    if out is None:
        return None
    if (path := house_rule_path(out)) is None:
        raise click.BadParameter("Name a file, such as tuned.yaml.", param_hint="--out")
    require_new(path)
    return path


def _question(flags: dict[str, Any]) -> str:
    def settings(values: dict[Any, Any]) -> str:
        return ", ".join(f"{name.text} {value.span.text}" for name, value in values.items())

    parts = {
        "in": flags["source"],
        "for": flags["duration"],
        "starting at": flags["starts"],
        "with": settings(flags["given"]),
        "taking": f"{flags['do'] or ''} {settings(flags['arguments'])}".strip(),
    }
    return ", ".join(f"{word} {part}" for word, part in parts.items() if part)


def _label(tuning: Tuning, point: Point, units: Units) -> str:
    return point_label(tuning.varied, values_at(tuning, point), units)


def _say_tuning(tuning: Tuning, words: Wording, has_time_of_day: bool) -> None:
    units, best = words.units, tuning.best
    say(f"{words.subject}, tuned for a {words.measure} of {words.target(tuning.target)}", bold=True)
    shown = _worth_showing(tuning)
    say_rows([[*tuning.varied, words.measure], *_rows(tuning, shown, words)])
    if left_out := len(tuning.points) - len(shown):
        say(f"  and {counted(left_out, 'value')} further from the target, which `--json` lists")
    say()
    say_curves(words, {_label(tuning, best, units): best}, has_time_of_day=has_time_of_day)
    say_failures([(_label(tuning, p, units), p.error) for p in tuning.points if p.error])
    say_wrapped(
        f"Nearest: {_label(tuning, best, units)} gives {words.with_interval(best)}.", bold=True
    )

    def short(point: Point) -> str:
        return " with ".join(to_text(value, units) for value in values_at(tuning, point))

    def some(points: list[Point]) -> str:
        more = f" and {len(points) - _MOST_NAMED:,} more" if points[_MOST_NAMED:] else ""
        return "; ".join(map(short, points[:_MOST_NAMED])) + more

    if tuning.neighbours:
        beside = (
            f"{short(p)} {'gives ' * (not p.error)}{words.with_interval(p)}"
            for p in tuning.neighbours
        )
        say_wrapped(f"Next to it: {'; '.join(beside)}.")
    others = [point for point in tuning.points if point is not best]
    if unsure := [point for point in others if point.within_noise]:
        say_wrapped(f"{NOISE.capitalize()} of it: {some(unsure)}.")
    elif equal := [point for point in others if point.result == best.result]:
        say_wrapped(f"The same result: {some(equal)}.")
    if not tuning.near:
        say_wrapped(miss(tuning, words, "`rulewright sensitivity` shows what matters."))
    say_sampling(tuning.points)


def _worth_showing(tuning: Tuning) -> list[Point]:
    def distance(point: Point) -> tuple[bool, bool, Fraction]:
        is_named = any(point is other for other in (tuning.best, *tuning.neighbours))
        return not is_named, point.result is None, abs((point.result or 0) - tuning.target)

    nearest = {id(point) for point in sorted(tuning.points, key=distance)[:_MOST_ROWS]}
    return [point for point in tuning.points if id(point) in nearest]


def _rows(tuning: Tuning, points: list[Point], words: Wording) -> list[list[str]]:
    ends = [Fraction(0), *(point.result for point in points if point.result is not None)]
    low, high, rows = min(ends), max(ends), []
    for point in points:
        share = Fraction(0) if point.result is None else (point.result - low) / (high - low or 1)
        values = [to_text(value, words.units) for value in values_at(tuning, point)]
        mark = ["← nearest"] * (point is tuning.best)
        rows.append([*values, words.with_interval(point), bar(share, _BAR), *mark])
    return rows
