"""Lays one ruleset into the book: `remove`, then its own definitions, then `add` and `change`."""

import re
from dataclasses import dataclass, replace

from rulewright.base.errors import AlreadyReportedError, Findings, RulesError
from rulewright.base.limits import Limits
from rulewright.base.names import suggest
from rulewright.base.offers import offer
from rulewright.loading.book import Alteration, Book, Definition, Path, Ruleset
from rulewright.loading.house import paths, previous
from rulewright.loading.house.budget import Budget
from rulewright.loading.house.conflicts import Conflicts
from rulewright.loading.house.names import Names
from rulewright.loading.house.paths import Place, Walker, Words
from rulewright.loading.schema import validate
from rulewright.loading.shapes import JOINED, KINDS, PROSE, RULESET, SECTIONS, Shape
from rulewright.loading.yaml import nodes
from rulewright.loading.yaml.nodes import Broken, Items, Mapping, Node, Pair, Scalar

_A_VALUE = re.compile(r"[-+]?\d(?!/[^\W\d])|(?:yes|no|true|false)$|previous.")


@dataclass
class Layer:
    book: Book
    ruleset: Ruleset
    conflicts: Conflicts
    names: Names
    limits: Limits
    budget: Budget
    findings: Findings

    def __post_init__(self) -> None:
        self.root = self.ruleset.document.root
        self.walker = Walker(self.budget)
        self._touched: dict[Path, Place] = {}
        self._orders: dict[Path, dict[str, int]] = {}
        """Where each key stood before a removal, so that one put back keeps its place."""
        self._replaced: set[Path] = set()

    def lay(self) -> None:
        for path in nodes.items_of(self.root.get("remove")):
            with self.findings.collecting():
                self._follow("remove", nodes.scalar(path, "a path"), path)
        self._write_back()
        self._define()
        for verb in ("add", "change"):
            for path, value in self.root.within(verb):
                with self.findings.collecting():
                    self._follow(verb, path, value)
            self._write_back()
        for key in JOINED:
            self.book.joined[key] += nodes.items_of(self.root.get(key))

    # Finding the place.

    def _follow(self, verb: str, path: Scalar, value: Node) -> None:
        """`value` is what stands beside the path, and means nothing for `remove`."""
        ways = list(paths.readings(paths.split(path)))
        first, rest = next(
            (way for way in ways[::-1] if way[0].key in self.book.definitions), ways[0]
        )
        is_defined = first.key in self.book.definitions
        if first.key in JOINED and not is_defined:
            self._alter_joined(verb, first, rest, value)
        elif path.key == "units" and verb != "remove" and not is_defined:
            for name, body in nodes.mapping(value, "units, each with its value"):
                self._walk(verb, self._top(name, True), [], body)
        elif first.key == "units" and rest and not is_defined:
            self._walk(verb, self._top(rest[0], True), rest[1:], value)
        else:
            self._walk(verb, self._top(first, False), rest, value)

    def _top(self, name: Scalar, is_unit: bool) -> Place:
        """A definition, as the one entry of a mapping that stands for its section."""
        path = ("units", name.key) if is_unit else (name.key,)
        definition = (self.book.units if is_unit else self.book.definitions).get(name.key)
        if path in self._touched:
            return replace(self._touched[path], name=name)
        holder, prefix = Mapping(name.span), "units." if is_unit else ""
        if definition is None:
            return Place(holder, Shape("collection", "definition"), name, path, prefix + name.text)
        holder.entries[name.key] = Pair(definition.name, definition.body)
        section = Shape("collection", "definition", item=paths.shape_of(definition))
        self._touched[path] = Place(holder, section, name, path, prefix + definition.name.text)
        return self._touched[path]

    def _walk(self, verb: str, place: Place, words: Words, value: Node) -> None:
        if place.value is None and place.within.role == "collection":
            may_be_absent = verb == "remove" or (verb == "add" and not place.is_definition)
            if words or not may_be_absent:
                return self._absent(verb, place)
        if not words:
            return self._apply(verb, place, value)
        top = self._touched.get(place.path[:1])
        columns = top.holder.within(place.path[0]).within("columns") if top else place.holder
        word, rest = self.walker.next_word(place, words, columns, value if verb == "add" else None)
        for inner in self.walker.children(place, word):
            self._walk(verb, inner, rest, value)
        return None

    def _absent(self, verb: str, place: Place) -> None:
        """A place that another house rule has removed is a conflict, not a misspelling."""
        if removals := [rival for rival in self._rivals_around(place) if rival.verb == "remove"]:
            self.conflicts.clash(removals, place.altered(verb, self.ruleset, None, None))
        elif removal := self.conflicts.removal(place.path):
            where = "in its section" if place.is_definition else "under `add`"
            hint = None if verb == "remove" else f"To bring it back, write it whole {where}."
            message = f"`{removal.spelling}` has been removed already."
            related = [(f"`{removal.by.name}` removes it here", removal.span)]
            raise RulesError("unknown-path", message, place.name.span, hint, related)
        else:
            # The hint is looked for among all the names that there are.
            names = self.book.definitions if place.is_definition else place.holder.entries
            self.budget.spend(20 * len(names), place.name.span)
            raise self._unknown_definition(verb, place) if place.is_definition else place.missing()

    def _rivals_around(self, place: Place) -> list[Alteration]:
        """What unrelated rulesets have done to this place, or to one that contains it."""
        rivals = self.conflicts.rivals(place.path, self.ruleset, place.name.span)
        return [rival for rival in rivals if len(rival.path) <= len(place.path)]

    def _unknown_definition(self, verb: str, place: Place) -> RulesError:
        name, is_unit = place.name, len(place.path) > 1
        defined = self.book.units if is_unit else self.book.definitions
        hint = suggest(name.text, [other.name.text for other in defined.values()], most=0)
        if name.key in KINDS:
            hint = f"A path starts with a definition's name, so leave out `{name.text}`."
        elif not self.ruleset.bases and self.ruleset is self.book.rulesets[0]:
            hint = "Name the ruleset that this one alters, under `extends`."
        elif name.key in self.book.units and not is_unit:
            hint = offer("Write `{}`.", f"units.{name.text}")
        elif owner := _owner_of_alias(name, defined, self.budget):
            hint = offer("A path takes no alias, so write `{}`.", owner)
        elif verb != "remove":
            section = "`units`" if is_unit else "a section of its own, such as `rules`"
            hint = hint or f"A new one goes under {section}."
        message = (
            f"There is no {'unit' if is_unit else 'definition'} called `{name.text}` to alter."
        )
        return RulesError("unknown-path", message, name.span, hint)

    def _alter_joined(self, verb: str, name: Scalar, rest: Words, value: Node) -> None:
        if rest or verb == "add":
            hint = f"To add to it, give this file a `{name.text}` of its own."
            if verb != "add":
                hint = "Under `change`, list all that it should hold."
            message = f"`{name.text}` can only be changed or removed as a whole."
            raise RulesError("unknown-path", message, name.span, hint)
        holder, old = Mapping(name.span), self.book.joined[name.key]
        if old:
            holder.entries[name.key] = Pair(name, Items(old[:], old[0].span))
        self._apply(verb, Place(holder, RULESET, name, (name.key,), name.text), value)
        self.book.joined[name.key] = [
            nodes.scalar(item) for item in nodes.listed(holder.get(name.key))
        ]

    def _record(self, verb: str, place: Place, before: Node | None, after: Node | None) -> None:
        alteration = place.altered(verb, self.ruleset, before, after)
        self.conflicts.record(alteration)
        self.book.alterations.append(alteration)

    # The three verbs.

    def _apply(self, verb: str, place: Place, value: Node) -> None:
        self.budget.spend_on(value, place.name.span)
        {"remove": self._remove, "add": self._add, "change": self._change}[verb](place, value)

    def _remove(self, place: Place, _: Node) -> None:
        holder, key = place.holder, place.name.key
        if place.value is None:
            if self.conflicts.is_disputed(place.path, self.ruleset, place.name.span):
                return self.conflicts.settle(place.path, self.ruleset)
            return self._absent("remove", place)
        self._record("remove", place, place.value, None)
        if place.path[:-1] not in self._orders:
            self._orders[place.path[:-1]] = {name: n for n, name in enumerate(holder.entries)}
        self._replaced.add(place.path)
        del holder.entries[key]
        if place.path[1:-1] == ("columns",) and place.path[:1] in self._touched:
            table = self._touched[place.path[:1]]
            self._drop_cells(self.walker.children(table, Scalar("rows", place.name.span))[0], key)
        return None

    def _drop_cells(self, place: Place, column: str) -> None:
        if not isinstance(place.value, Mapping):
            return
        rows = self.walker.opened(place)
        if place.shape.role == "open":
            rows.entries.pop(column, None)
            return
        for name, _ in list(rows):
            self._drop_cells(self.walker.children(place, name)[0], column)

    def _add(self, place: Place, value: Node) -> None:
        within, old = place.within, place.value
        holds_things = within.role == "record" and place.shape.has_keys
        if isinstance(value, Mapping) and (holds_things or place.is_definition):
            return self._each("add", place, value)
        if old is not None and all(rival.before for rival in self._rivals_around(place)):
            hint = "To alter it, put it under `change`."
            if isinstance(old, Items):
                hint = "To lengthen it, put it under `change`, as `[previous, …]`."
            message = f"`{place.spelling}` exists already, so it cannot be added."
            related = [("it stands here", place.holder.place(place.name.key))]
            raise RulesError("already-exists", message, place.name.span, hint, related)
        self._record("add", place, None, value)
        # A copy, since the schema patches over faults, and blame lays this file again to find them.
        place.put(previous.following(value, None))
        is_outcome = within.collects("outcome")
        if is_outcome or place.path in self._replaced:
            self._put_in_order(place, new_first=is_outcome)
        if is_outcome and place.path not in self._replaced:
            _require_like(place, value)
        return None

    def _put_in_order(self, place: Place, *, new_first: bool) -> None:
        """What is put back goes where it stood, and what is new at one end, as it was added."""
        entries = place.holder.entries
        self.budget.spend(len(entries), place.name.span)
        standing = {key: n for n, key in enumerate(entries) if key != place.name.key}
        order = self._orders.setdefault(place.path[:-1], standing)
        end = -1 if new_first else len(order)
        keys = sorted(entries, key=lambda key: order.get(key, end))
        place.holder.entries = {key: entries[key] for key in keys}

    def _change(self, place: Place, value: Node) -> None:
        shape = place.shape
        if isinstance(value, Broken):
            raise AlreadyReportedError
        is_listed = place.path[1:] == ("rows",) and isinstance(value, Items) and not place.value
        if (
            is_listed
            or not shape.has_keys
            or (shape.may_be_single and not isinstance(value, Mapping))
        ):
            return self._replace(place, value)
        if shape.short and not isinstance(value, Mapping):
            if shape.short == "type":
                _refuse_value_as_type(place, value)
            (inner,) = self.walker.children(place, Scalar(shape.short, place.name.span))
            return self._replace(inner, value)
        held = place.value if isinstance(place.value, Mapping) else Mapping(value.span)
        example = next((name.text for name, _ in held if name.key not in PROSE), "…")
        what = f"keys with values, such as `{{{example}: …}}`"
        return self._each("change", place, nodes.mapping(value, what))

    def _each(self, verb: str, place: Place, values: Mapping) -> None:
        holder = self.walker.opened(place)
        holder.damaged |= values.damaged
        for name, value in values:
            is_band = verb == "add" and place.path[1:] == ("rows",) and paths.is_one_band(name)
            words = [name] if name.key in holder or is_band else paths.split(name)
            with self.findings.collecting():
                self._walk(verb, place, words, value)

    def _replace(self, place: Place, value: Node) -> None:
        old, top = place.value, self._touched.get(place.path[:1])
        self.budget.spend(previous.items_within(old), place.name.span)
        is_words = previous.holds_words(place, top.value if top else None, self.book)
        value = previous.following(value, previous.before_at(place), only_whole=is_words)
        if previous.items_within(value) > self.limits.list_items:
            raise self.limits._passed("list_items", value.span)
        self._record("change", place, old, value)
        if nodes.is_previous(value) and (old or is_words):
            return
        # The base's bare numbers stand only while its own line declares their unit.
        declares = place.shape.role == "type" or place.path[1:2] == ("key",)
        if not (declares and previous.as_data(old, {}) == previous.as_data(value, {})):
            place.put(value)

    # The book.

    def _write_back(self) -> None:
        """Puts the altered definitions in the book, once they have been held against the schema."""
        gone = set()
        for path, place in self._touched.items():
            defined, key = self.book.units if len(path) > 1 else self.book.definitions, path[-1]
            section, namespace = defined[key].section, ["units"] if len(path) > 1 else KINDS
            if key in place.holder:
                label = Scalar(section, place.name.span)
                fields = {"name": Pair(label, label), section: Pair(label, place.holder)}
                self.budget.spend_on(place.holder, place.name.span)
                validate(Mapping(label.span, fields), "ruleset", self.findings)
                defined[key] = defined[key]._replace(body=place.holder[key])
            elif not any(key in self.root.within(other) for other in namespace):
                del defined[key]
                gone.add(key)
        if gone:
            shown = self.book.joined["show"]
            shown[:] = [node for node in shown if _name(node) not in gone]
        self._touched = {}

    def _define(self) -> None:
        for section in self.root.entries:
            if section not in SECTIONS:
                continue
            defined = self.book.units if section == "units" else self.book.definitions
            for name, body in self.root.within(section):
                path = ("units", name.key) if section == "units" else (name.key,)
                first = None if path in self._replaced else defined.get(name.key)
                new = Definition(section, name, body)
                if first is None or self.names.is_settled(path, first, self.ruleset):
                    self._replaced.discard(path)
                    self.conflicts.settle(path, self.ruleset)
                    defined[name.key] = self.names.replace(path, new)
                else:
                    defined[name.key] = self.names.define_again(path, new, first)


def _name(node: Node) -> str | None:
    return node.key if isinstance(node, Scalar) else None


def _owner_of_alias(name: Scalar, defined: dict[str, Definition], budget: Budget) -> str | None:
    for definition in defined.values():
        aliases = nodes.listed(nodes.long_form(definition.body, "").get("aliases"))
        budget.spend(5 * len(aliases), name.span)
        if name.key in map(_name, aliases):
            return definition.name.text
    return None


def _require_like(place: Place, value: Node) -> None:
    if not (isinstance(value, Broken) or (isinstance(value, Mapping) and "like" in value)):
        message = "An added outcome must say what it is `like`, so the rules know what follows."
        other = next(reversed(place.holder.entries.values())).name.text
        hint = f"Write `{{when: …, like: {other}}}`."
        raise RulesError("missing-key", message, place.name.span, hint)


def _refuse_value_as_type(place: Place, value: Node) -> None:
    """`grit: 3` reads as giving a value, and is short for `grit: {type: 3}`."""
    if isinstance(value, Scalar) and _A_VALUE.match(value.key):
        (key,) = place.shape.keys_holding("value")
        message = f"A value on its own here is the type of `{place.spelling}`, and this is no type."
        hint = f"Write `{place.spelling}.{key}: {value.text}`."
        raise RulesError("wrong-shape", message, value.span, hint)
