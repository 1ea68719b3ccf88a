"""Odds as a picture, with a chart for each formula."""

import io
import math
import warnings
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from itertools import groupby, product
from typing import Any, NamedTuple

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.ticker import MaxNLocator

from rulewright import to_text
from rulewright.api import summaries
from rulewright.api.comparison import Sides
from rulewright.api.summaries import TIME, Panel, number_in
from rulewright.api.text import Units, printable

# Okabe and Ito's colours, which colour-blind readers can tell apart.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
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
MOST_MARKED = 25
MOST_CURVES = 5
_MOST_TICKS = 13


def picture(
    title: str,
    drawings: Sequence[Callable[[Axes], None]],
    trials: int,
    kind: str,
    height: float = 3.6,
) -> bytes:
    """One chart under another. `kind` is `svg` or `png`."""
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # a script that the font lacks
        layout = ConstrainedLayoutEngine(h_pad=0.1, w_pad=0.1)
        figure = Figure((8, 0.6 + height * len(drawings)), layout=layout)
        figure.suptitle(printable(title), fontweight="bold")
        for number, draw in enumerate(drawings, 1):
            axes = figure.add_subplot(len(drawings), 1, number)
            axes.grid(axis="y", color="#dddddd")
            draw(axes)
            handles, labels = axes.get_legend_handles_labels()
            if len(labels) > 1:
                axes.legend(handles, labels, loc="upper left", bbox_to_anchor=(1, 1))
        note = f"Sampled from {trials:,} games" if trials else "Exact odds"
        figure.supxlabel(note, fontsize="small", color="#555555", x=0.99, ha="right")
        file = io.BytesIO()
        figure.savefig(
            file, format=kind, dpi=110, metadata={"Date": None} if kind == "svg" else None
        )
    return file.getvalue()


def chart(sides: Sides, title: str, house: str, kind: str, units: Units) -> bytes:
    """`house` is what the legend calls the house rules."""
    panels = [*summaries.panels(sides, units)]
    names = {"": "", "base": "base rules", "house": house}
    drawings: list[Callable[[Axes], None]] = []
    for _, found in groupby(panels, lambda panel: panel.formula):
        group = [*found]
        if not group[0].across:
            drawings.append(
                partial(_curves if group[0].axis else _bars, panels=group, names=names, units=units)
            )
            continue
        for _, own in groupby(group, lambda panel: panel.who):
            drawings += _grid([*own], names, units)
    trials = max((odds.trials or 0 for panel in panels for odds in panel.distributions), default=0)
    return picture(title, drawings, trials, kind)


def _grid(
    columns: list[Panel], names: dict[str, str], units: Units
) -> list[Callable[[Axes], None]]:
    """A family of curves while they can be told apart, and otherwise a heat map for each side."""
    everything = [odds for panel in columns for odds in panel.distributions]
    measures = summaries.headlines(everything, units)
    measures = measures[: 1 if summaries.is_numeric(everything) else None]
    if len(columns) * len(measures) <= MOST_CURVES:
        return [partial(_curves, panels=columns, names=names, units=units)]
    first, along = columns[0], summaries.points_of(columns)
    across = [panel.across for panel in columns if panel.across]
    maps: list[Callable[[Axes], None]] = []
    for measure, side in product(measures, first.lines):
        cells = [[panel.lines[side].get(n) for n in along] for panel in columns]
        what = f"chance of {first.formula}" if measure.is_chance else f"mean {first.formula}"
        case = measure.label if len(measures) > 1 else ""
        grid = Grid(
            [[measure.of(odds) if odds else None for odds in row] for row in cells],
            (first.axis or "", [to_text(value, units) for value in along.values()]),
            (across[0][0], [to_text(value, units) for _, value in across]),
            legend_label(first.name, with_unit(what, measure.unit), case, names[side]),
            measure.is_chance,
            [*map(measure.of, everything)],
        )
        maps.append(partial(heat_map, grid=grid))
    return maps


class Grid(NamedTuple):
    rows: list[list[Fraction | None]]
    """From the bottom. None where the rules break."""
    x: tuple[str, list[str]]
    y: tuple[str, list[str]]
    title: str
    is_chance: bool
    scale: list[Fraction]
    """The figures that the colours must span, so that maps of one question can be compared."""


def heat_map(axes: Axes, grid: Grid) -> None:
    rows = [[math.nan if cell is None else float(cell) for cell in row] for row in grid.rows]
    low, high = float(min(grid.scale)), float(max(grid.scale))
    high = high if high > low else low + 1
    axes.grid(False)
    image = axes.imshow(rows, cmap="YlOrBr", origin="lower", aspect="auto", vmin=low, vmax=high)
    axes.figure.colorbar(image, ax=axes, format=share_text if grid.is_chance else None)
    axes.set_title(printable(grid.title), loc="left", fontsize="medium")
    for axis, (name, labels) in ((axes.xaxis, grid.x), (axes.yaxis, grid.y)):
        axis.set_label_text(printable(name))
        places = range(0, len(labels), math.ceil(len(labels) / _MOST_TICKS))
        shown = [_tick(labels[place]) for place in places]
        axis.set_ticks(places, shown, **(_slant(shown) if axis is axes.xaxis else {}))
    if max(len(rows), len(rows[0])) > _MOST_TICKS:
        return
    for (y, row), x in product(enumerate(grid.rows), range(len(rows[0]))):
        cell = row[x]
        text = "-" if cell is None else _rounded(cell, is_chance=grid.is_chance)
        colour = "white" if rows[y][x] > low + 0.6 * (high - low) else "black"
        axes.text(x, y, text, ha="center", va="center", color=colour, fontsize="small")


def _rounded(number: Fraction, *, is_chance: bool) -> str:
    if not is_chance:
        return f"{float(number):.3g}"
    shown = f"{float(number):.0%}"
    return shown if number in (0, 1) else {"0%": "<1%", "100%": ">99%"}.get(shown, shown)


def _slant(labels: list[str]) -> dict[str, Any]:
    return {"rotation": 45, "ha": "right"} if sum(map(len, labels)) > 55 else {}


def share_text(share: float, _: object) -> str:
    return f"{round(share * 100, 10):g}%"


def legend_label(*words: str) -> str:
    # The legend leaves out a label that starts with an underscore.
    return printable(", ".join(filter(None, words))).lstrip("_") or " "


def _tick(label: str) -> str:
    """A long list would leave the chart no room."""
    return printable(label if len(label) <= _LONGEST_TICK else f"{label[: _LONGEST_TICK - 1]}…")


def as_chance(axes: Axes, label: str) -> None:
    axes.set_ylabel(printable(label))
    axes.yaxis.set_major_formatter(share_text)


def _bars(axes: Axes, panels: list[Panel], names: dict[str, str], units: Units) -> None:
    groups = summaries.groups([odds for panel in panels for odds in panel.distributions], units)
    series = [(person, side) for person, panel in enumerate(panels) for side in panel.lines]
    width, is_party = 0.8 / len(series), len(panels) > 1
    for number, (person, side) in enumerate(series):
        axes.bar(
            [at - 0.4 + width * (number + 0.5) for at in range(len(groups))],
            [float(group.of(panels[person].lines[side][0])) for group in groups],
            width,
            color=COLOURS[(person if is_party else number) % len(COLOURS)],
            alpha=0.45 if side == "base" and is_party else 1,
            label=legend_label(panels[person].name, names[side]),
        )
    labels = [_tick(group.label) for group in groups]
    axes.set_xticks(range(len(groups)), labels, **_slant(labels))
    axes.set_xlabel(printable(panels[0].formula))
    as_chance(axes, "chance")


def _curves(axes: Axes, panels: list[Panel], names: dict[str, str], units: Units) -> None:
    everything = [odds for panel in panels for odds in panel.distributions]
    numeric, formula = summaries.is_numeric(everything), panels[0].formula
    measures = summaries.headlines(everything, units)[: 1 if numeric else None]
    unit, alone = measures[0].unit, len(panels) * len(measures) == 1
    along = _axis(axes, panels, units)
    series = [(row, panel, side) for row, panel in enumerate(panels) for side in panel.lines]
    for number, (row, panel, side) in enumerate(series):
        keys = sorted(panel.points, key=along.__getitem__)
        places, line = [along[key] for key in keys], [panel.lines[side][key] for key in keys]
        for count, measure in enumerate(measures):
            colour = COLOURS[(number if alone else row * len(measures) + count) % len(COLOURS)]
            what = measure.label if len(measures) > 1 else ""
            axes.plot(
                places,
                [float(measure.of(odds)) for odds in line],
                color=colour,
                linestyle="--" if side == "base" else "-",
                marker="o" if len(places) <= MOST_MARKED else None,
                markersize=3.5,
                clip_on=False,
                label=legend_label(panel.name, panel.case, what, names[side]),
            )
            if numeric and alone:
                low, high = (
                    [float(number_in(odds.quantile(share), unit)) for odds in line]
                    for share in (0.1, 0.9)
                )
                axes.fill_between(places, low, high, color=colour, alpha=0.12, linewidth=0)
    if numeric:
        axes.set_ylabel(with_unit(f"mean {formula}", unit))
        axes.set_title("shaded: the middle 80% of games" * alone, loc="left", fontsize="small")
    else:
        as_chance(axes, f"chance of {formula}")
        axes.set_ylim(bottom=0)


def with_unit(label: str, unit: str) -> str:
    return printable(f"{label} ({unit})" if unit else label)


def _axis(axes: Axes, panels: list[Panel], units: Units) -> dict[int, float]:
    """Labels the axis, and gives each point's place on it."""
    panel, along = panels[0], summaries.points_of(panels)
    points, end = [*along.values()], max(along)
    if panel.axis is TIME:
        name, size = next(unit for unit in _TIME_UNITS if end >= 2 * unit[1] or unit[1] == 1)
        axes.set_xlabel(f"game time ({name})")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        return {point: point / size for point in points}
    places = value_axis(axes, f"{panel.axis}", points, units)
    return dict(zip(along, places, strict=True))


def value_axis(axes: Axes, name: str, values: list[Any], units: Units) -> list[float]:
    """Labels the axis of what is varied, and gives each value's place on it."""
    places, unit = summaries.positions(values, units)
    axes.set_xlabel(with_unit(name, unit))
    if places is None:
        labels = [_tick(to_text(value, units)) for value in values]
        axes.set_xticks(range(len(values)), labels, **_slant(labels))
    elif all(place == round(place) for place in places):
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    return places or [*range(len(values))]
