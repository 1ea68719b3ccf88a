"""The definitions as plain data: for `describe` and for forms."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, TypeVar, assert_never

from rulewright.base.errors import GivenError
from rulewright.base.names import name_key, suggest
from rulewright.base.spans import Span
from rulewright.base.text import Text
from rulewright.checking.checker import Checked
from rulewright.loading.book import Definition, Path, Ruleset
from rulewright.loading.house.paths import shape_of
from rulewright.loading.house.previous import as_data
from rulewright.loading.shapes import JOINED, PROSE, RULESET, SHAPES, Shape
from rulewright.loading.yaml.nodes import NOTES, Mapping, Node, long_form
from rulewright.model.bands import Band, own_die, row_bands
from rulewright.model.definitions import (
    Action,
    Check,
    Column,
    Named,
    Rule,
    Slot,
    Table,
    Trigger,
    Value,
)
from rulewright.model.display import shown, text_in, to_json
from rulewright.model.expressions import Const, Expr, Variable
from rulewright.model.model import Model
from rulewright.model.types import Choice, ListOf, Number, RowOf, Simple, Type, spellings, type_name
from rulewright.syntax import tree
from rulewright.syntax.parser import Parser
from rulewright.values.unit_table import UnitSystem

Data = dict[str, Any]
T = TypeVar("T")


def describe(
    checked: Checked, name: str | None, units: UnitSystem | None, *, to_edit: bool = False
) -> Data:
    """Every note is as it is shown, but for the `value` of a path, which is for editing.

    `to_edit` adds what our own forms need, which is not released: a note's path has its words as
    `shown`, and `rulings` has each ruling's prose and readings (see `checking/rulings.py`).
    """
    book = checked.book
    definitions = [*book.units.values(), *book.definitions.values()]
    if name is not None:
        definitions = _called(checked, str(name))
    describer = _Describer(checked, units, to_edit=to_edit)
    return {
        "rulesets": [
            {
                "name": ruleset.name,
                **describer.notes_of(ruleset),
                "file": ruleset.document.source.name,
                "extends": [base.name for base in book.rulesets if base in ruleset.bases],
            }
            for ruleset in book.rulesets
        ],
        **{key: [as_data(node, {}) for node in nodes] for key, nodes in book.joined.items()},
        "definitions": [describer.definition(definition) for definition in definitions],
    }


def summary_of(definition: Data) -> Data:
    """The part of a described definition's `written` that a one-line summary shows."""
    written = definition["written"]
    return {key: written[key] for key in SHAPES[definition["kind"]].summary if key in written}


def is_prose(definition: Data, path: str) -> bool:
    """Whether one of a described definition's paths is its own `text` or `ruling`."""
    return path.removeprefix(f"{definition['name']}.") in PROSE


def _called(checked: Checked, name: str) -> list[Definition]:
    """The definition with that name or alias, or the one that a path leads into."""
    model, book, key = checked.model, checked.book, name_key(name)
    first, _, rest = key.partition(".")
    for sought in (key, first):
        if alias := model.aliases.get(sought):
            sought = name_key(alias.name)
        if found := book.definitions.get(sought) or book.units.get(sought):
            return [found]
    if first == "units" and (found := book.units.get(rest.partition(".")[0])):
        return [found]
    if key in JOINED:
        return []
    names = [other.name.text for other in (*book.units.values(), *book.definitions.values())]
    hint = suggest(name.partition(".")[0], names)
    raise GivenError("unknown-name", f"Nothing is called `{name}`.", None, hint)


def place_data(span: Span) -> Data:
    return {"file": span.file, "line": span.line}


def _is_note(holder: Shape, key: str) -> bool:
    return key in NOTES and key in holder.fields


def _unfold(model: Model, line: str, old: Any) -> Any:
    """A one-line `if` as keys, which have room for all the steps that its `previous` means."""

    def keys(step: tree.Node) -> Any:
        if not isinstance(step, tree.IfStep):
            return old if isinstance(step, tree.Previous) else step.span.text
        otherwise = {"else": keys(step.otherwise)} if step.otherwise else {}
        return {"if": step.condition.span.text, "then": keys(step.then), **otherwise}

    return keys(Parser(model.units, model.limits).step(Text.typed(line, "")))


def _bands(table: Table, bands: list[list[Band]]) -> Data:
    every = [
        [{side: to_json(end, key.type) for side, end in band.items()} for band in some]
        for key, some in zip(table.keys, bands, strict=False)
    ]
    return {"bands": [some[-1] if some else None for some in every], "all_bands": every}


def _state(column: Column) -> Data:
    """A bound is a value, or else another column."""
    found: Data = {}
    for key, bound in (("min", column.low), ("max", column.high)):
        is_column = isinstance(bound, Column)
        found[key] = None if is_column or bound is None else to_json(bound, column.type)
        found[f"{key}_column"] = bound.name if is_column else None
    return found


def _for(trigger: Trigger) -> Data | None:
    if (each := trigger.each) is None:
        return None
    test = each.test.span.text if each.test else None
    return {"name": each.item.name, "in": each.holder.name, "if": test}


def _constant(expr: Expr | None, kind: Type) -> Any:
    return to_json(expr.value, kind) if isinstance(expr, Const) else None


def _is_shared(named: Named | None) -> bool:
    """A unit is the same for everybody. A rule is not, once an own effect alters it."""
    if isinstance(named, Rule) and named.final:
        return named.final.shared
    return named is None or named.shared


class _Describer:
    def __init__(self, checked: Checked, units: UnitSystem | None, *, to_edit: bool) -> None:
        self.to_edit = to_edit
        self.texts, self.units, self.bodies = checked.texts, units, checked.symbols.bodies
        self.model = model = checked.model
        self.book = checked.book
        self._made: dict[tuple[int, ...], Any] = {}
        self.altered = {change.path: change for change in self.book.alterations}
        triggers = (trigger for trigger in model.triggers if trigger.kind == "trigger")
        self.order = {trigger: number for number, trigger in enumerate(triggers, 1)}
        self.alterers: dict[Path, dict[str, None]] = defaultdict(dict)
        for change in self.book.alterations:
            top = change.path[: 2 if change.path[0] == "units" else 1]
            self.alterers[top][change.by.name] = None

    def definition(self, definition: Definition) -> Data:
        shape, name = shape_of(definition), definition.name
        is_unit = definition.kind == "unit"
        named = None if is_unit else self.model.names[name.key]
        body = self.bodies[named] if named else long_form(definition.body, shape.short or "")
        path: Path = ("units", name.key) if is_unit else (name.key,)
        formula = next((body[key] for key in shape.formula if key in body), None)
        home = self.book.ruleset_of(name.span.source)
        spelling = "units." * is_unit + name.text
        paths = [*self._paths(body, shape, path, spelling, None)]
        rulings = [found.pop("ruling") for found in paths if "ruling" in found]
        return {
            "name": name.text,
            "kind": definition.kind,
            "shared": _is_shared(named),
            "type": type_name(named.type) if isinstance(named, Value | Check) else None,
            "formula": as_data(formula, self.model.bare),
            "text": self._note(body, "text"),
            "ruling": self._note(body, "ruling"),
            **({"rulings": rulings} if self.to_edit else {}),
            **place_data(name.span),
            "ruleset": home.name if home else None,
            "altered_by": list(self.alterers.get(path, ())),
            "written": self._by_key(body, shape),
            "paths": paths,
            "optional": [key for key in shape.fields if key not in (*body.entries, *PROSE)],
            **self._details(named, body),
        }

    def _paths(
        self, node: Node, shape: Shape, path: Path, spelling: str, by: str | None
    ) -> Iterator[Data]:
        by = self.altered[path].by.name if path in self.altered else by
        if shape.short:
            node = long_form(node, shape.short)
        if not shape.has_keys or not isinstance(node, Mapping) or not node.entries:
            value = as_data(node, self.model.bare)
            yield {"path": spelling, "value": value, **place_data(node.span), "altered_by": by}
            return
        for name, value in node:
            below = shape.inside(name.key), (*path, name.key), f"{spelling}.{name.text}"
            is_shown = self.to_edit and _is_note(shape, name.key)
            for found in self._paths(value, *below, by):
                if is_shown and (note := self._note(node, name.key)) is not None:
                    found["shown"] = note
                    found |= (
                        {"ruling": self._ruling(node, below[2])} if name.key == "ruling" else {}
                    )
                yield found

    def _by_key(self, node: Node, shape: Shape) -> Any:
        """As it is written, but with no shorthand, and with the format's keys spelt as usual."""
        if shape.short:
            node = long_form(node, shape.short)
        if not shape.has_keys or not isinstance(node, Mapping):
            note = self._note_line if shape.role == "condition" else None
            return as_data(node, self.model.bare, partial(_unfold, self.model), note)
        return {
            name.key if shape.role == "record" else name.text: (
                self._note_line(node, name.key)
                if _is_note(shape, name.key)
                else self._by_key(value, shape.inside(name.key))
            )
            for name, value in node
        }

    def _shown(self, words: str | None) -> str | None:
        return words and text_in(words, self.units)

    def _note(self, fields: Mapping, key: str) -> str | None:
        return self._shown(self.texts.note(fields, key))

    def _note_line(self, fields: Mapping, key: str) -> str:
        return " ".join((self._note(fields, key) or "").split())

    def notes_of(self, ruleset: Ruleset) -> Data:
        keys, root = RULESET.keys_holding("prose"), ruleset.document.root
        notes = {key: self._shown(self.texts.of_ruleset(ruleset, key)) for key in keys}
        if not self.to_edit:
            return notes
        return notes | {"rulings": [self._ruling(root, "ruling")] if notes["ruling"] else []}

    def _ruling(self, fields: Mapping, path: str) -> Data:
        ruling = self.texts.ruling(fields)
        assert ruling is not None
        return {
            "path": path,
            "text": self._shown(ruling.in_force),
            "about": self._shown(ruling.about),
            "readings": [
                one._asdict() | {"text": self._shown(one.text)} for one in ruling.readings
            ],
        }

    def _details(self, named: Named | None, body: Mapping) -> Data:
        found: Data = {}
        if isinstance(named, Slot):
            found = {"field": self._field(named), "aliases": list(named.aliases)}
        if isinstance(named, Rule | Check | Action):
            found["parameters"] = [
                self._typed(given) | {"field": self._field(given), "from": self._from(node)}
                for given, (_, node) in zip(named.parameters, body.within("given"), strict=True)
            ]
            found["random"] = named.random
        if isinstance(named, Rule):
            final = named.final or named
            found["gives"] = self._type_data(final.type)
            found["fixed"] = not (named.parameters or final.slots or final.random)
        if named and named.kind in ("rule", "state", "action"):
            found["hidden"] = named.hidden
        if isinstance(named, Trigger):
            found = {"order": self.order[named], "for": _for(named)}
        if isinstance(named, Table):
            bands, is_listed = row_bands(named), named.roll is not None and "roll" not in body
            found = {
                "keys": [self._typed(key) for key in named.keys],
                "die": own_die(named) if is_listed or named.digit_dice else None,
                "by_digits": bool(named.digit_dice),
                "columns": [
                    self._typed(column) | {"state": _state(column) if column.is_state else None}
                    for column in named.columns.values()
                ],
                "rows": [
                    self._row(named, row.number) | _bands(named, bands.get(row, []))
                    for row in named.rows
                ],
            }
        return found

    def _from(self, parameter: Node) -> Any:
        return as_data(long_form(parameter, "type").get("from"), self.model.bare)

    def _type_data(self, kind: Type | None) -> Data:
        """What a form needs to know to ask for a value."""
        match kind:
            case Number() if kind.unit.parts:
                return {"kind": "quantity", "unit": kind.unit.name}
            case Choice():
                return {"kind": "choice", "options": self._options(kind, kind)}
            case RowOf():
                options = self._options(kind.table, kind)
                return {"kind": "row", "table": kind.table.name, "options": options}
            case ListOf():
                return {"kind": "list", "item": self._type_data(kind.item)}
            case Number() | Simple() | None:
                return {"kind": type_name(kind)}
        assert_never(kind)

    def _options(self, owner: object, kind: Choice | RowOf) -> list[str]:
        return self._once((id(owner),), partial(spellings, kind))

    def _once(self, key: tuple[int, ...], make: Callable[[], T]) -> T:
        """Thousands of places may share one long list of options, or one default."""
        if key not in self._made:
            self._made[key] = make()
        return self._made[key]  # type: ignore[no-any-return]

    def _field(self, owner: Slot | Variable) -> Data:
        usual = owner.default or (owner.start if isinstance(owner, Slot) else None)
        limits = {"default": usual, "min": owner.low, "max": owner.high}
        constants = {key: _constant(expr, owner.type) for key, expr in limits.items()}
        return self._type_data(owner.type) | constants

    def _typed(self, named: Variable | Column) -> Data:
        kind = named.type
        return {"name": named.name, "type": type_name(kind), "field": self._type_data(kind)}

    def _row(self, table: Table, number: int) -> Data:
        """Every cell, its own or not, as a house rule could write it."""
        row, cells = table.rows[number], {}
        for column, cell in zip(table.columns.values(), row.cells, strict=False):
            if isinstance(cell, Rule):
                cells[column.name] = row.places[column.number].text
            else:
                words = partial(shown, cell, column.type)
                cells[column.name] = self._once((id(column), id(cell)), words)
        notes = {"text": self._shown(row.text), "ruling": self._shown(row.ruling)}
        return {"name": row.name, "cells": cells, **notes}
