"""The words and rows that `tune` and `sensitivity` both print."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from rulewright import to_text
from rulewright.api.text import Units, decimal
from rulewright.api.varying.results import Answer, Result, shown_amount
from rulewright.api.varying.sensitivity import Change
from rulewright.cli.odds.tables import percent, say_method, say_rows, time_shower
from rulewright.cli.output import say

NOISE = "within the noise"


class Wording:
    """Shows the results of one answer, in the units that were asked for."""

    def __init__(self, answer: Answer, units: Units) -> None:
        self.answer, self.units = answer, units
        self.unit = shown_amount(answer, Fraction(0), units).unit
        self.measure = "chance" if answer.is_chance else "mean"
        self.subject = f"{answer.who}: {answer.formula}" if answer.who else answer.formula

    def number(self, result: Fraction) -> Fraction:
        return Fraction(shown_amount(self.answer, result, self.units).value)

    def figure(self, result: Fraction) -> str:
        if self.answer.is_chance:
            return percent(result)
        return f"{decimal(self.number(result), 2)} {self.unit}".strip()

    def target(self, result: Fraction) -> str:
        return f"{decimal(result * 100, 6)}%" if self.answer.is_chance else self.figure(result)

    def difference(self, result: Fraction, before: Fraction) -> str:
        gap = self.number(result) - self.number(before)
        sign = "+" if gap > 0 else "-" if gap < 0 else ""
        if self.answer.is_chance:
            return sign + percent(abs(gap))
        digits = decimal(abs(gap), 2)
        return f"{sign}{'<0.01' if gap and digits == '0' else digits} {self.unit}".strip()

    def with_interval(self, found: Result) -> str:
        if found.result is None:
            return "breaks the rules"
        ends = f" ({' to '.join(map(self.figure, found.interval))})" if found.interval else ""
        return self.figure(found.result) + ends

    def say_curves(self, curves: Mapping[str, Result], *, has_time_of_day: bool) -> None:
        times = sorted({at for curve in curves.values() for at in curve.series})
        if not times:
            return
        show_time, rows = (
            time_shower(times[-1], has_time_of_day=has_time_of_day),
            [["time", *curves]],
        )
        for at in times:
            found = (curve.series.get(at) for curve in curves.values())
            rows.append([show_time(at), *("-" if n is None else self.figure(n) for n in found)])
        say_rows(rows)
        say()


def say_sampling(results: Sequence[Result]) -> None:
    trials = [found.trials for found in results if not found.error]
    say_method(trials)
    if any(trials):
        say(f"Each point met the same dice. What is {NOISE} may be chance: try more `--trials`.")


def changed(change: Change, units: Units) -> tuple[str, str]:
    """What is changed, and how."""
    what = f"{change.who}'s {change.path}" if change.who else change.path
    before, after = change.before, change.after
    are_lists = isinstance(before, list) and isinstance(after, list)
    if are_lists and after[len(before) :] and after[: len(before)] == before:
        return what, f"+ {to_text(after[len(before) :], units)}"
    start = "" if before is None else f"{to_text(before, units)} "
    return what, f"{start}→ {to_text(after, units)}"
