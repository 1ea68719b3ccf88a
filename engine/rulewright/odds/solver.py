"""Answers formulas for several characters: exactly where it can, and else by sampling."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from rulewright.model.commands import Command
from rulewright.model.expressions import Expr
from rulewright.odds.compiled_slice import CompiledSlice, Observations, Progress
from rulewright.odds.exact import Exact
from rulewright.odds.plans import Plan
from rulewright.odds.sampled import sample
from rulewright.odds.slicing import Slice
from rulewright.playing.evaluator import Evaluator
from rulewright.values.dice_odds import TooManyCasesError

_USUAL_TRIALS, _FEWEST_TRIALS, _PILOT_TRIALS = 10_000, 100, 10


class Answers(NamedTuple):
    observations: dict[str, Observations]
    """By character."""
    trials: int | None
    """None where they are exact."""


class Solver:
    def __init__(
        self, evaluator: Evaluator, formulas: Sequence[Expr], script: Sequence[Command]
    ) -> None:
        self.evaluator = evaluator
        self.formulas = formulas
        # Formulas are followed apart, unless they see the same state.
        groups: dict[int, tuple[Slice, list[Expr]]] = {}
        for formula in formulas:
            part = self._slice([formula], script)
            state = sum(slot.slots for slot in part.model.slots if slot.kind != "input")
            groups.setdefault(state, (part, []))[1].append(formula)
        self.slices = [
            CompiledSlice(
                evaluator, part if len(some) == 1 else self._slice(some, script), some, exact=True
            )
            for part, some in groups.values()
        ]
        self.script = script

    def _slice(self, formulas: Sequence[Expr], script: Sequence[Command]) -> Slice:
        try:
            return Slice(self.evaluator.program, formulas, script)
        except RecursionError:
            raise self.evaluator.model.limits._passed("chain", formulas[0].span) from None

    def answer(
        self, plans: list[Plan], trials: int | None, seed: int, progress: Progress
    ) -> Answers:
        shares = [share_of(progress, number, len(plans)) for number in range(len(plans))]
        pairs = list(zip(plans, shares, strict=True))
        if trials is None:
            with suppress(TooManyCasesError):
                return Answers({plan.name: self._exact(plan, share) for plan, share in pairs}, None)
        sliced = CompiledSlice(
            self.evaluator, self._slice(self.formulas, self.script), self.formulas, exact=False
        )
        trials = trials or self._affordable(sliced, plans, seed, lambda _: progress(0))
        observations = {
            plan.name: sample(sliced, plan, trials, seed, share).observations
            for plan, share in pairs
        }
        return Answers(observations, trials)

    def _affordable(
        self, sliced: CompiledSlice, plans: list[Plan], seed: int, tick: Progress
    ) -> int:
        """The usual number of trials, or as many as the work of a hundred commands allows."""
        work = sum(sample(sliced, plan, _PILOT_TRIALS, seed, tick).work for plan in plans)
        allowed = _FEWEST_TRIALS * self.evaluator.model.limits.work * _PILOT_TRIALS // max(1, work)
        return max(_FEWEST_TRIALS, min(_USUAL_TRIALS, allowed))

    def _exact(self, plan: Plan, progress: Progress) -> Observations:
        found: dict[int, dict[Expr, dict[object, int]]] = {}
        for number, sliced in enumerate(self.slices):
            progress(number / len(self.slices))
            observations = Exact(
                sliced, plan, share_of(progress, number, len(self.slices))
            ).follow()
            for at, answers in observations.items():
                found.setdefault(at, {}).update(zip(sliced.formulas, answers, strict=True))
        return {
            at: [answers[formula] for formula in self.formulas] for at, answers in found.items()
        }


def share_of(progress: Progress, number: int, count: int) -> Progress:
    """Progress for one of so many equal parts of a job."""
    return lambda done: progress((number + done) / count)
