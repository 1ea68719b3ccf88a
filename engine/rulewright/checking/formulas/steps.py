"""Steps: what a trigger, an action or a level does."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Literal, assert_never

from rulewright.base.errors import AlreadyReportedError, RulesError
from rulewright.checking import work
from rulewright.checking.context import require_typed
from rulewright.checking.definitions.checks import outcome_named
from rulewright.checking.formulas import calls, list_hints
from rulewright.checking.formulas.arithmetic import summed
from rulewright.checking.formulas.coercion import fit, wrong_type
from rulewright.checking.formulas.dots import Passed, character, column_named, own_item, owner_of
from rulewright.checking.formulas.names import defined, look_up, refuse_reserved
from rulewright.checking.formulas.scope import Scope
from rulewright.checking.ordering import needed_first
from rulewright.loading.yaml.nodes import Mapping, Node, Scalar, items_of, mapping, scalar
from rulewright.model import operations as ops
from rulewright.model.definitions import Action, Check, Outcome, Rule, Slot, Table, Trigger
from rulewright.model.display import a_kind
from rulewright.model.expressions import (
    COLLECT,
    Call,
    Cell,
    Const,
    Each,
    Expr,
    If,
    Local,
    Stored,
    Variable,
)
from rulewright.model.steps import (
    Alter,
    Attempt,
    Branch,
    For,
    Let,
    On,
    Reset,
    Run,
    Say,
    Step,
    Store,
    every_step,
)
from rulewright.model.types import (
    FLAG,
    INTEGER,
    TEXT,
    UNKNOWN,
    ListOf,
    Number,
    RowOf,
    described,
    list_depth,
)
from rulewright.syntax import tree


def body_steps(scope: Scope, body: Mapping) -> list[Step]:
    """The `do`, or the `check` with `then`, of a definition."""
    with scope.context.findings.collecting():
        if "do" in body and "check" in body:
            message = "This has `do`, or `check` with `then`, but not both."
            hint = "To do both, make the check one of the steps: `- check: …` with `then`."
            raise RulesError("conflicting-keys", message, body.place("check"), hint)
        if "check" in body:
            return [_attempt(scope, body)]
        if "then" in body:
            hint = "For steps that need no roll, write `do`."
            raise body.lacks("`then` needs a `check` before it.", body.place("then"), hint)
    return steps(scope, body.get("do"))


def require_steps(owner: Trigger | Action, body: Mapping) -> None:
    if not {"do", "check", "then"} & set(body.entries):
        raise body.lacks(f"This {owner.kind} needs `do`, or `check` with `then`.", owner.span)


def steps(scope: Scope, node: Node | None, usual: list[Step] | None = None) -> list[Step]:
    """`usual` is what `previous` stands for where the base left these steps out."""
    result: list[Step] = []
    for item in items_of(node):
        with scope.context.findings.collecting():
            if isinstance(item, Mapping):
                result.append(_block(scope, item))
                continue
            line = scalar(item, "a step")
            parsed = scope.context.parse_step(line)
            result += _line(replace(scope, before=None), parsed, line, usual or [])
            if isinstance(parsed, tree.Let) and isinstance(result[-1], Let):
                scope = scope.with_variables(result[-1].variable)
        if isinstance(item, Mapping) and list(item.entries) == ["for"]:
            break  # what follows was meant to be inside it
    return result


def _block(scope: Scope, body: Mapping) -> Step:
    if "for" in body:
        return _loop(scope, body)
    if "do" in body:
        hint = "Under `if` or `check`, write `then`. A plain step needs no key before it."
        raise body.lacks("In a step, `do` needs a `for` beside it.", body.place("do"), hint)
    return _attempt(scope, body) if "check" in body else _branch(scope, body)


def _loop(scope: Scope, body: Mapping) -> Step:
    context = scope.context
    for key in (key for key in body.entries if key not in ("for", "do")):
        message = f"A step with `for` cannot also have `{key}`."
        hint = "Put it among the steps under `do`, or end the `for` with `if` and a condition."
        hint = "Write `do` before the steps." if key == "then" and "do" not in body else hint
        raise RulesError("conflicting-keys", message, body.place(key), hint)
    if "do" not in body:
        hint = "Add `do`, lined up with `for` and with no dash, and the steps for each item."
        raise body.lacks("Nothing follows from this `for`.", body.place("for"), hint)
    loop = context.parse_loop(scalar(body["for"], "a name and a list, as in `one in party`"))
    refuse_reserved(loop.name.text, loop.name.span, local=True)
    items = scope.check(loop.source)
    if items.type is not UNKNOWN and not isinstance(items.type, ListOf):
        hint = list_hints.for_no_list(items, after_for=True) or (
            "Give it one such as `party`, a table's name, or `1 to 3` to go three times."
        )
        context.findings.add(wrong_type("`for` needs a list", items, hint))
    kind = (items.type.item or INTEGER) if isinstance(items.type, ListOf) else UNKNOWN
    variable = Variable(loop.name.text, kind, loop.name.span, source=items)
    context.symbols.names[loop.name] = variable
    inner = scope.with_variables(variable)
    if loop.condition:
        item, condition = Local(kind, variable.span, variable), inner.expect(loop.condition, FLAG)
        items = Each(items.type, loop.span, COLLECT, variable, items, item, condition)
    return For(loop.span, variable, items, steps(inner, body["do"]))


def _branch(scope: Scope, body: Mapping) -> Step:
    if "if" not in body:
        raise body.lacks("This step needs `if` or `check` before its `then`.", body.span)
    condition = scope.place(body["if"], FLAG)
    if "then" not in body:
        hint = "Add `then: …`, with the steps for when the condition holds."
        raise body.lacks("This step needs `then`.", body.span, hint)
    then, otherwise = steps(scope, body["then"]), steps(scope, body.get("else"))
    return Branch(condition.span, condition, then, otherwise)


def call_of(scope: Scope, node: tree.Formula, kind: Literal["check", "action"]) -> Call:
    """`name(arguments)` or a bare `name`, where that is a check or an action."""
    if isinstance(node, tree.Name):
        node = tree.Call(node.span, node, [])
    _refuse_their_check(scope, node)
    if not isinstance(node, tree.Call):
        message = f"This should name a {kind}, with any arguments in brackets."
        hint = "Dice to roll are defined under `checks`."
        raise RulesError("wrong-kind", message, node.span, hint)
    callee = defined(scope.context, node.name, kind)
    assert isinstance(callee, Check | Action)
    result = callee.type if isinstance(callee, Check) else FLAG
    return Call(result, node.span, callee, calls.arguments(scope, node, callee, callee.parameters))


def _refuse_their_check(scope: Scope, node: tree.Formula) -> None:
    if isinstance(node, tree.Dot | tree.DotCall):
        name = node.name if isinstance(node, tree.Dot) else node.call.name
        if isinstance(scope.context.model.names.get(name.key), Check):
            message = "Each character rolls a check in steps of their own."
            hint = f"Give an action `check: {name.text}` with its `then`, and have them take "
            hint += f"that, as in `{node.owner.span.text}.the_action()`."
            raise RulesError("wrong-kind", message, node.span, hint)


def _attempt(scope: Scope, body: Mapping) -> Step:
    findings, written = scope.context.findings, scalar(body["check"], "a check")
    for key in ("if", "else"):
        if key in body:
            message = f"A step with `check` cannot also have `{key}`."
            hint = "Put the check under the `then` of an `if`."
            raise RulesError("conflicting-keys", message, body.place(key), hint)
    if "then" not in body:
        hint = "Add `then`, with the steps for each outcome that matters."
        raise body.lacks("Nothing follows from this check.", body.place("check"), hint)
    parsed = scope.context.parse(written)
    scope.revisit(parsed)
    name = parsed.name if isinstance(parsed, tree.Call) else parsed
    check = scope.context.model.names.get(name.key) if isinstance(name, tree.Name) else None
    call = None
    with findings.collecting():
        call = call_of(scope, parsed, "check")
    if not isinstance(check, Check) or check.damaged:
        scope.context.skipped += (partial(steps, scope, node) for _, node in body.within("then"))
        raise AlreadyReportedError
    cost = work.OUTCOME * (len(check.outcomes) + len(check.rolls))
    scope.context.work.spend(cost, written.span, work.MANY_OUTCOMES)
    known = [check.target[0]] if check.target else []
    results = [replace(variable) for variable in (*known, *(roll for roll, _ in check.rolls))]
    inner = scope.with_variables(*results)
    branches: dict[Outcome, Node] = {}
    for label, node in mapping(body["then"], "outcomes, each with its steps"):
        if label.key not in check.outcomes:
            scope.context.skipped.append(partial(steps, inner, node))
        with findings.collecting():
            branches[outcome_named(scope.context, check, label)] = node
    done: dict[Outcome, list[Step]] = {}
    for outcome in needed_first(check.outcomes.values(), lambda outcome: [outcome.like]):
        usual = done[outcome.like] if outcome.like else []
        done[outcome] = steps(inner, branches[outcome], usual) if outcome in branches else usual
    if call is None:
        raise AlreadyReportedError
    blocks = [done[outcome] for outcome in check.outcomes.values()]
    return Attempt(written.span, call, check, results, blocks)


def _line(scope: Scope, node: tree.Step, line: Scalar, usual: list[Step]) -> list[Step]:
    scope.revisit(node)
    match node:
        case tree.Assign(target=target):
            if isinstance(target, tree.Name):
                return _assign(scope, node, _state(scope, target), lambda value: value)
            _refuse_change_of_a_row(scope, target)
            owner = owner_of(scope, target)
            if isinstance(owner.type, RowOf):
                return _alter(scope, node, owner, owner.type.table, target.name)
            who, passed = character(owner, "Only a character or an item has state"), Passed()
            who, slot = passed.named(who), _state(replace(scope, local={}), target.name)
            return _on(passed, On(node.span, who, _assign(scope, node, slot, passed.named)))
        case tree.Dot() | tree.DotCall():
            owner = owner_of(scope, node)
            if isinstance(node, tree.DotCall) and (hint := list_hints.for_method(owner, node.call)):
                raise RulesError("syntax", "A list is changed with `+=` or `-=`.", node.span, hint)
            who, passed = character(owner, "Only a character can act"), Passed()
            _refuse_their_check(scope, node)
            who = passed.named(who)
            call = call_of(scope, node.name if isinstance(node, tree.Dot) else node.call, "action")
            assert isinstance(call.target, Action)
            run = Run(node.span, passed.arguments_of(call))
            return _on(passed, On(node.span, who, [run], call.target))
        case tree.Let():
            with scope.context.findings.collecting():
                refuse_reserved(node.name.text, node.name.span, local=True)
            value = scope.check(node.value)
            variable = Variable(node.name.text, value.type, node.name.span, source=value)
            scope.context.symbols.names[node.name] = variable
            return [Let(node.span, variable, value)]
        case tree.Reset():
            trigger = defined(scope.context, node.name, "trigger")
            assert isinstance(trigger, Trigger)
            if not trigger.each:
                return [Reset(node.span, trigger)]
            table, item = own_item(scope, trigger, "`reset`", node.span)
            each, zero = trigger.each, Const(INTEGER, node.span, 0)
            counters = each.clock, each.count  # a clock that has just fired is not running
            return [Alter(node.span, item, table, column, zero) for column in counters if column]
        case tree.Say():
            pieces = [scope.forbid_dice(piece, "`say`") for piece in _said(scope, node.value)]
            return [Say(node.span, pieces)]
        case tree.IfStep():
            condition = scope.expect(node.condition, FLAG)
            arms = [_inner(scope, arm, line, usual) for arm in (node.then, node.otherwise)]
            return [Branch(node.span, condition, arms[0], arms[1])]
        case tree.Previous():
            if line.before is None:
                message = "`previous` means something only under a house rule's `change`."
                raise RulesError("no-previous", message, node.span)
            if line.before.node:
                return steps(scope, line.before.node, usual)
            size = sum(step.span.end - step.span.start + work.STEP for step in every_step(usual))
            scope.context.work.spend(size, node.span, work.COPIED)
            return usual
        case tree.Call() | tree.Name():
            return [Run(node.span, call_of(scope, node, "action"))]
    assert_never(node)


def _on(passed: Passed, step: On) -> list[Step]:
    return [*(Let(value.span, variable, value) for variable, value in passed), step]


def _inner(scope: Scope, node: tree.Step | None, line: Scalar, usual: list[Step]) -> list[Step]:
    if isinstance(node, tree.Let):
        message = "This name would be gone as soon as the `if` ends."
        raise RulesError("syntax", message, node.span, "Write `let x = if … then … else …`.")
    with scope.context.findings.collecting():
        return _line(scope, node, line, usual) if node else []
    return []


def _said(scope: Scope, node: tree.Formula) -> list[Expr]:
    scope.context.symbols.types[node] = TEXT
    if isinstance(node, tree.String):
        return scope.template(node.content)
    if isinstance(node, tree.If):
        condition = scope.expect(node.condition, FLAG)
        arms = [_said(scope, arm) for arm in (node.then, node.otherwise)]
        then, otherwise = (scope.context.text(node.span, pieces) for pieces in arms)
        return [If(TEXT, node.span, condition, then, otherwise)]
    return [scope.check(node, TEXT)]


def _state(scope: Scope, name: tree.Name) -> Slot:
    if name.key in scope.local:
        message = f"`{name.text}` is a name for these steps only, and cannot be changed."
        raise RulesError("wrong-section", message, name.span, "Use `let` to give it a new value.")
    found = look_up(scope.context, name)
    if found is None and (hint := list_hints.for_bare_column(scope, name)):
        raise RulesError(
            "unknown-name", f"There is no state called `{name.text}`.", name.span, hint
        )
    if isinstance(found, Rule) or (found and found.kind in ("input", "built-in")):
        hint = {
            "input": "Move it to `state`, or alter it with an effect.",
            "rule": "Make it `state`, or alter it with an effect.",
            "effect": "Give the effect `lasts` in place of `when`, and steps can switch it.",
            "built-in": "Time passes, and characters come and go, only in play or a scenario.",
        }[found.kind]
        message = f"`{found.name}` is {a_kind(found)}, and a step can change only state."
        raise RulesError("wrong-section", message, name.span, hint)
    slot = defined(scope.context, name, "state", "track", "effect", what="state")
    assert isinstance(slot, Slot)
    return slot


def _assign(
    scope: Scope, node: tree.Assign, slot: Slot, passed: Callable[[Expr], Expr]
) -> list[Step]:
    """`passed` takes the part that is worked out by whoever's step it is."""
    current = Stored(slot.type, node.target.span, slot)
    store = Store(node.span, slot, _new_value(scope, node, slot.name, current, passed))
    # Switching a lasting effect starts its time afresh.
    return [store, Reset(node.span, slot.timer)] if slot.timer else [store]


def _refuse_change_of_a_row(scope: Scope, target: tree.Dot) -> None:
    if scope.is_only_a_word(row := target.owner):
        message = f"`{row.text}` is a kind of item, and a step changes one that is held."
        hint = f"Go through its list, as in `for: item in pack if item is {row.text}`, or take one "
        raise RulesError("not-held", message, row.span, hint + "by a parameter with `from`.")


def _alter(
    scope: Scope, node: tree.Assign, owner: Expr, table: Table, name: tree.Name
) -> list[Step]:
    column = None if name.key == "name" else column_named(scope.context, table, name)
    if not (column and column.is_state):
        message = f"`{name.text}` is the same for every item of a row, so no step can change it."
        hint = "Give the column `state: yes`, and each item has a value of its own."
        hint = hint if column else "Add a column such as `label: {type: text, state: yes}`."
        hint = hint if table.is_named else "A table never changes in play. Keep it in `state`."
        raise RulesError("wrong-section", message, name.span, hint)
    variable = Variable(owner.span.text, owner.type, owner.span, source=owner)
    item = owner if isinstance(owner, Local) else Local(owner.type, owner.span, variable)
    current = Cell(column.type, node.target.span, table, column, item)
    value = _new_value(scope, node, column.name, current, lambda value: value)
    alter = Alter(node.span, item, table, column, value)
    return [alter] if item is owner else [Let(owner.span, variable, owner), alter]


def _new_value(
    scope: Scope, node: tree.Assign, name: str, current: Expr, passed: Callable[[Expr], Expr]
) -> Expr:
    context, kind = scope.context, current.type
    require_typed(current)
    if node.operator == "=":
        value = scope.check(node.value, kind)
        if isinstance(kind, ListOf):
            value = listed(scope, value, kind)
        value = passed(fit(context, value, kind))
    elif isinstance(kind, ListOf):
        items = passed(listed(scope, scope.check(node.value, kind), kind))
        operation = ops.join if node.operator == "+=" else ops.taking_from(kind)
        value = context.op(operation, kind, node.span, [current, items])
    elif isinstance(kind, Number):
        step = Number(kind.unit.difference(), kind.whole)
        amount = scope.check(node.value, step)
        terms = [("+", current), (node.operator[0], passed(fit(context, amount, step)))]
        value = summed(context, [*terms], node.span)
    else:
        message = f"`{name}` is {described(kind)}, so `{node.operator}` cannot change it."
        raise RulesError("wrong-type", message, node.span, "Set it with `=`.")
    return fit(context, value, kind)


def listed(scope: Scope, value: Expr, kind: ListOf) -> Expr:
    """A single item stands for a list of one."""
    require_typed(value)
    if list_depth(value.type) >= list_depth(kind):
        return fit(scope.context, value, kind)
    assert kind.item is not None
    return scope.context.op(ops.list_of, kind, value.span, [fit(scope.context, value, kind.item)])
