"""An editor holds a file against the published schema as it is typed, capitals and all."""

import json
from importlib.resources import files

import jsonschema
import pytest
from ruamel.yaml import YAML

import rulewright


def published(name):
    return json.loads(files("rulewright.schemas").joinpath(f"{name}.schema.json").read_bytes())


def flagged(text, schema="ruleset"):
    validator = jsonschema.Draft7Validator(published(schema))
    return [error.validator for error in validator.iter_errors(YAML(typ="safe").load(text))]


def parts(schema):
    if isinstance(schema, dict):
        yield schema
    for part in schema.values() if isinstance(schema, dict) else schema:
        yield from parts(part) if isinstance(part, dict | list) else ()


@pytest.mark.parametrize(
    ("schema", "text"),
    [
        ("ruleset", "Name: a\nInputs: {dead: flag}\nstop when: dead"),
        ("ruleset", "name: a\ninputs: {dead: {Type: flag, shared: true}}\npause-when: dead"),
        ("ruleset", "name: a\ntriggers: {t: {every: 1 h, while: yes, on_break: Pause, do: []}}"),
        ("ruleset", "name: a\ntriggers: {t: {At: 6:00, do: {For: one in party, do: []}}}"),
        ("scenario", "Rules: foe/core\nstarts: 6:00\nSteps: [{Pass: 1 h}]"),
    ],
)
def test_no_spelling_that_check_accepts_is_flagged(schema, text):
    assert rulewright.check(rulewright.RulesText(text)).diagnostics == []
    assert flagged(text, schema) == []


@pytest.mark.parametrize(
    ("text", "fault", "code"),
    [
        ("name: a\ninptus: {dead: flag}", "additionalProperties", "unknown-key"),
        ("name: a\ninputs: {dead: {default: no}}", "required", "missing-key"),
        ("name: a\neffects: {e: {round: sideways}}", "enum", "bad-value"),
    ],
)
def test_a_mistake_is_flagged_and_check_finds_it_in_capitals_too(text, fault, code):
    assert flagged(text) == [fault]
    assert code in [
        one.code for one in rulewright.check(rulewright.RulesText(text.upper())).diagnostics
    ]


@pytest.mark.parametrize("name", ["ruleset", "scenario"])
def test_every_record_and_every_word_may_have_capitals(name):
    for part in parts(published(name)):
        if part.get("additionalProperties") is False:
            assert part["patternProperties"] == {"[A-Z -]": {}}, part["title"]
            assert "required" not in part, part["title"]
        if part.get("x-role") == "word" and "allOf" in part:
            assert part["examples"] == part["allOf"][0]["then"]["enum"]


def test_after_type_the_types_are_offered():
    typed = [part for part in parts(published("ruleset")) if part.get("x-role") == "type"]
    for part in typed:
        assert "boolean" not in part["type"]
        assert {"flag", "integer", "lb"} <= set(part["examples"])
    for offered in {example for part in typed for example in part["examples"]}:
        rulewright.loads(f"name: a\ninputs: {{x: {offered}}}")
