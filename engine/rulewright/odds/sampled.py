"""Plays a plan many times, where following every branch would take too long."""

from collections import Counter, defaultdict
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple

from rulewright.base.errors import RulewrightError
from rulewright.compiling.layout import WORK, Frame
from rulewright.compiling.program import Program
from rulewright.model.commands import Do, Set
from rulewright.model.expressions import Roll
from rulewright.odds.compiled_slice import CompiledSlice, Observations, Progress
from rulewright.odds.plans import Observe, Plan, Start, Wait
from rulewright.playing.character_run import DIE_WORK, CharacterRun
from rulewright.playing.dice import Listed
from rulewright.playing.errors import with_context
from rulewright.values.dice import Die, Term


class Trial(CharacterRun):
    """A run that keeps no log and records no faces."""

    def __init__(self, sliced: CompiledSlice, name: str, seed: int) -> None:
        super().__init__(sliced.evaluator, name, [None], 0, Listed([]), [])
        self.random = Random(f"{seed}:{name}".encode("utf-8", "surrogatepass")).random

    def roll(self, roll: Roll, term: Term) -> int:
        number, (lowest, highest), suffixes = term
        if number == 1 and not suffixes:
            return lowest + int(self.random() * (highest - lowest + 1))
        self._roll = roll
        return term.roll(self._face)

    def _face(self, die: Die) -> int:
        assert self._roll is not None
        self.program.runtime.spend(self.frame, self._roll.span, DIE_WORK)
        return die.lowest + int(self.random() * die.sides)


class Sample(NamedTuple):
    observations: Observations
    work: int


def sample(sliced: CompiledSlice, plan: Plan, trials: int, seed: int, progress: Progress) -> Sample:
    trial, evaluator = Trial(sliced, plan.name, seed), sliced.evaluator
    most, work = evaluator.model.limits.work, 0
    counts: dict[int, list[Any]] = defaultdict(lambda: [Counter() for _ in sliced.questions])
    segments = [
        segment
        for segment in plan.segments
        if not isinstance(segment, Set | Do) or sliced.part.matters(segment)
    ]
    acts = [
        sliced.doing(segment) if isinstance(segment, Set | Do) else None for segment in segments
    ]
    starts = {
        id(segment): evaluator.layout.frame(segment.values, trial)
        for segment in segments
        if type(segment) is Start
    }
    try:
        for number in range(trials):
            progress(number / trials)
            if number == 1:
                for start in starts.values():
                    _precompute(evaluator.program, start)
            for segment, act in zip(segments, acts, strict=True):
                if isinstance(segment, Start):
                    trial.frame, trial.now = starts[id(segment)].copy(), segment.at
                    trial.settle()
                elif isinstance(segment, Wait):
                    _pass(trial, sliced, segment)
                elif isinstance(segment, Observe):
                    for count, question in zip(counts[segment.at], sliced.questions, strict=True):
                        count[question.function(trial.frame)] += 1
                elif act:
                    act(trial.frame)
                    trial.settle()
                work += most - trial.frame[WORK]
                trial.frame[WORK] = most
    except (RulewrightError, RecursionError) as error:
        fault = with_context(error, evaluator, trial.frame, plan.name, trial.now)
        fault._add_context(span=getattr(segment, "span", None))
        raise fault from None
    return Sample(dict(counts), work)


def _precompute(program: Program, start: Frame) -> None:
    """Work out the rules that play has needed so far, so that no later trial has to."""
    assert program.base is not None
    for rule in program.layout.kept:
        if rule in program.base.functions:
            with suppress(RulewrightError):
                program.base.functions[rule](start)
    start[WORK] = program.model.limits.work


def _pass(trial: Trial, sliced: CompiledSlice, segment: Wait) -> None:
    end, until = (
        trial.now + segment.seconds,
        [sliced.condition(segment.until)] if segment.until else [],
    )
    while (left := end - trial.now) > 0 and not (until and until[0].function(trial.frame)):
        trial.move(trial.wait(left, until))
        trial.settle()
    trial.now = end
