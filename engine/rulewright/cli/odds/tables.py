"""Odds in the terminal: percentages and bars."""

from fractions import Fraction

from rulewright import Distribution, to_text
from rulewright.api.comparison import Sides
from rulewright.api.distributions import interval
from rulewright.api.summaries import TIME, Measure, Panel, groups, headlines, is_numeric, panels
from rulewright.api.text import Units, decimal, printable, show_clock, show_duration
from rulewright.cli.output import say

_EIGHTHS = " ▏▎▍▌▋▊▉"
_BAR = 30
_DAY = 86400


def say_odds(sides: Sides, units: Units, *, has_time_of_day: bool) -> None:
    for panel in panels(sides, units):
        who = panel.name and f"{panel.name}: "
        say(f"{who}{panel.formula}{f', with {panel.case}' if panel.case else ''}", bold=True)
        _say_rows(
            _along_axis(panel, units, has_time_of_day) if panel.axis else _at_the_end(panel, units)
        )
        say()
    cases = [case for odds in sides.values() for _, case in odds.points] or [*sides.values()]
    if trials := max(case.trials or 0 for case in cases):
        exact = "" if all(case.trials for case in cases) else " The figures without one are exact."
        say(f"Sampled from {trials:,} games. Each 95% interval is in brackets.{exact}")
    else:
        say("These odds are exact.")


def _percent(chance: Fraction | float) -> str:
    """What is merely unlikely is never shown as impossible, nor the likely as certain."""
    if chance in (0, 1):
        return f"{int(chance) * 100}%"
    shown = f"{float(chance) * 100:.2f}%"
    return {"0.00%": "<0.01%", "100.00%": ">99.99%"}.get(shown, shown)


def _figure(measure: Measure, number: Fraction) -> str:
    return _percent(number) if measure.is_chance else f"{decimal(number, 2)} {measure.unit}".strip()


def _bar(share: Fraction, width: int) -> str:
    whole, eighths = divmod(round(share * width * 8), 8)
    return f"{'█' * whole}{_EIGHTHS[eighths].strip()}".ljust(width)


def _cells(measure: Measure, sides: list[Distribution]) -> list[str]:
    """One side's figure, or both sides' and their difference."""
    numbers, cells = [*map(measure.of, sides)], []
    for number, side in zip(numbers, sides, strict=True):
        cells.append(_figure(measure, number))
        if side.trials and measure.is_chance:
            cells[-1] += f" ({' to '.join(map(_percent, interval(float(number), side.trials)))})"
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
        bars = [_bar(group.of(side) / tallest, _BAR // len(sides)) for side in sides]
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
    # A clock's `day 2, 0:00` would be misread as two days, and `1:00` as the time of day.
    show_time = show_duration if has_time_of_day or max(panel.points) >= _DAY else show_clock
    for key, point in panel.points.items():
        sides = [line[key] for line in panel.lines.values()]
        cells = [cell for measure in measures for cell in _cells(measure, sides)]
        shares = [(drawn.of(side) - low) / (high - low or 1) for side in sides]
        label = show_time(point) if panel.axis is TIME else to_text(point, units)
        rows.append([label, *cells, *(_bar(share, _BAR // len(sides)) for share in shares)])
    return rows


def _say_rows(rows: list[list[str]]) -> None:
    rows = [[printable(cell) for cell in row] for row in rows]
    widths = [max(len(row[n]) for row in rows if row[n:]) for n in range(max(map(len, rows)))]
    for row in rows:
        say(
            "".join(f"  {cell:>{width}}" for cell, width in zip(row, widths, strict=False)).rstrip()
        )
