"""Matches a sheet's rows and columns with a table's, and finds what is new or different."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from rulewright.base.errors import GivenError, RulesError, RulewrightError
from rulewright.base.names import listing, name_key, nearest, tidy
from rulewright.checking.checker import Checked
from rulewright.edits.paths import Path
from rulewright.edits.places import band
from rulewright.given.values import Givens
from rulewright.loading.house.previous import as_data
from rulewright.loading.yaml.nodes import Items
from rulewright.model import types
from rulewright.model.definitions import Column, Rule, Table
from rulewright.sheets.columns import (
    formula_of,
    is_blank,
    read_flag,
    read_header,
    read_list,
    refuse_crosses,
    with_unit,
)
from rulewright.sheets.drafts import Draft, distinct_rows
from rulewright.sheets.exporting import written_cell
from rulewright.sheets.grid import Cell, unreadable
from rulewright.sheets.keys import as_dice, find_die, read_key
from rulewright.sheets.names import NOTES, slug
from rulewright.sheets.numbers import is_amount
from rulewright.sheets.options import Job
from rulewright.sheets.plans import Plan, as_bands
from rulewright.sheets.texts import Links, Texts, escaped


@dataclass
class Changes:
    """By paths from the table's name."""

    added: dict[Path, Any] = field(default_factory=dict)
    changed: dict[Path, Any] = field(default_factory=dict)
    emptied: list[Path] = field(default_factory=list)
    removed: list[Path] = field(default_factory=list)


class Merger:
    def __init__(self, checked: Checked, table: Table, plan: Plan, job: Job) -> None:
        self.checked, self.table, self.job = checked, table, job
        self.body, self.changes = checked.symbols.bodies[table], Changes()
        is_weighted = "weights" in self.body
        self.plan = as_bands(plan) if plan.kind == "weights" and not is_weighted else plan
        self.draft, links = Draft(self.plan), Links()
        for other in checked.model.names.values():
            if isinstance(other, Table) and other.roll:
                name = name_key(other.name)
                links.add(name, "", [name], [] if other.single else [*other.columns])
        self.texts = Texts(job, links, name_key(table.name), "")

    def compare(self) -> Changes:
        columns = self._columns()
        if "weights" in self.body:
            self._weights()
        elif isinstance(self.body.get("rows"), Items):
            self._list()
        else:
            self._rows(columns)
        return self.changes

    def _columns(self) -> dict[int, Column | str]:
        """For each of the sheet's columns that has one, the table's column or a row's note."""
        table, heads = self.table, self.plan.heads
        if table.single:
            if len(heads) != 1:
                message = f"A row of `{table.name}` is one value, and the sheet has {len(heads)}."
                raise unreadable(message, self.plan.labels[0].span)
            return {0: table.columns["value"]}
        known: dict[str, Column | str] = {key: key for key in NOTES}
        known |= {slug(column.name): column for column in table.columns.values()}
        found: dict[int, Column | str] = {}
        for number, head in enumerate(heads):
            names = (slug(head.text), slug(read_header(head.text).name))
            if column := next((known[name] for name in names if name in known), None):
                if column in found.values():
                    raise RulesError(
                        "repeated-key", f"Two columns are called `{names[1]}`.", head.span
                    )
                found[number] = column
        free = [
            name
            for name, column in known.items()
            if column not in found.values() and name not in NOTES
        ]
        for head in (head for number, head in enumerate(heads) if number not in found):
            message = f"The table `{table.name}` has no column called `{head.text}`"
            if close := nearest(read_header(head.text).name, free):
                self.job.findings.error(
                    "unknown-column", f"{message}.", head.span, f"Did you mean `{close}`?"
                )
            elif not found:
                hint = f"Its columns are {listing(free)}."
                self.job.findings.error("unknown-column", f"{message}.", head.span, hint)
            else:
                path = f"{table.name}.columns.{slug(read_header(head.text).name)}"
                hint = f"To keep it, put `{path}` under `add` first."
                self.job.findings.warn(
                    "left-out", f"{message}, so it was left out.", head.span, hint
                )
        return found

    def _rows(self, columns: dict[int, Column | str]) -> None:
        for number, column in columns.items():
            if not isinstance(column, str) and column.type == types.FLAG:
                refuse_crosses([row[number] for row in self.plan.cells])
        plan, table = self.plan, self.table
        if not (table.is_named or plan.block.has_keys or plan.lookup_span):
            message = f"The rows of `{table.name}` go by numbers, and this sheet's have none."
            hint = f"Lay it out as `rulewright export` writes `{table.name}`."
            raise unreadable(message, plan.labels[0].span, hint)
        old = {self._identity(row.name): row for row in table.rows}
        kept = set()
        for number in distinct_rows(plan, self.job):
            label = plan.labels[number]
            row = old.get(self._identity(label.text))
            path = (table.name, "rows", row.name if row else self._label(label.text))
            self.draft.note(label, *path[1:])
            kept.add(row)
            cells = {}
            for place, column in columns.items():
                cell, name = (
                    plan.cells[number][place],
                    column if isinstance(column, str) else column.name,
                )
                at = path if table.single else (*path, name)
                self.draft.note(label if table.single else cell, *at[1:])
                with self.job.findings.collecting():
                    value = self._value(cell, plan.heads[place], column, row)
                    if row is None and value is not None:
                        cells[name] = value
                    elif row and value is None:
                        self.changes.emptied.append(at)
                    elif row and not self._is_same(row, column, value):
                        self.changes.changed[at] = value
            if row is None:
                self.changes.added[path] = next(iter(cells.values()), "") if table.single else cells
        if not table.is_named:
            self._make_room([row for row in table.rows if row not in kept])

    def _identity(self, label: str) -> object:
        """`01-05` and `1 to 5` are one band."""
        key = None if self.table.is_named else read_key(self._label(label))
        return key.ranges if key else name_key(self._label(label))

    def _label(self, label: str) -> str:
        kind = self.table.keys[0].type if self.table.keys else None
        return (
            band(label, {"field": {"unit": kind.unit.name}})
            if isinstance(kind, types.Number)
            else label
        )

    def _make_room(self, others: list[types.Row]) -> None:
        """A new band replaces those that it overlaps, and the sheet's die the table's."""
        new = [key for path in self.changes.added if (key := read_key(path[2]))]
        for row in others:
            key = read_key(row.name)
            # An exported table with a `key` is whole, and its bands lean on their neighbours.
            if "key" in self.plan.lookup or (key and any(map(key.meets, new))):
                self.changes.removed.append((self.table.name, "rows", row.name))
        roll, had = self.plan.lookup.get("roll"), self.body.text("roll")
        if roll and had and (find_die(roll) or roll) != (find_die(had) or had):
            self.changes.changed[self.table.name, "roll"] = roll
            self.draft.origins["roll",] = self.plan.lookup_span or self.plan.labels[-1].span

    def _single_values(self) -> list[Any]:
        column, head = self.table.columns["value"], self.plan.heads[0]
        return [self._value(row[0], head, column, None) or "" for row in self.plan.cells]

    def _weights(self) -> None:
        plan, old = self.plan, self.body.within("weights")
        if plan.kind != "weights":
            message = f"`{self.table.name}` goes by weights."
            raise GivenError(
                "bad-table", message, None, "Put them first in the sheet, and use `--weights`."
            )
        seen: dict[str, Cell] = {}
        for value, label, row in zip(self._single_values(), plan.labels, plan.cells, strict=True):
            if seen.setdefault(name_key(str(value)), label) is not label:
                raise RulesError("repeated-key", f"Two rows are called `{value}`.", row[0].span)
            path = (self.table.name, "weights", str(value))
            self.draft.note(row[0], *path[1:])
            if name_key(str(value)) not in old:
                self.changes.added[path] = label.text
            elif old.text(name_key(str(value))) != label.text:
                self.changes.changed[path] = label.text

    def _list(self) -> None:
        """Listed rows have no names to go by, so one that the table lacks is new."""
        values, column = self._single_values(), self.table.columns["value"]
        if not all(
            (key := read_key(label.text)) and key.is_one_number for label in self.plan.labels
        ):
            raise unreadable(
                f"`{self.table.name}` has a face for each row, and the sheet has ranges.",
                self.plan.labels[0].span,
            )
        here, home = self.checked.book.rulesets[-1].document.source, self.table.span.source
        # What a house rule has appended is written anew, which is how an edit arrives.
        kept = [row for row in self.table.rows if here is home or row.span.source is not here]
        new = []
        for value, cells in zip(values, self.plan.cells, strict=True):
            if same := next((row for row in kept if self._is_same(row, column, value)), None):
                kept.remove(same)
            else:
                new.append(value)
                self.draft.note(cells[0], "rows")
        appended = [row for row in self.table.rows if row.span.source is here is not home]
        pairs = zip(appended, new, strict=False)
        if len(appended) != len(new) or not all(
            self._is_same(row, column, value) for row, value in pairs
        ):
            old = as_data(self.body["rows"], {}) if here is home else ["previous"]
            self.changes.changed[self.table.name, "rows"] = [*old, *new]

    def _value(self, cell: Cell, head: Cell, column: Column | str, row: types.Row | None) -> Any:
        """As a house rule writes it, or None where the sheet says nothing."""
        if isinstance(column, str):
            return cell.text or None
        if column.type == types.TEXT:
            text = self.texts.template(cell)
            if text.lower() == "previous" and not (row and text == row.cells[column.number]):
                return f'{{"{text}"}}'  # or else, under `change`, it would be the old text
            usual = column.default and column.default[0]
            if cell or not isinstance(usual, str):
                return text
            return None if row is None else escaped(usual)
        if is_blank(cell):
            return None
        formula = formula_of(cell, self.job)
        if isinstance(column.type, types.Number):
            return self._amount(cell, head, column.type, formula)
        if formula:
            return formula
        if isinstance(column.type, types.ListOf):
            return read_list(cell, self.job)
        return read_flag(cell) if column.type == types.FLAG else cell.text

    def _amount(self, cell: Cell, head: Cell, kind: types.Number, formula: str | None) -> str:
        formula = formula or as_dice(cell.text)
        if formula and not as_dice(formula):
            return formula
        if not (formula or is_amount(cell)):
            if len(cell.text.split()) > 3 and cell.text[0].isdigit():  # such as `1 h 30 min`
                return cell.text
            raise RulesError("bad-number", f"`{cell.text}` is not a number.", cell.span)
        figure, _, unit = (f"({formula}) * 1", 0, "") if formula else self.plan.numbers.read(cell)
        note = read_header(head.text).note
        is_unit = note == "%" or self.checked.model.units.parse(tidy(note))
        if not (unit or is_unit) and kind.unit.name:
            if note:
                raise RulesError(
                    "unknown-unit", f"`{note}` is not a unit of these rules.", head.span
                )
            message = f"`{head.text}` names no unit, so its numbers are taken as {kind.unit.name}."
            hint = f"Head it `{head.text} ({kind.unit.name})`, or with the unit that you mean."
            self.job.findings.warn("guessed", message, head.span, hint)
        unit = unit or (note if is_unit else kind.unit.name)
        return with_unit(figure, unit) if unit else formula or figure

    def _is_same(self, row: types.Row, column: Column | str, value: Any) -> bool:
        if isinstance(column, str):
            return bool(getattr(row, column) == value)
        had = row.cells[column.number]
        if isinstance(had, Rule):
            written = written_cell(self.checked, row, column)
            return str(written).split() == str(value).split()
        if column.type == types.TEXT:
            return bool(escaped(had) == value)
        with suppress(RulewrightError):
            return bool(Givens(self.checked.model).read(value, column.type, column.name) == had)
        return False
