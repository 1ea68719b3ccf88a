"""The results of `tune` and `sensitivity` in words, for every front end."""

from fractions import Fraction

from rulewright.api.text import Units, decimal
from rulewright.api.varying.results import Answer, Result, shown_amount
from rulewright.api.varying.tuning import Tuning

NOISE = "within the noise"


def percent(chance: Fraction | float) -> str:
    """What is merely unlikely is never shown as impossible, nor the likely as certain."""
    if chance in (0, 1):
        return f"{int(chance) * 100}%"
    shown = f"{float(chance) * 100:.2f}%"
    return {"0.00%": "<0.01%", "100.00%": ">99.99%"}.get(shown, shown)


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


def comment(tuning: Tuning, words: Wording, question: str) -> list[str]:
    """For the top of a house rule that keeps the best value."""
    best, target = tuning.best, words.target(tuning.target)
    how = f"in {best.trials:,} sampled games" if best.trials else "by exact odds"
    lines = [
        f"Tuned so that the {words.measure} of `{words.subject}` is about {target},",
        f"{question}.",
        f"This gives {words.with_interval(best)} {how}.",
    ]
    return lines + ["Nothing that was tried came near the target."] * (not tuning.near)


def miss(tuning: Tuning, words: Wording, if_flat: str) -> str:
    """Why nothing came near. `if_flat` says what to do where every value gives the same."""
    results = [point.result for point in tuning.points if point.result is not None]
    lower = [result for result in results if result < tuning.target]
    higher = [result for result in results if result > tuning.target]
    intervals = (point.interval for point in tuning.points if point.interval)
    if any(low <= tuning.target <= high for low, high in intervals):
        return f"Too few games were sampled to tell what comes near {words.target(tuning.target)}."
    lead = f"Nothing in this range comes near {words.target(tuning.target)}"
    if lower and higher:
        jump = f"{words.figure(max(lower))} to {words.figure(min(higher))}"
        return f"{lead}: the results jump from {jump}. Try smaller steps, or another figure."
    if len(set(results)) == 1 and results[1:]:
        return f"{lead}: every value gives the same. {if_flat}"
    return f"{lead}: every result is {'lower' if lower else 'higher'}. Try a wider range."
