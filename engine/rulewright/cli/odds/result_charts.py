"""The pictures of `tune` and `sensitivity`."""

from fractions import Fraction
from functools import partial
from typing import Any

from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from rulewright import Sensitivity, Tuning, to_text
from rulewright.api.summaries import point_label
from rulewright.api.text import printable
from rulewright.api.varying.sensitivity import Change
from rulewright.api.varying.tuning import Point, lines_of, magnitudes, values_at
from rulewright.api.varying.wording import NOISE, Wording
from rulewright.cli.odds import charts
from rulewright.cli.odds.charts import COLOURS, legend_label, picture, with_unit
from rulewright.cli.odds.results import changed

_MOST_BARS, _LONGEST_LABEL = 20, 48
_GREY = "#555555"
_KINDS = {"lower": COLOURS[0], "higher": COLOURS[1], "switched or added": COLOURS[2]}


def _most_trials(results: list[Any]) -> int:
    return max(result.trials or 0 for result in results)


def _measure(words: Wording) -> str:
    lead = "chance of" if words.answer.is_chance else "mean"
    return with_unit(f"{lead} {words.subject}", words.unit)


def _shown(words: Wording, result: Fraction | None) -> float:
    return float("nan") if result is None else float(words.number(result))


def tuning_chart(tuning: Tuning, words: Wording, title: str, kind: str) -> bytes:
    lines = lines_of(tuning)
    draw = _tuning_curves if len(lines) <= charts.MOST_CURVES else _tuning_map
    drawing = partial(draw, tuning=tuning, lines=lines, words=words)
    return picture(title, [drawing], _most_trials(tuning.points), kind)


def _tuning_curves(axes: Axes, tuning: Tuning, lines: list[list[Point]], words: Wording) -> None:
    is_grid, units = bool(tuning.varied[1:]), words.units
    values = [values_at(tuning, point)[0] for point in lines[0]]
    places = charts.value_axis(axes, tuning.varied[0], values, units)
    for line, colour in zip(lines, COLOURS, strict=False):
        order = sorted(range(len(line)), key=places.__getitem__)
        across, points = [places[n] for n in order], [line[n] for n in order]
        label = (
            point_label(tuning.varied[1:], values_at(tuning, line[0])[1:], units)
            if is_grid
            else None
        )
        # Dotted, since nothing is known of the values in between.
        axes.plot(
            across,
            [_shown(words, point.result) for point in points],
            color=colour,
            linestyle=":" if magnitudes(values) else "none",
            marker="o",
            markersize=4 if len(points) <= charts.MOST_MARKED else 2.5,
            clip_on=False,
            label=label and legend_label(label),
        )
        for place, point in zip(across, points, strict=True):
            if point.interval:
                low, high = (_shown(words, end) for end in point.interval)
                axes.vlines(place, low, high, color=colour, alpha=0.5)
            if point is tuning.best:
                ring: Any = {
                    "facecolors": "none",
                    "edgecolors": "black",
                    "zorder": 3,
                    "clip_on": False,
                }
                axes.scatter([place], [_shown(words, point.result)], 130, **ring)
    axes.axhline(_shown(words, tuning.target), color=_GREY, linestyle="--", linewidth=1)
    axes.set_title(_caption(tuning, words, "ring"), loc="left", fontsize="small")
    axes.set_ylabel(_measure(words))
    if tuning.is_chance:
        charts.as_chance(axes, _measure(words))
        axes.set_ylim(bottom=0)


def _caption(tuning: Tuning, words: Wording, mark: str) -> str:
    values = values_at(tuning, tuning.best)
    best = " with ".join(to_text(value, words.units) for value in values)
    found = words.with_interval(tuning.best)
    return printable(f"target {words.target(tuning.target)}; {mark}: nearest, {best} gives {found}")


def _tuning_map(axes: Axes, tuning: Tuning, lines: list[list[Point]], words: Wording) -> None:
    rows = [[None if p.result is None else words.number(p.result) for p in line] for line in lines]
    grid = charts.Grid(
        rows,
        (tuning.varied[0], [to_text(values_at(tuning, p)[0], words.units) for p in lines[0]]),
        (tuning.varied[1], [to_text(values_at(tuning, p)[1], words.units) for p, *_ in lines]),
        f"{_measure(words)}, {_caption(tuning, words, 'box')}",
        tuning.is_chance,
        [cell for row in rows for cell in row if cell is not None],
    )
    charts.heat_map(axes, grid)
    at = next(number for number, point in enumerate(tuning.points) if point is tuning.best)
    x, y = divmod(at, len(lines))
    axes.add_patch(Rectangle((x - 0.5, y - 0.5), 1, 1, fill=False, linewidth=2, clip_on=False))


def tornado_chart(found: Sensitivity, words: Wording, title: str, kind: str) -> bytes:
    """A figure's steps down and up share a row, as do additions that have the same result."""
    rows: dict[tuple[str, object], list[Change]] = {}
    alike: dict[object, str] = {}
    for number, change in enumerate(found.changes):
        if change.result not in (None, found.result):
            what, how = changed(change, words.units)
            direction = _kind(change)
            if direction not in ("lower", "higher"):
                first = alike.setdefault((what, change.result), f"{what} {how}")
                rows.setdefault((first, change.result), []).append(change)
                continue
            label = f"{what} ({to_text(change.before, words.units)})"
            shared = rows.setdefault((label, None), [])
            if any(_kind(other) == direction for other in shared):
                shared = rows[label, number] = []
            shared.append(change)
    shown = [_row(label, changes) for (label, _), changes in rows.items()][:_MOST_BARS]
    drawing = partial(
        _tornado, found=found, rows=shown, left_out=len(rows) - len(shown), words=words
    )
    return picture(
        title, [drawing], _most_trials([found, *found.changes]), kind, 1.7 + 0.3 * len(shown)
    )


def _row(label: str, changes: list[Change]) -> tuple[str, list[Change]]:
    if changes[1:] and _kind(changes[0]) not in ("lower", "higher"):
        return f"{label} (or {len(changes) - 1} more)", changes[:1]
    return label, changes


def _kind(change: Change) -> str:
    sizes = magnitudes([change.before, change.after])
    lower, higher, other = _KINDS
    return other if sizes is None else lower if sizes[1] < sizes[0] else higher


def _tornado(
    axes: Axes,
    found: Sensitivity,
    rows: list[tuple[str, list[Change]]],
    left_out: int,
    words: Wording,
) -> None:
    centre = _shown(words, found.result)
    axes.grid(False)
    axes.grid(axis="x", color="#dddddd")
    for row, (_, changes) in enumerate(rows):
        gaps = [_shown(words, change.result) - centre for change in changes]
        # Both steps may move the result the same way, and one bar would then hide the other.
        is_split = len(gaps) > 1 and gaps[0] * gaps[1] > 0
        for number, (change, gap) in enumerate(zip(changes, gaps, strict=True)):
            kind, height = _kind(change), 0.36 if is_split else 0.7
            place = row + (number - 0.5) * 0.4 * is_split
            alpha = 0.3 if change.within_noise else 1
            bars = axes.barh(place, gap, height, centre, color=_KINDS[kind], alpha=alpha)
            if kind in ("lower", "higher"):
                text = printable(to_text(change.after, words.units))
                axes.bar_label(bars, [text], padding=3, fontsize="x-small")
    labels = [printable(label) for label, _ in rows]
    labels = [
        f"…{label[-_LONGEST_LABEL:]}" if label[_LONGEST_LABEL:] else label for label in labels
    ]
    axes.set_yticks(range(len(rows)), labels, fontsize="small")
    axes.set_ylim(max(len(rows), 1) - 0.4, -0.6)
    axes.use_sticky_edges = False
    axes.margins(x=0.16)
    axes.axvline(centre, color="black", linewidth=1)
    axes.set_xlabel(_measure(words))
    if found.is_chance:
        axes.xaxis.set_major_formatter(
            lambda share, _: charts.share_text(share, _) if 0 <= round(share, 10) <= 1 else ""
        )
    used = {_kind(change) for _, changes in rows for change in changes}
    handles = [Rectangle((0, 0), 1, 1, color=_KINDS[k], label=k) for k in _KINDS if k in used]
    if handles:
        axes.figure.legend(handles=handles, loc="lower left", ncols=3, fontsize="small")
    notes = [f"as things are: {words.with_interval(found)}"]
    notes += [f"pale: {NOISE}"] * any(c.within_noise for _, changes in rows for c in changes)
    notes += [f"{left_out:,} smaller not shown"] * bool(left_out) + ["nothing had an effect"] * (
        not rows
    )
    axes.set_title("; ".join(notes), loc="right", fontsize="small")
