"""The built-in functions. One row says how each is typed, computed, and worded in the handbook."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from rulewright.model import operations as ops
from rulewright.model.expressions import Fold
from rulewright.model.operation_parts import Operation


@dataclass(frozen=True)
class OfNumbers:
    """Takes numbers of one kind, and gives one in their unit."""

    operation: Operation
    readings: bool
    """Whether it makes sense for temperatures, and not only for their differences."""
    whole: bool
    """Whether whole numbers always give a whole number."""


@dataclass(frozen=True)
class OfList:
    """Takes a list, or `value for item in list`."""

    fold: Fold
    values: Literal["numbers", "amounts", "flags", "anything", "items"]
    """`amounts` are numbers but not temperatures. The result has their type, or is a count."""


Signature: TypeAlias = OfNumbers | OfList | Literal["rounding", "shift", "base", "faces", "pick"]


class Form(NamedTuple):
    """One way to call a function."""

    usage: str
    """Its arguments, as a hint shows them."""
    signature: Signature
    words: str
    """For the handbook. `{0}` is the first argument, and `{all}` lists them all."""
    each_words: str = ""
    """For `value for item in list`, with `{value}` and `{items}`."""
    more_words: str = ""
    """For more arguments than `usage` shows. Without it, no more are allowed."""
    shorter_words: Sequence[str] = ()
    """In place of `each_words`, the first of these that can be filled. `{predicate}` is as in
    `is dead`, `{relative}` as in `whose cold is 3`, and `{column}` as in `weight`."""
    is_noun: bool = False
    """Whether `words` can stand in a comparison without brackets."""

    @property
    def arity(self) -> int:
        return len(self.usage.split(", "))


class Function(NamedTuple):
    name: str
    forms: Sequence[Form]
    other_names: Sequence[str] = ()
    """What other tools call it, for a hint."""

    def form(self, count: int) -> Form | None:
        """The form that takes so many arguments."""
        for form in self.forms:
            if count == form.arity or (count > form.arity and form.more_words):
                return form
        return None


def _extreme(name: str, operation: Operation, stem: str) -> Function:
    numbers = OfNumbers(operation, readings=True, whole=True)
    of_list = OfList(Fold("collect", operation, name), "numbers")
    each = f"the {stem}est of {{value}}, taken for each {{items}}"
    short = [f"the {stem}est {{column}} among the {{items}}"]
    forms = [
        Form("a, b", numbers, f"the {stem}er of {{all}}", more_words=f"the {stem}est of {{all}}"),
        Form("a_list", of_list, f"the {stem}est of {{0}}", each, shorter_words=short),
    ]
    return Function(name, forms)


def _rounding(name: str, to_whole: str, to_step: str, *other_names: str) -> Function:
    forms = [
        Form("x", "rounding", f"{{0}} rounded {to_whole}"),
        Form("x, step", "rounding", f"{{0}} rounded {to_step} multiple of {{1}}"),
    ]
    return Function(name, forms, other_names)


def _over_list(
    name: str, signature: OfList, words: str, each: str, short: str, *other_names: str
) -> Function:
    form = Form("a_list", signature, words, each, shorter_words=[short] if short else [])
    return Function(name, [form], other_names)


def _over_flags(name: Literal["any", "all"], how_many: str, *more: str) -> Function:
    each, short = f"for {how_many} {{items}}, {{value}}", f"{how_many} {{items}} {{predicate}}"
    form = Form("a_list", OfList(Fold(name), "flags"), f"{name} of {{0}} are yes", each)
    return Function(name, [form._replace(shorter_words=(short, *more))])


_ABS = OfNumbers(Operation(lambda at, x: abs(x), "linear", "flat"), readings=False, whole=True)
_COUNT = OfList(Fold("count"), "anything")
_CLAMP = OfNumbers(ops.clamp, readings=True, whole=True)

_ROWS = [
    _extreme("min", ops.smallest, "small"),
    _extreme("max", ops.largest, "larg"),
    Function("abs", [Form("x", _ABS, "{0} without its sign")]),
    Function("clamp", [Form("x, low, high", _CLAMP, "{0}, but at least {1} and at most {2}")]),
    _rounding("floor", "down", "down to a", "int", "rounddown", "round_down"),
    _rounding("ceil", "up", "up to a", "ceiling", "roundup", "round_up"),
    _rounding("round", "to the nearest whole number", "to the nearest"),
    _rounding("trunc", "toward zero", "toward zero to a"),
    Function("base", [Form("name", "base", "{0} before effects", is_noun=True)]),
    _over_list(
        "sum",
        OfList(Fold("sum"), "amounts"),
        "the total of {0}",
        "the total of {value}, taken for each {items}",
        "the total {column} of the {items}",
        "total",
    ),
    Function(
        "count",
        [Form("a_list", _COUNT, "the number of items in {0}", is_noun=True)],
        ("len", "length"),
    ),
    _over_flags("any", "at least one", "there is at least one {items} {relative}"),
    _over_flags("all", "every"),
    _over_list(
        "first",
        OfList(Fold("first", ops.only, "first"), "items"),
        "the first of {0}",
        "{value}, taken for the first {items}",
        "",
    ),
    Function(
        "pick",
        [Form("a_list", "pick", "an item picked at random from {0}")],
        ("choice", "choose", "random", "draw"),
    ),
    Function("faces", [Form("3d6", "faces", "the faces of {0}")]),
    Function("shift", [Form("x, places", "shift", "{0} moved on by {1} places")]),
]
FUNCTIONS = {function.name: function for function in _ROWS}

RESERVED = frozenset(
    "min max abs clamp floor ceil round trunc base sum count any all shift".split()  # noqa: SIM905
)
"""The functions of format 1. This never grows: a definition hides any later function."""
