"""Holds JSON to the published schemas."""

import json
from importlib.resources import files

import jsonschema


def fitting(data, schema):
    text = files("rulewright.schemas").joinpath(f"{schema}.schema.json").read_text("utf-8")
    jsonschema.Draft7Validator(json.loads(text)).validate(data)
    return data
