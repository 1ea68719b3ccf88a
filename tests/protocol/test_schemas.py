"""The schemas of JSON, held against real replies and against each other."""

from collections import defaultdict
from importlib.resources import files

import pytest
from jsonschema import Draft7Validator, Draft202012Validator, ValidationError

import rulewright
from rulewright import RulesText
from rulewright.playing.events import Event
from rulewright.protocol.handler import ROUTES, Handler
from rulewright.web import openapi
from tests.protocol.samples import FORD, RULES, STORY, replies
from tests.support.schemas import fitting, read

ALL = {
    file.name.removesuffix(".schema.json") for file in files("rulewright.schemas").glob("*.json")
}
OF_JSON = sorted(ALL - {"ruleset", "scenario"})


def of(route):
    return [reply for name, reply in replies() if name == route]


@pytest.mark.parametrize("route", ROUTES)
def test_each_reply_fits_its_schema_and_openapi(route):
    name = ROUTES[route].reply
    described = {"$ref": f"#/components/schemas/{name}.reply"} | openapi.description()
    assert of(route)
    for reply in of(route):
        Draft202012Validator(described).validate(fitting(reply, name))


def test_the_game_of_a_reply_is_a_save_and_fits_in_a_request():
    game = fitting(of("play")[-1]["game"], "save")
    assert any("splices" in one for step in game["history"]["recent"] for one in step["log"])
    fitting({"rules": FORD, "game": game, "command": {"verb": "show"}}, "request")


def test_a_refusal_fits_its_schema():
    for body in ({"formulas": ["nonsense"]}, {"formulas": 1}):
        assert fitting(Handler().handle("evaluate", {"rules": FORD} | body).body, "fault")


def test_every_kind_of_entry_is_in_the_schema_and_fits_it():
    story = rulewright.load_scenario(RulesText(STORY), RulesText(RULES)).run(1)
    reports = [*(fitting(one, "play") for one in of("play")), fitting(story.to_json(), "run")]
    seen = {entry["kind"] for report in reports for entry in report["log"]}
    definitions, named = read("play")["definitions"], set()
    for choice in definitions["entry"]["oneOf"]:
        kind = definitions[choice["$ref"].rpartition("/")[2]]["allOf"][1]["properties"]["kind"]
        named |= {*kind.get("enum", [kind.get("const")])}
    kinds = (getattr(event, "kind", None) for event in Event.__subclasses__())
    assert {kind for kind in kinds if isinstance(kind, str)} <= seen == named


def test_the_reports_of_tools_fit_their_schemas():
    base = RulesText(RULES + "examples: {deep: {expect: {depth: 3}}}")
    house = RulesText("name: deeper\nextends: ford\nchange: {depth: 4}\nrules: {a: [1]}")
    assert fitting(rulewright.diff(base, house), "diff")["examples"]
    assert fitting(rulewright.run_examples(base, coverage=True).to_json(), "test")["coverage"]


QUANTITY = {"value": 1, "unit": "ft", "exact": "1"}
ENTRY = {"at": 0, "who": "Ada", "text": "", "cause": None, "kind": "level", "name": "chill"}


@pytest.mark.parametrize(
    ("change", "error"),
    [
        ({"more": 1}, AssertionError),
        ({"value": [QUANTITY | {"more": 1}]}, AssertionError),
        ({"log": [ENTRY | {"level": 1, "active": True}]}, AssertionError),
        ({"log": [ENTRY]}, ValidationError),
        ({"log": [ENTRY | {"kind": "unheard of"}]}, ValidationError),
    ],
)
def test_a_key_that_is_missing_or_in_no_schema_is_noticed(change, error):
    roll = fitting(
        {"value": [QUANTITY], "seed": 1, "dice": [], "log": [ENTRY | {"level": 1}]}, "roll"
    )
    with pytest.raises(error):
        fitting(roll | change, "roll")


def test_each_file_stands_alone_so_its_copies_of_a_definition_must_agree():
    by_title, by_name = defaultdict(list), defaultdict(list)
    for name in OF_JSON:
        Draft7Validator.check_schema(schema := read(name))
        by_title[schema["title"]].append(schema)
        for key, definition in schema.get("definitions", {}).items():
            by_name[name == "request", key].append(definition)
            if "title" in definition:
                by_title[definition["title"]].append(definition)
    groups = (by_title | by_name).items()
    assert [key for key, copies in groups if any(one != copies[0] for one in copies)] == []
    assert all(title.isidentifier() and title[0].isupper() for title in by_title)


def test_no_schema_of_openapi_is_an_array_of_itself():
    """The TypeScript that is generated from such a one does not compile."""

    def reached(schema):
        inner = [*schema.get("anyOf", ()), *filter(None, [schema.get("items")])]
        return {schema.get("$ref")}.union(*map(reached, inner))

    for name, schema in openapi.description()["components"]["schemas"].items():
        assert f"#/components/schemas/{name}" not in reached(schema)
