"""Follows a house rule's path into a definition, making a copy of whatever it will alter."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import TypeAlias

from rulewright.base.errors import AlreadyReportedError, RulesError
from rulewright.base.names import suggest, tidy
from rulewright.base.offers import did_you_mean, offering
from rulewright.loading.book import Alteration, Definition, Path, Ruleset
from rulewright.loading.house.budget import PLACE, Budget
from rulewright.loading.schema import meant_key
from rulewright.loading.shapes import SECTIONS, SHAPES, Shape
from rulewright.loading.yaml.nodes import Broken, Items, Mapping, Node, Pair, Scalar, long_form

DOT = re.compile(r"\.(?=\S)")
_POINT = re.compile(r"(?<![^\d\s+-])\.(?=\d)")
_LEVELS = re.compile(r"\s*(\d{1,5})\s*(?:(?:-|to)\s*(\d{1,5})\s*)?", re.ASCII)
_MOST_DOTS = 8

Words: TypeAlias = list[Scalar]


def shape_of(definition: Definition) -> Shape:
    """A table's shape, and a check's, depend on how it is written."""
    shape, body = SECTIONS[definition.section], long_form(definition.body, "")
    fields = dict(shape.fields)
    for key, part in fields.items():
        if part.may_be_single and part.item and not isinstance(body.get(key), Mapping):
            fields[key] = part.item
    if "weights" in body and "rows" not in body:
        fields.pop("rows", None)
    elif isinstance(body.get("rows"), Items):
        fields["rows"] = Shape("cell")
    elif rows := fields.get("rows"):
        below = rows.item if "type" in body else SHAPES["row"]
        for _ in range(len(body.within("key").entries) or 1):
            below = fields["rows"] = replace(rows, item=below)
    return replace(shape, fields=fields)


def split(path: Scalar) -> Words:
    cuts = [-1, *(dot.start() for dot in DOT.finditer(path.text)), len(path.text)]
    return [path.word(start + 1, end) for start, end in pairwise(cuts)]


def readings(words: Words) -> Iterator[tuple[Scalar, Words]]:
    """Each way to take a name off the front, since a name may have dots, as `from 2.5` has."""
    name = words[0]
    yield name, words[1:]
    for taken, word in enumerate(words[1 : _MOST_DOTS + 1], 2):
        name = Scalar(f"{name.text}.{word.text}", name.span.through(word.span))
        yield name, words[taken:]


def is_one_band(name: Scalar) -> bool:
    """Whether its only dots are decimal points."""
    return not DOT.search(_POINT.sub("", name.text))


@dataclass
class Place:
    """One key of a mapping, whether or not anything stands there."""

    holder: Mapping
    within: Shape
    """The holder's shape."""
    name: Scalar
    path: Path
    spelling: str

    @property
    def shape(self) -> Shape:
        return self.within.inside(self.name.key)

    @property
    def value(self) -> Node | None:
        return self.holder.get(self.name.key)

    @property
    def is_definition(self) -> bool:
        return self.within.collects("definition")

    def put(self, value: Node) -> None:
        old = self.holder.entries.get(self.name.key)
        # A changed cell or target is explained by its new line. A row keeps its spelling.
        keeps_name = old and self.within.role == "collection"
        self.holder.entries[self.name.key] = Pair(
            old.name if old and keeps_name else self.name, value
        )

    def altered(self, verb: str, by: Ruleset, old: Node | None, new: Node | None) -> Alteration:
        return Alteration(verb, self.path, self.spelling, by, self.name.span, old, new)

    def missing(self) -> Exception:
        if self.holder.damaged:
            return AlreadyReportedError()
        if self.within.role == "record":
            message = f"`{self.spelling}` is left out already, so it cannot be removed."
            return RulesError("unknown-path", message, self.name.span)
        noun = self.within.noun
        above = self.spelling.removesuffix(self.name.text).rstrip(".")
        message = f"`{above}` has no {noun} called `{self.name.text}`."
        hint = suggest(self.name.text, (name.text for name, _ in self.holder))
        if self.within.role == "collection":
            hint = (hint + " " if hint else "") + f"A new {noun} goes under `add`."
            if noun == "row" and self.name.text.isdigit():
                hint += " To split a band, `remove` it and `add` its parts."
        return RulesError("unknown-path", message, self.name.span, hint)


class Walker:
    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._copies: set[Mapping] = set()

    def opened(self, place: Place) -> Mapping:
        """The mapping at a place, in a copy that no other file shares."""
        value, shape = place.value, place.shape
        if isinstance(value, Broken):
            raise AlreadyReportedError
        if value is None and place.within.role == "collection":
            raise place.missing()
        if value and shape.short:
            value = long_form(value, shape.short)
        if not shape.has_keys or not isinstance(value, Mapping | None):
            message = f"`{place.spelling}` is replaced whole, so a path cannot go into it."
            hint = "End the path there. `previous` stands for what it was."
            raise RulesError("unknown-path", message, place.name.span, hint)
        if value not in self._copies:
            value = value.copy() if value else Mapping(place.name.span)
            self._budget.spend(len(value.entries), place.name.span)
            self._copies.add(value)
            place.put(value)
        assert value is not None
        return value

    def children(self, place: Place, name: Scalar) -> list[Place]:
        """The place under a key: several, for a range of levels."""
        holder, shape = self.opened(place), place.shape
        if shape.role == "record" and name.key not in shape.fields:
            raise _unknown_key(place, holder, name)
        places = []
        for key in self._single_levels(holder, name) if shape.collects("level") else [name]:
            self._budget.spend(PLACE, name.span)
            entry = holder.entries.get(key.key)
            spelling = f"{place.spelling}.{(entry.name if entry else key).text}"
            places.append(Place(holder, shape, key, (*place.path, key.key), spelling))
        return places

    def next_word(
        self, place: Place, words: Words, columns: Mapping, added: Node | None
    ) -> tuple[Scalar, Words]:
        """The key that the path takes from here, and what is left of the path.

        `columns` are those of the table that the path is in, and `added` is what `add` puts there.
        """
        holder, shape = self.opened(place), place.shape
        ways = list(readings(words))
        found = [(name, rest) for name, rest in ways if name.key in holder]
        best = max(found, key=lambda way: self._reach(holder[way[0].key], way[1]), default=ways[0])
        if not (shape.collects("row") and shape.item):
            return best
        if shape.item.collects("row"):
            return best if found else [ways[0], *(way for way in ways if is_one_band(way[0]))][-1]
        if added and (isinstance(added, Mapping) or not shape.item.has_keys):
            return ways[-1]  # a whole row, so all the rest is its name
        # `Mk.2` and `from 2.5` are rows of their own, even where there is a `Mk` or a `from 2`.
        for name, rest in ways[ways.index(best) :]:
            if not rest or rest[0].key in columns or not rest[0].key[:1].isdigit():
                return name, rest
        return best

    def _reach(self, node: Node | None, words: Words) -> tuple[int, int]:
        """How well the words lead through what exists: the fewest left over, then the deepest."""
        best = -len(words), 0
        if words and isinstance(node, Mapping):
            self._budget.spend(len(words), words[0].span)
            for name, rest in readings(words):
                if name.key in node:
                    left, depth = self._reach(node[name.key], rest)
                    best = max(best, (left, depth + 1))
        return best

    def _single_levels(self, levels: Mapping, label: Scalar) -> list[Scalar]:
        """The levels that a label names, each with an entry of its own if it exists."""
        wanted = level_numbers(label)
        if not wanted or (len(wanted) == 1 and label.key in levels):
            return [label]
        entries: dict[str, Pair] = {}
        found = False
        for key, entry in levels.entries.items():
            numbers = level_numbers(entry.name)
            self._budget.spend(5, label.span)
            if numbers and numbers.start < wanted.stop and wanted.start < numbers.stop:
                self._budget.spend(5 * len(numbers), label.span)
                found = True
                entries |= {
                    str(n): Pair(Scalar(str(n), entry.name.span), entry.value) for n in numbers
                }
            else:
                entries[key] = entry
        levels.entries = entries
        return [Scalar(str(number), label.span) for number in wanted] if found else [label]


def _unknown_key(place: Place, holder: Mapping, name: Scalar) -> RulesError:
    known = list(place.shape.fields)
    meant = meant_key(name.key, known)
    hint = did_you_mean(meant) if meant else suggest(name.text, known, most=20)
    holders = place.shape.keys_holding("collection", "open")
    # Where a roll and an outcome have the same name, the roll is suggested.
    for key in sorted(holders, key=lambda key: place.shape.fields[key].may_be_single):
        if name.key in holder.within(key) or (key == "levels" and level_numbers(name)):
            hint = offering(
                f"Did you mean `{place.spelling}.{key}.{name.text}`?", [f"{key}.{name.text}"]
            )
    message = f"`{name.text}` is not a key that this {place.shape.noun} can have."
    return RulesError("unknown-path", message, name.span, hint)


def level_numbers(label: Scalar) -> range:
    found = _LEVELS.fullmatch(tidy(label.text))
    return range(int(found[1]), int(found[2] or found[1]) + 1) if found else range(0)
