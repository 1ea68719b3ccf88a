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
from rulewright.edits.outline import outline
from rulewright.edits.paths import Path, split, words
from rulewright.loading.yaml.emitter import as_lines, as_yaml
from rulewright.values.quantity import Quantity

TEXT: Data = {"kind": "text"}

_AMOUNT = re.compile(r"([-+]?\d{1,30}(?:\.\d{1,30}|/[1-9]\d{0,30})?) (\S.*)")
_FIGURE = re.compile(r"[-+−]?[\d./¼½¾]+ ?[^\s\d]*|yes|no")
_BARE_BAND = re.compile(
    r"((?:from|above|below|up|to|[-−–+\d.,/ ])*[\d¼½¾])( ?\+| or more| or less|)", re.I
)
_QUOTED = re.compile(r"`([^`]+: [^`]+)`")


@dataclass(frozen=True)
class Place:
    path: Path
    name: str
    """Within its definition, for a label."""
    value: Any
    """As it is written: a text, or a list or a dict of them. None where there is none yet."""
    field: Mapping[str, Any] = field(default_factory=lambda: TEXT)
    is_changed: bool = False
    """By the file that is open."""
    shown: str = ""
    """For a note, its words with their figures filled in."""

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
        self.kind: str = data["kind"]
        self.columns: Data = data["written"].get("columns", {})
        self.has_rows = self.kind == "table" and isinstance(data["written"].get("rows"), dict)
        """By name or band. Listed rows and weights are places like any other."""
        self.path: Path = ("units", self.name) if self.kind == "unit" else (self.name,)
        self.is_changed = mine in data["altered_by"] and mine != data["ruleset"]
        # Effects may alter a plain figure. A rule that has been changed stays where it was found.
        self._is_threshold = (
            self.kind == "rule"
            and not data["parameters"]
            and (data["fixed"] or self.is_changed or _FIGURE.fullmatch(str(data["formula"])))
        )
        self._by_words = {}
        for (spelled, value, altered_by), described in zip(paths, data["paths"], strict=True):
            path = (*self.path, *split(spelled[len(".".join(self.path)) + 1 :]))
            label = " › ".join(path[len(self.path) :]).replace("_", " ")
            is_changed = self.is_changed and altered_by == mine
            place = Place(
                path, label, value, self._field(path), is_changed, described.get("shown", "")
            )
            self._by_words[words(path)] = place
        self.places = list(self._by_words.values())
        self.rulings = [place for place in self.places if place.path[-1] == "ruling"]

    def _field(self, path: Path) -> Data:
        if path[1:] == ("is",) and self._is_threshold:
            return dict(self.data["gives"])
        if path[1:] in (("default",), ("start",), ("min",), ("max",)) and "field" in self.data:
            return {**self.data["field"], "default": None, "min": None, "max": None}
        return TEXT

    def at(self, path: Path) -> Place | None:
        return self._by_words.get(words(path))

    def mentions(self, sought: str) -> bool:
        found = " ".join(f"{' '.join(place.path)} {as_words(place.value)}" for place in self.places)
        found = found.casefold().replace("_", " ")
        return all(word in found for word in sought.casefold().replace("_", " ").split())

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

    def readings(self, ruling: str) -> Iterator[tuple[str, list[tuple[Place, Any]]]]:
        """Each change that a ruling quotes, as places with their other values."""
        for quoted in _QUOTED.findall(ruling):
            with suppress(RulewrightError):
                root = outline(quoted)
                is_one_change = root.has_keys and len(root.members) == 1
                for path, value in root.data.items() if is_one_change else ():
                    if found := self._reading(split(path), value):
                        yield quoted, found

    def _reading(self, path: Path, value: Any) -> list[tuple[Place, Any]]:
        if isinstance(value, dict):
            return [found for key in value for found in self._reading((*path, key), value[key])]
        definition = self._named.get(words(path[:1]))
        if definition is None or (len(path) == 1 and definition.kind != "rule"):
            return []
        path = (*path, "is") if len(path) == 1 else path
        cell = definition.cells_by_words.get(words(path))
        place = cell or definition.at(path) or Place(path, path[-1], None)
        return [(place, value)]
