"""Curves over time. The lines are SVG that stretches, and the words are the page's own text."""

from collections.abc import Callable
from fractions import Fraction
from itertools import count
from math import ceil, floor

from nicegui import ui

from rulewright.web.workbench.games import duration
from rulewright.web.workbench.odds.asking import step_for
from rulewright.web.workbench.odds.curves import Curve, Measure
from rulewright.web.workbench.widgets import label_as, text

_COLOURS = 6
_MOST_TICKS = 6


def ticks(low: Fraction, high: Fraction, least: Fraction) -> list[Fraction]:
    """Round figures that take in both ends, and are at least `least` apart."""
    steps = (least * size * 10**power for power in count() for size in (1, 2, 5))
    step = next(one for one in steps if ceil(high / one) - floor(low / one) < _MOST_TICKS)
    first = floor(low / step)
    return [step * n for n in range(first, max(ceil(high / step), first + 1) + 1)]


def chart(title: str, curves: list[Curve], measure: Measure, name: Callable[[Curve], str]) -> None:
    party = [*dict.fromkeys(one.who for one in curves)]
    times = sorted({at for one in curves for at in one.points})
    figures = [Fraction(0), *(figure for one in curves for figure in one.points.values())]
    least = Fraction(1, 100 if measure.is_mean else 10_000) if any(figures) else Fraction(1)
    levels, end = ticks(min(figures), max(figures), least), times[-1] or 1

    def across(at: float) -> str:
        return f"{100 * at / end:.2f}"

    def down(figure: Fraction) -> str:
        return f"{float(100 * (levels[-1] - figure) / (levels[-1] - levels[0])):.2f}"

    def look(one: Curve) -> str:
        colour = party.index(one.who) % _COLOURS if len(party) > 1 else int(not one.is_base)
        return f"rw-colour-{colour} {'rw-without' * one.is_base}"

    with ui.element("div").classes("rw-chart") as whole:
        label_as(whole, f"{title}, over time. The figures follow in a table.", "img")
        with ui.element("div").classes("rw-levels"):
            for level in reversed(levels):
                text("span", measure.words(level))
        with ui.element("div").classes("rw-plot"):
            for level in levels:
                ui.element("div").classes("rw-rule").style(f"top: {down(level)}%")
            for at in range(0, times[-1] + 1, step_for(end, _MOST_TICKS)):
                text("span", duration(at), "rw-tick").style(f"left: {across(at)}%")
            with ui.element("svg").props('viewBox="0 0 100 100" preserveAspectRatio=none'):
                for one in curves:
                    points = [f"{across(at)},{down(figure)}" for at, figure in one.points.items()]
                    line = ui.element("polyline").classes(look(one))
                    line.props["points"] = " ".join([points[0], *points])  # one point is a dot
            for before, at, after in zip([0, *times], times, [*times[1:], end], strict=False):
                lines = [
                    f"{name(c)}: {measure.words(c.points[at])}" for c in curves if at in c.points
                ]
                left, right = across((before + at) / 2), across(end - (at + after) / 2)
                with (
                    ui.element("div").classes("rw-moment-at").style(f"inset: 0 {right}% 0 {left}%")
                ):
                    side = "right" if 2 * at > end else "left"
                    text("span", "\n".join([duration(at), *lines])).style(f"{side}: 100%")
    with ui.element("ul").classes("rw-legend"):
        for one in curves if len(curves) > 1 else ():
            text("li", name(one), look(one))
