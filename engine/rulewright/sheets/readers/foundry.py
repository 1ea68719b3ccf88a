"""Foundry's RollTable exports, as JSON or YAML: one table, a list, or one on each line."""

import re

from rulewright.base.errors import Findings
from rulewright.base.spans import Source
from rulewright.loading.yaml.composer import compose
from rulewright.loading.yaml.nodes import Broken, Mapping, Node, Scalar, items_of
from rulewright.sheets.grid import Cell, Grid, Link, Row, unreadable
from rulewright.sheets.markup import read_text
from rulewright.sheets.options import Job


def read_foundry(source: Source, job: Job) -> list[Grid]:
    """JSON is read as YAML, which keeps the places. It must only have no tabs."""
    text = source.text
    if text.lstrip().startswith(("{", "[")):
        text, count = re.subn(r"(?<=\})(?=\s*?\n\{)", ",", text.replace("\t", " "))
        text = f"[{text}]" if count and text.startswith("{") else source.text.replace("\t", " ")
    # Its complaints are about the parts that Foundry leaves empty, most of which go unread.
    root = compose(Source(source.name, text), job.limits, Findings())
    holder = root.get("entries") or root.get("tables") if isinstance(root, Mapping) else None
    tables = [
        node for node in items_of(holder or root) if isinstance(node, Mapping) and "results" in node
    ]
    if not tables:
        hint = "In Foundry, right-click a rollable table and choose Export Data."
        place = root.span._replace(end=root.span.start + 1)
        raise unreadable("This is no Foundry table: it has no `results`.", place, hint)
    return [_table(table, job) for table in tables]


def _cell(fields: Mapping, *keys: str) -> Cell:
    """The first of these keys that holds something. Foundry has renamed most of them."""
    for key in keys:
        node = fields.get(key)
        if isinstance(node, Broken) and not fields.entries[key].is_empty:
            raise unreadable("This cannot be read.", node.span, "Put quotes around it.")
        if isinstance(node, Scalar) and node.text.strip() and not _is_null(node):
            return Cell(read_text(node.text, "html"), node.span)
    return Cell((), fields.span._replace(end=fields.span.start + 1))


def _is_null(node: Scalar) -> bool:
    source, start, _ = node.span
    return node.text == "null" and not {'"', "'"} & {*source.text[start - 1 : start + 1]}


def _table(table: Mapping, job: Job) -> Grid:
    name, results = _cell(table, "name"), items_of(table["results"])
    by_weight = job.options.weights or not any(
        isinstance(one, Mapping) and "range" in one for one in results
    )
    rows = [_row(result, by_weight) for result in results]
    job.count(3 * len(rows), sum(len(cell.text) for row in rows for cell in row), name.span)
    header = [
        name.saying(word) for word in ("weights" if by_weight else "roll", "result", "description")
    ]
    findings = Findings()
    if _cell(table, "replacement").text == "false":
        message = "Foundry draws each of these rows only once. Here a row can come again."
        hint = "For a deck, `pick` from a list and take the card out with `-=`."
        findings.warn("left-out", message, table.place("replacement"), hint)
    width = 3 if any(row[2] for row in rows) else 2
    return Grid(
        [row[:width] for row in (header, *rows)],
        name.span,
        name.text,
        has_header=True,
        findings=findings,
        roll=None if by_weight else _cell(table, "formula") or None,
        description=_cell(table, "description").text,
        anchors=[
            _cell(table, "_id").text,
            _cell(table.within("flags").within("core"), "sourceid").text,
            _cell(table.within("_stats").within("exportsource"), "uuid").text,
        ],
    )


def _row(result: Node, by_weight: bool) -> Row:
    if isinstance(result, Scalar):  # as modules that import tables into Foundry take them
        text = Cell(read_text(result.text, "html"), result.span)
        return [text.saying("1"), text, text.saying("")]
    if not isinstance(result, Mapping):
        raise unreadable("A result needs a `range`, and a `text` or a `name`.", result.span)
    ends = items_of(result.get("range"))
    if by_weight:
        key = _cell(result, "weight") or _cell(result).saying("1")
    elif len(ends) == 2 and isinstance(ends[0], Scalar) and isinstance(ends[1], Scalar):
        label = " to ".join(
            dict.fromkeys(end.removesuffix(".0") for end in (ends[0].text, ends[1].text))
        )
        key = Cell((label,), ends[0].span.through(ends[1].span))
    else:
        raise unreadable("This result needs a `range` of two numbers.", _cell(result).span)
    name, description = _cell(result, "name"), _cell(result, "description", "text")
    if not name or name.text == description.text:
        name, description = description, description.saying("")
    if target := _cell(result, "documentuuid", "documentid", "resultid"):
        collection = _cell(result, "documentcollection", "collection").text
        name = Cell((Link(name.text, f"{collection}.{target.text}"),), name.span)
    return [key, name, description]
