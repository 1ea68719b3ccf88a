"""Lays one ruleset into the book: `remove`, then its own definitions, then `add` and `change`."""

from collections.abc import Callable
from typing import TypeVar

from rulewright.loading.book import JOINED, KINDS, Alteration, Book, Definition, Path, Ruleset
from rulewright.loading.conflicts import Conflicts
from rulewright.loading.nodes import (
    Before,
    Broken,
    Entry,
    Items,
    Mapping,
    Node,
    Scalar,
    items_of,
    listed,
    mapping,
    scalar,
)
from rulewright.loading.places import Place, Walker, Words, split
from rulewright.loading.previous import PROSE, following
from rulewright.loading.schema import validate
from rulewright.loading.shapes import Collection, Open, Record, shape_of
from rulewright.values.errors import AlreadyReportedError, Findings, RulesError
from rulewright.values.names import suggest

T = TypeVar("T")
Act = Callable[[Place], None]

_USUAL = {"add": "0", "multiply": "1", "when": "yes", "while": "yes"}


class Layer:
    def __init__(
        self, book: Book, ruleset: Ruleset, conflicts: Conflicts, findings: Findings
    ) -> None:
        self.book = book
        self.ruleset = ruleset
        self.root = ruleset.document.root
        self.conflicts = conflicts
        self.findings = findings
        self.walker = Walker()
        self._touched: dict[Path, Place] = {}
        self._orders: dict[Path, dict[str, int]] = {}
        """Where each key stood before a removal, so that one put back keeps its place."""
        self._replaced: set[Path] = set()

    def lay(self) -> None:
        for path in items_of(self.root.get("remove")):
            with self.findings.collecting():
                self._follow("remove", scalar(path, "a path"), self._remove)
        self._write_back()
        self._define()
        for verb, act in (("add", self._add), ("change", self._change)):
            for path, value in self.root.within(verb):
                with self.findings.collecting():
                    self._follow(verb, path, lambda place: act(place, value))  # noqa: B023
            self._write_back()
        for key in JOINED:
            self.book.joined[key] += items_of(self.root.get(key))

    # Finding the place.

    def _follow(self, verb: str, path: Scalar, act: Act) -> None:
        first, *rest = split(path)
        if first.key in JOINED and first.key not in self.book.definitions:
            return self._alter_joined(verb, first, rest, act)
        is_unit = first.key == "units" and "units" not in self.book.definitions
        if (
            is_unit
            and not rest
            and isinstance(units := self.root.within(verb).get("units"), Mapping)
        ):
            for name, value in units:
                alter = self._add if verb == "add" else self._change
                self._walk(verb, self._top(name, True), [], lambda at: alter(at, value))  # noqa: B023
            return None
        if is_unit and rest:
            first, *rest = rest
        return self._walk(verb, self._top(first, is_unit), rest, act)

    def _top(self, name: Scalar, is_unit: bool) -> Place:
        """A definition, as the one entry of a mapping that stands for its section."""
        path = ("units", name.key) if is_unit else (name.key,)
        definition = (self.book.units if is_unit else self.book.definitions).get(name.key)
        if path in self._touched:
            place = self._touched[path]
            return Place(place.holder, place.within, name, place.shape, path, place.spelling)
        holder, spelling = Mapping(name.span), ("units." if is_unit else "") + name.text
        if definition is None:
            return Place(holder, Collection("definition", None), name, None, path, spelling)
        holder.entries[name.key] = Entry(definition.name, definition.body)
        shape = shape_of(definition.section, definition.body)
        spelling = spelling.removesuffix(name.text) + definition.name.text
        place = Place(holder, Collection("definition", shape), name, shape, path, spelling)
        self._touched[path] = place
        return place

    def _walk(self, verb: str, place: Place, words: Words, act: Act) -> None:
        if place.value is None and isinstance(place.within, Collection):
            is_new = verb == "add" and not words and place.within.noun != "definition"
            if not is_new:
                return self._absent(verb, place)
        if not words:
            return act(place)
        word, rest = self.walker.next_word(place, words)
        for inner in self.walker.children(place, word):
            self._walk(verb, inner, rest, act)
        return None

    def _absent(self, verb: str, place: Place) -> None:
        """What another house rule has removed is a conflict, and no slip of the pen."""
        rivals = self.conflicts.rivals(place.path, self.ruleset)
        if removals := [one for one in rivals if one.verb == "remove"]:
            self.conflicts.clash(removals, self._alteration(verb, place, None, None))
        elif isinstance(place.within, Collection) and place.within.noun == "definition":
            raise self._unknown_definition(verb, place)
        else:
            raise place.missing()

    def _unknown_definition(self, verb: str, place: Place) -> RulesError:
        name, is_unit = place.name, len(place.path) > 1
        defined = self.book.units if is_unit else self.book.definitions
        hint = suggest(name.text, [one.name.text for one in defined.values()], most=0)
        if name.key in KINDS:
            hint = f"A path starts with a definition's name, so leave out `{name.text}`."
        elif not self.ruleset.bases and self.ruleset is self.book.rulesets[0]:
            hint = "Name the ruleset that this one alters, under `extends`."
        elif name.key in self.book.units and not is_unit:
            hint = f"Write `units.{name.text}`."
        elif verb != "remove":
            hint = hint or "A new definition goes in a section of its own, such as `rules`."
        message = (
            f"There is no {'unit' if is_unit else 'definition'} called `{name.text}` to alter."
        )
        return RulesError("unknown-path", message, name.span, hint)

    def _alter_joined(self, verb: str, name: Scalar, rest: Words, act: Act) -> None:
        if rest or verb == "add":
            hint = f"To add to it, give this file a `{name.text}` of its own."
            message = f"`{name.text}` can only be changed or removed as a whole."
            raise RulesError("unknown-path", message, name.span, hint)
        holder, old = Mapping(name.span), self.book.joined[name.key]
        holder.entries[name.key] = Entry(name, Items(old[:], old[0].span if old else name.span))
        act(Place(holder, None, name, None, (name.key,), name.text))
        self.book.joined[name.key] = listed(holder.get(name.key))

    def _alteration(
        self, verb: str, place: Place, before: Node | None, after: Node | None
    ) -> Alteration:
        return Alteration(
            verb, place.path, place.spelling, self.ruleset, place.name.span, before, after
        )

    def _record(self, verb: str, place: Place, before: Node | None, after: Node | None) -> None:
        alteration = self._alteration(verb, place, before, after)
        self.conflicts.record(alteration)
        self.book.alterations.append(alteration)

    # The three verbs.

    def _remove(self, place: Place) -> None:
        holder, key = place.holder, place.name.key
        if place.value is None:
            return self._absent("remove", place)
        self._record("remove", place, place.value, None)
        self._orders.setdefault(place.path[:-1], {one: n for n, one in enumerate(holder.entries)})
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
        if isinstance(place.shape, Open):
            rows.entries.pop(column, None)
            return
        for name, _ in list(rows):
            self._drop_cells(self.walker.children(place, name)[0], column)

    def _add(self, place: Place, value: Node) -> None:
        within, old = place.within, place.value
        is_top = isinstance(within, Collection) and within.noun == "definition"
        holds_things = isinstance(within, Record) and place.shape is not None
        if isinstance(value, Mapping) and (holds_things or is_top):
            return self._each("add", place, value, self._add)
        if old is not None and not self.conflicts.rivals(place.path, self.ruleset):
            hint = "To alter it, put it under `change`."
            if isinstance(old, Items):
                hint = "To lengthen it, put it under `change`, as `[previous, …]`."
            message = f"`{place.spelling}` exists already, so it cannot be added."
            related = [("it stands here", place.holder.place(place.name.key))]
            raise RulesError("already-exists", message, place.name.span, hint, related)
        self._record("add", place, None, value)
        place.put(value)
        entries = place.holder.entries
        if place.path in self._replaced:
            place.holder.entries = _in_order(entries, self._orders[place.path[:-1]])
        elif isinstance(within, Collection) and within.noun == "outcome":
            self._put_outcome_first(place, value)
        return None

    def _put_outcome_first(self, place: Place, value: Node) -> None:
        entries, mine = place.holder.entries, self.ruleset.document.source
        added = {key: one for key, one in entries.items() if one.name.span.source is mine}
        place.holder.entries = {
            k: v for k, v in added.items() if (*place.path[:-1], k) not in self._replaced
        } | entries
        if not (isinstance(value, Broken) or (isinstance(value, Mapping) and "like" in value)):
            message = "An added outcome must say what it is `like`, so the rules know what follows."
            other = next(reversed(place.holder.entries.values())).name.text
            hint = f"Write `{{when: …, like: {other}}}`."
            raise RulesError("missing-key", message, place.name.span, hint)

    def _change(self, place: Place, value: Node) -> None:
        shape = place.shape
        if isinstance(value, Broken):
            raise AlreadyReportedError
        if shape is None or (place.path[-1] in ("key", "roll") and not isinstance(value, Mapping)):
            return self._replace(place, value)
        if isinstance(shape, Record) and shape.short and not isinstance(value, Mapping):
            (inner,) = self.walker.children(place, Scalar(shape.short, place.name.span))
            return self._replace(inner, value)
        held = place.value if isinstance(place.value, Mapping) else Mapping(value.span)
        example = next((name.text for name, _ in held if name.key not in PROSE), "…")
        what = f"keys with values, such as `{{{example}: …}}`"
        return self._each("change", place, mapping(value, what), self._change)

    def _each(
        self, verb: str, place: Place, values: Mapping, alter: Callable[[Place, Node], None]
    ) -> None:
        self.walker.opened(place).damaged |= values.damaged
        for name, value in values:
            with self.findings.collecting():
                is_row = isinstance(place.shape, Collection | Open)
                words = [name] if is_row and name.key in self.walker.opened(place) else split(name)
                self._walk(verb, place, words, lambda at: alter(at, value))  # noqa: B023

    def _replace(self, place: Place, value: Node) -> None:
        old, path = place.value, place.path
        if not (isinstance(place.within, Record) and path[-1] in PROSE):
            join = "or" if path[0] in JOINED else "and" if path[-1] == "requires" else ""
            usual = _USUAL.get(path[-2] if isinstance(place.within, Open) else path[-1])
            value = following(value, Before(old, join, usual))
        self._record("change", place, old, value)
        place.put(value)

    # The book.

    def _write_back(self) -> None:
        """Puts the altered definitions in the book, once they have been held against the schema."""
        for path, place in self._touched.items():
            defined, key = self.book.units if len(path) > 1 else self.book.definitions, path[-1]
            section = defined[key].section
            if key in place.holder:
                label = Scalar(section, place.name.span)
                fields = {"name": Entry(label, label), section: Entry(label, place.holder)}
                validate(Mapping(label.span, fields), "ruleset", self.findings)
                defined[key] = defined[key]._replace(body=place.holder[key])
            elif not any(
                key in self.root.within(one) for one in (["units"] if len(path) > 1 else KINDS)
            ):
                del defined[key]
                shown = self.book.joined["show"]
                shown[:] = [
                    one for one in shown if not (isinstance(one, Scalar) and one.key == key)
                ]
        self._touched = {}

    def _define(self) -> None:
        for section in self.root.entries:
            if section != "units" and section not in KINDS:
                continue
            defined = self.book.units if section == "units" else self.book.definitions
            for name, body in self.root.within(section):
                path = ("units", name.key) if section == "units" else (name.key,)
                if name.key in defined and path not in self._replaced:
                    self.findings.add(_defined_twice(name, defined[name.key]))
                else:
                    self._replaced.discard(path)
                    defined[name.key] = Definition(section, name, body)


def _in_order(entries: dict[str, T], order: dict[str, int]) -> dict[str, T]:
    return dict(sorted(entries.items(), key=lambda pair: order.get(pair[0], len(order))))


def _defined_twice(name: Scalar, first: Definition) -> RulesError:
    hint = "Give one of them another name."
    if name.span.source is not first.name.span.source:
        hint = f"To alter it, put it under `change`. To replace it, add `remove: {name.text}`."
    related = [(f"the {first.kind} of that name", first.name.span)]
    return RulesError("defined-twice", f"`{name.text}` is defined twice.", name.span, hint, related)
