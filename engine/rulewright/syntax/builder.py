"""Turns each grammar rule into a tree node as the parser completes it."""

from itertools import pairwise
from typing import Any

from lark import Transformer, v_args

from rulewright.base.errors import RulesError
from rulewright.syntax import tree
from rulewright.syntax.lexer import Token


def _node(part: Token | tree.Node) -> Any:
    return part.value if isinstance(part, Token) else part


def _chain(
    kind: type[tree.Logic | tree.Comparison | tree.Sum | tree.Product], parts: tuple[Any, ...]
) -> tree.Formula:
    operands = [_node(part) for part in parts[::2]]
    span = operands[0].span.through(operands[-1].span)
    return kind(span, operands, [token.value for token in parts[1::2]])


@v_args(inline=True)
class Builder(Transformer[Any, tree.Node]):
    """A method's arguments are the rule's parts. A name or literal is still inside its token."""

    def assign(self, name: Token, operator: Token, value: Any) -> tree.Step:
        return tree.Assign(name.span.through(value.span), name.value, operator.value, _node(value))

    def let(self, word: Token, name: Token, _: Token, value: Any) -> tree.Step:
        return tree.Let(word.span.through(value.span), name.value, _node(value))

    def reset(self, word: Token, name: Token) -> tree.Step:
        return tree.Reset(word.span.through(name.span), name.value)

    def say(self, word: Token, value: Any) -> tree.Step:
        return tree.Say(word.span.through(value.span), _node(value))

    def if_step(self, word: Token, condition: Any, then: Any, otherwise: Any) -> tree.Step:
        span = word.span.through((otherwise or then).span)
        return tree.IfStep(span, _node(condition), _node(then), _node(otherwise))

    def choice(self, word: Token, condition: Any, then: Any, otherwise: Any) -> tree.Formula:
        span = word.span.through(otherwise.span)
        return tree.If(span, _node(condition), _node(then), _node(otherwise))

    def either(self, *parts: Any) -> tree.Formula:
        return _chain(tree.Logic, parts)

    both = either

    def comparison(self, *parts: Any) -> tree.Formula:
        return _chain(tree.Comparison, parts)

    def sum(self, *parts: Any) -> tree.Formula:
        return _chain(tree.Sum, parts)

    def product(self, *parts: Any) -> tree.Formula:
        return _chain(tree.Product, parts)

    def unary(self, operator: Token, operand: Any) -> tree.Formula:
        span, inner = operator.span.through(operand.span), _node(operand)
        if isinstance(inner, tree.Number) and operator.value != "not":
            # `-5 °C` is one reading, not the negative of another.
            value = -inner.value if operator.value == "-" else inner.value
            return tree.Number(span, value, inner.unit, inner.percent)
        return tree.Unary(span, operator.value, inner)

    def convert(self, operand: Any, unit: Token) -> tree.Formula:
        return tree.As(operand.span.through(unit.span), _node(operand), unit.value)

    def power(self, base: Any, exponent: Any) -> tree.Formula:
        return tree.Power(base.span.through(exponent.span), _node(base), _node(exponent))

    def dot(self, owner: Any, name: Token) -> tree.Formula:
        return tree.Dot(owner.span.through(name.span), _node(owner), name.value)

    def list(self, opening: Token, *parts: Any) -> tree.Formula:
        items = [_node(item) for item in parts[:-1] if item is not None]
        return tree.List(opening.span.through(parts[-1].span), items)

    def brackets(self, opening: Token, inner: Any, closing: Token) -> tree.Formula:
        return tree.Brackets(opening.span.through(closing.span), _node(inner))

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

    def one_die(self, letter: Token, sides: Any, suffixes: Any, unit: Token | None) -> tree.Formula:
        return self.dice(None, letter, sides, suffixes, unit)

    def dice(
        self, count: Any, letter: Token, sides: Any, suffixes: Any, unit: Token | None
    ) -> tree.Formula:
        span = (count or letter).span.through((unit or (sides, *suffixes)[-1]).span)
        return tree.Dice(
            span, _node(count), _node(sides), [*suffixes], unit.value if unit else None
        )

    def suffixes(self, *suffixes: tree.Suffix) -> tuple[tree.Suffix, ...]:
        return suffixes

    def suffix(self, word: Token, number: Any = None) -> tree.Suffix:
        if number is None:
            return tree.Suffix(word.span, word.value, "", None)
        kind, comparison = word.value
        return tree.Suffix(word.span.through(number.span), kind, comparison, _node(number))
