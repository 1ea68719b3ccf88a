"""Errors for values that both the checker and play can meet."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from rulewright.base.errors import GivenError, PlayError
from rulewright.base.limits import Limits
from rulewright.base.names import name_key, suggest
from rulewright.base.spans import Span
from rulewright.model.commands import Command, Do, Expect, Join, RollDice, Set, formulas_of
from rulewright.model.definitions import GM, Column, Named, Slot
from rulewright.model.dependencies import first_own
from rulewright.model.display import shown
from rulewright.model.expressions import Const, Expr, Variable
from rulewright.model.model import Model
from rulewright.model.operation_parts import Site
from rulewright.model.operations import clamp
from rulewright.model.types import FLAG, Number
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
    owner: Slot | Variable | Column, value: Any, low: Any, high: Any, at: Span | None
) -> None:
    if low is not None and value < low:
        limit = f"at least {shown(low, owner.type)}"
    elif high is not None and value > high:
        limit = f"at most {shown(high, owner.type)}"
    else:
        return
    message = f"`{owner.name}` must be {limit}, not {shown(value, owner.type)}."
    raise GivenError("out-of-bounds", message, at)


def bounds_in(column: Column, cells: Sequence[Any]) -> tuple[Any, Any]:
    """Those of a column of state, for an item with these cells."""
    low, high = (cells[b.number] if isinstance(b, Column) else b for b in (column.low, column.high))
    return low, high


def clamp_cells(
    cells: list[Any], columns: list[Column], at: Site, spend: Callable[[int], None]
) -> None:
    """Holds an item's cells to their bounds, again while one that bounds another has moved."""
    for _ in columns:
        spend(1 + len(cells) // 2)
        before = cells.copy()
        for column in columns:
            if column.low is not None or column.high is not None:
                (low, high), now = bounds_in(column, cells), cells[column.number]
                low = min(now, high) if low is None else low
                high = max(now, low) if high is None else high
                cells[column.number] = clamp.apply(at, now, low, high)
        if cells == before:
            return


def within_fixed_bounds(value: Any, owner: Slot | Variable, at: Span | None = None) -> Any:
    """The value, if it is within those of its owner's bounds that are constant."""
    refuse_outside(owner, value, *fixed_bounds(owner), at)
    return value


def fixed_bounds(owner: Slot | Variable) -> tuple[Any, Any]:
    low, high = (b.value if isinstance(b, Const) else None for b in (owner.low, owner.high))
    return low, high


def no_such_character(name: str, present: Iterable[str], span: Span | None = None) -> GivenError:
    message = f"Nobody called `{name}` is in the party."
    hint = suggest(name, present) if present else "Have them join first."
    return GivenError("unknown-character", message, span, hint)


def joined_twice(name: str, span: Span | None) -> GivenError:
    return GivenError("defined-twice", f"`{name}` is in the party already.", span)


def whose_dice(span: Span | None) -> GivenError:
    message = "A plain list of dice is for one character, and this concerns several."
    return GivenError("whose-dice", message, span, "Give each one's faces under their name.")


def refuse_misdirected(
    model: Model, command: Command, *, for_gm: bool, places: dict[str, Span] | None = None
) -> None:
    """Shared things are for the whole game, and own things for characters.

    `places` has where `who` and `when`, or the names of those who join, are written.
    """
    places = places or {}
    choice = "who" if command.who else "when" if command.when else None
    if isinstance(command, Join):
        for name, values in command.members.items():
            if model.shares and name_key(name) == name_key(GM):
                message = f"These rules share things, so `{GM}` is the name of the game itself."
                at = places.get(name, command.span)
                raise GivenError("reserved-name", message, at, "Choose another name.")
            for slot in (slot for slot in values if slot.shared):
                message = f"`{slot.name}` is shared, so {name} cannot join with a value for it."
                hint = "Give it to the whole game, with `given` at the start or with `set`."
                raise GivenError("shared-for-one", message, values[slot][1] or command.span, hint)
    named: list[Named] = [*command.slots] if isinstance(command, Set) else []
    named += [command.action] if isinstance(command, Do) else []
    for shared in (definition for definition in named if definition.shared and choice):
        message = f"`{shared.name}` is shared, so it is for the whole game and takes no `{choice}`."
        at = places.get(str(choice), command.span)
        raise GivenError("shared-for-one", message, at, f"Leave `{choice}` out.")
    if for_gm and not isinstance(command, RollDice | Expect):
        message = f"`{GM}` is no character, and can only roll, expect and explain."
        hint = "Name a character under `who`, or leave it out for everybody."
        raise GivenError("unknown-character", message, places.get("who", command.span), hint)
    if for_gm:
        refuse_own(formulas_of(command))


def refuse_own(formulas: list[Expr]) -> None:
    """For formulas that are asked of the game itself."""
    if own := first_own(formulas):
        message = f"Each character has their own `{own.span.text}`, and the {GM} has none."
        raise GivenError("not-shared", message, own.span, whose_hint(own))


def whose_hint(own: Expr) -> str:
    read = f"one.{own.span.text}"
    if own.type == FLAG or isinstance(own.type, Number):
        read = f"{'any' if own.type == FLAG else 'max'}({read} for one in party)"
        return f"Whose? Read it through the party, as in `{read}`."
    return f"Whose? Read it through the party, as in `any({read} is … for one in party)`."
