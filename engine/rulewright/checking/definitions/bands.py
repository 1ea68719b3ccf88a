"""Bands such as `1-5` and `from 10`: what each covers, and whether together they leave gaps."""

import math
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rulewright.base.errors import RulesError
from rulewright.base.offers import offer
from rulewright.base.spans import Source, Span
from rulewright.checking.context import Context
from rulewright.loading.yaml.nodes import Scalar
from rulewright.model.definitions import Bands, Target
from rulewright.model.display import shown
from rulewright.model.types import Number, described
from rulewright.syntax import tree
from rulewright.values.numbers import Exact, ratio

Edge = tuple[Any, int]
"""A place on the number line: just before a number (0), or just after it (1)."""

_FIRST: Edge = (-math.inf, 0)
_LAST: Edge = (math.inf, 0)
_LEAD = re.compile(r"\s*(?:(from|above|over|below|under|up\s+to)\b)?", re.I)
_THROUGH = re.compile(r"\s*(?:-|to\b)", re.I)
_UPWARD = re.compile(r"\s*(?:\+|(?:or|and)\s+(?:more|higher|above|over|up))\s*$", re.I)
_DOWNWARD = re.compile(r"\s*(?:or|and)\s+(?:less|fewer|lower|below|under)\s*$", re.I)
_SIGN = re.compile(r"\s*([<>]=?|[≤≥])")
_THOUSANDS = re.compile(r"\d,\d{3}(?!\d)")
_DOTTED = re.compile(r"(\d+) ?\.{2,3} ?(\d+)")
_JOINED = re.compile(r"(?<=\d)(?:,? (?:or|and|&) |; ?)(?=\d)", re.I)
_ZEROS = {"00": 100, "000": 1000}


@dataclass
class Band:
    label: Scalar
    start: Edge | None
    """None where the band before says where it starts."""
    end: Edge | None
    target: Target | None = None

    @property
    def anchor(self) -> Edge:
        return next(cut for cut in (self.start, self.end) if cut and cut is not _FIRST)


@dataclass
class Axis:
    """One numeric key of a table, or the levels of a track."""

    context: Context
    kind: Number
    declared_in: Source | None = None
    discrete: bool = False
    percentile: bool = False
    """Whether `00` is 100."""
    results: Collection[Exact] = ()
    """What the table's dice can give, if that is known."""

    def bands(self, label: Scalar) -> list[Band]:
        """One, or several with commas between them. `1,000` and `1,5 ft` are one number."""
        is_whole = self.kind.whole and not _THOUSANDS.search(label.text)
        commas = re.finditer(r",\s*(?=\S)" if is_whole else r",\s+", label.text)
        cuts = [0, *(end for comma in commas for end in comma.span()), len(label.text)]
        if not cuts[2:] or _JOINED.search(label.text):
            return [self.band(label)]
        return [self.band(label.word(*ends)) for ends in zip(cuts[::2], cuts[1::2], strict=True)]

    def covers(self, bands: list[Band], value: int) -> bool:
        """A band without a start, if it is the lowest, has no end that way."""
        lowest = min(bands, key=lambda band: band.anchor, default=None)
        return lowest is not None and (lowest.start or _FIRST) <= (value, 0)

    def with_zeros_placed(self, bands: list[Band]) -> list[Band]:
        """A lone `00` or `000` that cannot come goes to the other end, if that has no row."""
        placed = []
        for band in bands:
            if top := _ZEROS.get(band.label.text):
                read = band.anchor[0]
                meant = (top - read, 0)
                spans = ((other.start or _FIRST, other.end or _LAST) for other in bands)
                if self._gives_only(top - read, read) and not any(a <= meant < b for a, b in spans):
                    band = replace(band, start=meant, end=(top - read, 1))
            placed.append(band)
        return placed

    def _gives_only(self, wanted: Exact, unwanted: Exact) -> bool:
        return wanted in self.results and unwanted not in self.results

    def band(self, label: Scalar) -> Band:
        reader = self.context.parser.reader(label)
        text = reader.text
        lead = _LEAD.match(text)
        sign = _SIGN.match(text)
        if sign and (bound := reader.signed(sign.end())) and not text[bound[1] :].strip():
            edge = self._value(bound[0], None), int(sign[1] in (">", "<=", "≤"))
            return Band(label, *((_FIRST, edge) if sign[1][0] in "<≤" else (edge, _LAST)))
        found = lead and reader.signed(lead.end())
        if lead and found:
            word, (first, at) = (lead[1] or "").lower()[:2], found
            if not text[at:].strip():
                return Band(label, *_ONE_NUMBER[word](self._value(first, None)))
            if not word and _UPWARD.match(text, at):
                return Band(label, (self._value(first, None), 0), _LAST)
            if not word and _DOWNWARD.match(text, at):
                return Band(label, _FIRST, (self._value(first, None), 1))
            through = _THROUGH.match(text, at) if word in ("", "fr") else None
            second = through and reader.signed(through.end())
            if second and not text[second[1] :].strip():
                low, high = self._value(first, second[0]), self._value(second[0], first)
                if low > high == 0:
                    high = _ZEROS.get(second[0].span.text, 0)
                elif low > high and first.span.text == "00" and self._gives_only(0, low):
                    low = 0
                if low > high:
                    message, hint = f"`{label.text}` runs backwards.", "Put the lower number first."
                    if ":" in label.text:
                        hint = "A band cannot run past midnight. Give the night two rows: "
                        hint += f"`below {second[0].span.text}` and `from {first.span.text}`."
                    elif first.span.text == "00":
                        message = f"On these dice `00` is 100, so {message}"
                        hint = offer("Write `{}`. ", f"01-{second[0].span.text}")
                        hint += "Dice that go from 00 to 99 are written `d100 - 1`."
                    raise RulesError("bad-band", message, label.span, hint)
                return Band(label, (low, 0), (high, 1))
        hint = "Write `3`, `1-5`, `20+`, `3 or less`, `below 10`, `from 10` or `otherwise`."
        if ends := _DOTTED.fullmatch(text.strip()):
            hint = offer("Write `{}`.", f"{ends[1]}-{ends[2]}")
        elif _JOINED.search(text):
            hint = offer("Write `{}`.", _JOINED.sub(", ", text.strip()))
        raise RulesError("bad-band", f"`{label.text}` is not a band.", label.span, hint)

    def _value(self, number: tree.Number, other: tree.Number | None) -> Exact:
        wanted = self.kind.unit
        unit = number.unit or (other.unit if other else None)
        if unit is None:
            if self.percentile and number.span.text == "00":
                return 100
            if other and other.percent and not number.percent:
                return ratio(number.value, 100)
            away = number.span.source is not self.declared_in
            if wanted.parts and away and (number.value or wanted.is_reading):
                hint = offer(
                    "Write `{}`, or whichever unit you mean.", f"{number.span.text} {wanted.name}"
                )
                raise RulesError("missing-unit", "This band needs a unit here.", number.span, hint)
            return number.value
        unit = unit if wanted.is_reading else unit.difference()
        if not unit.matches(wanted):
            message = f"This band is {described(Number(unit))}, and the key is "
            raise RulesError("wrong-unit", f"{message}{described(self.kind)}.", number.span)
        return unit.convert(number.value, wanted)

    def arrange(self, bands: list[Band], otherwise: Target | None, *, gaps: bool = True) -> Bands:
        """Close the open ends, and report overlaps, and gaps where `gaps` says that they matter."""
        closed = sorted(self._closed(bands), key=lambda pair: pair[:2])
        result = Bands([], [otherwise])
        reached, last = _FIRST, None
        for start, end, band in closed:
            if last and start < reached:
                message = f"Two rows cover {self._words(start, min(end, reached))}."
                related = [("the other row", last.label.span)]
                hint = "Narrow one of them, so that each value has one row."
                self.context.findings.error("overlap", message, band.label.span, hint, related)
            elif last and start > reached and otherwise is None and gaps:
                self._gap(reached, start, band.label.span)
            if start == reached:
                result.targets[-1] = band.target
            else:
                result.starts.append(start)
                result.targets.append(band.target)
            if end != _LAST:
                result.starts.append(end)
                result.targets.append(otherwise)
            if end > reached:
                reached, last = end, band
        return result

    def _gap(self, start: Edge, end: Edge, span: Span) -> None:
        hint = "Widen a row, add one, or add `otherwise`."
        if not self.discrete and start[1] == 1 and end == (start[0] + 1, 0):
            hint = (
                "For a book's whole numbers, add `round: down` (or `up`, `nearest`) to the table."
            )
        self.context.findings.error("gap", f"No row covers {self._words(start, end)}.", span, hint)

    def _closed(self, bands: list[Band]) -> list[tuple[Edge, Edge, Band]]:
        if len({band.label.span.source for band in bands}) > 1:
            # A house rule's rows come last in the list, and belong wherever their numbers do.
            bands = sorted(bands, key=lambda band: (band.anchor, band.start is not None))
        closed = []
        for place, band in enumerate(bands):
            before = bands[place - 1] if place else None
            after = bands[place + 1] if place + 1 < len(bands) else None
            start = band.start or (before.end if before else _FIRST)
            end = band.end or (after.start if after else _LAST)
            if start is None:
                continue  # the band before it has the same fault
            if end is None or start >= end:
                self._out_of_order(band, after if band.end is None else before)
                return []
            start, end = self._snapped(start), self._snapped(end)
            if start == end:
                message = f"`{band.label.text}` covers no whole number."
                self.context.findings.error("bad-band", message, band.label.span)
            else:
                closed.append((start, end, band))
        return closed

    def _out_of_order(self, band: Band, neighbour: Band | None) -> None:
        assert neighbour is not None
        side = "starts where the last ends" if band.end else "ends where the next row starts"
        message = f"`{band.label.text}` {side}, and that row is `{neighbour.label.text}`."
        hint = "Put the rows in order from the lowest, or give this one both of its ends."
        self.context.findings.error("band-order", message, band.label.span, hint)

    def _snapped(self, cut: Edge) -> Edge:
        if not self.discrete or cut in (_FIRST, _LAST):
            return cut
        return (math.floor(cut[0]) + 1 if cut[1] else math.ceil(cut[0])), 0

    def _words(self, start: Edge, end: Edge) -> str:
        if self.discrete and end != _LAST:
            end = (end[0] - 1, 1)
        low, high = (
            None if cut in (_FIRST, _LAST) else shown(cut[0], self.kind) for cut in (start, end)
        )
        if low is None or high is None:
            return f"the values {'up to' if high else 'from'} {high or low}"
        if low == high:
            return low
        if (start[1], end[1]) == (0, 1):
            return f"{low} to {high}"
        if (start[1], end[1]) == (1, 0):
            return f"the values between {low} and {high}"
        opening, closing = "above" if start[1] else "from", "up to" if end[1] else "below"
        return f"the values {opening} {low} and {closing} {high}"


_ONE_NUMBER: dict[str, Any] = {
    "": lambda value: ((value, 0), (value, 1)),
    "fr": lambda value: ((value, 0), None),
    **dict.fromkeys(("ab", "ov"), lambda value: ((value, 1), None)),
    **dict.fromkeys(("be", "un"), lambda value: (None, (value, 0))),
    "up": lambda value: (None, (value, 1)),
}


def runs(numbers: Sequence[Exact], kind: Number) -> str:
    """Sorted numbers, with neighbours joined: `2, 5 to 7`."""
    groups: list[list[Exact]] = []
    for number in numbers:
        if groups and number == groups[-1][-1] + 1:
            groups[-1][1:] = [number]
        else:
            groups.append([number])
    words = [" to ".join(shown(number, kind) for number in group) for group in groups[:10]]
    return ", ".join(words) + (", …" if len(groups) > 10 else "")
