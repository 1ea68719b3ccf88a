"""Plays a plan many times, where following every branch would take too long."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, partial
from random import Random
from typing import Any, NamedTuple, TypeAlias, assert_never

from rulewright.base.errors import RulewrightError
from rulewright.compiling.layout import CURRENT, LISTENER, WORK, Frame
from rulewright.compiling.program import Function, Program
from rulewright.model.expressions import Dice, Expr, Roll
from rulewright.odds.answer_size import AnswerSize
from rulewright.odds.compiled_slice import CompiledSlice, Observations, Progress
from rulewright.odds.plans import Change, Choose, Observe, Plan, Segment, Start, Wait, in_segment
from rulewright.odds.stopping import Stop
from rulewright.odds.timeline import Arrival
from rulewright.playing.evaluator import Question
from rulewright.playing.frame_run import DIE_WORK, FrameRun
from rulewright.values.dice import Die, Term

_WORK_BETWEEN_TICKS = 50_000

Games: TypeAlias = dict[tuple[Arrival, Expr], list[Any]]
"""What each formula came to at the end of each game, in the order of the games."""


class Trial(FrameRun):
    """A run that keeps no log and records no faces."""

    def __init__(self, sliced: CompiledSlice, frame: Frame, name: str, seed: int) -> None:
        super().__init__(sliced.evaluator, frame, [])
        self.random = _stream(seed, name)

    def begin(self, game: int) -> None:
        """One stream runs on through all the games."""

    def roll(self, roll: Roll, term: Term) -> int:
        number, (lowest, highest), suffixes = term
        if number == 1 and not suffixes:
            return lowest + int(self.random() * (highest - lowest + 1))
        return sum(self.dice_of(roll, term))

    def _face(self, die: Die) -> int:
        assert self._roll is not None
        self.program.runtime.spend(self.frame, self._roll.span, DIE_WORK)
        return die.lowest + int(self.random() * die.sides)


class PairedTrial(Trial):
    """Each game, character and kind of roll has a stream of its own.

    So rules that roll more or less often still meet the same faces, and two samples can be compared
    game by game.
    """

    def __init__(self, sliced: CompiledSlice, frame: Frame, name: str, seed: int) -> None:
        super().__init__(sliced, frame, name, seed)
        self._seed = seed
        self.begin(0)

    def begin(self, game: int) -> None:
        self._streams = cache(partial(_stream, self._seed, game))

    def roll(self, roll: Roll, term: Term) -> int:
        self.random = self._streams(self.name, roll.purpose)
        return super().roll(roll, term)

    def dice_of(self, roll: Dice, term: Term) -> list[int]:
        self.random = self._streams(self.name, roll.purpose)
        return super().dice_of(roll, term)


def _stream(*key: object) -> Callable[[], float]:
    return Random(":".join(map(str, key)).encode("utf-8", "surrogatepass")).random


class Sample(NamedTuple):
    observations: Observations
    work: int
    games: Games
    """Empty unless the dice were paired."""


def sample(
    sliced: CompiledSlice,
    plan: Plan,
    formulas: Sequence[Expr],
    trials: int,
    seed: int,
    size: AnswerSize,
    progress: Progress,
    *,
    paired: bool = False,
) -> Sample:
    evaluator, first = sliced.evaluator, plan.segments[0]
    assert isinstance(first, Start)
    trial = (PairedTrial if paired else Trial)(sliced, first.frame.copy(), plan.name, seed)
    most, work, next_tick = evaluator.model.limits.work, 0, _WORK_BETWEEN_TICKS
    counts: Observations = defaultdict(lambda: defaultdict(lambda: defaultdict(Counter)))
    questions = [sliced.question(formula) for formula in formulas]
    games: Games = defaultdict(list)
    steps = []
    for segment in plan.segments:
        kept = games if paired and segment is plan.segments[-1] else None
        if step := _step(sliced, trial, segment, questions, counts, size, kept):
            steps.append((segment, step))
    try:
        for number in range(trials):
            progress(number / trials)
            trial.begin(number)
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
    return Sample(counts, work, games)


def _step(
    sliced: CompiledSlice,
    trial: Trial,
    segment: Segment,
    questions: list[Question],
    counts: Observations,
    size: AnswerSize,
    games: Games | None,
) -> Callable[[], None] | None:
    match segment:
        case Start():
            return partial(_start, trial, segment)
        case Observe():
            return partial(_observe, trial, segment, questions, counts, size, games)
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
    games: Games | None,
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
            if games is not None:
                games[arrival, question.expr].append(value)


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
