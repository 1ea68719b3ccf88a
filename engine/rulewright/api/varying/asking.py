"""Asks one question at one point after another."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, assert_never

from rulewright.api.answers import Odds, tabulated
from rulewright.api.compiled import Compiled
from rulewright.api.varying.actions import read_action, with_action
from rulewright.api.varying.axes import MOST_POINTS, Axis, Change, Edit, Move, Pin, require_grid
from rulewright.api.varying.house import Edits, HouseRules
from rulewright.api.varying.setups import Again, Setup, moved
from rulewright.base.errors import GivenError, RulewrightError
from rulewright.base.names import name_key
from rulewright.given.commands import character_names, setting
from rulewright.given.values import Givens
from rulewright.model.definitions import GM
from rulewright.model.expressions import Expr
from rulewright.model.validation import refuse_own
from rulewright.odds.answer_size import MOST_CHANCES
from rulewright.odds.compiled_slice import Progress
from rulewright.odds.solver import Solver, share_of
from rulewright.odds.timeline import Timeline
from rulewright.playing.assignments import shifted
from rulewright.playing.party import Member, Party

_MOST_TRIALS = 10**9


class Query(NamedTuple):
    """The arguments of `Outlook.odds` that stay the same at every point."""

    formulas: Sequence[str]
    given: Mapping[str, Any] | None = None
    who: Any = None
    every: Any = None
    trials: int | None = None
    seed: int = 0
    progress: Progress | None = None
    do: str | None = None
    arguments: Mapping[str, Any] | None = None


class Asker:
    """Whatever is wrong with the question itself is raised here, and not blamed on a point."""

    def __init__(self, base: Setup, again: Again | None, query: Query, *, is_story: bool) -> None:
        if not query.formulas:
            raise GivenError("empty-value", "Name at least one formula to give the odds of.")
        trials = query.trials
        if trials is not None and (type(trials) is not int or not 1 <= trials <= _MOST_TRIALS):
            raise GivenError("bad-value", f"`trials` is a whole number from 1 to {_MOST_TRIALS:,}.")
        if query.arguments and query.do is None:
            raise GivenError(
                "bad-arguments", "Arguments need an action.", None, "Name it with `do`."
            )
        self.base, self.query, self._again, self._is_story = base, query, again, is_story
        self.room = MOST_CHANCES
        self._house = HouseRules(base.compiled.checked)
        self._altered: tuple[Edits, Setup] | None = None
        self._solver: tuple[object, Solver] | None = None
        self._stopped = False
        self.questions = [base.compiled.question(formula, dice=True) for formula in query.formulas]
        self.unchanged = base.given(base.givens.values(query.given or {}))
        """With the given values, and without the action."""
        every = query.every
        self._every = None if every is None else Givens(base.compiled.model).seconds(every, "every")
        # No game is started yet, since that may need a value that only a point gives.
        script = self.unchanged.script
        party = base.party or Party(0, Member(GM, ()), starts=script.start.starts)
        timeline = Timeline(base.compiled.initializer, script.commands, party, None, lambda: None)
        self.party = [arrival.name for arrival in timeline.wanted(None)]
        """Those who are there at the end."""
        if every is not None and (not self._every or timeline.end > self._every * MOST_POINTS):
            message = f"`every` must be 1 s or more, and give at most {MOST_POINTS:,} points."
            raise GivenError("bad-value", message)
        chosen = character_names(query.who) if query.who else None
        chosen = _whom(chosen, [question.expr for question in self.questions], timeline)
        self.who = chosen and [arrival.name for arrival in timeline.wanted(chosen)]
        """As the party spells them. None for everybody."""
        if query.do is not None:
            read_action(base, query.do, query.arguments, self.who)

    def progress(self, done: float = 0) -> None:
        if self.query.progress:
            self._stopped = True
            self.query.progress(done)
            self._stopped = False

    def timeline(self, setup: Setup, tick: Callable[[], None] = lambda: None) -> Timeline:
        initializer, commands = setup.compiled.initializer, setup.script.commands
        return Timeline(initializer, commands, setup.first_party, self._every, tick)

    def setup(self, changes: Sequence[Change]) -> Setup:
        """What is played at a point."""
        edits: Edits = {}
        pins, moves = {}, []
        for change in changes:
            match change:
                case Edit():
                    edits[change.path] = change.value
                case Pin():
                    pins[change.name] = change.value
                case Move():
                    moves.append(change)
                case _:
                    assert_never(change)
        setup = self._under(edits) if edits else self.base
        givens, query = setup.givens, self.query
        setup = setup.given(givens.values(query.given or {}) | givens.values(pins))
        for move in moves:
            slot = givens.slot(move.name)
            setup = moved(setup, slot, mover(setup.compiled, givens, move), move.who)
        if query.do is None:
            return setup
        action = read_action(setup, query.do, query.arguments, self.who)
        return with_action(setup, action, is_story=self._is_story)

    def _under(self, edits: Edits) -> Setup:
        if self._altered is None or self._altered[0] != edits:
            assert self._again is not None
            self._altered = None  # its model may be the next one's
            self._altered = edits, self._again(Compiled(self._house.check(edits)))
        return self._altered[1]

    def odds(
        self,
        changes: Sequence[Change],
        share: Progress,
        trials: int | None,
        *,
        paired: bool = False,
    ) -> Odds:
        share(0)
        setup = self.setup(changes)
        compiled, timeline = setup.compiled, self.timeline(setup, partial(share, 0))
        asked = {formula: compiled.question(formula, dice=True) for formula in self.query.formulas}
        # One solver does for scripts that differ only in the values that they give.
        shape = compiled, [change.name if isinstance(change, Pin) else change for change in changes]
        if self._solver is None or self._solver[0] != shape:
            exprs = [question.expr for question in asked.values()]
            self._solver = shape, Solver(compiled.initializer, exprs, timeline)
        seed, solver = self.query.seed, self._solver[1]
        answers = solver.answer(timeline, self.who, trials, seed, share, self.room, paired=paired)
        self.room = answers.room
        units, over_time = compiled.model.units, self._every is not None
        return tabulated(answers, asked, units, partial(share, 1), over_time=over_time)

    def attempt(
        self,
        changes: Sequence[Change],
        share: Progress,
        trials: int | None,
        *,
        paired: bool = False,
    ) -> Odds:
        """As `odds`, but what is wrong at this point comes back as its `error`."""
        try:
            return self.odds(changes, share, trials, paired=paired)
        except RulewrightError as error:
            if self._stopped or error.code == "limit-odds-states":
                raise
            return Odds({}, error=error.with_traceback(None))

    def sweep(self, axes: list[Axis]) -> Odds:
        """The odds at each point of a line or a grid, or without any change."""
        require_grid(axes)
        # A list of an input's values is refused as a whole, as a given value is.
        is_strict = len(axes) < 2 and all(axis.is_list for axis in axes)
        is_strict &= not axes or self.query.do is None
        for change in axes[0].changes if axes and is_strict else ():
            self.setup([change] if change else [])
        ask = self.odds if is_strict else self.attempt

        def along(axes: list[Axis], changes: list[Change], share: Progress) -> Odds:
            if not axes:
                return ask(changes, share, self.query.trials)
            axis, *rest = axes
            if axis.changes[0] is None:
                cases = [along(rest, changes, share)] * len(axis.values)
            else:
                cases = [
                    along(rest, [*changes, change], share_of(share, number, len(axis.values)))
                    for number, change in enumerate(axis.changes)
                    if change
                ]
            top = next((case for case in cases if not case.error), cases[0])
            trials = max(case.trials or 0 for case in cases) or None
            points = [*zip(axis.values, cases, strict=True)]
            return replace(top, trials=trials, varied=axis.name, points=points)

        odds = along(axes, [], self.progress)
        if odds.error:
            raise odds.error
        return odds


def mover(compiled: Compiled, givens: Givens, move: Move) -> Callable[[Any], Any]:
    if move.sign == "not":
        return lambda value: not value
    command = setting(givens, {f"{move.name} {move.sign}": move.amount})
    (slot,) = command.shifts
    return lambda value: shifted(compiled.evaluator, command, {slot: value})[slot][0]


def _whom(who: list[str] | None, formulas: list[Expr], timeline: Timeline) -> list[str] | None:
    """The game's answer stands under every character. Old rules may have a character called GM."""
    gm = name_key(GM)
    if gm in map(name_key, who or ()) and gm not in (name_key(a.name) for a in timeline.arrivals):
        refuse_own(formulas)
        timeline.wanted([name for name in who or () if name_key(name) != gm])
        return None
    return who
