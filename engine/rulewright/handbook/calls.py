"""Calls of rules, tables and functions, in words."""

from dataclasses import replace
from typing import TYPE_CHECKING

from rulewright.base.names import name_key
from rulewright.handbook.glossary import FLAG, Data, Kind
from rulewright.handbook.page import Bit, Words, joined, spaced, term, words
from rulewright.handbook.phrases import Grip, Phrase, bare, loose
from rulewright.handbook.scope import DIFFERENCE
from rulewright.syntax import tree

if TYPE_CHECKING:
    from rulewright.handbook.formulas import Wording

_ROUNDED = {"floor": "down", "ceil": "up", "round": "to the nearest", "trunc": "toward zero"}


def _given(node: tree.Node, callee: Data) -> list[tuple[Data, tree.Node]]:
    """Each argument with its parameter, in the order written, which is that of its dice."""
    parameters = callee.get("parameters") or callee.get("keys", [])
    named = {name_key(one["name"]): one for one in parameters}
    return [
        (named[one.name.key] if one.name else parameters[number], one.value)
        for number, one in enumerate(node.arguments if isinstance(node, tree.Call) else ())
    ]


def arguments(wording: "Wording", node: tree.Node, callee: Data) -> Words:
    """In brackets, each by its name."""
    found = []
    for parameter, value in _given(node, callee):
        is_only_key = [one["name"] for one in callee.get("keys", ())] == ["key"]
        lead = "for " if is_only_key else words(Bit(spaced(parameter["name"]), "label"), ": ")
        found.append(words(lead, wording.phrase(value, parameter["field"]).words))
    return words(" (", joined(found, "; "), ")") if found else []


def in_place(wording: "Wording", node: tree.Call) -> "tuple[Wording, tree.Node] | None":
    """A rule that only hands an argument back, or compares it, is shorter than its own call."""
    callee = wording.glossary.definitions.get(node.name.key)
    if not callee or callee["kind"] != "rule" or {"min", "max"} & set(callee["written"]):
        return None
    written = callee["written"]["is"]
    if (body := wording.glossary.parse(written) if isinstance(written, str) else None) is None:
        return None
    given = {name_key(one["name"]): (one["field"], value) for one, value in _given(node, callee)}
    parts = body.operands if isinstance(body := bare(body), tree.Comparison) else [body]
    used = [one.key for one in parts if isinstance(one, tree.Name) and one.key in given]
    numbers = [one for one in parts if isinstance(one, tree.Number)]
    # To say an argument twice would be to roll it twice.
    if not used or len({*used}) + len(numbers) < len(parts):
        return None
    standing = {key: wording.phrase(given[key][1], given[key][0]) for key in used}
    return replace(wording.given(callee), standing=standing), body


def call(wording: "Wording", node: tree.Call, hint: Kind) -> Phrase:
    name, values = node.name.key, [one.value for one in node.arguments]
    if short := in_place(wording, node):
        return short[0].phrase(short[1], hint)
    if callee := wording.glossary.definitions.get(name):
        if callee["kind"] == "table" and "roll" in callee["written"]:
            return Phrase(words("a roll on ", wording.glossary.name(name)), Grip.SUM)
        return Phrase(words(wording.glossary.name(name), arguments(wording, node, callee)))
    if name == "base":
        whole = replace(wording, fills_in=False).phrase(values[0], FLAG).words
        return Phrase(words(whole, " before effects"), Grip.SUM)
    if name in ("sum", "count", "any", "all") or (name in ("min", "max") and not values[1:]):
        return _fold(wording, name, values[0], hint)
    if name in _ROUNDED:
        step = values[1:] and wording.phrase(values[1], DIFFERENCE).held()
        to = (
            words(" multiple of " if name == "round" else " to a multiple of ", step)
            if step
            else ""
        )
        whole_number = " whole number" if name == "round" and not step else ""
        return loose(
            wording.phrase(values[0], {}).held(), f" rounded {_ROUNDED[name]}", whole_number, to
        )
    if name == "abs":
        return loose(wording.phrase(values[0], DIFFERENCE).held(), " without its sign")
    if name == "shift":
        places = wording.phrase(values[1], {}).held()
        return loose(wording.phrase(values[0], hint).held(), " moved on by ", places, " places")
    kind = wording.shared(values) or hint
    first, *rest = (wording.phrase(one, kind).held() for one in values)
    if name == "clamp":
        return loose(first, ", but at least ", rest[0], " and at most ", rest[1])
    most = ("small" if name == "min" else "larg") + ("est" if rest[1:] else "er")
    return loose(f"the {most} of ", joined([first, *rest], last=" and "))


def _fold(wording: "Wording", name: str, node: tree.Node, hint: Kind) -> Phrase:
    lead = {"sum": "the total", "min": "the smallest", "max": "the largest"}.get(name)
    if not isinstance(node, tree.Each):
        source = wording.phrase(node, {}).held()
        if name == "count":
            return Phrase(words("the number of items in ", source), Grip.SUM)
        return loose(lead, " of ", source) if lead else loose(f"{name} of ", source, " are yes")
    inner = wording.within(node)
    items = words(term(node.name.text), " in ", wording.phrase(node.source, FLAG).held())
    if node.condition:
        items += words(" for which ", inner.test(node.condition).held(Grip.TEST))
    if name == "count":
        return loose("1 for each ", items)
    if lead:
        value = inner.phrase(node.value, DIFFERENCE if name == "sum" else hint).held()
        return loose(lead, " of ", value, ", taken for each ", items)
    how_many = "at least one" if name == "any" else "every"
    return loose(f"for {how_many} ", items, ", ", inner.test(node.value).held(Grip.TEST))
