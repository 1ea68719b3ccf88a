"""The definitions that play needs, picked out of `Rules.describe`."""

import re
from dataclasses import dataclass
from typing import Any

from rulewright import Rules

Definition = dict[str, Any]

_MOST_RUNGS = 24


@dataclass(frozen=True)
class Rung:
    first: int
    last: int
    name: str
    text: str


def rungs(track: Definition) -> list[Rung]:
    """One for each level. A very long ladder has one for each run of levels that are alike."""
    runs = []
    for label, level in track["written"]["levels"].items():
        numbers = [int(digits) for digits in re.findall(r"\d+", label)]
        runs.append(Rung(numbers[0], numbers[-1], level.get("name", ""), level.get("text", "")))
    runs.sort(key=lambda one: one.first)
    if runs[-1].last > _MOST_RUNGS:
        return runs
    return [Rung(n, n, one.name, one.text) for one in runs for n in range(one.first, one.last + 1)]


class Outline:
    def __init__(self, rules: Rules) -> None:
        described = rules.describe()
        self.rules = rules
        self.titles = {one["name"]: one["title"] or one["name"] for one in described["rulesets"]}
        definitions: list[Definition] = described["definitions"]
        settable = [one for one in definitions if "field" in one]
        self.inputs = [one for one in settable if one["kind"] == "input"]
        self.state = [one for one in settable if one["kind"] != "input"]
        """With the tracks, and the effects that last."""
        self.tracks = {one["name"]: rungs(one) for one in settable if one["kind"] == "track"}
        self.actions = [one for one in definitions if one["kind"] == "action" and not one["hidden"]]
        self.rollable = [
            one["name"]
            for one in definitions
            if one["kind"] == "check" or (one["kind"] == "table" and "roll" in one["written"])
        ]
        self.notes = {one["name"]: one["text"] for one in definitions if one["text"]}
