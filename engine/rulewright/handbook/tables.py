"""Tables, as rows and columns."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any, Final

from rulewright.base.names import name_key
from rulewright.handbook.amounts import (
    amount,
    figure,
    is_difference,
    is_figure,
    signed,
    unit_name,
    unit_of,
)
from rulewright.handbook.formulas import Wording
from rulewright.handbook.page import Contents, Grid, GridRow, Line, Passage, sentence
from rulewright.handbook.party import is_on_the_clock, time_of_day
from rulewright.handbook.values import state_lines
from rulewright.handbook.words import Words, capital, joined, one_line, spaced, term, words
from rulewright.loading.yaml.nodes import Mapping, Node, Scalar, long_form
from rulewright.model import operations as ops
from rulewright.model.bands import Band, own_die, row_bands
from rulewright.model.definitions import Bands, Named, Rule, Table
from rulewright.model.display import shown
from rulewright.model.expressions import Expr, Op, Reroll, Variable
from rulewright.model.types import TEXT, Number, Row, RowOf, Type, members
from rulewright.syntax import tree
from rulewright.values.units import PLAIN

_ROUNDINGS = {"down": "down", "up": "up", "nearest": "to the nearest whole number"}
_STARTS: Final = ("from", "above")
_TIME_SIDES = {"from": "from", "above": "after", "up_to": "up to", "below": "before"}
_AGAIN = (
    "where a row calls for a roll on this table, repeat that roll "
    "until it gives a row that does not"
)
_NOTES = "text"
"""No column can have this name."""


def rounding(body: Mapping) -> str:
    return _ROUNDINGS[one_line(body.text("round")).lower()]


def table_notes(nodes: list[Expr]) -> dict[Named, Contents]:
    """What a reader must know of each table, because of how these formulas use it."""
    found: dict[Named, Contents] = defaultdict(dict)
    for expr in nodes:
        match expr:
            case Reroll(type=RowOf(table=table)):
                found[table]["again"] = [sentence(_AGAIN)]
            case Op(operation=ops.lookup_total, detail=Table(lookup=Bands(targets=ends)) as table):
                if None in (ends[0], ends[-1]):
                    found[table]["ends"] = [
                        sentence("a total past either end takes that end’s row")
                    ]
    return found


def table_contents(wording: Wording, table: Table, body: Mapping, notes: Contents) -> Contents:
    """How a row is found, and what the columns mean."""
    lines = [sentence("roll ", _roll(wording, table, body))] if table.roll else []
    for key in table.keys:
        if table.rounding and isinstance(key.type, Number):
            what, unit = "the value" if key.name == "key" else spaced(key.name), unit_of(key.type)
            within = f", in {unit_name(unit)}," if unit else ""
            lines.append(sentence(f"first round {what}", within, f" {rounding(body)}"))
    found = {"use": lines, **notes}
    for name, column in table.columns.items():
        for note in wording.note(column.notes, is_short=True):
            said = words(term(capital(column.name)), ": ", note.words)
            found[f"columns.{name}"] = [note._replace(words=said)]
        if column.is_state:
            fields = long_form(body.within("columns")[name], "type")
            found[f"state.{name}"] = state_lines(wording, column, fields)
    return found


def _roll(wording: Wording, table: Table, body: Mapping) -> Words:
    if table.digit_dice:
        return words(figure(own_die(table)), ": a ", figure("d6"), " for each digit")
    if "roll" in body:
        return wording.place(body["roll"]).words
    return words(figure(own_die(table)))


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
            if is_difference(column.type) and is_figure(cell) and row.cells[column.number]:
                cell = [signed(cell[0])]
            cells[name_key(column.name)] = Passage([Line(cell)] if cell else [])
        if _NOTES in columns:
            cells[_NOTES] = Passage(wording.note(row.notes))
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


def _listed(table: Table) -> Iterator[tuple[Row, list[str], Words]]:
    """Such a row is known by its value, since a house rule that alters one moves the others."""
    seen = Counter[str]()
    for row in table.rows:
        seen[value := row.places[0].text] += 1
        yield row, [value, str(seen[value])], words(figure(row.name.replace("-", " to ")))


def _labelled(wording: Wording, table: Table, body: Mapping) -> list[tuple[Row, list[str], Words]]:
    """A house rule's bands come last in the file, and are moved to where their numbers belong."""
    if table.is_named:
        return [(row, [key], words(spaced(row.name))) for key, row in table.named.items()]
    if not isinstance(body.get("rows"), Mapping):
        return [*_listed(table)]
    bands, found = row_bands(table), []
    first_seen: dict[tuple[Scalar, ...], int] = {}
    paths = _paths(body["rows"], len(table.keys))
    on_the_clock = [
        any(is_on_the_clock(one.text) for one in key) for key in zip(*paths, strict=True)
    ]
    for row, path in zip(table.rows, paths, strict=True):
        order, labels = [], []
        for depth, (key, label) in enumerate(zip(table.keys, path, strict=True)):
            each = bands[row][depth] if row in bands else []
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
        is_literal = isinstance(node, Scalar) and isinstance(
            wording.symbols.formulas[node], tree.Number
        )
        if not (is_literal or shown(value, kind).startswith("about")):
            wording.count(node, node.span)
            return wording.value(value, kind).words
    return wording.place(node, kind).words
