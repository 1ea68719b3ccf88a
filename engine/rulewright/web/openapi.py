"""Describes the routes in OpenAPI, from the protocol's table and the schemas."""

import json
from functools import cache
from importlib.resources import files
from typing import Any

from rulewright.protocol import requests
from rulewright.protocol.handler import ROUTES, Route

PREFIX = "/api/v1"
ERRORS = {
    400: "The request is not JSON, or its Host is not this server's.",
    403: "The request comes from a site that is not allowed.",
    409: "The rules refuse the action, or somebody must roll a die: see `request`.",
    413: "The request is too large.",
    422: "The rules, a formula, a value or the game is at fault, or a limit is passed.",
    429: "Too many odds are being worked out.",
    503: "The server was stopped during the request.",
}
_ALWAYS_GIVEN = {"list": "folder", "play": "game"}
"""What the schemas leave optional, since the command line does not write it."""
_LIST_DEPTH = 2


def address(route: Route) -> tuple[str, str]:
    """Its path and its method."""
    return f"{PREFIX}/{route.name}", "POST" if route.request else "GET"


@cache
def description() -> dict[str, Any]:
    paths = {}
    for route in ROUTES.values():
        path, method = address(route)
        paths[path] = {method.lower(): _operation(route)}
    return {
        "openapi": "3.1.0",
        "info": {"title": "Rulewright", "version": "1"},
        "paths": paths,
        "components": {"schemas": _request_schemas() | _reply_schemas()},
    }


def _content(name: str) -> dict[str, Any]:
    return {"content": {"application/json": {"schema": {"$ref": f"#/components/schemas/{name}"}}}}


def _operation(route: Route) -> dict[str, Any]:
    path, method = address(route)
    # Generated clients name their methods after it, so it stays as it was released.
    name = "list_rules" if route.name == "list" else route.name
    operation: dict[str, Any] = {
        "summary": route.summary,
        "operationId": f"{name}{path.replace('/', '_')}_{method.lower()}",
    }
    if route.request:
        operation["requestBody"] = {"required": True, **_content(f"request.{route.request}")}
    answers = {200: ("The answer.", route.reply)}
    answers |= {status: (words, "fault") for status, words in ERRORS.items()}
    operation["responses"] = {
        str(status): {"description": words, **_content(f"{schema}.reply")}
        for status, (words, schema) in answers.items()
    }
    return operation


def _moved(schemas: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    text = json.dumps(schemas).replace("#/definitions/", f"#/components/schemas/{prefix}")
    return {prefix + name: schema for name, schema in json.loads(text).items()}


def _request_schemas() -> dict[str, Any]:
    found = dict(requests.definitions())
    for name, schema in found.items():
        if "discriminator" in schema:
            mapping = {word: choice["$ref"] for word, choice in requests.tagged(schema).items()}
            found[name] = schema | {"discriminator": schema["discriminator"] | {"mapping": mapping}}
    return _moved(found, "request.")


def _reply_schemas() -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name in (*(route.reply for route in ROUTES.values()), "fault"):
        schema = json.loads(
            files("rulewright.schemas").joinpath(f"{name}.schema.json").read_bytes()
        )
        del schema["$schema"]
        found |= {key: _unrolled(key, part) for key, part in schema.pop("definitions", {}).items()}
        if name in _ALWAYS_GIVEN:
            schema["required"].append(_ALWAYS_GIVEN[name])
        found[f"{name}.reply"] = schema
    return _moved(found)


def _unrolled(name: str, schema: dict[str, Any]) -> dict[str, Any]:
    """Lists within lists, to a fixed depth: TypeScript lets no member be an array of itself."""
    of_itself = {"type": "array", "items": {"$ref": f"#/definitions/{name}"}}
    if of_itself not in schema.get("anyOf", ()):
        return schema
    others = [choice for choice in schema["anyOf"] if choice != of_itself]
    inner: dict[str, Any] = {}
    for _ in range(_LIST_DEPTH + 1):
        inner = {"anyOf": [*others, {"type": "array", "items": inner}]}
    return schema | inner
