"""Scenarios and examples, as lists of commands. Their mistakes are found before any is played."""

import re
from collections import ChainMap
from collections.abc import Iterator
from dataclasses import replace

from rulewright.base.allowance import Allowance
from rulewright.base.errors import AlreadyReportedError, Findings, RulesError
from rulewright.base.names import ALL_SEARCHES, listing, name_key, sharing_suggestions
from rulewright.base.spans import Span
from rulewright.checking.context import Context
from rulewright.checking.questions import question
from rulewright.checking.symbols import Symbols
from rulewright.checking.work import reporting_work
from rulewright.given import commands
from rulewright.given.values import Givens
from rulewright.loading.yaml.nodes import Mapping, Node, Scalar, items_of, mapping, scalar
from rulewright.model import commands as cmd
from rulewright.model.commands import Command, Faces, Values
from rulewright.model.definitions import GM, SOLO, Check
from rulewright.model.expressions import Call, Expr
from rulewright.model.model import Model
from rulewright.model.types import FLAG, INTEGER, TEXT, Number
from rulewright.model.validation import (
    joined_twice,
    no_such_character,
    refuse_misdirected,
    whose_dice,
)

VERBS = {
    "set": ("who", "when"),
    "pass": ("until",),
    "do": ("who", "when", "with", "refused", "if_able"),
    "roll": ("who", "when", "gives"),
    "join": (),
    "leave": (),
    "expect": ("who", "when"),
}
_TIME = re.compile(r"\d+:\d\d(?::\d\d)?")
_ABOUT = re.compile(r"\s*about\s+", re.I)


@reporting_work()
def check_scenario(
    model: Model, root: Mapping, findings: Findings, symbols: Symbols | None = None
) -> cmd.Script:
    """`symbols` gets what its names stand for."""
    script = _ScriptReader(Context(model, findings, symbols=symbols))
    script.open(root, root.span._replace(end=root.span.start), alone=False)
    script.steps(root.get("steps"))
    return cmd.Script(script.start, script.commands)


def check_examples(
    model: Model, root: Mapping, symbols: Symbols | None = None
) -> Iterator[tuple[Scalar, cmd.Script, Findings]]:
    """Each with what is wrong with it. They share one limit on work, and end where it does."""
    context, searches = Context(model, Findings(), symbols=symbols), Allowance(ALL_SEARCHES)
    for name, node in root.within("examples"):
        context.findings = Findings()
        script = _ScriptReader(context)
        with context.findings.collecting(), reporting_work(), sharing_suggestions(searches):
            body = mapping(node, "an example")
            script.open(body, name.span, alone=True)
            script.steps(body.get("steps"))
            if "expect" in body:
                script.commands.append(script.expect(body["expect"], body.place("expect")))
        yield name, cmd.Script(script.start, script.commands), context.findings
        if context.work.is_spent:
            return


def _places(body: Mapping, joining: str) -> dict[str, Span]:
    names = {name.text.strip(): name.span for name, _ in body.within(joining)}
    return {key: body.place(key) for key in ("who", "when") if key in body} | names


class _ScriptReader:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.model = context.model
        self.findings = context.findings
        self.start = cmd.Start({})
        self.commands: list[Command] = []
        self.present: dict[str, str] = {}
        self.givens = Givens(
            self.model,
            self.present.values(),
            spend=context.work.spend,
            note=context.symbols.note_given,
        )

    def open(self, body: Mapping, span: Span, *, alone: bool) -> None:
        """The start of the game, and its first party.

        With `alone` and no `party`, the own values that are given are that one character's.
        """
        join = cmd.Join({}, span=span)
        if "party" in body:
            with self.findings.collecting():
                join = self.join(body["party"], body.place("party"))
        else:
            self.present[SOLO], join.members[SOLO] = SOLO, {}
        given = self._values(body["given"]) if "given" in body else {}
        if alone and "party" not in body:
            own = [slot for slot in given if not slot.shared]
            join.members[SOLO] = {slot: given.pop(slot) for slot in own}
        self.start, self.commands = cmd.Start(given), [join]
        with self.findings.collecting():
            if "starts" in body:
                self.start = cmd.Start(given, self.givens.time_of_day(body["starts"], "starts"))
        with self.findings.collecting():
            refuse_misdirected(self.model, join, for_gm=False, places=_places(body, "party"))
            join.dice = self._dice(body["dice"], join) if "dice" in body else None

    def steps(self, node: Node | None) -> None:
        for item in items_of(node):
            with self.findings.collecting():
                body = mapping(item, "a step, such as `pass: 1 h`")
                if "repeat" in body or "steps" in body:
                    self._repeat(body)
                else:
                    self.commands.append(self._step(body))

    def _repeat(self, body: Mapping) -> None:
        for key in (key for key in body.entries if key not in ("repeat", "steps")):
            message, hint = f"`{key}` cannot stand beside `repeat`.", "Put it under `steps`."
            raise RulesError("conflicting-keys", message, body.place(key), hint)
        if len(body.entries) < 2:
            message = "This needs both `repeat`, with a number, and `steps`."
            raise body.lacks(message, body.span)
        first, count = len(self.commands), body["repeat"]
        self.steps(body["steps"])
        once, times = self.commands[first:], self.givens.read(count, INTEGER, "repeat")
        if times < 1:
            raise RulesError("bad-value", "Steps are repeated once or more.", count.span)
        for command in (
            repeated for repeated in once if isinstance(repeated, cmd.Join | cmd.Leave)
        ):
            message = "Nobody can join or leave in steps that are repeated."
            raise RulesError("conflicting-keys", message, command.span, "Move it before or after.")
        if first + len(once) * times > self.model.limits.list_items:
            raise self.model.limits._passed("list_items", count.span)
        self.commands += once * (times - 1) if once else []

    def _step(self, body: Mapping) -> Command:
        verb = self._verb(body)
        span = body.place(verb)
        command = self._command(verb, body, span) if verb != "text" else cmd.Narrate(span=span)
        command.text = body.text("text")
        if "who" in body:
            command.who = self._characters(body["who"], or_gm=True)
        if "when" in body:
            command.when = self._condition(body["when"])
        if "dice" in body:
            command.dice = self._dice(body["dice"], command)
        for_gm = GM in (command.who or ()) and name_key(GM) not in self.present
        refuse_misdirected(self.model, command, for_gm=for_gm, places=_places(body, "join"))
        if isinstance(command, cmd.Leave):
            for name in command.who or []:
                self.present.pop(name_key(name), None)
        return command

    def _verb(self, body: Mapping) -> str:
        verbs = [key for key in body.entries if key in VERBS]
        if _TIME.fullmatch(time := (body.text("until") or "").strip()):
            message = "`until` takes a condition, and a time of day goes under `pass`."
            hint = f"In place of any `pass` and this `until`, write `pass: until {time}`."
            raise RulesError("wrong-type", message, body["until"].span, hint)
        if len(verbs) > 1 and any(body.entries[verb].name.key != verb for verb in verbs):
            raise AlreadyReportedError  # one of them is only a guess at a misspelt key
        if len(verbs) > 1:
            message = f"A step does one thing, and this has `{verbs[0]}` and `{verbs[1]}`."
            hint = f"Start a new step: put `- ` before `{verbs[1]}`."
            raise RulesError("conflicting-keys", message, body.place(verbs[1]), hint)
        if not verbs and ("text" not in body or not set(body.entries) <= {"text", "who", "when"}):
            hint = "If these keys belong to the step above, take away the `- ` before them."
            raise body.lacks(f"This step needs {listing(VERBS, 'or')}.", body.span, hint)
        for key in body.entries if verbs else ():
            if key not in (*verbs, "dice", "text", *VERBS[verbs[0]]):
                homes = [verb for verb, keys in VERBS.items() if key in keys]
                message = f"`{key}` goes with {listing(homes, 'or')}, not with `{verbs[0]}`."
                why = "Time passes for everybody." if verbs == ["pass"] and key == "who" else None
                raise RulesError("conflicting-keys", message, body.place(key), why)
        return verbs[0] if verbs else "text"

    def _command(self, verb: str, body: Mapping, span: Span) -> Command:
        node = body[verb]
        match verb:
            case "set":
                return self._set(node, span)
            case "pass":
                until = self._condition(body["until"]) if "until" in body else None
                return replace(commands.passing(self.givens, node, "pass"), until=until, span=span)
            case "join":
                return self.join(node, span)
            case "leave":
                return cmd.Leave(who=self._characters(node), span=span)
            case "roll":
                written = scalar(node, "a check, a table or dice")
                formula = question(self.context, written, dice=True)
                gives = body.get("gives")
                expected = self._expectation(formula, written, gives) if gives else None
                if isinstance(formula, Call) and isinstance(check := formula.target, Check):
                    self._note_outcome(check, gives)
                return cmd.RollDice(formula, expected, span=span)
            case "expect":
                return self.expect(node, span)
        action = commands.action_named(self.model, scalar(node, "an action's name"))
        self.givens.note(node, action)
        arguments = commands.action_arguments(self.givens, action, body.get("with"), node.span)
        refused, if_able = (
            key in body and self.givens.read(body[key], FLAG, key) for key in ("refused", "if_able")
        )
        if refused and if_able:
            message = "`if_able` skips whoever is refused, so the action cannot also be `refused`."
            raise RulesError("conflicting-keys", message, body.place("if_able"))
        return cmd.Do(action, arguments, refused, if_able, span=node.span)

    def _note_outcome(self, check: Check, name: Node | None) -> None:
        if isinstance(name, Scalar) and name.key in check.outcomes:
            self.givens.note(name, check.outcomes[name.key])

    def _set(self, node: Node, span: Span) -> cmd.Set:
        command = cmd.Set({}, span=span)
        for name, value in mapping(node, "names with values"):
            with self.findings.collecting():
                slot = commands.enter_setting(self.givens, command, name, value)
                signed = isinstance(value, Scalar) and value.text.startswith("+")
                if signed and slot in command.values and slot.kind != "input" and slot.type != TEXT:
                    message = f"This sets `{slot.name}` to that amount, and adds nothing to it."
                    hint = (
                        f"To add, write `{name.text} +=` as the key. To set it, leave out the `+`."
                    )
                    self.findings.warn("signed-set", message, value.span, hint)
        return command

    def _values(self, node: Node) -> Values:
        values: Values = {}
        with self.findings.collecting():
            for name, value in mapping(node, "names with values"):
                with self.findings.collecting():
                    self.givens.enter(values, name, value)
        return values

    def _condition(self, node: Node) -> Expr:
        return question(self.context, scalar(node, "a condition"), FLAG)

    def _characters(self, node: Node, *, or_gm: bool = False) -> list[str]:
        names = [scalar(item, "a character's name") for item in items_of(node)]
        known = ChainMap(self.present, {name_key(GM): GM} if or_gm else {})
        for name in names:
            if name.key not in known:
                offered = known if self.model.shares else self.present
                raise no_such_character(name.text, offered.values(), name.span)
        if not names:
            raise RulesError("empty-value", "This names nobody.", node.span)
        return list(dict.fromkeys(known[name.key] for name in names))

    def _dice(self, node: Node, command: Command) -> dict[str, Faces] | Faces:
        if isinstance(node, Mapping):
            return {
                self._characters(name, or_gm=True)[0]: commands.faces(self.model, rolled)
                for name, rolled in node
            }
        everybody = command.members if isinstance(command, cmd.Join) else self.present
        is_the_gms = isinstance(command, cmd.Do) and command.action.shared
        if len(command.who or everybody) > 1 and not is_the_gms:
            raise whose_dice(node.span)
        return commands.faces(self.model, node)

    def join(self, node: Node, span: Span) -> cmd.Join:
        written = {}
        for label, values in mapping(node, "characters, each with inputs and state"):
            name = commands.character_name(label)
            if label.key in self.present:
                self.findings.add(joined_twice(name, label.span))
            self.present[label.key], written[name] = name, values
        # Only now, since a value may name anybody who joins with it.
        return cmd.Join({name: self._values(values) for name, values in written.items()}, span=span)

    def expect(self, node: Node, span: Span) -> cmd.Expect:
        command = cmd.Expect(span=span)
        for formula, value in mapping(node, "formulas with values"):
            with self.findings.collecting():
                expr = question(self.context, formula)
                command.expectations.append(self._expectation(expr, formula, value))
        return command

    def _expectation(self, expr: Expr, formula: Scalar, node: Node) -> cmd.Expectation:
        name, span = " ".join(formula.text.split()), formula.span
        if isinstance(node, Scalar) and node.span.line == span.line and node.span.end > span.end:
            span = span.through(node.span)
        about = _ABOUT.match(node.text) if isinstance(node, Scalar) else None
        if not (about and isinstance(node, Scalar) and isinstance(expr.type, Number)):
            kind = Number(expr.type.unit) if isinstance(expr.type, Number) else expr.type
            return cmd.Expectation(expr, name, span, self.givens.read(node, kind, name))
        amount, kind = node.word(about.end(), len(node.text)), Number(expr.type.unit)
        value = self.givens.read(amount, kind, name)
        number = self.givens.numbers.literal(amount, kind, name)
        written = cmd.Approximation(number.value, number.unit, number.precision, number.span.text)
        return cmd.Expectation(expr, name, span, value, written)
