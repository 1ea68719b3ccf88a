"""Finds the figure that a name or a path stands for, if it is the same throughout every game."""

import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from rulewright.base.errors import Findings, RulewrightError
from rulewright.base.names import name_key, tidy
from rulewright.base.text import Text
from rulewright.checking.context import Context
from rulewright.checking.questions import ask
from rulewright.checking.symbols import Symbols
from rulewright.compiling.layout import Frame
from rulewright.compiling.program import Program
from rulewright.loading.book import Book, Path
from rulewright.loading.house import paths
from rulewright.loading.house.paths import Words
from rulewright.loading.shapes import Shape
from rulewright.loading.yaml.nodes import Mapping, Node, Scalar, long_form
from rulewright.model.constants import Simplifier
from rulewright.model.definitions import Rule, Table
from rulewright.model.dependencies import first_random, slots_read
from rulewright.model.display import shown
from rulewright.model.expressions import Call, Const, Expr, free_variables
from rulewright.model.model import Model
from rulewright.model.prose import amount_in_prose
from rulewright.model.types import UNKNOWN, Number, Type
from rulewright.playing.evaluator import Evaluator
from rulewright.playing.initializer import Initializer
from rulewright.values.quantity import show_duration
from rulewright.values.unit_table import SECOND, UnitSystem
from rulewright.values.units import PLAIN

_LONGEST_PATH = 12
_CLOCK = re.compile(r"\d\d?:\d\d")
_SHARE = re.compile(r"\d+/\d+|\d*[¼-¾⅐-⅞]|[\d.]+ ?%")


class Figure(NamedTuple):
    value: Any
    type: Type
    path: Path = ()
    is_amount: bool = False
    """Whether it is what an effect adds, multiplies by or sets."""
    is_turned: bool = False
    share: str = ""
    """For a plain number that is typed as `1/2` or `50%`, those words."""

    def words(self, system: UnitSystem | None) -> str:
        value, kind = self.value, self.type
        if not isinstance(kind, Number):
            return shown(value, kind, system)
        if kind.unit == SECOND and isinstance(value, int) and value > 0:
            return show_duration(value)
        is_added = self.is_amount and self.path[-2] == "add" and not self.is_turned
        return amount_in_prose(self.share or shown(value, kind, system), with_sign=is_added)


class Found(NamedTuple):
    """What stands at a path. The node is None where a key is left out."""

    node: Node | None
    shape: Shape
    path: Path


def words_of(path: str) -> Words:
    typed = Text.typed(path, "<path>")
    return paths.split(Scalar(typed.text, typed.span))


class FixedFigures:
    def __init__(self, model: Model, book: Book, symbols: Symbols) -> None:
        self.model, self.book, self.symbols = model, book, symbols
        self._simplifier = Simplifier(model.limits)
        self._known: dict[Rule | Node, Figure | None] = {}

    def named(self, written: str, within: Path) -> Figure | None:
        """A path from `within`, a name or a path. A minus before it turns its sign.

        The first comes first, so that no later definition can take over a text's own figure.
        """
        name = re.sub(r"^-\s*", "", written := tidy(written).strip())
        words = _in_own_level(words_of(name), within)
        start = [Scalar(key, words[0].span) for key in within]
        own = self.at([*start, *words]) if within else None
        figure = (own and self.figure_at(own)) or self._defined(name_key(name), words)
        if figure is None or name == written:
            return figure
        if not isinstance(figure.type, Number):
            return None
        return figure._replace(value=-figure.value, is_turned=True, share="")

    def _defined(self, key: str, words: Words) -> Figure | None:
        rule = self.model.names.get(key)
        if not (isinstance(rule, Rule) and rule.kind == "rule" and not rule.parameters):
            found = self.at(words)
            return found and self.figure_at(found)
        figure = self._once(rule, Context(self.model, Findings()).read(rule, rule.span))
        if figure is None or rule.body is None:
            return None
        figure = self._as_written(figure._replace(path=(key,)), rule.body)
        return figure._replace(share="") if rule.final else figure

    def figure_at(self, found: Found) -> Figure | None:
        node, shape, path = found
        if node and shape.short:
            node, shape = long_form(node, shape.short).get(shape.short), shape.inside(shape.short)
        expr = self.symbols.placed.get(node) if node else None
        if (
            expr is None
            and path[0] == "units"
            and isinstance(node, Scalar)
            and shape.role == "value"
        ):
            with suppress(RulewrightError):
                expr = ask(self.model, node.text)
        if node is None or expr is None or (figure := self._once(node, expr)) is None:
            return None
        return self._as_written(figure._replace(path=path, is_amount=shape.role == "amount"), expr)

    def _as_written(self, figure: Figure, expr: Expr) -> Figure:
        """`19:00` stays a time of day, also once a house rule has moved it, and `1/2` a share."""
        if not isinstance(figure.type, Number):
            return figure
        while isinstance(expr, Call) and isinstance(rule := expr.target, Rule) and rule.body:
            expr = rule.body
        formulas = [expr.span.text, *self._replaced.get(figure.path, ())]
        if figure.type.unit.dimension == SECOND.dimension and (
            figure.path[1:] == ("at",) or any(map(_CLOCK.fullmatch, formulas))
        ):
            return figure._replace(type=Number(replace(figure.type.unit, is_clock=True)))
        is_share = figure.type.unit == PLAIN and _SHARE.fullmatch(formulas[0])
        return figure._replace(share=formulas[0]) if is_share else figure

    @cached_property
    def _replaced(self) -> dict[Path, list[str]]:
        """The formulas that stood at each place before a house rule."""
        found = defaultdict(list)
        for change in self.book.alterations:
            if isinstance(change.before, Scalar):
                path = change.path[:-1] if change.path[-1] == "is" else change.path
                found[path].append(change.before.text)
        return found

    def _once(self, place: Rule | Node, expr: Expr) -> Figure | None:
        if place not in self._known:
            self._known[place] = self._fixed(expr)
        return self._known[place]

    def _fixed(self, expr: Expr) -> Figure | None:
        if (
            expr.type is UNKNOWN
            or slots_read([expr])
            or first_random([expr])
            or free_variables(expr)
        ):
            return None
        with suppress(RulewrightError, RecursionError):
            if isinstance(simple := self._simplifier.simplify(expr, {}), Const):
                return Figure(simple.value, expr.type)
            evaluator, frame = self._player
            return Figure(evaluator.answer(evaluator.question(expr), frame), expr.type)
        return None

    @cached_property
    def _player(self) -> tuple[Evaluator, Frame]:
        """One frame for every figure, so that together they stay within the limit on work."""
        evaluator = Evaluator(Program(self.model))
        return evaluator, Initializer(evaluator, 0).frame({})

    def at(self, words: Words) -> Found | None:
        """Follows a path as a house rule writes it."""
        is_unit = words[0].key == "units" and "units" not in self.book.definitions and words[1:]
        if len(words) > _LONGEST_PATH:
            return None
        for name, rest in paths.readings(words[1:] if is_unit else words):
            if definition := (self.book.units if is_unit else self.book.definitions).get(name.key):
                named = None if is_unit else self.model.names[name.key]
                body = self.symbols.bodies.get(named, definition.body) if named else definition.body
                path = ("units", name.key) if is_unit else (name.key,)
                if found := self._inside(Found(body, paths.shape_of(definition), path), rest):
                    return found
        return None

    def _inside(self, here: Found, words: Words) -> Found | None:
        node, shape, path = here
        if not words:
            return here
        holder = long_form(node, shape.short) if node and shape.short else node
        if not (shape.has_keys and isinstance(holder, Mapping)):
            return None
        for name, rest in paths.readings(words):
            key = _level_key(holder, name) if shape.collects("level") else name.key
            if shape.role == "record" and key not in shape.fields:
                continue
            inner = holder.get(key) or self._inherited(path, key)
            if inner or shape.role == "record":
                below = Found(inner, shape.inside(key), (*path, key))
                if found := self._inside(below, rest):
                    return found
        return None

    def _inherited(self, row: Path, column: str) -> Node | None:
        """A cell that its row leaves to `like`, or to the column's default."""
        table = self.model.names.get(row[0])
        if not isinstance(table, Table) or row[1:2] != ("rows",):
            return None
        keys = name_key(", ".join(row[2:]))
        rows = (one for one in table.rows if name_key(one.name) == keys)
        return next((self.symbols.cells.get(one, {}).get(column) for one in rows), None)


def _in_own_level(words: Words, within: Path) -> Words:
    """In the text of level 3, `1-5` means level 3, which a house rule may have set apart."""
    if (
        within[1:2] == ("levels",)
        and within[2:]
        and [word.key for word in words[:2]] == [*within[:2]]
    ):
        own = Scalar(within[2], words[0].span)
        if words[2:] and own.key.isdecimal() and int(own.key) in paths.level_numbers(words[2]):
            return [*words[:2], own, *words[3:]]
    return words


def _level_key(levels: Mapping, label: Scalar) -> str:
    """`3` is within `1-5`, and `1-5` still means level 1 once a house rule has split it."""
    wanted = paths.level_numbers(label)[:1]
    holding = (name.key for name, _ in levels if wanted and wanted[0] in paths.level_numbers(name))
    return label.key if label.key in levels else next(holding, label.key)
