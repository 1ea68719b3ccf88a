"""Finds the figures, switches, cells and inputs that a question can depend on."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from rulewright.api.varying.house import type_at
from rulewright.api.varying.setups import Setup
from rulewright.base.errors import RulewrightError
from rulewright.base.spans import Source, Span
from rulewright.checking.questions import ask
from rulewright.loading.book import Definition, Path
from rulewright.loading.house.paths import shape_of
from rulewright.loading.house.previous import as_data
from rulewright.loading.shapes import Shape
from rulewright.loading.yaml.nodes import Mapping, Node, Scalar, long_form
from rulewright.model import expressions as ex
from rulewright.model.commands import Do, Join, Pass, Set
from rulewright.model.definitions import Action, Column, Dependency, Rule, Table, Trigger
from rulewright.model.dependencies import read_by
from rulewright.model.items import Item
from rulewright.model.types import FLAG, InlineRow, Number, Row, RowOf, Type
from rulewright.odds.slicing import Slice
from rulewright.odds.timeline import Timeline

_FIGURES = ("formula", "condition", "value", "cell", "amount")
_CLOCK_TIME = re.compile(r"([01]?\d|2[0-3]):\d\d(:\d\d)?")


class Figure(NamedTuple):
    """A place that a house rule can change, and that holds a fixed amount or a flag."""

    path: str
    value: Any
    type: Type
    is_time_of_day: bool


def is_clock_time(written: str) -> bool:
    """Its type does not tell `6:00` from six hours, so the way that it is written must."""
    return bool(_CLOCK_TIME.fullmatch(written.strip()))


class Influences:
    """It errs towards too much: something that it finds may turn out to make no difference."""

    def __init__(self, setup: Setup, timeline: Timeline, formula: ex.Expr) -> None:
        self._checked = setup.compiled.checked
        self._model = model = setup.compiled.model
        try:
            part = Slice(setup.compiled.evaluator.program, [formula], timeline.commands)
        except RecursionError:
            raise model.limits._passed("chain", formula.span) from None
        self._read: dict[Dependency, None] = {}
        self._columns: set[Column] = set()
        self._whole: set[Table] = set()
        """The tables of which any row may come up."""
        self._constants: dict[Source, list[int]] = defaultdict(list)
        self._values: list[Any] = []
        passes = [command for command in timeline.commands if isinstance(command, Pass)]
        steps = [command for command in timeline.commands if part.matters(command)]
        taken = [command for command in steps if isinstance(command, Do)]
        running: list[Trigger | Action] = [*part.model.triggers, *part.actions]
        self._follow(
            [
                formula,
                *part.model.stop_when,
                *(command.until for command in passes),
                *(command.when for command in steps),
                *(given.default for command in taken for given in command.action.parameters),
                *(expr for definition in running for expr in definition.formulas()),
                *(ex.Stored(slot.type, slot.span, slot) for slot in part.model.slots),
            ]
        )
        self._values += (command.arguments for command in taken)
        self.slots = [slot for slot in model.slots if slot in self._read and not slot.is_hidden]
        self._values += self._held(timeline)
        self._rows = self._rows_within(self._values)
        for starts in self._constants.values():
            starts.sort()

    def _follow(self, pending: list[ex.Expr | None]) -> None:
        while pending:
            for expr in ex.walk([pending.pop()]):
                if isinstance(expr, ex.Const):
                    self._constants[expr.span.source].append(expr.span.start)
                    self._values.append(expr.value)
                elif isinstance(expr, ex.Cell):
                    column = expr.column
                    bounds = (end for end in (column.low, column.high) if isinstance(end, Column))
                    self._columns |= {column, *bounds}
                elif isinstance(expr, ex.Op) and isinstance(expr.detail, Table | RowOf):
                    self._whole.add(
                        expr.detail.table if isinstance(expr.detail, RowOf) else expr.detail
                    )
                if (node := read_by(expr)) and node not in self._read:
                    self._read[node] = None
                    pending += node.formulas()

    def _held(self, timeline: Timeline) -> Iterator[Any]:
        """Every value that one of the slots starts at, or that a step gives it."""
        party = timeline.party
        for slot in self.slots:
            usual = slot.default.value if slot.default else None
            yield from (one.values[slot.index] for one in (party.world, *party.members.values()))
            for command in timeline.commands:
                if isinstance(command, Join):
                    yield from (own.get(slot, (usual,))[0] for own in command.members.values())
                elif isinstance(command, Set) and slot in command.slots:
                    shift = command.shifts.get(slot)
                    yield shift.amount if shift else command.values[slot][0]

    def _rows_within(self, values: Iterable[Any]) -> set[Row]:
        """The rows among these values, and those that their cells lead to."""
        found: set[Row] = set()
        pending = [*values, *(row for table in self._whole for row in table.rows)]
        while pending:
            value = pending.pop()
            if isinstance(value, tuple):
                pending += value
            elif isinstance(value, Row) and value not in found:
                found.add(value)
                pending += value.cells
                pending += [value.row] if isinstance(value, Item) else []
                pending += [value.like] if isinstance(value, InlineRow) else []
        return found

    def figures(self) -> Iterator[Figure]:
        for key, definition in self._checked.book.definitions.items():
            named = self._model.names[key]
            if isinstance(named, Table):
                yield from self._cells(named, definition)
            shape = shape_of(definition)
            for path, spelling, node in _leaves(
                definition.body, shape, (key,), definition.name.text
            ):
                if self._counts(path, node) and (figure := self._figure(path, spelling, node)):
                    yield figure

    def _counts(self, path: Path, node: Scalar) -> bool:
        named = self._model.names[path[0]]
        if isinstance(named, Table) and path[1] in ("rows", "weights"):
            return path[1] == "weights" and named in self._whole
        if isinstance(named, Table) and path[1] == "columns":
            is_bound = path[-1] in ("min", "max")
            return is_bound and named.columns.get(path[2]) in self._columns
        return self._is_read(node.span)

    def _is_read(self, span: Span) -> bool:
        starts = self._constants.get(span.source, [])
        at = bisect_left(starts, span.start)
        return at < len(starts) and starts[at] < span.end

    def _figure(self, path: Path, spelling: str, node: Scalar) -> Figure | None:
        try:
            expr = ask(self._model, as_data(node, self._model.bare))
        except RulewrightError:  # it reads a parameter, or rolls
            return None
        if not isinstance(expr, ex.Const):
            return None
        kind, declared = expr.type, type_at(self._model, path)
        if isinstance(kind, Number) and isinstance(declared, Number):
            # A bare 0 takes the place's unit, and `5 °C` may stand for a difference.
            unit = kind.unit if kind.unit.parts else declared.unit
            unit = unit if declared.unit.is_reading else unit.difference()
            kind = Number(unit, declared.whole)
        spelling = spelling.removesuffix(".is") if len(path) == 2 else spelling
        is_time = path[1:] == ("at",) or is_clock_time(node.span.text)
        return Figure(spelling, expr.value, kind, is_time) if _has_steps(kind) else None

    def _cells(self, table: Table, definition: Definition) -> Iterator[Figure]:
        """Also those that a row leaves to a default, or to the row that it is like."""
        rows = {row.name: row for row in table.rows if row in self._rows}
        columns = [column for column in table.columns.values() if column in self._columns]
        written = long_form(definition.body, "").get("rows")
        for labels in _labels(written, len(table.keys) or 1) if rows and columns else ():
            row = rows.get(", ".join(labels))
            for column in columns if row else ():
                assert row is not None
                cell = row.cells[column.number]
                if _has_steps(column.type) and not isinstance(cell, Rule):
                    words = (table.name, "rows", *labels, *([] if table.single else [column.name]))
                    is_time = is_clock_time(row.places[column.number].text)
                    yield Figure(".".join(words), cell, column.type, is_time)


def _has_steps(kind: Type) -> bool:
    return kind == FLAG or isinstance(kind, Number)


def _labels(rows: Node | None, depth: int) -> Iterator[tuple[str, ...]]:
    for label, inner in rows if isinstance(rows, Mapping) else ():
        for rest in _labels(inner, depth - 1) if depth > 1 else [()]:
            yield label.text.strip(), *rest


def _leaves(
    node: Node, shape: Shape, path: Path, spelling: str
) -> Iterator[tuple[Path, str, Scalar]]:
    if shape.short:
        node = long_form(node, shape.short)
    if shape.has_keys and isinstance(node, Mapping):
        for name, value in node:
            inside = shape.inside(name.key), (*path, name.key), f"{spelling}.{name.text.strip()}"
            yield from _leaves(value, *inside)
    elif shape.role in _FIGURES and isinstance(node, Scalar):
        yield path, spelling, node
