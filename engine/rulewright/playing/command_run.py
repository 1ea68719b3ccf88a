"""Carries out one command on a party."""

import heapq
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, assert_never

from rulewright.base.errors import ExpectationError, RefusedError, RulewrightError
from rulewright.base.names import name_key
from rulewright.compiling.layout import LISTENER, WORK, Frame, place
from rulewright.compiling.steps import Refusal
from rulewright.model.commands import (
    Command,
    Do,
    Expect,
    Join,
    Leave,
    Narrate,
    Pass,
    RollDice,
    Set,
    Values,
)
from rulewright.model.definitions import Action
from rulewright.model.validation import joined_twice, whose_dice
from rulewright.playing import events
from rulewright.playing.assignments import refuse_out_of_bounds, set_slot, shared_after, shifted
from rulewright.playing.character_run import CharacterRun
from rulewright.playing.dice import Asked, Asker, Listed, Source, Stream
from rulewright.playing.errors import located
from rulewright.playing.evaluator import Evaluator, Question
from rulewright.playing.expectations import unmet
from rulewright.playing.initializer import Initializer
from rulewright.playing.log import Entry
from rulewright.playing.party import Member, Party


class CommandRun:
    """The work of one command. It leaves the party that it was given as it was."""

    def __init__(
        self,
        initializer: Initializer,
        party: Party,
        ask: Asker | None = None,
        *,
        streams: bool = True,
    ) -> None:
        self.initializer = initializer
        self.evaluator: Evaluator = initializer.evaluator
        self.party = party
        self.log: list[Entry] = []
        self._ask = ask
        self._may_roll = streams
        self._work = self.evaluator.model.limits.work
        self._turns: dict[str, CharacterRun] = {}
        self._streams: dict[str, Stream] = {}
        self._listed: dict[str, Listed] = {}
        self._given: dict[CharacterRun, int] = {}

    def play(self, command: Command) -> Party:
        try:
            names = self._cast(command)
            if command.text:
                for name in names:
                    self._note(name, "story", " ".join(command.text.split()))
            self._carry_out(command, names)
            for key, listed in self._listed.items():
                listed.finish(self.party.member(key).name if key in self.party.members else key)
        except RulewrightError as error:
            error._add_context(span=command.span)
            raise
        return self._next_party(command, names)

    def _cast(self, command: Command) -> list[str]:
        """Who takes the step. Their dice are set out too."""
        party = self.party
        if isinstance(command, Join):
            names = list(command.members)
        else:
            chosen = party.names if command.who is None else command.who
            names = list(dict.fromkeys(party.member(name).name for name in chosen))
        if isinstance(command.dice, dict):
            joining = {name_key(name) for name in names}
            for name, faces in command.dice.items():
                key = name_key(name if name_key(name) in joining else party.member(name).name)
                self._listed[key] = Listed(faces)
        elif command.dice is not None:
            if len(names) != 1:
                raise whose_dice(command.span)
            self._listed[name_key(names[0])] = Listed(command.dice)
        if command.when:
            when = self.evaluator.question(command.when)
            names = [name for name in names if self._answer(when, self._turn(name))]
        return names

    def _carry_out(self, command: Command, names: list[str]) -> None:
        match command:
            case Narrate():
                pass
            case Join():
                self._join(command)
            case Leave():
                for name in names:
                    self._note(name, "leave", "leaves")
            case Set():
                self._set(command, [*map(self._turn, names)])
            case Pass():
                self._pass(command, [*map(self._turn, names)])
            case Do():
                self._do(command, [*map(self._turn, names)])
            case RollDice():
                self._roll(command, [*map(self._turn, names)])
            case Expect():
                self._expect(command, [*map(self._turn, names)])
            case _:
                assert_never(command)

    def _next_party(self, command: Command, names: list[str]) -> Party:
        party, layout = self.party, self.evaluator.layout
        members = dict(party.members)
        for key, turn in self._turns.items():
            old = members.get(key) or Member(turn.name, ())
            given = old.given | self._given.get(turn, 0)
            members[key] = Member(turn.name, layout.values(turn.frame), given, old.unplaced)
            turn.frame[LISTENER] = None
        if isinstance(command, Leave):
            for name in names:
                del members[name_key(name)]
        moved = {key: stream.drawn for key, stream in self._streams.items() if stream.drawn}
        return replace(party, members=members, drawn=party.drawn | moved)

    def _note(self, name: str, kind: str, text: str) -> None:
        self.log.append(Entry(self.party.now, name, None, events.Noted(kind, text)))

    def _source(self, name: str) -> Source:
        key = name_key(name)
        stream = self._streams[key] = Stream(self.party.seed, name, self.party.drawn.get(key, 0))
        if key in self._listed:
            self._listed[key].stream = stream
            return self._listed[key]
        if not self._may_roll:
            return Listed([])
        return Asked(self._ask, stream) if self._ask else stream

    def _turn(self, name: str) -> CharacterRun:
        if name_key(name) not in self._turns:
            turn = self._begin(name, self.evaluator.layout.frame(self.party.member(name).values))
            with self._acting(turn):
                turn.look_at_effects()
        return self._turns[name_key(name)]

    def _begin(self, name: str, frame: Frame) -> CharacterRun:
        turn = CharacterRun(
            self.evaluator, name, frame, self.party.now, self._source(name), self.log
        )
        self._turns[name_key(name)] = turn
        return turn

    @contextmanager
    def _acting(self, turn: CharacterRun) -> Iterator[None]:
        """Lends a character the command's work, and says whom and when any fault struck."""
        turn.frame[WORK] = self._work
        try:
            yield
        except (RulewrightError, RecursionError) as error:
            raise located(error, self.evaluator, turn.frame, turn.name, turn.now) from None
        self._work = turn.frame[WORK]

    def _answer(self, question: Question, turn: CharacterRun) -> Any:
        with self._acting(turn):
            return self.evaluator.answer(question, turn.frame)

    def _settle(self, turns: list[CharacterRun]) -> None:
        for turn in turns:
            with self._acting(turn):
                turn.settle()

    def _join(self, command: Join) -> None:
        shared: Values = {slot: (one, None) for slot, one in self.party.shared.items()}
        for name, values in command.members.items():
            if name_key(name) in self.party.members or name_key(name) in self._turns:
                raise joined_twice(name, None)
            turn = self._begin(name, self.initializer.blank.copy())
            with self._acting(turn):
                turn.frame = self.initializer.frame(shared | values)
                turn.frame[LISTENER], turn.frame[WORK] = turn, self._work
            self._given[turn] = sum(slot.slots for slot in shared | values)
            self._note(name, "join", "joins")
        self._settle(list(self._turns.values()))

    def _set(self, command: Set, turns: list[CharacterRun]) -> None:
        given: dict[CharacterRun, Values] = {}
        for turn in turns:
            with self._acting(turn):
                now = {slot: turn.frame[place(slot)] for slot in command.shifts}
                given[turn] = command.values | shifted(self.evaluator, command, now)
            self._given[turn] = sum(slot.slots for slot in given[turn])
        for slot in command.slots:
            for turn in turns:
                value = given[turn][slot][0]
                if value != turn.frame[place(slot)]:
                    turn.changed(slot, turn.frame[place(slot)], value)
                set_slot(self.evaluator, turn.frame, slot, value)
        for turn in turns:
            with self._acting(turn):
                refuse_out_of_bounds(self.evaluator, turn.frame, given[turn])
        self._settle(turns)
        if command.who is None and command.when is None:
            self.party = replace(
                self.party, shared=shared_after(self.evaluator, command, self.party.shared)
            )

    def _pass(self, command: Pass, turns: list[CharacterRun]) -> None:
        """Everybody moves in step, so that dice are asked for, and time stops, in order."""
        self._settle(turns)  # under edited rules, something may be due already
        watched = [self.evaluator.question(command.until)] if command.until else []
        watched += self.evaluator.pauses if command.pauses else []
        held = [[self._answer(one, turn) for one in watched] for turn in turns]
        end = self.party.now + command.seconds
        if command.until and turns and all(answers[0] for answers in held):
            return
        queue = [(self.party.now, number) for number in range(len(turns))]
        while queue:
            at, number = queue[0]
            turn = turns[number]
            turn.frame[WORK] = self._work
            try:
                if turn.now < min(at, end):
                    turn.move(min(at, end) - turn.now)
                    turn.settle()
                    if watched and self._has_turned(watched, held[number], turn):
                        end = turn.now
                if turn.now < end:
                    heapq.heapreplace(
                        queue, (turn.now + turn.wait(end - turn.now, watched), number)
                    )
                else:
                    heapq.heappop(queue)
            except (RulewrightError, RecursionError) as error:
                raise located(error, self.evaluator, turn.frame, turn.name, turn.now) from None
            self._work = turn.frame[WORK]
        self.party = replace(self.party, now=end)

    def _has_turned(self, watched: list[Question], held: list[bool], turn: CharacterRun) -> bool:
        before = held[:]
        held[:] = [self.evaluator.answer(one, turn.frame) for one in watched]
        turned = [one for one, was, now in zip(watched, before, held, strict=True) if now > was]
        for words in dict.fromkeys(one.expr.span.text for one in turned):
            turn.note(events.Noted("pause", f"time stops, since {words}"))
        return bool(turned)

    def _do(self, command: Do, turns: list[CharacterRun]) -> None:
        action, functions = command.action, self.evaluator.program.functions
        for turn in turns:
            with self._acting(turn):
                reason = refusal(self.evaluator, action, command.arguments, turn.frame)
            if reason and command.refused:
                turn.note(events.Noted("refusal", f"cannot {action.name}: {reason[0]}"))
                return
            if reason:
                message = f"{turn.name} cannot `{action.name}`: {reason[0].rstrip('.')}."
                hint = "So nobody does. Name the others with `who`, or in a scenario use `when`."
                raise RefusedError("refused", message, reason[1], hint if turns[1:] else None)
        if command.refused and turns:
            message = f"`{action.name}` was expected to be refused, and the rules allow it."
            raise ExpectationError("not-refused", message, command.span)
        for turn in turns:
            with self._acting(turn):
                turn.cause = action.name
                turn.note(events.Acted(action, command.arguments))
                functions[action](turn.frame, *command.arguments)
                turn.settle()

    def _roll(self, command: RollDice, turns: list[CharacterRun]) -> None:
        question = self.evaluator.question(command.formula)
        for turn in turns:
            value = self._answer(question, turn)
            turn.note(events.Answered(question.expr.span.text, value, question.expr.type))
            if command.gives and (fault := unmet(command.gives, value, self._named(turn))):
                raise ExpectationError._of([fault])

    def _named(self, turn: CharacterRun) -> str | None:
        return turn.name if len(self.party.members) > 1 else None

    def _expect(self, command: Expect, turns: list[CharacterRun]) -> None:
        faults = []
        for expectation in command.expectations:
            question = self.evaluator.question(expectation.formula)
            for turn in turns:
                if fault := unmet(expectation, self._answer(question, turn), self._named(turn)):
                    faults.append(fault)
        if faults:
            raise ExpectationError._of(faults)


def refusal(
    evaluator: Evaluator, action: Action, arguments: tuple[Any, ...], frame: Frame
) -> tuple[str, Any] | None:
    """Why the action is refused, and the place in the rules that says so."""
    if stop := evaluator.stopped_by(frame):
        return f"everything stops while `{stop.span.text}` holds", stop.span
    number = evaluator.program.functions[Refusal(action)](frame, *arguments)
    if number is None:
        return None
    condition, reason = action.requires[number]
    return reason, condition.span
