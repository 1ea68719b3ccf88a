"""Reduces a track to state, an effect for each level, and a trigger that climbs it."""

from contextlib import suppress

from rulewright.base.errors import RulesError
from rulewright.checking import work
from rulewright.checking.context import Context
from rulewright.checking.definitions.bands import Axis, Band, runs
from rulewright.checking.definitions.values import define_start
from rulewright.checking.formulas.scope import Scope
from rulewright.checking.formulas.steps import body_steps
from rulewright.checking.lints.bounds import warn_if_outside
from rulewright.loading.yaml.nodes import Mapping, Scalar
from rulewright.model import operations as ops
from rulewright.model.definitions import Effect, Level, Rule, Slot, Trigger
from rulewright.model.expressions import Const, Expr, Stored
from rulewright.model.steps import Branch, Reach, Step, Store
from rulewright.model.types import FLAG, INTEGER


class TrackBuilder:
    def __init__(self, context: Context, track: Slot, body: Mapping) -> None:
        self.context = context
        self.track = track
        self.body = body
        self.levels: list[tuple[Level, Mapping, list[Effect]]] = []
        # The mark drops to the track as state is clamped to its `max`.
        self.mark = context.add_slot(
            Slot(f"{track.name}.mark", "mark", track.span, type=INTEGER, high=self._stored(track))
        )
        self.climb = Trigger(track.name, "climb", track.span)
        self.mark.shared = self.climb.shared = track.shared

    def _stored(self, slot: Slot) -> Expr:
        return Stored(INTEGER, self.track.span, slot)

    def _number(self, number: int) -> Expr:
        return Const(INTEGER, self.track.span, number)

    def declare(self) -> list[tuple[list[Effect], Mapping]]:
        """Each level as it is written, from the lowest, and an effect for each of its numbers."""
        written, findings = self.body.within("levels"), self.context.findings
        for label, node in written:
            with findings.collecting():
                fields = node if isinstance(node, Mapping) else Mapping(node.span, damaged=True)
                self._declare_level(label, fields)
        self.levels.sort(key=lambda pair: pair[0].numbers.start)
        if len(self.levels) == len(written.entries) and not written.damaged:
            with findings.collecting():
                self._check_numbers()
        last = self.levels[-1][0].numbers[-1] if self.levels else 0
        self.track.low, self.track.high = self._number(0), self._number(last)
        self.context.model.levels += [level for level, _, _ in self.levels]
        return [(effects, fields) for _, fields, effects in self.levels]

    def _declare_level(self, label: Scalar, fields: Mapping) -> None:
        context, track = self.context, self.track
        band = None
        with suppress(RulesError):
            band = Axis(context, INTEGER).band(label)
        match band:
            case Band(start=(int(first), 0), end=(int(last), 1)) if first >= 1:
                pass
            case _:
                hint = "Write a number from 1, or `1-6`."
                raise RulesError("bad-level", f"`{label.text}` is not a level.", label.span, hint)
        if last - first >= context.model.limits.list_items:
            raise context.model.limits._passed("list_items", label.span, "Give it fewer levels.")
        context.work.spend(2 * work.LEVEL * (last - first), label.span, work.MANY_LEVELS)
        context.work.spend_on_name(track.name, track.span, last - first + 1)
        level = Level(fields.text("name") or "", "level", label.span, fields, track=track)
        level.numbers = range(first, last + 1)
        effects = []
        for number in level.numbers:
            place = f"{track.name} {number}"
            active = Rule(place, "level", label.span, type=FLAG)
            name = level.name or place
            effect = Effect(name, "level", label.span, fields, active=active)
            effect.track, effect.level, effect.shared = track, number, track.shared
            context.rules.append(active)
            effects.append(effect)
        self.levels.append((level, fields, effects))

    def _check_numbers(self) -> None:
        if not self.levels:
            raise RulesError("empty-value", "This track has no levels.", self.track.span)
        expected = 1
        for level, _, _ in self.levels:
            first = level.numbers.start
            if first < expected:
                raise RulesError("overlap", f"Level {first} stands here twice.", level.span)
            if first > expected:
                missing = runs(sorted({expected, first - 1}), INTEGER).replace(", ", " to ")
                message = f"Levels run from 1 without gaps, and this track skips {missing}."
                hint = f"A level that does nothing is written `{expected}: {{}}`."
                raise RulesError("gap", message, level.span, hint)
            expected = level.numbers.stop

    def define(self) -> None:
        context, track, span = self.context, self.track, self.track.span
        scope = Scope(context, track.name)
        define_start(context, track, self.body)
        if track.start and self.levels:
            warn_if_outside(context, track.start, track)
        mark, value = self._stored(self.mark), self._stored(track)
        self.climb.condition = context.op(ops.compare, FLAG, span, [mark, value], ["<"])
        higher = context.op(ops.add, INTEGER, span, [mark, self._number(1)])
        self.climb.steps = [Store(span, self.mark, higher)]
        whole_track = self._when(scope, self.body)
        for level, fields, effects in self.levels:
            whens = [*whole_track, *self._when(scope, fields)]
            steps: list[Step] = [Reach(level.span, level, mark), *body_steps(scope, fields)]
            with context.findings.collecting():
                for effect in effects:
                    floor = [value, self._number(effect.level or 0)]
                    reached = context.op(ops.compare, FLAG, level.span, floor, [">="])
                    effect.active.body = context.all_of(level.span, [reached, *whens])
                ends = [self._number(level.numbers[0]), mark, self._number(level.numbers[-1])]
                here = context.op(ops.compare, FLAG, level.span, ends, ["<=", "<="])
                condition = context.all_of(level.span, [here, *whens])
                self.climb.steps.append(Branch(level.span, condition, steps, [], written=False))

    def _when(self, scope: Scope, body: Mapping) -> list[Expr]:
        if "when" not in body:
            return []
        return [self.context.as_rule(self.track.name, scope.condition(body["when"], "a `when`"))]
