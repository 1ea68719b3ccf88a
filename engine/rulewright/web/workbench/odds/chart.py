"""Curves over time. The lines are SVG that stretches, and the words are the page's own text."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import count
from math import ceil, floor
from typing import NamedTuple

from nicegui import ui

from rulewright.web.workbench.games import duration
from rulewright.web.workbench.odds.measures import Measure
from rulewright.web.workbench.odds.solver import step_for
from rulewright.web.workbench.widgets import div, label_as, text

# As many as odds.css has. With no common factor, they give sixty characters a look of their own.
_COLOURS, _MARKS = 12, 5
_MARKS_A_CURVE = 4
_MOST_TICKS = 6
_SIDES = {"rw-side rw-without": "Without the house rule", "rw-side": "With it"}


class Curve(NamedTuple):
    who: str
    is_base: bool
    points: dict[int, Fraction]
    """By game time in seconds."""

    @property
    def last(self) -> Fraction:
        return self.points[max(self.points)]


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
        number = party.index(curve.who)
        colour = number % _COLOURS if len(party) > 1 else int(not curve.is_base)
        mark = f"rw-mark-{number % _MARKS}" * (len(party) > 1)
        return f"rw-colour-{colour} {mark} {'rw-without' * curve.is_base}"

    with div("rw-chart") as whole:
        label_as(whole, f"{title}, over time. The figures follow in a table.", "img")
        with div("rw-levels"):
            for level in reversed(levels):
                text("span", measure.figure(level))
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
            for curve in curves if len(party) > 1 else ():
                for x, y in _marked(curve, party.index(curve.who) / len(party)):
                    div(f"rw-mark {look(curve)}").style(f"left: {across(x)}%; top: {down(y)}%")
            for before, at, after in zip([0, *times], times, [*times[1:], end], strict=False):
                lines = [
                    f"{name(c)}: {measure.figure(c.points[at])}" for c in curves if at in c.points
                ]
                left, right = across((before + at) / 2), across(end - (at + after) / 2)
                with div("rw-moment-at").style(f"inset: 0 {right}% 0 {left}%"):
                    side = "right" if 2 * at > end else "left"
                    text("span", "\n".join([duration(at), *lines])).style(f"{side}: 100%")
    keys = {look(curve): name(curve) for curve in curves if len(curves) > 1}
    if len(party) > 1 and any(curve.is_base for curve in curves):
        keys = {look(curve): curve.who for curve in curves if not curve.is_base} | _SIDES
    with ui.element("ul").classes("rw-legend"):
        for classes, words in keys.items():
            with ui.element("li").classes(classes):
                div("rw-mark").set_visibility("rw-mark" in classes)
                text("span", words)


def _marked(curve: Curve, offset: float) -> Iterator[tuple[float, Fraction]]:
    """Places along it, which differ by character so that equal curves all show."""
    points = [*curve.points.items()]
    for number in range(_MARKS_A_CURVE):
        place = Fraction((number + offset + 0.05) / (_MARKS_A_CURVE + 0.05)) * (len(points) - 1)
        (start, low), (end, high) = points[floor(place)], points[ceil(place)]
        yield start + float(place % 1) * (end - start), low + place % 1 * (high - low)
