"""Answers formulas for a party: exactly where it can, and else by sampling."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import product
from typing import Any, NamedTuple

from rulewright.compiling.layout import HISTORY, place
from rulewright.model.commands import Pass
from rulewright.model.definitions import ME, PARTY
from rulewright.model.dependencies import others_read, slots_read
from rulewright.model.expressions import Expr, present
from rulewright.odds.answer_size import AnswerSize
from rulewright.odds.combining import Case, Combiner
from rulewright.odds.compiled_slice import CompiledSlice, Observations, Progress
from rulewright.odds.enumeration import Enumerator
from rulewright.odds.exact import Exact, TooManyHistoriesError
from rulewright.odds.faces import SplitError
from rulewright.odds.plans import Observe, Plan, Planner
from rulewright.odds.sampled import Games, sample
from rulewright.odds.slicing import Slice
from rulewright.odds.ties import are_tied
from rulewright.odds.timeline import Arrival, Timeline
from rulewright.playing.initializer import Initializer
from rulewright.values.dice_odds import TooManyCasesError

_USUAL_TRIALS, _FEWEST_TRIALS, _PILOT_TRIALS = 10_000, 100, 10


class Answers(NamedTuple):
    observations: Observations
    trials: int | None
    """None where they are exact."""
    room: int
    """How many more chances the whole answer may list."""
    games: Games


class Solver:
    """For scripts that differ at most in the values that they give."""

    def __init__(
        self, initializer: Initializer, formulas: Sequence[Expr], timeline: Timeline
    ) -> None:
        self.initializer = initializer
        self.formulas = formulas
        self.script = timeline.commands
        alone = initializer.evaluator
        passes = [command for command in self.script if isinstance(command, Pass)]
        stops_several = timeline.arrivals[1:] and any(command.until for command in passes)
        choices = present(*(command.when for command in self.script))
        conditions = choices + present(*(command.until for command in passes))
        needs_party = slots_read(conditions) & PARTY.slots or stops_several
        self.evaluator = alone.joint if needs_party else alone.for_game(conditions)
        # Formulas are followed apart, unless they see the same state.
        groups: dict[int, tuple[Slice, list[Expr]]] = {}
        for formula in formulas:
            part = self._slice([formula])
            state = sum(slot.slots for slot in part.model.slots if slot.kind != "input")
            groups.setdefault(state & ~(PARTY.slots | ME.slots), (part, []))[1].append(formula)
        self.groups = [
            (self._compiled(part if len(some) == 1 else self._slice(some), exact=True), some)
            for part, some in groups.values()
        ]

    def _slice(self, formulas: Sequence[Expr]) -> Slice:
        try:
            return Slice(self.initializer.evaluator.program, formulas, self.script)
        except RecursionError:
            raise self.evaluator.model.limits._passed("chain", formulas[0].span) from None

    def _compiled(self, part: Slice, *, exact: bool, joint: bool = False) -> CompiledSlice:
        whole = self.evaluator.joint if joint else self.evaluator
        return CompiledSlice(whole, self.initializer, part, exact=exact)

    def answer(
        self,
        timeline: Timeline,
        who: list[str] | None,
        trials: int | None,
        seed: int,
        progress: Progress,
        room: int,
        *,
        paired: bool = False,
    ) -> Answers:
        """With `paired`, a sample can be compared game by game with another of the same seed."""
        wanted = timeline.wanted(who)
        if not wanted:
            return Answers({}, trials, room, {})
        plans = cache(lambda layout, *followed: Planner(timeline, layout, followed).plan())
        if trials is None:
            with suppress(TooManyCasesError):
                found, size = _no_observations(), AnswerSize(room)
                for number, (sliced, formulas) in enumerate(self.groups):
                    share = share_of(progress, number, len(self.groups))
                    self._exact(_Job(sliced, formulas, timeline, wanted, plans, found, size), share)
                return Answers({arrival: found[arrival] for arrival in wanted}, None, size.left, {})
        joint = self.evaluator.layout.joint or any(map(_is_about_party, self.formulas))
        sliced = self._compiled(self._slice(self.formulas), exact=False, joint=joint)
        groups = [timeline.arrivals] if joint else [[arrival] for arrival in wanted]
        runs = [
            partial(sample, sliced, plans(sliced.layout, *group), self.formulas, paired=paired)
            for group in groups
        ]
        if trials is None:
            size = AnswerSize(room)
            work = sum(run(_PILOT_TRIALS, seed, size, lambda _: progress(0)).work for run in runs)
            trials = self._affordable(work)
        found, size = {}, AnswerSize(room)
        games: Games = {}
        for number, run in enumerate(runs):
            played = run(trials, seed, size, share_of(progress, number, len(runs)))
            found |= played.observations
            games |= played.games
        return Answers({arrival: found[arrival] for arrival in wanted}, trials, size.left, games)

    def _affordable(self, pilot_work: int) -> int:
        """The usual number of trials, or as many as the work of a hundred commands allows."""
        most = _FEWEST_TRIALS * self.evaluator.model.limits.work
        return max(_FEWEST_TRIALS, min(_USUAL_TRIALS, most * _PILOT_TRIALS // max(1, pilot_work)))

    def _exact(self, job: "_Job", progress: Progress) -> None:
        while True:  # each split leaves fewer to come
            with suppress(SplitError):
                return self._follow(job, progress)

    def _follow(self, job: "_Job", progress: Progress) -> None:
        part = job.sliced.part
        commands = [c for c in self.script if isinstance(c, Pass) or part.matters(c)]
        if not (job.sliced.layout.joint and are_tied(part.model, part.actions, commands)):
            with suppress(TooManyHistoriesError):
                return self._apart(job, progress)
        exact = Exact(job.sliced, job.plans(job.sliced.layout, *job.timeline.arrivals), progress)
        return exact.follow(partial(job.record, exact, job.formulas))

    def _apart(self, job: "_Job", progress: Progress) -> None:
        """Follows each character with only the shared things."""
        own = [formula for formula in job.formulas if not _is_about_party(formula)]
        about_party = [formula for formula in job.formulas if formula not in own]
        joint = self._compiled(job.sliced.part, exact=True, joint=True) if about_party else None
        combiners = [Combiner(joint.evaluator, formula) for formula in about_party if joint]
        histories: dict[object, int] | None = {} if combiners else None
        cases: dict[tuple[int, Combiner], dict[Arrival, dict[Any, list[Case]]]] = defaultdict(dict)

        def observe(exact: Exact, segment: Observe) -> None:
            job.record(exact, own, segment)
            for (arrival, start), combiner in product(segment.blocks.items(), combiners):
                found = cases[segment.at, combiner][arrival] = defaultdict(list)
                for weight, frame in exact.alike(combiner.question, start):
                    frame[place(PARTY)] = segment.party
                    blocks = (job.sliced.layout.block(frame, at) for at in (0, start))
                    found[frame[HISTORY]].append((weight, next(blocks), next(blocks)))

        followed = job.timeline.arrivals if combiners else job.wanted
        for number, arrival in enumerate(followed):
            share = share_of(progress, number, len(followed))
            share(0)
            exact = Exact(job.sliced, job.plans(job.sliced.layout, arrival), share, histories)
            exact.follow(partial(observe, exact))
        enumerator = Enumerator(
            self.evaluator.model.limits, job.sliced.groups, None, lambda: progress(1)
        )
        for (at, combiner), party in cases.items():
            answer = cache(partial(combiner.answer, [*party.values()], enumerator=enumerator))
            for number, arrival in enumerate(party):
                if arrival in job.wanted:
                    asker = number if combiner.question.is_own else None
                    job.found[arrival][at][combiner.question.expr] = job.size.counted(answer(asker))


class _Job(NamedTuple):
    """Formulas that see the same state, and where their answers go."""

    sliced: CompiledSlice
    formulas: list[Expr]
    timeline: Timeline
    wanted: list[Arrival]
    plans: Callable[..., Plan]
    found: Observations
    size: AnswerSize

    def record(self, exact: Exact, formulas: list[Expr], segment: Observe) -> None:
        for question in map(self.sliced.question, formulas):
            answer = cache(partial(exact.answer, question))
            for arrival, start in segment.blocks.items():
                if arrival in self.wanted:
                    weights = self.size.counted(answer(start if question.is_own else 0))
                    self.found[arrival][segment.at][question.expr] = weights


def _no_observations() -> Observations:
    return defaultdict(lambda: defaultdict(dict))


def _is_about_party(formula: Expr) -> bool:
    return bool(others_read([formula]) or slots_read([formula]) & PARTY.slots)


def share_of(progress: Progress, number: int, count: int) -> Progress:
    """Progress for one of so many equal parts of a job."""
    return lambda done: progress((number + done) / count)
