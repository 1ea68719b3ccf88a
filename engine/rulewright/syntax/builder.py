"""Turns each grammar rule into a tree node as the parser completes it."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

from lark import Transformer, v_args

from rulewright.base.errors import RulesError
from rulewright.syntax import tree
from rulewright.syntax.lexer import Token

_PUNCTUATION = {"RESET", "SAY", "IF", "OPEN", "CLOSE", "OPEN_LIST", "CLOSE_LIST"}


def _node(part: Token | tree.Node) -> Any:
    return part.value if isinstance(part, Token) else part


def _in_order(kind: Callable[..., tree.Node]) -> Callable[..., tree.Node]:
    """For a node whose fields are the rule's parts, without its keywords and brackets."""

    def build(_: object, *parts: Any) -> tree.Node:
        fields = (part for part in parts if getattr(part, "type", "") not in _PUNCTUATION)
        return kind(parts[0].span.through((parts[-1] or parts[-2]).span), *map(_node, fields))

    return build


def _chain(kind: type[tree.Chain]) -> Callable[..., tree.Chain]:
    def build(_: object, *parts: Any) -> tree.Chain:
        operands = [_node(part) for part in parts[::2]]
        span = operands[0].span.through(operands[-1].span)
        return kind(span, operands, [token.value for token in parts[1::2]])

    return build


@v_args(inline=True)
class Builder(Transformer[Any, tree.Node]):
    """A method's arguments are the rule's parts. A name or literal is still inside its token."""

    assign = _in_order(tree.Assign)
    reset = _in_order(tree.Reset)
    say = _in_order(tree.Say)
    if_step = _in_order(tree.IfStep)
    choice = _in_order(tree.If)
    convert = _in_order(tree.As)
    power = _in_order(tree.Power)
    dot = _in_order(tree.Dot)
    dot_call = _in_order(tree.DotCall)
    brackets = _in_order(tree.Brackets)
    range = _in_order(tree.Range)
    index = _in_order(tree.Index)
    either = both = _chain(tree.Logic)
    comparison = _chain(tree.Comparison)
    sum = _chain(tree.Sum)
    product = _chain(tree.Product)

    def let(self, word: Token, name: Token, _: Token, value: Any) -> tree.Step:
        return tree.Let(word.span.through(value.span), name.value, _node(value))

    def loop(self, name: Token, _: Token, source: Any, *test: Any) -> tree.Loop:
        span = name.span.through((test[-1] or source).span)
        return tree.Loop(span, name.value, _node(source), _node(test[-1]))

    def unary(self, operator: Token, operand: Any) -> tree.Formula:
        span, inner = operator.span.through(operand.span), _node(operand)
        if isinstance(inner, tree.Number) and operator.value != "not":
            # `-5 °C` is one reading, not the negative of another.
            value = -inner.value if operator.value == "-" else inner.value
            return tree.Number(span, value, inner.unit, inner.percent)
        return tree.Unary(span, operator.value, inner)

    def list(self, opening: Token, *parts: Any) -> tree.Formula:
        items = [_node(item) for item in parts[:-1] if item is not None]
        return tree.List(opening.span.through(parts[-1].span), items)

    def collect(self, opening: Token, each: tree.Argument, closing: Token) -> tree.Formula:
        assert isinstance(each.value, tree.Each)
        return tree.Collect(opening.span.through(closing.span), each.value)

    def call(self, name: Token, _: Token, *parts: Any) -> tree.Formula:
        arguments = [argument for argument in parts[:-1] if argument is not None]
        for before, after in pairwise(arguments):
            if before.name and not after.name:
                message = "An argument without a name cannot follow one with a name."
                raise RulesError("bad-arguments", message, after.span, "Put the named ones last.")
        return tree.Call(name.span.through(parts[-1].span), name.value, arguments)

    def argument(self, name: Token | None, _: Token | None, value: Any) -> tree.Argument:
        span = (name or value).span.through(value.span)
        return tree.Argument(span, name.value if name else None, _node(value))

    def each(self, value: Any, name: Token, _: Token, source: Any, *test: Any) -> tree.Argument:
        span = value.span.through((test[-1] or source).span)
        each = tree.Each(span, _node(value), name.value, _node(source), _node(test[-1]))
        return tree.Argument(span, None, each)

    def one_die(self, *parts: Any) -> tree.Formula:
        return self.dice(None, *parts)

    def dice(self, count: Any, letter: Token, sides: Any, suffixes: Any, unit: Any) -> tree.Formula:
        span = (count or letter).span.through((unit or (sides, *suffixes)[-1]).span)
        return tree.Dice(span, _node(count), _node(sides), [*suffixes], _node(unit))

    def suffixes(self, *suffixes: tree.Suffix) -> tuple[tree.Suffix, ...]:
        return suffixes

    def suffix(self, word: Token, number: Any = None) -> tree.Suffix:
        if number is None:
            return tree.Suffix(word.span, word.value, "", None)
        kind, comparison = word.value
        return tree.Suffix(word.span.through(number.span), kind, comparison, _node(number))
