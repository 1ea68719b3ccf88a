"""The operations of the model, each declared once: what it computes, and what it is like.

An operand may be a `Linear` number while time is skipped, so the code keeps to ordinary operators.
"""

from bisect import bisect_right
from collections import Counter
from itertools import chain
from typing import Any, TypeAlias

from rulewright.base.errors import PlayError
from rulewright.base.names import counted
from rulewright.base.spans import Span
from rulewright.model import items as item_lists
from rulewright.model.definitions import Bands, Table
from rulewright.model.display import in_each_system, shown
from rulewright.model.expressions import Fold
from rulewright.model.operation_parts import Operation, Site, operation, too_large
from rulewright.model.types import Choice, InlineRow, Row, RowOf, Type
from rulewright.values.dice import COMPARISONS
from rulewright.values.numbers import ROUNDINGS, Fraction, show_number
from rulewright.values.roots import power_in_steps, power_work
from rulewright.values.unit_table import UnitSystem

Items: TypeAlias = tuple[Any, ...]

CHARACTERS_A_STEP = 8


# Numbers.


@operation("linear", "digits", python="A + B", associative=True)
def add(at: Site, *numbers: Any) -> Any:
    total = 0
    for number in numbers:
        total += number
        if type(total) is not int:
            total = at.fit(total)
    return at.fit(total)


@operation("linear", "flat", python="-A")
def negate(at: Site, number: Any) -> Any:
    return -number


@operation("factor", "digits", python="A * B", associative=True)
def multiply(at: Site, *numbers: Any) -> Any:
    product = 1
    for number in numbers:
        product = at.fit(product * number)
    return product


@operation("numerator", "digits")
def divide(at: Site, top: Any, bottom: Any) -> Any:
    at.divisor(bottom)
    if type(top) is int and type(bottom) is int:
        return Fraction(top, bottom) if top % bottom else top // bottom
    return at.fit(top / bottom)


@operation("numerator", "digits")
def mod(at: Site, top: Any, bottom: Any) -> Any:
    return at.fit(top % at.divisor(bottom))


@operation("nonlinear", "digits")
def power(at: Site, base: Any, exponent: int) -> Any:
    if exponent < 0:
        at.divisor(base)
    top, bottom = base.numerator, base.denominator
    bits = max(abs(top), bottom).bit_length() - 1
    if bits == 0:  # 0, 1 or -1, where only the exponent's parity matters
        return top ** (exponent and 2 - exponent % 2)
    if bits * abs(exponent) > too_large(at.limits.digits).bit_length():
        raise at.limits._passed("digits", at.span)
    return at.fit(Fraction(top, bottom) ** exponent)


@operation("linear", "digits")
def convert(at: Site, number: Any) -> Any:
    factor, offset = at.detail
    return at.fit(number * factor + offset)


@operation("nonlinear", "flat")
def whole(at: Site, number: Any) -> int:
    if number.denominator != 1:
        message = f"This comes to {show_number(number)}, and a whole number is needed."
        raise PlayError("not-whole", message, at.span, "Round it with `floor`, `ceil` or `round`.")
    return int(number.numerator)


@operation("stepped", "flat", python="DETAIL(A)")
def round_whole(at: Site, number: Any) -> Any:
    """The detail is the function that rounds."""
    return at.detail(number)


def _step(at: Site, step: Any) -> Any:
    if step <= 0:
        raise PlayError("bad-step", "The step to round to must be more than zero.", at.span)
    return step


@operation("stepped", "digits")
def round_to_step(at: Site, number: Any, step: Any) -> Any:
    return at.fit(at.detail(divide.apply(at, number, _step(at, step))) * step)


def _power_work(at: Site, base: Any, step: Any) -> int:
    return power_work(base, at.detail[1], step)


@operation("nonlinear", "digits", work=_power_work)
def round_power(at: Site, base: Any, step: Any) -> Any:
    """The detail is the function that rounds, and the exponent."""
    rounding, exponent = at.detail
    if base < 0:
        message = f"A fractional power needs a number of 0 or more, not {show_number(base)}."
        raise PlayError("negative-base", message, at.span, "Put `abs(…)` or `max(0, …)` around it.")
    if exponent < 0:
        at.divisor(base)
    return at.fit(rounding(power_in_steps(base, exponent, _step(at, step))) * step)


@operation("nonlinear", "flat")
def interval(at: Site, seconds: Any) -> int:
    """The detail says whether the trigger repeats."""
    if at.detail and seconds < 1:
        message = f"`every` must be 1 s or more, and this comes to {show_number(seconds)} s."
        raise PlayError("bad-interval", message, at.span)
    return ROUNDINGS["ceil"](seconds)


@operation("linear", "flat", python="A if A <= B else B", associative=True)
def smallest(at: Site, *numbers: Any) -> Any:
    """None is an effect that is not active."""
    return min(number for number in numbers if number is not None)


@operation("linear", "flat", python="A if A >= B else B", associative=True)
def largest(at: Site, *numbers: Any) -> Any:
    return max(number for number in numbers if number is not None)


@operation("linear", "flat")
def clamp(at: Site, number: Any, low: Any, high: Any) -> Any:
    if low > high:
        bounds = f"{show_number(low)}, is above the upper one, {show_number(high)}"
        raise PlayError("crossed-bounds", f"The lower bound, {bounds}.", at.span)
    return low if number < low else high if number > high else number


# Tests.


@operation("test", "items")
def compare(at: Site, *values: Any) -> bool:
    """The detail has the sign between each value and the next."""
    pairs = zip(at.detail, values, values[1:], strict=False)
    return all(COMPARISONS[sign](left, right) for sign, left, right in pairs)


@operation("test", "items", python="A in B")
def within(at: Site, item: Any, items: Items) -> bool:
    return item in items


@operation("test", "flat", associative=True, decisive=False)
def every(at: Site, *flags: bool) -> bool:
    return all(flags)


@operation("test", "flat", associative=True, decisive=True)
def some(at: Site, *flags: bool) -> bool:
    return any(flags)


@operation("test", "flat", python="not A")
def opposite(at: Site, flag: bool) -> bool:
    return not flag


# Effects.


@operation("linear", "flat")
def latest(at: Site, *values: Any) -> Items:
    """The last value of an effect that is active, in a tuple; or an empty tuple."""
    return next(((value,) for value in reversed(values) if value is not None), ())


@operation("linear", "flat", python="(A or (B,))[0]")
def or_else(at: Site, chosen: Items, base: Any) -> Any:
    return chosen[0] if chosen else base


@operation("linear", "digits")
def best_and_worst(at: Site, *amounts: Any) -> Any:
    return max(0, *amounts) + min(0, *amounts)


@operation("stepped", "flat")
def round_as(at: Site, number: Any, chosen: tuple[str, ...]) -> Any:
    return ROUNDINGS[chosen[0]](number) if chosen else number


# Lists, texts and rows.


@operation("linear", "items")
def list_of(at: Site, *items: Any) -> Any:
    return join.apply(at, items)


@operation("linear", "items", associative=True)
def join(at: Site, *lists: Items) -> Items:
    _length(at, sum(map(len, lists)))
    return tuple(chain.from_iterable(lists))


def _length(at: Site, length: int) -> int:
    if length > at.limits.list_items:
        raise at.limits._passed("list_items", at.span)
    return max(0, length)


@operation("nonlinear", "flat", work=lambda at, first, last: _length(at, last - first + 1))
def whole_numbers(at: Site, first: int, last: int) -> Items:
    return tuple(range(first, first + _length(at, last - first + 1)))


def _size(value: Any) -> int:
    if isinstance(value, str):
        return 1 + len(value) // CHARACTERS_A_STEP
    return 1 + sum(map(_size, value)) if type(value) is tuple else 1


def _repeat_work(at: Site, times: int, items: Items) -> int:
    """The copies share their memory, but whatever reads them goes through each."""
    return times * (_size(items) - 1) if _length(at, times * len(items)) else 0


@operation("nonlinear", "flat", work=_repeat_work)
def repeat(at: Site, times: int, items: Items) -> Items:
    return items * times if _length(at, times * len(items)) else ()


@operation("linear", "flat")
def item_at(at: Site, items: Items, place: int) -> Any:
    if not 1 <= place <= len(items):
        has = f"has {counted(len(items), 'item')}" if items else "is empty"
        hint = "The first item is number 1." if place < 1 else "Test `count(…)` first."
        raise PlayError("no-item", f"The list {has}, so there is no item {place}.", at.span, hint)
    return items[place - 1]


@operation("linear", "flat")
def only(at: Site, value: Any) -> Any:
    return value


@operation("nonlinear", "items")
def without(at: Site, items: Items, unwanted: Items) -> Items:
    """Each unwanted item takes out the first that equals it, if there is one."""
    to_take = Counter(unwanted)
    kept = []
    for item in items:
        if to_take[item]:
            to_take[item] -= 1
        else:
            kept.append(item)
    return tuple(kept)


@operation("nonlinear", "items")
def without_items(at: Site, items: Items, unwanted: Items) -> Items:
    return item_lists.without(items, unwanted)


@operation("test", "items")
def is_held(at: Site, item: Any, items: Items) -> bool:
    return any(True for _ in item_lists.meant_by(item, items))


@operation("linear", "items")
def rows_of(at: Site, value: Any) -> Any:
    return item_lists.row_of(value)


@operation("linear", "flat")
def item_clock(at: Site, counted: int, mark: int, now: Any) -> Any:
    return counted + now + 1 - mark if mark else counted


def taking_from(kind: Type) -> Operation:
    return without_items if item_lists.holds_items(kind) else without


@operation("nonlinear", "items")
def text(at: Site, *pieces: Any) -> str:
    """The detail has the type of each piece."""
    if all(type(piece) is str for piece in pieces):
        return _filled_in(at, pieces, None)
    return in_each_system(lambda system: _filled_in(at, pieces, system))


def _filled_in(at: Site, pieces: Items, system: UnitSystem | None) -> str:
    written = []
    length = 0
    for piece, kind in zip(pieces, at.detail, strict=True):
        written.append(shown(piece, kind, system))
        length += len(written[-1])
        if length > at.limits.text_length:
            raise at.limits._passed("text_length", at.span)
    return "".join(written)


@operation("nonlinear", "flat")
def shift(at: Site, value: Any, places: int) -> Any:
    kind: Choice | RowOf = at.detail
    if isinstance(value, InlineRow):
        message = f"`{value.name}` is no row of its table, so it has no neighbours."
        raise PlayError("no-row", message, at.span)
    members: list[Any] = list(kind.words) if isinstance(kind, Choice) else kind.table.rows
    start = members.index(value) if isinstance(kind, Choice) else value.number
    return members[max(0, min(len(members) - 1, start + places))]


@operation("nonlinear", "flat")
def row_name(at: Site, row: Row) -> str:
    return row.name


@operation("stepped", "flat", explained=True)
def lookup(at: Site, *keys: Any) -> Any:
    table: Table = at.detail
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
            raise PlayError("no-row", message, at.span, hint, [("the table", table.span)])
    return found


@operation("stepped", "flat", explained=True)
def lookup_total(at: Site, total: Any) -> Any:
    """For a rolled table. A total past either end takes that end's row."""
    table: Table = at.detail
    assert isinstance(table.lookup, Bands)
    starts, targets = table.lookup.starts, table.lookup.targets
    rounded = ROUNDINGS[table.rounding](total) if table.rounding else total
    place = bisect_right(starts, (rounded, 0))
    if targets[place] is None and place in (0, len(starts)):
        return targets[-2 if place else 1]
    return lookup.apply(at, total)


def finished(at: Site, values: Items) -> Any:
    """The detail is the fold."""
    fold: Fold = at.detail
    if fold.finish is None:
        return tuple(values)
    if not values:
        raise empty_list(f"An empty list has no `{fold.name}`.", at.span)
    return fold.finish.apply(at, *values)


def empty_list(message: str, span: Span) -> PlayError:
    return PlayError("empty-list", message, span, "Test `count(…) > 0` first.")
