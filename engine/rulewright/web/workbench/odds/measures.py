"""The figures that can be read off an answer: an average, or the chance of something."""

from collections import Counter
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from rulewright import Distribution, to_text
from rulewright.api.comparison import Sides
from rulewright.api.summaries import choices
from rulewright.api.text import Units

_MOST_ITEMS, _MOST_LISTS = 40, 20


def figure(
    number: Fraction, unit: str = "", *, is_chance: bool = True, signed: bool = False
) -> str:
    """What is merely unlikely is never shown as impossible, nor the likely as certain."""
    sign = "−" if number < 0 else "+" if signed and number else ""
    hundredths = round(abs(number) * (10_000 if is_chance else 100))
    digits = f"{hundredths // 100:,}.{hundredths % 100:02}".rstrip("0").rstrip(".")
    if number and not hundredths:
        digits = " <0.01" if sign else "<0.01"
    elif is_chance and hundredths == 10_000 and abs(number) < 1:
        digits = ">99.99"
    return f"{sign}{digits}%" if is_chance else f"{sign}{digits} {unit}".strip()


class Measure(NamedTuple):
    label: str
    title: str
    """With `{}` for what was asked about."""
    of: Callable[[Distribution], Fraction]
    is_chance: bool = True
    unit: str = ""

    def figure(self, number: Fraction, *, signed: bool = False) -> str:
        return figure(number, self.unit, is_chance=self.is_chance, signed=signed)


class Measures:
    """Make it in a thread, since a list may have come out in very many ways."""

    def __init__(self, sides: Sides, tick: Callable[[], None]) -> None:
        tables = (now for odds in reversed(sides.values()) for now in odds.series.values())
        found = (odds for table in tables for row in table.values() for odds in row.values())
        self._all = [*{id(odds): odds for odds in found}.values()]
        values = [next(iter(odds)) for odds in self._all]
        self.is_flag = all(isinstance(value, bool) for value in values)
        self._tallies: dict[int, dict[Any, Fraction]] = {}
        peaks: Counter[Any] = Counter()
        for odds in self._all if all(isinstance(value, tuple) for value in values) else ():
            self._tallies[id(odds)] = tally = _tally(odds, tick)
            for key, chance in tally.items():
                peaks[key] = max(peaks[key], int(chance * 10**12))
        ranked = [key for key, _ in peaks.most_common()]
        self._items = [key for key in ranked if key[0] == "has"][:_MOST_ITEMS]
        self._lists = [key for key in ranked if key[0] == "just" and key[1]][:_MOST_LISTS]

    def offered(self, units: Units) -> list[Measure]:
        """The first is the most useful."""
        return [*(self._of_lists(units) if self._tallies else self._of_values(units))]

    def _of_values(self, units: Units) -> Iterator[Measure]:
        for found in choices(self._all, units):
            if not found.is_chance:
                yield Measure("The average", "Average of {}", found.of, False, found.unit)
            elif not self.is_flag:
                title = f"Chance of {{}} being {found.label}"
                yield Measure(f"The chance of {found.label}", title, found.of)
            elif found.values[0]:
                yield Measure("The chance", "Chance of {}", found.of)

    def _of_lists(self, units: Units) -> Iterator[Measure]:
        def reader(*key: Any) -> Callable[[Distribution], Fraction]:
            return lambda odds: self._tallies[id(odds)].get(key, Fraction(0))

        yield Measure("The chance of any", "Chance that {} is not empty", reader("any"))
        yield Measure("The average number", "Average number in {}", reader("count"), False)
        for key in self._items:
            item = to_text(key[1], units)
            yield Measure(
                f"The chance of {item}", f"Chance that {{}} includes {item}", reader(*key)
            )
        yield Measure("The chance of none", "Chance that {} is empty", reader("just", frozenset()))
        for key in self._lists:
            counts = ((to_text(item, units), count) for item, count in key[1])
            items = ", ".join(f"{n} × {item}" if n > 1 else item for item, n in sorted(counts))
            title = f"Chance that {{}} is just {items}"
            yield Measure(f"The chance of just {items}", title, reader(*key))


def _tally(odds: Distribution, tick: Callable[[], None]) -> dict[Any, Fraction]:
    """Lists of the same items are one, whatever their order."""
    tally: dict[Any, Fraction] = {}
    for items, chance in odds.items():
        tick()
        counts = Counter(items)
        weights: dict[Any, int] = {("any",): bool(items), ("count",): len(items)}
        weights |= {("just", frozenset(counts.items())): 1} | {("has", item): 1 for item in counts}
        for key, weight in weights.items():
            tally[key] = tally.get(key, 0) + chance * weight
    return tally
