"""Dice in formulas, with their suffixes and their unit."""

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from rulewright.base.errors import RulesError
from rulewright.base.offers import offer, offering
from rulewright.base.spans import Span
from rulewright.checking.context import Context, require_typed
from rulewright.checking.formulas.arithmetic import Hint, literal_unit
from rulewright.model.expressions import Const, Expr, Roll, walk
from rulewright.model.types import INTEGER, ListOf, Number, described
from rulewright.model.validation import check_term
from rulewright.syntax import tree

if TYPE_CHECKING:
    from rulewright.checking.formulas.scope import Scope

_LETTER_AT_END = re.compile(r"(.*[\d)%!])([a-z])", re.I)
_SUFFIXES = {
    "l": " To drop the lowest die, write `{0}dl1`, and to keep only that, `{0}kl1`.",
    "h": " To drop the highest die, write `{0}dh1`, and to keep only that, `{0}kh1`.",
    "s": " To count the dice that show 5 or more, write `{0}cs>=5`. Dice need no sorting.",
}


def roll(scope: "Scope", node: tree.Dice, hint: Hint) -> Expr:
    def whole(number: tree.Formula | None, usual: int) -> Expr:
        return scope.expect(number, INTEGER) if number else Const(INTEGER, node.span, usual)

    count, sides = whole(node.count, 1), whole(node.sides, 0) if node.sides else None
    suffixes = [
        (suffix.kind, suffix.comparison, whole(suffix.number, 0)) for suffix in node.suffixes
    ]
    require_typed(count, sides, *(number for _, _, number in suffixes))
    for suffix, following in zip(node.suffixes, node.suffixes[1:], strict=False):
        if suffix.kind == "cs":
            message = "`cs` counts the dice that pass, so nothing can come after it."
            raise RulesError("bad-dice", message, following.span, "Put the `cs` last.")
    result = Roll(INTEGER, node.span, count, sides, suffixes, scope.owner)
    if term := result.fixed_term:
        check_term(term, node.span, scope.context.model.limits)
    if digit_dice(node) and node is not scope.whole_roll:
        warn_of_digit_dice(scope.context, node)
    if node.unit is None:
        return result
    kind = Number(literal_unit(node, hint))
    is_wanted = isinstance(hint, Number) and hint.unit.difference().matches(kind.unit.difference())
    # Nobody keeps, drops or sorts a single die.
    if not is_wanted and not (isinstance(count, Const) and count.value == 1):
        _warn_of_suffix(scope, node, kind)
    return replace(result, type=kind)


def faces(scope: "Scope", node: tree.Formula, span: Span, hint: Hint) -> Expr:
    dice = scope.check(node, hint.item if isinstance(hint, ListOf) else None)
    require_typed(dice)
    if not isinstance(dice, Roll) or dice.faces:
        message = "`faces` takes one term of dice, such as `6d6` or `(level)d10`."
        advice = "Join several pools with `+`, as in `faces(2d6) + faces(d8)`."
        pools = [part for part in walk([dice]) if isinstance(part, Roll)]
        if len(pools) == 1 and not pools[0].faces:
            advice = f"Alter each die as in `[f + 1 for f in faces({pools[0].span.text})]`."
        elif dice.type == INTEGER and not pools:
            advice = f"For that many dice, give their sides too: `({node.span.text})d6`."
        raise RulesError("bad-arguments", message, node.span, advice)
    if any(kind == "cs" for kind, _, _ in dice.suffixes):
        message = "`cs` gives a count, so there are no faces left to list."
        advice = "Leave out `faces`, or count as in `count(f for f in faces(6d6) if f >= 5)`."
        raise RulesError("bad-dice", message, node.span, advice)
    return replace(dice, type=ListOf(dice.type), span=span, faces=True)


def digit_dice(node: tree.Formula) -> int:
    """How many d6 a book means by these dice, if they are `d66` or `d666`."""
    sides = node.sides if isinstance(node, tree.Dice) else None
    return (
        len(str(sides.value)) if isinstance(sides, tree.Number) and sides.value in (66, 666) else 0
    )


def warn_of_digit_dice(context: Context, node: tree.Dice) -> None:
    sixes = "6" * digit_dice(node)
    digits = "100 * d6 + " * (len(sixes) > 2) + "10 * d6 + d6"
    message = f"Here `d{sixes}` is one die with {sixes} faces. Books mean a d6 for each digit."
    hint = f"Write `{digits}` for that, or `d({sixes})` for the one die."
    hint = offering(hint, [f"({digits})", f"d({sixes})"])
    context.findings.warn("digit-dice", message, node.span, hint)


def _warn_of_suffix(scope: "Scope", node: tree.Dice, kind: Number) -> None:
    """A letter right after dice is a suffix in other tools, and here a unit."""
    found = _LETTER_AT_END.fullmatch(node.span.text)
    if found and scope.context.model.units.parse(found[2]) == node.unit:
        dice, letter = found.groups()
        message = f"The `{letter}` is read as a unit, so `{found[0]}` is {described(kind)}."
        hint = offer("If that is meant, write `{}`.", f"{dice} {letter}")
        hint += _SUFFIXES.get(letter.lower(), "").format(dice)
        scope.context.findings.warn("dice-with-unit", message, node.span, hint)
