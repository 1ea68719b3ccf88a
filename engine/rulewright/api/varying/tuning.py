"""Finds the value whose result is nearest a target. It tries them all, since odds move in jumps."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import product
from typing import TYPE_CHECKING, Any, cast

from rulewright.api.values import to_json
from rulewright.api.varying.asking import Asker
from rulewright.api.varying.axes import Axis, Change, Edit, Move, read_axes, relative, require_grid
from rulewright.api.varying.house import Edits
from rulewright.api.varying.results import Answer, Compared, Measurer
from rulewright.api.varying.setups import Setup, first_values, is_given
from rulewright.base.errors import GivenError, RulewrightError
from rulewright.given.ranges import written
from rulewright.given.values import Givens
from rulewright.model.display import to_python
from rulewright.model.types import NUMBER, ListOf, Number
from rulewright.odds.solver import share_of
from rulewright.values.numbers import json_number
from rulewright.values.quantity import Quantity, Value, standard

if TYPE_CHECKING:
    from rulewright.base.json_types import TunedPointJson, TuningJson, WrittenJson

_ONE_IN = re.compile(r"\s*(\d{1,9})\s+in\s+(\d{1,9})\s*", re.I | re.ASCII)


@dataclass(frozen=True, kw_only=True)
class Point(Compared):
    """Its `within_noise` compares it with the best."""

    value: Value
    """In a grid, a list of both values."""

    def to_json(self) -> "TunedPointJson":
        return {
            "value": to_json(self.value),
            **super().to_json(),
            "within_noise": self.within_noise,
        }


@dataclass(frozen=True, kw_only=True)
class Tuning(Answer):
    target: Fraction
    varied: tuple[str, ...]
    _sizes: tuple[int, ...] = field(repr=False)
    """How many values each has."""
    points: list[Point]
    """In a grid, all those of the first's first value come first."""
    best: Point
    """The first of those that are nearest the target."""
    neighbours: list[Point]
    """The next lower and higher values, where there are any."""
    near: bool
    """Whether the best is near enough to count as hitting the target."""
    change: "dict[str, WrittenJson] | None"
    """What a house rule needs under `change` to give the best value, where one can give it."""

    def to_json(self) -> "TuningJson":
        return {
            **self._about(self.points),
            "target": json_number(self.target),
            "varied": [*self.varied],
            "best": self.best.to_json(),
            "near": self.near,
            "neighbours": [point.to_json() for point in self.neighbours],
            "change": self.change,
            "points": [point.to_json() for point in self.points],
        }


def lines_of(tuning: Tuning) -> list[list[Point]]:
    """The points along the first thing that is varied: in a grid, for each value of the second."""
    count = tuning._sizes[1] if tuning.varied[1:] else 1
    return [tuning.points[number::count] for number in range(count)]


def values_at(tuning: Tuning, point: Point) -> list[Value]:
    """One for each thing that is varied."""
    return cast(list[Value], point.value) if tuning.varied[1:] else [point.value]


def tune(asker: Asker, target: Any, vary: Any) -> Tuning:
    measurer = Measurer(asker)
    goal = _target(measurer, target)
    axes = read_axes(asker.base, vary, asker.progress)
    require_grid(axes)
    places = [*product(*(range(len(axis.values)) for axis in axes))]
    results = {}
    for number, place in enumerate(places):
        share = share_of(asker.progress, number, len(places))
        results[place] = measurer.measure(_changes(axes, place), share, len(places))
    figures = {place: found.result for place, found in results.items() if found.result is not None}
    if not figures:
        raise next(found.error for found in results.values() if found.error)
    best = min(figures, key=lambda place: abs(figures[place] - goal))
    points = {}
    for place, result in results.items():
        asker.progress(1)
        values = [axis.values[number] for axis, number in zip(axes, place, strict=True)]
        value = values if axes[1:] else values[0]
        points[place] = Point(value=value, **result._beside(results[best]))
    leeway = _leeway(goal, [*figures.values()], is_chance=measurer.about["is_chance"])
    return Tuning(
        **measurer.about,
        target=goal,
        varied=tuple(axis.name for axis in axes),
        _sizes=tuple(len(axis.values) for axis in axes),
        points=[*points.values()],
        best=points[best],
        neighbours=[points[place] for place in _beside(axes, best)],
        near=abs(figures[best] - goal) <= leeway,
        change=cast("dict[str, WrittenJson] | None", _as_edits(asker, _changes(axes, best))),
    )


def _changes(axes: list[Axis], place: tuple[int, ...]) -> list[Change]:
    return [change for axis, n in zip(axes, place, strict=True) if (change := axis.changes[n])]


def _target(measurer: Measurer, target: Any) -> Fraction:
    givens = Givens(measurer.asker.base.compiled.model)
    if isinstance(measurer.kind, Number):
        if isinstance(target, str) and target.rstrip().endswith("%"):
            message = f"`{measurer.formula}` is a number, so its target is a mean and not a chance."
            hint = f"For a chance, ask a yes-or-no question such as `{measurer.formula} >= 1`."
            raise GivenError("bad-value", message, None, hint)
        return Fraction(standard(givens.read(target, Number(measurer.kind.unit), "target")))
    if isinstance(target, str) and (found := _ONE_IN.fullmatch(target)):
        target = f"{found[1]}/{found[2]}"
    with suppress(GivenError):
        if 0 <= (chance := givens.read(target, NUMBER, "target")) <= 1:
            return Fraction(standard(chance))
    message = f"`{measurer.formula}` is yes or no, so its target is a chance from 0% to 100%."
    raise GivenError("bad-value", message, None, "Write it as in `10%`, `0.1` or `1 in 10`.")


def _leeway(goal: Fraction, figures: list[Fraction], *, is_chance: bool) -> Fraction:
    """How far a result may be from the target, and still be near it."""
    if is_chance:
        return min(goal, 1 - goal) / 3 or Fraction(1, 200)
    return abs(goal) / 10 or (max(figures) - min(figures)) / 100


def in_order(values: list[Any]) -> list[int]:
    """The values' places in the list: by size if they are amounts, and otherwise as they are."""
    numbers = magnitudes(values)
    return sorted(range(len(values)), key=numbers.__getitem__ if numbers else None)


def magnitudes(values: list[Any], unit: str | None = None) -> list[Fraction] | None:
    """In one unit, which is the first's unless it is named. None unless all are such amounts."""
    if all(type(value) in (int, Fraction) for value in values):
        return [*map(Fraction, values)]
    if all(isinstance(value, Quantity) for value in values):
        with suppress(GivenError):
            return [Fraction(value.to(unit or values[0].unit).value) for value in values]
    return None


def _beside(axes: list[Axis], place: tuple[int, ...]) -> list[tuple[int, ...]]:
    found = []
    for number, axis in enumerate(axes):
        order = in_order(axis.values)
        at = order.index(place[number])
        for other in (*order[:at][-1:], *order[at + 1 : at + 2]):
            found.append((*place[:number], other, *place[number + 1 :]))
    return found


def _as_edits(asker: Asker, changes: list[Change]) -> Edits | None:
    """A house rule holds an input's value as its default, which a given value would override."""
    edits: Edits = {}
    model, names = asker.base.compiled.model, []
    for change in changes:
        if isinstance(change, Edit):
            edits[change.path] = change.value
            continue
        slot = asker.base.givens.slot(change.name)
        if asker.base.party or is_given(asker.unchanged, slot):
            return None
        if isinstance(change, Move):
            amount = written(change.amount, model)
            value = relative(model, change.sign, amount, isinstance(slot.type, ListOf))
        else:
            value = written(change.value, model)
        edits[f"{slot.name}.{'default' if slot.kind == 'input' else 'start'}"] = value
        names.append(slot.name)
    if not names:
        return edits
    # A rule reads some text otherwise than a given value does.
    wanted = _starts(asker.setup(changes), names)
    try:
        found = _starts(asker.setup([Edit(*edit) for edit in edits.items()]), names)
    except RulewrightError:
        return None
    return edits if found == wanted else None


def _starts(setup: Setup, names: list[str]) -> list[Any]:
    slots, units = map(setup.givens.slot, names), setup.compiled.model.units
    values = ((value, slot) for slot in slots for value in first_values(setup, slot).values())
    return [
        value if value is None else to_python(value, slot.type, units) for value, slot in values
    ]
