"""How a file stands to others, told from its first lines alone, so also while it has mistakes."""

from contextlib import suppress
from typing import NamedTuple

from rulewright.base.errors import Findings, RulewrightError
from rulewright.base.limits import Limits
from rulewright.loading.resolver import Reference, Resolver
from rulewright.loading.yaml.nodes import Scalar, items_of


class Relations(NamedTuple):
    bases: tuple[str, ...] = ()
    """What a ruleset extends, or a scenario is played under: bundled names, or paths."""
    has_summary: bool = False
    """Whether it says what to show of a character, as a whole game does and a part does not."""


def relations(file: Reference) -> Relations:
    resolver, bases = Resolver(Limits(), Findings()), []
    try:
        document = resolver.open(file)
    except RulewrightError:
        return Relations()
    for written in items_of(document.root.get("rules" if document.is_scenario else "extends")):
        if isinstance(written, Scalar):
            with suppress(RulewrightError):
                address = resolver.open_from(written, document).address
                bases.append(address.bundled or address.name)
    return Relations(tuple(bases), "show" in document.root)
