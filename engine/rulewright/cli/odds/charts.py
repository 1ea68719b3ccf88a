"""Odds as a picture, with a chart for each formula."""

import io
import warnings
from fractions import Fraction
from itertools import groupby
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.ticker import MaxNLocator

from rulewright import Quantity, to_text
from rulewright.api import summaries
from rulewright.api.comparison import Sides
from rulewright.api.summaries import TIME, Panel, number_in
from rulewright.api.text import Units, printable

# Okabe and Ito's colours, which colour-blind readers can tell apart.
_COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
_STYLE: Any = {
    "text.parse_math": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "rulewright",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "legend.frameon": False,
}
_TIME_UNITS = (("days", 86400), ("hours", 3600), ("minutes", 60), ("seconds", 1))
_LONGEST_TICK = 48
_MOST_MARKED = 25


def chart(sides: Sides, title: str, house: str, kind: str, units: Units) -> bytes:
    """`kind` is `svg` or `png`, and `house` is what the legend calls the house rules."""
    panels = [*summaries.panels(sides, units)]
    charts = [[*group] for _, group in groupby(panels, lambda panel: panel.formula)]
    names = {"": "", "base": "base rules", "house": house}
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # a script that the font lacks
        figure = Figure(
            (8, 0.6 + 3.6 * len(charts)), layout=ConstrainedLayoutEngine(h_pad=0.1, w_pad=0.1)
        )
        figure.suptitle(printable(title), fontweight="bold")
        for number, group in enumerate(charts, 1):
            axes = figure.add_subplot(len(charts), 1, number)
            axes.grid(axis="y", color="#dddddd")
            (_curves if group[0].axis else _bars)(axes, group, names, units)
            handles, labels = axes.get_legend_handles_labels()
            if len(labels) > 1:
                axes.legend(handles, labels, loc="upper left", bbox_to_anchor=(1, 1))
        trials = max(odds.trials or 0 for panel in panels for odds in panel.distributions)
        note = f"Sampled from {trials:,} games" if trials else "Exact odds"
        figure.supxlabel(note, fontsize="small", color="#555555", x=0.99, ha="right")
        picture = io.BytesIO()
        figure.savefig(
            picture, format=kind, dpi=110, metadata={"Date": None} if kind == "svg" else None
        )
    return picture.getvalue()


def _label(*words: str) -> str:
    # The legend leaves out a label that starts with an underscore.
    return printable(", ".join(filter(None, words))).lstrip("_") or " "


def _tick(label: str) -> str:
    """A long list would leave the chart no room."""
    return printable(label if len(label) <= _LONGEST_TICK else f"{label[: _LONGEST_TICK - 1]}…")


def _as_chance(axes: Axes, label: str) -> None:
    axes.set_ylabel(printable(label))
    axes.yaxis.set_major_formatter(lambda share, _: f"{share * 100:g}%")


def _bars(axes: Axes, panels: list[Panel], names: dict[str, str], units: Units) -> None:
    groups = summaries.groups([odds for panel in panels for odds in panel.distributions], units)
    series = [(person, side) for person, panel in enumerate(panels) for side in panel.lines]
    width, is_party = 0.8 / len(series), len(panels) > 1
    for number, (person, side) in enumerate(series):
        axes.bar(
            [at - 0.4 + width * (number + 0.5) for at in range(len(groups))],
            [float(group.of(panels[person].lines[side][0])) for group in groups],
            width,
            color=_COLOURS[(person if is_party else number) % len(_COLOURS)],
            alpha=0.45 if side == "base" and is_party else 1,
            label=_label(panels[person].name, names[side]),
        )
    labels = [_tick(group.label) for group in groups]
    slant: Any = {"rotation": 45, "ha": "right"} if sum(map(len, labels)) > 55 else {}
    axes.set_xticks(range(len(groups)), labels, **slant)
    axes.set_xlabel(printable(panels[0].formula))
    _as_chance(axes, "chance")


def _curves(axes: Axes, panels: list[Panel], names: dict[str, str], units: Units) -> None:
    everything = [odds for panel in panels for odds in panel.distributions]
    numeric, formula = summaries.is_numeric(everything), panels[0].formula
    measures = summaries.headlines(everything, units)[: 1 if numeric else None]
    unit, alone = measures[0].unit, len(panels) * len(measures) == 1
    longest = max(panels, key=lambda panel: len(panel.points))
    series = [(row, panel, side) for row, panel in enumerate(panels) for side in panel.lines]
    for number, (row, panel, side) in enumerate(series):
        places = _axis(axes, panel, max(longest.points), units)
        line = [panel.lines[side][key] for key in panel.points]
        for count, measure in enumerate(measures):
            colour = _COLOURS[(number if alone else row * len(measures) + count) % len(_COLOURS)]
            what = measure.label if len(measures) > 1 else ""
            axes.plot(
                places,
                [float(measure.of(odds)) for odds in line],
                color=colour,
                linestyle="--" if side == "base" else "-",
                marker="o" if len(places) <= _MOST_MARKED else None,
                markersize=3.5,
                clip_on=False,
                label=_label(panel.name, panel.case, what, names[side]),
            )
            if numeric and alone:
                low, high = (
                    [float(number_in(odds.quantile(share), unit)) for odds in line]
                    for share in (0.1, 0.9)
                )
                axes.fill_between(places, low, high, color=colour, alpha=0.12, linewidth=0)
    if numeric:
        axes.set_ylabel(_with_unit(f"mean {formula}", unit))
        axes.set_title("shaded: the middle 80% of games" * alone, loc="left", fontsize="small")
    else:
        _as_chance(axes, f"chance of {formula}")
        axes.set_ylim(bottom=0)


def _with_unit(label: str, unit: str) -> str:
    return printable(f"{label} ({unit})" if unit else label)


def _axis(axes: Axes, panel: Panel, end: int, units: Units) -> list[float]:
    """Labels the axis, and gives each point's place on it."""
    points = [*panel.points.values()]
    if panel.axis is TIME:
        name, size = next(unit for unit in _TIME_UNITS if end >= 2 * unit[1] or unit[1] == 1)
        axes.set_xlabel(f"game time ({name})")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        return [point / size for point in points]
    unit = summaries.unit_of(points[0], units)
    axes.set_xlabel(_with_unit(f"{panel.axis}", unit))
    if type(points[0]) in (Quantity, int, Fraction):
        return [float(number_in(point, unit)) for point in points]
    axes.set_xticks(range(len(points)), [_tick(to_text(point, units)) for point in points])
    return [*range(len(points))]
