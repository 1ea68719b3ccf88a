"""What each place in a definition holds, which says how a house rule may alter it."""

from dataclasses import dataclass, field
from typing import TypeAlias

from rulewright.loading.yaml.nodes import Mapping, Node


@dataclass(frozen=True)
class Record:
    """Fixed keys, each of which may be changed whether or not it is spelled out."""

    noun: str
    """Also its name in the schema."""
    short: str | None = None
    """The key that a value on its own stands for."""
    parts: dict[str, "Shape"] = field(default_factory=dict)


@dataclass(frozen=True)
class Collection:
    """Named things. One that is changed or removed must exist, and one that is added must not."""

    noun: str
    item: "Shape"


@dataclass(frozen=True)
class Open:
    """Keys that name things defined elsewhere, which the checker will look up."""

    noun: str


Shape: TypeAlias = Record | Collection | Open | None
"""None for a value, a list or steps, which are replaced whole."""

MODES = ("add", "multiply", "at_least", "at_most", "set")
PROSE = ("text", "ruling", "name")

_GIVEN: dict[str, Shape] = {"given": Collection("parameter", Record("parameter", "type"))}
_THEN: dict[str, Shape] = {"then": Open("outcome")}
_MODES: dict[str, Shape] = dict.fromkeys(MODES, Open("target"))
_COLUMNS = Collection("column", Record("column", "type"))
_OUTCOMES = Collection("outcome", Record("outcome", "when"))

_SECTIONS = {
    "units": Record("unit", "is"),
    "inputs": Record("input", "type"),
    "state": Record("state", "type"),
    "rules": Record("rule", "is", _GIVEN),
    "effects": Record("effect", None, _MODES),
    "tracks": Record(
        "track", None, {"levels": Collection("level", Record("level", None, _MODES | _THEN))}
    ),
    "triggers": Record("trigger", None, _THEN),
    "actions": Record("action", None, _GIVEN | _THEN),
}


def shape_of(section: str, body: Node) -> Record:
    """A table's shape, and a check's, depend on how it is written."""
    if section in _SECTIONS:
        return _SECTIONS[section]
    fields = body if isinstance(body, Mapping) else Mapping(body.span)
    if section == "checks":
        rolls = Collection("roll", None) if isinstance(fields.get("roll"), Mapping) else None
        return Record("check", None, {**_GIVEN, "outcomes": _OUTCOMES, "roll": rolls})
    keys = len(fields.within("key").entries)
    rows: Shape = None if "type" in fields else Open("column")
    for _ in range(keys or 1):
        rows = Collection("row", rows)
    named_keys = Collection("key", None) if keys else None
    return Record("table", None, {"columns": _COLUMNS, "rows": rows, "key": named_keys})


def inside(shape: Shape, key: str) -> Shape:
    if isinstance(shape, Record):
        return shape.parts.get(key)
    return shape.item if isinstance(shape, Collection) else None
