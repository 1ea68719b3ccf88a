"""Writes `base/json_types.py` from the schemas: `python -m tests.protocol.python_types`."""

import json
import keyword
import re
import subprocess
import sys
from pathlib import Path

from tests.support.paths import ROOT
from tests.support.schemas import read

FILE = ROOT / "engine/rulewright/base/json_types.py"
_REPORTS = {
    "check": "CheckReport",
    "describe": "Description",
    "diff": "Diff",
    "roll": "Roll",
    "run": "Game",
    "sensitivity": "Sensitivity",
    "test": "ExampleReport",
    "tune": "Tuning",
}
_PARTS = {"explain": "part", "fault": "die_request", "odds": "odds_point"}
_PLAIN = {"string": "str", "integer": "int", "number": "float", "boolean": "bool", "null": "None"}
_HEAD = '''"""The types of what `to_json`, `describe` and `diff` give. Only type checkers need them.

Do not edit: `python -m tests.protocol.python_types` writes this from `schemas/`.
"""

from typing import Literal, NotRequired, TypeAlias, TypedDict
'''


class _Writer:
    def __init__(self):
        self.definitions = {}
        self.written = {}
        self.begun = set()

    def declared(self, title, schema):
        """A type that refers to itself does so in quotes."""
        name = f"{title}Json"
        if name not in self.begun:
            self.begun.add(name)
            self.written[name] = self._declaration(name, schema)
        return name

    def _declaration(self, name, schema):
        *bases, own = schema.get("allOf", [schema])
        if "properties" not in own or "additionalProperties" in own:
            # Not the whole in quotes, or `ValueJson | None` would fail in an app.
            hint = re.sub(rf"\b{name}\b", repr(name), self._hint(schema))
            return f"{name}: TypeAlias = {hint}"
        bases = ", ".join(map(self._hint, bases)) or "TypedDict"
        fields = {}
        for key, part in own["properties"].items():
            hint = self._quoted(self._hint(part))
            fields[key] = hint if key in own.get("required", ()) else f"NotRequired[{hint}]"
        if any(map(keyword.iskeyword, fields)):
            pairs = ", ".join(f'"{key}": {hint}' for key, hint in fields.items())
            return f'{name} = TypedDict("{name}", {{{pairs}}})'
        lines = (f"    {key}: {hint}" for key, hint in fields.items())
        return "\n".join([f"class {name}({bases}):", *lines])

    def _quoted(self, hint):
        unfinished = self.begun - {*self.written}
        return repr(hint) if unfinished & {*re.findall(r"\w+", hint)} else hint

    def _hint(self, schema):
        match schema:
            case {"$ref": reference}:
                found = self.definitions[reference.rpartition("/")[2]]
                is_named = "title" in found and "additionalProperties" not in found
                return self.declared(found["title"], found) if is_named else self._hint(found)
            case {"allOf": [only]}:
                return self._hint(only)
            case {"anyOf": choices} | {"oneOf": choices}:
                return " | ".join(
                    sorted(dict.fromkeys(map(self._hint, choices)), key="None".__eq__)
                )
            case {"const": word}:
                return self._hint({"enum": [word]})
            case {"enum": words}:
                listed = ", ".join(json.dumps(word) for word in words if word is not None)
                return f"Literal[{listed}]" + " | None" * (None in words)
            case {"type": [*names]}:
                return " | ".join(self._hint(schema | {"type": name}) for name in names)
            case {"type": "array"}:
                return f"list[{self._hint(schema['items'])}]"
            case {"type": "object"}:
                return f"dict[str, {self._hint(schema['additionalProperties'])}]"
        return _PLAIN[schema["type"]]

    def details(self):
        """Whatever some kind of entry adds."""
        choices = (one["$ref"].rpartition("/")[2] for one in self.definitions["entry"]["oneOf"])
        added = {}
        for name in choices:
            added |= self.definitions[name]["allOf"][1]["properties"]
        del added["kind"]
        self.declared("EntryDetails", {"properties": added})


def source():
    writer = _Writer()
    for name, part in _PARTS.items():
        writer.definitions = read(name)["definitions"]
        writer.declared(writer.definitions[part]["title"], writer.definitions[part])
    for name, title in _REPORTS.items():
        writer.definitions |= (schema := read(name))["definitions"]
        writer.declared(title, schema)
    writer.details()
    return "\n\n".join([_HEAD, *writer.written.values()]) + "\n"


if __name__ == "__main__":
    FILE.write_text(source(), "utf-8")
    subprocess.run([Path(sys.executable).with_name("ruff"), "format", "-q", FILE], check=True)
