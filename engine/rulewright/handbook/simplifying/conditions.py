"""Tests and choices, whose parts are simplified already."""

from collections.abc import Iterable

from rulewright.base.spans import Span
from rulewright.checking.symbols import Word
from rulewright.handbook.simplifying.arithmetic import Term, added, terms_of, with_one_constant
from rulewright.handbook.simplifying.ranges import range_of
from rulewright.handbook.simplifying.trees import Trees, truth
from rulewright.model.definitions import Column, Slot
from rulewright.model.types import FLAG, Number, Row
from rulewright.syntax import tree
from rulewright.values.dice import COMPARISONS

OPPOSITES = {"==": "!=", "<": ">=", ">": "<=", "in": "not in"}
OPPOSITES |= {other: sign for sign, other in OPPOSITES.items()}
MIRRORED = {"<": ">", ">": "<", "<=": ">=", ">=": "<=", "==": "==", "!=": "!="}


def negated(trees: Trees, node: tree.Formula) -> tree.Formula:
    match node:
        case tree.Flag():
            return trees.flag(node.span, not node.value)
        case tree.Unary(operator="not"):
            return node.operand
        case tree.Comparison(operators=[sign]):
            return trees.changed(node, operators=[OPPOSITES[sign]])
        case tree.Logic():
            word = "or" if node.operators[0] == "and" else "and"
            return logic(trees, node.span, word, (negated(trees, part) for part in node.operands))
    return trees.typed(tree.Unary(node.span, "not", node), FLAG)


def logic(trees: Trees, span: Span, word: str, tests: Iterable[tree.Formula]) -> tree.Formula:
    decisive, found = word == "or", list[tree.Formula]()
    for test in tests:
        if truth(test) is decisive:
            if not any(map(trees.is_random, found)):
                return test
            found.append(test)
            break
        if isinstance(test, tree.Logic) and test.operators[0] == word:
            found += test.operands
        elif truth(test) is None:
            found.append(test)
    if not found[1:]:
        return found[0] if found else trees.flag(span, not decisive)
    return trees.typed(tree.Logic(span, found, [word] * (len(found) - 1)), FLAG)


def choice(trees: Trees, node: tree.If) -> tree.Formula:
    test, then, otherwise = node.condition, node.then, node.otherwise
    if (holds := truth(test)) is not None:
        return then if holds else otherwise
    if trees.same(then, otherwise) and not trees.is_random(test):
        return then
    for arm, other, when in ((then, otherwise, True), (otherwise, then, False)):
        if (value := truth(arm)) is not None:
            first = test if value == when else negated(trees, test)
            return logic(trees, node.span, "or" if value else "and", [first, other])
    return node


def comparison(trees: Trees, node: tree.Comparison, *, bounded: bool) -> tree.Formula:
    """With `bounded`, values are known to keep within their bounds."""
    if node.operators[1:] or node.operators[0] not in MIRRORED:
        return node
    (left, right), (sign,) = node.operands, node.operators
    members = [trees.referent(side) for side in (left, right)]
    if all(isinstance(member, Row | Word) for member in members):
        return trees.flag(node.span, (members[0] == members[1]) == (sign == "=="))
    left, sign, right = _facing(trees, left, sign, right)
    if isinstance(right, tree.Number) and not trees.is_random(left):
        left, sign, right = _facing(trees, *_rearranged(trees, left, sign, right))
    node = trees.changed(node, operands=[left, right], operators=[sign])
    is_known = bounded or isinstance(left, tree.Number)
    if isinstance(right, tree.Number) and is_known and not trees.is_random(left):
        return _within_bounds(trees, node, right)
    return node


def _facing(
    trees: Trees, left: tree.Formula, sign: str, right: tree.Formula
) -> tuple[tree.Formula, str, tree.Formula]:
    """What varies comes first, and the figure or the column that it is held against comes last."""

    def steadiness(node: tree.Formula) -> int:
        if isinstance(node, tree.Sum | tree.Product):
            return min(map(steadiness, node.operands))
        if isinstance(column := trees.referent(node), Row | Word):
            return 2
        owner = trees.referent(node.owner) if isinstance(node, tree.Dot) else None
        is_cell = isinstance(column, Column) and not column.is_state and isinstance(owner, Slot)
        return 2 if isinstance(node, tree.Number) else int(is_cell)

    is_free = not (trees.is_random(left) and trees.is_random(right))
    if steadiness(left) > steadiness(right) and is_free:
        return right, MIRRORED[sign], left
    return left, sign, right


def _rearranged(
    trees: Trees, left: tree.Formula, sign: str, right: tree.Number
) -> tuple[tree.Formula, str, tree.Formula]:
    """`a - b > 0` as `a > b`, and `20 - a > 5` as `a < 15`."""
    terms = [*terms_of(trees, left, all_in=True)]
    has_constant = any(isinstance(term.node, tree.Number) for term in terms)
    is_zero = right.value == 0 and not trees.unit(right).is_reading
    if not (terms[1:] and (has_constant or is_zero)):
        return left, sign, right
    terms = with_one_constant(trees, [*terms, Term(-1, right)])
    sides: tuple[list[Term], list[Term]] = [], []
    for term in sorted(terms, key=lambda term: not trees.unit(term.node).is_reading):
        is_plain = isinstance(term.node, tree.Number) and not trees.unit(term.node).is_reading
        if not is_plain:
            sides[term.sign < 0].append(Term(1, term.node))
    # A number joins the side that has nothing else, or else the right.
    place = 1 if sides[0] else 0
    for term in terms:
        if isinstance(term.node, tree.Number) and not trees.unit(term.node).is_reading:
            sides[place].append(Term(-term.sign if place else term.sign, term.node))
    readings = [sum(trees.unit(term.node).is_reading for term in side) for side in sides]
    if readings not in ([0, 0], [1, 1]):
        return left, sign, right
    zero = trees.figure(right.span, 0, trees.unit(left).difference())
    first, second = (
        added(trees, side, Number(trees.unit(side[0].node))) if side else zero for side in sides
    )
    return first, sign, second


def _within_bounds(trees: Trees, node: tree.Comparison, right: tree.Number) -> tree.Formula:
    left, (sign,) = node.operands[0], node.operators
    unit = trees.unit(right) if trees.unit(right).parts else trees.unit(left)
    (low, high), value = range_of(trees, left, unit), right.value
    # How the left can stand to the figure: below it, at it, or above it.
    can = {
        -1: low is None or low < value,
        0: (low is None or low <= value) and (high is None or high >= value),
        1: high is None or high > value,
    }
    holding = [side for side in can if can[side] and COMPARISONS[sign](side, 0)]
    if len(holding) in (0, sum(can.values())):
        return trees.flag(node.span, bool(holding))
    if len(holding) == 1:
        return trees.changed(node, operators=[{-1: "<", 0: "==", 1: ">"}[holding[0]]])
    return node
