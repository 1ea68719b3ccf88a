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
from rulewright.odds.compiled_slice import CompiledSlice, Looks, Progress
from rulewright.odds.plans import Begin, Look, Plan, Stretch
from rulewright.playing.character_run import DIE_WORK, CharacterRun
from rulewright.playing.dice import Listed
from rulewright.playing.errors import located
from rulewright.values.dice import Die, Term


class Trial(CharacterRun):
    """A turn that keeps no log, and whose dice nobody needs to see again."""

    def __init__(self, cut: CompiledSlice, name: str, seed: int) -> None:
        super().__init__(cut.evaluator, name, [None], 0, Listed([]), [])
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
    looks: Looks
    work: int


def sample(cut: CompiledSlice, plan: Plan, trials: int, seed: int, progress: Progress) -> Sample:
    trial, evaluator = Trial(cut, plan.name, seed), cut.evaluator
    most, work = evaluator.model.limits.work, 0
    counts: dict[int, list[Any]] = defaultdict(lambda: [Counter() for _ in cut.questions])
    legs = [one for one in plan.legs if not isinstance(one, Set | Do) or cut.part.matters(one)]
    acts = [cut.doing(one) if isinstance(one, Set | Do) else None for one in legs]
    starts = {
        id(one): evaluator.layout.frame(one.values, trial) for one in legs if type(one) is Begin
    }
    try:
        for number in range(trials):
            progress(number / trials)
            if number == 1:
                for start in starts.values():
                    _warm(evaluator.program, start)
            for leg, act in zip(legs, acts, strict=True):
                if isinstance(leg, Begin):
                    trial.frame, trial.now = starts[id(leg)].copy(), leg.at
                    trial.settle()
                elif isinstance(leg, Stretch):
                    _pass(trial, cut, leg)
                elif isinstance(leg, Look):
                    for count, question in zip(counts[leg.at], cut.questions, strict=True):
                        count[question.function(trial.frame)] += 1
                elif act:
                    act(trial.frame)
                    trial.settle()
                work += most - trial.frame[WORK]
                trial.frame[WORK] = most
    except (RulewrightError, RecursionError) as error:
        fault = located(error, evaluator, trial.frame, plan.name, trial.now)
        fault._add_context(span=getattr(leg, "span", None))
        raise fault from None
    return Sample(dict(counts), work)


def _warm(program: Program, start: Frame) -> None:
    """Work out the rules that play has needed so far, so that no later trial has to."""
    assert program.steady is not None
    for rule in program.layout.kept:
        if rule in program.steady.functions:
            with suppress(RulewrightError):
                program.steady.functions[rule](start)
    start[WORK] = program.model.limits.work


def _pass(trial: Trial, cut: CompiledSlice, leg: Stretch) -> None:
    end, until = trial.now + leg.seconds, [cut.condition(leg.until)] if leg.until else []
    while (left := end - trial.now) > 0 and not (until and until[0].function(trial.frame)):
        trial.move(trial.wait(left, until))
        trial.settle()
    trial.now = end
