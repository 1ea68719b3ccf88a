"""Follows every branch of a plan, merging equal states, in whole weights."""

import heapq
import math
from collections import defaultdict
from operator import itemgetter
from typing import Any, assert_never

from rulewright.base.errors import RulewrightError
from rulewright.compiling.layout import LISTENER, Frame, place
from rulewright.compiling.program import Function
from rulewright.model.commands import Do, Set
from rulewright.model.definitions import Slot, Trigger
from rulewright.odds.branching import reader
from rulewright.odds.compiled_slice import CompiledSlice, Observations, Progress, Weights
from rulewright.odds.enumeration import Enumerator, Weighted
from rulewright.odds.plans import Observe, Plan, Start, Wait
from rulewright.odds.state_weights import Move, StateWeights
from rulewright.playing.character_run import LAST_FIRINGS, CharacterRun, endless_settling
from rulewright.playing.dice import Listed
from rulewright.playing.errors import with_context
from rulewright.playing.evaluator import Question
from rulewright.values.dice_odds import TooManyCasesError

# Carrying a short weight along a branch costs this much less than finding the branch.
_CARRIES_A_RUN = 25
_PRECOMPUTED_FRAMES = 4


class Exact:
    def __init__(self, sliced: CompiledSlice, plan: Plan, progress: Progress) -> None:
        self.sliced = sliced
        self.plan = plan
        self.evaluator = sliced.evaluator
        self.layout = sliced.evaluator.layout
        self.limits = sliced.evaluator.model.limits
        self.run = CharacterRun(self.evaluator, plan.name, [None], 0, Listed([]), [])
        self.enumerator = Enumerator(self.limits, self, lambda: progress(self._share_done()))
        # An input is the same in every branch, unless a step sets it only where a condition holds.
        # One that is moved by an amount is carried along in the same way.
        sets = [segment for segment in plan.segments if isinstance(segment, Set)]
        doubtful = {slot for step in sets for slot in (step.slots if step.when else step.shifts)}
        slots = sliced.part.model.slots
        self._vary([slot for slot in slots if slot.kind != "input" or slot in doubtful])
        self.base: Frame = []
        self.current, self.waiting = StateWeights(), StateWeights()
        """`waiting` has the branches whose `until` has come true."""
        self.states: list[Any] = []
        self._numbers: dict[Any, int] = {}
        self._moves: dict[int, Move] = {}
        self._last_moves: dict[tuple[int, int], Move] = {}
        self._until: Question | None = None
        self._precomputed = self._carried = 0

    def _vary(self, slots: list[Slot]) -> None:
        self.places = [place(slot) for slot in slots]
        self._freeze = (
            itemgetter(*self.places, LISTENER, LISTENER)
            if len(slots) < 2
            else itemgetter(*self.places)
        )
        mask = sum(slot.slots for slot in slots)
        self.unvarying = [at for rule, at in self.layout.kept.items() if not rule.slots & mask]

    def _share_done(self) -> float:
        segments = self.plan.segments
        first = next(segment.at for segment in segments if isinstance(segment, Start))
        last = segments[-1].at if isinstance(segments[-1], Observe) else first
        return (self.run.now - first) / (last - first) if last > first else 0

    def freeze(self, frame: Frame) -> Any:
        return self._freeze(frame)

    def restore(self, frame: Frame, state: Any) -> None:
        frame[self.layout.end :] = self.base[self.layout.end :]
        for at, value in zip(self.places, state, strict=False):
            frame[at] = value

    def _thaw(self, state: Any) -> Frame:
        frame = self.base.copy()
        for at, value in zip(self.places, state, strict=False):
            frame[at] = value
        return frame

    def _number(self, state: Any) -> int:
        number = self._numbers.setdefault(state, len(self.states))
        if number == len(self.states):
            self.states.append(state)
            if number >= self.limits.odds_states:
                raise TooManyCasesError
        return number

    def follow(self) -> Observations:
        observations: Observations = {}
        for segment in self.plan.segments:
            try:
                match segment:
                    case Start():
                        self._start(segment)
                    case Observe():
                        observations[segment.at] = [*map(self._observe, self.sliced.questions)]
                    case Wait():
                        self._pass(segment)
                    case Set() | Do():
                        if self.sliced.part.matters(segment):
                            self._command(segment)
                    case _:
                        assert_never(segment)
            except RecursionError:
                raise TooManyCasesError from None
            except RulewrightError as error:
                fault = with_context(error, self.evaluator, None, self.plan.name, self.run.now)
                fault._add_context(span=getattr(segment, "span", None))
                raise fault from None
        return observations

    def _rebase(self, frame: Frame) -> None:
        self.base = self.layout.frame(self.layout.values(frame), self.enumerator)
        self._precomputed = 0
        self._forget_moves()
        self.enumerator.forget_steps()

    def _forget_moves(self) -> None:
        self._moves, self._last_moves = {}, {}

    def _start(self, segment: Start) -> None:
        self.run.now = segment.at
        self._rebase(self.layout.frame(segment.values))
        self.current, self.waiting = StateWeights(), StateWeights()
        self.current.add_moves([(1, self._settled(self.base.copy(), None, 0))], 1)

    def _command(self, command: Set | Do) -> None:
        act, before, self.current = self.sliced.doing(command), self.current, StateWeights()
        if isinstance(command, Set) and not command.when:
            frame = self.base.copy()
            for slot, (value, _) in command.values.items():
                frame[place(slot)] = value
            self._rebase(frame)
        rolls = isinstance(command, Do) and command.action.random
        moved = []
        for number, weight in before.weights.items():
            frame = self._thaw(self.states[number])
            self.enumerator.spend(1)
            if not rolls:
                act(frame)
            moved.append((weight, self._settled(frame, act if rolls else None, 0)))
        self.current.add_moves(moved, before.total)

    def _settled(self, frame: Frame, first: Function | None, seconds: int) -> Move:
        """Everything that follows in this second, merging after each thing that happens."""
        due, functions = self.evaluator.program.due, self.evaluator.program.functions
        if first is None and due(frame) is None:
            return Move(seconds, ((self._number(self._freeze(frame)), 1),), 1)
        front: list[tuple[Frame, int, int]] = (
            self._branches(first, frame) if first else [(frame, 1, 1)]
        )
        done: dict[int, Weights] = defaultdict(lambda: defaultdict(int))
        fired: list[Trigger] = []
        for _ in range(self.limits.settle_events + 1):
            following: dict[Any, list[Any]] = {}
            for frame, weight, total in front:
                trigger = due(frame)
                if trigger is None:
                    done[total][self._number(self._freeze(frame))] += weight
                    continue
                fired.append(trigger)
                if trigger not in self.sliced.random:
                    functions[trigger](frame)
                    _merge(following, self._freeze(frame), frame, weight, total)
                    continue
                for after, share, whole in self._branches(functions[trigger], frame):
                    _merge(following, self._freeze(after), after, weight * share, total * whole)
            if not following:
                self._precompute(frame)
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
            state = self._freeze(copy)
            if state not in frames:
                frames[state] = copy
                self.enumerator.spend(len(copy) // 200)
            return state

        states, weights, total = self.enumerator.outcomes(run, frame)
        return [
            (frames[state], weight, total) for state, weight in zip(states, weights, strict=True)
        ]

    def _precompute(self, frame: Frame) -> None:
        """What depends only on the inputs need not be computed again in each branch."""
        if self._precomputed < _PRECOMPUTED_FRAMES:
            self._precomputed += 1
            for at in self.unvarying:
                if frame[at] is not None:
                    self.base[at] = frame[at]

    def _move(self, number: int, now: int, left: int) -> Move:
        if move := self._last_moves.get((number, left)):
            return move
        run, frame = self.run, self._thaw(self.states[number])
        run.frame, run.now = frame, now
        self.enumerator.spend(2)
        if self._until and self._until.function(frame):
            move = Move(0, ((number, 1),), 1)
        else:
            seconds = run.wait(left, [self._until] if self._until else ())
            if run.is_still:
                move = Move(math.inf, ((number, 1),), 1)
            else:
                run.move(seconds)
                move = self._settled(frame, None, seconds)
        if move.seconds == left:
            self._last_moves[number, left] = move
        else:
            self._moves[number] = move
        return move

    def _pass(self, segment: Wait) -> None:
        until = self.sliced.condition(segment.until) if segment.until else None
        if until is not self._until:
            self._until = until
            self._forget_moves()
        times, end = [self.run.now], self.run.now + segment.seconds
        by_arrival, moves = {times[0]: self.current, end: StateWeights()}, self._moves
        last: StateWeights | None = None
        while times:
            now = heapq.heappop(times)
            current, left = by_arrival.pop(now), end - now
            by_time: dict[float, list[tuple[int, Move]]] = defaultdict(list)
            for number, weight in current.weights.items():
                move = moves.get(number)
                if move is None or left < move.seconds < math.inf:
                    move = self._move(number, now, left)
                by_time[move.seconds].append((weight, move))
            self.run.now = now
            running = [seconds for seconds in by_time if 0 < seconds < math.inf]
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
        if segment.is_last and self.waiting.weights:
            self.current, self.waiting = self._everything(), StateWeights()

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

    def _observe(self, question: Question) -> Weights:
        reads = reader(question.slots)
        alike: dict[Any, list[Any]] = {}
        for number, weight in self._everything().weights.items():
            frame = self._thaw(self.states[number])
            alike.setdefault(reads(frame), [number, 0])[1] += weight
        self.enumerator.spend(len(self.current.weights) // 4)
        found: dict[int, Weights] = defaultdict(lambda: defaultdict(int))
        for number, weight in alike.values():
            frame = self._thaw(self.states[number])
            values, shares, total = self.enumerator.known(question.function, reads, frame)
            for value, share in zip(values, shares, strict=True):
                found[total][value] += weight * share
        weighted = Weighted.mixed(found)
        return dict(zip(weighted.values, weighted.weights, strict=True))


def _merge(front: dict[Any, list[Any]], state: Any, frame: Frame, weight: int, total: int) -> None:
    if found := front.get(state):
        common = math.lcm(found[2], total)
        found[1:] = found[1] * (common // found[2]) + weight * (common // total), common
    else:
        front[state] = [frame, weight, total]
