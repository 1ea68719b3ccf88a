"""Odds in the terminal: percentages and bars."""

from collections.abc import Callable
from fractions import Fraction
from itertools import groupby, product

from rulewright import Distribution, RulewrightError, to_text
from rulewright.api.comparison import Sides
from rulewright.api.distributions import interval
from rulewright.api.summaries import (
    TIME,
    Measure,
    Panel,
    every_point,
    groups,
    headlines,
    is_numeric,
    panels,
    points_of,
)
from rulewright.api.text import Units, decimal, printable, show_clock, show_duration
from rulewright.api.varying.wording import percent
from rulewright.cli.output import say, say_wrapped

_EIGHTHS = " ▏▎▍▌▋▊▉"
_BAR = 30
_DAY = 86400


def say_odds(sides: Sides, units: Units, *, has_time_of_day: bool) -> None:
    for _, group in groupby(panels(sides, units), lambda panel: (panel.formula, panel.who)):
        found = [*group]
        if found[0].across:
            _say_grid(found, units)
            continue
        for panel in found:
            _say_title(panel, f"with {panel.case}" if panel.case else "")
            say_rows(
                _along_axis(panel, units, has_time_of_day)
                if panel.axis
                else _at_the_end(panel, units)
            )
            say()
    points = [*every_point(sides, units)]
    say_failures([(label, case.error) for label, case in points if case.error])
    say_method([case.trials for _, case in points if not case.error])


def _say_title(panel: Panel, *more: str) -> None:
    who = panel.name and f"{panel.name}: "
    say(", ".join(filter(None, (f"{who}{panel.formula}", *more))), bold=True)


def say_failures(failures: list[tuple[str, RulewrightError]]) -> None:
    labels: dict[str, list[str]] = {}
    for label, error in failures:
        labels.setdefault(f"{error.message} [{error.code}]", []).append(label)
    if labels:
        say("These break the rules:")
        for message, (first, *others) in labels.items():
            say_wrapped(f"{first}{f' (and {len(others):,} more)' * bool(others)}: {message}", "  ")
        say()


def say_method(trials: list[int | None]) -> None:
    if most := max(count or 0 for count in trials):
        exact = "" if all(trials) else " The figures without one are exact."
        say(f"Sampled from {most:,} games. Each 95% interval is in brackets.{exact}")
    else:
        say("These odds are exact.")


def _say_grid(columns: list[Panel], units: Units) -> None:
    """A table for each side and figure, with the first varied thing down and the second across."""
    everything = [odds for panel in columns for odds in panel.distributions]
    measures = headlines(everything, units)[: 1 if is_numeric(everything) else None]
    down = points_of(columns)
    first, across = columns[0], [panel.across for panel in columns if panel.across]
    for side, measure in product(first.lines, measures):
        what = f"chance of {measure.label}" if measure.is_chance else measure.label
        _say_title(first, side, f"{what} by {first.axis} and {across[0][0]}")
        rows = [[first.axis or "", *(to_text(value, units) for _, value in across)]]
        for number, value in down.items():
            cases = (panel.lines[side].get(number) for panel in columns)
            cells = (_cells(measure, [odds])[0] if odds else "-" for odds in cases)
            rows.append([to_text(value, units), *cells])
        say_rows(rows)
        say()


def _figure(measure: Measure, number: Fraction) -> str:
    return percent(number) if measure.is_chance else f"{decimal(number, 2)} {measure.unit}".strip()


def bar(share: Fraction, width: int) -> str:
    whole, eighths = divmod(round(share * width * 8), 8)
    return f"{'█' * whole}{_EIGHTHS[eighths].strip()}".ljust(width)


def _cells(measure: Measure, sides: list[Distribution]) -> list[str]:
    """One side's figure, or both sides' and their difference."""
    numbers, cells = [*map(measure.of, sides)], []
    for number, side in zip(numbers, sides, strict=True):
        cells.append(_figure(measure, number))
        if side.trials and measure.is_chance:
            cells[-1] += f" ({' to '.join(map(percent, interval(float(number), side.trials)))})"
    if len(sides) > 1:
        change = numbers[1] - numbers[0]
        sign = "+" if change > 0 else "-" if change < 0 else ""
        cells.append(sign + _figure(measure, abs(change)))
    return cells


def _at_the_end(panel: Panel, units: Units) -> list[list[str]]:
    sides = panel.distributions
    found, numeric = groups(sides, units), is_numeric(sides)
    tallest = max(group.of(side) for group in found for side in sides) if numeric else 1
    heading = ["", *panel.lines, "difference", *(f"{side:{_BAR // 2}}" for side in panel.lines)]
    rows = [heading] if len(sides) > 1 else []
    for group in found:
        bars = [bar(group.of(side) / tallest, _BAR // len(sides)) for side in sides]
        rows.append([group.label, *_cells(group, sides), *bars])
    if numeric and len(found) > 1:
        rows += ([measure.label, *_cells(measure, sides)] for measure in headlines(sides, units))
    return rows


def _along_axis(panel: Panel, units: Units, has_time_of_day: bool) -> list[list[str]]:
    measures, comparing = headlines(panel.distributions, units), len(panel.lines) > 1
    heads = ["{} base", "{} house", "difference"] if comparing else ["{}"]
    labels = ["" if measure.label == "yes" and comparing else measure.label for measure in measures]
    rows = [[panel.axis or "", *(head.format(label).strip() for label in labels for head in heads)]]
    drawn = measures[0]
    ends = [*map(drawn.of, panel.distributions), Fraction(0), Fraction(drawn.is_chance)]
    low, high = min(ends), max(ends)
    show_time = time_shower(max(panel.points), has_time_of_day=has_time_of_day)
    for key, point in panel.points.items():
        sides = [line[key] for line in panel.lines.values()]
        cells = [cell for measure in measures for cell in _cells(measure, sides)]
        shares = [(drawn.of(side) - low) / (high - low or 1) for side in sides]
        label = show_time(point) if panel.axis is TIME else to_text(point, units)
        rows.append([label, *cells, *(bar(share, _BAR // len(sides)) for share in shares)])
    return rows


def time_shower(end: int, *, has_time_of_day: bool) -> Callable[[int], str]:
    """A clock's `day 2, 0:00` would be misread as two days, and `1:00` as the time of day."""
    return show_duration if has_time_of_day or end >= _DAY else show_clock


def say_rows(rows: list[list[str]]) -> None:
    rows = [[printable(cell) for cell in row] for row in rows]
    widths = [max(len(row[n]) for row in rows if row[n:]) for n in range(max(map(len, rows)))]
    for row in rows:
        say(
            "".join(f"  {cell:>{width}}" for cell, width in zip(row, widths, strict=False)).rstrip()
        )
