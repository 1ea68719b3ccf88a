"""Finds lines that YAML can read, but that their indentation has put in the wrong place."""

import re

from rulewright.base.errors import Findings
from rulewright.loading.shapes import KINDS, SECTIONS, Shape
from rulewright.loading.yaml.nodes import Mapping, Pair, Scalar

_A_VALUE = re.compile(r"[-+]?\.?\d|(?:yes|no|true|false)$", re.I)


def check_indentation(root: Mapping, findings: Findings) -> None:
    """Reports each misplaced line and moves it back, so that it causes no further errors."""
    for key in KINDS:
        fields = SECTIONS[key].fields
        section, owner = root.within(key), None
        for entry in list(section):
            name = entry.name
            if name.key in (*SECTIONS, "examples") and _holds_definitions(entry, fields):
                message = f"`{name.text}` is a section, and here it stands inside `{key}`."
                findings.error("yaml-indent", message, name.span, "Take away the spaces before it.")
                root.damaged = True
            elif owner and name.key in fields and owner.is_empty:
                pass  # the owner's own error says to indent this
            elif owner and name.key in fields and _cannot_define(key, entry, owner):
                above = owner.name.text
                message = f"`{name.text}` belongs to `{above}`, and is not indented under it."
                hint = f"Indent it further than `{above}`, like the line above."
                findings.error("yaml-indent", message, name.span, hint)
                section.within(owner.name.key).entries.setdefault(name.key, entry)
            else:
                owner = entry
                continue
            del section.entries[name.key]


def _holds_definitions(entry: Pair, fields: dict[str, Shape]) -> bool:
    value = entry.value
    if entry.name.key in fields or not isinstance(value, Mapping) or not value.is_block:
        return False
    return bool(value.entries) and not any(key in fields for key in value.entries)


def _cannot_define(section: str, entry: Pair, owner: Pair) -> bool:
    """A definition may be called `start` or `roll`, so only what is no definition is moved."""
    name, value = entry
    if isinstance(value, Mapping) or not isinstance(owner.value, Mapping):
        return False
    if not owner.value.is_block:
        return False
    if name.key in ("text", "is"):
        return True
    if SECTIONS[section].short == "type":
        return isinstance(value, Scalar) and bool(_A_VALUE.match(value.text))
    return SECTIONS[section].short is None
