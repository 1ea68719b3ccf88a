"""The changes that make up a point, and how `vary` lists them."""

from collections.abc import Callable
from contextlib import suppress
from itertools import combinations, product
from typing import Any, NamedTuple, TypeAlias

from rulewright.api.varying.house import alterations, type_at
from rulewright.api.varying.setups import Setup
from rulewright.base.errors import GivenError, RulewrightError
from rulewright.base.names import name_key, suggest
from rulewright.given.commands import one_or_many
from rulewright.given.ranges import Written, amount_formula, expanded, literal, written
from rulewright.given.written import entries, place_of, text_of
from rulewright.loading.book import Path
from rulewright.loading.house.previous import as_data
from rulewright.loading.shapes import JOINED
from rulewright.model.definitions import Slot
from rulewright.model.display import to_python
from rulewright.model.model import Model
from rulewright.model.types import FLAG, ListOf, Number, Type
from rulewright.syntax.literals import FLAGS
from rulewright.values.units import PLAIN

MOST_POINTS = 10_000


class Pin(NamedTuple):
    """An input or state has this value, as if it were given."""

    name: str
    value: Any


class Move(NamedTuple):
    """Whatever an input or state is given moves by an amount, or turns into its opposite."""

    name: str
    sign: str
    """`+=`, `-=` or `not`."""
    amount: Any = None
    who: str | None = None


class Edit(NamedTuple):
    """One line under a house rule's `change`."""

    path: str
    value: Written


Change: TypeAlias = Pin | Move | Edit
"""It goes by name, and holds its value as it was given, since each point may have its own model."""


class Axis(NamedTuple):
    name: str
    values: list[Any]
    """As an app gets them. Whatever is neither an amount nor a flag in a house rule is its text."""
    changes: list[Change | None]
    """None where these rules have nothing of that name."""
    is_list: bool = False
    """Whether it just lists values of an input or state."""
    places: tuple[Path, ...] = ()
    before: Any = None
    """What stands at the path in the unaltered rules."""


def read_axes(setup: Setup, vary: Any, tick: Callable[[], None], most: int = 2) -> list[Axis]:
    found = entries(vary, "`vary`")
    if not 0 < len(found) <= most:
        raise GivenError("bad-value", f"`vary` takes 1 to {most} names, each with its values.")
    return [read_axis(setup, name, values, tick) for name, values in found]


def require_grid(axes: list[Axis]) -> None:
    """Refuses axes that cannot be crossed."""
    for first, second in combinations(axes, 2):
        if any(a[: len(b)] == b[: len(a)] for a, b in product(first.places, second.places)):
            message = f"`{first.name}` and `{second.name}` vary the same thing."
            raise GivenError("repeated-key", message, None, "List all its values in one.")
        if len(first.values) * len(second.values) > MOST_POINTS:
            raise _too_many()


def _too_many() -> GivenError:
    return GivenError("bad-value", f"`vary` takes 1 to {MOST_POINTS:,} values in all.")


def read_axis(setup: Setup, key: Any, given: Any, tick: Callable[[], None]) -> Axis:
    model, name = setup.compiled.model, text_of(key).strip()
    sign = name[-2:] if name.endswith(("+=", "-=")) else ""
    name = name.removesuffix(sign).strip()
    named = model.names.get(name_key(name)) or model.aliases.get(name_key(name))
    slot = named if isinstance(named, Slot) else None
    values, has_range = list[Any](), False
    for value in given[: MOST_POINTS + 1] if isinstance(given, range) else one_or_many(given):
        tick()
        takes_range = slot is None or isinstance(slot.type, Number)
        amounts = expanded(value, model, MOST_POINTS) if takes_range else None
        values += amounts or [value]
        has_range |= amounts is not None
        if len(values) > MOST_POINTS:
            raise _too_many()
    if not values:
        raise _too_many()
    if slot is None:
        return _of_path(setup, key, name, sign, [written(value, model) for value in values])
    shown = []
    for value in values:
        tick()
        shown.append(_shown_given(setup, slot, sign, value))
    changes: list[Change | None] = [
        Move(slot.name, sign, value) if sign else Pin(slot.name, value) for value in values
    ]
    return Axis(slot.name + sign, shown, changes, not (sign or has_range), (("", slot.name),))


def _shown_given(setup: Setup, slot: Slot, sign: str, value: Any) -> Any:
    """A value that does not fit is shown as its text, and fails at its own point."""
    givens, kind = setup.givens, slot.type
    kind = Number(kind.unit.difference(), kind.whole) if sign and isinstance(kind, Number) else kind
    with suppress(RulewrightError):
        if not sign:
            return to_python(givens.values({slot.name: value})[slot][0], kind, givens.model.units)
    with suppress(RulewrightError):
        return to_python(givens.read(value, kind, slot.name), kind, givens.model.units)
    with suppress(RulewrightError):
        return written(value, givens.model)
    return "?"


def _of_path(setup: Setup, key: Any, path: str, sign: str, values: list[Written]) -> Axis:
    checked = setup.compiled.checked
    try:
        found = alterations(checked, path, values[0])
    except RulewrightError as error:
        raise _unknown(setup, key, path) or error from None
    kind = type_at(checked.model, found[0].path) if found else None
    is_list = isinstance(kind, ListOf) or name_key(path) in JOINED
    changes: list[Change | None] = [
        Edit(path, relative(checked.model, sign, value, is_list)) for value in values
    ]
    shown = [_shown_figure(checked.model, value, kind, is_step=bool(sign)) for value in values]
    before = as_data(found[0].before, checked.model.bare) if len(found) == 1 else None
    places = tuple(alteration.path for alteration in found)
    return Axis(
        path + sign, shown, changes, False, places, _shown_figure(checked.model, before, kind)
    )


def _unknown(setup: Setup, key: Any, path: str) -> RulewrightError | None:
    """For a name that starts no path at all, since an input is as likely to have been meant."""
    model, first = setup.compiled.model, name_key(path.partition(".")[0])
    if first in (*model.names, *model.aliases, "units", *JOINED):
        return None
    try:
        setup.givens.slot(key if text_of(key).strip() == path else path)
    except GivenError as error:
        if error.code != "unknown-name" or first in map(name_key, setup.givens.party):
            return error
    hint = suggest(path.partition(".")[0], (named.name for named in model.names.values()), most=0)
    hint = hint or "`rulewright describe RULES` lists the names, and each one's paths."
    message = f"There is no input, state or figure called `{path}`."
    return GivenError("unknown-name", message, place_of(key), hint)


def relative(model: Model, sign: str, value: Written, is_list: bool) -> Written:
    number = literal(value, model) if isinstance(value, str) and not is_list else None
    if number and (unit := number.unit) and (unit.name[0] == "/" or (sign and unit.is_reading)):
        # In a formula, `previous - 5 °C` could mean two things.
        value = amount_formula(number.value, unit.difference())
    if not sign:
        return value
    items = value if isinstance(value, list) else [value]
    if is_list and sign == "+=":
        return ["previous", *items]
    if not all(isinstance(item, str) for item in items):
        raise GivenError("bad-value", f"`{sign}` takes an amount, or the names of items.")
    if is_list:
        return f"previous - [{', '.join(name_key(str(item)) for item in items)}]"
    text = str(value) if isinstance(value, str) else f"[{', '.join(map(str, items))}]"
    is_term = literal(text, model) and not text.lstrip().startswith(("+", "-"))
    return f"previous {sign[0]} {text if is_term else f'({text})'}"


def _shown_figure(
    model: Model, value: Written | None, kind: Type | None, *, is_step: bool = False
) -> Any:
    """`kind` is that of the place, which tells a temperature from a difference."""
    if not isinstance(value, str) or len(value) > model.limits.text_length:
        return value
    if (number := literal(value, model)) is None:
        return FLAGS.get(name_key(value), value) if kind in (None, FLAG) else value
    unit = number.unit or PLAIN
    if is_step or (isinstance(kind, Number) and not kind.unit.is_reading):
        unit = unit.difference()
    return to_python(number.value, Number(unit), model.units)
