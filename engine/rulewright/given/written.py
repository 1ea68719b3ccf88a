"""A given value as it was written, whether in YAML or in Python, and how errors quote it."""

import collections.abc
from typing import Any

from rulewright.base.errors import AlreadyReportedError, GivenError
from rulewright.base.limits import Limits
from rulewright.base.spans import Span
from rulewright.base.text import Text
from rulewright.loading.yaml.nodes import Broken, Items, Mapping
from rulewright.model.types import (
    SECONDS,
    TEXT,
    Type,
    described,
)


def place_of(given: Any) -> Span | None:
    return given.span if isinstance(given, Text | Items | Mapping | Broken) else None


def entries(given: Any, what: str) -> list[tuple[Any, Any]]:
    """The keys and values of a YAML mapping or a Python one."""
    if isinstance(given, Broken):
        raise AlreadyReportedError
    if isinstance(given, Mapping):
        return list(given)
    if isinstance(given, collections.abc.Mapping):
        return list(given.items())
    raise GivenError("bad-value", f"{what} must be names with values.", place_of(given))


def text_of(given: Any) -> str:
    return given.text if isinstance(given, Text) else str(given)


def short_text(given: str | Text, limits: Limits) -> str:
    if len(text := text_of(given)) > limits.text_length:
        raise limits._passed("text_length", place_of(given))
    return text


def misfit(given: Any, kind: Type, name: str, hint: str | None = None) -> GivenError:
    if isinstance(given, Items) and given.span.text.startswith("- "):
        hint = "YAML takes a dash and a space for a list. A minus has no space after it."
    elif isinstance(given, Mapping) and kind == TEXT:
        hint = "If the colon is part of the text, put single quotes around the whole value."
    # Seconds are the engine's unit of time, and any other will do as well.
    wanted = "a length of time" if kind == SECONDS else described(kind)
    message = f"The value for `{name}` must be {wanted}, not {as_given(given)}."
    if isinstance(given, str | Text) and not text_of(given).strip():
        message = f"The value for `{name}` is empty, and must be {wanted}."
    return GivenError("bad-value", message, place_of(given), hint)


def as_given(given: Any) -> str:
    if isinstance(given, Items | list | tuple):
        return "a list"
    if isinstance(given, Mapping | collections.abc.Mapping):
        return "keys with values"
    is_huge = isinstance(given, int) and abs(given) > 10**60
    return "this" if is_huge else f"`{text_of(given)[:80]}`"
