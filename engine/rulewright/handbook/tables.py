"""Tables, as rows and columns."""

from collections import defaultdict
from typing import Any, Final

from rulewright.base.names import name_key
from rulewright.handbook.amounts import amount, figure, unit_name, unit_of
from rulewright.handbook.formulas import Wording
from rulewright.handbook.page import Contents, Grid, GridRow, Line, Passage, note, prose, sentence
from rulewright.handbook.party import is_on_the_clock, time_of_day
from rulewright.handbook.words import Words, capital, joined, one_line, spaced, term, words
from rulewright.loading.yaml.nodes import Mapping, Node, Scalar
from rulewright.model.bands import Band, row_bands
from rulewright.model.definitions import Bands, Rule, Table
from rulewright.model.display import shown
from rulewright.model.expressions import Variable
from rulewright.model.types import TEXT, Number, Row, RowOf, Type, members
from rulewright.syntax import tree
from rulewright.values.units import PLAIN

_ROUNDINGS = {"down": "down", "up": "up", "nearest": "to the nearest whole number"}
_STARTS: Final = ("from", "above")
_TIME_SIDES = {"from": "from", "above": "after", "up_to": "up to", "below": "before"}
_NOTES = "text"
"""No column can have this name."""


def rounding(body: Mapping) -> str:
    return _ROUNDINGS[one_line(body.text("round")).lower()]


def table_contents(wording: Wording, table: Table, body: Mapping) -> Contents:
    """How a row is found, and what the columns mean."""
    lines = [sentence("roll ", _roll(wording, table, body))] if table.roll else []
    for key in table.keys:
        if table.rounding and isinstance(key.type, Number):
            what, unit = "the value" if key.name == "key" else spaced(key.name), unit_of(key.type)
            within = f", in {unit_name(unit)}," if unit else ""
            lines.append(sentence(f"first round {what}", within, f" {rounding(body)}"))
    return {"use": lines} | {
        f"columns.{key}": [Line(words(term(capital(column.name)), ": ", prose(text)), is_note=True)]
        for key, column in table.columns.items()
        if (text := one_line(column.text))
    }


def _roll(wording: Wording, table: Table, body: Mapping) -> Words:
    if table.digit_dice:
        return words(figure("d" + "6" * table.digit_dice), ": a ", figure("d6"), " for each digit")
    if "roll" in body:
        return wording.place(body["roll"]).words
    assert isinstance(table.lookup, Bands)
    return words(figure(f"d{table.lookup.starts[-1][0] - 1}"))


def table_grid(wording: Wording, table: Table, body: Mapping) -> Grid:
    columns = {
        name_key(column.name): "Result" if table.single else capital(spaced(column.name))
        for column in table.columns.values()
    }
    if any(row.text for row in table.rows):
        columns[_NOTES] = "Notes"
    grid = Grid(" / ".join(map(_corner, table.keys)) or "Name", columns, {})
    for row, labels, label in _labelled(wording, table, body):
        cells, written = {}, wording.symbols.cells[row]
        for key, column in table.columns.items():
            cell = _cell(wording, written[key], row.cells[column.number], column.type)
            cells[name_key(column.name)] = Passage([Line(cell)] if cell else [])
        if _NOTES in columns:
            cells[_NOTES] = Passage(note(row.text))
        grid.rows["\n".join(labels)] = GridRow(label, cells)
    return grid


def _corner(key: Variable) -> str:
    unnamed = key.type.table.name if isinstance(key.type, RowOf) else "for"
    return capital(spaced(unnamed if key.name == "key" else key.name))


def _paths(rows: Node, depth: int) -> list[list[Scalar]]:
    """The labels that lead to each row."""
    if not (depth and isinstance(rows, Mapping)):
        return [[]]
    return [[label, *rest] for label, inner in rows for rest in _paths(inner, depth - 1)]


def _labelled(wording: Wording, table: Table, body: Mapping) -> list[tuple[Row, list[str], Words]]:
    """A house rule's bands come last in the file, and are moved to where their numbers belong."""
    if table.is_named:
        return [(row, [key], words(spaced(row.name))) for key, row in table.named.items()]
    if not isinstance(body.get("rows"), Mapping):
        return [
            (row, [row.name], words(figure(row.name.replace("-", " to ")))) for row in table.rows
        ]
    bands: dict[Row, list[list[Band | None]]] = defaultdict(list)
    for row, ways in row_bands(table):
        bands[row].append(ways)
    found = []
    first_seen: dict[tuple[Scalar, ...], int] = {}
    paths = _paths(body["rows"], len(table.keys))
    on_the_clock = [
        any(is_on_the_clock(one.text) for one in key) for key in zip(*paths, strict=True)
    ]
    for row, path in zip(table.rows, paths, strict=True):
        order, labels = [], []
        for depth, (key, label) in enumerate(zip(table.keys, path, strict=True)):
            distinct = {repr(way[depth]): way[depth] for way in bands[row]}
            each = [band for band in distinct.values() if band is not None]
            band = each[0] if each else None
            is_rest = label.key == "otherwise" and label.key not in (members(key.type) or ())
            start = [(band[side], side == "above") for side in _STARTS if band and side in band]
            seen = first_seen.setdefault(tuple(path[: depth + 1]), len(first_seen))
            order.append((label.key == "otherwise", start, seen))
            if is_rest or band is None:
                labels.append(words("anything else" if is_rest else spaced(label.text)))
            else:
                said = (_band(wording, table, b, key.type, on_the_clock[depth]) for b in each)
                labels.append(joined(said))
        found.append((order, (row, [label.key for label in path], joined(labels, " / "))))
    return [labelled for _, labelled in sorted(found, key=lambda pair: pair[0])]


def _band(wording: Wording, table: Table, band: Band, kind: Type, on_the_clock: bool) -> Words:
    # A key that is rounded is rounded in its own unit, and one that is rolled is rolled in it.
    system = None if table.rounding or table.roll else wording.system
    unit = unit_of(kind) or PLAIN
    ends = {side: amount(end, unit, system) for side, end in band.items()}
    if on_the_clock and ends:
        times = ((side, time_of_day(end, unit) or ends[side]) for side, end in band.items())
        return joined(words(_TIME_SIDES[side], " ", time) for side, time in times)
    match [*ends.items()]:
        case [("from", low), ("up_to", high)]:
            return words(low) if low == high else words(low, " to ", high)
        case [("from", low)]:
            return words(low, " or more")
        case [("up_to", high)]:
            return words(high, " or less")
    return joined(words(spaced(side), " ", end) for side, end in ends.items()) or words("anything")


def _cell(wording: Wording, node: Node, value: Any, kind: Type) -> Words:
    """A sum of constants is worked out, unless its result would have to be rounded."""
    if kind == TEXT and isinstance(node, Scalar):
        return wording.template(node)
    if isinstance(kind, Number) and not isinstance(value, Rule):
        is_literal = isinstance(wording.formula(node), tree.Number)
        if not (is_literal or shown(value, kind).startswith("about")):
            wording.count(node, node.span)
            return wording.value(value, kind).words
    return wording.place(node, kind).words
