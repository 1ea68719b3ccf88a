"""Passes time for several frames in step, so that dice are asked for, and time stops, in order."""

import heapq

from rulewright.base.errors import RulewrightError
from rulewright.compiling.layout import CURRENT, WORK
from rulewright.playing import events
from rulewright.playing.errors import in_run
from rulewright.playing.evaluator import Question
from rulewright.playing.frame_run import FrameRun


class Watch:
    """A run, and the conditions that stop the clock when they turn true for anybody in it."""

    def __init__(self, run: FrameRun, conditions: list[Question]) -> None:
        self.run = run
        self.probes = conditions
        self.held: list[list[bool]] = []

    def begin(self) -> None:
        self.held = self._answers()

    def _answers(self) -> list[list[bool]]:
        run, answers = self.run, list[list[bool]]()
        for probe in self.probes:
            answers.append([])
            for run.frame[CURRENT] in probe.blocks(self.run.frame):
                answers[-1].append(run.evaluator.answer(probe, run.frame))
        return answers

    def has_turned(self) -> bool:
        before, self.held = self.held, self._answers()
        turned = {
            (start, probe.expr.span.text): None
            for probe, was, now in zip(self.probes, before, self.held, strict=True)
            for start, old, new in zip(probe.blocks(self.run.frame), was, now, strict=True)
            if new > old
        }
        for self.run.frame[CURRENT], words in sorted(turned, key=lambda pair: pair[0]):
            self.run.note(events.Noted("pause", f"time stops, since {words}"))
        return bool(turned)


def pass_time(watches: list[Watch], now: int, end: int, work: int) -> tuple[int, int]:
    """Gives the time that was reached, and the work that is left."""
    queue = [(now, number) for number in range(len(watches))]
    while queue:
        at, number = queue[0]
        watch = watches[number]
        run = watch.run
        run.frame[WORK] = work
        try:
            if run.now < min(at, end):
                run.move(min(at, end) - run.now)
                run.settle(has_moved=True)
                if watch.probes and watch.has_turned():
                    end = run.now
            if run.now < end:
                heapq.heapreplace(queue, (run.now + run.wait(end - run.now, watch.probes), number))
            else:
                heapq.heappop(queue)
        except (RulewrightError, RecursionError) as error:
            raise in_run(error, run) from None
        work = run.frame[WORK]
    return end, work
