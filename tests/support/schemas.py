"""Holds JSON to the published schemas, and more strictly than they do: they allow later keys."""

import json
from functools import cache
from importlib.resources import files

from jsonschema import Draft7Validator


def read(name):
    return json.loads(files("rulewright.schemas").joinpath(f"{name}.schema.json").read_bytes())


@cache
def _validator(name):
    return Draft7Validator(read(name))


def fitting(data, schema):
    validator = _validator(schema)
    for error in validator.iter_errors(data):
        # A failed choice would not say which key is at fault.
        error.message = "\n".join([error.message, *(inner.message for inner in error.context)])
        raise error
    unnamed = [*_unnamed_keys(data, [validator.schema], validator, schema)]
    assert not unnamed, f"No schema names {unnamed[:5]}."
    return data


def _applying(data, schema, validator):
    """The schema, those that it refers to, and the first of its choices that the data fits."""
    yield schema
    inner = [*schema.get("allOf", ())]
    if "$ref" in schema:
        inner.append(validator.schema["definitions"][schema["$ref"].rpartition("/")[2]])
    if choices := schema.get("anyOf") or schema.get("oneOf"):
        inner.append(next(one for one in choices if validator.evolve(schema=one).is_valid(data)))
    for part in inner:
        yield from _applying(data, part, validator)


def _unnamed_keys(data, schemas, validator, where):
    if not isinstance(data, dict | list) or not all(schemas):  # `{}` is anything, on purpose
        return
    parts = [part for schema in schemas for part in _applying(data, schema, validator)]
    if isinstance(data, list):
        if inner := [part["items"] for part in parts if "items" in part]:
            for number, item in enumerate(data):
                yield from _unnamed_keys(item, inner, validator, f"{where}.{number}")
        return
    others = [part["additionalProperties"] for part in parts if "additionalProperties" in part]
    for key, value in data.items():
        named = [part["properties"][key] for part in parts if key in part.get("properties", ())]
        if not (inner := named or others):
            yield f"{where}.{key}"
        elif True not in inner:
            yield from _unnamed_keys(value, inner, validator, f"{where}.{key}")
