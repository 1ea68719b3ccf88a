"""The handbook of some rules. Jinja is slow to import, so import this module only to use it."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from rulewright.api.compiled import Compiled
from rulewright.api.loading import Loader
from rulewright.api.rules import Rules
from rulewright.base.errors import RulesError, RulewrightError
from rulewright.base.limits import Limits
from rulewright.checking.checker import Checked
from rulewright.checking.work import reporting_work
from rulewright.compiling.layout import Frame
from rulewright.handbook.articles import articles
from rulewright.handbook.book import Handbook, Layer, assemble, wording_of
from rulewright.handbook.examples import Usual
from rulewright.handbook.page import Line
from rulewright.handbook.rendering import Format, render
from rulewright.handbook.words import plain
from rulewright.loading.book import Ruleset
from rulewright.loading.resolver import Reference
from rulewright.model.definitions import Named, Rule, Slot
from rulewright.model.dependencies import slots_read
from rulewright.model.expressions import Call, Const, Expr
from rulewright.model.types import Row
from rulewright.playing.evaluator import Evaluator
from rulewright.playing.initializer import Initializer
from rulewright.values.unit_table import UnitSystem

__all__ = ["Format", "Handbook", "Sentence", "handbook", "in_words", "render"]

_MOST_FRAMES = 12
"""For worked figures. Each has the limit on work to itself."""


def handbook(
    rules: Reference,
    *house: Reference,
    units: UnitSystem | None = None,
    limits: Limits | None = None,
    only_house: bool = False,
) -> Handbook:
    """The rules under the house rules or, with `only_house`, just what those change."""
    return assemble(layers(rules, *house, limits=limits), units, only_house)


class Sentence(NamedTuple):
    depth: int
    text: str


@reporting_work()
def in_words(rules: Rules, units: UnitSystem | None = None) -> dict[str, list[Sentence]]:
    """What each definition does, by its key, without its description or its table."""

    def sentences(lines: Iterable[Line], depth: int = 0) -> Iterator[Sentence]:
        for line in (line for line in lines if not line.is_note):
            yield Sentence(depth, plain(line.words))
            yield from sentences(line.below, depth + 1)

    found = articles(rules._checked, wording_of(_layer([], rules._checked), units))
    return {key: [*sentences(article.gist)] for key, article in found.items()}


def layers(rules: Reference, *house: Reference, limits: Limits | None) -> list[Layer]:
    """The rules before any house rule, and then under each in turn.

    A house rule is one of `house`, a file that alters its base, or one that extends such.
    """
    loader = Loader(limits, (rules, *house))
    with loader.findings.collecting():
        documents = loader.open_all([rules, *house])
        checked = loader.check(documents)
    loader.findings.raise_errors()
    rulesets = checked.book.rulesets
    own = next(ruleset for ruleset in rulesets if ruleset.document is documents[0])
    base = [
        ruleset
        for ruleset in rulesets
        if own.builds_on(ruleset)
        and not any(other.document.alters for other in (ruleset, *ruleset.bases))
    ]

    def loaded(some: list[Ruleset]) -> Checked:
        fresh = Loader(limits, (rules, *house))
        fresh.resolver = loader.resolver
        with fresh.findings.collecting():
            part = fresh.check([ruleset.document for ruleset in rulesets if ruleset in some])
        fresh.findings.raise_errors()
        return part

    found, laid, so_far = [], list[str](), base
    for ruleset in rulesets:
        if ruleset not in base:
            with suppress(RulesError):
                found.append(_layer(laid, loaded(so_far)))
                laid = []
            laid, so_far = [*laid, ruleset.document.source.name], [*so_far, ruleset]
    return [*found, _layer(laid, checked)]


def _layer(files: list[str], checked: Checked) -> Layer:
    evaluator = Compiled(checked).evaluator
    constants: dict[Named, Const] = {}
    frame = Initializer(evaluator, 0).frame({})  # one, so that they share the limit on work
    for rule in checked.model.names.values():
        if isinstance(rule, Rule) and not rule.parameters:
            final = rule.final or rule
            if not (final.slots or final.random):
                with suppress(RulewrightError):  # one that divides by zero keeps its formula
                    question = evaluator.question(Call(final.type, rule.span, final, []))
                    value = evaluator.answer(question, frame)
                    constants[rule] = Const(final.type, rule.span, value)
    return Layer(files, checked, constants, _usual(evaluator))


def _usual(evaluator: Evaluator) -> Usual:
    frames: dict[tuple[Slot, Row] | None, Frame] = {}

    def value(expr: Expr, given: tuple[Slot, Row] | None) -> Any:
        with suppress(RulewrightError):  # as when an input has no default
            if given not in frames and len(frames) < _MOST_FRAMES:
                initializer = Initializer(evaluator, slots_read(evaluator.model.nodes))
                frames[given] = []  # so that one which fails is tried only once
                frames[given] = initializer.frame({given[0]: (given[1], None)} if given else {})
            if frame := frames.get(given):
                return evaluator.answer(evaluator.question(expr), frame)
        return None

    return value
