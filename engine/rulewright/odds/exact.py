"""Follows every branch of a plan, merging equal states, in whole weights."""

import heapq
import math
from collections import defaultdict
from collections.abc import Callable
from typing import Any, assert_never

from rulewright.base.errors import RulewrightError
from rulewright.compiling.layout import CURRENT, HISTORY, Frame
from rulewright.compiling.program import Function
from rulewright.compiling.schedule import LAST_FIRINGS
from rulewright.model.commands import Do
from rulewright.model.definitions import TIME, Trigger
from rulewright.odds.compiled_slice import CompiledSlice, Progress, Weights
from rulewright.odds.enumeration import Enumerator, Weighted
from rulewright.odds.plans import Change, Choose, Observe, Plan, Start, Wait, in_segment
from rulewright.odds.state_weights import Move, StateWeights
from rulewright.odds.states import States
from rulewright.odds.stopping import Stop
from rulewright.playing.evaluator import Question
from rulewright.playing.frame_run import FrameRun, endless_settling
from rulewright.values.dice_odds import TooManyCasesError

# Carrying a short weight along a branch costs this much less than finding the branch.
_CARRIES_A_RUN = 25


_MOST_HISTORIES = 500
# Below this share of the limit on states, it costs little to find out by going on.
_FEW_STATES = 500
# Likewise until this share of the runs is spent.
_TRIAL_SHARE = 1 / 20


class TooManyHistoriesError(TooManyCasesError):
    """The shared things can go so many ways that following everybody together may do better."""


class Exact:
    """With `histories`, states stay apart unless the shared dice have fallen alike all along.

    It numbers those histories, and is common to all whose odds are to be combined.
    """

    def __init__(
        self,
        sliced: CompiledSlice,
        plan: Plan,
        progress: Progress,
        histories: dict[object, int] | None = None,
    ) -> None:
        self.sliced = sliced
        self.plan = plan
        self.histories = histories
        self.evaluator = sliced.evaluator
        self.limits = sliced.evaluator.model.limits
        self.states = States(sliced, plan)
        first, last = plan.segments[0], plan.segments[-1]
        assert isinstance(first, Start)
        self.run = FrameRun(self.evaluator, first.frame.copy(), [])
        self._from, self._to = first.at, last.at if isinstance(last, Observe) else first.at
        self.enumerator = Enumerator(
            self.limits, sliced.groups, self.states, lambda: progress(self._share_done()), plan.size
        )
        self.current, self.waiting = StateWeights(), StateWeights()
        """`waiting` has the branches whose `until` has come true."""
        self._moves: dict[int, Move] = {}
        self._last_moves: dict[tuple[int, int], Move] = {}
        self._stop: Stop | None = None
        self._carried = 0
        holdings = self.evaluator.program.holdings
        self._tidy = holdings.tidy if holdings else lambda frame: None
        """Items that are alike but for their tags would keep equal states apart."""

    def _share_done(self) -> float:
        return (self.run.now - self._from) / max(1, self._to - self._from)

    def follow(self, observe: Callable[[Observe], None]) -> None:
        for segment in self.plan.segments:
            try:
                match segment:
                    case Start():
                        self._start(segment)
                    case Observe():
                        observe(segment)
                    case Wait():
                        self._wait(segment)
                    case Choose() | Change():
                        if self.sliced.part.matters(segment.command):
                            self._change(segment)
                    case _:
                        assert_never(segment)
            except RecursionError:
                raise TooManyCasesError from None
            except RulewrightError as error:
                raise in_segment(
                    error, self.evaluator, None, self.plan, segment, self.run.now
                ) from None

    def _rebase(self, frame: Frame) -> None:
        self.states.rebase(frame, self.enumerator)
        self._forget_moves()
        self.enumerator.forget_steps()

    def _forget_moves(self) -> None:
        self._moves, self._last_moves = {}, {}

    def _start(self, segment: Start) -> None:
        self.run.now = segment.at
        self._rebase(segment.frame)
        self.current, self.waiting = StateWeights(), StateWeights()
        self.current.add_moves([(1, self._settled(self.states.base.copy(), None, 0))], 1)

    def _change(self, segment: Choose | Change) -> None:
        act, command = self.sliced.doing(segment), segment.command
        if not isinstance(command, Do):
            self._apply(act, changes_inputs=True)
        else:
            self._apply(act, rolls=isinstance(segment, Change) and command.action.random)

    def _apply(self, act: Function, *, rolls: bool = False, changes_inputs: bool = False) -> None:
        before, self.current, base = self.current, StateWeights(), self.states.base
        moved: list[tuple[int, Move]] = []
        for number, weight in before.weights.items():
            frame = self.states.frame(number, base)
            self.enumerator.spend(1)
            if not rolls:
                act(frame)
            if changes_inputs and not moved:
                self._rebase(frame)
            moved.append((weight, self._settled(frame, act if rolls else None, 0)))
        self.current.add_moves(moved, before.total)

    def _note_history(self, branches: list[Frame]) -> None:
        """Only branches whose shared things differ count, so given dice leave no trace."""
        if self.histories is None or not self.states.layout.joint:
            return
        shared = [*map(self.states.shared, branches)]
        for frame, values in zip(branches, shared, strict=True) if len({*shared}) > 1 else ():
            history = frame[HISTORY], values
            frame[HISTORY] = self.histories.setdefault(history, len(self.histories))
        if len(self.histories) > _MOST_HISTORIES:
            raise TooManyHistoriesError

    def _settled(self, frame: Frame, first: Function | None, seconds: int) -> Move:
        """Everything that follows in this second, merging after each thing that happens."""
        due, functions = self.evaluator.program.due, self.evaluator.program.functions
        self._tidy(frame)
        if first is None and due(frame) is None:
            return Move(seconds, ((self.states.number(frame), 1),), 1)
        front: list[tuple[Frame, int, int]] = (
            self._branches(first, frame) if first else [(frame, 1, 1)]
        )
        done: dict[int, Weights] = defaultdict(lambda: defaultdict(int))
        fired: list[Trigger] = []
        for _ in range(self.limits.settle_events * self.plan.size + 1):
            following: dict[Any, list[Any]] = {}
            for frame, weight, total in front:
                trigger = due(frame)
                if trigger is None:
                    done[total][self.states.number(frame)] += weight
                    continue
                fired.append(trigger)
                if trigger not in self.sliced.random:
                    functions[trigger](frame)
                    self._tidy(frame)
                    _merge(following, self.states.freeze(frame), frame, weight, total)
                    continue
                for after, share, whole in self._branches(functions[trigger], frame):
                    _merge(
                        following, self.states.freeze(after), after, weight * share, total * whole
                    )
            if not following:
                self.states.precompute(frame)
                weighted = Weighted.mixed(done)
                return Move(
                    seconds,
                    tuple(zip(weighted.values, weighted.weights, strict=True)),
                    weighted.total,
                )
            front = list(following.values())  # type: ignore[arg-type]
        raise endless_settling(fired[-LAST_FIRINGS:], self.evaluator)

    def _branches(self, function: Function, frame: Frame) -> list[tuple[Frame, int, int]]:
        frames: dict[Any, Frame] = {}

        def run(start: Frame) -> Any:
            copy = start.copy()
            function(copy)
            self._tidy(copy)
            state = self.states.freeze(copy)
            if state not in frames:
                frames[state] = copy
                self.enumerator.spend(len(copy) // 200)
            return state

        states, weights, total = self.enumerator.outcomes(run, frame)
        self._note_history([*frames.values()])
        return [
            (frames[state], weight, total) for state, weight in zip(states, weights, strict=True)
        ]

    def _move(self, number: int, now: int, left: int) -> Move:
        if move := self._last_moves.get((number, left)):
            return move
        run, frame, stop = self.run, self.states.frame(number), self._stop
        run.frame, run.now = frame, now
        self.enumerator.spend(2)
        self._give_up_if_behind(now)
        if most := stop.left(frame, left) if stop else left:
            seconds = run.wait(most, stop.probes if stop else ())
            if run.is_still and not self.sliced.part.has(TIME):
                move = Move(math.inf, ((number, 1),), 1)
            else:
                run.move(seconds)
                move = self._settled(frame, None, seconds)
        else:
            move = Move(0, ((number, 1),), 1)
        if move.seconds == left:
            self._last_moves[number, left] = move
        else:
            self._moves[number] = move
        return move

    def _wait(self, segment: Wait) -> None:
        command = segment.command
        if segment.is_first and (self._stop or command.until or command.to_time):
            self._stop = Stop(self.sliced, command) if command.until or command.to_time else None
            self._forget_moves()
            if self._stop and self._stop.keeps_notes:
                self._apply(self._stop.begin)
        self._pass(segment.seconds)
        if segment.is_last and self.waiting.weights:
            self.current, self.waiting = self._everything(), StateWeights()
        if segment.is_last and self._stop and self._stop.keeps_notes:
            self._apply(self._stop.end)

    def _pass(self, length: int) -> None:
        times, end = [self.run.now], self.run.now + length
        by_arrival, moves = {times[0]: self.current, end: StateWeights()}, self._moves
        last: StateWeights | None = None
        while times:
            now = heapq.heappop(times)
            current, left = by_arrival.pop(now), end - now
            runs = self.enumerator.runs_left
            by_time: dict[float, list[tuple[int, Move]]] = defaultdict(list)
            for number, weight in current.weights.items():
                move = moves.get(number)
                if move is None or left < move.seconds < math.inf:
                    move = self._move(number, now, left)
                by_time[move.seconds].append((weight, move))
            self.run.now = now
            running = [seconds for seconds in by_time if 0 < seconds < math.inf]
            runs -= self.enumerator.runs_left
            self._give_up_early(len(current.weights), runs, max(running, default=math.inf))
            in_step = not times and len(running) == 1
            if in_step and last and last.weights.keys() == current.weights.keys():
                # The last step led from these states to the same ones, and so will the next.
                repeats = int(left // running[0]) - 1
                if repeats > 1:
                    going = {state: moves[state] for state in current.weights}
                    going = {
                        state: move for state, move in going.items() if move.seconds in running
                    }
                    current.repeat_moves(going, repeats, self._carry)
                    times.append(now + repeats * int(running[0]))
                    by_arrival[times[0]] = current
                    continue
            last = current if in_step else None
            for seconds, moved in by_time.items():
                then = now + int(min(seconds, left))
                if seconds and then not in by_arrival:
                    by_arrival[then] = StateWeights()
                    heapq.heappush(times, then)
                target = by_arrival[then] if seconds else self.waiting
                self._carry(10 + target.add_moves(moved, current.total))
        self.current, self.run.now = by_arrival[end], end

    def _give_up_early(self, states: int, runs: int, seconds: float) -> None:
        """Joint states seldom get fewer, so the last step tells what the rest would cost."""
        is_many = self.plan.size > 1 and states > self.limits.odds_states // _FEW_STATES
        if is_many and runs * (self._to - self.run.now) > self.enumerator.runs_left * seconds:
            raise TooManyCasesError

    def _give_up_if_behind(self, now: int) -> None:
        """A state that holds the time never comes twice, so later hours cost no less."""
        enumerator, length = self.enumerator, self._to - self._from
        spent = 1 - enumerator.runs_left / enumerator.runs
        is_behind = spent > _TRIAL_SHARE and spent * length > 2 * (now - self._from + 1)
        if is_behind and self.plan.size > 1 and self.sliced.part.has(TIME):
            raise TooManyCasesError

    def _carry(self, work: int) -> None:
        self._carried += work
        if self._carried > 100 * _CARRIES_A_RUN:
            runs, self._carried = divmod(self._carried, _CARRIES_A_RUN)
            self.enumerator.spend(runs)

    def _everything(self) -> StateWeights:
        whole = StateWeights()
        for current in (self.current, self.waiting):
            stays = [
                (weight, Move(0, ((state, 1),), 1)) for state, weight in current.weights.items()
            ]
            whole.add_moves(stays, current.total)
        return whole

    def alike(self, question: Question, start: int) -> list[tuple[int, Frame]]:
        """A frame for each history and set of values that the question reads, with its weight."""
        reads = self.states.layout.reader(question.slots, question.others)
        found: dict[Any, list[Any]] = {}
        for number, weight in self._everything().weights.items():
            frame = self.states.frame(number)
            frame[CURRENT] = start
            found.setdefault((frame[HISTORY], reads(frame)), [0, frame])[0] += weight
        self.enumerator.spend(len(self.current.weights) // 4)
        return [(weight, frame) for weight, frame in found.values()]

    def answer(self, question: Question, start: int) -> Weights:
        cases = ((weight, 1, frame) for weight, frame in self.alike(question, start))
        return self.enumerator.answer(question, cases)


def _merge(front: dict[Any, list[Any]], state: Any, frame: Frame, weight: int, total: int) -> None:
    if found := front.get(state):
        common = math.lcm(found[2], total)
        found[1:] = found[1] * (common // found[2]) + weight * (common // total), common
    else:
        front[state] = [frame, weight, total]
