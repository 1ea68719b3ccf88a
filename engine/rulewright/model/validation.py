"""Errors for values that both the checker and play can meet."""

from typing import Any

from rulewright.base.errors import GivenError, PlayError
from rulewright.base.limits import Limits
from rulewright.base.names import suggest
from rulewright.base.spans import Span
from rulewright.model.definitions import Slot
from rulewright.model.display import shown
from rulewright.model.expressions import Const, Variable
from rulewright.values.dice import KEEPS, Term


def check_term(term: Term, span: Span, limits: Limits) -> None:
    die = term.die
    if term.number > limits.dice:
        raise limits._passed("dice", span)
    if die.sides > limits.faces:
        raise limits._passed("faces", span)
    if term.number < 0:
        raise PlayError("bad-dice", f"Nobody can roll {term.number} dice.", span)
    if die.sides < 1:
        raise PlayError("bad-dice", f"No die has {die.sides} faces.", span)
    for suffix in term.suffixes:
        if suffix.kind in KEEPS and suffix.number < 0:
            raise PlayError("bad-dice", f"Nobody can keep or drop {suffix.number} dice.", span)
        telling = (die.lowest, die.highest, max(die.lowest, min(die.highest, suffix.number)))
        if suffix.kind == "rr" and all(map(suffix.holds, telling)):
            message = f"`{suffix}` would reroll a {die} for ever."
            raise PlayError("bad-dice", message, span, "Leave a face that is not rerolled.")


def refuse_outside(
    owner: Slot | Variable, value: Any, low: Any, high: Any, at: Span | None
) -> None:
    if low is not None and value < low:
        limit = f"at least {shown(low, owner.type)}"
    elif high is not None and value > high:
        limit = f"at most {shown(high, owner.type)}"
    else:
        return
    message = f"`{owner.name}` must be {limit}, not {shown(value, owner.type)}."
    raise GivenError("out-of-bounds", message, at)


def within_fixed_bounds(value: Any, owner: Slot | Variable, at: Span | None = None) -> Any:
    """The value, if it is within those of its owner's bounds that are constant."""
    refuse_outside(owner, value, *fixed_bounds(owner), at)
    return value


def fixed_bounds(owner: Slot | Variable) -> tuple[Any, Any]:
    low, high = (b.value if isinstance(b, Const) else None for b in (owner.low, owner.high))
    return low, high


def no_such_character(name: str, present: list[str], span: Span | None = None) -> GivenError:
    message = f"Nobody called `{name}` is in the party."
    return GivenError("unknown-character", message, span, suggest(name, present))


def joined_twice(name: str, span: Span | None) -> GivenError:
    return GivenError("defined-twice", f"`{name}` is in the party already.", span)


def whose_dice(span: Span | None) -> GivenError:
    message = "A plain list of dice is for one character, and this concerns several."
    return GivenError("whose-dice", message, span, "Give each one's faces under their name.")
