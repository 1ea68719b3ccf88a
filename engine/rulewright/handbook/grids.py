"""Tables and tracks, as rows and columns."""

import re
from collections.abc import Iterator
from typing import Any

from rulewright.base.names import name_key
from rulewright.handbook.amounts import amount, from_json, unit_name
from rulewright.handbook.formulas import Wording
from rulewright.handbook.glossary import Data, Kind, by_key, with_previous
from rulewright.handbook.page import (
    Grid,
    Line,
    Passage,
    Row,
    Said,
    Words,
    capital,
    joined,
    note,
    passages,
    prose,
    sentence,
    spaced,
    term,
    words,
)
from rulewright.handbook.steps import ROUNDINGS, alterations, doings, signed, when
from rulewright.syntax import tree
from rulewright.values.numbers import Exact
from rulewright.values.units import PLAIN

_NOTES = "text"
"""No column can have this name."""


def say_table(wording: Wording, table: Data) -> Said:
    """How a row is found, and what the columns mean."""
    written, lines = table["written"], []
    if "roll" in written:
        lines.append(sentence("roll ", wording.place(written["roll"], {}).words))
    if "round" in written:
        numbers = (
            one
            for one in table["keys"]
            if one["field"]["kind"] in ("integer", "number", "quantity")
        )
        for key in numbers:
            unit = wording.glossary.unit(key["field"])
            what = "the value" if key["name"] == "key" else spaced(key["name"])
            how = ROUNDINGS[written["round"].lower()]
            lines.append(
                sentence(
                    f"first round {what}", f", in {unit_name(unit)}," if unit else "", f" {how}"
                )
            )
    return {"use": lines} | {
        f"columns.{name_key(name)}": [
            Line(words(term(capital(name)), ": ", prose(column["text"])), is_note=True)
        ]
        for name, column in written.get("columns", {}).items()
        if column.get("text")
    }


def table_grid(wording: Wording, table: Data) -> Grid:
    is_single = "type" in table["written"]
    columns = {
        name_key(one["name"]): "Result" if is_single else capital(spaced(one["name"]))
        for one in table["columns"]
    }
    if any(one["text"] for one in table["rows"]):
        columns[_NOTES] = "Notes"
    leaves = _leaves(table["written"]["rows"], len(table["keys"]) or 1)
    rows = [(labels, body, row) for (labels, body), row in zip(leaves, table["rows"], strict=True)]
    grid = Grid(" / ".join(_corner(one) for one in table["keys"]) or "Name", columns, {})
    named = by_key(table["written"]["rows"])
    for labels, body, row in _in_order(wording, rows) if table["keys"] else rows:
        cells = {}
        for column in table["columns"]:
            written = (
                body if is_single else _inherited(table, named, body, name_key(column["name"]))
            )
            cell = _cell(wording, written, row["cells"][column["name"]], column["field"])
            cells[name_key(column["name"])] = Passage([Line(cell)] if cell else [])
        if _NOTES in columns:
            cells[_NOTES] = Passage(note(row["text"]))
        bands = row["bands"] or [None] * len(labels)
        label = joined(
            (_label(wording, table, *pair) for pair in zip(labels, bands, strict=True)), " / "
        )
        grid.rows["\n".join(map(name_key, labels))] = Row(label, cells)
    return grid


def _corner(key: Data) -> str:
    name = key["field"].get("table", "for") if key["name"] == "key" else key["name"]
    return capital(spaced(name))


def _leaves(written: Any, depth: int) -> Iterator[tuple[list[str], Any]]:
    if not depth:
        yield [], written
        return
    for label, inner in written.items():
        yield from (([label, *labels], body) for labels, body in _leaves(inner, depth - 1))


def _in_order(wording: Wording, rows: list[Any]) -> list[Any]:
    """A house rule's bands come last in the file, and belong where their numbers do."""
    first_seen: dict[tuple[str, ...], int] = {}

    def place(one: Any) -> list[Any]:
        (labels, _, row), found = one, []
        for depth, band in enumerate(row["bands"]):
            seen = first_seen.setdefault(tuple(labels[: depth + 1]), len(first_seen))
            low = (band or {}).get("from", (band or {}).get("above"))
            start = (
                () if low is None else (from_json(low, wording.glossary.units)[0], "above" in band)
            )
            found.append((name_key(labels[depth]) == "otherwise", start, seen))
        return found

    return sorted(rows, key=place)


def _label(wording: Wording, table: Data, label: str, band: Data | None) -> Words:
    options = (name_key(one) for key in table["keys"] for one in key["field"].get("options", ()))
    if (
        table["keys"]
        and name_key(label) == "otherwise"
        and (band is not None or "otherwise" not in options)
    ):
        return words("anything else")
    if band is None:
        return words(spaced(label))
    # A key that is rounded is rounded in its own unit, and one that is rolled is rolled in it.
    system = None if {"round", "roll"} & set(table["written"]) else wording.glossary.system
    ends = {
        side: amount(*from_json(end, wording.glossary.units), system) for side, end in band.items()
    }
    match [*ends.items()]:
        case [("from", low), ("up_to", high)]:
            return words(low) if low == high else words(low, " to ", high)
        case [("from", low)]:
            return words(low, " or more")
        case [("up_to", high)]:
            return words(high, " or less")
    return joined((words(spaced(side), " ", end) for side, end in ends.items()), ", ") or words(
        "anything"
    )


def _inherited(table: Data, named: Data, body: Data, column: str) -> Any:
    """A cell as it is written: the row's own, that of the row that it is like, or the default."""
    chain = [by_key(body)]
    while "like" in chain[-1]:
        chain.append(by_key(named[name_key(chain[-1]["like"])]))
    found = by_key(table["written"]["columns"])[column].get("default")
    is_text = (
        next(one["type"] for one in table["columns"] if name_key(one["name"]) == column) == "text"
    )
    for cell in (one[column] for one in reversed(chain) if column in one):
        if isinstance(cell, str) and cell.lower() == "previous" and found is not None:
            continue
        if isinstance(cell, str) and isinstance(found, str) and not is_text:
            cell = with_previous(cell, found)
        found = cell
    return found


def _cell(wording: Wording, written: Any, value: str, kind: Kind) -> Words:
    """`value` is what the cell comes to if that is constant, and else its formula again."""
    if kind["kind"] == "text":
        return wording.template(written)
    if kind["kind"] in ("integer", "number", "quantity"):
        own, worked_out = (wording.glossary.parse(one) for one in (written, value))
        if isinstance(worked_out, tree.Number) and not isinstance(own, tree.Number | tree.Name):
            written = value
    return wording.place(written, kind, literal_text=True).words


def levels_of(track: Data) -> list[tuple[int, Data]]:
    found = []
    for label, level in track["written"]["levels"].items():
        ends = [int(one) for one in re.findall(r"(?<![\d.])\d+", label)]
        found += [(number, level) for number in range(ends[0], ends[-1] + 1)]
    return sorted(found, key=lambda one: one[0])


def track_grid(wording: Wording, track: Data) -> Grid:
    levels = levels_of(track)
    grid = Grid("Level", {"name": "Name", "does": "What it does"}, {}, derived=("total",))
    if not any(level.get("name") for _, level in levels):
        del grid.columns["name"]
    totals = _totals(wording, [level for _, level in levels])
    if totals:
        others = {"multiply", "set", "at_least", "at_most"}
        partial = any(others & set(level) for _, level in levels)
        grid.columns["total"] = "Added up so far" + ", apart from other changes" * partial
    for number, level in levels:
        lines, steps = alterations(wording, level), doings(wording, level)
        lines += [sentence("on reaching this level", below=steps)] if steps else []
        holds, test = when(wording, level.get("when"))
        if holds is None and lines:
            lines = [sentence("only while ", test, below=lines)]
        cells = passages(
            name=[Line(words(level["name"]))] if level.get("name") else [],
            does=[*note(level.get("text")), *([] if holds is False else lines)],
            total=totals[number - 1] if totals else [],
        )
        grid.rows[str(number)] = Row(words(str(number)), {key: cells[key] for key in grid.columns})
    return grid


def _totals(wording: Wording, levels: list[Data]) -> list[list[Line]]:
    """What the levels add, up to each. There is none unless every sum is a plain figure."""
    glossary, adding = wording.glossary, [one for one in levels if "add" in one]
    if len(adding) < 2 or any({"when", "group"} & set(one) for one in adding):
        return []
    sums: dict[str, Exact] = {}
    totals = []
    for level in levels:
        for target, written in by_key(level.get("add")).items():
            node, home = (
                glossary.parse(written),
                (glossary.unit(glossary.kind(target)) or PLAIN).difference(),
            )
            value = glossary.fixed(node.key) if isinstance(node, tree.Name) else None
            if isinstance(node, tree.Number):
                value = node.value, (node.unit or home).difference()
            if not isinstance(value, tuple) or not value[1].matches(home):
                return []
            sums[target] = sums.get(target, 0) + value[1].convert(value[0], home)
        shown = (
            (
                target,
                amount(
                    total,
                    (glossary.unit(glossary.kind(target)) or PLAIN).difference(),
                    glossary.system,
                ),
            )
            for target, total in sums.items()
        )
        figures = joined(
            words(glossary.name(target), " ", signed(total)) for target, total in shown
        )
        if "add" not in level and sums:
            figures = words("the same")
        totals.append([Line(figures)] if figures else [])
    return totals
