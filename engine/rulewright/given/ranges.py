"""Ranges of amounts, as in `20 min to 60 min by 5 min`, and values as the text of a house rule."""

import collections.abc
import fractions
import math
import re
from contextlib import suppress
from datetime import timedelta
from decimal import Decimal
from typing import Any, TypeAlias

from rulewright.base.errors import GivenError, RulesError
from rulewright.base.offers import offer
from rulewright.base.text import Text
from rulewright.given.written import place_of, text_of
from rulewright.loading.house.previous import as_data
from rulewright.loading.yaml.nodes import Items, Mapping, Scalar
from rulewright.model.model import Model
from rulewright.syntax import tree
from rulewright.syntax.literals import NumberReader
from rulewright.values.numbers import Exact, decimal, exact, from_digits, ratio
from rulewright.values.quantity import Quantity
from rulewright.values.units import PLAIN, Unit

Written: TypeAlias = str | list["Written"] | dict[str, "Written"]

_TO = re.compile(r"\s(?:to|by)\s", re.I)
_PLACES = 12
_DEEPEST = 20


def amount_text(number: Exact, unit: Unit) -> str:
    """Exactly, so that it reads back as the same amount."""
    digits = decimal(number, _PLACES) if 10**_PLACES % number.denominator == 0 else str(number)
    return f"{digits} {unit.name}".strip()


def amount_formula(number: Exact, unit: Unit) -> str:
    """As `amount_text`, for a house rule. Within a formula, `2 /h` would divide by a name."""
    if not unit.name.startswith("/"):
        return amount_text(number, unit)
    return amount_text(number, PLAIN) + unit.name.replace("/", " / 1 ")


def literal(text: str, model: Model) -> tree.Number | None:
    """The amount that a whole text is, if it is one."""
    with suppress(RulesError):
        return _number(Text.typed(text, "<vary>"), model)
    return None


def _number(text: Text, model: Model) -> tree.Number | None:
    if len(text.text) > model.limits.text_length:
        raise model.limits._passed("text_length", text.span)
    return NumberReader(text, model.units, model.limits).whole_text()


def expanded(given: Any, model: Model, most: int) -> list[str] | None:
    """Each amount of a range, or None for a value that is no range. It stops one past `most`."""
    text = Text.typed(given, "<vary>") if isinstance(given, str) else given
    cuts = list(_TO.finditer(text.text)) if isinstance(text, Text) else []
    words = [cut[0].strip().lower() for cut in cuts]
    if "to" not in words or literal(text.text[: cuts[0].start()], model) is None:
        return None
    edges = [0, *(edge for cut in cuts for edge in cut.span()), len(text.text)]
    parts = [text.part(*span) for span in zip(edges[::2], edges[1::2], strict=True)]
    numbers = [number for part in parts if (number := _number(part, model))]
    if words not in (["to"], ["to", "by"]) or len(numbers) < len(parts):
        hint = "Write it as in `20 min to 60 min by 5 min`."
        raise GivenError("bad-value", "This range cannot be read.", text.span, hint)
    unit, (first, last, step) = _in_one_unit(numbers)
    if step == 0 or (step < 0 and last > first):
        message = "By this step, the range never comes to its end."
        raise GivenError("bad-value", message, numbers[-1].span)
    if not numbers[2:] and first != last and first - step < last < first + step:
        message, hint = "This range is too short to go by one.", "Give it a step with `by`."
        raise GivenError("bad-value", message, text.span, hint)
    step = -step if step > 0 and last < first else step
    count = min(most, math.floor(ratio(last - first, step))) + 1
    return [amount_text(exact(first + step * number), unit) for number in range(count)]


def _in_one_unit(numbers: list[tree.Number]) -> tuple[Unit, tuple[Exact, ...]]:
    """The ends and the step, in the first of their units that makes all three whole."""
    main = next((number.unit for number in numbers if number.unit), PLAIN)
    for place, number in enumerate(numbers):
        if number.unit is None and main.parts and (number.value or main.is_reading):
            message, hint = (
                "Each part of a range needs its unit.",
                offer("Write `{}`.", f"{number.span.text} {main.name}"),
            )
            raise GivenError("missing-unit", message, number.span, hint)
        unit = number.unit or main
        if not (unit.matches(main) if place < 2 else unit.dimension == main.dimension):
            message = f"`{number.span.text}` does not go with {main.name} in a range."
            raise GivenError("wrong-unit", message, number.span)
    if numbers[2:]:
        step = numbers[2].value, (numbers[2].unit or main).difference()
    elif numbers[0].percent:
        step = ratio(1, 100), main
    else:
        step = 1, main.difference()

    def measured(unit: Unit) -> tuple[Unit, tuple[Exact, ...]]:
        ends = ((end.unit or main).convert(end.value, unit) for end in numbers[:2])
        return unit, (*ends, step[1].convert(step[0], unit.difference()))

    ways = [
        measured(number.unit) for number in numbers if number.unit and number.unit.matches(main)
    ]
    whole = (way for way in ways if all(amount.denominator == 1 for amount in way[1]))
    return next(whole, measured(main))


def written(given: Any, model: Model, depth: int = 0) -> Written:
    """A value from a command line or an app, as a GM would have typed it."""
    if isinstance(given, Scalar | Items | Mapping):
        return as_data(given, {})  # type: ignore[no-any-return]
    if depth > _DEEPEST:
        raise GivenError("bad-value", "This value has too many lists or keys within each other.")
    match given:
        case str():
            return given
        case None:
            return "nobody"
        case bool():
            return "yes" if given else "no"
        case Quantity():
            return f"{written(given.value, model)} {given.unit}"
        case timedelta():
            return f"{amount_text(ratio(given // timedelta(microseconds=1), 10**6), PLAIN)} s"
        case int() | fractions.Fraction():
            if max(abs(given.numerator), given.denominator) >= 10**model.limits.digits:
                raise model.limits._passed("digits", None)
            return amount_text(ratio(given.numerator, given.denominator), PLAIN)
        case float() | Decimal() if math.isfinite(given) and abs(Decimal(given).adjusted()) < 100:
            return amount_text(from_digits(str(given)), PLAIN)
        case list() | tuple():
            return [written(item, model, depth + 1) for item in given]
        case collections.abc.Mapping() if _is_quantity(given):
            amount = written(given.get("exact") or given["value"], model, depth + 1)
            return f"{amount} {given['unit']}".strip()
        case collections.abc.Mapping():
            return {text_of(key): written(value, model, depth + 1) for key, value in given.items()}
    message = f"A house rule cannot hold `{text_of(given)[:80]}`."
    raise GivenError("bad-value", message, place_of(given))


def _is_quantity(given: collections.abc.Mapping[Any, Any]) -> bool:
    return {"value", "unit"} <= set(given) <= {"value", "unit", "exact"}
