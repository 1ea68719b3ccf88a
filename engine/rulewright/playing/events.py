"""The things that can happen to a character, each in words and as data."""

from collections import Counter
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from rulewright.base.sequences import common_ends
from rulewright.model.definitions import Action, Check, Column, Effect, Level, Rule, Slot, Table
from rulewright.model.display import shown, text_in, to_json, with_state
from rulewright.model.expressions import Call, Const, Dice, Pick, Roll, Stored
from rulewright.model.items import Item, at_rest, holds_items
from rulewright.model.steps import Say
from rulewright.model.types import ListOf, RowOf, Type, innermost
from rulewright.values.dice import Term
from rulewright.values.unit_table import UnitSystem

_MOST_FACES_SHOWN = 40
_LONGEST_FORMULA_SHOWN = 40


class Event:
    __slots__ = ()
    kind: ClassVar[str]
    names_its_cause: ClassVar[bool] = True

    def words(self, units: UnitSystem | None) -> str:
        raise NotImplementedError

    def details(self) -> dict[str, Any]:
        return {}


class RolledTerm(NamedTuple):
    """One term of dice, as it fell."""

    roll: Dice
    term: Term
    faces: list[int]
    total: int

    @property
    def listed(self) -> str:
        more = ", …" if len(self.faces) > _MOST_FACES_SHOWN else ""
        return ", ".join(map(str, self.faces[:_MOST_FACES_SHOWN])) + more

    @property
    def is_pool(self) -> bool:
        return isinstance(self.roll, Roll) and self.roll.faces

    def words(self) -> str:
        if self.is_pool:
            return f"{self.listed or 'nothing'} on {self.term}"
        faces = f" ({self.listed})" if self.faces and self.faces != [self.total] else ""
        return f"{self.total} on {self.term}{faces}"

    def to_json(self) -> dict[str, Any]:
        sides = self.term.die.sides
        return {"term": str(self.term), "sides": sides, "faces": self.faces[:], "total": self.total}


def picking(roll: Dice | None) -> str | None:
    if not isinstance(roll, Pick):
        return None
    items = roll.items.span.text
    return f"to pick from {items if len(items) <= _LONGEST_FORMULA_SHOWN else 'a list'}"


def needing(check: Check, target: Any, units: UnitSystem | None = None) -> str:
    assert check.target is not None
    amount = shown(target, check.target[0].type, units)
    if not check.aim:
        return f"against {amount}"
    words = (amount, check.aim) if check.aim.startswith("or") else (check.aim, amount)
    return f"needing {' '.join(words)}"


@dataclass(slots=True)
class Checked(Event):
    kind = "check"
    call: Call
    arguments: tuple[Any, ...]
    result: tuple[Any, ...]
    """The number of the outcome, any target, and the rolls."""
    terms: list[RolledTerm]

    @property
    def check(self) -> Check:
        assert isinstance(self.call.target, Check)
        return self.call.target

    @property
    def outcome(self) -> str:
        number: int = self.result[0]
        return list(self.check.outcomes.values())[number].name

    def _rolls(self) -> list[tuple[str, Any, Type]]:
        pairs = zip(self.check.rolls, self.result[-len(self.check.rolls) :], strict=False)
        return [(variable.name, value, variable.type) for (variable, _), value in pairs]

    def words(self, units: UnitSystem | None) -> str:
        rolls = self._rolls()
        labels = [f" for {name}" if len(rolls) > 1 else "" for name, _, _ in rolls]
        plain = [
            tuple(sorted(term.faces, reverse=True)) if term.is_pool else term.total
            for term in self.terms
        ]
        if [value for _, value, _ in rolls] == plain:
            amounts, dice = [term.words() for term in self.terms], ""
        else:
            amounts = [shown(value, kind, units) for _, value, kind in rolls]
            dice = f" ({'; '.join(term.words() for term in self.terms)})" if self.terms else ""
        rolled = " and ".join(map("".join, zip(amounts, labels, strict=True)))
        target = f", {needing(self.check, self.result[1], units)}" if self.check.target else ""
        reasons = ", ".join(self._reasons(units))
        return f"rolled {rolled}{dice}{target}{f' ({reasons})' if reasons else ''}: {self.outcome}"

    def _reasons(self, units: UnitSystem | None) -> list[str]:
        """Each argument that was written, under the name that it was read from if it has one."""
        values = dict(zip(self.check.parameters, self.arguments, strict=True))
        reasons = []
        for parameter, expr in self.call.arguments:
            name = parameter.name
            if isinstance(expr, Stored):
                name = expr.slot.name
            elif isinstance(expr, Call) and not expr.arguments and expr.target.kind != "previous":
                name = expr.target.name
            if not (isinstance(expr, Const) and expr is parameter.default):
                reasons.append(f"{name} {shown(values[parameter], parameter.type, units)}")
        return reasons

    def details(self) -> dict[str, Any]:
        check = self.check
        given = zip(check.parameters, self.arguments, strict=True)
        return {
            "check": check.name,
            "arguments": {
                parameter.name: to_json(value, parameter.type) for parameter, value in given
            },
            "dice": [term.to_json() for term in self.terms],
            "rolls": {name: to_json(value, kind) for name, value, kind in self._rolls()},
            "target": to_json(self.result[1], check.target[0].type) if check.target else None,
            "outcome": self.outcome,
        }


@dataclass(slots=True)
class Rolled(Event):
    kind = "roll"
    rolled: RolledTerm
    cause: str | None
    is_repeated: bool = False
    """An inner roll on a table, which gave a row that rolls again."""

    def words(self, units: UnitSystem | None) -> str:
        roll = self.rolled.roll
        purpose = f" for {roll.purpose}" if roll.purpose and roll.purpose != self.cause else ""
        remark = "which does not count here" if self.is_repeated else picking(roll)
        return f"rolled {self.rolled.words()}{purpose}" + (f", {remark}" if remark else "")

    def details(self) -> dict[str, Any]:
        return {"dice": [self.rolled.to_json()]}


@dataclass(slots=True)
class Changed(Event):
    kind = "change"
    slot: Slot
    before: Any
    """None for an input that had no value."""
    after: Any

    def words(self, units: UnitSystem | None) -> str:
        name, kind = self.slot.name, self.slot.type
        if self.slot.kind == "effect":
            return (
                _with_text(f"{name} begins", self.slot.text, units)
                if self.after
                else f"{name} ends"
            )
        if self.before is None:
            return f"{name} is {with_state(self.after, kind, units)}"
        if isinstance(kind, ListOf):
            head, tail = common_ends(self.before, self.after)
            old, new = (
                at_rest(some[head : len(some) - tail]) for some in (self.before, self.after)
            )
            before, after = Counter(old), Counter(new)
            if not holds_items(kind):
                old, new = self.before, self.after
            moves = (("gains", after - before, new), ("loses", before - after, old))
            said = [
                f"{verb} {with_state(_in_order(moved, items), kind, units)}"
                for verb, moved, items in moves
                if moved
            ]
            if said:
                return f"{name} {' and '.join(said)}"
        was, now = (with_state(value, kind, units) for value in (self.before, self.after))
        return f"{name} {was} → {now}"

    def details(self) -> dict[str, Any]:
        kind = self.slot.type
        before = None if self.before is None else to_json(self.before, kind)
        return {"name": self.slot.name, "before": before, "after": to_json(self.after, kind)}


def table_of(holder: Slot) -> Table:
    kind = innermost(holder.type)
    assert isinstance(kind, RowOf)
    return kind.table


@dataclass(slots=True)
class ItemChanged(Event):
    kind = "item"
    holder: Slot
    place: int
    column: Column
    before: Item
    after: Item

    def _values(self) -> list[Any]:
        return [item.cells[self.column.number] for item in (self.before, self.after)]

    def words(self, units: UnitSystem | None) -> str:
        was, now = (shown(value, self.column.type, units) for value in self._values())
        place = f"[{self.place + 1}]" if isinstance(self.holder.type, ListOf) else ""
        return f"{self.after.name} ({self.holder.name}{place}): {self.column.name} {was} → {now}"

    def details(self) -> dict[str, Any]:
        before, after = (to_json(value, self.column.type) for value in self._values())
        return {
            "name": self.holder.name,
            "item": self.after.name,
            "place": self.place + 1,
            "column": self.column.name,
            "before": before,
            "after": after,
        }


def _in_order(moved: Counter[Any], items: tuple[Any, ...]) -> list[Any]:
    """The items that moved, in the order that their like first stand in the list."""
    order = dict.fromkeys(items) if len(moved) > 1 else moved
    return [item for item in filter(moved.__contains__, order) for _ in range(moved[item])]


def _with_text(words: str, text: str | None, units: UnitSystem | None) -> str:
    return f"{words}: {' '.join(text_in(text, units).split())}" if text else words


@dataclass(slots=True)
class Reached(Event):
    kind = "level"
    names_its_cause = False
    level: Level
    number: int

    def words(self, units: UnitSystem | None) -> str:
        name = f", {self.level.name}" if self.level.name else ""
        return _with_text(
            f"reaches {self.level.track.name} {self.number}{name}", self.level.text, units
        )

    def details(self) -> dict[str, Any]:
        return {"name": self.level.track.name, "level": self.number}


@dataclass(slots=True)
class EffectChanged(Event):
    kind = "effect"
    names_its_cause = False
    effect: Effect
    active: bool

    def words(self, units: UnitSystem | None) -> str:
        if not self.active:
            return f"{self.effect.name} ends"
        return _with_text(f"{self.effect.name} begins", self.effect.text, units)

    def details(self) -> dict[str, Any]:
        return {"name": self.effect.name, "active": self.active}


@dataclass(slots=True)
class Said(Event):
    kind = "say"
    names_its_cause = False
    step: Say
    values: tuple[Any, ...]

    def words(self, units: UnitSystem | None) -> str:
        pieces = zip(self.values, self.step.pieces, strict=True)
        return "".join(shown(value, piece.type, units) for value, piece in pieces)


@dataclass(slots=True)
class Skipped(Event):
    kind = "skip"
    action: Action
    reason: str

    def words(self, units: UnitSystem | None) -> str:
        return f"{self.action.name} is skipped: {text_in(self.reason, units)}"

    def details(self) -> dict[str, Any]:
        return {"name": self.action.name}


@dataclass(slots=True)
class Acted(Event):
    kind = "action"
    names_its_cause = False
    action: Action
    arguments: tuple[Any, ...]

    def words(self, units: UnitSystem | None) -> str:
        pairs = zip(self.action.parameters, self.arguments, strict=True)
        given = ", ".join(
            f"{parameter.name} {with_state(value, parameter.type, units)}"
            for parameter, value in pairs
        )
        return f"does {self.action.name}" + (f" ({given})" if given else "")

    def details(self) -> dict[str, Any]:
        pairs = zip(self.action.parameters, self.arguments, strict=True)
        given = {parameter.name: to_json(value, parameter.type) for parameter, value in pairs}
        return {"name": self.action.name, "arguments": given}


@dataclass(slots=True)
class Answered(Event):
    """What a formula that was rolled from outside came to."""

    kind = "result"
    names_its_cause = False
    formula: str
    value: Any
    type: Type

    def words(self, units: UnitSystem | None) -> str:
        words, kind = f"{self.formula} = {with_state(self.value, self.type, units)}", self.type
        if not isinstance(kind, RowOf) or kind.table.is_named:
            return words
        # Such a row's name is only the numbers that it covers.
        cells = zip(kind.table.columns.values(), self.value.cells, self.value.places, strict=True)
        listed = (
            f"{column.name} {place.text if type(cell) is Rule else shown(cell, column.type, units)}"
            for column, cell, place in cells
        )
        return f"{words} ({', '.join(listed)})"

    def details(self) -> dict[str, Any]:
        return {"formula": self.formula, "value": to_json(self.value, self.type)}


@dataclass(slots=True)
class Noted(Event):
    """A line whose words are fixed: a joining, a leaving, a pause or a piece of story."""

    names_its_cause = False
    kind: str  # type: ignore[misc]
    text: str

    def words(self, units: UnitSystem | None) -> str:
        return text_in(self.text, units)
