"""Answers formulas for given values, without a game."""

import ast
import math
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Any, Protocol, TypeAlias

from rulewright.base.errors import RulewrightError
from rulewright.compiling import templates as py
from rulewright.compiling.inlining import (
    MOST_ITEMS,
    Held,
    Names,
    ShortcutWriter,
    UnusualError,
    modest,
)
from rulewright.compiling.layout import place
from rulewright.compiling.program import Batch
from rulewright.given.values import Givens
from rulewright.model.definitions import Slot
from rulewright.model.display import to_python
from rulewright.model.expressions import Const, Expr
from rulewright.model.types import FLAG, TEXT, ListOf, Number, Type, members, spellings
from rulewright.playing.evaluator import Evaluator, Question
from rulewright.playing.initializer import Initializer, has_moving_bounds

Given: TypeAlias = Mapping[str, Any]

_SMALL = 2**30 - 1

_QUERY = """
def query(given=None):
    if type(given) is DICT:
        try:
            left = len(given)
            READING
            if left: OTHERS(given)
            BODY
            return ANSWERS
        except ANYTHING:
            pass
    return ORDINARY(given)
"""
_READING = """
if KEY in given:
    left -= 1
    NAME = given[KEY]
    READ
else:
    NAME = USUAL
"""
_NUMBER = "if type(NAME) is not int or not LOW <= NAME <= HIGH: NAME = SLOWLY(NAME)"
_FLAG = "if NAME is not True and NAME is not False: NAME = SLOWLY(NAME)"
_WORD = "NAME = WORDS[NAME] if type(NAME) is STR and NAME in WORDS else SLOWLY(NAME)"
_WORDS = """
if type(NAME) is LIST and len(NAME) <= MOST:
    items = []
    for t in NAME:
        if type(t) is not STR or t not in WORDS:
            items = SLOWLY(NAME)
            break
        items.append(WORDS[t])
    NAME = tuple(items)
else:
    NAME = SLOWLY(NAME)
"""


class Answering(Protocol):
    def __call__(self, given: Given | None = None) -> tuple[Any, ...]: ...


class Query:
    def __init__(self, evaluator: Evaluator, questions: list[Question]) -> None:
        self.evaluator = evaluator
        self.questions = questions
        self.givens = Givens(evaluator.model)
        wanted = 0
        for question in questions:
            wanted |= question.slots
        self.initializer = Initializer(evaluator, wanted)

    def answer(self, given: Given | None = None) -> tuple[Any, ...]:
        evaluator, units = self.evaluator, self.evaluator.model.units
        frame = self.initializer.frame(self.givens.values({} if given is None else given))
        return tuple(
            to_python(evaluator.answer(one, frame), one.expr.type, units) for one in self.questions
        )

    def quickest(self) -> Answering:
        """As `answer`, by a shortcut where the rules allow one."""
        with suppress(UnusualError, RulewrightError, RecursionError):
            return self._shortcut()
        return self.answer

    def _shortcut(self) -> Answering:
        initializer, batch = self.initializer, Batch(self.evaluator.program)
        slots = [slot for slot in self.evaluator.model.slots if slot.slots & initializer.wanted]
        if initializer.computed or initializer.marks or any(map(has_moving_bounds, slots)):
            raise UnusualError
        usual, held = initializer.frame({}), {slot: Held(batch.fresh("v")) for slot in slots}
        reading = [
            statement
            for slot in slots
            for statement in self._reading(batch, slot, held[slot].name, usual[place(slot)])
        ]
        writer = ShortcutWriter(batch, Names(held.items()))
        answers = [
            self._outward(batch, one.expr, writer.code(writer.value(one.expr, {})))
            for one in self.questions
        ]
        read = {slot.name for slot in slots if not slot.is_hidden}
        (definition,) = py.block(
            _QUERY,
            READING=reading,
            BODY=writer.opening + writer.body,
            ANSWERS=py.items(answers),
            DICT=batch.constant(dict),
            ANYTHING=batch.constant(Exception),
            OTHERS=batch.constant(partial(self._check_others, read)),
            ORDINARY=batch.constant(self.answer),
        )
        return batch.finish(batch.add(definition))

    def _reading(self, batch: Batch, slot: Slot, name: ast.expr, usual: Any) -> list[ast.stmt]:
        start = batch.constant(modest(usual))
        if slot.is_hidden:
            return py.block("NAME = USUAL", NAME=name, USUAL=start)
        if usual is None:
            start = py.formula("given[KEY]", KEY=batch.constant(slot.name))
        template, holes = self._quick_way(slot)
        holes |= {"SLOWLY": lambda given: modest(self.givens.bounded(given, slot))}
        read = py.block(template, NAME=name, **{k: batch.constant(v) for k, v in holes.items()})
        return py.block(_READING, KEY=batch.constant(slot.name), NAME=name, READ=read, USUAL=start)

    def _quick_way(self, slot: Slot) -> tuple[str, dict[str, Any]]:
        """A template that reads the plainest form of a value, and leaves the rest to `Givens`."""
        kind = slot.type
        if isinstance(kind, Number):
            low, high = (
                one.value if isinstance(one, Const) else None for one in (slot.low, slot.high)
            )
            return _NUMBER, {
                "LOW": -_SMALL if low is None else max(-_SMALL, math.ceil(low)),
                "HIGH": _SMALL if high is None else min(_SMALL, math.floor(high)),
            }
        if isinstance(kind, ListOf):
            most = min(MOST_ITEMS, self.evaluator.model.limits.list_items)
            return _WORDS, {"WORDS": self._words(kind.item), "STR": str, "LIST": list, "MOST": most}
        return (_FLAG, {}) if kind == FLAG else (_WORD, {"WORDS": self._words(kind), "STR": str})

    def _words(self, kind: Type | None) -> dict[str, Any]:
        words = (*(members(kind) or ()), *spellings(kind))
        return {word: self.givens.read(word, kind or TEXT, word) for word in words}

    def _check_others(self, read: set[str], given: Given) -> None:
        """What the formulas do not read must still be right."""
        others = self.givens.values({name: one for name, one in given.items() if name not in read})
        if any(slot.slots & self.initializer.wanted or has_moving_bounds(slot) for slot in others):
            raise UnusualError

    def _outward(self, batch: Batch, expr: Expr, code: ast.expr) -> ast.expr:
        kind = expr.type
        if kind in (FLAG, TEXT):
            return code
        convert = batch.constant(partial(to_python, kind=kind, units=self.evaluator.model.units))
        if isinstance(kind, Number) and not kind.unit.parts:
            return py.formula("t if type(t := IT) is int else CONVERT(t)", IT=code, CONVERT=convert)
        return py.call(convert, code)
