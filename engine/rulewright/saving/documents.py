"""The JSON document of a saved game: its format, and how it is known to be whole."""

import json
from functools import cache
from importlib.resources import files
from typing import Any

from jsonschema import Draft7Validator
from jsonschema.exceptions import best_match

from rulewright.saving.errors import SaveError, damaged

FORMAT = 1
KIND = "rulewright saved game"


@cache
def _validator(part: str | None) -> Draft7Validator:
    schema = json.loads(files("rulewright.schemas").joinpath("save.schema.json").read_text("utf-8"))
    return Draft7Validator(
        {**schema["definitions"][part], "definitions": schema["definitions"]} if part else schema
    )


def validate(data: Any, name: str, part: str | None = None) -> None:
    try:
        error = best_match(_validator(part).iter_errors(data))
    except RecursionError:
        raise damaged(name, "it is nested too deep") from None
    if error:
        where = ".".join(map(str, error.absolute_path))
        raise damaged(name, f"`{where}` is not as it should be" if where else "a part is missing")


def read(text: str | bytes, name: str) -> dict[str, Any]:
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        raise damaged(
            name, f"its JSON breaks off at line {error.lineno}, column {error.colno}"
        ) from None
    except (ValueError, RecursionError):
        raise damaged(name, "it is not JSON") from None
    version = data.get("format") if isinstance(data, dict) else None
    if type(version) is int and version > FORMAT:
        message = f"`{name}` is in format {version}, which needs a newer release of Rulewright."
        raise SaveError("newer-format", message, None, f"This release reads format {FORMAT}.")
    if version is None or data.get("kind") != KIND:
        raise damaged(name, "it does not say that it is one")
    # The history has checks of its own, which cost less than the schema's as it grows.
    history = data.get("history")
    if isinstance(history, dict):
        history = {key: [] if isinstance(part, list) else part for key, part in history.items()}
    validate(data | {"history": history}, name)
    return data  # type: ignore[no-any-return]


def write(data: dict[str, Any]) -> str:
    """A line for each character and each command, so that a person can find their way in it."""
    return _lines({"kind": KIND, "format": FORMAT, **data}, 3, "") + "\n"


def _lines(value: Any, depth: int, indent: str) -> str:
    if not (depth and value and isinstance(value, dict | list)):
        return json.dumps(value)
    inner = indent + " "
    if isinstance(value, list):
        return "[\n" + ",\n".join(inner + json.dumps(item) for item in value) + f"\n{indent}]"
    pairs = (
        f"{inner}{json.dumps(key)}: {_lines(one, depth - 1, inner)}" for key, one in value.items()
    )
    return "{\n" + ",\n".join(pairs) + f"\n{indent}}}"
