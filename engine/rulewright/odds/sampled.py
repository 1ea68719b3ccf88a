"""Plays a plan many times, where following every branch would take too long."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from random import Random
from typing import NamedTuple, assert_never

from rulewright.base.errors import RulewrightError
from rulewright.compiling.layout import CURRENT, LISTENER, WORK, Frame
from rulewright.compiling.program import Function, Program
from rulewright.model.expressions import Expr, Roll
from rulewright.odds.answer_size import AnswerSize
from rulewright.odds.compiled_slice import CompiledSlice, Observations, Progress
from rulewright.odds.plans import Change, Choose, Observe, Plan, Segment, Start, Wait, in_segment
from rulewright.odds.stopping import Stop
from rulewright.playing.evaluator import Question
from rulewright.playing.frame_run import DIE_WORK, FrameRun
from rulewright.values.dice import Die, Term

_WORK_BETWEEN_TICKS = 50_000


class Trial(FrameRun):
    """A run that keeps no log and records no faces."""

    def __init__(self, sliced: CompiledSlice, frame: Frame, name: str, seed: int) -> None:
        super().__init__(sliced.evaluator, frame, [])
        self.random = Random(f"{seed}:{name}".encode("utf-8", "surrogatepass")).random

    def roll(self, roll: Roll, term: Term) -> int:
        number, (lowest, highest), suffixes = term
        if number == 1 and not suffixes:
            return lowest + int(self.random() * (highest - lowest + 1))
        return sum(self.dice_of(roll, term))

    def _face(self, die: Die) -> int:
        assert self._roll is not None
        self.program.runtime.spend(self.frame, self._roll.span, DIE_WORK)
        return die.lowest + int(self.random() * die.sides)


class Sample(NamedTuple):
    observations: Observations
    work: int


def sample(
    sliced: CompiledSlice,
    plan: Plan,
    formulas: Sequence[Expr],
    trials: int,
    seed: int,
    size: AnswerSize,
    progress: Progress,
) -> Sample:
    evaluator, first = sliced.evaluator, plan.segments[0]
    assert isinstance(first, Start)
    trial = Trial(sliced, first.frame.copy(), plan.name, seed)
    most, work, next_tick = evaluator.model.limits.work, 0, _WORK_BETWEEN_TICKS
    counts: Observations = defaultdict(lambda: defaultdict(lambda: defaultdict(Counter)))
    questions = [sliced.question(formula) for formula in formulas]
    steps = [
        (segment, step)
        for segment in plan.segments
        if (step := _step(sliced, trial, segment, questions, counts, size))
    ]
    try:
        for number in range(trials):
            progress(number / trials)
            for segment, step in steps:
                if number == 1 and isinstance(segment, Start):
                    _precompute(evaluator.program, segment.frame)
                step()
                work += most - trial.frame[WORK]
                trial.frame[WORK] = most
                # One game may have thousands of steps, and even one with no work takes time.
                if work > (next_tick := next_tick - 10 * len(questions)):
                    next_tick = work + _WORK_BETWEEN_TICKS
                    progress(number / trials)
    except (RulewrightError, RecursionError) as error:
        raise in_segment(error, evaluator, trial.frame, plan, segment, trial.now) from None
    return Sample(counts, work)


def _step(
    sliced: CompiledSlice,
    trial: Trial,
    segment: Segment,
    questions: list[Question],
    counts: Observations,
    size: AnswerSize,
) -> Callable[[], None] | None:
    match segment:
        case Start():
            return partial(_start, trial, segment)
        case Observe():
            return partial(_observe, trial, segment, questions, counts, size)
        case Wait(command=command):
            stop = Stop(sliced, command) if command.until or command.to_time else None
            return partial(_wait, trial, segment, stop)
        case Choose() | Change():
            matters = sliced.part.matters(segment.command)
            return partial(_change, trial, sliced.doing(segment)) if matters else None
    assert_never(segment)


def _start(trial: Trial, segment: Start) -> None:
    trial.frame, trial.now = segment.frame.copy(), segment.at
    trial.frame[LISTENER] = trial
    trial.settle()


def _change(trial: Trial, act: Function) -> None:
    act(trial.frame)
    trial.settle()


def _observe(
    trial: Trial,
    segment: Observe,
    questions: list[Question],
    counts: Observations,
    size: AnswerSize,
) -> None:
    for question in questions:
        for number, (arrival, start) in enumerate(segment.blocks.items()):
            trial.frame[CURRENT] = start
            if question.is_own or not number:  # a question about the game has one answer for all
                value = question.function(trial.frame)
            seen = counts[arrival][segment.at][question.expr]
            if value not in seen:
                size.count_sampled(value)
            seen[value] += 1


def _wait(trial: Trial, segment: Wait, stop: Stop | None) -> None:
    frame, end = trial.frame, trial.now + segment.seconds
    if stop is None:
        while (left := end - trial.now) > 0:
            trial.move(trial.wait(left))
            trial.settle(has_moved=True)
        return
    if segment.is_first:
        stop.begin(frame)
    while trial.now < end and (left := stop.left(frame, end - trial.now)):
        trial.move(trial.wait(left, stop.probes))
        trial.settle(has_moved=True)
    trial.now = end
    if segment.is_last:
        stop.end(frame)


def _precompute(program: Program, start: Frame) -> None:
    """Work out the rules that play has needed so far, so that no later trial has to."""
    assert program.base is not None
    for block in program.layout.characters(start):
        start[CURRENT] = block
        for rule in program.layout.kept:
            if rule in program.base.functions:
                with suppress(RulewrightError):
                    program.base.functions[rule](start)
    start[WORK] = program.model.limits.work
