"""What `tune` and `sensitivity` both do and print."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

import rulewright
from rulewright import Scenario, Sensitivity, Tuning, to_text
from rulewright.api.rules import formula_warnings
from rulewright.api.scenarios import has_time_of_day
from rulewright.api.text import Units
from rulewright.api.varying.results import Result
from rulewright.api.varying.sensitivity import Change
from rulewright.api.varying.wording import NOISE, Wording
from rulewright.api.writing import write_file
from rulewright.cli.odds import chart_kind, showing_progress, warn_of_time
from rulewright.cli.odds.tables import say_method, say_rows, time_shower
from rulewright.cli.options import Words
from rulewright.cli.output import say, say_diagnostics, say_json

A = TypeVar("A", Tuning, Sensitivity)


def ask_and_report(
    ask: Callable[..., A],
    say_text: Callable[[A, Wording, bool], None],
    source: str,
    formula: str,
    *,
    duration: str | None,
    starts: str | None,
    house: Words,
    chart: str | None,
    units: Units,
    as_json: bool,
    **flags: Any,
) -> tuple[Scenario, A]:
    """`ask` is a method of `Scenario`. The keywords are those of `odds_flags`."""
    kind = chart_kind(chart)
    flags["seed"] = flags["seed"] or 0
    scenario = rulewright.load_scenario(source, *house, duration=duration, starts=starts)
    with showing_progress() as progress:
        found = ask(scenario, formula, progress=progress, **flags)
    say_diagnostics(formula_warnings(scenario.rules, formula))
    words = Wording(found, units)
    if as_json:
        say_json(found.to_json())
    else:
        say_text(found, words, has_time_of_day(scenario))
    warn_of_time(scenario, (formula,), duration, flags["do"])
    if chart:
        from rulewright.cli.odds.result_charts import tornado_chart, tuning_chart

        if isinstance(found, Tuning):
            write_file(chart, tuning_chart(found, words, scenario.title, kind))
        else:
            write_file(chart, tornado_chart(found, words, scenario.title, kind))
    return scenario, found


def say_curves(words: Wording, curves: Mapping[str, Result], *, has_time_of_day: bool) -> None:
    times = sorted({at for curve in curves.values() for at in curve.series})
    if not times:
        return
    show_time, rows = (
        time_shower(times[-1], has_time_of_day=has_time_of_day),
        [["time", *curves]],
    )
    for at in times:
        found = (curve.series.get(at) for curve in curves.values())
        rows.append([show_time(at), *("-" if n is None else words.figure(n) for n in found)])
    say_rows(rows)
    say()


def say_sampling(results: Sequence[Result]) -> None:
    trials = [found.trials for found in results if not found.error]
    say_method(trials)
    if any(trials):
        say(f"Each point met the same dice. What is {NOISE} may be chance: try more `--trials`.")


def changed(change: Change, units: Units) -> tuple[str, str]:
    """What is changed, and how."""
    what = f"{change.who}'s {change.path}" if change.who else change.path
    before, after = change.before, change.after
    if (
        isinstance(before, list)
        and isinstance(after, list)
        and after[len(before) :]
        and after[: len(before)] == before
    ):
        return what, f"+ {to_text(after[len(before) :], units)}"
    start = "" if before is None else f"{to_text(before, units)} "
    return what, f"{start}→ {to_text(after, units)}"
