"""An app as its author would write it. mypy finds any `Any`, and any `ignore` that is needless."""

import json
from fractions import Fraction
from typing import assert_type

import rulewright
from rulewright import (
    DefinitionJson,
    DescriptionJson,
    EntryJson,
    GameJson,
    Quantity,
    Value,
    ValueJson,
)


def in_celsius(value: Value) -> int | Fraction | None:
    return value.to("°C").value if isinstance(value, Quantity) else None


def options(definition: DefinitionJson) -> list[str]:
    return definition["field"].get("options", [])


def faces(entry: EntryJson) -> list[int]:
    if entry["kind"] == "check":
        assert_type(entry["outcome"], str)
        return [face for term in entry["dice"] for face in term["faces"]]
    return []


def mistakes(rules: rulewright.Rules, entry: EntryJson, report: GameJson) -> None:
    print(rules.evaluate("agility") + 1)  # type: ignore[operator]
    print(entry["outcome"])  # type: ignore[typeddict-item]
    print(report["partey"])  # type: ignore[typeddict-item]


rules = rulewright.load("foe/exposure")
frost = {"temperature": "-10 °C"}
assert in_celsius(assert_type(rules.evaluate("temperature", frost), Value)) == -10
assert_type(rules.query("is_cold")(frost), tuple[Value, ...])
assert_type(rules.explain("is_cold", frost).to_json()["parts"][0]["value"], ValueJson)
assert_type(rules.roll("d6").to_json()["dice"][0]["total"], int)
assert "pony" in options(assert_type(rules.describe("race"), DescriptionJson)["definitions"][0])

game = rules.start(seed=1, given=frost)
game.join("Clover")
check = game.advance("30 min", dice=[55])[0]
assert faces(check.to_json()) == [55]
assert assert_type(check.details["outcome"], str) == "failure"
assert assert_type(game["Clover"]["cold"], Value) == 1
assert_type(game["Clover"].values, dict[str, Value])
assert_type(rulewright.to_json(game["Clover"].summary), dict[str, ValueJson])
report = assert_type(game.to_json(), GameJson)
assert_type(report["party"]["Clover"]["effects"][0]["changes"][0]["target"], str)
assert json.loads(json.dumps(report))["elapsed"] == 1800

odds = game.ahead(0).odds("d4")
assert assert_type(odds.party["Clover"]["d4"].mean, int | Fraction | Quantity | None) == 2.5
assert assert_type(odds.to_json()["party"]["Clover"]["d4"][0]["p"], float) == 0.25
try:
    rules.evaluate("nonsense")
except rulewright.RulesError as error:
    assert assert_type(error.diagnostics[0].to_json()["end_column"], int | None) == 9
