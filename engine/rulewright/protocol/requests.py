"""Holds a request against `request.schema.json`, and fills in what it leaves out.

jsonschema is slow to import, takes 1.0 for a whole number, and copies the faulty value into each
message. So this reads the few keywords that the schema uses, and a test holds the two together.
"""

import json
import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from itertools import islice
from typing import Any, TypeAlias

from rulewright import Diagnostic
from rulewright.api.text import listing, suggest

Schema: TypeAlias = dict[str, Any]
Body: TypeAlias = dict[str, Any]
"""A request that fits. What it left out has the schema's default, or else is None."""

MOST_FAULTS = 100
_TYPES = {
    "string": ((str,), "a text"),
    "integer": ((int,), "a whole number"),
    "number": ((int, float), "a number"),
    "boolean": ((bool,), "true or false"),
    "array": ((list,), "a list"),
    "object": ((dict,), "an object"),
    "null": ((type(None),), "null"),
}
_SIZES: dict[type, tuple[str, str]] = {
    str: ("Length", "characters"),
    list: ("Items", "items"),
    dict: ("Properties", "keys"),
}
_HALF_CHARACTER = re.compile(r"[\ud800-\udfff]")


@cache
def definitions() -> dict[str, Schema]:
    text = files("rulewright.schemas").joinpath("request.schema.json").read_bytes()
    found: dict[str, Schema] = json.loads(text)["definitions"]
    return found


def faults(body: object, definition: str) -> list[Diagnostic]:
    """The first few, since each costs far more than the bytes that cause it."""
    return [*islice(_faults(body, definitions()[definition], "body"), MOST_FAULTS)]


def filled(body: Any, definition: str) -> Body:
    """Only for a body without faults."""
    found: Body = _filled(body, definitions()[definition])
    return found


def tagged(schema: Schema) -> dict[str, Schema]:
    """The choices of a `oneOf`, by the word that selects each."""
    key = schema["discriminator"]["propertyName"]
    return {
        word: choice
        for choice in schema["oneOf"]
        for word in _words(_resolved(choice)["properties"][key])
    }


def _resolved(schema: Schema) -> Schema:
    name = schema.get("$ref", "").rpartition("/")[2]
    if name == "saved_game":  # resuming checks it, and tells a newer format from a damaged one
        return {"type": "object", "additionalProperties": True}
    return definitions()[name] if name else schema


def _words(schema: Schema) -> list[Any]:
    return [schema["const"]] if "const" in schema else schema.get("enum", [])


def _by_type(schema: Schema) -> dict[str, Schema]:
    """The choices of an `anyOf` differ in type, so one mistake gives one fault."""
    schema = _resolved(schema)
    if "anyOf" in schema:
        return {name: one for part in schema["anyOf"] for name, one in _by_type(part).items()}
    names = "object" if "oneOf" in schema else schema.get("type", [*_TYPES])
    return dict.fromkeys([names] if isinstance(names, str) else names, schema)


def _chosen(value: object, schema: Schema) -> Schema | None:
    choices = _by_type(schema).items()
    return next((one for name, one in choices if type(value) in _TYPES[name][0]), None)


def _fault(where: str, words: str, hint: str | None = None) -> Diagnostic:
    return Diagnostic("bad-request", f"`{where[:200]}`: {words}.", hint=hint)


def _faults(value: Any, wanted: Schema, where: str) -> Iterator[Diagnostic]:
    if not wanted:
        return
    if (schema := _chosen(value, wanted)) is None:
        *others, last = (_TYPES[name][1] for name in _by_type(wanted))
        yield _fault(where, f"This must be {', '.join(others)}{' or ' * bool(others)}{last}")
    elif "oneOf" in schema:
        key, choices = schema["discriminator"]["propertyName"], tagged(schema)
        tag = _faults(value.get(key), {"enum": [*choices]}, f"{where}.{key}")
        yield from [*tag] or _faults(value, choices[value[key]], where)
    elif words := _out_of_bounds(value, schema):
        yield _fault(where, words)
    elif isinstance(value, list):
        for number, item in enumerate(value):
            yield from _faults(item, schema["items"], f"{where}.{number}")
    elif "properties" in schema:
        yield from _key_faults(value, schema, where)
    elif isinstance(value, dict) and isinstance(each := schema["additionalProperties"], dict):
        for key, item in value.items():
            yield from _faults(item, each, f"{where}.{key}")


def _out_of_bounds(value: Any, schema: Schema) -> str | None:
    if (words := _words(schema)) and value not in words:
        return f"This must be {listing([word or 'null' for word in words], 'or')}"
    if type(value) is int and value < schema.get("minimum", value):
        return f"This must be at least {schema['minimum']:,}"
    if type(value) is int and value > schema.get("maximum", value):
        return f"This may be at most {schema['maximum']:,}"
    if type(value) in _SIZES:
        keyword, noun = _SIZES[type(value)]
        if len(value) < schema.get(f"min{keyword}", 0):
            return f"This has too few {noun}, and needs {schema[f'min{keyword}']:,}"
        if len(value) > schema.get(f"max{keyword}", len(value)):
            return f"This may have at most {schema[f'max{keyword}']:,} {noun}"
    if isinstance(value, str) and "maxLength" in schema and _HALF_CHARACTER.search(value):
        return "This holds half of a character"
    return None


def _key_faults(value: Body, schema: Schema, where: str) -> Iterator[Diagnostic]:
    known = schema["properties"]
    for key, part in known.items():
        if key in value:
            yield from _faults(value[key], part, f"{where}.{key}")
        elif key in schema["required"]:
            yield _fault(f"{where}.{key}", "This is missing")
    for key in (key for key in value if key not in known):
        yield _fault(f"{where}.{key}", "There is no such key", suggest(key[:200], known))


def _filled(value: Any, wanted: Schema) -> Any:
    schema = _chosen(value, wanted) or {}
    if "oneOf" in schema:
        return _filled(value, tagged(schema)[value[schema["discriminator"]["propertyName"]]])
    if "properties" not in schema:
        return value
    return {
        key: _filled(value[key], part) if key in value else _resolved(part).get("default")
        for key, part in schema["properties"].items()
    }
