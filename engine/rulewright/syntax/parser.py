"""Parses formulas, steps and text with braces. Any text gives a tree or one of our errors."""

import json
import re
from collections.abc import Container
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any, cast

import lark

from rulewright.base.cache import CACHE
from rulewright.base.errors import RulesError
from rulewright.base.limits import Limits
from rulewright.base.offers import offer
from rulewright.base.text import Text
from rulewright.syntax import habits, tree
from rulewright.syntax.builder import Builder
from rulewright.syntax.lexer import ENDS_VALUE, Lexer, Token
from rulewright.syntax.literals import NumberReader
from rulewright.values.unit_table import UnitTable

_BRACES = re.compile(r"\{\{|\}\}|\{([^{}]*)\}|[{}]")
_LOOP = re.compile(r"\s*\w+\s+in\b", re.I)
_NUMBERS = re.compile(r"(?:(\w{1,60}) (?:from|=) )?(\w{1,60} to \w{1,60})", re.I)
_UNFINISHED = {
    "IF": ("This `if` has no `then`.", "Write `if condition then this else that`."),
    "_THEN": (
        "This `then` has no `else`: a formula needs a value either way.",
        "Add `else` and the value for every other case, as in `else 0`.",
    ),
    "OPEN": ("This bracket is never closed.", "Put a `)` where it ends."),
    "OPEN_LIST": ("This bracket is never closed.", "Put a `]` where the list ends."),
}


def _integer_keys(data: dict[str, Any]) -> dict[Any, Any]:
    return {int(key) if key.isdigit() else key: value for key, value in data.items()}


@cache
def start_state() -> Any:
    """Lark's own cache is a pickle with no checksum, so ours keeps the tables as plain data."""
    if tables := CACHE.get(b"grammar"):
        data, memo = json.loads(tables, object_hook=_integer_keys)
        parser = lark.Lark._load_from_dict(data, memo, transformer=Builder())  # type: ignore[no-untyped-call]
    else:
        grammar = files(__package__).joinpath("formula.lark").read_text(encoding="utf-8")
        # Lark's lexer is never used: ours feeds it the tokens.
        parser = lark.Lark(grammar, parser="lalr", lexer="basic", transformer=Builder())
        data, memo = parser.memo_serialize([lark.grammar.Rule])
        del data["options"]["transformer"]
        CACHE.put(b"grammar", json.dumps([data, memo]))
    return parser.parse_interactive("").parser_state


@dataclass
class Parser:
    """Parses under one ruleset's units and limits."""

    units: UnitTable
    limits: Limits
    names: Container[str] = ()

    def reader(self, text: Text) -> NumberReader:
        return NumberReader(text, self.units, self.limits)

    def formula(self, text: Text) -> tree.Formula:
        return cast(tree.Formula, self._parse(text, "_FORMULA"))

    def step(self, text: Text) -> tree.Step:
        return cast(tree.Step, self._parse(text, "_STEP"))

    def loop(self, text: Text) -> tree.Loop:
        if not _LOOP.match(text.text):
            message = "`for` needs a name for each item, and a list to go through."
            hint = "Write it as in `for: one in party`."
            if numbers := _NUMBERS.fullmatch(text.text):
                hint = offer("Write `{}`.", f"{numbers[1] or 'n'} in {numbers[2]}")
            elif text.text.lower().startswith("previous "):
                hint = "Write it out whole: `previous` cannot stand for a part of it."
            raise RulesError("syntax", message, text.span, hint)
        return cast(tree.Loop, self._parse(text, "_LOOP"))

    def template(self, text: Text) -> tree.Template:
        """The literal pieces and the `{formulas}` of a text. A doubled brace stands for itself."""
        pieces: tree.Template = []
        done = 0
        for found in _BRACES.finditer(text.text):
            pieces.append(text.text[done : found.start()])
            done = found.end()
            if found[1] is not None:
                pieces.append(self.formula(text.part(*found.span(1))))
            elif len(found[0]) == 2:
                pieces.append(found[0][0])
            else:
                hint = offer(
                    "Write `{{formula}}` to fill in a value, or `{}` for a brace.", found[0] * 2
                )
                span = text.at(*found.span())
                raise RulesError("syntax", "This brace has no partner.", span, hint)
        pieces.append(text.text[done:])
        return [piece for piece in pieces if piece != ""]

    def _parse(self, text: Text, start: str) -> tree.Node:
        try:
            return self._tree(text, start)
        except RulesError as error:
            raise habits.recognised(text, error, step=start == "_STEP") from None

    def _tree(self, text: Text, start: str) -> tree.Node:
        step = start == "_STEP"
        lexer = Lexer(self.reader(text), step=step, names=self.names)
        state = start_state().copy()
        token = Token(start, None, text.span)
        try:
            state.feed_token(token)
            for token in lexer:
                state.feed_token(token)
            token = Token("$END", None, text.span)
            result = state.feed_token(token, is_end=True)
        except lark.UnexpectedToken as error:
            before = lexer.tokens
            if token.type != "$END":
                before = before[: next(n for n, seen in enumerate(before) if seen is token)]
            raise _unexpected(token, before, error.expected, step) from None
        node: tree.Node = result.value if isinstance(result, Token) else result
        if len(lexer.tokens) > self.limits.nesting:
            self._check_nesting(node)
        return node

    def _check_nesting(self, node: tree.Node) -> None:
        pending = [(node, 0)]
        while pending:
            node, depth = pending.pop()
            # Each factor and each suffix works on the result of the one before.
            if isinstance(node, tree.Product):
                depth += len(node.operators) - 1
            elif isinstance(node, tree.Dice):
                depth += len(node.suffixes)
            if depth > self.limits.nesting:
                hint = "Give a part of it a name, as a rule of its own."
                error = self.limits._passed("nesting", node.span, hint)
                _take_apart([node, *(other for other, _ in pending)])
                raise error
            deeper = depth + (not isinstance(node, tree.Argument | tree.Suffix))
            pending += ((child, deeper) for child in tree.children(node))


def _take_apart(nodes: list[tree.Node]) -> None:
    """Python frees a tree by recursion, and under Pyodide a very deep one overflows the stack."""
    while nodes:
        node = nodes.pop()
        if children := tree.children(node):
            nodes += children
            vars(node).clear()


def _unexpected(token: Token, before: list[Token], expected: set[str], step: bool) -> RulesError:
    """Say in a GM's words why the grammar stopped at this token."""
    last = before[-1] if before else None
    written = token.span.text

    def fault(message: str, hint: str | None = None, at: Token = token) -> RulesError:
        return RulesError("syntax", message, at.span, hint)

    wants_value = last is None or last.type not in ENDS_VALUE
    at_end = token.type == "$END"
    is_change = step and token.type in ("EQUALS", "CHANGE") and expected <= {"_DOT", "OPEN_LIST"}
    if is_change and last and last.type == "CLOSE_LIST":
        hint = "Take the item out with `-=` and put another in with `+=`, or set the whole list."
        return fault("A step cannot change one place of a list.", hint)
    if step and token.type == "CHANGE" and last and last.type == "CLOSE":
        return fault("Only state can be changed, and this is worked out.", "Change what it reads.")
    if token.type == "EQUALS" and not wants_value and not (step and "CHANGE" in expected):
        hint = offer("To compare two values, write `{}`.", "==")
        return RulesError("single-equals", "A single `=` cannot stand here.", token.span, hint)
    if step and "CHANGE" in expected and last:
        hint = (
            "A step is `x = 1`, `x += 1`, `x -= 1`, `an_action()`, `let`, `say`, `reset` or `if`."
        )
        if written == "==":
            hint = offer("To set it, write a single `{}`. `==` only compares.", "=")
        elif token.type == "SIGN":
            hint = f"To change it, write `{written}=`, as in `{last.span.text} {written}= 1`."
        return fault("This is not a step: it does nothing.", hint, last if at_end else token)
    if token.type == "COMPARE" and wants_value and (last is None or last.type in ("AND", "OR")):
        subject = next((seen.span.text for seen in before if seen.type == "NAME"), "roll")
        hint = f"Say what is compared, as in `{subject} {written} …`."
        return fault(f"`{written}` has nothing on its left.", hint)
    if last is None:
        if at_end:
            return fault("A formula is missing here.")
        return fault(f"A {'step' if step else 'formula'} cannot start with `{written}`.")
    if token.type == "IF" and wants_value:
        hint = "Put round brackets around the whole `if … then … else …`."
        return fault("An `if` inside a calculation needs brackets.", hint)
    if wants_value:
        missing = "name" if expected == {"NAME"} else "step" if "SAY" in expected else "value"
        message = f"A {missing} is missing after `{last.span.text}`."
        return fault(message, at=last if at_end else token)
    unfinished = _unfinished(before)
    is_closer = token.type in ("$END", "CLOSE", "CLOSE_LIST", "_ELSE")
    if unfinished and (is_closer or (token.type == "_COMMA" and unfinished.type != "OPEN")):
        return fault(*_UNFINISHED[unfinished.type], unfinished)
    if at_end:
        return fault("This stops before it is complete.", at=last)
    if token.type in ("NAME", "LITERAL", "DIE", "WHOLE", "OPEN"):
        hint = "Put an operator such as `+`, `*` or `and` between them."
        if last.type == token.type == "NAME":
            joined, both = f"{last.span.text}_{written}", last.span.through(token.span)
            hint = offer("If they are one name, write `{}`.", joined, span=both)
            hint += " Otherwise put an operator between them."
        if unfinished and unfinished.type == "IF":
            hint = "If the condition ends here, write `then`."
        return fault(f"Something is missing between `{last.span.text}` and `{written}`.", hint)
    if token.type == "_TO":
        hint = "A range stands after `for n in`. To test one, compare as in `1 <= x <= 6`."
        return fault(f"`{written}` cannot stand here.", hint)
    if token.type == "_FOR":
        hint = (
            "One `for` stands in square brackets, to make a list, or in a function such as `sum`."
        )
        return fault("`for` cannot stand here.", hint)
    if token.type == "IF":
        return fault("The `if` comes first.", "Write `if condition then this else that`.")
    if token.type in ("CLOSE", "CLOSE_LIST"):
        return fault(f"This `{written}` closes nothing.")
    advice = "A list goes in square brackets." if token.type == "_COMMA" else None
    return fault(f"`{written}` cannot stand here.", advice)


def _unfinished(tokens: list[Token]) -> Token | None:
    """The innermost bracket or `if` that still waits for its other half."""
    waiting: list[Token] = []
    for token in tokens:
        if token.type in ("OPEN", "OPEN_LIST", "IF"):
            waiting.append(token)
        elif token.type == "_THEN" and waiting:
            waiting[-1] = token
        elif token.type == "_ELSE" and waiting:
            waiting.pop()
        elif token.type in ("CLOSE", "CLOSE_LIST"):
            while waiting and waiting.pop().type not in ("OPEN", "OPEN_LIST"):
                pass
    return waiting[-1] if waiting else None
