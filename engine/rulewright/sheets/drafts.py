"""Tables as the data to be written, with the place in the source that each part came from."""

from dataclasses import dataclass, field
from typing import Any

from rulewright.base.errors import RulesError
from rulewright.base.names import name_key
from rulewright.base.spans import Span
from rulewright.edits.paths import Path, words
from rulewright.loading.shapes import SHAPES
from rulewright.sheets.columns import Column, Columns
from rulewright.sheets.grid import Cell
from rulewright.sheets.names import NOTES, free_name, slug
from rulewright.sheets.options import Job
from rulewright.sheets.plans import Plan, as_bands

_LONGEST_WEIGHTED = 200


@dataclass
class Draft:
    plan: Plan
    body: dict[str, Any] = field(default_factory=dict)
    origins: dict[Path, Span] = field(default_factory=dict)
    """By the words of a path inside the table."""

    def note(self, cell: Cell, *path: str) -> None:
        self.origins[words(path)] = cell.span


def _is_free_for_column(name: str) -> bool:
    return name not in SHAPES["row"].fields


def distinct_rows(plan: Plan, job: Job) -> list[int]:
    """The numbers of the rows, without those whose label is taken, which YAML could not hold."""
    first: dict[str, int] = {}
    for number, label in enumerate(plan.labels):
        other = first.setdefault(name_key(label.text), number)
        related = [("the other row", plan.labels[other].span)]
        if other != number and plan.kind == "bands":
            hint = "Narrow one of them, so that each value has one row."
            job.findings.error(
                "overlap", f"Two rows cover {label.text}.", label.span, hint, related
            )
        elif other != number and label:
            hint = "Rename one. To roll on these rows, use `--kind list`."
            message = f"Two rows are called `{label.text}`."
            job.findings.error("repeated-key", message, label.span, hint, related)
    return [number for key, number in first.items() if key]


def draft_table(plan: Plan, reader: Columns) -> Draft:
    if plan.kind == "weights":
        if not any(int(label.text) for label in plan.labels):
            raise RulesError("empty-value", "Every weight is 0.", plan.labels[0].span)
        results = {
            name_key(row[0].text) for row in plan.cells if 0 < len(row[0].text) < _LONGEST_WEIGHTED
        }
        is_plain = all(
            isinstance(part, str) and part.isprintable()
            for row in plan.cells
            for part in row[0].parts
        )
        if not (plan.is_single and is_plain and len(results) == len(plan.cells)):
            plan = as_bands(plan)
    draft = Draft(plan)
    draft.origins[()] = plan.block.grid.span
    if description := plan.block.grid.description:
        draft.body["text"] = description
    draft.body |= plan.lookup
    for key in plan.lookup:
        draft.origins[key,] = plan.lookup_span or plan.labels[-1].span
    columns: dict[str, Column] = {}
    for number, head in enumerate(plan.heads):
        cells = [row[number] for row in plan.cells]
        name = slug(head.text)
        if name in NOTES and name not in columns and (plan.kind == "named" or number):
            column = Column(name, None, [cell.text or None for cell in cells])
        else:
            column = reader.read(head, cells, is_alone=plan.is_single)
            name = free_name(column.heading, "column", columns, _is_free_for_column)
        columns[name] = column
        draft.note(head, *(["type"] if plan.is_single else ["columns", name]))
    if plan.is_single:
        _single(draft, next(iter(columns.values())), reader.job)
    else:
        _several(draft, columns, reader.job)
    return draft


def _single(draft: Draft, column: Column, job: Job) -> None:
    plan = draft.plan
    draft.body["type"] = column.type
    values = [column.default or "" if value is None else value for value in column.values]
    if plan.kind == "list":
        draft.body["rows"] = values
        for number, row in enumerate(plan.cells):
            draft.note(row[0], "rows", str(number))
    elif plan.kind == "weights":
        draft.body["weights"] = {
            str(value): label.text for value, label in zip(values, plan.labels, strict=True)
        }
        for value, row in zip(values, plan.cells, strict=True):
            draft.note(row[0], "weights", str(value))
    else:
        draft.body["rows"] = {}
        for number in distinct_rows(plan, job):
            label = plan.labels[number]
            draft.body["rows"][label.text] = values[number]
            draft.note(label, "rows", label.text)


def _several(draft: Draft, columns: dict[str, Column], job: Job) -> None:
    plan, declared = draft.plan, {}
    for name, column in columns.items():
        if column.type == "text" and "" in column.values:
            column.default, column.values = "", [value or None for value in column.values]
        if column.type is not None:
            declared[name] = (
                column.type
                if column.default is None
                else {"type": column.type, "default": column.default}
            )
    draft.body |= {"columns": declared} if declared else {}
    draft.body["rows"] = {}
    for number in distinct_rows(plan, job):
        label = plan.labels[number]
        draft.note(label, "rows", label.text)
        row = draft.body["rows"][label.text] = {}
        for (name, column), cell in zip(columns.items(), plan.cells[number], strict=True):
            if column.values[number] is not None:
                row[name] = column.values[number]
                draft.note(cell, "rows", label.text, name)
