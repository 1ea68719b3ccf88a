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
from rulewright.model import commands as cmd
from rulewright.model.commands import Command, Values
from rulewright.model.definitions import Action
from rulewright.model.validation import joined_twice, whose_dice
from rulewright.playing import events
from rulewright.playing.assignments import defaults_after, refuse_out_of_bounds, set_slot, shifted
from rulewright.playing.character_run import CharacterRun
from rulewright.playing.dice import Asked, Asker, FaceSource, Listed, Stream
from rulewright.playing.errors import with_context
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
        self._runs: dict[str, CharacterRun] = {}
        self._streams: dict[str, Stream] = {}
        self._listed: dict[str, Listed] = {}
        self._given: dict[CharacterRun, int] = {}

    def play(self, command: Command) -> Party:
        try:
            names = self._participants(command)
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

    def _participants(self, command: Command) -> list[str]:
        """Who takes the step. Also gives each of them their listed faces."""
        party = self.party
        if isinstance(command, cmd.Join):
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
            names = [name for name in names if self._answer(when, self._run_of(name))]
        return names

    def _carry_out(self, command: Command, names: list[str]) -> None:
        match command:
            case cmd.Narrate():
                pass
            case cmd.Join():
                self._join(command)
            case cmd.Leave():
                for name in names:
                    self._note(name, "leave", "leaves")
            case cmd.Set():
                self._set(command, [*map(self._run_of, names)])
            case cmd.Pass():
                self._pass(command, [*map(self._run_of, names)])
            case cmd.Do():
                self._do(command, [*map(self._run_of, names)])
            case cmd.RollDice():
                self._roll(command, [*map(self._run_of, names)])
            case cmd.Expect():
                self._expect(command, [*map(self._run_of, names)])
            case _:
                assert_never(command)

    def _next_party(self, command: Command, names: list[str]) -> Party:
        party, layout = self.party, self.evaluator.layout
        members = dict(party.members)
        for key, run in self._runs.items():
            old = members.get(key) or Member(run.name, ())
            given = old.given | self._given.get(run, 0)
            values, unchanged = layout.values(run.frame), frozenset(run.unchanged)
            members[key] = Member(run.name, values, given, old.unplaced, unchanged)
            run.frame[LISTENER] = None
        if isinstance(command, cmd.Leave):
            for name in names:
                del members[name_key(name)]
        moved = {key: stream.drawn for key, stream in self._streams.items() if stream.drawn}
        return replace(party, members=members, drawn=party.drawn | moved)

    def _note(self, name: str, kind: str, text: str) -> None:
        self.log.append(Entry(self.party.now, name, None, events.Noted(kind, text)))

    def _source(self, name: str) -> FaceSource:
        key = name_key(name)
        stream = self._streams[key] = Stream(self.party.seed, name, self.party.drawn.get(key, 0))
        if key in self._listed:
            self._listed[key].stream = stream
            return self._listed[key]
        if not self._may_roll:
            return Listed([])
        return Asked(self._ask, stream) if self._ask else stream

    def _run_of(self, name: str) -> CharacterRun:
        if name_key(name) not in self._runs:
            member = self.party.member(name)
            run = self._begin(name, self.evaluator.layout.frame(member.values))
            run.unchanged = {slot: run.frame[place(slot)] for slot in member.unchanged}
            with self._acting(run):
                run.look_at_effects()
        return self._runs[name_key(name)]

    def _begin(self, name: str, frame: Frame) -> CharacterRun:
        run = CharacterRun(
            self.evaluator, name, frame, self.party.now, self._source(name), self.log
        )
        self._runs[name_key(name)] = run
        return run

    @contextmanager
    def _acting(self, run: CharacterRun) -> Iterator[None]:
        """Counts a character's work toward the command's limit, and names them in any error."""
        run.frame[WORK] = self._work
        try:
            yield
        except (RulewrightError, RecursionError) as error:
            raise with_context(error, self.evaluator, run.frame, run.name, run.now) from None
        self._work = run.frame[WORK]

    def _answer(self, question: Question, run: CharacterRun) -> Any:
        with self._acting(run):
            return self.evaluator.answer(question, run.frame)

    def _settle(self, runs: list[CharacterRun]) -> None:
        for run in runs:
            with self._acting(run):
                run.settle()

    def _join(self, command: cmd.Join) -> None:
        defaults: Values = {slot: (value, None) for slot, value in self.party.defaults.items()}
        for name, values in command.members.items():
            if name_key(name) in self.party.members or name_key(name) in self._runs:
                raise joined_twice(name, None)
            run = self._begin(name, self.initializer.blank.copy())
            with self._acting(run):
                run.frame = self.initializer.frame(defaults | values)
                run.frame[LISTENER], run.frame[WORK] = run, self._work
            self._given[run] = sum(slot.slots for slot in defaults | values)
            self._note(name, "join", "joins")
        self._settle(list(self._runs.values()))

    def _set(self, command: cmd.Set, runs: list[CharacterRun]) -> None:
        given: dict[CharacterRun, Values] = {}
        for run in runs:
            with self._acting(run):
                now = {slot: run.frame[place(slot)] for slot in command.shifts}
                given[run] = command.values | shifted(self.evaluator, command, now)
            self._given[run] = sum(slot.slots for slot in given[run])
        for slot in command.slots:
            for run in runs:
                value = given[run][slot][0]
                if value != run.frame[place(slot)]:
                    run.changed(slot, run.frame[place(slot)], value)
                run.unchanged.pop(slot, None)  # even if it is set to what it was
                set_slot(self.evaluator, run.frame, slot, value)
        for run in runs:
            with self._acting(run):
                refuse_out_of_bounds(self.evaluator, run.frame, given[run])
        self._settle(runs)
        if command.who is None and command.when is None:
            self.party = replace(
                self.party, defaults=defaults_after(self.evaluator, command, self.party.defaults)
            )

    def _pass(self, command: cmd.Pass, runs: list[CharacterRun]) -> None:
        """Everybody moves in step, so that dice are asked for, and time stops, in order."""
        self._settle(runs)  # under edited rules, something may be due already
        watched = [self.evaluator.question(command.until)] if command.until else []
        watched += self.evaluator.pauses if command.pauses else []
        held = [[self._answer(question, run) for question in watched] for run in runs]
        end = self.party.now + command.seconds
        if command.until and runs and all(answers[0] for answers in held):
            return
        queue = [(self.party.now, number) for number in range(len(runs))]
        while queue:
            at, number = queue[0]
            run = runs[number]
            run.frame[WORK] = self._work
            try:
                if run.now < min(at, end):
                    run.move(min(at, end) - run.now)
                    run.settle()
                    if watched and self._has_turned(watched, held[number], run):
                        end = run.now
                if run.now < end:
                    heapq.heapreplace(queue, (run.now + run.wait(end - run.now, watched), number))
                else:
                    heapq.heappop(queue)
            except (RulewrightError, RecursionError) as error:
                raise with_context(error, self.evaluator, run.frame, run.name, run.now) from None
            self._work = run.frame[WORK]
        self.party = replace(self.party, now=end)

    def _has_turned(self, watched: list[Question], held: list[bool], run: CharacterRun) -> bool:
        before = held[:]
        held[:] = [self.evaluator.answer(question, run.frame) for question in watched]
        turned = [
            question for question, was, now in zip(watched, before, held, strict=True) if now > was
        ]
        for words in dict.fromkeys(question.expr.span.text for question in turned):
            run.note(events.Noted("pause", f"time stops, since {words}"))
        return bool(turned)

    def _do(self, command: cmd.Do, runs: list[CharacterRun]) -> None:
        action, functions = command.action, self.evaluator.program.functions
        for run in runs:
            with self._acting(run):
                reason = refusal(self.evaluator, action, command.arguments, run.frame)
            if reason and command.refused:
                run.note(events.Noted("refusal", f"cannot {action.name}: {reason[0]}"))
                return
            if reason:
                message = f"{run.name} cannot `{action.name}`: {reason[0].rstrip('.')}."
                hint = "So nobody does. Name the others with `who`, or in a scenario use `when`."
                raise RefusedError("refused", message, reason[1], hint if runs[1:] else None)
        if command.refused and runs:
            message = f"`{action.name}` was expected to be refused, and the rules allow it."
            raise ExpectationError("not-refused", message, command.span)
        for run in runs:
            with self._acting(run):
                run.cause = action.name
                run.note(events.Acted(action, command.arguments))
                functions[action](run.frame, *command.arguments)
                run.settle()

    def _roll(self, command: cmd.RollDice, runs: list[CharacterRun]) -> None:
        question = self.evaluator.question(command.formula)
        for run in runs:
            value = self._answer(question, run)
            run.note(events.Answered(question.expr.span.text, value, question.expr.type))
            if command.gives and (fault := unmet(command.gives, value, self._named(run))):
                raise ExpectationError._of([fault])

    def _named(self, run: CharacterRun) -> str | None:
        return run.name if len(self.party.members) > 1 else None

    def _expect(self, command: cmd.Expect, runs: list[CharacterRun]) -> None:
        faults = []
        for expectation in command.expectations:
            question = self.evaluator.question(expectation.formula)
            for run in runs:
                if fault := unmet(expectation, self._answer(question, run), self._named(run)):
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
