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
    own = next(ruleset for ruleset in rulesets if ruleset.document is documents[0])
    base = [
        ruleset
        for ruleset in rulesets
        if own.builds_on(ruleset)
        and not any(other.document.alters for other in (ruleset, *ruleset.bases))
    ]

    def loaded(some: list[Ruleset]) -> Rules:
        fresh = Loader(limits, (rules, *house))
        fresh.resolver = loader.resolver
        with fresh.findings.collecting():
            part = fresh.check([ruleset.document for ruleset in rulesets if ruleset in some])
        fresh.findings.raise_errors()
        return Rules(part, (), ())

    found, laid, so_far = [], list[str](), base
    for ruleset in rulesets:
        if ruleset not in base:
            with suppress(RulesError):
                found.append(Layer(laid, loaded(so_far)))
                laid = []
            laid, so_far = [*laid, ruleset.document.source.name], [*so_far, ruleset]
    return [*found, Layer(laid, Rules(checked, documents, loader.findings.all()))]
