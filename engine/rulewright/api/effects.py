"""The effects that hold for a character, with what they really change, as data and in words."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING, Any, NamedTuple, assert_never, cast

from rulewright.api.values import to_json, to_text
from rulewright.model import operations as ops
from rulewright.model.definitions import Effect, Value
from rulewright.model.display import to_python
from rulewright.model.expressions import Applied, Expr, Mode, Op, walk
from rulewright.model.model import Model
from rulewright.model.prose import BESIDE_CHANGES, amount_in_prose, has_figures
from rulewright.values import quantity
from rulewright.values.unit_table import UnitSystem

if TYPE_CHECKING:
    from rulewright.base.json_types import ActiveEffectJson


@dataclass(frozen=True)
class EffectChange:
    """What an effect does to one input or rule now, before any `min`, `max` or rounding."""

    target: str
    mode: Mode
    """`add`, `multiply`, `at_least`, `at_most` or `set`."""
    value: quantity.Value

    def text_in(self, units: UnitSystem | None = None) -> str:
        """As in `speed −20 ft`, with amounts in `"metric"` or `"us"` units."""
        name, amount = self.target.replace("_", " "), to_text(self.value, units)
        if not isinstance(self.value, str):
            amount = amount_in_prose(amount, with_sign=self.mode == "add")
        match self.mode:
            case "add":
                return f"{name} {amount}"
            case "multiply":
                return f"{name} × {amount}"
            case "at_least" | "at_most":
                return f"{name} {self.mode.replace('_', ' ')} {amount}"
            case "set":
                return f"{name}: {amount}"
        assert_never(self.mode)


@dataclass(frozen=True)
class ActiveEffect:
    """An effect that is active, or a level that has been reached."""

    name: str
    text: str
    track: str | None = None
    level: int | None = None
    # No field, so that `asdict` and `vars` still give only what JSON can hold.
    __slots__ = ("__dict__", "__weakref__", "_changes")

    @property
    def changes(self) -> tuple[EffectChange, ...]:
        """Of levels in a row with one name and text, the highest has the sum, and the rest none.

        A change is left out while another displaces it, in its `group` or with a later `set`.
        """
        return getattr(self, "_changes", ())

    def __reduce__(self) -> tuple[Any, ...]:
        return _active, (self.changes, *vars(self).values())


def _active(changes: tuple[EffectChange, ...], *fields: Any) -> ActiveEffect:
    effect = ActiveEffect(*fields)
    object.__setattr__(effect, "_changes", changes)
    return effect


def effect_json(effect: ActiveEffect) -> "ActiveEffectJson":
    changes = [vars(change) | {"value": to_json(change.value)} for change in effect.changes]
    return cast("ActiveEffectJson", vars(effect) | {"text": str(effect.text), "changes": changes})


class Term(NamedTuple):
    """One effect's part in one value."""

    target: Value
    mode: Mode
    amount: Expr
    effect: Effect
    group: str | None


def terms_of(model: Model) -> list[Term]:
    """In the order of the effects, and then as each is written."""
    found = []
    for target in model.names.values():
        if isinstance(target, Value) and target.final:
            parts = [*walk([target.final.body])]
            grouped = (p for p in parts if isinstance(p, Op) and p.operation is ops.best_and_worst)
            groups = {member: group.detail for group in grouped for member in group.operands}
            found += [
                Term(target, part.mode, part.amount, part.effect, groups.get(part))
                for part in parts
                if isinstance(part, Applied) and part.mode != "round"
            ]
    order = {effect: number for number, effect in enumerate(model.effects)}
    return sorted(found, key=lambda term: (order[term.effect], term.amount.span.start))


def active_effects(
    model: Model, effects: Sequence[Effect], amounts: dict[Term, Any], *, to_show: bool
) -> list[ActiveEffect]:
    """`amounts` has the value of every term whose effect is active, in the order of `terms_of`."""
    counted = defaultdict(list)
    for term in _counted(amounts):
        counted[term.effect].append(term)
    found = []
    for _, alike in groupby(effects, lambda effect: (effect.track, effect.name, effect.text)):
        run = [*alike]
        sums: dict[tuple[Value, Mode], list[Term]] = defaultdict(list)
        for term in (term for effect in run for term in counted[effect]):
            sums[term.target, term.mode].append(term)
        changes = []
        for (target, mode), terms in sums.items():
            total = _TOTALS[mode]([amounts[term] for term in terms])
            value = to_python(total, terms[-1].amount.type, model.units, to_show=to_show)
            changes.append(EffectChange(target.name, mode, value))
        for effect in run:
            text = effect.note(BESIDE_CHANGES if to_show else "text") or ""
            track = effect.track.name if effect.track else None
            own = tuple(changes) if effect is run[-1] else ()
            found.append(
                _active(own, effect.name, text if to_show else str(text), track, effect.level)
            )
    return found


_TOTALS: dict[Mode, Callable[[list[Any]], Any]] = {
    "add": sum,
    "multiply": math.prod,
    "at_least": max,
    "at_most": min,
    "set": lambda values: values[-1],
}


def _counted(amounts: dict[Term, Any]) -> Iterable[Term]:
    """Without those that another displaces."""
    groups, last_set = defaultdict(list), {}
    for term, amount in amounts.items():
        if term.mode == "set":
            last_set[term.target] = amount
        elif term.group:
            groups[term.target, term.group].append(term)
    winners = set()
    for terms in groups.values():
        best, worst = max(terms, key=amounts.__getitem__), min(terms, key=amounts.__getitem__)
        winners |= {best} if amounts[best] > 0 else set()
        winners |= {worst} if amounts[worst] < 0 else set()
    for term, amount in amounts.items():
        is_replaced = term.mode == "set" and amount != last_set[term.target]
        if not is_replaced and (not term.group or term in winners):
            yield term


class EffectLine(NamedTuple):
    """One line of a summary, in words."""

    name: str
    place: str
    """For levels, as in `chill 1–4`. Empty for anything else."""
    changes: str
    """As in `d20 modifier −8, speed −20 ft`. Empty where it changes nothing."""
    text: str

    @property
    def label(self) -> str:
        return f"{self.name} ({self.place})" if self.place not in ("", self.name) else self.name


def lines_of(effects: Iterable[ActiveEffect], units: UnitSystem | None) -> list[EffectLine]:
    lines = []
    for (track, name, text), alike in groupby(effects, lambda e: (e.track, e.name, e.text)):
        first, *more = alike
        last = more[-1] if more else first
        levels = f"{first.level}–{last.level}" if more else f"{first.level}"
        changes = ", ".join(change.text_in(units) for change in last.changes)
        words = " ".join(to_text(text, units).split())
        if more and has_figures(words):
            words = f"Each level: {words}"
        lines.append(EffectLine(name, f"{track} {levels}" if track else "", changes, words))
    return lines
