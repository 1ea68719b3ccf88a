"""Follows every branch of a plan, merging equal states, in whole weights."""

import heapq
import math
from collections import defaultdict
from operator import itemgetter
from typing import Any

from rulewright.base.errors import RulewrightError
from rulewright.compiling.layout import LISTENER, Frame, place
from rulewright.compiling.program import Function
from rulewright.model.commands import Do, Set
from rulewright.model.definitions import Slot, Trigger
from rulewright.odds.branching import reader
from rulewright.odds.compiled_slice import CompiledSlice, Looks, Progress, Weights
from rulewright.odds.enumeration import Chances, Spread
from rulewright.odds.plans import Begin, Look, Plan, Stretch
from rulewright.odds.state_weights import Mass, Move
from rulewright.playing.character_run import LAST_FIRINGS, CharacterRun, endless
from rulewright.playing.dice import Listed
from rulewright.playing.errors import located
from rulewright.playing.evaluator import Question
from rulewright.values.dice_odds import TooManyCasesError

# Carrying a short weight along a branch costs this much less than finding the branch.
_CARRIES_A_RUN = 25
_WARM_UP = 4


class Exact:
    def __init__(self, cut: CompiledSlice, plan: Plan, progress: Progress) -> None:
        self.cut = cut
        self.plan = plan
        self.evaluator = cut.evaluator
        self.layout = cut.evaluator.layout
        self.limits = cut.evaluator.model.limits
        self.turn = CharacterRun(self.evaluator, plan.name, [None], 0, Listed([]), [])
        self.chances = Chances(self.limits, self, lambda: progress(self._share_done()))
        # An input is the same in every branch, unless a step sets it only where a condition holds.
        # One that is moved by an amount is carried along in the same way.
        sets = [one for one in plan.legs if isinstance(one, Set)]
        doubtful = {slot for one in sets for slot in (one.slots if one.when else one.shifts)}
        varying = [one for one in cut.part.model.slots if one.kind != "input" or one in doubtful]
        self._vary(varying)
        self.base: Frame = []
        self.mass, self.waiting = Mass(), Mass()
        """`waiting` has the branches whose `until` has come true."""
        self.states: list[Any] = []
        self._numbers: dict[Any, int] = {}
        self._moves: dict[int, Move] = {}
        self._last_moves: dict[tuple[int, int], Move] = {}
        self._until: Question | None = None
        self._warmed = self._carried = 0

    def _vary(self, slots: list[Slot]) -> None:
        self.places = [place(slot) for slot in slots]
        self._freeze = (
            itemgetter(*self.places, LISTENER, LISTENER)
            if len(slots) < 2
            else itemgetter(*self.places)
        )
        mask = sum(slot.slots for slot in slots)
        self.steady = [at for rule, at in self.layout.kept.items() if not rule.slots & mask]

    def _share_done(self) -> float:
        legs = self.plan.legs
        first = next(one.at for one in legs if isinstance(one, Begin))
        last = legs[-1].at if isinstance(legs[-1], Look) else first
        return (self.turn.now - first) / (last - first) if last > first else 0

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

    def follow(self) -> Looks:
        looks: Looks = {}
        for leg in self.plan.legs:
            try:
                if isinstance(leg, Begin):
                    self._begin(leg)
                elif isinstance(leg, Look):
                    looks[leg.at] = [self._look(question) for question in self.cut.questions]
                elif isinstance(leg, Stretch):
                    self._pass(leg)
                elif self.cut.part.matters(leg):
                    self._command(leg)
            except RecursionError:
                raise TooManyCasesError from None
            except RulewrightError as error:
                fault = located(error, self.evaluator, None, self.plan.name, self.turn.now)
                fault._add_context(span=getattr(leg, "span", None))
                raise fault from None
        return looks

    def _rebase(self, frame: Frame) -> None:
        self.base = self.layout.frame(self.layout.values(frame), self.chances)
        self._warmed = 0
        self._forget_moves()
        self.chances.forget_steps()

    def _forget_moves(self) -> None:
        self._moves, self._last_moves = {}, {}

    def _begin(self, leg: Begin) -> None:
        self.turn.now = leg.at
        self._rebase(self.layout.frame(leg.values))
        self.mass, self.waiting = Mass(), Mass()
        self.mass.pour([(1, self._settled(self.base.copy(), None, 0))], 1)

    def _command(self, command: Set | Do) -> None:
        act, before, self.mass = self.cut.doing(command), self.mass, Mass()
        if isinstance(command, Set) and not command.when:
            frame = self.base.copy()
            for slot, (value, _) in command.values.items():
                frame[place(slot)] = value
            self._rebase(frame)
        rolls = isinstance(command, Do) and command.action.random
        moved = []
        for number, weight in before.weights.items():
            frame = self._thaw(self.states[number])
            self.chances.spend(1)
            if not rolls:
                act(frame)
            moved.append((weight, self._settled(frame, act if rolls else None, 0)))
        self.mass.pour(moved, before.total)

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
                if trigger not in self.cut.random:
                    functions[trigger](frame)
                    _merge(following, self._freeze(frame), frame, weight, total)
                    continue
                for after, share, whole in self._branches(functions[trigger], frame):
                    _merge(following, self._freeze(after), after, weight * share, total * whole)
            if not following:
                self._warm(frame)
                spread = Spread.mixed(done)
                return Move(
                    seconds, tuple(zip(spread.values, spread.weights, strict=True)), spread.total
                )
            front = list(following.values())  # type: ignore[arg-type]
        raise endless(fired[-LAST_FIRINGS:], self.evaluator)

    def _branches(self, function: Function, frame: Frame) -> list[tuple[Frame, int, int]]:
        frames: dict[Any, Frame] = {}

        def run(start: Frame) -> Any:
            copy = start.copy()
            function(copy)
            state = self._freeze(copy)
            if state not in frames:
                frames[state] = copy
                self.chances.spend(len(copy) // 200)
            return state

        states, weights, total = self.chances.spread(run, frame)
        return [(frames[one], weight, total) for one, weight in zip(states, weights, strict=True)]

    def _warm(self, frame: Frame) -> None:
        """What depends only on the inputs need not be computed again in each branch."""
        if self._warmed < _WARM_UP:
            self._warmed += 1
            for at in self.steady:
                if frame[at] is not None:
                    self.base[at] = frame[at]

    def _move(self, number: int, now: int, left: int) -> Move:
        if move := self._last_moves.get((number, left)):
            return move
        turn, frame = self.turn, self._thaw(self.states[number])
        turn.frame, turn.now = frame, now
        self.chances.spend(2)
        if self._until and self._until.function(frame):
            move = Move(0, ((number, 1),), 1)
        else:
            seconds = turn.wait(left, [self._until] if self._until else ())
            if turn.is_still:
                move = Move(math.inf, ((number, 1),), 1)
            else:
                turn.move(seconds)
                move = self._settled(frame, None, seconds)
        if move.seconds == left:
            self._last_moves[number, left] = move
        else:
            self._moves[number] = move
        return move

    def _pass(self, leg: Stretch) -> None:
        until = self.cut.condition(leg.until) if leg.until else None
        if until is not self._until:
            self._until = until
            self._forget_moves()
        times, end = [self.turn.now], self.turn.now + leg.seconds
        masses, moves = {times[0]: self.mass, end: Mass()}, self._moves
        last: Mass | None = None
        while times:
            now = heapq.heappop(times)
            mass, left = masses.pop(now), end - now
            by_time: dict[float, list[tuple[int, Move]]] = defaultdict(list)
            for number, weight in mass.weights.items():
                move = moves.get(number)
                if move is None or left < move.seconds < math.inf:
                    move = self._move(number, now, left)
                by_time[move.seconds].append((weight, move))
            self.turn.now = now
            running = [seconds for seconds in by_time if 0 < seconds < math.inf]
            in_step = not times and len(running) == 1
            if in_step and last and last.weights.keys() == mass.weights.keys():
                # The last step led from these states to the same ones, and so will the next.
                repeats = int(left // running[0]) - 1
                if repeats > 1:
                    going = {one: moves[one] for one in mass.weights}
                    going = {one: move for one, move in going.items() if move.seconds in running}
                    mass.circulate(going, repeats, self._carry)
                    times.append(now + repeats * int(running[0]))
                    masses[times[0]] = mass
                    continue
            last = mass if in_step else None
            for seconds, moved in by_time.items():
                then = now + int(min(seconds, left))
                if seconds and then not in masses:
                    masses[then] = Mass()
                    heapq.heappush(times, then)
                target = masses[then] if seconds else self.waiting
                self._carry(10 + target.pour(moved, mass.total))
        self.mass, self.turn.now = masses[end], end
        if leg.is_last and self.waiting.weights:
            self.mass, self.waiting = self._everything(), Mass()

    def _carry(self, work: int) -> None:
        self._carried += work
        if self._carried > 100 * _CARRIES_A_RUN:
            runs, self._carried = divmod(self._carried, _CARRIES_A_RUN)
            self.chances.spend(runs)

    def _everything(self) -> Mass:
        whole = Mass()
        for mass in (self.mass, self.waiting):
            stays = [(weight, Move(0, ((one, 1),), 1)) for one, weight in mass.weights.items()]
            whole.pour(stays, mass.total)
        return whole

    def _look(self, question: Question) -> Weights:
        reads = reader(question.slots)
        alike: dict[Any, list[Any]] = {}
        for number, weight in self._everything().weights.items():
            frame = self._thaw(self.states[number])
            alike.setdefault(reads(frame), [number, 0])[1] += weight
        self.chances.spend(len(self.mass.weights) // 4)
        found: dict[int, Weights] = defaultdict(lambda: defaultdict(int))
        for number, weight in alike.values():
            frame = self._thaw(self.states[number])
            values, shares, total = self.chances.known(question.function, reads, frame)
            for value, share in zip(values, shares, strict=True):
                found[total][value] += weight * share
        spread = Spread.mixed(found)
        return dict(zip(spread.values, spread.weights, strict=True))


def _merge(front: dict[Any, list[Any]], state: Any, frame: Frame, weight: int, total: int) -> None:
    if found := front.get(state):
        common = math.lcm(found[2], total)
        found[1:] = found[1] * (common // found[2]) + weight * (common // total), common
    else:
        front[state] = [frame, weight, total]
