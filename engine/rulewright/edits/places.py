"""What can be altered in a definition, picked out of `Rules.describe`."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from rulewright.api.descriptions import Data
from rulewright.base.errors import RulewrightError
from rulewright.base.names import name_key
from rulewright.edits.outline import outline
from rulewright.edits.paths import Path, each_level, split, words
from rulewright.loading.yaml.emitter import as_lines, as_yaml
from rulewright.values.quantity import Quantity

TEXT: Data = {"kind": "text"}
MODES = ("add", "multiply", "at_least", "at_most", "set")
"""The ways in which an effect or a level alters a value."""

_AMOUNT = re.compile(r"([-+]?\d{1,30}(?:\.\d{1,30}|/[1-9]\d{0,30})?) (\S.*)")
_FIGURE = re.compile(r"[-+−]?[\d./¼½¾]+ ?[^\s\d]*|yes|no")
_BLANK = re.compile(r"yes|no|0(?: \D+)?")
_BARE_BAND = re.compile(
    r"((?:from|above|below|up|to|[-−–+\d.,/ ])*[\d¼½¾])( ?\+| or more| or less|)", re.I
)


@dataclass(frozen=True)
class Place:
    path: Path
    name: str
    """That of a cell's column, or of a threshold. Other places have only their keys."""
    value: Any
    """As it is written: a text, or a list or a dict of them. None where there is none yet."""
    field: Mapping[str, Any] = field(default_factory=lambda: TEXT)
    is_changed: bool = False
    """By the file that is open."""
    shown: str = ""
    """For a note, its words with their figures filled in. For a ruling, the reading in force."""

    @property
    def keys(self) -> Path:
        """Within its definition, or its level."""
        is_in_level = self.path[1:2] == ("levels",) and self.path[3:]
        return self.path[3 if is_in_level else 2 if self.path[0] == "units" else 1 :]

    @property
    def mode(self) -> str | None:
        """Where it is what an effect or a level does to one value, which of the `MODES` that is."""
        return self.keys[0] if len(self.keys) == 2 and self.keys[0] in MODES else None

    @property
    def amount(self) -> Quantity | None:
        """Where it is a plain figure with a unit."""
        found = _AMOUNT.fullmatch(self.value) if isinstance(self.value, str) else None
        if found and (unit := self.field.get("unit")):
            is_difference = unit.startswith("Δ") and found[2].startswith("°")
            amount = Quantity(Fraction(found[1]), "Δ" * is_difference + found[2])
            with suppress(RulewrightError):
                amount.to(unit)  # or else what follows the figure is the rest of a formula
                return amount
        return None


class Row(NamedTuple):
    path: Path
    cells: list[Place]
    written: Any

    @property
    def name(self) -> str:
        return ", ".join(self.path[2:])


def band(typed: str, key: Data) -> str:
    """A row's name. A table may leave its bands' unit out, and a house rule may not."""
    found, unit = _BARE_BAND.fullmatch(typed.strip()), key["field"].get("unit")
    return f"{found[1]} {unit}{found[2]}" if found and unit else typed.strip()


def as_words(value: Any) -> str:
    return value if isinstance(value, str) else as_yaml(value)


def is_flat(value: Any) -> bool:
    """Whether it is a list that can stand one item a line, with no quotes or dashes."""
    return isinstance(value, list) and all(isinstance(item, str) and item.strip() for item in value)


def as_block(value: Any) -> str:
    return (
        value if isinstance(value, str) else "\n".join(value if is_flat(value) else as_lines(value))
    )


class Definition:
    def __init__(self, data: Data, mine: str | None) -> None:
        """`mine` is the name of the ruleset that is open."""
        # Without its lines, so that it is not drawn again merely because it has moved.
        paths = [(path["path"], path["value"], path["altered_by"]) for path in data["paths"]]
        self.data: Data = {**data, "line": None, "paths": paths}
        self.name: str = data["name"]
        self.key = self.name if self.name.isidentifier() else name_key(self.name)
        """As a formula spells it."""
        self.kind: str = data["kind"]
        self.columns: Data = data["written"].get("columns", {})
        self.has_rows = self.kind == "table" and isinstance(data["written"].get("rows"), dict)
        """By name or band. Listed rows and weights are places like any other."""
        self.path: Path = ("units", self.name) if self.kind == "unit" else (self.name,)
        self.is_own = mine == data["ruleset"]
        self.is_changed = mine in data["altered_by"] and mine != data["ruleset"]
        self.is_figure = bool(_FIGURE.fullmatch(str(data.get("formula"))))
        # Effects may alter a plain figure. A rule that has been changed stays where it was found.
        self._is_threshold = (
            self.kind == "rule"
            and not data["parameters"]
            and (data["fixed"] or self.is_changed or self.is_figure)
        )
        self._by_words = {}
        in_force = {ruling["path"]: ruling["text"] for ruling in data["rulings"]}
        for (spelled, value, altered_by), described in zip(paths, data["paths"], strict=True):
            path = (*self.path, *split(spelled[len(".".join(self.path)) + 1 :]))
            is_changed = self.is_changed and altered_by == mine
            shown = in_force.get(spelled) or described.get("shown", "")
            place = Place(path, "", value, self._field(path), is_changed, shown)
            self._by_words[words(path)] = place
        self.places = list(self._by_words.values())

    def _field(self, path: Path) -> Data:
        if path[1:] == ("is",) and self._is_threshold:
            return dict(self.data["gives"])
        if path[1:] in (("default",), ("start",), ("min",), ("max",)) and "field" in self.data:
            return {**self.data["field"], "default": None, "min": None, "max": None}
        return TEXT

    def at(self, path: Path) -> Place | None:
        return self._by_words.get(words(path))

    def changes(self, path: Path) -> list[Place]:
        """What the effect, or the level at this path, does to other values."""
        wanted = each_level(words(path))[0]
        return [
            place
            for place in self.places
            if place.mode and wanted in each_level(words(place.path[:-2]))
        ]

    @property
    def field(self) -> Data | None:
        """The type of its value, where it has one that a formula can read by its name alone."""
        if self.data.get("parameters") or self.data.get("random"):
            return None
        found = self.data.get("field") or self.data.get("gives")
        return found and {**found, "default": None, "min": None, "max": None}

    @property
    def threshold(self) -> Place | None:
        """A rule that is a figure, or that comes to the same for everybody."""
        place = self.at((self.name, "is")) if self._is_threshold else None
        return place and replace(place, name=self.name)

    def rows(self) -> list[Row]:
        """Of a table. A cell that its row leaves out has the value that it inherits."""
        cells = {row["name"]: row["cells"] for row in self.data["rows"]}
        depth, found = len(self.data["keys"]) or 1, []
        for keys, written in _nested(self.data["written"]["rows"], depth):
            path, inherited = (self.name, "rows", *keys), cells.get(", ".join(keys), {})
            places = [
                replace(cell, value=own.value, is_changed=own.is_changed)
                if (own := self.at(cell.path))
                else replace(cell, value=inherited.get(column["name"], ""))
                for cell, column in zip(self.cells(path), self.data["columns"], strict=True)
            ]
            found.append(Row(path, places, written))
        return found

    @cached_property
    def cells_by_words(self) -> dict[Path, Place]:
        rows = self.rows() if self.has_rows else []
        return {words(cell.path): cell for row in rows for cell in row.cells}

    def cells(self, row: Path) -> list[Place]:
        """Those of a row at this path, with nothing in them."""
        if "type" in self.data["written"]:
            return [Place(row, "Value", None, self.data["columns"][0]["field"])]
        columns = self.data["columns"]
        return [
            Place((*row, column["name"]), column["name"], None, column["field"])
            for column in columns
        ]


def _nested(rows: Any, depth: int) -> Iterator[tuple[Path, Any]]:
    if not depth:
        yield (), rows
        return
    for name, below in rows.items():
        for keys, row in _nested(below, depth - 1):
            yield (name, *keys), row


class Contents:
    """Everything in the rules, for browsing."""

    def __init__(self, described: Data, file: str) -> None:
        self.rulesets: list[Data] = described["rulesets"]
        self.own = next(ruleset for ruleset in self.rulesets if ruleset["file"] == file)
        # The game that was asked for matters more than what it is built on.
        depth = {ruleset["name"]: -number for number, ruleset in enumerate(self.rulesets)}
        listed = sorted(described["definitions"], key=lambda data: depth.get(data["ruleset"], 0))
        self.definitions = [Definition(data, self.own["name"]) for data in listed]
        self._named = {words(definition.path): definition for definition in self.definitions}

    def named(self, name: str) -> Definition | None:
        return self._named.get(words([name]))

    def is_setting(self, definition: Definition) -> bool:
        """A threshold, unless it is a yes, no or 0 that is only there for the base's effects."""
        if not (place := definition.threshold):
            return False
        is_blank = _BLANK.fullmatch(str(place.value)) and not definition.is_changed
        return not (is_blank and words([definition.name]) in self._targets)

    @cached_property
    def _targets(self) -> set[Path]:
        places = (place for one in self.definitions if not one.is_own for place in one.places)
        return {words(place.path[-1:]) for place in places if place.mode and not place.is_changed}

    def time_named_by(self, place: Place) -> Place | None:
        """Where an interval is just the name of a threshold, which is then the thing to change."""
        is_time = place.keys in (("every",), ("after",), ("lasts",))
        named = self.named(place.value) if is_time and isinstance(place.value, str) else None
        return named.threshold if named else None

    def reading(self, change: str) -> list[tuple[Place, Any]]:
        """A change that a ruling quotes, as places with their other values."""
        with suppress(RulewrightError):
            root = outline(change)
            for path, value in root.data.items() if root.has_keys else ():
                return self._reading(split(path), value)
        return []

    def _reading(self, path: Path, value: Any) -> list[tuple[Place, Any]]:
        if isinstance(value, dict):
            return [found for key in value for found in self._reading((*path, key), value[key])]
        definition = self._named.get(words(path[:1]))
        if definition is None or (len(path) == 1 and definition.kind != "rule"):
            return []
        path = (*path, "is") if len(path) == 1 else path
        cell = definition.cells_by_words.get(words(path))
        place = cell or definition.at(path) or Place(path, "", None)
        return [(place, value)]
