"""Holds a file against its JSON Schema, and says in a GM's words where it does not fit."""

import re
from functools import cache
from typing import TYPE_CHECKING, Any

from rulewright.base.errors import Findings
from rulewright.base.names import listing, name_key, nearest, suggest
from rulewright.base.offers import did_you_mean
from rulewright.base.spans import Span
from rulewright.loading.indentation import check_indentation
from rulewright.loading.shapes import read_schema
from rulewright.loading.yaml.nodes import Broken, Items, Mapping, Node, Pair, Scalar, wrong_shape

if TYPE_CHECKING:
    from jsonschema import Draft7Validator, ValidationError

# Words that people reach for, and the key that they mean.
_SYNONYMS = {
    **dict.fromkeys(("description", "desc", "note", "notes", "comment"), ("text",)),
    **dict.fromkeys(("formula", "value"), ("is", "default", "start")),
    **dict.fromkeys(("default", "initial", "starts"), ("start", "default")),
    **dict.fromkeys(("if", "condition"), ("when", "while")),
    **{"start": ("default",), "when": ("while", "requires"), "while": ("when",), "then": ("do",)},
    **{"steps": ("do",), "duration": ("lasts",), "unit": ("type",), "wait": ("pass",)},
    **{"states": ("state",), "tests": ("examples",), "base": ("extends",)},
    **{"for": ("pass", "lasts"), "for_each": ("for",), "foreach": ("for",), "each": ("for",)},
    **dict.fromkeys(("global", "common", "communal"), ("shared",)),
    **{"dc": ("target",), "difficulty": ("target",), "times": ("repeat",), "loop": ("repeat",)},
    **{"extends": ("rules",), "characters": ("party",), "include": ("extends",)},
    **{
        "in": ("from",),
        "of": ("from",),
    },
    **dict.fromkeys(("odds", "chances", "rows"), ("weights",)),
}

_LOOP = re.compile(r"for (?:each |every )?(\w+ in .{1,60})", re.I)
_ARITHMETIC_HINTS = {
    "subtract": "Write `add`, with a minus before the amount.",
    "divide": "Write `multiply`, with a fraction such as `1/2`.",
}
_MISPLACED = {
    **dict.fromkeys(
        (("action", key) for key in ("takes", "time", "duration")),
        "An action takes no time. Pass the time after it, in play or in a scenario.",
    ),
    **dict.fromkeys(
        ((kind, "shared") for kind in ("rule", "table", "check")),
        "Leave it out. It is shared unless it reads something of a character's own.",
    ),
    **dict.fromkeys(
        (("ruleset", key) for key in ("starts", "party", "given")),
        "It belongs to one game, so it goes in a scenario or an example.",
    ),
    ("level", "shared"): "Put it beside `levels`, for the whole track.",
    ("ruleset", "shared"): (
        "Put `shared: yes` inside each definition that the whole party has just one of."
    ),
    ("table", "state"): "Put it in a column of named rows, as in `lit: {type: flag, state: yes}`.",
    ("column", "rate"): "Change it from a trigger, with `for: item in pack` and `every`.",
    ("action", "from"): "Put it beside the `type` of a parameter, under `given`.",
    ("effect", "for"): "An effect is on or off. Test a list with `any(… for item in pack)`.",
}
"""By what holds a key, and that key."""


@cache
def _validator(name: str) -> "Draft7Validator":
    from jsonschema import Draft7Validator  # slow to import, and a cached file needs none

    return Draft7Validator(read_schema(name))


def meant_key(key: str, options: list[str]) -> str | None:
    synonym = next((option for option in _SYNONYMS.get(key, ()) if option in options), None)
    return synonym or nearest(key, options)


def _plain(node: Node) -> Any:
    if isinstance(node, Mapping):
        return {key: _plain(entry.value) for key, entry in node.entries.items()}
    if isinstance(node, Items):
        return [_plain(item) for item in node.items]
    return node.text if isinstance(node, Scalar) else ""


def validate(root: Mapping, schema: str, findings: Findings) -> None:
    """Report each misfit and patch it over, so that the checker can go on to other faults."""
    validator = _validator(schema)
    if schema == "ruleset":
        check_indentation(root, findings)
    # A key under its right name has contents to check, which takes another pass over the file.
    for may_rename in (True, True, True, False):
        renamed = False
        for error in sorted(validator.iter_errors(_plain(root)), key=_order):
            renamed |= _report(error, root, findings, may_rename)
        if not renamed:
            break


def _order(error: "ValidationError") -> tuple[int, bool]:
    # Deepest first, since patching changes the way down. A misspelt key before a missing one.
    return -len(error.absolute_path), error.validator == "required"


def _report(error: "ValidationError", root: Mapping, findings: Findings, may_rename: bool) -> bool:
    parent: Any = None
    node: Any = root
    label, step = root.span._replace(end=root.span.start + 1), None
    for step in error.absolute_path:
        parent = node
        if isinstance(parent, Mapping) and step in parent.entries:
            name, node = parent.entries[str(step)]
            label = name.span
        elif isinstance(parent, Items):
            node = parent.items[int(step)]
            label = node.span
        else:
            return False
    schema: Any = error.schema
    if isinstance(node, Broken):
        return False
    if error.validator == "additionalProperties":
        is_definition = len(error.absolute_path) == 2 and isinstance(parent, Mapping)
        return _unknown_keys(node, schema, label if is_definition else None, findings, may_rename)
    if error.validator == "required":
        for key in schema["required"]:
            if key not in node:
                if not node.damaged:
                    about = schema["properties"][key].get("description", "")
                    message = f"This {schema['title']} needs `{key}`."
                    findings.error("missing-key", message, label, f"Add `{key}: …`. {about}")
                node.entries[key] = Pair(Scalar(key, label), Broken(label))
        return False
    if error.validator == "enum" and isinstance(node, Scalar):
        if node.key in schema["enum"]:
            return False
        message = f"`{node.text}` is not one of {listing(schema['enum'], 'or')}."
        findings.error("bad-value", message, node.span, suggest(node.text, schema["enum"], most=0))
    elif step == "do" and isinstance(node, Items):
        message, hint = "A step takes one action.", "Give each its own step, starting with `- do:`."
        findings.error("wrong-shape", message, node.span, hint)
    else:
        findings.add(wrong_shape(node, _wanted(schema)))
    if isinstance(parent, Mapping):
        parent.entries[str(step)] = Pair(parent.entries[str(step)].name, Broken(node.span))
    else:
        parent.items[step] = Broken(node.span)
    return False


def _wanted(schema: dict[str, Any]) -> str:
    kinds = schema.get("type", "string")
    names = {"string": "a single value", "array": "a list", "object": "keys with values"}
    return " or ".join(name for kind, name in names.items() if kind in kinds)


def _unknown_keys(
    node: Mapping,
    schema: dict[str, Any],
    definition: Span | None,
    findings: Findings,
    may_rename: bool,
) -> bool:
    known = schema["properties"]
    renamed = False
    empty = next((entry.name.span for entry in node if entry.is_empty), None)
    for key in [key for key in node.entries if key not in known]:
        entry = node.entries.pop(key)
        if empty and node.is_block and empty.start < entry.name.span.start:
            node.damaged = True  # the empty key's error says to indent this under it
            continue
        if key == "for" and "do" in node and "shared" in known:
            message, hint = "`for` is a step.", "Put it under `do`, with a `do` of its own."
            findings.error("unknown-key", message, entry.name.span, hint)
            label, steps = node.entries["do"]
            loop = Mapping(steps.span, {"for": entry, "do": Pair(label, steps)})
            node.entries["do"] = Pair(label, loop)
            renamed = True
            continue
        free = [option for option in known if option not in node]
        is_timed = "every" in node or "after" in node
        meant = meant_key(key, [option for option in free if not (is_timed and option == "when")])
        meant = None if key == "for" and " in " in entry.value.span.text else meant
        message = f"`{entry.name.text}` is not a key that this {schema['title']} can have."
        hint = did_you_mean(meant) if meant else _advice(entry, schema)
        has_advice = (
            meant
            or key in (*_ARITHMETIC_HINTS, "shared", "takes")
            or (schema["title"], key) in _MISPLACED
        )
        if definition and node.is_block and not has_advice:
            hint += f" If it is a definition of its own, line it up with `{definition.text}`."
        findings.error("unknown-key", message, entry.name.span, hint)
        if meant and may_rename:
            node.entries[name_key(meant)] = entry
            renamed = True
        else:
            node.damaged = True
    return renamed


def _advice(entry: Pair, schema: dict[str, Any]) -> str:
    """For a key that is no misspelling of a known one."""
    name, known = entry.name, schema["properties"]
    if name.key in _ARITHMETIC_HINTS and "multiply" in known:
        return _ARITHMETIC_HINTS[name.key]
    if advice := _MISPLACED.get((schema["title"], name.key)):
        return advice
    if schema["title"] == "ruleset":
        return "A definition goes in a section such as `rules` or `inputs`, indented under it."
    if "else" in known and (loop := _LOOP.fullmatch(name.text)):
        return f"Write `for: {loop[1]}`, and under it `do:` with the steps."
    if "else" in known and isinstance(entry.value, Scalar):
        value = entry.value.span.text[:60]
        if name.key == "say":
            return f'Write `say "{value}"`, with no colon.'
        if name.key in ("let", "reset"):
            return f"Write `{name.text} {value}`, with no colon."
        return f"To change state, write `{name.text} = {value}`, or `+=` or `-=`."
    return f"Choose from {listing(known, 'or')}."
