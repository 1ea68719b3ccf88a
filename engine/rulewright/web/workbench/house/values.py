"""Fields for one value. What is typed as a figure is never taken for a formula."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from nicegui import ui

from rulewright import GivenError, to_text
from rulewright.edits.places import Definition
from rulewright.web.workbench.controls import control, unit_in
from rulewright.web.workbench.formulas import formula_field, under
from rulewright.web.workbench.house.altering import Alterations
from rulewright.web.workbench.house.draft import Survey
from rulewright.web.workbench.house.picker import Picker
from rulewright.web.workbench.house.session import EditSession
from rulewright.web.workbench.widgets import FIELD, Part, label_as

Type = Mapping[str, Any]
"""A value's `field`, as `describe` gives it."""

NUMBERS = ("integer", "number", "quantity")
_FIGURE = re.compile(r"[-+−]?\.?[\d¼½¾⅓⅔⅛](?:(?! /|/ )[^-+−*×^()<>=\"])*")
_ROLL = r"\d*d\d+(?: ?[-+] ?\d+)?"
_DICE = re.compile(rf"{_ROLL}(?: \w+)?|\({_ROLL}\) \* 1 .+", re.IGNORECASE)
_SOURCES = {"figure": "Just that", "value": "Another value", "formula": "A formula"}


def missing(message: str, hint: str | None = None) -> GivenError:
    return GivenError("empty-value", message, None, hint)


def is_figure(typed: str) -> bool:
    return bool(_FIGURE.fullmatch(typed))


def with_unit(typed: str, unit: str) -> str:
    """Bare dice, and "degrees" of no scale, are in the unit that the field shows."""
    if "°" in unit:
        typed = re.sub(r"(?<=\d) ?(?:degrees?|°)$", lambda _: f" {unit}", typed, flags=re.I)
    return f"({typed}) * 1 {unit}" if unit and re.fullmatch(_ROLL, typed, re.I) else typed


class Value(NamedTuple):
    formula: str
    is_figure: bool


def select(
    label: str, name: str, options: Mapping[str, str] | Sequence[str], value: str | None = None
) -> ui.select:
    """The only option there is comes chosen."""
    listed = dict(options) if isinstance(options, Mapping) else [*options]
    value = next(iter(listed)) if len(listed) == 1 else value
    made = ui.select(listed, label=label, value=value).props(FIELD)
    label_as(made, name)
    return made


@dataclass(frozen=True)
class Fields:
    """Draws a form's fields. Each needs a `name` of its own, under which its draft is kept."""

    session: EditSession
    survey: Survey
    alterations: Alterations

    def among(self, fits: Callable[[Definition], object]) -> list[Definition]:
        return [*filter(fits, self.survey.contents.definitions)]

    def picker(
        self,
        name: str,
        label: str,
        options: Sequence[Definition],
        on_change: Callable[[], object] = lambda: None,
        first: Definition | None = None,
    ) -> Picker:
        units = self.session.context.units
        return Picker(self.survey, units, name, label, options, on_change, first)

    def literal(self, name: str, label: str, kind: Type, first: str = "") -> Callable[[], str]:
        """A figure with its unit, or a word. It reads as nothing while it is empty."""
        if kind["kind"] == "flag":
            kind = {"kind": "choice", "options": ["yes", "no"]}
        units = self.session.context.units
        made = control(label, {**kind, "default": None}, first or None, units=units)
        label_as(made.element, name)
        unit = unit_in(kind["unit"], units) if "unit" in kind else ""
        return lambda: "" if made.value is None else with_unit(to_text(made.value).strip(), unit)

    def formula(self, label: str, kind: Type, first: str = "") -> ui.input:
        plain = kind["kind"] if kind["kind"] in ("flag", "integer", "number", "character") else None
        expected = kind.get("unit") or kind.get("table") or plain
        return formula_field(
            label, under(lambda: self.survey.rules, expected), first, layout="wrapped"
        )

    def value(
        self, name: str, label: str, kind: Type, first: str = "", *, dice: bool = False
    ) -> Callable[[], Value | None]:
        """It may also be another value, or a formula, but only once that has been chosen."""
        is_number, is_listed = kind["kind"] in NUMBERS, kind["kind"] in ("list", "character")
        sources = {**_SOURCES, "figure": "A figure"} if is_number else {**_SOURCES}
        if is_listed:
            del sources["figure"]
        words = kind.get("options") or (("yes", "no") if kind["kind"] == "flag" else ())
        is_plain = not first or (is_figure(first) if is_number else first in words)
        read: list[Callable[[], Value | None]] = []

        def draw() -> None:
            if source.value == "figure":
                typed = self.literal(name, label, kind, first * is_plain)
                read[:] = [
                    lambda: self._by_name(typed(), kind) or _literal(typed(), name, kind, dice)
                ]
            elif source.value == "value":
                alike = self.among(lambda one: one.field and is_alike(one.field, kind))
                picker = self.picker(f"{name}, as a value", label, alike)
                read[:] = [lambda: _named(picker)]
            else:
                field = self.formula(label, kind, first)
                label_as(field, f"{name}, as a formula")
                read[:] = [lambda: Value(typed, False) if (typed := field.value.strip()) else None]

        part = Part()
        usual = "figure" if is_plain and not is_listed else "formula"
        source = select("Given as", f"{name}: given as", sources, usual)
        source.on_value_change(lambda: part.show(source.value, draw))
        part.show(source.value, draw)
        return lambda: read[0]()

    def _by_name(self, typed: str, kind: Type) -> Value | None:
        """A number's whole name, typed in place of a figure, can mean nothing else."""
        is_name = kind["kind"] in NUMBERS and typed[:1].isalpha() and not _DICE.fullmatch(typed)
        found = self.survey.contents.named(typed) if is_name else None
        is_fit = found and found.field and is_alike(found.field, kind)
        return Value(found.key, False) if found and is_fit else None


def chosen(picker: Picker) -> Definition | None:
    """Words that were left in it are refused, since something was meant by them."""
    if picker.unfinished:
        hint = "Press one of the matches under it, or empty the field."
        raise missing(f"Nothing has been chosen for “{picker.unfinished}”.", hint)
    return picker.chosen


def _named(picker: Picker) -> Value | None:
    return Value(found.key, False) if (found := chosen(picker)) else None


def is_alike(one: Type, other: Type) -> bool:
    plain = ("integer", "number")
    return bool(one["kind"] == other["kind"] or (one["kind"] in plain and other["kind"] in plain))


def require_figure(typed: str, name: str, hint: str | None = None) -> str:
    if not is_figure(typed):
        raise GivenError(
            "bad-value", f"{name} takes a figure, and “{typed}” is not one.", None, hint
        )
    return typed


def _literal(typed: str, name: str, kind: Type, dice: bool) -> Value | None:
    if not typed:
        return None
    if kind["kind"] not in NUMBERS:
        is_word = typed.isidentifier() and kind["kind"] != "text"
        return Value(typed if is_word else quoted(typed), False)
    if dice and _DICE.fullmatch(typed):
        return Value(typed, True)
    hint = "To work it out, choose under Given as."
    if name.endswith(" by") and not dice:  # an effect's change, which has another field below
        hint = f"To change something else, find it in the empty field below. {hint}"
    return Value(require_figure(typed, name, hint), True)


def quoted(words: str) -> str:
    """A formula's text cannot hold a double quote."""
    return '"' + re.sub('["“”„]', "'", words) + '"'


def unfilled(words: str) -> str:
    """For a text in which braces would be filled in."""
    return words.replace("{", "{{").replace("}", "}}")
