"""Conditions, an effect's changes and steps, each built by choosing.

Each function draws its fields, and gives a function that reads them as the file would have them.
"""

import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import count
from typing import Any, TypeVar

from rulewright import GivenError
from rulewright.edits.places import Definition, Place
from rulewright.web.workbench.house.values import (
    NUMBERS,
    Fields,
    Type,
    Value,
    chosen,
    is_figure,
    missing,
    require_figure,
    select,
)
from rulewright.web.workbench.odds.question import Choice, comparisons
from rulewright.web.workbench.odds.topics import Topic
from rulewright.web.workbench.spelling import spoken
from rulewright.web.workbench.widgets import Part, div, label_as, more

T = TypeVar("T")
Reader = Callable[[], T]
Changes = dict[tuple[str, str], str]
"""Each amount, by its mode and its target."""

_HOWS = {
    "lower": "Lower it by",
    "raise": "Raise it by",
    "multiply": "Multiply it by",
    "at_least": "Keep it at least",
    "at_most": "Keep it at most",
    "set": "Set it to",
}
_SEVERAL_AMOUNTS = re.compile(r"[^\W\d] +\d")


def growing(draw: Callable[[int, Callable[[], None]], Reader[T | None]]) -> Reader[list[T]]:
    """Rows, of which the last is always empty. A row calls what it is given once it is begun."""
    box, readers, numbers = div("rw-rows"), dict[int, Reader[T | None]](), count(1)
    last = 0

    def add(after: int) -> None:
        nonlocal last
        if after == last:
            last = number = next(numbers)
            with box, div("rw-choosing"):
                readers[number] = draw(number, partial(add, number))

    def read() -> list[T]:
        found = (readers[number]() for number in sorted(readers))
        return [one for one in found if one is not None]

    add(0)
    return read


class Following(Part):
    """Fields that depend on a choice, and are drawn again when it changes."""

    def __init__(self, classes: str = "rw-contents") -> None:
        super().__init__(classes)
        self.read: Reader[Any] = lambda: None

    def follow(self, choice: T | None, draw: Callable[[T], Reader[Any]]) -> None:
        def redraw() -> None:
            self.read = (lambda: None) if choice is None else draw(choice)

        self.show(choice, redraw)


def picked(
    fields: Fields,
    name: str,
    label: str,
    options: Sequence[Definition],
    draw: Callable[[Definition], Reader[T]],
    begun: Callable[[], None] = lambda: None,
    first: Definition | None = None,
) -> Reader[T | None]:
    """Something to find, and then the fields that go with it."""

    def changed() -> None:
        rest.follow(picker.chosen, draw)
        if picker.chosen:
            begun()

    picker = fields.picker(name, label, options, changed, first)
    rest = Following("rw-form rw-optional")
    changed()
    return lambda: rest.read() if chosen(picker) else None


def selected(
    name: str,
    label: str,
    options: dict[str, str],
    draw: Callable[[str], Reader[T]],
    first: str | None = None,
) -> Reader[T]:
    """A choice that must be made, and then the fields that go with it."""

    def read() -> T:
        if choice.value is None:
            raise missing(f"Nothing has been chosen under “{name}”.")
        return rest.read()  # type: ignore[no-any-return]

    choice, rest = select(label, name, options, first), Following()
    choice.on_value_change(lambda: rest.follow(choice.value, draw))
    rest.follow(choice.value, draw)
    return read


def required(read: Reader[T | None], name: str) -> Reader[T]:
    def checked() -> T:
        if not (found := read()):
            raise missing(f"“{name}” is still empty.")
        return found

    return checked


def condition(fields: Fields, name: str) -> Reader[str]:
    """Every row must hold, or any one. It reads as nothing while it is empty."""
    options = fields.among(lambda one: one.field and not one.data.get("fixed"))

    def row(number: int, begun: Callable[[], None]) -> Reader[str | None]:
        label = "Find what it depends on" if number == 1 else "And what else, if anything"
        if number == 3:
            joint.set_visibility(True)
        draw = partial(_comparison, fields, f"{name} {number}")
        return picked(fields, f"{name} {number}", label, options, draw, begun)

    def read() -> str:
        parts, own = rows(), typed.value.strip()
        return f" {joint.value} ".join([*parts, f"({own})" if parts else own] if own else parts)

    rows = growing(row)
    joints = {"and": "All of these", "or": "Any one of these"}
    joint = select("What must hold", f"{name}: what must hold", joints, "and")
    joint.set_visibility(False)
    with more("Or type a formula") as folded:
        typed = fields.formula("Formula", {"kind": "flag"})
        label_as(typed, f"{name}, as a formula")
    typed.on_value_change(lambda: folded.props("open"))
    return read


def _comparison(fields: Fields, row: str, subject: Definition) -> Reader[str]:
    assert subject.field
    topic = Topic(subject.name, subject.kind, subject.field, True, "", {}, ())
    tests, name = comparisons(topic), f"{row}, {fields.survey.spelling.label(subject.name)}"

    def operand(test: str) -> Reader[str]:
        if not (needed := tests[test].operand):
            return Choice(topic, test).formula
        kinds = {"own": topic.field, "item": topic.field.get("item"), "count": {"kind": "integer"}}
        kind: Type = kinds[needed] or {}
        typed = required(fields.literal(f"{name}: {needed} value", "Value", kind), name)

        def read() -> str:
            value = require_figure(typed(), name) if kind["kind"] in NUMBERS else typed()
            return Choice(topic, test, value).formula()

        return read

    options = {key: spoken(test.words) for key, test in tests.items()}
    return selected(f"{name}: test", "Test", options, operand, next(iter(tests)))


def changes(
    fields: Fields, name: str, present: Sequence[Place], on_fraction: Callable[[], object]
) -> Reader[Changes]:
    """What an effect or a level does. It calls `on_fraction` once a whole number is multiplied."""
    options = fields.among(lambda one: one.kind in ("input", "rule") and one.field)
    named = fields.survey.contents.named
    known = [(target, place) for place in present if (target := named(place.path[-1])) in options]

    def row(number: int, begun: Callable[[], None]) -> Reader[tuple[str, str, str] | None]:
        first, place = known[number - 1] if number <= len(known) else (None, None)

        def draw(target: Definition) -> Reader[tuple[str, str, str]]:
            own = place if target is first else None
            return _change(fields, f"{name} {number}", target, own, on_fraction)

        label = "Find what it changes" if number == 1 else "What else it changes, if anything"
        return picked(fields, f"{name} {number}", label, options, draw, begun, first)

    def read() -> Changes:
        found: Changes = {}
        for mode, target, amount in rows():
            if (mode, target) in found:
                message = (
                    f"{fields.survey.spelling.label(target)} is changed twice in the same way."
                )
                raise GivenError("bad-value", message, None, "Remove one of the two.")
            found[mode, target] = amount
        return found

    rows = growing(row)
    return read


def _change(
    fields: Fields,
    row: str,
    target: Definition,
    place: Place | None,
    on_fraction: Callable[[], object],
) -> Reader[tuple[str, str, str]]:
    kind, name = target.field or {}, f"{row}, {fields.survey.spelling.label(target.name)}"
    hows = dict(_HOWS) if kind["kind"] in NUMBERS else {"set": _HOWS["set"]}
    if kind.get("unit", "").startswith("°"):
        del hows["multiply"]
    first_how, first = _as_chosen(place) if place else (None, "")

    def amount(how: str) -> Reader[tuple[str, str, str]]:
        if how == "multiply" and kind["kind"] == "integer" and how != first_how:
            on_fraction()
        is_sum, own = how in ("lower", "raise"), first if how == first_how else ""
        asked = {"kind": "number"} if how == "multiply" else difference(kind) if is_sum else kind
        value = required(fields.value(f"{name}: {_HOWS[how].lower()}", "Amount", asked, own), name)

        def read() -> tuple[str, str, str]:
            if not is_sum:
                return how, target.name, value().formula
            size = unsigned(value(), name)
            return "add", target.name, _negated(size) if how == "lower" else size.formula

        return read

    return selected(f"{name}: how", "How", hows, amount, first_how)


def _as_chosen(place: Place) -> tuple[str | None, str]:
    written = str(place.value)
    if place.mode != "add":
        return place.mode, written
    size = written.lstrip("-−+")
    if not is_figure(written):
        return "raise", written
    return "lower" if written[0] in "-−" else "raise", size


def difference(kind: Type) -> Type:
    """So many degrees more or less need no Δ in the file."""
    return {**kind, "unit": kind["unit"].removeprefix("Δ")} if "unit" in kind else kind


def unsigned(value: Value, name: str) -> Value:
    """Lowering by -3 would raise it, which is not what a GM means."""
    if value.is_figure and value.formula[0] in "-−":
        hint = "Choose under How whether it goes up or down, and type the amount with no minus."
        raise GivenError("bad-value", f"{name} has a minus in its amount.", None, hint)
    return value._replace(formula=value.formula.removeprefix("+")) if value.is_figure else value


def _negated(value: Value) -> str:
    is_simple = value.is_figure and not _SEVERAL_AMOUNTS.search(value.formula)
    return (
        f"-{value.formula}" if is_simple or value.formula.isidentifier() else f"-({value.formula})"
    )
