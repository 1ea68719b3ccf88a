"""Writes steps, checks, actions and the firing of triggers as Python statements."""

import ast
from typing import NamedTuple, assert_never

from rulewright.compiling import templates as py
from rulewright.compiling.formulas import FRAME, FormulaWriter
from rulewright.compiling.holdings import chosen
from rulewright.compiling.layout import CURRENT, WORK, place
from rulewright.model import operations as ops
from rulewright.model import steps as st
from rulewright.model.definitions import Action, Check, Slot, Trigger
from rulewright.model.expressions import Call, Const, Expr, Variable, variables_in
from rulewright.model.items import holds_items
from rulewright.model.steps import Step, formulas_in

Body = list[ast.stmt]
Definition = tuple[list[ast.Name], Body]

_MOST_INLINE_STALE = 40


class Refusal(NamedTuple):
    """Names the function that tests an action's requirements."""

    action: Action


class StepWriter(FormulaWriter):
    def note(self, what: str, *arguments: ast.expr) -> Body:
        """Tells the listener what happened, where a log is kept."""
        if not self.program.logs:
            return []
        return py.block("_ = CALL", CALL=self.tell(what, *arguments))

    def steps(self, steps: list[Step]) -> Body:
        return [line for step in steps for line in (*self._latest(step), *self.step(step))]

    def _latest(self, step: Step) -> Body:
        """A name stands for the very item, which the steps before this one may have changed."""
        body: Body = []
        if holdings := self.program.holdings:
            for variable in variables_in(step.parts().formulas):
                if variable in self.names and holds_items(variable.type):
                    name, span = self.names[variable], self.constant(step.span)
                    body += py.assign(name, self.invoke(holdings.latest, FRAME, span, name))
        return body

    def step(self, step: Step) -> Body:
        self.size += 1
        match step:
            case st.Store():
                return self.store(
                    step.slot, self.charged_by_items(step.value, self.value(step.value))
                )
            case st.Alter():
                assert self.program.holdings is not None
                item, value = (
                    self.value(step.item),
                    self.charged_by_items(step.value, self.value(step.value)),
                )
                call = self.invoke(
                    self.program.holdings.alter, FRAME, self.constant(step), item, value
                )
                return py.block("_ = ALTER", ALTER=call)
            case st.Let():
                value = self.value(step.value)
                return py.assign(self.local(step.variable), value)
            case st.Run():
                return self._run(step.call)
            case st.Reset():
                return self.restart(step.trigger)
            case st.Branch():
                return self.branch(step)
            case st.Attempt():
                return self.attempt(step)[0]
            case st.Reach():
                return self.reach(step)
            case st.Say():
                pieces = [self.charged_by_items(piece, self.value(piece)) for piece in step.pieces]
                return self.note("said", self.constant(step), py.items(pieces))
            case st.For():
                return self.loop(step)
            case st.On():
                return self._on(step)
        assert_never(step)

    def loop(self, step: st.For) -> Body:
        items = self.value(step.items)
        function, names = self.loop_body(step)
        return py.block(
            "for item in ITEMS: _ = BODY(s, item, NAMES)", ITEMS=items, BODY=function, NAMES=names
        )

    def loop_body(self, step: st.For) -> tuple[ast.expr, list[ast.Name]]:
        """A function of its own, since Python allows only so many loops inside each other."""
        inner, names = self.nested(formulas_in(step.steps))
        item, body = inner.local(step.variable), inner.iteration(step)
        return self.batch.define([item, *names], inner.charge_and_test(step.span) + body), names

    def iteration(self, step: st.For) -> Body:
        return self.steps(step.steps)

    def _on(self, step: st.On) -> Body:
        start, outer = self.block_of(self.value(step.who), step.who.span), self.batch.fresh("b")
        body = self.steps(step.steps)
        if step.action:
            for stop in reversed(self.program.model.stop_when):
                skipped = self.note("skipped", self.constant(step.action), self.constant(stop))
                test = py.formula("b != OUTER and STOP", OUTER=outer, STOP=self.value(stop))
                body = py.when(test, skipped, body)
        return self._switched(outer, start, body, acts=step.action is not None)

    def _switched(self, outer: ast.Name, start: ast.expr, body: Body, *, acts: bool) -> Body:
        """Runs the body in another block. Whoever `acts` also rolls the dice and is in the log."""
        if acts and self.program.logs:
            actor = self.batch.fresh("a")
            body = [
                *py.assign(actor, self.tell("act", py.name("b"))),
                *body,
                *self.note("act", actor),
            ]
        template = "OUTER = b\ns[CURRENT] = b = START\nBODY\ns[CURRENT] = b = OUTER"
        return py.block(template, OUTER=outer, CURRENT=CURRENT, START=start, BODY=body)

    def reach(self, step: st.Reach) -> Body:
        return self.note("reached", self.constant(step.level), self.value(step.number))

    def branch(self, step: st.Branch) -> Body:
        test = self.test(step.condition) if step.written else self.value(step.condition)
        return py.when(test, self.steps(step.then), self.steps(step.otherwise))

    def store(self, slot: Slot, value: ast.expr) -> Body:
        return py.block("_ = PUT(s, VALUE)", PUT=self.batch.need(slot), VALUE=value)

    def put(self, slot: Slot) -> Definition:
        """Stores a value within its bounds, and forgets what was computed from the old one."""
        value = py.name("value")
        stored = self.within_bounds(slot, value)
        if (holdings := self.program.holdings) and holds_items(slot.type):
            stored = self.invoke(holdings.adopted, FRAME, self.constant(slot), value)
        within = py.assign(value, stored)
        old = self.slot(slot)
        noted = [] if slot.is_hidden else self.note("changed", self.constant(slot), old, value)
        change = py.when(py.formula("value != OLD", OLD=old), noted + self.write(slot, value))
        return [value], within + change

    def within_bounds(self, slot: Slot, value: ast.expr) -> ast.expr:
        # A mark is never stored above its track.
        low, high = (None, None) if slot.is_hidden else (slot.low, slot.high)
        if low and high and not (isinstance(low, Const) and isinstance(high, Const)):
            bounds = self.value(low), self.value(high)
            return self.invoke(ops.clamp.apply, self.site(low.span), value, *bounds)
        result = value
        for bound, sign in ((low, "<"), (high, ">")):
            if bound:
                template = f"t if VALUE {sign} (t := BOUND) else REST"
                result = py.formula(template, VALUE=value, BOUND=self.value(bound), REST=result)
        return result

    def write(self, slot: Slot, value: ast.expr) -> Body:
        own, everywhere = self.layout.stale(slot)
        if everywhere or len(own) > _MOST_INLINE_STALE:
            write = self.invoke(self.layout.write, FRAME, self.constant(slot), value)
            cost = len(own) // 16
            return py.block("s[WORK] -= COST\n_ = WRITE", WORK=WORK, COST=cost, WRITE=write)
        self.size += len(own) // 4
        body = self.set(slot, value)
        for stale in own:
            body += py.block("s[AT] = None", AT=self.index(slot, stale))
        return body

    def set(self, slot: Slot, value: ast.expr) -> Body:
        """For a slot that no rule reads."""
        return py.block("s[AT] = VALUE", AT=self.index(slot, place(slot)), VALUE=value)

    def restart(self, trigger: Trigger) -> Body:
        return [line for slot in trigger.counters for line in self.write(slot, py.literal(0))]

    def fire(self, trigger: Trigger) -> Definition:
        body: Body = []
        if holdings := self.program.holdings:
            body += py.block("_ = FORGET", FORGET=self.invoke(holdings.forget_gone, FRAME))
        if trigger.each:
            item = self.invoke(self.program.item_clocks[trigger].fire, FRAME)
            body += py.assign(self.local(trigger.each.item), item)
        body += self.steps(trigger.steps)
        if trigger.alarm:
            body = self.set(trigger.alarm, py.literal(0)) + body
        if trigger.clock:
            # The clock is marked, so that a `reset` among the trigger's own steps is not undone.
            after = self.set(trigger.clock, py.literal(0))
            if trigger.count:
                after += self.write(trigger.count, py.formula("N + 1", N=self.slot(trigger.count)))
            marked = self.set(trigger.clock, py.literal(-1))
            body = marked + body + py.when(self.slot(trigger.clock), after)
        return [], self.charge_and_test(trigger.span) + body

    def arguments(self, call: Call) -> tuple[Body, list[ast.expr]]:
        """Computes the arguments as they are written. Gives their names in the callee's order."""
        names = {parameter: self.batch.fresh("a") for parameter, _ in call.arguments}
        body: Body = []
        for parameter, value in call.arguments:
            body += py.assign(names[parameter], self.value(value))
        return body, [names[parameter] for parameter in call.target.parameters]

    def _run(self, call: Call) -> Body:
        action = call.target
        assert isinstance(action, Action)
        body, names = self.arguments(call)
        run = py.block("_ = ACTION(s, NAMES)", ACTION=self.batch.need(action), NAMES=names)
        if not action.requires:
            return body + run
        refusal = self.batch.need(Refusal(action))
        test = py.formula("(t := REFUSAL(s, NAMES)) is None", REFUSAL=refusal, NAMES=names)
        return body + py.when(test, run, self.note("skipped", self.constant(action), py.name("t")))

    def action(self, action: Action) -> Definition:
        parameters = [self.local(parameter) for parameter in action.parameters]
        body = self._choose_items(action) + self.steps(action.steps)
        if action.shared:
            body = self._switched(self.batch.fresh("b"), py.literal(0), body, acts=True)
        return parameters, self.charge_and_test(action.span) + body

    def refusal(self, action: Action) -> Definition:
        """Gives the number of the first requirement that fails, or None."""
        parameters, body = self._requirements(action)
        return parameters, self._choose_items(action) + body

    def _choose_items(self, action: Action) -> Body:
        """Gives each parameter with `from` an item of its list."""
        sources = []
        for number, parameter in enumerate(action.parameters):
            if parameter.source:
                inner, _ = self.nested([])
                names = [inner.local(other) for other in action.parameters]
                items = inner.charged_by_items(parameter.source, inner.value(parameter.source))
                function = self.batch.define(names, inner.charge() + py.returning(items))
                sources.append(py.items([py.literal(number), function]))
        if not sources:
            return []
        tests = self.batch.define(*self.nested([])[0]._requirements(action))
        names = [self.local(parameter) for parameter in action.parameters]
        call = self.invoke(chosen, FRAME, py.items(sources), tests, py.items(names))
        lines = (py.assign(name, py.formula("t[N]", N=n)) for n, name in enumerate(names))
        return py.block("t = CALL", CALL=call) + [line for some in lines for line in some]

    def of_variable(self, variable: Variable, expr: Expr) -> Definition:
        name, value = self.local(variable), self.charged_by_items(expr, self.value(expr))
        return [name], self.charge_and_test(expr.span) + py.returning(value)

    def _requirements(self, action: Action) -> Definition:
        parameters = [self.local(parameter) for parameter in action.parameters]
        body = []
        for number, (condition, _) in enumerate(action.requires):
            body += py.block("if not TEST: return N", TEST=self.value(condition), N=number)
        return parameters, self.charge_and_test(action.span) + body

    def check(self, check: Check) -> Definition:
        """Gives the number of the outcome, then any target, then the rolls."""
        parameters = [self.local(parameter) for parameter in check.parameters]
        targets = [check.target] if check.target else []
        rolled = {variable for variable, _ in check.rolls}
        needs_roll = not rolled.isdisjoint(variables_in(expr for _, expr in targets))
        body: Body = []
        # A player who is asked for a die wants to know the target first.
        for variable, expr in check.rolls + targets if needs_roll else targets + check.rolls:
            body += py.assign(self.local(variable), self.value(expr))
            if variable not in rolled:
                body += self.note("aiming", self.local(variable))
        results = [self.local(variable) for variable, _ in targets + check.rolls]
        for number, outcome in enumerate(check.outcomes.values()):
            assert outcome.condition is not None
            template = "if TEST: return (N, RESULTS)"
            body += py.block(
                template, TEST=self.value(outcome.condition), N=number, RESULTS=results
            )
        return parameters, self.charge_and_test(check.span) + body

    def attempt(self, step: st.Attempt) -> tuple[Body, ast.expr]:
        """The statements, and what then holds the number of the outcome."""
        result = self.batch.fresh("o")
        body, names = self.arguments(step.call)
        body = self.note("checking", self.constant(step.call)) + body
        body += py.block("RESULT = CALL", RESULT=result, CALL=self.checked(step, names))
        body += self.note("checked", self.constant(step.call), py.items(names), result)
        for number, variable in enumerate(step.results, 1):
            body += py.block("NAME = R[N]", NAME=self.local(variable), R=result, N=number)
        followed = {id(block): self.outcome_steps(step, block) for block in step.parts().blocks}
        outcome = py.formula("RESULT[0]", RESULT=result)
        for key, statements in followed.items():
            numbers = [n for n, block in enumerate(step.outcomes) if id(block) == key]
            if statements:
                test = py.formula("A in B", A=outcome, B=self.constant(frozenset(numbers)))
                body += py.when(test, statements)
        return body, outcome

    def outcome_steps(self, step: st.Attempt, block: list[Step]) -> Body:
        return self.steps(block)

    def checked(self, step: st.Attempt, arguments: list[ast.expr]) -> ast.expr:
        return py.call(self.batch.need(step.check), FRAME, *arguments)

    def question(self, expr: Expr) -> Definition:
        """A formula that is asked from outside, which may be a check as a whole."""
        if isinstance(expr, Call) and isinstance(check := expr.target, Check):
            nothing: list[list[Step]] = [[] for _ in check.outcomes]
            body, outcome = self.attempt(st.Attempt(expr.span, expr, check, [], nothing))
            value = py.formula("A[B]", A=self.constant(tuple(check.outcomes)), B=outcome)
        else:
            body, value = [], self.charged_by_items(expr, self.value(expr))
        return [], self.charge_and_test(expr.span) + body + py.returning(value)
