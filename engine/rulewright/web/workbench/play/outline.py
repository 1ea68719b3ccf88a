"""The definitions that play needs, picked out of `Rules.describe`."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from rulewright import Rules
from rulewright.api.text import Units, as_typed, has_figures, name_key
from rulewright.web.workbench.controls import Field
from rulewright.web.workbench.play.wording import Wording

Definition = dict[str, Any]

_MOST_LEVELS = 24
_SWITCHED_OFF = re.compile(r"(\w{1,200}+) *= *(?:no|false)\b")
_YES = (True, "yes", "true")


class Level(NamedTuple):
    first: int
    last: int
    name: str
    text: str
    flags: tuple[str, ...] = ()
    """The keys of those that it sets to yes."""

    @property
    def span(self) -> str:
        return f"{self.first}" if self.first == self.last else f"{self.first}–{self.last}"


def levels(track: Definition) -> list[Level]:
    """One for each number. A very long track has one for each run of levels that are alike."""
    runs = []
    for label, level in track["written"]["levels"].items():
        numbers = [int(digits) for digits in re.findall(r"\d+", label)]
        text = level.get("text", "")
        text = f"Each level: {text}" if numbers[0] < numbers[-1] and has_figures(text) else text
        sets = {} if "when" in level else level.get("set", {})
        flags = tuple(name_key(name) for name, value in sets.items() if value in _YES)
        runs.append(Level(numbers[0], numbers[-1], level.get("name", ""), text, flags))
    runs.sort(key=lambda run: run.first)
    if runs[-1].last > _MOST_LEVELS:
        return runs
    return [run._replace(first=n, last=n) for run in runs for n in range(run.first, run.last + 1)]


def only(definitions: Iterable[Definition], *, shared: bool) -> list[Definition]:
    return [definition for definition in definitions if definition["shared"] == shared]


def as_formula(name: str) -> str:
    return re.sub(r"[\s-]+", "_", name)


def state_columns(field: Field) -> list[Definition]:
    """Those of the items in a list. Any other value has none."""
    return [*field["item"].get("state", ())] if field["kind"] == "list" else []


def _with_state(field: Field, tables: dict[str, Definition]) -> Field:
    """A row's field also gets the columns that each item has for itself, and how rows start."""
    if field["kind"] == "list":
        return {**field, "item": _with_state(field["item"], tables)}
    if field["kind"] != "row":
        return field
    table = tables[field["table"]]
    state = [
        {
            "name": column["name"],
            "field": column["field"] | {key: column["state"][key] for key in ("min", "max")},
            "starts": {row["name"]: row["cells"][column["name"]] for row in table["rows"]},
        }
        for column in table["columns"]
        if column["state"]
    ]
    return {**field, "state": state}


def _names(definition: Definition) -> Iterator[str]:
    """Every name that it brings in."""
    yield definition["name"]
    for key in ("parameters", "columns", "keys"):
        yield from (part["name"] for part in definition.get(key, ()))
    if definition["kind"] == "check":
        for key in ("outcomes", "roll"):
            if isinstance(named := definition["written"].get(key), dict):
                yield from named


def _can_be_rolled(definition: Definition) -> bool:
    if definition["kind"] == "table":
        return bool("roll" in definition["written"] or definition["die"])
    return bool(definition["kind"] == "check")


def _switches(definitions: list[Definition]) -> list[str]:
    written = json.dumps([item["written"] for item in definitions], ensure_ascii=False)
    ended = {name_key(name) for name in _SWITCHED_OFF.findall(written)}
    return [
        item["name"]
        for item in definitions
        if item["kind"] == "effect" and item["written"].get("lasts") == "until removed"
        if name_key(item["name"]) not in ended
    ]


class Outline:
    def __init__(self, rules: Rules, units: Units = None) -> None:
        described: dict[str, Any] = {**rules.describe(units=units)}
        self.described = described
        self.rules, self.units = rules, units
        self.titles = {
            item["name"]: item["title"] or item["name"] for item in described["rulesets"]
        }
        files = {item["file"]: self.titles[item["name"]] for item in described["rulesets"]}
        named = [(self.titles | files).get(source, source) for source in rules.sources]
        self.title = " + ".join(named) if named[1:] else rules.title
        everything: list[Definition] = described["definitions"]
        self.wording = Wording((name for item in everything for name in _names(item)), described)
        self.hidden = {item["name"] for item in everything if item.get("hidden")}
        items = [item for item in everything if not item.get("hidden")]
        tables = {item["name"]: item for item in everything if item["kind"] == "table"}

        def for_forms(owner: Definition) -> Definition:
            return owner | {"field": _with_state(owner["field"], tables)}

        self.settable = {item["name"]: for_forms(item) for item in items if "field" in item}
        self.inputs = [item for item in self.settable.values() if item["kind"] == "input"]
        self.state = [item for item in self.settable.values() if item["kind"] != "input"]
        """With the tracks, and the effects that last."""
        self.switches = _switches(everything)
        """The effects that last until they are removed, and that no step removes."""
        self.tracks = {item["name"]: levels(item) for item in items if item["kind"] == "track"}
        self.actions = [
            item | {"parameters": [*map(for_forms, item["parameters"])]}
            for item in items
            if item["kind"] == "action"
        ]
        self.item_clocks = [
            item
            for item in items
            if item["kind"] == "trigger" and item["for"] and {"every", "after"} & {*item["written"]}
        ]
        self.rollable = [item for item in items if _can_be_rolled(item)]
        self.stop_when = [*map(as_typed, described["stop_when"])]
        self.pause_when = [*map(as_typed, described["pause_when"])]
        self.notes = {item["name"]: item["text"] for item in items if item["text"]}
        self.own_units = [item["name"] for item in everything if item["kind"] == "unit"]
        self.shown_flags = [
            item["name"]
            for item in items
            if item["name"] in described["show"] and item["type"] == "flag"
        ]
        self.shares = any(
            item["shared"]
            for item in everything
            if item["kind"] in ("input", "state", "track", "effect", "trigger", "action")
        )

    def stopping(self, track: str, before: int, after: int) -> str | None:
        """The `stop_when` that a level sets, of those that this climb reaches."""
        reached = (one for one in self.tracks.get(track, ()) if before < one.first <= after)
        flags = {flag for level in reached for flag in level.flags}
        return next((stop for stop in self.stop_when if name_key(stop) in flags), None)

    def level_name(self, track: str, number: Any) -> str:
        """Empty for a level that has none, and for a value that is no track."""
        named = (one.name for one in self.tracks.get(track, ()) if one.first <= number <= one.last)
        return next(named, "")
