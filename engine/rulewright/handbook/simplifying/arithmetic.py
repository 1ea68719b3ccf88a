"""Sums, products and functions of numbers, whose parts are simplified already."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rulewright.handbook.simplifying.ranges import in_unit, is_whole
from rulewright.handbook.simplifying.trees import Trees, is_short
from rulewright.model.types import Number
from rulewright.syntax import tree
from rulewright.values.numbers import ROUNDINGS, Exact, exact, ratio
from rulewright.values.units import PLAIN, Unit


class Term(NamedTuple):
    sign: int
    node: tree.Formula


def terms_of(trees: Trees, node: tree.Formula, sign: int = 1, *, all_in: bool) -> Iterator[Term]:
    """Without `all_in`, an inner sum with temperatures stays whole, since its order matters."""
    parts: list[tuple[str, tree.Formula]]
    if isinstance(node, tree.Unary) and node.operator == "-":
        parts = [("-", node.operand)]
    elif isinstance(node, tree.Sum):
        parts = [*zip(["+", *node.operators], node.operands, strict=True)]
    else:
        yield Term(sign, node)
        return
    for place, (operator, part) in enumerate(parts):
        own = sign if operator == "+" else -sign
        inner = [*terms_of(trees, part, own, all_in=all_in)]
        has_readings = any(trees.unit(term.node).is_reading for term in inner)
        stays = has_readings and not all_in and (place or operator == "-")
        yield from [Term(own, part)] if stays else inner


def _worked_out(trees: Trees, like: tree.Node, value: Exact, unit: Unit) -> tree.Formula | None:
    """A figure never replaces a formula that is more exact than it could be printed."""
    return trees.figure(like.span, value, unit) if is_short(exact(value), Number(unit)) else None


def with_one_constant(trees: Trees, terms: Sequence[Term]) -> list[Term]:
    """The numbers among the terms added up, where the first of them stood. A zero goes."""
    found = [(term, term.node) for term in terms if isinstance(term.node, tree.Number)]
    readings = [term for term, number in found if trees.unit(number).is_reading]
    if not found or readings[1:]:
        return [*terms]
    kept = readings[0] if readings else found[0][0]
    units = (trees.unit(term.node) for term in (kept, *(term for term, _ in found)))
    unit = next((unit for unit in units if unit.parts), PLAIN)
    total = sum(
        term.sign * in_unit(n.value, trees.unit(n), unit if term is kept else unit.difference())
        for term, n in found
    )
    leads = kept is terms[0]
    sign = kept.sign if readings else 1 if leads or total >= 0 else -1
    is_as_written = not found[1:] and sign == kept.sign
    figure = kept.node if is_as_written else _worked_out(trees, kept.node, sign * total, unit)
    if figure is None:
        return [*terms]
    is_needed = readings or total or len(found) == len(terms)
    return [
        Term(sign, figure) if term is kept else term
        for term in terms
        if not isinstance(term.node, tree.Number) or (term is kept and is_needed)
    ]


def added(trees: Trees, terms: Sequence[Term], kind: Number) -> tree.Formula:
    (sign, first), *rest = terms
    if sign < 0 and isinstance(first, tree.Number):
        first = trees.figure(first.span, -first.value, trees.unit(first))
    elif sign < 0:
        first = trees.typed(tree.Unary(first.span, "-", first), trees.kind(first))
    if not rest:
        return first
    signs = ["+" if term.sign > 0 else "-" for term in rest]
    return trees.typed(tree.Sum(first.span, [first, *(term.node for term in rest)], signs), kind)


def summed(trees: Trees, node: tree.Sum | tree.Unary) -> tree.Formula:
    if not isinstance(kind := trees.kind(node), Number):
        return node
    return added(trees, with_one_constant(trees, [*terms_of(trees, node, all_in=False)]), kind)


def product(trees: Trees, node: tree.Product) -> tree.Formula:
    if not isinstance(trees.kind(node), Number) or "mod" in node.operators:
        return node
    match [part for part in node.operands if not isinstance(part, tree.Number)]:
        case [tree.If(then=tree.Number()) | tree.If(otherwise=tree.Number()) as choice]:
            arms = choice.then, choice.otherwise
            if all(trees.unit(arm) == trees.unit(choice) for arm in arms):
                cases = ([arm if one is choice else one for one in node.operands] for arm in arms)
                then, otherwise = (product(trees, trees.changed(node, operands=o)) for o in cases)
                return trees.typed(
                    tree.If(node.span, choice.condition, then, otherwise), trees.kind(node)
                )
    factors: list[tuple[str, tree.Formula]] = []
    for operator, part in zip(["*", *node.operators], node.operands, strict=True):
        if operator == "*" and isinstance(part, tree.Product) and set(part.operators) == {"*"}:
            factors += (("*", inner) for inner in part.operands)
        else:
            factors.append((operator, part))
    is_constant = all(isinstance(part, tree.Number) for _, part in factors)
    # Among other factors a divisor stays one: a half is plainer as `÷ 2` than as `× 0.5`.
    numbers = [
        (place, part)
        for place, (operator, part) in enumerate(factors)
        if isinstance(part, tree.Number) and (is_constant or operator == "*")
    ]
    if numbers[1:] and (figure := _multiplied(trees, [(factors[at][0], n) for at, n in numbers])):
        factors[numbers[0][0]] = "*", figure
        gone = {place for place, _ in numbers[1:]}
        factors = [factor for place, factor in enumerate(factors) if place not in gone]
    needed = [factor for factor in factors if not _is_one(trees, factor[1])]
    (_, first), *rest = needed if needed and needed[0][0] == "*" else factors
    if not rest:
        return first
    operands, operators = [part for _, part in rest], [operator for operator, _ in rest]
    return trees.changed(node, operands=[first, *operands], operators=operators)


def _is_one(trees: Trees, node: tree.Formula) -> bool:
    return isinstance(node, tree.Number) and node.value == 1 and not trees.unit(node).parts


def _multiplied(trees: Trees, factors: list[tuple[str, tree.Number]]) -> tree.Formula | None:
    value: Exact = 1
    unit = PLAIN
    for operator, number in factors:
        if operator == "/" and not number.value:
            return None
        unit, scale = unit.times(trees.unit(number), 1 if operator == "*" else -1)
        value = scale * (value * number.value if operator == "*" else ratio(value, number.value))
    return _worked_out(trees, factors[0][1], value, unit)


def converted(trees: Trees, node: tree.As) -> tree.Formula:
    if not isinstance(node.operand, tree.Number):
        return node
    own = trees.unit(node.operand)
    value = in_unit(
        node.operand.value, own, node.unit if own.is_reading else node.unit.difference()
    )
    return _worked_out(trees, node, value, PLAIN) or node


def function(trees: Trees, node: tree.Call) -> tree.Formula:
    match trees.arguments_of(node, *ROUNDINGS):
        case [tree.Number(value=value)]:
            return trees.figure(node.span, ROUNDINGS[node.name.key](value), PLAIN)
        case [only] if is_whole(trees, only):
            return only
    values, unit = trees.arguments_of(node, "min", "max"), trees.unit(node)
    numbers = [value for value in values if isinstance(value, tree.Number)]
    if numbers[1:] and len(numbers) == len(values):
        extreme = min if node.name.key == "min" else max
        value = extreme(in_unit(number.value, trees.unit(number), unit) for number in numbers)
        return _worked_out(trees, node, value, unit) or node
    return node
