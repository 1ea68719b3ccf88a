"""The questions that a form for something new is made of.

Each draws its fields, and gives a function that reads the keys that they add to the answers.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from nicegui import ui

from rulewright import GivenError
from rulewright.edits.places import Place
from rulewright.web.workbench.house import choosers
from rulewright.web.workbench.house import steps as step_fields
from rulewright.web.workbench.house.choosers import Reader, required, selected
from rulewright.web.workbench.house.values import Fields, Type, require_figure, select
from rulewright.web.workbench.widgets import FIELD, div, text

Answers = dict[str, Any]
Question = Callable[[Fields], Reader[Answers]]
Options = Mapping[str, Sequence[Question]]

_ROUNDINGS = {"down": "Round down", "up": "Round up", "nearest": "Round to the nearest"}


def ask(fields: Fields, questions: Sequence[Question]) -> Reader[Answers]:
    readers = [question(fields) for question in questions]
    return lambda: {key: value for read in readers for key, value in read().items()}


def _answer(key: str, label: str, read: Reader[Any], needed: bool) -> Reader[Answers]:
    read = required(read, label) if needed else read
    return lambda: {key: found} if (found := read()) else {}


def fixed(**answers: Any) -> Question:
    return lambda _: lambda: answers


def note(said: str) -> Question:
    def draw(_: Fields) -> Reader[Answers]:
        text("p", said, "rw-hint")
        return dict

    return draw


def words(key: str, label: str, example: str = "", *, needed: bool = False) -> Question:
    def draw(_: Fields) -> Reader[Answers]:
        field = ui.input(label, placeholder=example or None).props(FIELD)
        return _answer(key, label, lambda: field.value.strip(), needed)

    return draw


def new_name(key: str, label: str, example: str, *, needed: bool = True) -> Question:
    """That of a definition, which no other may have."""

    def draw(fields: Fields) -> Reader[Answers]:
        typed = words(key, label, example, needed=needed)(fields)

        def read() -> Answers:
            if (name := typed().get(key)) and (taken := fields.survey.contents.named(name)):
                name = fields.survey.spelling.label(taken.name)
                message = f"The {taken.kind} “{name}” has that name already."
                raise GivenError("bad-value", message, None, "Choose another.")
            return typed()

        return read

    return draw


def lines(label: str, answers: Callable[[list[str]], Answers]) -> Question:
    def draw(_: Fields) -> Reader[Answers]:
        box = ui.textarea(label, placeholder="One on each line").props(f"{FIELD} autogrow")
        read = required(lambda: [*filter(None, map(str.strip, box.value.split("\n")))], label)
        return lambda: answers(read())

    return draw


def tick(key: str, label: str) -> Question:
    def draw(_: Fields) -> Reader[Answers]:
        box = ui.checkbox(label).props("dense").classes("rw-checkbox")
        return lambda: {key: "yes"} if box.value else {}

    return draw


def literal(key: str, label: str, kind: Type, first: str = "") -> Question:
    def draw(fields: Fields) -> Reader[Answers]:
        name = f"{label}, as {kind.get('table') or kind['kind']}"
        return _answer(key, label, fields.literal(name, label, kind, first), True)

    return draw


def time(key: str, label: str, example: str) -> Question:
    def draw(fields: Fields) -> Reader[Answers]:
        typed, hint = words(key, label, example, needed=True)(fields), f"Type it as in {example}."

        def read() -> Answers:
            if re.fullmatch(r"[-+−\d., /]+", require_figure(typed()[key], label, hint)):
                raise GivenError("missing-unit", f"{label} needs more than a number.", None, hint)
            return typed()

        return read

    return draw


def one_of(
    label: str, options: Options | Callable[[Fields], Options], first: str | None = None
) -> Question:
    """Each option has questions of its own."""

    def draw(fields: Fields) -> Reader[Answers]:
        found = options(fields) if callable(options) else options
        if not found:
            text("p", f"{label}: these rules have none.", "rw-note rw-warning")
        names = {name: name for name in found}
        return selected(label, label, names, lambda name: ask(fields, found[name]), first)

    return draw


def _section(heading: str) -> ui.element:
    with div("rw-stack rw-section") as section:
        text("h3", heading, "rw-label")
    return section


def condition(key: str, label: str, *, needed: bool = False) -> Question:
    def draw(fields: Fields) -> Reader[Answers]:
        with _section(label if needed else f"{label} (optional)"):
            return _answer(key, label, choosers.condition(fields, label), needed)

    return draw


def steps(label: str, *, needed: bool = True) -> Question:
    def draw(fields: Fields) -> Reader[Answers]:
        with _section(label if needed else f"{label} (optional)"):
            return _answer("do", label, step_fields.steps(fields, "Step"), needed)

    return draw


def changes(name: str = "Change", present: Sequence[Place] = (), rounding: str = "") -> Question:
    """Gives `changes`, those that it began with as `were`, and any `round` that is new."""

    def draw(fields: Fields) -> Reader[Answers]:
        with _section("What it changes"):
            read = choosers.changes(fields, name, present, lambda: rounded.set_visibility(True))
            rounded = select("Fractions", f"{name}: fractions", _ROUNDINGS, rounding or "down")
        were = read()
        rounded.set_visibility(bool(rounding))

        def answers() -> Answers:
            is_new = rounded.visible and rounded.value != rounding
            return {"changes": read(), "were": were, **({"round": rounded.value} if is_new else {})}

        return answers

    return draw
