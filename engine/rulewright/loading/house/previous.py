"""Ties each `previous` in a house rule to what it replaces, and writes values out as they stand."""

import json
import re
from collections.abc import Mapping as AnyMapping
from dataclasses import replace
from typing import Any

from rulewright.base.spans import Span
from rulewright.loading.book import JOINED, Book
from rulewright.loading.house.paths import Place
from rulewright.loading.shapes import PROSE, Open, Record
from rulewright.loading.yaml.nodes import (
    Before,
    Items,
    Mapping,
    Node,
    Pair,
    Scalar,
    is_previous,
    items_of,
    long_form,
)

_PREVIOUS = re.compile(r'"[^"]*"|“[^”]*”|(?<![\w.])(previous)(?!\w)', re.I)
_PLAIN = re.compile(r"(?:[^\s\-?:,\[\]{}#&*!|>'\"%@`]|-\S)(?:(?!: | #)[^\n])*(?<![:\s])")
_ONE_TERM = re.compile(r"[\w.]+|[\d.]+ [^\W\d]+|\[[^\[\]]*\]")
_SPACED_NAME = re.compile(r"(?!.*\b(?:and|or|not|is|in|if|mod|as)\b)[^\W\d]\w*(?: \w+)+", re.I)
_TEXT_TYPE = re.compile(r"(?:list\s+of\s+)*text", re.I)
_LONGEST = 20_000

_NO_FORMULA = (*PROSE, "type", "aliases", "like", "group", "round", "on_break", "before", "hidden")
_EMPTY = "[]"
_STEPS = "steps"
_USUAL_AMOUNTS = {"add": "0", "multiply": "1"}
_USUAL_FIELDS = {"when": "yes", "while": "yes", "do": _EMPTY, "aliases": _EMPTY, "requires": _EMPTY}


def items_within(node: Node | None) -> int:
    if isinstance(node, Items):
        return sum(max(1, items_within(item)) for item in node.items)
    if isinstance(node, Mapping):
        return sum(items_within(value) for _, value in node)
    if isinstance(node, Scalar) and node.before and is_previous(node):
        return max(1, node.before.items)
    return 0


def before_at(place: Place) -> Before:
    return _before_at(place)._replace(items=items_within(place.value))


def _before_at(place: Place) -> Before:
    path, old = place.path, place.value
    if place.within is None and path[0] in JOINED:
        return Before(old, "or", _EMPTY)
    if isinstance(place.within, Record):
        join = {"requires": "and", "do": _STEPS}.get(path[-1], "")
        return Before(old, join, _USUAL_FIELDS.get(path[-1]))
    if place.within == Open("target"):
        return Before(old, usual=_USUAL_AMOUNTS.get(path[-2]))
    return Before(old, _STEPS if place.within == Open("outcome") else "")


def holds_words(place: Place, definition: Node | None, book: Book) -> bool:
    """Whether a place holds text or a name, where `the previous owner` is no formula."""
    key, typed = place.path[-1], None
    table = definition if isinstance(definition, Mapping) else Mapping(place.name.span)
    if isinstance(place.within, Record):
        if key not in ("is", "default", "start"):
            return key in _NO_FORMULA
        typed = place.holder.get("type")
    elif place.within == Open("column"):
        if key in (*PROSE, "like"):
            return True
        typed = table.within("columns").get(key)
    elif place.within == Open("target"):
        target = book.definitions.get(key)
        if target and (target.kind == "input" or isinstance(target.body, Mapping)):
            typed = target.body
    elif place.path[1:2] == ("rows",):
        typed = table.get("type")
    written = long_form(typed, "type").text("type") if typed else None
    return _TEXT_TYPE.fullmatch(written or "") is not None


def following(node: Node, before: Before | None, *, only_whole: bool = False) -> Node:
    """A copy of the value in which `previous` means `before`."""
    if isinstance(node, Scalar):
        return node if only_whole and not is_previous(node) else replace(node, before=before)
    if isinstance(node, Items):
        items = [following(item, before, only_whole=only_whole) for item in node.items]
        return Items(items, node.span)
    if isinstance(node, Mapping):
        entries = {
            key: Pair(name, following(value, before, only_whole=only_whole or key in PROSE))
            for key, (name, value) in node.entries.items()
        }
        return Mapping(node.span, entries, node.damaged)
    return node


def uses_previous(node: Node | None) -> bool:
    if isinstance(node, Scalar):
        return node.before is not None and any(one[1] for one in _PREVIOUS.finditer(node.text))
    if isinstance(node, Mapping):
        return any(uses_previous(value) for _, value in node)
    return isinstance(node, Items) and any(map(uses_previous, node.items))


def as_data(node: Node | None, units: AnyMapping[Span, str]) -> Any:
    """Text, lists and dicts, with each `previous` filled in and each bare number given its unit.

    `previous` stays where no text could stand for it, such as for what a row or outcome inherits.
    """
    if isinstance(node, Mapping):
        return {name.text: as_data(value, units) for name, value in node}
    if isinstance(node, Items):
        return [as_data(item, units) for item in items_of(node) if not _is_nothing(item)]
    if not isinstance(node, Scalar):
        return None
    text, before = " ".join(node.text.split()), node.before
    if node.span in units:
        return f"{text} {units[node.span]}"
    if before is None or not uses_previous(node) or not (before.node or before.usual):
        return text
    old = as_data(before.node, units) if before.node else before.usual
    old = [] if old == _EMPTY else old
    if is_previous(node):
        return old
    term = _as_step(old) if before.join == _STEPS else _as_term(old, before.join)
    if term is None or len(term) > _LONGEST or len(term) * len(text) > _LONGEST**2 // 100:
        return text
    return _PREVIOUS.sub(lambda found: term if found[1] else found[0], text)


def _is_nothing(item: Node) -> bool:
    before = item.before if isinstance(item, Scalar) and is_previous(item) else None
    return before is not None and before.usual == _EMPTY


def _as_step(old: Any) -> str | None:
    """A line has room for one step, and an `if` there would take the line's `else`."""
    step = old[0] if isinstance(old, list) and len(old) == 1 else old
    return step if isinstance(step, str) and not step.lower().startswith(("if ", "let ")) else None


def _as_term(old: Any, join: str) -> str | None:
    """As one operand of a formula."""
    if join:
        parts = old if isinstance(old, list) else [old]
        terms = [_as_term(one.get("is") if isinstance(one, dict) else one, "") for one in parts]
        if len(terms) < 2:
            return terms[0] if terms else "yes" if join == "and" else "no"
        return None if None in terms else f"({f' {join} '.join(map(str, terms))})"
    if isinstance(old, list):
        terms = [_as_term(one, "") for one in old]
        return None if None in terms else f"[{', '.join(map(str, terms))}]"
    if not isinstance(old, str):
        return None
    if _SPACED_NAME.fullmatch(old):
        return old.replace(" ", "_")
    return old if _ONE_TERM.fullmatch(old) else f"({old})"


def as_yaml(data: Any, *, nested: bool = False) -> str:
    """On one line, as it could be typed after a key."""
    if isinstance(data, dict):
        pairs = (
            f"{as_yaml(key, nested=True)}: {as_yaml(one, nested=True)}" for key, one in data.items()
        )
        return f"{{{', '.join(pairs)}}}"
    if isinstance(data, list):
        return f"[{', '.join(as_yaml(item, nested=True) for item in data)}]"
    text = str(data)
    if not text.isprintable():
        return json.dumps(text)
    if _PLAIN.fullmatch(text) and not (nested and re.search(r"[,\[\]{}?]", text)):
        return text
    return "'" + text.replace("'", "''") + "'"
