"""The rules as they stand before any house rule, and then under each one in turn."""

from contextlib import suppress
from typing import NamedTuple

from rulewright.api.loading import Loader
from rulewright.api.rules import Rules
from rulewright.base.errors import RulesError
from rulewright.base.limits import Limits
from rulewright.loading.book import Ruleset
from rulewright.loading.resolver import Reference


class Layer(NamedTuple):
    laid: list[str]
    """The files of the house rules that it adds. Those that do not load apart come together."""
    rules: Rules


def layers(rules: Reference, *house: Reference, limits: Limits | None = None) -> list[Layer]:
    """A house rule is one of `house`, a file that alters its base, or one that extends such."""
    loader = Loader(limits, (rules, *house))
    with loader.findings.collecting():
        documents = loader.open_all([rules, *house])
        checked = loader.check(documents)
    loader.findings.raise_errors()
    rulesets = checked.book.rulesets
    own = next(one for one in rulesets if one.document is documents[0])
    base = [
        one
        for one in rulesets
        if own.builds_on(one) and not any(other.document.alters for other in (one, *one.bases))
    ]

    def loaded(some: list[Ruleset]) -> Rules:
        fresh = Loader(limits, (rules, *house))
        fresh.resolver = loader.resolver
        with fresh.findings.collecting():
            part = fresh.check([one.document for one in rulesets if one in some])
        fresh.findings.raise_errors()
        return Rules(part, (), ())

    found, laid, so_far = [], list[str](), base
    for one in rulesets:
        if one not in base:
            with suppress(RulesError):
                found.append(Layer(laid, loaded(so_far)))
                laid = []
            laid, so_far = [*laid, one.document.source.name], [*so_far, one]
    return [*found, Layer(laid, Rules(checked, documents, loader.findings.all()))]
