"""Decides what kind of table a block is, with its name, its die and the label of each row."""

import math
import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from rulewright.base.errors import AlreadyReportedError, RulesError, RulewrightError
from rulewright.base.names import name_key
from rulewright.base.spans import Source, Span
from rulewright.loading.house.previous import as_data
from rulewright.loading.yaml.reader import yaml_value
from rulewright.sheets import keys
from rulewright.sheets.grid import Cell, Row, filled, unreadable
from rulewright.sheets.keys import Key
from rulewright.sheets.layout.blocks import DECLARED, ROLL_HEADER, Block
from rulewright.sheets.names import NOTES, slug
from rulewright.sheets.numbers import Numbers, is_amount
from rulewright.sheets.options import Job
from rulewright.values.numbers import Fraction

_WEIGHT_WORD = re.compile(r"(?:weight|chance|probability|frequency|odds|likelihood).*")
_SUMS = ("total", "totals", "sum")
_LONGEST_NAME = 200


@dataclass
class Plan:
    block: Block
    name: str
    kind: Literal["named", "bands", "weights", "list"]
    labels: list[Cell]
    """For each row, its name, its band or its weight."""
    heads: Row
    cells: list[Row]
    """Each row's cells, without its label."""
    numbers: Numbers
    lookup: dict[str, Any] = field(default_factory=dict)
    """The table's `roll` or `key`, and its `round`."""
    lookup_span: Span | None = None
    """None where the rows suggested the die."""

    @property
    def is_single(self) -> bool:
        return self.kind != "named" and len(self.heads) == 1

    @property
    def is_rolled(self) -> bool:
        return self.kind != "named" and "key" not in self.lookup


def plan_table(block: Block, name: str, job: Job, *, is_new: bool = True) -> Plan:
    """Rows for a table that exists need no die, and may leave every cell to its default."""
    if not block.rows:
        raise unreadable("This table has a header and no rows.", filled(block.header or [])[0].span)
    _refuse_long_rows(block)
    head, *heads = block.header or [cell.saying("") for cell in block.rows[0]]
    labels, cells = [row[0] for row in block.rows], [row[1:] for row in block.rows]
    figures = (cell for row in (cells if block.has_keys else block.rows) for cell in row)
    numbers = Numbers(figures, block.grid.has_semicolons, job)
    plan = Plan(block, name, "bands", labels, heads, cells, numbers)
    if job.options.weights or (block.has_keys and name_key(head.text) == "weights"):
        _read_weights(plan, job)
        return plan
    _find_lookup(plan, head, job)
    is_named = job.options.kind == "named" or slug(head.text) == "row_name"
    if block.has_keys:
        _read_bands(plan, head, job, is_new)
    elif is_named or (heads and not plan.lookup and not job.options.kind):
        _read_names(plan, job, is_new)
    else:
        _number_rows(plan, head)
    return plan


def _number_rows(plan: Plan, head: Cell) -> None:
    """The first column is a result too."""
    die, rows = keys.find_die(head.text), plan.block.rows
    plan.heads, plan.cells = [head.saying(die[1]) if die else head, *plan.heads], rows
    numbered = keys.numbering(plan.lookup.get("roll"), len(rows))
    plan.labels = [row[0].saying(key.label) for row, key in zip(rows, numbered, strict=True)]
    if plan.is_single and not plan.lookup:
        plan.kind = "list"
    elif not plan.lookup:
        plan.lookup = {"roll": _one_die(len(rows))}


def _one_die(faces: int) -> str:
    return f"d({faces})" if faces in (66, 666) else f"d{faces}"


def _refuse_long_rows(block: Block) -> None:
    """A cell under no header, in a few rows only, is the rest of a text that held a comma."""
    for column, head in enumerate(block.header or block.rows[0]):
        below = [row[column] for row in block.rows if row[column]]
        if column > 1 and not head and below and len(below) < len(block.rows):
            hint = "Put quotes around a cell that holds a comma, or give the column a header."
            raise unreadable(f"`{below[0].text}` stands under no header.", below[0].span, hint)


def _find_lookup(plan: Plan, head: Cell, job: Job) -> None:
    block, given = plan.block, job.options.roll
    if given:
        die = keys.find_die(given)
        plan.lookup = {"roll": die[0] if die and not die[1] else given}
        plan.lookup_span = Source("--roll", given).whole()
        return
    if DECLARED.match(head.text):
        with suppress(RulewrightError):
            data = as_data(yaml_value(f"{{{head.text}}}", "", job.limits), {})
            if {*map(name_key, data)} <= {"roll", "key", "round"}:
                plan.lookup = {name_key(key): value for key, value in data.items()}
                plan.lookup_span = head.span
                return
        raise unreadable("This header cannot be read.", head.span, "Write `key: ft` or `roll: d6`.")
    titles = [*reversed(block.above), head.saying(block.title)] if block.has_keys else []
    for cell in filled([block.grid.roll or head, *titles]):
        if die := keys.find_die(cell.text):
            plan.lookup, plan.lookup_span = {"roll": die[0]}, cell.span
            if re.match(r"[+*/]|- ?@", die[1]) or (cell is block.grid.roll and die[1]):
                message = f"This table rolls `{die[0]}`, without the `{die[1]}`."
                hint = f"A formula can add to the roll, as in `{plan.name}({die[0]} + 2)`."
                job.findings.warn("left-out", message, cell.span, hint)
            return
        if cell is block.grid.roll:
            raise unreadable(f"`{cell.text}` is not dice.", cell.span, "Give them with `--roll`.")


def _read_bands(plan: Plan, head: Cell, job: Job, is_new: bool) -> None:
    read = [keys.read_key(cell.text) for cell in plan.labels]
    if DECLARED.match(head.text) and not ("roll" in plan.lookup and all(read)):
        # Its bands may be any that the language has.
        plan.labels = [
            cell.saying(key.label) if key and re.fullmatch(r"\d+ to \d+", cell.text) else cell
            for cell, key in zip(plan.labels, read, strict=True)
        ]
        return
    if not all(read):
        odd = plan.labels[read.index(None)]
        if not job.findings.errors:
            message = f"`{odd.text}` is not a roll." if odd else "This row has no roll."
            job.findings.error("bad-band", message, odd.span)
        raise AlreadyReportedError
    found = [key for key in read if key]
    if plan.block.grid.is_lines and all(key.label == "1" for key in found):  # a Markdown list
        found = keys.numbering(plan.lookup.get("roll"), len(found))
    found = keys.with_zeros(found)
    if "roll" in plan.lookup:
        plan.lookup["roll"] = keys.from_zero(plan.lookup["roll"], found)
    elif is_new:
        plan.lookup = {"roll": _die_from_rows(plan, head, found, job)}
    order = sorted(range(len(found)), key=lambda n: found[n].low)
    plan.labels = [plan.labels[n].saying(found[n].label) for n in order]
    plan.cells = [plan.cells[n] for n in order]
    for label, row in zip(plan.labels, plan.cells, strict=True):
        if not any(row):
            message = f"The row `{label.text}` has no result."
            job.findings.warn("guessed", message, label.span, "Fill it in, or widen another row.")


def _die_from_rows(plan: Plan, head: Cell, found: list[Key], job: Job) -> str:
    die, word, place = keys.die_for(found), slug(head.text), (head or plan.labels[0]).span
    lows = [key.low for key in found]
    are_numbers = all(key.is_one_number for key in found) and job.options.kind is None
    is_unordered = (
        lows != sorted(lows)
        and len({*lows}) < len(lows)
        and not (word and ROLL_HEADER.fullmatch(word))
    )
    if are_numbers and (_WEIGHT_WORD.fullmatch(word) or is_unordered or "%" in plan.labels[0].text):
        hint = "Use `--weights` for weights, `--roll` with the die for rolls, or else `--kind`."
        raise RulesError("ambiguous-cell", "These numbers may be rolls or weights.", place, hint)
    if die is None:
        hint = "Give it with `--roll`. If these are no rolls, use `--weights` or `--kind`."
        raise RulesError("ambiguous-cell", "The rows do not show which die to roll.", place, hint)
    if not die[1] or not ROLL_HEADER.fullmatch(word):
        hint = (
            "Give another with `--roll`. To look rows up instead, head the column `key: integer`."
        )
        job.findings.warn(
            "guessed", f"No die is named, so this table rolls `{die[0]}`.", place, hint
        )
    return die[0]


def _read_weights(plan: Plan, job: Job) -> None:
    if not plan.block.has_keys:
        message = "Weights need a column of their own, before the results."
        raise unreadable(message, plan.labels[0].span)
    numbers, weights, scale = Numbers(plan.labels, plan.block.grid.has_semicolons, job), [], 1
    for cell in plan.labels:
        amount = numbers.read(cell) if is_amount(cell) else None
        if amount is None or amount.value < 0 or amount.unit not in ("", "%"):
            hint = "A weight is a number, 0 or more."
            raise RulesError("bad-number", f"`{cell.text}` is not a weight.", cell.span, hint)
        weights.append(Fraction(amount.value))
        if (scale := math.lcm(scale, weights[-1].denominator)) > job.limits.faces:
            raise job.limits._passed("faces", cell.span, "Use whole numbers as weights.")
    pairs = zip(plan.labels, weights, strict=True)
    plan.kind, plan.labels = "weights", [cell.saying(str(weight * scale)) for cell, weight in pairs]
    if (
        plan.is_single
        and {*weights} == {1}
        and not job.options.weights
        and plan.block.grid.has_header
    ):
        plan.kind = "list"


def as_bands(plan: Plan) -> Plan:
    """Weights as ranges of one die, for results that cannot stand as the keys of `weights`."""
    labels, cells, last = [], [], 0
    for label, row in zip(plan.labels, plan.cells, strict=True):
        if weight := int(label.text):
            first, last = last + 1, last + weight
            labels.append(label.saying(f"{first}-{last}" if weight > 1 else str(last)))
            cells.append(row)
    return replace(plan, kind="bands", labels=labels, cells=cells, lookup={"roll": _one_die(last)})


def _read_names(plan: Plan, job: Job, is_new: bool) -> None:
    rows, last = [], plan.labels[-1]
    has_columns = any(slug(head.text) not in NOTES for head in plan.heads)
    has_cells = is_new and has_columns and plan.heads[1:] and any(map(any, plan.cells))
    for label, row in zip(plan.labels, plan.cells, strict=True):
        if not label:
            job.findings.add(unreadable("This row has no name.", filled(row)[0].span))
        elif has_cells and not any(row):
            message = f"`{label.text}` has no cells, so it was left out as a heading or a note."
            job.findings.warn("left-out", message, label.span, "Fill one in if it is a row.")
            continue
        elif len(label.text) > _LONGEST_NAME:
            hint = "To roll on these rows, use `--kind list`."
            job.findings.add(unreadable("This is too long for a row's name.", label.span, hint))
        elif (has_columns and not any(row)) or (label is last and slug(label.text) in _SUMS):
            message = f"`{label.text}` looks like a heading or a sum, and was read as a row."
            job.findings.warn("guessed", message, label.span, "Take it out if it is none.")
        rows.append((label, row))
    plan.kind, plan.lookup = "named", {}
    plan.labels, plan.cells = [label for label, _ in rows], [row for _, row in rows]
