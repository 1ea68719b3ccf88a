"""The `tune` command."""

from fractions import Fraction
from pathlib import Path
from typing import Any

import click

import rulewright
from rulewright import GivenError, Tuning, to_text
from rulewright.api.rules import formula_warnings
from rulewright.api.scenarios import has_time_of_day
from rulewright.api.summaries import point_label
from rulewright.api.text import Units, counted
from rulewright.api.varying.tuning import Point
from rulewright.api.writing import house_rule_path, require_new, write_changes, write_file
from rulewright.cli import options
from rulewright.cli.odds import chart_kind, odds_flags, showing_progress, warn_of_time
from rulewright.cli.odds.results import NOISE, Wording, say_sampling
from rulewright.cli.odds.tables import bar, say_failures, say_rows
from rulewright.cli.options import Words
from rulewright.cli.output import say, say_diagnostics, say_json, say_wrapped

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
def command(
    source: str,
    formula: str,
    out: str | None,
    duration: str | None,
    starts: str | None,
    house: Words,
    chart: str | None,
    units: Units,
    as_json: bool,
    **flags: Any,
) -> None:
    """Find the --vary value that comes nearest a --target."""
    if not flags["vary"]:
        raise click.UsageError('Name what to tune, as in --vary "NAME=20 min to 60 min by 5 min".')
    kind, path = chart_kind(chart), _new_file(out)
    flags["seed"] = flags["seed"] or 0
    scenario = rulewright.load_scenario(source, *house, duration=duration, starts=starts)
    with showing_progress() as progress:
        tuning = scenario.tune(formula, progress=progress, **flags)
    say_diagnostics(formula_warnings(scenario.rules, formula))
    words = Wording(tuning, units)
    if as_json:
        say_json(tuning.to_json())
    else:
        _say_tuning(tuning, words, has_time_of_day(scenario))
    warn_of_time(scenario, (formula,), duration, flags["do"])
    if chart:
        from rulewright.cli.odds.result_charts import tuning_chart

        write_file(chart, tuning_chart(tuning, words, scenario.title, kind))
    if path:
        if tuning.change is None:
            message = f"`{path}` was not written: a house rule cannot give that value here."
            hint = (
                "It can only change a default, which a scenario's own value or `--set` overrides."
            )
            raise GivenError("cannot-write", message, None, hint)
        comment = _comment(tuning, words, _question(source, duration, starts, flags))
        write_changes(path, scenario.rules, tuning.change, comment)
        say(f"Wrote {path}.", err=as_json)


def _new_file(out: str | None) -> Path | None:
    if out is None:
        return None
    if (path := house_rule_path(out)) is None:
        raise click.BadParameter("Name a file, such as tuned.yaml.", param_hint="--out")
    require_new(path)
    return path


def _question(source: str, duration: str | None, starts: str | None, flags: dict[str, Any]) -> str:
    def settings(values: dict[Any, Any]) -> str:
        return ", ".join(f"{name.text} {value.span.text}" for name, value in values.items())

    parts = {
        "in": source,
        "for": duration,
        "starting at": starts,
        "with": settings(flags["given"]),
        "taking": f"{flags['do'] or ''} {settings(flags['arguments'])}".strip(),
    }
    return ", ".join(f"{word} {part}" for word, part in parts.items() if part)


def _comment(tuning: Tuning, words: Wording, question: str) -> list[str]:
    best, target = tuning.best, words.target(tuning.target)
    how = f"in {best.trials:,} sampled games" if best.trials else "by exact odds"
    lines = [
        f"Tuned so that the {words.measure} of `{words.subject}` is about {target},",
        f"{question}.",
        f"This gives {words.with_interval(best)} {how}.",
    ]
    return lines + ["Nothing that was tried came near the target."] * (not tuning.near)


def _values(tuning: Tuning, point: Point) -> list[Any]:
    return list(point.value) if tuning.varied[1:] else [point.value]


def _label(tuning: Tuning, point: Point, units: Units) -> str:
    return point_label(tuning.varied, _values(tuning, point), units)


def _say_tuning(tuning: Tuning, words: Wording, has_time_of_day: bool) -> None:
    units, best = words.units, tuning.best
    say(f"{words.subject}, tuned for a {words.measure} of {words.target(tuning.target)}", bold=True)
    shown = _worth_showing(tuning)
    say_rows([[*tuning.varied, words.measure], *_rows(tuning, shown, words)])
    if left_out := len(tuning.points) - len(shown):
        say(f"  and {counted(left_out, 'value')} further from the target, which `--json` lists")
    say()
    words.say_curves({_label(tuning, best, units): best}, has_time_of_day=has_time_of_day)
    say_failures([(_label(tuning, p, units), p.error) for p in tuning.points if p.error])
    say_wrapped(
        f"Nearest: {_label(tuning, best, units)} gives {words.with_interval(best)}.", bold=True
    )

    def short(point: Point) -> str:
        return " with ".join(to_text(value, units) for value in _values(tuning, point))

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
        say_wrapped(_miss(tuning, words))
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
        values = [to_text(value, words.units) for value in _values(tuning, point)]
        mark = ["← nearest"] * (point is tuning.best)
        rows.append([*values, words.with_interval(point), bar(share, _BAR), *mark])
    return rows


def _miss(tuning: Tuning, words: Wording) -> str:
    results = [point.result for point in tuning.points if point.result is not None]
    lower = [result for result in results if result < tuning.target]
    higher = [result for result in results if result > tuning.target]
    intervals = (point.interval for point in tuning.points if point.interval)
    if any(low <= tuning.target <= high for low, high in intervals):
        return f"Too few games were sampled to tell what comes near {words.target(tuning.target)}."
    lead = f"Nothing in this range comes near {words.target(tuning.target)}"
    if lower and higher:
        jump = f"{words.figure(max(lower))} to {words.figure(min(higher))}"
        return f"{lead}: the results jump from {jump}. Try smaller steps, or another figure."
    if len(set(results)) == 1 and results[1:]:
        return f"{lead}: every value gives the same. `rulewright sensitivity` shows what matters."
    return f"{lead}: every result is {'lower' if lower else 'higher'}. Try a wider range."
