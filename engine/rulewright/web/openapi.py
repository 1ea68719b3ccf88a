"""Describes the replies in OpenAPI, from the schemas that the command line's JSON has."""

import json
from importlib.resources import files
from typing import Any

_OUTPUTS = (
    "list",
    "describe",
    "check",
    "eval",
    "explain",
    "roll",
    "play",
    "odds",
    "tune",
    "sensitivity",
    "fault",
)
ERRORS = {
    400: "The request is not JSON, or its Host is not this server's.",
    403: "The request comes from a site that is not allowed.",
    409: "The rules refuse the action, or somebody must roll a die: see `request`.",
    413: "The request is too large.",
    422: "The rules, a formula, a value or the game is at fault, or a limit is passed.",
    429: "Too many odds are being worked out.",
    503: "The server was stopped during the request.",
}


def _json(name: str, description: str) -> dict[str, Any]:
    schema = {"$ref": f"#/components/schemas/{name}.reply"}
    return {"description": description, "content": {"application/json": {"schema": schema}}}


def responses(name: str) -> dict[int | str, dict[str, Any]]:
    found: dict[int | str, dict[str, Any]] = {200: _json(name, "The answer.")}
    return found | {status: _json("fault", words) for status, words in ERRORS.items()}


def components() -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name in _OUTPUTS:
        text = files("rulewright.schemas").joinpath(f"{name}.schema.json").read_text("utf-8")
        schema = json.loads(text.replace("#/definitions/", "#/components/schemas/"))
        del schema["$schema"]
        found |= schema.pop("definitions", {})
        found[f"{name}.reply"] = schema
    return found
