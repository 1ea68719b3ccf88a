"""Odds in the terminal: percentages and bars."""

from fractions import Fraction

from rulewright import Distribution, to_text
from rulewright.api.distributions import interval
from rulewright.api.text import Units, printable, show_clock, show_duration
from rulewright.cli.odds.measures import Measure, groups, is_numeric, measures, percent
from rulewright.cli.odds.panels import TIME, Panel, Sides, panels
from rulewright.cli.output import say
from rulewright.model.commands import SOLO

_EIGHTHS = " ▏▎▍▌▋▊▉"
_BAR = 30
_DAY = 86400


def say_odds(sides: Sides, units: Units) -> None:
    for panel in panels(sides, units):
        who = "" if panel.who == SOLO else f"{panel.who}: "
        say(f"{who}{panel.formula}{f', with {panel.case}' if panel.case else ''}", bold=True)
        _say_rows(_along_axis(panel, units) if panel.axis else _at_the_end(panel, units))
        say()
    everything = [one for odds in sides.values() for one in (odds, *(p for _, p in odds.points))]
    if trials := max(one.trials or 0 for one in everything):
        exact = (
            " The figures without one are exact." if not all(o.trials for o in everything) else ""
        )
        say(f"Sampled from {trials:,} games. Each 95% interval is in brackets.{exact}")
    else:
        say("These odds are exact.")


def _time(seconds: int, panel: Panel) -> str:
    """A clock's `day 2, 0:00` would be misread as two days."""
    return show_duration(seconds) if panel.points[-1] >= _DAY else show_clock(seconds)


def _bar(share: Fraction, width: int) -> str:
    whole, eighths = divmod(round(share * width * 8), 8)
    return f"{'█' * whole}{_EIGHTHS[eighths].strip()}".ljust(width)


def _cell(measure: Measure, number: Fraction, of: Distribution) -> str:
    words = measure.words(number)
    if of.trials and measure.unit is None:
        return f"{words} ({' to '.join(map(percent, interval(float(number), of.trials)))})"
    return words


def _cells(measure: Measure, numbers: list[Fraction], of: list[Distribution]) -> list[str]:
    """One side's figure, or both sides' and their difference."""
    cells = [_cell(measure, number, one) for number, one in zip(numbers, of, strict=True)]
    return cells + ([measure.words(numbers[1] - numbers[0], signed=True)] if numbers[1:] else [])


def _at_the_end(panel: Panel, units: Units) -> list[list[str]]:
    sides = panel.distributions
    found = [Measure(one.label, [*map(one.share, sides)], None) for one in groups(sides, units)]
    tallest = max(max(one.numbers) for one in found) if is_numeric(sides) else 1
    rows = [["", *panel.sides, "difference", *(f"{side:{_BAR // 2}}" for side in panel.sides)]]
    rows = rows if len(sides) > 1 else []
    for one in found:
        bars = [_bar(number / tallest, _BAR // len(sides)) for number in one.numbers]
        rows.append([one.label, *_cells(one, one.numbers, sides), *bars])
    for one in measures(sides, units) if is_numeric(sides) and len(found) > 1 else []:
        rows.append([one.label, *_cells(one, one.numbers, sides)])
    return rows


def _along_axis(panel: Panel, units: Units) -> list[list[str]]:
    everything, count = panel.distributions, len(panel.points)
    found = measures(everything, units)
    heads = ["{} base", "{} house", "difference"] if len(panel.sides) > 1 else ["{}"]
    labels = ["" if one.label == "yes" and len(heads) > 1 else one.label for one in found]
    rows = [[panel.axis or "", *(head.format(one).strip() for one in labels for head in heads)]]
    drawn = found[0].numbers
    ends = [*drawn, Fraction(0), Fraction(found[0].unit is None)]
    low, high = min(ends), max(ends)
    for number, point in enumerate(panel.points):
        of = everything[number::count]
        cells = [cell for one in found for cell in _cells(one, one.numbers[number::count], of)]
        shares = [(one - low) / (high - low or 1) for one in drawn[number::count]]
        label = _time(point, panel) if panel.axis is TIME else to_text(point, units)
        rows.append([label, *cells, *(_bar(one, _BAR // len(shares)) for one in shares)])
    return rows


def _say_rows(rows: list[list[str]]) -> None:
    rows = [[printable(cell) for cell in row] for row in rows]
    widths = [max(len(row[n]) for row in rows if row[n:]) for n in range(max(map(len, rows)))]
    for row in rows:
        say(
            "".join(f"  {cell:>{width}}" for cell, width in zip(row, widths, strict=False)).rstrip()
        )
