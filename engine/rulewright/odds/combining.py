"""Answers a question about the party from the odds of each character alone.

Given the history of the shared things, those are independent. The characters are taken in one at a
time, and parties that the question cannot tell apart are merged, so no joint state is ever listed.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from operator import or_
from typing import Any, NamedTuple, TypeAlias, assert_never

from rulewright.base.errors import MissingInputError, PlayError
from rulewright.compiling.layout import CURRENT, Block, Frame
from rulewright.compiling.program import Function
from rulewright.model import expressions as ex
from rulewright.model import operations as ops
from rulewright.model.definitions import ME, Dependency
from rulewright.model.dependencies import first_own, first_random, read_by, reads, slots_read
from rulewright.model.expressions import COLLECT, Expr, Fold, free_variables, parts, present, walk
from rulewright.model.operation_parts import Site
from rulewright.model.operations import Items
from rulewright.model.types import CHARACTER, INTEGER
from rulewright.model.words import is_others, is_party
from rulewright.odds.compiled_slice import Weights
from rulewright.odds.enumeration import Enumerator
from rulewright.playing.evaluator import Evaluator

Case: TypeAlias = tuple[int, Block, Block]
"""A weight, the shared values and a character's own."""


class PartyFold(NamedTuple):
    """A fold over `party` or `others`, to which each character gives something by themselves."""

    fold: Fold
    with_me: bool
    part: Function
    """Gives a list of the current character's value, or an empty one."""


class Combiner:
    def __init__(self, evaluator: Evaluator, formula: Expr) -> None:
        """The evaluator is for exact odds in a joint frame."""
        self.evaluator = evaluator
        self.question = evaluator.question(formula)
        self.folds: list[PartyFold] = []
        self._raw = 0
        """The slots that are read through a character in any other way."""
        self._find_folds(formula)

    def _find_folds(self, formula: Expr) -> None:
        pending, seen = [formula], set[Dependency]()
        while pending:
            expr = pending.pop()
            if isinstance(expr, ex.Each) and (fold := self._as_party_fold(expr)):
                self.folds.append(fold)
                continue
            if isinstance(expr, ex.Of):
                self._raw |= slots_read([expr.body])
            elif (node := read_by(expr)) and node.others and node not in seen:
                seen.add(node)
                pending += node.formulas()
            pending += parts(expr)[: -1 if isinstance(expr, ex.Of) else None]

    def _as_party_fold(self, each: ex.Each) -> PartyFold | None:
        source, inner = each.source, present(each.value, each.condition)
        me = ex.Op(source.type, source.span, ops.list_of, [ex.Stored(CHARACTER, source.span, ME)])
        if not (is_party(source) or is_others(source)) or first_own(inner) or first_random(inner):
            return None
        for part in walk(inner):
            if isinstance(part, ex.Of):
                is_apart = isinstance(part.who, ex.Local) and part.who.variable is each.variable
            else:
                is_apart = not ((node := read_by(part)) and node.others)
            if not is_apart:
                return None
        if free_variables(each):
            return None
        value = ex.Const(INTEGER, each.span, 1) if each.fold.method == "count" else each.value
        collected = replace(each, fold=COLLECT, source=me, value=value)
        return PartyFold(each.fold, is_party(source), self.evaluator.program.formula(collected))

    def answer(
        self, cases: list[dict[Any, list[Case]]], asker: int | None, enumerator: Enumerator
    ) -> Weights:
        """`cases` has each character's, by history. `asker` is whose own values are read."""
        return enumerator.answer(self.question, self._parties(cases, asker, enumerator))

    def _parties(
        self, cases: list[dict[Any, list[Case]]], asker: int | None, enumerator: Enumerator
    ) -> Iterator[tuple[int, int, Frame]]:
        layout = self.evaluator.layout
        for history, first in cases[0].items():
            world, total = first[0][1], 1
            # For each way that the question could see those so far, its weight and one example.
            parties: dict[Any, tuple[int, tuple[Block, ...]]] = {
                (((),) * len(self.folds), ()): (sum(weight for weight, _, _ in first), ())
            }
            for number, character in enumerate(cases):
                kinds = self._kinds(character[history], is_asker=number == asker)
                total *= sum(weight for weight, _ in kinds.values())
                enumerator.spend(len(parties) * len(kinds))
                before, parties = parties, {}
                for (sums, seen), (weight, blocks) in before.items():
                    for (values, raw), (share, block) in kinds.items():
                        key = tuple(map(self._combined, self.folds, sums, values)), (*seen, raw)
                        so_far, example = parties.get(key, (0, (*blocks, block)))
                        parties[key] = so_far + weight * share, example
            for weight, blocks in parties.values():
                frame = layout.frame(world, *blocks)
                frame[CURRENT] = 0 if asker is None else (1 + asker) * layout.stride
                yield weight, total, frame

    def _kinds(self, cases: list[Case], *, is_asker: bool) -> dict[Any, tuple[int, Block]]:
        """A character's cases, merged where they give the same to the question."""
        layout, kinds = self.evaluator.layout, dict[Any, tuple[int, Block]]()
        own = (part.slots for part in reads([self.question.expr], others=False) if not part.shared)
        raw = layout.reader(reduce(or_, own, self._raw) if is_asker else self._raw)
        for weight, world, block in cases:
            frame = layout.frame(world, block)
            frame[CURRENT] = layout.stride
            try:
                counted = ((fold, fold.with_me or not is_asker) for fold in self.folds)
                key = (
                    tuple(fold.part(frame) if counts else () for fold, counts in counted),
                    raw(frame),
                )
            except (PlayError, MissingInputError):  # which the question may never come to
                key = ((),) * len(self.folds), block
            so_far, example = kinds.get(key, (0, block))
            kinds[key] = so_far + weight, example
        return kinds

    def _combined(self, party_fold: PartyFold, first: Items, second: Items) -> Items:
        """As few values as give the same result as all of these."""
        fold, values = party_fold.fold, first + second
        match fold.method:
            case "sum" | "count":
                return (sum(values),)
            case "any":
                return (any(values),)
            case "all":
                return (all(values),)
            case "first":
                return values[:1]
            case "collect":
                if not (values and fold.finish and fold.finish.associative):
                    return values
                site = Site(self.evaluator.model.limits, self.question.expr.span)
                return (fold.finish.apply(site, *values),)
        assert_never(fold.method)
