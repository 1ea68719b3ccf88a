"""Has the checker read a half-typed formula, to learn what it knows when it reaches the cursor."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal, TypeAlias

from rulewright.assist.cursor import MARKER
from rulewright.base.allowance import Allowance
from rulewright.base.errors import AlreadyReportedError, Findings, RulewrightError
from rulewright.base.names import sharing_suggestions
from rulewright.base.text import Text
from rulewright.checking.checker import Checked
from rulewright.checking.context import Context
from rulewright.checking.formulas import calls
from rulewright.checking.formulas.arithmetic import Degrees, Hint
from rulewright.checking.formulas.scope import Scope
from rulewright.checking.formulas.steps import steps
from rulewright.checking.questions import question
from rulewright.checking.work import TooMuchWorkError
from rulewright.loading.yaml.nodes import Node, Scalar
from rulewright.model.definitions import Check, Named, Table, Trigger, Value
from rulewright.model.expressions import Expr, Local, Variable
from rulewright.model.types import FLAG, UNKNOWN, ListOf, Type
from rulewright.syntax import tree
from rulewright.syntax.lexer import Token
from rulewright.syntax.prefixes import Start, read_prefix

Use: TypeAlias = Literal["value", "step", "trigger"]


@dataclass
class Found(Exception):
    """What is known at the cursor. Raising it ends the checking."""

    local: dict[str, Variable]
    wanted: Type | None = None
    owner: Named | Type | None = None
    """What stands before the dot."""
    use: Use = "value"
    callee: str | None = None
    """The key of the name whose argument starts here."""


def scratch_context(checked: Checked) -> Context:
    """For checking more text against finished rules, which it leaves as they are."""
    model = checked.model
    copy = replace(model, words=set(model.words), bare={}, former={})
    return Context(copy, Findings(), checked.book)


@contextmanager
def quietly() -> Iterator[None]:
    """Nobody reads these errors, so no hints are sought for them."""
    errors = RulewrightError, AlreadyReportedError, TooMuchWorkError
    with suppress(*errors), sharing_suggestions(Allowance(-1)):
        yield


def type_of(value: Value) -> Type:
    final = value.final.type if value.final else UNKNOWN
    return value.type if final is UNKNOWN else final


def type_of_formula(context: Context, node: Node | None) -> Type | None:
    with quietly():
        return question(context, node, dice=True).type if isinstance(node, Scalar) else None
    return None


def _is_marker(node: tree.Node) -> bool:
    name = node.name if isinstance(node, tree.Call) else node
    return isinstance(name, tree.Name) and name.key == MARKER


def _follows_dot(node: tree.Node) -> bool:
    if isinstance(node, tree.Dot | tree.DotCall):
        return _is_marker(node.name if isinstance(node, tree.Dot) else node.call)
    return False


class _Probe(Scope):
    def check(self, node: tree.Formula, hint: Hint = None) -> Expr:
        wanted = None if hint is UNKNOWN or isinstance(hint, Degrees) else hint
        if _is_marker(node):
            raise Found(self.local, wanted)
        if isinstance(node, tree.Dot | tree.DotCall) and _follows_dot(node):
            raise Found(self.local, wanted, self.owner_of(node.owner))
        return super().check(node, hint)

    def owner_of(self, node: tree.Formula) -> Named | Type:
        if isinstance(node, tree.Name) and node.key not in self.local:
            named = self.context.model.names.get(node.key)
            if isinstance(named, Table | Trigger):
                return named
        return self.check(node).type


def probe(scope: Scope, head: str, tail: str, start: Start, wanted: Type | None) -> Found:
    """`head` and `tail` are the text on each side of the name that is being typed."""
    context = scope.context
    prober = _Probe(context, scope.owner, scope.local, scope.before, stand_in(wanted))
    for rest in dict.fromkeys((tail, "")):
        text = head + MARKER + rest
        prefix = read_prefix(context.parser, text, start)
        if prefix and (ending := prefix.ending(MARKER + "2")) is not None:
            whole = Text.typed(text + ending, "")
            # Where an error stops the checker short of the cursor, it adds a job for the rest.
            context.skipped[:] = [partial(_check, prober, whole, start, wanted)]
            try:
                for job in context.skipped:
                    with quietly():
                        job()
            except Found as found:
                found.callee = _callee(prefix.tokens)
                return found
    return Found(scope.local, owner=UNKNOWN if head.rstrip().endswith(".") else None)


def stand_in(wanted: Type | None) -> Expr | None:
    """`previous` is taken to have the type that its place needs."""
    nowhere = Text.typed("", "").span
    return Local(wanted, nowhere, Variable("previous", wanted, nowhere)) if wanted else None


def _check(scope: _Probe, text: Text, start: Start, wanted: Type | None) -> None:
    context, line = scope.context, Scalar(text.text, text.span)
    if start == "_STEP":
        _find_step(scope, context.parse_step(line))
        steps(scope, line)
    elif start == "_LOOP":
        loop = context.parse_loop(line)
        inner = scope.with_variables(loop_variable(scope, loop))
        if loop.condition:
            inner.check(loop.condition, FLAG)
    else:
        node = context.parse(line)
        named = context.model.names.get(node.name.key) if isinstance(node, tree.Call) else None
        if isinstance(named, Check) and isinstance(node, tree.Call):
            scope.revisit(node)
            calls.arguments(scope, node, named, named.parameters)
        scope.check(node, wanted)


def loop_variable(scope: Scope, loop: tree.Loop) -> Variable:
    items = scope.check(loop.source, ListOf(None)).type
    kind = items.item if isinstance(items, ListOf) else None
    return Variable(loop.name.text, kind or UNKNOWN, loop.name.span)


def _find_step(scope: _Probe, node: tree.Step | None) -> None:
    """What a step changes or runs is not checked as a formula is."""
    if isinstance(node, tree.IfStep):
        _find_step(scope, node.then)
        _find_step(scope, node.otherwise)
    elif isinstance(node, tree.Reset) and _is_marker(node.name):
        raise Found(scope.local, use="trigger")
    elif node:
        head = node.target if isinstance(node, tree.Assign) else node
        if _is_marker(head):
            raise Found(scope.local, use="step")
        if isinstance(head, tree.Dot | tree.DotCall) and _follows_dot(head):
            raise Found(scope.local, None, scope.owner_of(head.owner), "step")


def _callee(tokens: list[Token]) -> str | None:
    at = next(
        n for n, token in enumerate(tokens) if token.type == "NAME" and _is_marker(token.value)
    )
    depth = 0
    for n in range(at - 1, 0, -1) if at and tokens[at - 1].type in ("OPEN", "_COMMA") else ():
        depth += tokens[n].type.startswith("CLOSE") - tokens[n].type.startswith("OPEN")
        if depth < 0:
            is_call = (tokens[n - 1].type, tokens[n].type) == ("NAME", "OPEN")
            return str(tokens[n - 1].value.key) if is_call else None
    return None
