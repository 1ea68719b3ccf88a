"""Curves over time. The lines are SVG that stretches, and the words are the page's own text."""

from collections.abc import Callable
from fractions import Fraction
from itertools import count
from math import ceil, floor
from typing import NamedTuple

from nicegui import ui

from rulewright.api.summaries import Measure
from rulewright.web.workbench.games import duration
from rulewright.web.workbench.odds.solver import step_for
from rulewright.web.workbench.widgets import div, label_as, text

_COLOURS = 6
_MOST_TICKS = 6


class Curve(NamedTuple):
    who: str
    is_base: bool
    points: dict[int, Fraction]
    """By game time in seconds."""

    @property
    def last(self) -> Fraction:
        return self.points[max(self.points)]


def figure(measure: Measure, number: Fraction, *, signed: bool = False) -> str:
    """What is merely unlikely is never shown as impossible, nor the likely as certain."""
    sign = "−" if number < 0 else "+" if signed and number else ""
    hundredths = round(abs(number) * (10_000 if measure.is_chance else 100))
    digits = f"{hundredths // 100:,}.{hundredths % 100:02}".rstrip("0").rstrip(".")
    if number and not hundredths:
        digits = " <0.01" if sign else "<0.01"
    elif measure.is_chance and hundredths == 10_000 and abs(number) < 1:
        digits = ">99.99"
    return f"{sign}{digits}%" if measure.is_chance else f"{sign}{digits} {measure.unit}".strip()


def _ticks(low: Fraction, high: Fraction, least: Fraction) -> list[Fraction]:
    """Round figures that take in both ends, and are at least `least` apart."""
    steps = (least * size * 10**power for power in count() for size in (1, 2, 5))
    step = next(step for step in steps if ceil(high / step) - floor(low / step) < _MOST_TICKS)
    first = floor(low / step)
    return [step * n for n in range(first, max(ceil(high / step), first + 1) + 1)]


def chart(title: str, curves: list[Curve], measure: Measure, name: Callable[[Curve], str]) -> None:
    party = [*dict.fromkeys(curve.who for curve in curves)]
    times = sorted({at for curve in curves for at in curve.points})
    figures = [Fraction(0), *(y for curve in curves for y in curve.points.values())]
    least = Fraction(1, 10_000 if measure.is_chance else 100) if any(figures) else Fraction(1)
    levels, end = _ticks(min(figures), max(figures), least), times[-1] or 1

    def across(at: float) -> str:
        return f"{100 * at / end:.2f}"

    def down(y: Fraction) -> str:
        return f"{float(100 * (levels[-1] - y) / (levels[-1] - levels[0])):.2f}"

    def look(curve: Curve) -> str:
        colour = party.index(curve.who) % _COLOURS if len(party) > 1 else int(not curve.is_base)
        return f"rw-colour-{colour} {'rw-without' * curve.is_base}"

    with div("rw-chart") as whole:
        label_as(whole, f"{title}, over time. The figures follow in a table.", "img")
        with div("rw-levels"):
            for level in reversed(levels):
                text("span", figure(measure, level))
        with div("rw-plot"):
            for level in levels:
                div("rw-rule").style(f"top: {down(level)}%")
            for at in range(0, times[-1] + 1, step_for(end, _MOST_TICKS)):
                text("span", duration(at), "rw-tick").style(f"left: {across(at)}%")
            with ui.element("svg").props('viewBox="0 0 100 100" preserveAspectRatio=none'):
                for curve in curves:
                    points = [f"{across(at)},{down(y)}" for at, y in curve.points.items()]
                    line = ui.element("polyline").classes(look(curve))
                    line.props["points"] = " ".join([points[0], *points])  # a lone point is a dot
            for before, at, after in zip([0, *times], times, [*times[1:], end], strict=False):
                lines = [
                    f"{name(c)}: {figure(measure, c.points[at])}" for c in curves if at in c.points
                ]
                left, right = across((before + at) / 2), across(end - (at + after) / 2)
                with div("rw-moment-at").style(f"inset: 0 {right}% 0 {left}%"):
                    side = "right" if 2 * at > end else "left"
                    text("span", "\n".join([duration(at), *lines])).style(f"{side}: 100%")
    with ui.element("ul").classes("rw-legend"):
        for curve in curves if len(curves) > 1 else ():
            text("li", name(curve), look(curve))
