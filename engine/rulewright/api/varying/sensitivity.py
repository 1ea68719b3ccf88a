"""What matters most to a question: the result after one small change at a time."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

from rulewright.api.values import to_json
from rulewright.api.varying.asking import Asker, mover
from rulewright.api.varying.axes import Axis, Edit, Move, Pin, read_axes
from rulewright.api.varying.axes import Change as Alteration
from rulewright.api.varying.influences import Figure, Influences, is_clock_time
from rulewright.api.varying.results import Answer, Compared, Measurer, Result
from rulewright.api.varying.setups import can_move_alone, first_values, is_given
from rulewright.base.errors import LimitError, RulewrightError
from rulewright.given.ranges import amount_formula, amount_text
from rulewright.model.definitions import PARTY, Slot
from rulewright.model.display import to_python
from rulewright.model.types import FLAG, ListOf, Number, Type, spellings
from rulewright.odds.solver import share_of
from rulewright.values.numbers import Exact, exact, ratio
from rulewright.values.quantity import Value
from rulewright.values.unit_table import SECOND

if TYPE_CHECKING:
    from rulewright.base.json_types import SensitivityJson, TriedChangeJson

MOST_CHANGES = 2_000
_MOST_ITEMS = 500_000
_CLOCK_STEP, _DAY = 1_800, 86_400


@dataclass(frozen=True, kw_only=True)
class Change(Compared):
    """Its `within_noise` compares it with the result of changing nothing."""

    path: str
    """A house rule's path, or the name of an input or state."""
    before: Value
    after: Value
    who: str | None
    """The one character whose input it changes, where the party's values differ."""

    def to_json(self) -> "TriedChangeJson":
        return {
            "path": self.path,
            "who": self.who,
            "before": to_json(self.before),
            "after": to_json(self.after),
            **super().to_json(),
            "within_noise": self.within_noise,
        }


@dataclass(frozen=True, kw_only=True)
class Sensitivity(Answer, Result):
    result: Fraction
    """That of changing nothing."""
    changes: list[Change]
    """The largest effect first, and those that break the rules last."""

    def to_json(self) -> "SensitivityJson":
        changes = [change.to_json() for change in self.changes]
        return {**self._about([self, *self.changes]), **super().to_json(), "changes": changes}


class Step(NamedTuple):
    path: str
    before: Any
    after: Any
    alteration: Alteration
    who: str | None = None
    is_time_of_day: bool = False


def sensitivity(asker: Asker, vary: Any) -> Sensitivity:
    return Survey(asker, small_steps(asker) if vary is None else _listed(asker, vary)).run()


class Survey:
    """Tries one step after another. What it has found can be read before it ends."""

    def __init__(self, asker: Asker, steps: Iterable[Step]) -> None:
        self._asker, self._measurer = asker, Measurer(asker)
        self.steps = _within_limits(asker, steps)
        self._unchanged: Result | None = None
        self._changes: list[Change] = []

    def run(self) -> Sensitivity:
        progress, count = self._asker.progress, len(self.steps) + 1
        unchanged = self._measurer.measure([], share_of(progress, 0, count), count)
        if unchanged.error:
            raise unchanged.error
        self._unchanged = unchanged
        for number, (path, before, after, alteration, who, _) in enumerate(self.steps, 1):
            result = self._measurer.measure([alteration], share_of(progress, number, count), count)
            fields = result._beside(unchanged)
            self._changes.append(Change(path=path, before=before, after=after, who=who, **fields))
        return self._ranked(unchanged)

    def so_far(self) -> Sensitivity | None:
        """Another thread may ask. None until the result of changing nothing is known."""
        return self._ranked(self._unchanged) if self._unchanged else None

    def _ranked(self, unchanged: Result) -> Sensitivity:
        def effect(change: Change) -> Any:
            assert unchanged.result is not None
            return -1 if change.result is None else abs(change.result - unchanged.result)

        changes = sorted(self._changes, key=effect, reverse=True)
        return Sensitivity(**self._measurer.about, **unchanged._fields(), changes=changes)


def _within_limits(asker: Asker, found: Iterable[Step]) -> list[Step]:
    steps, items = [], 0
    for step in found:
        asker.progress()
        steps.append(step)
        items += sum(len(value) for value in (step.before, step.after) if isinstance(value, list))
        if len(steps) > MOST_CHANGES or items > _MOST_ITEMS:
            message = (
                "There are too many changes to try, or the lists that they alter are too long."
            )
            raise LimitError(
                "limit-changes", message, None, "Name those that matter with `--vary`."
            )
    return steps


def small_steps(asker: Asker) -> Iterator[Step]:
    """One each way, for whatever the question can depend on."""
    setup = asker.setup([])
    influences = Influences(setup, asker.timeline(setup), asker.questions[0].expr)
    for slot in influences.slots:
        yield from _of_slot(asker, slot)
    # Rules of one figure go together, since those need checking only once.
    figures = sorted(islice(influences.figures(), MOST_CHANGES + 1), key=lambda f: "." in f.path)
    for figure in figures:
        yield from _of_figure(asker, figure)


def _step(value: Exact, kind: Number, is_time_of_day: bool) -> Exact:
    """Nothing has no tenth, so an amount of 0 moves by one of its unit."""
    if is_time_of_day:
        return SECOND.convert(_CLOCK_STEP, kind.unit)
    if kind.whole and not kind.unit.parts:
        return 1
    return ratio(value, 10 if value > 0 else -10) or (1 if kind.unit.parts else ratio(1, 10))


def _of_figure(asker: Asker, figure: Figure) -> Iterator[Step]:
    path, value, kind, is_time_of_day = figure
    if isinstance(kind, Number):
        step = _step(value, kind, is_time_of_day)
        afters = [value - step, value + step]
        if is_time_of_day:  # the clock goes round at midnight
            afters = [exact(after % SECOND.convert(_DAY, kind.unit)) for after in afters]
        texts = {after: amount_formula(after, kind.unit) for after in afters}
    else:
        texts = {not value: "no" if value else "yes"}
    for after, text in texts.items():
        before, shown = _shown(asker, value, kind), _shown(asker, after, kind)
        yield Step(path, before, shown, Edit(path, text), None, is_time_of_day)


def _shown(asker: Asker, value: Any, kind: Type) -> Any:
    return None if value is None else to_python(value, kind, asker.base.compiled.model.units)


def _of_slot(asker: Asker, slot: Slot) -> Iterator[Step]:
    kind = slot.type
    # The `start` of any other state is a figure of the rules.
    if not (slot.kind == "input" or isinstance(kind, ListOf) or is_given(asker.unchanged, slot)):
        return
    is_party = len(first_values(asker.unchanged, slot)) > 1
    usual = slot.default or slot.start
    is_time = usual is not None and is_clock_time(usual.span.text)
    for who, value in _holders(asker, slot).items():
        before = _shown(asker, value, kind)
        for sign, amount, after in _moves(asker, value, before, kind, is_time):
            move = Move(slot.name, sign, amount, who)
            yield Step(slot.name, before, after, move, who if is_party else None, is_time)


def _moves(
    asker: Asker, value: Any, shown: Any, kind: Type, is_time_of_day: bool
) -> Iterator[tuple[str, Any, Any]]:
    """Each one's sign and amount, and what it makes of the value."""
    if isinstance(kind, Number):
        step = _step(value, kind, is_time_of_day)
        amount = amount_text(step, kind.unit.difference())
        yield "-=", amount, _shown(asker, value - step, kind)
        yield "+=", amount, _shown(asker, value + step, kind)
    elif isinstance(kind, ListOf):
        yield from (("+=", [name], [*shown, name]) for name in spellings(kind.item))
    elif kind == FLAG:
        yield "not", None, not value


def _holders(asker: Asker, slot: Slot) -> dict[str | None, Any]:
    """Whose value is moved, with that value. None stands for everybody at once."""
    setup, question = asker.unchanged, asker.questions[0]
    values = first_values(setup, slot)
    asked = {name: values[name] for name in asker.who or () if name in values}
    is_tied = setup.compiled.model.is_joint or question.others or question.slots & PARTY.slots
    found = values if is_tied or not asked else asked
    if not values or None in found.values():
        return {}
    if len(set(values.values())) > 1 and can_move_alone(setup, slot):
        return dict[str | None, Any](found.items())
    return {None: next(iter((asked or values).values()))}


def _listed(asker: Asker, vary: Any) -> Iterator[Step]:
    for axis in read_axes(asker.base, vary, asker.progress, MOST_CHANGES):
        for value, alteration in zip(axis.values, axis.changes, strict=True):
            assert alteration is not None
            yield _of_value(asker, axis, value, alteration)


def _of_value(asker: Asker, axis: Axis, value: Any, alteration: Alteration) -> Step:
    if isinstance(alteration, Edit):
        after = value if axis.name == alteration.path else alteration.value
        return Step(alteration.path, axis.before, after, alteration)
    slot = asker.base.givens.slot(alteration.name)
    values = first_values(asker.unchanged, slot)
    before = next((values[name] for name in (*(asker.who or ()), *values) if name in values), None)
    if not isinstance(alteration, Pin) and before is not None:
        with suppress(RulewrightError):  # which its own point reports
            move = mover(asker.base.compiled, asker.base.givens, alteration)
            value = _shown(asker, move(before), slot.type)
    return Step(slot.name, _shown(asker, before, slot.type), value, alteration)
