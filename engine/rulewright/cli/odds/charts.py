"""Odds as a picture, with a chart for each formula."""

import io
import warnings
from itertools import groupby
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.ticker import MaxNLocator

from rulewright import Distribution, Quantity, to_text
from rulewright.api.text import Units, printable
from rulewright.cli.odds.measures import amount, groups, is_numeric, measures
from rulewright.cli.odds.panels import TIME, Panel, Sides, panels
from rulewright.model.commands import SOLO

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
_MOST_MARKED = 25


def chart(sides: Sides, title: str, house: str, kind: str, units: Units) -> bytes:
    """`kind` is `svg` or `png`, and `house` is what the legend calls the house rules."""
    charts = [[*some] for _, some in groupby(panels(sides, units), lambda one: one.formula)]
    names = {"": "", "base": "base rules", "house": house}
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # a script that the font lacks
        figure = Figure(
            (8, 0.6 + 3.6 * len(charts)), layout=ConstrainedLayoutEngine(h_pad=0.1, w_pad=0.1)
        )
        figure.suptitle(printable(title), fontweight="bold")
        for number, some in enumerate(charts, 1):
            axes = figure.add_subplot(len(charts), 1, number)
            axes.grid(axis="y", color="#dddddd")
            (_curves if some[0].axis else _bars)(axes, some, names, units)
            handles, labels = axes.get_legend_handles_labels()
            if len(labels) > 1:
                axes.legend(handles, labels, loc="upper left", bbox_to_anchor=(1, 1))
        trials = max(one.trials or 0 for some in charts for p in some for one in p.distributions)
        note = f"Sampled from {trials:,} games" if trials else "Exact odds"
        figure.supxlabel(note, fontsize="small", color="#555555", x=0.99, ha="right")
        picture = io.BytesIO()
        figure.savefig(
            picture, format=kind, dpi=110, metadata={"Date": None} if kind == "svg" else None
        )
    return picture.getvalue()


def _label(*words: str) -> str:
    # The legend leaves out a label that starts with an underscore.
    return printable(", ".join(word for word in words if word and word != SOLO)).lstrip("_") or " "


def _as_chance(axes: Axes, label: str) -> None:
    axes.set_ylabel(printable(label))
    axes.yaxis.set_major_formatter(lambda share, _: f"{share * 100:g}%")


def _bars(axes: Axes, some: list[Panel], names: dict[str, str], units: Units) -> None:
    found = groups([one for panel in some for one in panel.distributions], units)
    sets = [(n, p, side, one) for n, p in enumerate(some) for side, (one,) in p.sides.items()]
    width = 0.8 / len(sets)
    for number, (person, panel, side, one) in enumerate(sets):
        places = [at - 0.4 + width * (number + 0.5) for at in range(len(found))]
        colour = _COLOURS[(person if len(some) > 1 else number) % len(_COLOURS)]
        axes.bar(
            places,
            [float(group.share(one)) for group in found],
            width,
            color=colour,
            alpha=0.45 if side == "base" and len(some) > 1 else 1,
            label=_label(panel.who, names[side]),
        )
    labels = [printable(group.label) for group in found]
    slant: Any = {"rotation": 45, "ha": "right"} if sum(map(len, labels)) > 55 else {}
    axes.set_xticks(range(len(found)), labels, **slant)
    axes.set_xlabel(printable(some[0].formula))
    _as_chance(axes, "chance")


def _curves(axes: Axes, some: list[Panel], names: dict[str, str], units: Units) -> None:
    everything = [one for panel in some for one in panel.distributions]
    numeric, formula = is_numeric(everything), some[0].formula
    found = measures(everything, units)[: 1 if numeric else None]
    lines = [(panel, side, one) for panel in some for side, one in panel.sides.items()]
    start, alone = 0, len(some) * len(found) == 1
    for number, (panel, side, line) in enumerate(lines):
        places = _axis(axes, panel, max(some, key=lambda one: len(one.points)), units)
        for count, measure in enumerate(found):
            shade = number if alone else some.index(panel) * len(found) + count
            colour = _COLOURS[shade % len(_COLOURS)]
            axes.plot(
                places,
                [float(one) for one in measure.numbers[start : start + len(line)]],
                color=colour,
                linestyle="--" if side == "base" else "-",
                marker="o" if len(places) <= _MOST_MARKED else None,
                markersize=3.5,
                clip_on=False,
                label=_label(panel.who, panel.case, measure.label * (len(found) > 1), names[side]),
            )
            if numeric and alone:
                low, high = _middle(line, units)
                axes.fill_between(places, low, high, color=colour, alpha=0.12, linewidth=0)
        start += len(line)
    if numeric:
        unit = f" ({found[0].unit})" if found[0].unit else ""
        axes.set_ylabel(printable(f"mean {formula}{unit}"))
        axes.set_title("shaded: the middle 80% of games" * alone, loc="left", fontsize="small")
    else:
        _as_chance(axes, f"chance of {formula}")
        axes.set_ylim(bottom=0)


def _middle(line: list[Distribution], units: Units) -> list[list[float]]:
    return [[float(amount(one.quantile(share), units)[0]) for one in line] for share in (0.1, 0.9)]


def _axis(axes: Axes, panel: Panel, longest: Panel, units: Units) -> list[float]:
    if panel.axis is TIME:
        name, size = next(
            one for one in _TIME_UNITS if longest.points[-1] >= 2 * one[1] or one[1] == 1
        )
        axes.set_xlabel(f"game time ({name})")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        return [point / size for point in panel.points]
    first = panel.points[0]
    if isinstance(first, Quantity) or (hasattr(first, "denominator") and type(first) is not bool):
        unit = amount(first, units)[1]
        axes.set_xlabel(printable(f"{panel.axis} ({unit})" if unit else f"{panel.axis}"))
        return [float(amount(point, units)[0]) for point in panel.points]
    axes.set_xlabel(printable(f"{panel.axis}"))
    axes.set_xticks(
        range(len(panel.points)), [printable(to_text(one, units)) for one in panel.points]
    )
    return [*range(len(panel.points))]
