"""Asks the grammar what may follow a formula that is only half typed."""

from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from lark.parsers.lalr_analysis import Shift

from rulewright.base.errors import RulewrightError
from rulewright.base.text import Text
from rulewright.syntax.lexer import Lexer, Token
from rulewright.syntax.parser import Parser, start_state

Start: TypeAlias = Literal["_FORMULA", "_STEP", "_LOOP"]

_CLOSERS = {"CLOSE": ")", "CLOSE_LIST": "]", "_THEN": " then", "_ELSE": " else", "IN": " in"}
_LONGEST_ENDING = 100


@dataclass(frozen=True)
class Prefix:
    """The start of something that could still become a formula, a step or a loop."""

    tokens: list[Token]
    stack: list[Any]

    def accepts(self, terminal: str) -> bool:
        return _after(self.stack, terminal) is not None

    def ending(self, filler: str) -> str | None:
        """What makes it whole, with the name `filler` wherever something is missing."""
        stack, text = self.stack, ""
        for _ in range(_LONGEST_ENDING):
            if _after(stack, "$END") is not None:
                return text
            for terminal, written in (_CLOSERS | {"NAME": f" {filler}"}).items():
                if (following := _after(stack, terminal)) is not None:
                    stack, text = following, text + written
                    break
        return None


def read_prefix(parser: Parser, text: str, start: Start) -> Prefix | None:
    """None where it has a fault that nothing after it could mend."""
    lexer = Lexer(parser.reader(Text.typed(text, "")), step=start == "_STEP", names=parser.names)
    stack = _after(start_state().state_stack, start)
    try:
        for token in lexer:
            stack = stack and _after(stack, token.type)
    except RulewrightError:
        return None
    return Prefix(lexer.tokens, stack) if stack else None


def _after(stack: list[Any], terminal: str) -> list[Any] | None:
    """The parser's states once it has taken a terminal. It builds no tree."""
    table, stack = start_state().parse_conf, stack[:]
    while move := table.states[stack[-1]].get(terminal):
        action, target = move
        if action is Shift:
            return [*stack, target]
        del stack[len(stack) - len(target.expansion) :]
        stack.append(table.states[stack[-1]][target.origin.name][1])
        if terminal == "$END" and stack[-1] == table.end_state:
            return stack
    return None
