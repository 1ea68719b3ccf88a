"""A place in a file, and what belongs there: its shape from the schema, its type from the rules."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from rulewright.assist.analysis import Analysis
from rulewright.assist.probing import scratch_context, type_of, type_of_formula
from rulewright.assist.recognising import SCENARIO_KEYS
from rulewright.base.names import name_key
from rulewright.base.spans import Source
from rulewright.checking.checker import Checked
from rulewright.checking.context import Context
from rulewright.checking.definitions.declarations import read_type
from rulewright.checking.symbols import Referent
from rulewright.loading.book import Definition
from rulewright.loading.house import paths
from rulewright.loading.shapes import JOINED, RULESET, SHAPES, Shape
from rulewright.loading.yaml.nodes import NOTES, Items, Mapping, Node, Scalar, long_form
from rulewright.model.definitions import Action, Check, Named, Table, Value
from rulewright.model.types import (
    FLAG,
    NUMBER,
    SECONDS,
    UNKNOWN,
    Number,
    RowOf,
    Type,
    innermost,
)
from rulewright.values.unit_table import HOUR

_USUAL = RULESET.fields | SHAPES["example"].fields | {"rules": RULESET.fields["extends"]}
SCENARIO = Shape(
    "record",
    "scenario",
    {
        key: replace(_USUAL[key], about=schema.get("description", _USUAL[key].about))
        for key, schema in SCENARIO_KEYS.items()
    },
)
NOWHERE = Source("", "").whole()
PATHS = RULESET.fields["change"]
_OUTCOMES = SHAPES["action"].fields["then"]


@dataclass(eq=False)
class Known:
    """The rules that a file is read against."""

    analysis: Analysis

    @cached_property
    def context(self) -> Context:
        return scratch_context(self.analysis.checked)

    @cached_property
    def versions(self) -> list[Checked]:
        """The latest first. What the file removes is found only in its base."""
        checked, document = self.analysis.checked, self.analysis.document
        base = self.analysis.base if document and "remove" in document.root else None
        return [checked, base] if base else [checked]

    def named(self, key: str) -> Named | None:
        found = (version.model.names.get(key) for version in self.versions)
        return next(filter(None, found), None)

    def type_of(self, value: Value) -> Type:
        """A half-typed change leaves all that reads it without a type, so the base is asked."""
        return self.former_type(value) if (kind := type_of(value)) is UNKNOWN else kind

    def former_type(self, value: Value) -> Type:
        former = self._base.model.names.get(name_key(value.name)) if self._base else None
        return type_of(former if isinstance(former, Value) else value)

    @cached_property
    def _base(self) -> Checked | None:
        return self.analysis.base


@dataclass(eq=False)
class Site:
    known: Known
    shape: Shape
    written: Node | None
    """What this file has here."""
    former: tuple[Node, ...] = ()
    """What the checked rules have here."""
    parent: "Site | None" = None
    key: Scalar | None = None
    index: int | None = None
    verb: str = ""
    """`add`, `change` or `remove`, for a place that a house rule's path leads to."""
    owner: Named | None = None

    @cached_property
    def body(self) -> Mapping:
        """All the keys here, with this file's over the others."""
        return _merged([self.held, self.written], self.shape.short)

    @cached_property
    def held(self) -> Mapping:
        """The keys that the checked rules have here."""
        return _merged(self.former, self.shape.short)

    @property
    def is_paths(self) -> bool:
        return self.shape.noun == PATHS.noun

    @property
    def is_note(self) -> bool:
        return self.shape.role == "prose" and self.key is not None and self.key.key in NOTES

    def lineage(self) -> Iterator["Site"]:
        site: Site | None = self
        while site:
            yield site
            site = site.parent

    # Going down.

    def item(self, index: int, node: Node) -> "Site":
        return replace(self, written=node, former=(), parent=self, index=index)

    def as_value(self) -> "Site":
        """Where a single value stands for one of a record's keys, that key."""
        short = self.shape.short
        return (short and self.inside(Scalar(short, NOWHERE), self.written)) or self

    def as_mapping(self) -> "Site | None":
        """This place, if keys may stand in it, with the shape that they then have."""
        shape = self.shape
        if shape.has_keys:
            return self
        if shape.role in ("steps", "commands"):
            shape = SHAPES["step" if shape.role == "steps" else "play_step"]
        elif shape.join == "and":
            shape = SHAPES["requirement"]
        elif isinstance(innermost(self.type), RowOf):
            shape = SHAPES["row"]
        else:
            return None
        return replace(self, shape=shape, parent=self, index=None, verb="")

    def inside(self, key: Scalar, written: Node | None) -> "Site | None":
        if self.is_paths or self.shape.collects("definition"):
            return self._definition(key, written)
        shape = self.shape.fields.get(key.key) or self.shape.item
        if shape is None:
            return None
        if self.shape is SHAPES["step"] and key.key == "then" and "check" in self.body:
            shape = _OUTCOMES
        elif self.shape is SHAPES["row"] and key.key == "is":
            shape = self.shape.fields["like"]
        verb = key.key if shape.noun == PATHS.noun or shape.role == "path" else self.verb
        short = self.shape.short or ""
        former = (long_form(node, short).get(key.key) for node in self.former)
        return Site(
            self.known, shape, written, (*filter(None, former),), self, key, None, verb, self.owner
        )

    def _definition(self, key: Scalar, written: Node | None) -> "Site | None":
        is_unit = self.key is not None and self.key.key == "units"
        books = (version.book for version in reversed(self.known.versions))
        found = [(book.units if is_unit else book.definitions).get(key.key) for book in books]
        definitions = [*filter(None, found)]
        if not self.verb and self.key:
            definitions = [one for one in definitions if one.section == self.key.key]
            body = _merged([*(one.body for one in definitions), written])
            shape = paths.shape_of(Definition(self.key.key, key, body))
        elif definitions:
            shape = paths.shape_of(definitions[-1])
        elif self.is_paths and key.key in (*JOINED, "units"):
            shape = RULESET.fields[key.key]
        else:
            return None
        former = tuple(definition.body for definition in definitions)
        owner = None if is_unit else self.known.named(key.key)
        return Site(self.known, shape, written, former, self, key, None, self.verb, owner)

    def follow(self, key: Scalar, written: Node | None) -> "list[Site]":
        """The place under each word of a key, or of a house rule's path, while there is one."""
        words, found = paths.split(key) if self.verb else [key], list[Site]()
        site: Site | None = self
        while site and words and site.shape.has_keys:
            ways = list(paths.readings(words))
            is_new_row = site.verb == "add" and site.shape.collects("row")
            usual = ways[-1] if is_new_row and isinstance(written, Mapping) else ways[0]
            word, words = next((way for way in ways[::-1] if way[0].key in site.held), usual)
            site = site.inside(word, None if words else written)
            found += [site] if site else []
        return found

    def under(self, key: Scalar, written: Node | None) -> "Site | None":
        """The place that the whole of a key leads to."""
        found = self.follow(key, written)
        last = found[-1].key if found else None
        return found[-1] if last and last.span.end >= key.span.end else None

    # What it means.

    @property
    def meaning(self) -> Referent | None:
        """What its key names, as the checker found for that key where the rules have it."""
        if self.parent is None or self.key is None:
            return None
        if self.parent.is_paths and self.owner:
            return self.owner
        if self.parent.shape.collects("definition") and not self.owner:
            return self.known.context.model.units.get(self.key.text)
        for node in self.parent.former[::-1]:
            entry = node.entries.get(self.key.key) if isinstance(node, Mapping) else None
            for version in self.known.versions if entry else ():
                if entry and (found := version.symbols.names.get(entry.name)):
                    return found
        return None

    @property
    def table(self) -> Table | None:
        """That whose rows and columns are meant here."""
        for site in self.lineage():
            outer = site.parent
            if site.shape is SHAPES["row"] and outer and not outer.shape.has_keys:
                kind = innermost(outer.type)
                return kind.table if isinstance(kind, RowOf) else None
        return self.owner if isinstance(self.owner, Table) else None

    def named_by(self, key: str) -> Named | None:
        """The definition that one of its keys names, with or without arguments."""
        name = (self.body.text(key) or "").partition("(")[0]
        return self.known.named(name_key(name))

    @cached_property
    def type(self) -> Type | None:
        """That of the value which belongs here, where it is known."""
        kind = self._type()
        return None if kind is UNKNOWN else kind

    def _type(self) -> Type | None:
        holder, key, role = self.parent, self.key, self.shape.role
        if holder is None or key is None:
            return None
        if self.index is not None:
            return holder.type
        expects, context = self.shape.expects, self.known.context
        if role == "condition":
            return FLAG
        if expects == "time":
            return SECONDS
        if expects == "result":
            if isinstance(check := holder.named_by("roll"), Check):
                return check.type
            return type_of_formula(context, holder.body.get("roll"))
        if role == "value" or expects in ("bound", "rate"):
            kind = holder.declared_type()
            if expects == "rate" and isinstance(kind, Number):
                return Number(kind.unit.difference().times(HOUR, -1)[0])
            return kind
        if role == "cell" and (table := self.table):
            column = table.columns.get("value" if table.single else key.key)
            return column.type if column else None
        if role == "amount":
            return holder.amount_type(key)
        return holder.given_type(key) if role == "given" else None

    def declared_type(self) -> Type | None:
        if written := self.body.get("type"):
            return read_type(self.known.context, written)
        is_owner = self.key and self.known.named(self.key.key) is self.owner
        # Only a changed rule is known to have to keep its type.
        if is_owner and isinstance(self.owner, Value) and (self.verb or self.owner.kind != "rule"):
            return self.known.former_type(self.owner)
        return None

    def amount_type(self, target: Scalar) -> Type | None:
        value, mode = self.known.named(target.key), self.key and self.key.key
        kind = self.known.type_of(value) if isinstance(value, Value) else None
        if mode == "add" and isinstance(kind, Number):
            return Number(kind.unit.difference(), kind.whole)
        return NUMBER if mode == "multiply" else kind

    def given_type(self, name: Scalar) -> Type | None:
        model, noun = self.known.context.model, self.shape.noun
        if noun == "formula":
            return type_of_formula(self.known.context, name)
        if noun == "parameter" and self.parent:
            action = self.parent.named_by("do")
            given = action.parameters if isinstance(action, Action) else []
            return next((one.type for one in given if name_key(one.name) == name.key), None)
        key = name_key(name.text.rstrip("+-= "))
        slot = model.names.get(key) or model.aliases.get(key)
        return slot.type if noun == "value" and isinstance(slot, Value) else None


def _merged(nodes: Iterable[Node | None], short: str | None = None) -> Mapping:
    merged = Mapping(NOWHERE)
    for node in filter(None, nodes):
        node = long_form(node, short) if short else node
        merged.entries |= node.entries if isinstance(node, Mapping) else {}
    return merged


def as_key(text: str) -> Scalar:
    return Scalar(text, Source("", text).whole())


def root_site(known: Known, root: Node | None, is_scenario: bool) -> Site:
    return Site(known, SCENARIO if is_scenario else RULESET, root)


def walk(site: Site) -> Iterator[Site]:
    """Every place that the file writes at or under this one, and each word of each path."""
    node = site.written
    if isinstance(node, Items):
        for index, item in enumerate(node.items):
            yield (inner := site.item(index, item))
            yield from walk(inner)
    elif isinstance(node, Scalar) and site.shape.role == "path":
        yield from replace(site, shape=PATHS).follow(node, None)
    elif isinstance(node, Mapping) and (holder := site.as_mapping()):
        for key, value in node:
            for inner in holder.follow(key, value):
                yield inner
                yield from walk(inner)
