"""What each operation of the core does. The checker folds constants with these, and compiled
rules call them, so both give the same answer.

A number here may also be a meter on the move, so the code keeps to ordinary operators.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable
from typing import Any

from rulewright.base.errors import PlayError
from rulewright.base.limits import Limits
from rulewright.base.spans import Span
from rulewright.model.definitions import Bands, Table
from rulewright.model.display import shown
from rulewright.model.types import Choice, InlineRow, Row, RowOf, Type
from rulewright.values.dice import COMPARISONS
from rulewright.values.numbers import ROUNDINGS, Fraction, show_number

Items = tuple[Any, ...]


class Operations:
    """Every method takes its place in the file, its detail, and then its operands."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.too_large = 10**limits.digits

    def fit(self, span: Span, number: Any) -> Any:
        """The number as an `int` if it is whole, once it is known to be within the limit."""
        kind, bound = type(number), self.too_large
        if kind is Fraction:
            top, bottom = number.numerator, number.denominator
            if bottom < bound and abs(top) < bound:
                return top if bottom == 1 else number
        elif kind is not int or abs(number) < bound:
            return number
        raise self.limits._passed("digits", span)

    def add(self, span: Span, _: None, *numbers: Any) -> Any:
        return self.total(span, numbers)

    def total(self, span: Span, numbers: Iterable[Any]) -> Any:
        total = 0
        for number in numbers:
            total += number
            if type(total) is not int:
                total = self.fit(span, total)
        return self.fit(span, total)

    def negate(self, span: Span, _: None, number: Any) -> Any:
        return -number

    def multiply(self, span: Span, _: None, *numbers: Any) -> Any:
        product = 1
        for number in numbers:
            product = self.fit(span, product * number)
        return product

    def divide(self, span: Span, _: None, top: Any, bottom: Any) -> Any:
        if bottom == 0:
            raise PlayError("division-by-zero", "This divides by zero.", span)
        if type(top) is int and type(bottom) is int:
            return Fraction(top, bottom) if top % bottom else top // bottom
        return self.fit(span, top / bottom)

    def mod(self, span: Span, _: None, top: Any, bottom: Any) -> Any:
        if bottom == 0:
            raise PlayError("division-by-zero", "This divides by zero.", span)
        return self.fit(span, top % bottom)

    def power(self, span: Span, _: None, base: Any, exponent: int) -> Any:
        if exponent < 0 and base == 0:
            raise PlayError("division-by-zero", "This divides by zero.", span)
        top, bottom = base.numerator, base.denominator
        bits = max(abs(top), bottom).bit_length() - 1
        if bits == 0:  # 0, 1 or -1, where only the exponent's parity matters
            return top ** (exponent and 2 - exponent % 2)
        if bits * abs(exponent) > self.too_large.bit_length():
            raise self.limits._passed("digits", span)
        return self.fit(span, Fraction(top, bottom) ** exponent)

    def convert(self, span: Span, by: tuple[Any, Any], number: Any) -> Any:
        return self.fit(span, number * by[0] + by[1])

    def whole(self, span: Span, _: None, number: Any) -> int:
        if number.denominator != 1:
            message = f"This comes to {show_number(number)}, and a whole number is needed."
            raise PlayError("not-whole", message, span, "Round it with `floor`, `ceil` or `round`.")
        return int(number.numerator)

    def round(self, span: Span, how: str, number: Any) -> int:
        return ROUNDINGS[how](number)

    def round_to(self, span: Span, how: str, number: Any, step: Any) -> Any:
        if step <= 0:
            raise PlayError("bad-step", "The step to round to must be more than zero.", span)
        return self.fit(span, ROUNDINGS[how](self.divide(span, None, number, step)) * step)

    def interval(self, span: Span, repeats: bool, seconds: Any) -> int:
        if repeats and seconds < 1:
            message = f"`every` must be 1 s or more, and this comes to {show_number(seconds)} s."
            raise PlayError("bad-interval", message, span)
        return ROUNDINGS["ceil"](seconds)

    def abs(self, span: Span, _: None, number: Any) -> Any:
        return abs(number)

    def min(self, span: Span, _: None, *numbers: Any) -> Any:
        return min(number for number in numbers if number is not None)

    def max(self, span: Span, _: None, *numbers: Any) -> Any:
        return max(number for number in numbers if number is not None)

    def extreme(self, span: Span, which: str, numbers: list[Any]) -> Any:
        if not numbers:
            hint = "Test `count(…) > 0` first."
            raise PlayError("empty-list", f"An empty list has no `{which}`.", span, hint)
        return min(numbers) if which == "min" else max(numbers)

    def clamp(self, span: Span, _: None, number: Any, low: Any, high: Any) -> Any:
        if low > high:
            bounds = f"{show_number(low)}, is above the upper one, {show_number(high)}"
            raise PlayError("crossed-bounds", f"The lower bound, {bounds}.", span)
        return low if number < low else high if number > high else number

    def compare(self, span: Span, operators: list[str], *values: Any) -> bool:
        pairs = zip(operators, values, values[1:], strict=False)
        return all(COMPARISONS[operator](left, right) for operator, left, right in pairs)

    def within(self, span: Span, _: None, item: Any, items: Items) -> bool:
        return item in items

    def every(self, span: Span, _: None, *flags: bool) -> bool:
        return all(flags)

    def some(self, span: Span, _: None, *flags: bool) -> bool:
        return any(flags)

    def opposite(self, span: Span, _: None, flag: bool) -> bool:
        return not flag

    def latest(self, span: Span, _: None, *values: Any) -> Items:
        """The last value of an effect that is active, in a tuple; or an empty tuple."""
        return next(((value,) for value in reversed(values) if value is not None), ())

    def or_else(self, span: Span, _: None, latest: Items, base: Any) -> Any:
        return latest[0] if latest else base

    def best_and_worst(self, span: Span, group: str, *amounts: Any) -> Any:
        return max(0, *amounts) + min(0, *amounts)

    def round_as(self, span: Span, _: None, number: Any, hows: tuple[str, ...]) -> Any:
        return ROUNDINGS[hows[0]](number) if hows else number

    def items(self, span: Span, _: None, *items: Any) -> Items:
        return self.join(span, None, items)

    def join(self, span: Span, _: None, *lists: Items) -> Items:
        if sum(map(len, lists)) > self.limits.list_items:
            raise self.limits._passed("list_items", span)
        return tuple(item for items in lists for item in items)

    def without(self, span: Span, _: None, items: Items, unwanted: Items) -> Items:
        """Each unwanted item takes out the first that equals it, if there is one."""
        to_take = Counter(unwanted)
        kept = []
        for item in items:
            if to_take[item]:
                to_take[item] -= 1
            else:
                kept.append(item)
        return tuple(kept)

    def shift(self, span: Span, kind: Choice | RowOf, value: Any, places: int) -> Any:
        if isinstance(value, InlineRow):
            message = f"`{value.name}` is no row of its table, so it has no neighbours."
            raise PlayError("no-row", message, span)
        ladder: list[Any] = list(kind.words) if isinstance(kind, Choice) else kind.table.rows
        start = ladder.index(value) if isinstance(kind, Choice) else value.number
        return ladder[max(0, min(len(ladder) - 1, start + places))]

    def name(self, span: Span, _: None, row: Row) -> str:
        return row.name

    def text(self, span: Span, kinds: list[Type], *pieces: Any) -> str:
        written = []
        length = 0
        for piece, kind in zip(pieces, kinds, strict=True):
            written.append(shown(piece, kind))
            length += len(written[-1])
            if length > self.limits.text_length:
                raise self.limits._passed("text_length", span)
        return "".join(written)

    def lookup(self, span: Span, table: Table, *keys: Any) -> Row:
        found: Any = table.lookup
        for key, variable in zip(keys, table.keys, strict=True):
            if isinstance(found, Bands):
                rounded = ROUNDINGS[table.rounding](key) if table.rounding else key
                found = found.targets[bisect_right(found.starts, (rounded, 0))]
            else:
                found = found.targets.get(key, found.otherwise)
            if found is None:
                message = f"The table `{table.name}` has no row for {shown(key, variable.type)}."
                hint = "Add a row for it, or one called `otherwise`."
                raise PlayError("no-row", message, span, hint, [("the table", table.span)])
        row: Row = found
        return row
