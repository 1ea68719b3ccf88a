"""A checksum of each definition, by which a save can tell what has been edited."""

import json
import zlib
from importlib.resources import files

from rulewright.base.names import listing
from rulewright.loading.book import Book, Definition
from rulewright.loading.house.paths import shape_of
from rulewright.loading.house.previous import as_data
from rulewright.loading.shapes import Shape
from rulewright.loading.yaml.nodes import Items, Mapping, Node, Pair


def fingerprints(book: Book, *, with_notes: bool = False) -> dict[str, str]:
    """Notes are no part of play, so they do not count. They did in the saves of version 0.1.0."""

    def of(definition: Definition, kind: str | None) -> str:
        body = definition.body
        return _checksum(kind, body if with_notes else _without_notes(body, shape_of(definition)))

    found = {f"units.{unit.name.text}": of(unit, None) for unit in book.units.values()}
    found |= {one.name.text: of(one, one.kind) for one in book.definitions.values()}
    kinds = {one.name.text: one.kind for one in book.definitions.values()}
    joined = ((key, nodes) for key, nodes in book.joined.items() if nodes)
    return found | {
        key: _checksum(kinds.get(key), Items(nodes, nodes[0].span)) for key, nodes in joined
    }


def _checksum(kind: str | None, body: Node) -> str:
    return f"{zlib.crc32(json.dumps([kind, as_data(body, {})]).encode()):08x}"


def _without_notes(node: Node, shape: Shape) -> Node:
    if not (shape.has_keys and isinstance(node, Mapping)):
        return node
    notes = {*shape.keys_holding("prose"), *["hidden"] * (shape.noun in ("rule", "state"))}
    entries = {
        key: Pair(name, _without_notes(value, shape.inside(key)))
        for key, (name, value) in node.entries.items()
        if key not in notes
    }
    # `wet: flag` is the same as `wet: {type: flag, text: …}`.
    if shape.short and [*entries] == [shape.short]:
        return entries[shape.short].value
    return Mapping(node.span, entries)


def edits_since(then: dict[str, str], now: dict[str, str], book: Book) -> list[str]:
    """A notice for each kind of edit. What `show` lists is no part of play either."""
    then, now = ({name: crc for name, crc in one.items() if name != "show"} for one in (then, now))
    changed = [name for name in now if then.get(name, now[name]) != now[name]]
    if changed:
        whole = fingerprints(book, with_notes=True)
        # The bundled definitions of 0.1.0, whose notes may have been reworded since.
        bundled = json.loads(files(__package__).joinpath("fingerprints-0.1.0.json").read_bytes())
        changed = [
            name
            for name in changed
            if then[name] != whole[name] and bundled.get(then[name]) != now[name]
        ]
    kinds = {
        "changed": changed,
        "gained": [name for name in now if name not in then],
        "lost": [name for name in then if name not in now],
    }
    lead = "Since this game was saved, the rules have"
    return [f"{lead} {verb} {listing(names)}." for verb, names in kinds.items() if names]
