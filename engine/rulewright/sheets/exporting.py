"""Writes a table as CSV that a spreadsheet leaves alone, and that `import` reads back."""

import csv
import io
import json
import re
from dataclasses import dataclass
from typing import Any

from rulewright.api.rules import Rules
from rulewright.base.diagnostics import Diagnostic
from rulewright.base.errors import Findings, GivenError
from rulewright.base.names import listing, name_key, suggest
from rulewright.checking.checker import Checked
from rulewright.loading.house.previous import as_data
from rulewright.loading.yaml.emitter import as_yaml
from rulewright.loading.yaml.nodes import Items, Mapping
from rulewright.model import types
from rulewright.model.definitions import Column, Rule, Table
from rulewright.model.display import shown
from rulewright.sheets.grid import Formula, Part
from rulewright.sheets.keys import as_dice, read_key
from rulewright.sheets.markup import NO_WORDS, guarded, joined, read_text
from rulewright.sheets.names import NOTES
from rulewright.values.numbers import Exact, decimal

_MOST_PLACES = 12


@dataclass(frozen=True)
class ExportedTable:
    text: str
    """CSV."""
    warnings: tuple[Diagnostic, ...]
    """What the sheet does not hold, and so comes back only with `import_rows`."""


def find_table(checked: Checked, name: str) -> Table:
    named = checked.model.names
    if not isinstance(table := named.get(name_key(str(name))), Table):
        tables = [one.name for one in named.values() if isinstance(one, Table)]
        raise GivenError(
            "unknown-name", f"No table is called `{name}`.", None, suggest(str(name), tables)
        )
    if len(table.keys) > 1:
        message = (
            f"`{table.name}` is looked up by {len(table.keys)} keys, and a sheet's rows have one."
        )
        raise GivenError(
            "bad-table", message, table.span, "Edit it in its ruleset or a house rule."
        )
    return table


def export_table(rules: Rules, table: str) -> ExportedTable:
    """A table as it stands under all the house rules, with every cell filled in."""
    if not isinstance(rules, Rules):
        raise GivenError("bad-value", "`rules` takes what `rulewright.load` gives.")
    checked = rules._checked
    found = find_table(checked, table)
    notes = [key for key in NOTES if any(getattr(row, key) for row in found.rows)]
    heads = [guarded(_heading(column, found)) for column in found.columns.values()]
    rows = [[*heads, *notes], *(_row(checked, found, row, notes) for row in found.rows)]
    if labels := _labels(found, checked.symbols.bodies[found]):
        rows = [[label, *row] for label, row in zip(labels, rows, strict=True)]
    return ExportedTable(_as_csv(rows), _warnings(checked, found))


def _labels(table: Table, body: Mapping) -> list[str]:
    """The first column, with its header. Listed rows have none."""
    names = [row.name for row in table.rows]
    if table.is_named:
        return ["name" if table.columns else "row name", *(_text([name]) for name in names)]
    if "weights" in body:
        ends = ([*map(int, name.split("-"))] for name in names)
        return ["weights", *(str(both[-1] - both[0] + 1) for both in ends)]
    if isinstance(body.get("rows"), Items):
        return []
    lookup = {key: as_data(body[key], {}) for key in ("roll", "key", "round") if key in body}
    is_plain = all(map(read_key, names)) and "round" not in lookup
    die = as_dice(str(lookup.get("roll"))) if is_plain else None
    return [guarded(die) if die else as_yaml(lookup)[1:-1], *map(_band, names)]


def _row(checked: Checked, table: Table, row: types.Row, notes: list[str]) -> list[str]:
    """An empty text is marked where an empty cell would mean the default, or a row left out."""
    columns = table.columns.values()
    cells = [_cell(checked, row, column) for column in columns]
    is_empty = not any(cells)
    for column in columns:
        if not cells[column.number] and (is_empty or (column.default and column.default[0])):
            cells[column.number] = NO_WORDS
    return [*cells, *(_text([getattr(row, key) or ""]) for key in notes)]


def _as_csv(rows: list[list[str]]) -> str:
    """Quoted where a spreadsheet that parts cells at a semicolon would find a formula after one."""
    out = io.StringIO()
    for row in rows:
        is_risky = re.search("[;|]", "".join(row)) or (len(row) == 1 and not row[0].isalpha())
        writer = csv.writer(
            out, lineterminator="\n", quoting=csv.QUOTE_ALL if is_risky else csv.QUOTE_MINIMAL
        )
        writer.writerow(row)
    return out.getvalue()


def _band(label: str) -> str:
    """A spreadsheet would make a date of `1-3`."""
    label = re.sub(r"(?<=\d)\s*[-–]\s*(?=\d)", " to ", label)
    return label if re.fullmatch(r"-?[1-9]\d*|0|\d+\+", label) else guarded(label)


def _type(kind: types.Type | None) -> str:
    if isinstance(kind, types.RowOf):
        return f"row of {kind.table.name}"
    if isinstance(kind, types.ListOf):
        is_row = isinstance(kind.item, types.RowOf)
        return f"list of {(_type if is_row else types.type_name)(kind.item)}"
    if isinstance(kind, types.Choice):
        return f"one of {as_yaml([*kind.words.values()])[1:-1]}"
    return types.type_name(kind)


def _heading(column: Column, table: Table) -> str:
    return f"{'value' if table.single else column.name} ({_type(column.type)})"


def written_cell(checked: Checked, row: types.Row, column: Column) -> Any:
    nodes = checked.symbols.cells[row]
    return as_data(nodes.get(name_key(column.name)) or nodes["value"], checked.model.bare)


def _cell(checked: Checked, row: types.Row, column: Column) -> str:
    value = row.cells[column.number]
    if not isinstance(value, Rule):
        if isinstance(column.type, types.Number):
            return _figure(value)
        if isinstance(column.type, types.ListOf):
            return _text([as_yaml(_words(value, column.type))])
        return _text([_words(value, column.type)])
    written = written_cell(checked, row, column)
    if column.type != types.TEXT:
        if not isinstance(written, str):
            message = f"In the row `{row.name}`, `{column.name}` is more than one formula."
            hint = "Give it a rule of its own, and name that here."
            raise GivenError("bad-table", message, row.span, hint)
        return _text([Formula(" ".join(written.split()))])
    parts: list[Part] = []
    for words, formula in re.findall(r"([^{}]+|\{\{|\}\})|\{([^{}]*)\}", written):
        parts.append(Formula(formula.strip()) if formula else words[words in ("{{", "}}") :])
    return _text(parts)


def _words(value: Any, kind: types.Type | None) -> Any:
    if isinstance(kind, types.ListOf):
        return [_words(item, kind.item) for item in value]
    if isinstance(kind, types.Number):
        return f"{_figure(value)} {kind.unit.name}".strip("' ")
    return value if kind is None or kind == types.TEXT else shown(value, kind)


def _figure(number: Exact) -> str:
    """A third stays exact, and so does what has more digits than a spreadsheet keeps."""
    text = decimal(number, _MOST_PLACES)
    is_exact = 10**_MOST_PLACES % number.denominator == 0 and len(text) <= 15
    return text if is_exact else f"'{number}"


def _text(parts: list[Part]) -> str:
    """Words that would be read as markup are marked as typed."""
    wanted = joined(parts)

    def written(part: Part, is_marked: bool) -> str:
        if not isinstance(part, str):
            return (
                f"[[/r {part.text}]]" if as_dice(part.text) == part.text else f"[[= {part.text}]]"
            )
        quoted = json.dumps(part, ensure_ascii=not part.isprintable()).replace("[", "\\u005b")
        return f"[[as typed: {quoted}]]" if is_marked else part

    plain = guarded("".join(written(part, False) for part in wanted))
    # A line of a long text must not look like the start of a Markdown or Foundry table.
    lines = plain if re.search("[|:]", plain) else plain.replace("\n", "")
    if plain and lines.isprintable() and read_text(plain, "plain") == wanted:
        return plain
    return "".join(written(part, True) for part in wanted)


def _warnings(checked: Checked, table: Table) -> tuple[Diagnostic, ...]:
    columns = table.columns.values()
    kinds = map(
        types.innermost, [*(one.type for one in columns), *(key.type for key in table.keys)]
    )
    needs = {
        kind.table.name: None
        for kind in kinds
        if isinstance(kind, types.RowOf) and kind.table is not table
    }
    found, hint = (
        Findings(),
        "`rulewright import --into` brings the edited sheet back with nothing lost.",
    )
    if needs:
        message = f"This table holds rows of {listing(needs)}, and the sheet has only their names."
        found.warn("left-out", message, table.span, hint)
    if states := [column.name for column in columns if column.is_state]:
        found.warn(
            "left-out",
            f"The sheet does not say that {listing(states)} can change in play.",
            table.span,
            hint,
        )
    if table.keys and not table.single and len(columns) == 1:
        message = "Imported by itself, a table of one column gives that cell in place of a row."
        found.warn("left-out", message, table.span, hint)
    return tuple(found.all())
