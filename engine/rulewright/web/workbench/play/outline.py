"""The definitions that play needs, picked out of `Rules.describe`."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from rulewright import Rules

Definition = dict[str, Any]

_MOST_LEVELS = 24


class Level(NamedTuple):
    first: int
    last: int
    name: str
    text: str


def levels(track: Definition) -> list[Level]:
    """One for each number. A very long track has one for each run of levels that are alike."""
    runs = []
    for label, level in track["written"]["levels"].items():
        numbers = [int(digits) for digits in re.findall(r"\d+", label)]
        runs.append(Level(numbers[0], numbers[-1], level.get("name", ""), level.get("text", "")))
    runs.sort(key=lambda run: run.first)
    if runs[-1].last > _MOST_LEVELS:
        return runs
    return [Level(n, n, run.name, run.text) for run in runs for n in range(run.first, run.last + 1)]


def only(definitions: Iterable[Definition], *, shared: bool) -> list[Definition]:
    return [definition for definition in definitions if definition["shared"] == shared]


class Outline:
    def __init__(self, rules: Rules) -> None:
        described = rules.describe()
        self.rules = rules
        self.titles = {
            item["name"]: item["title"] or item["name"] for item in described["rulesets"]
        }
        items: list[Definition] = described["definitions"]
        settable = [item for item in items if "field" in item]
        self.inputs = [item for item in settable if item["kind"] == "input"]
        self.state = [item for item in settable if item["kind"] != "input"]
        """With the tracks, and the effects that last."""
        self.tracks = {item["name"]: levels(item) for item in settable if item["kind"] == "track"}
        self.actions = [item for item in items if item["kind"] == "action" and not item["hidden"]]
        self.rollable = [
            item["name"]
            for item in items
            if item["kind"] == "check" or (item["kind"] == "table" and "roll" in item["written"])
        ]
        self.notes = {item["name"]: item["text"] for item in items if item["text"]}
