"""What each key of a ruleset holds, read from the `x-` annotations of `ruleset.schema.json`."""

import json
from dataclasses import dataclass, field
from importlib.resources import files
from typing import Any, Literal, TypeAlias

Role: TypeAlias = Literal[
    "record",  # fixed keys, each of which a house rule may change even where it is left out
    "collection",  # named things: one that is changed must exist, and one that is added must not
    "open",  # keys that name things defined elsewhere
    "formula",
    "condition",
    "value",  # a formula of the `type` beside it
    "cell",  # a formula of its column's type
    "amount",  # a formula for the input or rule that its key names
    "steps",
    "prose",
    "name",
    "word",  # one of a few fixed words
    "type",
    "key",  # a type that a table is looked up by
    "file",
    "path",
    "replacement",  # whatever the path that is its key leads to
    "commands",  # the steps of an example
    "given",  # a value from outside the rules
]


Expected: TypeAlias = Literal[
    "time",
    "bound",  # a number like the value that it bounds
    "rate",  # such a number for each length of time
    "loop",
    "check",
    "roll",  # a check, or any formula
    "result",  # what the `roll` beside it gives
    "trigger",
    "action",
    "row",
    "outcome",
    "character",
    "version",
]
"""What an editor offers for a key, where its role leaves that open."""


@dataclass(frozen=True)
class Shape:
    role: Role
    noun: str = ""
    """What messages call a record, or one key of a collection or an open mapping."""
    fields: dict[str, "Shape"] = field(default_factory=dict)
    item: "Shape | None" = None
    """The shape under any key that is not among the `fields`."""
    short: str | None = None
    """The key that a value on its own stands for."""
    may_be_single: bool = False
    """Whether one unnamed item may stand in place of this collection."""
    default: str | None = None
    """What `previous` stands for where the key was left out, as YAML."""
    join: str = ""
    """How a list of conditions here reads as one: `and` or `or`."""
    formula: tuple[str, ...] = ()
    """The first of these keys that a definition has is its `formula` in `describe`."""
    summary: tuple[str, ...] = ()
    """The keys that a one-line summary of a definition shows."""
    expects: Expected | None = None
    about: str = ""
    words: tuple[str, ...] = ()
    """All that may stand here, where those are a few fixed words."""

    @property
    def has_keys(self) -> bool:
        """Anything else is replaced whole, and no path leads into it."""
        return self.role in ("record", "collection", "open")

    def collects(self, noun: str) -> bool:
        return self.role == "collection" and self.noun == noun

    def inside(self, key: str) -> "Shape":
        return self.fields.get(key, self.item) if self.item else self.fields[key]

    def keys_holding(self, *roles: Role) -> tuple[str, ...]:
        return tuple(key for key, shape in self.fields.items() if shape.role in roles)


def read_schema(name: str) -> Any:
    """With each definition in place of the references to it, which jsonschema follows slowly.

    An editor sees keys as they are typed, so the file lets other spellings pass. We see them
    after `name_key`, and hold them all to the rules.
    """
    schema = json.loads(files("rulewright.schemas").joinpath(f"{name}.schema.json").read_bytes())

    def link(part: Any) -> None:
        if isinstance(part, dict):
            part.pop("patternProperties", None)
            if part.get("allOf", [{}])[0].get("if") == {"$ref": "#/$defs/lower_case"}:
                part |= part.pop("allOf")[0]["then"]
        for key, value in part.items() if isinstance(part, dict) else enumerate(part):
            if isinstance(value, dict) and "$ref" in value:
                part[key] = schema["definitions"][value["$ref"].rpartition("/")[2]]
            elif isinstance(value, dict | list):
                link(value)

    link(schema)
    return schema


def _shape(schema: dict[str, Any]) -> Shape:
    role = schema["x-role"]
    return Shape(
        role,
        noun=schema.get("x-noun") or schema.get("title", ""),
        fields={key: _shape(part) for key, part in schema.get("properties", {}).items()},
        item=_shape(schema["additionalProperties"]) if role in ("collection", "open") else None,
        short=schema.get("x-short"),
        may_be_single=role == "collection" and "string" in schema["type"],
        default=schema.get("x-default"),
        join=schema.get("x-join", ""),
        formula=tuple(schema.get("x-formula", ())),
        summary=tuple(schema.get("x-summary", ())),
        expects=schema.get("x-expects"),
        about=schema.get("description", ""),
        words=tuple(schema.get("enum", ())),
    )


_SCHEMA = read_schema("ruleset")

RULESET = _shape(_SCHEMA)
SHAPES = {name: _shape(schema) for name, schema in _SCHEMA["definitions"].items()}
"""By their names in the schema, such as `input` or `level`."""
SECTIONS = {
    key: shape.item
    for key, shape in RULESET.fields.items()
    if shape.item and shape.collects("definition")
}
"""The shape of the definitions in each section."""
KINDS = {section: shape.noun for section, shape in SECTIONS.items() if section != "units"}
"""The sections whose definitions share one set of names."""
JOINED = tuple(key for key, shape in RULESET.fields.items() if shape.join)
"""The lists to which every ruleset adds."""
PROSE = frozenset(key for shape in SHAPES.values() for key in shape.keys_holding("prose"))
"""The keys that hold prose inside a definition."""
