"""Checks: their rolls, their target and their outcomes."""

from rulewright.base.errors import RulesError
from rulewright.base.names import name_key, suggest
from rulewright.checking import work
from rulewright.checking.context import Context
from rulewright.checking.formulas.names import refuse_reserved
from rulewright.checking.formulas.scope import Scope
from rulewright.loading.yaml.nodes import Mapping, Scalar, long_form
from rulewright.model import operations as ops
from rulewright.model.definitions import Check, Outcome
from rulewright.model.expressions import Const, Local, Op, Variable, variables_in
from rulewright.model.types import FLAG

_AIMS = {"<=": "or under", ">=": "or more", "<": "under", ">": "over"}


def define_check(context: Context, check: Check, body: Mapping) -> None:
    scope = Scope(context, check.name).with_variables(*check.parameters)
    taken = {name_key(parameter.name) for parameter in check.parameters}
    for name, node in long_form(body["roll"], "roll"):
        with context.findings.collecting():
            refuse_reserved(name.text, name.span, local=True)
            if name.key in taken or (name.key == "target" and "target" in body):
                message = f"This check has something else called `{name.text}`."
                raise RulesError("defined-twice", message, name.span, "Choose another name.")
        roll = scope.place(node)
        check.rolls.append((Variable(name.text, roll.type, name.span), roll))
        if name.span != node.span:
            context.symbols.names[name] = check.rolls[-1][0]
        scope = scope.with_variables(check.rolls[-1][0])
    if "target" in body:
        target = scope.forbid_dice(scope.place(body["target"]), "a check's `target`")
        check.target = Variable("target", target.type, target.span), target
        scope = scope.with_variables(check.target[0])
    _define_outcomes(scope, check, body)
    check.aim = _aim(check)


def _define_outcomes(scope: Scope, check: Check, body: Mapping) -> None:
    findings, written = scope.context.findings, body.within("outcomes")
    check.damaged = written.damaged
    entries = [(name, long_form(node, "when")) for name, node in written]
    misplaced = any(fields.text("when") == "otherwise" for _, fields in entries)
    for name, fields in entries:
        outcome = Outcome(name.text, "outcome", name.span, fields)
        check.outcomes[name.key] = scope.context.symbols.names[name] = outcome
        when, is_last = fields["when"], len(check.outcomes) == len(entries)
        if isinstance(when, Scalar) and when.key == "otherwise":
            if not is_last:
                message = "`otherwise` takes whatever is left, so it must be the last outcome."
                findings.error("bad-outcomes", message, when.span)
            outcome.condition = Const(FLAG, when.span, True)
            continue
        outcome.condition = scope.condition(when, "an outcome", None)
        if is_last and not (written.damaged or misplaced) and outcome.condition.type == FLAG:
            message = "The last outcome must be `otherwise`, so that every roll has a result."
            hint = f"Write `{name.text}: otherwise`, or add an outcome after it."
            findings.error("bad-outcomes", message, when.span, hint)
    if not check.outcomes and not written.damaged:
        findings.error("empty-value", "This check has no outcomes.", written.span)
    for name, fields in entries:
        if isinstance(like := fields.get("like"), Scalar):
            with findings.collecting():
                _set_like(scope.context, check, check.outcomes[name.key], like)


def outcome_named(context: Context, check: Check, name: Scalar) -> Outcome:
    if found := check.outcomes.get(name.key):
        context.symbols.names[name] = found
        return found
    message = f"The check `{check.name}` has no outcome called `{name.text}`."
    hint = suggest(name.text, (outcome.name for outcome in check.outcomes.values()))
    raise RulesError("unknown-outcome", message, name.span, hint)


def _set_like(context: Context, check: Check, outcome: Outcome, like: Scalar) -> None:
    first = outcome_named(context, check, like)
    other: Outcome | None = first
    while other:
        if other is outcome:
            raise RulesError("loop", f"The outcome `{outcome.name}` is like itself.", like.span)
        context.work.spend(1, like.span, work.MANY_OUTCOMES)
        other = other.like
    outcome.like = first


def _aim(check: Check) -> str:
    """Which way the roll must go, from the first outcome that holds it against the target."""
    rolls, target = {roll for roll, _ in check.rolls}, check.target and check.target[0]
    for outcome in check.outcomes.values():
        match outcome.condition:
            case Op(operation=ops.compare, operands=[Local() as left, Local() as right]) as test:
                # An outcome that spells out failing would point the wrong way.
                fails = any(word in name_key(outcome.name) for word in ("fail", "miss"))
                if left.variable in rolls and right.variable is target and not fails:
                    return _AIMS.get(test.detail[0], "")
        if target in variables_in([outcome.condition]):
            break
    return ""
