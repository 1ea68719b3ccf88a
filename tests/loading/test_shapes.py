"""The schema's annotations are the one place that says what each key holds."""

from typing import get_args

import pytest

from rulewright.loading import shapes
from rulewright.loading.shapes import RULESET, SHAPES, Expected, Role, read_schema

ANNOTATIONS = {"x-role", "x-noun", "x-short", "x-default", "x-join", "x-formula", "x-summary"}
ANNOTATIONS |= {"x-expects"}
SCHEMA = read_schema("ruleset")


def parts(path, schema):
    yield path, schema
    for key, part in schema.get("properties", {}).items():
        yield from parts(f"{path}.{key}", part)
    if isinstance(item := schema.get("additionalProperties"), dict):
        yield from parts(f"{path}.*", item)


PARTS = dict(
    part
    for name, schema in {"ruleset": SCHEMA, **SCHEMA["definitions"]}.items()
    for part in parts(name, schema)
)


def test_every_key_has_a_role_and_every_role_a_key():
    roles = {path: schema.get("x-role") for path, schema in PARTS.items()}
    assert {path for path, role in roles.items() if role not in get_args(Role)} == set()
    assert set(roles.values()) == set(get_args(Role))


def test_whatever_a_key_expects_is_known():
    assert {schema.get("x-expects") for schema in PARTS.values()} == {None, *get_args(Expected)}


def test_a_key_with_no_role_is_refused():
    with pytest.raises(KeyError, match="x-role"):
        shapes._shape({"x-role": "record", "properties": {"shared": {"type": "string"}}})


def test_annotations_are_known_and_name_keys_that_exist():
    for path, schema in PARTS.items():
        assert {key for key in schema if key.startswith("x-")} <= ANNOTATIONS, path
        named = {*schema.get("x-formula", ()), *schema.get("x-summary", ())}
        assert named <= set(schema.get("properties", ())), path
        assert ("x-noun" in schema) == (schema["x-role"] in ("collection", "open")), path


@pytest.mark.parametrize("name", [name for name in SHAPES if SHAPES[name].role == "record"])
def test_a_record_has_a_short_form_just_where_a_single_value_may_stand_for_it(name):
    schema = SCHEMA["definitions"][name]
    # A step on one line is a sentence of its own, and stands for no key.
    is_single = "string" in schema["type"] and name != "step"
    assert [SHAPES[name].short] == (schema["required"] if is_single else [None])


def test_a_path_through_the_shapes_ends_at_the_role_of_its_key():
    def role(path):
        shape = RULESET
        for key in path.split("."):
            shape = shape.inside(key)
        return shape.role

    assert role("tracks.cold.levels.1.add.speed") == "amount"
    assert role("actions.eat.given.food.type") == "type"
    assert role("triggers.thirst.then.failure") == "steps"
    assert role("checks.save.outcomes.success.when") == "condition"
