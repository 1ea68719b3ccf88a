"""`check --format sarif`, against what SARIF 2.1.0 and GitHub's code scanning require.

No Python package of the standard's makers ships its schema, so `SARIF` states the constraints on
the properties that are written, and allows no others.
"""

import json
from pathlib import Path

import jsonschema
import pytest

from rulewright import Diagnostic
from rulewright.cli.sarif import sarif
from tests.support.error_codes import all_codes

pytestmark = pytest.mark.usefixtures("folder")


def record(**properties):
    return {
        "type": "object",
        "properties": properties,
        "required": [*properties],
        "additionalProperties": False,
    }


def array(items, **bounds):
    return {"type": "array", "items": items, **bounds}


def whole(least):
    return {"type": "integer", "minimum": least}


WORD = {"type": "string", "minLength": 1}
# Braces come in pairs, and nothing is a link.
MESSAGE = record(text=WORD | {"pattern": r"^(?!.*\]\()([^{}]|\{\{|\}\})*$"})
PLACE = record(
    artifactLocation=record(uri={"type": "string", "pattern": r"^([\w./~:-]|%[0-9A-F]{2})+$"}),
    region=record(**dict.fromkeys(("startLine", "startColumn", "endLine", "endColumn"), whole(1))),
)
RULE = record(id=WORD, shortDescription=MESSAGE, fullDescription=MESSAGE, help=MESSAGE)
RESULT = record(
    ruleId=WORD,
    ruleIndex=whole(0),
    level={"enum": ["warning", "error"]},
    message=MESSAGE,
    locations=array(record(physicalLocation=PLACE), minItems=1),
    relatedLocations=array(
        record(id=whole(0), message=MESSAGE, physicalLocation=PLACE), uniqueItems=True
    ),
)
RUN = record(
    tool=record(driver=record(name=WORD, version=WORD, rules=array(RULE, uniqueItems=True))),
    columnKind={"const": "unicodeCodePoints"},
    results=array(RESULT),
)
SARIF = record(**{"$schema": WORD}, version={"const": "2.1.0"}, runs=array(RUN, minItems=1))


def run_of(log):
    jsonschema.validate(log, SARIF)
    (run,) = log["runs"]
    for result in run["results"]:
        assert run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == result["ruleId"]
    return run


@pytest.fixture
def results(cli):
    return lambda *paths: run_of(json.loads(cli("check", *paths, "--format=sarif").out))["results"]


def place(result):
    return result["locations"][0]["physicalLocation"]


def test_each_finding_has_its_level_and_place(results):
    text = "name: x\ninputs: {load: lb}\nrules:\n  heavy: load > 50\n  more: 3 + 10%"
    Path("my rules.yaml").write_text(text)
    found = results("my rules.yaml")
    assert [one["level"] for one in found] == ["error", "warning"]
    assert place(found[0]) == {
        "artifactLocation": {"uri": "my%20rules.yaml"},
        "region": {"startLine": 4, "startColumn": 17, "endLine": 4, "endColumn": 19},
    }
    assert results("moor.yaml") == []


def test_a_second_place_is_related(results):
    Path("twice.yaml").write_text("name: x\nrules:\n  a: 1\n  a: 2")
    (related,) = results("twice.yaml")[0]["relatedLocations"]
    assert related["physicalLocation"]["region"]["startLine"] == 3


def test_what_is_missing_is_its_own_place(results):
    Path("empty").mkdir()
    found = results("./empty/", "moor.yaml", "gone.yaml", "--house", "rules/lost.yaml")
    places = [place(one)["artifactLocation"]["uri"] for one in found]
    assert sorted(places) == ["empty", "gone.yaml", "rules/lost.yaml"]


def test_a_rulesets_text_makes_no_placeholder_and_no_link(results):
    (found,) = results("{0} [a](b).yaml")
    assert "`{{0}} [a] (b).yaml`" in found["message"]["text"]


def test_every_code_has_its_meaning_and_its_remedy():
    run = run_of(sarif([Diagnostic(code, "Words.") for code in all_codes()], []))
    rules = {rule["id"]: rule for rule in run["tool"]["driver"]["rules"]}
    assert rules["yaml-tab"]["shortDescription"]["text"] == "A tab stands where YAML needs spaces."
    assert rules["yaml-tab"]["help"]["text"] == "Type spaces."
    assert "Formulas (docs/formulas.md)" in rules["syntax"]["help"]["text"]
