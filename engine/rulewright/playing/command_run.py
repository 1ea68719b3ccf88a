"""Carries out one command on a party."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count
from typing import Any, assert_never

from rulewright.base.errors import ExpectationError, RefusedError, RulewrightError
from rulewright.base.names import name_key
from rulewright.base.spans import Span
from rulewright.compiling.layout import BLOCKS, CURRENT, LISTENER, NAME, WORK, position
from rulewright.model import commands as cmd
from rulewright.model.commands import Command, Values, formulas_of
from rulewright.model.definitions import GM, ME, PARTY
from rulewright.model.display import in_each_system, text_in
from rulewright.model.items import at_rest
from rulewright.model.validation import joined_twice, refuse_misdirected
from rulewright.playing import assignments, events
from rulewright.playing.assignments import (
    defaults_after,
    defaults_without,
    given_values,
    refuse_out_of_bounds,
    refuse_strangers,
    set_slot,
    values_to_set,
)
from rulewright.playing.command_dice import CommandDice
from rulewright.playing.dice import Asker
from rulewright.playing.errors import in_run
from rulewright.playing.evaluator import Question
from rulewright.playing.expectations import unmet
from rulewright.playing.frame_run import FrameRun, refusal
from rulewright.playing.initializer import Initializer
from rulewright.playing.log import Entry
from rulewright.playing.party import Member, Party
from rulewright.playing.passing import Watch, pass_time


class CommandRun:
    """The work of one command. It leaves the party that it was given as it was.

    Characters who are played apart each have a `FrameRun`, and those played together share one.
    """

    def __init__(
        self,
        initializer: Initializer,
        party: Party,
        ask: Asker | None = None,
        *,
        streams: bool = True,
        on_round: Callable[[FrameRun], None] | None = None,
    ) -> None:
        """`on_round` is called before each search for what is due."""
        self._on_round = on_round
        self.initializer = initializer
        self.evaluator = initializer.evaluator
        self.party = party
        self.log: list[Entry] = []
        self.dice = CommandDice(party, ask, streams=streams)
        self.runs: dict[str, FrameRun] = {}
        """By name. A joint run is the GM's."""
        self.work = self.evaluator.model.limits.work
        self._starts = party.shown_start(self.evaluator.model)
        self._given: dict[str, int] = {}
        self._joining: Sequence[str] = ()

    def play(self, command: Command) -> Party:
        try:
            names = self._participants(command)
            if command.text:
                story = self.evaluator.model.filled(" ".join(command.text.split()))
                for name in names or ([GM] if command.when is None and self._shares else []):
                    self._note(name, "story", story)
            self._carry_out(command, names)
            self.dice.finish()
        except RulewrightError as error:
            error._add_context(span=command.span)
            raise
        return self.next_party(names if isinstance(command, cmd.Leave) else [])

    def join_unsettled(self, command: cmd.Join) -> Party:
        """The party before anything that is due has run, from which odds go on."""
        self._participants(replace(command, dice=None))
        self._join(command)
        self._bound_world()
        return self.next_party()

    @property
    def _shares(self) -> bool:
        return self.evaluator.model.shares

    def _participants(self, command: Command) -> list[str]:
        """Who takes the step. Also gives each of them their listed faces."""
        party = self.party
        holders = [party.holder(name) for name in command.who or ()]
        for_gm = any(holder is party.world for holder in holders)
        refuse_misdirected(self.evaluator.model, command, for_gm=for_gm)
        formulas = formulas_of(command)
        needs_gm = for_gm or bool(formulas and not party.members)
        self.evaluator = self.evaluator.joint if needs_gm else self.evaluator.for_game(formulas)
        names = list(dict.fromkeys(holder.name for holder in holders)) or [*party.names]
        if isinstance(command, cmd.Join):
            names = self._joining = list(command.members)
        elif isinstance(command, cmd.Do) and command.action.shared:
            names = [GM]
        self.dice.give(command, names, self._joining)
        if not (party.has_settled or isinstance(command, cmd.Join | cmd.Set)):
            self._settle([])
        if command.when:
            when = self.evaluator.question(command.when)
            names = [name for name in names if self._answer(when, name)]
        return names

    def _carry_out(self, command: Command, names: list[str]) -> None:
        match command:
            case cmd.Narrate():
                pass
            case cmd.Join():
                self._join(command)
                self._settle(names)
            case cmd.Leave():
                self._leave(names)
            case cmd.Set():
                self._set(command, names)
            case cmd.Pass():
                self._pass(command, names)
            case cmd.Do():
                self._do(command, names)
            case cmd.RollDice():
                self._roll(command, names)
            case cmd.Expect():
                self._expect(command, names)
            case _:
                assert_never(command)

    def next_party(self, left: Sequence[str] = ()) -> Party:
        party, layout = self.party, self.evaluator.layout
        members, world = dict(party.members), party.world

        def updated(old: Member, run: FrameRun, start: int) -> Member:
            given = old.given | self._given.get(old.name, 0)
            values, unchanged = layout.stored(run.frame, start), old.unchanged
            if unchanged:  # an item's clock moves without an entry
                moved = [s for s in layout.model.holders if values[s.index] != old.values[s.index]]
                unchanged = frozenset(s for s in unchanged if (start, s) in run.unchanged) - {
                    *moved
                }
            return Member(old.name, values, given, old.unplaced, unchanged)

        for run in self.runs.values():
            run.frame[LISTENER] = None
            if holdings := run.program.holdings:
                holdings.tidy(run.frame)
            if layout.joint:
                world = updated(world, run, 0)
            for start in layout.characters(run.frame):
                key = name_key(name := run.frame[start + NAME])
                members[key] = updated(members.get(key) or Member(name, ()), run, start)
        for name in left:
            del members[name_key(name)]
        return party.altered(members=members, world=world, drawn=self.dice.drawn)

    def _note(self, name: str, kind: str, text: str) -> None:
        self.log.append(Entry(self.party.now, name, None, events.Noted(kind, text), self._starts))

    def _run_of(self, name: str) -> FrameRun:
        """With that character, or the GM, as its current block."""
        layout = self.evaluator.layout
        key = GM if layout.joint else name
        if key not in self.runs:
            self.runs[key] = self._new_run(key)
        run = self.runs[key]
        run.frame[CURRENT] = run.frame[BLOCKS].get(name, 0) if layout.joint else 0
        return run

    def _new_run(self, name: str) -> FrameRun:
        party, layout = self.party, self.evaluator.layout
        holders = [party.world, *party.members.values()] if layout.joint else []
        holders += [party.member(name)] if not (layout.joint or name in self._joining) else []
        frame = party.frame(layout, holders[0] if holders else party.world, len(self._joining))
        run = FrameRun(self.evaluator, frame, self.log, self.dice.source, self._starts)
        run.on_round = self._on_round
        for start, holder in zip(count(0, layout.stride), holders):
            for slot in holder.unchanged:
                run.unchanged[start, slot] = holder.values[slot.index]
            # What is active when the game first settles begins then, as when a character joins.
            if party.has_settled or holder is not party.world:
                frame[CURRENT] = start
                with _Counting(self, run):
                    run.look_at_effects()
        return run

    def _distinct_runs(self, names: Sequence[str]) -> list[FrameRun]:
        return [*map(self._run_of, [GM] if self.evaluator.layout.joint else names)]

    def _as(self, name: str) -> "_Counting":
        return _Counting(self, self._run_of(name))

    def _answer(self, question: Question, name: str) -> Any:
        with self._as(name) as run:
            return self.evaluator.answer(question, run.frame)

    def _settle(self, names: Sequence[str]) -> None:
        self._bound_world()
        for run in self._distinct_runs(names):
            with _Counting(self, run):
                run.settle()

    def _bound_world(self) -> None:
        if not self.party.has_settled:
            with self._as(GM) as run:
                given = given_values(self.evaluator.model, self.party.world, run.frame)
                refuse_strangers(given, [*run.frame[BLOCKS]])
                self.initializer.settle_world(self.evaluator, run.frame, given)
            self.party = self.party.altered(has_settled=True)

    def _join(self, command: cmd.Join) -> None:
        party, layout = self.party, self.evaluator.layout
        defaults: Values = {slot: (value, None) for slot, value in party.defaults.items()}
        blocks: dict[FrameRun, dict[int, Values]] = {}
        for number, (name, values) in enumerate(command.members.items(), 1 + len(party.members)):
            if name_key(name) in party.members:
                raise joined_twice(name, None)
            given = defaults | values
            refuse_strangers(given, [*party.names, *command.members])
            self._given[name] = sum(slot.slots for slot in given)
            start = number * layout.stride if layout.joint else 0
            blocks.setdefault(self._run_of(name), {})[start] = given | {ME: (name, None)}
        for run, joining in blocks.items():
            with _Counting(self, run):
                layout.write(run.frame, PARTY, (*party.names, *command.members))
                self.initializer.join(self.evaluator, run.frame, joining)
            for given in joining.values():
                self._note(given[ME][0], "join", "joins")

    def _leave(self, names: list[str]) -> None:
        for name in names:
            self._note(name, "leave", "leaves")
        if self.evaluator.layout.joint:
            with self._as(GM) as run:
                assignments.leave(self.evaluator, run.frame, names, run.changed)
            self._settle([])
            self.party = self.party.altered(defaults=defaults_without(self.party.defaults, names))

    def _set(self, command: cmd.Set, names: list[str]) -> None:
        given: dict[str, Values] = {}
        # Rules that share anything have no character called GM.
        for name in [GM] * self._shares + names:
            with self._as(name) as run:
                given[name] = values_to_set(self.evaluator, command, run.frame)
            self._given[name] = sum(slot.slots for slot in given[name])
        for slot in command.slots:
            for name in [GM] if slot.shared else names:
                run, value = self._run_of(name), given[name][slot][0]
                if value != (before := at_rest(run.frame[position(run.frame, slot)])):
                    run.changed(slot, before, value)
                run.touch(slot)  # even if it is set to what it was
                set_slot(self.evaluator, run.frame, slot, value)
        for name, values in given.items():
            with self._as(name) as run:
                refuse_out_of_bounds(self.evaluator, run.frame, values)
        self._settle(names)
        if command.who is None and command.when is None:
            defaults = defaults_after(self.evaluator, command, self.party.defaults)
            self.party = self.party.altered(defaults=defaults)

    def _pass(self, command: cmd.Pass, names: list[str]) -> None:
        self._settle(names)  # under edited rules, something may be due already
        evaluator, party = self.evaluator, self.party
        watched = [evaluator.question(command.until)] if command.until else []
        watched += evaluator.pauses if command.pauses else []
        watches = [Watch(run, watched) for run in self._distinct_runs(names)]
        for watch in watches if watched else ():
            with _Counting(self, watch.run):
                watch.begin()
        if (
            command.until
            and (held := [answer for w in watches for answer in w.held[0]])
            and all(held)
        ):
            return
        end = party.now + command.length((party.starts or 0) + party.now)
        end, self.work = pass_time(watches, party.now, end, self.work)
        self.party = self.party.altered(now=end)

    def _refusal(self, command: cmd.Do, name: str) -> tuple[str, Span] | None:
        with self._as(name) as run:
            return refusal(self.evaluator, command.action, command.arguments, run.frame)

    def _do(self, command: cmd.Do, names: list[str]) -> None:
        before, logged = self.party, len(self.log)
        try:
            for name in () if command.if_able else names:
                self._require_allowed(command, name, names)
            # Only where characters are tied can one of them be refused because of another.
            if not command.refused or (self.evaluator.model.is_joint and names[1:]):
                self._take(command, names)
        except RefusedError:
            if not command.refused:
                raise
            del self.log[logged:]
            self.party, self.runs = before, {}
            self.dice.take_back()
            self.log.append(self._refused)
            return
        if command.refused and names:
            message = f"`{command.action.name}` was expected to be refused, and the rules allow it."
            raise ExpectationError("not-refused", message, command.span)

    def _take(self, command: cmd.Do, names: list[str]) -> None:
        action = command.action
        for number, name in enumerate(names):
            if command.if_able and (reason := self._refusal(command, name)):
                self._run_of(name).note(events.Skipped(action, reason[0]))
                continue
            if number and self.evaluator.layout.joint:
                self._require_allowed(command, name, names)
            with self._as(name) as run:
                run.cause, run.actor = action.name, run.frame[CURRENT]
                run.note(events.Acted(action, command.arguments))
                self.evaluator.program.functions[action](run.frame, *command.arguments)
                run.settle()

    def _require_allowed(self, command: cmd.Do, name: str, names: list[str]) -> None:
        if reason := self._refusal(command, name):
            lead, why = f"cannot {command.action.name}: ", reason[0]
            words = events.Noted(
                "refusal", in_each_system(lambda units: lead + text_in(why, units))
            )
            self._refused = Entry(self.party.now, name, None, words, self._starts)
            message = f"{name} cannot `{command.action.name}`: {reason[0].rstrip('.')}."
            hint = "So nobody does. Name the others with `who`, or in a scenario use `when`."
            if self.evaluator.model.is_joint:
                hint = "So nobody does. Name the others with `who`, or skip these with `if_able`."
            raise RefusedError("refused", message, reason[1], hint if names[1:] else None)

    def _roll(self, command: cmd.RollDice, names: list[str]) -> None:
        question = self.evaluator.question(command.formula)
        for name in names:
            with self._as(name) as run:
                run.actor = run.frame[CURRENT]
                value = self.evaluator.answer(question, run.frame)
                run.note(events.Answered(question.expr.span.text, value, question.expr.type))
                run.actor = None
            if command.gives and (fault := unmet(command.gives, value, self._named(name))):
                raise ExpectationError._of([fault])

    def _named(self, name: str) -> str | None:
        return name if len(self.party.members) > 1 else None

    def _expect(self, command: cmd.Expect, names: list[str]) -> None:
        faults = []
        for expectation in command.expectations:
            question = self.evaluator.question(expectation.formula)
            once = self.evaluator.layout.joint and not question.is_own
            for name in [GM] if once and (names or not command.when) else names:
                value = self._answer(question, name)
                if fault := unmet(expectation, value, None if once else self._named(name)):
                    faults.append(fault)
        if faults:
            raise ExpectationError._of(faults)


class _Counting:
    """Counts a run's work toward the command's limit, and says whose any error is."""

    def __init__(self, command: CommandRun, run: FrameRun) -> None:
        self.command, self.run = command, run

    def __enter__(self) -> FrameRun:
        self.run.frame[WORK] = self.command.work
        return self.run

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        if error is None:
            self.command.work = self.run.frame[WORK]
        elif isinstance(error, RulewrightError | RecursionError):
            raise in_run(error, self.run) from None


def started(initializer: Initializer, seed: int, start: cmd.Start) -> Party:
    """A game with nobody in it."""
    shared = {slot: value for slot, value in start.given.items() if slot.shared}
    defaults = {slot: value for slot, (value, _) in start.given.items() if not slot.shared}
    world = Member(GM, initializer.world(shared), sum(slot.slots for slot in shared))
    has_settled = not initializer.evaluator.model.shares
    return Party(seed, world, defaults=defaults, starts=start.starts, has_settled=has_settled)
