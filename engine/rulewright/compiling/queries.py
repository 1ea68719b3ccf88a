"""Compiles a query: one function that reads the plainest given values and answers in line."""

import ast
import math
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from rulewright.base.limits import Limits
from rulewright.compiling import templates as py
from rulewright.compiling.inlining import MOST_ITEMS, Held, InlineWriter, Names, require_small
from rulewright.compiling.program import Batch, Function, Program
from rulewright.model.definitions import Slot
from rulewright.model.display import to_python
from rulewright.model.expressions import Expr
from rulewright.model.types import FLAG, ListOf, Number, Type, members, spellings
from rulewright.model.validation import fixed_bounds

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


class Fallbacks(NamedTuple):
    """What the compiled query calls for whatever it cannot do itself."""

    read: Callable[[Any, Slot], Any]
    """Reads a given value in any form."""
    check_others: Callable[[Any], None]
    """Checks the given values that the formulas do not read."""
    answer: Function


def compile_query(
    program: Program, starts: dict[Slot, Any], formulas: list[Expr], fallbacks: Fallbacks
) -> Function:
    """`starts` has each slot that the formulas read, with its value where none is given."""
    batch = Batch(program)
    held = {slot: Held(batch.fresh("v")) for slot in starts}
    reading = [
        statement
        for slot, start in starts.items()
        for statement in _reading(batch, slot, held[slot].name, start, fallbacks)
    ]
    writer = InlineWriter(batch, Names(held.items()))
    answers = [_for_app(batch, expr.type, writer.code(writer.value(expr, {}))) for expr in formulas]
    (definition,) = py.block(
        _QUERY,
        READING=reading,
        BODY=writer.preamble + writer.body,
        ANSWERS=py.items(answers),
        DICT=batch.constant(dict),
        ANYTHING=batch.constant(Exception),
        OTHERS=batch.constant(fallbacks.check_others),
        ORDINARY=batch.constant(fallbacks.answer),
    )
    return batch.finish(batch.add(definition))


def _reading(
    batch: Batch, slot: Slot, name: ast.expr, usual: Any, fallbacks: Fallbacks
) -> list[ast.stmt]:
    start = batch.constant(require_small(usual))
    if slot.is_hidden:
        return py.block("NAME = USUAL", NAME=name, USUAL=start)
    if usual is None:
        start = py.formula("given[KEY]", KEY=batch.constant(slot.name))
    template, holes = _plainest_form(slot, batch.program.model.limits)
    holes |= {
        "SLOWLY": lambda given: require_small(fallbacks.read(given, slot)),
        "STR": str,
        "LIST": list,
    }
    read = py.block(template, NAME=name, **{key: batch.constant(holes[key]) for key in holes})
    return py.block(_READING, KEY=batch.constant(slot.name), NAME=name, READ=read, USUAL=start)


def _plainest_form(slot: Slot, limits: Limits) -> tuple[str, dict[str, Any]]:
    """A template that reads the plainest form of a value, and leaves the rest to `SLOWLY`."""
    kind = slot.type
    if isinstance(kind, Number):
        low, high = fixed_bounds(slot)
        return _NUMBER, {
            "LOW": -_SMALL if low is None else max(-_SMALL, math.ceil(low)),
            "HIGH": _SMALL if high is None else min(_SMALL, math.floor(high)),
        }
    item = kind.item if isinstance(kind, ListOf) else kind
    by_key = members(item) or {}
    words = by_key | dict(zip(spellings(item), by_key.values(), strict=True))
    words = {word: value for word, value in words.items() if len(word) <= limits.text_length}
    if isinstance(kind, ListOf):
        return _WORDS, {"WORDS": words, "MOST": min(MOST_ITEMS, limits.list_items)}
    return (_FLAG, {}) if kind == FLAG else (_WORD, {"WORDS": words})


def _for_app(batch: Batch, kind: Type, code: ast.expr) -> ast.expr:
    if kind == FLAG:
        return code
    convert = batch.constant(partial(to_python, kind=kind, units=batch.program.model.units))
    if isinstance(kind, Number) and not kind.unit.parts:
        return py.formula("t if type(t := IT) is int else CONVERT(t)", IT=code, CONVERT=convert)
    return py.call(convert, code)
