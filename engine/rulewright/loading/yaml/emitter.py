"""Writes text, lists and dicts as YAML that the reader reads back, quoting only where it must."""

import json
import re
from typing import Any

_PLAIN = re.compile(r"(?:[^\s\-?:,\[\]{}#&*!|>'\"%@`]|-\S)(?:(?!: | #)[^\n])*(?<![:\s])")
_NOT_PLAIN_IN_BRACKETS = re.compile(r"[,\[\]{}?]")
_WIDEST = 72


def as_yaml(data: Any, *, in_brackets: bool = False) -> str:
    """On one line, as it could be typed after a key."""
    if isinstance(data, dict):
        pairs = (
            f"{as_yaml(key, in_brackets=True)}: {as_yaml(value, in_brackets=True)}"
            for key, value in data.items()
        )
        return f"{{{', '.join(pairs)}}}"
    if isinstance(data, list):
        return f"[{', '.join(as_yaml(item, in_brackets=True) for item in data)}]"
    text = str(data)
    if not text.isprintable():
        return '"' + "".join(map(_escaped, text)) + '"'
    would_split = in_brackets and (is_unclosed(text) or _NOT_PLAIN_IN_BRACKETS.search(text))
    if _PLAIN.fullmatch(text) and not would_split:
        return text
    return "'" + text.replace("'", "''") + "'"


def as_lines(data: Any) -> list[str]:
    """A list or a dict with one item a line."""
    if isinstance(data, str) or not data:
        return [as_yaml(data)]
    lines = []
    if isinstance(data, list):
        for first, *rest in map(as_lines, data):
            lines += [f"- {first}", *(f"  {line}" for line in rest)]
        return lines
    for key, value in data.items():
        name = as_yaml(key, in_brackets='"' in key)
        if fits_one_line(value):
            lines.append(f"{name}: {as_yaml(value)}")
        else:
            lines += [f"{name}:", *(f"  {line}" for line in as_lines(value))]
    return lines


def fits_one_line(data: Any) -> bool:
    return isinstance(data, str) or len(as_yaml(data)) <= _WIDEST


def is_unclosed(text: str) -> bool:
    """In brackets, the reader takes such a text for one that YAML has split at a comma."""
    return text.count("(") > text.count(")") or text.count('"') % 2 == 1


def _escaped(char: str) -> str:
    if char.isprintable() or char <= "\uffff":
        return json.dumps(char, ensure_ascii=not char.isprintable())[1:-1]
    return f"\\U{ord(char):08x}"
