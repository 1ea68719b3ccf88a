"""The protocol's own reading of `request.schema.json`, held against jsonschema's."""

import pytest
from jsonschema import Draft7Validator

from rulewright.protocol import requests
from rulewright.protocol.handler import ROUTES, Handler
from tests.protocol.bodies import SOUND, altered

SUM = {"rules": ["foe/exposure"], "formulas": ["1 + 1"]}
MANY = {f"k{number}": 1 for number in range(1000)}


def said(route, body):
    status, reply = Handler().handle(route, body)
    assert status == 422 and {one["code"] for one in reply["diagnostics"]} == {"bad-request"}
    return [(one["message"], one["hint"]) for one in reply["diagnostics"]]


def test_every_route_with_a_body_has_a_sound_one_here():
    assert {route for route, _ in SOUND} == {name for name in ROUTES if ROUTES[name].request}


@pytest.mark.parametrize(("route", "body"), SOUND)
def test_a_body_is_refused_just_when_jsonschema_refuses_it(route, body):
    definitions = requests.definitions() | {"saved_game": {"type": "object"}}
    schema = {"$ref": f"#/definitions/{route}", "definitions": definitions}
    fits = Draft7Validator(schema).is_valid
    assert fits(body) and requests.faults(body, route) == []
    for other in altered(body):
        assert fits(other) == (not requests.faults(other, route)), other


@pytest.mark.parametrize(
    ("route", "body", "message", "hint"),
    [
        ("evaluate", None, "`body`: This must be an object.", None),
        ("evaluate", {"rules": ["a"]}, "`body.formulas`: This is missing.", None),
        (
            "evaluate",
            SUM | {"givn": {}},
            "`body.givn`: There is no such key.",
            "Did you mean `given`?",
        ),
        (
            "evaluate",
            SUM | {"rules": [1]},
            "`body.rules.0`: This must be a text or an object.",
            None,
        ),
        (
            "evaluate",
            SUM | {"formulas": ["\ud800"]},
            "`body.formulas.0`: This holds half of a character.",
            None,
        ),
        ("odds", SUM | {"trials": 0}, "`body.trials`: This must be at least 1.", None),
        ("odds", SUM | {"seed": 1.0}, "`body.seed`: This must be a whole number.", None),
        ("odds", SUM | {"seed": True}, "`body.seed`: This must be a whole number.", None),
    ],
)
def test_one_mistake_gives_one_fault_that_names_its_place(route, body, message, hint):
    assert said(route, body) == [(message, hint)]


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("evaluate", MANY | SUM),
        ("evaluate", SUM | {"rules": [MANY | {"text": ""}]}),
        ("evaluate", SUM | {"rules": [1] * 1000}),
        ("evaluate", SUM | {"formulas": [1] * 1000}),
        ("odds", SUM | {"vary": MANY}),
        ("odds", SUM | {"who": [1] * 1000}),
        ("play", {"rules": ["a"], "command": MANY | {"verb": "show"}}),
        ("play", {"rules": ["a"], "command": {"verb": "pass", "duration": 1, "dice": MANY}}),
        ("play", {"rules": ["a"], "command": {"verb": "pass", "duration": 1, "dice": [*MANY]}}),
    ],
)
def test_a_body_with_any_number_of_faults_costs_only_a_few(route, body):
    faults = requests.faults(body, route)
    assert 0 < len(faults) <= 100 and not any("missing" in one.message for one in faults)
