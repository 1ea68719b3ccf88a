"""Ties each `previous` in a house rule to what it replaces, and writes values out as they stand."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rulewright.base.spans import Span
from rulewright.loading.book import Book
from rulewright.loading.house.paths import Place
from rulewright.loading.shapes import PROSE
from rulewright.loading.yaml import nodes
from rulewright.loading.yaml.nodes import Before, Items, Mapping, Node, Pair, Scalar

_PREVIOUS = re.compile(r'"[^"]*"|“[^“”]*”|(?<![\w.])(previous)(?!\w)', re.I)
_ONE_TERM = re.compile(r"[\w.]+|[\d.]+ [^\W\d]+|\[[^\[\]]*\]")
_SPACED_NAME = re.compile(r"(?!.*\b(?:and|or|not|is|in|if|mod|as)\b)[^\W\d]\w*(?: \w+)+", re.I)
_TEXT_TYPE = re.compile(r"(?:list\s+of\s+)*text", re.I)
_LONGEST = 20_000
_MOST_FILLED_IN = 4_000_000

_EMPTY = "[]"
_STEPS = "steps"


def items_within(node: Node | None) -> int:
    if isinstance(node, Items):
        return sum(max(1, items_within(item)) for item in node.items)
    if isinstance(node, Mapping):
        return sum(items_within(value) for _, value in node)
    if isinstance(node, Scalar) and node.before and nodes.is_previous(node):
        return max(1, node.before.items)
    return 0


def before_at(place: Place) -> Before:
    shape = place.shape
    join = _STEPS if shape.role == "steps" else shape.join
    return Before(place.value, join, shape.default, items_within(place.value))


def holds_words(place: Place, definition: Node | None, book: Book) -> bool:
    """Whether a place holds text or a name, where `the previous owner` is no formula."""
    role, key, typed = place.shape.role, place.name.key, None
    if role in ("prose", "name", "word", "type", "key"):
        return True
    if role == "value":
        typed = place.holder.get("type")
    elif role == "cell" and isinstance(definition, Mapping):
        is_column = place.within.noun == "column"
        typed = definition.within("columns").get(key) if is_column else definition.get("type")
    elif role == "amount":
        target = book.definitions.get(key)
        if target and (target.kind == "input" or isinstance(target.body, Mapping)):
            typed = target.body
    written = nodes.long_form(typed, "type").text("type") if typed else None
    return _TEXT_TYPE.fullmatch(written or "") is not None


def following(node: Node, before: Before | None, *, only_whole: bool = False) -> Node:
    """A copy of the value in which `previous` means `before`."""
    if isinstance(node, Scalar):
        return node if only_whole and not nodes.is_previous(node) else replace(node, before=before)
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
        return node.before is not None and any(found[1] for found in _PREVIOUS.finditer(node.text))
    if isinstance(node, Mapping):
        return any(uses_previous(value) for _, value in node)
    return isinstance(node, Items) and any(map(uses_previous, node.items))


def as_data(
    node: Node | None,
    units: dict[Span, str],
    unfold: Callable[[str, Any], Any] | None = None,
    note: Callable[[Mapping, str], str] | None = None,
) -> Any:
    """Text, lists and dicts, with each `previous` filled in and each bare number given its unit.

    `previous` stays where no text could stand for it, such as for what a row or outcome inherits.
    If given, `unfold` fills it into a line of steps, from the line and the steps that it means,
    and `note` gives the words of a note.
    """
    olds: dict[Before, tuple[Any, str | None]] = {}
    room = _MOST_FILLED_IN

    def old_at(before: Before) -> tuple[Any, str | None]:
        """As data and as a term. Worked out once, since each layer may use it many times."""
        if before not in olds:
            old = data(before.node) if before.node else before.usual
            old = [] if old == _EMPTY else old
            olds[before] = (
                old,
                _as_step(old) if before.join == _STEPS else _as_term(old, before.join),
            )
        return olds[before]

    def data(node: Node | None) -> Any:
        nonlocal room
        if isinstance(node, Mapping):
            return {
                name.text: note(node, name.key) if note and name.key in nodes.NOTES else data(value)
                for name, value in node
            }
        if isinstance(node, Items):
            return [data(item) for item in nodes.items_of(node) if not _is_nothing(item)]
        if not isinstance(node, Scalar):
            return None
        text, before = " ".join(node.text.split()), node.before
        if node.span in units:
            return f"{text} {units[node.span]}"
        if before is None or not uses_previous(node):
            return text
        old, term = old_at(before)
        if unfold and before.join == _STEPS:
            return unfold(text, "previous" if old is None else old)
        if nodes.is_previous(node):
            return text if old is None else old
        if term is None or len(term) > _LONGEST:
            return text
        room -= len(term) * text.lower().count("previous")
        return text if room < 0 else _PREVIOUS.sub(lambda it: term if it[1] else it[0], text)

    return data(node)


def _is_nothing(item: Node) -> bool:
    before = item.before if isinstance(item, Scalar) and nodes.is_previous(item) else None
    return before is not None and before.usual == _EMPTY


def _as_step(old: Any) -> str | None:
    """A line has room for one step, and an `if` there would take the line's `else`."""
    step = old[0] if isinstance(old, list) and len(old) == 1 else old
    return step if isinstance(step, str) and not step.lower().startswith(("if ", "let ")) else None


def _as_term(old: Any, join: str) -> str | None:
    """As one operand of a formula."""
    if join:
        parts = old if isinstance(old, list) else [old]
        terms = [_as_term(part.get("is") if isinstance(part, dict) else part, "") for part in parts]
        if len(terms) < 2:
            return terms[0] if terms else "yes" if join == "and" else "no"
        return None if None in terms else f"({f' {join} '.join(map(str, terms))})"
    if isinstance(old, list):
        terms = [_as_term(item, "") for item in old]
        return None if None in terms else f"[{', '.join(map(str, terms))}]"
    if not isinstance(old, str):
        return None
    if _SPACED_NAME.fullmatch(old):
        return old.replace(" ", "_")
    return old if _ONE_TERM.fullmatch(old) else f"({old})"
