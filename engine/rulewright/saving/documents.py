"""The JSON document of a saved game: its format, and how it is known to be whole."""

import json
import math
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from itertools import islice
from typing import Any

from rulewright.base.limits import Limits
from rulewright.saving.bundles import Bundle
from rulewright.saving.errors import SaveError, damaged

FORMAT = 1
KIND = "rulewright saved game"

# Room for the deepest value that rules can hold, and far from the end of Python's stack.
_DEEPEST = 100
_MOST_FAULTS = 20


@cache
def _validator(part: str | None) -> Any:
    from jsonschema import Draft7Validator  # slow to import, and needed only with a save

    schema = json.loads(files("rulewright.schemas").joinpath("save.schema.json").read_text("utf-8"))
    return Draft7Validator(
        {**schema["definitions"][part], "definitions": schema["definitions"]} if part else schema
    )


def _outline_size(data: Any, depth: int) -> int:
    """The keys and items that the schema looks at, each of which costs far more than its bytes."""
    if isinstance(data, dict) and depth:
        return len(data) + sum(_outline_size(part, depth - 1) for part in data.values())
    return len(data) if isinstance(data, list) and depth > 1 else 0


def _check_size(data: Any, depth: int, name: str, limits: Limits) -> None:
    if _outline_size(data, depth) > limits.yaml_nodes:
        raise limits._passed("yaml_nodes", None, f"They are those of `{name}`.")


def _without_history(data: dict[str, Any]) -> dict[str, Any]:
    """The history has checks of its own, which cost less than the schema's as it grows."""
    history = data.get("history")
    if isinstance(history, dict):
        history = {key: [] if isinstance(part, list) else part for key, part in history.items()}
    return data | {"history": history}


def validate(data: Any, name: str, limits: Limits, part: str | None = None) -> None:
    from jsonschema.exceptions import best_match

    _check_size(data, 3 if part else 4, name, limits)
    if error := best_match(islice(_validator(part).iter_errors(data), _MOST_FAULTS)):
        where = ".".join(map(str, error.absolute_path))
        raise damaged(name, f"`{where}` is not as it should be" if where else "a part is missing")


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(text)
    return number


def parsed(text: str | bytes, name: str) -> Any:
    """Only such JSON as can be written out again."""
    try:
        data = json.loads(text, parse_float=_finite, parse_constant=_finite)
    except json.JSONDecodeError as error:
        if error.pos == 0 and error.doc.strip():
            raise damaged(
                name, "it is not JSON, as a game is that `play FILE start` makes"
            ) from None
        raise damaged(
            name, f"its JSON breaks off at line {error.lineno}, column {error.colno}"
        ) from None
    except (ValueError, RecursionError):
        raise damaged(name, "it is not JSON") from None
    level = [[data]]
    for _ in range(_DEEPEST):
        insides = (part.values() if isinstance(part, dict) else part for part in level)
        level = [part for inside in insides for part in inside if type(part) in (dict, list)]
    if level:
        raise damaged(name, "it is nested too deep")
    return data


def read(text: str | bytes, name: str, limits: Limits) -> dict[str, Any]:
    data = parsed(text, name)
    version = data.get("format") if isinstance(data, dict) else None
    if type(version) is int and version > FORMAT:
        message = f"`{name}` is in format {version}, which needs a newer release of Rulewright."
        raise SaveError("newer-format", message, None, f"This release reads format {FORMAT}.")
    if version is None or data.get("kind") != KIND:
        raise damaged(name, "it does not say that it is one")
    validate(_without_history(data), name, limits)
    return data  # type: ignore[no-any-return]


def write(data: dict[str, Any], name: str, limits: Limits) -> str:
    """A line for each character and each command, so that a person can find their way in it."""
    data = {"kind": KIND, "format": FORMAT, **data}
    _check_size(_without_history(data), 4, name, limits)  # or it would not open again
    return "".join([*_pieces(data, 3, "\n"), "\n"])


def _pieces(value: Any, depth: int, new_line: str) -> Iterator[str]:
    inner = new_line + " "
    if isinstance(value, Bundle):
        # Nearly all of a long game, and Base64 has nothing to escape.
        yield from (f'{{"crc32": {value.crc32}, "zlib": "', value.zlib, '"}')
    elif not (depth and value and isinstance(value, dict | list)):
        yield json.dumps(value)
    elif isinstance(value, list):
        for number, item in enumerate(value):
            yield ("," if number else "[") + inner
            yield from _pieces(item, 0, inner)
        yield new_line + "]"
    else:
        for number, (key, item) in enumerate(value.items()):
            yield f"{',' if number else '{'}{inner}{json.dumps(key)}: "
            yield from _pieces(item, depth - 1, inner)
        yield new_line + "}"
